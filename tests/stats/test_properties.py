"""Random tables against scipy and brute force."""

import itertools
import math

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from pytest import approx
from scipy import stats

import cdtutor as ct
from cdtutor.stats.adjusting import possible_true_counts
from cdtutor.stats.groups import maximal_groups
from tests.tables import AS_GIVEN, score_tables


@given(score_tables())
def test_ranks_match_scipy_and_sum_right(scores):
    c, k = ct.compare(scores, **AS_GIVEN), scores.shape[1]
    assert (c.ranks == stats.rankdata(-scores, axis=1)).all()
    assert sum(c.avg_ranks.values()) == approx(k * (k + 1) / 2)


@given(score_tables())
def test_friedman_and_nemenyi_match_scipy(scores):
    n, k = scores.shape
    assume(k > 2 and np.ptp(scores, axis=1).any())
    c, expected = ct.compare(scores, **AS_GIVEN), stats.friedmanchisquare(*scores.T)
    assert (c.friedman.chi2_ties, c.friedman.chi2_ties_p) == approx(tuple(expected), abs=1e-6)
    gaps = np.array([pair.gap for pair in c.pairs])
    tails = stats.studentized_range.sf(gaps / math.sqrt(k * (k + 1) / (12 * n)), k, np.inf)
    assert [pair.p_value for pair in c.pairs] == approx(tails, abs=1e-9)
    assert [pair.significant for pair in c.pairs] == list(c.friedman.significant & (tails <= 0.05))


@given(score_tables(), st.randoms(), st.sampled_from(["nemenyi", "z", "wilcoxon"]))
def test_the_order_of_rows_and_columns_is_immaterial(scores, random, test):
    c = ct.compare(scores, test=test, **AS_GIVEN)
    rows, columns = (random.sample(range(size), size) for size in scores.shape)
    names = [c.methods[j] for j in columns]
    mixed = ct.compare(scores[rows][:, columns], names, test=test, **AS_GIVEN)
    assert mixed.avg_ranks == c.avg_ranks
    assert set(map(frozenset, mixed.groups)) == set(map(frozenset, c.groups))
    for pair in c.pairs:
        other = mixed.pair(pair.a, pair.b)
        assert (other.p_value, other.better) == (approx(pair.p_value), pair.better)


def maximal_sets(items, differ):
    subsets = (set(s) for r in range(2, len(items) + 1) for s in itertools.combinations(items, r))
    clean = [s for s in subsets if not any(differ(a, b) for a, b in itertools.combinations(s, 2))]
    return {frozenset(s) for s in clean if not any(s < other for other in clean)}


@given(score_tables(), st.sampled_from(["nemenyi", "z", "wilcoxon"]))
def test_groups_are_exactly_the_maximal_sets(scores, test):
    c = ct.compare(scores, test=test, **AS_GIVEN)
    expected = maximal_sets(c.methods, lambda a, b: c.pair(a, b).significant)
    assert (set(map(frozenset, c.groups)), len(c.groups)) == (expected, len(expected))
    assert all(group == sorted(group, key=c.avg_ranks.get) for group in c.groups)


@pytest.mark.parametrize("seed", range(60))
def test_groups_of_any_verdicts(seed):
    rng = np.random.default_rng(seed)
    k = rng.integers(2, 9)
    upper = np.triu(rng.random((k, k)) < rng.random(), 1)
    differs = upper | upper.T
    found = set(map(frozenset, maximal_groups(differs)))
    assert found == maximal_sets(range(k), lambda a, b: differs[a, b])


def test_too_many_groups_are_not_listed():
    couples = np.arange(40) // 2  # 2²⁰ groups: one method from each couple that differs.
    assert maximal_groups((couples == couples[:, None]) & ~np.eye(40, dtype=bool)) is None


@given(score_tables(most_rows=4, most_methods=4))
def test_exact_probability_matches_every_shuffle(scores):
    ranks = stats.rankdata(-scores, axis=1)
    totals = ranks[:1]
    for row in ranks[1:]:
        totals = (totals[:, None] + list(itertools.permutations(row))).reshape(-1, len(row))
    expected = ((totals**2).sum(axis=1) >= (ranks.sum(axis=0) ** 2).sum()).mean()
    assert ct.compare(scores, **AS_GIVEN).friedman.p_value == approx(expected)


@pytest.mark.parametrize(("wins", "losses"), [(20, 9), (40, 60), (700, 300)])
def test_two_methods_get_the_sign_test(wins, losses):
    c = ct.compare([(1, 2)] * wins + [(2, 1)] * losses, omnibus="exact")
    assert c.friedman.p_value == approx(stats.binomtest(wins, wins + losses).pvalue, abs=0)


