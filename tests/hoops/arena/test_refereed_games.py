import json
import shutil

import numpy as np
import pytest
import torch

from leitai.hoops.adapter import whole_number
from leitai.hoops.game import Basketball
from leitai.hoops.problem import basketball
from leitai.hoops.series import Hall
from leitai.judge import load_problem
from leitai.judge.referee import Referee
from leitai.judge.replay import encode, rerun


def one_game(home, away, seed=1, seconds=15):
    with Hall([str(home), str(away)], seconds=seconds) as hall:
        return next(hall.series(str(home), str(away), 1, seed)).outcome


def test_the_same_agents_and_seed_give_the_same_replay_which_its_actions_reproduce():
    first, again = (one_game("scripted", "random").replay for _ in range(2))
    assert first == again
    assert len(first["record"]["frames"]) == 101
    assert rerun(json.loads(encode(first))).record() == first["record"]


def test_built_in_agents_play_the_same_game_in_the_referees_process_as_in_sandboxes(tmp_path):
    basketball(tmp_path, seed=1)
    settings = tmp_path / "problem.toml"
    short = 'game = { name = "basketball", seconds = 15 }\nreply_ms = 5000'
    settings.write_text(settings.read_text().replace('game = "basketball"', short))
    referee = Referee(load_problem(tmp_path))
    with referee.built_in("scripted") as scripted, referee.built_in("bc") as bc:
        assert referee.play("bc", "scripted", seed=3).replay == referee.play(bc, scripted, seed=3).replay


def test_a_side_sees_only_its_own_players_in_the_original_shape(entry):
    inspector = entry("""
        assert items and set(items) <= {3, 4, 5}
        for infos, state, mask in items.values():
            assert "end_values" in infos and [len(block) for block in state.values()] == [27] + [41] * 6
            assert state["global_state"]["is_home_team"] == 0.0
            assert len(mask) == 52 and {type(value) for value in mask} == {float}
        return {key: 1 for key in range(6)}
    """)
    outcome = one_game(entry("return {key: 0 for key in items}", "idle"), inspector)
    assert outcome.away.fault is None, outcome.away.usage.log
    held = np.array(outcome.replay["record"]["poses"])[..., -1]
    assert not held[:, :3].any()
    assert held[:, 3:].any(axis=0).all()


@pytest.mark.parametrize(
    "reply", [None, 7, [1, 1, 1], {"0": 52, "1": -1, "2": 10**30}, {"0": True, "1": "1", "2": [1]}]
)
def test_a_reply_that_holds_no_action_does_nothing(reply):
    assert Basketball().start(1, 0).read(0, reply) == [0, 0, 0]


def test_a_late_side_repeats_its_previous_actions():
    play = Basketball().start(1, 0)
    play.step([play.read(0, {"0": 2, "1": 3}), None])
    play.step([None, None])
    assert [pose[-1] for pose in play.record()["poses"][-1]] == [2, 3, 0, 0, 0, 0]


@pytest.mark.parametrize(
    "action", [3, 3.0, "3", np.int64(3), np.array([3]), torch.tensor([3]), torch.tensor(3.0)]
)
def test_an_action_may_have_any_type_that_the_original_took(action):
    assert whole_number(action) == 3


@pytest.mark.parametrize(
    "action", [None, "left", float("nan"), float("inf"), np.array([1, 2]), torch.zeros(2)]
)
def test_what_is_not_a_number_is_no_action(action):
    assert whole_number(action) is None


def test_match_counts_wins_and_saves_replays_without_overwriting(hoops, entry, tmp_path):
    (tmp_path / "replays").mkdir()
    (tmp_path / "replays/game-001.html").write_text("an earlier game")
    entry("return dict.fromkeys(items, 0)")
    done = hoops(
        "match",
        "entry",
        "scripted",
        "--games",
        2,
        "--seed",
        3,
        "--seconds",
        60,
        "--replays",
        "replays",
        "--json",
    )
    assert done.json == {"home_wins": 0, "away_wins": 2, "draws": 0, "faults": 0}
    assert (tmp_path / "replays/game-001.html").read_text() == "an earlier game"
    assert len(list((tmp_path / "replays").iterdir())) == 3


def test_match_counts_a_crash_as_a_fault_and_shows_its_traceback(hoops, entry):
    archive = shutil.make_archive(folder := entry("raise KeyError('\\x1b[2Jcanary')"), "zip", folder)
    done = hoops("match", archive, "random", "--games", 2, "--json")
    assert done.json == {"home_wins": 0, "away_wins": 2, "draws": 0, "faults": 2}
    assert "canary" in done.stderr
    assert "\x1b" not in done.stderr


def test_ladder_lists_agents_as_given_and_best_first(hoops, entry):
    entry("raise SystemExit", "quitter")
    rows = hoops("ladder", "./quitter/", "random", "--games", 4, "--seconds", 3, "--json").json
    assert [row["agent"] for row in rows] == ["random", "./quitter/"]
    assert all(row["interval"][0] < row["rating"] < row["interval"][1] for row in rows)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["match", "scriptd", "random"], "one of: scripted"),
        (["match", ".", "random"], "is inside the folder entry/"),
        (["match", "random", "random", "--package", "two words"], "is not a package"),
        (["ladder", "random", "random"], "each named once"),
    ],
)
def test_a_mistake_is_named_with_its_cure(hoops, entry, arguments, words):
    entry("return {}")
    done = hoops(*arguments)
    assert done.returncode == 2
    assert words in done.stderr
