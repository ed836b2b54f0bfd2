"""`leitai serve` and `leitai worker`."""

from typing import Annotated

import typer

from leitai.cli.groups import root


@root.command()
def serve(
    host: Annotated[
        str, typer.Option(help="The address to listen on. 0.0.0.0 is all of them.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    workers: Annotated[
        int | None, typer.Option(min=0, help="Judge workers to run.  [default: one per core, up to 8]")
    ] = None,
    examples: Annotated[bool, typer.Option("--examples", help="Load the example problems, once.")] = False,
) -> None:
    """Run the site and its judge. LEITAI_DATA names the data folder."""
    from leitai.site.server import serve

    serve(host, port, workers, examples)


@root.command()
def worker() -> None:
    """Judge the site's submissions, one at a time, until stopped."""
    from leitai.site.processes import claim_cgroup
    from leitai.site.startup import start

    claim_cgroup()
    start()
    from leitai.site.jobs.worker import work

    work()
