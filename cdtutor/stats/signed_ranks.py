"""Wilcoxon's signed-rank test, for many pairs at once."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from cdtutor.arrays import Floats, Ints
from cdtutor.stats.ranks import NOISE, mean_places
from cdtutor.stats.tails import normal_two_tails

EXACT_UP_TO = 50
"""Non-zero differences up to which every assignment of signs is counted."""

_FLOAT = np.finfo(float)
_CELLS_AT_ONCE = 30_000  # Small enough to stay in the processor's cache.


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
        for pair in np.flatnonzero(signed.nonzero <= EXACT_UP_TO):
            doubled = 2 * signed.ranks[pair, len(scores) - signed.nonzero[pair] :]
            lower_tails = _sign_flip_tails(tuple(doubled.astype(int).tolist()))
            positive = int(2 * signed.positive[pair])
            p[pair] = min(1.0, 2 * lower_tails[min(positive, len(lower_tails) - 1 - positive)])
        p_values.append(p)
    return np.concatenate(p_values), np.concatenate(normal_scores)


@lru_cache(maxsize=256)
def _sign_flip_tails(doubled_ranks: tuple[int, ...]) -> Floats:
    """P(the doubled positive rank sum ≤ s) for each s, when every sign is a coin toss."""
    ways = 1  # A polynomial with one 64-bit digit for each sum.
    for rank in doubled_ranks:
        ways += ways << (64 * rank)
    counts = np.frombuffer(ways.to_bytes(8 * (sum(doubled_ranks) + 1), "little"), dtype="<i8")
    return np.asarray(counts.cumsum() / 2.0 ** len(doubled_ranks))
