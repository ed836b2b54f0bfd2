"""Making a whole room's accounts from a spreadsheet, with passwords to print."""

import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from allauth.account.models import EmailAddress
from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from leitai.site.accounts.audit import record
from leitai.site.accounts.models import User
from leitai.site.accounts.passwords import new_password
from leitai.site.accounts.users import unsaved_user
from leitai.site.refusal import RefusalError
from leitai.tables import read_columns

MOST_PEOPLE = 2000
FAULTS_NAMED = 10
HEADINGS = {
    "username": ["user", "login", "student id", "id", "用户名", "账号", "学号", "考号"],
    "name": ["full name", "姓名"],
    "email": ["mail", "email address", "邮箱", "电子邮箱", "电子邮件"],
}


@dataclass(frozen=True)
class Slip:
    username: str
    full_name: str
    password: str


def import_roster(content: bytes, filename: str, actor: User | None) -> list[Slip]:
    """Everyone or no one. The passwords are not kept, so this is the one chance to print them."""
    users = _checked_users(content, filename)
    passwords = [new_password() for _ in users]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(User.set_password, users, passwords))
    try:
        with transaction.atomic():
            User.objects.bulk_create(users)
            EmailAddress.objects.bulk_create(
                EmailAddress(user=user, email=user.email, primary=True) for user in users if user.email
            )
            record(
                actor, gettext_noop("Imported %(count)s users from %(file)s"), count=len(users), file=filename
            )
    except IntegrityError:
        raise RefusalError(
            _("Someone registered one of these names just now. Send the file again.")
        ) from None
    return [Slip(user.username, user.full_name, word) for user, word in zip(users, passwords, strict=True)]


def _checked_users(content: bytes, filename: str) -> list[User]:
    columns = read_columns(content, ["username"], ["name", "email"], aliases=HEADINGS, name=filename)
    if not 0 < len(columns.lines) <= MOST_PEOPLE:
        raise RefusalError(_("A roster has 1 to 2,000 people, and this one has %d.") % len(columns.lines))
    users: dict[str, User] = {}
    faults = []
    rows = zip(columns.lines, columns["username"], columns["name"], columns["email"], strict=True)
    for line, username, name, email in rows:
        try:
            user = unsaved_user(username, email=email, full_name=name)
            if users.setdefault(user.username.lower(), user) is not user:
                raise RefusalError(_("%(name)s is in the file twice.") % {"name": username})
        except RefusalError as fault:
            faults.append(_("Line %(line)d: %(fault)s") % {"line": line, "fault": fault})
    if faults:
        raise RefusalError(" ".join([_("Nobody was added."), *faults[:FAULTS_NAMED]]))
    return list(users.values())
