"""Ranks within rows: 1 is best, and ties share the mean of their places."""

from typing import NamedTuple

import numpy as np

from cdtutor.arrays import Bools, Floats, Ints

NOISE = 1e-12
"""Two floats this close, relative to their size, differ by rounding only."""

LARGEST_EXACT_INTEGER = 2**53


class Ranking(NamedTuple):
    """The ranks of each row, and each row's Σ(t³ − t) over its ties of size t."""

    ranks: Floats
    tie_terms: Floats


def rank_rows(scores: Floats, lower_better: bool) -> Ranking:
    """Rank the methods within each dataset."""
    costs = scores if lower_better else -scores
    rows, k = costs.shape
    order: Ints = costs.argsort(axis=1)
    order += np.arange(0, rows * k, k)[:, None]
    places, tie_terms = mean_places(_tied_with_next(costs.ravel()[order]))
    ranks = np.empty(rows * k)
    ranks[order] = places
    return Ranking(ranks.reshape(rows, k), tie_terms)


def mean_places(tied_with_next: Bools) -> Ranking:
    """The ranks of rows that are already in order, given which neighbours tie."""
    rows, k = len(tied_with_next), tied_with_next.shape[1] + 1
    ranks = np.arange(1.0, k + 1)[None].repeat(rows, axis=0)
    if not np.count_nonzero(tied_with_next):
        return Ranking(ranks, np.zeros(rows))
    links = np.zeros(rows * k + 1, dtype=bool)
    links[1:].reshape(rows, k)[:, :-1] = tied_with_next
    to_previous, to_next = links[:-1], links[1:]
    firsts, lasts = np.flatnonzero(to_previous != to_next).reshape(-1, 2).T
    sizes = lasts - firsts + 1
    places = ranks.reshape(-1)
    places[np.flatnonzero(to_previous | to_next)] = (places[firsts] + (sizes - 1) / 2).repeat(sizes)
    tie_terms = np.bincount(firsts // k, (sizes * sizes - 1.0) * sizes, minlength=rows)
    return Ranking(ranks, np.asarray(tie_terms, dtype=float))


def _tied_with_next(ordered: Floats) -> Bools:
    low, high = ordered[:, :-1], ordered[:, 1:]
    tied: Bools = low == high
    with np.errstate(invalid="ignore", over="ignore"):
        close = high - low < NOISE * np.abs(low)
    close &= ~tied
    if np.count_nonzero(close):
        # Whole numbers carry no rounding noise: counts of 10¹³ and 10¹³ + 1 do differ.
        tied |= close & ~(_is_whole(low) & _is_whole(high))
    return tied


def _is_whole(values: Floats) -> Bools:
    whole: Bools = (np.rint(values) == values) & (np.abs(values) <= LARGEST_EXACT_INTEGER)
    return whole
