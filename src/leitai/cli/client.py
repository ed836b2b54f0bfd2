"""The entrant's commands. LEITAI_URL names the site, and LEITAI_TOKEN the user."""

import json
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from leitai.cli.groups import JsonOption, root

Slug = Annotated[str, typer.Argument(help="The problem's short name, as `leitai problems` lists it.")]
ContestOption = Annotated[str, typer.Option(help="The contest's short name.")]


@root.command()
def submit(
    problem: Slug,
    file: Annotated[Path, typer.Argument(help="A ZIP, a folder to zip, or a bare result file.")],
    as_json: JsonOption = False,
    contest: ContestOption = "",
    trial: Annotated[
        bool, typer.Option("--trial", help="Run on the public samples, and show the log.")
    ] = False,
    wait: Annotated[bool, typer.Option(help="Wait for the verdict.")] = True,
) -> None:
    """Upload a submission to the site at LEITAI_URL, and wait for its verdict.

    The exit code is 0 for OK, 1 for any other verdict, and 2 for a refusal.
    """
    from leitai.client.connection import connect
    from leitai.client.display import show_report
    from leitai.client.submitting import upload, wait_for

    with connect() as site:
        pk = upload(site, problem.rstrip("/\\"), file, contest=contest, trial=trial)
        print(f"Submitted: {site.url}/submissions/{pk}/", file=sys.stderr)
        report = wait_for(site, pk) if wait else site.get("submissions", pk)
    if as_json:
        print(json.dumps(report))
    elif wait:
        show_report(report)
    raise typer.Exit(1 if wait and report["verdict"] != "OK" else 0)


@root.command()
def download(
    problem: Slug,
    out: Annotated[Path | None, typer.Option("--out", "-o", help="By default, the problem's name.")] = None,
) -> None:
    """Fetch a problem from the site, as a folder that `leitai judge` accepts."""
    from leitai.client.connection import connect
    from leitai.client.downloading import download

    folder = out or Path(problem)
    with connect() as site:
        download(site, problem.rstrip("/\\"), folder)
    hint = f" To judge at home: leitai judge {folder} SUBMISSION" if (folder / "samples").is_dir() else ""
    print(f"Wrote {folder}.{hint}")


@root.command()
def problems(as_json: JsonOption = False) -> None:
    """List the site's problems, with your best scores."""
    columns = ["slug", "title", "metric", "entrants", "best", "tier"]
    _show(["problems"], {}, "problems", columns, as_json)


@root.command()
def submissions(
    problem: Annotated[str, typer.Argument(help="Only those to this problem.")] = "",
    as_json: JsonOption = False,
) -> None:
    """List your latest submissions to the site."""
    columns = ["id", "problem", "status", "verdict", "score", "tier"]
    _show(["submissions"], {"problem": problem}, "submissions", columns, as_json)


@root.command()
def board(
    problem: Annotated[str, typer.Argument(help="Without one, the site's ranking.")] = "",
    contest: ContestOption = "",
    top: Annotated[int, typer.Option(min=1, max=500, help="How many rows.")] = 20,
    as_json: JsonOption = False,
) -> None:
    """Show the leaderboard of a problem or a contest, or the site's ranking."""
    if contest:
        place, columns = ["contests", contest, "leaderboard"], ["rank", "team", "score", "interval"]
    elif problem:
        place, columns = ["problems", problem, "leaderboard"], ["rank", "user", "score", "tier"]
    else:
        place, columns = ["ranking"], ["rank", "user", "points"]
    _show(place, {"limit": top}, "rows", columns, as_json)


def _show(place: list[str], query: dict[str, Any], key: str, columns: list[str], as_json: bool) -> None:
    from leitai.client.connection import connect
    from leitai.client.display import show_table

    with connect() as site:
        rows = site.get(*place, **query)[key][: query.get("limit")]
    if as_json:
        print(json.dumps(rows))
    else:
        show_table(rows, columns, "There are none yet.")
