"""Everything that a contest stores."""

from leitai.site.contests.models.messages import Clarification
from leitai.site.contests.models.people import Allowance, Bar, Entrant, Identity, Team, TeamInvitation
from leitai.site.contests.models.programme import Contest, Counts, Download, LoadedContest, Phase, Track
from leitai.site.contests.models.results import Entry, Replicates, Row, View

__all__ = [
    "Allowance",
    "Bar",
    "Clarification",
    "Contest",
    "Counts",
    "Download",
    "Entrant",
    "Entry",
    "Identity",
    "LoadedContest",
    "Phase",
    "Replicates",
    "Row",
    "Team",
    "TeamInvitation",
    "Track",
    "View",
]
