"""A clock that tests set, and a contest on `parity` that they drive through the API."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import partial
from zoneinfo import ZoneInfo

import pytest
import tomli_w
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from leitai.site.accounts.models import User
from leitai.site.contests import entries, teams
from leitai.site.contests.loading import add_contest
from leitai.site.contests.models import Contest
from leitai.site.submissions.models import Submission
from tests.site.samples import predictions, write_problem

SHANGHAI = ZoneInfo("Asia/Shanghai")
A_START, B_START, B_END = datetime(2023, 4, 18, 8), datetime(2023, 5, 26), datetime(2023, 5, 29)
SECOND = timedelta(seconds=1)


class Clock:
    """It stands still until it is set. Times without a zone are Shanghai's."""

    def __init__(self):
        self.set(datetime(2023, 4, 20, 12))

    def set(self, moment):
        self.now = moment.replace(tzinfo=moment.tzinfo or SHANGHAI).astimezone(UTC)

    def advance(self, **span):
        self.now += timedelta(**span)


@pytest.fixture
def clock(monkeypatch, settings):
    settings.SESSION_COOKIE_AGE = 10 * 365 * 24 * 3600  # so that nobody is signed out as it jumps ahead
    clock = Clock()
    monkeypatch.setattr(timezone, "now", lambda: clock.now)
    return clock


def phase_a(**keys):
    return {"name": "A", "problems": ["parity"], "start": A_START, "end": B_START} | keys


def phase_b(**keys):
    return {"name": "B", "problems": ["parity"], "start": B_START, "end": B_END} | keys


@dataclass
class Cup:
    """People are named by strings, and made and joined when first used."""

    contest: Contest
    as_user: object
    run_jobs: object
    clock: Clock

    def __post_init__(self):
        self.url, self.api = self.contest.get_absolute_url(), f"/api/v1/contests/{self.contest.slug}"
        self.clients = {}

    def client(self, name, join=True):
        if name not in self.clients:
            self.clients[name] = self.as_user(name and User.objects.get_or_create(username=name)[0])
            if name and join:
                joined = self.clients[name].post(f"{self.api}/join", content_type="application/json")
                assert joined.status_code == 200, joined.text
        return self.clients[name]

    def entrant(self, name):
        self.client(name)
        return self.contest.entrants.get(user__username=name)

    def team(self, name):
        return self.entrant(name).team

    def phase(self, name="A"):
        return self.contest.phases.get(name=name)

    def post(self, name, score=100, problem="parity", content=None, query=""):
        file = SimpleUploadedFile("predictions.csv", content or predictions(score))
        return self.client(name).post(f"{self.api}/problems/{problem}/submissions{query}", {"file": file})

    def submit(self, name, score=100, judged=True, **options):
        """A second later than the one before."""
        self.clock.advance(seconds=1)
        response = self.post(name, score, **options)
        assert response.status_code == 201, response.text
        if judged:
            self.run_jobs()
        return Submission.objects.get(pk=response.json()["id"])

    def rows(self, query="", name=None):
        response = self.client(name, join=False).get(f"{self.api}/leaderboard{query}")
        assert response.status_code == 200, response.text
        return response.json()["rows"]

    def board(self, query="", name=None):
        return [(row["team"], round(row["score"], 6)) for row in self.rows(query, name)]

    def left(self, name, phase=0):
        return self.client(name).get(self.api).json()["phases"][phase]["problems"][0]["attempts_left"]

    def form_team(self, title, founder, *others):
        teams.name_team(self.team(founder), title)
        for name in others:
            entrant = self.entrant(name)
            teams.accept_invitation(entrant, teams.invite(self.team(founder), name).pk)
        return self.team(founder)


def write_contest_file(folder, *phases, slug="cup", **keys):
    table = {"title": "Spring cup", "timezone": "Asia/Shanghai", **keys, "phase": [*phases] or [phase_a()]}
    (folder / f"{slug}.toml").write_text(tomli_w.dumps(table), encoding="utf-8")
    return folder / f"{slug}.toml"


@pytest.fixture
def write_contest(tmp_path):
    return partial(write_contest_file, tmp_path)


@pytest.fixture
def make_cup(write_contest, as_user, run_jobs, clock, monkeypatch):
    """A problem folder that was written into `tmp_path` is loaded with it."""
    monkeypatch.setattr(entries, "RESAMPLES", 99)
    return lambda *phases, **keys: Cup(add_contest(write_contest(*phases, **keys)), as_user, run_jobs, clock)


@pytest.fixture
def parity(tmp_path):
    return write_problem(tmp_path / "parity")


@pytest.fixture
def cup(make_cup, parity):
    return make_cup(phase_a(per_day=3), phase_b(total=5, requires="A"), team_size=5)
