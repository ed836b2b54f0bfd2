"""Pure functions that turn scores and game results into standings with their uncertainty."""
