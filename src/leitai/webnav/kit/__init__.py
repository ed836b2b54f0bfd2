"""What entrants are given: the statements and the starter kit."""
