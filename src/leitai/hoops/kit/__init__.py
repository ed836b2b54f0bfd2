"""What an agent needs to know of the game, and the built-in agents themselves.

This package is copied whole into an entry, whose sandbox holds neither Leitai nor Numba.
So it imports nothing but NumPy and the standard library, and its own modules relatively.
"""
