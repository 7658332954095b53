"""Wilcoxon's p-values without each dataset in turn, from one ranking of the differences."""

import numpy as np

from cdtutor.arrays import Floats, Ints
from cdtutor.errors import InputError
from cdtutor.stats.signed_ranks import EXACT_UP_TO, shrunk, signed_rank_tests, signed_ranks
from cdtutor.stats.tails import normal_two_tails

_CELLS_AT_ONCE = 30_000
_MOST_EXACT_WORK = 10_000_000


def signed_rank_tests_without(scores: Floats, first: Ints, second: Ints) -> Floats:
    """One row for each dataset that is left out, and one column a pair."""
    n, columns = len(scores), shrunk(np.ascontiguousarray(scores.T))
    p_values, is_exact = np.empty((n, len(first))), np.empty(len(first), dtype=bool)
    step = max(1, _CELLS_AT_ONCE // n)
    for start in range(0, len(first), step):
        part = slice(start, start + step)
        signed = signed_ranks(columns[first[part]], columns[second[part]])
        ranks, is_up = signed.ranks, signed.differences > 0
        is_exact[part] = signed.nonzero <= EXACT_UP_TO + 1
        starts, ends = _ties(ranks)
        ups = np.pad(is_up.cumsum(axis=1), ((0, 0), (1, 0)))
        ups_before, ups_through = (np.take_along_axis(ups, at, axis=1) for at in (starts, ends))
        # Each larger difference drops one place, and each that tied with this one half a place.
        drop = ups[:, -1:] - ups_through + (ups_through - ups_before - is_up) / 2
        counts, t = ranks > 0, ends - starts
        positive = signed.positive[:, None] - counts * (is_up * ranks + drop)
        left = signed.nonzero[:, None] - counts.astype(float)
        squares = (ranks**2).sum(axis=1)[:, None] - counts * ((left + 1) ** 2 - t * (t - 1) / 4)
        z = (positive - left * (left + 1) / 4) / np.sqrt(np.maximum(squares / 4, 0.25))
        np.put_along_axis(p_values[:, part].T, signed.datasets, normal_two_tails(z), axis=1)
    if int(is_exact.sum()) * n * n > _MOST_EXACT_WORK:
        raise InputError(
            f"It would take too long to leave out each of {n:,} datasets, with an exact Wilcoxon "
            f"test for {is_exact.sum():,} pairs each time. That is limited to "
            f"{_MOST_EXACT_WORK // n**2:,} pairs. Compare fewer methods, or name a control."
        )
    if is_exact.any():
        for row in range(n):
            rest = np.delete(scores, row, axis=0)
            p_values[row, is_exact] = signed_rank_tests(rest, first[is_exact], second[is_exact])[0]
    return p_values


def _ties(ranks: Floats) -> tuple[Ints, Ints]:
    """Where each rank's run of equals starts in its row, and where the next run does."""
    n = ranks.shape[1]
    is_new = np.pad(ranks[:, 1:] != ranks[:, :-1], ((0, 0), (1, 1)), constant_values=True)
    places = np.arange(n + 1)
    starts = np.maximum.accumulate(np.where(is_new, places, 0), axis=1)
    ends = np.minimum.accumulate(np.where(is_new, places, n)[:, ::-1], axis=1)[:, ::-1]
    return starts[:, :-1], ends[:, 1:]
