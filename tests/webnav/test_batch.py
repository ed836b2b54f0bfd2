import csv
import io

import pytest

from leitai.errors import LeitaiError
from leitai.webnav.batch import Journal, as_csv, read_tasks
from tests.judge.making import make_zip

SLOTS = [{"名称": "华远", "状态": "存续"}, {"名称": "北辰"}]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk", "utf-16"])
@pytest.mark.parametrize(
    ("name", "text", "tasks"),
    [
        ("a.txt", '查华远\r\n\r\n{"名称": "北辰"}\r\n', ["查华远", {"名称": "北辰"}]),
        ("a.csv", "名称,状态\n华远,存续\n,\n北辰,\n", SLOTS),
        ("a.CSV", "三月清单;\n名称;状态\n华远;存续\n北辰;\n", SLOTS),
        ("a.tsv", "编号\t指令\n1\t查华远，存续\n", ["查华远，存续"]),
        ("a.csv", "三月清单\n\nInstruction\n查华远\n", ["查华远"]),
        ("a.csv", "sep=;\r名称;状态\r华远;存续\r北辰;\r", SLOTS),
        ("a.csv", "# 三月导出\n# 来源：总部\n名称,状态,,\n华远,存续,,\n北辰,,,\n", SLOTS),
        ("a.csv", "名称\n华远，北京\n北辰\n", [{"名称": "华远，北京"}, {"名称": "北辰"}]),
    ],
)
def test_a_file_is_read_as_people_save_it(tmp_path, encoding, name, text, tasks):
    (tmp_path / name).write_bytes(text.encode(encoding))
    assert read_tasks(tmp_path / name) == tasks


@pytest.mark.parametrize(("text", "cause"), [("\n", "no instruction"), ("查华远\n{名称: 1}", "Line 2")])
def test_a_bad_file_names_its_fault(tmp_path, text, cause):
    (tmp_path / "a.txt").write_text(text, encoding="utf-8")
    with pytest.raises(LeitaiError, match=cause):
        read_tasks(tmp_path / "a.txt")


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.csv", "名称,名称\n华远,北辰\n", "2 columns named"),
        ("a.csv", "名称,状态\n华远,存续\n北辰,注销\n南山,北京,存续\n", "line 4"),
        ("a.csv", '指令\n"查华远\n查北辰\n', "quotation mark"),
    ],
)
def test_a_table_that_would_lose_a_cell_is_refused(tmp_path, name, text, cause):
    (tmp_path / name).write_text(text, encoding="utf-8")
    with pytest.raises(LeitaiError, match=cause):
        read_tasks(tmp_path / name)


def test_a_gbk_table_with_hardly_any_chinese_is_read_and_a_workbook_is_not(tmp_path):
    (tmp_path / "a.csv").write_bytes(("春季\n" + "the north office\n" * 40).encode("gbk"))
    assert read_tasks(tmp_path / "a.csv") == [{"春季": "the north office"}] * 40
    make_zip(tmp_path / "a.xlsx", {"xl/workbook.xml": "<workbook/>" * 50})
    with pytest.raises(LeitaiError, match="a workbook as CSV"):
        read_tasks(tmp_path / "a.xlsx")


def test_a_journal_recalls_what_was_done_and_survives_a_cut_line(tmp_path):
    path, done = tmp_path / "journal", {"status": "submitted", "pressed": "查询"}
    journal = Journal(path, "page")
    for task, record in (("甲", done), ("乙", {"status": "stopped", "pressed": ""})):
        journal.recall(task, "submitted")
        journal.add(task, record)
    path.write_bytes(path.read_bytes() + b'{"url": "pa')

    journal = Journal(path, "page")
    assert [journal.recall(task, "submitted") for task in "甲乙甲"] == [done, None, None]
    journal.add("甲", done)
    journal = Journal(path, "page")
    assert [journal.recall(task, "submitted") for task in "甲甲"] == [done, done]
    assert Journal(path, "another page").recall("甲", "submitted") is None


@pytest.mark.parametrize("text", ["我的笔记", "我的笔记\n"])
def test_another_file_is_never_taken_for_a_journal(tmp_path, text):
    (tmp_path / "notes").write_text(text, encoding="utf-8")
    with pytest.raises(LeitaiError, match="not a journal"):
        Journal(tmp_path / "notes", "page")


def test_a_pages_text_stays_text_in_a_spreadsheet():
    table = {"columns": ["名称", "名称"], "rows": [["=1+1", "-3.5"]]}
    record = {"instruction": "@查", "status": "submitted", "filled": [], "leftover": [], "problems": []}
    (row,) = csv.DictReader(io.StringIO(as_csv([record | {"table": table}])))
    assert (row["instruction"], row["名称"], row["名称_2"]) == ("'@查", "'=1+1", "-3.5")
