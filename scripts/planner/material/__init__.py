"""The invented forms, values and phrasings from which the planner learns. A model wrote them all.

In `forms/`, a line `= topic|other word` opens a form, and `> ` starts a whole instruction with `{caption}`
in place of each value. Any other line is a field:

    KIND caption|another word for it|a clause with {} for the value : what it holds

`text` holds values, or pools from `values.toml`. `one`, `many`, `tabs` and `tree` hold options, each as
`text|rewording|=whole clause`. `flag` holds the words for yes and for no. `number` and `span`, a range, hold
a unit. `days` is a range of dates, and `day`, `month`, `year` and `time` are one.

In `thesaurus/`, a line holds meanings that are easily confused, each as `text|rewording|rewording`.
`sites/` holds simulated sites, in the format of the challenge's own.

`practice/` is kept from all that the networks' exercises know of words, so it is as strange to them as a new
site. It holds more `sites/`, and `spoken/` instructions in the format of `cases.py`.
"""

import re
import string
import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from random import Random

import rjieba

from leitai.webnav.planner.encoder import word_ranks
from leitai.webnav.planner.lexicon import FUNCTION_WORDS

_FOLDER = Path(__file__).parent
_VALUES = tomllib.loads((_FOLDER / "values.toml").read_text("utf-8"))
_CHARACTERS = {"#": string.digits, "@": string.ascii_uppercase, "%": string.ascii_lowercase}
_COMMON_WORDS = 20_000

SITES = _FOLDER / "sites"
PRACTICE = _FOLDER / "practice"
WHOLE_CLAUSE = "="
OWN_TABS = "版块"
"""The caption of tabs whose first is named after the form itself."""
DATE_KINDS = {"days", "day", "time", "month", "year"}
CHOICE_KINDS = {"one", "many", "tree", "tabs"}

PHRASING = tomllib.loads((_FOLDER / "phrasing.toml").read_text("utf-8"))


@dataclass(frozen=True)
class FieldSpec:
    kind: str
    caption: str
    synonyms: tuple[str, ...]
    clauses: tuple[str, ...]
    """Whole ways to say it, with {v} for the value."""
    holds: tuple[tuple[str, ...], ...]
    """Pools, a unit or options. An option's text is followed by its rewordings."""


@dataclass(frozen=True)
class FormSpec:
    topics: tuple[str, ...]
    fields: tuple[FieldSpec, ...]
    templates: tuple[str, ...] = ()


@cache
def forms() -> list[FormSpec]:
    blocks = re.split(r"^= ", _text_of("forms"), flags=re.M)[1:]
    return [_form(*filter(None, block.splitlines())) for block in blocks]


def thesaurus() -> list[list[tuple[str, ...]]]:
    return [_items(line) for line in _text_of("thesaurus").splitlines() if line]


def _text_of(folder: str) -> str:
    return "\n".join(path.read_text("utf-8") for path in sorted((_FOLDER / folder).glob("*.txt")))


def _items(line: str) -> list[tuple[str, ...]]:
    return [tuple(item.split("|")) for item in line.split()]


def _form(topics: str, *lines: str) -> FormSpec:
    fields = tuple(_field(line) for line in lines if line[0] not in ">#")
    return FormSpec(tuple(topics.split("|")), fields, tuple(line[2:] for line in lines if line[0] == ">"))


def _field(line: str) -> FieldSpec:
    head, _, holds = line.partition(" :")
    kind, names = head.split(maxsplit=1)
    caption, *others = names.split("|")
    synonyms = tuple(other for other in others if "{}" not in other)
    clauses = tuple(other.replace("{}", "{v}") for other in others if "{}" in other)
    return FieldSpec(kind, caption, synonyms, clauses, tuple(_items(holds)))


@cache
def words_of_class(*tags: str) -> list[str]:
    words = (
        word for word in list(word_ranks())[:_COMMON_WORDS] if len(word) > 1 and word not in FUNCTION_WORDS
    )
    return [word for word in words if rjieba.tag(word)[0][1] in tags]


@cache
def _characters() -> list[str]:
    """Each character as often as common words hold it, less those that only join words."""
    return [one for word in list(word_ranks())[:_COMMON_WORDS] for one in word if one not in "的是为不没"]


def is_a_pool(name: str) -> bool:
    return name.partition("+")[0] in ("word", "character", *_VALUES["parts"], *_VALUES["pools"])


def draw(pool: str, random: Random) -> str:
    """An invented value. What names no pool is a value itself, with _ for a space."""
    if not is_a_pool(pool):
        return pool.replace("_", " ") if not pool.isascii() else pool
    if "+" in pool:
        pool, ending = pool.split("+")
        return draw(pool, random) + ending
    if pool == "word":
        return random.choice(words_of_class("n", "vn", "nz"))
    if pool == "character":
        return random.choice(_characters())
    if pool in _VALUES["parts"]:
        return str(random.choice(_VALUES["parts"][pool].split()))
    return re.sub(
        r"\{(\w+)\}|[#@%]",
        lambda found: draw(found[1], random) if found[1] else random.choice(_CHARACTERS[found[0]]),
        random.choice(_VALUES["pools"][pool]),
    )


def nonsense_field(random: Random) -> FieldSpec:
    """A field of random words, which only its spelling can match."""
    stem = draw("word", random)
    if random.random() < 0.1:
        return FieldSpec(
            "text", stem + random.choice(["名称", "关键字", "名"]), (), (), ((f"proper+{stem}",),)
        )
    if random.random() < 0.35:
        ending, pool = random.choice(
            [("名称", "phrase"), ("编号", "code"), ("", "word"), ("人", "person"), ("号", "digits")]
        )
        return FieldSpec("text", stem + ending, (), (), ((pool,),))
    if random.random() < 0.25:
        yes, no = random.choice([("有", "无"), ("是", "非"), ("已", "未")])
        return FieldSpec(
            "one", stem, (), (), ((yes + stem,), (no + stem, ("不是" if yes == "是" else "没有") + stem))
        )
    ending = random.choice(["", "", draw("word", random)])
    options = {
        draw(random.choice(["word", "word", "phrase"]), random) + ending for _ in range(random.randint(2, 9))
    }
    said = [(option, option.removesuffix(ending)) for option in sorted(options)]
    caption = stem + random.choice(["", "类型", "类别", "状态"])
    return FieldSpec(random.choice(["one", "one", "many"]), caption, (), (), tuple(said))
