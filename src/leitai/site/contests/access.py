"""Who may see a contest, and as whom they take part."""

from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from leitai.site.accounts.roles import Viewer, is_organiser
from leitai.site.contests.models import Contest, Entrant, Phase, Team
from leitai.site.contests.schedule import current_phase


def visible_contests(viewer: Viewer) -> QuerySet[Contest]:
    return Contest.objects.all() if is_organiser(viewer) else Contest.objects.filter(published=True)


def visible_contest(viewer: Viewer, slug: str) -> Contest:
    return get_object_or_404(visible_contests(viewer), slug=slug)


def entrant_of(viewer: Viewer, contest: Contest) -> Entrant | None:
    if not viewer.is_authenticated:
        return None
    return contest.entrants.select_related("team", "user").filter(user=viewer).first()


def team_of(viewer: Viewer, contest: Contest) -> Team | None:
    entrant = entrant_of(viewer, contest)
    return entrant.team if entrant else None


def sees_problems(viewer: Viewer, phase: Phase) -> bool:
    """Whether even the names of a phase's problems may be shown."""
    if is_organiser(viewer):
        return True
    if not phase.has_started:
        return False
    if not phase.contest.approve_entrants:
        return True
    entrant = entrant_of(viewer, phase.contest)
    return entrant is not None and entrant.admitted


def named_phase(contest: Contest, name: str) -> Phase | None:
    """With no name, the current one, which is None before the start."""
    if not name:
        return current_phase(contest)
    if phase := contest.phases.filter(name=name).first():
        return phase
    raise Http404
