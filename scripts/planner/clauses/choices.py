"""Clauses that pick options, plainly or by negation."""

import re
from dataclasses import replace

import rjieba

from leitai.webnav.controls import Control, Kind, OptionPath
from leitai.webnav.planner.lexicon import caption_tags
from leitai.webnav.planner.names import is_any
from scripts.planner.clauses.speaker import Clause, Speaker, Value
from scripts.planner.material import CHOICE_KINDS, OWN_TABS, WHOLE_CLAUSE, FieldSpec, draw

_THING = re.compile("(?<=..)(?:查询|管理|搜索|检索|列表|信息|记录|明细|档案|公告|公示|大厅|中心|库)$")


def choice(speaker: Speaker, spec: FieldSpec, controls: list[Control], named: bool) -> Clause:
    if controls[0].searchable and (speaker.varies(0.3) or not controls[0].options):
        return _unlisted(speaker, spec, controls[0], named)
    if is_any(first := _first_option(controls)) and speaker.varies(0.07):
        words = first if speaker.chance(0.6) else speaker.pick("any_words")
        return speaker.frame(
            speaker.pick("anything"), spec, replace(_chosen(words, controls, [(first,)]), idle=True)
        )
    count = speaker.random.choice([1, 2, 2, 3]) if spec.kind == "many" else 1
    options = speaker.random.sample(spec.holds, min(count, len(spec.holds)))
    wholes = [[text[1:] for text in option if text.startswith(WHOLE_CLAUSE)] for option in options]
    options = [tuple(text for text in option if not text.startswith(WHOLE_CLAUSE)) for option in options]
    if spec.kind == "tree":
        return _branch(speaker, spec, controls, options[0], named)
    if any(wholes) and speaker.varies(speaker.freedom / 2):
        said = [speaker.one_of(whole or option) for whole, option in zip(wholes, options, strict=True)]
        return _listed(speaker, said, options, controls)
    if spec.kind == "many" and (controls[0].group_id or controls[0].options) and speaker.varies(0.08):
        rest = [option[:1] for option in spec.holds if option[0] != options[0][0]]
        return speaker.frame(
            speaker.pick("all_but"), spec, _chosen(speaker.random.choice(options[0]), controls, rest)
        )
    said = [
        speaker.one_of(option[1:])
        if option[1:] and speaker.chance(0.85 * speaker.freedom)
        else _shortened(speaker, option[0])
        for option in options
    ]
    if (
        spec.kind != "tabs"
        and "excluding" not in caption_tags(spec.caption)
        and speaker.varies(0.08)
        and said[0][0] not in "不没未无非还"
        and len(spec.holds) > 1
    ):
        return _negated(speaker, spec, controls, options[0][0], said[0])
    values = [_chosen(words, controls, [option[:1]]) for words, option in zip(said, options, strict=True)]
    named = named or len(said[0]) == 1 or said[0].isdigit()
    pattern = (
        speaker.own_or(spec, "named", "named_choice", "named_choice")
        if named
        else speaker.own_or(spec, "bare_choice")
    )
    pattern = speaker.pick("tab") if spec.kind == "tabs" else pattern
    if speaker.varies(0.2) and speaker.oddly(0.8):
        return [piece for value in values for piece in ("、", *speaker.frame(pattern, spec, value))][1:]
    return speaker.frame(pattern, spec, *_listed(speaker, said, options, controls))


def unfiltered(speaker: Speaker, spec: FieldSpec, controls: list[Control]) -> Clause:
    """Words such as 颜色随便, which pick 不限 if there is such an option, and otherwise nothing."""
    words, first = speaker.fill(speaker.pick("no_filter"), spec.caption), _first_option(controls)
    offered = spec.kind in CHOICE_KINDS and is_any(first)
    return [replace(_chosen(words, controls, [(first,)]), idle=True) if offered else words]


def _first_option(controls: list[Control]) -> str:
    return controls[0].options[0].text if controls[0].options else controls[0].caption


def as_topic(speaker: Speaker, spec: FieldSpec, controls: list[Control]) -> Value:
    """An option as the thing that is sought, such as 航班 for the tab 机票."""
    own = spec.caption == OWN_TABS and speaker.chance(0.75)
    text, *others = spec.holds[0] if own else speaker.random.choice(spec.holds)
    nouns = [other for other in others if not other.startswith(WHOLE_CLAUSE)]
    words = speaker.one_of(nouns) if nouns and speaker.chance(speaker.freedom + 0.1) else text
    if spec.kind == "tabs" and speaker.chance(0.35):
        words = _THING.sub("", words) + speaker.pick("things")
    return replace(_chosen(words, controls, [(text,)]), idle=spec.kind == "tabs")


