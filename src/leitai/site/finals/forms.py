"""The forms for the finals' settings and for a reviewer's mark."""

import re
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from leitai.site.contests.forms import LineField, MomentInput, NumbersForm
from leitai.site.contests.models.messages import MESSAGE_LENGTH
from leitai.site.finals.models import MARKED_STAGES, Criterion, Finals, Mark

RUBRIC_HINT = gettext_lazy("One criterion a line, with its points: Originality | 原创性: 40")
CRITERION = re.compile(r"(?P<names>.+?)\s*[:：]\s*(?P<points>\d{1,6}(\.\d+)?)")


class RubricField(LineField):
    def parse(self, line: str) -> dict[str, Any]:
        match = CRITERION.fullmatch(line)
        if not match or not float(match["points"]):
            raise forms.ValidationError(
                _("“%(line)s” does not end in a colon and its points.") % {"line": line}
            )
        name, name_zh = self.both_languages(match["names"])
        return {"name": name, "name_zh": name_zh, "points": float(match["points"])}

    def line(self, item: dict[str, Any]) -> str:
        return f"{' | '.join(filter(None, (item['name'], item['name_zh'])))}: {item['points']:g}"


class FinalsForm(NumbersForm[Finals]):
    review = RubricField(label=gettext_lazy("Rubric of the review"), help_text=RUBRIC_HINT)
    defence = RubricField(label=gettext_lazy("Rubric of the defence"), help_text=RUBRIC_HINT)
    reviewer_names = forms.CharField(
        label=gettext_lazy("Reviewers"),
        required=False,
        help_text=gettext_lazy("User names, with spaces between them. Organisers can always review."),
    )

    class Meta:
        model = Finals
        fields = ("phase", "top", "finalists", "deadline", "board_weight", "review_weight", "defence_weight")
        widgets = {"deadline": MomentInput}

    def __init__(self, data: Any, finals: Finals) -> None:
        reviewers = finals.reviewers.values_list("username", flat=True) if finals.pk else []
        super().__init__(
            data, instance=finals, initial={"reviewer_names": " ".join(reviewers), **finals.rubrics}
        )
        self.fields["phase"] = forms.ModelChoiceField(finals.contest.phases.all(), label=_("Leaderboard"))

    def filled(self) -> tuple[Finals, list[str]]:
        self.instance.rubrics = {stage.value: self.cleaned_data[stage.value] for stage in MARKED_STAGES}
        return self.instance, re.findall(r"[^\s,，、;；]+", self.cleaned_data["reviewer_names"])


class MarkForm(forms.Form):
    def __init__(self, data: Any, stage: str, rubric: list[Criterion], earlier: Mark | None) -> None:
        super().__init__(data, prefix=stage)
        self.stage, self.count = stage, len(rubric)
        for number, criterion in enumerate(rubric):
            self.fields[str(number)] = forms.FloatField(
                label=f"{criterion} (0–{criterion.points:g})",
                min_value=0,
                max_value=criterion.points,
                initial=f"{earlier.points[number]:g}" if earlier else None,
            )
        self.fields["comment"] = forms.CharField(
            label=_("Comment, for reviewers and organisers"),
            required=False,
            max_length=MESSAGE_LENGTH,
            widget=forms.Textarea({"rows": 3}),
            initial=earlier.comment if earlier else "",
        )

    def points(self) -> list[float]:
        return [self.cleaned_data[str(number)] for number in range(self.count)]
