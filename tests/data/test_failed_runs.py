"""Where only some of a cell's runs failed, the mean of the others flatters."""

import numpy as np
import pytest

import cdtutor as ct
from tests.tables import note_kinds

# Slow times out on two folds of each dataset, and looks good on the third.
ROWS = [(None if fold else 0.9, 0.7 + i / 50) for i in range(3) for fold in range(3)]
RUNS = ct.Table(ROWS, ["Slow", "Steady"], np.repeat(["iris", "wine", "cmc"], 3), reading="higher")


def test_by_default_they_are_refused_with_their_place_and_the_choices():
    with pytest.raises(ct.InputError, match=r"6 runs have.*'iris', method 'Slow'") as error:
        ct.compare(RUNS)
    assert [choice.arguments["missing"] for choice in error.value.choices] == ["worst", "average"]


@pytest.mark.parametrize(
    ("missing", "rank", "done"),
    [
        ("worst", 2, "the method was ranked worst"),
        ("average", 1, "the other runs were averaged"),
        ("drop", 1, "the other runs were averaged"),
    ],
)
def test_each_choice_is_applied_and_reported(missing, rank, done):
    c = ct.compare(RUNS, missing=missing)
    assert (c.n, c.avg_ranks["Slow"]) == (3, rank)
    assert f"6 runs failed or gave no score; in the 3 cells affected, {done}" in c.methods_section


@pytest.mark.parametrize("missing", ["refuse", "worst"])
def test_runs_that_were_never_given_have_not_failed(missing, tmp_path):
    c = ct.compare(RUNS.replace(absent=np.isnan(RUNS.values)), missing=missing)
    assert c.avg_ranks["Slow"] == 1 and "absent-runs" in note_kinds(c)
    assert repr(ct.compare(c.save(tmp_path / "runs.json"))) == repr(c)


def test_averaging_needs_a_run_that_finished():
    with pytest.raises(ct.InputError, match="One value is missing: row 2, method 'A'"):
        ct.compare([(0.5, 0.4), (None, 0.3), (0.2, 0.1)], missing="average")


def test_a_failure_is_the_worst_whichever_way_the_ranks_run():
    c = ct.compare(RUNS, missing="worst", notation="sums")
    assert c.avg_ranks == {"Slow": 1, "Steady": 2} and c.pair("Slow", "Steady").record == (0, 0, 3)


def test_without_a_direction_a_failure_is_said_to_count_as_the_lowest():
    c = ct.compare(RUNS.replace(reading=None), missing="worst")
    assert c.avg_ranks["Slow"] == 2 and "Ranked as the lowest score" in repr(c.notes)
