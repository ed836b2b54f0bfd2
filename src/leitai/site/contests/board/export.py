"""A board as JSON and as CSV, and tables in which what users typed stays text."""

import csv
import io
from collections.abc import Iterable, Sequence
from typing import Any

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from leitai.site.contests.board.reading import Board, is_tie

# A spreadsheet takes a cell that starts with one of these, after any spaces, for a formula.
FORMULA_STARTS = tuple("=+-@＝＋－＠")


def export_name(board: Board) -> str:
    return f"{board.phase.contest.slug}-{slugify(board.phase.name, allow_unicode=True)}-{board.view}"


def board_as_json(board: Board) -> dict[str, Any]:
    """Not through `board.lines`, whose times and tuples would add a third to the cost of a large board."""
    names = [track.name for track in board.tracks]
    records = board.rows.values_list("team__name", "team__bar", "score", "low", "high", "p_value", "scores")
    return {
        "phase": board.phase.name,
        "view": board.view.value,
        "higher_is_better": board.higher_is_better,
        "rows": [
            {
                "rank": rank,
                "team": team,
                "score": score,
                "interval": None if low is None else [low, high],
                "tied_with_above": is_tie(p_value),
                "eligible": not bar,
                "scores": dict(zip(names, scores, strict=False)),
            }
            for rank, (team, bar, score, low, high, p_value, scores) in enumerate(records, 1)
        ],
    }


def board_as_csv(board: Board) -> HttpResponse:
    names = [track.name for track in board.tracks]
    header = ["rank", "team", "score", "low", "high", "tied_with_above", "eligible", "uploaded_at", *names]
    zone = board.phase.contest.zone
    rows = (
        [
            *(line.rank, line.team, line.score, line.low, line.high, line.tied_with_above, not line.bar),
            line.uploaded_at.astimezone(zone).isoformat(timespec="seconds"),
            *line.scores[: len(names)],
        ]
        for line in board.lines()
    )
    return csv_response(f"{export_name(board)}.csv", header, rows)


def csv_response(filename: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> HttpResponse:
    """With a BOM, without which Excel garbles Chinese."""
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(map(_cell, header))
    writer.writerows(map(_cell, row) for row in rows)
    disposition = content_disposition_header(True, filename) or ""
    return HttpResponse(
        text.getvalue().encode("utf-8-sig"),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": disposition},
    )


def _cell(value: object) -> object:
    """An apostrophe keeps a formula, or a name or telephone number made of digits, as it was typed."""
    if isinstance(value, str) and (value.lstrip().startswith(FORMULA_STARTS) or _is_number(value)):
        return f"'{value}"
    return value


def _is_number(text: str) -> bool:
    return text[:1].isdigit() and text.lower().replace(".", "", 1).replace("e", "", 1).isdigit()
