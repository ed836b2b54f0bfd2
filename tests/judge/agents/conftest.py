import itertools
import textwrap
from pathlib import Path

import pytest
import tomli_w

from leitai.judge import load_problem
from leitai.judge.plugins import plugins


@pytest.fixture
def folder_of(tmp_path):
    """Writes files, given by name, into a new folder."""
    numbers = itertools.count()

    def write(files):
        folder = tmp_path / f"folder-{next(numbers)}"
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(
                textwrap.dedent(content).encode() if isinstance(content, str) else content
            )
        return folder

    return write


@pytest.fixture
def tally(monkeypatch, folder_of):
    """Installs a third party's game, and makes problems of it."""
    monkeypatch.syspath_prepend(Path(__file__).with_name("tally"))
    plugins.cache_clear()

    def problem(steps=10, padding=0, limits=None, files=None, **rules):
        match = {"game": {"name": "tally", "steps": steps, "padding": padding}, "reply_ms": 5000, **rules}
        settings = {"title": "Tally", "protocol": "match", "metric": "win-rate", "limits": limits or {}}
        return load_problem(
            folder_of({"problem.toml": tomli_w.dumps({**settings, "match": match}), **(files or {})})
        )

    yield problem
    plugins.cache_clear()


@pytest.fixture
def player(folder_of):
    """An entry whose `move` has the given body."""

    def write(body, prelude="", files=None):
        code = f"import os, random, sys, time\n{textwrap.dedent(prelude)}\ndef move(view):\n"
        return folder_of(
            {"player.py": code + textwrap.indent(textwrap.dedent(body), "    "), **(files or {})}
        )

    return write
