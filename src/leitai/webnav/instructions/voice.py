"""Chooses among ways of saying a thing, and keeps some of them out of training."""

from collections.abc import Sequence
from enum import StrEnum
from functools import cache
from pathlib import Path
from random import Random

from leitai.webnav.sites.catalogue import read_data

HELD_OUT_MARK = "*"
HELD_OUT_SHARE = 0.75


class Phrasing(StrEnum):
    TRAINING = "training"
    """Never a phrasing that is held out."""
    MIXED = "mixed"
    """Any phrasing, as on the boards."""
    HELD_OUT = "held-out"
    """A held-out phrasing in three choices of four that offer one."""


class Voice:
    def __init__(self, random: Random, phrasing: Phrasing) -> None:
        self.random = random
        self._phrasing = phrasing

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def allowed(self, entries: Sequence[str]) -> list[str]:
        """The entries to choose from this time, without their marks. There may be none."""
        held_out = [entry[1:] for entry in entries if entry.startswith(HELD_OUT_MARK)]
        if held_out and self._phrasing is Phrasing.HELD_OUT and self.chance(HELD_OUT_SHARE):
            return held_out
        common = [entry for entry in entries if not entry.startswith(HELD_OUT_MARK)]
        return common if self._phrasing is Phrasing.TRAINING else common + held_out

    def pick(self, entries: Sequence[str]) -> str:
        return self.random.choice(self.allowed(entries))

    def template(self, topic: str) -> str:
        """One of the shared phrasings, by its place in `phrases.toml`, such as `date.since`."""
        section, name = topic.split(".")
        return self.pick(_phrases()[section][name])

    def say(self, topic: str, value: str = "", **others: object) -> str:
        return self.template(topic).format(value, **others)


@cache
def _phrases() -> dict[str, dict[str, list[str]]]:
    return read_data(Path(__file__).with_name("phrases.toml"))
