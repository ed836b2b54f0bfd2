"""What a protocol is: the way in which a submission is made to give its predictions."""

from abc import ABC, abstractmethod
from pathlib import Path
from typing import ClassVar

from leitai.judge.judgement import Judgement
from leitai.judge.problem import Dataset
from leitai.judge.settings import Settings
from leitai.judge.submission import Submission, UploadLimits


class Protocol(ABC):
    default_limits: ClassVar = UploadLimits(upload_mb=512, unpacked_mb=1024, files=10_000)
    runs_code: ClassVar = True

    def __init__(self, settings: Settings) -> None:
        """A protocol with a table of its own in problem.toml checks it here, and raises ProblemError."""
        self.settings = settings

    @property
    def upload_limits(self) -> UploadLimits:
        limits, default = self.settings.limits, self.default_limits
        return UploadLimits(
            limits.upload_mb or default.upload_mb,
            limits.unpacked_mb or default.unpacked_mb,
            limits.files or default.files,
        )

    @abstractmethod
    def check_upload(self, submission: Submission) -> None:
        """Raise a refusal for any fault that shows without the test data and without running anything."""

    @abstractmethod
    def check_data(self, dataset: Dataset) -> None:
        """Raise JudgementError if the dataset lacks what a run needs. It comes before every run."""

    @abstractmethod
    def predict(self, judgement: Judgement) -> Path:
        """Run the submission, and return the folder of plain files that the scorer is to read."""
