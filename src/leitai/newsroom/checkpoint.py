"""Phase 1: trains the softmax classifier on the old classes, and measures its Fisher information."""

import numpy as np
from numpy.typing import NDArray

from leitai.newsroom.kit.common import N_CLASSES, softmax

Features = NDArray[np.float32]
Labels = NDArray[np.int64]
State = dict[str, NDArray[np.float32]]

EPOCHS = 20
BATCH_SIZE = 32
LEARNING_RATE = 2.0
WEIGHT_DECAY = 1e-4


def train_checkpoint(features: Features, labels: Labels, random: np.random.Generator) -> State:
    """The contents of state.pkl. The outputs of classes that `labels` lacks learn to stay silent."""
    weights, bias = np.zeros((features.shape[1], N_CLASSES), np.float32), np.zeros(N_CLASSES, np.float32)
    targets = np.eye(N_CLASSES, dtype=np.float32)[labels]
    for _ in range(EPOCHS):
        order = random.permutation(len(labels))
        for batch in np.array_split(order, max(1, len(order) // BATCH_SIZE)):
            errors = (softmax(features[batch] @ weights + bias) - targets[batch]) / len(batch)
            weights -= LEARNING_RATE * (features[batch].T @ errors + WEIGHT_DECAY * weights)
            bias -= LEARNING_RATE * errors.sum(axis=0)
    probabilities = softmax(features @ weights + bias)
    variances = probabilities * (1 - probabilities) / len(labels)
    return {
        "W": weights,
        "b": bias,
        "theta_W": weights.copy(),
        "theta_b": bias.copy(),
        "fisher_W": np.square(features).T @ variances,
        "fisher_b": variances.sum(axis=0),
    }
