"""Imports a Maltium test ZIP, which holds test/input and test/output and nothing about the problem."""

import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import tomli_w

from leitai.errors import LeitaiError
from leitai.judge.archive import open_submission
from leitai.judge.authoring.folders import new_folder
from leitai.judge.checking import check_problem
from leitai.judge.problem import SETTINGS_FILE, files_under, store_seed
from leitai.judge.settings import Limits, canonical_name
from leitai.judge.submission import Submission, UploadLimits

DATA_LIMITS = UploadLimits(upload_mb=32_768, unpacked_mb=65_536, files=400_000)
DATA_FILE = re.compile(r"(?P<root>(?:.*/)??)(?P<side>input|output)/(?P<name>.+)", re.IGNORECASE)
MANUAL_NAMES = {"object-detection": "detection", "traditional-nlp": "nlp", "temporal-data": "temporal"}
ANSWERS_EXAMINED = 20


def import_maltium(
    archive: Path, out: Path, metric: str | None = None, packages: Sequence[str] = ()
) -> list[str]:
    """Write the problem `out`, and return what its author should know."""
    with new_folder(out) as draft:
        unpack_test_data(archive, draft / "test")
        name = canonical_name(metric) if metric else _evident_metric(draft / "test/output")
        title = out.resolve().name
        settings = {
            "title": title,
            "protocol": "script",
            "metric": MANUAL_NAMES.get(name, name),
            "limits": Limits().model_dump(include={"seconds", "memory_mb"}),
            **({"runtime": {"packages": list(packages)}} if packages else {}),
        }
        (draft / SETTINGS_FILE).write_text(tomli_w.dumps(settings), encoding="utf-8")
        store_seed(draft)
        report = check_problem(draft, solutions=False)
        if report.errors:
            raise LeitaiError(f"{archive.name} was not imported. {report.errors[0]}")
    guess = (
        []
        if metric
        else [f"The answers look like {name}. If they are not, change `metric` in {SETTINGS_FILE}."]
    )
    return [*guess, *report.remarks]


def unpack_test_data(archive: Path, folder: Path) -> None:
    """Put the ZIP's input/ and output/ into `folder`, whichever folder of the ZIP holds the pair."""
    with open_submission(archive, DATA_LIMITS) as contents:
        matches = [match for name in contents.files if (match := DATA_FILE.fullmatch(name))]
        # Samples are public, so they must never be taken for the hidden data.
        roots = {match["root"] for match in matches if Path(match["root"]).name.lower() != "samples"}
        roots = {root for root in roots if root.lower().endswith("test/")} or roots
        if len(roots) != 1:
            raise LeitaiError(
                f"{archive.name} must hold one pair of folders, test/input and test/output, "
                f"but its first file is {min(contents.files)}."
            )
        members = (
            contents.files[match.string].named(f"{match['side'].lower()}/{match['name']}")
            for match in matches
            if match["root"] in roots
        )
        Submission(members, DATA_LIMITS).extract(folder)


def _evident_metric(answers: Path) -> str:
    names = [name for name in files_under(answers) if name.lower().endswith(".npy")][:ANSWERS_EXAMINED]
    try:
        guesses = {_metric_of(np.load(answers / name, mmap_mode="r")) for name in names}
    except (ValueError, EOFError):
        guesses = set()
    if len(guesses) != 1 or "" in guesses:
        raise LeitaiError(
            "The ZIP does not name its metric, and its answers do not show which it is. Give --metric: "
            "segmentation, classification, detection, language-model, nlp, speech or temporal."
        )
    return guesses.pop()


def _metric_of(answer: np.ndarray) -> str:
    if answer.dtype.kind in "US":
        return "language-model"
    if answer.dtype.kind not in "biuf":
        return ""
    if answer.ndim in (1, 2) and np.isin(answer, (0, 1)).all() and (answer.sum(axis=-1) == 1).all():
        return "classification"
    if answer.ndim == 3 and answer.shape[-1] == 4:
        return "detection" if (answer[..., 2:] >= answer[..., :2]).all() else ""
    if answer.dtype.kind != "f" and (answer >= 0).all():
        return "classification" if answer.ndim <= 1 else "segmentation"
    return ""
