"""The shipped AIWIN example, on its real problems and dates, played through the pages and the API."""

import json
import re
from datetime import UTC, datetime

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from leitai.site.accounts.models import User
from leitai.site.contests import entries
from leitai.site.contests.examples import add_example
from leitai.site.problems.cache import folder_of
from leitai.site.problems.models import Problem
from leitai.webnav import build
from tests.site.contests.fixtures import B_END, B_START, Cup
from tests.site.samples import zipped

NAMES = [f"user{number:02}" for number in range(1, 24)]
DETAILS = {
    "accept": "on",
    "answer-0": "Name",
    "answer-1": "School",
    "answer-2": "a@example.org",
    "answer-3": "555",
}
DESK = "/contests/aiwin/manage/"


@pytest.fixture
def cup(db, clock, as_user, run_jobs, monkeypatch):
    """With three sites of the twenty, and less training data."""
    sites = dict(list(build.load_sites().items())[:3])
    monkeypatch.setattr(build, "load_sites", lambda: sites)
    monkeypatch.setattr(build, "TRAINING_COUNT", 10)
    monkeypatch.setattr(entries, "RESAMPLES", 39)
    clock.set(datetime(2023, 4, 20, 12))  # an example starts two days before it is loaded
    return Cup(add_example("aiwin"), as_user, run_jobs, clock)


def labels_of(board):
    version = Problem.objects.get(slug=f"web-navigation-{board}").version
    return json.loads((folder_of(version) / "test/output/labels.json").read_text(encoding="utf-8"))


def spoiled(labels, places):
    """The labels with one operation too many in each of the instructions at `places`."""
    labels = json.loads(json.dumps(labels))
    instructions = [one for site in labels for one in site["instruction_detail"]]
    for place in places:
        instructions[place]["key-value"]["多余"] = {"dom_type": "输入框", "value": "x", "action": "输入"}
    return json.dumps(labels, ensure_ascii=False)


def upload(cup, name, board, content):
    cup.clock.advance(seconds=1)
    file = SimpleUploadedFile(f"{name}.zip", zipped({"submission.json": content}))
    return (
        cup.client(name).post(f"{cup.url}problems/web-navigation-{board}/submit/", {"file": file}).status_code
    )


def sign_up(cup, name):
    client, password = Client(), "a long enough phrase"
    client.post("/accounts/signup/", {"username": name, "password1": password, "password2": password})
    assert client.post(f"{cup.url}rules/", DETAILS).status_code == 302
    client.post(f"{cup.url}team/act/", {"evidence": SimpleUploadedFile("card.jpg", b"a card")})
    cup.clients[name] = client


def order(cup):
    return [team for team, _ in cup.board()]


