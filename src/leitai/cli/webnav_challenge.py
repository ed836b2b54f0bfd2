"""The commands of the web navigation challenge: serve its sites, build its boards, score a submission."""

import json
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from leitai.cli.groups import JsonOption, webnav
from leitai.errors import LeitaiError

SITES_PORT = 8020


@webnav.command()
def sites(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = SITES_PORT,
) -> None:
    """Serve the twenty simulated sites, until Ctrl+C."""
    from leitai.webnav.sites import load_sites
    from leitai.webnav.sites.server import SiteServer

    try:
        server = SiteServer(host, port)
    except OSError as error:
        raise LeitaiError(
            f"Cannot listen on {host}:{port}: {error.strerror}. Choose another --port or --host."
        ) from None
    print(f"The sites are listed at {server.address}")
    print("\n".join(f"  {server.url(site):<36}{site.name}" for site in load_sites().values()), flush=True)
    with suppress(KeyboardInterrupt):
        server.serve_forever()
    server.server_close()


@webnav.command()
def build(
    out: Annotated[Path, typer.Argument(help="A new or empty folder.")],
    seed: Annotated[
        int | None, typer.Option(min=0, help="Whoever knows it can rebuild the answers. [default: secret]")
    ] = None,
) -> None:
    """Generate the training set and both boards, as files and as the problems OUT/a and OUT/b."""
    from leitai.webnav.build import TRAINING_LABELS, A, B, build

    build(out, seed)
    print(f"Wrote {TRAINING_LABELS}, {A.file} and {B.file} to {out}.")
    print(f"The problems {out / 'a'} and {out / 'b'} hold the answers. Share only their public/ folders.")


@webnav.command()
def score(
    submission: Annotated[Path, typer.Argument(help="submission.json, or a ZIP that holds it.")],
    labels: Annotated[Path, typer.Argument(help="The right answers, in the same format.")],
    as_json: JsonOption = False,
) -> None:
    """Give a submission's success rate, by site, length and node type."""
    from leitai.webnav.formats import read_labels
    from leitai.webnav.reward import Rates, break_down, mark

    marks = mark(read_labels(submission), read_labels(labels))
    if not marks:
        raise LeitaiError(f"{labels.name} holds no labels. Give the submission first, and the labels second.")
    rates, breakdown, missing = Rates.of(marks), break_down(marks), sum(not one.answered for one in marks)
    if as_json:
        print(json.dumps(asdict(rates) | {"missing": missing} | asdict(breakdown)))
    else:
        from leitai.webnav.scorecard import show_rates

        show_rates(rates, breakdown, missing)
