"""A problem folder: its settings, its scorer, its data and its secret seed."""

import hashlib
import os
import re
import secrets
import tomllib
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from leitai.errors import LeitaiError
from leitai.judge.plugins import load_plugin
from leitai.judge.scorer import Scorer
from leitai.judge.settings import Settings
from leitai.sandbox import Box, Job, Runtime, open_box, runtime_for
from leitai.text import decode

SETTINGS_FILE = "problem.toml"
PINS_FILE = "runtime.txt"
PIN = re.compile(r"[A-Za-z0-9][A-Za-z0-9._-]*==[0-9][0-9a-z.!]*(?<![a-z.])")  # never a path or an address
CLUTTER = ("__macosx", ".ds_store", "thumbs.db", "desktop.ini", ".ipynb_checkpoints")
SEED_FILE = "test/seed"
SEED_BITS = 63
SEED_SOURCE_FILES = 64
SEED_SOURCE_BYTES = 65_536

Model = TypeVar("Model", bound=BaseModel)


class ProblemError(LeitaiError):
    """The problem folder cannot be used as it stands."""


def read_text(file: Path, *legacy: str) -> str:
    if (text := decode(file.read_bytes(), *legacy)) is None:
        raise ProblemError(f"{file.name} is not UTF-8 text. Save it as UTF-8.")
    return text


def is_clutter(name: str) -> bool:
    """Whether a file or folder is one that macOS, Windows or Jupyter adds by itself."""
    return name.startswith("._") or name.lower() in CLUTTER


def files_under(folder: Path) -> list[str]:
    """The files at any depth, as sorted relative paths, less clutter. A missing folder has none."""
    found: list[str] = []
    for parent, folders, files in os.walk(folder):
        folders[:] = [name for name in folders if not is_clutter(name)]
        prefix = Path(parent).relative_to(folder).as_posix() + "/"
        found += [(prefix + name).removeprefix("./") for name in files if not is_clutter(name)]
    return sorted(found)


@dataclass(frozen=True)
class Isolation:
    """How code is kept apart from the host."""

    unsandboxed: bool = False
    hidden: tuple[Path, ...] = ()  # folders to keep out of sight, besides the problem's own


@dataclass(frozen=True)
class Dataset:
    """The hidden `test/` folder or the public `samples/`."""

    problem: "Problem"
    folder: Path

    @property
    def inputs(self) -> Path:
        return self.folder / "input"

    @property
    def answers(self) -> Path:
        return self.folder / "output"

    @property
    def hidden(self) -> bool:
        return self.folder.name == "test"


@dataclass(frozen=True)
class Problem:
    folder: Path
    settings: Settings
    scorer: Scorer
    isolation: Isolation = Isolation()

    @property
    def test(self) -> Dataset:
        return Dataset(self, self.folder / "test")

    @property
    def samples(self) -> Dataset:
        return Dataset(self, self.folder / "samples")

    @property
    def packages(self) -> tuple[str, ...]:
        """What the runtime needs beyond the default: the exact versions, once they have been pinned."""
        pins = self.folder / PINS_FILE
        pinned = read_text(pins).split() if pins.exists() else []
        for pin in pinned:
            if not PIN.fullmatch(pin):
                raise ProblemError(f"{PINS_FILE} may hold only lines of the form name==version, not {pin!r}.")
        return (*self.settings.runtime.packages, *pinned)

    @property
    def runtime(self) -> Runtime | None:
        """Built on first use. A problem that names an image has none."""
        return None if self.settings.runtime.image else runtime_for(self.packages)

    def box(self, job: Job) -> Box:
        """A sandbox for the job, on this problem's runtime or image, with this problem out of sight."""
        wanted, hidden = self.settings.runtime, (self.folder, *self.isolation.hidden)
        job = replace(job, runtime=self.runtime, image=wanted.image, gpu=wanted.gpu, hidden=hidden)
        return open_box(job, unsandboxed=self.isolation.unsandboxed)

    @cached_property
    def seed(self) -> int:
        """The secret behind the split and the episodes: what `test/seed` holds, when that file exists."""
        stored = self.folder / SEED_FILE
        if stored.exists():
            try:
                return abs(int(read_text(stored)))
            except ValueError:
                raise ProblemError(f"{stored} must hold one whole number, and nothing else.") from None
        if answers := files_under(self.test.answers):
            # As secret as the answers themselves, and it needs no write to the problem's folder.
            digest = hashlib.sha256()
            for name in answers[:SEED_SOURCE_FILES]:
                with (self.test.answers / name).open("rb") as answer:
                    digest.update(answer.read(SEED_SOURCE_BYTES))
            return int.from_bytes(digest.digest()) % (1 << SEED_BITS)
        return store_seed(self.folder) if stored.parent.is_dir() else 0


def draw_seed() -> int:
    return secrets.randbits(SEED_BITS)


def store_seed(folder: Path, seed: int | None = None) -> int:
    """Fix a problem's seed, by default to a new secret one, so that corrected answers keep their split."""
    seed = draw_seed() if seed is None else seed
    (folder / SEED_FILE).parent.mkdir(parents=True, exist_ok=True)
    (folder / SEED_FILE).write_text(f"{seed}\n", encoding="utf-8")
    return seed


def validated(model: type[Model], table: object, *place: str) -> Model:
    """Check one table of problem.toml, found at `place`, and name each key that is wrong."""
    try:
        return model.model_validate(table)
    except ValidationError as error:
        faults = []
        for fault in error.errors():
            key = ".".join(map(str, (*place, *fault["loc"])))
            complaint = {"missing": "this key is missing", "extra_forbidden": "there is no such key"}.get(
                fault["type"], fault["msg"].removeprefix("Value error, ")
            )
            faults.append(f"{key}: {complaint}")
        raise ProblemError(f"Correct {SETTINGS_FILE}. {'; '.join(faults)}.") from None


def parse_settings(text: str) -> Settings:
    try:
        return validated(Settings, tomllib.loads(text))
    except tomllib.TOMLDecodeError as error:
        raise ProblemError(f"{SETTINGS_FILE} is not valid TOML: {error}.") from None


def scorer_of(settings: Settings) -> Scorer:
    scorer: type[Scorer] = load_plugin("leitai.scorers", settings.metric.name, kind="metric")
    return validated(scorer, settings.metric.model_extra, "metric")


def load_problem(folder: Path) -> Problem:
    try:
        text = (folder / SETTINGS_FILE).read_text(encoding="utf-8-sig")
    except (FileNotFoundError, NotADirectoryError):
        raise ProblemError(
            f"{folder} is not a problem: it has no {SETTINGS_FILE}. `leitai problem new` makes one."
        ) from None
    except UnicodeDecodeError:
        raise ProblemError(f"{folder / SETTINGS_FILE} is not UTF-8 text. Save it as UTF-8.") from None
    settings = parse_settings(text)
    return Problem(folder.resolve(), settings, scorer_of(settings))
