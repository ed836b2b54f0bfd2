"""Times the board of a contest of 5,000 teams and 200,000 submissions, and checks its intervals' coverage.

    python -m benchmarks.contests [--only board|coverage] [--teams N] [--trials N]

The site runs on SQLite with one worker. Past submissions are copies of a real one with other scores. To spare
1.6 GB, only each team's best keeps its bootstrap replicates; no page reads the others'.
"""

import argparse
import os
import statistics
import time
from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
import numpy as np
from scipy.stats import norm

from benchmarks.copies import copy_row
from leitai.metrics import accuracy, auc, macro_f1, rmse
from leitai.ranking.intervals import resample_weights
from leitai.site.startup import start
from tests.site.live import serving
from tests.site.samples import write_problem

ENTRIES_PER_TEAM = 40
TEST_ROWS = 1_000
ROUNDS = 10
SERVED_MS, SHOWN_MS = 100, 1_000
SIMULATED_ROWS = 300
CONTEST = """
title = "Large"
[[phase]]
name = "A"
problems = ["parity"]
start = 2020-01-01T00:00:00
"""
random = np.random.default_rng(0)


def table(wrong: int) -> bytes:
    return (
        "id,label\n" + "".join(f"{row},{(row + (row < wrong)) % 2}\n" for row in range(TEST_ROWS))
    ).encode()


def fill(folder: Path, teams: int) -> str:
    """Gives the first user's token."""
    from django.core.files.uploadedfile import SimpleUploadedFile
    from django.db import connection, transaction

    from leitai.site.accounts.models import User
    from leitai.site.accounts.tokens import issue_token
    from leitai.site.contests import entries, loading, registration
    from leitai.site.contests.board.ledger import rebuild
    from leitai.site.contests.models import Entrant, Entry, Team
    from leitai.site.submissions.judging import judge_upload
    from leitai.site.submissions.models import Judgement, Submission

    write_problem(folder / "parity", public_fraction=0.5)
    (folder / "parity/test/output/answers.csv").write_bytes(table(0))
    (folder / "large.toml").write_text(CONTEST)
    contest, user = loading.add_contest(folder / "large.toml"), User.objects.create(username="first")
    registration.join(contest, user)
    entries.submit(contest, user, "parity", SimpleUploadedFile("predictions.csv", table(600)))
    judge_upload(Judgement.objects.get().pk)

    count, owner = teams * ENTRIES_PER_TEAM, f"n % {teams} + 2"
    score = f"40 + (n % {teams}) * 7919 % 400 / 10.0 + (n / {teams}) * 31 % {ENTRIES_PER_TEAM} / 5.0"
    scores, name = {"public_score": score, "private_score": score}, "'team-' || n"
    moment = f"datetime('now', ((n - {count} - 100) * 10) || ' seconds')"
    with transaction.atomic():
        people, uploads = range(2, teams + 2), range(2, count + 2)
        copy_row(user, people, username=name)
        copy_row(Team.objects.get(), people, name=name, folded_name=name)
        copy_row(Entrant.objects.get(), people, user_id="n", team_id="n")
        copy_row(
            Submission.objects.get(), uploads, user_id=owner, judgement_id="n", created_at=moment, **scores
        )
        bare = {"public_replicates": "x''", "private_replicates": "x''"}
        copy_row(Judgement.objects.get(), uploads, submission_id="n", **bare, **scores)
        copy_row(Entry.objects.get(), uploads, team_id=owner, created_at=moment)
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT id, max(public_score) FROM submissions_submission WHERE id > 1 GROUP BY user_id"
            )
            for pk, best in cursor.fetchall():
                packed = random.normal(best, 1.5, entries.RESAMPLES).astype("<f4").tobytes()
                Judgement.objects.filter(pk=pk).update(public_replicates=packed, private_replicates=packed)
    rebuild(contest.phases.get())
    return issue_token(user, "benchmark")


def timed(action: Callable[[], object]) -> float:
    began = time.perf_counter()
    action()
    return (time.perf_counter() - began) * 1000


def report(what: str, times: list[float], target: float | None) -> None:
    aim = f"target {target} ms" if target else ""
    print(f"{what:44} median {statistics.median(times):5.0f} ms, slowest {max(times):5.0f} ms   {aim}")


