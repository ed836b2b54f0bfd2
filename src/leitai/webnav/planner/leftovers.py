"""The parts of an instruction that ask for something and set nothing."""

import re
from collections.abc import Iterable, Iterator, Sequence

from leitai.webnav.planner.features import STRONG
from leitai.webnav.planner.lexicon import ACTIONS
from leitai.webnav.planner.negation import is_negated
from leitai.webnav.planner.proposals import Candidate, Source
from leitai.webnav.planner.reading import Reading
from leitai.webnav.planner.sentence import Sentence, Span

# 删除的 and 导出记录 describe what is sought, and order nothing.
_DESCRIBES = re.compile("[的过]|了(?![,;。!]|$)|记录|日志|任务|[订账]?单|信息|列表")
_PLACES = ("武汉", "天津", "浙江", "北京")
_LIKE_A_PLACE = 0.6
_ENDS_A_PHRASE = {"stop", "of", "ask", "please", "then", "and", "space", "what", "bracket", "edge"}


def leftovers(reading: Reading, chosen: Sequence[Candidate]) -> tuple[str, ...]:
    strays = [(one.start, one.end) for one in chosen if one.source is Source.STRAY]
    spans = [*strays, *_overlooked(reading, chosen), *_refused(reading, chosen), *_ignored(reading, chosen)]
    return _phrases(reading.sentence, spans, tokens_of(one for one in chosen if one.settings))


def tokens_of(candidates: Iterable[Candidate]) -> set[int]:
    return {token for candidate in candidates for token in range(candidate.start, candidate.end)}


def cued_tokens(reading: Reading) -> set[int]:
    cues = (
        cue
        for cue in reading.cues
        if cue.match.strength >= STRONG and (cue.match.said == 1 or cue.match.known)
    )
    return {token for cue in cues for token in range(cue.start, cue.end)}


def _overlooked(reading: Reading, chosen: Sequence[Candidate]) -> list[Span]:
    """What never passes in silence, whatever the scores: dates, quotations, figures and orders."""
    sentence, used = reading.sentence, tokens_of(chosen) | cued_tokens(reading)
    words = [
        (index, index + 1)
        for index, token in enumerate(sentence.tokens)
        if any(map(str.isdigit, token.text))
        or (
            token.text.lstrip("全都") in ACTIONS
            and not _DESCRIBES.match(sentence.text, sentence.cuts[index + 1])
        )
    ]
    # 一个 is an article more often than a number, and 两个字 only describes a text.
    counts = [
        span
        for span, amount in sentence.amounts.items()
        if amount.unit and amount.low != 1 and not sentence.text.startswith("字", amount.end)
    ]
    planned = {setting for one in chosen for setting in one.settings}
    repeated = {(one.start, one.end) for one in reading.mentions if one.choice.setting() in planned}
    spans = [*sentence.periods, *(sentence.quotes - repeated), *counts, *words]
    return [span for span in spans if used.isdisjoint(range(*span))]


def _ignored(reading: Reading, chosen: Sequence[Candidate]) -> list[Span]:
    """A place that sets nothing, and any word of an instruction that sets nothing and does not say 所有."""
    sentence, used = reading.sentence, tokens_of(chosen) | cued_tokens(reading)
    idle = not chosen and not any(token.function in ("all", "any") for token in sentence.tokens)
    words = [index for index, token in enumerate(sentence.tokens) if not token.function and index not in used]
    return [(index, index + 1) for index in words if idle or is_a_place(reading, index)]


def is_a_place(reading: Reading, index: int) -> bool:
    """The segmenter takes words such as 日志 for places, so the encoder must agree."""
    token = reading.sentence.tokens[index]
    if token.word_class != "place" or len(token.text) < 2:
        return False
    word, *places = reading.form.knowledge.general.embed([token.text, *_PLACES])
    return bool(max(word @ place for place in places) > _LIKE_A_PLACE)


def _refused(reading: Reading, chosen: Sequence[Candidate]) -> Iterator[Span]:
    """A box can hold 张三, but not 不是张三, unless excluding is its job."""
    used = tokens_of(chosen)
    for start, end, source, settings, _ in chosen:
        refused = source is Source.TEXT and is_negated(reading.sentence, start, end) and start - 1 not in used
        if refused and "excluding" not in reading.form.fields[settings[0].field].tags:
            yield start, end


def _phrases(sentence: Sentence, spans: Iterable[Span], used: set[int]) -> tuple[str, ...]:
    """Widen each stretch to its phrase, so that 红色 is reported as 颜色为红色."""
    merged: list[Span] = []
    for start, end in sorted(spans):
        while start - 1 not in used and sentence.symbol(start - 1) not in _ENDS_A_PHRASE:
            start -= 1
        while end not in used and sentence.symbol(end) not in _ENDS_A_PHRASE:
            end += 1
        if merged and start <= merged[-1][1]:
            first, last = merged.pop()
            start, end = first, max(last, end)
        merged.append((start, end))
    return tuple(sentence.words(*span) for span in merged)
