"""Forms that object to a value, and widgets that need more than a click."""

from datetime import date

import pytest

from leitai.webnav import Navigator
from leitai.webnav.controls import Plan, Step


class Script:
    """A planner that fills boxes by key and chooses the options that are on offer."""

    def __init__(self, wishes):
        self.wishes = wishes

    def plan(self, instruction, controls, today):
        steps, leftover = [], []
        for key, wish in self.wishes.items():
            control = next(control for control in controls if control.key == key)
            if isinstance(wish, str):
                steps.append(Step(control, text=wish, source=key))
            elif set(wish) <= {option.text for option in control.options}:
                steps.append(Step(control, options=tuple((text,) for text in wish)))
            else:
                leftover.append(key)
        return Plan(tuple(steps), tuple(leftover))


def run(tab, submit=True, **wishes):
    return Navigator(date(2023, 3, 15), planner=Script(wishes)).run(tab, "填表", submit)


@pytest.fixture
def scales(tab, widgets):
    tab.goto(widgets + "scales.html")
    return tab


def test_sliders_stars_and_transfer_lists_reach_the_model(scales):
    outcome = run(scales, False, 里程="1237", 价格_1="40", 价格_2="75", 评分="4", 成员=["李四", "王五"])
    model = scales.evaluate("model()")
    assert outcome.reasons == ()
    assert (model["distance"], model["band"], model["stars"]) == (1237, [40, 75], 4)
    assert sorted(model["members"]) == ["李四", "王五"]


def test_a_city_finds_its_province_in_drawn_lists_and_an_open_range_runs_until_today(scales):
    outcome = run(scales, 姓名="张三", 城市=["苏州"], 公告日期_1="2023-01-05")
    model = scales.evaluate("model()")
    assert (outcome.reasons, model["sent"]) == ((), True)
    assert (model["province"], model["city"], model["span"]) == ("江苏", "苏州", ["2023-01-05", "2023-03-15"])


def test_a_value_that_the_page_rejects_is_reported_and_not_sent(scales):
    outcome = run(scales, 手机号="139", 姓名="张三")
    assert (outcome.problems, outcome.pressed) == (("The page rejects 手机号: 号码不对",), "")


def test_a_message_that_answers_the_press_stops_the_run(scales):
    assert run(scales, 手机号="13900001111").problems == ("The page refused the form: 姓名: 请输入姓名",)


@pytest.mark.parametrize(
    ("answer", "refused"),
    [
        ("alert(`请输入证件号`)", True),
        ("toast.textContent = `证件号不能为空`", True),
        ("toast.textContent = `查询成功`", False),
        ("note.textContent = `没有找到记录`", False),
        ("note.textContent = `跌停 3 只`", False),
        ("note.innerHTML = `<a href=rule>企业不得虚假宣传</a>`", False),
    ],
)
def test_only_a_complaint_after_the_press_is_a_refusal(tab, answer, refused):
    tab.set_content(
        f"姓名 <input> <span style=color:red>必须与证件一致</span> <button onclick='{answer}'>查询</button>"
        "<div id=note style=color:red></div><div id=toast style='position:fixed;top:200px'></div>"
    )
    assert run(tab, 姓名="张三").submitted is not refused


def test_a_red_hint_in_a_folded_section_is_no_objection(tab):
    tab.set_content(
        "姓名 <input> <button onclick='more.hidden = false'>展开</button> <button>查询</button>"
        "<p id=more hidden>编号 <input> <span style=color:red>格式如 A01</span></p>"
    )
    assert run(tab, 编号="B07").submitted


def test_a_code_that_looks_like_a_date_stays_in_its_text_box(tab):
    tab.set_content("归档号 <input> <button>查询</button>")
    assert [one.kind.value for one in run(tab, 归档号="2021-07").filled] == ["输入框"]


def test_a_box_that_opening_changes_for_good_is_reported(tab):
    tab.set_content("姓名 <input> 城市 <input readonly onclick='value = `北京`' oninput='click()'>")
    assert "opening it changed" in run(tab, 姓名="张三").problems[0]


