"""`leitai admin add-contest`."""

from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from leitai.cli.groups import admin


@admin.command("add-contest")
def add_contest(
    file: Annotated[Path, typer.Argument(help="Its stem is the slug; for contest.toml, its folder's name.")],
    slug: Annotated[str, typer.Option(help="Another name for the contest's address.")] = "",
    draft: Annotated[bool, typer.Option("--draft", help="Show it to organisers only.")] = False,
    update: Annotated[bool, typer.Option("--update", help="Change the contest that has this slug.")] = False,
    first_day: Annotated[
        datetime | None,
        typer.Option(formats=["%Y-%m-%d"], help="Move every time by whole days, so that it starts then."),
    ] = None,
) -> None:
    """Add a contest from its TOML file, with the problem folders that it names."""
    from leitai.site.startup import start

    start()
    from leitai.site.contests import editing, loading, schedule

    day = first_day.date() if first_day else None
    contest = loading.add_contest(file, slug=slug, publish=not draft, update=update, first_day=day)
    print(f"{contest.title} is at {contest.get_absolute_url()}")
    for phase in contest.phases.all():
        end = f"to {schedule.written(phase.end, contest.zone)}" if phase.end else "with no end"
        problems = ", ".join(track.problem.slug for track in phase.tracks.all())
        print(f"{phase.name}: from {schedule.written(phase.start, contest.zone)} {end}, on {problems}.")
    for exposure in editing.exposures_of(contest):
        print(exposure)
