"""What other apps can learn about problems."""

from django.dispatch import Signal

# With `problem`, inside the transaction that changed its thresholds, pools, version or publication.
problem_changed = Signal()
# With `problem` and `files`, a list to which receivers add the names of stored files that go with it.
problem_removing = Signal()
# Sent by `leitai admin add-examples` once the problems are in, and by `remove-examples` before they go.
examples_loaded = Signal()  # with `once`: whether what was loaded before and removed should stay away
examples_removing = Signal()
