import json
from dataclasses import replace

import pytest

from leitai.judge import JudgementError, Verdict
from leitai.judge.catalogue import agents
from leitai.judge.problem import Isolation
from leitai.judge.referee import referee_game
from leitai.judge.replay import encode, replay_page, rerun

# The harness keeps its pipe to the judge at this descriptor, out of the way of `print`.
REPLIES = 4


def column(outcome, side):
    return [row[side] for row in outcome.replay["record"]["rows"]]


def test_the_higher_score_wins_and_each_side_gets_its_own_view(tally, player):
    agent = player("return 2 + view['side']")
    outcome = referee_game(tally(), agent, agent, seed=1)
    assert (outcome.home.points, outcome.away.points, outcome.home_score) == (20, 30, 0)
    assert [(side.fault, side.timeouts) for side in outcome.sides] == [(None, 0), (None, 0)]


def test_what_an_agent_prints_goes_to_its_log_and_not_into_the_game(tally, player):
    talker = player("print(9); os.write(1, b'9\\n'); return 1", prelude="print('loading', sys.stdin.read())")
    outcome = referee_game(tally(), talker, player("return 1"), seed=1)
    assert outcome.home_score == 0.5
    assert outcome.home.usage.log.startswith("loading")
    assert b"loading" not in encode(outcome.replay)


def test_a_late_agent_repeats_its_action_and_the_late_reply_is_dropped(tally, player):
    sleeper = player("""
        if view["step"] == 2:
            time.sleep(1)
            return 9
        return 3 if view["step"] < 2 else 5
    """)
    outcome = referee_game(tally(steps=30, reply_ms=200), sleeper, player("return 1"), seed=1)
    late = outcome.replay["timeouts"][0]
    assert late == list(range(2, 2 + len(late))) != []
    assert column(outcome, 0) == [3] * (2 + len(late)) + [5] * (28 - len(late))
    assert (outcome.home.fault, outcome.home.timeouts) == (None, len(late))
    assert rerun(json.loads(encode(outcome.replay))).record() == outcome.replay["record"]


def test_an_agent_that_computes_past_the_limit_is_late(tally, player):
    thinker = player("""
        began = time.process_time()
        while time.process_time() - began < 0.5:
            pass
        return 9
    """)
    outcome = referee_game(tally(steps=3, reply_ms=50), thinker, player("return 1"), seed=1)
    assert (outcome.home.timeouts, outcome.home.points) == (3, 0)


HOG = """
    for _ in range(12):
        if os.fork() == 0:
            while True:
                pass
"""


def test_hogging_the_core_cannot_make_the_opponent_late(tally, player):
    steady = player("""
        began = time.process_time()
        while time.process_time() - began < 0.025:
            pass
        return 2
    """)
    outcome = referee_game(tally(steps=3, reply_ms=40), player("return 1", prelude=HOG), steady, seed=1)
    assert (outcome.away.timeouts, outcome.away.points) == (0, 6)


def test_an_agent_that_keeps_computing_out_of_turn_forfeits(tally, player):
    problem = tally(steps=100_000, reply_ms=0.001, start_seconds=1, silent_seconds=1000)
    outcome = referee_game(problem, player("return 9", prelude=HOG), player("return 1"), seed=1)
    assert (outcome.home.fault, outcome.away.fault) == (agents.COMPUTES_OUT_OF_TURN, None)


@pytest.mark.parametrize(
    ("misdeed", "verdict"),
    [
        ("raise ValueError('oops')", Verdict.RE),
        ("sys.exit(0)", Verdict.RE),
        ("os.kill(os.getpid(), 9)", Verdict.RE),
        ("hoard = b'x' * 400_000_000", Verdict.MLE),
        ("return 'x' * 2_000_000", Verdict.OE),
        (f"os.write({REPLIES}, b'not json\\n')", Verdict.OE),
        (f"os.write({REPLIES}, b'[' * 60_000 + b'\\n')", Verdict.OE),
    ],
)
def test_a_broken_agent_forfeits_although_it_leads(tally, player, misdeed, verdict):
    broken = player(f"if view['step'] == 5:\n    {misdeed}\nreturn 9")
    outcome = referee_game(tally(limits={"memory_mb": 128}), broken, player("return 1"), seed=1)
    assert (outcome.home.fault.verdict, outcome.away.fault) == (verdict, None)
    assert (outcome.home.points, outcome.home_score, outcome.replay["forfeits"]) == (45, 0, [True, False])


