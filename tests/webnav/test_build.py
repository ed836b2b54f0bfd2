import json
import shutil
import subprocess
import sys
import zipfile

import pytest

from leitai.judge import check_problem, judge, load_problem
from leitai.webnav.build import A, B, build_example, draw_challenge
from leitai.webnav.formats import NodeType, read_board, read_labels, write_labels

SEED = 7
OPTIONS = (NodeType.OPTION, NodeType.TREE_OPTION)


@pytest.fixture(scope="module")
def out(tmp_path_factory, leitai):
    folder = tmp_path_factory.mktemp("built") / "challenge"
    assert leitai("webnav", "build", folder, "--seed", SEED).returncode == 0
    return folder


@pytest.fixture(scope="module")
def splits(out):
    names = ("label_trainset.json", "a/test/output/labels.json", "b/test/output/labels.json")
    return [read_labels(out / name) for name in names]


def test_each_of_twenty_sites_has_two_hundred_different_instructions(splits):
    assert [len(split) for split in splits] == [20, 20, 20]
    for shares in zip(*splits, strict=True):
        assert [len(share.labels) for share in shares] == [120, 30, 50]
        assert len({label.instruction for share in shares for label in share.labels}) == 200


def test_every_split_runs_from_one_operation_to_more_than_ten(splits):
    for split in splits:
        labels = [label for site in split for label in site.labels]
        lengths = [sum(step.type is not NodeType.BUTTON for step in label.operations) for label in labels]
        assert min(len(label.operations) for label in labels) == 2
        assert max(lengths) > 10
        assert sum(length >= 5 for length in lengths) >= len(lengths) / 4


def test_training_uses_every_node_type_and_lists_the_search_button_first(splits):
    training = splits[0]
    assert {step.type for site in training for label in site.labels for step in label.operations} == set(
        NodeType
    )
    for site in training:
        (first,) = {label.operations[0] for label in site.labels}
        assert first.type is NodeType.BUTTON


def test_the_a_board_gives_each_node_but_the_search_button_as_a_slot(out, splits):
    for board, site in zip(read_board(out / A.file), splits[1], strict=True):
        for given, label in zip(board.instructions, site.labels, strict=True):
            assert given.instruction == label.instruction
            assert list(given.slots) == [
                step.key for step in label.operations[1:] if step.type not in OPTIONS
            ]
            values = {
                text for slot in given.slots.values() for text in ([slot] if isinstance(slot, str) else slot)
            }
            assert values >= {step.key for step in label.operations if step.type is NodeType.OPTION}
            assert values >= {step.value for step in label.operations if step.value}


def test_the_b_board_names_every_node_through_its_map(out, splits):
    boards = read_board(out / B.file)
    assert list(json.loads((out / B.file).read_bytes())[0]) == [
        "page_source",
        "node_name",
        "instruction",
        "node_map",
    ]
    assert sum(bool(board.node_map) for board in boards) >= 10
    for board, site in zip(boards, splits[2], strict=True):
        assert list(board.instructions) == [label.instruction for label in site.labels]
        assert board.node_map.keys() <= set(board.node_names)
        keys = {board.node_map.get(name, name) for name in board.node_names}
        assert keys >= {
            step.key for label in site.labels for step in label.operations if step.type not in OPTIONS
        }


def test_a_seed_gives_the_same_challenge_in_another_process(splits):
    drawn = draw_challenge(SEED).boards[B].values()
    assert [site.labels for site in splits[2]] == [tuple(example.label for example in site) for site in drawn]


def test_nothing_that_entrants_get_holds_a_boards_labels(out, splits):
    hidden = {
        (site.site, label.instruction) for split in splits[1:] for site in split for label in site.labels
    }
    shared = [*out.glob("*.json"), *out.glob("?/public/*.json"), *out.glob("?/samples/*/*.json")]
    labelled = [path for path in shared if b"dom_type" in path.read_bytes()]
    assert len(labelled) == 5
    for path in labelled:
        assert hidden.isdisjoint(
            (site.site, label.instruction) for site in read_labels(path) for label in site.labels
        )


