"""A problem, its statements, its downloads, and the versions of what the judge needs."""

from operator import attrgetter
from typing import Any
from urllib.parse import quote

from django.db import models
from django.utils.translation import gettext_lazy as _

from leitai.judge import Settings, Tier
from leitai.judge.settings import Tiers
from leitai.site.accounts.models import User
from leitai.site.problems.brief import COLUMNS, Brief, in_chinese

SLUG_LENGTH = 80
TITLE_LENGTH = 200
# The keys of problem.toml that cannot change a score. They have columns; the others are `rules`.
PRESENTATION = {"title", "titles", "tags", "tiers", "demonstration"}


def needs_gpu(rules: dict[str, Any]) -> bool:
    return bool(rules.get("runtime", {}).get("gpu"))


class Problem(models.Model):
    slug = models.CharField(_("Short name"), max_length=SLUG_LENGTH, unique=True)
    title = models.CharField(_("Title"), max_length=TITLE_LENGTH)
    title_zh = models.CharField(_("Title in Chinese"), max_length=TITLE_LENGTH, blank=True)
    tag_text = models.TextField(blank=True)  # as ",one,two,", so that a filter is a plain search for ",one,"
    author = models.ForeignKey(User, models.SET_NULL, null=True, related_name="problems")
    published = models.BooleanField(default=False)
    demonstration = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    excellent = models.FloatField(_("Excellent from"), default=Tiers().excellent)
    expected = models.FloatField(_("Expected from"), default=Tiers().expected)
    passing = models.FloatField(_("Pass from"), default=Tiers().passing)
    pool_a = models.PositiveIntegerField(_("Pool A"), default=300)
    pool_b = models.PositiveIntegerField(_("Pool B"), default=200)
    pool_c = models.PositiveIntegerField(_("Pool C"), default=100)

    # The version that judges new uploads, and copies of what pages need from it.
    version = models.ForeignKey("Version", models.SET_NULL, null=True, related_name="+")
    rules = models.JSONField(default=dict)
    metric = models.CharField(max_length=100, blank=True)
    higher_is_better = models.BooleanField(default=True)
    percentage = models.BooleanField(default=True)
    has_samples = models.BooleanField(default=False)

    def __str__(self) -> str:
        return str(self.brief)

    def get_absolute_url(self) -> str:
        return self.brief.get_absolute_url()

    @property
    def brief(self) -> Brief:
        return Brief(*attrgetter(*COLUMNS)(self))

    @property
    def tags(self) -> list[str]:
        return self.brief.tags

    @tags.setter
    def tags(self, tags: list[str]) -> None:
        names = dict.fromkeys(filter(None, (tag.replace(",", " ").strip().lower() for tag in tags)))
        self.tag_text = f",{','.join(names)}," if names else ""

    def tier_of(self, score: float | None) -> Tier | None:
        return self.brief.tier_of(score)

    @property
    def settings(self) -> Settings:
        """What this problem's problem.toml holds today. It needs a version."""
        return self.settings_under(self.rules)

    def settings_under(self, rules: dict[str, Any]) -> Settings:
        presentation = {
            "title": self.title,
            "titles": {"zh": self.title_zh} if self.title_zh else {},
            "tags": self.tags,
            "tiers": self.brief.tiers,
            "demonstration": self.demonstration,
        }
        return Settings.model_validate(rules | presentation)

    def statement(self) -> str:
        """The Markdown in the reader's language, or else in the one that there is."""
        texts = dict(self.statements.exclude(text="").order_by("language").values_list("language", "text"))
        return texts.get("zh" if in_chinese() else "") or next(iter(texts.values()), "")


class Statement(models.Model):
    problem = models.ForeignKey(Problem, models.CASCADE, related_name="statements")
    language = models.CharField(max_length=20, blank=True)  # as in the file's name: none for statement.md
    text = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint("problem", "language", name="one_statement_per_language")]

    def __str__(self) -> str:
        return f"statement.{self.language}.md" if self.language else "statement.md"


class Attachment(models.Model):
    """A download, which is named public/..., or a picture for the statement."""

    problem = models.ForeignKey(Problem, models.CASCADE, related_name="attachments")
    name = models.CharField(max_length=300)
    stored = models.CharField(max_length=100)
    size = models.PositiveBigIntegerField()
    is_folder = models.BooleanField(default=False)  # a ZIP that the site made of a folder in public/

    class Meta:
        constraints = [models.UniqueConstraint("problem", "name", name="one_attachment_per_name")]

    def __str__(self) -> str:
        return self.name.removeprefix("public/")

    def get_absolute_url(self) -> str:
        return f"{self.problem.get_absolute_url()}files/{quote(self.name)}"

    @property
    def is_download(self) -> bool:
        return self.name.startswith("public/")


class Version(models.Model):
    """Everything that decides a score. It never changes: a correction is a new version."""

    problem = models.ForeignKey(Problem, models.CASCADE, related_name="versions")
    number = models.PositiveIntegerField()
    rules = models.JSONField()
    data = models.CharField(max_length=100)  # a stored ZIP, shared by versions that differ only in rules
    digest = models.CharField(max_length=64)  # of that ZIP
    size = models.PositiveBigIntegerField()
    pins = models.TextField(blank=True)
    seed = models.CharField(max_length=40)
    higher_is_better = models.BooleanField()
    percentage = models.BooleanField()
    has_samples = models.BooleanField()
    files = models.JSONField(default=dict)  # how many each folder of data holds
    remarks = models.JSONField(default=list)
    created_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint("problem", "number", name="one_version_per_number")]

    def __str__(self) -> str:
        return f"v{self.number}"

    @property
    def needs_gpu(self) -> bool:
        return needs_gpu(self.rules)


class LoadedExample(models.Model):
    """Remembers an example that was once loaded, so that a removed one does not come back by itself."""

    name = models.CharField(max_length=SLUG_LENGTH, primary_key=True)

    def __str__(self) -> str:
        return self.name
