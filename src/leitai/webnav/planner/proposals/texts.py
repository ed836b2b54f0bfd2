"""Stretches of an instruction as texts for boxes, or as requests that fit nothing."""

from collections.abc import Callable, Iterator
from functools import cache

import numpy as np

from leitai.webnav.planner.amounts import Bound
from leitai.webnav.planner.context import Context
from leitai.webnav.planner.features import COARSE_SHARES, GAPS, Part, flags, steps
from leitai.webnav.planner.fields import Field, Role, Setting
from leitai.webnav.planner.lexicon import value_tags
from leitai.webnav.planner.proposals.candidate import Candidate, Source, shared_parts
from leitai.webnav.planner.sentence import Sentence, Span

Allowed = Callable[[Field, int, int], bool]
"""Whether a field may take the tokens from a start to an end."""

_LONGEST_TEXT = 48
_MOST_FUNCTION_WORDS = 2
_NEVER_FIRST = {"stop", "of", "quote", "space"}
_NEVER_LAST = {"stop", "of", "quote", "space"}
_COUNTED = {"money", "count", "age", "mass", "area"}
_LINKS = {"是", "为", ":", "叫", "、"}


def text_spans(sentence: Sentence) -> list[Span]:
    """Every stretch that could be typed into a box. Anything can, between quotation marks."""
    inside = {cut for start, end in sentence.periods for cut in range(start + 1, end)}
    inside -= {cut for cut in inside if sentence.symbol(cut - 1) in ("digits", "latin")}
    inside |= {cut for start, end in sentence.quotes for cut in range(start + 1, end)}
    spans = {*sentence.quotes, *sentence.blanks, *sentence.periods, *sentence.amounts}
    for start, first in enumerate(sentence.tokens):
        if first.function in _NEVER_FIRST or first.text in _LINKS or start in inside:
            continue
        functions = 0
        for end in range(start + 1, len(sentence) + 1):
            last = sentence.tokens[end - 1]
            functions += last.cut == "between" and last.function in (
                "of",
                "is",
                "ask",
                "please",
                "and",
                "space",
            )
            too_long = (
                functions > _MOST_FUNCTION_WORDS or sentence.cuts[end] - sentence.cuts[start] > _LONGEST_TEXT
            )
            if too_long or (last.function in ("stop", "quote") and last.text != "."):
                break
            if (last.function not in _NEVER_LAST or last.cut != "between") and end not in inside:
                spans.add((start, end))
    return sorted(spans)


def strays(context: Context, spans: list[Span]) -> Iterator[Candidate]:
    fields = context.reading.form.fields
    offered = {tag for field in fields if field.takes_text for tag in field.tags}
    for start, end in spans:
        fits = not offered.isdisjoint(value_tags(context.sentence.folded(start, end)))
        own = ("stray", *flags(stray_fits=fits))
        parts = (context.start(start), context.end(end), context.span(start, end), own)
        yield Candidate(start, end, Source.STRAY, (), parts)


def texts(context: Context, spans: list[Span], allowed: Allowed | None) -> Iterator[Candidate]:
    form, sentence = context.reading.form, context.sentence
    fields = [field for field in form.fields if field.takes_text]
    if not fields:
        return
    folded = [sentence.folded(*span) for span in spans]
    captions = form.encoder.embed([field.names[0].text if field.names else "" for field in fields])
    meanings = form.encoder.embed(folded) @ captions.T
    leads = np.round(meanings.max(axis=1, keepdims=True) - meanings, 2).tolist()
    letters = ["".join(name.text for name in field.names) for field in fields]
    offered = [frozenset(field.tags) for field in fields]
    inexact = {span for span, amount in sentence.amounts.items() if amount.bound is not Bound.EXACT}
    for (start, end), text, meaning, lead in zip(
        spans, folded, np.round(meanings, 1).tolist(), leads, strict=True
    ):
        words, tags = (
            sentence.words(start, end) * ((start, end) not in sentence.blanks),
            frozenset(value_tags(text)),
        )
        fitting = sum(not tags.isdisjoint(own) for own in offered) if tags else 0
        for column, field in enumerate(fields):
            if (allowed and not allowed(field, start, end)) or (field.control.numeric and not text.isdigit()):
                continue
            if not (words or field.is_box):
                continue
            if (start, end) in inexact and field.is_box and not _COUNTED.isdisjoint(field.tags):
                continue
            shared = (text[-2:] in letters[column]) + (text[-1] in letters[column])
            pair = _fit(tags & offered[column], fitting, shared, len(fields))
            nearness = _nearness(meaning[column], lead[column])
            box = field.role is Role.TEXT
            setting = Setting(field.index, field.control.id, words if box else "", () if box else (words,))
            yield Candidate(
                start,
                end,
                Source.TEXT,
                (setting,),
                (*shared_parts(context, start, end, field), pair, nearness),
            )


@cache
def _fit(tags: frozenset[str], fitting: int, shared: int, boxes: int) -> Part:
    return (
        "text",
        *(f"fits={tag}" for tag in sorted(tags)),
        *flags(fits=tags, fits_another=fitting and not tags, fits_alone=tags and fitting == 1),
        *steps("ends_in_caption", shared, (1, 2)),
        *steps("boxes", boxes, (2, 3, 5)),
    )


@cache
def _nearness(meaning: float, behind: float) -> Part:
    return (*steps("text.meaning", meaning, (0.1, *COARSE_SHARES)), *steps("text.behind", behind, GAPS))
