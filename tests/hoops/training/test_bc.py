import math

import numpy as np
import pytest

from leitai.errors import LeitaiError
from leitai.hoops.kit.fields import column
from leitai.hoops.kit.network import Network
from leitai.hoops.recordings import find_recordings, read_recording
from leitai.hoops.training.bc import train_bc
from leitai.hoops.training.lessons import hold_out, lessons


@pytest.fixture(scope="module")
def demonstrations(leitai, tmp_path_factory):
    folder = tmp_path_factory.mktemp("demonstrations")
    result = leitai("hoops", "demonstrate", folder, "--games", 1)
    assert "synthetic frames" in result.stdout, result.stderr
    return folder


def test_a_round_is_one_file_in_which_the_score_never_changes(demonstrations):
    files = find_recordings(demonstrations)
    assert len(files) % 6 == 0
    for file in files[:10]:
        assert (
            len(
                {
                    (moment.row[column("home_score")], moment.row[column("away_score")])
                    for moment in read_recording(file)
                }
            )
            == 1
        )


def test_demonstrations_are_never_overwritten(leitai, demonstrations):
    result = leitai("hoops", "demonstrate", demonstrations)
    assert result.returncode == 2
    assert "--seed" in result.stderr


def test_lessons_stream_every_frame_through_one_buffer(demonstrations):
    files = find_recordings(demonstrations)[:8]
    recorded = [[moment.action for moment in read_recording(file)] for file in files]
    actions, previous, buffers = [], [], set()
    for lesson in lessons(files, frames=50):
        actions += lesson.actions.tolist()
        previous += lesson.rows[:, -1].tolist()
        buffers.add(lesson.rows.data_ptr())
    assert actions == [action for file in recorded for action in file]
    assert previous == [action for file in recorded for action in [0, *file[:-1]]]
    assert len(buffers) == 1


def test_a_match_is_held_out_whole(tmp_path):
    files = [tmp_path / f"101010001_{match:032x}_{part}_0.json" for match in range(100) for part in range(2)]
    for file in files:
        file.write_text("x")
    learn, test = ({file.name.split("_")[1] for file in side} for side in hold_out(files))
    assert 0 < len(test) < 15
    assert len(learn) + len(test) == 100


def test_cloning_learns_from_recordings_and_can_go_on(leitai, demonstrations, tmp_path):
    result = leitai("hoops", "train", "bc", demonstrations, "-o", tmp_path, "--epochs", 2, "--device", "cpu")
    assert str(tmp_path / "entry") in result.stdout, result.stderr
    run = train_bc(demonstrations, tmp_path, epochs=3, resume=True, device="cpu")
    losses = [point["loss"] for point in run.points]
    assert len(losses) == 3
    assert losses[2] < losses[0] < math.log(52)
    moments = [moment for file in find_recordings(demonstrations)[:10] for moment in read_recording(file)]
    actions, rows = np.array([m.action for m in moments]), np.array([m.row for m in moments], np.float32)
    guesses = Network.load(run.entry / "weights.npz").logits(rows[1:], actions[:-1]).argmax(axis=1)
    assert (guesses == actions[1:]).mean() > 0.5
    with pytest.raises(LeitaiError, match="Raise --epochs"):
        train_bc(demonstrations, tmp_path, epochs=3, resume=True)
