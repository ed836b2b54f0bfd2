import pytest

from leitai.hoops.kit.court import CANCEL
from leitai.hoops.kit.fields import BallStatus
from tests.hoops.staging import CURRY, JAMES, LEFT, THEIR_CURRY, THEIR_JOKIC, Stage, out


def shot(spots, shooter=CURRY, skill="shoot", defence=None, games=1):
    stage = Stage(spots, shooter, games).play({shooter: skill}).play(defence).play(ticks=4)
    return stage.events("shoot")


def test_shots_go_in_as_often_as_their_stated_chance():
    shots = shot({CURRY: out(7.5)}, games=4000)
    assert shots["chance"][0] == pytest.approx(0.42 * 1.2)
    assert shots["success"].mean() == pytest.approx(shots["chance"][0], abs=0.025)


def test_the_chance_falls_with_distance():
    chances = [shot({CURRY: out(metres)})["chance"][0] for metres in (1.0, 2.5, 5.0, 7.5, 9.5)]
    assert chances == sorted(set(chances), reverse=True)


def test_curry_shoots_threes_better_than_james():
    assert shot({CURRY: out(7.5)})["chance"] > shot({JAMES: out(7.5)}, JAMES, "James' Shot")["chance"]


def test_a_defender_bothers_a_shot_most_when_near_in_front_and_in_the_air():
    def chance(defender_out, defence=None):
        return shot({CURRY: out(7.5), THEIR_CURRY: out(defender_out)}, defence=defence)["chance"][0]

    assert chance(4.0) > chance(8.5) > chance(6.0) > chance(6.5) > chance(6.5, {THEIR_CURRY: "block"})


@pytest.mark.parametrize(
    ("spot", "points"), [(out(7.3), 3), (out(7.2), 2), (out(0.0, 6.8), 3), (out(0.0, 6.6), 2)]
)
def test_a_shot_is_worth_three_beyond_the_arc_or_the_corner_line(spot, points):
    assert shot({CURRY: spot})["points"] == points


def test_only_a_defender_who_jumps_blocks_a_shot():
    spots = {CURRY: out(2.5), THEIR_JOKIC: out(1.5)}
    standing = Stage(spots, CURRY).play({CURRY: "running lob 1"}).play(ticks=4)
    jumping = Stage(spots, CURRY).play({CURRY: "running lob 1"}).play({THEIR_JOKIC: "block"}).play(ticks=2)
    assert standing.rate("block") == 0
    assert 0.05 < jumping.rate("block") < 0.2
    assert (jumping.ball["status"] == BallStatus.LOOSE).mean() == jumping.rate("block")


def test_a_pump_fake_keeps_the_ball_and_kills_only_a_used_dribble():
    fresh = Stage({CURRY: out(7.5)}, CURRY, 1).play({CURRY: "shoot"}).play({CURRY: CANCEL}).play(ticks=5)
    used = Stage({CURRY: out(7.5)}, CURRY, 1).play({CURRY: LEFT}).play({CURRY: "shoot"}).play({CURRY: CANCEL})
    assert len(fresh.events("shoot")) == 0
    assert "drive left" in fresh.legal(CURRY)
    assert used.seen(CURRY, "is_cannot_dribble") == 1
    assert "drive left" not in used.legal(CURRY)


def test_the_game_passes_for_a_player_whose_dribble_is_dead():
    stage = (
        Stage({CURRY: out(7.5)}, CURRY, 1).play({CURRY: LEFT}).play({CURRY: "shoot"}).play({CURRY: CANCEL})
    )
    assert stage.play({CURRY: LEFT}, ticks=13).events("pass")["player"].tolist() == [CURRY]


def test_an_ultimate_needs_power_spends_it_and_improves_the_shot():
    stage = Stage({JAMES: out(7.5), CURRY: out(7.0, 3.0)}, JAMES, 1)
    assert "Curry Gravity" not in stage.legal(CURRY)
    stage.players["power"] = 1400
    stage.play().play({CURRY: "Curry Gravity"})
    assert stage.seen(CURRY, "power") == pytest.approx(1400 - 1340 + 3)
    assert (stage.seen(CURRY, "buff_key"), stage.seen(CURRY, "buff_value")) == (1, 25)
    stage.play({JAMES: 11}).play(ticks=2).play({CURRY: "shoot"}).play(ticks=3)
    assert stage.events("shoot")["chance"] == pytest.approx(0.42 * 1.2 * 1.25)
    assert stage.events("shoot")["target"] == JAMES


def test_never_give_up_speeds_curry_after_a_miss():
    stage = Stage({CURRY: out(7.5)}, CURRY, 50).play({CURRY: "shoot"}).play(ticks=11)
    assert ((stage.seen(CURRY, "buff_key") == 11) == ~stage.events("shoot")["success"]).all()


def test_a_shot_in_the_air_at_the_horn_counts():
    stage = Stage({CURRY: out(7.5)}, CURRY, 50)
    stage.state["length"] = stage.state["tick"] + 5
    stage.play({CURRY: "shoot"}).play(ticks=4)
    assert (stage.rewards[:, CURRY] == 3 * stage.events("shoot")["success"]).all()
    assert stage.rewards.any()
