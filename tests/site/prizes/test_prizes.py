import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from leitai.site.accounts.models import User
from leitai.site.contests import eligibility
from leitai.site.contests.release import release
from leitai.site.prizes import awarding
from leitai.site.refusal import RefusalError
from tests.site.contests.fixtures import B_START

PRIZES = [
    {"name": "Gold", "name_zh": "金牌", "places": 1},
    {"name": "Silver", "places": [2, 3]},
    {"name": "Jury"},
]


@pytest.fixture
def cup(make_cup, parity, organiser, clock):
    cup = make_cup(prize=PRIZES, team_size=2)
    cup.form_team("Owls", "ann", "eve")
    for name, score in (("olga", 100), ("ann", 90), ("bob", 80), ("cy", 70), ("dee", 60)):
        cup.submit(name, score)
    clock.set(B_START)
    return cup


def winners(cup):
    return [(str(one), one.team.name) for one in awarding.standing_awards(cup.contest)]


def test_prizes_wait_for_the_release_skip_staff_and_are_issued_once(cup, organiser):
    awarding.issue(cup.contest, organiser)
    assert winners(cup) == []
    release(cup.phase(), organiser)
    awarding.issue(cup.contest, organiser)
    awarding.issue(cup.contest, organiser)
    assert winners(cup) == [("Gold", "Owls"), ("Silver", "bob"), ("Silver", "cy")]
    assert cup.contest.awards.count() == 3


def test_anyone_with_the_link_can_verify_a_certificate_and_only_its_team_is_given_the_link(
    cup, organiser, as_user
):
    User.objects.filter(username="ann").update(full_name="安 <Ann>")
    release(cup.phase(), organiser)
    awarding.issue(cup.contest, organiser)
    link = cup.team("ann").awards.get().get_absolute_url()
    assert [link in cup.client(name).get(f"{cup.url}winners/").text for name in ("eve", "bob", None)] == [
        True,
        False,
        False,
    ]
    page = cup.client(None).get(link).text
    assert all(
        text in page
        for text in ("is valid", "Gold", "Owls", "安 &lt;Ann&gt; · eve", f"http://testserver{link}")
    )
    assert "金牌" in as_user(None, **{"Accept-Language": "zh"}).get(link).text


def test_a_disqualification_revokes_at_once_and_the_places_pass_on(cup, organiser):
    release(cup.phase(), organiser)
    awarding.issue(cup.contest, organiser)
    kept, lost = (cup.team(name).awards.get().get_absolute_url() for name in ("ann", "bob"))
    eligibility.disqualify(cup.team("bob"), "Copied", organiser)
    assert "was revoked" in cup.client(None).get(lost).text
    awarding.issue(cup.contest, organiser)
    assert winners(cup) == [("Gold", "Owls"), ("Silver", "cy"), ("Silver", "dee")]
    assert "is valid" in cup.client(None).get(kept).text


def test_a_special_prize_is_given_by_hand_and_outlasts_issuing(cup, organiser):
    jury = cup.contest.prizes.get(name="Jury")
    with pytest.raises(RefusalError, match="cannot win"):
        awarding.give(jury, cup.team("olga"), organiser)
    cup.client("olga").post(f"{cup.url}manage/prizes/act/", {"give": jury.pk, "team": " owls "})
    awarding.issue(cup.contest, organiser)
    assert winners(cup) == [("Jury", "Owls")]


def test_the_prize_pages_ask_no_more_of_the_database_for_more_winners(cup, organiser):
    release(cup.phase(), organiser)
    client, counts = cup.client("olga"), []
    for last, by_hand in ((2, ["dee"]), (4, ["bob", "cy"])):
        cup.contest.prizes.filter(name="Silver").update(last=last)
        for name in by_hand:
            awarding.give(cup.contest.prizes.get(name="Jury"), cup.team(name), organiser)
        awarding.issue(cup.contest, organiser)
        client.get(f"{cup.url}winners/")
        with CaptureQueriesContext(connection) as captured:
            for page in ("manage/prizes/", "winners/"):
                assert client.get(f"{cup.url}{page}").status_code == 200
        counts.append(sum("pages_options" not in query["sql"] for query in captured))  # reread by the clock
    assert len(winners(cup)) == 7
    assert counts[0] == counts[1]
