"""A board as JSON and as CSV, and tables in which what users typed stays text."""

import csv
import io
from collections.abc import Iterable, Sequence
from typing import Any

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from leitai.site.contests.board.reading import Board

# A spreadsheet takes a cell that starts with one of these, after any spaces, for a formula.
FORMULA_STARTS = tuple("=+-@＝＋－＠")


def export_name(board: Board) -> str:
    return f"{board.phase.contest.slug}-{slugify(board.phase.name, allow_unicode=True)}-{board.view}"


def board_as_json(board: Board) -> dict[str, Any]:
    names = [track.name for track in board.tracks]
    return {
        "phase": board.phase.name,
        "view": board.view.value,
        "higher_is_better": board.higher_is_better,
        "rows": [
            {
                "rank": line.rank,
                "team": line.team,
                "score": line.score,
                "interval": None if line.low is None else [line.low, line.high],
                "tied_with_above": line.tied_with_above,
                "eligible": not line.bar,
                "scores": dict(zip(names, line.scores, strict=False)),
            }
            for line in board.lines()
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
