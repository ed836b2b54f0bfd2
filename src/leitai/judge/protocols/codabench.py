"""The `codabench` protocol: an imported task's programs, run at the paths that they expect."""

import re
import shlex
import shutil
from collections.abc import Mapping, Sequence
from itertools import accumulate
from pathlib import Path

import yaml

from leitai.judge.catalogue import runs, uploads
from leitai.judge.judgement import Judgement
from leitai.judge.problem import Dataset
from leitai.judge.protocol import Protocol
from leitai.judge.scorers.columns import Columns
from leitai.judge.scorers.script import QUOTED_LOG_CHARACTERS, require_finished
from leitai.judge.submission import Submission, refusal
from leitai.judge.verdict import JudgementError
from leitai.sandbox import MB, Box, Ending, Mount, Usage
from leitai.text import CHINESE, WESTERN, decode

# Under test/, because such programs often hold answers, and an entrant's download leaves that folder out.
INGESTION = "test/ingestion"
SCORING = "test/scoring"

APP = "/app"
METADATA_NAMES = ("metadata.yaml", "metadata")
LARGEST_METADATA_BYTES = 65_536
COMMAND_KEY = re.compile(r"^\s*command\s*:", re.MULTILINE)
CODE_SUFFIXES = (".py", ".ipynb", ".r", ".jl", ".sh")
# On Codabench a program can write into its data, to unzip it there for one. More than this is read-only.
LARGEST_COPY_BYTES = 64 * MB
PAGE_BYTES = 4096
FOLDERS = ("data", "output", "program", "shared")
PLACES = {
    "hidden": "input/ref",
    "ingestion_program": "program",
    "output": "output",
    "program": "program",
    "shared": "shared",
    "submission_program": "ingested_program",
    "tmp": "output",
}
RUN_PLACES = {**PLACES, "input": "input_data", "predictions": "output"}
SCORING_PLACES = {**PLACES, "input": "input", "predictions": "input/res"}


class Codabench(Protocol):
    def check_upload(self, submission: Submission) -> None:
        _own_command(submission)
        nested = [name for name in submission.files if name.partition("/")[2] in METADATA_NAMES]
        if nested and len({name.partition("/")[0] for name in submission.files}) == 1:
            submission.require(nested[0].partition("/")[2])

    def check_data(self, dataset: Dataset) -> None:
        _command_in(dataset.problem.folder / SCORING)
        if (dataset.problem.folder / INGESTION).is_dir():
            _command_in(dataset.problem.folder / INGESTION)

    def predict(self, judgement: Judgement) -> Path:
        submission, results = judgement.submission, judgement.scratch()
        runs_code = _own_command(submission) or (judgement.problem.folder / INGESTION).is_dir()
        if submission.files.keys().isdisjoint(METADATA_NAMES) or not runs_code:
            submission.extract(results)
        own = _run_own_command(judgement, results)
        ingestion = _run_ingestion(judgement, results)
        shutil.rmtree(results / "metadata", ignore_errors=True)  # a folder of that name would be in the way
        (results / "metadata").write_text(yaml.safe_dump(_timings(own, ingestion)))
        try:
            return _run_scoring(judgement, results)
        except JudgementError as fault:
            # Ingestion is expected to crash on result files. On code, its crash is the cause.
            is_code = own or any(name.lower().endswith(CODE_SUFFIXES) for name in submission.files)
            crashes = [usage for usage in (own, ingestion) if usage and usage.ending is Ending.FAILED]
            if is_code and crashes:
                detail = f"Its exit code was {crashes[0].exit_code}."
                raise JudgementError(runs.IMPORTED_CODE_CRASHED, detail) from None
            raise JudgementError(runs.IMPORTED_SCORER_FAILED, fault.detail) from None


def _run_own_command(judgement: Judgement, results: Path) -> Usage | None:
    command = _own_command(judgement.submission)
    if not command:
        return None
    box = _box(judgement, command, RUN_PLACES, {"input_data": judgement.dataset.inputs})
    judgement.submission.extract(box.work / "program")
    return _run_step(judgement, box, results)


def _run_ingestion(judgement: Judgement, results: Path) -> Usage | None:
    program = judgement.problem.folder / INGESTION
    if not program.is_dir():
        return None
    box = _box(judgement, _command_in(program), RUN_PLACES, {"input_data": judgement.dataset.inputs})
    _copy(program, box.work / "program")
    (box.work / "ingestion_program").symlink_to("program")
    judgement.submission.extract(box.work / "ingested_program")
    return _run_step(judgement, box, results)


