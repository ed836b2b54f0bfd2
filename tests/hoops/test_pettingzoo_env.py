import numpy as np
import pytest
from pettingzoo.test import api_test, parallel_api_test, parallel_seed_test

from leitai.hoops.agents import load_policy
from leitai.hoops.pettingzoo_env import env, parallel_env


# The checker advises a Box, although a dict with `action_mask` is PettingZoo's own way to give masks.
@pytest.mark.filterwarnings("ignore:Observation (space|is not)")
def test_it_passes_pettingzoos_own_tests():
    api_test(env(seconds=6), num_cycles=300)
    parallel_api_test(parallel_env(seconds=6), num_cycles=100)
    parallel_seed_test(lambda: parallel_env(seconds=6))


def test_a_teams_rewards_add_up_to_its_lead():
    game, policy = parallel_env(seconds=45), load_policy("ppo")
    observations, _ = game.reset(seed=0)
    earned = dict.fromkeys(game.agents, 0.0)
    while game.agents:
        rows, masks = (
            np.stack([seen[part] for seen in observations.values()])
            for part in ("observation", "action_mask")
        )
        actions = policy(rows, masks > 0, np.zeros(6, int)) * [1, 1, 1, 0, 0, 0]
        observations, rewards, *_ = game.step(dict(zip(game.agents, actions, strict=True)))
        earned = {agent: earned[agent] + rewards[agent] for agent in earned}
    home, away = game.match.score
    assert home > away
    assert list(earned.values()) == 3 * [home - away] + 3 * [away - home]
