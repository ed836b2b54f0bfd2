"""A reviewer's pages. Nothing in their addresses, text or replays says who is playing."""

from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from leitai.site.accounts.roles import UserRequest, signed_in
from leitai.site.contests.frame import contest_page, open_contest
from leitai.site.ladders.replays import send_json
from leitai.site.reviews.ballots import (
    ballot_named,
    ballots_of,
    blind_replay,
    check_watched,
    choose,
    opening_stamp,
)
from leitai.site.reviews.models import Stage
from leitai.site.reviews.sheet import Sheet
from leitai.site.reviews.views.frame import visible_review


def _sheet(request: UserRequest, slug: str, pk: int) -> Sheet:
    return Sheet(visible_review(request.user, open_contest(request, slug), pk))


@signed_in
def next_ballot(request: UserRequest, slug: str, pk: int) -> HttpResponse:
    """The first game that they have not judged, after the one that they have just left."""
    sheet = _sheet(request, slug, pk)
    url, after = sheet.review.get_absolute_url(), request.GET.get("after", "")
    unjudged = [ballot.token for ballot in ballots_of(sheet, request.user) if not ballot.chosen]
    if sheet.review.stage != Stage.RUNNING or not unjudged:
        return redirect(url)
    return redirect(f"{url}judge/{next((token for token in unjudged if token > after), unjudged[0])}/")


@require_http_methods(["GET", "HEAD", "POST"])
@signed_in
def ballot_page(request: UserRequest, slug: str, pk: int, token: str) -> HttpResponse:
    sheet = _sheet(request, slug, pk)
    review, ballots = sheet.review, ballots_of(sheet, request.user)
    ballot, url = ballot_named(ballots, token), review.get_absolute_url()
    if request.method == "POST":
        check_watched(review, ballot, request.POST.get("opened", ""))
        choose(review, request.user, token, request.POST.get("side", ""))
        return redirect(f"{url}judge/?after={token}")
    if review.stage != Stage.RUNNING:
        return redirect(url)
    position = ballots.index(ballot)
    context = {
        "review": review,
        "game_name": ballot.game.game_name,
        "swapped": ballot.swapped,
        "chosen": ballot.chosen,
        "token": token,
        "opened": opening_stamp(ballot),
        "number": position + 1,
        "previous": ballots[position - 1].token if position else "",
        "progress": sheet.progress_of(request.user),
    }
    return contest_page(request, review.contest, "review", "reviews/ballot.html", **context)


@signed_in
def own_choices(request: UserRequest, slug: str, pk: int) -> HttpResponse:
    sheet = _sheet(request, slug, pk)
    marks = [(ballot.token, ballot.chosen) for ballot in ballots_of(sheet, request.user)]
    return contest_page(
        request, sheet.review.contest, "review", "reviews/choices.html", review=sheet.review, marks=marks
    )


@signed_in
def ballot_replay(request: UserRequest, slug: str, pk: int, token: str) -> HttpResponse:
    ballots = ballots_of(_sheet(request, slug, pk), request.user)
    return send_json(request, blind_replay(ballot_named(ballots, token)))
