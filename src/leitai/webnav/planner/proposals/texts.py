"""Stretches of an instruction as texts for boxes, or as requests that fit nothing."""

import re
from collections.abc import Callable, Iterator
from functools import cache

import rjieba

from leitai.webnav.planner.amounts import Bound
from leitai.webnav.planner.context import Context
from leitai.webnav.planner.encoder import word_ranks
from leitai.webnav.planner.features import COSINES, GAPS, Part, flags, steps
from leitai.webnav.planner.fields import Field, Role, Setting
from leitai.webnav.planner.lexicon import value_tags
from leitai.webnav.planner.negation import may_exclude
from leitai.webnav.planner.proposals.candidate import Candidate, Source, shared_parts
from leitai.webnav.planner.sentence import Sentence, Span

Allowed = Callable[[Field, int, int], bool]
"""Whether a field may take the tokens from a start to an end."""

_LONGEST_TEXT = 48
_MOST_FUNCTION_WORDS = 2
_COMMON = 8000
"""A rank in the dictionary."""
_NEVER_FIRST = {"stop", "of", "quote", "space"}
_NEVER_LAST = {"stop", "of", "quote", "space"}
_COUNTED = {"money", "count", "age", "mass", "area"}
_FOR_ANY_WORDS = {"keyword", "title", "name", "time"}
# The noun of 订单号为A10086商品 is no part of the code.
_CODE_AND_NOUN = re.compile(r"[a-z\d-]*\d{5}[a-z\d-]*[一-龥]{2,}")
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
    spans.update(span for span in _dictated(sentence) if inside.isdisjoint(span))
    return sorted(span for span in spans if span in sentence.quotes or _is_balanced(sentence.folded(*span)))


def _dictated(sentence: Sentence) -> Iterator[Span]:
    """The whole rest of a clause after 写 or 是, as in 备注写请放在门口的柜子里."""
    end = len(sentence)
    for start in reversed(range(1, len(sentence))):
        if sentence.symbol(start) in ("stop", "quote"):
            end = start
        elif sentence.symbol(start - 1) == "is" and sentence.symbol(start) not in _NEVER_FIRST:
            yield start, end


def _is_balanced(text: str) -> bool:
    return text.count("(") == text.count(")") and text.find("(") <= text.find(")")


def strays(context: Context, spans: list[Span]) -> Iterator[Candidate]:
    fields = context.reading.form.fields
    offered = {tag for field in fields if field.takes_text for tag in field.tags}
    for start, end in spans:
        suited = max(context.suits[start, end], default=0)
        fits = not offered.isdisjoint(value_tags(context.sentence.folded(start, end)))
        own = ("stray", *flags(stray_fits=fits), *steps("stray.suits", suited, COSINES))
        own += context.introductions.unmatched(start)
        parts = (context.start(start), context.end(end), context.span(start, end), own)
        yield Candidate(start, end, Source.STRAY, (), parts)


def texts(context: Context, spans: list[Span], allowed: Allowed | None) -> Iterator[Candidate]:
    form, sentence = context.reading.form, context.sentence
    refuses = may_exclude(sentence)
    fields = [
        field for field in form.fields if field.takes_text and (refuses or "excluding" not in field.tags)
    ]
    if not fields:
        return
    letters = ["".join(name.text for name in field.names) for field in fields]
    offered = [frozenset(field.tags) for field in fields]
    inexact = {span for span, amount in sentence.amounts.items() if amount.bound is not Bound.EXACT}
    for start, end in spans:
        text, suits = sentence.folded(start, end), context.suits[start, end]
        worded_date = (start, end) in sentence.periods.keys() - sentence.quotes and text.isalpha()
        best = max(suits[field.index] for field in fields)
        words, tags = (
            sentence.words(start, end).strip() * ((start, end) not in sentence.blanks),
            frozenset(value_tags(text)),
        )
        last_word = sentence.tokens[end - 1].text
        last_word = last_word if end - start > 1 and len(last_word) > 1 else "\n"
        shape = "person" in tags, word_ranks().get(text, _COMMON) < _COMMON, _runs_on(sentence, start, end)
        fitting = [column for column, own in enumerate(offered) if not tags.isdisjoint(own)]
        for column, field in enumerate(fields):
            if (allowed and not allowed(field, start, end)) or (field.control.numeric and not text.isdigit()):
                continue
            if not (words or field.is_box):
                continue
            if (
                "code" in field.tags
                and _CODE_AND_NOUN.fullmatch(text)
                and (start, end) not in sentence.quotes
            ):
                continue
            if worded_date and _FOR_ANY_WORDS.isdisjoint(field.tags) and field.tags:
                continue
            if (start, end) in inexact and field.is_box and not _COUNTED.isdisjoint(field.tags):
                continue
            shared = (text[-2:] in letters[column]) + (text[-1] in letters[column])
            pair = _fit(tags & offered[column], len(fitting), fitting[:1] == [column], shared, len(fields))
            signs = _signs(last_word in letters[column], "person" in field.tags, *shape)
            nearness = _nearness(suits[field.index], best, max(suits))
            box = field.role is Role.TEXT
            setting = Setting(field.index, field.control.id, words if box else "", () if box else (words,))
            yield Candidate(
                start,
                end,
                Source.TEXT,
                (setting,),
                (*shared_parts(context, start, end, field), pair, nearness, signs),
            )


@cache
def _fit(tags: frozenset[str], fitting: int, first: bool, shared: int, boxes: int) -> Part:
    return (
        "text",
        *(f"fits={tag}" for tag in sorted(tags)),
        *flags(fits=tags, fits_another=fitting and not tags, fits_alone=tags and fitting == 1),
        *flags(fits_first=first and fitting > 1),
        *steps("ends_in_caption", shared, (1, 2)),
        *steps("boxes", boxes, (2, 3, 5)),
    )


def _runs_on(sentence: Sentence, start: int, end: int) -> bool:
    """Whether a text's last character makes a word with the next, as in 万芳名|下."""
    cut = sentence.cuts[end]
    pair = sentence.text[cut - 1 : cut + 1]
    return end - start > 1 and len(pair) == 2 and not pair.isascii() and rjieba.has_word(pair)


@cache
def _signs(echoes: bool, for_a_person: bool, a_name: bool, common: bool, runs_on: bool) -> Part:
    return flags(
        ends_in_a_word_of_the_caption=echoes,
        person_unlike_a_name=for_a_person and not a_name,
        person_is_a_common_word=for_a_person and common,
        runs_on=runs_on,
    )


@cache
def _nearness(suits: float, best_box: float, best_field: float) -> Part:
    return (
        *steps("text.meaning", suits, COSINES),
        *steps("text.behind", best_box - suits, GAPS),
        *steps("text.behind_any", best_field - suits, GAPS),
    )
