import numpy as np
import pytest

from leitai.judge import check_problem, judge
from leitai.judge.scorers import arrays

BOX, FAR = [0, 0, 10, 10], [50, 50, 60, 60]
# For each metric: an answer, and a prediction that earns full marks.
PERFECT = {
    "segmentation": ([[0, 1], [2, 2]],) * 2,
    "classification": ([0, 1, 2],) * 2,
    "detection": ([[BOX]], [[[*BOX, 0.9]]]),
    "language-model": ('{"a": 1}',) * 2,
    "nlp": ([0, 2], [[1, 0, 0], [0, 0, 1]]),
    "speech": ([1.0, -2, 3],) * 2,
    "temporal": ([1.0, 2, 4],) * 2,
}


@pytest.fixture
def judged(tmp_path):
    """Judges pairs of an answer and a prediction. None leaves a file out, and bytes go in as they are."""

    def run(metric, pairs, options="", settings="", **arguments):
        (tmp_path / "problem.toml").write_text(
            f'title = "T"\nprotocol = "predictions"\n{settings}\n[metric]\nname = "{metric}"\n{options}'
        )
        for side, folder in enumerate(("test/output", "entry", "test/input")):
            (tmp_path / folder).mkdir(parents=True, exist_ok=True)
            for number, pair in enumerate(pairs):
                path, content = tmp_path / folder / f"{number:04}.npy", (*pair, 0)[side]
                path.unlink(missing_ok=True)
                if isinstance(content, bytes):
                    path.write_bytes(content)
                elif content is not None:
                    np.save(path, content)
        (tmp_path / "entry/notes.txt").touch()
        return judge(tmp_path, tmp_path / "entry", **arguments)

    return run


@pytest.mark.parametrize("metric", PERFECT)
def test_an_unusable_prediction_scores_0_for_its_file_and_says_why(judged, metric):
    answer, right = PERFECT[metric]
    wrong = [None, b"junk", np.full(np.shape(right), np.nan), np.ones((7, 7, 7, 7))]
    result = judged(metric, [(answer, prediction) for prediction in (right, *wrong)])
    assert (result.verdict, result.score, result.metrics) == ("OK", 20, {metric: 0.2})
    assert [part.score for part in result.parts] == [100, 0, 0, 0, 0]
    assert [bool(part.note) for part in result.parts] == [False, True, True, True, True]
    assert "(7, 7, 7, 7)" in result.parts[-1].note


@pytest.mark.parametrize("metric", PERFECT)
def test_when_no_prediction_is_usable_the_verdict_is_oe_and_the_reason_reveals_nothing(judged, metric):
    result = judged(metric, [(PERFECT[metric][0], np.ones((7, 7, 7, 7))), (PERFECT[metric][0], None)])
    assert result.verdict == "OE"
    assert "7" in result.detail
    assert "7" not in result.reason.en


@pytest.mark.parametrize("metric", PERFECT)
@pytest.mark.parametrize("sent", [True, False])
def test_a_bad_answer_is_de_whatever_was_sent(judged, tmp_path, metric, sent):
    answer, right = PERFECT[metric]
    result = judged(metric, [(answer, right), (np.full(np.shape(answer), np.nan), right if sent else None)])
    assert result.verdict == "DE"
    assert "test/output/0001.npy" in result.detail
    assert check_problem(tmp_path).errors == (result.detail,)


def test_an_input_with_no_answer_is_skipped_and_the_author_is_told(judged, tmp_path):
    assert judged("temporal", [PERFECT["temporal"], (None, [0, 0, 0])]).score == 100
    assert any("0001.npy" in remark for remark in check_problem(tmp_path).remarks)


def test_an_answer_with_no_input_is_skipped_and_no_input_at_all_is_de(judged, tmp_path):
    assert judged("temporal", [PERFECT["temporal"], ([1, 2], None, None)]).score == 100
    assert judged("temporal", [(*PERFECT["temporal"], None), ([1, 2], None, None)]).verdict == "DE"


def test_an_input_of_another_kind_pairs_by_its_stem_and_a_lone_upload_may_have_any_name(judged, tmp_path):
    judged("temporal", [PERFECT["temporal"]])
    (tmp_path / "test/input/0000.npy").rename(tmp_path / "test/input/0000.wav")
    assert judge(tmp_path, (tmp_path / "entry/0000.npy").rename(tmp_path / "mine.npy")).score == 100


