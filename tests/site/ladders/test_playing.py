import gzip
import json
from collections import Counter
from datetime import timedelta

import pytest
from django.core.files.storage import default_storage

from leitai.judge.replay import rerun
from leitai.ranking.elo import Played, histories
from leitai.site.contests.editing import remove_contest
from leitai.site.jobs.lengthy import unpark
from leitai.site.jobs.line import place_of, waiting, withdraw
from leitai.site.jobs.models import Job, Worker
from leitai.site.jobs.signals import tick
from leitai.site.ladders import games
from leitai.site.ladders.models import Contender, Game, State
from leitai.site.ladders.periods import is_settled
from leitai.site.ladders.planning import plan
from leitai.site.ladders.records import history_of
from leitai.site.problems.loading import revise
from tests.site.contests.test_concurrency import at_once
from tests.site.ladders.fixtures import report_of


def finished():
    return list(Game.objects.filter(state=State.DONE).order_by("finished_at"))


def stored_replays():
    folders = default_storage.listdir("replays")[0] if default_storage.exists("replays") else []
    return {name for folder in folders for name in default_storage.listdir(f"replays/{folder}")[1]}


def first_game(arena):
    arena.enter("ann", 9), arena.enter("bob", 2)
    plan(arena.track.pk)
    return Game.objects.get(state=State.STARTED)


def test_an_upload_is_validated_joins_and_plays_the_house_in_the_sandbox(make_arena):
    arena = make_arena(ladder=[{"house": ["ones"], "most_games": 2}])
    arena.upload("ann", 9), arena.upload("bob", "1 / 0")
    assert [row["name"] for row in arena.standings()["rows"]] == ["ones"]
    arena.work(sandboxed=True)

    first, second = arena.standings()["rows"]
    assert (first["team"], first["rank"], first["games"], second["name"], second["rank"]) == (
        "ann",
        1,
        2,
        "ones",
        None,
    )
    assert first["rating"] == pytest.approx(1516 + 32 / (1 + 10 ** (32 / 400)))
    assert arena.board() == [("ann", round(first["rating"], 6))]
    played = arena.client(None).get(f"{arena.api}/ladders/{arena.track.pk}/games").json()["games"]
    assert {(game["home"]["points"], game["away"]["points"]) for game in played} == {(27, 3), (3, 27)}
    replay = arena.client(None).get(played[0]["replay"]).json()
    assert list(rerun(replay).score) == replay["score"]


def test_an_entrys_page_shows_its_timeouts_and_why_it_forfeited_but_not_what_it_printed(
    make_arena, organiser
):
    arena = make_arena(ladder=[{"most_games": 1}], match={"reply_ms": 20})
    slow = arena.enter("ann", "time.sleep(9) or 9")
    arena.enter("bob", "view['step'] == 2 and print('my own words') or 1 / (2 - view['step'])")
    arena.work(sandboxed=True)

    (game,) = finished()
    slow.refresh_from_db()
    assert (slow.wins, slow.timeouts) == (1, 3)
    assert '<td class="number fault">3</td>' in arena.client(None).get(f"{arena.page}entries/{slow.pk}/").text
    page = f"{arena.url}games/{game.pk}/"
    assert "It forfeited" in arena.client("bob").get(page).text
    assert "my own words" not in arena.client("bob").get(page).text
    assert "my own words" in arena.as_user(organiser).get(page).text


def test_an_uploads_page_says_whether_it_is_on_the_ladder(make_arena):
    arena = make_arena(ladder=[{"keep": 1}])
    old, new = arena.enter("ann", 1), arena.enter("ann", 2, score=0)
    retired, joined = (arena.client("ann").get(f"/submissions/{one.entry_id}/").text for one in (old, new))
    assert "has retired from the ladder" in retired
    assert "has joined the ladder" in joined
    assert f'<a href="{arena.page}entries/{new.pk}/">' in joined


@pytest.mark.both_databases
def test_live_ratings_are_elo_over_the_games_in_order_and_the_games_stop(arena):
    entries = [
        arena.enter(name, strength) for name, strength in (("ann", 3), ("bob", 9), ("cy", 3), ("bob", 5))
    ]
    arena.work()

    expected = histories(Played(str(one.home_id), str(one.away_id), one.home_score) for one in finished())
    assert {str(one.pk): history_of(one) for one in entries} == expected
    assert {one.pk: one.rating for one in Contender.objects.all()} == {
        int(pk): own[-1] for pk, own in expected.items()
    }
    assert is_settled(arena.ladder)
    assert all(len(own) > 6 for own in expected.values())
    assert all(game.home.team != game.away.team for game in finished())
    hosted = Counter((game.home_id, game.away_id) for game in finished())
    assert all(abs(count - hosted[away, home]) <= 1 for (home, away), count in hosted.items())
    assert arena.board()[0][0] == "bob"
    assert sorted(row["rank"] or 0 for row in arena.standings()["rows"]) == [0, 1, 2, 3]

    before = len(finished())
    newcomer = arena.enter("dee", 7)
    arena.work()
    assert [newcomer in (game.home, game.away) for game in finished()[before:]] == [True] * 6


