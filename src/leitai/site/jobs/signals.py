"""Calls that every worker makes by itself, whatever its jobs."""

from django.dispatch import Signal

# Sent every few seconds, beside any running job. Receivers must be quick, and enqueue whatever is not.
tick = Signal()
# Sent when a worker starts and hourly after that, for clearing away what is no longer needed.
tidy = Signal()
