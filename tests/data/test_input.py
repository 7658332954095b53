from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import polars as pl
import pytest

import cdtutor as ct
from tests.tables import TWENTY, note_kinds

COLUMNS = dict(zip("ABCD", map(list, zip(*TWENTY, strict=True)), strict=True))
NAMES = [f"set {i}" for i in range(20)]
GAPPY = [(0.9, 0.8, 0.7), (0.6, None, 0.8), (0.5, 0.7, float("nan")), (0.9, 0.3, 0.4)]


@pytest.mark.parametrize(
    "data",
    [
        np.array(TWENTY),
        np.asfortranarray(TWENTY),
        iter(TWENTY),
        [list(map(Fraction, row)) for row in TWENTY],
        [list(map(Decimal, row)) for row in TWENTY],
        COLUMNS,
        {name: np.array(column) for name, column in COLUMNS.items()},
        {"dataset": range(20), **COLUMNS},
        {"A": pd.Series(COLUMNS["A"], NAMES)[::-1]}
        | {m: pd.Series(COLUMNS[m], NAMES) for m in "BCD"},
        pd.DataFrame(COLUMNS),
        pd.DataFrame(COLUMNS, index=NAMES),
        pd.DataFrame(COLUMNS, dtype="Int64"),
        pd.DataFrame({"task": NAMES, **COLUMNS}),
        pd.concat([pd.DataFrame(COLUMNS)[:10], pd.DataFrame(COLUMNS)[10:].reset_index(drop=True)]),
        pd.concat([pd.DataFrame(COLUMNS, index=NAMES)] * 2, keys=[0, 1], names=["fold", "task"]),
        pl.DataFrame(COLUMNS),
        pl.DataFrame({"task": NAMES, **COLUMNS}),
    ],
)
def test_every_kind_of_table_gives_the_same_result(data):
    c = ct.compare(data)
    assert (c.n, c.avg_ranks) == (20, {"A": 1.25, "B": 2, "C": 2.75, "D": 4})
    assert round(c.friedman.chi2_ties, 9) == 49.5


def test_default_names_run_past_z():
    assert ct.compare(np.random.default_rng(0).random((3, 28))).methods[-3:] == ["Z", "AA", "AB"]


def test_a_result_does_not_follow_its_input():
    scores = np.array(TWENTY, dtype=float)
    c = ct.compare(scores)
    scores[:] = 0
    assert c.table.rows == tuple(TWENTY)
    assert not c.ranks.flags.writeable


@pytest.mark.parametrize(
    "data",
    [
        GAPPY,
        np.ma.masked_equal(np.nan_to_num(np.array(GAPPY, dtype=float), nan=-1), -1),
        pd.DataFrame(GAPPY, columns=list("ABC"), dtype="Float64"),
        pl.DataFrame(GAPPY, schema=list("ABC"), orient="row"),
    ],
)
def test_missing_cells_are_named_and_never_dropped_silently(data):
    with pytest.raises(ct.InputError, match=r"row 2, method 'B'; row 3, method 'C'.*drop.*worst"):
        ct.compare(data)
    dropped, worst = ct.compare(data, missing="drop"), ct.compare(data, missing="worst")
    assert (dropped.datasets, note_kinds(dropped)[0]) == (["1", "4"], "dropped")
    assert worst.ranks[1:3].tolist() == [[2, 3, 1], [2, 1, 3]]
    assert ct.compare(data, missing="worst", lower_better=True).ranks[1].tolist() == [1, 3, 2]


