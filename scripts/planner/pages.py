"""An invented field as the controls of a page, in one of the ways that pages show such a field."""

from collections.abc import Sequence
from random import Random

from leitai.webnav.controls import Control, Kind, Option, Purpose
from scripts.planner.material import FieldSpec

_RANGE_CAPTIONS = [("开始日期", "结束日期"), ("起始时间", "截止时间"), ("开始时间", "结束时间")]
_DATE_FORMATS = {"day": "%Y-%m-%d", "month": "%Y-%m", "year": "%Y", "time": "%Y-%m-%d %H:%M:%S"}


def show(spec: FieldSpec, random: Random) -> list[Control]:
    identity = f"{spec.kind}:{spec.caption}"
    if spec.kind == "text":
        caption = f"请输入{spec.caption}" if random.random() < 0.15 else spec.caption
        return [
            Control(
                identity,
                Kind.TEXT,
                caption,
                placeholder=random.choice(["", "请输入", f"请输入{spec.caption}"]),
            )
        ]
    if spec.kind == "search":
        return [Control(identity, Kind.SELECT, spec.caption, searchable=True)]
    if spec.kind in _DATE_FORMATS:
        kind = Kind.TEXT if random.random() < 0.2 else Kind.DATE
        return [
            Control(identity, kind, spec.caption, date_format=random.choice(["", _DATE_FORMATS[spec.kind]]))
        ]
    if spec.kind == "number":
        unit = random.choice(["", spec.holds[0][0]])
        return [Control(identity, Kind.TEXT, spec.caption, unit=unit, numeric=random.random() < 0.4)]
    if spec.kind in ("days", "span"):
        return _range(identity, spec, random)
    if spec.kind == "flag":
        if spec.caption.startswith("是否") and random.random() < 0.7:
            return _choices(identity, spec, ["是", "否"], random)
        return [Control(identity, Kind.CHECKBOX, spec.caption)]
    texts = [option[0] for option in spec.holds]
    if spec.kind == "tabs":
        return [
            Control(f"{identity}:{text}", Kind.BUTTON, text, group_id=identity, purpose=Purpose.TAB)
            for text in texts
        ]
    if spec.kind == "tree":
        return [
            Control(identity, Kind.TREE, spec.caption, options=_tree([text.split("/") for text in texts]))
        ]
    return _choices(identity, spec, texts, random)


def _range(identity: str, spec: FieldSpec, random: Random) -> list[Control]:
    dates = spec.kind == "days"
    ends = random.choice(_RANGE_CAPTIONS) if dates else (f"最低{spec.caption}", f"最高{spec.caption}")
    captions = ends if random.random() < 0.25 else (spec.caption, spec.caption)
    hints = random.choice([ends, ("", "")])
    kind, unit = (
        (Kind.DATE, "") if dates else (Kind.TEXT, random.choice(["", spec.holds[0][0], spec.holds[0][0]]))
    )
    return [
        Control(identity, kind, captions[0], placeholder=hints[0], unit=unit, range_end=f"{identity}:end"),
        Control(f"{identity}:end", kind, captions[1], placeholder=hints[1], unit=unit, range_start=identity),
    ]


def _choices(identity: str, spec: FieldSpec, texts: list[str], random: Random) -> list[Control]:
    many = spec.kind == "many"
    if not many and random.random() < 0.45:
        texts = [random.choice(["全部", "不限", "不限", "所有"]), *texts]
    if random.random() < 0.6:
        caption = spec.caption if random.random() < 0.93 or spec.kind == "flag" else "请选择"
        searchable = random.random() < 0.2 and spec.kind != "flag"
        texts = [] if searchable and random.random() < 0.35 else texts
        return [
            Control(
                identity,
                Kind.SELECT,
                caption,
                options=tuple(map(Option, texts)),
                multiple=many,
                searchable=searchable,
            )
        ]
    group = spec.caption if random.random() < 0.65 or spec.kind == "flag" else ""
    together = bool(group) or random.random() < 0.5
    kind = Kind.CHECKBOX if many else Kind.RADIO
    return [
        Control(f"{identity}:{text}", kind, text, group=group, group_id=identity * together) for text in texts
    ]


def _tree(paths: Sequence[Sequence[str]]) -> tuple[Option, ...]:
    roots = dict.fromkeys(path[0] for path in paths)
    return tuple(
        Option(root, _tree([path[1:] for path in paths if path[0] == root and path[1:]])) for root in roots
    )
