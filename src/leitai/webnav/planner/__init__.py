"""Maps a Chinese instruction onto the controls of a form."""

import gc
from dataclasses import replace
from functools import cache
from pathlib import Path

from leitai.webnav.planner.encoder import SentenceEncoder
from leitai.webnav.planner.habits.model import Model
from leitai.webnav.planner.knowledge import Knowledge
from leitai.webnav.planner.learned import LearnedPlanner
from leitai.webnav.planner.llm import LlmPlanner
from leitai.webnav.planner.network import Network
from leitai.webnav.planner.slots import plan_slots

__all__ = ["LearnedPlanner", "LlmPlanner", "load_planner", "plan_slots"]


def load_planner(model: Path | None = None, encoder: str | None = None) -> LearnedPlanner:
    """The default planner. `model` is a file from `train`, and `encoder` a larger one's name or folder."""
    return LearnedPlanner(_network(), _knowledge(encoder), Model.load(model) if model else Model(format=1))


_network = cache(Network)


@cache
def _knowledge(encoder: str | None) -> Knowledge:
    shipped = Knowledge.load()
    # The phrasebooks live as long as the process, and a collection that walks them takes longer than a plan.
    gc.freeze()
    return replace(shipped, meanings=SentenceEncoder(encoder, shipped.meanings)) if encoder else shipped
