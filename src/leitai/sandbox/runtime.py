"""The Python environments that submissions run in, each built once and cached.

The default packages form one layer. A problem that needs more gets a second layer on top of it, which holds
only the difference. Layers refer to each other by relative paths, so they work wherever they are mounted.
"""

import hashlib
import json
import logging
import os
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.metadata import distributions
from pathlib import Path

from filelock import FileLock
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version

from leitai.errors import LeitaiError
from leitai.sandbox.cache import cache_folder

DEFAULT_PACKAGES = ("numpy", "onnxruntime", "pandas", "scikit-learn", "scipy")
INTERPRETER = Path(sys.executable).resolve()
VERSIONS_FILE = "versions.json"  # written last, so it also marks a layer as complete
WORLD_READABLE = 0o022  # the umask under which the sandbox's user can read what is installed

logger = logging.getLogger(__name__)


class RuntimeBuildError(LeitaiError):
    """The packages could not be installed."""


@dataclass(frozen=True)
class Runtime:
    layers: tuple[Path, ...]  # the topmost first

    @property
    def programs(self) -> Path:
        """The host folder that holds `python`."""
        return _venv_path("scripts", self.layers[0])

    @property
    def versions(self) -> dict[str, str]:
        return {name: version for layer in self.layers[::-1] for name, version in _versions(layer).items()}

    @property
    def pins(self) -> list[str]:
        return [f"{name}=={version}" for name, version in sorted(self.versions.items())]

    def has(self, requirement: Requirement) -> bool:
        version = self.versions.get(canonicalize_name(requirement.name))
        return version is not None and requirement.specifier.contains(version, prereleases=True)


def runtime_for(packages: Iterable[str] = ()) -> Runtime:
    """The default runtime plus `packages`. The first call for a set of packages downloads them."""
    interpreter = _digest([str(INTERPRETER), sys.version, *DEFAULT_PACKAGES])
    return _runtime(cache_folder("runtimes", interpreter), tuple(sorted(set(packages))))


@cache
def _runtime(home: Path, packages: tuple[str, ...]) -> Runtime:
    base = _built(home / "default", DEFAULT_PACKAGES)
    wanted = [Requirement(package) for package in packages]
    if all(Runtime((base,)).has(requirement) and not requirement.extras for requirement in wanted):
        return Runtime((base,))
    # Pins name every package of the layer that they were taken from, which saves building it again.
    names = {canonicalize_name(requirement.name) for requirement in wanted}
    for marker in sorted(home.glob(f"extra-*/{VERSIONS_FILE}")):
        candidate = Runtime((marker.parent, base))
        if candidate.versions.keys() <= names and all(map(candidate.has, wanted)):
            return candidate
    return Runtime(
        (_built(home / f"extra-{_digest([*packages, *Runtime((base,)).pins])}", packages, base), base)
    )


def _built(layer: Path, packages: Sequence[str], base: Path | None = None) -> Path:
    if not (layer / VERSIONS_FILE).exists():
        with FileLock(layer.with_suffix(".lock")):
            if not (layer / VERSIONS_FILE).exists():
                _build(layer, packages, base)
    return layer


def _build(layer: Path, packages: Sequence[str], base: Path | None) -> None:
    logger.info("Building a runtime with %s. This happens once.", ", ".join(packages))
    shutil.rmtree(layer, ignore_errors=True)
    _run([INTERPRETER, "-m", "venv", "--without-pip", layer], packages)
    site = _venv_path("purelib", layer)
    if base:
        (site / "default.pth").write_text(os.path.relpath(_venv_path("purelib", base), site))
        (site / "default.pth").chmod(0o644)
    # pip rather than a faster installer, because it follows the mirror that this machine is set up to use.
    # Wheels only, because building from source would run a package's code outside the sandbox.
    pip: list[str | Path] = [sys.executable, "-m", "pip", "--python", layer, "--disable-pip-version-check"]
    _run([*pip, "install", "--quiet", "--only-binary", ":all:", "--", *packages], packages)
    _relocate_programs(layer)
    installed = {
        canonicalize_name(d.name): Version(d.version).public for d in distributions(path=[str(site)])
    }
    (layer / "versions.tmp").write_text(json.dumps(installed))
    (layer / "versions.tmp").replace(layer / VERSIONS_FILE)


def _run(command: Sequence[str | Path], packages: Sequence[str]) -> None:
    # With the caller's PYTHONPATH, pip would count what lies there as installed.
    environment = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
    done = subprocess.run(
        command, capture_output=True, text=True, errors="replace", env=environment, umask=WORLD_READABLE
    )
    if done.returncode:
        complaint = (done.stderr or done.stdout).strip().rpartition("\n")[2]
        raise RuntimeBuildError(
            f"Could not install {', '.join(packages)} ({complaint}). Check the names and versions, that each "
            f"has a wheel for Python {sysconfig.get_python_version()}, and that pip can reach its index."
        )


def _relocate_programs(layer: Path) -> None:
    """pip starts each program with the layer's host path, which does not exist in a sandbox."""
    for program in _venv_path("scripts", layer).iterdir():
        if program.is_file() and not program.is_symlink():
            original = program.read_bytes()
            moved = re.sub(rb"\A#!" + re.escape(bytes(layer)) + rb".*", b"#!/usr/bin/env python3", original)
            if moved != original:
                program.write_bytes(moved)


def _venv_path(name: str, layer: Path) -> Path:
    return Path(sysconfig.get_path(name, "venv", vars={"base": layer, "platbase": layer}))


def _versions(layer: Path) -> dict[str, str]:
    return dict(json.loads((layer / VERSIONS_FILE).read_text()))


def _digest(words: Sequence[str]) -> str:
    return hashlib.sha256("\n".join(words).encode()).hexdigest()[:12]
