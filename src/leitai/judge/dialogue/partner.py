"""The judge's end of a dialogue. Nothing that the other end does can block it or take it by surprise."""

import json
import pickle
import shutil
import time
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from leitai.judge.catalogue import agents, runs
from leitai.judge.dialogue.activity import activity_of
from leitai.judge.dialogue.wire import LineTooLongError, Wire
from leitai.judge.verdict import Reason
from leitai.sandbox import MB, Box, Ending

HARNESS = Path(__file__).with_name("harness.py")
REPEATABLE = {"PYTHONHASHSEED": "0"}  # the environment in which sets keep their order from run to run
PICKLE_PROTOCOL = 4
# Most replies come within this time, and so cost no reading of /proc.
GLANCE_SECONDS = 0.005
# Lets a program that has closed its pipe finish writing its traceback.
LAST_WORDS_SECONDS = 1.0


class Breakdown(Exception):  # noqa: N818
    """The other end has died or broken the rules, and has been stopped."""

    def __init__(self, partner: "Partner", reason: Reason) -> None:
        super().__init__(reason.en)
        self.partner, self.reason = partner, reason


def partner_command(adapter: Sequence[Path], seed: int) -> list[str]:
    """`seed` is for the program's own random numbers, and is no secret from it."""
    return ["python", f"judge/{HARNESS.name}", adapter[0].stem, str(seed)]


def install(box: Box, adapter: Sequence[Path]) -> Path:
    """Put the harness and the adapter in a box, and return the folder for the code that they load."""
    for name in ("judge", "entry"):
        (box.work / name).mkdir(exist_ok=True)
    for module in (HARNESS, *adapter):
        shutil.copyfile(module, box.work / "judge" / module.name)
    return box.work / "entry"


class Partner:
    """Starts a box that `install` has filled. Its first reply says that it is ready."""

    def __init__(self, box: Box, cleanup: ExitStack, longest_reply: int = MB) -> None:
        self.box = box
        self.reply: Any = None
        self.owes_reply = True
        self.seconds_owed = 0.0  # the time that the present request has been charged
        self.seconds = 0.0  # and all requests together
        box.start()
        self._wire = Wire(box.stdin, box.stdout, longest_reply, cleanup)

    @property
    def cpu_seconds(self) -> float:
        return activity_of(self.box).cpu_seconds

    def ask(self, request: object) -> None:
        self.owes_reply, self.seconds_owed = True, 0.0
        try:
            self._wire.send(pickle.dumps(request, PICKLE_PROTOCOL))
        except EOFError:
            raise self._death() from None

    def wait(self, seconds: float) -> bool:
        """Whether the reply came, into `reply`, within `seconds`.

        Time spent queueing for a core is given back, so that neither a busy machine nor an opponent that
        hogs the core can make a program late.
        """
        began = time.monotonic()
        charged = min(seconds, GLANCE_SECONDS)
        if self._receive(charged):
            charged = min(charged, time.monotonic() - began)
        else:
            charged += self._wait_watching(seconds - charged)
        self.seconds_owed += charged
        self.seconds += charged
        return not self.owes_reply

    def dismiss(self, reason: Reason) -> Breakdown:
        ending = self.box.stop().ending
        return Breakdown(self, runs.OUT_OF_MEMORY if ending is Ending.OUT_OF_MEMORY else reason)

    def _wait_watching(self, seconds: float) -> float:
        """Returns the time to charge."""
        cpu_before = self.cpu_seconds
        used = 0.0
        while used < seconds:
            began = time.monotonic()
            if self._receive(seconds - used):
                return min(seconds, used + time.monotonic() - began)
            activity = activity_of(self.box)
            if not activity.busy:
                break
            used = max(used, activity.cpu_seconds - cpu_before)
        self._receive(0)  # it may have gone idle by replying just now
        return seconds

    def _receive(self, seconds: float) -> bool:
        try:
            line = self._wire.receive(seconds)
            if line is not None:
                self.reply, self.owes_reply = json.loads(line), False
        except EOFError:
            raise self._death() from None
        except (LineTooLongError, ValueError, RecursionError):
            raise self.dismiss(agents.GARBLED) from None
        return not self.owes_reply

    def _death(self) -> Breakdown:
        deadline = time.monotonic() + LAST_WORDS_SECONDS
        while activity_of(self.box).busy and time.monotonic() < deadline:
            time.sleep(GLANCE_SECONDS)
        return self.dismiss(agents.CRASHED)
