"""`leitai webnav run` and `inspect`."""

import json
import sys
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from leitai.cli.groups import JsonOption, webnav
from leitai.errors import LeitaiError

if TYPE_CHECKING:
    from leitai.webnav.batch import Record, Task
    from leitai.webnav.controls import Planner
    from leitai.webnav.runs import Runner

Address = Annotated[
    str, typer.Argument(metavar="URL", help="The page's address, or the path of an HTML file.")
]
Headed = Annotated[bool, typer.Option("--headed", help="Show the browser.")]
Profile = Annotated[Path | None, typer.Option(help="A browser profile folder, which keeps its sign-ins.")]
Attach = Annotated[str | None, typer.Option(help="A running Chrome's debugging port or address.")]
Press = Annotated[
    str | None, typer.Option(metavar="CAPTION", help="Finish with this button, not with search.")
]
Today = Annotated[
    datetime | None,
    typer.Option(
        formats=["%Y-%m-%d", "%Y/%m/%d", "%Y%m%d"],
        metavar="DATE",
        help="The day that relative dates count from.",
    ),
]


@webnav.command()
def run(
    url: Address,
    instruction: Annotated[str | None, typer.Argument(help="What to search for, in Chinese.")] = None,
    slots: Annotated[
        str | None, typer.Option(metavar="JSON", help='Values by caption: {"名称": "华远"}.')
    ] = None,
    file: Annotated[Path | None, typer.Option(help="Sentences or slots, one a line, or a CSV file.")] = None,
    journal: Annotated[
        Path | None, typer.Option(help="Where a file's progress is kept. [default: FILE.done.jsonl]")
    ] = None,
    submit: Annotated[bool, typer.Option(help="Press the button at the end.")] = True,
    press: Press = None,
    today: Today = None,
    as_json: JsonOption = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print the results as CSV.")] = False,
    headed: Headed = False,
    profile: Profile = None,
    attach: Attach = None,
    model: Annotated[Path | None, typer.Option(help="A model from `leitai webnav train`.")] = None,
    encoder: Annotated[str | None, typer.Option(help="A larger encoder: its hub name or folder.")] = None,
    llm_url: Annotated[
        str | None,
        typer.Option(help="Plan with this OpenAI-compatible server. Its key is read from LEITAI_LLM_KEY."),
    ] = None,
    llm_model: Annotated[str, typer.Option(help="The model's name on that server.")] = "default",
) -> None:
    """Fill a page's form from a Chinese sentence, and search.

    The exit code is 0 when all was carried out, 1 when something was not, and 2 for misuse.
    """
    from leitai.webnav.batch import parse_slots, read_tasks
    from leitai.webnav.navigator import Navigator
    from leitai.webnav.page import open_browser
    from leitai.webnav.runs import Runner

    if [instruction, slots, file].count(None) != 2:
        raise LeitaiError("Give one of an instruction, --slots or --file.")
    if as_json and as_csv:
        raise LeitaiError("Give --json or --csv, not both.")
    tasks = read_tasks(file) if file else [parse_slots(slots, "--slots") if slots else instruction or ""]
    navigator = Navigator(today and today.date(), planner=_planner(model, encoder, llm_url, llm_model))
    print(f"Today is {navigator.today}.", file=sys.stderr)
    with open_browser(headed=headed, profile=profile, attach=attach) as browser:
        runner = Runner(navigator, browser, url, submit, press)
        if file:
            records = _run_file(runner, tasks, journal or file.with_name(f"{file.name}.done.jsonl"))
        else:
            records = [runner.run(tasks[0], keep=headed or bool(attach))]
        _print(records, as_json=as_json, as_csv=as_csv, as_list=bool(file))
        if headed and not file and not attach:
            _wait_for_person()
    raise typer.Exit(int(any(record["status"] == "stopped" for record in records)))


def _wait_for_person() -> None:
    if sys.stdin.isatty():
        print("Press Enter to close the browser.", file=sys.stderr)
        sys.stdin.readline()


def _planner(model: Path | None, encoder: str | None, llm_url: str | None, llm_model: str) -> "Planner":
    import os

    from leitai.webnav.planner import LlmPlanner, load_planner

    if llm_url and (model or encoder):
        raise LeitaiError(
            "--model and --encoder belong to the built-in planner. Leave them out with --llm-url."
        )
    return (
        LlmPlanner(llm_url, llm_model, os.environ.get("LEITAI_LLM_KEY"))
        if llm_url
        else load_planner(model, encoder)
    )


def _run_file(runner: "Runner", tasks: "list[Task]", journal: Path) -> "list[Record]":
    from rich.console import Console
    from rich.progress import track

    from leitai.webnav.batch import Journal

    print(f"Progress is kept in {journal}. Delete it to start again.", file=sys.stderr)
    records = runner.run_all(tasks, Journal(journal, runner.address))
    return list(track(records, "Filling", total=len(tasks), console=Console(stderr=True)))


def _print(records: "list[Record]", *, as_json: bool, as_csv: bool, as_list: bool) -> None:
    from rich.console import Console

    from leitai.webnav import batch, display

    if as_json:
        print(json.dumps(records if as_list else records[0], ensure_ascii=False))
    elif as_csv:
        # Excel reads UTF-8 only after a byte order mark.
        sys.stdout.buffer.write(batch.as_csv(records).encode("utf-8-sig"))
    else:
        for record in records:
            display.show_outcome(Console(), record)


@webnav.command()
def inspect(
    url: Address,
    screenshot: Annotated[
        Path | None, typer.Option(help="Draw the controls on a picture of the page.")
    ] = None,
    links: Annotated[bool, typer.Option("--links", help="List the links too.")] = False,
    as_json: JsonOption = False,
    headed: Headed = False,
    profile: Profile = None,
    attach: Attach = None,
) -> None:
    """List a page's controls, with their types, captions, options and states."""
    from rich.console import Console

    from leitai.webnav.display import show_controls
    from leitai.webnav.inspection import control_as_json, inspect_page
    from leitai.webnav.page import open_browser
    from leitai.webnav.runs import fresh_page

    with (
        open_browser(headed=headed, profile=profile, attach=attach) as browser,
        fresh_page(browser, url) as page,
    ):
        controls = inspect_page(page, links=links, screenshot=screenshot)
        if as_json:
            print(json.dumps([control_as_json(control) for control in controls], ensure_ascii=False))
        else:
            show_controls(Console(), controls)
        if headed and not attach:
            _wait_for_person()
