import numpy as np
import pytest

from leitai.hoops.kit.fields import BallStatus
from tests.hoops.staging import CURRY, JAMES, JOKIC, THEIR_CURRY, THEIR_JAMES, THEIR_JOKIC, UP, Stage, out


def play_until_rebound(stage):
    """Who took each game's rebound (-1 for nobody), with the shot clock and the duty to clear just then."""
    taken = np.full((len(stage.state), 3), -1.0)
    for _ in range(30):
        was_loose = stage.ball["reboundable"].copy()
        stage.play()
        now = was_loose & (stage.ball["holder"] >= 0)
        taken[now] = np.c_[stage.ball["holder"], stage.state["shot_clock"], stage.state["must_clear"]][now]
    return taken.T


def test_the_shot_clock_runs_out_and_the_other_team_restarts_from_the_formation():
    stage = Stage({CURRY: out(7.5)}, CURRY, 1, shot_clock=1.0).play(ticks=7)
    assert stage.events("timeout")["player"].tolist() == [CURRY]
    stage.play(ticks=5)
    assert (stage.ball["holder"], stage.state["shot_clock"], stage.state["must_clear"]) == (
        THEIR_CURRY,
        20,
        False,
    )
    spots = sorted(zip(stage.players["x"][0], stage.players["z"][0], strict=True))
    assert spots == [(-3, 4.5), (-3, 7), (0, 3.44), (0, 6), (3, 4.5), (3, 7)]


def test_a_shot_in_the_air_beats_the_shot_clock():
    stage = Stage({CURRY: out(7.5)}, CURRY, 50, shot_clock=0.6).play({CURRY: "shoot"}).play(ticks=14)
    assert stage.rate("timeout") == 0
    assert stage.rate("score") > 0


def test_an_offensive_rebound_gives_twelve_seconds_and_a_defensive_one_must_be_cleared():
    stage = Stage({CURRY: out(9.5), JOKIC: out(1.5, -1.5), THEIR_JOKIC: out(1.5, 1.5)}, CURRY, 200)
    who, clock, must_clear = play_until_rebound(stage.play({CURRY: "shoot"}))
    assert set(zip(who, clock, must_clear, strict=True)) >= {(JOKIC, 12, 0), (THEIR_JOKIC, 20, 1)}
    assert set(clock[who == JOKIC]) == {12}
    assert set(clock[who == THEIR_JOKIC]) == {20}


def test_the_game_walks_an_uncleared_ball_out_and_forbids_a_shot_until_then():
    stage = Stage({CURRY: out(2.0, 1.0)}, CURRY, 1, must_clear=True)
    assert stage.legal(CURRY) == {"pass", "sprint"}
    stage.play({CURRY: UP}, ticks=13)
    assert stage.rate("cleared") == 1
    assert stage.seen(CURRY, "ball_clear") == 0
    assert "shoot" in stage.legal(CURRY)


def test_jumping_wins_rebounds_and_a_box_out_takes_them_away():
    def jokic_share(actions):
        stage = Stage({CURRY: out(9.5), JOKIC: out(2.6), THEIR_JAMES: out(1.8)}, CURRY)
        stage.play({CURRY: "shoot"}).play(actions, ticks=19)
        return (stage.ball["holder"] == JOKIC).sum() / (~stage.events("shoot")["success"]).sum()

    jumping = jokic_share({JOKIC: "rebound"})
    assert jokic_share({}) < 0.5 * jumping
    assert jokic_share({JOKIC: "rebound", THEIR_JAMES: "box out"}) < 0.85 * jumping


def test_a_jumper_who_times_the_jump_ball_tips_it_to_a_teammate():
    stage = Stage({}, CURRY, 20)
    stage.courts.reset()
    stage.play(ticks=2).play({THEIR_JOKIC: "jump ball"}).play(ticks=8)
    assert set(stage.ball["holder"]) <= {THEIR_JAMES, THEIR_CURRY}
    assert stage.state["shot_clock"].min() > 18


def test_a_pass_through_a_defender_is_sometimes_lost_and_a_clear_one_never():
    def pass_past(defender, defence=None):
        stage = Stage({CURRY: out(7, -3), JAMES: out(7, 3), THEIR_JAMES: defender}, CURRY)
        return stage.play({CURRY: 11}).play(defence).play(ticks=1)

    clear, through = pass_past(out(5.5)), pass_past(out(7))
    assert set(clear.ball["holder"]) == {JAMES}
    assert 0.15 < through.rate("pass_fail") < 0.4
    assert pass_past(out(7), {THEIR_JAMES: "steal"}).rate("pass_fail") > 1.5 * through.rate("pass_fail")
    deflected = through.ball["status"] == BallStatus.LOOSE
    assert deflected.any()
    assert through.state["shot_clock"][deflected] == pytest.approx(20 - 3 * 0.15)


def test_a_call_for_the_ball_makes_the_pass_safer():
    spots = {CURRY: out(7, -3), JAMES: out(7, 3), THEIR_JAMES: out(7)}
    plain = Stage(spots, CURRY, 3000).play().play({CURRY: 11}).play(ticks=2)
    called = Stage(spots, CURRY, 3000).play({JAMES: "call for ball"}).play({CURRY: 11}).play(ticks=2)
    assert called.rate("pass_fail") < 0.9 * plain.rate("pass_fail")


def test_a_long_pass_stuns_its_receiver():
    stage = Stage({CURRY: out(7, -6), JAMES: out(7, 6)}, CURRY, 1).play({CURRY: 11}).play(ticks=5)
    assert stage.rate("long_pass") == 1
    assert stage.seen(JAMES, "player_state") == 5


def test_a_steal_is_likelier_against_a_man_who_dribbles_into_the_defender():
    def steal(move):
        stage = Stage({CURRY: out(7.5), THEIR_JAMES: out(6.5)}, CURRY)
        return stage.play({CURRY: move, THEIR_JAMES: "steal"})

    standing, charging = steal(0), steal(UP)
    assert 0 < 1.5 * standing.rate("steal") < charging.rate("steal") < 0.25
    stolen = charging.ball["holder"] == THEIR_JAMES
    assert stolen.mean() == charging.rate("steal")
    assert (charging.seen(THEIR_JAMES, "buff_key") == stolen).all(), "Two-Way Play rewards James"
