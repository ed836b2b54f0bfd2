"""Times each metric beside its peer on large input, and checks that the two agree.

    python -m benchmarks.metrics [--published FOLDER]

FOLDER holds detection sets as JSON, each with `ground_truth`, `detections` and the `published` mAP.
"""

import argparse
import importlib.util
import json
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from sklearn import metrics as sklearn

from leitai.metrics import (
    accuracy,
    auc,
    classification,
    detection,
    language_model,
    macro_f1,
    nlp,
    rmse,
    segmentation,
    speech,
    temporal,
)
from leitai.ranking.intervals import resample_weights
from tests.metrics import coco

TARGET = 2.0
TARGET_PEERS = ("scikit-learn", "pycocotools")
ROWS = 2_000_000
REPEATS = 3


@dataclass(frozen=True)
class Race:
    name: str
    ours: Callable[[], float]
    peers: dict[str, Callable[[], float]]


def timed(work: Callable[[], float]) -> tuple[float, float]:
    """The best of a few runs in seconds, and the value."""
    seconds = []
    for _ in range(REPEATS):
        start = time.perf_counter()
        value = work()
        seconds.append(time.perf_counter() - start)
    return min(seconds), value


def row_races(random: np.random.Generator) -> Iterator[Race]:
    ones = np.ones(ROWS)
    true = random.integers(10, size=ROWS)
    guess = np.where(random.random(ROWS) < 0.7, true, random.integers(10, size=ROWS))
    positive, values = true < 3, true.astype(float)
    noisy = random.normal(size=ROWS) - true
    yield Race(
        "accuracy, 2M rows",
        lambda: accuracy.reduce(accuracy.statistics(true, guess), ones),
        {"scikit-learn": lambda: sklearn.accuracy_score(true, guess)},
    )
    yield Race(
        "macro-f1, 2M rows",
        lambda: macro_f1.reduce(macro_f1.statistics(true, guess), ones),
        {"scikit-learn": lambda: sklearn.f1_score(true, guess, average="macro")},
    )
    yield Race(
        "auc, 2M rows",
        lambda: auc.reduce(auc.statistics(positive, noisy), ones),
        {"scikit-learn": lambda: sklearn.roc_auc_score(positive, noisy)},
    )
    yield Race(
        "rmse, 2M rows",
        lambda: rmse.reduce(rmse.statistics(values, noisy), ones),
        {
            "scikit-learn": lambda: sklearn.root_mean_squared_error(values, noisy, sample_weight=ones),
            "the same, no weights": lambda: sklearn.root_mean_squared_error(values, noisy),
        },
    )
    yield Race(
        "classification, 2M indices",
        lambda: classification.reduce(classification.statistics(true, guess), ones),
        {"scikit-learn": lambda: sklearn.accuracy_score(true, guess)},
    )
    one_hot = [np.eye(10, dtype=np.float32)[labels[:500_000]] for labels in (true, guess)]
    yield Race(
        "classification, 500k one-hot",
        lambda: classification.reduce(classification.statistics(*one_hot), ones[:500_000]),
        {"scikit-learn": lambda: sklearn.accuracy_score(*one_hot)},
    )
    labels, probabilities = true[:1_000_000], random.dirichlet(np.ones(10), 1_000_000)
    yield Race(
        "nlp, 1M x 10",
        lambda: nlp.statistics(labels, probabilities),
        {"scikit-learn": lambda: 1 / (1 + sklearn.log_loss(labels, probabilities))},
    )


def plain_si_sdr(answer: np.ndarray, prediction: np.ndarray) -> float:
    target = answer * (answer * prediction).sum(1, keepdims=True) / (answer**2).sum(1, keepdims=True)
    return np.mean(10 * np.log10((target**2).sum(1) / ((prediction - target) ** 2).sum(1))) / 40 + 0.5


