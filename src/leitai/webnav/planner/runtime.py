"""Opens a network that was saved as ONNX."""

from pathlib import Path

from onnxruntime import InferenceSession, SessionOptions


def load_session(path: Path) -> InferenceSession:
    options = SessionOptions()
    options.intra_op_num_threads = 1
    return InferenceSession(path, options, providers=["CPUExecutionProvider"])
