"""The author's forms: a problem's text and rewards, and the way it is judged."""

import re
import tomllib
from typing import Any

import tomli_w
from django import forms
from django.utils.translation import gettext_lazy as _
from pydantic import ValidationError

from leitai.judge import Settings
from leitai.judge.plugins import plugins
from leitai.judge.problem import validated
from leitai.judge.settings import Limits, Tiers
from leitai.site.pages.forms import MarkdownArea, refusals_as_errors
from leitai.site.problems.labels import metric_label, protocol_label
from leitai.site.problems.loading import check_slug, save_problem
from leitai.site.problems.models import Problem
from leitai.site.problems.versions import rules_of

STATEMENT_CHARACTERS = 100_000
LARGEST_POOL = 1_000_000
# The other protocols have a table of their own in problem.toml, so they come as a whole problem's ZIP.
PLAIN_PROTOCOLS = ("script", "predictions")
THRESHOLDS = ("excellent", "expected", "passing")
LIMIT_FIELDS = ("seconds", "memory_mb", "cores", "upload_mb")


def _tidy(value: object) -> object:
    return int(value) if isinstance(value, float) and value.is_integer() else value


class ProblemForm(forms.ModelForm[Problem]):
    tags = forms.CharField(
        label=_("Tags"), required=False, max_length=300, help_text=_("Separated by commas.")
    )
    statement = forms.CharField(
        label=_("Statement"), required=False, max_length=STATEMENT_CHARACTERS, widget=MarkdownArea(rows=18)
    )
    statement_zh = forms.CharField(
        label=_("Statement in Chinese"),
        required=False,
        max_length=STATEMENT_CHARACTERS,
        widget=MarkdownArea(rows=18),
    )

    class Meta:
        model = Problem
        fields = (
            "slug",
            "title",
            "title_zh",
            "excellent",
            "expected",
            "passing",
            "pool_a",
            "pool_b",
            "pool_c",
        )
        help_texts = {"slug": _("Appears in addresses and commands, and cannot be changed later.")}

    def __init__(self, data: Any, instance: Problem) -> None:
        initial = {name: _tidy(getattr(instance, name)) for name in THRESHOLDS}
        initial["tags"] = ", ".join(instance.tags)
        if instance.pk:
            texts = dict(instance.statements.values_list("language", "text"))
            initial |= {"statement": texts.get("", ""), "statement_zh": texts.get("zh", "")}
        super().__init__(data, instance=instance, initial=initial)
        if instance.pk:
            del self.fields["slug"]
            for name in ("statement", "statement_zh"):
                self.fields[name].widget.attrs["base"] = f"{instance.get_absolute_url()}files/"

    def clean_slug(self) -> str:
        slug: str = self.cleaned_data["slug"]
        with refusals_as_errors(self, "slug"):
            check_slug(slug)
        return slug

    def clean(self) -> None:
        super().clean()
        values = self.cleaned_data
        for name in ("pool_a", "pool_b", "pool_c"):
            if values.get(name, 0) > LARGEST_POOL:
                self.add_error(name, _("A pool holds a million points at most."))
        try:
            Tiers.model_validate({name: values.get(name) for name in THRESHOLDS})
        except ValidationError:
            self.add_error("excellent", _("Thresholds run from 0 to 100, and rise from pass to excellent."))

    def store(self) -> Problem:
        problem = self.instance
        problem.tags = re.split("[,，、]", self.cleaned_data["tags"])
        edited = [name for name in self.Meta.fields if name != "slug"]
        save_problem(problem, [*edited, "tag_text"] if problem.pk else None)
        for language, name in (("", "statement"), ("zh", "statement_zh")):
            text = self.cleaned_data[name].replace("\r\n", "\n")
            problem.statements.update_or_create(language=language, defaults={"text": text})
        return problem


