from datetime import datetime

import pytest
from django.core.exceptions import PermissionDenied
from django.core.files.uploadedfile import SimpleUploadedFile

from leitai.site.contests import eligibility
from leitai.site.contests.release import release
from leitai.site.finals import reviewing, stages
from leitai.site.finals.scores import sheets_of
from leitai.site.finals.table import save_finals
from leitai.site.refusal import RefusalError
from tests.site.contests.fixtures import B_END, B_START

FINALS = {
    "top": 3,
    "finalists": 2,
    "deadline": B_END,
    "weights": {"board": 2, "review": 1, "defence": 1},
    "review": [{"name": "Ideas", "points": 10}, {"name": "Code", "points": 40}],
    "reviewers": ["arlo"],
}


@pytest.fixture
def cup(make_cup, parity, author, organiser, clock):
    """Ann, Bob and Cy are invited to the review. Dee is next."""
    cup = make_cup(finals=FINALS)
    for name, score in (("ann", 90), ("bob", 80), ("cy", 70), ("dee", 60)):
        cup.submit(name, score)
    clock.set(B_START)
    with pytest.raises(RefusalError, match="Release the final scores"):
        stages.invite(cup.contest.finals, organiser)
    release(cup.phase(), organiser)
    stages.invite(cup.contest.finals, organiser)
    return cup


def hand_in(cup, name):
    files = {kind: SimpleUploadedFile(f"{kind}.zip", name.encode()) for kind in ("code", "slides")}
    return cup.client(name).post(f"{cup.url}finals/hand-in/", files).status_code


def candidates(cup, **flags):
    return [str(one) for one in cup.contest.finals.candidates.filter(active=True, **flags).order_by("id")]


def test_only_candidates_hand_in_and_only_until_the_deadline(cup, clock):
    assert [hand_in(cup, name) for name in ("ann", "dee")] == [302, 403]
    file = f"{cup.url}finals/files/{cup.team('ann').candidate.pk}/code/"
    assert [cup.client(name, join=False).get(file).status_code for name in ("ann", "bob", "arlo")] == [
        200,
        404,
        200,
    ]
    clock.set(B_END)
    assert hand_in(cup, "bob") == 403


def test_a_withdrawal_during_the_review_invites_the_next_team_with_a_day_to_answer(cup, clock):
    clock.set(datetime(2023, 5, 28, 23))
    cup.client("bob").post(f"{cup.url}team/act/", {"withdraw": ""})
    assert candidates(cup) == ["ann", "cy", "dee"]
    clock.advance(hours=23)
    assert [hand_in(cup, name) for name in ("dee", "cy", "bob")] == [302, 403, 403]


def test_a_finalist_who_drops_out_is_replaced_by_the_best_reserve(cup, organiser):
    for name in ("ann", "bob", "cy"):
        hand_in(cup, name)
    stages.pick_finalists(
        cup.contest.finals, [cup.team(name).candidate.pk for name in ("ann", "bob")], organiser
    )
    eligibility.disqualify(cup.team("ann"), "Copied", organiser)
    assert candidates(cup, finalist=True) == ["bob", "cy"]


def test_the_final_order_weighs_board_review_and_defence(cup, author, organiser):
    finals, ann, bob = cup.contest.finals, cup.team("ann").candidate, cup.team("bob").candidate
    for candidate, reviewer, points in (
        (ann, author, [0, 0]),
        (ann, author, [5, 20]),
        (ann, organiser, [5, 30]),
    ):
        reviewing.mark(candidate, reviewer, "review", points)
    reviewing.mark(bob, author, "review", [10, 30])
    with pytest.raises(RefusalError, match="between 1 and 2"):
        stages.pick_finalists(finals, [one.pk for one in finals.candidates.all()], author)
    stages.pick_finalists(finals, [ann.pk, bob.pk], author)
    reviewing.mark(ann, author, "defence", [70])
    with pytest.raises(RefusalError, match="review or the defence: bob"):
        stages.decide(finals, organiser)
    reviewing.mark(bob, author, "defence", [90])
    assert "82.50" not in cup.client("bob").get(f"{cup.url}finals/").text
    stages.decide(finals, organiser)
    expected = [("bob", (2 * 80 + 80 + 90) / 4), ("ann", (2 * 90 + 60 + 70) / 4)]
    assert [(str(one.candidate), one.total) for one in sheets_of(finals)[:2]] == expected
    assert "82.50" in cup.client(None).get(f"{cup.url}finals/").text
    with pytest.raises(RefusalError, match="stage"):
        reviewing.mark(bob, author, "defence", [10])


def test_marks_stay_in_range_their_rubric_stays_and_no_candidate_reviews(cup, author):
    finals, ann = cup.contest.finals, cup.team("ann").candidate
    for stage, points in (
        ("review", [11, 0]),
        ("review", [float("nan"), 0]),
        ("review", [1]),
        ("defence", [1]),
    ):
        with pytest.raises(RefusalError):
            reviewing.mark(ann, author, stage, points)
    reviewing.mark(ann, author, "review", [1, 1])
    save_finals(finals, ["arlo", "bob"])
    with pytest.raises(PermissionDenied):
        reviewing.mark(ann, cup.entrant("bob").user, "review", [0, 0])
    finals.rubrics["review"].pop()
    with pytest.raises(RefusalError, match="points must stay"):
        save_finals(finals, [])


def test_on_a_scale_without_ends_the_place_gives_the_board_points(cup):
    cup.phase().tracks.update(percentage=False)
    assert [one.board for one in sheets_of(cup.contest.finals)] == pytest.approx([100, 200 / 3, 100 / 3])
