"""The names by which an instruction may call a field or one of its choices."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import rjieba

from leitai.webnav.planner.lexicon import ANY, fold, gist

_PROMPT = re.compile(
    r"^[*\s]*(?:请?(?:输入|选择|填写|键入|录入)|按|根据)?(?:您的|要查询的|要搜索的)?|[\s:*.…?]+$|\s|_\d+$"
)
_BRACKETED = re.compile(r"\((.*?)\)")
_ALTERNATIVES = re.compile("[/、,|#&]|或者?")
_GENERIC_END = re.compile(
    "(?<=..)(?:名称|姓名|名字|关键[字词]|类型|类别|状态|信息|方式|号码|编号|编码|时间|日期|范围|区间|搜索|查询|名|号|地)$"
)
_RANGE_END = re.compile(
    "^(?:开始|起始|结束|截止|终止|最低|最高|最小|最大|从|至|到)|(?:开始|起始|结束|截止|下限|上限|起|止|从|至)(?=$|时间|日期)"
)
_NUMBERING = re.compile(
    r"^[a-z][.、:-]\s?(?=[一-龥])|"
    r"^(?:[a-z]|\d{2,}|\d(?=[.、]))[.、:\s-]*(?=[一-龥]{2})(?![号万元年月天个人分岁米小公以])"
)
_OPTIONAL_END = re.compile(
    "(?<=..)(?:省|市|区|县|(?:壮族|回族|维吾尔)?自治区|特别行政区|信息|状态|中|类|部|订单|查询|院校|高校|企业)$"
)
_PARTS = re.compile("[/#|]| [—–·-] |(?<=[a-z])-|(?<=[一-龥]) +(?=[一-龥])")
_LETTERED = re.compile(r"^[a-z]\d+(?=[一-龥])|(?<=^[a-z]\d)[一-龥]{2,}")
_SWITCH_PROMPT = re.compile("^(?:是否为?|有无|[只仅](?:看|显示|查询?|限)?|包含|包括|显示|含)|状态$")
_SCHOOL_TERM = re.compile(r"(20\d\d)-(20\d\d)(?:-|学年\s?第?)([12一二])(?:学期)?")
_HAN = re.compile("[一-龥]+")
_SHARED_LENGTHS = (2, 3, 4, 5)
_REMEMBERED_TEXTS = 20_000
_QUESTION = re.compile("是否|有无|能否|可否")
_NOT, _DONE = "不", "已"
_YES, _NO = {"是", "有", "yes", "true", "y", "开"}, {"否", "无", "没有", "no", "false", "n", "关"}


class Name(NamedTuple):
    """`kind` tells how the folded `text` came from the caption, since the scorer trusts some ways less."""

    text: str
    kind: str


@lru_cache(_REMEMBERED_TEXTS)
def plain(caption: str) -> str:
    """A caption or placeholder, folded, without its 请输入 and its colon."""
    return _PROMPT.sub("", fold(caption))


def range_stem(caption: str) -> str:
    """What the two ends of a range share: 创建时间 from 创建开始时间."""
    return _RANGE_END.sub("", plain(caption))


def box_unit(caption: str) -> str:
    found = _BRACKETED.search(fold(caption))
    return found[1] if found else ""


def field_names(captions: Iterable[str]) -> tuple[Name, ...]:
    return distinct(name for caption in captions for name in _caption_names(caption))


@lru_cache(_REMEMBERED_TEXTS)
def _caption_names(caption: str) -> tuple[Name, ...]:
    bare = _BRACKETED.sub("", plain(caption))
    parts = _ALTERNATIVES.split(bare)
    names = [Name(bare, "full"), *(Name(part, "part") for part in parts), Name(range_stem(bare), "stem")]
    return *names, *(Name(_GENERIC_END.sub("", part), "core") for part in parts)


@lru_cache(_REMEMBERED_TEXTS)
def choice_names(text: str, caption: str, *, switch: bool) -> tuple[Name, ...]:
    """A choice's own text, its shorter forms, and for 是, 否 and 不限 what they mean under their caption."""
    text = fold(text).strip()
    bare = _NUMBERING.sub("", _BRACKETED.sub("", text)).strip()
    names = [Name(text, "full"), Name(bare, "bare"), Name(_OPTIONAL_END.sub("", bare), "core")]
    names += [Name(part, "part") for part in _BRACKETED.findall(text) if not part.isdigit()]
    names += [Name(part, "part") for part in _PARTS.split(bare) if len(part) > 1]
    names += [Name(part, "part") for part in _LETTERED.findall(text)]
    names += [Name(spelling, "bare") for spelling in _other_spellings(bare)]
    subject = _SWITCH_PROMPT.sub("", plain(caption))
    if switch:
        switched = _SWITCH_PROMPT.sub("", plain(bare))
        names += [Name(switched, "core"), Name(_NOT + switched, "off")]
    if subject and text in _YES:
        names += [Name(prefix + subject, "yes") for prefix in ("", "有", "已", "是")]
        names += [Name(_DONE + shorter, "yes") for shorter in _predicates(subject)]
    elif subject and text in _NO:
        names += [Name(_NOT + own, "no") for own in (subject, *_predicates(subject))]
    elif subject and is_any(text):
        names += [
            Name(shape.format(subject), "any")
            for shape in ("{}不限", "不限{}", "全部{}", "有无{}不限", "无论是否{}", "无论有无{}")
        ]
    return distinct(names)


