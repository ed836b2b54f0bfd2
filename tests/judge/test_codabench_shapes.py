"""Bundles in the shapes that Codabench's unpacker, worker and dumps allow."""

import io
import tomllib
import warnings
import zipfile
from datetime import datetime

import pytest
import yaml

from leitai.errors import LeitaiError
from leitai.judge import Verdict, judge
from leitai.judge.authoring.importing import import_source
from tests.judge.making import make_zip

TASK = {"index": 0, "scoring_program": "scoring", "reference_data": "reference"}
PHASE = {"name": "Open", "start": "2026-01-01", "tasks": [0]}
HITS = {"key": "hits", "index": 0}
COUNT = 'echo "hits: $(cat /app/input/res/hits.txt)" > /app/output/scores.txt\n'

# In the manner of programs that began on CodaLab: they write beside their data, and catch every error.
INGESTION = """
set -e
test -d /app/ingestion_program/cache
touch $1/unzipped $3/model.pickle cache/index
bash $3/model.sh > $2/hits.txt
"""
SCORING = """
touch $1/ref/unzipped $1/res/sorted
echo "hits: $(grep . $1/res/hits.txt || echo ERROR)" > $2/scores.txt
echo "Duration: $(sed -n 's/^elapsedTime: //p' $1/res/metadata)" >> $2/scores.txt
"""


def zipped(files):
    return make_zip(io.BytesIO(), files).getvalue()


def bundle(files=(), *, columns=(HITS,), board=(), **keys):
    leaderboard = {"columns": list(columns), **dict(board)}
    competition = {"version": 2, "title": "Hits", "tasks": [TASK], "phases": [PHASE], **keys}
    return {
        "competition.yaml": yaml.safe_dump(competition | {"leaderboards": [leaderboard]}, allow_unicode=True),
        "scoring/metadata": "command: bash score.sh $input $output",
        "scoring/score.sh": COUNT,
        "reference/answer.txt": "7",
        **dict(files),
    }


def imported(folder, files):
    return import_source(make_zip(folder / "bundle.zip", files), folder / "out", packages=["numpy"])


def contest_in(folder):
    return tomllib.loads((folder / "out/contest.toml").read_text(encoding="utf-8"))


def judged(folder, files, task=0):
    return judge(folder / f"out/task-{task}", make_zip(folder / "entry.zip", files))


@pytest.fixture(scope="module")
def legacy(tmp_path_factory):
    folder = tmp_path_factory.mktemp("legacy")
    files = {
        "ingestion/metadata": "command: bash $ingestion_program/run.sh $input $output $submission_program",
        "ingestion/run.sh": INGESTION,
        "ingestion/cache/": "",
        "input/": "",
        "scoring/score.sh": SCORING,
    }
    task = TASK | {"ingestion_program": "ingestion/", "input_data": "./input/"}
    imported(folder, bundle(files, tasks=[task], columns=[HITS, {"key": "Duration", "index": 1}]))
    return folder


@pytest.mark.parametrize(
    "metadata", [b"", b"Keep this file: it says: this is code", "说明: 请勿删除此文件".encode("gbk")]
)
def test_code_with_any_note_for_metadata_is_scored_and_timed(legacy, metadata):
    result = judged(legacy, {"model.sh": "echo 7", "metadata": metadata})
    assert (result.score, result.metrics["Duration"]) == (7, result.seconds)
    assert not (legacy / "out/task-0/test/output/unzipped").exists()


def test_the_same_programs_run_in_an_image(legacy, tmp_path, shell_image):
    import_source(legacy / "bundle.zip", tmp_path / "out")
    settings = tmp_path / "out/task-0/problem.toml"
    settings.write_text(settings.read_text().replace("codalab/codalab-legacy:py37", shell_image))
    result = judged(tmp_path, {"model.sh": "echo 7", "metadata": ""})
    assert result.score == 7, result.message + result.log


def test_code_that_crashes_is_at_fault_even_where_the_scoring_program_carries_on(legacy):
    assert judged(legacy, {"model.sh": "exit 3", "metadata": ""}).verdict is Verdict.RE


def test_results_in_a_folder_are_told_the_likely_cause(legacy):
    result = judged(legacy, {"results/hits.txt": "7"})
    assert (result.verdict, "not the folder" in result.reason.en) == (Verdict.DE, True)


def test_data_too_large_to_copy_is_read_where_it_lies(tmp_path, monkeypatch):
    monkeypatch.setattr("leitai.judge.protocols.codabench.LARGEST_COPY_BYTES", 0)
    script = 'touch $1/ref/x || echo "hits: $(cat $1/ref/answer.txt)" > $2/scores.txt'
    imported(tmp_path, bundle({"scoring/score.sh": script}))
    assert judged(tmp_path, {"hits.txt": "1"}).score == 7


def test_results_beside_a_metadata_file_are_scored_where_nothing_would_run_them(tmp_path):
    imported(tmp_path, bundle())
    assert judged(tmp_path, {"hits.txt": "7", "metadata": "description: mine"}).score == 7


