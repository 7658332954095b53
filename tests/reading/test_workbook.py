"""A formula gives its saved value. One that has none never passes for a gap or a zero."""

import io
import re
import zipfile

import openpyxl
import pytest

import cdtutor as ct

HEADER = ["dataset", "north", "east", "west"]


def workbook(rows, value, is_calculated=False):
    """Scripts store nothing (openpyxl) or 0 (XlsxWriter) as a formula's value."""
    book = openpyxl.Workbook()
    book.calculation.fullCalcOnLoad = not is_calculated
    for row in rows:
        book.active.append(row)
    book.save(written := io.BytesIO())
    with zipfile.ZipFile(written) as old, zipfile.ZipFile(content := io.BytesIO(), "w") as new:
        for name in old.namelist():
            new.writestr(name, re.sub("<v ?/>|<v></v>", f"<v>{value}</v>", old.read(name).decode()))
    return io.BytesIO(content.getvalue())


@pytest.mark.parametrize("value", ["", "0"])
@pytest.mark.parametrize(
    "rows",
    [
        [["x", 0.9, 0.8, "=1-B2"], ["y", 0.6, 0.7, "=1-B3"]],
        [["x", 0.9, 0.8, "=1-B2"], ["y", 0.6, 0.7, 0.4]],
        [["x", "=1-B2", "=1-F2", "=1-G2"], ["y", 0.6, 0.7, 0.4]],
        [["x", "=1-B2", "=1-F2", "=1-G2"], ["y", "=1-E3", "=1-F3", "=1-G3"]],
    ],
    ids=["a column", "a cell", "a row", "everything"],
)
def test_a_score_that_was_never_calculated_is_refused(rows, value):
    with pytest.raises(ct.InputError, match="'=1-B2' is a formula whose value was not saved"):
        ct.compare(workbook([HEADER, *rows], value), missing="worst")


@pytest.mark.parametrize("value", ["", "0"])
def test_summaries_need_no_value(value):
    rows = [
        [*HEADER, "Mean"],
        ["x", 0.9, 0.8, 0, "=AVERAGE(B2:D2)"],
        ["y", 0.6, 0.7, 0.4, "=AVERAGE(B3:D3)"],
        ["Average", "=AVERAGE(B2:B3)", "=AVERAGE(C2:C3)", "=AVERAGE(D2:D3)"],
    ]
    assert ct.read_table(workbook(rows, value)).rows == ((0.9, 0.8, 0), (0.6, 0.7, 0.4))


@pytest.mark.parametrize(("value", "is_calculated"), [(0.25, True), (0, True), (0.25, False)])
def test_a_saved_value_is_read(value, is_calculated):
    rows = [HEADER, ["x", 0.9, 0.8, "=F2"], ["y", 0.6, 0.7, 0.4]]
    assert ct.read_table(workbook(rows, value, is_calculated)).rows[0] == (0.9, 0.8, value)
