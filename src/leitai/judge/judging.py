"""The one way from a problem and a submission to a Result, for the command line and the site alike."""

import traceback
from collections.abc import Sequence
from contextlib import AbstractContextManager, ExitStack
from dataclasses import replace
from pathlib import Path

from leitai.errors import LeitaiError
from leitai.judge.archive import open_submission
from leitai.judge.catalogue import runs
from leitai.judge.grading import grade
from leitai.judge.judgement import Judgement
from leitai.judge.problem import Dataset, Isolation, Problem, load_problem
from leitai.judge.protocol import Protocol
from leitai.judge.protocols import protocol_of
from leitai.judge.result import Result
from leitai.judge.settings import Settings
from leitai.judge.submission import Submission, UploadLimits
from leitai.judge.verdict import JudgementError
from leitai.sandbox import SandboxError, Usage


def judge(
    problem: Path | Problem,
    submission: Path,
    *,
    trial: bool = False,
    resamples: int = 0,
    unsandboxed: bool = False,
    hidden: Sequence[Path] = (),
) -> Result:
    """Judge a ZIP, a folder or a bare result file.

    A trial uses the public samples, as does a problem that has no `test/`. `resamples` asks for that many
    bootstrap replicates of the score. `hidden` names more folders that no sandbox may show.

    Every fault of the submission, the data or the host is a verdict. Only misuse raises LeitaiError: a path
    that does not exist, or a problem.toml that is wrong.
    """
    problem = problem if isinstance(problem, Problem) else load_problem(Path(problem))
    problem = replace(problem, isolation=Isolation(unsandboxed, tuple(hidden)))
    protocol = protocol_of(problem.settings)
    if not Path(submission).exists():
        raise LeitaiError(f"There is no submission at {submission}. Give a ZIP, a folder or a result file.")
    usages: list[Usage] = []
    try:
        with _opened(protocol, Path(submission)) as contents, ExitStack() as cleanup:
            protocol.check_upload(contents)
            dataset = _dataset(problem, trial)
            protocol.check_data(dataset)
            predictions = protocol.predict(Judgement(dataset, contents, cleanup, usages))
            result = _scored(dataset, predictions, resamples)
    except JudgementError as fault:
        result = Result(fault.reason, fault.detail)
    except (LeitaiError, OSError) as error:
        result = Result(runs.JUDGE_FAILED, str(error))
    except ModuleNotFoundError:
        raise  # an extra is missing, and the caller knows how to say which
    except Exception as error:
        result = Result(runs.JUDGE_FAILED, repr(error), log=traceback.format_exc())
    return replace(
        result,
        seconds=sum(usage.seconds for usage in usages),
        memory_mb=max((usage.memory_mb for usage in usages), default=0.0),
        log="".join(usage.log for usage in usages) + result.log,
    )


def check_submission(settings: Settings, submission: Path) -> None:
    """Raise the refusal that `judge` would give, without test data and without unpacking anything."""
    protocol = protocol_of(settings)
    with _opened(protocol, submission) as contents:
        protocol.check_upload(contents)


def upload_limits(settings: Settings) -> UploadLimits:
    return protocol_of(settings).upload_limits


def _opened(protocol: Protocol, submission: Path) -> AbstractContextManager[Submission]:
    return open_submission(submission, protocol.upload_limits, bare=not protocol.runs_code)


def _dataset(problem: Problem, trial: bool) -> Dataset:
    if trial and not problem.samples.folder.is_dir():
        raise JudgementError(runs.NO_SAMPLES)
    if trial or (problem.samples.folder.is_dir() and not problem.test.folder.is_dir()):
        return problem.samples
    return problem.test


def _scored(dataset: Dataset, predictions: Path, resamples: int) -> Result:
    try:
        return grade(dataset, dataset.problem.scorer.measure(dataset, predictions), resamples)
    except (JudgementError, SandboxError, OSError):
        raise
    except LeitaiError as error:
        return Result(runs.BAD_DATA, str(error))
    except Exception as error:
        return Result(runs.BAD_SCORER, repr(error), log=traceback.format_exc())
