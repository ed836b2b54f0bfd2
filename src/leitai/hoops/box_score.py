"""The statistics of a series of games, in the terms in which real basketball is counted."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from leitai.hoops.frames import EventKind
from leitai.hoops.kit.agent import Policy
from leitai.hoops.kit.court import BASKET_X, BASKET_Z, TEAM_SIZE
from leitai.hoops.kit.fields import column
from leitai.hoops.kit.roster import CHARACTERS
from leitai.hoops.rules.state import MAX_EVENTS
from leitai.hoops.scrimmage import every_lineup, play_out

PERCENTILES = (5, 25, 50, 75, 95)
AT_THE_RIM = 1.25  # m, the restricted area
SAMPLE_TICKS = 5

_VELOCITY = [column("v_delta_x"), column("v_delta_z")]
_ALLIES = [column("polar_to_me_r", f"ally_{index}_state") for index in range(TEAM_SIZE - 1)]
_ENEMIES = [column("polar_to_me_r", f"enemy_{index}_state") for index in range(TEAM_SIZE)]


@dataclass(frozen=True)
class Shooting:
    shots: int
    three_share: float
    three_accuracy: float
    two_accuracy: float
    rim_accuracy: float


@dataclass(frozen=True)
class BoxScore:
    """Both teams together. `per_game` counts each team's successful events of a kind."""

    points: float  # a team's, in a game
    shooting: Shooting
    by_player: dict[str, Shooting]
    offensive_rebound_share: float
    turnovers_per_shot: float
    blocks_per_shot: float
    per_game: dict[str, float]
    speed: tuple[float, ...]  # each at PERCENTILES
    nearest_opponent: tuple[float, ...]
    between_teammates: tuple[float, ...]


def _share(flags: NDArray[np.bool_]) -> float:
    return float(flags.mean()) if len(flags) else float("nan")


def _shooting(made: NDArray[np.bool_], three: NDArray[np.bool_], at_rim: NDArray[np.bool_]) -> Shooting:
    return Shooting(len(made), _share(three), _share(made[three]), _share(made[~three]), _share(made[at_rim]))


def _percentiles(values: NDArray[np.float32]) -> tuple[float, ...]:
    return tuple(np.percentile(values, PERCENTILES).tolist())


def box_score(policy: Policy, games: int, seed: int = 0) -> BoxScore:
    """Play a policy against itself over all the line-ups."""
    courts = every_lineup(games, seed)
    state = courts.state
    logs, actors, kept_ball, samples = [], [], [], []
    possession = np.full(games, -1)
    for tick, (observations, _) in enumerate(play_out(courts, policy, policy)):
        game, slot = np.nonzero(np.arange(MAX_EVENTS) < state["event_count"][:, None])
        logs.append(state["events"][game, slot])
        actors.append(state["players"][game, logs[-1]["player"]][["character", "x", "z"]])
        kept_ball.append(possession[game] == state["possession"][game])
        possession = state["possession"].copy()
        if tick % SAMPLE_TICKS == 0:
            samples.append(observations[..., _VELOCITY + _ALLIES + _ENEMIES])
    events, actor, kept = np.concatenate(logs), np.concatenate(actors), np.concatenate(kept_ball)
    velocity, allies, enemies = np.split(np.concatenate(samples), [2, 4], axis=-1)

    shot = events["kind"] == EventKind.SHOOT
    at_rim = np.hypot(actor["x"] - BASKET_X, actor["z"] - BASKET_Z) < AT_THE_RIM
    columns = (events["success"], events["points"] == 3, at_rim)
    successes = {kind: events["success"] & (events["kind"] == kind) for kind in EventKind}
    # Every game opens with a pick-up that changes hands, at the jump ball.
    lost_balls = successes[EventKind.PICKUP] & ~kept
    turnovers = (
        successes[EventKind.STEAL].sum() + successes[EventKind.TIMEOUT].sum() + lost_balls.sum() - games
    )
    return BoxScore(
        points=float(state["score"].mean()),
        shooting=_shooting(*(values[shot] for values in columns)),
        by_player={
            character.name: _shooting(*(values[shot & (actor["character"] == index)] for values in columns))
            for index, character in enumerate(CHARACTERS)
        },
        offensive_rebound_share=_share(kept[successes[EventKind.REBOUND]]),
        turnovers_per_shot=float(turnovers / shot.sum()),
        blocks_per_shot=float(successes[EventKind.BLOCK].sum() / shot.sum()),
        per_game={kind.name.lower(): float(flags.sum() / (2 * games)) for kind, flags in successes.items()},
        speed=_percentiles(np.linalg.norm(velocity, axis=-1)),
        nearest_opponent=_percentiles(enemies.min(axis=-1)),
        between_teammates=_percentiles(allies),
    )
