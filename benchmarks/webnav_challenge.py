"""Times building and scoring the web navigation challenge, and replays its labels in Chromium.

A replay counts when the site receives one query, and that is the intended one.
`--count 4000` replays every label.
"""

import argparse
import statistics
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

from leitai.webnav.build import draw_challenge
from leitai.webnav.formats import read_labels
from leitai.webnav.instructions import Example
from leitai.webnav.page import open_browser
from leitai.webnav.replay import replay
from leitai.webnav.reward import Rates, break_down, mark
from leitai.webnav.sites import load_sites
from leitai.webnav.sites.server import SiteServer

LEITAI = Path(sys.executable).with_name("leitai")
ROUNDS = 9
QUERY_SECONDS = 10
SHARE = 100


def command_seconds(*arguments: object) -> float:
    start = time.perf_counter()
    subprocess.run([LEITAI, "webnav", *map(str, arguments)], check=True, capture_output=True)
    return time.perf_counter() - start


def scoring_seconds(submission: Path, labels: Path) -> float:
    start = time.perf_counter()
    marks = mark(read_labels(submission), read_labels(labels))
    Rates.of(marks)
    break_down(marks)
    return time.perf_counter() - start


def time_files(seed: int) -> None:
    with TemporaryDirectory() as out:
        building = command_seconds("build", out, "--seed", seed)
        print(f"build, whole command            {building:6.2f} s   target 10 s")
        files = Path(out, "b/solutions/answers/submission.json"), Path(out, "b/test/output/labels.json")
        scoring = statistics.median(scoring_seconds(*files) for _ in range(ROUNDS))
        print(f"score 1,000, reading both files {1000 * scoring:6.0f} ms  target 100 ms")
        command = statistics.median(command_seconds("score", *files, "--json") for _ in range(3))
        print(f"score 1,000, whole command      {1000 * command:6.0f} ms")


def examples_in_turn(seed: int, slugs: list[str]) -> list[Example]:
    """The challenge's examples, one from each site in turn, so that any count covers the sites evenly."""
    challenge = draw_challenge(seed)
    splits = [*challenge.boards.values(), challenge.training]
    by_site = [[example for split in splits for example in split[slug]] for slug in slugs]
    return list(chain.from_iterable(zip(*by_site, strict=True)))


def replay_share(examples: list[Example]) -> list[tuple[bool, float]]:
    """In a browser of its own: for each example, whether the query was exact, and the seconds taken."""
    results = []
    with SiteServer() as server, open_browser() as browser:
        page = browser.new_page()
        for example in examples:
            page.goto(server.url(load_sites()[example.query.site]))
            start = time.perf_counter()
            outcome = replay(page, example.label.operations)
            seconds = time.perf_counter() - start
            received = server.take_queries(QUERY_SECONDS if outcome.ok else 0)
            results.append((received == [example.query], seconds))
            if received != [example.query]:
                print(f"wanted {example.query}\n   got {received} {outcome.reasons}", flush=True)
    return results


def replay_all(examples: list[Example], jobs: int) -> bool:
    results: list[tuple[bool, float]] = []
    with ProcessPoolExecutor(jobs) as pool:
        shares = [examples[start : start + SHARE] for start in range(0, len(examples), SHARE)]
        for share in pool.map(replay_share, shares):
            results += share
            exact = sum(is_exact for is_exact, _ in results)
            print(f"{exact} exact of {len(results)} so far", file=sys.stderr, flush=True)
    print(f"replays with the exact query    {exact:6} of {len(examples)}, target all")
    print(f"replay, median                  {statistics.median(seconds for _, seconds in results):6.2f} s")
    return exact == len(examples)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=60, help="how many of the 4,000 labels to replay")
    parser.add_argument("--jobs", type=int, default=2, help="how many browsers run at once")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument(
        "--site", action="append", choices=list(load_sites()), help="replay only this site's labels"
    )
    options = parser.parse_args()
    if not options.site:
        time_files(options.seed)
    examples = examples_in_turn(options.seed, options.site or list(load_sites()))[: options.count]
    sys.exit(1 if examples and not replay_all(examples, options.jobs) else 0)


if __name__ == "__main__":
    main()
