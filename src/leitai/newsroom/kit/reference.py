"""The reference: recover each old class's average article from the checkpoint, then fit all four afresh.

It takes only `vectorize_texts` from common.py, so it suits any hash and any number of features. The result
is a linear model, which classifies each article without looking at the others.
"""

import csv
import json
import pickle
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from common import vectorize_texts
from numpy.typing import NDArray

if TYPE_CHECKING:
    import pandas as pd
    from scipy.sparse import csr_array

Array = NDArray[Any]
Linear = tuple[Array, Array]  # weights (features x 4) and bias

TINY = 1e-30
LONGEST_TEXT = 2**30
CHUNK_ARTICLES = 256
# Recovering the old classes.
RATIO_PRIOR_ARTICLES = 2
PUSH_QUANTILE = 0.6
CONFIDENCE_CORRECTION = 0.5
LARGEST_CORRECTION = 1.5
SILENT_AGREEMENT = 0.8
# Fitting.
BAYES_PRIOR_ARTICLES = 0.7
VARIANCE_PRIOR_ARTICLES = 1.0
SHRINKAGE = 4.0
SOLVER_STEPS = 10
BAYES_SHARE = 0.5
CHECKPOINT_SHARE = 0.3
FOLDS = 5
HANDICAP = 0.35


def adapt(phase2_train_csv: str, pretrained_model_dir: str, output_dir: str, seed: int) -> str:
    from scipy.sparse import csr_array, vstack  # here, as pandas is in predict, since each call pays anew

    state = pickle.loads(Path(pretrained_model_dir, "state.pkl").read_bytes())
    rows = read_rows(phase2_train_csv)
    features = vstack([csr_array(chunk) for chunk in feature_chunks(rows)], format="csr", dtype=float)
    weights, bias = learn(state, features, np.array([int(row["answer"]) for row in rows]))
    np.savez(Path(output_dir, "model.npz"), W=weights, b=bias)
    manifest = Path(output_dir, "manifest.json")
    manifest.write_text(json.dumps({"format_version": 1, "model_files": ["model.npz"]}))
    return str(manifest)


def predict(test_csv: str, model_dir: str) -> "pd.DataFrame":
    import pandas as pd

    with np.load(Path(model_dir, "model.npz")) as model:
        weights, bias = model["W"], model["b"]
    rows = read_rows(test_csv)
    answers = [answer for chunk in feature_chunks(rows) for answer in (chunk @ weights + bias).argmax(axis=1)]
    ids, subtasks = [row["datapointID"] for row in rows], [int(row["subtaskID"]) for row in rows]
    return pd.DataFrame({"datapointID": ids, "subtaskID": subtasks, "answer": answers})


def read_rows(path: str) -> list[dict[str, str]]:
    csv.field_size_limit(LONGEST_TEXT)
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def feature_chunks(rows: list[dict[str, str]]) -> Iterator[Array]:
    for start in range(0, len(rows), CHUNK_ARTICLES):
        yield vectorize_texts([row["text"] for row in rows[start : start + CHUNK_ARTICLES]])


def learn(state: Mapping[str, Array], features: "csr_array", labels: Array) -> Linear:
    old = old_profiles(state, features, labels)
    weights, bias = fit(old, features, labels)

    # A recovered profile is noisier than a measured one, so it fits its own class less well than it should.
    # What share of their lead the new classes lose on held-out articles tells how much noise matters.
    held_out = np.zeros((len(labels), len(bias)))
    folds = np.argsort(np.argsort(labels, kind="stable")) % FOLDS
    for fold in range(FOLDS):
        fold_weights, fold_bias = fit(old, features[folds != fold], labels[folds != fold])
        held_out[folds == fold] = features[folds == fold] @ fold_weights + fold_bias
    lead, fitted_lead = max(new_lead(held_out), 0), max(new_lead(features @ weights + bias), TINY)
    bias[:2] += HANDICAP * lead * (1 - lead / fitted_lead)

    # The checkpoint saw the old articles themselves, so it has a say between the two old classes.
    theirs, ours = state["W"][:, 0] - state["W"][:, 1], weights[:, 0] - weights[:, 1]
    scale = (old[0] - old[1]) @ ours / max((old[0] - old[1]) @ theirs, TINY)
    sides = CHECKPOINT_SHARE * np.array([0.5, -0.5, 0, 0])
    weights += np.outer(scale * theirs - ours, sides)
    bias += (scale * (state["b"][0] - state["b"][1]) - (bias[0] - bias[1])) * sides
    return weights, bias


def new_lead(logits: Array) -> float:
    return float(np.mean(logits[:, 2:].max(axis=1) - logits[:, :2].max(axis=1)))


