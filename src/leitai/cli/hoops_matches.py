"""`leitai hoops match`, `ladder`, `play`, `likeness` and `reference`."""

import atexit
import gc
import json
import secrets
from pathlib import Path
from typing import Annotated

import typer

from leitai.cli.groups import JsonOption, PackagesOption, UnsandboxedOption, hoops
from leitai.errors import LeitaiError

AGENT_HELP = "A ZIP, a folder, or one of random, scripted, bc and ppo."
LADDER_GAMES_PER_AGENT = 15
SHORT_SEED_BITS = 31

SeedOption = Annotated[
    int | None, typer.Option(min=0, help="Plays the same games again. Drawn at random by default.")
]
SecondsOption = Annotated[
    float, typer.Option(min=1, max=3600, help="The length of a game on the game's clock.")
]
ReplaysOption = Annotated[
    Path | None, typer.Option(help="A folder in which to save each game as an HTML file.")
]


def _drawn(seed: int | None) -> int:
    seed = secrets.randbits(SHORT_SEED_BITS) if seed is None else seed
    typer.echo(f"Seed {seed}", err=True)
    return seed


@hoops.command()
def match(
    home: Annotated[str, typer.Argument(help=AGENT_HELP)],
    away: Annotated[str, typer.Argument(help=AGENT_HELP)],
    games: Annotated[int, typer.Option(min=1, help="They take the six line-ups in turn.")] = 6,
    seed: SeedOption = None,
    packages: PackagesOption = None,
    seconds: SecondsOption = 180,
    replays: ReplaysOption = None,
    as_json: JsonOption = False,
    unsandboxed: UnsandboxedOption = False,
) -> None:
    """Referee games between two agents, each in its own sandbox."""
    from leitai.hoops.commentary import commented
    from leitai.hoops.series import Hall

    atexit.register(gc.freeze)  # or Python spends a last 0.15 s collecting Numba's objects
    totals = {"home_wins": 0, "away_wins": 0, "draws": 0, "faults": 0}
    with Hall([home, away], packages or (), seconds=seconds, unsandboxed=unsandboxed) as hall:
        for meeting in commented(hall.series(home, away, games, _drawn(seed)), replays):
            totals[{1.0: "home_wins", 0.0: "away_wins", 0.5: "draws"}[meeting.outcome.home_score]] += 1
            totals["faults"] += any(side.fault for side in meeting.outcome.sides)
    if as_json:
        print(json.dumps(totals))
    else:
        typer.echo(f"Wins: {home} {totals['home_wins']}, {away} {totals['away_wins']}. ", nl=False)
        typer.echo(f"Draws: {totals['draws']}. Forfeits: {totals['faults']}.")


@hoops.command()
def ladder(
    agents: Annotated[list[str], typer.Argument(help=AGENT_HELP, metavar="AGENT...")],
    games: Annotated[
        int | None,
        typer.Option(
            min=1, help=f"The most to play in all. By default, {LADDER_GAMES_PER_AGENT} for each agent."
        ),
    ] = None,
    seed: SeedOption = None,
    packages: PackagesOption = None,
    seconds: SecondsOption = 180,
    replays: ReplaysOption = None,
    as_json: JsonOption = False,
    unsandboxed: UnsandboxedOption = False,
) -> None:
    """Rank agents as the site's ladder does."""
    from leitai.hoops.commentary import commented, show_standings
    from leitai.hoops.series import Hall
    from leitai.ranking.bradley_terry import fit

    if len(set(agents)) < max(2, len(agents)):
        raise LeitaiError("A ladder needs two agents or more, each named once.")
    games = games or LADDER_GAMES_PER_AGENT * len(agents)
    if games < len(agents) - 1:
        raise LeitaiError(
            f"It takes at least {len(agents) - 1} games to compare {len(agents)} agents. Raise --games."
        )
    with Hall(agents, packages or (), seconds=seconds, unsandboxed=unsandboxed) as hall:
        played = [meeting.played for meeting in commented(hall.ladder(games, _drawn(seed)), replays)]
    standings = fit(agents, played).standings()
    if as_json:
        print(
            json.dumps(
                [{"agent": row.entry, "rating": row.rating, "interval": row.interval} for row in standings]
            )
        )
    else:
        show_standings(standings)


