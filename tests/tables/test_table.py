import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from leitai.tables import TableError, read_columns

ROWS = [["name", "email"], ["张三", "a@example.org"], ['Lee, "Jo"', "b@example.org"], ["韩梅梅", ""]]


def written(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def read(content, names=("name", "email")):
    columns = read_columns(content if isinstance(content, bytes) else content.encode(), names)
    return [list(row) for row in zip(*(columns[name] for name in names), strict=True)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk", "utf-16"])
@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_encoding_separator_and_line_ending_do_not_matter(encoding, separator, ending):
    assert read(written(ROWS, delimiter=separator, lineterminator=ending).encode(encoding)) == ROWS[1:]


@pytest.mark.parametrize(
    "text",
    [
        " Name , E-Mail \n Jo , j@x \n",
        "email,age,name\nj@x,3,Jo",
        "\n,\nname,email\n\n , \nJo,j@x\n,\n\n",
        "Class 3, autumn term\nExported; today\n\nname,email\nJo,j@x\n",
        "sep=;\nname;email\nJo;j@x\n",
        "name,email,,\nJo,j@x,,\n",
        'name, email\n"Jo", "j@x"\n',
        "name，email\nJo，j@x\n",
    ],
)
def test_a_file_as_people_save_it_reads_as_the_clean_one(text):
    assert read(text) == [["Jo", "j@x"]]


@pytest.mark.parametrize("name", ["é", "Ã©â€™", "😀±§¶"])
def test_valid_utf_8_is_read_as_utf_8_however_odd_it_looks(name):
    assert read(f"name,email\n{name},\n{name},\n") == [[name, ""]] * 2


def test_windows_western_text_is_read():
    assert read("name,email\nJosé,a\nMüller,b\n".encode("cp1252")) == [["José", "a"], ["Müller", "b"]]


def test_a_few_gbk_names_among_long_addresses_are_not_taken_for_western_letters():
    rows = [["春季", "the.north.office.of.the.school@mail.university.example.org"]] * 3
    assert read(("name,email\n" + "".join(f"{a},{b}\n" for a, b in rows)).encode("gbk")) == rows


@pytest.mark.parametrize("encoding", ["utf-8", "gbk"])
def test_the_encoding_may_show_only_far_into_the_file(encoding):
    assert read(("name,email\n" + "Jo,j@x\n" * 30_000 + "张三,李四\n").encode(encoding))[-1] == [
        "张三",
        "李四",
    ]


def test_long_quoted_text_crosses_chunks_and_keeps_its_line_numbers():
    rows = [
        [f'{number}; "said"\n\n' + "word, word\n" * (number * 997 % 20_000) + "end", "x"]
        for number in range(30)
    ]
    columns = read_columns(written([ROWS[0], *rows]).encode(), ["name"])
    assert columns["name"] == [row[0] for row in rows]
    assert columns.lines[-1] == 2 + sum(row[0].count("\n") + 1 for row in rows[:-1])


def test_one_column_needs_no_separator():
    assert read("name\nJo Lee\n\nAl\n", ["name"]) == [["Jo Lee"], ["Al"]]


def test_columns_may_be_optional_or_go_by_other_names():
    columns = read_columns("姓名\n张三\n".encode(), ["name"], ["email"], aliases={"name": ["姓名"]})
    assert (columns["name"], columns["email"], columns.lines) == (["张三"], [""], [2])


@given(
    st.lists(st.lists(st.text('ab ,;\t|"\n1.é', max_size=6), min_size=2, max_size=2), max_size=8),
    st.sampled_from(",;\t|"),
)
def test_whatever_the_csv_module_writes_is_read_back(rows, separator):
    expected = [[cell.strip() for cell in row] for row in rows if "".join(row).strip()]
    assert read(written([ROWS[0], *rows], delimiter=separator)) == expected


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (b"", "is empty"),
        (b"name,mail\nJo,j\n", "no column named 'email'.*'name', 'mail'"),
        (b"name,email,Name\n", "2 columns named 'name'"),
        (b"name,email\nJo\nLee, Jo,j@x\n", "line 3: the row has 3 cells"),
        (b'name,email\nAl,a\n"Jo,j@x\nBo,b\n', "line 3: a cell opens with a quotation mark"),
        (b"PK\x03\x04", "workbook"),
        (b"name,email\n" + b"x" * 3_000_000, "line 2: the row has more than"),
        (("name,email\n" + "张三,a\n" * 20_000).encode() + "张三,a\n".encode("gbk"), "mixes encodings"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_names_the_cause(content, complaint):
    with pytest.raises(TableError, match=complaint):
        read(content)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(TableError, match=r"roster\.csv cannot be opened"):
        read_columns(tmp_path / "roster.csv", ["name"])
