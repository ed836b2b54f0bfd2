"""`leitai problem new`, `check` and `import`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from leitai.cli.groups import JsonOption, PackagesOption, UnsandboxedOption, problem


@problem.command()
def new(
    folder: Annotated[Path, typer.Argument(help="Where to make it. The folder's name becomes the slug.")],
    metric: Annotated[
        str, typer.Option(help="The metric, or `script` for a scorer of your own.")
    ] = "classification",
) -> None:
    """Start a problem, with tiny data and a solution that show the form of each file."""
    from leitai.judge.authoring.scaffold import new_problem

    new_problem(folder, metric)
    typer.echo(f"Made {folder}. Put in your data and statement, then run: leitai problem check {folder}")


@problem.command()
def check(
    folder: Annotated[Path, typer.Argument(help="The problem's folder.")] = Path(),
    as_json: JsonOption = False,
    unsandboxed: UnsandboxedOption = False,
) -> None:
    """Check the settings and the data, and that each solution gets its expected result."""
    from rich.console import Console

    from leitai.judge import check_problem
    from leitai.judge.report import headline, plain

    report = check_problem(folder, unsandboxed=unsandboxed)
    if as_json:
        solutions = {solution.name: solution.result.summary() for solution in report.solutions}
        print(json.dumps({"errors": report.errors, "remarks": report.remarks, "solutions": solutions}))
    else:
        console = Console(highlight=False, soft_wrap=True)
        for solution in report.solutions:
            console.print(plain(f"solutions/{solution.name}"), headline(solution.result), sep="  ")
        for remark in report.remarks:
            console.print(plain(f"Note: {remark}", "yellow"))
        for error in report.errors:
            console.print(plain(f"Error: {error}", "red"))
        if not report.errors:
            console.print("The problem is ready.", style="green")
    raise typer.Exit(1 if report.errors else 0)


@problem.command("import")
def import_problem(
    source: Annotated[Path, typer.Argument(help="A Maltium test ZIP, or a Codabench bundle.")],
    out: Annotated[Path, typer.Argument(help="The folder to write.")],
    metric: Annotated[str | None, typer.Option(help="The metric, which a Maltium ZIP does not name.")] = None,
    packages: PackagesOption = None,
) -> None:
    """Make problems from another platform's files."""
    from leitai.judge.authoring.importing import import_source

    for remark in import_source(source, out, metric, packages or ()):
        typer.echo(remark)
    typer.echo(f"Imported {source} as {out}.")
