"""`leitai webnav train` and `predict`."""

import sys
from datetime import date, datetime
from pathlib import Path
from typing import Annotated

import typer

from leitai.cli.groups import webnav
from leitai.errors import LeitaiError

Today = Annotated[
    datetime | None,
    typer.Option(
        formats=["%Y-%m-%d", "%Y/%m/%d"],
        metavar="DATE",
        help="The day from which 最近一年 counts. [default: 2023-03-15]",
    ),
]
Encoder = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="A larger encoder: a sentence-transformers model's name or folder."),
]


@webnav.command()
def train(
    labels: Annotated[list[Path], typer.Argument(exists=True, help="Labels or recordings.")],
    output: Annotated[Path, typer.Option("--output", "-o", dir_okay=False, help="The model file to write.")],
    today: Today = None,
    encoder: Encoder = None,
) -> None:
    """Learn the habits of sites from labels or recordings."""
    from leitai.webnav.formats import read_labels
    from leitai.webnav.planner import load_planner
    from leitai.webnav.planner.habits.demonstrations import by_site
    from leitai.webnav.planner.habits.learning import learn

    _keep_inputs(output, labels)
    pages = [site for path in labels for site in read_labels(path)]
    day = _announce(today) if not all(page.today for page in pages) else date.today()
    sites, planner = by_site(pages, day), load_planner(encoder=encoder)
    with typer.progressbar(sites, label="Learning sites", show_pos=True, file=sys.stderr) as progress:
        learn(progress, planner).save(output)
    typer.echo(f"Wrote {output}, from {sum(len(site.demonstrations) for site in sites)} demonstrations.")


@webnav.command()
def predict(
    board: Annotated[Path, typer.Argument(metavar="INPUT", exists=True, help="A-board or B-board input.")],
    output: Annotated[
        Path,
        typer.Option("--output", "-o", dir_okay=False, help="A .json file, or a .zip for the competition."),
    ] = Path("submission.json"),
    model: Annotated[
        Path | None, typer.Option(exists=True, dir_okay=False, help="A model from train.")
    ] = None,
    today: Today = None,
    encoder: Encoder = None,
) -> None:
    """Answer the competition's instructions."""
    from leitai.webnav.formats import read_board, write_labels
    from leitai.webnav.planner import load_planner
    from leitai.webnav.planner.boards import answer

    _keep_inputs(output, [board, model] if model else [board])
    boards, planner = read_board(board), load_planner(model, encoder)
    day = _announce(today)
    answers = [answer(one, planner, day) for one in boards]
    output.parent.mkdir(parents=True, exist_ok=True)
    write_labels(output, answers)
    typer.echo(f"Wrote {sum(len(site.labels) for site in answers)} answers to {output}.")


def _announce(today: datetime | None) -> date:
    from leitai.webnav.formats import COMPETITION_DAY

    day = today.date() if today else COMPETITION_DAY
    typer.echo(f"Taking today as {day}.")
    return day


def _keep_inputs(output: Path, inputs: list[Path]) -> None:
    if output.exists() and any(map(output.samefile, inputs)):
        raise LeitaiError(f"{output} is an input, and would be overwritten. Give -o another name.")
