"""The dicts, against the names, orders and figures that the original game emitted."""

from collections import Counter

import pytest

from leitai.errors import LeitaiError
from leitai.hoops.agents import load_agent
from leitai.hoops.gym_env import GymEnv, PlainWrapper
from leitai.hoops.match import Match

END_VALUES = """id win win_panel team_score_panel enemy_score_panel is_last_round delta delta_panel is_home
skill_type_cnt skill_var my_tot_try my_dazhao_cnt my_pass_cnt my_rebound_cnt my_screen_cnt my_block_cnt
my_blocked_cnt my_steal_cnt my_stolen_cnt my_pickup_cnt my_score my_two_try my_three_try team_score
enemy_score team_tot_try team_two_try team_three_try team_block_cnt team_rebound_cnt team_steal_cnt
team_screen_cnt"""
SHARED = "self_id event_id position me ally enemy opponent"
EVENTS = {
    "score": "score",
    "shoot": "open_shoot two three goal_in hit_percent assist inference inference_degree",
    "steal": "target hit_percent success",
    "block": "target expected_score hit_percent success",
    "pickup": "success",
    "rebound": "success",
    "screen": "",
}
# attack_time_out is rare in play, and has a test of its own.
STATE_EVENTS = """not_ball_clear free_ball got_defended out_of_defend no_defend_shoot long_pass
pass_fail ball_clear"""


