"""Invented pages, each with an instruction and the meaning of its values."""

from dataclasses import dataclass, replace
from random import Random

import rjieba

from leitai.webnav.controls import Control, Kind
from leitai.webnav.planner.names import is_any
from scripts.planner.clauses import Clause, Speaker, Value
from scripts.planner.material import FieldSpec, forms, nonsense_field
from scripts.planner.pages import show

_VAGUE_POOLS = {"keywords", "word", "phrase", "module", "role", "product", "brand"}
_DATE_KINDS = {"days", "day", "time", "month", "year"}
_CHOICE_KINDS = {"one", "many", "tree", "tabs", "flag"}


@dataclass(frozen=True)
class Example:
    instruction: str
    controls: tuple[Control, ...]
    values: tuple[tuple[int, Value], ...]
    """Each value after the place where its words start."""


def invent(seed: int) -> Example:
    random = Random(seed)
    form = random.choice(forms())
    speaker = Speaker(random, random.choice(form.topics))
    specs = _fields(form.fields, speaker)
    if any(speaker.topic in item for spec in specs for item in spec.holds):
        speaker.topic = "记录"
    page = {spec: show(spec, random) for spec in specs}
    words = [word for spec in specs for word in (spec.caption, *(item[0] for item in spec.holds))]
    speaker.page_words = [word for word in words if word.isalpha() and not word.isascii()] or ["信息"]
    speaker.captions = [spec.caption for spec in specs]
    if speaker.chance(0.2):
        speaker.topic = _echoing_topic(speaker)
    asked = random.sample(specs, min(random.choice([1, 1, 2, 2, 2, 3, 3, 4, 5, 6]), len(specs)))
    if speaker.chance(0.4):
        asked.sort(key=specs.index)
    terse = random.choice([0.2, 0.6, 0.95])
    named = {spec: not (speaker.chance(terse) and _plain_unnamed(spec, specs)) for spec in asked}
    clauses = [speaker.say(spec, page[spec], named[spec]) for spec in asked]
    if speaker.chance(0.22):
        _take_away(random.randrange(len(asked)), asked, named, clauses, page, speaker)
    elif speaker.chance(0.05):
        clauses.append([Value(speaker.fill(speaker.pick("unfit")))])
    elif speaker.chance(0.04) and (
        idle := [s for s in specs if s not in asked and s.kind in ("text", "days")]
    ):
        clauses.append([speaker.fill(speaker.pick("no_filter"), random.choice(idle).caption)])
    return _join(clauses, _laid_out(list(page.values()), speaker), speaker)


def _echoing_topic(speaker: Speaker) -> str:
    """A topic that shares a word with a caption or with several options, and asks for none."""
    parts = [part for word in speaker.page_words for part in rjieba.cut(word) if len(part) > 1]
    captions = "".join(speaker.captions)
    parts = [
        part
        for part in parts
        if part not in speaker.page_words and (part in captions or parts.count(part) > 1)
    ]
    return speaker.random.choice(parts or [""]) + speaker.random.choice([speaker.topic, "情况", "信息"])


def _laid_out(rows: list[list[Control]], speaker: Speaker) -> list[Control]:
    if speaker.chance(0.25):
        speaker.random.shuffle(rows)
    controls = [control for row in rows for control in row]
    # Of two dropdowns that are just alike, the first is meant.
    twins = [control for control in controls if control.kind is Kind.SELECT and speaker.chance(0.03)]
    return controls + [replace(control, id=f"{control.id}:twin") for control in twins]


def _fields(fields: tuple[FieldSpec, ...], speaker: Speaker) -> list[FieldSpec]:
    random = speaker.random
    share = random.choice([0.4, 0.7, 1])
    specs = [spec for spec in fields if speaker.chance(share)] or [fields[0]]
    if speaker.chance(0.2):
        specs += random.choices(random.choice(forms()).fields, k=2)
    if speaker.chance(0.3):
        specs += [nonsense_field(random) for _ in range(random.randint(1, 5))]
    return list({spec.caption: spec for spec in specs}.values())


def _plain_unnamed(spec: FieldSpec, specs: list[FieldSpec]) -> bool:
    """Whether a reader could tell the field from its value. Among like fields, the first is meant."""
    if spec.kind in _DATE_KINDS:
        return spec is next(other for other in specs if other.kind in _DATE_KINDS)
    return not any(
        _alike(spec, other)
        for other in (specs if spec.kind in _CHOICE_KINDS else specs[: specs.index(spec)])
        if other is not spec
    )


def _alike(spec: FieldSpec, other: FieldSpec) -> bool:
    def held(one: FieldSpec) -> set[str]:
        return {
            "vague" if item[0] in _VAGUE_POOLS else item[0].replace("digits", "code") for item in one.holds
        }

    return bool(held(spec) & held(other)) or (spec.kind in _DATE_KINDS and other.kind in _DATE_KINDS)


def _take_away(
    index: int, asked: list[FieldSpec], named: dict[FieldSpec, bool], clauses: list[Clause],
    page: dict[FieldSpec, list[Control]], speaker: Speaker,
) -> None:  # fmt: skip
    """Remove a field or an option from the page, so that its clause fits nothing."""
    spec = asked[index]
    others = [other for other in page if other is not spec]
    values = [piece for piece in clauses[index] if isinstance(piece, Value)]
    caption_said = any(isinstance(piece, str) and spec.caption in piece for piece in clauses[index])
    takes_anything = any(
        _alike(spec, other) or _VAGUE_POOLS & {item[0] for item in other.holds} for other in others
    )
    if not others or any(is_any(value.words) or value.withdrawn for value in values):
        return
    if takes_anything and not (caption_said if any(_alike(spec, other) for other in others) else named[spec]):
        return
    gone = {path[0] for value in values for path in value.paths}
    if spec.kind in ("one", "many") and len(spec.holds) > len(gone) + 1 and speaker.chance(0.6):
        page[spec] = [
            replace(
                control, options=tuple(o for o in control.options if o.text not in gone), searchable=False
            )
            for control in page[spec]
            if control.caption not in gone
        ]
    else:
        del page[spec]
    clauses[index] = [Value(piece.words) if isinstance(piece, Value) else piece for piece in clauses[index]]


def _join(clauses: list[Clause], controls: list[Control], speaker: Speaker) -> Example:
    opening = speaker.pick("openings")
    pieces: Clause = [speaker.pick("courtesies") * bool(opening) + speaker.fill(opening)]
    usual = speaker.pick("joints")
    for clause in clauses:
        pieces += [*clause, usual if speaker.chance(0.65) else speaker.pick("joints")]
    pieces[-1] = speaker.fill(speaker.pick("closings"))
    text, values = "", []
    for piece in pieces:
        words = piece if isinstance(piece, str) else piece.words
        if text[-1:] == "的" == words[:1] and isinstance(piece, str):
            words = words[1:]
        if all(edge.isascii() and edge.isalnum() for edge in (text[-1:], words[:1])):
            text += " "
        if isinstance(piece, Value):
            values.append((len(text), piece))
        text += words
    return Example(text, tuple(controls), tuple(values))
