"""Fits kernel ridge regression to train.npz and writes it as model.onnx. It needs the onnx package."""

from pathlib import Path

import numpy as np
import onnx
from onnx import helper, numpy_helper

GAMMA = 0.2
RIDGE = 1e-3
# Old enough for any ONNX Runtime of recent years.
OPSET, IR_VERSION = 13, 8


def main(data: Path, out: Path) -> None:
    train = np.load(data / "train.npz")
    images = train["inputs"].reshape(-1, 64).astype(np.float64)
    squares = (images**2).sum(axis=1)
    kernel = np.exp(GAMMA * (2 * images @ images.T - squares - squares[:, None]))
    constants = {
        "images": 2 * GAMMA * images.T,
        "offsets": -GAMMA * squares,
        "votes": np.linalg.solve(kernel + RIDGE * np.eye(len(images)), train["answers"]),
    }
    # Softmax gives the kernel's values up to a common factor, which cannot change the best guess.
    nodes = [
        helper.make_node("Flatten", ["input"], ["pixels"]),
        helper.make_node("Gemm", ["pixels", "images", "offsets"], ["closeness"]),
        helper.make_node("Softmax", ["closeness"], ["likeness"]),
        helper.make_node("MatMul", ["likeness", "votes"], ["scores"]),
    ]
    graph = helper.make_graph(
        nodes,
        "digits",
        [helper.make_tensor_value_info("input", onnx.TensorProto.FLOAT, ["batch", 8, 8])],
        [helper.make_tensor_value_info("scores", onnx.TensorProto.FLOAT, ["batch", 10])],
        [numpy_helper.from_array(value.astype(np.float32), name) for name, value in constants.items()],
    )
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", OPSET)], ir_version=IR_VERSION)
    onnx.save(model, out / "model.onnx")


if __name__ == "__main__":
    main(Path(), Path())
