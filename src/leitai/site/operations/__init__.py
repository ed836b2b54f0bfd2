"""Keeping a site alive and whole: backups, restoring, upgrades and monitoring."""
