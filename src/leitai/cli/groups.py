"""The tree of command groups, to which the other modules of this package add their commands."""

from typing import Annotated

import typer

JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON value and nothing else.")]
UnsandboxedOption = Annotated[
    bool, typer.Option("--unsandboxed", help="Run your own code without isolation, as on Windows or macOS.")
]
PackagesOption = Annotated[
    list[str] | None, typer.Option("--package", metavar="NAME", help="Add a package to the default runtime.")
]

# Plain help, because importing Rich would double the time that `leitai --help` takes.
root = typer.Typer(
    help="Host and judge AI competitions.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)


def _group(name: str, summary: str) -> typer.Typer:
    group = typer.Typer(help=summary, no_args_is_help=True, rich_markup_mode=None)
    root.add_typer(group, name=name)
    return group


problem = _group("problem", "Create, check and import problems.")
admin = _group("admin", "Manage the site's users and problems.")
webnav = _group("webnav", "Fill Chinese web forms, and run the web navigation challenge.")
hoops = _group("hoops", "Play, train and rank 3v3 basketball agents.")
newsroom = _group("newsroom", "Build the continual-learning challenge.")