def test_a_silent_agent_forfeits(tally, player):
    problem = tally(steps=1000, reply_ms=50, silent_seconds=0.3)
    outcome = referee_game(problem, player("return 1"), player("time.sleep(1e6)"), seed=1)
    assert (outcome.away.fault, outcome.home_score) == (agents.SILENT, 1)


def test_an_agent_that_answers_without_listening_cannot_block_the_referee(tally, player):
    deaf = player(f"os.write({REPLIES}, b'9\\n' * 1000); time.sleep(1e6)")
    problem = tally(steps=1000, padding=200_000, reply_ms=100, silent_seconds=0.3)
    assert referee_game(problem, deaf, player("return 1"), seed=1).home.fault == agents.SILENT


def test_a_view_larger_than_a_pipe_arrives_whole(tally, player):
    agent = player("return len(view['padding']) // 1_000_000")
    assert referee_game(tally(steps=2, padding=3_000_000), agent, agent, seed=1).home.points == 6


def test_two_agents_that_never_start_both_forfeit_and_draw(tally, player):
    stuck, crashing = (
        player("return 1", prelude="time.sleep(1e6)"),
        player("return 1", prelude="import nothing"),
    )
    outcome = referee_game(tally(start_seconds=1), stuck, crashing, seed=1)
    assert (outcome.home.fault, outcome.away.fault) == (agents.SLOW_TO_START, agents.CRASHED)
    assert outcome.home_score == 0.5
    assert "No module named 'nothing'" in outcome.away.usage.log


def test_the_same_agents_and_seed_give_the_same_replay(tally, player):
    problem = tally(steps=20)
    dice = player("return random.randrange(5) + hash('a') % 2")
    arrays = player("return numpy.random.randint(10, size=1)[0]", prelude="import numpy")
    first, again, other = (referee_game(problem, dice, arrays, seed) for seed in (7, 7, 8))
    assert first.replay == again.replay
    assert column(first, 0) != column(other, 0)
    assert column(first, 1) != column(other, 1)


def test_an_agent_cannot_read_its_opponent_or_the_problem(tally, player):
    problem = tally(files={"test/seed": "12345"})
    opponent = player("return 1", files={"canary.txt": "secret"})
    places = [str(opponent / "canary.txt"), str(problem.folder / "test/seed"), "canary.txt"]
    outcome = referee_game(problem, player(f"return sum(map(os.path.exists, {places}))"), opponent, seed=1)
    assert (outcome.home.points, outcome.home.fault) == (0, None)


def test_an_entrys_modules_may_share_the_adapters_name(tally, player):
    agent = player("return tally_adapter.BEST", "import tally_adapter", {"tally_adapter.py": "BEST = 4"})
    assert referee_game(tally(), agent, agent, seed=1).home.points == 40


@pytest.mark.parametrize("bridge", [False, True])
def test_ones_own_agents_can_play_unsandboxed(tally, player, monkeypatch, bridge):
    monkeypatch.setattr("leitai.judge.dialogue.wire.PIPES_CAN_BE_POLLED", not bridge)
    problem = replace(tally(padding=300_000), isolation=Isolation(unsandboxed=True))
    outcome = referee_game(problem, player("return 2"), player("return 1 // (5 - view['step'])"), seed=1)
    assert (outcome.home.points, outcome.away.fault) == (10, agents.CRASHED)
    assert "ZeroDivisionError" in outcome.away.usage.log


def test_an_upload_that_would_be_refused_does_not_play(tally, player, folder_of):
    with pytest.raises(JudgementError, match="has no player"):
        referee_game(tally(), player("return 1"), folder_of({"other.py": ""}), seed=1)


def test_names_and_records_stay_text_in_a_saved_replay(tally, player):
    agent = player("return 1")
    page = replay_page(referee_game(tally(), agent, agent, seed=1).replay, home='"><b>', away="客队")
    assert "<b>" not in page
    assert 'away="客队"' in page
