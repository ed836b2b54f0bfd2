import json
import subprocess
import sys

import pytest

from leitai.errors import LeitaiError
from leitai.hoops.agents import BUILT_IN, load_agent, load_policy, write_entry
from leitai.hoops.box_score import box_score
from leitai.hoops.kit.scripted import ScriptedPolicy
from leitai.hoops.match import Match
from leitai.hoops.scrimmage import scrimmage
from leitai.hoops.tricks import TRICKS

PLAY_WITH_NUMPY_ALONE = """
import json, sys
sys.modules.update(dict.fromkeys(["leitai", "numba", "torch", "scipy", "pydantic_core"]))
from submission import CustomedAgent
print(json.dumps(CustomedAgent().act(json.load(sys.stdin))))
"""


@pytest.mark.parametrize("name", BUILT_IN)
def test_an_entry_is_small_needs_only_numpy_and_echoes_its_keys(name, tmp_path):
    write_entry(name, tmp_path)
    assert sum(file.stat().st_size for file in tmp_path.rglob("*")) < 1_000_000
    items = Match(0).items()
    command = [sys.executable, "-c", PLAY_WITH_NUMPY_ALONE]
    actions = json.loads(subprocess.check_output(command, input=json.dumps(items), cwd=tmp_path, text=True))
    assert [items[int(key)][2][action] for key, action in actions.items()] == [1.0] * 6


def test_an_unknown_agent_is_refused_with_the_choices():
    with pytest.raises(LeitaiError, match="random, scripted, bc, ppo"):
        load_agent("jordan")


def test_scripted_and_bc_beat_random():
    assert scrimmage(load_policy("scripted"), load_policy("random"), 12).win_rate() == 1
    assert scrimmage(load_policy("bc"), load_policy("random"), 12).win_rate() > 0.9


@pytest.mark.parametrize("trick", TRICKS)
def test_no_single_trick_beats_scripted(trick):
    points = scrimmage(load_policy("scripted"), ScriptedPolicy(1, TRICKS[trick]), 36).points.mean(axis=0)
    assert points[0] > points[1] + 2


def test_ppo_beats_scripted_in_every_lineup():
    result = scrimmage(load_policy("ppo"), load_policy("scripted"), 60)
    assert result.win_rate() >= 0.8
    assert min(result.win_rate(lineup) for lineup in range(6)) > 0.5


def test_scripted_play_has_the_figures_of_basketball():
    score = box_score(load_policy("scripted"), 36)
    assert score.shooting.three_share == pytest.approx(0.458, abs=0.1)
    assert score.shooting.three_accuracy == pytest.approx(0.39, abs=0.07)
    assert score.shooting.two_accuracy == pytest.approx(0.596, abs=0.1)
    assert score.offensive_rebound_share == pytest.approx(0.325, abs=0.07)
    assert score.turnovers_per_shot == pytest.approx(4.9 / 26.8, abs=0.08)
    assert score.blocks_per_shot == pytest.approx(0.9 / 26.8, abs=0.02)
    assert score.speed[1:4] == pytest.approx((1.25, 2.86, 3.25), abs=0.5)
    assert score.nearest_opponent[1:4] == pytest.approx((0.97, 1.59, 2.38), abs=0.3)
    assert score.between_teammates[1:4] == pytest.approx((3.22, 4.68, 6.36), abs=0.8)
