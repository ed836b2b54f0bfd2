"""How much each short stretch sounds like what the whole form finds, and so asks for nothing."""

from leitai.webnav.planner.reading import Reading
from leitai.webnav.planner.sentence import Span

_MOST_TOKENS = 3


def topical(reading: Reading) -> tuple[dict[Span, float], list[float]]:
    """A cosine for each stretch, and for each token the best of the stretches that hold it."""
    sentence, form = reading.sentence, reading.form
    spans = [(start, end) for start, end in reading.stretches.spans if end - start <= _MOST_TOKENS]
    vectors = form.knowledge.topics.embed([sentence.folded(*span) for span in spans])
    cosines = dict(zip(spans, (vectors @ form.topic).tolist(), strict=True))
    best = [0.0] * len(sentence)
    for (start, end), cosine in cosines.items():
        best[start:end] = [max(own, cosine) for own in best[start:end]]
    return cosines, best
