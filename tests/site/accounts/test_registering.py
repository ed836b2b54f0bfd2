import socket
from datetime import timedelta

import pytest
from django.utils import timezone

from leitai.site.accounts.invitations import founding_invitation
from leitai.site.accounts.models import Invitation, User

PASSWORD = "correct horse battery"


@pytest.fixture
def register(as_user):
    def attempt(name, invitation=None, client=None):
        client = client or as_user(None)
        if invitation:
            client.get(invitation.get_absolute_url())
        client.post("/accounts/signup/", {"username": name, "password1": PASSWORD, "password2": PASSWORD})
        return User.objects.filter(username=name).values_list("role", flat=True).first()

    return attempt


def test_the_founding_link_makes_one_organiser_and_then_lapses(register, set_options):
    assert register("early") == "entrant"
    set_options(registration="closed")
    link = founding_invitation()
    assert (founding_invitation(), register("first", link)) == (link, "organiser")
    assert (founding_invitation(), register("second", link)) == (None, None)


def test_the_founding_link_lapses_when_an_organiser_is_made_another_way(register, make_user):
    link = founding_invitation()
    make_user("boss", "organiser")
    assert register("late", link) == "entrant"


@pytest.mark.parametrize(
    ("mode", "uninvited", "invited"),
    [("open", "entrant", "author"), ("invitation", None, "author"), ("closed", None, None)],
)
def test_registration_follows_its_mode(register, organiser, set_options, mode, uninvited, invited):
    set_options(registration=mode)
    link = Invitation.objects.create(created_by=organiser, role="author")
    assert (register("ada"), register("bo", link)) == (uninvited, invited)


def test_an_invitation_ends_with_its_uses_or_its_date(as_user, register, organiser, set_options):
    set_options(registration="invitation")
    link, slow = Invitation.objects.create(created_by=organiser, uses_left=2), as_user(None)
    slow.get(link.get_absolute_url())
    assert [register("ada", link), register("bo", link), register("cy", client=slow)] == ["entrant"] * 2 + [
        None
    ]
    lapsed = Invitation.objects.create(created_by=organiser, expires_at=timezone.now() - timedelta(seconds=1))
    assert register("di", lapsed) is None


def test_a_signed_in_user_takes_a_role_only_by_accepting(as_user, entrant, organiser):
    url, client = (
        Invitation.objects.create(created_by=organiser, role="author").get_absolute_url(),
        as_user(entrant),
    )
    client.get(url)
    assert User.objects.get(pk=entrant.pk).role == "entrant"
    client.post(url)
    assert User.objects.get(pk=entrant.pk).role == "author"


@pytest.mark.parametrize("name", ["ERIN", "<b>", "a/b", "..", "=sum", "x" * 41])
def test_a_taken_or_unsafe_name_is_refused(register, entrant, name):
    assert register(name) is None


def test_registering_works_while_the_mail_server_is_down(as_user, settings):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        settings.SENDS_MAIL, settings.EMAIL_BACKEND = True, "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = silent.getsockname()
        form = {"username": "ada", "email": "ada@example.org", "password1": PASSWORD, "password2": PASSWORD}
        page = as_user(None).post("/accounts/signup/", form, follow=True).text
    assert "could not send the mail" in page
    assert 'href="/users/ada/"' in page


def test_a_chinese_name_has_a_working_profile(as_user, register):
    assert register("王伟") == "entrant"
    assert "王伟" in as_user(None).get(User.objects.get().get_absolute_url()).text
