"""The log of what happened in the present tick."""

from leitai.hoops.frames import EventKind
from leitai.hoops.rules.compiler import rule
from leitai.hoops.rules.state import MAX_EVENTS, Event, Game, Player


@rule
def log(game: Game, kind: EventKind, player: Player, target: int) -> Event:
    """Add a success with no figures; the caller fills in whatever else it knows."""
    game.event_count = min(game.event_count + 1, MAX_EVENTS)
    event = game.events[game.event_count - 1]
    event.kind = kind.value
    event.player = player.key
    event.target = target
    event.success = True
    event.points = 0
    event.chance = 1.0
    event.contest = 0.0
    event.skill = player.skill
    if kind.value < EventKind.SKILL.value:
        game.all_decide = True
    return event
