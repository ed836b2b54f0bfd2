"""The original interface's `infos`: events, state events and `end_values`, from each player's side."""

import statistics
from collections import Counter
from collections.abc import Sequence
from typing import Any

from leitai.hoops.frames import Event
from leitai.hoops.kit.court import PLAYERS, TEAM_SIZE
from leitai.hoops.kit.fields import BallStatus, column
from leitai.hoops.kit.roster import Character

OPEN_SHOT = 0.25  # a contest below this is none
GUARDED, ABANDONED = 1.5, 3.0  # m from a defender to his man

_MY_COUNTS = ("tot_try", "dazhao_cnt", "pass_cnt", "rebound_cnt", "screen_cnt", "block_cnt", "blocked_cnt",
              "steal_cnt", "stolen_cnt", "pickup_cnt", "score", "two_try", "three_try")  # fmt: skip
_TEAM_COUNTS = ("tot_try", "two_try", "three_try", "block_cnt", "rebound_cnt", "steal_cnt", "screen_cnt")
_VICTIM_COUNTS = {"block": "blocked_cnt", "steal": "stolen_cnt"}
_TEAM_NEWS = {"cleared": "ball_clear", "long_pass": "long_pass", "pass_fail": "pass_fail"}

_BALL_STATUS, _MUST_CLEAR = column("ball_status"), column("ball_clear")
_OUR_BALL, _THEIR_BALL = column("team_own_ball"), column("enemy_team_own_ball")
_MY_BALL = column("is_ball_owner")
_ENEMY_DISTANCES = [column("polar_to_me_r", f"enemy_{index}_state") for index in range(TEAM_SIZE)]


def _same_team(key: int, other: int) -> bool:
    return key // TEAM_SIZE == other // TEAM_SIZE


def _marked_by(key: int) -> int:
    return (key + TEAM_SIZE) % PLAYERS


def _details(event: Event, key: int, events: Sequence[Event]) -> dict[str, float] | None:
    """The fields of one kind of event, or None for a kind that the original does not have."""
    attempt = {"target": event.target == key, "hit_percent": event.chance, "success": event.success}
    match event.kind:
        case "score":
            return {"score": event.points}
        case "shoot":
            return {
                "open_shoot": event.contest < OPEN_SHOT,
                "two": event.points == 2,
                "three": event.points == 3,
                "goal_in": event.success,
                "hit_percent": event.chance,
                "assist": event.target == key,
                "inference": event.contest >= OPEN_SHOT,
                "inference_degree": event.contest,
            }
        case "steal":
            return dict(attempt)
        case "block":
            shot = next(other for other in events if other.kind == "shoot")
            return {"target": attempt["target"], "expected_score": shot.points * shot.chance} | attempt
        case "pickup" | "rebound":
            return {"success": event.success}
        case "screen":
            return {}
    return None


def event_entries(key: int, events: Sequence[Event], players: Sequence[Character]) -> dict[str, Any]:
    """There is room for one event of a kind, so a success stands over a failure in the same tick."""
    entries = {}
    for event in sorted(events, key=lambda event: event.success):
        details = _details(event, key, events)
        if details is not None:
            shared = {
                "self_id": key,
                "event_id": event.player,
                "position": players[event.player].position_type,
                "me": event.player == key,
                "ally": event.player != key and _same_team(key, event.player),
                "enemy": not _same_team(key, event.player),
                "opponent": event.player == _marked_by(key),
            }
            entries[event.kind] = {name: float(value) for name, value in (shared | details).items()}
    return entries


def state_events(key: int, events: Sequence[Event], row: Sequence[float]) -> dict[str, float]:
    """Only the active ones, since the original's reward code tests for presence."""
    active = {
        "not_ball_clear": row[_MUST_CLEAR] and row[_OUR_BALL],
        "free_ball": row[_BALL_STATUS] == BallStatus.LOOSE,
        "got_defended": row[_MY_BALL] and min(row[index] for index in _ENEMY_DISTANCES) < GUARDED,
        "out_of_defend": row[_THEIR_BALL] and row[_ENEMY_DISTANCES[-1]] > ABANDONED,
    }
    for event in events:
        if event.kind == "timeout":
            active["attack_time_out"] = True
        elif event.kind == "shoot":
            active["no_defend_shoot"] = event.player == _marked_by(key) and event.contest < OPEN_SHOT
        elif event.kind in _TEAM_NEWS:
            active[_TEAM_NEWS[event.kind]] = _same_team(key, event.player)
    return {name: 1.0 for name, holds in active.items() if holds}


class Round:
    """The tallies of one round, which ends with a basket, a shot-clock violation or the game."""

    def __init__(self, players: Sequence[Character]) -> None:
        self._players = players
        self._counts: list[Counter[str]] = [Counter() for _ in players]
        self._skills: list[Counter[int]] = [Counter() for _ in players]
        self.over = False

    def record(self, event: Event) -> None:
        counts = self._counts[event.player]
        self.over |= event.kind in ("score", "timeout")
        if event.kind == "skill":
            self._skills[event.player][event.skill] += 1
            counts["dazhao_cnt"] += self._players[event.player].skills[event.skill].cost > 0
        elif event.kind == "shoot":
            counts.update(("tot_try", "three_try" if event.points == 3 else "two_try"))
        elif event.kind == "score":
            counts["score"] += event.points
        elif event.success:
            counts[f"{event.kind}_cnt"] += 1
            if event.kind in _VICTIM_COUNTS:
                self._counts[event.target][_VICTIM_COUNTS[event.kind]] += 1

    def end_values(self, key: int, score: tuple[int, int], last: bool) -> dict[str, float]:
        team = key // TEAM_SIZE
        ours, theirs = self._team_counts(team), self._team_counts(1 - team)
        uses = self._skills[key].values()
        values = {
            "id": self._players[key].id,
            "win": ours["score"] > theirs["score"],
            "win_panel": score[team] > score[1 - team],
            "team_score_panel": score[team],
            "enemy_score_panel": score[1 - team],
            "is_last_round": last,
            "delta": ours["score"] - theirs["score"],
            "delta_panel": score[team] - score[1 - team],
            "is_home": team == 0,
            "skill_type_cnt": len(uses),
            "skill_var": statistics.pvariance(uses) if uses else 0.0,  # the original's NaN is not JSON
            **{f"my_{name}": self._counts[key][name] for name in _MY_COUNTS},
            "team_score": ours["score"],
            "enemy_score": theirs["score"],
            **{f"team_{name}": ours[name] for name in _TEAM_COUNTS},
        }
        return {name: float(value) for name, value in values.items()}

    def _team_counts(self, team: int) -> Counter[str]:
        return sum(self._counts[team * TEAM_SIZE : (team + 1) * TEAM_SIZE], Counter())
