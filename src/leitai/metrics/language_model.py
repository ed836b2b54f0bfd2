"""The share of a file's strings that hold the same JSON value as the answer's."""

import json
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


def _values(array: Array, fault: Fault) -> Iterator[Any]:
    """What each string holds, or NOT_JSON."""
    if array.dtype.kind not in "US":
        raise fault(f"holds values of type {array.dtype}, not strings")
    width = array.dtype.itemsize
    wide = "utf-32-le" if array.dtype.str.startswith("<") else "utf-32-be"
    encoding = wide if array.dtype.kind == "U" else "utf-8"
    for block in blocks(array, max(1, BLOCK_BYTES // max(1, width))):
        # Decoded from its bytes, because NumPy does not check that a file's characters exist.
        data = block.tobytes()
        for index in range(len(block)):
            try:
                text = data[index * width : (index + 1) * width].decode(encoding, "surrogatepass")
                yield _decoder.decode(text.rstrip("\0").removeprefix("\ufeff"))
            except (ValueError, RecursionError):
                yield NOT_JSON


def _answers(answer: Array) -> Iterator[Any]:
    if not answer.size:
        raise AnswerError("is empty")
    for index, value in enumerate(_values(answer, AnswerError)):
        if value is NOT_JSON:
            raise AnswerError(f"is not valid JSON, in string {index + 1}")
        yield value


def equal(first: Any, second: Any) -> bool:
    """As Python's `==`, except that `true` is not 1, and that depth costs no stack."""
    pending = [(first, second)]
    while pending:
        one, other = pending.pop()
        if isinstance(one, dict):
            if not isinstance(other, dict) or one.keys() != other.keys():
                return False
            pending += [(value, other[key]) for key, value in one.items()]
        elif isinstance(one, list):
            if not isinstance(other, list) or len(one) != len(other):
                return False
            pending += zip(one, other, strict=True)
        elif one != other or isinstance(one, bool) != isinstance(other, bool):
            return False
    return True


def statistics(answer: Array, prediction: Array) -> float:
    if prediction.shape != answer.shape and not prediction.size == answer.size == 1:
        raise PredictionError(f"has shape {prediction.shape}, not {answer.shape}")
    longest = max(MAX_CHARACTERS, MAX_GROWTH * _characters(answer))
    if _characters(prediction) > longest:
        raise PredictionError(f"holds a string of more than {longest:,} characters")
    matches, readable = 0, False
    for true, predicted in zip(_answers(answer), _values(prediction, PredictionError), strict=True):
        readable |= predicted is not NOT_JSON
        matches += equal(true, predicted)
    if not readable:
        raise PredictionError("is not valid JSON")
    return matches / answer.size


def missed(answer: Array) -> float:
    for _ in _answers(answer):
        pass
    return 0.0


def reduce(scores: Floats, weights: Floats) -> float:
    return weighted_mean(scores, weights)
