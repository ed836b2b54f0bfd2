import pytest

from leitai.site.problems.examples import add_examples, remove_examples
from leitai.site.problems.models import Problem


@pytest.fixture
def found(as_user, entrant, make_problem, upload):
    upload(entrant, make_problem("cats", tags=["vision"], titles={"zh": "猫与狗"}), 90)
    upload(entrant, make_problem("prices", tags=["tables"], metric="macro-f1"), 10)
    make_problem("radio", tags=["television"])
    client = as_user(entrant)
    return lambda **query: [
        line.problem.slug for line in client.get("/problems/", query).context["page"].rows
    ]


def test_problems_are_found_by_text_tag_metric_and_my_status(found):
    assert found() == ["cats", "prices", "radio"]
    assert found(q="CAT") == found(q="猫") == found(tag="vision") == found(status="passed") == ["cats"]
    assert found(metric="macro-f1") == found(status="tried") == ["prices"]
    assert found(status="new") == found(q="vision rad") == ["radio"]
    assert found(q="%") == []


def test_removed_examples_do_not_come_back_by_themselves(problem):
    assert add_examples(["cultivars", "no-such"], once=True) == ["no-such"]
    assert Problem.objects.get(slug="cultivars").demonstration
    assert remove_examples() == ["cultivars"]
    add_examples(["cultivars"], once=True)
    assert list(Problem.objects.all()) == [problem]
