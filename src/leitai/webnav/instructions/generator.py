"""Draws labelled instructions for a site from a seed."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from random import Random

from leitai.webnav.formats import Label, Operation, Slot
from leitai.webnav.instructions.intent import draw_wishes, is_sensible
from leitai.webnav.instructions.labels import as_labelled, demonstrate, is_unambiguous, slots_for
from leitai.webnav.instructions.sentence import TAB, Sentence
from leitai.webnav.instructions.voice import Phrasing, Voice
from leitai.webnav.instructions.wish import Wish
from leitai.webnav.sites import Query, Site


@dataclass(frozen=True)
class Example:
    label: Label
    demonstration: tuple[Operation, ...]
    """The label's operations as a person does them: some more than once, and search last."""
    slots: Mapping[str, Slot]
    """What the A board gives away."""
    query: Query
    """What the site receives when the instruction is carried out."""
    wishes: tuple[Wish, ...]
    sources: Mapping[str, str]
    """The words of the instruction that ask for each field, by its id, and for the tab, under `tab`."""

    @property
    def instruction(self) -> str:
        return self.label.instruction


def generate(
    site: Site,
    count: int,
    seed: int | str,
    phrasing: Phrasing = Phrasing.TRAINING,
    avoid: Collection[str] = (),
) -> list[Example]:
    """Examples whose instructions differ from each other and from those in `avoid`."""
    voice = Voice(Random(f"{seed}/{site.slug}/{phrasing}"), phrasing)
    examples: dict[str, Example] = {}
    while len(examples) < count:
        example = _draw(site, voice)
        if example and example.instruction not in avoid:
            examples.setdefault(example.instruction, example)
    return list(examples.values())


def _draw(site: Site, voice: Voice) -> Example | None:
    tab = voice.random.choice(site.views)
    wishes = tuple(draw_wishes(site.fields_of(tab), voice))
    query = Query.of(site, tab, {wish.field.id: wish.values for wish in wishes})
    sentence = Sentence(site, tab, wishes, voice)
    demonstration = demonstrate(site, tab, TAB in sentence.sources, wishes)
    operations = as_labelled(demonstration)
    if not (query.values and is_sensible(wishes) and is_unambiguous(wishes, operations)):
        return None
    slots = slots_for(site, tab, wishes, operations)
    return Example(Label(sentence.text, operations), demonstration, slots, query, wishes, sentence.sources)
