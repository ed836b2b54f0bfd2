"""Synthetic demonstrations: the scripted agent's intentions, played through a model of a person's hands."""

import hashlib
from contextlib import ExitStack
from pathlib import Path

import numpy as np

from leitai.errors import LeitaiError
from leitai.hoops.kit.agent import Actions, Masks, Rows
from leitai.hoops.kit.court import IDLE, LAST_MOVE, MOVE_DEGREES, PLAYERS, TEAM_SIZE
from leitai.hoops.kit.fields import BallStatus, column
from leitai.hoops.kit.plan import WISH_OF, Wish, move_along
from leitai.hoops.kit.scripted import ScriptedPolicy
from leitai.hoops.progress import Progress, Show, quietly
from leitai.hoops.recordings import RELEASE_FOLDER, RecordingWriter
from leitai.hoops.scrimmage import every_lineup, play_out

# Set so that the whole matches people: 16.5% of frames idle, 76.4% moving, and 58% repeating the one before.
FORGETS = {Wish.DEFEND: 0.45, Wish.BOX_OUT: 0.3, Wish.SPRINT: 0.4, Wish.STEAL: 0.3}
HOLDS_COURSE = (0.0, 0.47, 0.22, 0.15, 0.1)  # by the eighths of a circle that he would have to turn
DRIFTS_ON = 0.62  # instead of stopping, once he is where he wants to be
FIDGETS = 0.22  # instead of standing still
VEERS = 0.25  # by an eighth of a circle, while he drifts
PAUSES = 0.045  # in mid-run
STARTS_LATE = 0.36

GAMES_AT_ONCE = 6

_BEARINGS = np.radians([MOVE_DEGREES.get(action, 0) for action in range(LAST_MOVE + 1)])
_FORGETTING = np.array([FORGETS.get(wish, 0.0) for wish in Wish])
_CHARACTER, _BALL_STATUS = column("character_id"), column("ball_status")


class Demonstrator:
    """People hold a key a little too long, seldom stand still, and do not press a button every tick."""

    def __init__(self, seed: int = 0) -> None:
        self._mind = ScriptedPolicy(seed)
        self._random = np.random.default_rng([seed, 1])

    def __call__(self, rows: Rows, masks: Masks, previous: Actions) -> Actions:
        forgotten = (
            self._random.random((len(rows), 1)) < _FORGETTING[WISH_OF[rows[:, _CHARACTER].astype(int)]]
        )
        meant = self._mind(rows, masks & ~forgotten, previous)
        pressed = np.where(meant > LAST_MOVE, meant, self._steer(np.minimum(meant, LAST_MOVE), previous))
        return np.where(masks[np.arange(len(rows)), pressed], pressed, IDLE)

    def _steer(self, meant: Actions, previous: Actions) -> Actions:
        luck, whim, aim = self._random.random((3, len(meant)))
        held = np.where(previous <= LAST_MOVE, previous, IDLE)
        turn = np.abs(np.angle(np.exp(1j * (_BEARINGS[meant] - _BEARINGS[held]))))
        holding = luck < np.take(HOLDS_COURSE, np.rint(turn * 4 / np.pi).astype(int))
        veer = (whim < VEERS) * np.where(aim < 0.5, np.pi / 4, -np.pi / 4)
        running = np.where(whim < PAUSES, IDLE, np.where(holding, held, meant))
        starting = np.where((luck < STARTS_LATE) & (previous == IDLE), IDLE, meant)
        drifting = np.where(luck < DRIFTS_ON, move_along(np.exp(1j * (_BEARINGS[held] + veer))), IDLE)
        standing = np.where(luck < FIDGETS, move_along(np.exp(2j * np.pi * aim)), IDLE)
        moving = held != IDLE
        return np.where(
            meant != IDLE, np.where(moving, running, starting), np.where(moving, drifting, standing)
        )


def write_demonstrations(
    folder: Path, games: int, seed: int, *, compress: bool = True, show: Show = quietly
) -> int:
    """Record all six players of each game, and return the number of frames."""
    if any(folder.glob(f"{RELEASE_FOLDER}/*/*_{_match_id(seed, 0)}_*")):
        raise LeitaiError(f"{folder} has the demonstrations of seed {seed} already. Choose another --seed.")
    frames = 0
    for first in range(0, games, GAMES_AT_ONCE):
        numbers = range(first, min(first + GAMES_AT_ONCE, games))
        frames += _record(folder, seed, numbers, compress)
        show(Progress(numbers.stop, games, "games"))
    return frames


def _match_id(seed: int, game: int, team: int = 0) -> str:
    """Each team counts as a match of its own, since a file is named by match and player, and teams mirror."""
    return hashlib.sha256(f"synthetic {seed} {game} {team}".encode()).hexdigest()[:32]


def _record(folder: Path, seed: int, numbers: range, compress: bool) -> int:
    batch_seed = int(_match_id(seed, numbers.start), 16)
    courts, demonstrator = every_lineup(len(numbers), batch_seed), Demonstrator(batch_seed)
    frames = 0
    with ExitStack() as stack:
        writers = [
            stack.enter_context(
                RecordingWriter(folder, _match_id(seed, game, key // TEAM_SIZE), compress=compress)
            )
            for game in numbers
            for key in range(PLAYERS)
        ]
        for observations, actions in play_out(courts, demonstrator, demonstrator):
            for writer, row, action in zip(
                writers, observations.reshape(len(writers), -1).tolist(), actions.flat, strict=True
            ):
                # As in people's recordings, the score never changes within a file.
                if row[_BALL_STATUS] == BallStatus.DEAD:
                    writer.end_round()
                else:
                    writer.add(int(action), row)
                    frames += 1
    return frames
