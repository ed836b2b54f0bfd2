"""The seeds of games and episodes, which all follow from a problem's one secret."""

import hashlib

from leitai.judge.problem import SEED_BITS, Dataset

PUBLIC_SEED = 0
AGENT_SEED_BITS = 32  # NumPy's global generator takes no more


def derived_seed(seed: int, *purpose: object, bits: int = SEED_BITS) -> int:
    """A seed for one purpose, from which neither `seed` nor another purpose's can be worked out."""
    return int.from_bytes(hashlib.sha256(repr((seed, *purpose)).encode()).digest()) % (1 << bits)


def agent_seed(seed: int, side: int = 0) -> int:
    return derived_seed(seed, "agent", side, bits=AGENT_SEED_BITS)


def seed_of(dataset: Dataset) -> int:
    """Trial runs and entrants at home share one seed, which tells nothing of the hidden one."""
    return dataset.problem.seed if dataset.hidden else PUBLIC_SEED
