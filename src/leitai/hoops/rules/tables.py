"""The roster as constant tables of records, which is the form that compiled code can read."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from leitai.hoops.kit.court import ACTIONS, LAST_MOVE, MOVES, PLAYERS, TEAM_SIZE
from leitai.hoops.kit.roster import CHARACTERS, LINEUPS, Character
from leitai.hoops.kit.skill import Skill
from leitai.hoops.rules.compiler import layout, rule
from leitai.hoops.rules.state import Player


class SkillRecord:
    """`Skill`, with the turn as a rotation and the timer as an index into `Player.ready_at`."""

    needs: int
    near: float
    far: float
    cost: float
    timer: int
    cooldown: int
    kind: int
    state: int
    ticks: int
    release: int
    heading: int
    turn_cos: float
    turn_sin: float
    speed: float
    jump: float
    weight: float
    reach: float
    odds: float
    exposure: float
    target: int
    buff: int
    buff_value: float
    buff_ticks: int


class CharacterRecord:
    id: int
    position_type: int
    stature: float
    mass: float
    rational_shoot_distance: float
    inside_defence: bool
    run_speed: float
    sprint_speed: float
    dribble_speed: float
    rim_accuracy: float
    three_accuracy: float
    outside_offence: float
    post_offence: float
    drive: float
    playmaking: float
    outside_defence: float
    post_defence: float
    trigger: int
    action_count: int


def _table(record: type, rows: list[dict[str, Any]]) -> NDArray[Any]:
    return np.array([tuple(row[name] for name in record.__annotations__) for row in rows], layout(record))


def _skill_row(skill: Skill, timer: int) -> dict[str, Any]:
    turn = math.radians(skill.turn)
    rotation = {"turn_cos": round(math.cos(turn), 12), "turn_sin": round(math.sin(turn), 12)}
    return vars(skill) | rotation | {"timer": timer}


def _skill_rows(character: Character) -> list[dict[str, Any]]:
    skills = [character.skills.get(action, Skill()) for action in range(ACTIONS)]
    timers = [skill.timer or action for action, skill in enumerate(skills)]
    return [_skill_row(skill, timers.index(timer)) for skill, timer in zip(skills, timers, strict=True)]


def _seen_by(key: int) -> list[int]:
    """The players in the order of the observation's blocks. Each marks his own double, who comes last."""
    marked = (key + TEAM_SIZE) % PLAYERS
    return sorted(range(PLAYERS), key=lambda k: (k // TEAM_SIZE != key // TEAM_SIZE, k != key, k == marked))


SKILLS = np.stack([_table(SkillRecord, _skill_rows(character)) for character in CHARACTERS])
PASSIVES = _table(SkillRecord, [_skill_row(character.passive, 0) for character in CHARACTERS])
ROSTER = _table(CharacterRecord, [vars(each) | {"action_count": max(each.skills) + 1} for each in CHARACTERS])
LINEUP_MEMBERS = np.array([[CHARACTERS.index(member) for member in lineup] for lineup in LINEUPS])
SEEN_BY = np.array([_seen_by(key) for key in range(PLAYERS)])
DIRECTIONS = np.array([MOVES.get(action, (0.0, 0.0)) for action in range(LAST_MOVE + 1)])


@rule
def ratings(player: Player) -> CharacterRecord:
    record: CharacterRecord = ROSTER[player.character]
    return record


@rule
def skill_for(player: Player, action: int) -> SkillRecord:
    record: SkillRecord = SKILLS[player.character, action]
    return record


@rule
def doing(player: Player) -> SkillRecord:
    """The skill in progress. Without one it is a blank skill, which steers freely and changes nothing."""
    record: SkillRecord = SKILLS[player.character, player.skill]
    return record
