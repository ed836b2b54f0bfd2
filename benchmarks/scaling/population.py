"""A site that has something for every route: the access test's world, with its rows copied many times.

Django must have started before this is imported.
"""

from collections.abc import Iterator
from importlib import import_module
from itertools import count
from pathlib import Path
from types import SimpleNamespace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, transaction

from benchmarks.copies import copy_row
from leitai.site.accounts.models import AuditEntry, User
from leitai.site.contests.models import Contest, Entry, Track
from leitai.site.jobs.models import Job
from leitai.site.problems.loading import add_problem
from leitai.site.problems.models import Problem
from leitai.site.submissions.intake import accept_upload
from leitai.site.submissions.judging import judge_upload
from leitai.site.submissions.models import Submission
from leitai.site.submissions.rejudging import judge_again
from leitai.site.submissions.signals import results_changed
from tests.site.samples import predictions, write_problem
from tests.site.test_access import FOLDERS

# At 1x. Every user is in each contest, as a team of one.
USERS = 500
ENTRIES_EACH, PAST_ENTRIES_EACH, PRACTICE_EACH = 36, 4, 20
CONTENDERS, GAMES = 30, 3_000
PROBLEMS, CONTESTS, THREADS, POSTS, QUESTIONS, LOG_LINES, JOBS = 20, 10, 500, 100, 100, 2_000, 1_000
BLOCK = 10**7  # each set of copies takes its ids from a block of its own


def small_world(folder: Path) -> SimpleNamespace:
    roles = {"erin": "entrant", "arlo": "author", "olga": "organiser", "rita": "entrant"}
    entrant, author, organiser, rival = (User.objects.create(username=n, role=r) for n, r in roles.items())

    def make_problem(slug: str, publish: bool = True) -> Problem:
        return add_problem(write_problem(folder / slug), author=author, publish=publish)

    def upload(user: User, problem: Problem, judged: bool = True) -> Submission:
        submission = accept_upload(user, problem, SimpleUploadedFile("predictions.csv", predictions()))
        if judged:
            judge_upload(submission.judgements.get().pk)
            submission.refresh_from_db()
        return submission

    world = SimpleNamespace(stranger=None, entrant=entrant, author=author, organiser=organiser, rival=rival)
    world.problem = make_problem("parity")
    fixtures = {
        "tmp_path": folder,
        "make_problem": make_problem,
        "upload": upload,
        "monkeypatch": pytest.MonkeyPatch(),
    }
    request = SimpleNamespace(getfixturevalue=fixtures.get, addfinalizer=lambda _: None)
    for app in FOLDERS:
        if (app / "world.py").exists():
            import_module(f"tests.site.{app.name}.world").extend(world, request)
    for judgement in world.correction.judgements.all():
        judge_again(judgement.pk)
    return world


class Crowd:
    """Adds rows to the small world, `scale` times as many as at 1x."""

    def __init__(self, scale: int) -> None:
        self.scale = scale
        self.blocks: Iterator[int] = count(BLOCK, BLOCK)
        self.users = self.ids(USERS)

    def ids(self, at_1x: int) -> range:
        first = next(self.blocks)
        return range(first, first + at_1x * self.scale)

    def one_of(self, ids: range) -> str:
        return f"{ids.start} + n % {BLOCK} % {len(ids)}"

    def add_teams(self, contest: Contest, like: User) -> range:
        entrant, teams = contest.entrants.get(user=like), self.ids(USERS)
        copy_row(entrant.team, teams, name="'team-' || n", folded_name="'team-' || n")
        copy_row(entrant, teams, user_id=self.one_of(self.users), team_id="n")
        return teams

    def add_submissions(self, like: Submission, at_1x: int, teams: range | None = None) -> range:
        """Each user's scores rise. To spare 8 KB a row, only their last keeps its bootstrap replicates."""
        ids, place = self.ids(at_1x), f"n % {BLOCK}"
        score = f"30 + {place} % {len(self.users)} * 7919 % 400 / 10.0 + {place} / {len(self.users)} / 2.0"
        scores = {"public_score": score, "private_score": score}
        moment = f"datetime('now', ({place} * 8e4 / {len(ids)} - 8e4) || ' seconds')"
        copy_row(like, ids, user_id=self.one_of(self.users), judgement_id="n", created_at=moment, **scores)
        for judgement in like.judgements.order_by("pk"):
            own = self.ids(at_1x) if judgement.rejudge_id else ids
            replicates = {
                column: f"iif({place} < {len(ids) - len(self.users)}, x'', {column})"
                for column in ("public_replicates", "private_replicates")
            }
            moved = dict.fromkeys(scores, f"{score} + n % 3 / 9.0") if judgement.rejudge_id else scores
            copy_row(judgement, own, submission_id=self.one_of(ids), **moved, **replicates)
        if teams:
            content = "iif(n % 50, n, n % 1000)"
            copy_row(like.entry, ids, team_id=self.one_of(teams), created_at=moment, fingerprint=content)
        return ids

    def add_contests(self, world: SimpleNamespace) -> None:
        for contest, each in ((world.past, PAST_ENTRIES_EACH), (world.cup, ENTRIES_EACH)):
            teams, entry = self.add_teams(contest, world.entrant), Entry.objects.get(team__contest=contest)
            self.add_submissions(entry.submission, USERS * each, teams)
        copy_row(world.question, self.ids(QUESTIONS), team_id=self.one_of(teams), public="n % 2")
        copy_row(world.past, self.ids(CONTESTS), slug="'contest-' || n")
        copy_row(world.award, self.ids(CONTESTS), code="n")

    def add_ladder(self, world: SimpleNamespace) -> None:
        teams = self.add_teams(world.duels, world.entrant)
        entries = self.add_submissions(world.contender.entry.submission, CONTENDERS, teams)
        copy_row(world.contender, entries, entry_id="n", rating="1300 + n * 7919 % 400")
        others = f"{entries.start} + (n + 1 + n / {len(entries)} % {len(entries) - 1}) % {len(entries)}"
        for game in (world.live_game, world.final_game):
            home = f"iif(n % 100, {entries.start} + n % {len(entries)}, home_id)"
            copy_row(game, self.ids(GAMES), home_id=home, away_id=f"iif(n % 100 = 1, away_id, {others})")

    def add_the_rest(self, world: SimpleNamespace) -> None:
        user = self.one_of(self.users)
        self.add_submissions(world.own, USERS * PRACTICE_EACH)
        copy_row(world.foreign, self.ids(PROBLEMS), slug="'problem-' || n")
        copy_row(world.problem_thread, self.ids(THREADS), author_id=user)
        copy_row(world.post, self.ids(POSTS), author_id=user)
        copy_row(world.invitation, self.ids(QUESTIONS), code="n")
        copy_row(world.fault, self.ids(PROBLEMS), user_id=user)
        copy_row(AuditEntry.objects.filter(scope=world.cup.scope).first(), self.ids(LOG_LINES))
        copy_row(Job.objects.first(), self.ids(JOBS), subject="n", turn="n % 100")


def populate(folder: Path, scale: int) -> SimpleNamespace:
    world, crowd = small_world(folder), Crowd(scale)
    with transaction.atomic():
        copy_row(world.rival, crowd.users, username="'user-' || n", avatar="''")
        crowd.add_contests(world)
        crowd.add_ladder(world)
        crowd.add_the_rest(world)
        for problem in {world.problem, *(track.problem for track in Track.objects.all())}:
            results_changed.send(Submission, problem=problem, submission=None)
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    return world
