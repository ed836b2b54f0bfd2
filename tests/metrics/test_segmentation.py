import numpy as np
import pytest
from sklearn.metrics import jaccard_score

from leitai.metrics import segmentation
from leitai.metrics.arrays import PredictionError


@pytest.mark.parametrize("labels", [[0, 1], [0, 3, 7, 255], [-1, 0, 5], [2, 1000, 2**40]])
@pytest.mark.parametrize("shape", [(3, 4), (2, 200, 190)])
def test_a_file_scores_as_scikit_learns_macro_jaccard(labels, shape):
    random = np.random.default_rng(len(labels))
    answer = random.choice(labels[1:], shape)
    prediction = np.where(random.random(shape) < 0.6, answer, random.choice(labels, shape))
    expected = jaccard_score(answer.ravel(), prediction.ravel(), average="macro")
    assert segmentation.statistics(answer, prediction).score == pytest.approx(expected)


@pytest.mark.parametrize("seed", range(5))
def test_pooling_with_weights_equals_scikit_learn_on_copies_of_the_files(seed):
    random = np.random.default_rng(seed)
    answers, predictions = random.integers(0, np.arange(2, 10)[:, None, None], (2, 8, 5, 5))
    weights = random.integers(0, 3, 8)
    pool = segmentation.pool(list(map(segmentation.statistics, answers, predictions)))
    copies = (np.repeat(files, weights, axis=0).ravel() for files in (answers, predictions))
    expected = jaccard_score(*copies, average="macro")
    assert segmentation.reduce_pooled(pool, weights.astype(float)) == pytest.approx(expected)


@pytest.mark.parametrize("dtype", [bool, np.uint8, np.uint64, np.float16, ">i4"])
def test_the_type_of_whole_numbers_does_not_matter(dtype):
    assert segmentation.statistics(np.eye(2, dtype=int), np.eye(2).astype(dtype)).score == 1


@pytest.mark.parametrize("value", [0.5, np.nan, np.inf, 1e300, "a"])
def test_a_mask_of_anything_but_classes_is_refused(value):
    with pytest.raises(PredictionError):
        segmentation.statistics(np.eye(2), np.full((2, 2), value))


def test_a_class_for_every_pixel_is_refused_before_it_fills_memory():
    with pytest.raises(PredictionError, match="classes"):
        segmentation.statistics(np.zeros(300_000, int), np.arange(300_000))
