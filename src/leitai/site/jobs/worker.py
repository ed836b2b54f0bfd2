"""`leitai worker`: offers waiting jobs to DBOS, keeps a heartbeat, and takes over from dead workers."""

import logging
import os
import secrets
import signal
import socket
import threading
import time
from collections.abc import Callable

from django.db import connection
from django.db.models.functions import Now

from leitai.site.jobs import engine, signals
from leitai.site.jobs.line import waiting
from leitai.site.jobs.models import Job, Worker
from leitai.site.processes import follow_parent

logger = logging.getLogger(__name__)

LOOK_SECONDS = 0.015
HEARTBEAT_SECONDS = 2.0
TIDY_SECONDS = 3600.0
PAUSE_AFTER_FAULT_SECONDS = 2.0
JOBS_OFFERED = 2  # few, so that a long line costs nothing and a newcomer's turn is kept


def work() -> None:
    """Run jobs until told to stop, then finish the one in hand."""
    name = secrets.token_hex(6)
    stopping, stopped = threading.Event(), threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stopping.set())
    follow_parent(stopping.set)
    _beat(name)
    engine.launch(name)
    offered: set[str] = set()
    for action, seconds, until in (
        (lambda: _beat(name), HEARTBEAT_SECONDS, stopped),
        (lambda: _mend(offered), HEARTBEAT_SECONDS, stopping),
        (_tidy, TIDY_SECONDS, stopping),
        (lambda: _offer(offered), LOOK_SECONDS, stopping),
    ):
        threading.Thread(target=_repeat, args=[action, seconds, until], daemon=True).start()
    while not stopping.is_set():
        time.sleep(0.1)  # a wait on the event itself could deadlock with the signal handler that sets it
    engine.busy.acquire()  # kept for good, so that no other job starts
    stopped.set()
    engine.recover(name)
    Worker.objects.filter(name=name).delete()
    os._exit(0)  # a thread of DBOS may be waiting for `busy`


def _repeat(action: Callable[[], None], seconds: float, until: threading.Event) -> None:
    while not until.is_set():
        try:
            action()
        except Exception:
            logger.exception("The worker met a fault, and will try again.")
            connection.close()
            until.wait(PAUSE_AFTER_FAULT_SECONDS)
        until.wait(seconds)


def _beat(name: str) -> None:
    if not Worker.objects.filter(name=name).update(seen_at=Now()):
        Worker.objects.create(name=name, host=socket.gethostname(), pid=os.getpid())


def _next_jobs() -> list[Job]:
    return list(waiting().filter(due_at__lte=Now())[:JOBS_OFFERED])


def _offer(offered: set[str]) -> None:
    if engine.busy.locked() or not _any_job() or not (jobs := _next_jobs()):
        return
    for job in jobs:
        if job.workflow_id not in offered:
            engine.offer(job)
            offered.add(job.workflow_id)
    engine.wake()


def _any_job() -> bool:
    """Asked many times a second by an idle worker, so it skips the cost of building a query."""
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT 1 FROM {Job._meta.db_table} WHERE worker = '' LIMIT 1")
        return cursor.fetchone() is not None


def _mend(offered: set[str]) -> None:
    """Make DBOS and the Job table agree again, after a worker's death, a lost write or a restore."""
    for dead in Worker.objects.dead():
        logger.warning("Worker %s on %s fell silent. Its job will run again.", dead, dead.host)
        engine.recover(dead.name)
        dead.delete()
    orphans = Job.objects.filter(worker__gt="").exclude(worker__in=Worker.objects.values("name"))
    for job in orphans:
        engine.recover(job.worker)
        Job.objects.filter(pk=job.pk, worker=job.worker).update(worker="")
    for job in [*_next_jobs(), *Job.objects.filter(worker__gt="")]:
        if engine.has_ended(job):
            engine.put_back(job)
    offered.clear()
    signals.tick.send(None)


def _tidy() -> None:
    engine.forget_finished()
    signals.tidy.send(None)