def old_profiles(state: Mapping[str, Array], features: "csr_array", labels: Array) -> Array:
    """How the average article of each old class spreads over the features. Each of the two rows sums to 1."""
    usage = unsquared(state["fisher_W"][:, :2].sum(axis=1, dtype=float), features)
    lean = state["W"][:, 0] - state["W"][:, 1]

    # Each use of a feature pushed its weight towards one class, so the push per use tells how the classes
    # share it. The scale is unknown, but rare features are about as one-sided as they are in the new classes.
    first, second = new_means(features, labels)
    scale = rare_push(first - second, first + second) / max(rare_push(lean, usage), TINY)
    share = (1 + np.clip(scale * lean / np.maximum(usage, TINY), -1, 1)) / 2

    # The Fisher information counts an article less, the surer the checkpoint is of it.
    sureness = CONFIDENCE_CORRECTION * features.data.mean() * lean
    correction = np.exp(np.clip(sureness, -LARGEST_CORRECTION, LARGEST_CORRECTION))
    profiles = usage * np.stack([share * correction, (1 - share) / correction])

    # Every old article also pushed down the two silent outputs, which gives a second count of the uses.
    # It is ignored if the checkpoint was trained in a way that left it meaningless.
    total, silent = profiles.sum(axis=0), np.maximum(-state["W"][:, 2:].sum(axis=1, dtype=float), 0)
    if silent.std() and np.corrcoef(silent, total)[0, 1] > SILENT_AGREEMENT:
        profiles *= 1 + (silent / silent.sum()) / np.maximum(total / total.sum(), TINY)
    return np.asarray(profiles / profiles.sum(axis=1, keepdims=True))


def rare_push(lean: Array, usage: Array) -> float:
    """The typical lean per use, in the rarer half of the features."""
    rare = (usage > 0) & (usage <= np.median(usage[usage > 0]))
    return float(np.quantile(np.abs(lean[rare]) / usage[rare], PUSH_QUANTILE))


def new_means(features: "csr_array", labels: Array) -> Array:
    members = labels == np.array([[2], [3]])
    return np.asarray(members / members.sum(axis=1, keepdims=True) @ features)


def unsquared(fisher: Array, features: "csr_array") -> Array:
    """The Fisher diagonal sums squares of features. The new articles show how those relate to plain sums."""
    sums, squares = features.sum(axis=0), features.power(2).sum(axis=0)
    used = squares > 0
    trend = np.polyfit(np.log(squares[used]), np.log(squares[used] / sums[used]), 2, w=sums[used] ** 0.25)

    def usual_ratio(of: Array) -> Array:
        return np.asarray(np.exp(np.polyval(trend, np.log(np.clip(of, squares[used].min(), squares.max())))))

    prior = RATIO_PRIOR_ARTICLES * features.data.mean()
    peculiarity = (squares / usual_ratio(squares) + prior) / (sums + prior)
    old_squares = fisher * squares.sum() / fisher.sum()
    return np.asarray(old_squares / (usual_ratio(old_squares) * peculiarity))


def fit(old: Array, features: "csr_array", labels: Array) -> Linear:
    """Blend two classifiers that need only each class's mean: one is best on headlines, one on long texts."""
    new = new_means(features, labels)
    means = np.vstack([old * new.sum() / 2, new])
    one_use = features.data.mean() / (len(labels) / 2)  # what one article adds to its class's mean
    models = naive_bayes(means, one_use), discriminant(means, one_use, features, labels)
    weights, bias = np.zeros(means.T.shape), np.zeros(len(means))
    for share, (its_weights, its_bias) in zip((BAYES_SHARE, 1 - BAYES_SHARE), models, strict=True):
        logits = means @ its_weights + its_bias
        scale = share / np.sqrt(logits.var(axis=1).mean())
        weights += scale * its_weights
        bias += scale * its_bias
    return weights, bias


def naive_bayes(means: Array, one_use: float) -> Linear:
    smoothed = means + BAYES_PRIOR_ARTICLES * one_use
    return np.log(smoothed / smoothed.sum(axis=1, keepdims=True)).T, np.zeros(len(means))


def discriminant(means: Array, one_use: float, features: "csr_array", labels: Array) -> Linear:
    """Linear discriminant analysis, on the new articles' covariance shrunk towards a diagonal one."""
    centre = means.mean(axis=0)
    variances = centre + VARIANCE_PRIOR_ARTICLES * one_use
    variances *= features.data.mean() * centre.sum() / variances.sum()
    diagonal, members = SHRINKAGE * variances[:, None], np.eye(len(means))[labels]

    def covariance_times(vectors: Array) -> Array:
        deviations = features @ vectors - members @ (means @ vectors)  # they sum to 0 within each class
        return np.asarray(features.T @ deviations / len(labels) + diagonal * vectors)

    # Conjugate gradients, for the four classes at once and without ever forming the covariance.
    weights, residual = np.zeros(means.T.shape), (means - centre).T
    direction, size = residual / diagonal, np.sum(residual**2 / diagonal, axis=0)
    for _ in range(SOLVER_STEPS):
        image = covariance_times(direction)
        step = size / np.maximum(np.sum(direction * image, axis=0), TINY)
        weights, residual = weights + step * direction, residual - step * image
        previous, size = size, np.sum(residual**2 / diagonal, axis=0)
        direction = residual / diagonal + size / np.maximum(previous, TINY) * direction
    return weights, -np.sum((means + centre).T * weights, axis=0) / 2
