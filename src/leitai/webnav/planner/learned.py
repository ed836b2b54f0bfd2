"""The default planner: propose candidates, score them, and choose the best assignment as a whole."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from functools import lru_cache

from leitai.webnav.controls import Control, Kind, Plan, Step
from leitai.webnav.planner.decoding import decode
from leitai.webnav.planner.explaining import explain
from leitai.webnav.planner.fields import key_of
from leitai.webnav.planner.form import Form
from leitai.webnav.planner.habits import wording
from leitai.webnav.planner.habits.model import Model, Site
from leitai.webnav.planner.habits.spelling import Spelling, hinted_spelling
from leitai.webnav.planner.knowledge import Knowledge
from leitai.webnav.planner.network import Network
from leitai.webnav.planner.proposals import propose
from leitai.webnav.planner.reading import Reading
from leitai.webnav.planner.scorer import Scorer

_REMEMBERED_FORMS = 8


class FormPlanner:
    """Plans for one form, with the habits of its site if they are known."""

    def __init__(self, controls: Sequence[Control], planner: "LearnedPlanner", site: Site | None) -> None:
        self._network, self._nodes = planner.network, site.nodes if site else ()
        self._site_scorer = Scorer.of(site.weights) if site and site.weights else None
        self._phrases = wording.known_phrases(self._nodes)
        self._form = Form(controls, planner.knowledge, {node.key: node.aliases for node in self._nodes})

    def plan(self, instruction: str, today: date, *, stray: bool = True) -> Plan:
        """Without `stray`, every part of the instruction is taken to be meant for this form."""
        reading = Reading(instruction, self._form, today, self._phrases)
        candidates = propose(reading, stray=stray)
        scores = self._network.score(reading, candidates)
        if self._site_scorer:
            scores += self._site_scorer.score(wording.describe(reading, candidates, self._nodes))
            scores -= wording.strangeness(reading, candidates, self._nodes)
            scores -= wording.looseness(reading, candidates, self._nodes)
        return explain(reading, candidates, decode(reading, candidates, scores), practised=bool(self._nodes))


class LearnedPlanner:
    """The shipped model, and what `train` learned on top of it."""

    def __init__(self, network: Network, knowledge: Knowledge, model: Model) -> None:
        self.network, self.knowledge, self.model = network, knowledge, model
        self._prepared = lru_cache(_REMEMBERED_FORMS)(self._prepare)

    def plan(self, instruction: str, controls: Sequence[Control], today: date) -> Plan:
        planner, site = self._prepared(tuple(controls))
        plan = planner.plan(instruction, today)
        spellings = {node.key: node.spelling for node in site.nodes} if site else {}
        return replace(plan, steps=tuple(_respelled(step, spellings) for step in plan.steps))

    def _prepare(self, controls: tuple[Control, ...]) -> tuple[FormPlanner, Site | None]:
        site = self.model.site_for(
            key_of(one) for one in controls if one.kind not in (Kind.BUTTON, Kind.LINK)
        )
        return FormPlanner(controls, self, site), site


def _respelled(step: Step, spellings: dict[str, Spelling]) -> Step:
    if step.control.kind is not Kind.TEXT:
        return step
    spelling = spellings.get(key_of(step.control)) or hinted_spelling(step.control.placeholder)
    return replace(step, text=spelling.write(step.text))
