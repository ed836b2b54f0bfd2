import numpy as np
import pytest

from leitai.metrics import speech
from leitai.metrics.arrays import AnswerError, PredictionError

SIGNAL, NOISE = np.array([1.0, 1, 1, 1]), np.array([1.0, -1, 1, -1])


def at(decibels):
    return SIGNAL + NOISE * 10 ** (-decibels / 20)


@pytest.mark.parametrize("shape", [(50,), (3, 1000), (2, 3, 40), (2, 150_001), (3000, 50)])
def test_the_ratio_follows_its_formula_without_mean_removal(shape):
    random = np.random.default_rng(0)
    answer = random.normal(0.5, 1, shape)
    prediction = answer + random.normal(0.3, random.uniform(0.1, 2, (*shape[:-1], 1)), shape)
    target = answer * (answer * prediction).sum(-1, keepdims=True) / (answer**2).sum(-1, keepdims=True)
    expected = np.mean(10 * np.log10((target**2).sum(-1) / ((prediction - target) ** 2).sum(-1)))
    assert speech.statistics(answer, prediction) == pytest.approx((expected + 20) / 40)


@pytest.mark.parametrize(("decibels", "expected"), [(-30, 0), (-20, 0), (0, 0.5), (10, 0.75), (30, 1)])
def test_decibels_map_onto_the_scale(decibels, expected):
    assert speech.statistics(SIGNAL, at(decibels)) == pytest.approx(expected, abs=1e-12)


def test_signals_are_averaged_in_decibels_before_the_clip():
    assert speech.statistics(np.array([SIGNAL] * 2), np.array([at(40), at(-20)])) == pytest.approx(0.75)


@pytest.mark.parametrize("scale", [-3, 1e-200, 1e200])
def test_volume_does_not_matter(scale):
    assert speech.statistics(SIGNAL, at(10) * scale) == pytest.approx(0.75)
    assert speech.statistics(SIGNAL * scale, at(10)) == pytest.approx(0.75)


def test_pcm_does_not_overflow():
    answer, prediction = ((20_000 * signal).astype(np.int16) for signal in (SIGNAL, at(20)))
    assert speech.statistics(answer, prediction) == pytest.approx(1)


def test_an_exact_signal_earns_all_and_silence_nothing():
    assert speech.statistics(SIGNAL, SIGNAL) == 1
    assert speech.statistics(SIGNAL, 0 * SIGNAL) == 0


def test_one_exact_signal_does_not_decide_its_file():
    assert speech.statistics(np.array([SIGNAL] * 10), np.array([SIGNAL, *[at(0)] * 9])) == pytest.approx(0.75)


def test_a_silent_answer_is_the_problems_fault_and_nan_the_entrants():
    with pytest.raises(AnswerError, match="silent"):
        speech.missed(np.array([SIGNAL, 0 * SIGNAL]))
    with pytest.raises(PredictionError, match="NaN"):
        speech.statistics(SIGNAL, SIGNAL * np.nan)
