"""The features that compare a mention with the other readings of its words."""

from leitai.webnav.planner.context import Context
from leitai.webnav.planner.features import COSINES, COUNTS, GAPS, Part, flags, steps
from leitai.webnav.planner.lexicon import gist, is_negative
from leitai.webnav.planner.mentions import Mention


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
        *_warning_signs(context, mention, near),
        *flags(opens_name=name.startswith(text), closes_name=name.endswith(text), holds_name=name in text),
    )


def _warning_signs(context: Context, mention: Mention, near: list[Mention]) -> Part:
    sentence, match, (start, end) = context.sentence, mention.match, (mention.start, mention.end)
    if 1 in (match.letters, match.gist):
        return ()
    around = [other for other in near if other.start <= start and end <= other.end]
    siblings = [other.match for other in around if other.choice.field is mention.choice.field]
    following = end + (sentence.symbol(end) in ("is", "space"))
    return flags(
        in_a_better_mention=any(
            other.end - other.start > end - start and other.match.strength > match.strength
            for other in around
        ),
        sibling_is_spelled=any(other.letters == 1 and other.kind == "full" for other in siblings),
        sibling_is_nearer=any(
            other.letters > match.letters and other.meaning > match.meaning for other in siblings
        ),
        before_a_quantity=any(first == following for first, _ in (*sentence.amounts, *sentence.periods)),
        overlaps_a_period=any(first < end and start < last for first, last in sentence.periods),
        one_loose_character=sentence.cuts[end] - sentence.cuts[start] == 1,
    )


def _digits(text: str) -> str:
    return "".join(character for character in gist(text) if character.isdigit())
