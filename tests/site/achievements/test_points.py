import random
from fractions import Fraction

import pytest

from leitai.site.achievements.boards import board, place_of, ranking
from leitai.site.achievements.models import Standing
from leitai.site.problems.loading import remove_problem, save_problem, set_published
from leitai.site.submissions.corrections import set_voided
from leitai.site.submissions.models import Submission


def points():
    return {one.username: one.points for one in ranking(0, 100)}


def test_a_pool_is_shared_by_all_who_reach_its_tier_or_a_higher_one(make_user, problem, upload):
    for name, score in (("top", 95), ("good", 80), ("fair", 60), ("also", 75), ("low", 55)):
        upload(make_user(name), problem, score)
    assert points() == {"top": 300 + 100 + 25, "good": 100 + 25, "fair": 25, "also": 25}
    assert [one.rank for one in ranking(0, 10)] == [1, 2, 3, 3]
    assert [(one.username, one.rank) for one in ranking(3, 10)] == [("also", 3)]


def test_an_unscored_or_worse_entry_leaves_the_scored_one_on_the_board(entrant, problem, upload):
    best = upload(entrant, problem, 90)
    upload(entrant, problem, 70)
    Submission.objects.filter(pk=upload(entrant, problem, judged=False).pk).update(filename="broken.json")
    assert upload(entrant, problem, 90).verdict == "OK"
    assert Submission.objects.filter(verdict="OE").exists()
    assert entrant.bests.get().submission_id == best.pk


def test_when_an_entry_is_voided_the_next_best_takes_its_place(as_user, entrant, organiser, problem, upload):
    upload(entrant, problem, 60)
    best = upload(entrant, problem, 100)
    as_user(organiser).post(f"/submissions/{best.pk}/void/", {"reason": "Copied <answers>"})
    assert ([place.score for place in board(problem, 0, 10)], points()) == ([60], {"erin": 100})
    assert "Copied &lt;answers&gt;" in as_user(entrant).get(best.get_absolute_url()).text
    as_user(organiser).post(f"/submissions/{best.pk}/void/", {"restore": ""})
    assert points() == {"erin": 600}


def test_where_lower_is_better_the_lowest_leads_and_there_are_no_tiers(
    as_user, make_user, make_problem, upload
):
    problem = make_problem(metric="rmse")
    far, near = make_user("far"), make_user("near")
    for user, score in ((far, 0), (near, 75), (near, 0)):
        upload(user, problem, score)
    assert [(place.username, place.score) for place in board(problem, 0, 10)] == [("near", 0.5), ("far", 1)]
    assert (place_of(far.bests.get()), points()) == (2, {})
    assert "<rect" in as_user(near).get("/problems/parity/leaderboard/").text


def test_a_profile_shows_tiers_won_and_progress(as_user, entrant, problem, make_problem, upload):
    upload(entrant, problem, 60)
    upload(entrant, problem, 100)
    upload(entrant, make_problem("second"), 80)
    page = as_user(None).get("/users/erin/")
    assert (page.context["points"], page.context["rank"]) == (900, 1)
    assert page.context["tiers"] == [("excellent", 1), ("expected", 1), ("pass", 0)]
    assert page.text.count("<path") == 3


def by_the_rule(problems):
    totals = {}
    for problem in (problem for problem in problems if problem.published):
        scores = list(problem.submissions.filter(voided=False).values_list("user__username", "public_score"))
        tiers = (problem.excellent, problem.expected, problem.passing)
        for threshold, pool in zip(tiers, (problem.pool_a, problem.pool_b, problem.pool_c), strict=True):
            winners = {name for name, score in scores if round(score, 6) >= threshold}
            for name in winners:
                totals[name] = totals.get(name, 0) + Fraction(pool, len(winners))
    return {name: float(total) for name, total in totals.items() if total}


@pytest.mark.parametrize("seed", range(2))
def test_standings_follow_the_rule_through_any_sequence_of_events(
    organiser, make_user, make_problem, upload, seed
):
    draw = random.Random(seed)
    users, problems = [make_user(f"user{n}") for n in range(4)], [make_problem(f"p{n}") for n in range(2)]
    for _ in range(40):
        problem, event = draw.choice(problems), draw.random()
        if event < 0.6 or not problem.submissions.exists():
            upload(draw.choice(users), problem, draw.randrange(50, 101, 5))
        elif event < 0.8:
            set_voided(draw.choice(list(problem.submissions.order_by("pk"))), draw.random() < 0.7, organiser)
        elif event < 0.9:
            problem.passing, problem.pool_b = draw.choice([50, 70]), draw.randrange(1000)
            save_problem(problem)
        else:
            set_published(problem, not problem.published, organiser)
        assert points() == pytest.approx(by_the_rule(problems))
    for problem in problems:
        remove_problem(problem, organiser)
    assert set(Standing.objects.values_list("units", flat=True)) == {0}
