"""Clauses that fill a text box."""

import rjieba

from leitai.webnav.controls import Control
from leitai.webnav.planner.lexicon import caption_tags
from scripts.planner.clauses.speaker import Clause, Speaker, Value
from scripts.planner.material import FieldSpec, draw, is_a_pool

_LONG_NAMES = {"company", "hospital", "school", "agency", "phrase", "address"}


def text(speaker: Speaker, spec: FieldSpec, control: Control, named: bool) -> Clause:
    pool = speaker.random.choice(spec.holds)[0]
    words = draw(pool, speaker.random)
    if not is_a_pool(pool) and named and speaker.varies(0.5) and speaker.oddly(0.7):
        # A box takes what its caption is given, however unlike its usual values.
        words = draw(speaker.random.choice(["phrase", "word", "proper", "brand"]), speaker.random)
    elif not is_a_pool(pool) and words.isalpha() and len(words) > 3 and speaker.chance(0.25):
        # A name that nobody has heard of, with the ending of one that is known.
        words = draw("coined", speaker.random) + words[2:]
    if pool in _LONG_NAMES and len(words) > 3 and speaker.oddly(0.25):
        # A name that holds a caption or an option, which is not meant as one.
        words = (
            words[:2]
            + speaker.random.choice(speaker.page_words)
            + words[speaker.random.choice([2, -2, len(words)]) :]
        )
    if pool in ("word", "phrase", "product") and named and speaker.oddly(0.1):
        words = speaker.random.choice(speaker.page_words) + speaker.random.choice(
            ["", "8", draw("word", speaker.random)]
        )
    if "keyword" in caption_tags(spec.caption) and speaker.chance(0.12):
        words += speaker.random.choice(["、", "、", "", " "]) + draw(
            speaker.random.choice(spec.holds)[0], speaker.random
        )
    if "excluding" in caption_tags(spec.caption):
        named = True
    elif speaker.varies(0.012):
        return speaker.frame(speaker.pick("refused_text"), spec, Value(words))
    pattern = (
        speaker.own_or(spec, "named", "named", "named_text") if named else speaker.own_or(spec, "bare_text")
    )
    if named and spec.kind == "text" and speaker.varies(0.006):
        return speaker.frame(speaker.pick("named"), spec, Value("“”", (control.id,), typed=True))
    noun = rjieba.cut(spec.caption.removesuffix("名称"))[-1:]
    if noun and len(noun[0]) == 2 and noun[0][-1] not in words and speaker.oddly(0.09):
        pattern = "{v}" + noun[0]
    elif not named and pool in ("company", "brand") and speaker.oddly(0.35):
        pattern = speaker.pick("organisation")
    elif not named and {"keyword", "title"}.intersection(caption_tags(spec.caption)) and speaker.chance(0.5):
        pattern = speaker.pick("about")
    elif not named and {"origin", "destination"}.intersection(caption_tags(spec.caption)) and spec.clauses:
        pattern = speaker.random.choice(spec.clauses)
    return speaker.frame(
        pattern,
        spec,
        *speaker.quoted(Value(words, (control.id,), typed=True), 0.4 if pool == "keywords" else 0.18),
    )
