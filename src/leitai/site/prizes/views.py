"""The winners' page, certificates, and the organiser's prize table."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop
from django.views.decorators.http import require_POST

from leitai.site.accounts.audit import record
from leitai.site.accounts.roles import UserRequest, organisers_only
from leitai.site.contests import frame
from leitai.site.contests.forms import NumbersForm
from leitai.site.contests.models import Contest
from leitai.site.contests.teams import team_named
from leitai.site.pages.forms import posted, refusals_as_errors
from leitai.site.pages.frame import Tab
from leitai.site.pages.paging import whole_number
from leitai.site.prizes import awarding
from leitai.site.prizes.models import Award, Prize
from leitai.site.prizes.table import save_prize


class PrizeForm(NumbersForm[Prize]):
    class Meta:
        model = Prize
        fields = ("name", "name_zh", "reward", "first", "last", "phase")
        help_texts = {"first": gettext_lazy("Leave it empty for a prize that you give by hand.")}

    def __init__(self, data: Any, prize: Prize) -> None:
        super().__init__(data, instance=prize)
        self.fields["phase"] = forms.ModelChoiceField(
            prize.contest.phases.all(),
            label=_("Decided by"),
            required=False,
            empty_label=_("The final order"),
        )


def winners(request: HttpRequest, slug: str) -> HttpResponse:
    contest = frame.open_contest(request, slug)
    return frame.contest_page(
        request, contest, "winners", "prizes/winners.html", awards=list(awarding.standing_awards(contest))
    )


def certificate(request: HttpRequest, code: str) -> HttpResponse:
    """Anyone who has the link can open it. Only the team and the organisers are given the link."""
    award = get_object_or_404(Award.objects.select_related("contest"), code=code)
    timezone.activate(award.contest.zone)
    path = award.get_absolute_url()
    link = f"{settings.PUBLIC_URL}{path}" if settings.PUBLIC_URL else request.build_absolute_uri(path)
    response = render(request, "prizes/certificate.html", {"award": award, "link": link})
    response["X-Robots-Tag"] = "noindex"
    return response


@organisers_only
def desk(request: UserRequest, slug: str) -> HttpResponse:
    contest = frame.open_contest(request, slug)
    edited = contest.prizes.filter(pk=whole_number(request.GET, "edit")).first()
    form = PrizeForm(posted(request), edited or Prize(contest=contest))
    if form.is_valid():
        with refusals_as_errors(form):
            save_prize(form.instance)
            record(
                request.user,
                gettext_noop("Saved the prize %(prize)s"),
                contest.scope,
                prize=form.instance.name,
            )
            return redirect("contest-prizes", slug)
    prizes = list(contest.prizes.select_related("phase"))
    new, outdated = awarding.differences(contest)
    context = {
        "form": form,
        "prizes": prizes,
        "waiting": {awarding.order_for(prize).waiting_for for prize in prizes if prize.first} - {""},
        "new": new,
        "outdated": outdated,
        "awards": list(awarding.standing_awards(contest)),
    }
    return frame.desk_page(request, contest, "prizes", "prizes/desk.html", **context)


@require_POST
@organisers_only
def act(request: UserRequest, slug: str) -> HttpResponse:
    contest, data = frame.open_contest(request, slug), request.POST
    if "issue" in data:
        awarding.issue(contest, request.user)
        messages.success(
            request, _("The certificates are up to date. Each team finds its own under Winners.")
        )
    elif "revoke" in data:
        awarding.revoke(get_object_or_404(contest.awards, pk=whole_number(data, "revoke")), request.user)
    elif "give" in data:
        prize = get_object_or_404(contest.prizes, pk=whole_number(data, "give"))
        awarding.give(prize, team_named(contest, data.get("team", "")), request.user)
    elif "remove" in data:
        prize = get_object_or_404(contest.prizes, pk=whole_number(data, "remove"))
        record(request.user, gettext_noop("Removed the prize %(prize)s"), contest.scope, prize=prize.name)
        prize.delete()
    return redirect("contest-prizes", slug)


def _winners_tab(request: HttpRequest, contest: Contest) -> Tab | None:
    issued = awarding.standing_awards(contest).exists()
    return Tab("winners", _("Winners"), f"{contest.get_absolute_url()}winners/") if issued else None


def _desk_tab(request: HttpRequest, contest: Contest) -> Tab:
    return Tab("prizes", _("Prizes"), f"{contest.get_absolute_url()}manage/prizes/")


def _card(request: HttpRequest, contest: Contest) -> str:
    return render_to_string("prizes/card.html", {"prizes": list(contest.prizes.select_related("phase"))})


frame.contest_tabs.append(_winners_tab)
frame.desk_tabs.append(_desk_tab)
frame.overview_cards.append(_card)
