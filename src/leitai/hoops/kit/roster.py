"""The five players and the six line-ups, read from the files in `players/`."""

import tomllib
from dataclasses import dataclass
from enum import IntEnum
from itertools import combinations
from pathlib import Path
from typing import Any

from .court import PASS_TO_ALLY_0, PASS_TO_ALLY_1
from .fields import SkillState
from .skill import FOLLOW_ON, Buff, Heading, Kind, Need, Skill, Target

__all__ = ["CHARACTERS", "LINEUPS", "Character", "Kind", "Skill", "Trigger"]

FOLDER = Path(__file__).with_name("players")
_ENUM_FIELDS = {"kind": Kind, "state": SkillState, "heading": Heading, "target": Target, "buff": Buff}


class Trigger(IntEnum):
    """What sets off a player's passive skill."""

    NEVER = 0
    STOP = 1  # he steals, blocks or takes a defensive rebound
    MISS = 2


@dataclass(frozen=True, eq=False)
class Character:
    name: str
    id: int
    position_type: int
    stature: int  # cm
    mass: float  # kg
    rational_shoot_distance: float
    inside_defence: bool
    run_speed: float
    sprint_speed: float
    dribble_speed: float
    rim_accuracy: float  # against an average contest
    three_accuracy: float
    three_habit: float  # the share of his real shots that are threes; agents read it, the rules do not
    outside_offence: float  # ratings, 0 to 100
    post_offence: float
    drive: float
    playmaking: float
    outside_defence: float
    post_defence: float
    trigger: Trigger
    passive: Skill
    skills: dict[int, Skill]  # by action


def _read(name: str) -> dict[str, Any]:
    return tomllib.loads((FOLDER / f"{name}.toml").read_text(encoding="utf-8"))


_BASICS = _read("basics")


def _skill(entry: dict[str, Any]) -> Skill:
    """A skill is `like` one of the basics, with its own changes. Its needs add to the basic one's."""
    basic = _BASICS[entry["like"]]
    values = {"name": entry["like"], **basic, **entry}
    del values["like"]
    values |= {field: enum[values[field].upper()] for field, enum in _ENUM_FIELDS.items() if field in values}
    needs: int = sum(Need[name.upper()] for name in {*basic.get("needs", ()), *entry.get("needs", ())})
    if not needs & FOLLOW_ON:
        needs |= Need.FLOWING if values["kind"] in (Kind.SHOT, Kind.PASS) else Need.READY
    values["needs"] = needs
    return Skill(**values)


def _character(name: str) -> Character:
    values = _read(name)
    entries = {
        PASS_TO_ALLY_0: {"like": "pass", "target": "ally_0"},
        PASS_TO_ALLY_1: {"like": "pass", "target": "ally_1"},
        **values["skills"],
    }
    values["skills"] = {int(action): _skill(entry) for action, entry in entries.items()}
    values["passive"] = _skill(values["passive"]) if "passive" in values else Skill()
    values["trigger"] = Trigger[values.get("trigger", "never").upper()]
    return Character(**values)


CHARACTERS = tuple(_character(name) for name in ("jokic", "zion", "james", "thompson", "curry"))

# Both teams field the same line-up: one of the two big men, who comes first, and two of the other three.
LINEUPS = tuple((big, *others) for big in CHARACTERS[:2] for others in combinations(CHARACTERS[2:], 2))
