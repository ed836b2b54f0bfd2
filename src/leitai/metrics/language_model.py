"""The share of a file's strings that hold the same JSON value as the answer's."""

import json
import sys
from collections.abc import Iterator
from typing import Any, NoReturn

from leitai.metrics.arrays import AnswerError, Array, Fault, Floats, PredictionError, blocks, weighted_mean

BLOCK_BYTES = 2**20
# A predicted string may be this long, or so many times as long as the answer's, whichever is more.
MAX_CHARACTERS = 1_000_000
MAX_GROWTH = 8
NOT_JSON = object()


def _refuse(constant: str) -> NoReturn:
    raise ValueError(f"{constant} is not JSON")


_decoder = json.JSONDecoder(parse_constant=_refuse)


def _characters(array: Array) -> int:
    return array.dtype.itemsize // (4 if array.dtype.kind == "U" else 1)


def _texts(array: Array, fault: Fault) -> Iterator[str]:
    if array.dtype.kind not in "US":
        raise fault(f"holds values of type {array.dtype}, not strings")
    for block in blocks(array, max(1, BLOCK_BYTES // max(1, array.dtype.itemsize))):
        if array.dtype.kind == "S":
            yield from (text.decode(errors="surrogateescape") for text in block.tolist())
        elif block.view(f"{block.dtype.byteorder}u4").max() <= sys.maxunicode:
            yield from block.tolist()
        else:
            # NumPy does not check that a file's characters exist.
            raise fault("holds a character that Unicode lacks")


def _parsed(text: str) -> Any:
    try:
        return _decoder.decode(text.removeprefix("\ufeff"))
    except (ValueError, RecursionError):
        return NOT_JSON


def _answers(answer: Array) -> Iterator[tuple[str, Any]]:
    if not answer.size:
        raise AnswerError("is empty")
    for number, text in enumerate(_texts(answer, AnswerError), 1):
        if (value := _parsed(text)) is NOT_JSON:
            raise AnswerError(f"is not valid JSON, in string {number}")
        yield text, value


def _booleans_agree(first: Any, second: Any) -> bool:
    """Whether two values that Python calls equal still are when `true` is not 1."""
    pending = [(first, second)]
    while pending:
        one, other = pending.pop()
        if isinstance(one, dict):
            pending += [(value, other[key]) for key, value in one.items()]
        elif isinstance(one, list):
            pending += zip(one, other, strict=True)
        elif isinstance(one, bool) != isinstance(other, bool):
            return False
    return True


def statistics(answer: Array, prediction: Array) -> float:
    if prediction.shape != answer.shape and not prediction.size == answer.size == 1:
        raise PredictionError(f"has shape {prediction.shape}, not {answer.shape}")
    longest = max(MAX_CHARACTERS, MAX_GROWTH * _characters(answer))
    if _characters(prediction) > longest:
        raise PredictionError(f"holds a string of more than {longest:,} characters")
    matches, readable = 0, False
    for (true_text, true), text in zip(_answers(answer), _texts(prediction, PredictionError), strict=True):
        predicted = true if text == true_text else _parsed(text)
        readable |= predicted is not NOT_JSON
        if true == predicted:
            both = true_text + text
            matches += ("true" not in both and "false" not in both) or _booleans_agree(true, predicted)
    if not readable:
        raise PredictionError("is not valid JSON")
    return matches / answer.size


def missed(answer: Array) -> float:
    for _ in _answers(answer):
        pass
    return 0.0


def reduce(scores: Floats, weights: Floats) -> float:
    return weighted_mean(scores, weights)
