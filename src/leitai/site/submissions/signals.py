"""What other apps can learn about results."""

from django.dispatch import Signal

# With `problem` and `submission`, inside the transaction that stored, replaced, voided, cancelled, listed or
# released it, under the lock "results". `submission` is None when many of the problem's changed at once.
results_changed = Signal()
