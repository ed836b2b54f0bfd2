"""The web site, its API and the workers that judge for it. `startup.start` comes before anything else."""
