"""`leitai hoops train bc`: behaviour cloning from recordings."""

import random
import tempfile
from pathlib import Path
from typing import Any

import torch
from torch.nn.functional import cross_entropy

from leitai.errors import LeitaiError
from leitai.hoops.progress import Point, Progress, Show, quietly
from leitai.hoops.recordings import find_recordings
from leitai.hoops.training.inputs import PREVIOUS_ACTION, habit_inputs
from leitai.hoops.training.lessons import Lesson, hold_out, lessons
from leitai.hoops.training.model import Model, choose_device, scheduled
from leitai.hoops.training.run_folder import RunFolder

HIDDEN = (256, 160)
BATCH = 256
LEARNING_RATE = (2e-3, 2e-5)  # at the start and at the end
WEIGHT_DECAY = 0.02
DEMONSTRATED_GAMES = 96
TEST_FRAMES = 16_384
LESSONS_PER_REPORT = 8


class Pupil:
    """The model and its optimiser, with how far through the recordings they have come."""

    def __init__(self, seed: int, device: str | None, checkpoint: dict[str, Any] | None) -> None:
        torch.manual_seed(seed)
        self._device = choose_device(device)
        self.model = Model(habit_inputs(), HIDDEN).to(self._device)
        self._optimiser = torch.optim.AdamW(self.model.parameters(), weight_decay=WEIGHT_DECAY, fused=True)
        self.frames, self.epoch, self.files = 0, 0, 0
        if checkpoint:
            self.model.load_state_dict(checkpoint["model"])
            self._optimiser.load_state_dict(checkpoint["optimiser"])
            self.frames, self.epoch, self.files = checkpoint["place"]

    def checkpoint(self) -> dict[str, Any]:
        place = (self.frames, self.epoch, self.files)
        return {"model": self.model.state_dict(), "optimiser": self._optimiser.state_dict(), "place": place}

    def study(self, lesson: Lesson, share_done: float) -> float:
        """Recordings carry no masks, so it learns over all 52 actions; the mask applies when it plays."""
        self._optimiser.param_groups[0]["lr"] = scheduled(LEARNING_RATE, share_done)
        inputs, actions = self.model.encode(lesson.rows.to(self._device)), lesson.actions.to(self._device)
        total = torch.zeros((), device=self._device)
        for batch in torch.split(torch.randperm(len(actions), device=self._device), BATCH):
            loss = cross_entropy(self.model(inputs[batch])[0], actions[batch])
            self._optimiser.zero_grad()
            torch.autograd.backward(loss)
            self._optimiser.step()
            total += loss.detach() * len(batch)
        self.frames += len(actions)
        return float(total) / len(actions)

    @torch.no_grad()
    def examine(self, test: Lesson | None) -> Point:
        """Accuracy means little alone, so it stands beside that of merely repeating the previous action."""
        if test is None:
            return {}
        logits = self.model(self.model.encode(test.rows.to(self._device)))[0].cpu()
        return {
            "held-out loss": float(cross_entropy(logits, test.actions)),
            "held-out accuracy": float((logits.argmax(-1) == test.actions).float().mean()),
            "accuracy of repeating": float((test.rows[:, PREVIOUS_ACTION] == test.actions).float().mean()),
        }


def train_bc(
    recordings: Path | None,
    folder: Path,
    *,
    epochs: int,
    seed: int = 0,
    resume: bool = False,
    device: str | None = None,
    show: Show = quietly,
) -> RunFolder:
    """Without `recordings` it learns from synthetic demonstrations, which it makes and then deletes."""
    files = find_recordings(recordings) if recordings else []
    run = RunFolder(folder, "bc", resume)
    pupil = Pupil(seed, device, run.checkpoint)
    if pupil.epoch >= epochs:
        raise LeitaiError(f"The run has had {pupil.epoch} epochs already. Raise --epochs to go on.")
    with tempfile.TemporaryDirectory(prefix="leitai-demonstrations-") as scratch:
        if not files:
            # The simulator is slow to import, and a user's own recordings do not need it.
            from leitai.hoops.demonstrations import write_demonstrations

            write_demonstrations(Path(scratch), DEMONSTRATED_GAMES, seed, show=show)
            files = find_recordings(Path(scratch))
        try:
            _teach(pupil, files, epochs, seed, run, show)
        finally:
            # Also after an interrupt or a damaged file, so that nothing learnt is lost.
            if pupil.frames:
                run.save(pupil.checkpoint(), pupil.model.export())
    return run


def _teach(pupil: Pupil, files: list[Path], epochs: int, seed: int, run: RunFolder, show: Show) -> None:
    learn, held_out = hold_out(files)
    test = next(lessons(random.Random(seed).sample(held_out, len(held_out)), TEST_FRAMES), None)
    total = epochs * len(learn)
    while pupil.epoch < epochs:
        order = random.Random(seed + pupil.epoch).sample(learn, len(learn))
        start = pupil.files
        for count, lesson in enumerate(lessons(order[start:]), 1):
            loss = pupil.study(lesson, (pupil.epoch * len(learn) + pupil.files) / total)
            pupil.files = start + lesson.files_finished
            if count % LESSONS_PER_REPORT == 0 or pupil.files == len(learn):
                run.add_point(pupil.frames, {"loss": loss} | pupil.examine(test))
                run.save(pupil.checkpoint(), pupil.model.export())
            show(Progress(pupil.epoch * len(learn) + pupil.files, total, "files", run.latest))
        pupil.epoch, pupil.files = pupil.epoch + 1, 0
