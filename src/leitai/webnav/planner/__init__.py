"""Maps a Chinese instruction onto the controls of a form."""

from functools import cache
from pathlib import Path

from leitai.webnav.planner.encoder import Encoder, SentenceEncoder, WordVectors
from leitai.webnav.planner.habits.model import Model
from leitai.webnav.planner.learned import LearnedPlanner
from leitai.webnav.planner.llm import LlmPlanner
from leitai.webnav.planner.scorer import Scorer
from leitai.webnav.planner.slots import plan_slots

__all__ = ["LearnedPlanner", "LlmPlanner", "load_planner", "plan_slots"]


def load_planner(model: Path | None = None, encoder: str | None = None) -> LearnedPlanner:
    """The default planner. `model` is a file from `train`, and `encoder` a larger one's name or folder."""
    return LearnedPlanner(_scorer(), _encoder(encoder), Model.load(model) if model else Model(format=1))


@cache
def _scorer() -> Scorer:
    return Scorer.load()


@cache
def _encoder(source: str | None) -> Encoder:
    return SentenceEncoder(source) if source else WordVectors()
