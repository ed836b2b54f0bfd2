"""The `predictions` protocol: the entrant sends result files, and no code of theirs runs."""

from pathlib import Path, PurePosixPath

from leitai.judge.catalogue import runs, uploads
from leitai.judge.judgement import Judgement
from leitai.judge.problem import Dataset, files_under
from leitai.judge.protocol import Protocol
from leitai.judge.submission import Submission, UploadLimits, refusal
from leitai.judge.verdict import JudgementError

RESULT_SUFFIXES = (".npy", ".csv", ".tsv", ".txt", ".json", "")


class Predictions(Protocol):
    default_limits = UploadLimits(upload_mb=4096, unpacked_mb=4096, files=50_000)
    runs_code = False

    def check_upload(self, submission: Submission) -> None:
        first = min(submission.files)
        if folder := _common_folder(list(submission.files)):
            raise refusal(uploads.INSIDE_FOLDER, name=PurePosixPath(first).name, folder=folder)
        results = any(PurePosixPath(name).suffix.lower() in RESULT_SUFFIXES for name in submission.files)
        if not results and self.settings.metric.name != "script":  # a problem's own script may read anything
            raise refusal(uploads.NOT_RESULTS, name=first)

    def check_data(self, dataset: Dataset) -> None:
        answers = files_under(dataset.answers)
        if not answers:
            raise JudgementError(runs.BAD_DATA, f"There is no answer in {dataset.folder.name}/output.")
        if folder := _common_folder(answers):
            raise JudgementError(
                runs.BAD_DATA, f"Move the answers in {folder}/ up to {dataset.folder.name}/output."
            )

    def predict(self, judgement: Judgement) -> Path:
        if judgement.submission.folder:
            return judgement.submission.folder
        folder = judgement.scratch()
        judgement.submission.extract(folder, files_only=True)
        return folder


def _common_folder(names: list[str]) -> str:
    top = names[0].partition("/")[0]
    return top if all(name.startswith(f"{top}/") for name in names) else ""
