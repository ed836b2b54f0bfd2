"""The features of places in one instruction: its tokens, its cuts, and the stretches between them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache

import numpy as np

from leitai.webnav.planner.clauses import Clauses
from leitai.webnav.planner.coverage import accounts, strengths
from leitai.webnav.planner.cues import Cue
from leitai.webnav.planner.encoder import word_ranks
from leitai.webnav.planner.features import (
    COARSE_SHARES,
    COSINES,
    COUNTS,
    GAPS,
    STRONG,
    Part,
    field_features,
    flags,
    match_features,
    steps,
)
from leitai.webnav.planner.fields import Field
from leitai.webnav.planner.frames import Frames
from leitai.webnav.planner.introductions import Introductions
from leitai.webnav.planner.lexicon import FULL_NAME, is_negative, value_tags
from leitai.webnav.planner.reading import Reading
from leitai.webnav.planner.roles import Roles
from leitai.webnav.planner.sentence import Span
from leitai.webnav.planner.surroundings import Surroundings
from leitai.webnav.planner.topics import topical

WORD_FEATURE = "word="

_WORD_RANKS = (1000, 4000, 15_000, 50_000)
# 从, 到 and 关于 each point at a kind of field.
_POINTING = {"from", "to", "about", "by", "not", "contains"}
_POINTED_AT = ("origin", "destination", "keyword", "title", "person", "lower", "upper", "excluding")
# Within these classes the very word matters: 有 may be part of a choice, and 包含 is not.
_TELLING = {"is", "contains", "about", "to", "by", "and", "not", "except", "inside", "already"}
_IN_A_REWORDING = {
    "",
    "not",
    "already",
    "contains",
    "inside",
    "sort",
    "entity",
    "to",
    "from",
    "all",
    "records",
}


class Context:
    """The parts of one reading, each worked out once."""

    def __init__(self, reading: Reading, values: Sequence[Span]) -> None:
        """`values` are the stretches that might be typed into a box."""
        self.reading, self.sentence = reading, reading.sentence
        self._cued = strengths(reading.cues, len(self.sentence))
        self._mentioned = strengths(reading.mentions, len(self.sentence))
        self._accounts = accounts("in_cue", reading.cues), accounts("in_mention", reading.mentions)
        self._counted = [""] * len(self.sentence)
        for kind, spans in (("amount", self.sentence.amounts), ("period", self.sentence.periods)):
            for start, end in spans:
                self._counted[start:end] = [kind] * (end - start)
        joints = [index for index, token in enumerate(self.sentence.tokens) if token.function == "of"]
        self._tail = joints[-1] + 1 if joints else len(self.sentence)
        self._strong_cues = [cue for cue in reading.cues if cue.match.strength >= STRONG]
        self._strong_mentions = [mention for mention in reading.mentions if mention.match.strength >= STRONG]
        self._items_before: dict[int, list[Field]] = defaultdict(list)
        self._items_after: dict[int, list[Field]] = defaultdict(list)
        for mention in self._strong_mentions:
            if self.sentence.symbol(mention.end) == "and":
                self._items_before[mention.end].append(mention.choice.field)
            if self.sentence.symbol(mention.start - 1) == "and":
                self._items_after[mention.start - 1].append(mention.choice.field)
        self._surroundings = Surroundings(reading)
        self.introductions = Introductions(reading)
        self._tags = reading.tags
        self._topical, self._in_topic = topical(reading)
        content = [self._is_content(index) for index in range(len(self.sentence))]
        self._clauses = Clauses(reading, content, self._counted)
        self.start, self.end, self.span = cache(self._start), cache(self._end), cache(self._span)
        self.before, self.after = cache(self._before), cache(self._after)
        self.field, self._token = cache(field_features), cache(self._describe)
        stretches = [*values, *((one.start, one.end) for one in reading.mentions)]
        self.suits, self._roles = self._suits(stretches), Roles(reading, stretches)
        self.frames = Frames(reading, stretches, self._counted)

    def filler(self, index: int) -> Part:
        """A token that is no value: part of a cue, of the request's frame, or of its topic."""
        token = self.sentence.tokens[index]
        return (
            "filler",
            *self._token("filler", index),
            *steps("filler.length", len(token.text), COUNTS[:4]),
            f"filler.cut={token.cut}",
            f"filler.class={token.word_class}",
            f"{WORD_FEATURE}{token.text}",
            *(feature for own in self._accounts for feature in own.get(index, ())),
            *self._led_up_to("filler.cue", index),
            f"filler.previous={self.sentence.symbol(index - 1)}",
            f"filler.next={self.sentence.symbol(index + 1)}",
            *_overlaps("filler.quote", index, index + 1, self.sentence.quotes),
            *self._surroundings.framing(index),
            *self._roles.around("filler.start", index),
            *self._roles.around("filler.end", index + 1),
            *steps("filler.topical", self._topical.get((index, index + 1), 0), COSINES),
            *steps("filler.in_topic", self._in_topic[index], COSINES),
            *(f"filler.{feature}" for feature in self._clauses.beside(index, index + 1)),
            *(self._tags.span("filler.tagged", index, index + 1) if self._tags else ()),
            *flags(filler_in_head=self._clauses.is_in_head(index)),
        )

    def is_loose(self, index: int) -> bool:
        """Whether a token could be one more word of a rewording beside it."""
        inside = 0 <= index < len(self.sentence) and self.sentence.tokens[index].function in _IN_A_REWORDING
        return inside and not self._counted[index] and max(self._cued[index], self._mentioned[index]) < 1

    def _suits(self, spans: Sequence[Span]) -> dict[Span, list[float]]:
        """How much each stretch looks like what each field holds, in twentieths."""
        form = self.reading.form
        texts = [self.sentence.folded(*span) for span in spans]
        cosines = np.round(20 * form.knowledge.kinds.embed(texts) @ form.kinds.T).astype(float) / 20
        return dict(zip(spans, cosines.tolist(), strict=True))

    def _led_up_to(self, name: str, cut: int) -> Part:
        best = next(iter(self.reading.before[cut].values()), None)
        return (
            (f"{name}={best.field.role}", f"{name}.kind={best.match.kind}", *steps(name, best.match.strength))
            if best
            else ()
        )

    def _describe(self, name: str, index: int) -> Part:
        symbol = self.sentence.symbol(index)
        if symbol == "edge":
            return (f"{name}=edge",)
        token = self.sentence.tokens[index]
        return (
            f"{name}={symbol}",
            f"{name}.word={token.text}" if symbol in _TELLING else f"{name}.function={bool(token.function)}",
            f"{name}.in={self._counted[index]}",
            f"{name}.tail={index >= self._tail}",
            *steps(f"{name}.rarity", word_ranks().get(token.text, _WORD_RANKS[-1]), _WORD_RANKS),
            *steps(f"{name}.cued", self._cued[index], COARSE_SHARES[1:]),
            *steps(f"{name}.mentioned", self._mentioned[index], COARSE_SHARES[1:]),
            *self._roles.of(name, (index, index + 1)),
        )

    def _start(self, cut: int) -> Part:
        symbol = self.sentence.symbol
        return (
            f"start={self.sentence.cut(cut)}",
            *self._token("left", cut - 1),
            *self._token("first", cut),
            f"left2={symbol(cut - 2)}",
            *self._roles.around("start", cut),
            *self._led_up_to("left.cue", cut),
            *flags(opening=all(token.function for token in self.sentence.tokens[:cut])),
        )

    def _end(self, cut: int) -> Part:
        rest = self.sentence.tokens[cut:]
        best = next(iter(self.reading.after[cut].values()), None)
        return (
            f"end={self.sentence.cut(cut)}",
            *self._token("right", cut),
            *self._token("last", cut - 1),
            f"right2={self.sentence.symbol(cut + 1)}",
            *self._roles.around("end", cut),
            *(steps("right.cue", best.match.strength) if best else ()),
            *flags(closing=all(token.function for token in rest)),
            *flags(of_follows=any(token.function == "of" for token in rest)),
        )

    def _span(self, start: int, end: int) -> Part:
        sentence = self.sentence
        text, tokens = sentence.folded(start, end), sentence.tokens[start:end]
        return (
            *steps("length", len(text), COUNTS),
            *steps("words", sum(token.cut == "between" for token in tokens), COUNTS),
            *(f"value={tag}" for tag in value_tags(text)),
            *sorted({f"holds={token.symbol}" for token in tokens if token.cut == "between"}),
            *_overlaps("cue", start, end, ((cue.start, cue.end) for cue in self._strong_cues)),
            *_overlaps("mention", start, end, ((one.start, one.end) for one in self._strong_mentions)),
            *_overlaps("period", start, end, sentence.periods),
            *_overlaps("amount", start, end, sentence.amounts),
            *_overlaps("quote", start, end, sentence.quotes),
            *flags(ascii=text.isascii(), only_function=all(token.function for token in tokens)),
            *flags(
                opens_with_code=tokens[0].text.isascii() and not text.isascii(), one_word=text in word_ranks()
            ),
            *flags(follows_content=self._is_content(start - 1), precedes_content=self._is_content(end)),
            *flags(
                cuts_a_name=self._is_a_name(start - 1, end), runs_past_a_name=self._is_a_name(start, end - 1)
            ),
            *flags(joins_names=any(self._ends_a_name(start, cut) for cut in range(start + 1, end))),
            *self._against_a_name(start, end),
            *self._clauses.beside(start, end),
            *steps("topical", self._topical.get((start, end), 0), COSINES),
            *self._roles.of("span", (start, end)),
            *self._roles.edges(start, end),
            *(self._tags.span("tagged", start, end) if self._tags else ()),
            *self._clauses.extent(start, end),
        )

    def _against_a_name(self, start: int, end: int) -> Part:
        """Where a stretch ends if a name starts it: 许军雨带 runs on, and 许军 stops short."""
        first, last = self.sentence.cuts[start], self.sentence.cuts[end]
        name = FULL_NAME.match(self.sentence.text, first)
        return (f"name={min(last - name.end(), 3)},{len(name[0])}",) if name else ()

    def _is_content(self, index: int) -> bool:
        """Whether a token is no function word, and nothing on the form accounts for it."""
        if (
            not 0 <= index < len(self.sentence)
            or self.sentence.tokens[index].function
            or self._counted[index]
        ):
            return False
        return max(self._cued[index], self._mentioned[index]) < STRONG

    def _is_a_name(self, start: int, end: int) -> bool:
        return 0 <= start < end and not {"person", "organisation"}.isdisjoint(
            value_tags(self.sentence.folded(start, end))
        )

    def _ends_a_name(self, start: int, cut: int) -> bool:
        return self.sentence.cut(cut) == "between" and bool(
            {"organisation", "phone", "email", "account", "code"}.intersection(
                value_tags(self.sentence.folded(start, cut))
            )
        )

    def _before(self, cut: int, field: Field) -> Part:
        cues = self.reading.before[cut]
        far = {
            one.match.kind
            for one in self._strong_cues
            if one.field is field and not cut - 4 <= one.end <= cut
        }
        elsewhere = (*(f"named_elsewhere={kind}" for kind in sorted(far)), *self._pointers(cut, field))
        elsewhere += self._list_item("previous", field, self._items_before.get(cut - 1, ()))
        elsewhere += self._surroundings.pointing("lead", cut, field) + self.introductions.of(cut, field)
        if not (cue := cues.get(field)):
            return ("before.none", *elsewhere)
        link = {f"before.link={self.sentence.symbol(index)}" for index in range(cue.end, cut)}
        return (
            *self._cue("before", cue, cues.values()),
            *sorted(link),
            *self._token("before.outer", cue.start - 1),
            f"before.cut={self.sentence.cut(cue.start)}",
            *elsewhere,
        )

    def _list_item(self, name: str, field: Field, neighbours: Sequence[Field]) -> Part:
        return (f"{name}.item={'own' if field in neighbours else 'other'}",) if neighbours else ()

    def _pointers(self, cut: int, field: Field) -> Part:
        word = self.sentence.symbol(cut - 1 - (self.sentence.symbol(cut - 1) == "quote"))
        if word not in _POINTING:
            return ()
        return tuple(f"{word}->{tag}" for tag in _POINTED_AT if tag in field.tags) or (f"{word}->other",)

    def _after(self, cut: int, field: Field) -> Part:
        cues = self.reading.after[cut]
        item = self._list_item("next", field, self._items_after.get(cut, ()))
        item += self._surroundings.pointing("trail", cut, field)
        if not (cue := cues.get(field)):
            return ("after.none", *item)
        link = {f"after.link={self.sentence.symbol(index)}" for index in range(cut, cue.start)}
        return (
            *self._cue("after", cue, cues.values()),
            *sorted(link),
            f"after.outer={self.sentence.symbol(cue.end)}",
            *item,
        )

    def _cue(self, name: str, cue: Cue, cues: Iterable[Cue]) -> Part:
        own = (cue.field, cue.field.lower, cue.field.upper)
        rival = next((other.match.evidence for other in cues if other.field not in own), 0)
        said = self.sentence.folded(cue.start, cue.end)
        return (
            f"{name}.opposite={is_negative(said) != is_negative(cue.match.name)}",
            *match_features(name, cue.match),
            *steps(f"{name}.behind", rival - cue.match.evidence, GAPS),
            *steps(f"{name}.ahead", cue.match.evidence - rival, GAPS),
            *steps(f"{name}.length", len(said), COUNTS[1:4]),
        )


def _overlaps(name: str, start: int, end: int, spans: Iterable[tuple[int, int]]) -> list[str]:
    found = set()
    for first, last in spans:
        if first >= end or last <= start:
            continue
        if first <= start and end <= last:
            found.add("equal" if (first, last) == (start, end) else "inside")
        elif start <= first and last <= end:
            found.add("opens" if first == start else "closes" if last == end else "holds")
        else:
            found.add("crosses")
    return [f"{name}.{relation}" for relation in sorted(found)]
