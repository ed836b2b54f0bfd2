"""How a stretch's own words tell one choice from the others."""

from collections.abc import Sequence

import numpy as np
from rapidfuzz.distance import Postfix, Prefix

from leitai.webnav.planner.answers import answer_of, assents, question_of
from leitai.webnav.planner.context import Context
from leitai.webnav.planner.encoder import Floats
from leitai.webnav.planner.features import COARSE_SHARES, COSINES, Part, flags, steps
from leitai.webnav.planner.fields import Choice
from leitai.webnav.planner.lexicon import fold
from leitai.webnav.planner.proposals.candidate import Candidate
from leitai.webnav.planner.reading import Reading
from leitai.webnav.planner.sentence import Span

_CONTRASTS = (-0.2, -0.05, 0.05, 0.15, 0.25, 0.35, 0.5, 0.65)
_AGREEMENTS = (-2, -0.6, -0.4, -0.2, -0.08, 0.08, 0.2, 0.4, 0.6)
_LEADS = (-0.3, -0.15, -0.05, 0, 0.05, 0.15, 0.3)


def contrasts(reading: Reading, pairs: Sequence[tuple[Span, Choice]]) -> list[Part]:
    """The features of each stretch as a way to say its choice."""
    form, likeness = reading.form, reading.matcher.likeness
    rests = [_rests(reading.sentence.folded(*span), fold(choice.path[-1])) for span, choice in pairs]
    vectors = form.knowledge.meanings.embed([text for rest in rests for text in rest])
    nearness = (vectors[::2] * vectors[1::2]).sum(axis=1).tolist()
    features = []
    for (span, choice), (ours, theirs), near in zip(pairs, rests, nearness, strict=True):
        row, own = reading.stretches.rows[span], form.places[choice]
        first = form.places[choice.field.choices[0]]
        siblings = slice(first, first + len(choice.field.choices))
        strengths, vector = reading.matcher.strengths[row], reading.stretches.vectors[row]
        telling = form.telling[siblings] @ vector
        whole = likeness.match(row, form.first_names.item(own))
        others = max(strengths[:first].max(initial=0), strengths[siblings.stop :].max(initial=0))
        shares = (ours, theirs) != (reading.sentence.folded(*span), fold(choice.path[-1]))
        features.append(
            (
                *flags(whole_phrase=span in reading.stretches.phrases),
                *steps("same.lead", _lead(strengths[siblings], own - first), _LEADS),
                *steps("same.lead_of_field", float(strengths[siblings].max() - others), _LEADS),
                *steps("same.telling", telling.item(own - first), _CONTRASTS),
                *steps("same.telling.lead", _lead(telling, own - first), _LEADS),
                *steps("same.field", float(form.centres[choice.field.index] @ vector), COSINES),
                *steps("whole.letters", whole.letters, COARSE_SHARES),
                *steps("whole.meaning", whole.meaning, COSINES),
                *(_of_rests(reading, ours, theirs, near) if shares else ()),
            )
        )
    return features


def agreements(context: Context, found: Sequence[tuple[Candidate, Choice]]) -> list[Part]:
    """How far each candidate's words, and its whole clause, give the yes or no that it would set."""
    sentence, frames = context.sentence, context.frames
    questions = {field: question_of(field) for field in {choice.field for _, choice in found}}
    answers = {
        place: answer_of(choice.field, one.settings[0])
        for place, (one, choice) in enumerate(found)
        if one.settings and questions[choice.field] and sentence.folded(one.start, one.end) not in "是否"
    }
    pairs = []
    for (start, end, *_), choice in map(found.__getitem__, answers):
        words, question = sentence.folded(start, end), questions[choice.field]
        pairs += [(words, question), (frames.before(start) + words + frames.after(end), question)]
    measured = iter(assents(pairs, context.reading.form.knowledge.answers))
    parts: list[Part] = [()] * len(found)
    for place, answer in answers.items():
        parts[place] = tuple(
            step
            for name in ("agrees", "clause_agrees")
            for step in steps(name, answer * next(measured), _AGREEMENTS)
        )
    return parts


def _lead(values: Floats, place: int) -> float:
    return float(values[place] - np.delete(values, place).max(initial=0 if len(values) == 1 else -1))


def _rests(said: str, name: str) -> tuple[str, str]:
    """What differs: 结束 and 期满, of 公示结束 and 公示期满."""
    start = Prefix.similarity(said, name)
    end = Postfix.similarity(said[start:], name[start:])
    return said[start : len(said) - end], name[start : len(name) - end]


def _of_rests(reading: Reading, ours: str, theirs: str, nearness: float) -> Part:
    book = reading.form.knowledge.options
    return (
        f"rest={min(len(ours), 3)},{min(len(theirs), 2)}",
        *steps("rest.meaning", nearness, COSINES),
        *flags(rest_known=ours and theirs and ours in book.others(theirs)),
    )
