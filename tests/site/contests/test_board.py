import csv
import io
import json
import random
from datetime import datetime

import numpy as np
import pytest

from leitai.ranking.intervals import compare, interval
from leitai.site.contests import eligibility, entries, teams
from leitai.site.contests.board.counting import Counted, Scale, rankings
from leitai.site.contests.board.ledger import rebuild
from leitai.site.contests.models import Row
from leitai.site.contests.release import release
from leitai.site.submissions.corrections import set_voided
from tests.site.contests.fixtures import B_START, phase_a
from tests.site.samples import write_problem


def numbers(*values):
    return ("id,label\n" + "".join(f"{row},{value}\n" for row, value in enumerate(values))).encode()


def write_regression(folder):
    write_problem(folder, metric="rmse")
    for part in ("test", "samples"):
        (folder / part / "output/answers.csv").write_bytes(numbers(0, 1, 2, 3))


def off_by(error):
    return numbers(*(value + error for value in range(4)))


def test_the_best_score_counts_and_equal_scores_go_to_the_earlier_upload(cup):
    for name, score in (("ann", 50), ("bob", 80), ("ann", 80), ("cy", 90), ("bob", 80), ("cy", 10)):
        cup.submit(name, score)
    assert cup.board() == [("cy", 90), ("bob", 80), ("ann", 80)]
    assert [row["rank"] for row in cup.rows()] == [1, 2, 3]


@pytest.mark.parametrize(("counts", "score"), [("best", 90), ("latest", 40), ("chosen", 90)])
def test_an_unscored_entry_leaves_the_scored_one_on_the_board(make_cup, parity, counts, score):
    cup = make_cup(counts=counts)
    cup.submit("ann", 90)
    cup.submit("ann", 40)
    assert cup.submit("ann", content=b"id,other\n").verdict == "OE"
    cup.submit("ann", 100, judged=False)
    assert cup.board() == [("ann", score)]


def test_a_team_chooses_until_the_phase_closes(make_cup, parity, clock):
    cup = make_cup(counts="chosen")
    first, second = cup.submit("ann", 40), cup.submit("ann", 90)
    assert cup.client("bob").post(f"{cup.url}submissions/{first.pk}/choose/").status_code == 404
    cup.client("ann").post(f"{cup.url}submissions/{first.pk}/choose/")
    assert cup.board() == [("ann", 40)]
    clock.set(B_START)
    assert cup.client("ann").post(f"{cup.url}submissions/{second.pk}/choose/").status_code == 403


def test_a_voided_entry_gives_way_to_the_next_best(cup, organiser):
    cup.submit("ann", 50)
    best = cup.submit("ann", 90)
    cup.submit("bob", 70)
    set_voided(best, True, organiser)
    assert cup.board() == [("bob", 70), ("ann", 50)]


def test_lower_can_be_better_and_a_prediction_of_nan_is_not_ranked(make_cup, tmp_path):
    write_regression(tmp_path / "parity")
    cup = make_cup()
    for name, error in (("ann", 250), ("bob", 0.5), ("ann", 2), ("bob", 7)):
        cup.submit(name, content=off_by(error))
    assert cup.submit("cy", content=numbers(*["nan"] * 4)).verdict == "OE"
    assert cup.board() == [("bob", 0.5), ("ann", 2)]
    assert "Lower is better" in cup.client("cy").get(f"{cup.url}leaderboard/").text


def test_problems_are_summed_with_their_weights(make_cup, parity, tmp_path):
    write_problem(tmp_path / "second")
    cup = make_cup(phase_a(problems=["parity", {"problem": "second", "weight": 2}]))
    cup.submit("ann", 50)
    cup.submit("ann", 20, problem="second")
    cup.submit("bob", 50, problem="second")
    assert cup.board() == [("bob", 100), ("ann", 90)]
    assert cup.rows()[0]["scores"] == {"parity": None, "second": 50}


def test_skipping_a_problem_where_lower_is_better_gains_nothing(make_cup, parity, tmp_path):
    write_regression(tmp_path / "error")
    cup = make_cup(phase_a(problems=["parity", "error"]))
    cup.submit("ann", 100)
    cup.submit("bob", 50)
    cup.submit("bob", content=off_by(3), problem="error")
    assert cup.board() == [("bob", 47), ("ann", 100)]


def test_intervals_and_marks_come_from_the_stored_replicates(cup):
    sent = [cup.submit(name, score) for name, score in (("ann", 95), ("bob", 90), ("cy", 30))]
    samples = [np.frombuffer(one.judgement.public_replicates, "<f4") for one in sent]
    rows = cup.rows()
    assert [row["interval"] for row in rows] == [pytest.approx(interval(one)) for one in samples]
    assert [row["tied_with_above"] for row in rows] == [None, True, False]
    assert not compare(samples[0], samples[1]).significant
    assert cup.client(None).get(f"{cup.url}leaderboard/").text.count('<abbr class="tie"') == 1


