import pytest

from leitai.site.forum import rules
from leitai.site.forum.models import Post, Thread
from leitai.site.forum.posting import reply, start_thread


@pytest.fixture
def thread(entrant):
    return start_thread(entrant, "How <b>to</b> start?", "First *post*")


def titles(client, path):
    return [row.title for row in client.get(path).context["page"].rows]


def test_a_thread_on_a_problem_shows_there_and_in_the_whole_list(as_user, entrant, problem, thread):
    client = as_user(entrant)
    client.post("/discussions/new/?problem=parity", {"title": "Odd?", "text": "Is $0$ odd?"})
    assert titles(client, "/problems/parity/discussion/") == ["Odd?"]
    assert titles(client, "/discussions/") == ["Odd?", thread.title]
    assert (
        titles(client, "/discussions/?show=general")
        == titles(client, "/discussions/?q=START")
        == [thread.title]
    )
    assert "<b>to</b>" not in client.get("/discussions/").text + client.get(thread.get_absolute_url()).text


def test_a_reply_lands_on_its_page_and_lifts_the_thread_but_not_over_a_pinned_one(as_user, organiser, thread):
    client = as_user(organiser)
    pinned, _ = start_thread(organiser, "Rules", "Be kind"), start_thread(organiser, "Newer", "Hello")
    client.post(f"/discussions/{pinned.pk}/mark/", {"pinned": "yes"})
    for n in range(24):
        reply(organiser, thread, f"Reply {n}")
    landed = client.post(thread.get_absolute_url(), {"text": "The 26th post"})
    assert "?page=2#post-" in landed.url
    assert "The 26th post" in client.get(landed.url).text
    assert titles(client, "/discussions/") == ["Rules", thread.title, "Newer"]


def test_a_locked_thread_takes_no_reply_or_edit_and_keeps_the_typed_text(as_user, entrant, organiser, thread):
    as_user(organiser).post(f"/discussions/{thread.pk}/mark/", {"locked": "yes"})
    client = as_user(entrant)
    page = client.post(thread.get_absolute_url(), {"text": "A long answer"}).text
    assert "is locked" in page
    assert "A long answer" in page
    client.post(f"/discussions/posts/{Post.objects.get().pk}/edit/", {"text": "Rewritten"})
    assert Post.objects.get().text == "First *post*"


def test_a_hidden_post_is_for_moderators_only(as_user, entrant, organiser, thread):
    post = reply(entrant, thread, "The answers are 1, 0, 1")
    as_user(organiser).post(f"/discussions/posts/{post.pk}/hide/", {"hidden": "yes"})
    assert "The answers" not in as_user(entrant).get(thread.get_absolute_url()).text
    assert "The answers" in as_user(organiser).get(thread.get_absolute_url()).text


def test_only_a_moderator_can_announce_and_announcements_reach_the_home_page(as_user, entrant, organiser):
    for user, title in ((entrant, "Free points"), (organiser, "New problems")):
        as_user(user).post("/discussions/new/", {"title": title, "text": "Hello", "announcement": "on"})
    home = as_user(None).get("/").text
    assert ("New problems" in home, "Free points" in home) == (True, False)


def test_posting_too_fast_is_refused(as_user, entrant, thread):
    client = as_user(entrant)
    statuses = [client.post(thread.get_absolute_url(), {"text": "Again"}).status_code for _ in range(6)]
    assert (statuses, Thread.objects.get().replies) == ([302] * 5 + [200], 5)


def test_a_scope_has_its_own_threads_and_can_be_closed(as_user, entrant, thread, monkeypatch):
    client, url = as_user(entrant), "/discussions/new/?scope=round:1"
    monkeypatch.setitem(rules.scopes, "round", lambda *_: rules.Scope("Round one", "/"))
    client.post(url, {"title": "Inside", "text": "Hello"})
    monkeypatch.setitem(rules.scopes, "round", lambda *_: rules.Scope("Round one", "/", "Silence, please."))
    assert "Silence, please." in client.post(url, {"title": "Psst", "text": "Hello"}).text
    assert titles(client, "/discussions/?scope=round:1") == ["Inside"]
