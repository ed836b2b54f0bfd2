import re
from datetime import date
from random import Random

import pytest
from cn2an import transform

from leitai.webnav.formats import NodeType
from leitai.webnav.instructions import Phrasing, dates, generate, quantities
from leitai.webnav.instructions.plans import controls_for, plan_for
from leitai.webnav.instructions.voice import Voice
from leitai.webnav.labels import operations_of
from leitai.webnav.sites import load_sites

SITES = load_sites()
HELD_OUT_WORDS = ("劳驾", "筛选条件如下", "那一项选", "封顶", "多谢")


@pytest.fixture(scope="module")
def examples():
    return {
        phrasing: [(site, example) for site in SITES.values() for example in generate(site, 60, 3, phrasing)]
        for phrasing in Phrasing
    }


def text_of(pairs):
    return "\n".join(example.instruction for _, example in pairs)


def wishes(draw, field, count):
    voice = Voice(Random(0), Phrasing.MIXED)
    return {wish.spoken: wish.values for wish in (draw(field, voice) for _ in range(count))}


def test_held_out_phrasings_are_on_the_boards_and_never_in_training(examples):
    training, mixed = text_of(examples[Phrasing.TRAINING]), text_of(examples[Phrasing.MIXED])
    assert [word for word in HELD_OUT_WORDS if word in training] == []
    assert [word for word in HELD_OUT_WORDS if word not in mixed] == []
    assert text_of(examples[Phrasing.HELD_OUT]).count("劳驾") > mixed.count("劳驾")


@pytest.mark.parametrize("phrasing", Phrasing)
def test_no_template_shows_through(examples, phrasing):
    assert re.findall(r".*(?:[{}*=|#]|的的|None).*", text_of(examples[phrasing])) == []


@pytest.mark.parametrize(
    "pattern", ["不要.+，要", "除了.+都要", "不要求", "不包含", "最近两年", "[一二三]千", "年报", "二〇"]
)
def test_training_has_negation_numerals_relative_dates_and_rewordings(examples, pattern):
    assert re.search(pattern, text_of(examples[Phrasing.TRAINING]))


def test_every_field_is_asked_for_in_words_that_hold_its_text(examples):
    for _, example in examples[Phrasing.MIXED]:
        for wish in example.wishes:
            source = example.sources[wish.field.id]
            assert source in example.instruction
            assert wish.spoken in source


def test_many_fields_go_unnamed(examples):
    sources = [
        (wish.field.caption, example.sources[wish.field.id])
        for _, example in examples[Phrasing.TRAINING]
        for wish in example.wishes
        if wish.field.caption
    ]
    assert sum(caption not in source for caption, source in sources) > len(sources) / 2


def test_the_plan_over_the_controls_gives_back_the_label(examples):
    for site, example in examples[Phrasing.MIXED][::3]:
        steps = plan_for(site, example).steps
        assert all(step.control in controls_for(site, example) for step in steps[:1])
        planned = {operation for step in steps for operation in operations_of(step)}
        assert {step.type for step in planned ^ set(example.label.operations)} == {NodeType.BUTTON}


def test_relative_dates_count_by_the_calendar_from_the_competitions_day():
    spans = wishes(dates.days, SITES["mingjing"].field("decided"), 12_000)
    assert spans["最近五个月"] == ("2022-10-15", "2023-03-15")
    assert spans["两年之内"] == ("2021-03-15", "2023-03-15")
    assert spans["近半年"] == ("2022-09-15", "2023-03-15")
    assert spans["最近三周"] == ("2023-02-22", "2023-03-15")
    assert spans["上个月"] == ("2023-02-01", "2023-02-28")
    assert spans["去年"] == ("2022-01-01", "2022-12-31")
    assert spans["2020年上半年"] == ("2020-01-01", "2020-06-30")
    assert all(first <= last <= "2023-03-15" for first, last in spans.values())


def test_coming_days_know_that_the_competitions_day_is_a_wednesday():
    assert date(2023, 3, 15).isoweekday() == 3
    days = wishes(dates.day, SITES["yungui"].field("leave"), 2000)
    assert [days[words][0][5:] for words in ("后天", "本周六", "下周一", "五天后")] == [
        "03-17",
        "03-18",
        "03-20",
        "03-20",
    ]


def test_an_afternoon_hour_is_written_on_the_24_hour_clock():
    moments = wishes(dates.moment, SITES["feiyuan"].field("time"), 1500)
    afternoons = {value[-8:] for words, (value,) in moments.items() if words.endswith("下午两点半")}
    assert afternoons == {"14:30:00"}


def test_the_numbers_that_are_spoken_are_the_ones_in_the_label():
    for spoken, values in wishes(quantities.numbers, SITES["qiju"].field("area"), 300).items():
        assert re.findall(r"\d+", transform(spoken.replace("两", "二"))) == list(filter(None, values))
        if re.search("以上|至少|不低于|不少于", spoken):
            assert values[1] == ""
        if re.search("以下|以内|最多|不超过", spoken):
            assert values[0] == ""
