"""Every skill of every player can come up in play, and changes the game when it does."""

from dataclasses import replace

import numpy as np
import pytest

from leitai.hoops import Courts
from leitai.hoops.kit.agent import RandomPolicy
from leitai.hoops.kit.roster import CHARACTERS, LINEUPS
from leitai.hoops.kit.scripted import ScriptedPolicy
from leitai.hoops.kit.skill import Kind

EXAMPLES = 60
TOWARDS_THE_JUMP_BALL = 8
LAST_ACTION = {"Jokic": 34, "Zion": 33, "James": 36, "Thompson": 46, "Curry": 38}
# Skills whose effect is on other people's chances show it too seldom here; other tests measure them.
MEASURED_ELSEWHERE = (Kind.CALL,)


@pytest.fixture(scope="module")
def chances():
    """For each skill, games in which it was legal, and the key of the player who could use it."""
    courts, scripted, random = Courts(48, seed=0), ScriptedPolicy(), RandomPolicy()
    observations, masks = courts.reset()
    found = np.zeros((len(CHARACTERS), 52), int)
    examples = {}
    for tick in range(400):
        courts.state["players"]["power"] = 2000 * (tick % 2)
        rows, legal = observations.reshape(-1, 273), masks.reshape(-1, 52)
        actions = (random if tick % 4 == 0 else scripted)(rows, legal, None)
        if tick < 4:
            actions[1::6] = TOWARDS_THE_JUMP_BALL
        observations, masks, _, _ = courts.step(actions.reshape(-1, 6))
        characters = courts.state["players"]["character"]
        for game, key, action in np.argwhere(masks & (found[characters] < EXAMPLES)):
            found[characters[game, key], action] += 1
            examples.setdefault((characters[game, key], action), []).append((courts.state[game].copy(), key))
    return examples


def play_on(examples, action):
    courts = Courts(len(examples), seed=0)
    courts.reset()
    courts.state[:] = [game for game, _ in examples]
    courts.state["asynchronous"] = False
    users = np.arange(len(examples)), [key for _, key in examples]
    actions = courts.state["players"]["move"].copy()
    course = []
    for tick in range(8):
        chosen = actions.copy()
        if tick == 0 and action:
            chosen[users] = action
        courts.step(chosen)
        players = courts.state["players"]
        course += [players[field].copy() for field in ("x", "y", "z", "buff_value")]
        course.append(np.repeat(courts.state["ball"]["status"][:, None], 6, axis=1))
    return np.array(course)


@pytest.mark.parametrize("character", CHARACTERS, ids=lambda character: character.name)
def test_every_skill_becomes_legal_and_changes_the_game(character, chances):
    for action, skill in character.skills.items():
        examples = chances.get((CHARACTERS.index(character), action))
        assert examples, f"{skill.name} was never legal"
        if skill.kind not in MEASURED_ELSEWHERE:
            assert (play_on(examples, action) != play_on(examples, 0)).any(), f"{skill.name} did nothing"


@pytest.mark.parametrize("character", CHARACTERS, ids=lambda character: character.name)
def test_a_player_has_all_his_listed_actions_and_no_two_alike(character):
    assert sorted(character.skills) == list(range(10, LAST_ACTION[character.name] + 1))
    assert len({replace(skill, name="") for skill in character.skills.values()}) == len(character.skills)


def test_the_six_lineups_are_one_big_man_and_two_of_the_others():
    names = {frozenset(member.name for member in lineup) for lineup in LINEUPS}
    assert len(names) == 6
    assert all(len(lineup) == 3 and len(lineup & {"Jokic", "Zion"}) == 1 for lineup in names)
