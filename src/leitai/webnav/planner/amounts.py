"""Numbers as people write them: 两万五, 1.7kg, 100到200万, 不超过三十岁."""

import re
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from functools import lru_cache

import cn2an

HAN_DIGITS = "零〇一二两三四五六七八九十"
RANGE_WORDS = r"\s*(?:到|至|~|—+|–|-{1,2})\s*"

_SCALES = {"": 1, "千": 10**3, "k": 10**3, "万": 10**4, "w": 10**4, "百万": 10**6, "千万": 10**7, "亿": 10**8}
_SCALES["个亿"] = _SCALES["亿"]
_COUNTED = [
    *"人个件次条分天页台张笔家名间层套份辆箱位晚度%倍星折字集册本项亩寸码股桌座",
    *(
        "美元",
        "毫米",
        "毫克",
        "千卡",
        "学分",
        "学时",
        "课时",
        "人次",
        "平方公里",
    ),
    *("mm", "kb", "mb", "gb", "tb", "px"),
]
# Each unit by what it measures, and by its size in the smallest unit of that measure.
_UNITS: dict[str, tuple[str, int]] = {
    **dict.fromkeys(("元", "块", "块钱", "人民币"), ("money", 1)),
    **dict.fromkeys(("克", "g"), ("mass", 1)),
    **dict.fromkeys(("公斤", "千克", "kg"), ("mass", 1000)),
    **dict.fromkeys(("公里", "千米", "km"), ("length", 100_000)),
    **dict.fromkeys(("厘米", "cm"), ("length", 1)),
    **dict.fromkeys(("平方米", "平米", "平方", "平", "m2", "㎡"), ("area", 1)),
    **dict.fromkeys(("岁", "周岁"), ("age", 1)),
    **{"斤": ("mass", 500), "吨": ("mass", 10**6), "米": ("length", 100)},
    **{"个月": ("months", 1), "年": ("months", 12), "分钟": ("minutes", 1), "小时": ("minutes", 60)},
    **{"毫升": ("volume", 1), "ml": ("volume", 1), "升": ("volume", 1000)},
    **{"毫秒": ("seconds", 1), "ms": ("seconds", 1), "秒": ("seconds", 1000)},
    **{"瓦": ("power", 1), "千瓦": ("power", 1000), "kw": ("power", 1000)},
    **{unit: (unit, 1) for unit in _COUNTED},
    **dict.fromkeys(("个小时", "个钟头"), ("minutes", 60)),
    **dict.fromkeys(("周", "个星期"), ("天", 7)),
    **dict.fromkeys(("毫安", "毫安时", "mah"), ("charge", 1)),
    **{"个人": ("人", 1), "英寸": ("寸", 1)},
}
_HEADS = {"人", "个", "个人", "名", "位"}
_MONTH = 30
_UNIT = "|".join(sorted(_UNITS, key=len, reverse=True))
_SCALE = r"(?:百万|千万|万|个?亿|千(?![克米瓦卡])|[kw](?![a-z]))"
_FIGURES = r"(?<![\da-z_.])(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?(?!\d)"
_SPELLED = (
    rf"[{HAN_DIGITS}](?:[{HAN_DIGITS}百]|千(?![克米瓦卡])|[万亿](?=[{HAN_DIGITS}]))*(?:点[{HAN_DIGITS}]+)?"
)
_TENTHS = rf"(?:\d\d?|[{HAN_DIGITS[2:-1]}]{{1,2}})(?![\d{HAN_DIGITS}年月日号点]|{_UNIT})"
_AT_LEAST = (
    "大于等于|大于或等于|不低于|不少于|不小于|大于|超过|高于|多于|至少|(?<![不未])满|最少|最低|起码|>=|≥|>"
)
_AT_MOST = (
    "小于等于|小于或等于|不超过|不高于|不大于|不多于|[没别]超过|不要超过|小于|低于|少于|"
    "不到|不足|不满|至多|最多|最高|<=|≤|<"
)


def _quantity(name: str) -> str:
    number = rf"(?P<{name}>(?:(?<![\da-z])-)?{_FIGURES}|{_SPELLED}|半(?=年|小时|个月|斤|天))"
    # 1万5, 一米八 and 九块九 go on in tenths.
    tenths = rf"(?:(?<=[万米块])(?P<{name}_tenths>{_TENTHS}))?"
    return (
        rf"(?:[¥$]|百分之)?{number}\s?(?P<{name}_scale>{_SCALE})?(?P<{name}_unit>{_UNIT})?{tenths}(?![a-z_])"
    )


_AMOUNT = re.compile(
    rf"(?:(?P<least>{_AT_LEAST})|(?P<most>{_AT_MOST}))?\s?{_quantity('a')}"
    rf"(?:(?:{RANGE_WORDS}|[和与](?=[^,的]{{1,9}}之间)){_quantity('b')}(?:之间|以内|范围内|区间)?"
    r"|(?P<above>[及或]?以上|[往朝]上|打底|起步?)|(?P<below>[及或]?以下|[往朝]下|以内|之内|内|封顶))?"
)
_BOX_UNIT = re.compile(rf"(?P<scale>{_SCALE})?(?P<unit>{_UNIT})?")
# A longer row of figures is a code.
_LONGEST_NUMBER = 13


