"""Divides four topics' articles among the two phases, the validation set and the hidden set."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from leitai.errors import LeitaiError
from leitai.newsroom.corpus import Topic
from leitai.newsroom.scorer import Labels

OLD, NEW = (0, 1), (2, 3)
# All of these count the articles of one class.
HIDDEN = 300
FEWEST = HIDDEN + 50
MOST_TRAINING = 1000
MOST_VALIDATION = 100
VALIDATION_SHARE = 0.1
WANTED = HIDDEN + MOST_TRAINING + MOST_VALIDATION


@dataclass(frozen=True)
class Articles:
    """In random order, so that neither a row's place nor its id tells its class."""

    texts: list[str]
    labels: Labels


@dataclass(frozen=True)
class Split:
    phase1: Articles
    phase2: Articles
    validation: Articles
    hidden: Articles


def split_topics(topics: Sequence[Topic], random: np.random.Generator) -> Split:
    """Every class gives the same number of articles to a part, so the smallest topic sets their sizes."""
    available = min(len(topic.articles) for topic in topics)
    if available < FEWEST:
        raise LeitaiError(
            f"There are too few articles. Each topic needs {FEWEST} distinct ones, {HIDDEN} of them for the "
            f"hidden set. {'; '.join(map(_census, topics))}. Add articles, or choose larger topics."
        )
    held_out = HIDDEN + min(MOST_VALIDATION, int(VALIDATION_SHARE * (available - HIDDEN)))

    def part(classes: Sequence[int], start: int, end: int) -> Articles:
        texts = [text for label in classes for text in topics[label].articles[start:end]]
        order = random.permutation(len(texts))
        return Articles([texts[place] for place in order], np.repeat(classes, end - start)[order])

    return Split(
        phase1=part(OLD, held_out, available),
        phase2=part(NEW, held_out, available),
        validation=part(NEW, HIDDEN, held_out),
        hidden=part(OLD + NEW, 0, HIDDEN),
    )


def _census(topic: Topic) -> str:
    distinct = len(topic.articles)
    if distinct in (topic.rows, WANTED):
        return f"{topic.name!r} has {topic.rows:,}"
    return f"{topic.name!r} has {distinct:,} (its {topic.rows:,} rows less copies and empty texts)"
