import json

import numpy as np
import pytest
import tomli_w
from gymnasium import spaces

from leitai.judge import ProblemError, Verdict, judge
from leitai.judge.dialogue.harness import plain
from leitai.judge.protocols.episodes_world import as_action

ECHO = """
    import time
    import gymnasium

    class Echo(gymnasium.Env):
        '''Pays the action, for three steps. The observation is drawn from the seed.'''

        action_space = gymnasium.spaces.Box(-10, 10, (1,))

        def __init__(self, trouble=""):
            self.trouble = trouble

        def reset(self, *, seed=None, options=None):
            super().reset(seed=seed)
            self.steps = 0
            return self.np_random.random(1), {"seed": seed}

        def step(self, action):
            self.steps += 1
            reward = eval(self.trouble) if self.trouble else action[0]
            return self.np_random.random(1), reward, False, self.steps == 3, {}
"""


@pytest.fixture
def echo(folder_of):
    def problem(seconds=60, seed=1, metric=None, **episodes):
        settings = {
            "title": "Echo",
            "protocol": "episodes",
            "metric": metric or {"name": "robot", "floor": 0, "target": 12},
            "limits": {"seconds": seconds},
            "runtime": {"packages": ["gymnasium"]},
            "episodes": {"environment": "test/echo.py:Echo", "count": 2, **episodes},
        }
        files = {"test/echo.py": ECHO, "test/seed": str(seed), "samples/note.txt": ""}
        return folder_of({"problem.toml": tomli_w.dumps(settings), **files})

    return problem


@pytest.fixture
def agent(folder_of):
    def write(action):
        code = f"""
            import os, time

            class Agent:
                episodes = 0

                def reset(self):
                    self.episodes += 1

                def act(self, observation):
                    return {action}
        """
        return folder_of({"agent.py": code})

    return write


def test_the_mean_return_is_placed_between_floor_and_target(echo, agent):
    result = judge(echo(), agent("[self.episodes]"))
    assert (result.verdict, result.score, result.metrics["mean_return"]) == (Verdict.OK, 37.5, 4.5)


def test_actions_and_scores_are_both_clipped(echo, agent):
    result = judge(echo(), agent("1e9"))
    assert (result.score, result.metrics["mean_return"]) == (100, 30)


def test_episodes_follow_the_secret_seed_and_a_trial_does_not(echo, agent):
    entry = agent("observation")
    first, again, other = (judge(echo(seed=seed), entry).score for seed in (1, 1, 2))
    assert first == again != other
    assert (
        judge(echo(seed=1), entry, trial=True).score == judge(echo(seed=2), entry, trial=True).score != first
    )


def test_the_agent_can_see_neither_the_seed_nor_a_hidden_environment(echo, agent):
    problem = echo()
    places = [str(problem / "test/seed"), str(problem / "test/echo.py"), "echo.py", "seed"]
    assert judge(problem, agent(f"sum(map(os.path.exists, {places}))")).metrics["mean_return"] == 0


def test_a_registered_environment_runs_with_its_options(echo, agent):
    problem = echo(environment="MountainCar-v0", options={"max_episode_steps": 7})
    assert judge(problem, agent("1")).metrics["mean_return"] == -7


def test_an_episode_that_would_not_end_is_cut_off(echo, agent):
    assert judge(echo(max_steps=2), agent("1")).metrics["mean_return"] == 2


@pytest.mark.parametrize(
    ("action", "verdict"),
    [("float('nan')", Verdict.OE), ("1 / 0", Verdict.RE), ("time.sleep(1e6)", Verdict.TLE)],
)
def test_an_agents_fault_is_its_verdict(echo, agent, action, verdict):
    assert judge(echo(seconds=1 if verdict == Verdict.TLE else 60), agent(action)).verdict == verdict


def test_the_environments_time_is_not_charged_to_the_agent(echo, agent):
    result = judge(echo(seconds=2, count=1, options={"trouble": "time.sleep(0.7) or 1"}), agent("0"))
    assert result.verdict == Verdict.OK


@pytest.mark.parametrize(
    ("episodes", "words"),
    [
        ({"options": {"trouble": "1 / 0"}}, "ZeroDivisionError"),
        ({"options": {"trouble": "float('nan')"}}, "not a finite number"),
        ({"environment": "Nowhere-v0"}, "Nowhere"),
        ({"environment": "../echo.py:Echo"}, "not in the problem"),
    ],
)
def test_an_environments_fault_is_the_problems(echo, agent, episodes, words):
    result = judge(echo(**episodes), agent("1"))
    assert result.verdict == Verdict.DE
    assert words in result.detail


def test_a_target_below_the_floor_is_an_error(echo, agent):
    with pytest.raises(ProblemError, match="above the floor"):
        judge(echo(metric={"name": "robot", "floor": 1, "target": 0}), agent("1"))


SPACES = [
    spaces.Discrete(3, start=1),
    spaces.Box(-1, 1, (2, 2)),
    spaces.MultiDiscrete([2, 5]),
    spaces.MultiBinary(3),
    spaces.Text(4),
    spaces.Dict(arm=spaces.Box(0, 1, (2,)), both=spaces.Tuple([spaces.Discrete(2), spaces.MultiBinary(2)])),
]


@pytest.mark.parametrize("space", SPACES, ids=lambda space: type(space).__name__)
def test_any_action_of_a_space_survives_the_trip_as_json(space):
    space.seed(0)
    for _ in range(20):
        action = space.sample()
        arrived = as_action(space, json.loads(json.dumps(action, default=plain)))
        assert space.contains(arrived)
        assert np.array_equal(spaces.flatten(space, arrived), spaces.flatten(space, action))


@pytest.mark.parametrize("reply", [None, "left", 0, 4, 1.5, [1, 2], {}, float("inf")])
def test_what_is_not_in_a_discrete_space_is_refused(reply):
    with pytest.raises((ValueError, TypeError)):
        as_action(spaces.Discrete(3, start=1), reply)
