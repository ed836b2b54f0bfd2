"""Lengthy jobs, such as games, leave a worker free: together they take every worker but one."""

import socket

from django.db.models.functions import Now

from leitai.sandbox.cores import usable_cores
from leitai.site.jobs.models import Job, Worker
from leitai.site.locks import locked


def lengthy_at_once(gpu: bool = False) -> int:
    """A lone worker takes them too. Workers beyond this machine's cores add no room."""
    able = Worker.objects.alive().filter(gpu__in=[True, gpu])
    hosts = list(able.values_list("host", flat=True))
    here = hosts.count(socket.gethostname())
    return max(1, len(hosts) - here + min(here, len(usable_cores())) - 1)


def unpark() -> None:
    """Let the first of the parked jobs be taken, as far as there is room."""
    parked = Job.objects.filter(parked=True, due_at__lte=Now())
    if not parked.exists():
        return
    with locked("lengthy jobs"):
        # Apart, or jobs that wait for a worker with a GPU would hold up all others.
        for gpu in (False, True):
            room = lengthy_at_once(gpu) - Job.objects.filter(lengthy=True, parked=False, gpu=gpu).count()
            first = parked.filter(gpu=gpu).order_by("turn", "id").values_list("pk", flat=True)
            Job.objects.filter(pk__in=list(first[: max(room, 0)])).update(parked=False)
