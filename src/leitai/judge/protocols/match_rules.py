"""The [match] table of problem.toml, and what it asks of an upload."""

from pydantic import Field

from leitai.judge.catalogue import agents
from leitai.judge.game import Game, game_class
from leitai.judge.problem import validated
from leitai.judge.requirements import requirements_of
from leitai.judge.settings import MetricSettings, Table
from leitai.judge.submission import Submission, refusal
from leitai.sandbox import MB

# Source code up to this size does not count as model. Beyond it, it may well be weights in disguise.
CODE_ALLOWANCE_BYTES = MB


class MatchRules(Table):
    game: MetricSettings  # written as a metric is: a name, or a table with a name and options
    baseline: str = ""  # a built-in agent or a path in the problem; by default, the game's first built-in
    games: int = Field(default=2, ge=1, le=10_000)  # against the baseline, in one judgement
    model_mb: float = Field(default=5, gt=0)
    reply_ms: float = Field(default=50, gt=0)
    start_seconds: float = Field(default=30, gt=0)
    silent_seconds: float = Field(default=10, gt=0)

    def load_game(self) -> Game:
        return validated(game_class(self.game.name), self.game.model_extra, "match", "game")

    def check_entry(self, submission: Submission) -> None:
        submission.require(self.load_game().entry_file)
        files = submission.files.values()
        code = sum(file.size for file in files if file.name.endswith(".py"))
        model = sum(file.size for file in files) - min(code, CODE_ALLOWANCE_BYTES)
        if model > self.model_mb * MB:
            raise refusal(agents.MODEL_TOO_LARGE, size=f"{model / MB:.2f}", limit=f"{self.model_mb:g}")
        requirements_of(submission)