def flag(speaker: Speaker, spec: FieldSpec, controls: list[Control]) -> Clause:
    yes = speaker.chance(0.6)
    words = speaker.one_of(spec.holds[not yes])
    words = words.removeprefix(WHOLE_CLAUSE)
    if controls[0].kind is Kind.CHECKBOX and speaker.varies(0.35):
        value = Value(spec.caption, (controls[0].id,), ((spec.caption,),), yes)
        return speaker.frame(speaker.pick("switched_on" if yes else "switched_off"), spec, value)
    if controls[0].kind is Kind.CHECKBOX:
        return [Value(words, (controls[0].id,), ((spec.caption,),), yes)]
    answer = "是" if yes else "否"
    if speaker.varies(0.25):
        return speaker.frame(
            speaker.random.choice(["{c}为{v}", "{c}选{v}", "{c}：{v}"]),
            spec,
            _chosen(answer, controls, [(answer,)]),
        )
    return [_chosen(words, controls, [(answer,)])]


def _chosen(words: str, controls: list[Control], paths: list[OptionPath], on: bool = True) -> Value:
    if controls[0].kind in (Kind.SELECT, Kind.TREE):
        return Value(words, (controls[0].id,), tuple(paths))
    return Value(
        words, tuple(control.id for control in controls if (control.caption,) in paths), tuple(paths), on
    )


def _listed(
    speaker: Speaker, said: list[str], options: list[tuple[str, ...]], controls: list[Control]
) -> Clause:
    values = [_chosen(words, controls, [option[:1]]) for words, option in zip(said, options, strict=True)]
    return [
        piece for value in values for piece in (speaker.pick("list_joints"), *speaker.quoted(value, 0.05))
    ][1:]


def _shortened(speaker: Speaker, option: str) -> str:
    """Now and then, a word or the initials of an option that nothing else on the page has."""
    words = rjieba.cut(option)
    if len(words) < 2 or not option.isalpha() or option[0] in "有无是非已未待不" or not speaker.oddly(0.35):
        return option
    own = [
        word for word in words if len(word) > 1 and sum(word in other for other in speaker.page_words) == 1
    ]
    return speaker.random.choice([*own, *own, "".join(word[0] for word in words)])


def _unlisted(speaker: Speaker, spec: FieldSpec, control: Control, named: bool) -> Clause:
    """An option that the dropdown shows only when it is typed."""
    words = draw("phrase", speaker.random) if control.options else speaker.random.choice(spec.holds)[0]
    pattern = speaker.pick("named", "named_choice") if named or control.options else "{v}"
    return speaker.frame(pattern, spec, Value(words, (control.id,), typed=True))


def _negated(speaker: Speaker, spec: FieldSpec, controls: list[Control], text: str, words: str) -> Clause:
    if controls[0].kind is Kind.CHECKBOX and (speaker.chance(0.5) or not controls[0].group_id):
        return speaker.frame(speaker.pick("unticked"), spec, _chosen(words, controls, [(text,)], on=False))
    others = [option[:1] for option in spec.holds if option[0] != text]
    if (
        controls[0].kind is not Kind.CHECKBOX
        and (controls[0].group_id or controls[0].options)
        and speaker.chance(0.6)
    ):
        return _corrected(speaker, spec, controls, text, words)
    possible = (len(others) == 1 or spec.kind == "many") and (controls[0].group_id or controls[0].options)
    return speaker.frame(
        speaker.pick("negated"), spec, _chosen(words, controls, others) if possible else Value(words)
    )


def _corrected(speaker: Speaker, spec: FieldSpec, controls: list[Control], text: str, words: str) -> Clause:
    """Refuse the option `text` in some `words`, and ask for another."""
    other, *others = speaker.random.choice([option for option in spec.holds if option[0] != text])
    path = tuple(other.split("/")) if spec.kind == "tree" else (other,)
    rewordings = [one for one in others if not one.startswith(WHOLE_CLAUSE)]
    said = rewordings[0] if rewordings and speaker.chance(speaker.freedom / 2) else path[-1]
    before, between, after = re.split("{[vx]}", pattern := speaker.pick("corrected"))
    values = [_chosen(said, controls, [path]), Value(words, withdrawn=True)]
    first, second = values if pattern.index("{v}") < pattern.index("{x}") else values[::-1]
    return speaker.frame(before + "{v}" + after, spec, first, speaker.fill(between, spec.caption), second)


def _branch(
    speaker: Speaker, spec: FieldSpec, controls: list[Control], option: tuple[str, ...], named: bool
) -> Clause:
    path = tuple(option[0].split("/"))
    repeated = sum(other[0].endswith(f"/{path[-1]}") for other in spec.holds) > 1
    if speaker.varies(0.05) and not repeated and len(spec.holds) > 1:
        return _corrected(speaker, spec, controls, option[0], path[-1])
    if speaker.chance(0.12):
        path, option = path[: speaker.random.randint(1, len(path))], option[:1]
    first = (
        speaker.random.randrange(max(len(path) - 1, 1)) if repeated or speaker.chance(0.3) else len(path) - 1
    )
    joint = speaker.random.choice(["", "", "", "", "的", "的", "/", "下的", "-", "里的", "下面的", "中的"])
    values: Clause = []
    for depth in range(first, len(path)):
        words = speaker.one_of([path[-1], *option[1:]]) if depth == len(path) - 1 else path[depth]
        values += [joint, _chosen(words, controls, [path[: depth + 1]])]
    return speaker.frame(
        speaker.own_or(spec, "named", "named_choice") if named else speaker.own_or(spec, "bare_choice"),
        spec,
        *values[1:],
    )
