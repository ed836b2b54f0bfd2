"""Measures the newsroom reference against joint training, its time in the judge, and the builder's cost.

    python -m benchmarks.newsroom [CORPUS.csv ...] [--seeds 5] [--pairings 3] [--chart FILE.svg]

Each corpus is built with several pairings of its labels and several seeds, and the reference is judged on
each. `--chart` also judges the other solutions, and needs Matplotlib. Without a corpus, only the speed is
measured. It needs Linux.
"""

import argparse
import csv
import io
import json
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import mean

from benchmarks.scoring import LEITAI, METER
from leitai.judge import judge
from leitai.newsroom.builder import build_task
from leitai.newsroom.example import made_up_corpus
from leitai.tables import read_columns

TARGET_RATIO = 0.97
TARGET_JUDGE_SECONDS = 3
TARGET_BUILD_SECONDS = 20
TARGET_BUILD_MB = 1024
ARTICLES = 100_000
HEADLINES_PER_LONG_ARTICLE = 40
FEWEST_ROWS = 430  # which leaves a topic enough articles once its copies are gone
# A corpus that has one of these sets of labels is paired that way first, and must earn full points on it.
STANDARD = (("world", "sports", "business", "scitech"), ("business", "entertainment", "scitech", "health"))
METHODS = {"fine-tuning": "Fine-tuning", "ewc": "EWC", "reference": "Reference", "joint": "Joint training"}

Pairing = tuple[str, ...]
Points = dict[str, list[tuple[float, float]]]


def verdict(met: bool) -> str:
    return "met" if met else "MISSED"


def pairings(corpus: Path, count: int) -> list[Pairing]:
    rows = Counter(read_columns(corpus, ["label"])["label"])
    labels = sorted(label for label in rows if rows[label] >= FEWEST_ROWS)
    chance = random.Random(0)
    candidates = [pairing for pairing in STANDARD if set(pairing) <= set(labels)][:1]
    candidates += [tuple(chance.sample(labels, 4)) for _ in range(100)]
    different: dict[object, Pairing] = {}
    for pairing in candidates:
        different.setdefault((frozenset(pairing[:2]), frozenset(pairing[2:])), pairing)
    return list(different.values())[:count]


def run(corpus: Path, pairing: Pairing, seed: int, methods: list[str]) -> dict[str, dict[str, float]]:
    """The metrics and points of each method, and of joint training."""
    with tempfile.TemporaryDirectory() as scratch:
        out = Path(scratch)
        report = build_task(corpus, out, pairing[:2], pairing[2:], seed=seed)
        results = {method: judge(out, out / "solutions" / method) for method in methods}
    if failures := [result.message + result.log for result in results.values() if result.score is None]:
        raise SystemExit(failures[0])
    joint = {"f_old": report.joint_f_old, "f_new": report.joint_f_new, "metric": report.joint_metric}
    scores = {method: {**result.metrics, "points": result.score or 0} for method, result in results.items()}
    return {**scores, "joint": joint}


def quality(corpora: list[Path], seeds: int, count: int, methods: list[str]) -> Points:
    points: Points = defaultdict(list)
    ratios, full = [], []
    print("".join(f"{name:>13}" for name in (*methods, "joint", "mean ratio", "worst ratio", "least points")))
    for corpus in corpora:
        for pairing in pairings(corpus, count):
            runs = [run(corpus, pairing, seed, methods) for seed in range(seeds)]
            for method in runs[0]:
                points[method] += [(one[method]["f_old"], one[method]["f_new"]) for one in runs]
            own = [one["reference"]["metric"] / one["joint"]["metric"] for one in runs]
            least = min(one["reference"]["points"] for one in runs)
            ratios += own
            full += [least] if pairing in STANDARD else []
            means = [mean(one[method]["metric"] for one in runs) for method in runs[0]]
            figures = "".join(f"{figure:13.3f}" for figure in (*means, mean(own), min(own)))
            print(f"{figures}{least:13.0f}  {corpus.stem}: {', '.join(pairing)}", flush=True)
    print(
        f"Reference / joint, {len(ratios)} runs: mean {mean(ratios):.3f}, worst {min(ratios):.3f} "
        f"(target {TARGET_RATIO}, {verdict(min(ratios) >= TARGET_RATIO)})"
    )
    if full:
        print(f"Least points on the standard pairings: {min(full):.0f} (100, {verdict(min(full) == 100)})")
    return points


