"""A frame reads the same however pandas has reshaped it and written it out."""

import io

import numpy as np
import pandas as pd
import pytest

import cdtutor as ct
from cdtutor.reading.read import read_content

NAMES = {
    "words": (["red", "blue sky", "sea green 2"], ["north", "east by south", "w"]),
    "numbered": (["set 1", "set 2", "set 3", "set 4"], ["a_long_name", "b_long_name"]),
    "ids": ([31, 37, 440], ["north", "south-west", "west"]),
}
SHAPES = {
    "pivot": lambda runs: runs.pivot_table("acc", "task", "model"),
    "unnamed": lambda runs: runs.pivot_table("acc", "task", "model").rename_axis(columns=None),
    "transposed": lambda runs: runs.pivot_table("acc", "model", "task"),
    "measure above": lambda runs: runs.pivot_table(["acc"], "task", "model"),
    "transposed, measure above": lambda runs: runs.pivot_table(["acc"], "model", "task"),
    "two levels": lambda runs: runs.pivot_table("acc", "task", "model", ["mean", "std"]),
    "swapped": lambda runs: SHAPES["two levels"](runs).swaplevel(axis=1).sort_index(axis=1),
    "three levels": lambda runs: runs.pivot_table(["acc"], "task", "model", ["mean", "std"]),
    "margins": lambda runs: runs.pivot_table("acc", "task", "model", margins=True),
    "grouped": lambda runs: runs.groupby(["task", "model"])["acc"].agg(["mean", "std"]),
    "runs": lambda runs: runs.pivot(index=["task", "seed"], columns="model", values="acc"),
    "long": lambda runs: runs,
}


def workbook(frame):
    frame.to_excel(content := io.BytesIO())
    return content.getvalue()


WRITERS = {
    "csv": lambda frame: frame.to_csv().encode(),
    "xlsx": workbook,
    "latex": lambda frame: frame.to_latex().encode(),
    "printed": lambda frame: frame.to_string().encode(),
}


def make_runs(datasets, methods):
    index = pd.MultiIndex.from_product([datasets, methods, [0, 1]], names=["task", "model", "seed"])
    scores = np.random.default_rng(0).uniform(-0.2, 0.9, len(index)).round(3)
    return pd.DataFrame({"acc": scores}, index).reset_index()


def assert_same_ranks(content, runs):
    ranks = runs.pivot_table("acc", "task", "model").rank(axis=1, ascending=False)
    c = ct.compare(read_content(content, ""))
    assert sorted(c.datasets) == sorted(map(str, ranks.index))
    assert c.avg_ranks == pytest.approx(ranks.mean().to_dict())


@pytest.mark.parametrize("names", NAMES)
@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("writer", WRITERS)
def test_same_ranks_as_pandas_finds(names, shape, writer):
    runs = make_runs(*NAMES[names])
    assert_same_ranks(WRITERS[writer](SHAPES[shape](runs)), runs)


@pytest.mark.parametrize("shape", ["measure above", "two levels", "swapped", "three levels"])
def test_headings_written_as_tuples(shape):
    runs = make_runs(*NAMES["words"])
    frame = SHAPES[shape](runs)
    assert_same_ranks(frame.set_axis(list(map(str, frame.columns)), axis=1).to_csv().encode(), runs)


def test_a_printed_table_keeps_its_title_its_blanks_and_its_last_row():
    text = """\
Test error
Data set  Random forest     k-NN
iris              0.100    0.250
wine                       0.300
glass             0.500   -0.125
sonar               NaN      NaN
"""
    table = read_content(text.encode(), "")
    assert (table.methods, table.measure) == (("Random forest", "k-NN"), "error")
    expected = [[0.1, 0.25], [np.nan, 0.3], [0.5, -0.125], [np.nan, np.nan]]
    assert np.array_equal(table.values, expected, equal_nan=True)
