"""One clause of an invented instruction, with what each of its values should set."""

import re
from dataclasses import dataclass
from datetime import date
from random import Random

import rjieba

from leitai.webnav.controls import Control, Kind, OptionPath
from leitai.webnav.planner.lexicon import caption_tags
from leitai.webnav.planner.names import is_any
from scripts.planner.material import PHRASING, FieldSpec, draw

TODAY = date(2023, 6, 14)
_LONG_NAMES = {"company", "hospital", "school", "agency", "phrase", "address"}


@dataclass(frozen=True)
class Value:
    """Words that fill some controls. With no controls, they ask for what the page does not offer."""

    words: str
    controls: tuple[str, ...] = ()
    paths: tuple[OptionPath, ...] = ()
    on: bool = True
    typed: bool = False
    withdrawn: bool = False
    """The 不要A of 不要A，要B, which sets nothing."""


Clause = list[str | Value]


class Speaker:
    """Writes the clauses of one instruction."""

    def __init__(self, random: Random, topic: str) -> None:
        self.random, self.topic = random, topic
        self.page_words: list[str] = []
        self.captions: list[str] = []

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def pick(self, *lists: str) -> str:
        return str(self.random.choice([pattern for name in lists for pattern in PHRASING[name]]))

    def fill(self, pattern: str, caption: str = "") -> str:
        pattern = re.sub(r"\{(word|verb)\}", lambda found: draw(found[1], self.random), pattern)
        return pattern.replace("{t}", self.topic).replace("{c}", caption)

    def frame(self, pattern: str, spec: FieldSpec, *values: str | Value) -> Clause:
        caption = self.random.choice(spec.synonyms) if spec.synonyms and self.chance(0.45) else spec.caption
        if self.chance(0.15):
            # One word of the caption, where no other field has it.
            own = [
                word
                for word in rjieba.cut(spec.caption)
                if len(word) > 1 and sum(word in other for other in self.captions) == 1
            ]
            caption = self.random.choice(own or [caption])
        before, after = self.fill(pattern, caption.removeprefix("请输入")).split("{v}")
        return [before, *values, after]

    def own_or(self, spec: FieldSpec, *lists: str) -> str:
        """One of the field's own clauses, or a general one."""
        return self.random.choice(spec.clauses) if spec.clauses and self.chance(0.4) else self.pick(*lists)

    def say(self, spec: FieldSpec, controls: list[Control], named: bool) -> Clause:
        if spec.kind in ("text", "search"):
            return self._text(spec, controls[0], named)
        if spec.kind in ("number", "span"):
            return self._amount(spec, controls, named)
        if spec.kind == "flag":
            return self._flag(spec, controls)
        if spec.kind in ("one", "many", "tree", "tabs"):
            return self._choice(spec, controls, named)
        return self._period(spec, controls, named)

    def _quoted(self, value: Value, probability: float) -> Clause:
        opening, closing = (self.pick("quotes") if self.chance(probability) else "{v}").split("{v}")
        return [opening, value, closing]

    def _text(self, spec: FieldSpec, control: Control, named: bool) -> Clause:
        pool = self.random.choice(spec.holds)[0]
        words = draw(pool, self.random)
        if pool in _LONG_NAMES and len(words) > 3 and self.chance(0.2):
            # A name that holds a caption or an option, which is not meant as one.
            words = words[:2] + self.random.choice(self.page_words) + words[self.random.choice([2, -2]) :]
        if pool in ("word", "phrase", "product") and named and self.chance(0.08):
            words = self.random.choice(self.page_words) + self.random.choice(
                ["", "8", draw("word", self.random)]
            )
        if "excluding" in caption_tags(spec.caption):
            named = True
        elif self.chance(0.015):
            return self.frame(self.pick("refused_text"), spec, Value(words))
        pattern = self.own_or(spec, "named", "named", "named_text") if named else self.pick("bare_text")
        if named and spec.kind == "text" and self.chance(0.01):
            return self.frame(self.pick("named"), spec, Value("“”", (control.id,), typed=True))
        if not named and pool in ("company", "brand") and self.chance(0.2):
            pattern = self.pick("organisation")
        elif not named and {"keyword", "title"}.intersection(caption_tags(spec.caption)) and self.chance(0.5):
            pattern = self.pick("about")
        elif (
            not named and {"origin", "destination"}.intersection(caption_tags(spec.caption)) and spec.clauses
        ):
            pattern = self.random.choice(spec.clauses)
        return self.frame(
            pattern,
            spec,
            *self._quoted(Value(words, (control.id,), typed=True), 0.4 if pool == "keywords" else 0.14),
        )

    def _chosen(self, words: str, controls: list[Control], paths: list[OptionPath], on: bool = True) -> Value:
        if controls[0].kind in (Kind.SELECT, Kind.TREE):
            return Value(words, (controls[0].id,), tuple(paths))
        return Value(
            words, tuple(control.id for control in controls if (control.caption,) in paths), tuple(paths), on
        )

    def _flag(self, spec: FieldSpec, controls: list[Control]) -> Clause:
        yes = self.chance(0.6)
        words = self.random.choice(spec.holds[not yes])
        if controls[0].kind is Kind.CHECKBOX and self.chance(0.45):
            value = Value(spec.caption, (controls[0].id,), ((spec.caption,),), yes)
            return self.frame(self.pick("switched_on" if yes else "switched_off"), spec, value)
        if controls[0].kind is Kind.CHECKBOX:
            return [Value(words, (controls[0].id,), ((spec.caption,),), yes)]
        answer = "是" if yes else "否"
        if self.chance(0.25):
            return self.frame(
                self.random.choice(["{c}为{v}", "{c}选{v}", "{c}：{v}"]),
                spec,
                self._chosen(answer, controls, [(answer,)]),
            )
        return [self._chosen(words, controls, [(answer,)])]

    def _choice(self, spec: FieldSpec, controls: list[Control], named: bool) -> Clause:
        if controls[0].searchable and self.chance(0.3 if controls[0].options else 1):
            return self._unlisted(spec, controls[0], named)
        offered = [option.text for option in controls[0].options] or [control.caption for control in controls]
        if is_any(offered[0]) and self.chance(0.2):
            words = offered[0] if self.chance(0.7) else self.pick("any_words")
            pattern = self.pick("anything")
            return self.frame(pattern, spec, self._chosen(words, controls, [(offered[0],)]))
        count = self.random.choice([1, 2, 2, 3]) if spec.kind == "many" else 1
        options = self.random.sample(spec.holds, min(count, len(spec.holds)))
        if spec.kind == "tree":
            return self._branch(spec, controls, options[0], named)
        said = [
            self.random.choice(option) if self.chance(0.55) else self._shortened(option[0])
            for option in options
        ]
        if (
            spec.kind != "tabs"
            and self.chance(0.05)
            and said[0][0] not in "不没未无非还"
            and len(spec.holds) > 1
        ):
            return self._negated(spec, controls, options[0][0], said[0])
        values = [
            self._chosen(words, controls, [option[:1]]) for words, option in zip(said, options, strict=True)
        ]
        named = named or len(said[0]) == 1 or said[0].isdigit()
        pattern = (
            self.own_or(spec, "named", "named_choice", "named_choice") if named else self.pick("bare_choice")
        )
        pattern = self.pick("tab") if spec.kind == "tabs" else pattern
        if self.chance(0.2):
            return [piece for value in values for piece in ("、", *self.frame(pattern, spec, value))][1:]
        listed = [
            piece for value in values for piece in (self.pick("list_joints"), *self._quoted(value, 0.04))
        ]
        return self.frame(pattern, spec, *listed[1:])

    def _shortened(self, option: str) -> str:
        """Now and then, a word or the initials of an option that nothing else on the page has."""
        words = rjieba.cut(option)
        if len(words) < 2 or not option.isalpha() or option[0] in "有无是非已未待不" or self.chance(0.7):
            return option
        own = [
            word for word in words if len(word) > 1 and sum(word in other for other in self.page_words) == 1
        ]
        return self.random.choice([*own, *own, "".join(word[0] for word in words)])

    def _unlisted(self, spec: FieldSpec, control: Control, named: bool) -> Clause:
        """An option that the dropdown shows only when it is typed."""
        words = draw("phrase", self.random) if control.options else self.random.choice(spec.holds)[0]
        pattern = self.pick("named", "named_choice") if named or control.options else "{v}"
        return self.frame(pattern, spec, Value(words, (control.id,), typed=True))

    def _negated(self, spec: FieldSpec, controls: list[Control], text: str, words: str) -> Clause:
        if controls[0].kind is Kind.CHECKBOX:
            return self.frame(self.pick("unticked"), spec, self._chosen(words, controls, [(text,)], on=False))
        others = [option[:1] for option in spec.holds if option[0] != text]
        if spec.kind == "one" and (controls[0].group_id or controls[0].options) and self.chance(0.4):
            [other] = self.random.choice(others)
            refusal = [self.random.choice(["不要", "不是", "别选"]), Value(words, withdrawn=True)]
            wish = self.frame(
                self.pick("named", "bare_choice"), spec, self._chosen(other, controls, [(other,)])
            )
            return self.random.choice(
                [[*wish, "，", *refusal], [*wish, "而", *refusal], [*refusal, "，要", *wish]]
            )
        possible = (len(others) == 1 or spec.kind == "many") and (controls[0].group_id or controls[0].options)
        return self.frame(
            self.pick("negated"), spec, self._chosen(words, controls, others) if possible else Value(words)
        )

    def _branch(
        self, spec: FieldSpec, controls: list[Control], option: tuple[str, ...], named: bool
    ) -> Clause:
        path = tuple(option[0].split("/"))
        repeated = sum(other[0].endswith(f"/{path[-1]}") for other in spec.holds) > 1
        if self.chance(0.15):
            path, option = path[: self.random.randint(1, len(path))], option[:1]
        first = (
            self.random.randrange(max(len(path) - 1, 1)) if repeated or self.chance(0.3) else len(path) - 1
        )
        joint = self.random.choice(["", "", "", "的", "/", "下的", "-"])
        values: Clause = []
        for depth in range(first, len(path)):
            words = self.random.choice([path[-1], *option[1:]]) if depth == len(path) - 1 else path[depth]
            values += [joint, self._chosen(words, controls, [path[: depth + 1]])]
        return self.frame(
            self.own_or(spec, "named", "named_choice") if named else self.pick("bare_choice"),
            spec,
            *values[1:],
        )

    def _moment(self, shape: str, year: int = 0) -> str:
        month, day = self.random.randint(2, 12), self.random.randint(2, 28)
        count = self.random.choice([*"一两三五六七十", "3", "7", "30", "十五"])
        return str(self.random.choice(PHRASING["periods"][shape])).format(
            Y=year or self.random.randint(2015, 2024), M=month, D=day, MM=f"{month:02}", DD=f"{day:02}",
            N=count, h=self.random.randint(1, 11), mm=self.random.randint(10, 59), a="{a}", b="{b}",
        )  # fmt: skip

    def _period(self, spec: FieldSpec, controls: list[Control], named: bool) -> Clause:
        ids = tuple(control.id for control in controls)
        if spec.kind == "day" and self.chance(0.06):
            words, ids = self.random.choice(["最近三个月", "近一周", "半年内", "上周"]), ()
        elif spec.kind != "days":
            words = (
                self._moment("day") + self._moment("clock")
                if spec.kind == "time"
                else self._moment(spec.kind)
            )
        else:
            shape = self.random.choice(
                ["between"] * 4 + ["stretch"] * 4 + ["day", "month", "year", "since", "until", "ends"]
            )
            first, last = self._moment("day", 2019), self._moment("day", 2024)
            if shape == "ends":
                opening, closing = self.random.choice(
                    [("开始日期", "结束日期"), ("开始时间为", "结束时间为"), ("起始日期是", "截止日期是")]
                )
                both = [
                    opening,
                    Value(first, ids[:1]),
                    self.random.choice(["，", "", "、"]),
                    closing,
                    Value(last, ids[1:]),
                ]
                return self.random.choice([both, both, both[:2], both[3:]])
            words = self._moment(shape).format(a=first, b=last)
            ids = {"since": ids[:1], "until": ids[1:]}.get(shape, ids)
        pattern = (
            self.own_or(spec, "named", "named_quantity", "named_quantity")
            if named
            else self.pick("bare_period")
        )
        lead = "从" if re.search("[到至起]", words[2:]) and self.chance(0.25) else ""
        return self.frame(pattern, spec, lead, *self._quoted(Value(words, ids), 0.03))

    def _amount(self, spec: FieldSpec, controls: list[Control], named: bool) -> Clause:
        ids = tuple(control.id for control in controls)
        unit = spec.holds[0][0] if not named or self.chance(0.6) else ""
        low = self.random.choice([2, 5, 18, 30, 60, 100, 500, 1.5, 3000])
        spoken = self.random.choice(["三", "二十", "五百", "两千"]) if unit and self.chance(0.15) else low
        shapes = ["between", "between", "least", "most", "ends"] if spec.kind == "span" else ["exact"]
        shape = self.random.choice(shapes)
        if spec.kind == "number" and self.chance(0.15):
            shape, ids = self.random.choice(["least", "most"]), ()

        def value(shape: str, number: object, own: tuple[str, ...]) -> Value:
            pattern = self.random.choice(PHRASING["amounts"].get(shape, ["{a}{u}"]))
            return Value(pattern.format(a=number, b=int(low * 4), u=unit), own)

        if shape == "ends":
            values: Clause = [
                value("least", low, ids[:1]),
                self.random.choice(["", "且", "、"]),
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
        return self.frame(
            self.own_or(spec, "named", "named_quantity", "named_quantity") if named else "{v}", spec, *values
        )
