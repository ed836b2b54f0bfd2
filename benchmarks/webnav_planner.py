"""Measures the planner, and prints each figure beside its target.

python -m benchmarks.webnav_planner --help
"""

import resource
import statistics
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Sequence
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer
from joblib import Parallel, delayed

from benchmarks.planner import aiwin, generated
from leitai.webnav.formats import COMPETITION_DAY
from leitai.webnav.instructions import Phrasing, generate
from leitai.webnav.instructions.plans import controls_for
from leitai.webnav.planner import load_planner
from leitai.webnav.planner.encoder import WORDS_FILE
from leitai.webnav.sites import load_sites
from scripts.planner.material.cases import read_cases, settings

CASES = Path(__file__).parent / "planner"
# This third of each site's instructions was kept out of the analysis of errors.
UNREAD_FOLD = 2
DEMONSTRATION_COUNTS = (0, 2, 5, 10, 30, 80)

app = typer.Typer(help="Measure the planner.", add_completion=False)
Data = Annotated[Path, typer.Argument(exists=True, file_okay=False, help="The folder of AIWIN's files.")]
Jobs = Annotated[int, typer.Option(help="How many processes to use.")]
Encoder = Annotated[str | None, typer.Option(help="A larger encoder.")]


def share(successes: Sequence[bool]) -> str:
    return f"{100 * statistics.mean(successes):.1f}% of {len(successes)}" if successes else "not run"


def report(title: str, trials: Sequence[aiwin.Trial], target: str) -> None:
    print(f"{title}: {share([one.success for one in trials])} (target: {target})")
    print(f"  unread fold: {share([one.success for one in trials if one.fold == UNREAD_FOLD])}")
    by_site = {one.site: [other.success for other in trials if other.site == one.site] for one in trials}
    print("  by site:", *(f"{100 * statistics.mean(own):.0f}" for _, own in sorted(by_site.items())))


@app.command()
def speed() -> None:
    """Time to load and to plan, memory and size. Each form is new to the planner."""
    started = time.perf_counter()
    planner = load_planner()
    print(f"Loading: {time.perf_counter() - started:.2f} s")
    wall, processor = [], []
    for seed, site in product(range(10), load_sites().values()):
        [example] = generate(site, 1, seed, Phrasing.MIXED)
        controls, started, used = controls_for(site, example), time.perf_counter(), time.thread_time()
        planner.plan(example.instruction, controls, COMPETITION_DAY)
        wall.append(1000 * (time.perf_counter() - started))
        processor.append(1000 * (time.thread_time() - used))
    for clock, times in (("wall", wall), ("processor", processor)):
        median, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
        print(f"Planning, {clock} time: median {median:.0f} ms, 95th percentile {slow:.0f} ms (target: 100)")
    print(f"Memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB (target: under 1024)")
    print(
        f"Model: {sum(path.stat().st_size for path in WORDS_FILE.parent.iterdir()) / 1e6:.1f} MB (target: 30)"
    )


@app.command()
def forms(encoder: Encoder = None) -> None:
    """Free-spoken instructions on invented forms, with the shipped model."""
    planner = load_planner(encoder=encoder)
    for name in ("forms.txt", "forms-more.txt", "forms-portals.txt", "forms-blind.txt"):
        results = [
            (case, planner.plan(case.instruction, case.controls, COMPETITION_DAY))
            for case in read_cases(CASES / name)
        ]
        filled = [settings(plan) == case.expected for case, plan in results if case.expected]
        outcomes = [case.outcome(plan) for case, plan in results]
        print(f"{name}: filled rightly: {share(filled)} (target: 85)")
        print(f"  right with no needless warning: {share([one == 'right' for one in outcomes])}")
        print(f"  wrong with no warning: {share([one == 'wrong' for one in outcomes])} (target: 2)")


