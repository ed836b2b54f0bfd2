import gzip
import json
import re

import numpy as np
import pytest

from leitai.errors import LeitaiError
from leitai.hoops.demonstrations import Demonstrator
from leitai.hoops.kit.fields import column
from leitai.hoops.match import Match
from leitai.hoops.recordings import RecordingWriter, find_recordings, read_recording
from leitai.hoops.scrimmage import every_lineup, play_out


@pytest.fixture(scope="module")
def rows():
    match, seen = Match(0, lineup=1), []
    for _ in range(30):
        seen.append(match.observations[1].tolist())
        match.step({1: 8})
    return seen


@pytest.fixture
def recording(rows, tmp_path):
    with RecordingWriter(tmp_path) as writer:
        for action, row in enumerate(rows):
            writer.add(action, row)
    return writer.paths[0]


def test_a_recording_has_the_originals_name_and_shape(recording, tmp_path):
    name = recording.relative_to(tmp_path).as_posix()
    assert re.fullmatch(r"DATA_RELEASE_0/101010001/101010001_[0-9a-f]{32}_0_\d+\.json", name)
    frame = json.loads(recording.read_text().splitlines()[0])
    assert list(frame) == ["action", "state"]
    rebound = [frame["state"]["global_states"][f"dis_to_rebound_{axis}"] for axis in "xzy"]
    assert rebound == pytest.approx([1.75, 3.25, -3.591])


def test_reading_gives_back_what_was_written(recording, rows):
    moments = list(read_recording(recording))
    assert [moment.action for moment in moments] == list(range(30))
    np.testing.assert_allclose([moment.row for moment in moments], rows, rtol=2e-5, atol=1e-6)


RESAVED = {
    "a.JSON.GZ": gzip.compress,
    "windows.json": lambda data: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n"),
    "gaps.jsonl": lambda data: b"\n" + data.replace(b"\n", b"\n\n").rstrip(),
    "sorted.json": lambda data: "\n".join(
        json.dumps(json.loads(line), sort_keys=True) for line in data.splitlines()
    ).encode(),
}


@pytest.mark.parametrize("name", RESAVED)
def test_a_file_saved_another_way_reads_the_same(name, recording, tmp_path):
    copy = tmp_path / "elsewhere" / name
    copy.parent.mkdir()
    copy.write_bytes(RESAVED[name](recording.read_bytes()))
    assert find_recordings(copy.parent) == [copy]
    assert list(read_recording(copy)) == list(read_recording(recording))


def test_other_files_in_the_folder_are_passed_over(recording, tmp_path):
    (tmp_path / "file_index.json").write_text('{"101010001": {"ab": {"summit_level": 20}}}')
    (tmp_path / "._shadow.json").write_bytes(b"\x00\x05\x16\x07\xff")
    (tmp_path / "folder.json").mkdir()
    assert find_recordings(tmp_path) == [recording]


DAMAGE = {
    "cut.json": (lambda data: data[:-50], "Line 30 .* is no frame"),
    "cut.json.gz": (lambda data: gzip.compress(data)[:-50], "is damaged"),
    "plain.json.gz": (lambda data: data, "is damaged"),
    "field.json": (lambda data: data.replace(b'"stature"', b'"height"'), "Line 1 .* has no 'stature'"),
    "action.json": (lambda data: data.replace(b'"action": 2,', b'"action": 52,'), "Line 3 .*action 52"),
    "nan.json": (lambda data: data.replace(b'"stature": 206', b'"stature": NaN'), "not finite"),
}


@pytest.mark.parametrize("name", DAMAGE)
def test_a_damaged_file_is_named_with_the_cause(name, recording, tmp_path):
    damage, message = DAMAGE[name]
    (tmp_path / name).write_bytes(damage(recording.read_bytes()))
    with pytest.raises(LeitaiError, match=message):
        list(read_recording(find_recordings(tmp_path / name)[0]))


def test_a_folder_without_recordings_says_what_they_are(tmp_path):
    with pytest.raises(LeitaiError, match="holds no recordings"):
        find_recordings(tmp_path)
    with pytest.raises(LeitaiError, match="does not exist"):
        find_recordings(tmp_path / "missing")


def test_the_demonstrator_presses_keys_and_runs_as_people_do():
    policy = Demonstrator()
    seen, actions = map(
        np.array, zip(*play_out(every_lineup(12, 0, seconds=60), policy, policy), strict=True)
    )
    assert (actions == 0).mean() == pytest.approx(0.165, abs=0.025)
    assert (actions > 8).mean() == pytest.approx(0.071, abs=0.015)
    assert (actions[1:] == actions[:-1]).mean() == pytest.approx(0.58, abs=0.025)
    speeds = np.hypot(seen[..., column("v_delta_x")], seen[..., column("v_delta_z")])
    assert np.percentile(speeds, [5, 25, 50, 75, 95]) == pytest.approx([0, 1.25, 2.86, 3.25, 4.08], abs=0.3)
