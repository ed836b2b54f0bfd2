from datetime import datetime

import pytest

from leitai.site.contests import eligibility, quota, teams
from leitai.site.refusal import RefusalError
from tests.site.contests.fixtures import B_END


def act(cup, user, **data):
    return cup.client(user).post(f"{cup.url}team/act/", data)


def test_a_team_inherits_its_members_results_and_spent_attempts(cup, organiser):
    cup.submit("ann", 50)
    theirs = cup.submit("bob", 80)
    cup.submit("cy", 60)
    quota.grant(cup.team("bob"), cup.phase(), organiser, attempts=1)
    assert cup.client("ann").get(f"/api/v1/submissions/{theirs.pk}").status_code == 404
    act(cup, "ann", name="  Night   Owls ")
    act(cup, "ann", invite="BOB")
    assert "Night Owls invites you" in cup.client("bob").get(cup.url).text
    act(cup, "bob", accept=cup.team("ann").invitations.get().pk)
    assert cup.board() == [("Night Owls", 80), ("cy", 60)]
    assert (cup.left("ann"), cup.left("bob"), cup.left("cy")) == (2, 2, 2)
    assert cup.client("ann").get(f"/api/v1/submissions/{theirs.pk}").status_code == 200


def test_a_team_that_has_spent_more_than_the_limit_has_nothing_left(cup):
    for name in ("ann", "bob") * 2:
        cup.submit(name, judged=False)
    cup.form_team("Pair", "ann", "bob")
    assert (cup.left("ann"), cup.post("bob").status_code) == (0, 429)


def test_members_and_open_invitations_fill_the_team(make_cup, parity):
    cup = make_cup(team_size=2)
    cup.form_team("Pair", "ann")
    cup.client("bob"), cup.client("cy")
    assert [act(cup, "ann", invite=name).status_code for name in ("nobody", "bob", "cy")] == [400, 302, 409]
    invitation = cup.team("ann").invitations.get()
    assert act(cup, "cy", accept=invitation.pk).status_code == 409
    act(cup, "cy", drop=invitation.pk)
    assert act(cup, "ann", invite="cy").status_code == 409
    act(cup, "bob", drop=invitation.pk)
    assert act(cup, "ann", invite="cy").status_code == 302


def test_a_team_can_need_approval(make_cup, parity, organiser):
    cup = make_cup(team_size=3, approve_teams=True)
    cup.submit("ann")
    cup.client("bob")
    act(cup, "ann", name="Owls")
    assert (cup.board(), act(cup, "ann", invite="bob").status_code) == ([("ann", 100)], 409)
    assert "Owls" in cup.client("olga", join=False).get(f"{cup.url}manage/requests/").text
    cup.client("olga").post(f"{cup.url}manage/teams/{cup.team('ann').pk}/act/", {"approved": "yes"})
    assert (cup.board(), act(cup, "ann", invite="bob").status_code) == ([("Owls", 100)], 302)


@pytest.mark.parametrize("name", ["ＯＷＬＳ", "Olga", "", "x" * 61, "bell\a", "\u202eevil"])
def test_a_name_cannot_pass_for_anothers_or_hide_characters(cup, organiser, name):
    cup.form_team("Owls", "ann")
    with pytest.raises(RefusalError):
        teams.name_team(cup.team("bob"), name)


def test_a_newcomer_whose_name_a_team_has_can_still_join(cup):
    cup.form_team("Owls", "ann")
    assert cup.team("owls").name == "owls (2)"


def test_one_leaves_only_before_the_team_has_submitted_and_an_organiser_can_part_it_later(cup, organiser):
    cup.form_team("Trio", "ann", "bob", "cy")
    assert act(cup, "cy", leave="").status_code == 302
    cup.submit("ann", 50)
    cup.submit("bob", 90)
    assert act(cup, "bob", leave="").status_code == 409
    teams.take_out(cup.entrant("bob"), organiser)
    assert cup.board() == [("bob", 90), ("Trio", 50)]


@pytest.mark.parametrize(
    ("keys", "moment"), [({}, B_END), ({"teams_until": datetime(2023, 5, 1)}, datetime(2023, 5, 1))]
)
def test_teams_stop_changing(make_cup, parity, clock, keys, moment):
    cup = make_cup(team_size=2, **keys)
    entrant = cup.entrant("bob")
    invitation = teams.invite(cup.form_team("Pair", "ann"), "bob")
    clock.set(moment)
    with pytest.raises(RefusalError, match="cannot change"):
        teams.accept_invitation(entrant, invitation.pk)


def test_a_disqualified_entrant_cannot_slip_into_another_team(cup, organiser):
    entrant = cup.entrant("bob")
    invitation = teams.invite(cup.form_team("Pair", "ann"), "bob")
    eligibility.disqualify(entrant.team, "copied", organiser)
    with pytest.raises(RefusalError, match="out of the contest"):
        teams.accept_invitation(entrant, invitation.pk)
