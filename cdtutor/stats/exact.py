"""The exact distribution of the rank totals when each row's ranks are shuffled, ties kept."""

import math
from collections import Counter
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import special

from cdtutor.arrays import Floats, frozen
from cdtutor.formulas import textbook
from cdtutor.formulas.textbook import SPREAD, N, T
from cdtutor.stats.tails import coin_two_tails

Pattern = tuple[int, ...]
"""One row's ranks, doubled so that they are whole, in rising order."""

Totals = NDArray[np.int32]

MOST_WORK = 2e7
"""Sums of a state and an arrangement that an enumeration may take: about a second."""

_CHUNK = 400_000


class NullDistribution(NamedTuple):
    """Every sorted vector of rank totals, reduced to what the tests look at."""

    spreads: Floats
    """Σ(T_j − mean T)², which orders tables as χ² does."""
    widest_gaps: Floats
    """The largest total minus the smallest."""
    probabilities: Floats


def spread_of_totals(totals: Floats, n: int) -> Floats:
    """Σ(T_j − N(k+1)/2)² along the last axis; exact, as totals are halves."""
    return np.asarray(SPREAD.value({T: totals, N: n, textbook.k: totals.shape[-1]}))


def untied_rows(ranks: Floats) -> int:
    """How many rows say anything: one in which all the methods tie does not."""
    return int((ranks != ranks[:, :1]).any(axis=1).sum())


def can_enumerate(ranks: Floats) -> bool:
    """Whether the exact distribution takes about a second or less."""
    k = ranks.shape[1]
    if k == 2:
        return True
    if k > 9:
        return False
    n = untied_rows(ranks)
    lattice = 2 ** (k - 1) if (ranks % 1).any() else 1
    # After m rows, the totals fill a permutohedron of volume k^(k−2) · m^(k−1).
    return n <= 2 or lattice * k ** (k - 2) * (n - 0.5) ** k / k <= MOST_WORK


def exact_p_value(ranks: Floats) -> float:
    """The share of all shuffles whose χ² is at least the observed one."""
    if ranks.shape[1] == 2:
        return float(coin_two_tails((ranks[:, 0] == 1).sum(), (ranks[:, 0] == 2).sum()))
    null = null_distribution(ranks)
    as_extreme = null.spreads >= spread_of_totals(ranks.sum(axis=0), len(ranks))
    return 1.0 if as_extreme.all() else min(1.0, float(null.probabilities[as_extreme].sum()))


def null_distribution(ranks: Floats) -> NullDistribution:
    """The distribution for tables with these rows' ties."""
    if ranks.shape[1] == 2:
        return _two_methods(untied_rows(ranks))
    patterns = Counter(map(tuple, np.sort(2 * ranks, axis=1).astype(int).tolist()))
    return _convolve(tuple(sorted(patterns.items())))


def _two_methods(untied: int) -> NullDistribution:
    wins = np.arange(untied + 1.0)
    ways = special.gammaln(untied + 1) - special.gammaln(wins + 1)
    ways -= special.gammaln(untied - wins + 1)
    gaps = np.abs(2 * wins - untied)
    return NullDistribution(gaps**2 / 2, gaps, np.exp(ways - untied * math.log(2)))


@lru_cache(maxsize=64)
def _convolve(patterns: tuple[tuple[Pattern, int], ...]) -> NullDistribution:
    """Add one row at a time. Totals are kept sorted, since which method has which is immaterial."""
    k = len(patterns[0][0])
    # A row that ties every method adds the same to each total, and so changes nothing.
    rows = [row for row, count in patterns if row[0] != row[-1] for _ in range(count)]
    totals = np.array(rows[0] if rows else (0,) * k, dtype=np.int32)[:, None]
    probabilities = np.ones(1)
    for row in rows[1:]:
        totals, probabilities = _add_row(totals, probabilities, _arrangements(row))
    halves = totals.T / 2
    return NullDistribution(
        frozen(spread_of_totals(halves, len(rows))),
        frozen(halves[:, -1] - halves[:, 0]),
        frozen(probabilities),
    )


@lru_cache(maxsize=32)
def _arrangements(row: Pattern) -> Totals:
    """The distinct orders of a row's ranks, one a column; they are equally likely."""
    if len(row) == 1:
        return np.array([row], dtype=np.int32)
    blocks = []
    for first in sorted(set(row)):
        at = row.index(first)
        rest = _arrangements(row[:at] + row[at + 1 :])
        blocks.append(np.vstack([np.full(rest.shape[1], first, dtype=np.int32), rest]))
    return np.hstack(blocks)


def _add_row(totals: Totals, probabilities: Floats, orders: Totals) -> tuple[Totals, Floats]:
    k, ways = orders.shape
    base = int(totals.max() + orders.max()) + 1
    shape = (base,) * (k - 1)  # The last total follows from the others.
    grand_total = int(totals[:, 0].sum() + orders[:, 0].sum())
    keys, weights = [], []
    step = max(1, _CHUNK // ways)
    for start in range(0, len(probabilities), step):
        part = slice(start, start + step)
        sums = _sorted_across([(totals[j, part, None] + orders[j]).ravel() for j in range(k)])
        chunk_keys, chunk_weights = _pool(
            np.ravel_multi_index(sums[:-1], shape), np.repeat(probabilities[part] / ways, ways)
        )
        keys.append(chunk_keys)
        weights.append(chunk_weights)
    states, pooled = _pool(np.concatenate(keys), np.concatenate(weights))
    smaller = np.array(np.unravel_index(states, shape), dtype=np.int32)
    return np.vstack([smaller, grand_total - smaller.sum(axis=0, dtype=np.int32)]), pooled


def _sorted_across(columns: list[Totals]) -> list[Totals]:
    """Sort position by position across a few long arrays, much faster than row by row."""
    for end in range(1, len(columns)):
        for j in range(end, 0, -1):
            left, right = columns[j - 1], columns[j]
            columns[j - 1], columns[j] = np.minimum(left, right), np.maximum(left, right)
    return columns


def _pool(keys: NDArray[np.intp], weights: Floats) -> tuple[NDArray[np.intp], Floats]:
    distinct, which = np.unique(keys, return_inverse=True)
    return distinct, np.asarray(np.bincount(which, weights), dtype=float)
