"""Several trained networks as the one that the planner ships."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from leitai.webnav.planner.network import WEIGHT_STEP
from scripts.planner.exporting import export
from scripts.planner.network import WIDTH, Model

# Invented instructions hold more words that are idle or fit nothing than people's do. These offsets, in log
# odds, favour an option and a text over both, and an option more if it is spelled out.
CALIBRATION = {"choice": 0.2, "exact": 1.0, "text": 1.2, "stray": -0.7}
_AXES = {
    "sums": {0: "candidates"},
    "words": {1: "tokens"},
    "firsts": {0: "candidates"},
    "lasts": {0: "candidates"},
}


class _Committee(nn.Module):
    def __init__(self, models: Sequence[Model]) -> None:
        super().__init__()
        self.readers = nn.ModuleList(model.reader for model in models)

    def forward(self, sums: Tensor, words: Tensor, firsts: Tensor, lasts: Tensor) -> Tensor:
        """The mean scores of one instruction's candidates, of which the first are its fillers."""
        scores = [
            reader.score(own, reader.read(own[: words.shape[1]], words), firsts, lasts)
            for reader, own in zip(self.readers, sums.split(1 + WIDTH, dim=1), strict=True)
        ]
        return torch.stack(scores).mean(dim=0)


def save_committee(features: Sequence[str], models: Sequence[Model], path: Path) -> None:
    """Write the two files that `leitai.webnav.planner.network.Network` reads."""
    weights = np.hstack([model.weights.detach().numpy() for model in models])
    weights[:, :: 1 + WIDTH] += np.array([[CALIBRATION.get(name, 0)] for name in features])
    steps = np.rint(weights / WEIGHT_STEP).astype(np.int16)
    np.savez_compressed(path.with_suffix(".npz"), features=np.array(features), steps=steps)
    words = torch.zeros(1, 3, models[0].reader.word.in_features)
    sample = torch.zeros(3, weights.shape[1]), words, torch.arange(3), torch.arange(3)
    export(_Committee(models), sample, _AXES, path)