def _predicates(subject: str) -> list[str]:
    """What a longer question asks: 介入, of 平台是否介入."""
    tails = (_QUESTION.split(subject)[-1], subject[-2:]) if len(subject) > 3 else ()
    return [tail for tail in tails if tail and tail != subject]


def _other_spellings(text: str) -> Iterator[str]:
    """Ⅱ类 is typed as II类, and the school term 2021-2022-1 is the autumn of 2021."""
    yield unicodedata.normalize("NFKC", text).lower()
    if term := _SCHOOL_TERM.fullmatch(text):
        first, last, number = term.groups()
        ordinal, season = ("一", f"{first}年秋") if number in "1一" else ("二", f"{last}年春")
        yield from (f"{first}-{last}学年第{ordinal}学期", f"{season}季学期", season)


def own_parts(texts: Sequence[str], caption: str) -> list[tuple[Name, ...]]:
    """For each choice, what tells it from the others and from the caption, as 总装 does in 总装车间."""
    texts = [fold(text) for text in texts]
    words = {*rjieba.cut(plain(caption))}
    starts = Counter(text[:size] for text in {*texts} for size in _SHARED_LENGTHS)
    ends = Counter(text[-size:] for text in {*texts} for size in (1, *_SHARED_LENGTHS))

    def parts(text: str) -> Iterator[str]:
        for size in range(len(text) - 2, 0, -1):
            if ends[text[-size:]] > 1 + (size == 1) or text[-size:] in words:
                yield text[:-size]
                break
        for size in range(len(text) - 2, 1, -1):
            if starts[text[:size]] > 1 or text[:size] in words:
                yield text[size:]
                break

    found = [[*parts(text)] if _HAN.fullmatch(text) else [] for text in texts]
    uses = Counter([*texts, *chain.from_iterable(found)])
    return [tuple(Name(part, "own") for part in own if uses[part] == 1) for own in found]


def is_any(text: str) -> bool:
    """Whether a choice, such as 全部 or 不限状态, filters nothing."""
    return ANY in gist(fold(text)) or text.strip("- ").startswith("请选择")


def distinct(names: Iterable[Name]) -> tuple[Name, ...]:
    kinds: dict[str, str] = {}
    for text, kind in names:
        kinds.setdefault(text, kind)
    return tuple(Name(text, kind) for text, kind in kinds.items() if gist(text))


def unnumbered(key: str) -> str:
    """The caption in a key such as 日期_2."""
    return re.sub(r"_\d+$", "", key)
