"""What lists need of a problem, as a plain value: its name, its address, and how to show a score on it."""

from dataclasses import dataclass, fields
from functools import lru_cache
from urllib.parse import quote

from django.utils.translation import get_language

from leitai.judge import Tier
from leitai.judge.settings import Tiers
from leitai.site.problems.labels import metric_label


def in_chinese() -> bool:
    return get_language().startswith("zh")


@dataclass(frozen=True, slots=True)
class Brief:
    pk: int
    slug: str
    title: str
    title_zh: str
    tag_text: str
    author_id: int | None
    published: bool
    metric: str
    percentage: bool
    excellent: float
    expected: float
    passing: float

    def __str__(self) -> str:
        return (in_chinese() and self.title_zh) or self.title

    def get_absolute_url(self) -> str:
        return f"/problems/{quote(self.slug)}/"

    @property
    def tags(self) -> list[str]:
        return [tag for tag in self.tag_text.split(",") if tag]

    @property
    def metric_label(self) -> str:
        return metric_label(self.metric)

    @property
    def tiers(self) -> Tiers:
        return _tiers(self.excellent, self.expected, self.passing)

    def tier_of(self, score: float | None) -> Tier | None:
        return self.tiers.of(score) if self.percentage and score is not None else None


COLUMNS = tuple(field.name for field in fields(Brief))


@lru_cache(maxsize=1024)
def _tiers(excellent: float, expected: float, passing: float) -> Tiers:
    return Tiers.model_validate({"excellent": excellent, "expected": expected, "pass": passing})
