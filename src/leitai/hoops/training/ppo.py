"""`leitai hoops train ppo`: self-play against a pool of past versions, to a budget of samples."""

import copy
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch

from leitai.errors import LeitaiError
from leitai.hoops.kit.network import NetworkPolicy
from leitai.hoops.kit.scripted import ScriptedPolicy
from leitai.hoops.progress import Progress, Show, quietly
from leitai.hoops.scrimmage import scrimmage
from leitai.hoops.training.inputs import game_inputs
from leitai.hoops.training.model import Model, choose_device, scheduled
from leitai.hoops.training.rollout import SelfPlay
from leitai.hoops.training.run_folder import RunFolder
from leitai.hoops.training.update import update

DEFAULT_BUDGET = 50_000_000
HIDDEN = (256, 160)
ROLLOUT_TICKS = 32
FEWEST_BATCHES, LARGEST_BATCH = 12, 32_768
LEARNING_RATE = (1.2e-3, 5e-5)  # at the start and at the end of the budget
ENTROPY_WEIGHT = (0.02, 0.003)

POOL_SIZE = 24
UPDATES_PER_VERSION = 40

SAMPLES_PER_GAME = 150_000  # of the budget, for each game in the batch: a short run needs many small updates
FEWEST_GAMES, MOST_GAMES = 128, 8192
GAMES_PER_THREAD = 512

REPORTS = 20  # points on the curves, each also a checkpoint
LONGEST_UNSAVED = 300.0  # s
FEWEST_SAMPLES_PER_REPORT = 1_000_000
TRIAL_GAMES = 48  # against `scripted`, for each point


@dataclass(frozen=True)
class PpoSettings:
    samples: int  # one sample is one tick of one player
    seed: int = 0
    device: str | None = None

    @property
    def games(self) -> int:
        return min(max(self.samples // SAMPLES_PER_GAME, FEWEST_GAMES), MOST_GAMES)


class Learner:
    """The model, its optimiser and its past versions: all that a checkpoint holds."""

    def __init__(self, settings: PpoSettings, checkpoint: dict[str, Any] | None = None) -> None:
        self._settings = settings
        self.samples: int = checkpoint["samples"] if checkpoint else 0
        self._updates: int = checkpoint["updates"] if checkpoint else 0
        seed = settings.seed + self._updates  # so that a resumed run does not replay its first games
        torch.manual_seed(seed)
        self.model = Model(game_inputs(), HIDDEN).to(choose_device(settings.device))
        self._optimiser = torch.optim.Adam(self.model.parameters(), eps=1e-6, fused=True)
        self._past = copy.deepcopy(self.model)
        self._pool = [copy.deepcopy(self.model.state_dict())]
        if checkpoint:
            self.model.load_state_dict(checkpoint["model"])
            self._optimiser.load_state_dict(checkpoint["optimiser"])
            self._pool = checkpoint["pool"]
        threads = min(torch.get_num_threads(), max(settings.games // GAMES_PER_THREAD, 1))
        self._games = SelfPlay(settings.games, ROLLOUT_TICKS, seed, self.model, threads)

    def checkpoint(self) -> dict[str, Any]:
        return {
            "budget": self._settings.samples,
            "samples": self.samples,
            "updates": self._updates,
            "model": self.model.state_dict(),
            "optimiser": self._optimiser.state_dict(),
            "pool": self._pool,
        }

    def improve(self) -> tuple[float, float]:
        """One rollout and one update. Gives the policy's entropy and the value's error."""
        spent = self.samples / self._settings.samples
        self._optimiser.param_groups[0]["lr"] = scheduled(LEARNING_RATE, spent)
        self._past.load_state_dict(self._pool[int(torch.randint(len(self._pool), ()))])
        rollout = self._games.play(self.model, self._past)
        batches = max(FEWEST_BATCHES, rollout.actions.numel() // LARGEST_BATCH)
        losses = update(self.model, self._optimiser, rollout, batches, scheduled(ENTROPY_WEIGHT, spent))
        self.samples += rollout.actions.numel()
        self._updates += 1
        if self._updates % UPDATES_PER_VERSION == 0:
            if len(self._pool) == POOL_SIZE:
                # Dropping one at random, not the oldest, keeps a few from long ago.
                self._pool.pop(int(torch.randint(POOL_SIZE, ())))
            self._pool.append(copy.deepcopy(self.model.state_dict()))
        return losses


def _trial(model: Model, games: int) -> dict[str, float]:
    """`scripted` is only a yardstick: the learner never trains against it."""
    if games == 0:
        return {}
    result = scrimmage(NetworkPolicy(model.export()), ScriptedPolicy(), games)
    scored, conceded = result.points.mean(axis=0).tolist()
    return {"wins against scripted": result.win_rate(), "points ahead of scripted": scored - conceded}


def train_ppo(
    folder: Path,
    samples: int | None = None,
    *,
    seed: int = 0,
    resume: bool = False,
    device: str | None = None,
    trial_games: int = TRIAL_GAMES,
    show: Show = quietly,
) -> RunFolder:
    """Train until the budget is spent. An interrupt saves the run first, so that it can be resumed."""
    run = RunFolder(folder, "ppo", resume)
    budget = samples or (run.checkpoint["budget"] if run.checkpoint else DEFAULT_BUDGET)
    learner = Learner(PpoSettings(budget, seed, device), run.checkpoint)
    if learner.samples >= budget:
        raise LeitaiError(f"The run has had {learner.samples:,} samples already. Raise --samples to go on.")
    interval = max(budget // REPORTS, FEWEST_SAMPLES_PER_REPORT)
    reported, saved_at = learner.samples, time.monotonic()
    try:
        while learner.samples < budget:
            entropy, value_error = learner.improve()
            due = learner.samples - reported >= interval or time.monotonic() - saved_at > LONGEST_UNSAVED
            if due or learner.samples >= budget:
                figures = _trial(learner.model, trial_games) | {
                    "entropy": entropy,
                    "value error": value_error,
                }
                run.add_point(learner.samples, figures)
                run.save(learner.checkpoint(), learner.model.export())
                reported, saved_at = learner.samples, time.monotonic()
            show(Progress(learner.samples, budget, "samples", run.latest))
    except KeyboardInterrupt:
        run.save(learner.checkpoint(), learner.model.export())
        raise
    return run
