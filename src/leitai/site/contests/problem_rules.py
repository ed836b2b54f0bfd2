"""What belonging to a contest does to a problem: who sees it, where it takes uploads, who shares them."""

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from leitai.site.accounts.models import User
from leitai.site.accounts.roles import Viewer
from leitai.site.contests.models import Entrant, Entry, Track
from leitai.site.problems.access import may_manage, visibility_rules
from leitai.site.problems.models import Problem
from leitai.site.submissions.access import sharing_rules
from leitai.site.submissions.intake import Detour, practice_rules
from leitai.site.submissions.models import Submission


def unended_tracks() -> QuerySet[Track]:
    return Track.objects.filter(_unended())


def _unended() -> Q:
    return Q(phase__contest__ends_at=None) | Q(phase__contest__ends_at__gt=timezone.now())


def _opened_to(viewer: Viewer) -> QuerySet[Track]:
    let_in = Q(phase__contest__approve_entrants=False) | (Q(phase__contest__practice=True) & ~_unended())
    if viewer.is_authenticated:
        let_in |= Q(phase__contest__in=Entrant.objects.filter(user=viewer, admitted=True).values("contest"))
    return Track.objects.filter(let_in, phase__contest__published=True, phase__start__lte=timezone.now())


def shown_by_contests(viewer: Viewer, condition: Q) -> Q:
    """While any contest holds a problem, only an opened phase of such a contest shows it."""
    opened = _opened_to(viewer)
    held = Q(pk__in=unended_tracks().values("problem"))
    in_play = Q(pk__in=opened.filter(_unended()).values("problem"))
    return in_play | (~held & (condition | Q(pk__in=opened.values("problem"))))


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
