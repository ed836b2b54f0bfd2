"""Newsroom Expansion: learn two new topics without forgetting two old ones."""
