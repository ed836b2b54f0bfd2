"""The organiser's pages about people: users, invitations and rosters."""

from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_noop

from leitai.site.accounts.audit import record
from leitai.site.accounts.forms import InvitationForm, RosterForm
from leitai.site.accounts.invitations import usable
from leitai.site.accounts.models import Invitation, Role, User
from leitai.site.accounts.roles import UserRequest, organisers_only
from leitai.site.accounts.roster import Slip, import_roster
from leitai.site.accounts.users import clear_profile, reset_password, set_standing
from leitai.site.pages.forms import posted, refusals_as_errors
from leitai.site.pages.paging import numbered_page, whole_number


@organisers_only
def users(request: UserRequest) -> HttpResponse:
    people = User.objects.order_by("-id")
    if text := request.GET.get("q", "").strip():
        people = people.filter(
            Q(username__icontains=text) | Q(full_name__icontains=text) | Q(email__icontains=text)
        )
    if role := request.GET.get("role"):
        people = people.filter(role=role)
    context = {"tab": "users", "page": numbered_page(request, people), "roles": Role.choices}
    return render(request, "accounts/users.html", context)


@organisers_only
def user(request: UserRequest, pk: int) -> HttpResponse:
    person = get_object_or_404(User, pk=pk)
    if "reset" in request.POST:
        return _slips(
            request, [Slip(person.username, person.full_name, reset_password(person, request.user))]
        )
    if "clear" in request.POST:
        clear_profile(person, request.user)
        return redirect(person)
    if request.POST.get("role") in Role.values:
        set_standing(person, request.POST["role"], "suspended" not in request.POST, request.user)
        return redirect("manage-users" if person != request.user else "home")
    return render(request, "accounts/user.html", {"tab": "users", "person": person, "roles": Role.choices})


@organisers_only
def invitations(request: UserRequest) -> HttpResponse:
    if "withdraw" in request.POST:
        Invitation.objects.filter(pk=whole_number(request.POST, "withdraw")).delete()
        return redirect("manage-invitations")
    form = InvitationForm(posted(request))
    if form.is_valid():
        made = form.issue(request.user)
        action = gettext_noop("Invited %(count)s people to the role %(role)s")
        record(request.user, action, count=made.uses_left, role=made.role)
        return redirect("manage-invitations")
    context = {"tab": "invitations", "form": form, "page": numbered_page(request, usable().order_by("-id"))}
    return render(request, "accounts/invitations.html", context)


@organisers_only
def roster(request: UserRequest) -> HttpResponse:
    form = RosterForm(posted(request), request.FILES or None)
    if form.is_valid():
        with refusals_as_errors(form, "file"):
            upload = form.cleaned_data["file"]
            return _slips(request, import_roster(upload.read(), upload.name, request.user))
    return render(request, "accounts/roster.html", {"tab": "roster", "form": form})


def _slips(request: UserRequest, slips: list[Slip]) -> HttpResponse:
    response = render(request, "accounts/slips.html", {"slips": slips})
    response["Cache-Control"] = "no-store"
    return response