def _run_step(judgement: Judgement, box: Box, results: Path) -> Usage:
    """Run with the results so far in /app/output. As on Codabench, a crash does not stop the scoring."""
    _copy(results, box.work / "output")
    usage = _run(box)
    judgement.usages.append(usage)
    if usage.ending is not Ending.FAILED:
        judgement.require_finished(usage)
    output = judgement.collect(box, "output")
    shutil.rmtree(results)
    _copy(output, results)
    return usage


def _run_scoring(judgement: Judgement, results: Path) -> Path:
    program = judgement.problem.folder / SCORING
    box = _box(judgement, _command_in(program), SCORING_PLACES, {"input/ref": judgement.dataset.answers})
    _copy(program, box.work / "program")
    _copy(results, box.work / "input/res")
    usage, scorer = _run(box), judgement.problem.scorer
    if usage.ending is not Ending.FAILED:
        require_finished(usage)
    output = box.collect("output")
    try:
        complete = isinstance(scorer, Columns) and scorer.values_in(output).keys() >= set(scorer.columns)
    except JudgementError as fault:
        raise JudgementError(fault.reason, f"{fault.detail}\n{usage.log[-QUOTED_LOG_CHARACTERS:]}") from None
    if not complete:  # many write their scores and then fail to draw a figure, which Codabench lets pass
        require_finished(usage)
    return output


def _box(
    judgement: Judgement, command: Sequence[str], places: Mapping[str, str], data: Mapping[str, Path]
) -> Box:
    names = "|".join(sorted(places, key=len, reverse=True))
    words = [re.sub(rf"\$({names})", lambda found: f"{APP}/{places[found[1]]}", word) for word in command]
    large = {place: folder for place, folder in data.items() if _is_large(folder)}
    mounts = [Mount(folder, place) for place, folder in large.items()]
    box = judgement.box(["sh", "-c", f'cd {APP}/program && exec "$@"', "sh", *words], mounts, alias=APP)
    for folder in FOLDERS:
        (box.work / folder).mkdir()
    for place in data.keys() - large.keys():
        _copy(data[place], box.work / place)
    return box


def _is_large(data: Path) -> bool:
    sizes = accumulate(path.stat().st_size + PAGE_BYTES for path in data.rglob("*"))
    return any(size > LARGEST_COPY_BYTES for size in sizes)


def _run(box: Box) -> Usage:
    for program in (box.work / "program").rglob("*"):
        program.chmod(0o755)
    return box.run()


def _copy(source: Path, target: Path) -> None:
    """Contents only: the sandbox's user must be able to write where the source was read-only."""
    target.mkdir(parents=True, exist_ok=True)
    for path in source.glob("*"):
        if path.is_dir():
            _copy(path, target / path.name)
        else:
            shutil.copyfile(path, target / path.name)


def _timings(own: Usage | None, ingestion: Usage | None) -> dict[str, float | None]:
    return {
        "exitCode": own.exit_code if own else None,
        "elapsedTime": timed.seconds if (timed := own or ingestion) else None,
        "ingestionExitCode": ingestion.exit_code if ingestion else None,
        "ingestionElapsedTime": ingestion.seconds if ingestion else None,
    }


def _command(metadata: bytes) -> list[str]:
    """Raises ValueError for a command that cannot be read. A file without one may hold any note."""
    text = decode(metadata, CHINESE, WESTERN) or ""
    try:
        document = yaml.safe_load(text)
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        if COMMAND_KEY.search(text):
            raise ValueError(error) from None
        return []
    command = document.get("command") if isinstance(document, dict) else None
    return shlex.split(command) if isinstance(command, str) and "\0" not in command else []


def _own_command(submission: Submission) -> list[str]:
    name = next((name for name in METADATA_NAMES if name in submission.files), None)
    if name is None:
        return []
    try:
        if submission.files[name].size <= LARGEST_METADATA_BYTES:
            return _command(submission.read(name))
    except ValueError:
        pass
    raise refusal(uploads.BAD_METADATA, name=name)


def _command_in(program: Path) -> list[str]:
    file = next((program / name for name in METADATA_NAMES if (program / name).is_file()), None)
    try:
        command = _command(file.read_bytes()) if file else []
    except ValueError as error:
        raise JudgementError(
            runs.BAD_SCORER, f"The {program.name} program's metadata cannot be read: {error}"
        ) from None
    if not command:
        raise JudgementError(
            runs.BAD_SCORER, f"The {program.name} program needs a metadata.yaml with a command."
        )
    return command
