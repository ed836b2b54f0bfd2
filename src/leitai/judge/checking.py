"""Checks a problem as its author would want: the data, the scorer, and every solution's verdict."""

import math
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from packaging.requirements import Requirement
from pydantic import TypeAdapter, ValidationError

from leitai.errors import LeitaiError
from leitai.judge.judging import judge
from leitai.judge.problem import (
    PINS_FILE,
    SEED_FILE,
    Problem,
    ProblemError,
    is_clutter,
    load_problem,
    store_seed,
)
from leitai.judge.protocols import protocol_of
from leitai.judge.result import Result
from leitai.judge.settings import Table
from leitai.judge.verdict import JudgementError, Verdict
from leitai.sandbox import runtime_for

EXPECTATIONS_FILE = "solutions/expected.toml"
SCORE_TOLERANCE = 0.005  # a score may be written as it is shown, to two decimals


class Expectation(Table):
    verdict: Verdict = Verdict.OK
    score: float | None = None
    at_least: float | None = None
    at_most: float | None = None

    def complaint(self, result: Result) -> str:
        if result.verdict != self.verdict:
            return f"got {result.verdict} and not {self.verdict}. {result.message}"
        score = math.nan if result.score is None else result.score
        if self.score is not None and not abs(score - self.score) <= SCORE_TOLERANCE:
            return f"scored {score:.2f} and not {self.score:g}."
        if self.at_least is not None and not score >= self.at_least:
            return f"scored {score:.2f}, below {self.at_least:g}."
        if self.at_most is not None and not score <= self.at_most:
            return f"scored {score:.2f}, above {self.at_most:g}."
        return ""


@dataclass(frozen=True)
class CheckedSolution:
    name: str
    result: Result
    complaint: str  # empty when the result is as expected


@dataclass(frozen=True)
class Report:
    errors: tuple[str, ...] = ()
    remarks: tuple[str, ...] = ()
    solutions: tuple[CheckedSolution, ...] = ()


def check_problem(folder: Path, solutions: bool = True, *, unsandboxed: bool = False) -> Report:
    try:
        problem = load_problem(folder)
        remarks = tuple(dict.fromkeys(_data_remarks(problem)))
        checked = tuple(_check_solutions(problem, unsandboxed)) if solutions else ()
    except JudgementError as fault:
        return Report(errors=(fault.detail or fault.reason.en,))
    except LeitaiError as error:
        return Report(errors=(str(error),))
    errors = tuple(f"solutions/{one.name} {one.complaint}" for one in checked if one.complaint)
    return Report(errors, remarks, checked)


def prepare(folder: Path) -> Problem:
    """Make a problem ready to host: fix its seed, and build and pin its runtime."""
    problem = load_problem(folder)
    if problem.test.folder.is_dir() and not (folder / SEED_FILE).exists():
        store_seed(folder, problem.seed)
    if problem.settings.runtime.image:
        return problem  # each worker pulls it before its first run
    if protocol_of(problem.settings).runs_code or problem.settings.metric.name == "script":
        if not _pins_suit(problem):
            (folder / PINS_FILE).unlink()
        pins = runtime_for(problem.packages).pins
        (folder / PINS_FILE).write_text("".join(f"{pin}\n" for pin in pins), encoding="utf-8")
    return problem


def _pins_suit(problem: Problem) -> bool:
    """False when the author has since asked for a version other than the pinned one."""
    wanted = problem.settings.runtime.packages
    pinned = dict(pin.lower().partition("==")[::2] for pin in problem.packages[len(wanted) :])
    return all(
        requirement.specifier.contains(pinned[requirement.name.lower()], prereleases=True)
        for requirement in map(Requirement, wanted)
        if requirement.name.lower() in pinned
    )


def _data_remarks(problem: Problem) -> Iterator[str]:
    protocol = protocol_of(problem.settings)
    datasets = [dataset for dataset in (problem.test, problem.samples) if dataset.folder.is_dir()]
    for dataset in datasets or [problem.test]:
        protocol.check_data(dataset)
        yield from problem.scorer.check(dataset)
    if problem.samples not in datasets:
        yield "There is no samples/ folder, so entrants can make no trial run and cannot judge at home."
    if not any(problem.folder.glob("statement*.md")):
        yield "There is no statement.md, so the problem's page will be empty."


def _check_solutions(problem: Problem, unsandboxed: bool) -> Iterator[CheckedSolution]:
    expected = _expectations(problem.folder / EXPECTATIONS_FILE)
    paths = {
        path.name: path
        for path in sorted(problem.folder.glob("solutions/[!.]*"))
        if path.suffix.lower() not in (".toml", ".md") and not is_clutter(path.name)
    }
    if missing := expected.keys() - paths.keys():
        raise ProblemError(f"{EXPECTATIONS_FILE} names {min(missing)}, which is not in solutions/.")
    for name, path in paths.items():
        result = judge(problem, path, unsandboxed=unsandboxed)
        yield CheckedSolution(name, result, expected.get(name, Expectation()).complaint(result))


def _expectations(file: Path) -> dict[str, Expectation]:
    try:
        tables = tomllib.loads(file.read_text(encoding="utf-8-sig")) if file.exists() else {}
        return TypeAdapter(dict[str, Expectation]).validate_python(tables)
    except ValidationError as error:
        fault = error.errors()[0]
        place = ".".join(map(str, fault["loc"]))
        raise ProblemError(f"Correct {EXPECTATIONS_FILE}. {place}: {fault['msg']}.") from None
    except UnicodeDecodeError:
        raise ProblemError(f"{EXPECTATIONS_FILE} is not UTF-8 text. Save it as UTF-8.") from None
    except ValueError as error:
        raise ProblemError(f"{EXPECTATIONS_FILE} is not valid TOML: {error}.") from None
