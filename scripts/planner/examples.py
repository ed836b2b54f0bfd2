"""Invented pages, each with an instruction and the meaning of its values."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from random import Random

import rjieba

from leitai.webnav.controls import Control, Kind
from leitai.webnav.planner.lexicon import caption_tags
from leitai.webnav.planner.names import is_any
from scripts.planner.bands import banded
from scripts.planner.clauses import say
from scripts.planner.clauses.choices import as_topic, unfiltered
from scripts.planner.clauses.quantities import stay
from scripts.planner.clauses.speaker import Clause, Speaker, Value
from scripts.planner.material import (
    CHOICE_KINDS,
    DATE_KINDS,
    OWN_TABS,
    FieldSpec,
    FormSpec,
    forms,
    nonsense_field,
)
from scripts.planner.pages import show

_VAGUE_POOLS = {"keywords", "word", "phrase", "module", "role", "product", "brand"}
_SLOT = re.compile(r"\{(.+?)\}")
_SHORT_JOINTS = ("的", "的", "，", "，", "、", "且", "且", " ", "")
_PAUSES = ("，", "，", "，", ",", "；", " ", "、", "，并且", "，还有")
_TOPIC = "◇"
_SELF_STANDING = re.compile("[我请想麻帮给有哪是能可求需现{]")
_SORT = re.compile("[类种]|型$|项目$|产品$")
TEMPLATE_SHARE = 0.12
OWN_TAB_SHARE = 0.14
SPLIT_SHARE = 0.4
ONE_BOX_SHARE = 0.24
BANDED_SHARES = {"span": 0.25, "number": 0.25, "days": 0.08}
_SEARCH_BOXES = ("关键词", "关键字", "搜索", "请输入关键词", "请输入搜索内容", "请输入")


@dataclass(frozen=True)
class Example:
    instruction: str
    controls: tuple[Control, ...]
    values: tuple[tuple[int, Value], ...]
    """Each value after the place where its words start."""


def invent(form: FormSpec, random: Random) -> Example:
    speaker = Speaker(random, form.topics)
    if speaker.oddly(ONE_BOX_SHARE):
        form = _with_one_box(form, random)
    own_tab = all(spec.kind != "tabs" for spec in form.fields) and speaker.chance(OWN_TAB_SHARE)
    form = _under_a_tab(form, random) if own_tab else form
    fields = (
        banded(one, random) if speaker.chance(BANDED_SHARES.get(one.kind, 0)) else one for one in form.fields
    )
    form = replace(form, fields=tuple(fields))
    speaker.in_a_template = bool(form.templates) and not own_tab and speaker.chance(TEMPLATE_SHARE)
    template = _SLOT.split(random.choice(form.templates)) if speaker.in_a_template else []
    slots = [spec for caption in template[1::2] for spec in form.fields if spec.caption == caption]
    specs = _fields(form.fields, slots, speaker)
    if any(speaker.topic in item for spec in specs for item in spec.holds):
        speaker.topic = "记录"
    page = {spec: show(spec, random) for spec in specs}
    words = [word for spec in specs for word in (spec.caption, *(item[0] for item in spec.holds))]
    speaker.page_words = [word for word in words if word.isalpha() and not word.isascii()] or ["信息"]
    speaker.captions = [spec.caption for spec in specs]
    if speaker.chance(0.06):
        speaker.topic = _echoing_topic(speaker)
    asked = slots or random.sample(
        specs, min(random.choice([1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 5, 5, 6, 7]), len(specs))
    )
    if speaker.varies(0.4):
        asked.sort(key=specs.index)
    topic = speaker.topic
    if head := None if template else _head(specs, page, speaker):
        asked = [spec for spec in asked if spec is not head] or [s for s in specs if s is not head][:1]
        speaker.topic = _TOPIC
    terse = random.choice([0.2, 0.6, 0.95])
    named = {spec: not (speaker.chance(terse) and _plain_unnamed(spec, specs)) for spec in asked}
    clauses = [say(speaker, spec, page[spec], named[spec]) for spec in asked]
    days = [spec for spec in form.fields if spec.kind == "day" and spec in specs]
    if len(days) == 2 and days[0] in asked and speaker.varies(0.4):
        clauses = [clause for spec, clause in zip(asked, clauses, strict=True) if spec not in days]
        clauses.insert(random.randint(0, len(clauses)), stay(speaker, *(page[day][0] for day in days)))
    elif speaker.chance(0.04) or speaker.oddly(0.08):
        _take_away(random.randrange(len(asked)), asked, named, clauses, page, speaker)
    elif speaker.varies(0.5) and speaker.oddly(0.11):
        clauses.append([Value(speaker.fill(speaker.pick("unfit")))])
    elif speaker.varies(0.05) and (
        idle := [s for s in specs if s not in asked and s.kind not in ("tabs", "flag")]
    ):
        spec = random.choice(idle)
        clauses.insert(random.randint(0, len(clauses)), unfiltered(speaker, spec, page[spec]))
    if template:
        pieces = [
            piece
            for text, clause in zip(template[::2], [*clauses, []], strict=True)
            for piece in (text, *clause)
        ]
    else:
        pieces = _split(clauses, speaker) if speaker.chance(SPLIT_SHARE) else _chained(clauses, speaker)
    if head:
        pieces = _about(pieces, as_topic(speaker, head, page[head]), topic)
    return _written(_with_remark(pieces, speaker), _laid_out(list(page.values()), speaker))


def _head(specs: list[FieldSpec], page: dict[FieldSpec, list[Control]], speaker: Speaker) -> FieldSpec | None:
    """Now and then, the field whose option names the thing that is sought."""
    for spec in sorted(specs, key=lambda spec: spec.kind != "tabs") if len(specs) > 1 else ():
        listed = spec.kind in ("one", "many") and not page[spec][0].searchable
        share = 0.8 if spec.kind == "tabs" else (0.15 if _SORT.search(spec.caption) else 0.01) * listed
        if speaker.chance(share):
            return spec
    return None


def _about(pieces: Clause, value: Value, topic: str) -> Clause:
    """Put a value where the topic stands last."""
    last = max(place for place, piece in enumerate(pieces) if isinstance(piece, str) and _TOPIC in piece)
    before, _, after = str(pieces[last]).rpartition(_TOPIC)
    pieces = [*pieces[:last], before, value, after, *pieces[last + 1 :]]
    return [piece.replace(_TOPIC, topic) if isinstance(piece, str) else piece for piece in pieces]


def _under_a_tab(form: FormSpec, random: Random) -> FormSpec:
    """The form as one of several tabs. Its name may echo its captions, as 商标 does 商标名称."""
    place = _places().get(form.topics, 0)
    others = forms()[place + 1 : place + random.randint(2, 4)]
    holds = {one.topics[0]: one.topics for one in (form, *others)}
    tabs = FieldSpec("tabs", OWN_TABS, (), (), tuple(holds.values()))
    return replace(form, fields=(*form.fields, tabs)) if len(holds) > 1 else form


@cache
def _places() -> dict[tuple[str, ...], int]:
    return {form.topics: place for place, form in enumerate(forms())}


def _with_one_box(form: FormSpec, random: Random) -> FormSpec:
    """Many pages have one box for several things, as in 请输入姓名、手机号或工号."""
    merged = [
        spec for spec in form.fields if spec.kind == "text" and "excluding" not in caption_tags(spec.caption)
    ][:3]
    if not merged:
        return form
    captions = [spec.caption for spec in merged]
    caption = random.choice(
        [
            random.choice(_SEARCH_BOXES),
            "/".join(captions),
            "或".join(captions[:2]),
            "请输入" + "、".join(captions) + "等",
        ]
    )
    spec = random.choice(merged)
    box = replace(
        spec,
        caption=caption,
        synonyms=(spec.caption, *spec.synonyms),
        holds=(*spec.holds, ("brand",), ("word",)),
    )
    return FormSpec(form.topics, (box, *(other for other in form.fields if other not in merged)))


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


def _fields(fields: tuple[FieldSpec, ...], needed: list[FieldSpec], speaker: Speaker) -> list[FieldSpec]:
    random = speaker.random
    share = random.choice([0.5, 0.8, 1, 1])
    specs = [
        spec for spec in fields if spec in needed or spec.caption == OWN_TABS or speaker.chance(share)
    ] or [fields[0]]
    if speaker.oddly(0.25):
        specs += random.choices(random.choice(forms()).fields, k=2)
    if speaker.oddly(0.22):
        specs += [nonsense_field(random) for _ in range(random.randint(1, 5))]
    return list({spec.caption: spec for spec in [*specs, *needed]}.values())


def _plain_unnamed(spec: FieldSpec, specs: list[FieldSpec]) -> bool:
    """Whether a reader could tell the field from its value. Among like fields, the first is meant."""
    if spec.kind in DATE_KINDS:
        return spec is next(other for other in specs if other.kind in DATE_KINDS)
    return not any(
        _alike(spec, other)
        for other in (specs if spec.kind in (*CHOICE_KINDS, "flag") else specs[: specs.index(spec)])
        if other is not spec
    )


def _alike(spec: FieldSpec, other: FieldSpec) -> bool:
    def held(one: FieldSpec) -> set[str]:
        return {
            "vague" if item[0] in _VAGUE_POOLS else item[0].replace("digits", "code") for item in one.holds
        }

    return bool(held(spec) & held(other)) or (spec.kind in DATE_KINDS and other.kind in DATE_KINDS)


def _is_vague(spec: FieldSpec) -> bool:
    pools = {item[0] for item in spec.holds}
    return spec.kind == "text" and bool(
        _VAGUE_POOLS & pools or {"keyword", "title"}.intersection(caption_tags(spec.caption))
    )


def _take_away(
    index: int, asked: list[FieldSpec], named: dict[FieldSpec, bool], clauses: list[Clause],
    page: dict[FieldSpec, list[Control]], speaker: Speaker,
) -> None:  # fmt: skip
    """Remove a field or an option from the page, so that its clause fits nothing."""
    spec = asked[index]
    others = [other for other in page if other is not spec]
    values = [piece for piece in clauses[index] if isinstance(piece, Value)]
    caption_said = any(isinstance(piece, str) and spec.caption in piece for piece in clauses[index])
    takes_anything = any(_alike(spec, other) or _is_vague(other) for other in others) or (
        spec.kind == "text" and any(other.kind == "text" for other in others)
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


def _opening(speaker: Speaker) -> str:
    opening = speaker.pick("entry_openings" if speaker.chance(0.08) else "openings")
    follows_a_courtesy = opening and not _SELF_STANDING.match(opening)
    return speaker.pick("courtesies") * bool(follows_a_courtesy) + speaker.fill(opening)


def _joined(clauses: list[Clause], speaker: Speaker, joints: Sequence[str]) -> Clause:
    usual = speaker.random.choice(joints)
    pieces: Clause = []
    for clause in clauses:
        pieces += [usual if speaker.chance(0.65) else speaker.random.choice(joints), *clause]
    return pieces[1:]


def _chained(clauses: list[Clause], speaker: Speaker) -> Clause:
    """All the clauses between an opening and a closing."""
    closings = speaker.lists["closings"]
    if speaker.topic == _TOPIC:
        closing = speaker.random.choice([closing for closing in closings if "{t}" in closing])
    else:
        closing = speaker.random.choice(closings) * speaker.chance(0.8)
    return [_opening(speaker), *_joined(clauses, speaker, speaker.lists["joints"]), speaker.fill(closing)]


def _split(clauses: list[Clause], speaker: Speaker) -> Clause:
    """Some clauses before the topic, and the rest standing alone."""
    count = speaker.random.randrange(min(len(clauses), 5))
    wrapped = ((speaker.fill(speaker.pick("alone")).split("{v}"), clause) for clause in clauses[count:])
    places: dict[str, Clause] = {
        "o": [re.sub("[：，]$", "", _opening(speaker))],
        "m": [*_joined(clauses[:count], speaker, _SHORT_JOINTS), "的" * bool(count)],
        "t": [speaker.topic],
        "r": _joined([[before, *clause, after] for (before, after), clause in wrapped], speaker, _PAUSES),
    }
    pattern = enumerate(_SLOT.split(speaker.pick("splits")))
    return [piece for place, text in pattern for piece in (places[text] if place % 2 else [text])]


def _with_remark(pieces: Clause, speaker: Speaker) -> Clause:
    if not speaker.varies(0.05):
        return pieces
    remark = speaker.fill(speaker.pick("remarks"))
    return [remark, "，", *pieces] if speaker.chance(0.3) else [*pieces, "，", remark]


def _written(pieces: Clause, controls: list[Control]) -> Example:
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
