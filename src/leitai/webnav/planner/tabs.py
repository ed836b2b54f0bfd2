"""The tab that an instruction's topic points at, as 成交结果 does at 中标结果."""

from collections.abc import Iterator, Sequence

from leitai.webnav.planner.fields import Role
from leitai.webnav.planner.leftovers import cued_tokens, tokens_of
from leitai.webnav.planner.proposals import Candidate, Source
from leitai.webnav.planner.reading import Reading

WEAKEST_TOPIC = 0.45
LEAST_LEAD = 0.2


def implied_tabs(reading: Reading, chosen: Sequence[Candidate]) -> Iterator[Candidate]:
    """For each row of tabs that was not asked for, the one that the idle words are clearly most like."""
    used = tokens_of(chosen) | cued_tokens(reading)
    filled = {setting.field for candidate in chosen for setting in candidate.settings}
    for field in reading.form.fields:
        if field.role is not Role.TAB or field.index in filled:
            continue
        idle = [
            one
            for one in reading.mentions
            if one.choice.field is field
            and used.isdisjoint(range(one.start, one.end))
            and not all(token.function for token in reading.sentence.tokens[one.start : one.end])
        ]
        if best := max(idle, key=lambda one: one.match.strength, default=None):
            rival = max((one.match.strength for one in idle if one.choice is not best.choice), default=0)
            if best.match.strength >= max(WEAKEST_TOPIC, rival + LEAST_LEAD):
                yield Candidate(best.start, best.end, Source.CHOICE, (best.choice.setting(),), ())
