"""Hands a stored game to the judge's referee, and turns its outcome into what the site keeps."""

from contextlib import ExitStack
from dataclasses import dataclass, replace

from django.conf import settings

from leitai.judge import JudgementError, Verdict, load_problem
from leitai.judge.referee import Referee, SideReport
from leitai.judge.submission import Submission
from leitai.judge.verdict import Reason
from leitai.site.ladders.models import Game, Side
from leitai.site.ladders.replays import store_replay
from leitai.site.problems.cache import folder_of
from leitai.site.storage import fetch, scratch

LOG_CHARACTERS = 4000


@dataclass(frozen=True)
class Report:
    home_score: float
    sides: tuple[Side, Side]
    game_name: str = ""
    setup_name: str = ""
    replay: str = ""  # a stored file

    @property
    def gap(self) -> float:
        home, away = self.sides
        return 0 if home.fault_en or away.fault_en else abs(home.points - away.points)


def referee(game: Game) -> Report:
    """Under the problem's present rules. An entry that they no longer admit forfeits without a replay."""
    version = game.track.problem.version
    assert version is not None  # a track's problem always has one
    problem = load_problem(folder_of(version))
    isolation = replace(problem.isolation, hidden=(*problem.isolation.hidden, settings.DATA_FOLDER))
    official = Referee(replace(problem, isolation=isolation))
    with scratch() as folder, ExitStack() as opened:
        entries: list[Submission] = []
        refusals = [Side(), Side()]
        for side, contender in enumerate((game.home, game.away)):
            path = fetch(contender.upload, folder / f"{side}.zip")
            try:
                entries.append(opened.enter_context(official.entry(path)))
            except JudgementError as refusal:
                if refusal.reason.verdict in (Verdict.DE, Verdict.IE):
                    raise
                refusals[side] = _forfeit(Side(), refusal.reason, "")
        if len(entries) < len(refusals):
            home, away = refusals
            return Report((1 + bool(away.fault_en) - bool(home.fault_en)) / 2, (home, away))
        outcome = official.play(entries[0], entries[1], game.seed, game.setup)
    return Report(
        home_score=outcome.home_score,
        sides=(_side(outcome.home), _side(outcome.away)),
        game_name=outcome.replay["game"],
        setup_name=official.game.setups[outcome.replay["setup"]],
        replay=store_replay(outcome.replay),
    )


def _side(report: SideReport) -> Side:
    side = Side(float(report.points), report.timeouts)
    return _forfeit(side, report.fault, report.usage.log) if report.fault else side


def _forfeit(side: Side, reason: Reason, log: str) -> Side:
    # An agent can print what a database refuses: NUL, and bytes that are not UTF-8.
    storable = log[-LOG_CHARACTERS:].replace("\0", "␀").encode(errors="replace").decode()
    return replace(side, fault_en=reason.en, fault_zh=reason.zh, log=storable)
