"""Understands requests about the lights, and no others. Improve predict(), then zip this folder's files."""

import json
from pathlib import Path

import numpy as np
from numpy.typing import NDArray


def predict(request: NDArray[np.str_]) -> str:
    text = str(request).lower()
    room = next((room for room in ("kitchen", "bedroom", "study") if room in text), "living_room")
    return json.dumps({"function": "set_light", "args": {"room": room, "on": " off" not in text}})


for path in sorted(Path("data/input").glob("*.npy")):
    np.save(Path("data/output", path.name), predict(np.load(path)))
