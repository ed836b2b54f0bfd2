"""A game in which a person plays one of the six, by keyboard, in the browser."""
