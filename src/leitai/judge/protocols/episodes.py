"""The `episodes` protocol: an agent acts in a Gymnasium environment whose seeds it never learns.

The environment is the problem's code, so it has a sandbox of its own. The judge carries observations one way
and actions the other, and adds up the rewards.
"""

import json
import math
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from pydantic import BaseModel, Field, FiniteFloat, ValidationError

from leitai.judge.catalogue import agents, runs
from leitai.judge.dialogue import (
    REPEATABLE,
    Breakdown,
    Partner,
    agent_seed,
    derived_seed,
    install,
    partner_command,
    seed_of,
)
from leitai.judge.judgement import Judgement
from leitai.judge.problem import Dataset, validated
from leitai.judge.protocol import Protocol
from leitai.judge.requirements import check_requirements, requirements_of
from leitai.judge.settings import Settings, Table
from leitai.judge.submission import Submission
from leitai.judge.verdict import JudgementError
from leitai.sandbox import MB, Box, Caps, Mount

ENTRY_FILE = "agent.py"
RETURNS_FILE = "returns.json"
AGENT_ADAPTER = (Path(__file__).with_name("episodes_agent.py"),)
WORLD_ADAPTER = (Path(__file__).with_name("episodes_world.py"),)
WORLD_CAPS = Caps(seconds=math.inf, memory_mb=4096)
WORLD_REPLY_SECONDS = 120
LONGEST_OBSERVATION_BYTES = 64 * MB


class EpisodeRules(Table):
    environment: str = Field(min_length=1)  # a Gymnasium id, or "path/in/problem.py:Class"
    options: dict[str, Any] = Field(default_factory=dict)  # its keyword arguments
    count: int = Field(default=20, ge=1, le=100_000)
    max_steps: int = Field(default=10_000, ge=1)  # for an environment that has no limit of its own


class Transition(BaseModel):
    """The environment's reply. The observation is a pickle in base64, which only the agent opens."""

    observation: str = ""
    reward: FiniteFloat = 0.0
    done: bool = False
    refused: str = ""  # what was wrong with the action


class Episodes(Protocol):
    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self.rules = validated(EpisodeRules, settings.episodes, "episodes")

    def check_upload(self, submission: Submission) -> None:
        submission.require(ENTRY_FILE)
        requirements_of(submission)

    def check_data(self, dataset: Dataset) -> None:
        dataset.folder.mkdir(exist_ok=True)  # where the secret seed is kept
        self._source(dataset)
        listed = any(name.lower().startswith("gymnasium") for name in dataset.problem.packages)
        if not listed and not self.settings.runtime.image:
            raise JudgementError(
                runs.BAD_DATA, 'Add "gymnasium" to the packages of [runtime] in problem.toml.'
            )

    def predict(self, judgement: Judgement) -> Path:
        notes = check_requirements(judgement.submission, judgement.problem.runtime)
        seed = seed_of(judgement.dataset)
        world = self._world(judgement, seed)
        # The agent is charged only for the time that the judge waits for it.
        box = _box(judgement, AGENT_ADAPTER, agent_seed(seed), replace(judgement.caps, seconds=math.inf))
        judgement.submission.extract(install(box, AGENT_ADAPTER))
        agent = Partner(box, judgement.cleanup)
        try:
            self._await(agent)
            returns = [
                self._episode(world, agent, derived_seed(seed, "episode", number))
                for number in range(self.rules.count)
            ]
        except Breakdown as breakdown:
            raise JudgementError(breakdown.reason) from None
        finally:
            usage = box.stop()
            judgement.usages.append(replace(usage, seconds=agent.seconds, log=notes + usage.log))
        folder = judgement.scratch()
        (folder / RETURNS_FILE).write_text(json.dumps(returns), encoding="utf-8")
        return folder

    def _episode(self, world: Partner, agent: Partner, seed: int) -> float:
        transition = _consult(world, ("reset", seed))
        total = 0.0
        for step in range(self.rules.max_steps):
            agent.ask((step == 0, transition.observation))
            self._await(agent)
            transition = _consult(world, ("step", json.dumps(agent.reply)))
            if transition.refused:
                raise JudgementError(agents.BAD_ACTION, transition.refused)
            total += transition.reward
            if transition.done:
                break
        return total

    def _await(self, agent: Partner) -> None:
        left = self.settings.limits.seconds - agent.seconds
        if left <= 0 or not agent.wait(left):
            raise agent.dismiss(runs.OUT_OF_TIME)

    def _world(self, judgement: Judgement, seed: int) -> Partner:
        source = self._source(judgement.dataset)
        mounts = [Mount(source.parent, "entry")] if source else []
        box = _box(judgement, WORLD_ADAPTER, derived_seed(seed, "world", bits=32), WORLD_CAPS, mounts)
        install(box, WORLD_ADAPTER)
        world = Partner(box, judgement.cleanup, LONGEST_OBSERVATION_BYTES)
        name = (
            f"{source.name}:{self.rules.environment.rpartition(':')[2]}" if source else self.rules.environment
        )
        _consult(world, ("make", (name, self.rules.options)))
        return world

    def _source(self, dataset: Dataset) -> Path | None:
        """The problem's own file that defines the environment, if it has one."""
        name = self.rules.environment.rpartition(":")[0]
        if not name.endswith(".py"):
            return None
        file = (dataset.problem.folder / name).resolve()
        if not (file.is_relative_to(dataset.problem.folder) and file.is_file()):
            raise JudgementError(
                runs.BAD_DATA, f"episodes.environment names {name}, which is not in the problem."
            )
        return file


def _box(
    judgement: Judgement, adapter: Sequence[Path], seed: int, caps: Caps, mounts: Sequence[Mount] = ()
) -> Box:
    return judgement.box(
        partner_command(adapter, seed), mounts, caps=caps, dialogue=True, environment=REPEATABLE
    )


def _consult(world: Partner, request: tuple[str, Any]) -> Transition:
    try:
        if not world.owes_reply or world.wait(WORLD_REPLY_SECONDS):  # at first it owes its "ready"
            world.ask(request)
            if world.wait(WORLD_REPLY_SECONDS):
                return Transition.model_validate(world.reply)
        fault = f"It did not answer within {WORLD_REPLY_SECONDS} s."
    except Breakdown:
        fault = "It stopped."
    except ValidationError:
        fault = "It gave a reward that is not a finite number."
    raise JudgementError(agents.BAD_ENVIRONMENT, f"{fault}\n{world.box.stop().log}")
