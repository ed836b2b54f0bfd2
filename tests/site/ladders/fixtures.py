"""A contest on the game of tally, in which the entry that names the higher number wins."""

from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

import pytest
import tomli_w
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils.module_loading import import_string

from leitai.judge import Result
from leitai.judge.catalogue import runs
from leitai.judge.game import game_class
from leitai.judge.plugins import plugins
from leitai.site.contests import entries
from leitai.site.jobs.line import waiting, withdraw
from leitai.site.jobs.signals import tick
from leitai.site.ladders.games import finish
from leitai.site.ladders.models import Contender, Game, Ladder, Side
from leitai.site.ladders.refereeing import Report
from leitai.site.ladders.replays import store_replay
from leitai.site.locks import locked
from leitai.site.submissions import judging
from leitai.site.submissions.models import Submission
from leitai.site.submissions.signals import results_changed
from tests.site.contests.fixtures import Cup, phase_a
from tests.site.samples import zipped

TALLY = Path(__file__).parents[2] / "judge/agents/tally"
SETUPS = ("north", "south")
CLOSED, OVER = datetime(2023, 5, 27), datetime(2023, 6, 10)


def write_duel(folder, **rules):
    match = {"game": {"name": "tally", "steps": 3}, "games": 1, "reply_ms": 5000, **rules}
    (folder / "test").mkdir(parents=True, exist_ok=True)
    settings = {"title": "Duel", "protocol": "match", "metric": "win-rate", "match": match}
    (folder / "problem.toml").write_text(tomli_w.dumps(settings))
    return folder


def player(move):
    return zipped({"player.py": f"import time\ndef move(view):\n    return {move}\n"})


def validate(submission, score=100, **facts):
    """Store a verdict as a worker would, for tests that are not about the sandbox."""
    judgement = submission.judgements.get()
    with locked("results"):
        result = Result(runs.SCORED, score=score, public_score=score, **facts)
        judging.fill(judgement, submission.problem.version, result)
        judging.adopt(submission, judgement)
        withdraw(submission.job_subject)
        results_changed.send(Submission, problem=submission.problem, submission=submission)
    return submission


def report_of(home, away, faults=("", "")):
    """Likewise, of a game that ended with these points."""
    replay = {"format": 1, "game": "tally", "options": {}, "seed": 7, "setup": 0, "score": [home, away]}
    replay |= {"forfeits": [False, False], "timeouts": [[], []], "actions": [], "record": {"rows": []}}
    sides = Side(home, fault_en=faults[0]), Side(away, fault_en=faults[1])
    lead = bool(faults[1]) - bool(faults[0]) if any(faults) else home - away
    return Report(0.5 if lead == 0 else float(lead > 0), sides, "tally", SETUPS[0], store_replay(replay))


@dataclass
class Arena(Cup):
    def __post_init__(self):
        super().__post_init__()
        self.track = self.contest.phases.first().tracks.get()
        self.page = f"{self.url}ladders/{self.track.pk}/"
        self.strengths = {}

    @property
    def ladder(self):
        return Ladder.objects.get(pk=self.track.pk)

    def upload(self, name, move):
        """It waits for a worker."""
        self.clock.advance(seconds=1)
        file = SimpleUploadedFile("entry.zip", player(move))
        return entries.submit(self.contest, self.entrant(name).user, self.track.name, file)

    def enter(self, name, strength, score=100, **facts):
        submission = validate(self.upload(name, strength), score, **facts)
        self.strengths[submission.pk] = strength
        return Contender.objects.filter(entry=submission.pk).first() or submission

    def work(self, most=10_000, sandboxed=False):
        """Do what workers would until nothing is left, or for so many games. Outside the sandbox, a house
        agent scores 1 and an entry its strength."""
        while most > 0:
            if not waiting().exists():
                tick.send(None)
            if (job := waiting().first()) is None:
                return
            self.clock.advance(seconds=1)
            most -= job.subject.startswith("game:")
            if sandboxed or not job.subject.startswith("game:"):
                import_string(job.function)(*job.arguments)
            elif game := Game.objects.filter(pk=job.arguments[0]).first():
                points = [self.strengths.get(one.entry_id, 1) for one in (game.home, game.away)]
                faults = tuple("It crashed." if one is None else "" for one in points)
                finish(game, report_of(*(one or 0 for one in points), faults))
            job.delete()

    def standings(self, name=None):
        return self.client(name, join=False).get(f"{self.api}/ladders").json()["ladders"][0]


@pytest.fixture
def tally(monkeypatch):
    monkeypatch.syspath_prepend(TALLY)
    plugins.cache_clear()
    monkeypatch.setattr(game_class("tally"), "setups", SETUPS)
    yield
    plugins.cache_clear()


@pytest.fixture
def make_arena(tally, make_cup, tmp_path):
    def make(phase=None, match=None, **keys):
        write_duel(tmp_path / "duel", **(match or {}))
        cup = make_cup(phase_a(problems=["duel"], **(phase or {})), team_size=3, **keys)
        return Arena(cup.contest, cup.as_user, cup.run_jobs, cup.clock)

    return make


@pytest.fixture
def arena(make_arena):
    return make_arena(ladder=[{"most_games": 6}], prize=[{"name": "Cup", "places": [1, 2]}])
