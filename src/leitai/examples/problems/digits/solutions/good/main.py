"""Runs model.onnx on every input, and saves its best guess as a one-hot vector."""

from pathlib import Path

import numpy as np
import onnxruntime

session = onnxruntime.InferenceSession("model.onnx")
Path("data/output").mkdir(parents=True, exist_ok=True)

for path in Path("data/input").glob("*.npy"):
    scores = session.run(None, {"input": np.load(path)})[0]
    np.save(Path("data/output", path.name), np.eye(10, dtype=np.float32)[scores.argmax()])
