import json
import zipfile
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from leitai.webnav import jsonfile
from leitai.webnav.formats import (
    BoardA,
    BoardB,
    Label,
    NodeType,
    Operation,
    SiteLabels,
    SlottedInstruction,
    read_board,
    read_labels,
    write_board,
    write_labels,
)
from leitai.webnav.jsonfile import FormatError

SEARCH = {"dom_type": "按钮", "value": "", "action": "点击"}
PAGES = [
    {
        "page_source": "沧澜资讯",
        "instruction_detail": [
            {
                "instruction": "查回购公告",
                "key-value": {
                    "查询": SEARCH,
                    "标题": {"dom_type": "输入框", "value": "回购", "action": "输入"},
                },
            }
        ],
    }
]
OPERATIONS = (Operation.on("查询", NodeType.BUTTON), Operation.on("标题", NodeType.TEXT, "回购"))
SITES = [SiteLabels("沧澜资讯", (Label("查回购公告", OPERATIONS),))]

operations = st.builds(Operation.on, st.text(), st.sampled_from(NodeType), st.text())
labels = st.builds(Label, st.text(), st.lists(operations, unique_by=lambda step: step.key).map(tuple))
sites = st.builds(SiteLabels, st.text(), st.lists(labels, max_size=3).map(tuple), st.none() | st.dates())


def test_labels_are_written_in_the_competitions_shape(tmp_path):
    write_labels(tmp_path / "labels.json", SITES)
    assert json.loads((tmp_path / "labels.json").read_bytes()) == PAGES


@given(st.lists(sites, max_size=2), st.sampled_from(["labels.json", "entry.zip"]))
def test_any_labels_come_back_as_they_were_written(tmp_path_factory, written, name):
    path = tmp_path_factory.mktemp("labels") / name
    write_labels(path, written)
    assert read_labels(path) == written


def test_a_recording_keeps_its_day(tmp_path):
    write_labels(tmp_path / "labels.json", [SiteLabels("站", (), date(2024, 2, 29))])
    assert json.loads((tmp_path / "labels.json").read_bytes())[0]["today"] == "2024-02-29"


@pytest.mark.parametrize(
    "board",
    [
        BoardA("站", (SlottedInstruction("查年报", {"类别": ["年报"], "确认": "", "代码": "000010"}),)),
        BoardB("站", ("查询", "起始日期"), ("查年报",), {"起始日期": "日期_1"}),
    ],
)
def test_the_reader_tells_the_two_boards_apart(tmp_path, board):
    write_board(tmp_path / "board.json", [board])
    assert read_board(tmp_path / "board.json") == [board]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk", "utf-16"])
@pytest.mark.parametrize("escaped", [False, True])
def test_a_file_reads_alike_however_windows_saved_it(tmp_path, encoding, escaped):
    text = json.dumps(PAGES, ensure_ascii=escaped, indent=4).replace("\n", "\r\n")
    (tmp_path / "submission.json").write_bytes(text.encode(encoding))
    assert read_labels(tmp_path / "submission.json") == read_labels(tmp_path) == SITES


def test_a_zipped_folder_from_a_mac_is_read(tmp_path):
    with zipfile.ZipFile(tmp_path / "entry.ZIP", "w") as archive:
        archive.writestr("mine/submission.json", json.dumps(PAGES))
        archive.writestr("__MACOSX/mine/._submission.json", b"\0\5")
    assert read_labels(tmp_path / "entry.ZIP") == SITES


def detail(entries):
    return json.dumps(
        [{"page_source": "站", "instruction_detail": [{"instruction": "查", "key-value": entries}]}]
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[{"page_source": "站",\n "instruction_detail": [}]', "line 2, column 25"),
        ("", "line 1, column 1, where it ends"),
        ("```json\n[]\n```", "line 1, column 1, where it has '```json'"),
        ("{}", "at the top level: Input should be a valid list"),
        ('[{"page_source": "站"}]', '[0]["instruction_detail"]: This is missing'),
        (detail({"查询": ""}), '[0]["instruction_detail"][0]["key-value"]["查询"]: Input should be'),
        (detail({"查询": SEARCH | {"dom_type": "按键"}}), '["查询"]["dom_type"]: Input should be \'链接\''),
        (detail({"查询": SEARCH | {"value": 10}}), '["查询"]["value"]: Input should be a valid string'),
        (detail({"\ud800": 1}), '["key-value"]'),
        ("[" * 100_000, "nests too deeply"),
    ],
)
def test_a_fault_is_reported_with_its_place(tmp_path, text, message):
    (tmp_path / "submission.json").write_text(text, encoding="utf-8")
    with pytest.raises(FormatError) as caught:
        read_labels(tmp_path / "submission.json")
    assert message.encode() in str(caught.value).encode()


@pytest.mark.parametrize(
    ("name", "method", "message"),
    [
        ("result.json", zipfile.ZIP_STORED, "must hold one submission.json"),
        ("submission.json", zipfile.ZIP_BZIP2, "standard ZIP"),
    ],
)
def test_a_zip_that_will_not_do_says_why(tmp_path, name, method, message):
    with zipfile.ZipFile(tmp_path / "entry.zip", "w", method) as archive:
        archive.writestr(name, "[]")
    with pytest.raises(FormatError, match=message):
        read_labels(tmp_path / "entry.zip")


def test_a_truncated_zip_is_called_damaged(tmp_path):
    path = tmp_path / "entry.zip"
    write_labels(path, SITES)
    path.write_bytes(path.read_bytes()[:-30])
    with pytest.raises(FormatError, match="damaged"):
        read_labels(path)


def test_a_zip_that_inflates_past_the_limit_is_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "entry.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("submission.json", b" " * (jsonfile.MAX_FILE_MB * 2**20 + 1))
    with pytest.raises(FormatError, match="more than 64 MB"):
        read_labels(tmp_path / "entry.zip")


def test_spaces_around_the_b_boards_names_make_no_difference(tmp_path):
    padded = BoardB("站", (" 查 询", "起始日期\u3000"), ("查年报 ",), {" 起始日期": "日期_1\t"})
    write_board(tmp_path / "board.json", [padded])
    clean = BoardB("站", ("查 询", "起始日期"), ("查年报 ",), {"起始日期": "日期_1"})
    assert read_board(tmp_path / "board.json") == [clean]
