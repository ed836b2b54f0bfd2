"""The `match` protocol: the entry plays the problem's baseline, and the scorer reads the replays."""

import json
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from leitai.judge.catalogue import agents, runs
from leitai.judge.dialogue import derived_seed, seed_of
from leitai.judge.game import AWAY, HOME
from leitai.judge.judgement import Judgement
from leitai.judge.problem import Dataset, Problem, validated
from leitai.judge.protocol import Protocol
from leitai.judge.protocols.match_rules import MatchRules
from leitai.judge.referee import Referee
from leitai.judge.replay import Replay, encode
from leitai.judge.requirements import check_requirements
from leitai.judge.settings import Settings
from leitai.judge.submission import Submission, UploadLimits
from leitai.judge.verdict import JudgementError

SIDE_NAMES = ("home", "away")
TRIAL_GAMES = 6


class Match(Protocol):
    # Well above the limit on the model, whose own refusal says more.
    default_limits = UploadLimits(upload_mb=64, unpacked_mb=128, files=1000)

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self.rules = validated(MatchRules, settings.match, "match")
        self.game = self.rules.load_game()
        self.baseline = self.rules.baseline or next(iter(self.game.built_in_agents), "")

    def check_upload(self, submission: Submission) -> None:
        self.rules.check_entry(submission)

    def check_data(self, dataset: Dataset) -> None:
        dataset.folder.mkdir(exist_ok=True)  # where the secret seed is kept
        if self.baseline not in self.game.built_in_agents:
            self._baseline_path(dataset.problem)

    def predict(self, judgement: Judgement) -> Path:
        problem, entry, folder = judgement.problem, judgement.submission, judgement.scratch()
        referee = Referee(problem)
        notes = check_requirements(entry, referee.runtime)
        baseline = self._open_baseline(referee, judgement)
        games = self.rules.games if judgement.dataset.hidden else min(self.rules.games, TRIAL_GAMES)
        for number in range(games):
            # Each set-up is played from both sides before the next.
            setup, side = divmod(number, 2)
            home, away = (entry, baseline) if side == HOME else (baseline, entry)
            outcome = referee.play(
                home, away, derived_seed(seed_of(judgement.dataset), "game", number), setup
            )
            ours, theirs = outcome.sides[side], outcome.sides[AWAY - side]
            # Every game would print much the same, so only the log of the first, or of a failure, is kept.
            log = notes + ours.usage.log if number == 0 or ours.fault else ""
            judgement.usages.append(replace(ours.usage, log=log))
            if ours.fault:
                raise JudgementError(ours.fault, f"It was in game {number + 1}.")
            if theirs.fault:
                raise JudgementError(agents.BAD_BASELINE, f"{theirs.fault.en}\n{theirs.usage.log}")
            (folder / f"{number + 1:05}-{SIDE_NAMES[side]}.json").write_bytes(encode(outcome.replay))
        return folder

    def _open_baseline(self, referee: Referee, judgement: Judgement) -> Submission | str:
        if self.baseline in self.game.built_in_agents:
            return self.baseline
        path = self._baseline_path(judgement.problem)
        try:
            return judgement.cleanup.enter_context(referee.entry(path))
        except JudgementError as refusal:
            raise JudgementError(agents.BAD_BASELINE, str(refusal)) from None

    def _baseline_path(self, problem: Problem) -> Path:
        path = (problem.folder / self.baseline).resolve()
        if problem.folder not in path.parents or not path.exists():
            choices = "".join(f"{name}, " for name in self.game.built_in_agents)
            raise JudgementError(
                runs.BAD_DATA,
                f"There is no baseline {self.baseline!r}. Set match.baseline to one of: {choices}"
                "a folder or a ZIP inside the problem.",
            )
        return path


def games_in(dataset: Dataset, predictions: Path) -> Iterator[tuple[int, Replay]]:
    """For a scorer: each game of a judgement, with the side that the entry played."""
    require_match(dataset)
    for file in sorted(predictions.iterdir()):
        yield SIDE_NAMES.index(file.stem.partition("-")[2]), json.loads(file.read_bytes())


def require_match(dataset: Dataset) -> None:
    settings = dataset.problem.settings
    if settings.protocol != "match":
        raise JudgementError(runs.BAD_SCORER, f'The metric {settings.metric.name} needs protocol = "match".')
