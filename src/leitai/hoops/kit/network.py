"""The trained agents' policy: a small network that NumPy runs from one `.npz` file."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .agent import Actions, Masks, Rows

Floats = NDArray[np.float32]
ILLEGAL = -1e9  # the logit of an action that the mask forbids


@dataclass(frozen=True)
class Network:
    """Input i is `clip(row[columns[i]] * scale[i] + shift[i], -1, 1)`; ReLU layers then give 52 logits.

    The row is the observation with the player's previous action after it.
    """

    columns: NDArray[np.int64]
    scale: Floats
    shift: Floats
    weights: tuple[Floats, ...]  # each [inputs, outputs]
    biases: tuple[Floats, ...]

    @classmethod
    def load(cls, path: Path) -> "Network":
        with np.load(path) as file:
            layers = range(sum(name.startswith("weight") for name in file))
            weights = tuple(file[f"weight{layer}"].astype(np.float32) for layer in layers)
            biases = tuple(file[f"bias{layer}"] for layer in layers)
            return cls(file["columns"], file["scale"], file["shift"], weights, biases)

    def save(self, path: Path) -> None:
        layers = {f"weight{layer}": weight.astype(np.float16) for layer, weight in enumerate(self.weights)}
        biases = {f"bias{layer}": bias for layer, bias in enumerate(self.biases)}
        inputs: dict[str, Any] = {"columns": self.columns, "scale": self.scale, "shift": self.shift}
        np.savez_compressed(path, allow_pickle=False, **inputs, **layers, **biases)

    def logits(self, rows: Rows, previous: Actions) -> Floats:
        rows = np.concatenate([rows, previous[:, None]], axis=1, dtype=np.float32)
        values: Floats = np.clip(rows.take(self.columns, axis=1) * self.scale + self.shift, -1.0, 1.0)
        for weight, bias in zip(self.weights[:-1], self.biases[:-1], strict=True):
            values = np.maximum(values @ weight + bias, 0.0)
        return values @ self.weights[-1] + self.biases[-1]


class NetworkPolicy:
    """Draws a legal action with the network's probabilities."""

    def __init__(self, network: Network, seed: int = 0) -> None:
        self._network = network
        self._random = np.random.default_rng(seed)

    def __call__(self, rows: Rows, masks: Masks, previous: Actions) -> Actions:
        logits = np.where(masks, self._network.logits(rows, previous), ILLEGAL)
        cumulative = np.exp(logits - logits.max(axis=1, keepdims=True)).cumsum(axis=1)
        drawn = self._random.random((len(rows), 1)) * cumulative[:, -1:]
        actions: Actions = (cumulative > drawn).argmax(axis=1)
        return actions
