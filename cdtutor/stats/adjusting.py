"""Adjusting p-values for the number of pairs tested among k methods."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from cdtutor.arrays import Bools, Floats, Ints, frozen


class Adjusted(NamedTuple):
    """For each pair, a factor, the p-value that it multiplies, and the adjusted p-value."""

    factors: Ints
    bases: Floats
    p_values: Floats


def by_one_factor(p_values: Floats, factor: int) -> Adjusted:
    return Adjusted(np.full(len(p_values), factor), p_values, np.minimum(factor * p_values, 1.0))


def holm(p_values: Floats, k: int) -> Adjusted:
    """Each factor is the number of pairs that are not yet found to differ."""
    return _climb(p_values, np.arange(len(p_values), 0, -1))


def shaffer(p_values: Floats, k: int) -> Adjusted:
    """Each factor is the most of those pairs that could be equal at once."""
    possible, remaining = possible_true_counts(k), np.arange(len(p_values), 0, -1)
    return _climb(p_values, possible[np.searchsorted(possible, remaining, side="right") - 1])


def bergmann_hommel(p_values: Floats, k: int) -> Adjusted:
    """A pair differs when Bonferroni rejects every set that holds it and could be equal at once."""
    sets = _exhaustive_sets(k)
    sizes, smallest = sets.sum(axis=1), np.where(sets, p_values, np.inf).min(axis=1)
    hardest = np.where(sets, (sizes * smallest)[:, None], -1).argmax(axis=0)
    return _in_order(p_values, sizes[hardest], smallest[hardest])


def _climb(p_values: Floats, rungs: Ints) -> Adjusted:
    factors = np.empty_like(rungs)
    factors[p_values.argsort(kind="stable")] = rungs
    return _in_order(p_values, factors, p_values)


def _in_order(p_values: Floats, factors: Ints, bases: Floats) -> Adjusted:
    """No adjusted p-value falls below that of a pair with a smaller p-value of its own."""
    order, adjusted = p_values.argsort(kind="stable"), np.empty(len(p_values))
    adjusted[order] = np.minimum(np.maximum.accumulate((factors * bases)[order]), 1.0)
    return Adjusted(factors, bases, adjusted)


@lru_cache(maxsize=16)
def possible_true_counts(k: int) -> Ints:
    """How many of the pairs among k methods can be equal at once (Shaffer 1986)."""
    counts = [1]  # Bit c of counts[m] is set when c equal pairs are possible among m methods.
    for m in range(1, k + 1):
        possible = 0
        for size in range(1, m + 1):
            possible |= counts[m - size] << (size * (size - 1) // 2)
        counts.append(possible)
    return np.array([c for c, bit in enumerate(reversed(f"{counts[k]:b}")) if bit == "1"])


@lru_cache(maxsize=8)
def _exhaustive_sets(k: int) -> Bools:
    """One row for each way to sort the methods into classes of equals: which pairs it joins."""
    sortings = [[0]]
    for _ in range(k - 1):
        sortings = [[*classes, c] for classes in sortings for c in range(max(classes) + 2)]
    first, second = np.triu_indices(k, 1)
    classes = np.array(sortings[:-1])  # The last one joins nothing.
    joined: Bools = classes[:, first] == classes[:, second]
    return frozen(joined)
