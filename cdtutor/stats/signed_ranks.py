"""Wilcoxon's signed-rank test, for many pairs at once."""

from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from cdtutor.arrays import Floats, Ints
from cdtutor.stats.ranks import NOISE, mean_places
from cdtutor.stats.tails import normal_two_tails

EXACT_UP_TO = 50
"""Non-zero differences up to which every assignment of signs is counted."""

_FLOAT = np.finfo(float)
# Small enough to stay in the processor's cache.
_CELLS_AT_ONCE = 30_000
_EXACT_AT_ONCE = 48


class SignedRanks(NamedTuple):
    """One row a pair, its datasets ordered by the size of the difference."""

    datasets: Ints
    differences: Floats
    ranks: Floats
    """Of the absolute differences; 0 for a difference of zero, which is dropped."""
    nonzero: Ints
    """How many differences are not zero."""
    positive: Floats
    """The sum of the ranks of the positive differences."""


def shrunk(scores: Floats) -> Floats:
    """Dividing by four is exact, and keeps every finite difference below that of a failure."""
    return scores / 4


def signed_ranks(first: Floats, second: Floats) -> SignedRanks:
    """Rank each row of first − second by size, judging noise against the scores themselves.

    The scores must be shrunk first. A failure, which is infinite, loses by more than any finite
    difference; such losses tie, and two failures are a zero.
    """
    pairs, n = first.shape
    # Below the smallest normal float, rounding noise stops shrinking.
    noise = NOISE * (np.maximum(np.abs(first), np.abs(second)) + _FLOAT.smallest_normal)
    with np.errstate(invalid="ignore"):
        differences = first - second
    if noise.max() == np.inf:
        differences, noise = np.nan_to_num(differences), np.nan_to_num(noise, posinf=0)
    sizes = np.abs(differences)
    dropped = np.flatnonzero(sizes <= noise)
    sizes.flat[dropped] = noise.flat[dropped] = differences.flat[dropped] = 0
    datasets = _order_within_noise(sizes)
    order = datasets + np.arange(0, pairs * n, n)[:, None]
    differences, noise = differences.take(order), noise.take(order)
    sizes = np.abs(differences)
    tied = sizes[:, 1:] - sizes[:, :-1] <= np.maximum(noise[:, 1:], noise[:, :-1])
    zeros = np.bincount(dropped // n, minlength=pairs)
    ranks = mean_places(tied).ranks
    if zeros.any():
        ranks = np.maximum(ranks - zeros[:, None], 0)
    positive = np.einsum("ij,ij->i", ranks, (differences > 0).astype(float))
    return SignedRanks(datasets, differences, ranks, n - zeros, positive)


def _order_within_noise(sizes: Floats) -> Ints:
    """Like argsort, but sizes that differ by noise only may come in either order."""
    n = sizes.shape[1]
    last_bits = (1 << (n - 1).bit_length()) - 1
    if 2 * last_bits * _FLOAT.eps > NOISE:
        return sizes.argsort(axis=1)
    # Sorting is faster than argsort, so each size carries its own column.
    keys: Ints = sizes.view(np.int64) & ~last_bits
    keys |= np.arange(n)
    keys.sort(axis=1)
    keys &= last_bits
    return keys


def normal_score(signed: SignedRanks) -> Floats:
    """The positive rank sum in standard deviations from its mean, allowing for ties."""
    variance = np.einsum("ij,ij->i", signed.ranks, signed.ranks) / 4
    mean = signed.nonzero * (signed.nonzero + 1) / 4
    return np.asarray((signed.positive - mean) / np.sqrt(np.maximum(variance, 0.25)))


def signed_rank_tests(scores: Floats, first: Ints, second: Ints) -> tuple[Floats, Floats]:
    """For each pair of columns, the two-sided p-value and the normal score."""
    columns = shrunk(np.ascontiguousarray(scores.T))
    step = max(1, _CELLS_AT_ONCE // len(scores))
    p_values, normal_scores = [], []
    for start in range(0, len(first), step):
        part = slice(start, start + step)
        signed = signed_ranks(columns[first[part]], columns[second[part]])
        normal_scores.append(normal_score(signed))
        p = normal_two_tails(normal_scores[-1])
        exact = np.flatnonzero(signed.nonzero <= EXACT_UP_TO)
        exact = exact[p[exact].argsort()]  # Pairs with a small p need few sums counted.
        for first_exact in range(0, len(exact), _EXACT_AT_ONCE):
            few = exact[first_exact : first_exact + _EXACT_AT_ONCE]
            p[few] = exact_p_values(signed.ranks[few, -EXACT_UP_TO:], signed.positive[few])
        p_values.append(p)
    return np.concatenate(p_values), np.concatenate(normal_scores)


def exact_p_values(ranks: Floats, positive: Floats) -> Floats:
    """The share of all ways to put signs on each row's ranks whose sums are at least as uneven.

    Alternate ranks make two halves, whose sums are counted apart and then joined: a third of
    the work. A rank of 0 changes no sum, so it serves to make the halves equal.
    """
    doubled = np.zeros((len(ranks), ranks.shape[1] + ranks.shape[1] % 2), dtype=np.intp)
    doubled[:, -ranks.shape[1] :] = 2 * ranks
    smaller = (2 * np.minimum(positive, ranks.sum(axis=1) - positive)).astype(np.intp)
    sums = int(smaller.max()) + 1
    patterns = doubled[:1] if (doubled == doubled[0]).all() else doubled  # As without ties.
    halves = np.vstack([patterns[:, 0::2], patterns[:, 1::2]])
    one, other = np.split(_ways_to_sum(halves, sums), 2)
    # Row by row, the ways for the other half to stay within what each sum of the one leaves.
    at_most = np.zeros((len(patterns), 2 * sums))
    at_most[:, :sums] = other.cumsum(axis=1, dtype=np.int32)[:, ::-1]
    rows = np.arange(len(ranks)) % len(patterns)
    left = sliding_window_view(at_most, sums, axis=1)[rows, sums - 1 - smaller]
    ways = np.einsum("ij,ij->i", one.astype(float), left)
    return np.asarray(np.minimum(1.0, 2 * ways / 2.0 ** doubled.shape[1]))


def _ways_to_sum(patterns: Ints, sums: int) -> NDArray[np.int32]:
    """For each row, how many of its subsets add up to 0, 1, 2 and so on."""
    rows, margin = np.arange(len(patterns)), int(patterns.max())
    padded = np.zeros((len(patterns), margin + sums), dtype=np.int32)
    ways, shifted = padded[:, margin:], sliding_window_view(padded, sums, axis=1)
    ways[:, 0] = 1
    reaches = (patterns.cumsum(axis=1).max(axis=0) + 1).tolist()
    for starts, reach in zip((margin - patterns).T, reaches, strict=True):
        ways[:, :reach] += shifted[rows, starts, :reach]
    return ways
