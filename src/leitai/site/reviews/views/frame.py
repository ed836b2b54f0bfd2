"""What reviews and juries add to a contest's pages and to the home page."""

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from leitai.site.accounts.roles import Viewer
from leitai.site.contests import frame
from leitai.site.contests.access import sees_problems, visible_contests
from leitai.site.contests.models import Contest
from leitai.site.ladders.views.frame import has_games
from leitai.site.pages.frame import Tab, home_sections
from leitai.site.reviews.dimensions import charted_tracks
from leitai.site.reviews.models import Jury, Review, Stage


def _is_visible(viewer: Viewer, review: Review) -> bool:
    return sees_problems(viewer, review.track.phase) or review.reviewers.filter(pk=viewer.pk or 0).exists()


def visible_reviews(viewer: Viewer, contest: Contest) -> list[Review]:
    reviews = Review.objects.filter(track__phase__contest=contest).select_related("track__phase__contest")
    return [review for review in reviews.order_by("pk") if _is_visible(viewer, review)]


def visible_review(viewer: Viewer, contest: Contest, pk: int) -> Review:
    reviews = Review.objects.select_related("track__phase__contest", "track__problem")
    review = get_object_or_404(reviews, pk=pk, track__phase__contest=contest)
    if not _is_visible(viewer, review):
        raise Http404
    return review


def _dimensions_tab(request: HttpRequest, contest: Contest) -> Tab | None:
    charted = charted_tracks(contest) if has_games(request, contest) else []
    tracks = [track for track in charted if sees_problems(request.user, track.phase)]
    url = f"{contest.get_absolute_url()}dimensions/"
    return Tab("dimensions", _("Dimensions"), f"{url}{tracks[-1].pk}/") if tracks else None


def _review_tab(request: HttpRequest, contest: Contest) -> Tab | None:
    reviews = visible_reviews(request.user, contest) if has_games(request, contest) else []
    return Tab("review", _("Crowd review"), reviews[-1].get_absolute_url()) if reviews else None


def _jury_tab(request: HttpRequest, contest: Contest) -> Tab | None:
    juries = Jury.objects.filter(prize__contest=contest.pk).values_list("closed", "jurors")
    shown = any(closed or (juror and juror == request.user.pk) for closed, juror in juries)
    return Tab("jury", _("Jury"), f"{contest.get_absolute_url()}jury/") if shown else None


def _review_desk_tab(request: HttpRequest, contest: Contest) -> Tab | None:
    url = f"{contest.get_absolute_url()}manage/review/"
    return Tab("review", _("Crowd review"), url) if has_games(request, contest) else None


def _jury_desk_tab(request: HttpRequest, contest: Contest) -> Tab | None:
    by_hand = contest.prizes.filter(first=None).exists()
    return Tab("juries", _("Juries"), f"{contest.get_absolute_url()}manage/juries/") if by_hand else None


def _invitations(request: HttpRequest) -> str:
    if not request.user.is_authenticated:
        return ""
    contests, user = visible_contests(request.user), request.user
    reviews = Review.objects.filter(reviewers=user, stage=Stage.RUNNING, track__phase__contest__in=contests)
    juries = Jury.objects.filter(jurors=user, closed=False, prize__contest__in=contests).exclude(
        votes__juror=user
    )
    context = {"reviews": list(reviews), "juries": list(juries)}
    return render_to_string("reviews/invitations.html", context) if any(context.values()) else ""


frame.contest_tabs.extend([_dimensions_tab, _review_tab, _jury_tab])
frame.desk_tabs.insert(1, _review_desk_tab)
frame.desk_tabs.append(_jury_desk_tab)
home_sections.insert(0, _invitations)
