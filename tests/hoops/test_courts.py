import subprocess
import sys

import numpy as np
import pytest

from leitai.errors import LeitaiError
from leitai.hoops import Courts

IDLE = np.zeros((4, 6), int)


def test_reset_and_step_give_the_documented_arrays():
    courts = Courts(games=4, seed=0)
    assert [array.shape for array in courts.reset()] == [(4, 6, 273), (4, 6, 52)]
    arrays = courts.step(IDLE)
    assert [array.shape for array in arrays] == [(4, 6, 273), (4, 6, 52), (4, 6), (4,)]
    assert [array.dtype for array in arrays] == [np.float32, bool, np.float32, bool]


def test_a_step_leaves_earlier_arrays_and_the_actions_alone():
    courts = Courts(games=4, seed=0)
    first, _ = courts.reset()
    kept, actions = first.copy(), np.full((4, 6), 99, np.uint8)
    courts.step(actions)
    assert np.array_equal(first, kept)
    assert (actions == 99).all()


def test_a_game_is_1200_ticks_and_then_starts_again_with_a_new_lineup():
    courts = Courts(games=4, seed=0)
    courts.reset()
    lineups = courts.state["lineup"].copy()
    for _ in range(1199):
        assert not courts.step(IDLE)[3].any()
    observations, _, _, done = courts.step(IDLE)
    assert done.all()
    assert (observations[..., 1] == 180).all()
    assert (courts.state["lineup"] != lineups).any()


def test_seeds_differ_and_all_six_mirrored_lineups_are_drawn():
    observations, _ = Courts(games=100, seed=0).reset()
    ids = observations[..., 27]
    assert (ids[:, :3] == ids[:, 3:]).all()
    assert len(np.unique(ids, axis=0)) == 6
    assert not np.array_equal(observations, Courts(games=100, seed=1).reset()[0])


@pytest.mark.parametrize("actions", [np.zeros((4, 5), int), np.zeros(24, int), np.full((4, 6), 1.5), "shoot"])
def test_actions_of_the_wrong_shape_or_type_are_refused(actions):
    courts = Courts(games=4, seed=0)
    courts.reset()
    with pytest.raises(LeitaiError, match=r"integers of shape \(4, 6\)"):
        courts.step(actions)


@pytest.mark.parametrize(
    "settings",
    [
        {"games": 0},
        {"seed": -1},
        {"lineup": 6},
        {"lineup": [0, 1]},
        {"seconds": 0},
        {"seconds": np.nan},
        {"threads": 0},
    ],
)
def test_impossible_settings_are_refused(settings):
    with pytest.raises(LeitaiError):
        Courts(**{"games": 4} | settings)


def test_a_step_before_reset_says_so():
    with pytest.raises(LeitaiError, match="reset"):
        Courts(games=4).step(IDLE)


def test_numba_is_imported_only_for_courts_and_the_compiled_rules_come_from_disk():
    Courts(games=1).reset()
    program = """
import sys, leitai.hoops.agents
assert "numba" not in sys.modules
leitai.hoops.Courts(games=3).reset()
assert not leitai.hoops.rules.kernels.advance.stats.cache_misses
"""
    subprocess.run([sys.executable, "-c", program], check=True)
