"""The organiser's forms for a review and for a jury."""

import re
from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from leitai.site.accounts.models import User
from leitai.site.contests.forms import LIST_LENGTH, NumbersForm
from leitai.site.ladders.forms import uploaded_agent
from leitai.site.ladders.house import house_agent, rules_of
from leitai.site.ladders.models import Contender
from leitai.site.reviews.models import Review


def names_in(text: str) -> list[str]:
    return re.findall(r"[^\s\0,，、;；]+", text[:LIST_LENGTH])


def names_of(users: Iterable[User]) -> str:
    return " ".join(sorted(user.username for user in users))


class ReviewForm(NumbersForm[Review]):
    house_file = forms.FileField(
        label=gettext_lazy("Or upload one"),
        required=False,
        help_text=gettext_lazy("A ZIP such as an entrant would send. It takes the file's name."),
    )
    reviewer_names = forms.CharField(
        label=gettext_lazy("Reviewers"),
        required=False,
        max_length=LIST_LENGTH,
        help_text=gettext_lazy(
            "At least five user names, with spaces between them. Each finds the invitation on the home page."
        ),
    )

    class Meta:
        model = Review
        fields = ("top", "question", "question_zh", "watch_seconds", "prize")
        help_texts = {"question": gettext_lazy("Empty for: Which side plays more like people?")}

    def __init__(self, data: Any, files: Any, review: Review, reviewers: Iterable[User]) -> None:
        super().__init__(data, files, instance=review, initial={"reviewer_names": names_of(reviewers)})
        stored = Contender.objects.filter(track=review.track, entry=None).values_list("name", flat=True)
        names = dict.fromkeys([*rules_of(review.track).built_in_agents, *stored])
        self.fields["house_name"] = forms.ChoiceField(
            label=_("House model, the mark to beat"),
            required=False,
            choices=[("", _("No house model")), *((name, name) for name in names)],
            initial=review.house.name if review.house else "",
        )
        self.fields["prize"] = forms.ModelChoiceField(
            review.contest.prizes.filter(first=None),
            label=_("Prize for beating it"),
            required=False,
            empty_label=_("No prize"),
        )

    def filled(self) -> tuple[Review, list[str]]:
        review, values = self.instance, self.cleaned_data
        if values["house_file"]:
            review.house = uploaded_agent(review.track, values["house_file"])
        else:
            review.house = house_agent(review.track, values["house_name"]) if values["house_name"] else None
        return review, names_in(values["reviewer_names"])
