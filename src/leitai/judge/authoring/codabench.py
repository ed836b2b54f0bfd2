"""Imports a Codabench bundle: a problem for each task, and a contest for the phases."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import tomli_w

from leitai.errors import LeitaiError
from leitai.judge.archive import open_submission
from leitai.judge.authoring.bundle import (
    DESCRIPTION,
    Bundle,
    Column,
    Phase,
    Solution,
    Task,
    bundle_root,
    parse_bundle,
)
from leitai.judge.authoring.bundle_files import BundleFiles
from leitai.judge.authoring.folders import new_folder
from leitai.judge.authoring.maltium import DATA_LIMITS
from leitai.judge.checking import check_problem
from leitai.judge.problem import SETTINGS_FILE, store_seed
from leitai.judge.protocols.codabench import INGESTION, SCORING

MEMORY_MB = 4096  # a bundle states no limit
AVERAGE_RANK = "avg_rank"  # a column that depends on everyone's scores
LARGEST_QUOTA = 1_000_000  # that a contest file takes; a larger one is meant as none
LATEST_COUNTS = ("Force_Last", "Force_Latest_Multiple")
# Settings that change something on Codabench when they are set, and have no counterpart here.
LEFT_BEHIND = (
    "image contact_email reward fact_sheet queue enable_detailed_results make_programs_available "
    "make_input_data_available auto_migrate_to_this_phase hide_score_output "
    "accepts_only_result_submissions"
)


def import_codabench(source: Path, out: Path, packages: Sequence[str] = ()) -> list[str]:
    with new_folder(out) as draft, TemporaryDirectory(dir=draft.parent, prefix=".leitai-") as scratch:
        with open_submission(source, DATA_LIMITS) as contents:
            root = Path(scratch, bundle_root(contents) or "")
            contents.extract(Path(scratch))
        importer = _Importer(parse_bundle((root / DESCRIPTION).read_bytes()), root, packages)
        for task in importer.bundle.tasks:
            importer.write_task(task, draft / f"task-{task.index}")
        (draft / "contest.toml").write_text(tomli_w.dumps(importer.contest()), encoding="utf-8")
        return [*importer.dates(), *dict.fromkeys([*importer.remarks, *importer.left_behind()])]


def _named(phases: list[Phase]) -> dict[str, Phase]:
    """In their order. Here, unlike on Codabench, each needs a name of its own."""
    indexed = all(phase.index is not None for phase in phases)
    named: dict[str, Phase] = {}
    for number, phase in enumerate(sorted(phases, key=lambda one: (one.index or 0) if indexed else 0), 1):
        name = phase.name or f"Phase {number}"
        while name in named:
            name += f" {number}"
        named[name] = phase
    return named


def _numbered(solutions: list[Solution]) -> Iterable[tuple[int, Solution]]:
    """By their indexes, unless two share one."""
    by_index = {solution.index: solution for solution in solutions}
    return by_index.items() if len(by_index) == len(solutions) else enumerate(solutions)


class _Importer:
    def __init__(self, bundle: Bundle, root: Path, packages: Sequence[str]) -> None:
        self.bundle, self.packages = bundle, packages
        self.remarks: list[str] = []
        self.files = BundleFiles(root, self.remarks)
        self.phases = _named(bundle.phases)
        indexes = [task.index for task in bundle.tasks]
        if len(set(indexes)) < len(indexes):
            raise LeitaiError(f"Two tasks in {DESCRIPTION} have the same index. Give each its own.")
        if unknown := {index for phase in bundle.phases for index in phase.tasks} - set(indexes):
            raise LeitaiError(f"A phase uses task {min(unknown)}, which {DESCRIPTION} does not define.")

    def write_task(self, task: Task, folder: Path) -> None:
        if task.scoring_program is None:
            raise LeitaiError(
                f"Task {task.index} has no scoring program, or is kept on the original server. "
                "Import a dump of the competition that includes its files."
            )
        if task.ingestion_only_during_scoring:
            raise LeitaiError(
                f"Task {task.index} sets ingestion_only_during_scoring, under which a submission can read "
                "the answers and write its own score. Drop it, and let ingestion write predictions to a file."
            )
        phases = [phase for phase in self.phases.values() if task.index in phase.tasks]
        self.files.copy(task.scoring_program, folder / SCORING)
        self.files.copy(task.ingestion_program, folder / INGESTION)
        self.files.copy(task.input_data, folder / "test/input")
        self.files.copy(task.reference_data, folder / "test/output")
        for phase in phases[:1]:
            self.files.copy_if_sound(phase.public_data, folder / "public/data")
            self.files.copy_if_sound(phase.starting_kit, folder / "public/starting-kit")
        for phase in phases[1:]:
            if {phase.public_data, phase.starting_kit} - {
                None,
                phases[0].public_data,
                phases[0].starting_kit,
            }:
                self.remarks.append(
                    f"Not carried over: the downloads of {phase.name}, which reuses task {task.index}."
                )
        for number, solution in _numbered(self.bundle.solutions):
            if task.index in solution.tasks:
                self.files.copy_if_sound(solution.path, folder / f"solutions/solution-{number}")
        pages = [f"## {page.title}\n\n{self.files.text(page.file)}" for page in self.bundle.pages]
        (folder / "statement.md").write_text("\n\n".join([task.description, *pages]).strip() + "\n", "utf-8")
        (folder / SETTINGS_FILE).write_text(tomli_w.dumps(self._settings(task, phases)), encoding="utf-8")
        store_seed(folder)
        if errors := check_problem(folder, solutions=False).errors:
            raise LeitaiError(f"Task {task.index} cannot be imported. {errors[0]}")

    def _settings(self, task: Task, phases: list[Phase]) -> dict[str, Any]:
        limits = {phase.execution_time_limit for phase in phases or self.bundle.phases}
        if len(limits) > 1:
            self.remarks.append(
                f"Task {task.index} has the longest of its phases' time limits, {max(limits):g} s."
            )
        return {
            "title": task.name or self.bundle.title,
            "protocol": "codabench",
            "metric": self._metric(),
            "limits": {"seconds": max(limits), "memory_mb": MEMORY_MB},
            "runtime": {"packages": list(self.packages)}
            if self.packages
            else {"image": self.bundle.docker_image},
        }

    def _metric(self) -> dict[str, Any]:
        board = self.bundle.leaderboards[0]
        primary = self._column(board.primary_index)
        if primary.computation == AVERAGE_RANK:
            primary = self._column(next(iter(primary.computation_indexes), None))
            self.remarks.append(
                f"Not carried over: ranking by average rank. Here {primary.key} ranks entries."
            )
        if primary.hidden:
            self.remarks.append(f"Not carried over: hiding {primary.key}, which is the score.")
        columns = sorted(
            (column for column in board.columns if column.computation != AVERAGE_RANK),
            key=lambda column: column.index,
        )
        hidden = [column.key for column in columns if column.hidden and column is not primary]
        return {
            "name": "codabench",
            "key": primary.key,
            "direction": "higher" if primary.sorting == "desc" else "lower",
            "columns": [column.key for column in columns],
            **({"hidden": hidden} if hidden else {}),
            "computed": {
                column.key: {
                    "by": column.computation,
                    "of": [self._column(index).key for index in column.computation_indexes],
                }
                for column in columns
                if column.computation
            },
        }

    def _column(self, index: int | None) -> Column:
        """With no index, the first."""
        found = [one for one in self.bundle.leaderboards[0].columns if index in (None, one.index)]
        if not found:
            raise LeitaiError(f"The leaderboard uses column {index}, which {DESCRIPTION} does not define.")
        return min(found, key=lambda column: column.index)

    def contest(self) -> dict[str, Any]:
        contest: dict[str, Any] = {"title": self.bundle.title, "timezone": "UTC"}
        aims = [f"**{name}.** {one.description}" for name, one in self.phases.items() if one.description]
        if description := "\n\n".join([self.bundle.description, *aims]).strip():
            contest["description"] = description
        if self.bundle.terms:
            contest["rules"] = self.files.text(self.bundle.terms)
        if self.bundle.leaderboards[0].submission_rule in LATEST_COUNTS:
            contest["counts"] = "latest"
        if self.bundle.registration_auto_approve is False:
            contest["approve_entrants"] = True
        if not self.bundle.forum_enabled:
            contest["discussion"] = False
        contest["phase"] = [self._phase(name, phase) for name, phase in self.phases.items()]
        return contest

    def _phase(self, name: str, phase: Phase) -> dict[str, Any]:
        quotas = {"per_day": phase.max_submissions_per_day, "total": phase.max_submissions}
        table = {
            "name": name,
            "problems": [f"task-{index}" for index in dict.fromkeys(phase.tasks)],
            "start": phase.start.replace(tzinfo=None),
            "end": phase.end and phase.end.replace(tzinfo=None),
            **{key: quota for key, quota in quotas.items() if quota <= LARGEST_QUOTA},
        }
        return {key: value for key, value in table.items() if value}

    def dates(self) -> Iterator[str]:
        for name, phase in self.phases.items():
            end = f"to {phase.end:%Y-%m-%d %H:%M:%S} UTC" if phase.end else "with no end"
            yield f"{name}: from {phase.start:%Y-%m-%d %H:%M:%S} UTC {end}."

    def left_behind(self) -> Iterator[str]:
        board = self.bundle.leaderboards[0]
        for section in (self.bundle, *self.bundle.phases):
            for key in LEFT_BEHIND.split():
                if (section.model_extra or {}).get(key):
                    yield f"Not carried over: {key}."
        if board.hidden:
            yield "Not carried over: hiding the leaderboard. A phase's `freeze` keeps uploads off the board."
        for column in board.columns:
            if column.computation == AVERAGE_RANK:
                yield f"Not carried over: {column.key}, which is an average of ranks."
        if not self.bundle.auto_run_submissions:
            yield "Not carried over: auto_run_submissions. Here every upload runs by itself."
        if self.bundle.registration_auto_approve is None:
            yield "Anyone can join. To admit each entrant, as Codabench would, set approve_entrants = true."
        if len(self.bundle.leaderboards) > 1:
            yield "Not carried over: every leaderboard but the first. Codabench ignores them too."
        if len(board.columns) > 1:
            yield "Not carried over: ties broken by the other columns. Here the earlier upload ranks first."
        if any(len(phase.tasks) > 1 for phase in self.bundle.phases):
            yield "Not carried over: one upload for several tasks. Here each task takes its own."
        if self.packages:
            yield f"The default runtime with {', '.join(self.packages)} replaces {self.bundle.docker_image}."
        else:
            yield f"Runs use {self.bundle.docker_image}, on Podman or Docker. --package avoids that."
