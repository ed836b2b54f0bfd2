"""Fills the site in LEITAI_DATA with seeded users, problems, submissions and threads.

python -m benchmarks.site_population USERS SUBMISSIONS prints a session key for each role, as JSON.
"""

import json
import sys
from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from django.db import connection, transaction
from django.test import Client
from django.utils import timezone

from leitai.site.startup import start
from tests.site.samples import write_problem

PROBLEMS = 60
TRIED_BY_EACH = 10
THREADS_PER_USER = 0.5
LONG_THREAD_POSTS = 500
SESSIONS = 50
VERDICTS = {"OK": 0.8, "RE": 0.1, "TLE": 0.04, "OE": 0.04, "MLE": 0.0199, "IE": 0.0001}
POST = "I tried **mixup** with $\\alpha = 0.2$, and a longer schedule.\n\n- It helps.\n- It is slow."


def add_users(count: int) -> None:
    from leitai.site.accounts.models import User

    roles = {0: "organiser", 1: "author"}
    User.objects.bulk_create(
        User(pk=n + 1, username=f"user{n + 1}", role=roles.get(n, "entrant"), signature=POST)
        for n in range(count)
    )


def add_problems() -> None:
    from leitai.site.accounts.models import User
    from leitai.site.problems.loading import add_problem

    statement = (Path(__file__).parents[1] / "docs/entrants.md").read_text(encoding="utf-8")
    with TemporaryDirectory() as name:
        for n in range(1, PROBLEMS + 1):
            folder = write_problem(Path(name) / f"p{n}", tags=[f"topic{n % 12}", "tables"])
            (folder / "statement.md").write_text(statement, encoding="utf-8")
            add_problem(folder, author=User.objects.get(pk=2))


def add_submissions(users: int, count: int, random: np.random.Generator) -> None:
    """Everyone tries the first problem. The third user makes one upload in a hundred."""
    user = np.where(random.random(count) < 0.01, 2, random.integers(users, size=count))
    choices = random.integers(PROBLEMS, size=(users, TRIED_BY_EACH))
    choices[:, 0] = 0
    problem = choices[user, random.integers(TRIED_BY_EACH, size=count)]
    verdict = random.choice(list(VERDICTS), size=count, p=list(VERDICTS.values()))
    score = np.clip(random.normal(random.normal(62, 14, users)[user], 9), 0, 100).round(2)
    rows = zip((user + 1).tolist(), (problem + 1).tolist(), verdict.tolist(), score.tolist(), strict=True)
    with connection.cursor() as cursor:
        cursor.execute("CREATE TEMP TABLE seed (user, problem, verdict, score)")
        connection.connection.executemany("INSERT INTO seed VALUES (?, ?, ?, ?)", rows)
        cursor.execute(
            """SELECT name, sql FROM sqlite_master WHERE type = 'index' AND sql IS NOT NULL
            AND tbl_name IN ('submissions_submission', 'submissions_judgement')"""
        )
        indexes = cursor.fetchall()
        for name, _ in indexes:
            cursor.execute(f'DROP INDEX "{name}"')
        cursor.execute(
            f"""INSERT INTO submissions_submission (id, user_id, problem_id, created_at, trial, scope, listed,
                released, resamples, upload, filename, size, sha256, status, voided, void_reason,
                judgement_id, version_id, verdict, public_score, private_score)
            SELECT rowid, user, problem, datetime('now', (rowid * 2e7 / {count} - 2e7) || ' seconds'), 0, '',
                1, 0, 0, 'uploads/00/' || hex(randomblob(16)), 'entry.zip', 20000, hex(randomblob(32)),
                'done', 0, '', rowid, problem, verdict, iif(verdict = 'OK', score, NULL),
                iif(verdict = 'OK', score, NULL) FROM seed"""
        )
        cursor.execute(
            """INSERT INTO submissions_judgement (id, submission_id, version_id, starts, verdict, reason_en,
                reason_zh, public_score, public_metrics, charts, public_replicates, private_score,
                private_metrics, private_replicates, seconds, memory_mb, detail, parts, log)
            SELECT id, id, problem_id, 1, verdict, 'The submission was scored.', '', public_score, '{}', '[]',
                x'', private_score, '{}', x'', 1, 50, '', '[]', '' FROM submissions_submission"""
        )
        for _, definition in indexes:
            cursor.execute(definition)


def add_threads(users: int, random: np.random.Generator) -> None:
    from leitai.site.forum.models import Post, Thread
    from leitai.site.pages.markup import render_markdown

    threads = Thread.objects.bulk_create(
        Thread(
            title=f"How do people get past {60 + n % 39}?",
            author_id=int(random.integers(users)) + 1,
            problem_id=n % PROBLEMS + 1 if n % 3 else None,
            announcement=n % 500 == 0,
            replies=3 if n else LONG_THREAD_POSTS - 1,
            active_at=timezone.now() - timedelta(hours=n),
        )
        for n in range(int(users * THREADS_PER_USER))
    )
    Post.objects.bulk_create(
        Post(thread=thread, author_id=int(random.integers(users)) + 1, text=POST, html=render_markdown(POST))
        for thread in threads
        for _ in range(thread.replies + 1)
    )


def sessions() -> dict[str, list[str]]:
    from leitai.site.accounts.models import User

    keys: dict[str, list[str]] = {}
    for user in User.objects.order_by("pk")[: SESSIONS + 2]:
        client = Client()
        client.force_login(user)
        keys.setdefault(user.role, []).append(client.cookies["sessionid"].value)
    return keys


def main(users: int, submissions: int) -> None:
    start()
    from leitai.site.achievements.ledger import rebuild
    from leitai.site.problems.models import Problem

    if not Problem.objects.exists():
        random = np.random.default_rng(0)
        with connection.constraint_checks_disabled(), transaction.atomic():
            add_users(users)
            add_problems()
            add_submissions(users, submissions, random)
            add_threads(users, random)
            for problem in Problem.objects.all():
                rebuild(problem)
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    print(json.dumps(sessions()))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
