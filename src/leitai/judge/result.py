"""What the judge concludes about one submission."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from leitai.judge.verdict import Reason, Tier, Verdict


@dataclass(frozen=True, slots=True)
class Part:
    """One line of the breakdown, usually a file: its score as shown, and what was wrong with it."""

    name: str
    score: float | None
    note: str = ""


@dataclass(frozen=True)
class Chart:
    """Bars that explain a score. Entrants see them, so a scorer draws none from hidden data."""

    group: str
    title: str
    labels: tuple[str, ...]
    series: Mapping[str, tuple[float, ...]]  # each has one value per label
    metric: str = ""  # the key in `metrics` that its group explains
    zh: Mapping[str, str] = field(default_factory=dict)  # its words in Chinese


@dataclass(frozen=True)
class Result:
    """Of a run on hidden data an entrant may see only `reason`, `charts` and the `public_` fields."""

    reason: Reason
    detail: str = ""
    score: float | None = None
    public_score: float | None = None
    tier: Tier | None = None
    public_tier: Tier | None = None
    metrics: Mapping[str, float] = field(default_factory=dict)
    public_metrics: Mapping[str, float] = field(default_factory=dict)
    # The score under each bootstrap resample. One problem always draws the same resamples, so two
    # submissions' lists are paired. They are empty unless asked for, or when the scorer gives only totals.
    replicates: tuple[float, ...] = ()
    public_replicates: tuple[float, ...] = ()
    parts: tuple[Part, ...] = ()
    charts: tuple[Chart, ...] = ()
    seconds: float = 0.0
    memory_mb: float = 0.0
    log: str = ""

    @property
    def verdict(self) -> Verdict:
        return self.reason.verdict

    @property
    def message(self) -> str:
        """The whole explanation, for whoever owns the data."""
        return f"{self.reason.en} {self.detail}".strip()

    def summary(self) -> dict[str, object]:
        """The value that `leitai judge --json` prints."""
        return {
            "verdict": self.verdict,
            "score": self.score,
            "public_score": self.public_score,
            "tier": self.tier,
            "metrics": dict(self.metrics),
            "message": self.message,
            "seconds": round(self.seconds, 3),
            "memory_mb": round(self.memory_mb, 1),
        }
