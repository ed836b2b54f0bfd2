from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from leitai.site.contests import teams
from leitai.site.contests.board.ledger import rebuild
from leitai.site.contests.models import Row
from leitai.site.submissions.judging import judge_upload
from leitai.site.submissions.models import Judgement, Submission

pytestmark = [pytest.mark.concurrency, pytest.mark.django_db(transaction=True)]

NAMES = ["ann", "bob", "cy", "dee", "eve"]


def at_once(action, arguments):
    start = Barrier(len(arguments))

    def run(argument):
        start.wait()
        try:
            return action(argument)
        finally:
            connection.close()

    with ThreadPoolExecutor(len(arguments)) as pool:
        return list(pool.map(run, arguments))


def test_of_five_members_who_upload_at_once_with_one_attempt_left_one_is_accepted(cup, clock):
    cup.form_team("Five", *NAMES)
    for _ in range(3):
        cup.submit("ann", judged=False)
        cup.submit("bob", judged=False)
        assert sorted(at_once(lambda name: cup.post(name).status_code, NAMES)) == [201, 429, 429, 429, 429]
        clock.advance(days=1)
    assert Submission.objects.count() == 9


def test_joining_many_times_at_once_makes_one_team(cup):
    client = cup.client("ann", join=False)
    assert at_once(lambda _: client.post(f"{cup.api}/join").status_code, NAMES) == [200] * 5
    assert cup.contest.teams.count() == 1


def test_results_that_arrive_during_a_merger_leave_the_board_exact(cup):
    for number, name in enumerate(NAMES):
        cup.submit(name, 50 + 10 * number, judged=False)
    entrant, invitation = cup.entrant("eve"), teams.invite(cup.form_team("Pair", "ann"), "eve")
    work = [lambda pk=pk: judge_upload(pk) for pk in Judgement.objects.values_list("pk", flat=True)]
    at_once(lambda job: job(), [*work, lambda: teams.accept_invitation(entrant, invitation.pk)])
    assert cup.board() == [("Pair", 90), ("dee", 80), ("cy", 70), ("bob", 60)]
    kept = list(Row.objects.order_by("view", "key").values_list("key", "p_value"))
    rebuild(cup.phase())
    assert kept == list(Row.objects.order_by("view", "key").values_list("key", "p_value"))