class Bound(StrEnum):
    """Which ends of a stretch of numbers or of time are given."""

    EXACT = "exact"
    BOTH = "both"
    LOWER = "lower"
    UPPER = "upper"


@dataclass(frozen=True)
class Amount:
    """A number or a range of numbers at `start:end` of a text. `low` and `high` include 万 and the like."""

    start: int
    end: int
    bound: Bound
    low: Decimal | None
    high: Decimal | None
    unit: str
    scaled: bool

    @property
    def measure(self) -> str:
        return _UNITS[self.unit][0] if self.unit else ""

    def in_unit_of(self, other: "Amount") -> tuple[Decimal | None, Decimal | None] | None:
        """Both ends as another amount counts, unless that measures something else."""
        ours, theirs = (_UNITS.get(one.unit, ("", 1)) for one in (self, other))
        if not (self.unit and other.unit) or {self.unit, other.unit} <= _HEADS:
            return self.low, self.high
        ours, theirs = (
            ("天", size * _MONTH) if name == "months" else (name, size) for name, size in (ours, theirs)
        )
        low, high = (None if end is None else end * ours[1] / theirs[1] for end in (self.low, self.high))
        return (low, high) if ours[0] == theirs[0] else None

    def written(self, number: Decimal, box_unit: str) -> str:
        """One of the ends in figures, in the unit of a box. A bare number is in that unit already."""
        scale, unit = read_unit(box_unit)
        if self.scaled or self.unit:
            number /= scale
        return format(_converted(number, self.unit, unit).normalize(), "f")


def _converted(number: Decimal, unit: str, wanted: str) -> Decimal:
    """A number in another unit, if both measure the same thing."""
    same = unit and wanted and _UNITS[unit][0] == _UNITS[wanted][0]
    return number * _UNITS[unit][1] / _UNITS[wanted][1] if same else number


def read_unit(text: str) -> tuple[int, str]:
    """Split a unit such as 万元 into its scale and the rest. One that is not known gives (1, "")."""
    found = _BOX_UNIT.fullmatch(text)
    return (_SCALES[found["scale"] or ""], found["unit"] or "") if found else (1, "")


def measure_of(unit: str) -> str:
    return _UNITS.get(read_unit(unit)[1], ("", 1))[0]


def are_incommensurable(first: str, second: str) -> bool:
    """Whether two measures are such as mass and length. Things that are counted have many words."""
    return first != second and {first, second}.isdisjoint(("", *_COUNTED))


@lru_cache(4096)
def read_number(text: str) -> Decimal | None:
    """The value of figures or of Chinese numerals, or None when they make no number."""
    if len(text) > _LONGEST_NUMBER:
        return None
    if text.isascii():
        return Decimal(text.replace(",", ""))
    try:
        return Decimal(str(cn2an.cn2an(text, "smart")))
    except (ValueError, KeyError):
        return None


def find_amounts(text: str) -> list[Amount]:
    """Every amount in a text that `lexicon.fold` has been through."""
    return [amount for found in _AMOUNT.finditer(text) if (amount := _amount(found))]


def _number(found: re.Match[str], name: str) -> Decimal | None:
    whole = Decimal("0.5") if found[name] == "半" else read_number(found[name])
    figures = "".join(str(read_number(figure)) for figure in found[f"{name}_tenths"] or "")
    return whole + Decimal(f"0.{figures}") if whole and figures else whole


def _amount(found: re.Match[str]) -> Amount | None:
    first, second = _number(found, "a"), _number(found, "b" if found["b"] else "a")
    if first is None or second is None:
        return None
    first_scale, second_scale = (_SCALES[found[name] or ""] for name in ("a_scale", "b_scale"))
    low: Decimal | None = first * first_scale
    high = low
    if found["b"]:
        # 100到200万 shares its scale, and 5000到1万 does not.
        shares_scale = first_scale == 1 and not found["a_unit"] and first <= second
        bound, low, high = Bound.BOTH, first * second_scale if shares_scale else low, second * second_scale
        low = low and _converted(low, found["a_unit"] or "", found["b_unit"] or "")
    elif found["least"] or found["above"]:
        bound, high = Bound.LOWER, None
    elif found["most"] or found["below"]:
        bound, low = Bound.UPPER, None
    else:
        bound = Bound.EXACT
    unit = found["b_unit"] or found["a_unit"] or "%" * ("百分之" in found[0])
    start = found.start() + len(found[0]) - len(found[0].lstrip())
    end = found.start() + len(found[0].rstrip())
    scaled = max(first_scale, second_scale) > 1 or bool(set(found["a"]) & set("万亿"))
    return Amount(start, end, bound, low, high, unit, scaled)