class JudgingForm(forms.Form):
    data_zip = forms.FileField(
        label=_("Test data"),
        required=False,
        widget=forms.FileInput(attrs={"accept": ".zip"}),
        help_text=_(
            "A ZIP with test/input and test/output. It may also hold samples/, public/ and scorer/, "
            "or be a whole problem folder with its own problem.toml."
        ),
    )
    protocol = forms.ChoiceField(label=_("Entrants send"))
    metric = forms.ChoiceField(label=_("Metric"))
    options = forms.CharField(
        label=_("Metric options"),
        required=False,
        max_length=2000,
        widget=forms.Textarea(attrs={"rows": 2, "placeholder": "pooled = true", "class": "code"}),
        help_text=_("One to a line, as in problem.toml."),
    )
    public_percent = forms.FloatField(
        label=_("Public part (%)"),
        required=False,
        min_value=1,
        max_value=100,
        help_text=_("Entrants see their score on this part of the test set. Empty means all of it."),
    )
    seconds = forms.FloatField(label=_("Time (s)"), min_value=0.1, max_value=86_400)
    memory_mb = forms.IntegerField(label=_("Memory (MB)"), min_value=16, max_value=2**20)
    cores = forms.IntegerField(label=_("Cores"), min_value=1, max_value=256)
    upload_mb = forms.FloatField(label=_("Upload (MB)"), required=False, min_value=0.01, max_value=2**15)
    packages = forms.CharField(
        label=_("Extra packages"),
        required=False,
        max_length=2000,
        help_text=_(
            "Separated by spaces. NumPy, SciPy, pandas, scikit-learn and ONNX Runtime are always there."
        ),
    )

    def __init__(self, data: Any, files: Any, problem: Problem) -> None:
        self.current = problem.rules or {"protocol": "script", "metric": {"name": "classification"}}
        settings = problem.settings_under(self.current)
        initial = {
            "protocol": settings.protocol,
            "metric": settings.metric.name,
            "options": tomli_w.dumps(settings.metric.model_extra or {}),
            "public_percent": settings.public_fraction and round(100 * settings.public_fraction, 9),
            "packages": " ".join(package.replace(" ", "") for package in settings.runtime.packages),
            **settings.limits.model_dump(include=set(LIMIT_FIELDS)),
        }
        super().__init__(data, files, initial={name: _tidy(value) for name, value in initial.items()})
        protocols = dict.fromkeys([*PLAIN_PROTOCOLS, settings.protocol])
        self._choose("protocol", [(name, protocol_label(name)) for name in protocols])
        self._choose("metric", [(name, metric_label(name)) for name in plugins("leitai.scorers")])
        self.fields["data_zip"].required = problem.version_id is None

    def _choose(self, name: str, choices: list[tuple[str, str]]) -> None:
        self.fields[name] = forms.ChoiceField(label=self.fields[name].label, choices=choices)

    def clean_options(self) -> dict[str, Any]:
        try:
            return tomllib.loads(self.cleaned_data["options"])
        except tomllib.TOMLDecodeError as error:
            raise forms.ValidationError(_("This is not valid TOML: %(error)s.") % {"error": error}) from None

    def rules(self) -> dict[str, Any]:
        """The current rules with the form's changes. What the form does not show is kept."""
        values = self.cleaned_data
        limits = self.current.get("limits", Limits().model_dump()) | {
            name: values[name] for name in LIMIT_FIELDS
        }
        table = self.current | {
            "title": "problem",
            "protocol": values["protocol"],
            "metric": values["options"] | {"name": values["metric"]},
            "public_fraction": values["public_percent"] and round(values["public_percent"] / 100, 11),
            "limits": limits,
            "runtime": self.current.get("runtime", {}) | {"packages": values["packages"].split()},
        }
        return rules_of(validated(Settings, table))


class AttachmentForm(forms.Form):
    file = forms.FileField(label=_("File"), max_length=200)
    kind = forms.ChoiceField(
        label=_("Use"), choices=[("public", _("A download")), ("images", _("A picture for the statement"))]
    )
