import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from leitai.errors import LeitaiError
from leitai.site.contests.loading import add_contest
from leitai.site.contests.models import Contest
from leitai.site.ladders.models import Game, Ladder
from tests.site.contests.fixtures import phase_a
from tests.site.ladders.fixtures import player, write_duel
from tests.site.samples import zipped

SETTINGS = {"closed_days": 3, "keep": 2, "margin": 50, "most_games": 2, "replays": 10}


def names(arena):
    return {row["name"] for row in arena.standings()["rows"]}


def test_an_organiser_adds_a_ladder_in_the_browser_pauses_it_and_removes_it(make_arena, organiser):
    arena = make_arena()
    entry = arena.enter("ann", 9, score=75)
    browser, desk = arena.as_user(organiser), f"{arena.url}manage/ladders/"
    act = f"{desk}{arena.track.pk}/act/"
    assert "more than 0 days" in browser.post(desk, SETTINGS | {"closed_days": 0}).text
    assert browser.post(desk, SETTINGS).status_code == 302
    assert (
        "player.py"
        in browser.post(
            act, {"action": "house", "file": SimpleUploadedFile("bad.zip", zipped({"x.py": ""}))}
        ).text
    )
    browser.post(
        act, {"action": "house", "agent": "ones", "file": SimpleUploadedFile("<i>pro.zip", player(9))}
    )
    assert names(arena) == {f"ann #{entry.pk}", "ones", "<i>pro"}
    assert "&lt;i&gt;pro" in browser.get(arena.page).text

    browser.post(act, {"action": "pause"})
    arena.work()
    assert not Game.objects.exists()
    browser.post(act, {"action": "resume"})
    arena.work()
    assert arena.board()[0][1] > 1500
    assert all("<i>" not in browser.get(arena.page + tail).text for tail in ("", "games/", "head-to-head/"))

    browser.post(act, {"action": "restart"})
    assert (arena.board(), Game.objects.count()) == ([], 0)
    browser.post(act, {"action": "remove"})
    assert arena.board() == [("ann", 75)]


def test_loading_the_file_again_keeps_the_games_and_follows_its_house(make_arena, write_contest, tmp_path):
    (tmp_path / "pro").mkdir()
    (tmp_path / "pro/player.py").write_text("def move(view):\n    return 8\n")
    arena = make_arena(ladder=[{"house": ["ones", "pro"], "most_games": 2}])
    arena.work(sandboxed=True)
    assert [row["name"] for row in arena.standings()["rows"]] == ["pro", "ones"]

    add_contest(
        write_contest(phase_a(problems=["duel"]), ladder=[{"house": ["pro"], "keep": 3}]), update=True
    )
    assert (names(arena), arena.ladder.keep, Game.objects.count()) == ({"pro"}, 3, 2)
    with pytest.raises(LeitaiError, match="has games"):
        add_contest(write_contest(phase_a(problems=["duel"])), update=True)
    assert arena.ladder.track.ranking == "ladder"


def test_a_problem_that_asks_for_the_ranking_gets_a_ladder_with_the_defaults(tally, make_cup, tmp_path):
    write_duel(tmp_path / "duel")
    make_cup(phase_a(problems=[{"problem": "duel", "ranking": "ladder"}]))
    assert list(Ladder.objects.values_list("keep", "closed_days")) == [(10, 14)]


@pytest.mark.parametrize(
    ("tables", "words"),
    [
        ([{"problem": "parity"}], 'Choose from: phase = "A", problem = "duel"'),
        ([{}, {"phase": "A"}], "the same problem"),
        ([{"house": ["ones", "twos"]}], "no agent named twos.* one of: ones"),
        ([{"closed_days": -1}], "more than 0 days"),
        ([{"kept": 3}], "kept"),
    ],
)
def test_a_mistake_in_the_table_is_named_and_nothing_is_loaded(
    tally, make_cup, parity, tmp_path, tables, words
):
    write_duel(tmp_path / "duel")
    with pytest.raises(LeitaiError, match=words):
        make_cup(phase_a(problems=["parity", "duel"]), ladder=tables)
    assert not Contest.objects.exists()


def test_head_to_head_counts_each_pairs_games_from_both_sides(arena):
    ann, bob = arena.enter("ann", 9), arena.enter("bob", 2)
    arena.work()
    page = arena.client(None).get(f"{arena.page}head-to-head/").text
    assert f'against={bob.pk}#games"><b>100%</b><small class="block">6–0–0' in page
    assert f'against={ann.pk}#games"><b>0%</b><small class="block">0–0–6' in page
    assert (
        arena.client(None).get(f"{arena.page}entries/{ann.pk}/?against={bob.pk}").text.count(">9 : 2<") == 6
    )