def time_board(folder: Path, teams: int) -> None:
    token = fill(folder, teams)
    print(f"{teams:,} teams, {teams * ENTRIES_PER_TEAM:,} submissions")
    with (
        serving(folder, "--workers", "1") as site,
        httpx.Client(base_url=site.url, headers={"Authorization": f"Bearer {token}"}, timeout=60) as client,
    ):
        api, page = "/api/v1/contests/large", "/contests/large/leaderboard"

        def get(path: str) -> httpx.Response:
            return client.get(path).raise_for_status()

        def upload_until_shown(wrong: int) -> None:
            sent = client.post(
                f"{api}/problems/parity/submissions", files={"file": ("predictions.csv", table(wrong))}
            )
            while (result := get(f"/api/v1/submissions/{sent.json()['id']}").json())["status"] != "done":
                time.sleep(0.02)
            own = next(row for row in get(f"{api}/leaderboard").json()["rows"] if row["team"] == "first")
            assert own["score"] == result["score"]

        assert len(get(f"{api}/leaderboard").json()["rows"]) == teams + 1
        upload_until_shown(550)  # the worker's first job also loads the scorer
        for what, path, target in (
            ("The API, every row", f"{api}/leaderboard", SERVED_MS),
            ("The first page, with its chart", f"{page}/", SERVED_MS),
            ("The last page", f"{page}/?page={teams}", SERVED_MS),
            ("The page of a team found by name", f"{page}/?find=team-{teams}", SERVED_MS),
            ("CSV, every row", f"{page}.csv", None),
        ):
            get(path)
            report(what, [timed(partial(get, path)) for _ in range(ROUNDS)], target)
        shown = [timed(partial(upload_until_shown, 500 - 50 * n)) for n in range(ROUNDS)]
        report("From an upload, through judging, to the board", shown, SHOWN_MS)


def labelled(metric, right: float):
    """Three equal classes. A mistake is either other class, so macro-F1 has the same truth as accuracy."""
    answers = np.arange(SIMULATED_ROWS) % 3
    guess = (answers + (random.random(SIMULATED_ROWS) > right) * random.integers(1, 3, SIMULATED_ROWS)) % 3
    return partial(metric.reduce, metric.statistics(answers, guess)), answers, right


def ranked():
    answers = np.arange(SIMULATED_ROWS) % 2 == 1
    reduce = partial(auc.reduce, auc.statistics(answers, random.normal(answers * 1.0)))
    return reduce, answers, norm.cdf(2**-0.5)


def measured():
    statistics = rmse.statistics(np.zeros(SIMULATED_ROWS), random.normal(0, 2, SIMULATED_ROWS))
    return partial(rmse.reduce, statistics), None, 2.0


def check_coverage(trials: int) -> None:
    """Each trial draws new test sets for a model of known quality, and builds its row as the board does."""
    from leitai.site.contests.board.counting import Counted
    from leitai.site.contests.board.totals import p_value, totals_of
    from leitai.site.contests.entries import RESAMPLES
    from leitai.site.contests.models import Track

    resamples: dict[tuple[int, bytes], list[np.ndarray]] = {}

    def row(draws, trial: int):
        results, truth = [], 0.0
        for problem, draw in enumerate(draws):
            reduce, strata, true_score = draw()
            key = (trial % 10 * 2 + problem, b"" if strata is None else strata.tobytes())
            if key not in resamples:
                resamples[key] = list(resample_weights(np.ones(SIMULATED_ROWS), strata, RESAMPLES, key[0]))
            replicates = np.array([reduce(weights) for weights in resamples[key]], "<f4")
            moment = datetime.now(UTC)
            results.append({1: Counted(reduce(np.ones(SIMULATED_ROWS)), 1, moment, replicates)})
            truth += true_score
        return totals_of([Track() for _ in draws], results)[0], truth

    good = partial(labelled, accuracy, 0.8)
    error = 196 * (0.95 * 0.05 / trials) ** 0.5
    print(f"{trials} test sets of {SIMULATED_ROWS} rows each; chance alone moves a share by ±{error:.1f}")
    for what, draws in (
        ("accuracy of 0.80", [good]),
        ("accuracy of 0.97", [partial(labelled, accuracy, 0.97)]),
        ("macro-F1 of 0.70", [partial(labelled, macro_f1, 0.7)]),
        ("AUC of 0.76", [ranked]),
        ("RMSE of 2", [measured]),
        ("a sum of two problems", [good, partial(labelled, accuracy, 0.5)]),
    ):
        rows = [row(draws, trial) for trial in range(trials)]
        # Replicates are stored in 32 bits, and an accuracy's interval often ends exactly on the truth.
        ends = [(*np.float32(total.interval), np.float32(truth)) for total, truth in rows]
        covered = np.mean([low <= truth <= high for low, high, truth in ends])
        print(f"The interval covers {what:24} {covered:6.1%}   target about 95%")
    pairs = ([row([good], trial)[0].replicates for _ in range(2)] for trial in range(trials))
    tied = np.mean([p_value(*pair) > 0.05 for pair in pairs])
    print(f"Two equally good models are marked as tied   {tied:6.1%}   target about 95%")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--only", choices=["board", "coverage"])
    parser.add_argument("--teams", type=int, default=5_000)
    parser.add_argument("--trials", type=int, default=400)
    options = parser.parse_args()
    with TemporaryDirectory() as name:
        for variable in [one for one in os.environ if one.startswith("LEITAI_")]:
            del os.environ[variable]
        os.environ["LEITAI_DATA"] = f"{name}/data"
        start()
        if options.only != "coverage":
            time_board(Path(name), options.teams)
        if options.only != "board":
            check_coverage(options.trials)


if __name__ == "__main__":
    main()