@app.command()
def simulated(count: int = 50, train: bool = False) -> None:
    """Simulated sites that the shipped model never saw, as they are or after `train`."""
    base = load_planner()
    for folder in ("sites", "sites-blind"):
        outcomes: Counter[str] = Counter()
        for site in generated.kept_out(folder).values():
            planner = generated.with_habits(site, base) if train else base
            outcomes += generated.on_the_page(site, planner, count)
        right, sent, silent = (100 * outcomes[name] / outcomes["all"] for name in ("right", "sent", "silent"))
        print(f"{folder}, given the page's controls: {right:.1f}% of {outcomes['all']} filled rightly")
        print(f"  right with no warning: {sent:.1f}% (target: 95), wrong with no warning: {silent:.1f}%")


@app.command()
def seen(data: Data, folds: Annotated[int, typer.Option(min=1, max=aiwin.FOLDS)] = 1, jobs: Jobs = 2) -> None:
    """Cross-validate on real sites. One fold is the unread one, and takes about a minute."""
    tasks = product(aiwin.read_sites(data), range(aiwin.FOLDS)[-folds:])
    results = Parallel(jobs, batch_size=1)(delayed(aiwin.seen)(site, fold) for site, fold in tasks)
    report("Seen sites, B board", [trial for on_b, _ in results for trial in on_b], "97")
    report("Seen sites, A board", [trial for _, on_a in results for trial in on_a], "none")


@app.command()
def unseen(data: Data, encoder: Encoder = None) -> None:
    """Real sites with the shipped model. Training on other sites would change nothing."""
    planner, sites = load_planner(encoder=encoder), aiwin.read_sites(data)
    given = [trial for site in sites for trial in aiwin.trials(site, aiwin.given_controls(site, planner))]
    report("Unseen sites, given controls and options", given, "80")
    bare = [one for site in sites for one in aiwin.on_board_b(site, site.fold(UNREAD_FOLD)[1], planner)]
    print(f"Unseen sites, given only the B board's names, unread fold: {share(bare)}")


@app.command()
def training(data: Data) -> None:
    """Time `leitai webnav train` on all labels, and `predict` on the B board."""
    leitai = [Path(sys.executable).with_name("leitai"), "webnav"]
    with TemporaryDirectory() as folder:
        model, board = Path(folder, "model"), data / "instruction_testB_with_node.json"
        for target, command in [
            ("600", ["train", data / "label_trainset.json", "-o", model]),
            ("100", ["predict", board, "--model", model, "-o", Path(folder, "submission.json")]),
        ]:
            started = time.perf_counter()
            subprocess.run([*leitai, *command], check=True, capture_output=True)
            print(f"{command[0]}: {time.perf_counter() - started:.0f} s (target: {target})")
    print(f"Memory: {resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024:.0f} MB")


@app.command()
def curve(
    data: Data, output: Path = Path("docs/images/demonstrations.svg"), every: int = 4, jobs: Jobs = 2
) -> None:
    """Plot B-board success against the number of demonstrations, on every fourth site by default."""
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    tasks = list(product(reversed(DEMONSTRATION_COUNTS), aiwin.read_sites(data)[1 % every :: every]))
    results = Parallel(jobs, batch_size=1)(delayed(aiwin.from_few)(site, count) for count, site in tasks)
    rates = []
    for count in DEMONSTRATION_COUNTS:
        own = [one for task, result in zip(tasks, results, strict=True) if task[0] == count for one in result]
        rates.append(100 * statistics.mean(own))
        print(f"{count} demonstrations: {share(own)}")
    figure = Figure(figsize=(6.4, 3.4), layout="constrained")
    axes = figure.subplots()
    axes.plot(rates, marker="o", color="#b3261e", clip_on=False)
    for place, rate in enumerate(rates):
        axes.annotate(f"{rate:.1f}", (place, rate), (0, -16), textcoords="offset points", ha="center")
    axes.set(xlabel="Demonstrations for each site", ylabel="B-board success (%)", ylim=(0, 100))
    axes.set_xticks(range(len(rates)), list(map(str, DEMONSTRATION_COUNTS)))
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(axis="y", color="#e6e6e6")
    output.parent.mkdir(parents=True, exist_ok=True)
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "leitai"}):
        figure.savefig(output, metadata={"Date": None, "Creator": None})


if __name__ == "__main__":
    app()
