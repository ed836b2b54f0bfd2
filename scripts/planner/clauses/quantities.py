"""Clauses that give dates and amounts."""

import re

from leitai.webnav.controls import Control
from scripts.planner.clauses.speaker import Clause, Speaker, Value
from scripts.planner.material import PHRASING, FieldSpec


def period(speaker: Speaker, spec: FieldSpec, controls: list[Control], named: bool) -> Clause:
    ids = tuple(control.id for control in controls)
    if spec.kind == "day" and speaker.varies(0.06):
        words, ids = speaker.random.choice(["最近三个月", "近一周", "半年内", "上周"]), ()
    elif spec.kind != "days":
        words = (
            _moment(speaker, "day") + _moment(speaker, "clock")
            if spec.kind == "time"
            else _moment(speaker, spec.kind)
        )
    else:
        shape = speaker.random.choice(
            ["between"] * 4 + ["stretch"] * 4 + ["day", "month", "year", "since", "until", "ends"]
        )
        first, last = _moment(speaker, "day", 2019), _moment(speaker, "day", 2024)
        if shape == "ends" and speaker.in_a_template:
            shape = "between"
        if shape == "ends":
            opening, closing = speaker.random.choice(
                [("开始日期", "结束日期"), ("开始时间为", "结束时间为"), ("起始日期是", "截止日期是")]
            )
            both = [
                opening,
                Value(first, ids[:1]),
                speaker.random.choice(["，", "", "、"]),
                closing,
                Value(last, ids[1:]),
            ]
            return speaker.random.choice([both, both, both[:2], both[3:]])
        words = _moment(speaker, shape).format(a=first, b=last)
        ids = {"since": ids[:1], "until": ids[1:]}.get(shape, ids)
    pattern = (
        speaker.own_or(spec, "named", "named_quantity", "named_quantity")
        if named
        else speaker.own_or(spec, "bare_period")
    )
    lead = "从" if re.search("[到至起]", words[2:]) and speaker.varies(0.25) else ""
    return speaker.frame(pattern, spec, lead, *speaker.quoted(Value(words, ids), 0.03))


def stay(speaker: Speaker, first: Control, last: Control) -> Clause:
    """Two dates for two boxes that the page does not join, such as 入住日期 and 退房日期."""
    ends = [Value(_moment(speaker, "date", year), (box.id,)) for year, box in ((2023, first), (2024, last))]
    return [speaker.random.choice(["", "", "从"]), ends[0], speaker.random.choice("到到至"), ends[1]]


def amount(speaker: Speaker, spec: FieldSpec, controls: list[Control], named: bool) -> Clause:
    ids = tuple(control.id for control in controls)
    unit = spec.holds[0][0] if not named or speaker.chance(0.6) else ""
    low = speaker.random.choice([2, 5, 18, 30, 60, 100, 500, 1.5, 3000])
    spoken = speaker.random.choice(["三", "二十", "五百", "两千"]) if unit and speaker.chance(0.15) else low
    shapes = ["between", "between", "least", "most", "ends"] if spec.kind == "span" else ["exact"]
    shape = speaker.random.choice(shapes)
    if spec.kind == "number" and speaker.varies(0.15):
        shape, ids = speaker.random.choice(["least", "most"]), ()

    def value(shape: str, number: object, own: tuple[str, ...]) -> Value:
        pattern = speaker.random.choice(PHRASING["amounts"].get(shape, ["{a}{u}"]))
        return Value(pattern.format(a=number, b=int(low * 4), u=unit), own)

    if shape == "ends":
        values: Clause = [
            value("least", low, ids[:1]),
            speaker.random.choice(["", "且", "、"]),
            value("most", low * 4, ids[1:]),
        ]
    else:
        values = [
            value(
                shape,
                low if shape == "between" else spoken,
                {"least": ids[:1], "most": ids[1:]}.get(shape, ids),
            )
        ]
    return speaker.frame(
        speaker.own_or(spec, "named", "named_quantity", "named_quantity") if named else "{v}", spec, *values
    )


def _moment(speaker: Speaker, shape: str, year: int = 0) -> str:
    month, day = speaker.random.randint(2, 12), speaker.random.randint(2, 28)
    count = speaker.random.choice([*"一两三五六七十", "3", "7", "30", "十五"])
    return str(speaker.random.choice(PHRASING["periods"][shape])).format(
        Y=year or speaker.random.randint(2015, 2024), M=month, D=day, MM=f"{month:02}", DD=f"{day:02}",
        N=count, h=speaker.random.randint(1, 11), mm=speaker.random.randint(10, 59), a="{a}", b="{b}",
    )  # fmt: skip
