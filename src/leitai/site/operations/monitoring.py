"""The site's state as Prometheus metrics. They are read from the database, so any web process can answer."""

import shutil
from collections.abc import Iterator
from http import HTTPStatus

from django.conf import settings
from django.db.models import Count, Min
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from prometheus_client.core import GaugeMetricFamily, Metric

from leitai.judge import Verdict
from leitai.site.accounts.roles import is_organiser
from leitai.site.accounts.tokens import Bearer
from leitai.site.jobs.line import waiting
from leitai.site.jobs.models import Job, Worker
from leitai.site.submissions.models import Fault, Status, Submission


class Readings:
    def collect(self) -> Iterator[Metric]:
        queued = Submission.objects.filter(verdict="", status=Status.QUEUED)
        oldest = queued.aggregate(oldest=Min("created_at"))["oldest"]
        gauges = {
            "workers": ("Workers that are alive.", Worker.objects.alive().count()),
            "jobs_waiting": ("Jobs in the queue.", waiting().count()),
            "jobs_running": ("Jobs that a worker has taken.", Job.objects.exclude(worker="").count()),
            "jobs_failing": (
                "Jobs that failed and will run again.",
                Job.objects.filter(failures__gt=0).count(),
            ),
            "longest_wait_seconds": (
                "How long the oldest queued submission has waited.",
                (timezone.now() - oldest).total_seconds() if oldest else 0,
            ),
            "faults": ("DE and IE verdicts that wait for an organiser.", Fault.objects.count()),
            "disk_free_bytes": (
                "Room left for the data folder.",
                shutil.disk_usage(settings.DATA_FOLDER).free,
            ),
        }
        for name, (meaning, value) in gauges.items():
            yield GaugeMetricFamily(f"leitai_{name}", meaning, value)
        counts = dict(Submission.objects.values_list("verdict").annotate(Count("id")))
        judged = GaugeMetricFamily("leitai_submissions", "Judged submissions.", labels=["verdict"])
        for verdict in Verdict:
            judged.add_metric([verdict], counts.get(verdict, 0))
        yield judged


def metrics(request: HttpRequest) -> HttpResponse:
    Bearer()(request)  # signs in the token's holder, if there is one
    if not is_organiser(request.user):
        status = HTTPStatus.FORBIDDEN if request.user.is_authenticated else HTTPStatus.UNAUTHORIZED
        return HttpResponse("Send an organiser's API token.\n", content_type="text/plain", status=status)
    return HttpResponse(generate_latest(Readings()), content_type=CONTENT_TYPE_LATEST)
