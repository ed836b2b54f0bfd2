"""Finals: the top teams' code and slides, their review, the defence, and the final order."""
