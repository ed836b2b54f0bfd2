"""What a form says about Chinese in general: which phrases mean the same, and what a field holds."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from random import Random

from leitai.webnav.planner import names
from leitai.webnav.planner.encoder import BLANK
from leitai.webnav.planner.lexicon import fold
from leitai.webnav.planner.roles import ROLES
from scripts.planner.material import CHOICE_KINDS, WHOLE_CLAUSE, FieldSpec, FormSpec, draw, is_a_pool

_DRAWS_FROM_A_POOL = 3
_SAMPLE = 14

Group = tuple[str, ...]
"""A text as a page has it, and then other ways to say it. All are folded."""


@dataclass(frozen=True)
class Wordings:
    options: list[list[Group]]
    """A family for each field, and one for the topic, which may be a tab elsewhere."""
    captions: list[Group]
    frames: list[Group]
    """A caption, and the words that stand next to its value, such as 执导 for 导演."""
    surroundings: list[Group]
    """The same, with a blank where the value stands."""
    contents: list[Group]
    """A caption, and values that its field may hold."""
    topics: list[Group]
    """All the captions with the words for what the form finds, and a blank with values that are none."""
    roles: list[Group]
    """Each of `ROLES`, with phrases that play it."""


def wordings_of(form: FormSpec) -> Wordings:
    random = Random(form.topics[0])
    fields = [(names.plain(field.caption), field) for field in form.fields]
    contents = [group_of(caption, *_contents(field, random)) for caption, field in fields if field.holds]
    values = [value for group in contents for value in group[1:] if not value.isascii()]
    captions = " ".join(caption for caption, field in fields if field.kind != "tabs")
    options = [family for field in form.fields if (family := [*_options(field)])]
    names_of_fields = [group_of(caption, *field.synonyms) for caption, field in fields]
    sides = [fold(side) for field in form.fields for side in _sides(field)]
    chosen = [text for family in options for group in family for text in group]
    players = (
        [side.strip(BLANK) for side in sides if side.endswith(BLANK)],
        [side.strip(BLANK) for side in sides if side.startswith(BLANK)],
        _some([*chain.from_iterable(names_of_fields)], random),
        _some(chosen, random),
        _some(
            [text for field in form.fields if field.kind == "text" for text in _contents(field, random)],
            random,
        ),
        form.topics,
    )
    return Wordings(
        [*options, [group_of(*form.topics)]],
        names_of_fields,
        [
            group_of(caption, *(side.strip(BLANK + "的 ") for side in _sides(field)))
            for caption, field in fields
        ],
        [group_of(caption, *_sides(field)) for caption, field in fields],
        contents,
        [group_of(captions or BLANK, *form.topics), (BLANK, *_some(values, random))],
        [group_of(role, *texts) for role, texts in zip(ROLES, players, strict=True)],
    )


def is_yes_or_no(family: list[Group]) -> bool:
    return len(family) == 2 and family[1][0] == f"不{family[0][0]}"


def _some(texts: list[str], random: Random) -> list[str]:
    return random.sample(texts, min(len(texts), _SAMPLE))


def group_of(*texts: str) -> Group:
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
        yield group_of([*answers, *bare, leaf][0], *others)


def _sides(field: FieldSpec) -> list[str]:
    halves = [re.sub("[“”]", "", clause).split("{v}") for clause in field.clauses]
    return [side for before, after in halves for side in (before + BLANK, BLANK + after) if side != BLANK]


def _contents(field: FieldSpec, random: Random) -> Iterator[str]:
    for item in field.holds:
        if field.kind == "text":
            yield from (draw(item[0], random) for _ in range(_DRAWS_FROM_A_POOL if is_a_pool(item[0]) else 1))
        elif field.kind in CHOICE_KINDS:
            yield from (text.rpartition("/")[2] for text in item)
