"""Imports a Codabench bundle: a problem for each task, and a contest for the phases."""

import posixpath
import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import tomli_w

from leitai.errors import LeitaiError
from leitai.judge.archive import open_submission, unpack
from leitai.judge.authoring.bundle import DESCRIPTION, Bundle, Phase, Task, bundle_root, parse_bundle
from leitai.judge.authoring.folders import new_folder
from leitai.judge.authoring.maltium import DATA_LIMITS
from leitai.judge.checking import check_problem
from leitai.judge.problem import SETTINGS_FILE, store_seed
from leitai.judge.protocols.codabench import INGESTION, SCORING

MEMORY_MB = 4096  # a bundle states no limit
LATEST_COUNTS = ("Force_Last", "Force_Latest_Multiple")
# Settings that change something on Codabench when they are set, and have no counterpart here.
LEFT_BEHIND = (
    "image contact_email reward fact_sheet queue enable_detailed_results make_programs_available "
    "make_input_data_available auto_migrate_to_this_phase hide_score_output hidden"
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


class _Importer:
    def __init__(self, bundle: Bundle, root: Path, packages: Sequence[str]) -> None:
        self.bundle, self.root, self.packages = bundle, root, packages
        self.remarks: list[str] = []
        indexed = all(phase.index is not None for phase in bundle.phases)
        self.phases = sorted(bundle.phases, key=lambda phase: (phase.index or 0) if indexed else 0)
        indexes = [task.index for task in bundle.tasks]
        if len(set(indexes)) < len(indexes):
            raise LeitaiError(f"Two tasks in {DESCRIPTION} have the same index. Give each its own.")
        if unknown := {index for phase in self.phases for index in phase.tasks} - set(indexes):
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
        phases = [phase for phase in self.phases if task.index in phase.tasks]
        self._copy(task.scoring_program, folder / SCORING)
        self._copy(task.ingestion_program, folder / INGESTION)
        self._copy(task.input_data, folder / "test/input")
        self._copy(task.reference_data, folder / "test/output")
        for phase in phases[:1]:
            self._copy(phase.public_data, folder / "public/data", needed=False)
            self._copy(phase.starting_kit, folder / "public/starting-kit", needed=False)
        for phase in phases[1:]:
            if {phase.public_data, phase.starting_kit} - {
                None,
                phases[0].public_data,
                phases[0].starting_kit,
            }:
                self.remarks.append(
                    f"Not carried over: the downloads of {phase.name}, which reuses task {task.index}."
                )
        for solution in self.bundle.solutions:
            if task.index in solution.tasks:
                self._copy(solution.path, folder / f"solutions/solution-{solution.index}", needed=False)
        pages = [f"## {page.title}\n\n{self._text(page.file)}" for page in self.bundle.pages]
        (folder / "statement.md").write_text("\n\n".join([task.description, *pages]).strip() + "\n", "utf-8")
        (folder / SETTINGS_FILE).write_text(tomli_w.dumps(self._settings(task, phases)), encoding="utf-8")
        store_seed(folder)
        if errors := check_problem(folder, solutions=False).errors:
            raise LeitaiError(f"Task {task.index} cannot be imported. {errors[0]}")

    def _settings(self, task: Task, phases: list[Phase]) -> dict[str, Any]:
        limits = {phase.execution_time_limit for phase in phases or self.phases}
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
        columns = {column.index: column for column in sorted(board.columns, key=lambda column: column.index)}
        used = {
            board.primary_index,
            *(index for column in board.columns for index in column.computation_indexes),
        }
        if unknown := used - columns.keys():
            raise LeitaiError(
                f"The leaderboard uses column {min(unknown)}, which {DESCRIPTION} does not define."
            )
        primary = columns[board.primary_index]
        return {
            "name": "codabench",
            "key": primary.key,
            "direction": "higher" if primary.sorting == "desc" else "lower",
            "columns": [column.key for column in columns.values()],
            "computed": {
                column.key: {
                    "by": column.computation,
                    "of": [columns[i].key for i in column.computation_indexes],
                }
                for column in columns.values()
                if column.computation
            },
        }

    def contest(self) -> dict[str, Any]:
        contest: dict[str, Any] = {"title": self.bundle.title, "timezone": "UTC"}
        if self.bundle.description:
            contest["description"] = self.bundle.description
        if self.bundle.terms:
            contest["rules"] = self._text(self.bundle.terms)
        if self.bundle.leaderboards[0].submission_rule in LATEST_COUNTS:
            contest["counts"] = "latest"
        contest["phase"] = [self._phase(number, phase) for number, phase in enumerate(self.phases, 1)]
        return contest

    def _phase(self, number: int, phase: Phase) -> dict[str, Any]:
        table = {
            "name": phase.name or f"Phase {number}",
            "problems": [f"task-{index}" for index in phase.tasks],
            "start": phase.start.replace(tzinfo=None),
            "end": phase.end and phase.end.replace(tzinfo=None),
            "per_day": phase.max_submissions_per_day,
            "total": phase.max_submissions,
        }
        return {key: value for key, value in table.items() if value}

    def dates(self) -> Iterator[str]:
        for number, phase in enumerate(self.phases, 1):
            end = f"to {phase.end:%Y-%m-%d %H:%M:%S} UTC" if phase.end else "with no end"
            yield f"{phase.name or f'Phase {number}'}: from {phase.start:%Y-%m-%d %H:%M:%S} UTC {end}."

    def left_behind(self) -> Iterator[str]:
        board = self.bundle.leaderboards[0]
        for section in (self.bundle, *self.phases, board, *board.columns):
            for key in LEFT_BEHIND.split():
                if (section.model_extra or {}).get(key):
                    yield f"Not carried over: {key}."
        if len(self.bundle.leaderboards) > 1:
            yield "Not carried over: every leaderboard but the first. Codabench ignores them too."
        if len(board.columns) > 1:
            yield "Not carried over: ties broken by the other columns. Here the earlier upload ranks first."
        if any(len(phase.tasks) > 1 for phase in self.phases):
            yield "Not carried over: one upload for several tasks. Here each task takes its own."
        if self.packages:
            yield f"The default runtime with {', '.join(self.packages)} replaces {self.bundle.docker_image}."
        else:
            yield f"Runs use {self.bundle.docker_image}, on Podman or Docker. --package avoids that."

    def _path(self, name: str) -> Path | None:
        relative = posixpath.normpath(name.replace("\\", "/"))
        if relative.startswith(("/", "..")) or ":" in relative:
            raise LeitaiError(f"{DESCRIPTION} names {name}, which is outside the bundle.")
        # Bundles are often edited with their ZIPs unpacked, or the other way round.
        spellings = (relative, f"{relative}.zip", relative.removesuffix(".zip"))
        return next((self.root / spelling for spelling in spellings if (self.root / spelling).exists()), None)

    def _text(self, name: str) -> str:
        path = self._path(name)
        if path is None or not path.is_file():
            self.remarks.append(f"Not carried over: {name}, which is not in the bundle.")
            return ""
        return path.read_text(encoding="utf-8-sig", errors="replace").strip()

    def _copy(self, name: str | None, target: Path, *, needed: bool = True) -> None:
        if name is None:
            return
        path = self._path(name)
        if path is None and needed:
            raise LeitaiError(
                f"{name} is not in the bundle, or is empty. If it is a key on the original server, "
                "import a dump of the competition that includes its files."
            )
        if path is None:
            self.remarks.append(f"Not carried over: {name}, which is not in the bundle.")
        elif path.is_dir():
            shutil.copytree(path, target)
        elif path.suffix.lower() == ".zip":
            unpack(path, target, DATA_LIMITS)
        else:
            target.mkdir(parents=True)
            shutil.copyfile(path, target / path.name)
