"""The page on which jurors vote and everyone reads the count, and the organiser's page for juries."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from django.views.decorators.http import require_POST

from leitai.site.accounts.audit import record
from leitai.site.accounts.roles import UserRequest, organisers_only, signed_in
from leitai.site.contests import frame
from leitai.site.pages.paging import whole_number
from leitai.site.prizes.models import Prize
from leitai.site.reviews import juries
from leitai.site.reviews.forms import names_in, names_of
from leitai.site.reviews.models import Jury, Review


def jury_page(request: HttpRequest, slug: str) -> HttpResponse:
    contest, user, cards = frame.open_contest(request, slug), request.user, list[dict[str, object]]()
    for jury in Jury.objects.filter(prize__contest=contest).order_by("pk"):
        if jury.closed:
            winners = jury.prize.awards.filter(revoked_at=None).values_list("team", flat=True)
            cards.append({"jury": jury, "count": juries.count(jury), "winners": list(winners)})
        elif user.is_authenticated and jury.jurors.filter(pk=user.pk).exists():
            own = next((one.team_id for one in juries.standing_votes(jury) if one.juror_id == user.pk), None)
            cards.append({"jury": jury, "teams": juries.nominees_for(jury, user), "own": own})
    return frame.contest_page(request, contest, "jury", "reviews/jury.html", cards=cards)


@require_POST
@signed_in
def vote(request: UserRequest, slug: str, pk: int) -> HttpResponse:
    jury = get_object_or_404(Jury, pk=pk, prize__contest=frame.open_contest(request, slug))
    juries.vote(jury, request.user, whole_number(request.POST, "team"))
    messages.success(request, _("Your vote is in. You can change it until the vote closes."))
    return redirect("jury", slug)


@organisers_only
def desk(request: UserRequest, slug: str) -> HttpResponse:
    contest = frame.open_contest(request, slug)
    for_beating_the_house = Review.objects.filter(prize__contest=contest).values("prize")
    prizes = contest.prizes.filter(first=None).exclude(pk__in=for_beating_the_house)
    cards = [_card(prize) for prize in prizes]
    return frame.desk_page(request, contest, "juries", "reviews/juries.html", cards=cards)


def _card(prize: Prize) -> dict[str, object]:
    jury = Jury.objects.filter(prize=prize).first()
    if jury is None:
        return {"prize": prize}
    jurors, voted = list(jury.jurors.all()), {one.juror_id for one in juries.standing_votes(jury)}
    return {
        "prize": prize,
        "jury": jury,
        "names": names_of(jurors),
        "missing": names_of(juror for juror in jurors if juror.pk not in voted),
        "count": juries.count(jury),
        "leaders": juries.leaders(jury),
    }


@require_POST
@organisers_only
def act(request: UserRequest, slug: str, pk: int) -> HttpResponse:
    contest = frame.open_contest(request, slug)
    prize = get_object_or_404(contest.prizes, pk=pk)
    match request.POST.get("action"):
        case "save":
            names = names_in(request.POST.get("jurors", ""))
            juries.save_jury(prize, names)
            action = gettext_noop("Saved the jury of %(prize)s: %(names)s")
            record(request.user, action, contest.scope, prize=prize.name, names=" ".join(names))
        case "close":
            juries.close(
                get_object_or_404(Jury, prize=prize), request.user, whole_number(request.POST, "team")
            )
        case "reopen":
            juries.reopen(get_object_or_404(Jury, prize=prize), request.user)
        case "remove":
            juries.remove_jury(get_object_or_404(Jury, prize=prize))
    return redirect("jury-desk", slug)