@hoops.command()
def play(
    player: Annotated[str, typer.Option("--as", help="Jokic, Zion, James, Thompson or Curry.")] = "Curry",
    teammates: Annotated[str, typer.Option(help="The built-in agent that plays beside you.")] = "scripted",
    against: Annotated[str, typer.Option(help="The built-in agent that plays the other team.")] = "scripted",
    out: Annotated[Path, typer.Option("--out", "-o", help="The folder for the recordings.")] = Path(
        "recordings"
    ),
    seconds: SecondsOption = 180,
    seed: SeedOption = None,
    port: Annotated[int, typer.Option(min=0, max=65535, help="By default, any free port.")] = 0,
    browser: Annotated[bool, typer.Option(help="Open the page in the default browser.")] = True,
) -> None:
    """Play by keyboard in the browser, and record it in the competition's format."""
    import threading
    import webbrowser
    from contextlib import suppress

    from leitai.hoops.live.server import PlayServer
    from leitai.hoops.live.session import Session

    with (
        Session(player, teammates, against, out, seconds, seed) as session,
        PlayServer(session, port) as server,
    ):
        typer.echo(f"Play at {server.url}\nRecording to {out}. Press Ctrl-C to stop.")
        if browser:
            # With some browsers the call returns only when their window is closed.
            threading.Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
        with suppress(KeyboardInterrupt):
            server.serve_forever()
    typer.echo(f"Recorded {session.frames_recorded:,} frames.")


@hoops.command()
def likeness(
    subject: Annotated[
        str, typer.Argument(help=f"{AGENT_HELP} Or a folder of recordings.", metavar="AGENT_OR_RECORDINGS")
    ],
    games: Annotated[int, typer.Option(min=1, help="How many an agent plays against the baseline.")] = 200,
    reference: Annotated[Path | None, typer.Option(help="A file from `leitai hoops reference`.")] = None,
    charts: Annotated[
        Path | None, typer.Option(help="An HTML file in which to chart every dimension.")
    ] = None,
    seed: SeedOption = None,
    packages: PackagesOption = None,
    as_json: JsonOption = False,
    unsandboxed: UnsandboxedOption = False,
) -> None:
    """Score how much an agent or a set of recordings resembles people, from 0 to 100."""
    from leitai.hoops.likeness import report, sources
    from leitai.hoops.likeness.comparison import compare
    from leitai.hoops.likeness.reference import load_reference

    people = load_reference(reference)
    if sources.is_agent(subject):
        tally = sources.tally_agent(subject, games, _drawn(seed), packages or (), unsandboxed=unsandboxed)
    else:
        tally = sources.tally_recordings(Path(subject))
    result = compare(tally, people)
    if as_json:
        print(json.dumps({"score": result.score, "dimensions": result.dimensions}))
    else:
        report.show(result, people)
    if charts:
        charts.parent.mkdir(parents=True, exist_ok=True)
        charts.write_text(report.page(result, people, subject), encoding="utf-8")


@hoops.command()
def reference(
    recordings: Annotated[Path, typer.Argument(help="A folder of recordings of people.")],
    out: Annotated[Path, typer.Option("--out", "-o", help="The JSON file to write.")],
    everyone: Annotated[
        bool,
        typer.Option("--everyone", help="All six players were people, so measure how the others move too."),
    ] = False,
    source: Annotated[
        str, typer.Option(help="A sentence on whose play this is, shown with each score.")
    ] = "",
) -> None:
    """Build a human-likeness reference from recordings."""
    from leitai.hoops.likeness.reference import build_reference
    from leitai.hoops.likeness.sources import tally_recordings

    people = build_reference(tally_recordings(recordings, everyone=everyone), source)
    out.parent.mkdir(parents=True, exist_ok=True)
    people.save(out)
    typer.echo(f"Wrote {out}. {' '.join(people.sources)}")
