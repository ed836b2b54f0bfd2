"""The seven scorers of .npy files."""

import math
from functools import partial
from pathlib import Path
from typing import ClassVar, Literal

import numpy as np
from pydantic import Field

from leitai.judge.catalogue.runs import BAD_DATA
from leitai.judge.scorer import Measurement
from leitai.judge.scorers.files import Cases, FileScorer
from leitai.judge.verdict import JudgementError
from leitai.metrics import classification, detection, language_model, nlp, segmentation, speech, temporal
from leitai.metrics.arrays import Array, Fault, PredictionError, require_values
from leitai.text import decode

# Past this many rows, a classification's samples are runs of consecutive rows, to keep their weights small.
MAX_SAMPLES = 2**20
# Pooling keeps every class of every file, so the files share a budget of classes that their answers lack.
INVENTED_CLASSES = 2_000_000
INVENTED_CLASSES_PER_FILE = 256
# So many answers of the form [0, 1, 0] are no coincidence among class indices.
ONE_HOT_EVIDENCE_FILES = 10
MAX_JSON_BYTES = 8 * 2**20


class Segmentation(FileScorer):
    name: ClassVar[str] = "segmentation"

    pooled: bool = False

    def measure_cases(self, cases: Cases) -> Measurement:
        if not self.pooled:
            scored = cases.compare(
                lambda answer, prediction: segmentation.statistics(answer, prediction).score,
                lambda answer: segmentation.missed(answer).score,
            )
            return self.averaged(scored, scored.files, segmentation.reduce)

        allowance = max(INVENTED_CLASSES_PER_FILE, INVENTED_CLASSES // len(cases.names))

        def within_allowance(answer: Array, prediction: Array) -> segmentation.Overlap:
            overlap = segmentation.statistics(answer, prediction)
            if overlap.invented > allowance:
                raise PredictionError(f"holds more than {allowance:,} classes that the answer lacks")
            return overlap

        compared = cases.compare(within_allowance, segmentation.missed)
        reduce = partial(segmentation.reduce_pooled, segmentation.pool(compared.files))
        parts = compared.parts([overlap.score for overlap in compared.files])
        return Measurement(len(parts), self.named(reduce), parts=parts)


class Classification(FileScorer):
    name: ClassVar[str] = "classification"

    labels: Literal["auto", "index", "one-hot"] = "auto"

    def measure_cases(self, cases: Cases) -> Measurement:
        def layout(answer: Array) -> tuple[bool, int]:
            require_values(answer)
            rows = answer.size // classification.row_width(answer, one_hot=False)
            return classification.is_one_hot_vector(answer), rows

        vectors, rows = zip(*cases.survey(layout), strict=True)
        one_hot = self.labels == "one-hot" or (self.labels == "auto" and all(vectors))
        run = 1 if one_hot and all(vectors) else math.ceil(sum(rows) / MAX_SAMPLES)
        compared = cases.compare(
            partial(classification.statistics, one_hot=one_hot, run=run),
            partial(classification.missed, one_hot=one_hot, run=run),
        )
        tally = classification.pool(compared.files)
        return Measurement(
            len(tally.rows),
            self.named(partial(classification.reduce, tally)),
            tally.classes,
            compared.parts([file.score for file in compared.files]),
        )


class Detection(FileScorer):
    name: ClassVar[str] = "detection"

    pooled: bool = False
    iou: float = Field(default=0.5, gt=0, le=1)
    interpolation: Literal["all", 11, 101] = "all"

    def measure_cases(self, cases: Cases) -> Measurement:
        points = None if self.interpolation == "all" else self.interpolation
        match = partial(detection.statistics, iou=self.iou)
        score = partial(detection.score, points=points)
        if self.pooled:
            compared = cases.compare(match, detection.missed)
            reduce = partial(detection.reduce_pooled, detection.pool(compared.files), points=points)
            parts = compared.parts([score(file) for file in compared.files])
            has_boxes = np.array([part.score is not None for part in parts])
            measurement = Measurement(len(parts), self.named(reduce), has_boxes, parts)
        else:
            scored = cases.compare(
                lambda answer, prediction: score(match(answer, prediction)),
                lambda answer: score(detection.missed(answer)),
            )
            measurement = self.averaged(scored, scored.files, detection.reduce)
        if all(part.score is None for part in measurement.parts):
            raise JudgementError(BAD_DATA, "No answer holds a true box. A row of zeros is padding.")
        return measurement


class LanguageModel(FileScorer):
    name: ClassVar[str] = "language-model"
    suffixes: ClassVar[tuple[str, ...]] = (".npy", ".json")

    def read(self, path: Path, fault: Fault) -> Array:
        if path.suffix.lower() != ".json" or not path.is_file():
            return super().read(path, fault)
        if path.stat().st_size > MAX_JSON_BYTES:
            raise fault(f"is larger than {MAX_JSON_BYTES // 2**20} MB")
        if (text := decode(path.read_bytes())) is None:
            raise fault("is not UTF-8 text; save it as UTF-8")
        return np.array(text.encode())

    def measure_cases(self, cases: Cases) -> Measurement:
        scored = cases.compare(language_model.statistics, language_model.missed)
        return self.averaged(scored, scored.files, language_model.reduce)


class Nlp(FileScorer):
    name: ClassVar[str] = "nlp"

    labels: Literal["auto", "index", "distribution"] = "auto"

    def _labels(self, cases: Cases) -> nlp.Labels:
        if self.labels != "auto":
            return nlp.Labels[self.labels.upper()]
        # Left open, an entrant could have each one-hot vector scored as a list of easy 0s and one 1.
        one_hot = len(cases.names) >= ONE_HOT_EVIDENCE_FILES and all(
            reading is nlp.Labels.EITHER for reading in cases.survey(nlp.readings)
        )
        return nlp.Labels.DISTRIBUTION if one_hot else nlp.Labels.EITHER

    def measure_cases(self, cases: Cases) -> Measurement:
        labels = self._labels(cases)
        scored = cases.compare(partial(nlp.statistics, labels=labels), partial(nlp.missed, labels=labels))
        return self.averaged(scored, scored.files, nlp.reduce)


class Speech(FileScorer):
    name: ClassVar[str] = "speech"

    def measure_cases(self, cases: Cases) -> Measurement:
        scored = cases.compare(speech.statistics, speech.missed)
        return self.averaged(scored, scored.files, speech.reduce)


class Temporal(FileScorer):
    name: ClassVar[str] = "temporal"

    def measure_cases(self, cases: Cases) -> Measurement:
        compared = cases.compare(temporal.statistics, temporal.missed)
        return self.averaged(compared, temporal.scores(compared.files), temporal.reduce)
