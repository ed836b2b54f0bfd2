"""Draws distinct articles of the chosen topics from a labelled CSV file of any size."""

import hashlib
import heapq
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from pathlib import Path

from leitai.errors import LeitaiError
from leitai.judge.scorers.cells import meaning
from leitai.newsroom.kit.common import tokenize
from leitai.tables import open_table

COLUMNS = {"text": ("text", "文本", "正文", "内容"), "label": ("label", "category", "topic", "标签", "类别")}
SHOWN_LABELS = 20
SHOWN_CHARACTERS = 40
SPARE = 1.25  # more are drawn than are wanted, since some will turn out to be copies


@dataclass(frozen=True)
class Topic:
    name: str
    rows: int  # in the whole file
    articles: list[str]  # distinct, in random order, and all that there are if fewer than were wanted


@lru_cache(maxsize=4096)
def label_key(label: str) -> str:
    """`Sports` and `sports` are one label, and so are `1` and `1.0`."""
    return meaning(" ".join(unicodedata.normalize("NFKC", label).casefold().split()))


def draw_topics(corpus: Path | bytes, names: Sequence[str], wanted: int, seed: int) -> list[Topic]:
    """At most `wanted` articles of each topic. The order of the file's rows makes no difference."""
    keep = int(wanted * SPARE)
    while True:
        drawn, rows = _lottery(corpus, names, keep, seed)
        distinct = _distinct(drawn)
        if all(len(kept) >= wanted or len(pool) < keep for kept, pool in zip(distinct, drawn, strict=True)):
            return [
                Topic(name, count, articles[:wanted])
                for name, count, articles in zip(names, rows, distinct, strict=True)
            ]
        keep *= 4


def _rows(corpus: Path | bytes) -> Iterator[tuple[str, ...]]:
    table = open_table(corpus, list(chain(*COLUMNS.values())))
    places = []
    for column, spellings in COLUMNS.items():
        if (place := table.find(spellings)) is None:
            raise table.lacks(column)
        places.append(place)
    for batch in table.batches(places):
        yield from zip(*batch.columns, strict=True)


def _lottery(
    corpus: Path | bytes, names: Sequence[str], keep: int, seed: int
) -> tuple[list[list[str]], list[int]]:
    """Each topic's `keep` texts with the lowest tickets, and its number of rows. Copies share a ticket."""
    pools: dict[str, dict[bytes, str]] = {label_key(name): {} for name in names}
    labels = Counter[str]()
    key = hashlib.sha256(str(seed).encode()).digest()
    for text, label in _rows(corpus):
        labels[label] += 1
        pool = pools.get(label_key(label))
        if pool is not None:
            composed = unicodedata.normalize("NFC", text).encode()
            pool[hashlib.blake2b(composed, digest_size=12, key=key).digest()] = text
            if len(pool) > 2 * keep:
                pools[label_key(label)] = dict(heapq.nsmallest(keep, pool.items()))
    rows = Counter[str]()
    for label, count in labels.items():
        rows[label_key(label)] += count
    if unknown := [name for name in names if not rows[label_key(name)]]:
        raise LeitaiError(f"No row has the label {' or '.join(map(repr, unknown))}. {_census(labels)}")
    drawn = [[text for _, text in heapq.nsmallest(keep, pool.items())] for pool in pools.values()]
    return drawn, [rows[label] for label in pools]


def _census(labels: Counter[str]) -> str:
    if not labels:
        return "The corpus has a header and no rows."
    counts = [f"{label[:SHOWN_CHARACTERS]!r} ({rows:,})" for label, rows in labels.most_common(SHOWN_LABELS)]
    others = f", and {len(labels) - SHOWN_LABELS:,} more" if len(labels) > SHOWN_LABELS else ""
    return f"Choose from these labels, shown with their rows: {', '.join(counts)}{others}."


def _distinct(pools: Sequence[Sequence[str]]) -> list[list[str]]:
    """One of each set of texts that have the same words, and none of those that stand under two topics."""
    firsts: list[dict[str, str]] = []
    for pool in pools:
        firsts.append({})
        for text in pool:
            firsts[-1].setdefault("".join(tokenize(text)), text)
    topics = Counter(chain(*firsts))
    return [[text for words, text in first.items() if words and topics[words] == 1] for first in firsts]
