"""The [[review]] and [[jury]] tables of contest.toml."""

from pathlib import Path

from leitai.judge.settings import Table
from leitai.site.contests.contest_file import Count, Name, Section, Title, sections
from leitai.site.contests.models import Contest
from leitai.site.ladders.house import house_agent
from leitai.site.ladders.table import Agent, TrackNaming
from leitai.site.prizes.models import Prize
from leitai.site.refusal import RefusalError
from leitai.site.reviews.juries import remove_jury, save_jury
from leitai.site.reviews.models import TEAMS_REVIEWED, WATCH_SECONDS, Jury, Review
from leitai.site.reviews.stages import remove_review, save_review


class ReviewTable(TrackNaming):
    top: Count = TEAMS_REVIEWED
    question: Title = ""
    question_zh: Title = ""
    watch_seconds: Count = WATCH_SECONDS
    house: Agent | None = None
    house_prize: Name | None = None
    reviewers: list[Name] | None = None


class JuryTable(Table):
    prize: Name
    jurors: list[Name] | None = None


def _prize_named(contest: Contest, name: str) -> Prize:
    prizes = list(contest.prizes.filter(name=name))
    if len(prizes) != 1:
        raise RefusalError(f"Exactly one [[prize]] must be named {name}, and {len(prizes)} are.")
    return prizes[0]


def _apply_reviews(contest: Contest, tables: list[ReviewTable] | None, folder: Path) -> None:
    wanted = {table.track_in(contest, "review"): table for table in tables or []}
    if len(wanted) < len(tables or []):
        raise RefusalError("Two [[review]] tables name the same problem and phase. Remove one.")
    for dropped in Review.objects.filter(track__phase__contest=contest).exclude(track__in=wanted):
        remove_review(dropped)
    for track, table in wanted.items():
        plain = table.model_dump(include={"top", "question", "question_zh", "watch_seconds"})
        review = Review(track=track, **plain)
        review.house = house_agent(track, table.house, folder) if table.house else None
        review.prize = _prize_named(contest, table.house_prize) if table.house_prize else None
        save_review(review, table.reviewers)


def _apply_juries(contest: Contest, tables: list[JuryTable] | None, folder: Path) -> None:
    wanted = {_prize_named(contest, table.prize): table.jurors for table in tables or []}
    for dropped in Jury.objects.filter(prize__contest=contest).exclude(prize__in=wanted):
        remove_jury(dropped)
    for prize, jurors in wanted.items():
        save_jury(prize, jurors)


sections["review"] = Section(list[ReviewTable], _apply_reviews)
sections["jury"] = Section(list[JuryTable], _apply_juries)
