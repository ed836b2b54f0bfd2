import runpy

import pytest
from gymnasium.utils.env_checker import check_env

from leitai.examples import robots
from leitai.judge import check_problem


@pytest.mark.parametrize("build", [robots.reacher, robots.rover])
def test_the_starter_and_the_good_solution_score_as_expected(tmp_path, build):
    build(tmp_path, 5)
    report = check_problem(tmp_path)
    assert (report.errors, report.remarks) == ((), ())
    assert [solution.name for solution in report.solutions] == ["good", "starter"]


def test_the_rover_passes_gymnasiums_own_checker():
    rover = runpy.run_path(str(robots.PROBLEMS / "rover/public/rover.py"))["Rover"]()
    check_env(rover, skip_render_check=True)
    assert rover.cheapest > 0
