"""Tells another platform's files apart, and hands them to the importer for that platform."""

import re
from collections.abc import Sequence
from pathlib import Path

from leitai.errors import LeitaiError
from leitai.judge.archive import open_submission
from leitai.judge.authoring.bundle import DESCRIPTION, bundle_root
from leitai.judge.authoring.codabench import import_codabench
from leitai.judge.authoring.maltium import DATA_LIMITS, import_maltium

MISNAMED = re.compile(r"([^/]+/)?competition\.ya?ml(\.txt)?", re.IGNORECASE)


def import_source(
    source: Path, out: Path, metric: str | None = None, packages: Sequence[str] = ()
) -> list[str]:
    """Write `out`, and return what its author should know."""
    with open_submission(source, DATA_LIMITS) as contents:
        is_bundle = bundle_root(contents) is not None
        if not is_bundle and (near := [name for name in contents.files if MISNAMED.fullmatch(name)]):
            raise LeitaiError(f"Rename {near[0]} to {DESCRIPTION}, as Codabench would also ask.")
    if not is_bundle:
        return import_maltium(source, out, metric, packages)
    if metric:
        raise LeitaiError("A Codabench bundle brings its own scoring program. Leave out --metric.")
    return import_codabench(source, out, packages)