@pytest.mark.parametrize(("workers", "expected"), [(0, 1), (1, 1), (2, 1), (4, 3)])
def test_games_leave_a_worker_free_and_let_an_upload_go_first(arena, workers, expected):
    for number in range(workers):
        Worker.objects.create(name=str(number), host=f"host-{number}", pid=1)
    arena.enter("ann", 9), arena.enter("bob", 2)
    plan(arena.track.pk)
    tick.send(None)
    assert Job.objects.filter(subject__startswith="game:").count() == expected
    assert arena.upload("cy", 5).job_subject == waiting().first().subject


@pytest.mark.both_databases
def test_games_and_long_judgements_together_leave_a_worker_to_other_uploads(
    make_arena, upload, entrant, problem
):
    def takeable():
        unpark()
        return {job.subject for job in Job.objects.filter(parked=False)}

    arena = make_arena(ladder=[{}], match={"games": 200})
    for name in "ab":
        Worker.objects.create(name=name, host=name, pid=1)
    game = f"game:{first_game(arena).pk}"
    assert takeable() == {game}
    first, second = (arena.upload(name, 5).job_subject for name in ("cy", "dee"))
    ordinary = upload(entrant, problem, judged=False).job_subject
    assert (takeable(), place_of(ordinary), place_of(second)) == ({game, ordinary}, 1, 2)

    games.finish(Game.objects.get(state=State.STARTED), report_of(9, 2))
    withdraw(game)
    assert takeable() == {first, ordinary}


def test_a_game_whose_worker_died_is_played_again_and_counts_once(arena):
    game, before = first_game(arena), stored_replays()

    def die(**_):
        raise SystemExit

    games.game_finished.connect(die)
    with pytest.raises(SystemExit):
        games.finish(game, report_of(9, 2))
    games.game_finished.disconnect(die)
    assert (finished(), stored_replays()) == ([], before)

    games.play(game.pk)
    games.play(game.pk)  # it died again, before its job was struck off
    assert sorted(Contender.objects.values_list("rating", "wins", "losses")) == [(1484, 0, 1), (1516, 1, 0)]
    assert len(stored_replays() - before) == 1


@pytest.mark.concurrency
@pytest.mark.django_db(transaction=True)
def test_of_workers_that_finish_one_game_at_once_one_counts(arena):
    game, before = first_game(arena), stored_replays()
    at_once(lambda report: games.finish(game, report), [report_of(9, 2) for _ in range(4)])
    assert sorted(Contender.objects.values_list("rating", "wins", "losses")) == [(1484, 0, 1), (1516, 1, 0)]
    assert len(stored_replays() - before) == 1


def test_a_fault_of_the_site_costs_nobody_a_game_and_is_shown_to_organisers(arena, organiser, clock):
    game = first_game(arena)
    stored = default_storage.path(game.home.upload)
    content = default_storage.open(stored).read()
    default_storage.delete(stored)
    arena.work(sandboxed=True)
    assert finished() == []
    assert "FileNotFoundError" in arena.as_user(organiser).get(f"{arena.url}manage/ladders/").text

    with default_storage.open(stored, "wb") as mended:
        mended.write(content)
    clock.now += games.PAUSE_AFTER_TROUBLE + timedelta(seconds=1)
    arena.work()
    assert len(finished()) == 6


def test_a_game_that_keeps_killing_its_worker_makes_way_for_the_others(arena):
    game = first_game(arena)
    Game.objects.filter(pk=game.pk).update(starts=games.MOST_STARTS)
    games.play(game.pk)
    games.start_games()
    assert Game.objects.get(state=State.STARTED) != game
    assert "cut short" in Game.objects.get(pk=game.pk).trouble


def test_an_entry_that_new_rules_refuse_forfeits_and_old_replays_still_play(arena, organiser):
    arena.enter("ann", 2)
    heavy = arena.enter("bob", "9  # " + "x" * (2**20 + 2000))
    arena.strengths[heavy.entry_id] = 9
    arena.work(most=1)
    problem = arena.track.problem
    revise(problem, problem.rules | {"match": problem.rules["match"] | {"model_mb": 0.001}}, None, organiser)
    arena.work(most=1, sandboxed=True)

    old, new = finished()
    heavy.refresh_from_db()
    assert (heavy.wins, heavy.losses, new.replay) == (1, 1, "")
    assert "MB" in arena.client(None).get(f"{arena.url}games/{new.pk}/").text
    assert "leitai-replay" in arena.client(None).get(f"{arena.url}games/{old.pk}/").text
    packed = arena.client(None).get(
        f"{arena.url}games/{old.pk}/replay.json", headers={"Accept-Encoding": "gzip"}
    )
    assert sorted(json.loads(gzip.decompress(packed.content))["score"]) == [2, 9]


def test_only_the_newest_replays_are_kept_and_all_go_with_the_contest(
    make_arena, organiser, django_capture_on_commit_callbacks
):
    arena, before = make_arena(ladder=[{"most_games": 6, "replays": 2}]), stored_replays()
    arena.enter("ann", 9), arena.enter("bob", 2)
    with django_capture_on_commit_callbacks(execute=True):
        arena.work()
    assert [bool(game.replay) for game in finished()] == [False] * 4 + [True] * 2
    assert len(stored_replays() - before) == 2
    oldest = f"{arena.url}games/{finished()[0].pk}/"
    assert "no longer kept" in arena.client(None).get(oldest).text
    assert arena.client(None).get(f"{oldest}replay.json").status_code == 404

    with django_capture_on_commit_callbacks(execute=True):
        remove_contest(arena.contest, organiser)
    assert stored_replays() == before
