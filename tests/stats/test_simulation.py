"""Simulated rates against enumeration, within four Monte Carlo standard errors."""

import itertools
import math
from collections import Counter

import numpy as np
import pytest
from pytest import approx
from scipy import stats

import cdtutor as ct
from cdtutor.procedures.power import datasets_for_power
from tests.tables import NOT_REJECTED, TWENTY


def within_error(rate, studies=20_000):
    return approx(rate, abs=4 * math.sqrt(rate * (1 - rate) / studies))


def crossing_rate_by_enumeration(n, k, cd):
    orders = list(itertools.permutations(range(k)))
    totals = Counter({(0,) * k: 1})
    for _ in range(n):
        following = Counter()
        for state, ways in totals.items():
            for order in orders:
                following[tuple(sorted(map(int.__add__, state, order)))] += ways
        totals = following
    return sum(w for s, w in totals.items() if (s[-1] - s[0]) / n >= cd) / len(orders) ** n


@pytest.mark.parametrize(("n", "k", "copies"), [(20, 3, 1), (20, 3, 4), (8, 4, 2)])
def test_false_positive_rate(n, k, copies):
    expected = crossing_rate_by_enumeration(n, k, ct.critical_difference(n * copies, k))
    assert ct.false_positive_rate(n, k, copies) == within_error(expected)


@pytest.mark.parametrize(
    ("n", "copies", "rate"), [(20, 1, 0.0554), (80, 1, 0.053), (20, 2, 0.29), (20, 4, 0.577)]
)
def test_the_lesson_on_copies(n, copies, rate):
    assert ct.false_positive_rate(n=n, k=4, copies=copies, seed=0) == within_error(rate)


def test_likeness_runs_from_new_datasets_to_copies():
    rates = [ct.false_positive_rate(5, 3, 4, likeness=x) for x in (0, 0.5, 0.999999)]
    assert rates[0] == within_error(
        crossing_rate_by_enumeration(20, 3, ct.critical_difference(20, 3))
    )
    assert rates[2] == within_error(
        crossing_rate_by_enumeration(5, 3, ct.critical_difference(20, 3))
    )
    assert rates[0] < rates[1] < rates[2]


@pytest.mark.parametrize("n", [20, 40, 80])
def test_power_on_the_worked_example(n):
    # The three kinds of row add 1, −1 and 2 to the gap from A to B.
    counts = np.array([(a, b, n - a - b) for a in range(n + 1) for b in range(n + 1 - a)])
    chances = stats.multinomial.pmf(counts, n, [0.5, 0.25, 0.25])
    expected = chances[abs(counts @ [1, -1, 2]) / n >= ct.critical_difference(n, 4)].sum()
    assert ct.compare(TWENTY).power("A", "B", n=n) == within_error(expected)


@pytest.mark.parametrize(
    ("n", "options"), [(6, {}), (14, {}), (14, {"omnibus": "f"}), (14, {"test": "z"})]
)
def test_power_follows_the_whole_procedure(n, options):
    kinds, expected = np.array([(1, 2, 3, 4), (2, 4, 3, 1), (3, 1, 4, 2)]), 0
    for counts in ((a, b, n - a - b) for a in range(n + 1) for b in range(n + 1 - a)):
        study = ct.compare(np.repeat(kinds, counts, axis=0), **options)
        chance = stats.multinomial.pmf(counts, n, np.array([5, 4, 3]) / 12)
        expected += chance * study.pair("A", "C").significant
    simulated = ct.compare(NOT_REJECTED, **options).power("A", "C", n=n, studies=20_000)
    assert simulated == within_error(expected)


def test_the_n_for_80_percent_power():
    c = ct.compare(TWENTY)
    n = datasets_for_power(c._analysis, 0, 1, 0.8, seed=0)
    assert c.power("A", "B", n=n - 5) < 0.8 < c.power("A", "B", n=n + 5)


def test_monte_carlo_permutation_test():
    c = ct.compare(NOT_REJECTED)
    exact, sampled = c.permutation_test(), c.permutation_test(shuffles=20_000)
    assert sampled.p_value == within_error(exact.p_value)
    assert (sampled.exact, sampled.cd) == (False, approx(exact.cd))
    assert sampled == c.permutation_test(shuffles=20_000) != c.permutation_test(1, shuffles=20_000)


def test_a_monte_carlo_p_is_never_zero_and_shows_its_error():
    test = ct.compare([range(1, 11)] * 30).permutation_test()
    assert (test.exact, test.p_value) == (False, 1 / 20_001)
    assert test.error > 0 and "±" in repr(test)


@pytest.mark.parametrize(("gap", "k"), [(0.75, 4), (0.1, 10), (3, 4), (1.3, 7)])
def test_datasets_needed_is_the_first_n_that_suffices(gap, k):
    expected = next(n for n in itertools.count(2) if ct.critical_difference(n, k) <= gap)
    assert ct.datasets_needed(gap=gap, k=k) == expected


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ct.datasets_needed(0, 4), "gap must lie"),
        (lambda: ct.datasets_needed(3.5, 4), "widest that 4 methods"),
        (lambda: ct.false_positive_rate(20, 4, copies=0), "copies must be"),
        (lambda: ct.false_positive_rate(20, 4, likeness=2), "likeness"),
        (lambda: ct.false_positive_rate(20, 4, seed=-1), "seed"),
        (lambda: ct.false_positive_rate(10**9, 500), "the limit is"),
        (lambda: ct.compare(TWENTY).power("A", "A"), "two methods"),
        (lambda: ct.compare(TWENTY).power("A", "B", n=1), "n must be"),
        (lambda: ct.compare(TWENTY, test="z").power("A", "B", n=10**8), "the limit is"),
        (lambda: ct.compare([range(1, 11)] * 30, omnibus="exact"), "too long"),
        (lambda: ct.from_average_ranks([1, 2], 9).permutation_test(), "needs the rows"),
    ],
)
def test_impossible_or_huge_jobs_are_refused(call, message):
    with pytest.raises(ct.InputError, match=message):
        call()
