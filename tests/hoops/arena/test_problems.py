import pytest

from leitai.hoops import problem
from leitai.hoops.likeness.measures import DIMENSIONS
from leitai.judge import Verdict, check_problem, check_submission, judge, load_problem


def shortened(build, folder, games):
    build(folder, 1)
    settings = folder / "problem.toml"
    lines = [
        f"games = {games}" if line.startswith("games") else line for line in settings.read_text().splitlines()
    ]
    settings.write_text("\n".join(lines))
    return folder


@pytest.mark.parametrize("build", [problem.basketball, problem.basketball_likeness])
def test_each_track_is_a_whole_problem_whose_downloads_are_valid_entries(tmp_path, build):
    build(tmp_path, 1)
    report = check_problem(tmp_path, solutions=False)
    assert (report.errors, report.remarks) == ((), ())
    downloads = sorted((tmp_path / "public").iterdir())
    assert [file.stem for file in downloads] == ["bc", "ppo", "scripted", "starter"]
    for file in downloads:
        check_submission(load_problem(tmp_path).settings, file)


def test_the_starter_scores_points_against_the_baseline(tmp_path):
    result = judge(shortened(problem.basketball, tmp_path, games=1), tmp_path / "public/starter.zip")
    assert result.verdict == Verdict.OK
    assert result.metrics["points"] > 0


def test_the_likeness_track_gives_dimensions_charts_and_an_interval(tmp_path):
    folder = shortened(problem.basketball_likeness, tmp_path, games=2)
    result = judge(folder, folder / "solutions/good", resamples=20)
    assert result.verdict == Verdict.OK
    assert result.score > 50
    assert (
        {"likeness", "movement", "spacing", "reading"} <= result.metrics.keys() <= {"likeness", *DIMENSIONS}
    )
    assert [chart.title for chart in result.charts] == [part.name for part in result.parts]
    assert sum(result.charts[0].series["Entry"]) == pytest.approx(1)
    assert len(set(result.replicates)) > 1
