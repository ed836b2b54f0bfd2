"""The whole phrase that leads up to a value, against each caption.

A field's best cue may be a word that several captions share. In 填报日期为…, only the whole phrase tells
上报日期 from 发生日期, and only the whole of 代理人为… shows that it names neither 申请人 nor 发明人.
"""

import numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.process import cdist

from leitai.webnav.planner.encoder import Floats
from leitai.webnav.planner.features import COARSE_SHARES, COSINES, GAPS, Part, flags, steps
from leitai.webnav.planner.fields import Field
from leitai.webnav.planner.reading import Reading
from leitai.webnav.planner.sentence import Sentence

_LINKS = {"is", "space", "quote", "contains", "inside"}
_STATING = {"is", "space"}
_BEFORE_A_PHRASE = {"edge", "stop", "then", "of", "and", "ask", "please", "by", "is", "space", "quote"}
_BEFORE_A_PHRASE |= {"bracket", "digits", "what"}
_LONGEST_LINK = 3
_LONGEST_PHRASE = 8


class Introductions:
    def __init__(self, reading: Reading) -> None:
        sentence, form = reading.sentence, reading.form
        self._found = [_introduction(sentence, cut) for cut in range(len(sentence) + 1)]
        phrases = [phrase for phrase, _ in self._found]
        vectors = form.knowledge.meanings.embed(phrases)
        meanings = vectors @ form.caption_meanings.T
        letters = cdist(phrases, form.captions, scorer=Indel.normalized_similarity)
        telling = vectors @ form.telling_captions.T
        distinct = [field.index for field in form.fields if not field.lower]
        self._measures = [
            (name, own.tolist(), _leaders(own[:, distinct]), thresholds)
            for name, own, thresholds in (
                ("meaning", meanings, COSINES),
                ("letters", letters, COARSE_SHARES),
                ("telling", telling, COSINES),
            )
        ]

    def of(self, cut: int, field: Field) -> Part:
        phrase, stated = self._found[cut]
        if not phrase:
            return ()
        features = [*flags(introduced=True, stated=stated)]
        for measure, values, leaders, thresholds in self._measures:
            name, own = f"{'stated' if stated else 'introduced'}.{measure}", values[cut][field.index]
            second, best = leaders[cut]
            features += (
                *steps(name, own, thresholds),
                *steps(f"{name}.behind", best - own, GAPS),
                *steps(f"{name}.ahead", own - second, GAPS),
            )
        return tuple(features)

    def unmatched(self, cut: int) -> Part:
        """For a value that fits no field: how near any caption comes."""
        phrase, stated = self._found[cut]
        if not (phrase and stated):
            return ()
        nearest = (steps(f"stray.{name}", best[cut][1], levels) for name, _, best, levels in self._measures)
        return ("stray.stated", *(feature for own in nearest for feature in own))


def _leaders(values: Floats) -> list[list[float]]:
    """Each row's second best and best."""
    return list(np.sort(np.pad(values, ((0, 0), (2, 0))))[:, -2:].tolist())


def _introduction(sentence: Sentence, cut: int) -> tuple[str, bool]:
    """The phrase before a cut, and whether a word such as 为 stands between."""
    end = cut
    while end > cut - _LONGEST_LINK and sentence.symbol(end - 1) in _LINKS:
        end -= 1
    start = end
    while (
        sentence.symbol(start - 1) not in _BEFORE_A_PHRASE
        and sentence.cuts[end] - sentence.cuts[start - 1] <= _LONGEST_PHRASE
    ):
        start -= 1
    start += start < end - 1 and sentence.symbol(start) == "all"
    stated = any(sentence.symbol(index) in _STATING for index in range(end, cut))
    return sentence.folded(start, end), stated
