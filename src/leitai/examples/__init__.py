"""Ready problems, generated anew for each installation. Packages add theirs under `leitai.examples`.

An entry point names a function `(folder: Path, seed: int) -> None` that writes a problem into the folder.
"""

import tempfile
from pathlib import Path

from leitai.errors import LeitaiError
from leitai.judge.plugins import load_plugin, plugins
from leitai.judge.problem import draw_seed

GROUP = "leitai.examples"


def example_names() -> list[str]:
    return sorted(plugins(GROUP))


def build_example(name: str, folder: Path, seed: int | None = None) -> Path:
    """Write an example into a new or empty folder, whole or not at all. By default its seed is secret."""
    build = load_plugin(GROUP, name, kind="example")
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise LeitaiError(
            f"{folder} exists and is not an empty folder. Choose another place for the example."
        )
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".example-") as scratch:
        draft = Path(scratch, name)
        draft.mkdir()
        build(draft, draw_seed() if seed is None else abs(seed))
        folder.mkdir(exist_ok=True)
        for entry in list(draft.iterdir()):
            entry.rename(folder / entry.name)
    return folder
