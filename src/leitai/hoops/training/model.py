"""The network in PyTorch, as it is trained; `export` gives its NumPy twin."""

from collections.abc import Sequence
from itertools import pairwise

import torch
from torch import Tensor, nn

from leitai.errors import LeitaiError
from leitai.hoops.kit.court import ACTIONS
from leitai.hoops.kit.network import Network
from leitai.hoops.training.inputs import Input


class Model(nn.Module):
    """The last layer gives 52 logits and, after them, the value of the position."""

    columns: Tensor
    scale: Tensor
    shift: Tensor

    def __init__(self, inputs: Sequence[Input], hidden: Sequence[int]) -> None:
        super().__init__()
        low, high = torch.tensor([(each.low, each.high) for each in inputs], dtype=torch.float32).T
        self.register_buffer("columns", torch.tensor([each.column for each in inputs]))
        self.register_buffer("scale", 2.0 / (high - low))
        self.register_buffer("shift", -(high + low) / (high - low))
        self._linears = [nn.Linear(*sizes) for sizes in pairwise((len(inputs), *hidden, ACTIONS + 1))]
        for layer in self._linears:
            # A near-zero last layer starts the policy uniform.
            nn.init.orthogonal_(layer.weight, 0.01 if layer is self._linears[-1] else 2**0.5)
            nn.init.zeros_(layer.bias)
        rectified = (part for layer in self._linears[:-1] for part in (layer, nn.ReLU(inplace=True)))
        self.layers = nn.Sequential(*rectified, self._linears[-1])

    def encode(self, rows: Tensor) -> Tensor:
        return torch.addcmul(self.shift, rows.index_select(-1, self.columns), self.scale).clamp_(-1.0, 1.0)

    def forward(self, inputs: Tensor) -> tuple[Tensor, Tensor]:
        outputs = self.layers(inputs)
        return outputs[..., :ACTIONS], outputs[..., ACTIONS]

    def export(self) -> Network:
        weights = [layer.weight.detach().cpu().numpy().T.copy() for layer in self._linears]
        biases = [layer.bias.detach().cpu().numpy().copy() for layer in self._linears]
        weights[-1], biases[-1] = weights[-1][:, :ACTIONS], biases[-1][:ACTIONS]
        columns, scale, shift = (buffer.cpu().numpy() for buffer in (self.columns, self.scale, self.shift))
        return Network(columns, scale, shift, tuple(weights), tuple(biases))


def scheduled(ends: tuple[float, float], share_done: float) -> float:
    """A setting that runs in a straight line from its first value to its last."""
    return ends[0] + (ends[1] - ends[0]) * min(share_done, 1.0)


def choose_device(name: str | None) -> torch.device:
    """A GPU when there is one, unless `name` says otherwise."""
    if name is None:
        return torch.device("cuda" if torch.cuda.is_available() else "cpu")
    try:
        return torch.zeros(1, device=name).device
    except (RuntimeError, AssertionError) as error:
        raise LeitaiError(f"PyTorch cannot use the device {name!r} here. Try --device cpu.") from error
