"""What holds in every tick of every game, whatever the players press."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from leitai.hoops import Courts
from leitai.hoops.frames import EventKind
from leitai.hoops.kit.agent import RandomPolicy
from leitai.hoops.kit.fields import GLOBAL_FIELDS, PLAYER_FIELDS, BallStatus
from leitai.hoops.kit.scripted import ScriptedPolicy
from leitai.hoops.rules.state import MAX_EVENTS

seeded = settings(max_examples=3)
seeds = st.integers(0, 2**64)


def mashing(seed):
    random = np.random.default_rng(seed)
    return lambda rows, masks, previous: random.integers(-3, 60, len(rows))


POLICIES = pytest.mark.parametrize("make_policy", [RandomPolicy, ScriptedPolicy, mashing])


def ticks(make_policy, seed, games=12, seconds=36):
    courts, policy = Courts(games, seed, seconds=seconds, restart=False), make_policy(seed)
    observations, masks = courts.reset()
    done = np.zeros(games, bool)
    while not done.all():
        actions = policy(observations.reshape(-1, 273), masks.reshape(-1, 52), None).reshape(-1, 6)
        observations, masks, rewards, done = courts.step(actions)
        yield courts.state, actions, observations, masks, rewards


def named(observations):
    blocks = observations[..., 27:].reshape(*observations.shape[:-1], 6, 41)
    game = {name: observations[..., index] for index, name in enumerate(GLOBAL_FIELDS)}
    return game | {name: blocks[..., index] for index, name in enumerate(PLAYER_FIELDS)}


def whole_games(make_policy, seed):
    return named(np.stack([observations for _, _, observations, _, _ in ticks(make_policy, seed)]))


@POLICIES
@seeded
@given(seeds)
def test_there_is_one_ball_and_everyone_stays_on_court(make_policy, seed):
    seen = whole_games(make_policy, seed)
    assert all(np.isfinite(values).all() for values in seen.values())
    assert (seen["is_ball_owner"].sum(-1) == (seen["ball_status"] == BallStatus.HELD)).all()
    assert (seen["is_pass_receiver"].sum(-1) == (seen["ball_status"] == BallStatus.PASS)).all()
    assert (seen["polar_to_ball_r"][seen["is_ball_owner"] == 1] == 0).all()
    for field, low, high in [
        ("position_x", -7.72, 7.72),
        ("position_z", 1.93, 13.82),
        ("position_y", 0, 0.93),
        ("ball_position_x", -8.1, 8.1),
        ("ball_position_z", 1.61, 14.3),
        ("ball_position_y", 0, 6.5),
        ("attack_remain_time", 0, 20),
        ("skill_state", 0, 26),
        ("player_state", 1, 5),
        ("power", 0, 2500),
    ]:
        assert low - 1e-5 <= seen[field].min() <= seen[field].max() <= high + 1e-5, field


@POLICIES
@seeded
@given(seeds)
def test_the_score_is_the_sum_of_the_events_and_of_the_rewards(make_policy, seed):
    made, scored, earned = np.zeros((12, 2)), np.zeros((12, 2)), np.zeros((12, 6))
    for state, _, _, _, rewards in ticks(make_policy, seed):
        assert state["event_count"].max() < MAX_EVENTS
        games, slots = np.nonzero(np.arange(MAX_EVENTS) < state["event_count"][:, None])
        events = state["events"][games, slots]
        for total, kind in ((made, EventKind.SHOOT), (scored, EventKind.SCORE)):
            np.add.at(
                total,
                (games, events["player"] // 3),
                events["points"] * events["success"] * (events["kind"] == kind),
            )
        earned += rewards
    lead = state["score"][:, :1] - state["score"][:, 1:]
    assert state["score"].any()
    assert (scored == state["score"]).all()
    assert (made == state["score"]).all()
    assert (earned == lead * [1, 1, 1, -1, -1, -1]).all()


@seeded
@given(seeds)
def test_a_seed_and_the_actions_replay_a_game_exactly_in_a_batch_of_any_size(seed):
    played = [(actions, observations) for _, actions, observations, _, _ in ticks(ScriptedPolicy, seed)]
    smaller, threaded = (
        Courts(3, seed, seconds=36, restart=False),
        Courts(12, seed, seconds=36, restart=False, threads=2),
    )
    smaller.reset()
    threaded.reset()
    for actions, observations in played:
        assert np.array_equal(smaller.step(actions[:3])[0], observations[:3])
        assert np.array_equal(threaded.step(actions)[0], observations)


@seeded
@given(seeds)
def test_an_illegal_action_is_the_same_as_none(seed):
    tidy = Courts(12, seed, seconds=36, restart=False)
    _, masks = tidy.reset()
    for _, actions, observations, next_masks, _ in ticks(mashing, seed):
        legal = (
            (actions >= 0) & (actions < 52) & np.take_along_axis(masks, actions[..., None] % 52, -1)[..., 0]
        )
        assert np.array_equal(tidy.step(actions * legal)[0], observations)
        masks = next_masks


@seeded
@given(seeds)
def test_four_to_six_players_decide_and_none_sits_out_twice_running(seed):
    deciding = np.stack([masks[..., 1] for _, _, _, masks, _ in ticks(RandomPolicy, seed)])
    assert set(deciding.sum(-1).ravel()) == {4, 5, 6}
    assert (deciding[1:] | deciding[:-1]).all()


def test_relative_fields_follow_the_original_formulas():
    seen = whole_games(ScriptedPolicy, 0)
    spots = seen["position_x"] + 1j * seen["position_z"]
    ball = seen["ball_position_x"] + 1j * seen["ball_position_z"]
    for prefix, name, origin in [
        ("player", "me", spots[..., :1]),
        ("basket", "basket", 12.65j),
        ("ball", "ball", ball[..., None]),
    ]:
        offset = seen[f"{prefix}_to_me_dis_x"] + 1j * seen[f"{prefix}_to_me_dis_z"]
        np.testing.assert_allclose(offset, spots - origin, atol=1e-5)
        polar = seen[f"polar_to_{name}_r"] * np.exp(1j * seen[f"polar_to_{name}_angle"])
        np.testing.assert_allclose(polar, offset, atol=1e-5)
    blockable = seen["can_block"] == 1
    spot, me = (
        (seen["shoot_block_pos_x"] + 1j * seen["shoot_block_pos_z"])[blockable],
        spots[..., 0][blockable],
    )
    assert len(spot) > 100
    np.testing.assert_allclose(seen["dis_to_block_pos_z"][blockable], (spot - me).imag, atol=1e-5)
    np.testing.assert_allclose(
        seen["block_diff_r"][blockable], abs(spot - 12.65j) - abs(me - 12.65j), atol=1e-5
    )
    assert not seen["shoot_block_pos_z"][~blockable].any()
