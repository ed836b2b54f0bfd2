"""The house style of forms, and the way a rule's refusal reaches one."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from zoneinfo import available_timezones

from django import forms
from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext_lazy as _

from leitai.errors import LeitaiError
from leitai.site.pages.models import Options


class Renderer(TemplatesSetting):
    form_template_name = "pages/form.html"
    field_template_name = "pages/field.html"


class MarkdownArea(forms.Textarea):
    """A text area with a live preview. Its `base` attribute is where relative addresses start."""

    template_name = "pages/markdown_area.html"

    def __init__(self, rows: int = 6) -> None:
        super().__init__({"rows": rows})


def posted(request: HttpRequest) -> QueryDict | None:
    """A form's data, or None so that it is unbound."""
    return request.POST if request.method == "POST" else None


@contextmanager
def refusals_as_errors(form: forms.BaseForm, field: str | None = None) -> Iterator[None]:
    """Shows the refusal on the form, so that what was typed is kept."""
    try:
        yield
    except LeitaiError as refusal:
        form.add_error(field, str(refusal))


@cache
def zone_choices() -> list[tuple[str, str]]:
    return [(name, name) for name in sorted(available_timezones())]


class OptionsForm(forms.ModelForm[Options]):
    time_zone = forms.ChoiceField(label=_("Time zone"), choices=zone_choices)
    uploads_per_minute = forms.IntegerField(
        label=_("Uploads per user and minute"), min_value=1, max_value=10**6
    )
    posts_per_minute = forms.IntegerField(label=_("Posts per user and minute"), min_value=1, max_value=10**6)

    class Meta:
        model = Options
        fields = ("name", "welcome", "registration", "time_zone", "uploads_per_minute", "posts_per_minute")
        widgets = {"welcome": MarkdownArea(rows=4)}
        help_texts = {"welcome": _("Takes the place of the introduction on the home page.")}
