import re
from collections import Counter

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from leitai.site.contests.eligibility import disqualify
from leitai.site.contests.release import take_back
from leitai.site.prizes.awarding import dues
from leitai.site.refusal import RefusalError
from leitai.site.reviews import stages
from leitai.site.reviews.ballots import ballots_of, choose
from leitai.site.reviews.models import Choice, Review
from leitai.site.reviews.sheet import Sheet
from tests.site.ladders.fixtures import player


def points(review):
    return [
        (str(line.candidate.contender.team or line.candidate), line.total.points)
        for line in Sheet(review).lines()
    ]


def opened(page):
    return re.search(r'name="opened" value="(.*?)"', page.text)[1]


@pytest.mark.both_databases
def test_the_top_teams_meet_once_for_each_line_up_and_totals_decide_the_prizes(crowd, organiser):
    crowd.start()
    games = list(crowd.review.games)
    assert set(Counter((frozenset([one.home, one.away]), one.setup) for one in games).values()) == {1}
    assert len({(one.home, one.away) for one in games}) == len(games) == 6 * 2
    assert crowd.review.candidates.get(place=1).contender.entry_id == crowd.entries["annika"].pk

    crowd.judge(*crowd.reviewers[1:])
    with pytest.raises(RefusalError, match="too few reviewers have judged: 12"):
        stages.publish(crowd.review, organiser)
    assert dues(crowd.arena.contest) == []
    crowd.judge(crowd.reviewers[0])
    stages.publish(crowd.review, organiser)

    assert points(crowd.review) == [("bertil", 30), ("cyrus", 20), ("ones", 10), ("annika", 0)]
    winners = [(due.prize.name, due.team.name) for due in dues(crowd.arena.contest)]
    assert winners == [
        *(("Cup", name) for name in ("bertil", "cyrus", "annika", "deepa")),
        ("Fame", "bertil"),
        ("Fame", "cyrus"),
    ]
    stranger = crowd.arena.client(None)
    assert stranger.get(crowd.url).text.count("Beat the house") == 2
    assert '1,"bertil",30.0' in stranger.get(f"{crowd.url}result.csv").text
    assert stranger.get(f"{crowd.arena.url}games/{games[0].pk}/").status_code == 200
    with pytest.raises(RefusalError, match="is over"):
        crowd.judge(crowd.reviewers[0])

    stages.withdraw(crowd.review, organiser)
    assert dues(crowd.arena.contest) == []


def test_nothing_that_a_reviewer_can_fetch_says_who_is_playing(crowd, organiser):
    stages.save_review(crowd.review, [*(one.username for one in crowd.reviewers), organiser.username])
    crowd.start()
    browser, seen = crowd.arena.as_user(organiser), []
    ballots = ballots_of(Sheet(crowd.review), organiser)
    for ballot in ballots[:3]:
        page = browser.get(f"{crowd.url}judge/", follow=True)
        assert page.request["PATH_INFO"] == f"{crowd.url}judge/{ballot.token}/"
        replay = browser.get(f"{crowd.url}judge/{ballot.token}/replay.json")
        assert replay.json().keys() == {"format", "game", "options", "score", "forfeits", "record"}
        crowd.arena.clock.advance(seconds=20)
        browser.post(page.request["PATH_INFO"], {"side": "red", "opened": opened(page)})
        seen += [page.text, replay.text]
    seen += [browser.get(crowd.url + tail).text for tail in ("", "?totals=1", "choices/")]
    assert not re.search(r"annika|bertil|cyrus|\bones\b|/games/", "".join(seen))
    game = f"{crowd.arena.url}games/{ballots[0].game.pk}/"
    assert [
        browser.get(path).status_code for path in (game, f"{game}replay.json", f"{crowd.url}result.csv")
    ] == [404, 404, 403]


def test_each_reviewer_has_their_own_order_and_sides_and_a_choice_follows_the_colour(crowd):
    Review.objects.update(secret="seeded")
    crowd.start()
    sheet = Sheet(crowd.review)
    first, second = (ballots_of(sheet, reviewer) for reviewer in crowd.reviewers[:2])
    assert [one.game for one in first] != [one.game for one in second]
    assert not {one.token for one in first} & {one.token for one in second}
    browser = crowd.arena.as_user(crowd.reviewers[0])
    for swapped in (True, False):
        reviewer, ballot = next(
            (who, one) for who in crowd.reviewers for one in ballots_of(sheet, who) if one.swapped == swapped
        )
        browser.force_login(reviewer)
        url = f"{crowd.url}judge/{ballot.token}/"
        page = browser.get(url)
        assert ('home="Blue" away="Red" swap' if swapped else 'home="Red" away="Blue"') in page.text
        crowd.arena.clock.advance(seconds=20)
        for colour in ("blue", "red"):
            browser.post(url, {"side": colour, "opened": opened(page)})
        assert Choice.objects.get(game=ballot.game, reviewer=reviewer).for_home == (not swapped)
        assert 'value="red" aria-pressed="true"' in browser.get(url).text


