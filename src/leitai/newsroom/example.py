"""The demonstration problem, built on made-up headlines that are put together from lists of phrases."""

import csv
import io
import random
import tomllib
from collections.abc import Mapping
from pathlib import Path

import tomli_w

from leitai.judge.checking import EXPECTATIONS_FILE
from leitai.newsroom.builder import build_task

PHRASES = Path(__file__).with_name("phrases.toml")
SLOTS = ("who", "does", "what", "when")
HEADLINES_PER_TOPIC = 900
# A phrase is of the headline's own topic, of any topic, or of none. The last two make the task hard.
SOURCE_WEIGHTS = (0.37, 0.17, 0.46)
EXPECTED = {"fine-tuning": {"score": 0}, "ewc": {"verdict": "OK"}, "reference": {"at_least": 90}}


def made_up_corpus(seed: int, headlines_per_topic: int = HEADLINES_PER_TOPIC) -> bytes:
    """A CSV file with the topics travel, sport, business and science."""
    phrases = tomllib.loads(PHRASES.read_text(encoding="utf-8"))
    general = _listed(phrases["general"])
    topics = {name: _listed(slots) for name, slots in phrases["topics"].items()}
    chance, text = random.Random(seed), io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["text", "label"])
    for name, own in topics.items():
        for _ in range(headlines_per_topic):
            sources = chance.choices(
                [own, chance.choice(list(topics.values())), general], SOURCE_WEIGHTS, k=4
            )
            words = [chance.choice(source[slot]) for source, slot in zip(sources, SLOTS, strict=True)]
            writer.writerow([" ".join(words), name])
    return text.getvalue().encode()


def _listed(slots: Mapping[str, str]) -> dict[str, list[str]]:
    return {slot: [phrase.strip() for phrase in phrases.split(",")] for slot, phrases in slots.items()}


def build(folder: Path, seed: int) -> None:
    old, new = ("travel", "sport"), ("business", "science")
    build_task(made_up_corpus(seed), folder, old, new, seed=seed, demonstration=True)
    (folder / EXPECTATIONS_FILE).write_text(tomli_w.dumps(EXPECTED), encoding="utf-8")
