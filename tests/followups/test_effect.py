import math
from itertools import combinations_with_replacement

import numpy as np
import pytest
from scipy import stats

import cdtutor as ct

DEMSAR = ct.compare(ct.example("demsar2006"))


def of_differences(differences, **options):
    rows = np.column_stack([differences, np.zeros(len(differences))])
    return ct.compare(rows, lower_better=False, copies="count", **options).effect("A", "B")


def walsh(differences):
    return sorted((x + y) / 2 for x, y in combinations_with_replacement(differences, 2))


def test_demsars_pair_in_both_orders():
    effect, mirror = DEMSAR.effect("C4.5+m", "C4.5"), DEMSAR.effect("C4.5", "C4.5+m")
    assert (effect.estimate, effect.low, effect.high) == pytest.approx((0.013, 0.003, 0.0275))
    assert (mirror.estimate, mirror.low, mirror.high) == pytest.approx((-0.013, -0.0275, -0.003))
    assert (effect.win_rate, mirror.win_rate) == pytest.approx((11 / 14, 3 / 14))


@pytest.mark.parametrize(("n", "alpha"), [(6, 0.05), (11, 0.1), (24, 0.01), (50, 0.05), (90, 0.05)])
def test_the_interval_holds_the_shifts_that_scipys_test_does_not_reject(n, alpha):
    differences = np.random.default_rng(n).normal(0.3, 1, n)
    effect = of_differences(differences, alpha=alpha)
    assert effect.estimate == pytest.approx(np.median(walsh(differences)))
    method = "exact" if n <= 50 else "approx"
    for end, inwards in (effect.low, 1e-9), (effect.high, -1e-9):
        assert stats.wilcoxon(differences - end - inwards, method=method).pvalue > alpha
        assert stats.wilcoxon(differences - end + inwards, method=method).pvalue <= alpha


@pytest.mark.parametrize("decimals", [0, 2, 15])
def test_many_datasets_give_what_sorting_every_mean_gives(decimals):
    differences = np.random.default_rng(decimals).standard_t(2, 1500).round(decimals)
    means = np.sort(np.add.outer(differences, differences)[np.triu_indices(1500)] / 2)
    cut = math.floor(len(means) / 2 - stats.norm.isf(0.025) * math.sqrt(1500 * 1501 * 3001 / 24))
    effect = of_differences(differences)
    expected = np.median(means), means[cut], means[-cut - 1]
    assert (effect.estimate, effect.low, effect.high) == pytest.approx(expected, abs=1e-12)


def test_the_interval_covers_the_truth_as_often_as_it_says():
    draws = np.random.default_rng(0).laplace(0.5, 1, (600, 14))
    covered = sum(e.low <= 0.5 <= e.high for e in map(of_differences, draws))
    assert stats.binomtest(covered, 600, 0.95).pvalue > 0.01


def test_five_datasets_bound_no_interval():
    effect = of_differences([1.5, 2.5, 3.5, 4.5, 5.5])
    assert (effect.estimate, effect.low, effect.high) == (3.5, -math.inf, math.inf)
    assert "too few" in effect.summary


def test_a_failure_outweighs_any_difference_and_is_said():
    rows = [[x, 0] for x in (1.5, 2.5, 3.5, 4.5, 5.5, 6.5)] + [[None, 0]] * 2 + [[None, None]]
    effect = ct.compare(rows, lower_better=False, missing="worst").effect("A", "B")
    assert effect.estimate == np.median(walsh([1.5, 2.5, 3.5, 4.5, 5.5, 6.5, -1e9, -1e9, 0]))
    assert effect.low == -math.inf and effect.win_rate == 6.5 / 9
    assert "On 2 datasets one of the two failed" in effect.caution


@pytest.mark.parametrize("notation", ["averages", "sums"])
def test_the_direction_turns_the_win_rate_and_not_the_difference(notation):
    table = ct.example("demsar2006").replace(reading=None)
    lower, unsaid = (
        ct.compare(table, lower_better=way, notation=notation).effect("C4.5+m", "C4.5")
        for way in (True, None)
    )
    assert (lower.estimate, lower.win_rate) == pytest.approx((0.013, 3 / 14))
    assert unsaid.win_rate == pytest.approx(11 / 14)
    assert "better" not in unsaid._repr_html_() and "beats" not in unsaid.summary


def test_ranks_give_the_win_rate_only():
    effect = ct.compare(ct.example("twenty")).effect("A", "B")
    assert (effect.estimate, effect.low, effect.high, effect.win_rate) == (None, None, None, 0.75)
    assert "needs the scores" in repr(effect)
