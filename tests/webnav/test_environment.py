import gymnasium
import pytest

from leitai.webnav.environment import ENVIRONMENT_ID, NODE_TYPES, move_for
from leitai.webnav.formats import NodeType, Operation
from leitai.webnav.instructions import generate
from leitai.webnav.sites import find_site

CLICK, TYPE = 0, 1


@pytest.fixture(scope="module")
def env():
    with gymnasium.make(ENVIRONMENT_ID, render_mode="rgb_array", max_steps=30) as made:
        yield made


def example_with(slug, *field_ids):
    fitting = (one for one in generate(find_site(slug), 200, 0) if one.query.values.keys() >= set(field_ids))
    return min(fitting, key=lambda one: len(one.label.operations))


def play(env, observation, operations):
    for operation in operations:
        if move := move_for(observation, operation):
            observation, reward, terminated, truncated, info = env.step(move)
            assert observation in env.observation_space
            assert "error" not in info
            assert (terminated, truncated) == (operation is operations[-1], False)
    return reward, info


@pytest.mark.parametrize(
    ("slug", "fields"),
    [
        ("anlan", ["city_of"]),
        ("baicao", ["use", "form", "price"]),
        ("canglan", ["fund_category"]),
        ("shuheng", []),
    ],
)
def test_following_the_demonstration_earns_the_reward(env, slug, fields):
    example = example_with(slug, *fields)
    observation, info = env.reset(options={"example": example})
    assert (observation["instruction"], info["example"]) == (example.instruction, example)
    reward, info = play(env, observation, example.demonstration)
    assert (reward, info["query"]) == (1, example.query)


def test_the_reward_comes_from_the_query_so_a_wrong_tab_earns_nothing(env):
    example = example_with("xinglin", "name")
    other_tab = Operation.on("护士" if example.query.tab == "医师" else "医师", NodeType.BUTTON)
    _, *rest = example.demonstration
    observation, _ = env.reset(options={"example": example})
    reward, info = play(env, observation, (other_tab, *rest))
    assert reward == 0
    assert info["query"].values == example.query.values
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step({"action": CLICK, "node": 0, "text": ""})


def test_a_seed_fixes_the_episode(env):
    first, again, other = (env.reset(seed=seed, options={"site": "商信公示系统"})[0] for seed in (1, 1, 2))
    assert first == again
    assert first["instruction"] != other["instruction"]
    assert env.render().shape == (900, 1440, 3)


def test_impossible_actions_change_nothing_and_use_up_the_episode():
    with gymnasium.make(ENVIRONMENT_ID, sites=["shangxin"], max_steps=2) as short:
        before, _ = short.reset(seed=0)
        radio = [NODE_TYPES[node["type"]] for node in before["nodes"]].index(NodeType.RADIO)
        *_, info = short.step({"action": TYPE, "node": radio, "text": "北京"})
        assert "takes no text" in info["error"]
        after, reward, terminated, truncated, info = short.step({"action": CLICK, "node": 255, "text": ""})
        assert "no node 255" in info["error"]
        assert (after, reward, terminated, truncated) == (before, 0, False, True)
