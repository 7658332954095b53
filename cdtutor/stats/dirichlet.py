"""The Bayesian signed-rank test of Benavoli, Corani, Demšar and Zaffalon (2017)."""

from typing import NamedTuple

import numpy as np

from cdtutor.arrays import Floats
from cdtutor.stats.pair_means import Differences

DRAWS = 50_000
PRIOR_WEIGHT = 0.5
"""That of the pseudo-observation at zero, where each dataset has 1."""

_WEIGHTS_AT_ONCE = 40_000  # Few enough to stay in the processor's cache.
_TIE = 1e-9


class Regions(NamedTuple):
    """Each array is for below the band, within it, and above it."""

    likeliest: Floats
    """In how many draws each region had the most weight; a tie is shared."""
    first_draw: Floats
    """The weight of each in the first draw."""


def weigh_regions(pair: Differences, rope: float, seed: int) -> Regions:
    """Weight the differences at random, and ask in which region the mean of two most often lies.

    Among sorted differences, those that put a mean past an edge form a run. So a draw costs one
    running total of N weights, and not N² products.
    """
    values = np.append(pair.finite(beyond=rope)[0], 0)
    order = values.argsort(kind="stable")
    values, slack = values[order], 2 * np.append(pair.noise, 0)[order]
    zero, size = int(order.argmax()), len(values)
    # For each difference, how many partners give a mean under an edge, and how many up to it.
    edges = [
        np.searchsorted(values, edge - values + sign * slack, side="right" if sign > 0 else "left")
        for edge in (-2 * rope, 2 * rope)
        for sign in (-1, 1)
    ]
    rng, batch = np.random.default_rng(seed), max(1, _WEIGHTS_AT_ONCE // size)
    likeliest, first_draw = np.zeros(3), None
    for done in range(0, DRAWS, batch):
        draws = min(batch, DRAWS - done)
        weights = rng.standard_exponential((size, draws))
        weights[zero] = rng.standard_gamma(PRIOR_WEIGHT, draws)
        running = np.zeros((size + 1, draws))
        np.cumsum(weights, axis=0, out=running[1:])
        under = [np.einsum("ij,ij->j", weights, running[edge]) for edge in edges]
        # A mean that lies on an edge counts half to each side.
        low, high = (np.add(*under[e : e + 2]) / (2 * running[-1] ** 2) for e in (0, 2))
        shares = np.array([low, high - low, 1 - high])
        is_top = shares >= shares.max(axis=0) - _TIE
        likeliest += (is_top / is_top.sum(axis=0)).sum(axis=1)
        first_draw = shares[:, 0].round(9) if first_draw is None else first_draw
    assert first_draw is not None
    return Regions(likeliest, first_draw)
