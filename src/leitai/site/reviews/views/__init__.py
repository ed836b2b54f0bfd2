"""The pages of reviews, juries and scores' dimensions."""
