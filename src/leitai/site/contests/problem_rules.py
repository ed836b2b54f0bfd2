"""What belonging to a contest does to a problem: who sees it, where it takes uploads, who shares them."""

from functools import cache

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from leitai.site.accounts.models import User
from leitai.site.accounts.roles import Viewer
from leitai.site.contests.models import Entry, Track
from leitai.site.problems.access import may_manage, visibility_rules
from leitai.site.problems.models import Problem
from leitai.site.submissions.access import sharing_rules
from leitai.site.submissions.intake import Detour, practice_rules
from leitai.site.submissions.models import Submission

CONTEST_COLUMNS = [
    f"phase__contest__{name}" for name in ("id", "published", "ends_at", "approve_entrants", "practice")
]


def shown_by_contests(viewer: Viewer, condition: Q) -> Q:
    """While any contest holds a problem, only an opened phase of such a contest shows it.

    Nearly every page asks this, and one flat query takes a fraction of the time of building subqueries.
    """
    tracks = list(Track.objects.order_by().values_list("problem", "phase__start", *CONTEST_COLUMNS))
    admitted = cache(lambda: _contests_that_admitted(viewer))
    now = timezone.now()
    held, in_play, afterwards = set[int](), set[int](), set[int]()
    for problem, start, contest, published, ends_at, approves, practice in tracks:
        ended = ends_at is not None and ends_at <= now
        if not ended:
            held.add(problem)
        if published and start <= now and (not approves or (ended and practice) or contest in admitted()):
            (afterwards if ended else in_play).add(problem)
    if hidden := held - in_play:
        condition &= ~Q(pk__in=hidden)
    if shown := in_play | (afterwards - held):
        condition |= Q(pk__in=shown)
    return condition


def _contests_that_admitted(viewer: Viewer) -> set[int]:
    if not viewer.is_authenticated:
        return set()
    return set(viewer.entrants.filter(admitted=True).values_list("contest", flat=True))


def detour_to_contest(viewer: Viewer, problem: Problem) -> Detour | None:
    tracks = list(problem.tracks.select_related("phase__contest"))
    if holding := [track for track in tracks if not track.phase.contest.has_ended]:
        shown = [track for track in holding if track.phase.contest.published]
        if not shown:
            return Detour(_("This problem is set aside for a contest."))
        joined = set(viewer.entrants.values_list("contest", flat=True)) if viewer.is_authenticated else set()
        phase = max((track.phase for track in shown), key=lambda one: (one.is_open, one.contest_id in joined))
        reason = _("This problem takes submissions only through the contest “%(contest)s” until that ends.")
        url = f"{phase.contest.get_absolute_url()}submit/"
        return Detour(reason % {"contest": phase.contest}, url, _("Submit in the contest"))
    for_practice = problem.published or any(track.phase.contest.practice for track in tracks)
    if tracks and not (for_practice or may_manage(viewer, problem)):
        return Detour(_("Its contest has ended, and this problem is not open for practice."))
    return None


def shared_with_teammate(user: User, submission: Submission) -> bool:
    return (
        bool(submission.scope) and Entry.objects.filter(pk=submission.pk, team__members__user=user).exists()
    )


visibility_rules.append(shown_by_contests)
practice_rules.append(detour_to_contest)
sharing_rules.append(shared_with_teammate)
