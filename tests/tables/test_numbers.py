import pytest

from leitai.tables import NumberColumn, TableError


def read(cells, separator=","):
    """One cell to a batch, so that what settles the decimal mark may come late."""
    column = NumberColumn("a.csv", separator)
    for line, cell in enumerate(cells, 2):
        column.add([cell], [line])
    return column.values().tolist()


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["1.234", "2", "-1e-3", "\u22124"], [1.234, 2, -0.001, -4]),
        (["1,234", "0,5", "1,5E-3"], [1.234, 0.5, 0.0015]),
        (["1,234", "0.5"], [1234, 0.5]),
        (["1.234", "1.234,5"], [1234, 1234.5]),
        (["1,234,567", "1,234"], [1234567, 1234]),
        (["1\u00a0234,5", "1'000"], [1234.5, 1000]),
        (["0,125"], [0.125]),
        (["－１１．５"], [-11.5]),
    ],
)
def test_the_whole_column_settles_the_decimal_mark(cells, expected):
    assert read(cells) == expected


def test_a_comma_that_could_be_either_is_decimal_only_between_semicolons():
    assert read(["7", "1,234"], ";") == [7, 1.234]
    with pytest.raises(TableError, match="line 3: in '1,234'"):
        read(["7", "1,234"])


def test_mixed_decimal_marks_are_refused():
    with pytest.raises(TableError, match="line 3: '0,5' has another decimal mark"):
        read(["0.5", "0,5"])


@pytest.mark.parametrize("cell", ["", "nan", "inf", "1e999", "12%", "1,2,3", "one"])
def test_anything_but_a_finite_number_is_refused(cell):
    with pytest.raises(TableError, match=r"line 3: .* is not a finite number"):
        read(["1", cell])
