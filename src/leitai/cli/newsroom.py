"""`leitai newsroom build`."""

import csv
import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from leitai.cli.groups import JsonOption, newsroom

# Past this distance above the target, methods that still forget a good deal earn full points.
EASY_MARGIN = 0.15


def _labels(text: str) -> list[str]:
    """Two labels, parted by a comma of either width. A label that holds a comma goes in double quotes."""
    text = " ".join(text.split())
    return next(csv.reader([text], delimiter="," if "," in text else "，", skipinitialspace=True), [])


@newsroom.command()
def build(
    corpus: Annotated[Path, typer.Argument(help="A CSV file with the columns text and label.")],
    out: Annotated[Path, typer.Argument(help="The problem folder to write.")],
    old: Annotated[str, typer.Option(metavar="A,B", help="The two labels that the checkpoint knows.")],
    new: Annotated[str, typer.Option(metavar="C,D", help="The two labels that entrants must add.")],
    seed: Annotated[
        int | None, typer.Option(help="Fixes the split. By default it is drawn in secret.")
    ] = None,
    floor: Annotated[float, typer.Option(help="The metric that earns 0 points.")] = 0.50,
    target: Annotated[float, typer.Option(help="The metric that earns 100 points.")] = 0.66,
    as_json: JsonOption = False,
) -> None:
    """Turn a labelled corpus into the whole task.

    OUT gets the checkpoint, the public data, a starter kit, the statements, the hidden set and three
    solutions. Rows with other labels are ignored.
    """
    from leitai.newsroom.builder import build_task

    report = build_task(corpus, out, _labels(old), _labels(new), seed=seed, floor=floor, target=target)
    if as_json:
        print(json.dumps(asdict(report)))
    else:
        typer.echo(f"Built {out}, with {report.training_articles:,} training articles of each class.")
        typer.echo(
            f"Joint training on all four reaches a metric of {report.joint_metric:.3f} "
            f"(F_old {report.joint_f_old:.3f}, F_new {report.joint_f_new:.3f}), "
            f"which earns {report.joint_points:.0f} points."
        )
        typer.echo(f"To judge the three solutions, run: leitai problem check {out}")
    if not target <= report.joint_metric <= target + EASY_MARGIN:
        trouble = "out of reach" if report.joint_metric < target else "easy to earn"
        typer.echo(
            f"Note: with a ceiling of {report.joint_metric:.3f}, full points at {target:g} are {trouble}. "
            "--floor and --target set the ends of the scale.",
            err=True,
        )
