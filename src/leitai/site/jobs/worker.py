"""`leitai worker`: offers waiting jobs to DBOS, keeps a heartbeat, and takes over from dead workers."""

import logging
import os
import secrets
import signal
import socket
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from django.db import connection
from django.db.models.functions import Now

from leitai.sandbox.cores import usable_gpus
from leitai.sandbox.scratch import remove_abandoned_folders
from leitai.site.jobs import engine, signals
from leitai.site.jobs.lengthy import unpark
from leitai.site.jobs.line import waiting
from leitai.site.jobs.models import Job, Worker
from leitai.site.processes import follow_parent

logger = logging.getLogger(__name__)

LOOK_SECONDS = 0.015
HEARTBEAT_SECONDS = 2.0
TIDY_SECONDS = 3600.0
PAUSE_AFTER_FAULT_SECONDS = 2.0
STOP_CHECK_SECONDS = 0.1
JOBS_OFFERED = 2  # few, so that a long line costs nothing and a newcomer's turn is kept


def work() -> None:
    """Run jobs until told to stop, then finish the one in hand."""
    shift = Shift(secrets.token_hex(6), gpu=bool(usable_gpus()))
    stopping, stopped = threading.Event(), threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stopping.set())
    follow_parent(stopping.set)
    shift.beat()
    engine.launch(shift.name, shift.gpu)
    for action, seconds, until in (
        (shift.beat, HEARTBEAT_SECONDS, stopped),
        (shift.mend, HEARTBEAT_SECONDS, stopping),
        (shift.offer, LOOK_SECONDS, stopping),
        (lambda: signals.tick.send(None), HEARTBEAT_SECONDS, stopping),
        (_tidy, TIDY_SECONDS, stopping),
    ):
        threading.Thread(target=_repeat, args=[action, seconds, until], daemon=True).start()
    while not stopping.is_set():
        time.sleep(STOP_CHECK_SECONDS)  # waiting on the event could deadlock with the handler that sets it
    engine.busy.acquire()  # kept for good, so that no other job starts
    stopped.set()
    engine.recover(shift.name)
    Worker.objects.filter(name=shift.name).delete()
    os._exit(0)  # a thread of DBOS may be waiting for `busy`


@dataclass
class Shift:
    """One worker process, from its start to its end."""

    name: str
    gpu: bool
    offered: set[str] = field(default_factory=set)
    idly_held: set[str] = field(default_factory=set)

    def beat(self) -> None:
        if not Worker.objects.filter(name=self.name).update(seen_at=Now()):
            Worker.objects.create(name=self.name, host=socket.gethostname(), pid=os.getpid(), gpu=self.gpu)

    def offer(self) -> None:
        if engine.busy.locked() or not _any_job() or not (jobs := self.next_jobs()):
            return
        for job in jobs:
            if job.workflow_id not in self.offered:
                engine.offer(job, self.gpu)
                self.offered.add(job.workflow_id)
        engine.wake(self.gpu)

    def mend(self) -> None:
        """Make DBOS and the Job table agree again, after a worker's death, a lost write or a restore."""
        _take_over_from_the_dead()
        self._let_go()
        unpark()
        kinds_alive = set(Worker.objects.values_list("gpu", flat=True))
        for job in [*self.next_jobs(), *Job.objects.filter(worker__gt="")]:
            if engine.is_stranded(job, kinds_alive):
                engine.put_back(job)
        self.offered.clear()

    def next_jobs(self) -> list[Job]:
        """A worker with a GPU takes other jobs only when none needs it, and then just the one it will run."""
        due = waiting().filter(due_at__lte=Now(), parked=False)
        # With `in`, because SQLite uses no index for a bare boolean.
        own = list(due.filter(gpu__in=[self.gpu])[:JOBS_OFFERED])
        return own or (list(due[:1]) if self.gpu else [])

    def _let_go(self) -> None:
        """When the database failed as a job ended, DBOS still has it down as running here."""
        held = set() if engine.busy.locked() else engine.held_by(self.name)
        for workflow_id in held & self.idly_held:
            engine.cancel(workflow_id)
        self.idly_held = held


def _repeat(action: Callable[[], object], seconds: float, until: threading.Event) -> None:
    while not until.is_set():
        try:
            action()
        except Exception:
            logger.exception("The worker met a fault, and will try again.")
            connection.close()
            until.wait(PAUSE_AFTER_FAULT_SECONDS)
        until.wait(seconds)


def _any_job() -> bool:
    """Asked many times a second by an idle worker, so it skips the cost of building a query."""
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT 1 FROM {Job._meta.db_table} WHERE worker = '' AND NOT parked LIMIT 1")
        return cursor.fetchone() is not None


def _take_over_from_the_dead() -> None:
    for dead in Worker.objects.dead():
        logger.warning("Worker %s on %s fell silent. Any job that it had will run again.", dead, dead.host)
        engine.recover(dead.name)
        dead.delete()
    for job in Job.objects.filter(worker__gt="").exclude(worker__in=Worker.objects.values("name")):
        engine.recover(job.worker)
        Job.objects.filter(pk=job.pk, worker=job.worker).update(worker="")


def _tidy() -> None:
    remove_abandoned_folders()
    engine.forget_finished()
    signals.tidy.send(None)
