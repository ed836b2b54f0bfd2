import json
import zipfile
from datetime import date
from pathlib import Path
from random import Random

import pytest
from typer.testing import CliRunner

import leitai.cli.webnav_planner
from leitai.cli.groups import root
from leitai.errors import LeitaiError
from leitai.webnav.controls import Control, Kind, Option
from leitai.webnav.formats import (
    BoardA,
    BoardB,
    Label,
    NodeType,
    Operation,
    SiteLabels,
    SlottedInstruction,
    read_labels,
    write_board,
    write_labels,
)
from leitai.webnav.planner import load_planner
from leitai.webnav.reward import succeeds

# No label shows 出口活羊, which is much like the topic of every instruction.
NODES = ("出口活羊", "搜索", "知道了", "养殖户", "净重", "品种", "检疫", "产区", "起始日期", "截止日期")
NODE_MAP = {"起始日期": "出栏日期_1", "截止日期": "出栏日期_2"}


def label(farmer, breed, weight, cleared, months):
    """An invented site with habits: its own word for an option, three decimals, and a tree's ancestor."""
    text = f"查{months}个月内出栏的，{farmer}家的{breed}种，{weight}公斤，{'盖过章' * cleared}河套的活羊"
    steps = [
        ("搜索", NodeType.BUTTON),
        ("知道了", NodeType.BUTTON),
        ("养殖户", NodeType.TEXT, farmer),
        ("品种", NodeType.DROPDOWN),
        (breed, NodeType.OPTION),
        ("净重", NodeType.TEXT, f"{weight:.3f}"),
        *[("检疫", NodeType.DROPDOWN), ("合格", NodeType.OPTION)] * cleared,
        ("产区", NodeType.TREE),
        ("北方", NodeType.TREE_OPTION),
        ("河套", NodeType.TREE_OPTION),
        ("出栏日期_1", NodeType.DATE, f"2022-{15 - months:02}-15"),
        ("出栏日期_2", NodeType.DATE, "2023-03-15"),
    ]
    return Label(text, tuple(Operation.on(*step) for step in steps))


NEW = [label("孙海涛", "杜泊", 41.5, True, 5), label("陈静", "滩羊", 38, False, 11)]


def leitai(*arguments):
    return CliRunner().invoke(root, ["webnav", *map(str, arguments)], catch_exceptions=False)


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    folder, random = tmp_path_factory.mktemp("model"), Random(0)
    farmers, breeds = (
        ["王大山", "李秀英", "赵强", "刘建军", "周敏"],
        ["滩羊", "湖羊", "藏羊", "波尔", "萨福克"],
    )
    labels = [
        label(
            random.choice(farmers),
            random.choice(breeds),
            random.randint(40, 99) / 2,
            index % 2,
            random.randint(3, 9),
        )
        for index in range(16)
    ]
    write_labels(folder / "labels.json", [SiteLabels("牧场", tuple(labels))])
    assert "2023-03-15" in leitai("train", folder / "labels.json", "-o", folder / "model").output
    return folder / "model"


def predict(folder, board, *options, name="submission.json"):
    write_board(folder / "input.json", [board])
    assert leitai("predict", folder / "input.json", "-o", folder / name, *options).exit_code == 0
    return read_labels(folder / name)[0].labels


def test_habits_carry_over_to_new_people_and_a_new_option(model, tmp_path):
    board = BoardB("牧场", NODES, tuple(one.instruction for one in NEW), NODE_MAP)
    answers = predict(tmp_path, board, "--model", model)
    assert [set(answer.operations) for answer in answers] == [set(one.operations) for one in NEW]


@pytest.mark.parametrize(
    "stored", sorted(Path(__file__).with_name("releases").iterdir()), ids=lambda path: path.stem
)
def test_a_model_that_an_earlier_release_trained_still_knows_its_site(stored, tmp_path):
    labels = [label("孙海涛", "湖羊", 41.5, True, 5), NEW[1]]
    board = BoardB("牧场", NODES, tuple(one.instruction for one in labels), NODE_MAP)
    answers = predict(tmp_path, board, "--model", stored)
    assert [set(answer.operations) for answer in answers] == [set(one.operations) for one in labels]


def test_a_board_slots_gain_types_ancestors_and_buttons(model, tmp_path):
    slots = {"养殖户": "陈静", "品种": "滩羊", "净重": "38.000", "产区": "河套"}
    slots |= {"出栏日期_1": "2022-04-15", "出栏日期_2": "2023-03-15"}
    board = BoardA("牧场", (SlottedInstruction(NEW[1].instruction, slots),))
    [answer] = predict(tmp_path, board, "--model", model, name="entry.zip")
    assert set(answer.operations) == set(NEW[1].operations)
    assert zipfile.ZipFile(tmp_path / "entry.zip").namelist() == ["submission.json"]


def test_without_a_model_types_are_guessed_from_names(tmp_path):
    names = ("检索", "学生姓名", "性别", "寄宿", "开始日期", "结束日期")
    board = BoardB("学校", names, ("查最近一年性别为女的寄宿的学生，学生姓名是林晓",))
    [answer] = predict(tmp_path, board, "--today", "2024-05-06")
    steps = [
        ("检索", NodeType.BUTTON),
        ("学生姓名", NodeType.TEXT, "林晓"),
        ("性别", NodeType.DROPDOWN),
        ("女", NodeType.OPTION),
        ("寄宿", NodeType.RADIO),
        ("开始日期", NodeType.DATE, "2023-05-06"),
        ("结束日期", NodeType.DATE, "2024-05-06"),
    ]
    assert succeeds(answer, Label("", tuple(Operation.on(*step) for step in steps)))


def test_a_live_page_is_known_by_its_controls(model, filled):
    controls = [
        Control("farmer", Kind.TEXT, "养殖户"),
        Control("weight", Kind.TEXT, "净重"),
        Control("check", Kind.SELECT, "检疫", options=(Option("合格"), Option("待检"))),
    ]
    plan = load_planner(model).plan("查高云家的，40公斤，盖过章的记录", controls, date(2023, 3, 15))
    assert filled(plan) == {"farmer": "高云", "weight": "40.000", "check": ["合格"]}


def test_a_box_that_demonstrations_used_is_preferred_to_its_like(model, filled):
    names = ("农户姓名", "养殖户", "净重", "品种")
    plan = load_planner(model).plan(
        "查王小明家的活羊", [Control(name, Kind.TEXT, name) for name in names], date.today()
    )
    assert filled(plan) == {"养殖户": "王小明"}


def test_a_model_is_plain_json(model):
    assert json.loads(model.read_text("utf-8"))["format"] == 1


def test_labels_are_no_model(model):
    with pytest.raises(LeitaiError, match="not a model"):
        load_planner(model.with_name("labels.json"))


def test_train_does_not_overwrite_its_labels(model):
    labels = model.with_name("labels.json")
    with pytest.raises(LeitaiError, match="would be overwritten"):
        leitai("train", labels, "-o", labels)


def test_empty_labels_teach_nothing(tmp_path):
    (tmp_path / "labels.json").write_text("[]")
    with pytest.raises(LeitaiError, match="nothing to learn"):
        leitai("train", tmp_path / "labels.json", "-o", tmp_path / "model")
