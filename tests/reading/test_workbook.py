"""A formula gives its saved value. One that has none never passes for a gap or a zero."""

import io
import re
import zipfile

import openpyxl
import pytest
from openpyxl.worksheet.formula import ArrayFormula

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
    with pytest.raises(ct.InputError, match="'=1-B2' is a formula that has not been calculated"):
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


ZEROS = [["x", 0.9, 0.8, "=1-B2"], ["y", 0.6, 0.7, "=1-B3"]]


def test_zeros_that_were_saved_again_without_recalculating_are_refused():
    with pytest.raises(ct.InputError, match=r"has not been calculated.*recalculate"):
        ct.read_table(workbook([HEADER, *ZEROS], 0, is_calculated=True))


@pytest.mark.parametrize("is_calculated", [False, True])
def test_an_array_formula_that_was_never_calculated_is_refused(is_calculated):
    rows = [HEADER, ["x", 0.9, 0.8, ArrayFormula("D2:D3", "=1-B2:B3")], ["y", 0.6, 0.7, 0]]
    with pytest.raises(ct.InputError, match="'=1-B2:B3' is a formula"):
        ct.read_table(workbook(rows, 0, is_calculated))


def test_a_percentage_is_read_as_it_is_shown():
    book = openpyxl.Workbook()
    for row in [HEADER, ["x", 75.2, 0.776, 71.0], ["y", 64.5, 0.61, 66.3]]:
        book.active.append(row)
    for cell in book.active["C"]:
        cell.number_format = "0.0%"
    book.save(content := io.BytesIO())
    table = ct.read_table(io.BytesIO(content.getvalue()))
    assert table.rows == ((75.2, 77.6, 71), (64.5, 61, 66.3))
