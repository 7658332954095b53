import csv
from io import StringIO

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


def test_the_file_reads_back_as_the_same_table(tmp_path):
    comparison = GALLERY["demsar"]()
    assert ct.read_table(comparison.save(tmp_path / "table.csv")) == comparison.table
