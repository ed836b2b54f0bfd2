"""Ready problems, generated anew for each installation. Packages add theirs under `leitai.examples`.

An entry point names a function `(folder: Path, seed: int) -> None` that writes a problem into the folder.
"""

from pathlib import Path

from leitai.judge.authoring.folders import new_folder
from leitai.judge.plugins import load_plugin, plugins
from leitai.judge.problem import draw_seed

GROUP = "leitai.examples"


def example_names() -> list[str]:
    return sorted(plugins(GROUP))


def build_example(name: str, folder: Path, seed: int | None = None) -> Path:
    """Write an example into a new or empty folder, whole or not at all. By default its seed is secret."""
    build = load_plugin(GROUP, name, kind="example")
    with new_folder(folder) as draft:
        build(draft, draw_seed() if seed is None else abs(seed))
    return folder
