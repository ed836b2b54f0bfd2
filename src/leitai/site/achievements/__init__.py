"""Each user's best result on each problem, the pools that tiers share, and the ranking."""
