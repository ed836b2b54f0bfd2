"""The job that judges a submission, and the storing of its one result."""

import errno
import math
import os
import shutil
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

import numpy as np
from django.conf import settings
from django.db.models import F

from leitai.errors import LeitaiError, missing_extra
from leitai.judge import Result, Verdict, judge
from leitai.judge.catalogue import runs
from leitai.judge.protocols.match import TRIAL_GAMES
from leitai.site.jobs.line import enqueue
from leitai.site.locks import locked
from leitai.site.problems.cache import folder_of
from leitai.site.problems.models import Problem, Version, needs_gpu
from leitai.site.storage import fetch, scratch
from leitai.site.submissions.models import FAULTS_BEFORE_HOLD, Fault, Judgement, Status, Submission
from leitai.site.submissions.signals import results_changed

MOST_STARTS = 10  # an upload that takes its worker down every time must not block the line for ever
PARTS_KEPT = 200
LOW_DISK_BYTES = 4 * 2**20
REPLICATE_TYPE = "<f4"


def queue_judgement(submission: Submission) -> None:
    judgement = submission.judgements.get_or_create(rejudge=None)[0]
    enqueue(
        judge_upload,
        judgement.pk,
        owner=f"user:{submission.user_id}",
        subject=submission.job_subject,
        gpu=needs_gpu(submission.problem.rules),
        lengthy=not submission.trial and is_lengthy(submission.problem.rules),
    )


def is_lengthy(rules: Mapping[str, Any]) -> bool:
    """Whether a judgement is a series of games, longer than a trial's."""
    return rules.get("protocol") == "match" and int(rules["match"].get("games", 0)) > TRIAL_GAMES


def is_held(submission: Submission) -> bool:
    faults = Fault.objects.filter(user=submission.user_id, problem=submission.problem_id)
    return not submission.trial and faults.filter(count__gte=FAULTS_BEFORE_HOLD).exists()


def judge_upload(judgement_id: int) -> None:
    """The job for a new upload."""
    while judgement := _begin(judgement_id):
        submission = judgement.submission
        version = submission.problem.version
        assert version is not None  # an upload is accepted only once there is one
        result = run_judgement(judgement, version)
        with locked("results"):
            problem = Problem.objects.filter(pk=submission.problem_id).first()
            if problem is None or problem.version_id != version.pk:
                continue  # the data was corrected in mid-run
            if fill(judgement, version, result):
                submission.refresh_from_db()
                submission.problem = problem
                adopt(submission, judgement)
                _note_fault(submission)
                results_changed.send(Submission, problem=problem, submission=submission)
            return


def _begin(judgement_id: int) -> Judgement | None:
    """Nothing, for an upload that has its result already, was cancelled, or waits for an organiser."""
    pending = Judgement.objects.filter(pk=judgement_id, verdict="")
    with locked("results"):
        judgement = pending.select_related("submission__problem__version").first()
        if judgement is None:
            return None
        submission = judgement.submission
        if submission.status == Status.CANCELLED or (
            submission.status == Status.QUEUED and is_held(submission)
        ):
            return None
        Submission.objects.filter(pk=submission.pk).update(status=Status.RUNNING)
    return judgement


def run_judgement(judgement: Judgement, version: Version) -> Result:
    """A full disk or an unreachable store raises, so that the job waits and runs again at no cost."""
    if judgement.starts >= MOST_STARTS:
        return Result(runs.JUDGE_FAILED, f"Its run was cut short {MOST_STARTS} times. See the workers' logs.")
    submission = judgement.submission
    _require_room()
    try:
        folder = folder_of(version)
        with scratch() as private:
            upload = fetch(submission.upload, private / submission.filename)
            Judgement.objects.filter(pk=judgement.pk).update(starts=F("starts") + 1)
            result = judge(
                folder,
                upload,
                trial=submission.trial,
                resamples=submission.resamples,
                hidden=[settings.DATA_FOLDER],
            )
    except (LeitaiError, FileNotFoundError, ModuleNotFoundError) as error:
        return Result(runs.JUDGE_FAILED, missing_extra(error) or str(error))
    if result.verdict in (Verdict.DE, Verdict.IE):
        _require_room()
    return result


def _require_room() -> None:
    if shutil.disk_usage(settings.DATA_FOLDER).free < LOW_DISK_BYTES:
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def fill(judgement: Judgement, version: Version, result: Result) -> bool:
    """Write the result, unless another run of the same job already has."""
    lowest_first = sorted(result.parts, key=lambda part: (not part.note, _finite(part.score) or 0))
    values = {
        "version": version,
        "verdict": result.verdict.value,
        "reason_en": result.reason.en,
        "reason_zh": result.reason.zh,
        "public_score": result.public_score,
        "public_metrics": _finite_values(result.public_metrics),
        "public_replicates": _packed(result.public_replicates),
        "private_score": result.score,
        "private_metrics": _finite_values(result.metrics),
        "private_replicates": _packed(result.replicates),
        "charts": [
            asdict(chart) | {"series": {name: list(map(_finite, row)) for name, row in chart.series.items()}}
            for chart in result.charts
        ],
        "seconds": result.seconds,
        "memory_mb": result.memory_mb,
        "detail": _storable(result.detail),
        "parts": [
            {"name": _storable(part.name), "score": _finite(part.score), "note": _storable(part.note)}
            for part in lowest_first[:PARTS_KEPT]
        ],
        "log": _storable(result.log),
    }
    for name, value in values.items():
        setattr(judgement, name, value)
    return bool(Judgement.objects.filter(pk=judgement.pk, verdict="").update(**values))


def adopt(submission: Submission, judgement: Judgement) -> None:
    submission.judgement, submission.status, submission.verdict = judgement, Status.DONE, judgement.verdict
    submission.public_score, submission.private_score = judgement.public_score, judgement.private_score
    submission.version = None if submission.trial else judgement.version
    submission.save(
        update_fields=["judgement", "version", "status", "verdict", "public_score", "private_score"]
    )


def release(fault: Fault) -> None:
    """An organiser has looked: forget the faults, and let held uploads run."""
    with locked("results"):
        held = Submission.objects.filter(user=fault.user_id, problem=fault.problem_id, status=Status.QUEUED)
        if Fault.objects.filter(pk=fault.pk).delete()[0]:
            for submission in held.order_by("id"):
                queue_judgement(submission)


def _note_fault(submission: Submission) -> None:
    if submission.verdict in (Verdict.DE, Verdict.IE):
        fault, _ = Fault.objects.get_or_create(
            user_id=submission.user_id, problem=submission.problem, defaults={"latest": submission}
        )
        # A trial sees no hidden data, so it tells the organiser and holds nothing.
        fault.count, fault.latest = fault.count + (not submission.trial), submission
        fault.save()


def _packed(replicates: Sequence[float]) -> bytes:
    return np.asarray(replicates, REPLICATE_TYPE).tobytes()


def _finite(value: float | None) -> float | None:
    """JSON has no NaN."""
    return float(value) if value is not None and math.isfinite(value) else None


def _finite_values(values: Mapping[str, float]) -> dict[str, float | None]:
    return {name: _finite(value) for name, value in values.items()}


def _storable(text: str) -> str:
    """A run can print what a database refuses: NUL, and bytes that are not UTF-8."""
    return text.replace("\0", "␀").encode(errors="replace").decode()
