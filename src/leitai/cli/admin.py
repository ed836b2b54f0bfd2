"""`leitai admin`: the site's users and problems, from the machine that holds its data."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from leitai.cli.groups import admin
from leitai.errors import LeitaiError

Name = Annotated[str, typer.Argument(help="The user's name.")]


class Role(StrEnum):
    ENTRANT = "entrant"
    AUTHOR = "author"
    ORGANISER = "organiser"


def _start() -> None:
    """Called by each command and not by the group, so that --help makes no data folder."""
    from leitai.site.startup import start

    start()


@admin.command("add-user")
def add_user(
    name: Name,
    role: Annotated[Role, typer.Option(help="What the user may do.")] = Role.ENTRANT,
    email: Annotated[str, typer.Option(help="For resetting the password by mail.")] = "",
) -> None:
    """Add a user. Prints a password, and an API token last."""
    _start()
    from leitai.site.accounts import tokens, users

    user, password = users.add_user(name, role.value, email)
    print(f"Added the {role} {user}.\nPassword: {password}\nAPI token:")
    print(tokens.issue_token(user, "leitai admin add-user"))


@admin.command("reset-password")
def reset_password(name: Name) -> None:
    """Give a user a new password, and print it."""
    _start()
    from leitai.site.accounts import users

    print(users.reset_password(users.existing_user(name), None))


@admin.command("set-role")
def set_role(name: Name, role: Role) -> None:
    """Change a user's role."""
    _start()
    from leitai.site.accounts import users

    user = users.existing_user(name)
    users.set_standing(user, role.value, user.is_active, None)
    print(f"{user} is now an {role}.")


@admin.command("add-problem")
def add_problem(
    folder: Annotated[Path, typer.Argument(help="The problem's folder. Its name is the slug.")],
    draft: Annotated[bool, typer.Option("--draft", help="Keep it private until it is published.")] = False,
    author: Annotated[str, typer.Option(help="The user who may edit it.")] = "",
) -> None:
    """Check a problem, build its runtime, and publish it."""
    _start()
    from leitai.site.accounts.users import existing_user
    from leitai.site.problems import loading

    problem = loading.add_problem(folder, author=existing_user(author) if author else None, publish=not draft)
    for remark in problem.version.remarks if problem.version else []:
        print(remark, file=sys.stderr)
    print(f"{'Drafted' if draft else 'Published'} {problem} at {problem.get_absolute_url()}")


@admin.command("update-problem")
def update_problem(
    folder: Annotated[Path, typer.Argument(help="The problem's folder. Its name is the slug.")],
    rejudge: Annotated[bool, typer.Option("--rejudge", help="Judge its submissions again.")] = False,
) -> None:
    """Replace a problem's text, files and data. Changed data or limits make a new version."""
    _start()
    from leitai.site.problems import loading
    from leitai.site.problems.models import Problem
    from leitai.site.submissions.rejudging import outdated, start_rejudge

    if (problem := Problem.objects.filter(slug=folder.resolve().name).first()) is None:
        raise LeitaiError(f"The site has no problem named {folder.resolve().name}. Use add-problem.")
    version = loading.update_problem(problem, folder, None)
    print(f"{problem} is at version {version.number}.")
    if rejudge:
        print(f"Follow the rejudge at {start_rejudge(version, None).get_absolute_url()}")
    elif count := outdated(version).count():
        print(f"{count} of its submissions were judged on an earlier version. --rejudge judges them again.")


@admin.command("add-examples")
def add_examples(
    names: Annotated[list[str] | None, typer.Argument(help="By default, all of them.")] = None,
    once: Annotated[bool, typer.Option("--once", help="Leave out those that were loaded before.")] = False,
) -> None:
    """Generate the example problems, and publish them."""
    _start()
    from leitai.site.problems import examples

    if examples.add_examples(names or [], once=once):
        raise typer.Exit(1)


@admin.command("remove-examples")
def remove_examples() -> None:
    """Delete the example problems, with their submissions and points."""
    _start()
    from leitai.site.problems import examples

    print(f"Removed: {', '.join(examples.remove_examples()) or 'nothing'}.")
