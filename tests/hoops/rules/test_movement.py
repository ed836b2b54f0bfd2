import numpy as np
import pytest

from tests.hoops.staging import CURRY, JAMES, JOKIC, RIGHT, THEIR_CURRY, THEIR_JOKIC, UP, Stage, out


def velocity(stage, key):
    return complex(stage.seen(key, "v_delta_x")[0], stage.seen(key, "v_delta_z")[0])


@pytest.mark.parametrize(("action", "degrees"), list(enumerate([90, 270, 180, 0, 135, 45, 225, 315], 1)))
def test_moves_follow_the_original_compass(action, degrees):
    stage = Stage({JAMES: out(5)}, CURRY, 1).play({JAMES: action}, ticks=3)
    assert np.angle(velocity(stage, JAMES), deg=True) % 360 == pytest.approx(degrees, abs=0.01)


@pytest.mark.parametrize(("key", "run", "sprint"), [(JOKIC, 2.8, 3.5), (CURRY, 3.4, 4.2)])
def test_players_run_and_sprint_at_the_measured_speeds(key, run, sprint):
    stage = Stage({key: out(5, -7)}, JAMES, 1).play({key: RIGHT}, ticks=6)
    assert velocity(stage, key) == pytest.approx(run, abs=0.01)
    assert velocity(stage.play({key: "sprint"}).play({key: RIGHT}, ticks=5), key) == pytest.approx(
        sprint, abs=0.01
    )
    assert velocity(stage.play({key: RIGHT}, ticks=10), key) == pytest.approx(run, abs=0.01)


def test_a_dribbler_cannot_walk_through_a_defender_but_a_post_move_backs_him_down():
    spots = {JOKIC: out(5), THEIR_CURRY: out(4.2)}
    dribbled = Stage(spots, JOKIC, 200).play({JOKIC: UP}, ticks=7)
    posted = Stage(spots, JOKIC, 200).play({JOKIC: "Post Move"}).play(ticks=6)
    assert (dribbled.players["z"][:, JOKIC] < dribbled.players["z"][:, THEIR_CURRY] - 0.7).all()
    assert posted.players["z"][:, JOKIC].min() > dribbled.players["z"][:, JOKIC].max() + 0.5


def test_a_drive_sometimes_shakes_the_defender_and_a_stance_resists_it():
    def shakes(defence):
        stage = Stage({CURRY: out(7.5), THEIR_CURRY: out(6.2)}, CURRY)
        return stage.play({CURRY: "drive left", THEIR_CURRY: defence}).rate("shake")

    assert 0 < 1.5 * shakes("defend") < shakes(0) < 0.35


def test_a_drive_left_goes_to_the_drivers_left():
    stage = Stage({CURRY: out(7.5)}, CURRY, 1).play({CURRY: "drive left"})
    assert np.angle(velocity(stage, CURRY), deg=True) == pytest.approx(90 + 35, abs=0.01)


def test_a_drive_into_a_bigger_body_is_stopped():
    stage = Stage({CURRY: out(7.5), THEIR_JOKIC: out(5.9, -1.12)}, CURRY, 1)
    assert stage.play({CURRY: "drive left"}).play(ticks=2).seen(CURRY, "skill_state") == 19


def test_a_screen_stops_a_defender_only_once_it_is_set():
    def screened(wait):
        stage = Stage({JOKIC: out(6), THEIR_CURRY: out(6, -1.3)}, CURRY, 1)
        stage.play({JOKIC: "Heavy Screen", THEIR_CURRY: 0 if wait else RIGHT})
        if wait:
            stage.play(ticks=wait).play({THEIR_CURRY: RIGHT})
        return stage.seen(THEIR_CURRY, "player_state") == 5

    assert screened(wait=2)
    assert not screened(wait=0)


def test_the_stance_slides_between_the_man_and_the_basket():
    stage = Stage({CURRY: out(7.5), THEIR_CURRY: out(6, 1.5)}, CURRY, 1).play(
        {THEIR_CURRY: "defend"}, ticks=6
    )
    spot = stage.players["x"][0, THEIR_CURRY], stage.players["z"][0, THEIR_CURRY]
    assert spot == pytest.approx(out(6.5), abs=0.01)
