"""The rules of the game, written once and compiled by Numba. `kernels` is the only way in."""
