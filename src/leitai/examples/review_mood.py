"""Probabilities: whether a restaurant review is negative, neutral or positive."""

import tomllib
from pathlib import Path
from random import Random
from typing import Any

import numpy as np

from leitai.examples.assembly import Case, assemble_script_problem

MOODS = ("negative", "neutral", "positive")
ON_MOOD = 0.8  # how often a clause follows the review's mood, rather than chance
NEGATED = 0.3
CLAUSES = (3, 5)
REVIEWS_PER_FILE = 20
TESTS, CASES = 40, 150


def _clause(random: Random, words: dict[str, Any], mood: int) -> str:
    mood = mood if random.random() < ON_MOOD else random.randrange(len(MOODS))
    if MOODS[mood] != "neutral" and random.random() < NEGATED:
        verdict = f"{random.choice(words['negations'])} {random.choice(words[MOODS[-1 - mood]])}"
    else:
        verdict = random.choice(words[MOODS[mood]])
    return f"{random.choice(words['subjects'])} {verdict}."


def _page(random: Random, words: dict[str, Any]) -> Case:
    moods = [random.randrange(len(MOODS)) for _ in range(REVIEWS_PER_FILE)]
    reviews = [
        " ".join(_clause(random, words, mood) for _ in range(random.randint(*CLAUSES))) for mood in moods
    ]
    return np.array(reviews), np.array(moods)


def build(folder: Path, seed: int) -> None:
    words = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    random = Random(seed)
    assemble_script_problem("review_mood", folder, seed, [_page(random, words) for _ in range(CASES)], TESTS)
