"""Tells the function by its key words, and reads each argument from a small vocabulary."""

import json
import re
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

ROOMS = {"kitchen": "kitchen", "bedroom": "bedroom", "study|office": "study", "living|lounge": "living_room"}
GENRES = {"jazz": "jazz", "rock": "rock", "classical|mozart": "classical", "folk": "folk"}
NUMBERS = {"twenty-two": 22, "twenty": 20, "eighteen": 18, "ten": 10, "quarter": 0.25, "half": 0.5, "an": 1}


def look_up(vocabulary: dict[str, str], text: str) -> str | None:
    return next((value for words, value in vocabulary.items() if re.search(words, text)), None)


def amount(text: str) -> float:
    if digits := re.search(r"\d+", text):
        return int(digits[0])
    return next((value for word, value in NUMBERS.items() if re.search(rf"\b{word}\b", text)), 0)


def understand(text: str) -> tuple[str, dict[str, object]]:
    room = look_up(ROOMS, text)
    if genre := look_up(GENRES, text):
        return "play_music", {"room": room, "genre": genre}
    if re.search("light|lamp", text):
        return "set_light", {"room": room, "on": not re.search(r"\boff\b", text)}
    if room:
        return "set_temperature", {"room": room, "degrees": amount(text)}
    return "start_timer", {"minutes": amount(text) * (60 if "hour" in text else 1)}


def predict(request: NDArray[np.str_]) -> str:
    function, arguments = understand(str(request).lower())
    return json.dumps({"function": function, "args": arguments})


for path in sorted(Path("data/input").glob("*.npy")):
    np.save(Path("data/output", path.name), predict(np.load(path)))
