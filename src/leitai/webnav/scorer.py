"""Scores submission.json for the judge, as the metric `webnav`."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from leitai.judge import Dataset, JudgementError, Measurement, Part, Reason, Scorer, Verdict
from leitai.judge.catalogue.runs import BAD_DATA, NO_OUTPUT
from leitai.judge.problem import files_under
from leitai.judge.scorer import Values, Weights
from leitai.webnav.formats import SiteLabels, read_labels
from leitai.webnav.jsonfile import SUBMISSION_NAME, FormatError
from leitai.webnav.reward import Mark, Rates, break_down, mark

NO_SUBMISSION = Reason(
    Verdict.OE,
    "The upload holds no submission.json. Send that file, bare or at the top of a ZIP.",
    "提交中没有 submission.json。请直接上传该文件，或将其放在 ZIP 的根目录。",
)
MALFORMED = Reason(
    Verdict.OE, "The submission cannot be read. {fault}", "无法读取提交的文件，请按提示修改：{fault}"
)
OTHER_BOARD = Reason(
    Verdict.OE,
    "The submission answers no instruction of this board. Copy page_source and instruction from its input.",
    "提交中没有本榜单的任何一条指令。请从本榜单的输入文件原样复制 page_source 和 instruction。",
)


class WebnavScorer(Scorer):
    strict: bool = False
    """Rank by the strict rate, which also counts tabs."""

    @property
    def primary(self) -> str:
        return "strict_rate" if self.strict else "success_rate"

    def check(self, dataset: Dataset) -> list[str]:
        labels = _labels(dataset)
        instructions = [(site.site, label.instruction) for site in labels for label in site.labels]
        repeats = len(instructions) - len(set(instructions))
        return (
            [f"{repeats} instructions repeat another of their site, and share its answer."] if repeats else []
        )

    def measure(self, dataset: Dataset, predictions: Path) -> Measurement:
        labels = _labels(dataset)
        try:
            marks = _marks(predictions, labels)
        except JudgementError as error:
            # A program that has seen hidden instructions could spell them out in the fault's place.
            if dataset.hidden and dataset.problem.settings.protocol != "predictions":
                raise JudgementError(NO_OUTPUT, str(error)) from None
            raise
        success = np.array([one.success for one in marks], dtype=float)
        strict = np.array([one.strict for one in marks], dtype=float)

        def reduce(weights: Weights) -> Values:
            total = weights.sum()
            return {"success_rate": success @ weights / total, "strict_rate": strict @ weights / total}

        return Measurement(len(marks), reduce, np.array([one.site for one in marks]), self._parts(marks))

    def _parts(self, marks: Sequence[Mark]) -> tuple[Part, ...]:
        breakdown = break_down(marks)
        headings: Mapping[str, Mapping[str, Rates]] = {
            "site": breakdown.by_site,
            "operations": breakdown.by_length,
            "node type": breakdown.by_node_type,
        }
        parts = [
            Part(f"{heading} {group}", getattr(rates, self.primary))
            for heading, groups in headings.items()
            for group, rates in groups.items()
        ]
        if missing := sum(not one.answered for one in marks):
            parts.append(Part("missing", None, f"{missing} of {len(marks)} instructions have no answer."))
        return tuple(parts)


def _labels(dataset: Dataset) -> list[SiteLabels]:
    try:
        labels = [
            site for name in _json_files(dataset.answers) for site in read_labels(dataset.answers / name)
        ]
    except FormatError as error:
        raise JudgementError(BAD_DATA, str(error)) from None
    if not any(site.labels for site in labels):
        raise JudgementError(BAD_DATA, f"There are no labels in {dataset.folder.name}/output.")
    return labels


def _marks(predictions: Path, labels: Sequence[SiteLabels]) -> list[Mark]:
    names = _json_files(predictions)
    names = [name for name in names if name.lower() == SUBMISSION_NAME] or names
    if len(names) != 1:
        raise JudgementError(NO_SUBMISSION)
    try:
        marks = mark(read_labels(predictions / names[0]), labels)
    except FormatError as error:
        raise JudgementError(MALFORMED.naming(fault=error)) from None
    if not any(one.answered for one in marks):
        raise JudgementError(OTHER_BOARD)
    return marks


def _json_files(folder: Path) -> list[str]:
    return [name for name in files_under(folder) if name.lower().endswith(".json")]
