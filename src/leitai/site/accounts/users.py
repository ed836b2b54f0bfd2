"""Making users and changing their standing, for the pages and the command line alike."""

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db.models import Value
from django.db.models.functions import Lower
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from leitai.site.accounts.audit import record
from leitai.site.accounts.models import USERNAME_RULES, Role, User
from leitai.site.accounts.passwords import new_password
from leitai.site.locks import locked
from leitai.site.refusal import RefusalError
from leitai.site.storage import discard


def user_named(name: str) -> User | None:
    return User.objects.alias(lower=Lower("username")).filter(lower=Lower(Value(name))).first()


def existing_user(name: str) -> User:
    if (user := user_named(name)) is None:
        raise RefusalError(f"There is no user named {name}. `leitai admin add-user` makes one.")
    return user


def unsaved_user(name: str, role: str = Role.ENTRANT, email: str = "", full_name: str = "") -> User:
    """A user who passes every check, and has no password yet."""
    name = User.normalize_username(name)
    try:
        for rule in USERNAME_RULES:
            rule(name)
        if email:
            validate_email(email)
    except ValidationError as error:
        raise RefusalError(f"{name}: {error.messages[0]}") from None
    if user_named(name):
        raise RefusalError(_("There is already a user named %(name)s. Choose another name.") % {"name": name})
    return User(username=name, role=role, email=email.lower(), full_name=full_name[:100])


def add_user(name: str, role: str = Role.ENTRANT, email: str = "") -> tuple[User, str]:
    """A new user, and the password made up for them."""
    user, password = unsaved_user(name, role, email), new_password()
    user.set_password(password)
    user.save()
    return user, password


def reset_password(user: User, actor: User | None) -> str:
    """A new password, which also ends the user's sessions."""
    password = new_password()
    user.set_password(password)
    user.save(update_fields=["password"])
    record(actor, gettext_noop("Reset the password of %(user)s"), user=user)
    return password


def clear_profile(user: User, actor: User) -> None:
    """Take down an avatar and a signature that should not be there."""
    User.objects.filter(pk=user.pk).update(avatar="", signature="")
    discard(user.avatar)
    record(actor, gettext_noop("Cleared the avatar and signature of %(user)s"), user=user)


def set_standing(user: User, role: str, active: bool, actor: User | None) -> None:
    with locked("roles"):
        others = User.objects.filter(role=Role.ORGANISER, is_active=True).exclude(pk=user.pk)
        if user.is_organiser and not (role == Role.ORGANISER and active) and not others.exists():
            raise RefusalError(_("The site needs an organiser. Give someone else that role first."))
        if role != user.role:
            record(actor, gettext_noop("Gave %(user)s the role %(role)s"), user=user, role=role)
        if active != user.is_active:
            action = gettext_noop("Let %(user)s back in") if active else gettext_noop("Suspended %(user)s")
            record(actor, action, user=user)
        user.role, user.is_active = role, active
        user.save(update_fields=["role", "is_active"])