@pytest.mark.parametrize(("columns", "score"), [([HITS], 7), ([HITS, {"key": "later", "index": 1}], None)])
def test_a_scoring_program_may_fail_only_after_it_has_written_every_column(tmp_path, columns, score):
    imported(tmp_path, bundle({"scoring/score.sh": f"{COUNT}draw-a-figure"}, columns=columns))
    assert judged(tmp_path, {"hits.txt": "7"}).score == score


def test_a_hidden_column_is_kept_from_entrants(tmp_path):
    script = f"{COUNT}echo 'final: 9' >> $2/scores.txt"
    columns = [HITS, {"key": "final", "index": 1, "hidden": True}]
    imported(tmp_path, bundle({"scoring/score.sh": script}, columns=columns))
    result = judged(tmp_path, {"hits.txt": "7"})
    assert (result.metrics, result.public_metrics) == ({"hits": 7, "final": 9}, {"hits": 7})


def test_a_dump_whose_phases_share_a_task_is_imported(tmp_path):
    parts = {"scoring_program": "scoring_program-5.zip", "reference_data": "reference_data-5.zip"}
    unlimited = {"max_submissions": None, "max_submissions_per_day": None, "tasks": [1], "solutions": []}
    description = bundle(
        version="2",
        queue=None,
        registration_auto_approve=False,
        forum_enabled=False,
        tasks=[{"index": index, "description": None, **parts} for index in (0, 1)],
        phases=[PHASE | unlimited | {"end": "2026-02-01"}, PHASE | unlimited | {"start": "2026-02-02"}],
        columns=[HITS | {"computation": "", "computation_indexes": [""]}],
    )["competition.yaml"]
    scoring = zipped({"metadata.yaml": "command: bash score.sh", "score.sh": COUNT})
    with zipfile.ZipFile(tmp_path / "dump.zip", "w") as dump, warnings.catch_warnings(action="ignore"):
        for _ in range(2):
            dump.writestr(parts["scoring_program"], scoring)
            dump.writestr(parts["reference_data"], zipped({}))
        dump.writestr("competition.yaml", description)
    import_source(tmp_path / "dump.zip", tmp_path / "out", packages=["numpy"])
    contest = contest_in(tmp_path)
    assert (contest["approve_entrants"], contest["discussion"]) == (True, False)
    assert [(phase["name"], phase.get("per_day"), phase.get("total")) for phase in contest["phase"]] == [
        ("Open", None, None),
        ("Open 2", None, None),
    ]
    assert judged(tmp_path, {"hits.txt": "7"}, task=1).score == 7


@pytest.mark.parametrize(
    "start", ["1-2-2026", "01/02/2026", "2026-1-2", "Jan 2, 2026", "2026-01-02T00:00Z", 20260102]
)
def test_a_date_is_read_however_it_is_spelt(tmp_path, start):
    imported(tmp_path, bundle(phases=[PHASE | {"start": start}]))
    assert contest_in(tmp_path)["phase"][0]["start"] == datetime(2026, 1, 2)


def test_loose_settings_become_ones_that_a_contest_takes(tmp_path):
    phase = PHASE | {"description": "Tune.", "max_submissions": 10**9, "execution_time_limit": 0}
    files = bundle(title="春季\n杯赛\n", terms="terms.html", phases=[phase], columns=[HITS | {"index": 1}])
    files |= {"terms.html": "<title>规则</title>\n\n    <p>请遵守比赛规则。</p>".encode("gbk")}
    imported(tmp_path, {f"repo-main/bundle/{name}": text for name, text in files.items()})
    contest = contest_in(tmp_path)
    assert (contest["title"], contest["rules"]) == ("春季 杯赛", "<p>请遵守比赛规则。</p>")
    assert (contest["description"], "total" in contest["phase"][0]) == ("**Open.** Tune.", False)
    assert "seconds = 600" in (tmp_path / "out/task-0/problem.toml").read_text(encoding="utf-8")


def test_what_cannot_be_carried_over_is_named_and_the_rest_still_scores(tmp_path):
    rank = {"key": "rank", "index": 1, "computation": "avg_rank", "computation_indexes": [0]}
    files = bundle(
        {"kit.zip": "damaged"},
        phases=[PHASE | {"starting_kit": "kit.zip"}],
        columns=[HITS, rank],
        board={"primary_index": 1},
    )
    remarks = "\n".join(imported(tmp_path, files))
    for words in ("Here hits ranks entries", "kit.zip cannot be unpacked", "Anyone can join"):
        assert words in remarks
    assert judged(tmp_path, {"hits.txt": "7"}).metrics == {"hits": 7}


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({f"{root}/{name}": text for root in "ab" for name, text in bundle().items()}, "both a/ and b/"),
        ({"competition.yaml": "title: 春季杯赛".encode("gbk")}, "Save it as UTF-8"),
        ({"competition.yml": ""}, "Rename competition.yml"),
        (
            bundle({"reference.zip": "x"}, tasks=[TASK | {"input_data": "reference.zip"}]),
            "reference.zip cannot",
        ),
        (bundle({"scoring/metadata": "command: bash: score.sh"}), "line 1"),
    ],
)
def test_a_refusal_names_the_file_at_fault(tmp_path, files, words):
    with pytest.raises(LeitaiError, match=words):
        imported(tmp_path, files)
