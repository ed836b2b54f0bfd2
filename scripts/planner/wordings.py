"""What a form says about Chinese in general: which phrases mean the same, and what a field holds."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from leitai.webnav.planner import names
from leitai.webnav.planner.lexicon import fold
from scripts.planner.material import CHOICE_KINDS, WHOLE_CLAUSE, FieldSpec, FormSpec, draw, is_a_pool

_DRAWS_FROM_A_POOL = 3

Group = tuple[str, ...]
"""A text as a page has it, and then other ways to say it. All are folded."""


@dataclass(frozen=True)
class Wordings:
    options: list[Group]
    captions: list[Group]
    frames: list[Group]
    """A caption, and the words that stand next to its value, such as 执导 for 导演."""
    contents: list[Group]
    """A caption, and values that its field may hold."""


def wordings_of(form: FormSpec) -> Wordings:
    random = Random(form.topics[0])
    fields = [(names.plain(field.caption), field) for field in form.fields]
    return Wordings(
        [group for field in form.fields for group in _options(field)],
        [_group(caption, *field.synonyms) for caption, field in fields],
        [_group(caption, *_frame_words(field)) for caption, field in fields],
        [_group(caption, *_contents(field, random)) for caption, field in fields if field.holds],
    )


def _group(*texts: str) -> Group:
    return tuple(dict.fromkeys(filter(None, (fold(text).removeprefix(WHOLE_CLAUSE) for text in texts))))


def _options(field: FieldSpec) -> Iterator[Group]:
    """是 and 否 mean nothing by themselves, so their words go to the caption and to its negation."""
    if field.kind == "flag":
        options = [("是", *field.holds[0]), ("否", *field.holds[1])]
    else:
        options = list(field.holds) if field.kind in CHOICE_KINDS else []
    for text, *others in options:
        leaf = text.rpartition("/")[2] if field.kind == "tree" else text
        own = names.choice_names(leaf, field.caption, switch=False)
        answers = [name.text for name in own if name.kind in ("yes", "no")]
        bare = [name.text for name in own if name.kind == "bare"]
        yield _group([*answers, *bare, leaf][0], *others)


def _frame_words(field: FieldSpec) -> list[str]:
    return [side.strip("的“” ") for clause in field.clauses for side in clause.split("{v}")]


def _contents(field: FieldSpec, random: Random) -> Iterator[str]:
    for item in field.holds:
        if field.kind == "text":
            yield from (draw(item[0], random) for _ in range(_DRAWS_FROM_A_POOL if is_a_pool(item[0]) else 1))
        elif field.kind in CHOICE_KINDS:
            yield from (text.rpartition("/")[2] for text in item)
