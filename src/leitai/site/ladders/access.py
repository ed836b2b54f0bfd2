"""Who may see a track's agents and which of their games."""

from collections.abc import Callable

from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from leitai.site.accounts.roles import Viewer, is_organiser
from leitai.site.contests.access import sees_problems
from leitai.site.contests.models import Contest, Track
from leitai.site.ladders.models import Game, Ladder, Purpose

# Each may open the games of a track's review to a reader, names and all.
review_rules: list[Callable[[Viewer, Track], bool]] = []


def visible_ladders(viewer: Viewer, contest: Contest) -> list[Ladder]:
    ladders = Ladder.objects.filter(track__phase__contest=contest).order_by("track__phase__start", "pk")
    related = ladders.select_related("track__phase__contest", "track__problem")
    return [ladder for ladder in related if sees_problems(viewer, ladder.track.phase)]


def visible_track(viewer: Viewer, contest: Contest, pk: int) -> Track:
    tracks = Track.objects.select_related("phase__contest", "problem")
    track = get_object_or_404(tracks, pk=pk, phase__contest=contest)
    if not sees_problems(viewer, track.phase):
        raise Http404
    return track


def visible_ladder(viewer: Viewer, contest: Contest, pk: int) -> Ladder:
    ladder = get_object_or_404(Ladder, pk=pk)
    ladder.track = visible_track(viewer, contest, pk)
    return ladder


def sees_closed_period(viewer: Viewer, track: Track) -> bool:
    """Its games would give the final order away."""
    return track.phase.released or is_organiser(viewer)


def finished_games(track: Track) -> QuerySet[Game]:
    """Newest first."""
    games = Game.objects.filter(track=track, finished_at__isnull=False)
    return games.select_related("home__entry__team", "away__entry__team").order_by("-finished_at", "-pk")


def visible_game(viewer: Viewer, contest: Contest, pk: int) -> Game:
    track = visible_track(viewer, contest, get_object_or_404(Game.objects.only("track"), pk=pk).track_id)
    game = get_object_or_404(finished_games(track), pk=pk)
    game.track = track
    if game.purpose == Purpose.FINAL and not sees_closed_period(viewer, track):
        raise Http404
    if game.purpose == Purpose.REVIEW and not any(rule(viewer, track) for rule in review_rules):
        raise Http404
    return game
