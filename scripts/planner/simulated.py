"""The simulated sites as material, in the phrasings that they release for training."""

import re
from functools import cache
from random import Random

from leitai.webnav.instructions import Phrasing, generate
from leitai.webnav.instructions.generator import Example as Generated
from leitai.webnav.instructions.plans import controls_for
from leitai.webnav.instructions.sentence import TAB
from leitai.webnav.instructions.voice import Voice
from leitai.webnav.sites import load_sites
from leitai.webnav.sites.model import FieldKind, Site
from scripts.planner.clauses.speaker import Value
from scripts.planner.examples import Example
from scripts.planner.material import SITES, FieldSpec, FormSpec

Stretch = tuple[int, int]
"""A first character, and the one after the last."""

_NO_VALUE = "\n"


@cache
def training_sites() -> list[Site]:
    return [*load_sites().values(), *load_sites(SITES).values()]


def as_form(site: Site) -> FormSpec:
    """A site's wording, to learn words from. It leaves out what the site keeps for its test boards."""
    voice = Voice(Random(0), Phrasing.TRAINING)
    fields = [
        FieldSpec(
            "one" if field.options else "text",
            field.caption or field.placeholders[0],
            tuple(voice.allowed(field.names)),
            tuple(
                clause.replace("{}", "{v}")
                for clause in (*voice.allowed(field.say), *_joint_clauses(site, field.id, voice))
                if "{}" in clause
            ),
            tuple(
                (one.text, *voice.allowed([text.lstrip("=") for text in one.rewordings]))
                for one in field.options
            ),
        )
        for field in site.fields
        if field.caption or field.placeholders
    ]
    tabs = tuple((tab.caption, *voice.allowed(tab.things), *voice.allowed(tab.say)) for tab in site.tabs)
    return FormSpec(
        (*voice.allowed(site.things), site.slug),
        (*fields, *([FieldSpec("tabs", "栏目", (), (), tabs)] if tabs else [])),
    )


def _joint_clauses(site: Site, field_id: str, voice: Voice) -> list[str]:
    """The clauses that a field shares with another, less the other's value."""
    return [
        clause.format(*("{}" * (own == field_id) for own in joint.fields))
        for joint in site.joints
        if field_id in joint.fields
        for clause in voice.allowed(joint.say)
    ]


def example_of(site: Site, seed: int) -> Example:
    """An instruction with the words of its values, but not what they set."""
    [example] = generate(site, 1, seed, Phrasing.TRAINING)
    typed = {field.id for field in site.fields if field.kind is FieldKind.TEXT}
    values = [
        (start, Value(example.instruction[start:end], typed=owner in typed))
        for (owner, _), (start, end) in spoken_values(site, example).items()
    ]
    return Example(example.instruction, tuple(controls_for(site, example)), tuple(values))


def spoken_values(site: Site, example: Generated) -> dict[tuple[str, str], Stretch]:
    """Where each value stands, by its field's id and its option's text. A box's value has no option."""
    tab = site.tab(example.query.tab)
    wordings = {TAB: dict.fromkeys((tab.caption, *tab.things, *tab.say), tab.caption)} if tab else {}
    for wish in example.wishes:
        field = wish.field
        # A value's words may also stand inside these, as 是 does in 是否.
        wordings[field.id] = dict.fromkeys((field.caption, *field.names, "不是"), _NO_VALUE)
        wordings[field.id] |= {
            words: one.text
            for one in (*field.options, *wish.choices)
            for words in (one.text, *one.rewordings)
        } or {wish.spoken: ""}
    found = {}
    for owner, clause in example.sources.items():
        meanings = {words.lstrip("=*"): meaning for words, meaning in wordings[owner].items() if words}
        pattern = re.compile("|".join(map(re.escape, sorted(meanings, key=len, reverse=True))))
        first = example.instruction.find(clause)
        for one in pattern.finditer(example.instruction, first, first + len(clause)):
            found[owner, meanings[one[0]]] = one.span()
    return {key: stretch for key, stretch in found.items() if key[1] != _NO_VALUE}
