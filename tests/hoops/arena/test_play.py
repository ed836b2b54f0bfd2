import subprocess
import sys
import threading
from pathlib import Path

import httpx
import pytest

from leitai.errors import LeitaiError
from leitai.hoops.frames import Pose
from leitai.hoops.kit.fields import column
from leitai.hoops.kit.roster import CHARACTERS, Kind
from leitai.hoops.live.buttons import action_for
from leitai.hoops.live.server import PlayServer
from leitai.hoops.live.session import Session
from leitai.hoops.recordings import find_recordings, read_recording

CURRY = next(player for player in CHARACTERS if player.name == "Curry")
AT_THE_TOP = Pose(0, 0, 5, 0, 0, 0, False, 0)


@pytest.fixture
def server(tmp_path):
    with (
        Session("curry", "scripted", "random", tmp_path, seconds=3, seed=1) as session,
        PlayServer(session) as server,
    ):
        threading.Thread(target=server.serve_forever, args=[0.02]).start()
        yield server
        server.shutdown()


def test_a_person_plays_by_keyboard_and_the_game_is_recorded(tab, server, tmp_path):
    tab.goto(server.url)
    tab.get_by_text("Press Enter to play").wait_for()
    tab.keyboard.down("s")
    tab.keyboard.down("ArrowLeft")
    tab.keyboard.press("Enter")
    tab.get_by_text("Press Enter for a new game").wait_for()
    moments = [moment for file in find_recordings(tmp_path) for moment in read_recording(file)]
    assert [moment.action for moment in moments] == [7] * 20
    assert moments[0].row[column("character_id")] == CURRY.id
    assert moments[-1].row[column("position_x")] < moments[0].row[column("position_x")] - 2
    tab.keyboard.press("Enter")
    tab.get_by_text("Press Enter to play").wait_for()


def test_only_the_page_that_knows_the_address_can_play(server):
    with httpx.Client(trust_env=False) as client:
        controls = {"move": 1, "buttons": []}
        assert client.post(f"http://127.0.0.1:{server.server_port}/step", json=controls).status_code == 404
        assert client.post(f"{server.url}step", json={"move": 1, "buttons": [99]}).status_code == 400
        assert len(client.post(f"{server.url}step", json=controls).json()["frames"]) == 1


def mask_of(*actions):
    return [action in actions for action in range(52)]


def test_a_button_that_can_do_nothing_leaves_the_player_running():
    assert action_for(["shoot", "first", 32], 4, CURRY, AT_THE_TOP, mask_of()) == 4


def test_one_button_shoots_with_the_ball_and_blocks_without_it():
    assert CURRY.skills[action_for(["shoot"], 0, CURRY, AT_THE_TOP, mask_of(10, 12, 32))].kind is Kind.SHOT
    assert CURRY.skills[action_for(["shoot"], 0, CURRY, AT_THE_TOP, mask_of(16, 18))].kind is Kind.BLOCK


def test_a_drive_goes_the_way_that_the_player_steers():
    left, right = 12, 13
    assert action_for(["drive"], 3, CURRY, AT_THE_TOP, mask_of(left, right)) == left
    assert action_for(["drive"], 6, CURRY, AT_THE_TOP, mask_of(left, right)) == right


def test_an_unknown_player_is_refused(tmp_path):
    with pytest.raises(LeitaiError, match="Choose from Jokic"):
        Session("Jordan", "scripted", "scripted", tmp_path, seconds=3)


def test_the_game_is_served_to_a_browser_that_stays_in_the_foreground(tmp_path, monkeypatch):
    browser = tmp_path / "browser"
    browser.write_text(
        f"#!{sys.executable}\nimport sys, httpx\nprint(httpx.get(sys.argv[1], timeout=60).status_code)"
    )
    browser.chmod(0o755)
    monkeypatch.setenv("BROWSER", str(browser))
    command = [Path(sys.executable).with_name("leitai"), "hoops", "play", "--out", tmp_path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as game:
        said = [game.stdout.readline() for _ in range(3)]
        game.terminate()
    assert said[-1] == "200\n"
