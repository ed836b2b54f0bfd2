import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from leitai.hoops.game import Basketball
from leitai.hoops.series import Hall
from leitai.judge.replay import encode, replay_page

PAGE = """<!doctype html><html lang="{language}"><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'self'; img-src data:">
<link rel="icon" href="data:,"><link rel="stylesheet" href="viewer.css"><script src="viewer.js"></script>
<leitai-replay {attributes}></leitai-replay>"""


@pytest.fixture(scope="module")
def replay():
    with Hall(["scripted", "random"], seconds=90) as hall:
        replay = next(hall.series("scripted", "random", 1, seed=3)).outcome.replay
    assert replay["score"][0] > replay["score"][1]
    return replay


@pytest.fixture
def embed(tab, tmp_path, replay):
    """Shows the element as a site does, from files, under a strict content security policy."""
    viewer = Basketball().viewer
    (tmp_path / "viewer.js").write_text(viewer.script)
    (tmp_path / "viewer.css").write_text(viewer.stylesheet)
    (tmp_path / "replay.json").write_bytes(encode(replay))
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path))
    threading.Thread(target=server.serve_forever, args=[0.02]).start()

    def show(attributes, language="en"):
        (tmp_path / "index.html").write_text(PAGE.format(attributes=attributes, language=language))
        tab.goto(f"http://127.0.0.1:{server.server_port}/")

    yield show
    server.shutdown()
    server.server_close()


def points(tab):
    return [int(text) for text in tab.locator(".hoops-points").all_inner_texts()]


def go_to_the_end(tab):
    tab.locator("input[type=range]").press("End")


def test_a_saved_replay_plays_by_itself_and_names_stay_text(tab, tmp_path, replay):
    (tmp_path / "game.html").write_text(replay_page(replay, "<i>主队</i>", "guests"))
    tab.goto((tmp_path / "game.html").as_uri())
    tab.get_by_label("Speed").select_option("8")
    tab.locator(".hoops-clock", has_not_text="1:30").wait_for()
    go_to_the_end(tab)
    assert points(tab) == replay["score"]
    assert tab.locator(".hoops-banner").inner_text() == "<i>主队</i> wins"


def test_a_blind_replay_has_no_names_and_can_swap_sides(tab, embed, replay):
    embed('src="replay.json" swap', language="zh-Hans")
    tab.evaluate("addEventListener('ended', () => { window.watched = true; })")
    go_to_the_end(tab)
    assert points(tab) == replay["score"][::-1]
    assert tab.locator(".hoops-banner").inner_text() == "蓝队 获胜"
    assert tab.evaluate("window.watched")


def test_the_left_team_lines_up_on_the_left_whether_swapped_or_not(tab, embed):
    for attributes in ("", "swap"):
        embed(f'src="replay.json" {attributes}')
        tab.locator("canvas").wait_for()
        figures = tab.evaluate(
            "document.querySelector('leitai-replay').timeline.sceneAt(0).figures.map((f) => f.x)"
        )
        assert [x < 0 for x in figures] == [True] * 3 + [False] * 3


def test_the_play_by_play_lists_every_basket_and_seeks_to_it(tab, embed, replay):
    embed('src="replay.json"')
    baskets = tab.locator(".hoops-event-score")
    baskets.last.click()
    assert baskets.count() == sum(event["kind"] == "score" for event in replay["record"]["events"])
    tab.get_by_label("Pause").wait_for()
    assert tab.locator(".hoops-clock").inner_text() < "1:00"


def test_a_forfeit_before_the_first_tick_still_shows(tab, tmp_path, replay):
    record = {**replay["record"], "events": []} | {
        part: replay["record"][part][:1] for part in ("frames", "poses")
    }
    forfeited = {**replay, "record": record, "score": [0, 0], "forfeits": [False, True]}
    (tmp_path / "game.html").write_text(replay_page(forfeited))
    tab.goto((tmp_path / "game.html").as_uri())
    assert tab.locator(".hoops-banner").inner_text() == "Blue forfeits"


def test_a_replay_that_has_gone_says_so(tab, embed):
    embed('src="expired.json"')
    tab.get_by_text("The replay could not be loaded.").wait_for()
    assert any("404" in complaint for complaint in tab.complaints)
    tab.complaints.clear()
