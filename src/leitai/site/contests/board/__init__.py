"""Leaderboards: which result counts, the rows that are kept of them, and how they are read."""
