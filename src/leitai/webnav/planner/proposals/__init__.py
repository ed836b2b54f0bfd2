"""Every way in which a part of an instruction might be meant."""

from leitai.webnav.planner.context import Context
from leitai.webnav.planner.features import STRONG
from leitai.webnav.planner.fields import Role
from leitai.webnav.planner.proposals.candidate import Candidate, Source, spans_of
from leitai.webnav.planner.proposals.choices import choices
from leitai.webnav.planner.proposals.quantities import amounts, periods
from leitai.webnav.planner.proposals.texts import Allowed, strays, text_spans, texts
from leitai.webnav.planner.reading import Reading

__all__ = ["Allowed", "Candidate", "Source", "propose", "spans_of"]

_PLAIN_CAPTION = 0.7


def propose(reading: Reading, *, allowed: Allowed | None = None, stray: bool = True) -> list[Candidate]:
    """The candidates for a reading. The first ones are the fillers, one for each token in order."""
    captions = _introducing(reading)
    spans = [span for span in text_spans(reading.sentence) if not captions.issuperset(range(*span))]
    context, quoted = Context(reading, spans), _verbatim(reading)
    readings = [*choices(context), *periods(context), *amounts(context)]
    tokens = range(len(reading.sentence))
    return [
        *(Candidate(index, index + 1, Source.FILLER, (), (context.filler(index),)) for index in tokens),
        *(one for one in readings if one[:2] in reading.sentence.quotes or one.start not in quoted),
        *texts(context, spans, allowed),
        *(strays(context, spans) if stray else ()),
    ]


def _introducing(reading: Reading) -> set[int]:
    """The tokens of captions that lead up to a quotation, no part of which is a value."""
    cues = (next(iter(reading.before[start].values()), None) for start, _ in reading.sentence.quotes)
    named = (cue for cue in cues if cue and cue.match.said == 1 and cue.match.strength >= _PLAIN_CAPTION)
    return {token for cue in named for token in range(cue.start, cue.end)}


def _verbatim(reading: Reading) -> set[int]:
    """The tokens that stand in quotation marks after the caption of a text box, and so mean nothing else."""
    cues = {span: next(iter(reading.before[span[0]].values()), None) for span in reading.sentence.quotes}
    typed = (
        span
        for span, cue in cues.items()
        if cue and cue.field.role is Role.TEXT and cue.match.strength >= STRONG
    )
    return {token for start, end in typed for token in range(start, end)}