@given(score_tables(most_rows=12, most_methods=2))
def test_wilcoxon_matches_every_assignment_of_signs(scores):
    differences = (scores[:, 0] - scores[:, 1]).round(9)
    differences = differences[differences != 0]
    ranks = stats.rankdata(abs(differences))
    sums = np.array(list(itertools.product([-1, 1], repeat=len(ranks)))) @ ranks
    expected = (abs(sums) >= abs(np.sign(differences) @ ranks)).mean()
    assert ct.compare(scores, test="wilcoxon", **AS_GIVEN).pairs[0].p_value == approx(expected)


@pytest.mark.parametrize("n", [90, 2048, 2049])
@pytest.mark.parametrize("decimals", [1, 2, 9])
def test_large_wilcoxon_matches_scipy(decimals, n):
    means = np.array([0, 1, 5]) / n**0.5
    scores = np.random.default_rng(1).normal(means, size=(n, 3)).round(decimals)
    c = ct.compare(scores, test="wilcoxon", correction="none")
    for pair, (a, b) in zip(c.pairs, itertools.combinations(scores.T, 2), strict=True):
        expected = stats.wilcoxon((a - b).round(10), method="approx", correction=False).pvalue
        assert pair.p_value == approx(expected)


def test_wilcoxon_judges_noise_by_each_datasets_own_scores():
    scores = [(1e12, 1e12 - 4096)] + [(0.001 * i + 1e-5, 0.001 * i) for i in range(1, 8)]
    assert ct.compare(scores, test="wilcoxon").pairs[0].p_value == 2 / 2**8


@pytest.mark.parametrize("n", [60, 2048, 60_000])
def test_wilcoxon_orders_differences_that_are_just_beyond_noise(n):
    rng = np.random.default_rng(n)
    differences = (1 + 2e-12 * rng.permutation(n)) * rng.choice([-1, 1], n)
    c = ct.compare(np.column_stack([differences, np.zeros(n)]), test="wilcoxon")
    expected = stats.wilcoxon(differences, method="approx", correction=False).pvalue
    assert c.pairs[0].p_value == approx(expected, rel=1e-9)


def test_wilcoxon_names_the_winner_by_its_own_measure():
    # B wins by a little on most datasets, so it has the better rank; A wins big on the rest.
    scores = [(10 + i, 0.5) for i in range(90)] + [(0.5, 0.501 + i / 1000) for i in range(110)]
    c = ct.compare(scores, test="wilcoxon")
    assert c.avg_ranks["B"] < c.avg_ranks["A"]
    assert c.pairs[0].better == "A"
    assert "A tends to score higher than B" in c.summary


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"test": "z"}, [0.0958624, 1, 0.0769602, 0.1711196, 1, 0.1616959]),
        (
            {"test": "z", "correction": "shaffer"},
            [0.0769602, 1, 0.0769602, 0.1711196, 1, 0.1212719],
        ),
        (
            {"test": "z", "correction": "bonferroni"},
            [0.1150349, 1, 0.0769602, 0.3422392, 1, 0.2425439],
        ),
        ({"test": "wilcoxon"}, [0.0439453, 0.8779297, 0.0622559, 0.1713867, 0.7070313, 0.0878906]),
    ],
)
def test_corrections_match_r(options, expected):
    c = ct.compare(ct.example("demsar2006"), **options)
    assert [pair.p_value for pair in c.pairs] == approx(expected, abs=1e-7)


@pytest.mark.parametrize("k", range(2, 7))
def test_shaffers_counts_match_every_partition(k):
    partitions = itertools.product(range(k), repeat=k)
    counts = {sum(a == b for a, b in itertools.combinations(p, 2)) for p in partitions}
    assert possible_true_counts(k).tolist() == sorted(counts)


def test_extreme_values_rank_as_they_are():
    rows = [[math.inf, 1e308, -1e308, -math.inf], [math.inf, math.inf, 0.0, -0.0]]
    assert ct.compute_ranks(rows).tolist() == [[1, 2, 3, 4], [1.5, 1.5, 3.5, 3.5]]
    assert ct.compute_ranks([10**13, 10**13 + 1]).tolist() == [2, 1]
    assert ct.compare([[1e308, -1e308], [-1e308, 1e308], [5, 3]]).n == 3


@given(score_tables())
def test_wins_and_median_differences(scores):
    scores[0, 0] = -math.inf
    pair, differences = ct.compare(scores, **AS_GIVEN).pair("A", "B"), scores[:, 0] - scores[:, 1]
    assert pair.record == tuple((np.sign(differences) == sign).sum() for sign in (1, 0, -1))
    assert pair.median_difference == approx(np.median(differences[1:]))
