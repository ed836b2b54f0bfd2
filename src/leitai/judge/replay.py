"""A game's replay: one JSON value that holds no names, and plays without the rules that made it."""

import base64
import hashlib
import html
import json
from pathlib import Path
from string import Template
from typing import Any, TypedDict

from leitai.judge.game import Play, load_game

FORMAT = 1
PAGE = Path(__file__).with_name("replay.html")
PAGE_STYLE = Path(__file__).with_name("replay.css")


class Replay(TypedDict):
    """Every pair has the home side first."""

    format: int
    game: str
    options: dict[str, Any]
    seed: int
    setup: int
    score: list[float]
    forfeits: list[bool]
    timeouts: list[list[int]]  # the steps at which each side was late
    actions: list[list[Any]]  # per step, as `Play.step` took them
    record: dict[str, Any]  # the game's own, for its viewer


def home_score_of(replay: Replay) -> float:
    """1 for a home win, 0.5 for a draw and 0 for an away win. A forfeit loses, whatever the points."""
    home, away = [-forfeit for forfeit in replay["forfeits"]] if any(replay["forfeits"]) else replay["score"]
    return 0.5 if home == away else float(home > away)


def encode(replay: Replay) -> bytes:
    return json.dumps(replay, separators=(",", ":"), allow_nan=False).encode()


def rerun(replay: Replay) -> Play:
    """Play the recorded actions again. While the rules are unchanged, that gives the same record."""
    play = load_game(replay["game"], replay["options"]).start(replay["seed"], replay["setup"])
    for actions in replay["actions"]:
        play.step(actions)
    return play


def replay_page(replay: Replay, home: str = "", away: str = "") -> str:
    """One HTML file that needs no server and no network."""
    viewer = load_game(replay["game"]).viewer
    script, style = viewer.script, PAGE_STYLE.read_text(encoding="utf-8") + viewer.stylesheet
    return Template(PAGE.read_text(encoding="utf-8")).substitute(
        title=html.escape(" – ".join(name for name in (home, away) if name) or replay["game"]),
        home=html.escape(home),
        away=html.escape(away),
        replay=encode(replay).decode().replace("<", r"\u003c"),
        script=script,
        style=style,
        policy=f"default-src 'none'; script-src {_allowance(script)}; style-src {_allowance(style)}",
    )


def _allowance(inline: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(inline.encode()).digest()).decode()}'"
