import gzip
import json
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from leitai.hoops.kit.fields import FEATURES, to_state
from leitai.hoops.recordings import find_recordings, read_recording
from leitai.judge import check_problem, judge, load_problem
from leitai.judge.authoring.importing import import_source
from leitai.text import CHINESE, decode
from leitai.webnav.formats import read_labels
from tests.judge.making import make_problem, make_zip

saved_on_windows = pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gbk"])


@given(st.text(st.characters(codec="utf-8", exclude_characters="\r\ufeff")))
def test_utf8_is_always_read_right(text):
    assert decode(text.encode()) == text


@saved_on_windows
def test_every_line_end_becomes_a_line_feed(encoding):
    assert decode("第一行\r\n第二行\r第三行\n".encode(encoding), CHINESE) == "第一行\n第二行\n第三行\n"


def test_a_picture_is_not_text():
    assert decode(b"\x89PNG\r\n\x1a\n" + bytes(range(256)), CHINESE) is None


@saved_on_windows
@pytest.mark.parametrize(
    ("metric", "name", "answer", "prediction"),
    [
        ("accuracy", "a.csv", "id,label\n1,小猫\n2,小狗\n", {"1": "小猫", "2": "小狗"}),
        ("language-model", "a.json", '{"房间": "厨房"}', {"房间": "厨房"}),
    ],
)
def test_json_predictions_score_alike_or_are_refused_for_their_encoding(
    tmp_path, encoding, metric, name, answer, prediction
):
    problem = make_problem(tmp_path / "p", protocol="predictions", metric=f'"{metric}"', files=0)
    for side in ("input", "output"):
        (problem / "test" / side / name).write_text(answer, encoding="utf-8")
    (tmp_path / "a.json").write_text(json.dumps(prediction, ensure_ascii=False), encoding=encoding)
    result = judge(problem, tmp_path / "a.json")
    assert "not UTF-8" in result.message if encoding == "gbk" else result.score == 100


@saved_on_windows
def test_pins_and_a_seed_are_read(tmp_path, encoding):
    folder = make_problem(tmp_path)
    (folder / "runtime.txt").write_text("numpy==2.0.0\r\n", encoding=encoding)
    (folder / "test/seed").write_text("7\r\n", encoding=encoding)
    assert (load_problem(folder).packages, load_problem(folder).seed) == (("numpy==2.0.0",), 7)


@saved_on_windows
def test_recordings_are_read(tmp_path, encoding):
    content = (json.dumps({"action": 3, "state": to_state([0.0] * FEATURES)}) + "\r\n").encode(encoding)
    (tmp_path / "a.json").write_bytes(content)
    (tmp_path / "b.json.gz").write_bytes(gzip.compress(content))
    assert [one.action for file in find_recordings(tmp_path) for one in read_recording(file)] == [3, 3]


def test_a_submission_that_powershell_zipped_in_its_folder_is_found(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("out\\submission.json", '[{"page_source": "甲", "instruction_detail": []}]')
    assert [site.site for site in read_labels(tmp_path / "a.zip")] == ["甲"]


def test_a_checkpoint_that_jupyter_left_is_not_a_second_table(tmp_path):
    problem, table = (
        make_problem(tmp_path / "p", protocol="predictions", metric='"accuracy"', files=0),
        "id,y\n1,a\n",
    )
    (problem / "test/output/answers.csv").write_text(table)
    files = {"mine.csv": table, ".ipynb_checkpoints/mine-checkpoint.csv": ""}
    assert judge(problem, make_zip(tmp_path / "e.zip", files)).score == 100


def test_a_maltium_zip_in_capitals_shows_its_metric(tmp_path):
    array = (make_problem(tmp_path / "p") / "test/input/0000.npy").read_bytes()
    archive = make_zip(tmp_path / "m.zip", {"TEST\\INPUT\\1.NPY": array, "TEST\\OUTPUT\\1.NPY": array})
    assert "classification" in import_source(archive, tmp_path / "out")[0]


def test_what_explorer_leaves_among_solutions_is_not_judged(tmp_path):
    (make_problem(tmp_path) / "solutions").mkdir()
    (tmp_path / "solutions/desktop.ini").write_text("[ViewState]")
    assert (check_problem(tmp_path).errors, check_problem(tmp_path).solutions) == ((), ())
    (tmp_path / "solutions/expected.toml").write_text("", encoding="utf-16")
    assert check_problem(tmp_path).errors == ("solutions/expected.toml is not UTF-8 text. Save it as UTF-8.",)