def test_a_frozen_board_stands_still_until_the_release(make_cup, parity, clock, organiser):
    cup = make_cup(phase_a(freeze=datetime(2023, 5, 25)))
    cup.submit("ann", 50)
    clock.set(datetime(2023, 5, 24, 23, 59, 59))
    cup.post("bob", 40)
    clock.advance(seconds=1)
    cup.post("cy", 100)
    late = cup.submit("bob", 95)
    assert cup.board() == cup.board(name="olga") == [("ann", 50), ("bob", 40)]
    assert cup.client("bob").get(f"/api/v1/submissions/{late.pk}").json()["score"] == 95
    assert cup.client("ann").get(f"{cup.api}/leaderboard?view=public").status_code == 403
    assert ">cy<" not in cup.client("ann").get(f"{cup.url}leaderboard/?find=cy").text
    clock.set(B_START)
    release(cup.phase(), organiser)
    assert cup.board() == [("cy", 100), ("bob", 95), ("ann", 50)]


def test_in_exports_and_pages_a_teams_name_stays_text(cup):
    names = ['=HYPERLINK("x","y")', "<script>alert(1)</script>", "007", '逗号, "引号"']
    for number, name in enumerate(names):
        cup.submit(f"user{number}", 90 - 10 * number)
        cup.form_team(name, f"user{number}")
    stranger = cup.client(None)
    table = list(
        csv.DictReader(io.StringIO(stranger.get(f"{cup.url}leaderboard.csv").content.decode("utf-8-sig")))
    )
    assert [row["team"] for row in table] == [f"'{names[0]}", names[1], "'007", names[3]]
    assert [float(row["score"]) for row in table] == pytest.approx([90, 80, 70, 60])
    assert [
        row["team"] for row in json.loads(stranger.get(f"{cup.url}leaderboard.json").content)["rows"]
    ] == names
    assert "<script>alert" not in stranger.get(f"{cup.url}leaderboard/").text


def test_another_app_can_rank_a_problem_its_own_way(make_cup, parity, monkeypatch):
    class ByAttempts:
        def scale(self, track):
            return Scale(higher_is_better=True, percentage=False)

        def results(self, track, view, teams):
            counts = {one.team_id: one.team.entries.count() for one in track.entries.all()}
            return {
                team: Counted(n, 0, track.phase.start, interval=(n - 1, n + 1))
                for team, n in counts.items()
                if teams is None or team in teams
            }

    monkeypatch.setitem(rankings, "attempts", ByAttempts())
    cup = make_cup(phase_a(problems=[{"problem": "parity", "ranking": "attempts"}]))
    for name, score in (("ann", 100), ("bob", 10), ("bob", 10)):
        cup.submit(name, score)
    assert [(row["team"], row["interval"]) for row in cup.rows()] == [("bob", [1, 3]), ("ann", [0, 2])]
    assert cup.client(None).get(f"{cup.url}leaderboard/").status_code == 200


def test_rows_kept_step_by_step_equal_rows_built_anew(make_cup, tmp_path, organiser, clock):
    for slug in ("parity", "second"):
        write_problem(tmp_path / slug, public_fraction=0.5)
    freeze = datetime(2023, 4, 20, 12, 0, 20)
    cup = make_cup(phase_a(problems=["parity", "second"], freeze=freeze), team_size=3, counts="chosen")
    chance, names, sent = random.Random(6), [f"user{n}" for n in range(7)], []
    columns = ("view", "team", "key", "score", "low", "high", "p_value", "scores", "submissions")
    for step in range(1, 37):
        problem = chance.choice(["parity", "second"])
        sent.append(cup.submit(chance.choice(names), chance.randrange(0, 101, 10), problem=problem))
        if step % 5 == 0:
            entries.choose(chance.choice([one for one in sent if not one.voided]).entry)
        if step % 6 == 0:
            voided = chance.choice(sent)
            voided.voided = True
            set_voided(voided, True, organiser)
        if step == 15:
            cup.form_team("Trio", *names[:3])
        if step == 25:
            teams.take_out(cup.entrant(names[1]), organiser)
        if step == 36:
            eligibility.disqualify(cup.team(names[4]), "copied", organiser)
        if step % 9 == 0:
            kept = sorted(Row.objects.values_list(*columns))
            rebuild(cup.phase())
            assert kept == sorted(Row.objects.values_list(*columns))
