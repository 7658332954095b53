"""A pair's differences, and the means of every two of them (Walsh averages).

There are N(N + 1)/2 such means, so they are counted and selected without all being formed.
"""

import math
from typing import NamedTuple

import numpy as np

from cdtutor.arrays import Bools, Floats
from cdtutor.stats.ranks import NOISE
from cdtutor.stats.signed_ranks import EXACT_UP_TO
from cdtutor.stats.tails import normal_critical

LARGEST_SCORE = 1e300
_FORMED_AT_ONCE = 200_000


class Differences(NamedTuple):
    """One for each dataset. A failure's is infinite."""

    values: Floats
    noise: Floats
    """How much of each may be a computer's rounding."""

    def finite(self, beyond: float = 0) -> tuple[Floats, float]:
        """With a stand-in for infinity, and a size that only means with a failure in them pass.

        As in Wilcoxon's test, a failure outweighs any finite difference, and two cancel.
        """
        is_finite = np.isfinite(self.values)
        largest = max(float(np.abs(self.values[is_finite]).max(initial=0)), beyond) or 1.0
        return np.clip(self.values, -8 * largest, 8 * largest), 2 * largest


def differences(first: Floats, second: Floats, tied: Bools) -> Differences:
    """first − second, in which 0.763 − 0.75 is 0.013 and a tie is exactly zero."""
    with np.errstate(invalid="ignore"):
        values = np.where(tied, 0, first - second)
    sizes = np.nan_to_num(np.maximum(np.abs(first), np.abs(second)), posinf=0)
    scale = 10.0 ** np.clip(11 - np.floor(np.log10(np.maximum(sizes, 1e-11))), 0, 22)
    decimal = np.rint(values * scale) / scale
    with np.errstate(invalid="ignore"):
        values = np.where(np.abs(decimal - values) <= 4 * np.spacing(sizes), decimal, values)
    return Differences(values + 0.0, NOISE * sizes)


def count_of_means(n: int) -> int:
    return n * (n + 1) // 2


def ordered_means(pair: Differences, places: list[int]) -> list[float]:
    """The means that stand at these places, counted from 1 in rising order."""
    values, failure = pair.finite()
    halves = np.sort(values) / 2
    found = [_select(halves, place) for place in places]
    return [math.copysign(math.inf, mean) if abs(mean) > failure else mean for mean in found]


def means_cut_off(n: int, alpha: float) -> tuple[int, float]:
    """How many means lie outside each end of the 1 − α interval, and the share of α so spent.

    That is the largest signed-rank sum at which the test rejects; −1 if it never can.
    """
    most = count_of_means(n)
    if n > EXACT_UP_TO:
        spread = math.sqrt(most * (2 * n + 1) / 12)
        return max(-1, math.floor(most / 2 - normal_critical(alpha) * spread)), alpha
    chances = np.zeros(most + 1)
    chances[0] = 1
    for rank in range(1, n + 1):
        chances[rank:] += chances[:-rank].copy()
    tails = 2 * chances.cumsum() / 2.0**n
    cut = int(np.searchsorted(tails, alpha * (1 + NOISE), side="right")) - 1
    return cut, float(tails[cut]) if cut >= 0 else 0.0


def _select(halves: Floats, place: int) -> float:
    """Quickselect on the triangle halves[i] + halves[j], j ≥ i, whose rows all rise."""
    rows = np.arange(len(halves), dtype=np.int64)
    starts, ends, rng = rows, np.full_like(rows, len(halves)), np.random.default_rng(0)
    while (total := int((ends - starts).sum())) > _FORMED_AT_ONCE:
        row = int(np.searchsorted((ends - starts).cumsum(), rng.integers(total), side="right"))
        pivot = halves[row] + halves[rng.integers(starts[row], ends[row])]
        slack = 4 * np.spacing(np.maximum(abs(pivot), np.abs(halves)))
        below = np.searchsorted(halves, pivot - halves - slack, side="left").clip(starts, ends)
        up_to = np.searchsorted(halves, pivot - halves + slack, side="right").clip(starts, ends)
        if place <= (below - starts).sum():
            ends = below
        elif place <= (passed := int((up_to - starts).sum())):
            return float(pivot)
        else:
            starts, place = up_to, place - passed
    counts = ends - starts
    columns = np.arange(total) + np.repeat(
        starts + counts - counts.cumsum(), counts.astype(np.intp)
    )
    means = np.repeat(halves, counts.astype(np.intp)) + halves[columns]
    return float(np.partition(means, place - 1)[place - 1])
