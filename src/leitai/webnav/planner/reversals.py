"""Choices that may be the opposite of what was asked."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile

from leitai.webnav.planner.leftovers import cued_tokens, tokens_of
from leitai.webnav.planner.lexicon import fold, is_negative
from leitai.webnav.planner.negation import count_negations, negates, turns_down
from leitai.webnav.planner.proposals import Candidate, Source
from leitai.webnav.planner.reading import Reading

_REACH_OF_A_NEGATION = 2
_KEEPS_OUT = re.compile("免|排除|隐藏|否")


def reversals(reading: Reading, chosen: Sequence[Candidate]) -> Iterator[tuple[str, Candidate]]:
    """Each such choice, after the words that put it in doubt."""
    sentence, explained = reading.sentence, tokens_of(chosen) | cued_tokens(reading)

    def idle(side: range) -> int:
        return len([*takewhile(lambda at: at not in explained and sentence.symbol(at) != "stop", side)])

    for one in (one for one in chosen if one.source is Source.CHOICE and one.settings):
        first, last = one.start - idle(range(one.start)[::-1]), one.end + idle(range(one.end, len(sentence)))
        suspect = _ignores_a_negation if one.settings[0].on else _clears_in_vain
        if suspect(reading, one, first, last):
            yield sentence.words(first, last), one


def _ignores_a_negation(reading: Reading, choice: Candidate, first: int, last: int) -> bool:
    """As 成功 does in 没发成功, and 停用 in 停用的就别给我了."""
    sentence, option = reading.sentence, fold(choice.settings[0].path[-1])
    heeded = any("negation" in part or "excluded" in part for part in choice.parts)
    if heeded or is_negative(option) or _KEEPS_OUT.match(option):
        return False
    return any(negates(sentence, at) for at in range(first, choice.start)[-_REACH_OF_A_NEGATION:]) or (
        sentence.symbol(last) in ("stop", "edge") and turns_down(sentence.folded(choice.end, last))
    )


def _clears_in_vain(reading: Reading, choice: Candidate, first: int, last: int) -> bool:
    """A lone checkbox is clear already, and 不要中转 or 没票的别显示 may well ask to tick it."""
    setting, said = choice.settings[0], reading.sentence.folded(first, last)
    if reading.form.controls[setting.control].checked or len(reading.form.fields[setting.field].choices) > 1:
        return False
    caption = fold(setting.path[-1])
    doubled = count_negations(said) - count_negations(caption) > 1
    return doubled or {*pairwise(said)}.isdisjoint(pairwise(caption))
