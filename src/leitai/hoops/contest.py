"""The example contest's two problems. They are its own, so that the examples stay open for practice."""

import shutil
import tomllib
from pathlib import Path

import tomli_w

from leitai.hoops.demonstrations import write_demonstrations
from leitai.hoops.kit.roster import LINEUPS
from leitai.hoops.problem import basketball, basketball_likeness
from leitai.judge.problem import SETTINGS_FILE
from leitai.sandbox.scratch import scratch_folder

DEMONSTRATED_GAMES = len(LINEUPS)


def competitive(folder: Path, seed: int) -> None:
    basketball(folder, seed)
    _retitle(folder, "Streetball Cup: Competitive Track", "街球杯：竞技性赛道")


def likeness(folder: Path, seed: int) -> None:
    basketball_likeness(folder, seed)
    _retitle(folder, "Streetball Cup: Human-Likeness Track", "街球杯：拟人化赛道")
    with scratch_folder() as recordings:
        # The files' names follow from the seed, so it is not the problem's secret one.
        write_demonstrations(recordings, DEMONSTRATED_GAMES, seed=0)
        shutil.make_archive(str(folder / "public/demonstrations"), "zip", recordings)


def _retitle(folder: Path, title: str, chinese: str) -> None:
    settings = tomllib.loads((folder / SETTINGS_FILE).read_text(encoding="utf-8"))
    settings |= {"title": title, "titles": {"zh": chinese}}
    (folder / SETTINGS_FILE).write_text(tomli_w.dumps(settings), encoding="utf-8")
