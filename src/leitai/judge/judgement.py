"""One judgement in progress: what a protocol is given to work with."""

from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from leitai.judge.catalogue import runs
from leitai.judge.problem import Dataset, Problem, files_under
from leitai.judge.submission import Submission
from leitai.judge.verdict import JudgementError
from leitai.sandbox import MB, Box, Caps, Ending, Job, Mount, Usage, reserve_cores
from leitai.sandbox.outputs import OutputError
from leitai.sandbox.scratch import scratch_folder

SCRATCH_MB = 1024
OUTPUT_BYTES_PER_ANSWER_BYTE = 4  # 64-bit predictions of 16-bit answers

REASONS = {
    Ending.OUT_OF_MEMORY: runs.OUT_OF_MEMORY,
    Ending.OUT_OF_TIME: runs.OUT_OF_TIME,
    Ending.DISK_FULL: runs.DISK_FULL,
    Ending.FAILED: runs.CRASHED,
}


@dataclass
class Judgement:
    dataset: Dataset
    submission: Submission
    cleanup: ExitStack  # closed when the result is complete
    usages: list[Usage] = field(default_factory=list)

    @property
    def problem(self) -> Problem:
        return self.dataset.problem

    @cached_property
    def cores(self) -> tuple[int, ...]:
        _ = self.problem.runtime  # it may have to be built, and no core should wait for that
        return self.cleanup.enter_context(reserve_cores(self.problem.settings.limits.cores))

    @cached_property
    def caps(self) -> Caps:
        """The problem's limits. The submission's own files come on top of the disk that it may fill."""
        limits, answers = self.problem.settings.limits, self.dataset.answers
        disk_mb = limits.disk_mb
        if disk_mb is None:
            answer_bytes = sum((answers / name).stat().st_size for name in files_under(answers))
            disk_mb = SCRATCH_MB + OUTPUT_BYTES_PER_ANSWER_BYTE * answer_bytes // MB
        page = 4096
        own_mb = sum(member.size + page for member in self.submission.files.values()) // MB + 1
        return Caps(limits.seconds, limits.memory_mb, limits.processes, disk_mb + own_mb, limits.log_kb)

    def box(
        self,
        command: Sequence[str],
        mounts: Sequence[Mount] = (),
        *,
        caps: Caps | None = None,
        dialogue: bool = False,
        environment: Mapping[str, str] | None = None,
        alias: str | None = None,
    ) -> Box:
        """A fresh sandbox on the problem's runtime, not yet started, that lasts as long as the judgement."""
        job = Job(
            command,
            self.cores,
            caps or self.caps,
            mounts=mounts,
            environment=environment or {},
            dialogue=dialogue,
            alias=alias,
        )
        return self.cleanup.enter_context(self.problem.box(job))

    def scratch(self) -> Path:
        """An empty host folder that lasts as long as the judgement."""
        return self.cleanup.enter_context(scratch_folder())

    def account(self, usage: Usage) -> None:
        """Add a run's time, memory and log to the result, and end the judgement if the run failed."""
        self.usages.append(usage)
        self.require_finished(usage)

    def require_finished(self, usage: Usage) -> None:
        if usage.ending is not Ending.FINISHED:
            limits = self.problem.settings.limits
            detail = {
                Ending.OUT_OF_MEMORY: f"The limit is {limits.memory_mb:,} MB.",
                Ending.OUT_OF_TIME: f"The limit is {limits.seconds:g} s.",
            }.get(usage.ending, f"Its exit code was {usage.exit_code}.")
            raise JudgementError(REASONS[usage.ending], detail)

    def collect(self, box: Box, folder: str) -> Path:
        try:
            return box.collect(folder)
        except OutputError as error:
            raise JudgementError(runs.NO_OUTPUT, f"The folder {folder} {error}.") from None
