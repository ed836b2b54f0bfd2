from leitai.site.contests import examples
from leitai.site.contests.models import Contest
from leitai.site.problems.examples import remove_examples
from leitai.site.problems.models import Problem


def test_the_olympiad_round_is_open_when_loaded_and_stays_away_once_removed(
    as_user, entrant, monkeypatch, tmp_path
):
    (tmp_path / "olympiad").symlink_to(examples.examples_folder() / "olympiad")
    monkeypatch.setattr(examples, "examples_folder", lambda: tmp_path)
    examples.add_examples(once=True)
    client = as_user(entrant)
    assert client.post("/api/v1/contests/olympiad/join").status_code == 200
    assert 'type="file"' in client.get("/contests/olympiad/submit/").text
    assert Problem.objects.get().settings.public_fraction == 0.2
    remove_examples()
    examples.add_examples(once=True)
    assert (Contest.objects.count(), Problem.objects.count()) == (0, 0)