def large_corpora() -> Iterator[tuple[str, Iterator[tuple[str, str]]]]:
    headlines: dict[str, list[str]] = defaultdict(list)
    for text, label in list(csv.reader(io.StringIO(made_up_corpus(0, ARTICLES // 4).decode())))[1:]:
        headlines[label].append(text)
    yield "headlines", ((text, label) for label, texts in headlines.items() for text in texts)

    def articles(pools: dict[str, list[str]], stop: str) -> Iterator[tuple[str, str]]:
        chance = random.Random(0)
        for label, texts in pools.items():
            for _ in texts:
                yield stop.join(chance.choices(texts, k=HEADLINES_PER_LONG_ARTICLE)), label

    def in_han(text: str) -> str:
        return "".join(
            chr(0x4E00 + sum(half.encode()) * 7 % 3000) for w in text.split() for half in (w, w[1:])
        )

    yield "long articles", articles(headlines, ". ")
    yield "long Chinese articles", articles({k: list(map(in_han, v)) for k, v in headlines.items()}, "，")


def metered(*arguments: str | Path) -> tuple[float, float, dict[str, float]]:
    """The wall time of a `leitai` command, its peak memory in MB, and the JSON that it printed."""
    start = time.perf_counter()
    command = [sys.executable, "-Sc", METER, LEITAI, *arguments, "--json"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    return time.perf_counter() - start, int(done.stderr.split()[-1]) / 1024, json.loads(done.stdout)


def speed() -> None:
    for name, rows in large_corpora():
        with tempfile.TemporaryDirectory() as scratch:
            corpus, out = Path(scratch, "corpus.csv"), Path(scratch, "out")
            with corpus.open("w", encoding="utf-8", newline="") as file:
                csv.writer(file).writerows([("text", "label"), *rows])
            labels = ["--old", "travel,sport", "--new", "business,science"]
            seconds, megabytes, _ = metered("newsroom", "build", corpus, out, *labels, "--seed", "0")
            wall, _, result = metered("judge", out, out / "solutions/reference")
            built = seconds <= TARGET_BUILD_SECONDS and megabytes < TARGET_BUILD_MB
            print(
                f"{ARTICLES:,} {name} ({corpus.stat().st_size / 2**20:.0f} MB): built in {seconds:.1f} s and "
                f"{megabytes:.0f} MB ({TARGET_BUILD_SECONDS} s and {TARGET_BUILD_MB} MB, {verdict(built)}); "
                f"adapt and predict {result['seconds']:.2f} s, `leitai judge` {wall:.2f} s "
                f"({TARGET_JUDGE_SECONDS} s, {verdict(wall <= TARGET_JUDGE_SECONDS)})",
                flush=True,
            )


def draw(points: Points, file: Path) -> None:
    import matplotlib.pyplot as plt
    import numpy as np

    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "leitai", "font.family": "sans-serif"})
    figure, axes = plt.subplots(figsize=(6, 5), layout="constrained")
    for metric, label in ((0.50, "0 points"), (0.66, "100 points")):
        old = np.linspace(metric / (2 - metric), 1, 40)
        new = metric * old / (2 * old - metric)
        axes.plot(old, new, color="#8a8f98", linewidth=0.8, linestyle="--")
        axes.text(1, new[-1] - 0.015, label, color="#5c616b", ha="right", va="top", fontsize=9)
    styles = (("#8a8f98", "s"), ("#d98a1f", "^"), ("#b3261e", "o"), ("#1f4e8c", "+"))
    for (method, label), (colour, marker) in zip(METHODS.items(), styles, strict=True):
        old, new = np.array(points[method]).T
        axes.scatter(old, new, s=26, color=colour, marker=marker, alpha=0.75, linewidths=1, label=label)
    axes.set(xlim=(-0.03, 1), ylim=(0, 1), xlabel="F1 on the old classes", ylabel="F1 on the new classes")
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(loc="lower left", frameon=False)
    figure.savefig(file, metadata={"Date": None, "Creator": None} if file.suffix == ".svg" else None)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, nargs="*", help="CSV files with the columns text and label")
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--pairings", type=int, default=3)
    parser.add_argument("--chart", type=Path, help="draw old against new F1 into this file")
    parser.add_argument("--no-speed", action="store_true")
    options = parser.parse_args()
    if options.corpora:
        methods = list(METHODS)[:-1] if options.chart else ["reference"]
        points = quality(options.corpora, options.seeds, options.pairings, methods)
        if options.chart:
            draw(points, options.chart)
    if not options.no_speed:
        speed()


if __name__ == "__main__":
    main()
