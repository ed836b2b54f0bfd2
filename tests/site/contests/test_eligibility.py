import pytest
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile

from leitai.site.accounts.models import AuditEntry
from leitai.site.contests import editing, identity
from leitai.site.contests.duplicates import identical_uploads
from leitai.site.contests.eligibility import eligible_rows
from tests.site.samples import predictions, zipped


@pytest.fixture
def manage(as_user, organiser):
    client = as_user(organiser)
    return lambda path, **data: (client.post if data else client.get)(f"/contests/cup/manage/{path}", data)


def eligible(cup):
    return [row.team.name for row in eligible_rows(cup.phase())]


def test_the_form_needs_the_rules_accepted_and_only_organisers_see_the_answers(make_cup, parity, manage):
    cup = make_cup(questions=["Phone", {"text": "School", "required": False}])
    ann = cup.client("ann", join=False)
    for data in ({"answer-0": "+86 555"}, {"accept": "on"}):
        assert ann.post(f"{cup.url}rules/", data).status_code == 200
    assert ann.post(f"{cup.url}rules/", {"accept": "on", "answer-0": "+86 555"}).status_code == 302
    assert "+86 555" in manage(f"teams/{cup.team('ann').pk}/").text
    assert '"\'+86 555"' in manage("entrants.csv").text
    assert "+86 555" not in cup.client("bob").get(cup.api).text + cup.client("bob").get(cup.url).text


def test_joining_needs_no_body_but_prizes_need_the_answers(make_cup, parity):
    cup = make_cup(questions=["Phone"])
    cup.submit("ann")
    assert eligible(cup) == []

    def answer(body):
        return cup.client("ann").post(f"{cup.api}/join", body, content_type="application/json")

    assert answer({}).json()["unanswered"] == ["Phone"]
    for body, status in (("[", 422), ({"details": {"Fax": "1"}}, 400), ({"details": {"Phone": "\0"}}, 400)):
        assert answer(body).status_code == status
    assert answer({"details": {"Phone": "555"}}).json()["unanswered"] == []
    assert eligible(cup) == ["ann"]


def test_staff_keep_their_row_and_win_nothing(cup, manage):
    for name, score in (("olga", 100), ("ann", 90), ("bob", 80)):
        cup.submit(name, score)
    manage(f"entrants/{cup.entrant('ann').pk}/act/", staff="yes")
    assert [(row["rank"], row["eligible"]) for row in cup.rows()] == [(1, False), (2, False), (3, True)]
    assert eligible(cup) == ["bob"]


def test_where_entrants_need_admission_the_problems_wait_for_it(make_cup, parity, manage):
    cup = make_cup(approve_entrants=True)
    statuses = lambda: (cup.client("ann").get("/problems/parity/").status_code, cup.post("ann").status_code)  # noqa: E731
    assert statuses() == (404, 403)
    manage(f"entrants/{cup.entrant('ann').pk}/act/", admitted="yes")
    assert statuses() == (200, 201)
    cup.run_jobs()
    assert "parity" not in cup.client(None).get(f"{cup.api}/leaderboard").text


def test_a_disqualified_team_leaves_the_board_learns_why_and_can_return(cup, manage):
    cup.submit("ann", 90)
    cup.submit("bob", 80)
    act = f"teams/{cup.team('ann').pk}/act/"
    assert manage(act, disqualify=" ").status_code == 400
    manage(act, disqualify="Traded answers")
    assert cup.board() == [("bob", 80)]
    assert "Traded answers" in cup.post("ann").text
    assert "Disqualified ann: Traded answers" in manage("log/").text
    manage(act, reinstate="")
    assert cup.board() == [("ann", 90), ("bob", 80)]


def test_the_same_files_are_found_across_teams_however_they_are_packed(cup, manage):
    cup.submit("ann", 80, judged=False)
    repacked = zipped({"mine.csv": predictions(80), "__MACOSX/._mine.csv": "clutter"})
    cup.client("bob").post(
        f"{cup.api}/problems/parity/submissions", {"file": SimpleUploadedFile("a.zip", repacked)}
    )
    cup.submit("cy", 70, judged=False)
    cup.submit("cy", 70, judged=False)
    assert [[entry.team.name for entry in one.entries] for one in identical_uploads(cup.contest)] == [
        ["ann", "bob"]
    ]
    assert "2 teams" in manage("identical/").text


@pytest.mark.parametrize("verdict", ["yes", "no"])
def test_evidence_is_deleted_by_either_decision(
    make_cup, parity, manage, django_capture_on_commit_callbacks, verdict
):
    cup = make_cup(verify_identity=True)
    stored = []
    with django_capture_on_commit_callbacks(execute=True):
        for name, status in (("card.exe", 400), ("card.png", 302), ("card.PDF", 302)):
            sent = cup.client("ann").post(
                f"{cup.url}team/act/", {"evidence": SimpleUploadedFile(name, b"me")}
            )
            assert sent.status_code == status
            stored.append(cup.entrant("ann").evidence)
        act = f"entrants/{cup.entrant('ann').pk}/"
        assert b"".join(manage(f"{act}evidence/").streaming_content) == b"me"
        manage(f"{act}act/", verified=verdict, note="Too blurred")
    assert [default_storage.exists(name) for name in stored[1:]] == [False, False]
    assert manage(f"{act}evidence/").status_code == 404
    assert ("Too blurred" in cup.client("ann").get(f"{cup.url}team/").text) == (verdict == "no")


def test_a_team_counts_only_when_all_its_members_are_verified(make_cup, parity, organiser):
    cup = make_cup(team_size=2, verify_identity=True)
    cup.form_team("Pair", "ann", "bob")
    cup.submit("ann", 90)
    cup.submit("cy", 80)
    for name in ("ann", "cy"):
        identity.decide_identity(cup.entrant(name), True, organiser)
    assert eligible(cup) == ["cy"]
    cup.contest.verify_identity = False
    editing.save_contest(cup.contest)
    assert eligible(cup) == ["Pair", "cy"]
    assert AuditEntry.objects.filter(scope="contest:cup", actor=organiser).count() == 2
