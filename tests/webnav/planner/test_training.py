from itertools import product

import numpy as np

from leitai.webnav.planner.scorer import Scorer, encode
from leitai.webnav.planner.training import Lesson, _marginals
from scripts.planner.lessons import lessons
from scripts.planner.train import train


def test_marginals_equal_a_sum_over_every_path():
    spans = [(0, 1), (1, 2), (2, 3), (0, 2), (1, 3), (0, 3), (1, 2)]
    scores = np.random.default_rng(0).normal(0, 2, len(spans)).astype(np.float32)
    paths = [
        np.array(used)
        for used in product((0, 1), repeat=len(spans))
        if sorted(token for on, span in zip(used, spans, strict=True) if on for token in range(*span))
        == [0, 1, 2]
    ]
    odds = np.exp([path @ scores for path in paths])
    lesson = Lesson.of(np.array(spans).T, [4], encode([()] * len(spans), {}))
    np.testing.assert_allclose(_marginals(lesson, scores), odds @ paths / odds.sum(), rtol=1e-4)


def test_the_training_script_writes_a_scorer_that_has_learned(tmp_path):
    train(examples=60, networks=1, jobs=1).save(tmp_path / "scorer.npz")
    scorer = Scorer.load(tmp_path / "scorer.npz")
    chances = [
        _marginals(lesson, scorer.forward(lesson.encoded)[0])[lesson.right].mean()
        for lesson in lessons(range(20), scorer.rows, grow=False)
    ]
    assert np.mean(chances) > 0.7
