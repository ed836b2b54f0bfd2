"""Recordings as a stream of tensors, in memory that does not grow with their size."""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from leitai.hoops.kit.court import IDLE
from leitai.hoops.kit.fields import FEATURES
from leitai.hoops.recordings import read_recording
from leitai.hoops.training.inputs import PREVIOUS_ACTION

LESSON_FRAMES = 32_768  # 36 MB, and some hundreds of rounds to shuffle together
HELD_OUT_ONE_IN = 20


@dataclass(frozen=True)
class Lesson:
    rows: Tensor  # each observation, with the previous action after it
    actions: Tensor
    files_finished: int


def lessons(files: Sequence[Path], frames: int = LESSON_FRAMES) -> Iterator[Lesson]:
    """Each lesson's tensors are overwritten by the next."""
    rows, actions = np.empty((frames, FEATURES + 1), np.float32), np.empty(frames, np.int64)
    filled = 0
    for finished, file in enumerate(files):
        previous = IDLE
        for moment in read_recording(file):
            if filled == frames:
                yield Lesson(torch.from_numpy(rows), torch.from_numpy(actions), finished)
                filled = 0
            rows[filled, :FEATURES], rows[filled, PREVIOUS_ACTION] = moment.row, previous
            actions[filled] = previous = moment.action
            filled += 1
    if filled:
        yield Lesson(torch.from_numpy(rows[:filled]), torch.from_numpy(actions[:filled]), len(files))


def hold_out(files: Sequence[Path]) -> tuple[list[Path], list[Path]]:
    """Files to learn from and files to test on. A match, named in its files' names, stays on one side."""

    def held_out(file: Path) -> bool:
        _, *rest = parts = file.name.split("_")
        return zlib.crc32((rest or parts)[0].encode()) % HELD_OUT_ONE_IN == 0

    learn, test = [file for file in files if not held_out(file)], [file for file in files if held_out(file)]
    spare = sum(file.stat().st_size for file in test) < sum(file.stat().st_size for file in learn) / 3
    return (learn, test) if spare else (list(files), [])