@pytest.mark.parametrize("board", ["a", "b"])
def test_both_boards_are_sound_problems(out, board):
    report = check_problem(out / board)
    assert (report.errors, report.remarks, len(report.solutions)) == ((), (), 3)
    assert not load_problem(out / board).settings.demonstration


def test_the_starter_kit_scores_what_the_statement_says(out, tmp_path):
    command = [
        sys.executable,
        "-I",
        "-S",
        "baseline.py",
        "label_trainset.json",
        B.file,
        tmp_path / "submission.json",
    ]
    subprocess.run(command, cwd=out / "b/public", check=True)
    score = judge(out / "b", tmp_path / "submission.json").score
    assert score > 0
    for statement in ("statement.md", "statement.zh.md"):
        assert f" {score:.2f}" in (out / "b" / statement).read_text(encoding="utf-8")


@pytest.mark.parametrize("name", ["submission.json", "my answers.json", "team_230526.zip"])
def test_the_judge_and_the_score_command_agree_on_half_a_submission(out, splits, tmp_path, leitai, name):
    write_labels(tmp_path / name, splits[1][::-2])
    result = judge(out / "a", tmp_path / name, resamples=50)
    assert (result.verdict, result.score, result.metrics["strict_rate"]) == ("OK", 50, 0.5)
    assert len(result.replicates) == 50
    printed = json.loads(
        leitai("webnav", "score", tmp_path / name, out / "a/test/output/labels.json", "--json").stdout
    )
    assert (printed["success_rate"], printed["strict_rate"], printed["missing"]) == (50, 50, 300)
    assert printed["by_site"][splits[1][0].site] == {"instructions": 30, "success_rate": 0, "strict_rate": 0}


def test_the_score_command_ends_its_tables_with_the_rate(out, leitai):
    printed = leitai("webnav", "score", out / "label_trainset.json", out / "label_trainset.json").stdout
    assert "导航树下拉框选项" in printed
    assert printed.splitlines()[-1].startswith("Success rate 100.00 on 2400 instructions")


def test_a_malformed_submission_is_told_the_place_of_its_fault(out, tmp_path, leitai):
    (tmp_path / "submission.json").write_text(
        '[{"page_source": "{0}", "instruction_detail": [{"instruction": 1}]}]'
    )
    place = '[0]["instruction_detail"][0]["instruction"]'
    result = judge(out / "a", tmp_path / "submission.json")
    assert result.verdict == "OE"
    assert place in result.reason.en
    assert place in result.reason.zh
    scored = leitai("webnav", "score", tmp_path / "submission.json", out / "label_trainset.json")
    assert scored.returncode == 2
    assert place in scored.stderr


def test_the_other_boards_answers_and_a_zip_without_the_file_are_invalid_output(out, tmp_path):
    assert "no instruction of this board" in judge(out / "b", out / "a/solutions/answers").message
    with zipfile.ZipFile(tmp_path / "entry.zip", "w") as archive:
        archive.writestr("answers.csv", "a,b\n")
    assert "holds no submission.json" in judge(out / "b", tmp_path / "entry.zip").message


def test_an_organiser_can_rank_by_the_strict_rate_and_broken_labels_cost_no_attempt(out, tmp_path):
    problem = shutil.copytree(out / "b", tmp_path / "b")
    settings = (problem / "problem.toml").read_text(encoding="utf-8")
    strict = settings.replace('metric = "webnav"', 'metric = { name = "webnav", strict = true }')
    (problem / "problem.toml").write_text(strict, encoding="utf-8")
    result = judge(problem, problem / "solutions/baseline")
    assert result.score == 100 * result.metrics["strict_rate"] < 100 * result.metrics["success_rate"]
    (problem / "test/output/labels.json").write_text("[")
    assert judge(problem, problem / "solutions/baseline").verdict == "DE"


def test_building_never_overwrites_a_folder(out, leitai):
    refused = leitai("webnav", "build", out)
    assert refused.returncode == 2
    assert "not empty" in refused.stderr


def test_the_example_is_a_demonstration_with_answers_of_its_own(out, tmp_path):
    build_example(tmp_path, SEED + 1)
    assert load_problem(tmp_path).settings.demonstration
    assert judge(tmp_path, tmp_path / "solutions/answers").score == 100
    assert (judge(tmp_path, out / "b/solutions/answers").score or 0) < 2
