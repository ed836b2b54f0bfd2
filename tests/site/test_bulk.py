"""The shortcuts past Django's objects, which must leave the tables as Django would."""

import pytest
from django.utils import timezone

from leitai.site.accounts.models import Invitation, User
from leitai.site.achievements.models import Best
from leitai.site.bulk import add_all, add_for_each, prune
from leitai.site.submissions.models import Fault, Judgement, Submission


def test_rows_that_are_added_together_read_back_whole(entrant, problem):
    values = {
        "submission_id": 7,
        "uploaded_at": timezone.now(),
        "score": 0.1,
        "shortfall": -0.1,
        "reached": [1],
    }
    add_all([Best(user=entrant, problem=problem, level=1, **values)])
    assert Best.objects.values(*values).get() == values


def test_each_target_gets_a_row_with_the_defaults_of_its_model(entrant, problem, upload):
    wanted = [upload(entrant, problem).pk for _ in range(3)][1:]
    assert add_for_each(Judgement(log="100%"), "submission", Submission.objects.filter(pk__in=wanted)) == 2
    added = Judgement.objects.filter(verdict="").order_by("pk")
    assert list(added.values_list("submission", "log", "parts")) == [(pk, "100%", []) for pk in wanted]


def test_pruning_leaves_the_rows_that_others_refer_to(entrant, problem, upload):
    counting = upload(entrant, problem).judgement
    Judgement.objects.create(submission=counting.submission)
    prune(Judgement.objects.all())
    assert list(Judgement.objects.all()) == [counting]


@pytest.mark.parametrize("path", ["/manage/invitations/", "/problems/parity/edit/judging/"])
def test_a_long_list_of_an_organisers_comes_a_page_at_a_time(as_user, organiser, problem, upload, path):
    latest = upload(organiser, problem)
    for number in range(30):
        Invitation.objects.create(created_by=organiser)
        Fault.objects.create(user=User.objects.create(username=f"u{number}"), problem=problem, latest=latest)
    first, second = (as_user(organiser).get(path, {"page": number}) for number in (1, 2))
    assert ('rel="next"' in first.text, first.text.count("<tr>") - second.text.count("<tr>")) == (True, 20)
