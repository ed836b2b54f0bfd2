"""What can be read off one player's track. Each function gives a value for every occasion."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from leitai.hoops.kit import court
from leitai.hoops.kit.fields import BallStatus
from leitai.hoops.kit.roster import CHARACTERS, Kind
from leitai.hoops.likeness.track import Flags, Track, Whole

Values = NDArray[Any]

NOTHING: Values = np.zeros(0)
STANDING_SPEED = 0.5  # metres a second
SECOND_TICKS = round(1 / court.TICK)
SHORTEST_RUN = 1.0  # metres in a second, below which a path has no shape to speak of
ENDINGS = PASSED, SHOT, LOST = range(3)
BUTTONS = PASS, SHOOT, DRIVE, DEFEND, OTHER = range(5)

_DEGREES = np.array([court.MOVE_DEGREES.get(action, 0) for action in range(court.ACTIONS)])
_BUTTON_OF_KIND = {
    Kind.PASS: PASS,
    Kind.SHOT: SHOOT,
    Kind.DRIVE: DRIVE,
    **dict.fromkeys((Kind.STEAL, Kind.BLOCK, Kind.DEFEND, Kind.REBOUND, Kind.BOX_OUT), DEFEND),
}
_BUTTONS_OF_CHARACTER = {
    player.id: np.array(
        [
            _BUTTON_OF_KIND.get(player.skills[a].kind, OTHER) if a in player.skills else OTHER
            for a in range(court.ACTIONS)
        ]
    )
    for player in CHARACTERS
}


def _spells(flags: Flags) -> tuple[Whole, Whole]:
    """Where each stretch of true flags starts, and where it has just ended."""
    edges = np.flatnonzero(np.diff(flags, prepend=False, append=False))
    return edges[::2], edges[1::2]


def _is_move(actions: Whole) -> Flags:
    return (actions > court.IDLE) & (actions <= court.LAST_MOVE)


def speeds(track: Track) -> Values:
    return np.abs(track.steps[track.joined]) / court.TICK


def straightness(track: Track) -> Values:
    """Over each second of running, the distance made good as a share of the distance run."""
    run = np.concatenate([[0], np.abs(track.steps).cumsum()])
    breaks = np.concatenate([[0], (~track.joined).cumsum()])
    path = run[SECOND_TICKS:] - run[:-SECOND_TICKS]
    counted = (path > SHORTEST_RUN) & (breaks[SECOND_TICKS:] == breaks[:-SECOND_TICKS])
    return np.asarray(np.abs(track.me[SECOND_TICKS:] - track.me[:-SECOND_TICKS])[counted] / path[counted])


def turns(track: Track) -> Values:
    """The angle in degrees between two different directions, pressed one after the other."""
    if track.actions is None:
        return NOTHING
    moving = _is_move(track.actions)
    angles = np.abs((np.diff(_DEGREES[track.actions]) + 180) % 360 - 180)
    return np.asarray(angles[moving[:-1] & moving[1:] & track.joined & (angles > 0)])


def directions_held(track: Track) -> Values:
    """For how many ticks one direction is held."""
    if track.actions is None:
        return NOTHING
    starts = np.flatnonzero(np.diff(np.where(track.live, track.actions, -1), prepend=-2))
    return np.asarray(
        np.diff(starts, append=len(track.me))[_is_move(track.actions[starts]) & track.live[starts]]
    )


def idle_ticks(track: Track) -> Values:
    return NOTHING if track.actions is None else track.actions[track.live] == court.IDLE


def pauses(track: Track) -> Values:
    """For how many ticks he stands still."""
    starts, ends = _spells(track.joined & (np.abs(track.steps) < STANDING_SPEED * court.TICK))
    return ends - starts


def gaps_to_opponent(track: Track) -> Values:
    return np.abs(track.nearest_opponent - track.me)[track.live]


def gaps_to_teammate(track: Track) -> Values:
    return np.asarray(np.abs(track.allies - track.me[:, None]).min(axis=1)[track.live])


def attacking_depths(track: Track) -> Values:
    return np.abs(track.me[track.live & track.attacking])


def marking_gaps(track: Track) -> Values:
    return np.abs(track.nearest_opponent - track.me)[track.live & track.defending]


def goal_side_leads(track: Track) -> Values:
    """In defence, how much nearer to the basket he is than the nearest attacker."""
    return np.asarray((np.abs(track.nearest_opponent) - np.abs(track.me))[track.live & track.defending])


def gaps_to_free_ball(track: Track) -> Values:
    return np.asarray(np.abs(track.ball - track.me)[track.status == BallStatus.LOOSE])


def _touches(track: Track) -> tuple[Whole, Whole]:
    """The first tick of each whole spell with the ball, and the first tick after it."""
    starts, ends = _spells(track.holding & track.live)
    whole = ends < len(track.me)
    return starts[whole], ends[whole]


def touch_seconds(track: Track) -> Values:
    starts, ends = _touches(track)
    return (ends - starts) * court.TICK


def speeds_with_ball(track: Track) -> Values:
    return np.abs(track.steps[track.joined & track.holding[:-1]]) / court.TICK


def action_changes(track: Track) -> Values:
    """Whether a tick repeats the last one's action (0), changes the steering (1) or presses a button (2)."""
    if track.actions is None:
        return NOTHING
    changed = np.diff(track.actions) != 0
    return np.asarray((changed * (1 + (track.actions[1:] > court.LAST_MOVE)))[track.joined])


def buttons(track: Track) -> Values:
    if track.actions is None or track.character not in _BUTTONS_OF_CHARACTER:
        return NOTHING
    pressed = (track.actions > court.LAST_MOVE) & (np.diff(track.actions, prepend=-1) != 0) & track.live
    return np.asarray(_BUTTONS_OF_CHARACTER[track.character][track.actions[pressed]])


def _releases(track: Track, status: BallStatus) -> Whole:
    """The last tick of each touch after which the ball flew as a shot, or as a pass."""
    _, ends = _touches(track)
    return np.asarray(ends[track.status[ends] == status] - 1)


def shot_distances(track: Track) -> Values:
    return np.abs(track.me[_releases(track, BallStatus.SHOT)])


def threes(track: Track) -> Values:
    spots = track.me[_releases(track, BallStatus.SHOT)]
    return np.asarray((np.abs(spots) > court.ARC_RADIUS) | (np.abs(spots.real) > court.CORNER_X))


def pass_lengths(track: Track) -> Values:
    starts, ends = _spells(track.status == BallStatus.PASS)
    his = np.isin(starts - 1, _releases(track, BallStatus.PASS)) & (ends < len(track.me))
    return np.abs(track.ball[ends[his]] - track.me[starts[his] - 1])


def touch_endings(track: Track) -> Values:
    after = track.status[_touches(track)[1]]
    return np.select([after == BallStatus.PASS, after == BallStatus.SHOT], [PASSED, SHOT], LOST)
