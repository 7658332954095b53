import csv
import io
import math
import random

import pytest

from cdtutor.errors import InputError
from cdtutor.reading.cells import read_block, read_cell, split_block

NUMBERS = {
    "0.93": 0.93, " 2 ": 2, "1e-3": 0.001, "1,5": 1.5, "0,931": 0.931, "1,5E-03": 0.0015,
    "1.234": 1.234, "1,234.5": 1234.5, "1.234,5": 1234.5, "1 234,5": 1234.5, "1'234.5": 1234.5,
    "1,234,567": 1234567, "−0.5": -0.5, "93.1%": 93.1, "93,1\u00a0%": 93.1, "0.93 ± 0.01": 0.93,
    "0.93+/-0.01": 0.93, "0,93±0,01": 0.93, "0.93 (0.01)": 0.93, "0.93 [0.91, 0.95]": 0.93,
    "0.93 ± 0.01 (2)": 0.93, "**0.93**": 0.93, "**0.93** ± 0.01": 0.93, "_0.93_": 0.93,
    "<b>0.93</b>": 0.93, "0.9<sup>1</sup>": 0.9, "0.93*": 0.93, "0.93†": 0.93, "-∞": -math.inf,
    r"$\mathbf{49.1} \pm 3.5 $": 49.1, r"\textbf{93.1\%}": 93.1, r"$0.93_{\pm 0.01}$": 0.93,
    "1.2e-3 (4.0e-4) +": 0.0012, r"$1.2 \times 10^{-3}$": 0.0012, "0.93 &plusmn; 0.01": 0.93,
    "79↑1": 79, "79▼1.2": 79, "0.79<sub>1</sub>": 0.79, "0.79<sub>0.01</sub>": 0.79,
    r"1\,234": 1234,
}  # fmt: skip


@pytest.mark.parametrize(("text", "value"), NUMBERS.items())
def test_a_number_as_people_write_it(text, value):
    assert read_cell(text) == value


@pytest.mark.parametrize(
    "text", ["", " ", "-", "—", "NA", "n/a", "#N/A", "OOM", "nan ± nan", "$-$"]
)
def test_missing(text):
    assert math.isnan(read_cell(text))


@pytest.mark.parametrize(
    "text", ["iris", "1_2", "1 2", "1,2,3", "1.2.3", "12 ms", "<0.01", "1-2", "(0.5)", "3/4", "1,"]
)
def test_text_is_never_read_as_a_number(text):
    with pytest.raises(InputError, match="is not a number"):
        read_cell(text)


@pytest.mark.parametrize("text", ["0.79*2", "79†123", "0.7<i>2</i>", r"0.7\textbf{2}"])
def test_a_mark_between_digits_does_not_join_them(text):
    with pytest.raises(InputError, match="is not a number"):
        read_cell(text)


def test_a_lone_thousand_is_ambiguous():
    with pytest.raises(InputError, match=r"'1,234' could be 1234 or 1\.234\.$"):
        read_cell("1,234")


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1,234", "0,5", "iris"], [1.234, 0.5, None]),
        (["1,234", "0.5"], [1234, 0.5]),
        (["1.234", "987,5"], [1234, 987.5]),
        (["1.234", "2.345", "100"], [1.234, 2.345, 100]),
        (["0,5", "0.7"], [0.5, 0.7]),
        (["93.1%", "0.925"], [0.931, 0.925]),
        (["93.1%", "92.5"], [93.1, 92.5]),
    ],
)
def test_a_block_settles_its_mark_and_scale_once(cells, values):
    assert read_block([cells]) == [values]


@pytest.mark.parametrize(
    "cells", [["1,234", "987"], ["1.234", "987"], ["0,5", "0.5", "1.234"], ["5%", "0.5"]]
)
def test_a_block_that_reads_two_ways_is_refused(cells):
    with pytest.raises(InputError, match=r"could be|one scale"):
        read_block([cells])


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("", []),
        ("1,5", [["1,5"]]),
        ("0.93 ± 0.01\n", [["0.93 ± 0.01"]]),
        ("dataset 1", [["dataset 1"]]),
        ("1,2,3,4", [["1", "2", "3", "4"]]),
        ("100,200,300", [["100", "200", "300"]]),
        ("100 200 300", [["100", "200", "300"]]),
        ("0,93\r\n0,91\r\n", [["0,93"], ["0,91"]]),
        ("1,2\n2,1", [["1", "2"], ["2", "1"]]),
        ("1,5;2,5\n\n3;4", [["1,5", "2,5"], ["3", "4"]]),
        ("1,5 2,5\n3 4", [["1,5", "2,5"], ["3", "4"]]),
        ("\tA\tB\nset 1\t\t2", [["", "A", "B"], ["set 1", "", "2"]]),
        ('"a\nb"\t1\t2\nc\t3', [["a\nb", "1", "2"], ["c", "3", ""]]),
        ("Random Forest\tSVM", [["Random Forest", "SVM"]]),
        ("| A | **B** |\n|--|:-:|\n| 1 | - |", [["A", "B"], ["1", "-"]]),
        ("x & 1 & 2 \\\\ \\hline", [["x", "1", "2"]]),
        ("0.9 ± 0.1 0.8 (0.2)", [["0.9 ± 0.1", "0.8 (0.2)"]]),
        ("     A  k NN\nx y  1     2", [["", "A", "k NN"], ["x y", "1", "2"]]),
    ],
)
def test_split_block(text, cells):
    assert split_block(text) == cells


@pytest.mark.parametrize("seed", range(30))
def test_what_csv_writes_comes_back(seed):
    rng = random.Random(seed)
    separator, mark = rng.choice(",;\t"), rng.choice(".,")
    values = [[rng.randrange(10_000) / 100 for _ in range(3)] for _ in range(4)]
    names = [f"a{''.join(rng.choices('b ,;|1' + chr(34), k=4))}z" for _ in values]
    rows = [
        [name, *(str(value).replace(".", mark) for value in row)]
        for name, row in zip(names, values, strict=True)
    ]
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    assert split_block(text.getvalue()) == rows
    assert read_block(rows) == [[None, *row] for row in values]
