"""Saves a PyTorch model as ONNX, with one byte for each weight."""

from collections.abc import Mapping
from pathlib import Path

import onnx
import torch
from onnxruntime.quantization import quantize_dynamic
from torch import Tensor, nn


def export(
    model: nn.Module,
    sample: tuple[Tensor, ...],
    axes: Mapping[str, Mapping[int, str]],
    path: Path,
    notes: Mapping[str, str] | None = None,
) -> None:
    """`axes` names each input and its dimensions that vary."""
    torch.onnx.export(model.eval(), sample, path, input_names=[*axes], dynamic_axes=axes, dynamo=False)
    whole = onnx.load(path)
    onnx.helper.set_model_props(whole, dict(notes or {}))
    quantize_dynamic(whole, path, per_channel=True, reduce_range=True)
