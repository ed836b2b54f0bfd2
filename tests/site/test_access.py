"""Walks every route as a stranger, an entrant, an author and an organiser, against each app's routes.toml.

A key there is the name of a route, and holds a list of cases:

    problem-edit = [{ blanks = ["{problem.slug}"], get = "login 403 200 200" }]

`get` and `post` give the four roles' statuses in order, where `login` is a redirect to signing in. `blanks`,
`query` and a POST's `data` are filled from the world below. `file` adds an upload, and `json` sends JSON.
An app that needs more in the world has a world.py beside its
routes.toml, whose `extend(world, request)` adds attributes. `request` is pytest's, for other fixtures.
"""

import tomllib
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

import pytest
from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.urls import URLResolver, get_resolver, reverse

from tests.site.samples import predictions

ROLES = ("stranger", "entrant", "author", "organiser")
FOLDERS = [Path(__file__).parent / app.rpartition(".")[2] for app in settings.SITE_APPS]
TABLES = {
    folder.name: tomllib.loads((folder / "routes.toml").read_text(encoding="utf-8"))
    for folder in FOLDERS
    if (folder / "routes.toml").exists()
}


def route_names(patterns, prefix=""):
    for pattern in patterns:
        if isinstance(pattern, URLResolver):
            yield from route_names(
                pattern.url_patterns, f"{pattern.namespace}:" if pattern.namespace else prefix
            )
        else:
            yield prefix + (pattern.name or str(pattern.pattern))


def test_every_route_is_in_a_table():
    listed = {name for table in TABLES.values() for name in table}
    assert set(route_names(get_resolver().url_patterns)) == listed


@pytest.fixture
def world(request, entrant, author, organiser, make_user, problem):
    """`author` wrote `problem`. `rival` is an entrant who is none of the four."""
    world = SimpleNamespace(
        stranger=None, entrant=entrant, author=author, organiser=organiser, problem=problem
    )
    world.rival = make_user("rita")
    for folder in FOLDERS:
        if (folder / "world.py").exists():
            import_module(f"tests.site.{folder.name}.world").extend(world, request)
    return world


def address(name, case, names):
    blanks = [one.format(**names) for one in case.get("blanks", [])]
    return (case.get("url") or reverse(name, args=blanks)) + case.get("query", "").format(**names)


def send(client, method, url, case, names):
    """Whatever the request changes is taken back."""
    data = (
        {key: value.format(**names) for key, value in case.get("data", {}).items()}
        if method == "post"
        else {}
    )
    if case.get("file") and method == "post":
        data["file"] = SimpleUploadedFile("predictions.csv", predictions())
    with transaction.atomic():
        cookies = client.cookies.copy()
        options = {"content_type": "application/json"} if case.get("json") and method == "post" else {}
        response = getattr(client, method)(url, data, **options)
        transaction.set_rollback(True)
        client.cookies.clear()
        client.cookies.update(cookies)
    return response


def answer(client, method, url, case, names):
    response = send(client, method, url, case, names)
    if response.streaming:
        b"".join(response.streaming_content)
        assert response["Content-Disposition"].startswith("attachment"), url
    assert "default-src 'none'" in response["Content-Security-Policy"], url
    signing_in = response.status_code == 302 and response.url.startswith(reverse("account_login") + "?")
    return "login" if signing_in else str(response.status_code)


@pytest.mark.parametrize("app", TABLES)
def test_each_role_gets_what_the_table_says(app, world, as_user):
    names, wrong = vars(world), []
    clients = [as_user(names[role]) for role in ROLES]
    for name, cases in TABLES[app].items():
        for case in cases:
            url = address(name, case, names)
            assert {"get", "post"} & case.keys(), name
            for method in sorted({"get", "post"} & case.keys()):
                got = " ".join(answer(client, method, url, case, names) for client in clients)
                if got != case[method]:
                    wrong.append(f"{method} {url}: {got}, and not {case[method]}")
    assert not wrong, "\n".join(wrong)
