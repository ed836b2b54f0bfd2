"""The folder of a training run: its checkpoint, its curves and the entry that it has produced so far."""

import csv
import pickle
from pathlib import Path
from typing import Any

import torch

from leitai.errors import LeitaiError
from leitai.hoops.agents import write_network_entry
from leitai.hoops.kit.network import Network
from leitai.hoops.progress import Point
from leitai.hoops.training.curves import draw_curves

CHECKPOINT_FORMAT = 1


class RunFolder:
    def __init__(self, folder: Path, method: str, resume: bool) -> None:
        self.entry, self.curves = folder / "entry", folder / "curves.svg"
        self._table, self._file = folder / "curves.csv", folder / "checkpoint.pt"
        self._method = method
        if not resume and folder.exists() and any(folder.iterdir()):
            cure = "Add --resume to go on with that run, or name" if self._file.exists() else "Name"
            raise LeitaiError(f"{folder} is not empty. {cure} another folder with -o.")
        self.checkpoint = self._load() if resume else None
        self.points: list[Point] = self.checkpoint["points"] if self.checkpoint else []
        folder.mkdir(parents=True, exist_ok=True)

    def _load(self) -> dict[str, Any]:
        if not self._file.exists():
            raise LeitaiError(f"{self._file.parent} holds no run to resume. Leave out --resume to start one.")
        try:
            checkpoint: dict[str, Any] = torch.load(self._file, map_location="cpu", weights_only=True)
        except (RuntimeError, EOFError, pickle.UnpicklingError) as error:
            raise LeitaiError(f"{self._file} is damaged. Start a new run in another folder.") from error
        if (checkpoint.get("format"), checkpoint.get("method")) != (CHECKPOINT_FORMAT, self._method):
            raise LeitaiError(f"{self._file} is not from a {self._method} run. Name another folder with -o.")
        return checkpoint

    @property
    def latest(self) -> Point:
        return self.points[-1] if self.points else {}

    def add_point(self, samples: int, figures: Point) -> None:
        self.points.append({"samples": samples, **figures})

    def save(self, state: dict[str, Any], network: Network) -> None:
        """The checkpoint is swapped in whole, so that a crash leaves the one before."""
        partial = self._file.with_suffix(".partial")
        torch.save(
            state | {"format": CHECKPOINT_FORMAT, "method": self._method, "points": self.points}, partial
        )
        partial.replace(self._file)
        write_network_entry(network, self.entry)
        if self.points:
            with self._table.open("w", newline="", encoding="utf-8") as file:
                writer = csv.DictWriter(file, dict.fromkeys(name for point in self.points for name in point))
                writer.writeheader()
                writer.writerows(self.points)
            self.curves.write_text(draw_curves(self.points), encoding="utf-8")
