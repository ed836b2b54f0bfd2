import pytest

from leitai.site.contests import discussion
from leitai.site.contests.models import Clarification
from leitai.site.forum.posting import start_thread
from leitai.site.refusal import RefusalError
from tests.site.contests.fixtures import B_START


def test_a_question_is_private_until_an_organiser_shares_it_without_the_name(cup, organiser):
    cup.form_team("Pair", "ann", "bob")
    cup.client("ann").post(f"{cup.url}questions/ask/", {"text": "Is <b>GPT</b> allowed?"})
    answer = f"{cup.url}questions/{Clarification.objects.get().pk}/answer/"

    def readers():
        pages = {name: cup.client(name).get(f"{cup.url}questions/").text for name in ("bob", "cy", None)}
        return [name for name, page in pages.items() if "Is &lt;b&gt;GPT" in page and "Surely" in page]

    cup.client("olga", join=False).post(answer, {"text": "Surely"})
    assert readers() == ["bob"]
    cup.client("olga").post(answer, {"text": "Surely", "public": "on"})
    assert readers() == ["bob", "cy"]
    assert "/users/ann/" not in cup.client("cy").get(f"{cup.url}questions/").text


def test_a_team_cannot_flood_the_organisers(cup):
    entrant = cup.entrant("ann")
    for _ in range(discussion.MOST_UNANSWERED):
        discussion.ask(entrant, "Why?")
    assert cup.client("ann").post(f"{cup.url}questions/ask/", {"text": "Why?"}).status_code == 429


def test_closed_discussion_silences_the_contest_and_its_problems_but_not_announcements(
    make_cup, problem, entrant, organiser, clock
):
    old = start_thread(entrant, "My solution", "Use parity.", problem=problem)
    cup = make_cup(discussion=False)
    for place in ({"problem": problem}, {"scope": "contest:cup"}):
        with pytest.raises(RefusalError, match="Discussion is closed"):
            start_thread(entrant, "Hint", "Psst", **place)
    assert cup.client("ann").get(f"/discussions/{old.pk}/").status_code == 404
    cup.client("olga", join=False).post(f"{cup.url}manage/", {"title": "New data", "text": "Fetch it."})
    assert "New data" in cup.client(None).get(cup.url).text
    clock.set(B_START)
    assert cup.client("ann").get(f"/discussions/{old.pk}/").status_code == 200
    assert start_thread(entrant, "Hint", "Psst", scope="contest:cup").pk
