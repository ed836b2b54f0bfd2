"""The organiser's pages about the site as a whole: its state, its options and its log."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from leitai.site.accounts.audit import record
from leitai.site.accounts.models import AuditEntry, User
from leitai.site.accounts.roles import UserRequest, organisers_only
from leitai.site.jobs.line import any_worker_alive, waiting
from leitai.site.jobs.models import Job, Worker
from leitai.site.pages.forms import OptionsForm, posted
from leitai.site.pages.models import Options, forget_options
from leitai.site.pages.paging import numbered_page
from leitai.site.submissions.models import Fault

FAULTS_SHOWN = 50


@organisers_only
def overview(request: UserRequest) -> HttpResponse:
    running = {job.worker: job for job in Job.objects.filter(worker__gt="")}
    context = {
        "tab": "overview",
        "workers": [(worker, running.get(worker.name)) for worker in Worker.objects.alive().order_by("host")],
        "waiting": waiting().count(),
        "lacks_gpu": waiting().filter(gpu=True).exists() and not any_worker_alive(gpu=True),
        "failing": Job.objects.filter(failures__gt=0).count(),
        "users": User.objects.count(),
        "faults": Fault.objects.select_related("user", "problem").order_by("-count")[:FAULTS_SHOWN],
    }
    return render(request, "pages/overview.html", context)


@organisers_only
def options(request: UserRequest) -> HttpResponse:
    form = OptionsForm(posted(request), instance=Options.objects.first() or Options(pk=1))
    if form.is_valid():
        form.save()
        forget_options()
        if form.changed_data:
            record(
                request.user,
                gettext_noop("Changed the options: %(names)s"),
                names=", ".join(form.changed_data),
            )
        messages.success(request, _("Saved."))
        return redirect("manage-options")
    return render(request, "pages/options.html", {"tab": "options", "form": form})


@organisers_only
def log(request: UserRequest) -> HttpResponse:
    page = numbered_page(request, AuditEntry.objects.select_related("actor").order_by("-id"))
    return render(request, "pages/log.html", {"tab": "log", "page": page})
