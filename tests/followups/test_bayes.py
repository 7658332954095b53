import tracemalloc

import numpy as np
import pytest

import cdtutor as ct

TABLE = ct.example("demsar2006")
DEMSAR = ct.compare(TABLE)


def three(result):
    return result.better, result.equivalent, result.worse


def by_the_definition(differences, rope, draws=40_000):
    """Benavoli et al. (2017), in whole numbers, so that no edge is missed by rounding."""
    z = np.append(0, differences)
    weights = np.random.default_rng(1).dirichlet([0.5] + [1] * len(differences), draws)
    sums = np.add.outer(z, z)
    above, below = (np.heaviside(sign * sums - 2 * rope, 0.5) for sign in (1, -1))
    shares = [
        ((weights @ region) * weights).sum(axis=1) for region in (above, 1 - above - below, below)
    ]
    return np.bincount(np.argmax(shares, axis=0), minlength=3) / draws


@pytest.mark.parametrize(
    ("a", "expected"), [("C4.5+m", (0.671, 0.329, 0)), ("C4.5+cf", (0.168, 0.744, 0.089))]
)
def test_demsars_pairs(a, expected):
    assert three(DEMSAR.bayes(a, "C4.5", rope=0.01)) == pytest.approx(expected, abs=0.008)


@pytest.mark.parametrize(("seed", "rope"), [(0, 0), (1, 1), (2, 2), (3, 3), (4, 2)])
def test_sums_on_the_edge_count_half_whatever_the_rounding(seed, rope):
    rng = np.random.default_rng(seed)
    base, steps = rng.integers(600, 900, 12), rng.integers(-4, 7, 12)
    rows = np.column_stack([base + steps, base]) / 1000
    result = ct.compare(rows, lower_better=False).bayes("A", "B", rope / 1000)
    assert three(result) == pytest.approx(by_the_definition(steps, rope), abs=0.012)


def test_a_failure_is_a_larger_loss_than_any():
    steps = [3, 4, 5, 6, 7, 8, 9]
    rows = [[x + 0.5, 0.5] for x in steps] + [[None, 0.5], [None, 0.7], [0.3, None]]
    result = ct.compare(rows, lower_better=False, missing="worst").bayes("A", "B", 2)
    assert three(result) == pytest.approx(by_the_definition([*steps, -99, -99, 99], 2), abs=0.012)


def test_order_direction_and_seed():
    result = three(DEMSAR.bayes("C4.5+cf", "C4.5", 0.01))
    assert sum(result) == pytest.approx(1)
    assert three(DEMSAR.bayes("C4.5", "C4.5+cf", 0.01)) == result[::-1]
    losses = ct.compare(TABLE.replace(reading="lower"))
    assert three(losses.bayes("C4.5+cf", "C4.5", 0.01)) == result[::-1]
    assert three(DEMSAR.bayes("C4.5+cf", "C4.5", 0.01, seed=1)) != result


def test_equal_scores_favour_neither():
    same = ct.compare([[0.5, 0.5], [0.7, 0.7], [0.1 + 0.2, 0.3]], lower_better=False)
    assert three(same.bayes("A", "B", 0)) == (0.5, 0, 0.5)
    assert "practically equivalent." in same.bayes("A", "B", 0.01).summary


def test_memory_does_not_grow_with_the_draws():
    c = ct.compare(np.random.default_rng(0).normal(size=(200, 2)), lower_better=False)
    tracemalloc.start()
    c.bayes("A", "B", 0.1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 10e6  # All the weights at once would take 80 MB.


@pytest.mark.parametrize("rope", [-0.01, float("nan"), float("inf"), "0.01", None, True])
def test_a_bad_band_is_refused(rope):
    with pytest.raises(ct.InputError, match="rope"):
        DEMSAR.bayes("C4.5+m", "C4.5", rope)


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        (ct.example("twenty"), "needs the scores"),
        (ct.Table(TABLE.values), "lower_better=False"),
        (ct.Table(np.random.default_rng(0).random((20_001, 2)), reading="higher"), "up to 20,000"),
    ],
)
def test_what_it_needs_is_said(table, cause):
    with pytest.raises(ct.InputError, match=cause):
        ct.compare(table).bayes("A", "B", 0.01)


def test_one_win_among_ties_is_not_said_to_matter_under_a_band_of_zero():
    rows = [[3, 3]] * 2 + [[2, 2], [4, 4], [5, 5], [3, 4]]
    c = ct.compare(rows, lower_better=False, copies="count")
    assert "enough to matter" not in c.bayes("B", "A", rope=0).summary
    assert "58.3%, with a tie as half a win" in c.effect("B", "A").summary  # (1 + 5/2) / 6
