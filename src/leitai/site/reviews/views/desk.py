"""The organiser's page for a crowd review."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from django.views.decorators.http import require_POST

from leitai.site.accounts.audit import record
from leitai.site.accounts.roles import UserRequest, organisers_only
from leitai.site.contests import frame
from leitai.site.contests.models import Track
from leitai.site.ladders.views.desk import TROUBLES_SHOWN, chosen_track
from leitai.site.pages.forms import posted, refusals_as_errors
from leitai.site.reviews import stages
from leitai.site.reviews.forms import ReviewForm
from leitai.site.reviews.models import Review, Stage
from leitai.site.reviews.sheet import Sheet

STEPS = {"start": stages.start, "publish": stages.publish, "withdraw": stages.withdraw}


@organisers_only
def desk(request: UserRequest, slug: str) -> HttpResponse:
    contest = frame.open_contest(request, slug)
    track, tracks = chosen_track(request, contest, "review")
    reviews = Review.objects.filter(track=track)
    review = reviews.first()
    reviewers = review.reviewers.all() if review else []
    form = ReviewForm(
        posted(request), request.FILES or None, reviews.first() or Review(track=track), reviewers
    )
    if form.is_valid():
        with refusals_as_errors(form):
            stages.save_review(*form.filled())
            action = gettext_noop("Saved the crowd review of %(track)s, with the reviewers: %(names)s")
            record(
                request.user,
                action,
                contest.scope,
                track=track.name,
                names=form.cleaned_data["reviewer_names"],
            )
            messages.success(request, _("Saved."))
            return _back(track)
    context = {
        "form": form,
        "track": track,
        "tracks": tracks,
        **(_state_of(request, review) if review else {}),
    }
    return frame.desk_page(request, contest, "review", "reviews/desk.html", **context)


def _state_of(request: HttpRequest, review: Review) -> dict[str, Any]:
    sheet = Sheet(review)
    return {
        "review": review,
        "sheet": sheet,
        "panel": [
            (reviewer, sheet.progress_of(reviewer), share)
            for reviewer, share in zip(sheet.reviewers, sheet.agreement.by_reviewer, strict=True)
        ],
        "outdated": review.stage == Stage.RUNNING and stages.field_is_outdated(review),
        "sees_names": stages.sees_names(request.user, review.track),
        "troubles": review.games.in_trouble()[:TROUBLES_SHOWN],
    }


@require_POST
@organisers_only
def act(request: UserRequest, slug: str, pk: int) -> HttpResponse:
    contest = frame.open_contest(request, slug)
    review = get_object_or_404(Review, pk=pk, track__phase__contest=contest)
    track, action = review.track, request.POST.get("action", "")
    if step := STEPS.get(action):
        step(review, request.user)
    elif action == "retry":
        review.games.in_trouble().update(retry_at=None)
    elif action == "remove":
        stages.remove_review(review)
        record(
            request.user,
            gettext_noop("Removed the crowd review of %(track)s"),
            contest.scope,
            track=track.name,
        )
    return _back(track)


def _back(track: Track) -> HttpResponse:
    return redirect(f"{track.phase.contest.get_absolute_url()}manage/review/?track={track.pk}")
