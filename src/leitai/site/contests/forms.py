"""The forms of entrants and organisers."""

from typing import Any, TypeVar

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db.models import Model
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from leitai.site.contests.contest_file import LARGEST_NUMBER, YEARS
from leitai.site.contests.models import Contest, Entrant, Phase, Track
from leitai.site.contests.models.messages import MESSAGE_LENGTH
from leitai.site.contests.registration import ANSWER_LENGTH, questions_of
from leitai.site.forum.models import TITLE_LENGTH
from leitai.site.pages.forms import MarkdownArea, zone_choices
from leitai.site.problems.models import Problem

Stored = TypeVar("Stored", bound=Model)

LIST_LENGTH = 3_000
NO_LIMIT = gettext_lazy("Empty for no limit.")


class MomentInput(forms.DateTimeInput):
    input_type = "datetime-local"

    def __init__(self) -> None:
        super().__init__({"step": 1}, format="%Y-%m-%dT%H:%M:%S")


class NumbersForm(forms.ModelForm[Stored]):
    """Holds whole numbers and times to the ranges of contest.toml, and names the zone of each time."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        for field in self.fields.values():
            if type(field) is forms.IntegerField:
                field.validators += [MinValueValidator(1), MaxValueValidator(LARGEST_NUMBER)]
                field.widget.attrs["min"] = 1
            elif isinstance(field, forms.DateTimeField):
                field.validators.append(_check_year)
                field.label = f"{field.label} ({timezone.get_current_timezone_name()})"


def _check_year(moment: Any) -> None:
    if moment.year not in YEARS:
        raise forms.ValidationError(_("Check the year."))


class LineField(forms.Field):
    """A list that is edited as text, one item a line."""

    def __init__(self, **options: Any) -> None:
        super().__init__(
            widget=forms.Textarea({"rows": 4, "maxlength": LIST_LENGTH}), required=False, **options
        )

    def parse(self, line: str) -> dict[str, Any]:
        raise NotImplementedError

    def line(self, item: dict[str, Any]) -> str:
        raise NotImplementedError

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(map(self.line, value)) if isinstance(value, list) else value

    def to_python(self, value: Any) -> list[dict[str, Any]]:
        text = forms.CharField(required=False, max_length=LIST_LENGTH).clean(value)
        return [self.parse(line.strip()) for line in text.splitlines() if line.strip()]

    @staticmethod
    def both_languages(text: str) -> tuple[str, str]:
        first, _bar, chinese = text.replace("｜", "|").partition("|")
        return first.strip() or chinese.strip(), chinese.strip()


class QuestionsField(LineField):
    def parse(self, line: str) -> dict[str, Any]:
        text, text_zh = self.both_languages(line.lstrip("?？"))
        if not text:
            raise forms.ValidationError(_("A question needs some words."))
        return {"text": text, "text_zh": text_zh, "required": line[0] not in "?？"}

    def line(self, item: dict[str, Any]) -> str:
        return ("" if item["required"] else "? ") + " | ".join(filter(None, (item["text"], item["text_zh"])))


class NewContestForm(forms.ModelForm[Contest]):
    timezone = forms.ChoiceField(
        label=gettext_lazy("Time zone"),
        choices=zone_choices,
        help_text=gettext_lazy("Daily limits start anew at its midnight."),
    )

    class Meta:
        model = Contest
        fields = ("title", "slug", "timezone")
        help_texts = {"slug": gettext_lazy("For its address. It cannot change later.")}


class SettingsForm(NumbersForm[Contest]):
    timezone = NewContestForm.base_fields["timezone"]
    questions = QuestionsField(
        label=gettext_lazy("Registration asks for"),
        help_text=gettext_lazy(
            "One a line, such as: School | 学校. Start a line with ? to make it optional. "
            "Only organisers see the answers."
        ),
    )

    class Meta:
        model = Contest
        fields = (
            *("title", "title_zh", "description", "description_zh", "rules", "rules_zh", "timezone", "end"),
            *("counts", "team_size", "teams_until", "approve_teams", "approve_entrants", "verify_identity"),
            *("questions", "discussion", "practice"),
        )
        widgets = {
            "end": MomentInput,
            "teams_until": MomentInput,
            **dict.fromkeys(("description", "description_zh", "rules", "rules_zh"), MarkdownArea(rows=6)),
        }


class PhaseForm(NumbersForm[Phase]):
    class Meta:
        model = Phase
        fields = (
            *("name", "name_zh", "start", "end", "per_day", "total", "shared_limits"),
            *("requires", "requires_score", "freeze", "release"),
        )
        widgets = dict.fromkeys(("start", "end", "freeze", "release"), MomentInput)
        help_texts = {
            "per_day": NO_LIMIT,
            "total": NO_LIMIT,
            "freeze": gettext_lazy("Later uploads stay off the board until the release."),
            "release": gettext_lazy("Empty to release them by hand."),
        }

    def __init__(self, data: Any, phase: Phase) -> None:
        super().__init__(data, instance=phase)
        self.existing = {track.problem_id: track for track in phase.tracks.all()} if phase.pk else {}
        others = phase.contest.phases.exclude(pk=phase.pk)
        self.fields["requires"] = forms.ModelChoiceField(
            others, label=_("Needs a score in"), required=False, empty_label=_("No other phase")
        )
        self.fields["problems"] = forms.ModelMultipleChoiceField(
            Problem.objects.exclude(version=None).defer("rules").order_by("published", "-id"),
            label=_("Problems"),
            initial=list(self.existing),
            widget=forms.CheckboxSelectMultiple,
        )
        for track in self.existing.values() if len(self.existing) > 1 else []:
            self.fields[f"weight-{track.problem_id}"] = forms.FloatField(
                label=str(track),
                initial=f"{track.weight:g}",
                min_value=1 / LARGEST_NUMBER,
                max_value=LARGEST_NUMBER,
                required=False,
            )

    def weights(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("weight-")]

    def tracks(self) -> list[Track]:
        tracks = []
        for problem in sorted(self.cleaned_data["problems"], key=lambda problem: problem.pk):
            track = self.existing.get(problem.pk) or Track(problem=problem, name=problem.slug)
            track.weight = self.cleaned_data.get(f"weight-{problem.pk}") or track.weight
            tracks.append(track)
        return tracks


class JoinForm(forms.Form):
    def __init__(self, data: Any, contest: Contest, entrant: Entrant | None) -> None:
        super().__init__(data)
        self.questions = questions_of(contest)
        for number, question in enumerate(self.questions):
            self.fields[f"answer-{number}"] = forms.CharField(
                label=str(question)
                if question.required
                else _("%(question)s (optional)") % {"question": question},
                required=question.required,
                max_length=ANSWER_LENGTH,
                initial=entrant.details.get(question.text) if entrant else "",
            )
        if entrant is None:
            self.fields["accept"] = forms.BooleanField(label=_("I accept the rules"))

    def details(self) -> dict[str, str]:
        return {one.text: self.cleaned_data[f"answer-{number}"] for number, one in enumerate(self.questions)}


class MessageForm(forms.Form):
    text = forms.CharField(max_length=MESSAGE_LENGTH, widget=forms.Textarea({"rows": 4}))


class AnnouncementForm(forms.Form):
    title = forms.CharField(label=gettext_lazy("Title"), max_length=TITLE_LENGTH)
    text = forms.CharField(label=gettext_lazy("Text"), max_length=MESSAGE_LENGTH, widget=MarkdownArea(rows=4))


class GrantForm(forms.Form):
    attempts = forms.IntegerField(
        label=gettext_lazy("Extra attempts"),
        required=False,
        min_value=-LARGEST_NUMBER,
        max_value=LARGEST_NUMBER,
    )
    minutes = forms.IntegerField(
        label=gettext_lazy("Extra minutes"),
        required=False,
        min_value=-LARGEST_NUMBER,
        max_value=LARGEST_NUMBER,
    )

    def __init__(self, data: Any, contest: Contest) -> None:
        super().__init__(data)
        phases = contest.phases.filter(released=False)
        self.fields["phase"] = forms.ModelChoiceField(
            phases,
            label=_("Phase"),
            empty_label=None,
            initial=next((one for one in phases if one.is_open), None),
        )
        self.order_fields(["phase"])
