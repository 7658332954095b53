"""Tests with a p-value for each pair, worked with scipy in each way that a book might."""

from itertools import combinations, compress

import numpy as np
import pytest
from scipy import stats

import cdtutor as ct

TWENTY = ct.example("twenty")
PAIRS = list(combinations(range(4), 2))


def holm(p_values):
    order = np.argsort(p_values)
    adjusted = np.empty(6)
    adjusted[order] = np.maximum.accumulate(np.arange(6, 0, -1) * np.array(p_values)[order])
    return np.minimum(adjusted, 1)


def assert_correct(table, test, statistics, p_values):
    pairs = list(compress(combinations("ABCD", 2), holm(p_values) <= 0.05))
    whole = {
        "pair_statistics": [f"{statistic:.2f}" for statistic in statistics],
        "pair_p_values": [f"{p:.4f}" for p in p_values],
        "significant": pairs,
    }
    adjusted = {"pair_p_values": [f"{p:.3f}" for p in holm(p_values)], "significant": pairs}
    for answers in (whole, adjusted, {"significant": pairs}):
        marks = ct.check(table, test=test, **answers)
        assert marks.correct, marks


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("correction", [False, True])
def test_wilcoxons_normal_approximation(seed, correction):
    table = ct.exercise(seed, n=10 + 4 * seed, ties=seed % 2 == 1)
    scores = (100 * table.values).round()
    tests = [
        stats.wilcoxon(scores[:, a], scores[:, b], correction=correction, method="approx")
        for a, b in PAIRS
    ]
    p_values = [test.pvalue for test in tests]
    assert_correct(table, "wilcoxon", [test.statistic for test in tests], p_values)
    assert_correct(table, "wilcoxon", [test.zstatistic for test in tests], p_values)


@pytest.mark.parametrize("seed", range(6))
def test_the_sign_test_and_z_and_t(seed):
    table = ct.exercise(seed, n=10 + 2 * seed, ties=True)
    ranks, n = stats.rankdata(table.values, axis=1), len(table)
    leads = [np.sign(ranks[:, a] - ranks[:, b]) for a, b in PAIRS]
    wins = [int((lead > 0).sum()) for lead in leads]
    p_values = [stats.binomtest((d > 0).sum(), (d != 0).sum()).pvalue for d in leads]
    assert_correct(table, "sign", wins, p_values)

    averages = ranks.mean(axis=0).round(2)
    z = [round((averages[a] - averages[b]) / round((20 / (6 * n)) ** 0.5, 3), 2) for a, b in PAIRS]
    assert_correct(table, "z", z, 2 * stats.norm.sf(np.abs(z)))

    totals, df = ranks.sum(axis=0), 3 * (n - 1)
    error = (2 * (n * (ranks**2).sum() - (totals**2).sum()) / df) ** 0.5
    t = [(totals[a] - totals[b]) / error for a, b in PAIRS]
    assert_correct(table, "conover", t, 2 * stats.t.sf(np.abs(t), df))


def test_a_verdict_that_only_the_approximation_reaches_is_said_to_be_so():
    # Five wins of five: exactly p = 1/16, but z = 2.02.
    marks = ct.check([(9, 1), (9, 2), (9, 3), (9, 4), (9, 5)], test="wilcoxon", significant="AB")
    assert marks.correct
    assert "verdict of the normal approximation" in marks["significant"].feedback


def test_a_miscount_is_found_and_carried():
    marks = ct.check(
        TWENTY,
        test="sign",
        alpha=0.045,
        pair_statistics=[4, 0, 0, 5, 0, 0],
        pair_p_values=[0.0118, "< 0.001", "< 0.001", 0.0414, "0.0000", 1.9e-6],
        significant="all",
    )
    assert [mark.status for mark in marks.values()] == ["wrong", "follows", "follows"]
    assert marks["pair_statistics"].cells == (0,)
    assert "Look again at A–B." in marks["pair_statistics"].feedback


@pytest.mark.parametrize(
    ("answer", "mistake"),
    [
        ({"pair_p_values": {"B–A": 0.0207}}, "one-tailed"),
        ({"significant": "all"}, "correction-skipped"),
    ],
)
def test_mistakes(answer, mistake):
    (mark,) = ct.check(TWENTY, test="sign", alpha=0.045, **answer).values()
    assert mistake in mark.mistakes


@pytest.mark.parametrize(
    ("given", "words"),
    [([0.04], "each of 6 pairs"), ({"AB, BC": 0.04}, "not one pair"), ({"AB": "x"}, "For A–B")],
)
def test_unreadable_answers(given, words):
    mark = ct.check(TWENTY, test="sign", pair_p_values=given)["pair_p_values"]
    assert mark.status == "invalid" and words in mark.feedback


def test_a_test_with_a_threshold_of_its_own_is_not_marked_by_pairs():
    with pytest.raises(ct.InputError, match="give q or cd"):
        ct.check(TWENTY, pair_p_values=[0.1] * 6)
