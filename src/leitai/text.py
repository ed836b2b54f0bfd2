"""Turns the bytes of a file that someone saved into text."""

import io
import math

from charset_normalizer import from_bytes

UNICODE = ("utf_8", "utf_16", "utf_32")  # PowerShell writes UTF-16
# What Notepad and Excel call ANSI. A reader that allows both gets a guess, which a few words can mislead.
CHINESE, WESTERN = "gb18030", "cp1252"
MAX_CHAOS = 0.2  # the detector's measure of text that looks garbled


def encoding_of(content: bytes, *legacy: str) -> str | None:
    """One of Unicode's or of the `legacy` encodings, or None."""
    matches = from_bytes(
        content, cp_isolation=[*UNICODE, *legacy], threshold=math.inf, preemptive_behaviour=False
    )
    # Valid UTF-8 is no accident, even where it makes tidier Chinese: é would be read as 茅.
    if any("utf_8" in match.could_be_from_charset for match in matches):
        return "utf_8_sig"
    best = matches.best()
    return best.encoding if best and (best.chaos <= MAX_CHAOS or best.bom) else None


def decode(content: bytes, *legacy: str) -> str | None:
    """With no byte-order mark, and with every kind of line end as \\n. None, if it is not such text."""
    encoding = encoding_of(content, *legacy)
    return encoding and io.TextIOWrapper(io.BytesIO(content), encoding).read()
