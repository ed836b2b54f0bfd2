"""The organiser's forms for a ladder and for a house agent."""

from typing import Any

from django.core.files import File
from django.utils.translation import gettext_lazy as _

from leitai.site.contests.forms import NumbersForm
from leitai.site.contests.models import Track
from leitai.site.ladders.editing import SETTINGS
from leitai.site.ladders.house import add_house_agent
from leitai.site.ladders.models import Contender, Ladder
from leitai.site.storage import receive, scratch


class LadderForm(NumbersForm[Ladder]):
    class Meta:
        model = Ladder
        fields = SETTINGS
        help_texts = {
            "closed_days": _("It starts at the deadline. Its games alone decide the final order."),
            "keep": _("One more, once validated, retires the team's lowest-rated."),
            "margin": _("In rating points either way. The closed period halves it."),
            "most_games": _("For each entry. The closed period allows four times as many."),
            "replays": _("The newest, for each period. Results are always kept."),
        }


def uploaded_agent(track: Track, upload: "File[Any]") -> Contender:
    """Named after its file."""
    with scratch() as folder:
        name = (upload.name or "").removesuffix(".zip")
        return add_house_agent(track, name, receive(upload, folder / "agent.zip"))
