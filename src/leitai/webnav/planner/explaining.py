"""Turn the best assignment into a plan, with what it left over and what was too close to call."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from leitai.webnav.controls import Kind, Plan, Step
from leitai.webnav.planner.decoding import Assignment, is_nested
from leitai.webnav.planner.features import STRONG
from leitai.webnav.planner.fields import Setting
from leitai.webnav.planner.lexicon import ACTIONS
from leitai.webnav.planner.names import is_any
from leitai.webnav.planner.proposals import Candidate, Source
from leitai.webnav.planner.proposals.choices import is_negated
from leitai.webnav.planner.reading import Reading
from leitai.webnav.planner.sentence import Span

CLOSE_CALL = 1.0
"""The lead, in log odds, under which the best assignment is in doubt."""

# 支付的 and 导出记录 describe what is sought, and order nothing.
_DESCRIBES = re.compile("[的过了,]|记录|日志|任务|[订账]?单|信息|列表")
_ENDS_A_PHRASE = {"stop", "of", "ask", "please", "then", "and", "space", "what", "edge"}


def explain(reading: Reading, candidates: Sequence[Candidate], assignments: Sequence[Assignment]) -> Plan:
    best = assignments[0]
    chosen = [candidates[index] for index in best.chosen]
    values = [candidate for candidate in chosen if candidate.settings]
    strays = [candidate[:2] for candidate in chosen if candidate.source is Source.STRAY]
    leftover = _phrases(reading, [*strays, *_overlooked(reading, chosen)], values)
    close = [other for other in assignments[1:] if best.score - other.score < CLOSE_CALL and not leftover]
    rivals = [
        other
        for other in close
        if other.strays or not _changes_nothing(reading, other.settings ^ best.settings)
    ]
    doubts = [_doubt(reading, chosen, [candidates[index] for index in rival.chosen]) for rival in rivals[:1]]
    return Plan(steps_of(reading, values), leftover, tuple(doubts))


def steps_of(reading: Reading, values: Sequence[Candidate]) -> tuple[Step, ...]:
    settings: dict[str, dict[Setting, str]] = defaultdict(dict)
    for candidate in values:
        for setting in candidate.settings:
            settings[setting.control].setdefault(
                setting, reading.sentence.words(candidate.start, candidate.end)
            )
    steps = []
    for identity, own in settings.items():
        control, first = reading.form.controls[identity], next(iter(own))
        leaves = [one.path for one in own if not any(is_nested(one, other) for other in own)]
        options = tuple(leaves) if control.kind in (Kind.SELECT, Kind.TREE) else ()
        steps.append(Step(control, first.text, options, first.on, " ".join(dict.fromkeys(own.values()))))
    return tuple(steps)


def _changes_nothing(reading: Reading, settings: Iterable[Setting]) -> bool:
    """Whether settings only ask for what is so already, such as the current tab, or 全部."""
    return all(
        bool(setting.path)
        and (is_any(setting.path[-1]) or reading.form.controls[setting.control].checked == setting.on)
        for setting in settings
    )


def _overlooked(reading: Reading, chosen: Sequence[Candidate]) -> list[Span]:
    """What never passes in silence, whatever the scores: dates, figures, quotations, refusals, orders."""
    sentence = reading.sentence
    used = {token for candidate in chosen for token in range(candidate.start, candidate.end)}
    used |= {token for cue in reading.cues if cue.match.letters == 1 for token in range(cue.start, cue.end)}
    figures = [
        (index, index + 1) for index, token in enumerate(sentence.tokens) if any(map(str.isdigit, token.text))
    ]
    unused = [
        span for span in [*sentence.periods, *sentence.quotes, *figures] if used.isdisjoint(range(*span))
    ]
    refused = [
        (candidate.start, candidate.end)
        for candidate in chosen
        if candidate.source is Source.TEXT
        and is_negated(sentence, candidate.start, candidate.end)
        and candidate.start - 1 not in used
        and "excluding" not in reading.form.fields[candidate.settings[0].field].tags
    ]
    cued = {
        token for cue in reading.cues if cue.match.strength >= STRONG for token in range(cue.start, cue.end)
    }
    orders = [
        (index, index + 1)
        for index, token in enumerate(sentence.tokens)
        if token.text in ACTIONS
        and index not in used | cued
        and not _DESCRIBES.match(sentence.text, sentence.cuts[index + 1])
    ]
    return unused + refused + orders


def _phrases(reading: Reading, spans: Iterable[Span], values: Sequence[Candidate]) -> tuple[str, ...]:
    """Widen each stretch to its phrase, so that 红色 is reported as 颜色为红色."""
    sentence = reading.sentence
    used = {token for candidate in values for token in range(candidate.start, candidate.end)}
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


def _doubt(reading: Reading, chosen: Sequence[Candidate], rival: Sequence[Candidate]) -> str:
    first, second = (
        _describe(reading, [one for one in own if one not in other])
        for own, other in ((chosen, rival), (rival, chosen))
    )
    return f"The instruction may mean {first} or else {second}. Name the field, or quote the value."


def _describe(reading: Reading, candidates: Sequence[Candidate]) -> str:
    readings = []
    for candidate in candidates:
        words = reading.sentence.words(candidate.start, candidate.end)
        readings += [f"{words} (which fits no control)"] * (candidate.source is Source.STRAY)
        for setting in candidate.settings:
            caption, value = (
                reading.form.fields[setting.field].caption,
                setting.text or "/".join(setting.path),
            )
            readings.append(f"{caption} = {value}" if caption else value)
    return ", ".join(readings) or "nothing"
