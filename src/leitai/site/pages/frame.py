"""What surrounds every page, and the places where other apps add to it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

from django.conf import settings
from django.http import HttpRequest
from django.utils.html import format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from leitai.site.pages.models import Registration, site_options

if TYPE_CHECKING:
    from leitai.site.problems.models import Problem


@dataclass(frozen=True)
class Tab:
    key: str  # a page that sets `tab` to this is the current one
    label: str
    url: str


# Each gives safe HTML for the top of the home page's main column, or nothing.
home_sections: list[Callable[[HttpRequest], str]] = []
problem_tabs: list[Callable[[HttpRequest, "Problem"], Tab | None]] = []
manage_tabs: list[Callable[[HttpRequest], Tab | None]] = []


def frame(request: HttpRequest) -> dict[str, object]:
    options, language = site_options(), get_language()
    return {
        "options": options,
        "open_to_all": options.registration == Registration.OPEN,
        "sends_mail": settings.SENDS_MAIL,
        "signs_in_elsewhere": bool(settings.IDENTITY_PROVIDERS),
        "language": language,
        "navigation": _navigation(language, request.path.split("/")[1]),
    }


@lru_cache(maxsize=256)
def _navigation(language: str, current: str) -> SafeString:
    sections = {
        "problems": _("Problems"),
        "contests": _("Contests"),
        "submissions": _("Submissions"),
        "ranking": _("Ranking"),
        "discussions": _("Discussion"),
        "help": _("Help"),
    }
    links = ((key, "page" if key == current else "false", label) for key, label in sections.items())
    return format_html_join("", '<a href="/{}/" aria-current="{}">{}</a>', links)
