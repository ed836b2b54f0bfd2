"""The navigator, end to end in Chromium: on other people's forms, on generated sites, and on the clock."""

import argparse
import statistics
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from dateutil.relativedelta import relativedelta
from platformdirs import user_cache_path
from playwright.sync_api import BrowserContext
from webnav_navigator_forms.cases import Cases
from webnav_navigator_forms.pages import faults, served, snapshot

from leitai.webnav import Navigator
from leitai.webnav.formats import COMPETITION_DAY
from leitai.webnav.instructions import Phrasing, generate
from leitai.webnav.outcome import Outcome
from leitai.webnav.page import open_browser
from leitai.webnav.sites import load_sites
from leitai.webnav.sites.server import SiteServer

CASES = Path(__file__).parent / "webnav_navigator_forms" / "cases.toml"
KEPT_OUT = Path(__file__).parent / "planner"
WIDGETS = Path(__file__).parents[1] / "tests" / "webnav" / "widgets"
LIBRARIES = ("element-plus", "element-ui", "antd", "layui", "jquery")
FIVE_CONTROLS = "关键词是新能源，状态为注销，性别女，渠道选门店，成立日期是{day}"
QUERY_SECONDS = 5


@dataclass
class Tally:
    total: int = 0
    right: int = 0
    silently_wrong: int = 0

    def add(self, outcome: Outcome, wrong: list[str], *, explain: bool) -> None:
        self.total += 1
        self.right += not wrong
        self.silently_wrong += bool(wrong) and outcome.ok
        if explain and (wrong or not outcome.ok):
            filled = "; ".join(map(str, outcome.filled))
            print(
                f"{outcome.instruction}\n  {outcome.status} {filled}\n  {wrong} {outcome.reasons}", flush=True
            )

    def show(self, name: str, target: int) -> None:
        right, silent = (100 * count / self.total for count in (self.right, self.silently_wrong))
        print(f"{name:34} {self.right:4} of {self.total:<4} {right:5.1f}%  target {target}% or more")
        counts = f"{self.silently_wrong:4} of {self.total:<4}"
        print(f"{'  wrong, without a warning':34} {counts} {silent:5.1f}%  target 2% or less")


def others(navigator: Navigator, browser: BrowserContext, options: argparse.Namespace) -> None:
    """Many of these forms end in 提交, so none is sent. A wrong state that drew no warning counts as sent."""
    cases = Cases(options.cases, options.cache)
    for held_out in (False,) if options.explain else (False, True):
        tally = Tally()
        for entry in (entry for entry in cases.pages if entry.get("held_out", False) == held_out):
            for instruction, expected in entry["cases"].items():
                with cases.opened(browser, entry) as page:
                    before = snapshot(page, cases.faces)
                    outcome = navigator.run(page, instruction, submit=False)
                    tally.add(outcome, faults(page, before, expected), explain=options.explain)
        if tally.total:
            tally.show(f"other people's forms, {'held out' if held_out else 'tuned on'}", 85)


def generated(navigator: Navigator, browser: BrowserContext, options: argparse.Namespace) -> None:
    tally = Tally()
    sites = load_sites(KEPT_OUT / ("sites" if options.explain else "sites-blind"))
    with SiteServer(sites=sites) as server, browser.new_page() as page:
        for site in sites.values():
            for example in generate(site, options.count, options.seed, Phrasing.HELD_OUT):
                page.goto(server.url(site))
                outcome = navigator.run(page, example.label.instruction)
                received = server.take_queries(QUERY_SECONDS if outcome.submitted else 0)
                wrong = [] if received == [example.query] else [f"wanted {example.query}, got {received}"]
                tally.add(outcome, wrong, explain=options.explain)
    tally.show("generated sites kept out", 95)


def clock(navigator: Navigator, browser: BrowserContext, options: argparse.Namespace) -> None:
    """Each library's test page, cut down to a text box, a dropdown, radios, checkboxes and a calendar."""
    if not (WIDGETS / "node_modules").exists():
        subprocess.run(["npm", "install", "--silent"], cwd=WIDGETS, check=True)
    seconds = []
    with served(WIDGETS) as origin, browser.new_page() as page:
        for library in LIBRARIES:
            times = []
            for months_ago in (1, 5, 14):
                page.goto(f"{origin}{library}.html?only=关键词,状态,性别,渠道,成立日期")
                day = date.today() - relativedelta(months=months_ago)
                outcome = navigator.run(page, FIVE_CONTROLS.format(day=day))
                if not outcome.submitted or page.evaluate("model().day") != day.isoformat():
                    raise SystemExit(f"{library} was not filled: {outcome}")
                times.append(outcome.seconds)
            print(f"  {library:32} {statistics.median(times):5.2f} s")
            seconds += times
    median = statistics.median(seconds)
    print(f"{'five controls, load to submit':34} {median:5.2f} s median  target 1.5 s or less")


PARTS: dict[str, Callable[[Navigator, BrowserContext, argparse.Namespace], None]] = {
    "clock": clock,
    "others": others,
    "generated": generated,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=list(PARTS), default="clock")
    parser.add_argument("--count", type=int, default=2, help="instructions for each generated site")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--cases", type=Path, default=CASES, help="pages and instructions, as in cases.toml")
    parser.add_argument("--cache", type=Path, default=user_cache_path("leitai") / "other-forms")
    parser.add_argument("--model", type=Path, help="a model from `leitai webnav train`")
    parser.add_argument(
        "--explain", action="store_true", help="print each failure, and skip what is held out"
    )
    options = parser.parse_args()
    navigator = Navigator(COMPETITION_DAY, model=options.model)
    with open_browser() as browser:
        PARTS[options.part](navigator, browser, options)


if __name__ == "__main__":
    main()
