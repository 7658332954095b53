import csv
from io import StringIO

import pytest

import cdtutor as ct
from cdtutor.export import render
from tests.draw.gallery import GALLERY


def cells(comparison):
    content = render(comparison._analysis, ".csv")
    return list(csv.reader(StringIO(content.decode("utf-8-sig"))))


def test_formulas_stay_text_and_numbers_stay_whole():
    values = [[0.1 + 0.2, -5, None], [1e-300, 2.5, 7]]
    table = ct.Table(values, ["=SUM(A1)", "@x", 'a,"b";=1'], ["+1", "-é"])
    assert cells(ct.compare(table, missing="worst")) == [
        ["Dataset", "'=SUM(A1)", "'@x", 'a,"b";=1'],
        ["'+1", "0.30000000000000004", "-5", ""],
        ["'-é", "1e-300", "2.5", "7"],
    ]


def test_without_rows_it_holds_the_average_ranks():
    assert cells(GALLERY["averages"]())[:2] == [["Method", "Average rank"], ["A", "1.25"]]


SCORES = [[3.1, 4.5, 9.2], [2.0, 2.9, 2.4], [7.7, 9.1, 9.0]]


@pytest.mark.parametrize(
    ("rows", "lower_better"),
    [
        (SCORES, True),
        (SCORES, False),
        (SCORES, None),
        ([[1, 2, 3], [2, 1, 3], [1, 3, 2]], None),
        ([[1, 2, 3], [2, 1, 3], [1, 3, 2]], False),
        (ct.Table([[1, 4], [2, 4], [3, 1]], reading="ranks"), None),
    ],
)
def test_the_file_reopens_the_same_way_up(tmp_path, rows, lower_better):
    saved = ct.compare(rows, lower_better=lower_better)
    opened = ct.compare(saved.save(tmp_path / "table.csv"))
    assert (opened.table.rows, opened.summary) == (saved.table.rows, saved.summary)
