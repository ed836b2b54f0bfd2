"""`leitai webnav record` and `replay`."""

import json
import sys
from collections.abc import Iterator
from datetime import date
from pathlib import Path
from typing import Annotated

import typer

from leitai.cli.groups import JsonOption, webnav
from leitai.cli.webnav_navigator import Address, Attach, Headed, Press, Profile, Today
from leitai.errors import LeitaiError

WATCHING_PAUSE_SECONDS = 0.6


@webnav.command()
def record(
    url: Address,
    output: Annotated[Path, typer.Option("--output", "-o", help="The labels to add to.")] = Path(
        "labels.json"
    ),
    instruction: Annotated[
        list[str] | None, typer.Option(help="What you will do. Asked for when left out.")
    ] = None,
    file: Annotated[Path | None, typer.Option(help="Instructions to do in turn, one a line.")] = None,
    site: Annotated[
        str | None, typer.Option(help="The site's name in the labels. [default: the page's title]")
    ] = None,
    press: Press = None,
    today: Today = None,
    profile: Profile = None,
    attach: Attach = None,
) -> None:
    """Fill a form yourself, and save what you do as labels for training.

    Each label ends when you press search. Passwords are never stored.
    """
    from leitai.webnav.batch import read_tasks
    from leitai.webnav.formats import read_labels
    from leitai.webnav.page import open_browser
    from leitai.webnav.record import Recorder, save_label
    from leitai.webnav.runs import fresh_page

    day = today.date() if today else date.today()
    given = [*(instruction or []), *(read_tasks(file) if file else [])]
    if not all(isinstance(task, str) for task in given):
        raise LeitaiError("A recording needs sentences, not slots. Write one instruction a line.")
    if output.exists():
        read_labels(output)
    elif not output.parent.is_dir():
        raise LeitaiError(f"There is no folder {output.parent}. Create it, or choose another --output.")
    print(f"Today is {day}.", file=sys.stderr)
    with open_browser(headed=True, profile=profile, attach=attach) as browser:
        for sentence in map(str, given) if given else _asked():
            with fresh_page(browser, url) as page:
                recorder, name = Recorder(page, press), site or page.title() or url
                print(
                    f"In the browser: {sentence}\nThen press {press or 'search'}.",
                    file=sys.stderr,
                    flush=True,
                )
                if (label := recorder.next_label(sentence)) is None:
                    break
                save_label(output, name, label, day)
                print(
                    f"Saved to {output}: {'、'.join(operation.key for operation in label.operations)}",
                    flush=True,
                )


def _asked() -> Iterator[str]:
    while True:
        print("Your next instruction (empty to finish): ", end="", file=sys.stderr, flush=True)
        if not (sentence := sys.stdin.readline().strip()):
            return
        yield sentence


@webnav.command()
def replay(
    url: Address,
    labels: Annotated[Path, typer.Argument(help="Labels, a recording or a submission.")],
    site: Annotated[str | None, typer.Option(help="Which site's labels, when the file has several.")] = None,
    number: Annotated[
        list[int] | None, typer.Option("--number", "-n", min=1, help="Only this label, counted from 1.")
    ] = None,
    report: Annotated[
        Path | None, typer.Option(help="Write an HTML report with a screenshot of each step.")
    ] = None,
    press: Press = None,
    as_json: JsonOption = False,
    headed: Headed = False,
    profile: Profile = None,
    attach: Attach = None,
) -> None:
    """Run labels in the browser, each on a fresh form.

    The exit code is 0 when all were carried out, 1 when one was not, and 2 for misuse.
    """
    from rich.console import Console

    from leitai.webnav.display import show_outcome
    from leitai.webnav.formats import read_labels
    from leitai.webnav.page import open_browser
    from leitai.webnav.replay import labels_of, replay_chapter, write_report
    from leitai.webnav.runs import fresh_page

    sites, chapters = read_labels(labels), []
    if report and not report.parent.is_dir():
        raise LeitaiError(f"There is no folder {report.parent}. Create it, or choose another --report.")
    with open_browser(headed=headed, profile=profile, attach=attach) as browser:
        with fresh_page(browser, url) as page:
            chosen = labels_of(sites, site, page.title(), number or [])
        for label in chosen:
            with fresh_page(browser, url) as page:
                pause = WATCHING_PAUSE_SECONDS if headed else 0
                chapters.append(replay_chapter(page, label, press=press, pictures=bool(report), pause=pause))
            show_outcome(Console(stderr=as_json), chapters[-1].outcome.as_json() | {"table": None})
    if report:
        write_report(report, url, chapters)
        print(f"Wrote {report}.", file=sys.stderr)
    if as_json:
        print(json.dumps([chapter.outcome.as_json() for chapter in chapters], ensure_ascii=False))
    raise typer.Exit(int(not all(chapter.outcome.ok for chapter in chapters)))
