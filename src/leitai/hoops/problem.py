"""The competition's two tracks as example problems: winning games, and playing as people do."""

import shutil
from importlib import import_module
from pathlib import Path

from leitai.hoops.agents import write_entry
from leitai.judge.problem import store_seed
from leitai.sandbox.scratch import scratch_folder

SOURCES = Path(__file__).with_name("problems")
SAMPLES_NOTE = "This problem has no sample files. A trial run plays games from a seed that everyone shares.\n"
DOWNLOADS = ("scripted", "ppo", "bc")


def basketball(folder: Path, seed: int) -> None:
    _assemble("basketball", folder, seed, best="ppo")


def basketball_likeness(folder: Path, seed: int) -> None:
    _assemble("basketball_likeness", folder, seed, best="bc")


def _assemble(name: str, folder: Path, seed: int, best: str) -> None:
    import_module("numba")  # without the hoops extra, the problem could never be judged
    shutil.copytree(SOURCES / name, folder, dirs_exist_ok=True, copy_function=shutil.copyfile)
    store_seed(folder, seed)
    for part in ("public", "samples", "solutions/starter"):
        (folder / part).mkdir(parents=True, exist_ok=True)
    for statement in folder.glob("statement*.md"):
        interface = (SOURCES / statement.name.replace("statement", "interface")).read_text(encoding="utf-8")
        statement.write_text(f"{statement.read_text(encoding='utf-8')}\n{interface}", encoding="utf-8")
    (folder / "samples/README.txt").write_text(SAMPLES_NOTE, encoding="utf-8")
    shutil.copyfile(SOURCES / "starter.py", folder / "solutions/starter/submission.py")
    (folder / "solutions/starter/requirements.txt").touch()
    write_entry(best, folder / "solutions/good")
    shutil.make_archive(str(folder / "public/starter"), "zip", folder / "solutions/starter")
    for agent in DOWNLOADS:
        with scratch_folder() as entry:
            shutil.make_archive(str(folder / "public" / agent), "zip", write_entry(agent, entry))
