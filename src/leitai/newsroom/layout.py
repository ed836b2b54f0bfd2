"""Writes the task's files: the public package, the hidden set, the samples, the texts and the solutions."""

import csv
import json
import re
import shutil
import tomllib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from string import Template

import numpy as np

from leitai.newsroom import checkpoint
from leitai.newsroom.kit import common
from leitai.newsroom.scorer import ANSWER, ID, SUBTASK, TEXT, NewsroomScorer
from leitai.newsroom.split import NEW, OLD, Articles, Split

KIT = Path(__file__).with_name("kit")
TEMPLATES = Path(__file__).with_name("templates")
SOLUTIONS = {"fine-tuning": "fine_tuning.py", "ewc": "ewc.py", "reference": "reference.py"}
STATEMENTS = ("statement.md", "statement.ro.md", "statement.zh.md")
MODEL = "public/pretrained_model"
DATA = "public/data_public"
STARTER = "public/starter_submission"


@dataclass(frozen=True)
class Task:
    names: Sequence[str]
    split: Split
    state: checkpoint.State
    scorer: NewsroomScorer
    joint: Mapping[str, float]
    demonstration: bool


def write_task(folder: Path, task: Task) -> None:
    _write_checkpoint(folder / MODEL, task)
    _write_public_data(folder / DATA, task)
    _write_submission(folder / STARTER, SOLUTIONS["fine-tuning"])
    for name, source in SOLUTIONS.items():
        _write_submission(folder / "solutions" / name, source)
    _write_texts(folder, task)
    _write_dataset(folder, "test", _rows("test", task.split.hidden))
    # A labelled sample of an old class would be training data, so the samples have the new classes alone.
    _write_dataset(folder, "samples", _rows("sample", task.split.validation))


def _write_checkpoint(folder: Path, task: Task) -> None:
    meta = {
        "model": "linear softmax classifier: logits = X @ W + b",
        "labels": dict(enumerate(task.names)),
        "trained_classes": OLD,
        "training_articles": len(task.split.phase1.texts),
        "n_features": common.N_FEATURES,
        "n_classes": common.N_CLASSES,
        "features": "vectorize_texts in common.py: CRC32 buckets of tokens, log(1 + count), L2 norm",
        "training": {
            "method": "stochastic gradient descent on cross-entropy, from zero",
            "epochs": checkpoint.EPOCHS,
            "batch_size": checkpoint.BATCH_SIZE,
            "learning_rate": checkpoint.LEARNING_RATE,
            "weight_decay": checkpoint.WEIGHT_DECAY,
        },
        "tensors": {
            name: {"shape": tensor.shape, "dtype": tensor.dtype.name} for name, tensor in task.state.items()
        },
    }
    Path(common.save_model(folder, task.state, meta)).unlink()  # a manifest is for adapt to return


def _write_public_data(folder: Path, task: Task) -> None:
    columns, samples = (ID, SUBTASK, TEXT, ANSWER), _rows("sample", task.split.validation)
    _write_csv(folder / "phase2_train.csv", columns, _rows("train", task.split.phase2))
    _write_csv(folder / "phase2_val.csv", columns, _rows("val", task.split.validation))
    _write_csv(folder / "sample_test.csv", (ID, SUBTASK, TEXT), samples)
    zeros = [{**row, ANSWER: 0} for row in samples]
    _write_csv(folder / "sample_prediction_format.csv", (ID, SUBTASK, ANSWER), zeros)
    labels = json.dumps(dict(enumerate(task.names)), ensure_ascii=False, indent=2)
    (folder / "labels.json").write_text(f"{labels}\n", encoding="utf-8")


def _write_submission(folder: Path, source: str) -> None:
    folder.mkdir(parents=True)
    shutil.copyfile(KIT / source, folder / "solution.py")
    shutil.copyfile(KIT / "common.py", folder / "common.py")


def _write_dataset(folder: Path, name: str, rows: Sequence[Mapping[str, object]]) -> None:
    """Complete in itself, since only problem.toml and test/ may be needed to judge."""
    inputs = folder / name / "input"
    shutil.copytree(folder / MODEL, inputs / "pretrained_model")
    shutil.copyfile(folder / DATA / "phase2_train.csv", inputs / "phase2_train.csv")
    _write_csv(inputs / "test.csv", (ID, SUBTASK, TEXT), rows)
    _write_csv(folder / name / "output" / "answers.csv", (ID, SUBTASK, ANSWER), rows)


def _rows(prefix: str, articles: Articles) -> list[dict[str, object]]:
    # pandas would end a text at a NUL.
    return [
        {ID: f"{prefix}_{number:05}", SUBTASK: 1, TEXT: text.replace("\0", " "), ANSWER: label}
        for number, (text, label) in enumerate(zip(articles.texts, articles.labels, strict=True))
    ]


def _write_csv(file: Path, columns: Sequence[str], rows: Iterable[Mapping[str, object]]) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    with file.open("w", encoding="utf-8", newline="") as stream:
        writer = csv.DictWriter(stream, columns, extrasaction="ignore", lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)


def _write_texts(folder: Path, task: Task) -> None:
    origins = tomllib.loads((TEMPLATES / "origin.toml").read_text(encoding="utf-8"))
    blanks = {
        **{f"origin_{code}": f"\n{text}\n" * task.demonstration for code, text in origins.items()},
        **{f"label{number}": _markdown_text(name) for number, name in enumerate(task.names)},
        **{f"joint_{name}": f"{value:.3f}" for name, value in task.joint.items()},
        "joint_points": f"{task.scorer.score(task.joint):.0f}",
        "floor": np.format_float_positional(task.scorer.floor, min_digits=2),
        "target": np.format_float_positional(task.scorer.target, min_digits=2),
        "training": len(task.split.phase2.texts) // len(NEW),
        "validation": len(task.split.validation.texts) // len(NEW),
        "features": common.N_FEATURES,
        "demonstration": json.dumps(task.demonstration),
    }
    documents = (f"{MODEL}/MODEL_CARD.md", f"{STARTER}/README.md", "solutions/expected.toml", "report.md")
    for path in ("problem.toml", *STATEMENTS, *documents):
        template = Template((TEMPLATES / Path(path).name).read_text(encoding="utf-8"))
        (folder / path).write_text(template.substitute(blanks), encoding="utf-8")


def _markdown_text(name: str) -> str:
    return re.sub(r"([\\`*_\[\]<>&|~$!])", r"\\\1", " ".join(name.split()))
