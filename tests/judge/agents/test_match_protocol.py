import pytest

from leitai.judge import JudgementError, ProblemError, Verdict, check_submission, judge
from leitai.sandbox import MB


def test_an_entry_plays_the_baseline_from_both_sides(tally, player):
    result = judge(tally(), player("return 3 * view['side']"))
    assert (result.verdict, result.score) == (Verdict.OK, 50)
    assert result.metrics == {"win_rate": 0.5, "points": 15, "points_against": 10, "timeouts": 0}
    assert [part.note for part in result.parts] == ["0–10", "30–10"]


def test_a_crash_fails_validation_without_showing_the_entrant_its_words(tally, player):
    result = judge(tally(), player("raise ValueError('canary')"))
    assert result.verdict == Verdict.RE
    assert "canary" in result.log
    assert "canary" not in result.reason.en


def test_the_baseline_may_be_a_folder_of_the_problem(tally, player):
    problem = tally(games=1, baseline="house", files={"house/player.py": "move = lambda view: 7"})
    assert judge(problem, player("return 1")).metrics["points_against"] == 70


@pytest.mark.parametrize(
    ("baseline", "files"),
    [("house", {"house/player.py": "1 / 0"}), ("house", {"house/other.py": ""}), ("absent", {}), ("..", {})],
)
def test_a_bad_baseline_is_the_problems_fault(tally, player, baseline, files):
    assert judge(tally(baseline=baseline, files=files), player("return 1")).verdict == Verdict.DE


def test_a_model_of_exactly_the_limit_passes_and_one_byte_more_is_refused(tally, player):
    settings = tally().settings
    check_submission(settings, player("return 1", files={"model.pt": bytes(5 * MB)}))
    with pytest.raises(JudgementError, match="limit is 5 MB"):
        check_submission(
            settings, player("return 1", files={"a.pt": bytes(3 * MB), "b/c": bytes(2 * MB + 1)})
        )


def test_weights_disguised_as_code_count_as_model(tally, player):
    with pytest.raises(JudgementError, match="limit is 5 MB"):
        check_submission(tally().settings, player("return 1", files={"weights.py": b"#" * 7 * MB}))


REQUIREMENTS = """\
# pinned at home
-i https://mirror.invalid/simple
--extra-index-url=https://mirror.invalid/more
NumPy==1.22.0 \\
    --hash=sha256:00
scikit_learn>=1  # 模型
pywin32; sys_platform == "win32"
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
def test_requirements_that_the_runtime_has_are_accepted_in_any_version(tally, player, encoding):
    text = REQUIREMENTS.replace("\n", "\r\n").encode(encoding)
    result = judge(tally(games=1), player("return 2", files={"requirements.txt": text}))
    assert result.verdict == Verdict.OK
    assert "asks for NumPy==1.22.0" in result.log


@pytest.mark.parametrize(
    ("text", "words"),
    [("numpy\nrequests\n", "asks for requests"), ("numpy\n-e .\n", "Line 2 of requirements.txt")],
)
def test_a_requirement_is_never_installed(tally, player, text, words):
    result = judge(tally(), player("return 2", files={"requirements.txt": text}))
    assert result.verdict == Verdict.FE
    assert words in result.reason.en


def test_a_misspelt_rule_is_named(tally, player):
    with pytest.raises(ProblemError, match=r"match\.reply_seconds: there is no such key"):
        judge(tally(reply_seconds=1), player("return 1"))
