"""Contests: phases, teams, quotas and leaderboards."""