def test_classification_counts_rows_and_not_files(judged):
    assert judged("classification", [([2], [2]), ([0, 1, 2], [0, 0, 0]), ([3] * 4, None)]).score == 25


def test_files_that_are_all_one_hot_vectors_are_one_sample_each(judged):
    pairs = [([0, 1, 0, 0], [0, 1, 0, 0]), ([1, 0, 0, 0], [0, 0, 0, 1])]
    assert judged("classification", pairs).score == 50
    assert judged("classification", pairs, 'labels = "index"').score == 75
    assert judged("classification", [*pairs, ([1, 1], [1, 1])]).score == 80


def test_the_public_part_of_a_classification_is_stratified_by_row(judged):
    answer = np.repeat([0, 1, 2], [700, 200, 100])
    result = judged("classification", [(answer, answer * 0)], settings="public_fraction = 0.1")
    assert result.public_score == result.score == 70


def test_a_huge_classification_is_split_by_runs_of_rows(judged, monkeypatch):
    monkeypatch.setattr(arrays, "MAX_SAMPLES", 500)
    answer, prediction = np.random.default_rng(0).integers(2, size=(2, 200_003))
    result = judged("classification", [(answer, prediction)], settings="public_fraction = 0.5")
    assert result.score == pytest.approx(100 * np.mean(answer == prediction))
    assert result.score != result.public_score == pytest.approx(50, abs=1)


def test_segmentation_is_averaged_by_file_or_pooled(judged):
    pairs = [([[0, 0], [1, 1]], [[0, 1], [1, 1]]), ([[0] * 6], [[0] * 6]), ([[1, 1]], None)]
    assert judged("segmentation", pairs).score == pytest.approx(100 * ((1 / 2 + 2 / 3) / 2 + 1 + 0) / 3)
    assert judged("segmentation", pairs, "pooled = true").score == pytest.approx(100 * (7 / 8 + 2 / 5) / 2)


def test_a_file_with_no_true_box_is_left_out_of_the_mean_but_its_false_alarms_are_pooled(judged):
    pairs = [([[BOX]], [[[*BOX, 0.5]]]), ([[[0] * 4]], [[[*FAR, 0.9]]])]
    result = judged("detection", pairs)
    assert (result.score, [part.score for part in result.parts]) == (100, [100, None])
    assert judged("detection", pairs, "pooled = true").score == 50
    assert judged("detection", [pairs[1]] * 2).verdict == "DE"


def test_detection_takes_a_threshold_and_an_interpolation(judged):
    pairs = [([[BOX, FAR]], [[[0, 0, 10, 4, 0.9]]])]
    assert judged("detection", pairs).score == 0
    assert judged("detection", pairs, "iou = 0.4").score == 50
    for pooled in ("true", "false"):
        options = f"iou = 0.4\ninterpolation = 101\npooled = {pooled}"
        assert judged("detection", pairs, options).score == pytest.approx(100 * 51 / 101)


def test_one_hot_answers_cannot_be_passed_off_as_indices(judged):
    answers = np.eye(10)
    assert judged("nlp", [(answer, np.tile([0.9, 0.1], (10, 1))) for answer in answers]).verdict == "OE"
    honest = judged("nlp", [(answer, np.full(10, 0.1)) for answer in answers])
    assert honest.score == pytest.approx(100 / (1 + np.log(10)))


def test_a_language_model_may_answer_in_json_files(judged, tmp_path):
    judged("language-model", [(None, None)])
    (tmp_path / "test/output/0000.json").write_text('{"a": 1, "b": "北京"}', encoding="utf-8")
    (tmp_path / "entry/0000.json").write_text('{"b": "北京", "a": 1.0}\r\n', encoding="utf-8-sig")
    assert judge(tmp_path, tmp_path / "entry").score == 100


@pytest.mark.parametrize(
    ("metric", "options"),
    [
        *((metric, "") for metric in PERFECT),
        ("segmentation", "pooled = true"),
        ("detection", "pooled = true"),
    ],
)
def test_every_metric_gives_a_split_and_replicates(judged, metric, options):
    answer, right = PERFECT[metric]
    pairs = [(answer, right if number % 2 else None) for number in range(20)]
    result = judged(metric, pairs, options, "public_fraction = 0.5", resamples=30)
    assert result.score == 50
    assert min(result.replicates) < 50 < max(result.replicates)
    assert min(result.public_replicates) < result.public_score < max(result.public_replicates)
