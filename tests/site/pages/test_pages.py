import re
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest
from django.core.management import call_command
from django.test import Client

from leitai.site.pages import manual
from leitai.site.pages.badges import time_badge
from leitai.site.pages.charts import Scale, grouped_bars

OWN_PAGES = ["entrants", "authors", "api", "site"]


@pytest.mark.parametrize(
    ("zone", "shown"),
    [
        ("UTC", "2023-04-18 00:00 UTC"),
        ("Asia/Shanghai", "2023-04-18 08:00 UTC+8"),
        ("Asia/Kolkata", "2023-04-18 05:30 UTC+5:30"),
        ("Pacific/Honolulu", "2023-04-17 14:00 UTC-10"),
    ],
)
def test_a_time_is_shown_with_its_zone(zone, shown):
    assert re.sub("<.*?>", "", time_badge(datetime(2023, 4, 18, tzinfo=UTC), ZoneInfo(zone))) == shown


def test_an_organisers_options_take_effect_and_are_logged(as_user, organiser):
    client = as_user(organiser)
    values = {"name": "Cup <1>", "welcome": "*Hello*", "registration": "closed", "time_zone": "Asia/Shanghai"}
    client.post("/manage/options/", values | {"uploads_per_minute": 60, "posts_per_minute": 6})
    home = as_user(None).get("/").text
    assert ("Cup &lt;1&gt;" in home, "<em>Hello</em>" in home, "/signup/" in home) == (True, True, False)
    assert re.search(r"UTC\+8.*Changed the options", client.get("/manage/log/").text, re.DOTALL)


@pytest.mark.parametrize("language", ["en", "zh"])
def test_help_is_the_docs_and_its_links_lead_somewhere(as_user, language):
    client = as_user(None, **{"Accept-Language": language})
    assert all(client.get(f"/help/{name}/").status_code == 200 for name in manual.chapters(False))
    pages = "".join(client.get(f"/help/{name}/").text for name in OWN_PAGES)
    links = set(re.findall(r'(?:href|src)="(/help/[^"#]*|[^"/#][^"]*)', pages))
    assert [link for link in links if client.get(link).status_code != 200] == []
    assert ("参赛指南" if language == "zh" else "Taking part") in client.get("/help/").text


def test_a_form_from_another_site_is_refused(entrant):
    client = Client(enforce_csrf_checks=True)
    client.force_login(entrant)
    assert client.post("/accounts/tokens/", {"name": "Stolen"}).status_code == 403


def test_a_site_on_loopback_answers_to_no_other_name(as_user):
    refused = as_user(None).get("/", headers={"Host": "rebound.example.org"})
    assert (refused.status_code, "LEITAI_PUBLIC_URL" in refused.text) == (400, True)


@pytest.mark.parametrize(("low", "high"), [(0, 0), (0, 1), (5, 5), (-3, 0.002), (1e-9, 3e-9), (0, 12345)])
def test_a_scale_covers_its_values(low, high):
    scale = Scale.spanning(low, high)
    assert -1e-6 <= scale.down(high) <= scale.down(low) <= 100 + 1e-6


def test_a_charts_labels_stay_text():
    chart = grouped_bars("<a>", ["<b>", "c"], {"<i>": [1.0, None]})
    assert (chart.count("<rect"), re.findall("<[abi]>", chart)) == (1, [])


def test_the_migrations_match_the_models(db):
    call_command("makemigrations", check=True, dry_run=True, verbosity=0)
