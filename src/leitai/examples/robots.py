"""Robot simulation: a MuJoCo arm to control, and a rover that must plan its path through unmapped ground."""

import shutil
import zipfile
from pathlib import Path

from leitai.judge.problem import store_seed

PROBLEMS = Path(__file__).with_name("problems") / "robots"
SAMPLES_NOTE = (
    "This problem has no sample files. A trial run plays episodes from a seed that everyone shares.\n"
)


def reacher(folder: Path, seed: int) -> None:
    _assemble("reacher", folder, seed)


def rover(folder: Path, seed: int) -> None:
    _assemble("rover", folder, seed)


def _assemble(name: str, folder: Path, seed: int) -> None:
    ignore = shutil.ignore_patterns("__pycache__")
    shutil.copytree(PROBLEMS / name, folder, dirs_exist_ok=True, ignore=ignore, copy_function=shutil.copyfile)
    store_seed(folder, seed)
    for part in ("public", "samples"):
        (folder / part).mkdir(exist_ok=True)
    (folder / "samples/README.txt").write_text(SAMPLES_NOTE, encoding="utf-8")
    with zipfile.ZipFile(folder / "public/starter.zip", "w", strict_timestamps=False) as kit:
        kit.write(folder / "solutions/starter/agent.py", "agent.py")