def test_the_aiwin_contest_from_sign_up_to_certificates(
    cup, clock, as_user, organiser, make_user, run_jobs, settings
):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    olga, jury = as_user(organiser), as_user(make_user("judy"))
    assert cup.contest.starts_at == datetime(2023, 4, 18, tzinfo=UTC)

    # Everyone signs up and proves who they are, except the second member of SYT.
    for name in [*NAMES, "mate", "latecomer"]:
        sign_up(cup, name)
        if name != "mate":
            olga.post(f"{DESK}entrants/{cup.entrant(name).pk}/act/", {"verified": "yes"})
    cup.client("user20").post(f"{cup.url}team/act/", {"name": "SYT"})
    olga.post(f"{DESK}teams/{cup.team('user20').pk}/act/", {"approved": "yes"})
    cup.client("user20").post(f"{cup.url}team/act/", {"invite": "mate"})
    cup.client("mate").post(f"{cup.url}team/act/", {"accept": cup.team("user20").invitations.get().pk})

    # Board A: three a day, and B is out of sight.
    a = labels_of("a")
    assert {upload(cup, name, "a", spoiled(a, range(n))) for n, name in enumerate(NAMES)} == {302}
    assert [upload(cup, "mate", "a", spoiled(a, range(50))) for _ in range(3)] == [302, 302, 429]
    assert upload(cup, "user01", "b", "[]") == 404
    run_jobs()
    assert order(cup)[:2] == ["user01", "user02"]

    # The first label was wrong, and only user02 had it right.
    fix = SimpleUploadedFile("fix.zip", zipped(_test_data("a", spoiled(a, [0]))))
    problem = Problem.objects.get(slug="web-navigation-a")
    preview = olga.post(f"{DESK}corrections/", {"problem": problem.pk, "data": fix}).url
    run_jobs()
    assert order(cup)[:2] == ["user01", "user02"]
    olga.post(preview, {"switch": ""})
    olga.post(DESK, {"title": "One label is corrected", "text": "Board A was judged again."})
    assert cup.board()[:3] == [
        ("user02", 100),
        ("user01", pytest.approx(100 * 89 / 90)),
        ("user03", pytest.approx(100 * 89 / 90)),
    ]

    # Board B: five in all, for teams with a score on A.
    clock.set(B_START)
    b = labels_of("b")
    assert {upload(cup, name, "b", spoiled(b, range(n))) for n, name in enumerate(NAMES)} == {302}
    assert upload(cup, "latecomer", "b", spoiled(b, [])) == 403
    assert [upload(cup, "user23", "b", spoiled(b, range(99))) for _ in range(5)] == [302] * 4 + [429]
    clock.set(B_END)
    assert upload(cup, "user01", "b", spoiled(b, [])) == 403
    run_jobs()
    assert (order(cup)[19], cup.rows()[19]["eligible"]) == ("SYT", False)

    # SYT never proved its identity, so the 21st takes its place. Then user05 withdraws.
    olga.post(f"{DESK}teams/{cup.team('mate').pk}/act/", {"disqualify": "Not every member is verified."})
    olga.post(f"{DESK}phases/{cup.phase('B').pk}/act/", {"release": ""})
    olga.post(f"{DESK}finals/act/", {"step": "invite"})
    finals = cup.contest.finals
    finals.reviewers.add(User.objects.get(username="judy"))
    assert [str(one) for one in finals.candidates.order_by("id")] == [*NAMES[:19], "user21"]
    cup.client("user05").post(f"{cup.url}team/act/", {"withdraw": ""})
    candidates = {str(one): one.pk for one in finals.candidates.filter(active=True)}
    assert (len(candidates), "user22" in candidates) == (20, True)

    # The review lifts user21 into the ten, and its defence to the top.
    for name, pk in candidates.items():
        files = {kind: SimpleUploadedFile(f"{kind}.zip", b"work") for kind in ("code", "slides")}
        cup.client(name).post(f"{cup.url}finals/hand-in/", files)
        points = 30 if name == "user21" else 15
        jury.post(
            f"{cup.url}finals/review/{pk}/", {"stage": "review", **{f"review-{n}": points for n in range(3)}}
        )
    suggested = re.findall(
        r'name="finalist" value="(\d+)"[^>]* checked', jury.get(f"{cup.url}finals/review/").text
    )
    jury.post(f"{cup.url}finals/review/", {"finalist": suggested})
    for pk in suggested:
        points = 50 if int(pk) == candidates["user21"] else 40
        jury.post(
            f"{cup.url}finals/review/{pk}/", {"stage": "defence", "defence-0": points, "defence-1": points}
        )
    olga.post(f"{DESK}finals/act/", {"step": "decide"})
    olga.post(f"{DESK}prizes/act/", {"issue": ""})

    awards = list(cup.contest.awards.order_by("place"))
    assert [one.team.name for one in awards] == ["user21", *NAMES[:4], *NAMES[5:10]]
    assert [str(one).split()[0] for one in awards] == [
        "First",
        "Second",
        "Third",
        *["Fourth"] * 3,
        *["Fifth"] * 4,
    ]
    link = re.search(r"/certificates/\w+/", cup.client("user21").get(f"{cup.url}winners/").text)[0]
    assert all(text in Client().get(link).text for text in ("is valid", "First prize", "user21"))
    assert "Disqualified SYT: Not every member is verified." in olga.get(f"{DESK}log/").text


def _test_data(board, labels):
    folder = folder_of(Problem.objects.get(slug=f"web-navigation-{board}").version)
    inputs = {f"test/input/{path.name}": path.read_bytes() for path in (folder / "test/input").iterdir()}
    return inputs | {"test/output/labels.json": labels}
