import re

import pytest

from leitai.site.accounts.models import Token, User
from leitai.site.accounts.users import add_user, set_standing
from leitai.site.refusal import RefusalError


@pytest.fixture
def signs_in(as_user):
    def attempt(name, password):
        client = as_user(None)
        client.post("/accounts/login/", {"login": name, "password": password})
        return "_auth_user_id" in client.session

    return attempt


def test_guessing_locks_one_account_and_not_the_school_behind_its_address(signs_in):
    (_, target), (_, classmate) = add_user("target"), add_user("classmate")
    assert signs_in("TARGET", target)
    assert not any(signs_in("target", f"guess{n}") for n in range(10))
    assert not any(signs_in(f"typo{n}", "wrong") for n in range(25))
    assert not signs_in("target", target)
    assert signs_in("classmate", classmate)


def test_a_password_is_reset_by_a_mailed_link(as_user, signs_in, settings, mailoutbox):
    settings.SENDS_MAIL = True
    add_user("ada", email="ada@example.org")
    client = as_user(None)
    client.post("/accounts/password/reset/", {"email": "ada@example.org"})
    form = client.get(re.search(r"http://testserver(\S+)", mailoutbox[0].body)[1]).url
    client.post(form, {"password1": "a new long phrase", "password2": "a new long phrase"})
    assert signs_in("ada", "a new long phrase")


def test_without_mail_an_organiser_resets_a_password_which_ends_old_sessions(
    as_user, entrant, organiser, signs_in
):
    assert "sends no mail" in as_user(None).get("/accounts/password/reset/").text
    session = as_user(entrant)
    page = as_user(organiser).post(f"/manage/users/{entrant.pk}/", {"reset": ""})
    assert signs_in("erin", page.context["slips"][0].password)
    assert session.get("/accounts/tokens/").status_code == 302


def test_a_token_is_shown_once_stored_hashed_and_revocable(as_user, entrant):
    client, stranger = as_user(entrant), as_user(None)
    text = client.post("/accounts/tokens/", {"name": "Laptop"}).context["issued"]
    assert text not in client.get("/accounts/tokens/").text + str(list(Token.objects.values()))
    header = {"Authorization": f"Bearer {text}"}
    assert stranger.get("/api/v1/me", headers=header).json()["username"] == "erin"
    client.post("/accounts/tokens/", {"revoke": Token.objects.get(name="Laptop").pk})
    assert stranger.get("/api/v1/me", headers=header).status_code == 401
    assert stranger.get("/api/v1/problems", headers=header).status_code == 401


def test_nobody_revokes_anothers_token(as_user, entrant, author):
    victim = as_user(entrant)
    as_user(author).post("/accounts/tokens/", {"revoke": entrant.tokens.get().pk})
    assert victim.get("/api/v1/me").status_code == 200


def test_a_session_cookie_alone_cannot_upload_through_the_api(client, entrant, problem):
    client.force_login(entrant)
    assert client.post("/api/v1/problems/parity/submissions").status_code == 401


def test_a_suspended_user_loses_pages_and_tokens(as_user, entrant, organiser):
    client = as_user(entrant)
    as_user(organiser).post(f"/manage/users/{entrant.pk}/", {"role": "entrant", "suspended": "on"})
    assert (client.get("/api/v1/me").status_code, client.get("/accounts/tokens/").status_code) == (401, 302)


def test_the_last_organiser_cannot_step_down(organiser):
    with pytest.raises(RefusalError, match="needs an organiser"):
        set_standing(organiser, "entrant", True, organiser)
    assert User.objects.get().is_organiser
