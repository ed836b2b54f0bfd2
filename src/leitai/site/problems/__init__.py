"""Problems as the site keeps them: their text, their files, their versions, and who may see them."""
