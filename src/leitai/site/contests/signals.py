"""What apps built on contests can learn. Each is sent inside the transaction that made the change."""

from django.dispatch import Signal

# With `entry`, just saved under the contest's lock. A receiver may raise RefusalError to turn it down.
entry_admitted = Signal()
# With `source` and `target`. The source's entries have moved, and it is about to be deleted.
teams_merged = Signal()
# With `team`, when it became eligible, stopped being so, or is barred for another reason than before.
eligibility_changed = Signal()
# With `contest` and `files`, a list to which receivers add the names of stored files that go with it.
contest_removing = Signal()