def array_races(random: np.random.Generator) -> Iterator[Race]:
    mask = random.integers(21, size=(16, 512, 512), dtype=np.uint8)
    guess = np.where(random.random(mask.shape) < 0.8, mask, mask[::-1])
    yield Race(
        "segmentation, 4M pixels",
        lambda: segmentation.statistics(mask, guess).score,
        {"scikit-learn": lambda: sklearn.jaccard_score(mask.ravel(), guess.ravel(), average="macro")},
    )
    clean = random.normal(size=(200, 48_000))
    noisy = clean + random.normal(size=clean.shape)
    flat = clean.ravel(), noisy.ravel()
    yield Race(
        "temporal, 9.6M values",
        lambda: temporal.scores([temporal.statistics(clean, noisy)])[0],
        {"scikit-learn": lambda: np.exp(-sklearn.root_mean_squared_error(*flat) / clean.std())},
    )
    yield Race(
        "speech, 9.6M values",
        lambda: speech.statistics(clean, noisy),
        {"plain NumPy": lambda: plain_si_sdr(clean, noisy)},
    )
    calls = [
        [{"function": "f", "args": {"n": n}} for n in row]
        for row in random.integers(2, size=(2, 50_000)).tolist()
    ]
    texts = [np.array([json.dumps(call, indent=side or None) for call in calls[side]]) for side in range(2)]
    yield Race(
        "language-model, 50k strings",
        lambda: language_model.statistics(*texts),
        {
            "json.loads and ==": lambda: np.mean(
                [json.loads(a) == json.loads(b) for a, b in zip(*texts, strict=True)]
            )
        },
    )


def hotcoco_map(truths: dict, detections: list[dict]) -> float:
    from hotcoco import COCO, COCOeval

    known = COCO(truths)
    return coco.evaluate(COCOeval(known, known.loadRes(detections), "bbox"), 0.5)


def detection_races(random: np.random.Generator) -> Iterator[Race]:
    scenes = [coco.scene(random, 20, 14, 100) for _ in range(1000)]
    records = coco.in_coco_format(scenes)
    peers = {"pycocotools": lambda: coco.pycocotools_map(*records)}
    if importlib.util.find_spec("hotcoco"):
        peers["hotcoco"] = lambda: hotcoco_map(*records)

    def ours() -> float:
        rankings = detection.pool([detection.statistics(*scene) for scene in scenes])
        return detection.reduce_pooled(rankings, np.ones(len(scenes)), points=101)

    yield Race("detection, 1k images, 100k boxes", ours, peers)


def published_map(data: dict, iou: float) -> float:
    """The published figures count a box's last pixel too, which is the same as a box 1 wider and taller."""
    records = data["ground_truth"] + data["detections"]
    labels = sorted({record["label"] for record in records})
    matches = []
    for image in sorted({record["image"] for record in records}):
        arrays = []
        for kind, width in (("ground_truth", 4), ("detections", 5)):
            own = [record for record in data[kind] if record["image"] == image]
            arrays.append(np.zeros((len(labels), len(own), width)))
            for slot, record in enumerate(own):
                row = [*np.add(record["box"], [0, 0, 1, 1]), record.get("score")]
                arrays[-1][labels.index(record["label"]), slot] = row[:width]
        matches.append(detection.statistics(*arrays, iou=iou))
    return detection.reduce_pooled(detection.pool(matches), np.ones(len(matches)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--published", type=Path)
    published = parser.parse_args().published
    random = np.random.default_rng(0)
    print(f"{'metric':34}{'Leitai':>10}  {'peer':24}{'time':>8}{'ratio':>9}  target")
    for races in (row_races, array_races, detection_races):
        for race in races(random):
            seconds, value = timed(race.ours)
            for peer, work in race.peers.items():
                peer_seconds, expected = timed(work)
                if abs(value - expected) > 1e-9:
                    raise SystemExit(f"{race.name}: Leitai gives {value}, and {peer} {expected}.")
                ratio = peer_seconds / seconds
                verdict = (
                    f"{TARGET:g}x, {'met' if ratio >= TARGET else 'MISSED'}" if peer in TARGET_PEERS else ""
                )
                times = f"{1000 * seconds:7.1f} ms  {peer:21}{1000 * peer_seconds:8.1f} ms"
                print(f"{race.name:34}{times}{ratio:8.1f}x  {verdict}")
    strata = random.integers(10, size=1_000_000)
    seconds, _ = timed(lambda: sum(one[0] for one in resample_weights(np.ones(len(strata)), strata, 100, 0)))
    print(f"100 resamples of 1M rows: {seconds:.2f} s")
    for path in sorted(published.glob("*.json")) if published else ():
        data = json.loads(path.read_text(encoding="utf-8"))
        figures = ", ".join(f"{published_map(data, iou):.10f} at IoU {iou}" for iou in (0.5, 0.3))
        print(f"{path.stem}: all-point mAP {figures}\n  published: {data['published']}")


if __name__ == "__main__":
    main()
