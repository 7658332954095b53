import numpy as np
import pytest
from scipy import stats

import cdtutor as ct
from cdtutor.data.direction import settle_reading
from tests.tables import TWENTY

SCORES = np.random.default_rng(3).normal([0, 1, 2, 3], size=(30, 4)).round()


@pytest.mark.parametrize("ties", ["average", "min", "max", "dense"])
def test_rankings_are_read_as_ranks_in_any_convention(ties):
    scores = np.random.default_rng(3).normal([0, 1, 2, 3], size=(30, 4)).round(1)
    c = ct.compare(stats.rankdata(scores, ties, axis=1))
    assert (c.ranks == stats.rankdata(scores, axis=1)).all()
    assert c.summary.splitlines()[0] == (
        "N = 30 datasets, k = 4 methods; read as ranks, lower is better."
    )


@pytest.mark.parametrize(
    "scores",
    [
        SCORES,
        SCORES > 1,
        (SCORES > 1).astype(int),
        np.random.default_rng(0).integers(1, 6, (40, 4)),
        [[1.0, 1.0, 1.0]] * 9 + [[0.9, 0.8, 1.0]],
        [(True, False), (False, True), (True, False)],
    ],
)
def test_scores_are_ranked_from_the_highest(scores):
    c = ct.compare(scores)
    assert (c.ranks == stats.rankdata(-np.array(scores, dtype=float), axis=1)).all()
    said = "higher is better" if np.array(scores).dtype == bool else "rank 1 = highest"
    assert said in repr(c).splitlines()[0]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([*TWENTY[:6], (1, 2, 3, 44), *TWENTY[7:]], r"row 7 \(1, 2, 3, 44\)"),
        ([*TWENTY, (5, 5, 5, 5)], "row 21"),
        (np.delete(TWENTY, 0, axis=1), "removed"),
        (np.delete(TWENTY, 1, axis=1), "removed"),
        (np.delete(TWENTY, 2, axis=1), "removed"),
        (np.array(TWENTY) - 1, "from 0"),
        ([(1.2, 1.8, 3.0), (1.33, 2.33, 2.33), (2.1, 1.3, 2.6)], "averaged over folds"),
        (ct.Table(SCORES, measure="test_RMSE"), "test_RMSE"),
        (ct.Table(SCORES, measure="fitTime"), "fitTime"),
    ],
)
def test_doubt_about_the_direction_is_an_error(rows, cause):
    with pytest.raises(ct.InputError, match=f"{cause}.*lower_better"):
        ct.compare(rows)
    assert min(ct.compare(rows, lower_better=True).avg_ranks.items(), key=lambda x: x[1])[0] == "A"


@pytest.mark.parametrize("measure", ["neg_log_loss", "accuracy", "sentiment"])
def test_other_measures_are_not_taken_for_costs(measure):
    assert "higher" in ct.compare(ct.Table(SCORES, measure=measure)).summary


def test_the_users_word_overrides():
    assert ct.compare(TWENTY, lower_better=False).avg_ranks["A"] == 3.75


def test_the_direction_is_settled_before_runs_are_averaged():
    table = ct.Table(TWENTY, datasets=[i % 10 for i in range(20)])
    assert ct.compare(table).avg_ranks["D"] == 4


@pytest.mark.parametrize(
    "measure", ["FID", "EER", "LPIPS", "FPR95", "AIC", "test_error", "runTime"]
)
def test_well_known_costs_are_asked_about(measure):
    long = {"dataset": list("xxyy"), "method": list("ABAB"), measure: [0.1, 0.2, 0.4, 0.3]}
    with pytest.raises(ct.InputError, match="lower_better"):
        ct.compare(long)


@pytest.mark.parametrize("n", [8, 12, 30])
@pytest.mark.parametrize("noise", [0.4, 0.7, 1.5])
def test_ratings_from_one_to_three_do_not_crown_the_worst(n, noise):
    """Only a table whose rows are nearly all true rankings cannot be told from ranks."""
    rng = np.random.default_rng(n)
    for _ in range(100):
        ratings = rng.normal([1.3, 2, 2.7], noise, (n, 3)).round().clip(1, 3)
        true = (stats.rankdata(ratings, axis=1) == ratings).all(axis=1).mean()
        try:
            outcome = settle_reading(ct.Table(ratings), None)
        except ct.InputError as question:
            outcome = [choice.arguments["lower_better"] for choice in question.choices]
        assert true > 5 / 6 or outcome in ("scores", [True, False], [False, True])


def test_ratings_that_could_be_tied_rankings_are_asked_about():
    with pytest.raises(ct.InputError, match="ratings from 1 to 3"):
        ct.compare([(1, 2, 3), (1, 1, 2), (1, 2, 2), (1, 1, 3), (1, 2, 3), (2, 1, 3)])


def test_a_row_or_two_of_small_numbers_are_scores():
    assert ct.compute_ranks([3, 1, 5]).tolist() == [2, 3, 1]
    assert ct.compute_ranks([[3, 1, 5], [2, 6, 4]]).tolist() == [[2, 3, 1], [3, 1, 2]]
