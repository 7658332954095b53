"""Tail probabilities and quantiles that keep their relative accuracy far out."""

import math
from functools import lru_cache

import numpy as np
from numpy.polynomial import chebyshev
from numpy.typing import ArrayLike
from scipy import special

from cdtutor.arrays import Floats

ROOT_TWO = math.sqrt(2)

# Beyond this range two pairs almost never exceed it together, so the pairs' tails add up.
_FAR = 20.0
_CURVE_DEGREE = 160
_DEGREES = np.arange(_CURVE_DEGREE + 1.0)


def chi2_tail(statistic: float, df: int) -> float:
    """P(χ² ≥ statistic)."""
    return float(special.chdtrc(df, statistic))


def chi2_critical(alpha: float, df: int) -> float:
    """The value that χ² exceeds with probability α."""
    return float(special.chdtri(df, alpha))


def f_tail(statistic: float, df1: int, df2: int) -> float:
    """P(F ≥ statistic)."""
    return float(special.fdtrc(df1, df2, statistic))


def f_critical(alpha: float, df1: int, df2: int) -> float:
    """The value that F exceeds with probability α."""
    x = float(special.betaincinv(df2 / 2, df1 / 2, alpha))
    return df2 * (1 - x) / (df1 * x) if x > 0 else math.inf


def normal_two_tails(z: ArrayLike) -> Floats:
    """P(|Z| ≥ |z|)."""
    return np.asarray(2 * special.ndtr(-np.abs(z)))


def normal_critical(alpha: float) -> float:
    """The value that |Z| exceeds with probability α."""
    return float(-special.ndtri(alpha / 2))


def t_two_tails(t: ArrayLike, df: int) -> Floats:
    """P(|T| ≥ |t|), for Student's T."""
    return np.asarray(special.fdtrc(1, df, np.square(t)))


def t_critical(alpha: float, df: int) -> float:
    """The value that |T| exceeds with probability α."""
    return math.sqrt(f_critical(alpha, 1, df))


def coin_two_tails(heads: ArrayLike, tails: ArrayLike) -> Floats:
    """The chance that fair tosses split at least this unevenly, either way."""
    more, fewer = np.maximum(heads, tails), np.minimum(heads, tails)
    one_tail = special.betainc(np.maximum(more, 1), fewer + 1, 0.5)
    return np.where(more - fewer <= 1, 1.0, 2 * one_tail)


def range_tail(ranges: ArrayLike, k: int) -> Floats:
    """P(the range of k standard normals ≥ w), the Studentized range at infinite df."""
    w = np.atleast_1d(np.asarray(ranges, dtype=float))
    if w.max(initial=0) > _FAR:
        tails, far = np.empty_like(w), w > _FAR
        tails[far] = k * (k - 1) / 2 * normal_two_tails(w[far] / ROOT_TWO)
        tails[~far] = range_tail(w[~far], k)
        return tails
    along, curve = w * (2 / _FAR) - 1, _log_tail_curve(k)
    if len(w) > _CURVE_DEGREE:
        log_tails = chebyshev.chebval(along, curve)
    else:  # Chebyshev's polynomials are cosines, which is quicker for a few points.
        log_tails = np.cos(np.arccos(along)[:, None] * _DEGREES) @ curve
    return np.asarray(np.exp(np.minimum(log_tails, 0) * (w > 0)))


@lru_cache(maxsize=1024)
def range_critical(alpha: float, k: int) -> float:
    """The value that the range of k standard normals exceeds with probability α."""
    low = ROOT_TWO * normal_critical(alpha)
    high = ROOT_TWO * normal_critical(alpha / (k * (k - 1) / 2))
    if k == 2 or high > _FAR:
        return high

    def excess(w: float) -> float:
        return math.log(_integrate_range_tail(np.array([w]), k)[0] / alpha)

    # False position (Illinois), because importing scipy.optimize takes longer than an analysis.
    old, new, old_excess, new_excess = low, high, excess(low), excess(high)
    for _ in range(200):
        if abs(new_excess) < 1e-14 or abs(new - old) < 1e-13:
            break
        guess = new - new_excess * (new - old) / (new_excess - old_excess)
        guess_excess = excess(guess)
        if guess_excess * new_excess < 0:
            old, old_excess = new, new_excess
        else:
            old_excess /= 2
        new, new_excess = guess, guess_excess
    return new


def _integrate_range_tail(w: Floats, k: int) -> Floats:
    """Sum, over where the largest lies, the chance that some other lies w or more below it."""
    step = 0.2 if k <= 25 else 0.1  # The more there are, the narrower the largest one's density.
    largest = w[:, None] / 2 + np.arange(-8, 8.01, step)
    below = special.ndtr(largest)
    far_below = np.minimum(special.ndtr(largest - w[:, None]) / below, 1 - 1e-16)
    density = k * np.exp(-(largest**2) / 2) * below ** (k - 1) / math.sqrt(2 * math.pi)
    some_far_below = -np.expm1((k - 1) * np.log1p(-far_below))
    return np.asarray(step * (density * some_far_below).sum(axis=1))


@lru_cache(maxsize=64)
def _log_tail_curve(k: int) -> Floats:
    """Chebyshev coefficients of the log tail, so that all the pairs share one integration."""
    nodes = chebyshev.chebpts1(_CURVE_DEGREE + 1)
    log_tails = np.log(_integrate_range_tail((nodes + 1) * _FAR / 2, k))
    coefficients = np.asarray(log_tails @ chebyshev.chebvander(nodes, _CURVE_DEGREE))
    coefficients[0] /= 2
    return np.asarray(coefficients * (2 / len(nodes)))
