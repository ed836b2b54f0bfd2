"""DBOS, which gives each job to exactly one worker, and hands a dead worker's job to another."""

import logging
import sqlite3
import threading
from contextlib import closing
from datetime import timedelta
from typing import Any

import sqlalchemy
from dbos import DBOS, DBOSConfig, SetEnqueueOptions, SetWorkflowID
from django.conf import settings
from django.db import connection
from django.db.models.functions import Now
from django.utils import timezone
from django.utils.module_loading import import_string

from leitai.site.environment import database_url
from leitai.site.folder import setup_lock
from leitai.site.jobs.lengthy import unpark
from leitai.site.jobs.models import Job

logger = logging.getLogger(__name__)

# By whether the workers that take from it have a GPU. Each takes from one, so none can hold two jobs.
QUEUES = {False: "jobs", True: "gpu-jobs"}
# Fixed, because DBOS strands the queued jobs of any other version. A workflow holds only a job's id.
WORKFLOW_VERSION = "1"
LONGEST_RETRY_SECONDS = 20
KEEP_FINISHED = timedelta(hours=1)
ENDED = ["SUCCESS", "ERROR", "CANCELLED", "MAX_RECOVERY_ATTEMPTS_EXCEEDED"]

busy = threading.Lock()  # held while this process runs a job


def launch(worker: str, gpu: bool) -> None:
    config: DBOSConfig = {
        "name": "leitai",
        "executor_id": worker,
        "application_version": WORKFLOW_VERSION,
        "log_level": "ERROR",
    }
    with setup_lock():
        if url := database_url():
            config["system_database_url"] = url.replace("postgres://", "postgresql://", 1)
        else:
            config["system_database_url"] = _sqlite_url()
        DBOS(config=config)
        DBOS.listen_queues([QUEUES[gpu]])
        DBOS.launch()
        DBOS.register_queue(QUEUES[gpu], worker_concurrency=1)


def _sqlite_url() -> str:
    path = settings.CACHE_FOLDER / "jobs.sqlite3"
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA journal_mode=WAL")

    # What a power cut takes from this file is offered again from the Job table, so it need not wait for disk.
    @sqlalchemy.event.listens_for(sqlalchemy.Engine, "connect")
    def relax(database: sqlite3.Connection, _: Any) -> None:
        database.execute("PRAGMA synchronous=NORMAL")

    return f"sqlite:///{path}"


def offer(job: Job, gpu: bool) -> None:
    """Put a job on DBOS's queue. Doing so twice, or from two workers, changes nothing."""
    with SetWorkflowID(job.workflow_id), SetEnqueueOptions(priority=job.turn):
        DBOS.enqueue_workflow(QUEUES[gpu], _workflow, str(job.identity), job.pk)


def wake(gpu: bool) -> None:
    DBOS.wake_queue(QUEUES[gpu])


def recover(worker: str) -> None:
    DBOS.recover_workflows([worker])


def is_stranded(job: Job, kinds_alive: set[bool]) -> bool:
    """Whether its workflow ended without finishing it, or waits on a queue that nobody takes from."""
    status = DBOS.get_workflow_status(job.workflow_id)
    if status and status.status == "ENQUEUED" and status.queue_name not in map(QUEUES.get, kinds_alive):
        cancel(job.workflow_id)
        return True
    return status is not None and status.status in ENDED


def held_by(worker: str) -> set[str]:
    """The workflows that DBOS takes this worker to be running."""
    held = DBOS.list_workflows(status="PENDING", executor_id=worker, load_input=False, load_output=False)
    return {status.workflow_id for status in held}


def cancel(workflow_id: str) -> None:
    DBOS.cancel_workflow(workflow_id)


def forget_finished() -> None:
    before = (timezone.now() - KEEP_FINISHED).isoformat()
    finished = DBOS.list_workflows(status=ENDED, end_time=before, load_input=False, load_output=False)
    if finished:
        DBOS.delete_workflows([status.workflow_id for status in finished])


def put_back(job: Job) -> None:
    """Return a job to the line as a new workflow, after a pause that grows with its failures."""
    pause = timedelta(seconds=min(2**job.failures, LONGEST_RETRY_SECONDS))
    Job.objects.filter(pk=job.pk, failures=job.failures).update(
        worker="", parked=job.lengthy, failures=job.failures + 1, due_at=Now() + pause
    )


@DBOS.workflow(name="job")
def _workflow(identity: str, pk: int) -> None:
    with busy:
        connection.close_if_unusable_or_obsolete()
        row = Job.objects.filter(pk=pk, identity=identity)
        if (job := row.first()) is None:
            return  # it was withdrawn
        row.update(worker=DBOS.executor_id)
        try:
            import_string(job.function)(*job.arguments)
        except Exception:
            logger.exception("The job %s failed, and will run again.", job)
            connection.close_if_unusable_or_obsolete()
            put_back(job)
        else:
            row.delete()
        unpark()