def test_a_first_choice_waits_until_that_game_has_been_watched_and_a_change_does_not(crowd):
    crowd.start()
    browser = crowd.arena.as_user(crowd.reviewers[0])
    ballots = ballots_of(Sheet(crowd.review), crowd.reviewers[0])
    first, second = (f"{crowd.url}judge/{ballot.token}/" for ballot in ballots[:2])
    choice = {"side": "red", "opened": opened(browser.get(first))}
    crowd.arena.clock.advance(seconds=19)
    assert "Watch the game for 20 seconds" in browser.post(first, choice, follow=True).text
    crowd.arena.clock.advance(seconds=1)
    browser.post(first, {"side": "red"})
    browser.post(second, choice)
    assert not Choice.objects.exists()
    browser.post(first, choice)
    browser.post(first, {"side": "blue"})
    assert Choice.objects.get().for_home == ballots[0].swapped


def test_a_reviewer_never_judges_their_own_team_nor_anybody_a_forfeit(crowd):
    crowd.arena.strengths[crowd.entries["cyrus"].pk] = None
    crowd.start()
    sheet = Sheet(crowd.review)
    teams = [
        {str(one.game.home.team), str(one.game.away.team)} for one in ballots_of(sheet, crowd.reviewers[-1])
    ]
    assert teams == [{"annika", "None"}] * 2
    assert [sheet.progress_of(one).due for one in crowd.reviewers] == [6, 6, 6, 6, 2]
    crowd.judge()
    assert points(crowd.review) == [("bertil", 30), ("ones", 20), ("annika", 10), ("cyrus", 0)]


def test_a_disqualified_teams_place_passes_on_and_other_choices_stay(crowd, organiser):
    crowd.start()
    crowd.judge()
    disqualify(crowd.arena.team("annika"), "cheating", organiser)
    with pytest.raises(RefusalError, match="Update the field"):
        stages.publish(crowd.review, organiser)
    crowd.start()
    progress = Sheet(crowd.review).progress_of(crowd.reviewers[0])
    assert (progress.done, progress.due) == (6, 12)
    crowd.judge()
    assert points(crowd.review) == [("deepa", 30), ("bertil", 20), ("cyrus", 10), ("ones", 0)]


def test_a_review_needs_five_reviewers_and_released_scores(crowd, organiser):
    names = [one.username for one in crowd.reviewers]
    stages.save_review(crowd.review, [*names[:4], "R1"])
    with pytest.raises(RefusalError, match="at least five"):
        crowd.start()
    stages.save_review(crowd.review, names)
    crowd.start()
    with pytest.raises(RefusalError, match="at least five"):
        stages.save_review(crowd.review, names[1:])
    with pytest.raises(RefusalError, match="red or blue"):
        choose(crowd.review, crowd.reviewers[0], "any", "green")
    take_back(crowd.arena.phase(), organiser)
    with pytest.raises(RefusalError, match="Release the final scores"):
        crowd.start()


def test_an_organiser_sets_up_a_review_with_their_own_house_model_in_the_browser(
    make_arena, organiser, entrant
):
    arena = make_arena(prize=[{"name": "Fame"}])
    browser, desk = arena.as_user(organiser), f"{arena.url}manage/review/"
    values = {
        "top": 10,
        "watch_seconds": 5,
        "question": "Who is <b>bolder</b>?",
        "prize": arena.contest.prizes.get().pk,
    }
    assert "needs such a model" in browser.post(desk, values).text
    assert (
        "no user named nobody"
        in browser.post(desk, values | {"house_name": "ones", "reviewer_names": "erin, nobody"}).text
    )
    browser.post(
        desk,
        values | {"house_file": SimpleUploadedFile("pro.zip", player(9)), "reviewer_names": "Erin，olga"},
    )
    review = Review.objects.get()
    assert (review.house.name, set(review.reviewers.all())) == ("pro", {entrant, organiser})
    assert "Who is &lt;b&gt;bolder" in browser.get(review.get_absolute_url()).text
