"""The features that compare a mention with the other readings of its words."""

from leitai.webnav.planner.context import Context
from leitai.webnav.planner.features import COSINES, COUNTS, GAPS, Part, flags, steps
from leitai.webnav.planner.lexicon import gist, is_negative
from leitai.webnav.planner.reading import Mention


def rivalry(context: Context, mention: Mention) -> Part:
    near = [
        m
        for m in context.reading.mentions
        if m.start < mention.end and mention.start < m.end and m is not mention
    ]
    own = mention.match.evidence
    same = max((m.match.evidence for m in near if m.choice.field is mention.choice.field), default=0)
    other = max((m.match.evidence for m in near if m.choice.field is not mention.choice.field), default=0)
    apart = [
        m
        for m in context.reading.mentions
        if m.choice.field is mention.choice.field and (m.end <= mention.start or mention.end <= m.start)
    ]
    cue = max(
        (c.match.evidence for c in context.reading.cues if c.start <= mention.start and mention.end <= c.end),
        default=0,
    )
    text, name = context.sentence.folded(mention.start, mention.end), mention.match.name
    exact = {m.choice.field is mention.choice.field for m in near if 1 in (m.match.letters, m.match.gist)}
    return (
        *flags(
            exact_sibling=True in exact,
            exact_other=False in exact,
            exact=1 in (mention.match.letters, mention.match.gist),
        ),
        *steps("behind.sibling", same - own, GAPS),
        *steps("ahead.sibling", own - same, GAPS),
        *steps("behind.other", other - own, GAPS),
        *steps("ahead.other", own - other, GAPS),
        *steps("behind.cue", cue - own, GAPS),
        *steps("behind.elsewhere", max((m.match.evidence for m in apart), default=0) - own, GAPS),
        *flags(said_better=any(m.choice is mention.choice and m.match.evidence > own for m in apart)),
        *steps(
            "choice.suits", context.suits[mention.start, mention.end][mention.choice.field.index], COSINES
        ),
        *flags(spelled_out=mention.match.letters == 1 and len(name) > 1),
        *steps("name.length", len(name), COUNTS[:6]),
        *flags(opposite=is_negative(text) != is_negative(name), other_digits=_digits(text) != _digits(name)),
        *flags(opens_name=name.startswith(text), closes_name=name.endswith(text), holds_name=name in text),
    )


def _digits(text: str) -> str:
    return "".join(character for character in gist(text) if character.isdigit())
