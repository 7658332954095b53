"""Structure decides, so other names give the same table or a question, never another table."""

import functools
import itertools

import numpy as np
import pytest
from scipy import stats

import cdtutor as ct
from cdtutor.reading.read import read_content
from tests.reading.generated import KINDS, LAYOUTS, clean_wide, csv, gibberish


def means(table):
    names = np.array(table.datasets)
    return np.array([table.values[names == name].mean(axis=0) for name in dict.fromkeys(names)])


def readings(content):
    """The table, or each table that the question offers."""
    try:
        return [read_content(content, "")]
    except ct.InputError as error:
        return [read_content(content, "", **choice.arguments) for choice in error.choices]


def is_right(table, values):
    found = means(table)
    return found.shape == values.shape and np.allclose(found, values, equal_nan=True)


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("are_numbered", [False, True])
def test_gibberish_gives_the_same_table_or_a_question_that_offers_it(layout, are_numbered):
    rng = np.random.default_rng([list(LAYOUTS).index(layout), are_numbered])
    for kind in ("shares", "percentages", "errors", "measurements") * 3:
        # Five methods or more in rows, under a heading that says nothing, leave no trace.
        n, k = int(rng.integers(6, 20)), int(rng.integers(3, 5 if layout == "transposed" else 7))
        values = KINDS[kind](rng, n, k).astype(float)
        has_numbered_methods = are_numbered and layout.startswith("long")
        datasets = range(1, n + 1) if are_numbered and layout != "transposed" else gibberish(rng, n)
        methods = range(1, k + 1) if has_numbered_methods else gibberish(rng, k)
        plain, foreign = (
            csv(LAYOUTS[layout](values, datasets, methods, say))
            for say in (str, functools.cache(lambda _: gibberish(rng, 1)[0]))
        )
        if "lost" in layout:
            values[-1, -1] = np.nan
        assert is_right(read_content(plain, ""), values), plain.decode()
        assert any(is_right(table, values) for table in readings(foreign)), foreign.decode()


@pytest.mark.parametrize(
    "headings",
    list(
        itertools.product(
            ["subject", "id", "Block", "orchard"], ["treatment", "time", "spray"], ["score", "y"]
        )
    ),
    ids=",".join,
)
@pytest.mark.parametrize("kind", ["measurements", "ratings"])
def test_a_long_table_of_numbers_is_never_ranked_as_wide(headings, kind):
    values = KINDS[kind](np.random.default_rng(0), 8, 3)
    rows = [(i + 1, j + 1, values[i, j]) for i, j in np.ndindex(8, 3)]
    comparison = ct.compare(readings(csv([headings, *rows]))[0], lower_better=False)
    assert comparison.friedman.chi2_ties == pytest.approx(stats.friedmanchisquare(*values.T)[0])


def test_people_in_two_groups_are_not_averaged_into_two_datasets():
    values = KINDS["measurements"](np.random.default_rng(0), 12, 3)
    for numbered in (0, 1):
        rows = [[i + 1, "ab"[i // 6], *row] for i, row in enumerate(values)]
        rows = [row[1 - numbered :] for row in [["ID", "Group", "x", "y", "z"], *rows]]
        assert is_right(readings(csv(rows))[0], values)


def test_under_one_clean_table_in_a_hundred_gets_a_question_and_none_is_misread():
    rng, questions = np.random.default_rng(0), 0
    for kind in list(KINDS) * 100:
        content, values = clean_wide(rng, kind)
        try:
            assert read_content(content, "").values.tolist() == values.tolist(), content.decode()
        except ct.InputError:
            questions += 1
    assert questions < 8