@pytest.mark.parametrize(
    ("data", "options", "message"),
    [
        ([(1, 2, 3)], {}, "one row"),
        ([(1,), (1,)], {}, "one column"),
        ([], {}, "no rows"),
        ([1, 2, 3], {}, "Row 1 is 1"),
        (None, {}, "not None"),
        ([(1, 2, 3), (1, 2)], {}, "Row 2 has 2 values, but row 1 has 3"),
        ([(1, 2), (1, "x")], {}, "row 2, method 'B': 'x' is text"),
        ([(1, 2), (1, [2])], {}, r"row 2, method 'B': \[2\] is not a number"),
        ([(1, 2), (1, 2j)], {}, "not a number"),
        ([(1, 2), (1, 10**400)], {}, "too many digits"),
        (np.zeros((2, 2, 2)), {}, "3 dimensions"),
        ({"A": [1, 2], "B": [1]}, {}, "'B' has 1 values, but 'A' has 2"),
        ({"A": 1.2, "B": 1.8}, {}, "from_average_ranks"),
        (pd.DataFrame(TWENTY, columns=list("ABCA")), {}, "A"),
        (TWENTY, {"names": list("ABCA")}, "Columns 1 and 4 are both named 'A'"),
        (TWENTY, {"names": ["A", "B"]}, "2 method names for 4 columns"),
        (TWENTY, {"names": "ABCD"}, "as a list"),
        (COLUMNS, {"names": list("BACD")}, "renames the columns in order"),
        (TWENTY, {"alpha": 0}, "between 0 and 1"),
        (TWENTY, {"alpha": 5}, "For 5%, write 0.05"),
        (TWENTY, {"alpha": float("nan")}, "alpha must be a number"),
        (TWENTY, {"alpha": "0.05"}, "alpha must be a number"),
        (TWENTY, {"lower_better": "no"}, "True or False"),
        (TWENTY, {"test": "tukey"}, '"nemenyi"'),
        (TWENTY, {"correction": "holm"}, "takes no correction"),
        (TWENTY, {"control": "A"}, "takes no control"),
        (TWENTY, {"test": "bonferroni-dunn"}, "control="),
        (TWENTY, {"test": "z", "control": "E"}, "no method named 'E'"),
        (TWENTY, {"test": "z", "control": "A", "correction": "shaffer"}, "all pairs"),
        (TWENTY, {"test": "wilcoxon"}, "holds ranks"),
        (ct.Table(TWENTY, datasets=["x"] * 20), {}, "one dataset after merging"),
        (np.zeros((2, 501)), {}, "limit is 500"),
        (np.broadcast_to(0.0, (10**9, 4)), {}, "limit is 5,000,000"),
    ],
)
def test_bad_input_names_its_cause_and_place(data, options, message):
    with pytest.raises(ct.InputError, match=message):
        ct.compare(data, **options)


@pytest.mark.parametrize(
    ("averages", "n", "message"),
    [
        ([25, 40, 55, 80], 20, "totals"),
        ([1.25, 2, 2.75, 3], 20, "sum to 9"),
        ([1, 1, 4, 4], 20, "No table gives"),
        ([1.5], 20, "at least two"),
        ([1.5, 1.5], 2.5, "whole number"),
    ],
)
def test_impossible_average_ranks(averages, n, message):
    with pytest.raises(ct.InputError, match=message):
        ct.from_average_ranks(averages, n)


def test_rounded_average_ranks_may_miss_their_sum():
    result = ct.from_average_ranks([3.14, 2, 2.93, 1.92], n=9)._analysis
    assert result.with_options(alpha=0.1).alpha == 0.1


def test_compute_ranks_reads_a_grouped_series_as_a_table():
    index = pd.MultiIndex.from_product([["x", "y"], ["rf", "svm"]], names=["dataset", "model"])
    assert ct.compute_ranks(pd.Series([0.9, 0.8, 0.6, 0.7], index)).tolist() == [[1, 2], [2, 1]]


def test_a_method_without_any_score_is_missing_rather_than_left_out():
    with pytest.raises(ct.InputError, match="3 values are missing"):
        ct.compare({"rf": [0.1, 0.5, 0.4], "svm": [0.2, 0.3, 0.6], "knn": [None] * 3})


@pytest.mark.parametrize("columns", [2, 3])
def test_a_list_for_each_method_is_told_what_to_pass(columns):
    with pytest.raises(ct.InputError, match=r'friedman_test\(\{"A": a'):
        ct.friedman_test(*np.array(TWENTY).T[:columns])


def test_a_toy_table_may_count_upwards():
    assert ct.compare({"A": range(1, 7), "B": range(12, 18), "C": range(19, 13, -1)}).k == 3


def test_awkward_names_are_still_methods(tmp_path):
    names = ["=SUM(A1)", "a_b & $x$ <i>", "<img src=x onerror=1>"]
    frame = pd.DataFrame(np.random.default_rng(0).random((8, 3)), columns=names)
    frame.to_csv(tmp_path / "names.csv")
    for data in (frame, frame.to_dict("list"), tmp_path / "names.csv"):
        assert ct.compare(data).methods == names


@pytest.mark.parametrize(
    "form",
    [
        lambda short: short,
        list,
        lambda short: pd.DataFrame(short, columns=list("ABC")),
        lambda short: pd.DataFrame(short, columns=list("ABC"), dtype="Float32"),
        lambda short: pl.DataFrame(short, schema=list("ABC"), orient="row"),
        lambda short: dict(zip("ABC", short.T, strict=True)),
        lambda short: [[*row[:2], float(str(row[2]))] for row in short],
    ],
)
def test_a_float32_stands_for_its_shortest_decimal(form):
    scores = np.random.default_rng(0).integers(600, 900, (12, 3)) / 1000
    assert ct.compare(form(scores.astype(np.float32))).table.values.tolist() == scores.tolist()
