"""Runs each command, page and API request on an input and on ten times as much, and compares their costs.

    python -m benchmarks.scaling [PART]... [--only PATTERN] [--keep FOLDER]

Sizes in the names are those at 1x. Times are processor time. Memory is a command's resident peak, or the most
that Python holds for a request. The browser's commands and training are left out. It needs Linux.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.scaling import commands
from benchmarks.scaling.costs import HEADER, Cost, command_cost, line
from tests.site.live import serving

SCALES = (1, 10)
Costs = Iterator[tuple[str, Cost]]


def costs_of(found: commands.Commands, environment: Mapping[str, str] | None = None) -> Costs:
    return ((name, command_cost(arguments, environment)) for name, arguments in found)


def local(part: Callable[[Path, int], commands.Commands], folder: Path, scale: int) -> Costs:
    return costs_of(part(folder, scale))


def routes(sites: Path, pattern: str, _: Path, scale: int) -> Costs:
    """In a process of its own, since Django opens one site."""
    command = [sys.executable, "-m", "benchmarks.scaling.routes", str(scale), pattern]
    printed = subprocess.check_output(command, env=os.environ | {"LEITAI_DATA": str(sites / f"{scale}x")})
    return ((name, Cost(**cost)) for name, cost in json.loads(printed).items())


def site(sites: Path, folder: Path, scale: int) -> Costs:
    routes(sites, "^$", folder, scale)
    shutil.copytree(sites / f"{scale}x", folder / "data")
    on_site, on_empty = (os.environ | {"LEITAI_DATA": str(folder / name)} for name in ("data", "empty"))
    yield from costs_of(commands.administration(folder, scale), on_site)
    yield "restore", command_cost(["restore", folder / "backup.zip"], on_empty)
    with serving(folder, "--workers", "0") as served:
        token = served.admin("add-user", "client").split()[-1]
        signed_in = os.environ | {"LEITAI_URL": served.url, "LEITAI_TOKEN": token}
        yield from costs_of(commands.client(folder, scale), signed_in)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    names = [*(part.__name__ for part in commands.LOCAL), "routes", "site"]
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(names)}; by default all")
    parser.add_argument("--only", default="", metavar="PATTERN", help="the routes whose line it matches")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="keeps the filled sites for another run")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(names):
        parser.error(f"there is no part named {', '.join(unknown)}")
    for variable in ("LEITAI_DATABASE_URL", "LEITAI_STORAGE_URL", "LEITAI_PUBLIC_URL", "LEITAI_MAIL_URL"):
        os.environ.pop(variable, None)
    print(HEADER)
    with TemporaryDirectory() as temporary:
        sites = (options.keep or Path(temporary)).resolve()
        parts = {part.__name__: partial(local, part) for part in commands.LOCAL}
        parts |= {"routes": partial(routes, sites, options.only), "site": partial(site, sites)}
        for part in options.parts or names:
            sizes = []
            for scale in SCALES:
                with TemporaryDirectory() as folder:
                    sizes.append(dict(parts[part](Path(folder), scale)))
            print(*(line(name, sizes[0][name], sizes[1][name]) for name in sizes[0]), sep="\n", flush=True)


if __name__ == "__main__":
    main()
