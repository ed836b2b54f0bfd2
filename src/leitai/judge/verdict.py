"""Verdicts, tiers, and the exception that ends a judgement with anything but OK."""

from dataclasses import dataclass
from enum import StrEnum

from leitai.errors import LeitaiError


class Verdict(StrEnum):
    OK = "OK"
    TLE = "TLE"  # out of time
    MLE = "MLE"  # out of memory
    RE = "RE"  # the entry crashed
    FE = "FE"  # the upload was refused
    OE = "OE"  # the output is invalid
    DE = "DE"  # the problem's data or scorer is at fault
    IE = "IE"  # the judge is at fault

    @property
    def costs_attempt(self) -> bool:
        return self not in (Verdict.FE, Verdict.DE, Verdict.IE)


class Tier(StrEnum):
    EXCELLENT = "excellent"
    EXPECTED = "expected"
    PASS = "pass"
    FAIL = "fail"


@dataclass(frozen=True)
class Reason:
    """One entry of the catalogue: a verdict, and the sentence that an entrant may read about it."""

    verdict: Verdict
    en: str
    zh: str

    def naming(self, **names: object) -> "Reason":
        """Fill in the blanks. The names come from the upload or the problem's rules, never from a run."""
        return Reason(self.verdict, self.en.format(**names), self.zh.format(**names))

    def text(self, language: str = "en") -> str:
        return self.zh if language.startswith("zh") else self.en


class JudgementError(LeitaiError):
    """Ends a judgement. `detail` may reveal hidden data, so only the data's owner gets to read it."""

    def __init__(self, reason: Reason, detail: str = "") -> None:
        super().__init__(f"{reason.en} {detail}".strip())
        self.reason = reason
        self.detail = detail
