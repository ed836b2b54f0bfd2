from datetime import UTC, date, datetime

import pytest

from leitai.errors import LeitaiError
from leitai.site.contests.editing import remove_contest
from leitai.site.contests.loading import add_contest
from leitai.site.contests.models import Contest
from leitai.site.problems.models import Problem
from tests.site.contests.fixtures import A_START, B_END, B_START, phase_a, phase_b
from tests.site.samples import write_problem

FROM_THE_MANUAL = """
title = "Spring cup"
timezone = "Asia/Shanghai"

[[phase]]
name = "A"
problems = ["parity"]       # slugs, or folders beside this file
start = 2023-04-18T08:00:00
end = 2023-05-26T00:00:00
per_day = 3
"""


def load(folder, text, encoding="utf-8"):
    (folder / "spring").mkdir(exist_ok=True)
    (folder / "spring/contest.toml").write_bytes(text.encode(encoding))
    return add_contest(folder / "spring/contest.toml")


@pytest.mark.parametrize(
    "text",
    [
        FROM_THE_MANUAL,
        "\ufeff" + FROM_THE_MANUAL.replace("\n", "\r\n"),
        FROM_THE_MANUAL.replace("Asia/Shanghai", "asia/shanghai").replace("18T08", "18 08"),
        FROM_THE_MANUAL.replace("2023-04-18T08:00:00", "2023-04-18T00:00:00Z"),
        FROM_THE_MANUAL.replace("2023-04-18T08:00:00", '"2023-04-18 08:00"'),
    ],
)
def test_the_file_as_people_save_it_gives_the_same_contest(problem, tmp_path, text):
    contest = load(tmp_path, text)
    phase = contest.phases.get()
    assert (contest.slug, contest.timezone, contest.published) == ("spring", "Asia/Shanghai", True)
    assert (phase.start, phase.end) == (
        datetime(2023, 4, 18, tzinfo=UTC),
        datetime(2023, 5, 25, 16, tzinfo=UTC),
    )
    assert (phase.per_day, phase.tracks.get().problem) == (3, problem)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("per_day", "perday", "phase.0.perday: there is no such key"),
        ("per_day = 3", "per_day = 0", "phase.0.per_day"),
        ("Asia/Shanghai", "Beijing", "no time zone named Beijing"),
        ("2023-05-26T00:00:00", "2023-05-25", "phase.0.end: write a date and a time"),
        ("2023-05-26T00:00:00", "2023-05-25T24:00:00", "not valid TOML"),
        ("2023-05-26", "2023-04-01", "A: it must end after it starts"),
        ("2023-05-26", "9999-12-31", "year"),
        ('["parity"]', '["parity", "missing"]', "no problem named missing"),
        ('["parity"]', '["parity", "parity"]', "twice"),
        ("per_day = 3", 'requires = "Z"', "no earlier phase"),
        ("per_day = 3", 'downloads = ["gone.zip"]', "is not a file"),
        ("per_day = 3", "[finals]\ntop = 2\nfinalists = 3\ndeadline = 2023-06-01T00:00:00", "more finalists"),
        ("per_day = 3", '[[prize]]\nname = "Cup"\nplaces = [3, 1]', "first place"),
    ],
)
def test_a_mistake_is_named_and_leaves_nothing_behind(db, tmp_path, old, new, cause):
    write_problem(tmp_path / "spring/parity")
    with pytest.raises(LeitaiError, match=cause):
        load(tmp_path, FROM_THE_MANUAL.replace(old, new))
    assert (Contest.objects.count(), Problem.objects.count()) == (0, 0)


def test_a_file_that_is_not_utf8_says_so(db, tmp_path):
    with pytest.raises(LeitaiError, match="Save it as UTF-8"):
        load(tmp_path, FROM_THE_MANUAL.replace("Spring", "春季"), "gbk")


def test_the_keys_of_a_codabench_import_are_taken(make_cup, parity, clock):
    last = {"name": "B", "problems": ["parity"], "start": B_START, "total": 1}
    cup = make_cup(phase_a(), last, description="# About", rules="Be *fair*.", counts="latest")
    clock.set(datetime(2030, 1, 1))
    assert [cup.post("ann").status_code for _ in range(2)] == [201, 429]
    assert "<em>fair</em>" in cup.client(None).get(f"{cup.url}rules/").text


def test_a_folder_is_loaded_hidden_and_one_with_a_taken_name_and_other_data_stays_apart(make_cup, tmp_path):
    write_problem(tmp_path / "task-0")
    phase = phase_a(problems=["task-0"])
    first, same = make_cup(phase), make_cup(phase, slug="same")
    write_problem(tmp_path / "task-0", answers=50)
    other = make_cup(phase, slug="other")
    assert dict(Problem.objects.values_list("slug", "published")) == {"task-0": False, "other-task-0": False}
    assert [cup.submit("ann", problem="task-0").public_score for cup in (first, same, other)] == [
        100,
        100,
        50,
    ]


def test_an_update_keeps_teams_and_entries_and_will_not_drop_a_used_phase(cup, write_contest):
    cup.submit("ann", 90)
    cup.submit("ann", 40)
    with pytest.raises(LeitaiError, match="--update"):
        add_contest(write_contest())
    with pytest.raises(LeitaiError, match="A has entries"):
        add_contest(write_contest(phase_b()), update=True)
    contest = add_contest(write_contest(phase_a(per_day=10, end=B_END), counts="latest"), update=True)
    assert (cup.board(), cup.left("ann"), contest.phases.count()) == ([("ann", 40)], 8, 1)


def test_a_contest_can_be_moved_by_whole_days(db, parity, write_contest):
    file = write_contest(finals={"top": 2, "finalists": 1, "deadline": B_END})
    contest = add_contest(file, first_day=date(2027, 1, 1))
    assert contest.starts_at == datetime(2027, 1, 1, tzinfo=UTC)
    assert contest.finals.deadline - contest.starts_at == B_END - A_START


def test_deleting_a_contest_keeps_its_problems_and_submissions_out_of_sight(make_cup, parity, organiser):
    cup = make_cup(finals={"top": 2, "finalists": 1, "deadline": B_END})
    submission = cup.submit("ann")
    remove_contest(cup.contest, organiser)
    assert cup.client("ann").get(f"/api/v1/submissions/{submission.pk}").status_code == 200
    assert [cup.client("ann").get(url).status_code for url in (cup.url, "/problems/parity/")] == [404, 404]
