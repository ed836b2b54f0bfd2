import tomllib
import zipfile
from datetime import datetime

import pytest

from leitai.errors import LeitaiError
from leitai.judge import Verdict, judge, load_problem
from leitai.judge.authoring.importing import import_source
from tests.judge.making import make_zip

COMPETITION = """
version: 2
title: Doubling
image: logo.png
terms: terms.md
pages: [{title: Overview, file: overview.md}]
tasks:
  - {index: 0, name: Small, scoring_program: scoring/, ingestion_program: ingestion.zip,
     input_data: small/input, reference_data: small/reference}
  - {index: 1, scoring_program: scoring, reference_data: small/reference}
solutions: [{index: 0, tasks: [1], path: answer}]
phases:
  - {index: 1, name: Final, start: 2026-05-25 23:59:00, tasks: [1], max_submissions: 0}
  - {index: 0, name: Development, start: 1-2-2026, end: "2026-05-25 23:59:00+08:00", tasks: [0],
     execution_time_limit: 20, starting_kit: answer}
leaderboards:
  - title: Results
    key: main
    primary_index: 1
    submission_rule: Force_Last
    columns:
      - {title: Hits, key: hits, index: 0}
      - {title: Error, key: error, index: 1, sorting: asc}
      - {title: Both, key: both, index: 2, computation: avg, computation_indexes: [0, 1]}
      - {title: Absent, key: absent, index: 3}
"""
INGESTION = """
import os, sys
assert not os.path.exists('/app/input/ref') and os.listdir('/app/input_data') == ['x.txt']
data, output, program = sys.argv[1:]
sys.path.append(program)
from model import predict
open(output + '/y.txt', 'w').write(str(predict(int(open(data + '/x.txt').read()))))
"""
SCORING = """
import json, os
assert 'ingestionExitCode' in open('/app/input/res/metadata').read()
error = abs(float(open('/app/input/res/y.txt').read()) - int(open('../input/ref/y.txt').read()))
json.dump({'hits': int(error == 0), 'error': error, 'notes': {}}, open('/app/output/scores.json', 'w'))
"""


def make_bundle(folder, competition=COMPETITION, root="", **changes):
    ingestion = {
        "metadata": "command: python $program/run.py $input $output $submission_program",
        "run.py": INGESTION,
    }
    files = {
        "competition.yaml": competition,
        "terms.md": "Be fair.",
        "overview.md": "Double it.",
        "ingestion.zip": make_zip(folder / "ingestion.zip", ingestion).read_bytes(),
        "scoring/metadata.yaml": "command: python3 score.py",
        "scoring/score.py": SCORING,
        "small/input/x.txt": "21",
        "small/reference/y.txt": "42",
        "answer/y.txt": "42",
    } | changes
    return make_zip(folder / "bundle.zip", {root + name: content for name, content in files.items()})


@pytest.fixture(scope="module")
def imported(tmp_path_factory):
    home = tmp_path_factory.mktemp("bundle")
    return home / "out", import_source(make_bundle(home), home / "out", packages=["numpy"])


def test_phases_become_a_contest_with_the_dates_as_written(imported):
    out, remarks = imported
    contest = tomllib.loads((out / "contest.toml").read_text())
    assert (contest["rules"], contest["counts"]) == ("Be fair.", "latest")
    assert contest["phase"] == [
        {
            "name": "Development",
            "problems": ["task-0"],
            "start": datetime(2026, 1, 2),
            "end": datetime(2026, 5, 25, 15, 59),
            "per_day": 5,
            "total": 100,
        },
        {"name": "Final", "problems": ["task-1"], "start": datetime(2026, 5, 25, 23, 59), "per_day": 5},
    ]
    assert "Development: from 2026-01-02 00:00:00 UTC to 2026-05-25 15:59:00 UTC." in remarks
    assert "Not carried over: image." in remarks
    assert "Double it." in (out / "task-0/statement.md").read_text()
    assert not load_problem(out / "task-0").scorer.higher_is_better


@pytest.mark.parametrize(
    ("task", "files"),
    [
        (0, {"model.py": "def predict(x): return 2 * x + 3", "metadata": "description: code"}),
        (0, {"model.py": "def predict(x): return 2 * x + 3"}),
        (0, {"y.txt": "45"}),
        (1, {"y.txt": "45"}),
        (1, {"metadata": "command: sh go.sh $output", "go.sh": "echo 45 > $1/y.txt"}),
        (1, {"y.txt": "45", "scores.json": '{"error": 0}'}),
    ],
)
def test_code_and_results_score_as_the_bundle_says(imported, tmp_path, task, files):
    result = judge(imported[0] / f"task-{task}", make_zip(tmp_path / "e.zip", files))
    assert (result.score, result.tier, result.metrics) == (3, None, {"hits": 0, "error": 3, "both": 1.5})


@pytest.mark.parametrize(
    ("files", "verdict"),
    [
        ({"model.py": "def predict(x): return 1 / 0"}, Verdict.RE),
        ({"model.py": "def predict(x): return open('/app/input/ref/y.txt').read()"}, Verdict.RE),
        ({"y.txt": "nan"}, Verdict.DE),
        ({"other.txt": ""}, Verdict.DE),
        ({"metadata": "command: ["}, Verdict.FE),
        ({"entry/metadata": "", "entry/model.py": ""}, Verdict.FE),
    ],
)
def test_a_fault_gets_its_verdict(imported, tmp_path, files, verdict):
    assert judge(imported[0] / "task-0", make_zip(tmp_path / "e.zip", files)).verdict is verdict


def test_without_packages_the_bundles_image_runs_the_programs(tmp_path, shell_image):
    script = 'echo "error: $(cat /app/input/res/y.txt)" > /app/output/scores.txt; test -f $1/ref/y.txt'
    changes = {"scoring/metadata.yaml": "command: bash score.sh $input", "scoring/score.sh": script}
    zipfile.ZipFile(make_bundle(tmp_path, root="whole/", **changes)).extractall(tmp_path)
    import_source(tmp_path / "whole", tmp_path / "out")
    settings = tmp_path / "out/task-1/problem.toml"
    settings.write_text(settings.read_text().replace("codalab/codalab-legacy:py37", shell_image))
    assert judge(settings.parent, settings.parent / "solutions/solution-0").score == 42


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("version: 2", "version: 1.5", "not version 2"),
        ("index: 1, scoring_program: scoring,", "index: 1, key: 0e0e,", "original server"),
        ("name: Small,", "ingestion_only_during_scoring: true,", "can read the answers"),
        ("small/input", "../../secret", "outside the bundle"),
        ("small/input", "absent", "absent is not in the bundle"),
        ("tasks: [0]", "tasks: [7]", "task 7"),
        ("1-2-2026", "soon", "phases.1.start"),
        ("scoring_program: scoring/", "scoring_program: answer", "needs a metadata.yaml"),
        ("title: Doubling", "title: [", "not valid YAML"),
    ],
)
def test_a_bundle_that_cannot_be_carried_over_says_why_and_leaves_nothing(tmp_path, old, new, words):
    with pytest.raises(LeitaiError, match=words):
        import_source(make_bundle(tmp_path, COMPETITION.replace(old, new), root="whole/"), tmp_path / "out")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["bundle.zip", "ingestion.zip"]