def test_a_choice_that_cannot_be_taken_back_is_reported_after_a_new_plan(tab):
    class SecondThoughts:
        def plan(self, instruction, controls, today):
            job = next(control for control in controls if control.key == "职业")
            return Plan((), ("别的",)) if job.value else Plan((Step(job, options=(("记者",),)),), ("别的",))

    tab.set_content(
        "职业 <input id=job readonly onclick='menu.hidden = !menu.hidden'> "
        "<input id=more hidden placeholder=单位>"
        "<ul id=menu hidden style=position:absolute "
        "onclick='job.value = event.target.textContent; hidden = true; more.hidden = false'>"
        "<li>医生<li>记者</ul>"
    )
    assert "Could not take a step back" in Navigator(planner=SecondThoughts()).run(tab, "填表").problems[0]


def test_a_list_that_a_choice_fills_is_read_even_when_the_plan_seemed_whole(tab):
    class Content(Script):
        def plan(self, instruction, controls, today):
            return Plan(super().plan(instruction, controls, today).steps)

    tab.set_content(
        "分馆 <select onchange='room.add(new Option(`文献室`))'><option><option>中心馆</select>"
        "书库 <select id=room><option></select>"
    )
    Navigator(planner=Content({"分馆": ["中心馆"], "书库": ["文献室"]})).run(tab, "填表", submit=False)
    assert tab.input_value("#room") == "文献室"


def test_words_taken_for_the_current_tab_may_be_a_caption_under_another(tab, forms):
    class Misled:
        def plan(self, instruction, controls, today):
            if box := next((control for control in controls if control.key == "车次"), None):
                return Plan((Step(box, text="G12", source="车次G12"),))
            current = next(control for control in controls if control.purpose and control.checked)
            return Plan((Step(current),), ("G12",))

    tab.goto(forms + "tabs.html")
    outcome = Navigator(planner=Misled()).run(tab, "车次G12", submit=False)
    assert (outcome.reasons, tab.input_value("[name=train]")) == ((), "G12")


@pytest.mark.parametrize(("takes_more", "train"), [(True, "G12"), (False, "")])
def test_a_doubt_is_settled_only_by_a_tab_whose_form_takes_more(tab, forms, takes_more, train):
    class Unsure:
        def plan(self, instruction, controls, today):
            if box := next((control for control in controls if control.key == "车次"), None):
                return Plan((Step(box, text="G12", source="车次G12"),) * takes_more)
            return Plan(doubts=("G12 may fit no control.",))

    tab.goto(forms + "tabs.html")
    outcome = Navigator(planner=Unsure()).run(tab, "车次G12", submit=False)
    assert (outcome.ok, tab.input_value("[name=train]")) == (takes_more, train)


@pytest.mark.parametrize("stays_open", [True, False])
def test_a_fold_is_read_again_under_another_tab(tab, stays_open):
    class Person:
        def plan(self, instruction, controls, today):
            self.boxes = [control.key for control in controls if control.purpose is None]
            wanted = (control for control in controls if control.key in ("个人", "籍贯"))
            return Plan(tuple(Step(one, text="" if one.purpose else "苏州", source="籍贯") for one in wanted))

    tab.set_content(
        "<button role=tab aria-selected=true>企业</button><button role=tab aria-selected=false>个人</button>"
        "<div class=panel><p>名称 <input><p class=more hidden>法人 <input></div>"
        "<div class=panel hidden><p>姓名 <input><p class=more hidden>籍贯 <input id=home></div>"
        "<button onclick='fold(each(`.more`)[0].hidden)'>高级查询</button><button>查询</button>"
        """<script>
        const each = (selector) => [...document.querySelectorAll(selector)];
        const fold = (open) => each(".more").forEach((part) => (part.hidden = !open));
        for (const [place, tab] of each("[role=tab]").entries()) tab.onclick = () => {
          each("[role=tab]").forEach((one) => (one.ariaSelected = one === tab));
          each(".panel").forEach((panel, at) => (panel.hidden = at !== place));
          if (!window.staysOpen) fold(false);
        };
        </script>"""
    )
    tab.evaluate("value => window.staysOpen = value", stays_open)
    planner = Person()
    outcome = Navigator(planner=planner).run(tab, "籍贯苏州的个人", submit=False)
    assert (outcome.reasons, tab.input_value("#home"), planner.boxes) == ((), "苏州", ["姓名", "籍贯"])