@pytest.fixture(scope="module")
def games():
    """Every tick's infos and the final score, for games between agents good and bad."""
    played = []
    for seed, names in enumerate([("ppo", "ppo"), ("ppo", "bc"), ("random", "bc")]):
        match, agents, ticks = Match(seed, lineup=2 * seed), [load_agent(name) for name in names], []
        items = match.items()
        while not match.over:
            sides = [{key: item for key, item in items.items() if key // 3 == side} for side in (0, 1)]
            match.step(agents[0].act(sides[0]) | agents[1].act(sides[1]))
            items = match.items()
            ticks.append({key: item[0] for key, item in items.items()})
        played.append((ticks, match.score))
    return played


def all_infos(games):
    return [infos for ticks, _ in games for tick in ticks for infos in tick.values()]


def test_the_opening_state_is_the_originals():
    items = Match(0, lineup=1).items()
    infos, state, _ = items[1]
    assert infos == {"state_event": {"free_ball": 1.0}, "end_values": {}}
    assert list(state) == ["global_state", "self_state", "ally_0_state", "ally_1_state"] + [
        f"enemy_{n}_state" for n in range(3)
    ]
    assert [len(block) for block in state.values()] == [27] + 6 * [41]
    assert {type(value) for block in state.values() for value in block.values()} == {float}
    expected = {"attack_remain_time": 0, "match_remain_time": 180, "ball_status": 2, "can_rebound": 1}
    expected |= {"dis_to_rebound_x": 1.75, "dis_to_rebound_z": -3.591, "dis_to_rebound_y": 3.995}
    assert {name: state["global_state"][name] for name in expected} == pytest.approx(expected, abs=1e-3)
    expected = {"character_id": 1, "position_type": 3, "stature": 206, "position_x": -1.75, "position_z": 12}
    expected |= {"polar_to_basket_angle": -2.786, "facing_x": 1, "block_remain_time": 2, "player_state": 1}
    assert {name: state["self_state"][name] for name in expected} == pytest.approx(expected, abs=1e-3)


def test_allies_and_enemies_ascend_by_key_and_the_marked_opponent_comes_last():
    blocks = list(Match(0, lineup=1).item(4)[1].values())[1:]
    assert [block["character_id"] for block in blocks] == [1, 3, 2, 3, 2, 1]
    assert [block["is_my_team"] for block in blocks] == [1, 1, 1, 0, 0, 0]
    assert [block["is_marking_opponent"] for block in blocks] == [0, 0, 0, 0, 0, 1]
    assert [block["inside_defence"] for block in blocks] == [0, 1, 0, 1, 0, 0]


def test_the_jump_ball_masks_are_the_originals():
    masks = [
        [action for action, legal in enumerate(item[2]) if legal]
        for item in Match(0, lineup=1).items().values()
    ]
    moves = list(range(9))
    assert masks == 2 * [[*moves, 17, 20, 22], [*moves, 20], [*moves, 22]]


def test_every_event_occurs_with_all_its_fields(games):
    seen = {(kind, *fields) for infos in all_infos(games) for kind, fields in infos.items() if kind in EVENTS}
    assert seen == {(kind, *SHARED.split(), *fields.split()) for kind, fields in EVENTS.items()}
    assert {name for infos in all_infos(games) for name in infos} == {*EVENTS, "state_event", "end_values"}


def test_every_state_event_occurs_and_only_when_active(games):
    seen = {item for infos in all_infos(games) for item in infos["state_event"].items()}
    assert seen - {("attack_time_out", 1.0)} == {(name, 1.0) for name in STATE_EVENTS.split()}


def test_an_event_reaches_all_six_each_from_his_own_side(games):
    for tick in games[0][0]:
        for kind in {kind for infos in tick.values() for kind in infos} & set(EVENTS):
            views = [tick[key][kind] for key in range(6)]
            assert [sum(view[flag] for view in views) for flag in ("me", "ally", "enemy", "opponent")] == [
                1,
                2,
                3,
                1,
            ]
            assert views[int(views[0]["event_id"])]["me"] == 1


def test_the_rounds_add_up_to_the_game(games):
    for ticks, score in games:
        ends = [tick for tick in ticks if any(infos["end_values"] for infos in tick.values())]
        assert {tuple(tick[key]["end_values"]) for tick in ends for key in range(6)} == {
            tuple(END_VALUES.split())
        }
        assert [tick[0]["end_values"]["is_last_round"] for tick in ends] == [0] * (len(ends) - 1) + [1]
        totals = [Counter() for _ in range(6)]
        for tick in ends:
            assert abs(tick[0]["end_values"]["delta"]) in (0, 2, 3)
            for key in range(6):
                totals[key].update(tick[key]["end_values"])
        assert (totals[0]["team_score"], totals[0]["enemy_score"]) == score
        assert sum(total["my_score"] for total in totals[3:]) == score[1]
        assert sum(total["my_steal_cnt"] for total in totals[:3]) == sum(
            total["my_stolen_cnt"] for total in totals[3:]
        )
        assert totals[2]["my_tot_try"] == sum(
            tick[2]["shoot"]["me"] for tick in ticks if "shoot" in tick.get(2, ())
        )


def test_a_shot_clock_violation_ends_the_round_with_no_winner():
    match = Match(0, lineup=1)
    while not match.round_over:
        match.step({})
    for key in range(6):
        infos = match.infos(key)
        assert infos["state_event"]["attack_time_out"] == 1
        assert (infos["end_values"]["win"], infos["end_values"]["delta"]) == (0, 0)
        assert infos["end_values"]["skill_var"] == 0


def test_a_silent_player_repeats_his_action_and_a_wild_one_does_nothing():
    match = Match(0, asynchronous=False)
    match.step({"1": 4.0, 2: 10**30, 4: -1, 5: 47})
    match.step({})
    assert match.actions == (0, 4, 0, 0, 0, 0)


def test_the_training_environment_truncates_each_round_and_ends_on_time():
    class PaysForBaskets(PlainWrapper):
        def states_wrapper(self, raw):
            return raw, {}

        def rewards_wrapper(self, raw):
            return {
                key: infos["score"]["score"] * infos["score"]["me"] if "score" in infos else 0
                for key, (infos, _, _) in raw.items()
            }

    env = GymEnv({"id": 1, "client_path": "unused", "seed": 0, "seconds": 45}, PaysForBaskets())
    agent, points, steps, rounds = load_agent("ppo"), 0, 0, 0
    states, _ = env.reset(user_name="someone", render=False)
    dones = {"__all__": False}
    while not dones["__all__"]:
        states, rewards, dones, truncated, _ = env.step(agent.act(states))
        assert 4 <= len(states) <= 6
        assert all(truncated[key] == bool(item[0]["end_values"]) for key, item in states.items())
        points, steps, rounds = points + sum(rewards.values()), steps + 1, rounds + truncated["__all__"]
    assert (steps, points) == (300, sum(env.match.score))
    assert rounds > 1
    with pytest.raises(LeitaiError, match="over"):
        env.step({})


def test_the_default_wrapper_gives_bare_states_and_no_reward():
    env = GymEnv({})
    states, infos = env.reset()
    assert ("self_state" in states[0], infos[0]["end_values"]) == (True, {})
    assert set(env.step(dict.fromkeys(states, 0))[1].values()) == {0}
