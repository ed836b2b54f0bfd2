import numpy as np
import pytest

from leitai.metrics import detection
from leitai.metrics.arrays import AnswerError, PredictionError
from tests.metrics.coco import in_coco_format, pycocotools_map, scene

BOX, FAR = [0, 0, 10, 10], [50, 50, 60, 60]


def score(truths, guesses, **options):
    return detection.score(detection.statistics(np.array(truths), np.array(guesses), **options))


def pooled(scenes, weights=None, points=None, iou=0.5):
    rankings = detection.pool([detection.statistics(*pair, iou=iou) for pair in scenes])
    return detection.reduce_pooled(
        rankings, np.ones(len(scenes)) if weights is None else weights, points=points
    )


def area(box):
    return max(0, box[2] - box[0]) * max(0, box[3] - box[1])


def overlap(one, other):
    shared = area([*np.maximum(one[:2], other[:2]), *np.minimum(one[2:4], other[2:4])])
    return shared / (area(one) + area(other) - shared) if shared else 0


def voc_by_the_book(scenes):
    precisions = []
    for label in range(len(scenes[0][0])):
        truths = [[box for box in answer[label] if box.any()] for answer, _ in scenes]
        guesses = [(file, box) for file, (_, sent) in enumerate(scenes) for box in sent[label] if box.any()]
        taken, hits = set(), []
        for file, box in sorted(guesses, key=lambda guess: -guess[1][4]):
            overlaps = [overlap(box, truth) for truth in truths[file]] or [0]
            claim = file, np.argmax(overlaps)
            hits.append(max(overlaps) >= 0.5 and claim not in taken)
            taken |= {claim} if hits[-1] else set()
        precision = np.cumsum(hits) / np.arange(1, len(hits) + 1)
        if count := sum(map(len, truths)):
            precisions.append(sum(precision[rank:].max() for rank in np.flatnonzero(hits)) / count)
    return np.mean(precisions) if precisions else None


@pytest.mark.parametrize("iou", [0.5, 0.7])
@pytest.mark.parametrize("seed", range(6))
def test_101_points_over_the_whole_set_equal_pycocotools(seed, iou):
    random = np.random.default_rng(seed)
    scenes = [scene(random, 4, 5, 12) for _ in range(25)]
    expected = pycocotools_map(*in_coco_format(scenes), iou)
    assert pooled(scenes, points=101, iou=iou) == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize("seed", range(20))
def test_crowded_boxes_with_tied_confidences_follow_the_voc_rule(seed):
    random = np.random.default_rng(seed)

    def boxes(count, *extra):
        corners = random.integers(0, 4, (3, count, 2))
        rows = np.concatenate([corners, corners + random.integers(3, 7, (3, count, 2)), *extra], axis=2)
        return rows * (random.random((3, count, 1)) < 0.6)

    scenes = [(boxes(3), boxes(6, random.integers(0, 3, (3, 6, 1)))) for _ in range(4)]
    assert pooled(scenes) == pytest.approx(voc_by_the_book(scenes))
    for pair in scenes:
        assert score(*pair) == pytest.approx(voc_by_the_book([pair]))


@pytest.mark.parametrize("points", [None, 101])
@pytest.mark.parametrize("seed", range(5))
def test_a_weight_counts_as_that_many_copies_of_the_file(seed, points):
    random = np.random.default_rng(seed)
    scenes = [scene(random, 3, 4, 8) for _ in range(12)]
    weights = random.integers(0, 4, 12)
    copies = [scenes[file] for file in np.repeat(np.arange(12), weights)]
    assert pooled(scenes, weights.astype(float), points) == pytest.approx(pooled(copies, None, points))


def test_an_overlap_of_exactly_the_threshold_is_a_hit():
    assert score([[BOX]], [[[0, 0, 10, 5, 1]]]) == 1
    assert score([[BOX]], [[[0, 0, 10, 4.99, 1]]]) == 0
    assert score([[BOX]], [[[0, 0, 10, 4.99, 1]]], iou=0.3) == 1


def test_a_second_claim_on_a_box_misses_even_though_another_box_is_free():
    assert score([[BOX, [1, 0, 11, 10]]], [[[*BOX, 0.9], [*BOX, 0.8]]]) == 0.5


def test_only_a_row_of_all_zeros_is_padding():
    assert score([[[0] * 4, BOX]], [[[0] * 5, [*BOX, 0]]]) == 1
    assert score([[BOX]], [[[0, 0, 0, 0, 0.9], [*BOX, 0.5]]]) == 0.5


def test_classes_and_files_without_a_true_box_have_no_say():
    assert score([[BOX], [[0] * 4]], [[[*BOX, 0.5]], [[*FAR, 0.9]]]) == 1
    assert score([[[0] * 4]], [[[*BOX, 1]]]) is None
    assert score([[BOX]], np.zeros((1, 0, 5))) == 0


def test_inverted_and_enormous_boxes_are_plain_misses():
    assert score([[BOX]], [[[10, 10, 0, 0, 0.9], [-1e308, -1e308, 1e308, 1e308, 0.8], [*BOX, 0.1]]]) == 1 / 3


def test_small_unsigned_integers_do_not_wrap():
    guesses = np.array([[[0, 0, 200, 200, 0], [0, 0, 9, 9, 255]]], np.uint8)
    assert score(np.array([[[0, 0, 200, 200]]], np.uint8), guesses) == 0.5


@pytest.mark.parametrize(
    "prediction", [np.ones((1, 1, 4)), np.ones((2, 1, 5)), np.ones(5), [[[*BOX, np.nan]]]]
)
def test_a_malformed_prediction_is_refused(prediction):
    with pytest.raises(PredictionError):
        score([[BOX]], prediction)


def test_an_answer_with_confidences_is_refused():
    with pytest.raises(AnswerError, match="4"):
        detection.missed(np.ones((1, 1, 5)))


@pytest.mark.parametrize("seed", range(5))
def test_a_crowd_that_is_matched_in_pieces_follows_the_voc_rule(seed, monkeypatch):
    monkeypatch.setattr(detection, "rows_per_block", lambda width: 3)
    random = np.random.default_rng(seed)
    corners = random.integers(-15, 15, (2, 25, 2))
    answer = np.concatenate([corners, corners + random.integers(4, 9, corners.shape)], axis=2)
    near = answer[:, random.integers(25, size=40)] + random.integers(-1, 2, (2, 40, 4))
    prediction = np.concatenate([near, random.integers(1, 9, (2, 40, 1))], axis=2)
    assert score(answer, prediction) == pytest.approx(voc_by_the_book([(answer, prediction)]))
