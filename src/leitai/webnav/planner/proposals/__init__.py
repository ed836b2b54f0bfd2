"""Every way in which a part of an instruction might be meant."""

from leitai.webnav.planner.features import Features
from leitai.webnav.planner.proposals.candidate import Candidate, Source
from leitai.webnav.planner.proposals.choices import choices
from leitai.webnav.planner.proposals.quantities import amounts, periods
from leitai.webnav.planner.proposals.texts import Allowed, strays, text_spans, texts
from leitai.webnav.planner.reading import Reading

__all__ = ["Allowed", "Candidate", "Source", "propose"]


def propose(reading: Reading, *, allowed: Allowed | None = None, stray: bool = True) -> list[Candidate]:
    """The candidates for a reading. The first ones are the fillers, one for each token in order."""
    features = Features(reading)
    spans = text_spans(reading.sentence)
    tokens = range(len(reading.sentence))
    return [
        *(Candidate(index, index + 1, Source.FILLER, (), (features.filler(index),)) for index in tokens),
        *choices(features),
        *periods(features),
        *amounts(features),
        *texts(features, spans, allowed),
        *(strays(features, spans) if stray else ()),
    ]
