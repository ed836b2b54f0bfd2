"""The author's pages: write a problem, give it data and files, publish it."""

from pathlib import PurePosixPath

from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from django.views.decorators.http import require_POST

from leitai.site.accounts.audit import record
from leitai.site.accounts.roles import UserRequest, authors_only
from leitai.site.pages.forms import posted, refusals_as_errors
from leitai.site.pages.paging import numbered_page
from leitai.site.problems import loading
from leitai.site.problems.access import managed_problem
from leitai.site.problems.attachments import attach, detach, stored_attachment
from leitai.site.problems.forms import AttachmentForm, JudgingForm, ProblemForm
from leitai.site.problems.models import Problem
from leitai.site.problems.views import heading
from leitai.site.refusal import RefusalError
from leitai.site.storage import IMAGE_TYPES, receive, scratch
from leitai.site.submissions.models import Fault, Rejudge
from leitai.site.submissions.rejudging import outdated


@authors_only
def create(request: UserRequest) -> HttpResponse:
    form = ProblemForm(posted(request), Problem(author=request.user))
    if form.is_valid():
        with transaction.atomic():
            problem = form.store()
        messages.success(request, _("The draft is saved. Now give it test data."))
        return redirect("problem-judging", problem.slug)
    return render(request, "problems/create.html", {"form": form})


@authors_only
def edit(request: UserRequest, slug: str) -> HttpResponse:
    problem = managed_problem(request.user, slug)
    form = ProblemForm(posted(request), managed_problem(request.user, slug))
    if form.is_valid():
        with transaction.atomic():
            form.store()
        messages.success(request, _("Saved."))
        return redirect(problem)
    return render(request, "problems/edit.html", heading(request, problem, "edit") | {"form": form})


@authors_only
def judging(request: UserRequest, slug: str) -> HttpResponse:
    problem = managed_problem(request.user, slug)
    form = JudgingForm(posted(request), request.FILES or None, problem)
    if form.is_valid():
        with refusals_as_errors(form), scratch() as folder:
            upload, before = form.cleaned_data["data_zip"], problem.version_id
            archive = upload and receive(upload, folder / "data.zip")
            version = loading.revise(problem, form.rules(), archive, request.user)
            if version.pk == before:
                messages.info(request, _("Nothing has changed, so there is no new version."))
            else:
                action = gettext_noop("Made version %(number)s of %(problem)s")
                record(request.user, action, number=version.number, problem=slug)
                messages.success(request, _("The data passed its checks."))
            return redirect("problem-judging", slug)
    faults = Fault.objects.filter(problem=problem).select_related("user", "problem")
    page = numbered_page(request, faults.order_by("-count", "pk"))
    context = heading(request, problem, "judging") | {
        "form": form,
        "versions": problem.versions.select_related("created_by").order_by("-number"),
        "outdated": problem.version and outdated(problem.version).count(),
        "rejudge": Rejudge.objects.filter(version__problem=problem, finished=False).first(),
        "faults": page.rows,
        "page": page,
    }
    return render(request, "problems/judging.html", context)


@authors_only
def files(request: UserRequest, slug: str) -> HttpResponse:
    problem = managed_problem(request.user, slug)
    if "remove" in request.POST:
        detach(problem, request.POST["remove"])
        return redirect("problem-files", slug)
    form = AttachmentForm(posted(request), request.FILES or None)
    if form.is_valid():
        with refusals_as_errors(form, "file"), scratch() as folder:
            upload, kind = form.cleaned_data["file"], form.cleaned_data["kind"]
            if kind == "images" and PurePosixPath(upload.name).suffix.lower() not in IMAGE_TYPES:
                raise RefusalError(_("A picture must be a PNG, JPEG, GIF, WebP or SVG file."))
            name = f"{kind}/{'-'.join(upload.name.split())}"
            attach(problem, stored_attachment(name, receive(upload, folder / "file")))
            return redirect("problem-files", slug)
    context = {"form": form, "attachments": problem.attachments.order_by("-name")}
    return render(request, "problems/files.html", heading(request, problem, "files") | context)


@require_POST
@authors_only
def publish(request: UserRequest, slug: str) -> HttpResponse:
    problem = managed_problem(request.user, slug)
    loading.set_published(problem, request.POST.get("published") == "yes", request.user)
    messages.success(
        request, _("The problem is published.") if problem.published else _("It is a draft again.")
    )
    return redirect(problem)


@require_POST
@authors_only
def remove(request: UserRequest, slug: str) -> HttpResponse:
    problem = managed_problem(request.user, slug)
    if request.POST.get("slug", "").strip() != slug:
        raise RefusalError(_("To delete the problem, type its short name."))
    if not request.user.is_organiser and problem.submissions.exclude(user=request.user).exists():
        raise RefusalError(_("Others have submitted to this problem, so only an organiser can delete it."))
    loading.remove_problem(problem, request.user)
    messages.success(request, _("The problem is deleted."))
    return redirect("problems")
