"""The checkpoint's features, and ways to load and save a model. Put this file in your ZIP."""

import json
import pickle
import re
import unicodedata
import zlib
from collections.abc import Iterable, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

N_FEATURES = 4096
N_CLASSES = 4

HAN = "\u3400-\u9fff\uf900-\ufaff\U00020000-\U000323af"
# Thai, Lao, Myanmar, Khmer, kana and Hangul, in which spaces do not set off the words.
UNSPACED = "\u0e01-\u0eff\u1000-\u109f\u1780-\u17ff\u3041-\u30ff\uac00-\ud7af"
# Accents and vowel signs, which \w leaves out, although Arabic, Hebrew and Indic words are full of them.
MARKS = "\u0300-\u036f\u05b0-\u05bd\u064b-\u065f\u0900-\u0963\u0971-\u0dff"
LETTERS = f"[^\\W_{HAN}{UNSPACED}]"
TOKEN = re.compile(f"[{HAN}]|{LETTERS}+(?:[{MARKS}]+{LETTERS}*)*|[{UNSPACED}]+")
ASCII_TOKEN = re.compile("[a-z0-9]+")  # the same on plain English, and much quicker
UNSPACED_LETTER = re.compile(f"[{UNSPACED}]")


def tokenize(text: str) -> list[str]:
    """Words in lower case; single Chinese characters; overlapping pairs of letters in unspaced scripts."""
    text = unicodedata.normalize("NFKC", text).casefold()
    if text.isascii():
        return ASCII_TOKEN.findall(text)
    runs: list[str] = TOKEN.findall(text)
    if not UNSPACED_LETTER.search(text):
        return runs
    tokens = []
    for run in runs:
        if len(run) > 2 and UNSPACED_LETTER.match(run):
            tokens += [run[start : start + 2] for start in range(len(run) - 1)]
        else:
            tokens.append(run)
    return tokens


@lru_cache(maxsize=2**17)
def bucket(token: str) -> int:
    return zlib.crc32(token.encode()) % N_FEATURES


def vectorize_texts(texts: Iterable[object]) -> NDArray[np.float32]:
    """One row per text: log(1 + count) in each bucket, scaled to length 1."""
    texts = list(texts)
    features = np.zeros((len(texts), N_FEATURES), np.float32)
    for row, text in zip(features, texts, strict=True):
        buckets, counts = np.unique(np.fromiter(map(bucket, tokenize(str(text))), int), return_counts=True)
        weights = np.log1p(counts)
        row[buckets] = weights / np.linalg.norm(weights)
    return features


def softmax(logits: NDArray[Any]) -> NDArray[Any]:
    powers = np.exp(logits - np.max(logits, axis=-1, keepdims=True))
    probabilities: NDArray[Any] = powers / powers.sum(axis=-1, keepdims=True)
    return probabilities


def load_model(model_dir: str | Path) -> dict[str, Any]:
    """The dict in a folder's state.pkl."""
    return dict(pickle.loads(Path(model_dir, "state.pkl").read_bytes()))


def save_model(
    output_dir: str | Path, state: Mapping[str, Any], metadata: Mapping[str, Any] | None = None
) -> str:
    """Write state.pkl, meta.json and a manifest that lists them, and return the manifest's path."""
    folder = Path(output_dir)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "state.pkl").write_bytes(pickle.dumps(dict(state), protocol=4))
    meta = json.dumps(dict(metadata or {}), indent=2, default=lambda value: np.asarray(value).tolist())
    (folder / "meta.json").write_text(meta, encoding="utf-8")
    manifest = folder / "manifest.json"
    manifest.write_text(json.dumps({"format_version": 1, "model_files": ["state.pkl", "meta.json"]}))
    return str(manifest)
