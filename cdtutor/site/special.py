"""What stands in for `scipy.special` in a browser, for which scipy has no wheel.

Names and arguments are scipy's. Tails keep their relative accuracy. The continued fractions are
8.9.2 and 8.17.22 of NIST's Digital Library of Mathematical Functions.
"""

import math
from collections.abc import Callable, Iterator
from itertools import count
from statistics import NormalDist
from typing import Any

import numpy as np

_TINY = 1e-300
_MOST_TOSSES = 1000


def _elementwise(function: Callable[..., float]) -> Callable[..., Any]:
    def over_arrays(*arguments: Any) -> Any:
        arrays = np.broadcast_arrays(*(np.asarray(given, dtype=float) for given in arguments))
        rows = zip(*(array.ravel().tolist() for array in arrays), strict=True)
        values = [math.nan if math.isnan(sum(row)) else function(*row) for row in rows]
        return np.array(values, dtype=float).reshape(arrays[0].shape)[()]

    return over_arrays


def _fraction(first: float, terms: Iterator[tuple[float, float]]) -> float:
    """first + a₁/(b₁ + a₂/(b₂ + …)), by Lentz's method."""
    value = above = first
    below = 0.0
    for a, b in terms:
        above, below = (b + a / above) or _TINY, 1 / ((b + a * below) or _TINY)
        value *= above * below
        if abs(above * below - 1) < 1e-15:
            break
    return value


def _gamma_tails(a: float, x: float) -> tuple[float, float]:
    """The lower and the upper regularised incomplete gamma function."""
    if x <= 0 or x == math.inf:
        return float(x > 0), float(x <= 0)
    front = math.exp(a * math.log(x) - x - math.lgamma(a))
    if x >= a + 1:
        upper = front / _fraction(x + 1 - a, ((i * (a - i), x + 2 * i + 1 - a) for i in count(1)))
        return 1 - upper, upper
    total = term = 1 / a
    while term > 1e-17 * total:
        a += 1
        term *= x / a
        total += term
    return front * total, 1 - front * total


def _beta_tail(a: float, b: float, x: float, rest: float) -> float:
    """The regularised incomplete beta function. `rest` is 1 − x, without its rounding."""
    if x <= 0 or rest <= 0:
        return float(x > 0)
    if x == 0.5 and a % 1 == b % 1 == 0 and (tosses := int(a + b) - 1) <= _MOST_TOSSES:
        # Exactly, since a sign test's p-value can equal α or lie half-way between two roundings.
        return sum(math.comb(tosses, heads) for heads in range(int(b))) / (1 << tosses)
    if x > (a + 1) / (a + b + 2) and rest < (b + 1) / (a + b + 2):
        return 1 - _beta_tail(b, a, rest, x)

    def terms() -> Iterator[tuple[float, float]]:
        for m in count():
            yield -(a + m) * (a + b + m) * x / ((a + 2 * m) * (a + 2 * m + 1)), 1
            yield (m + 1) * (b - m - 1) * x / ((a + 2 * m + 1) * (a + 2 * m + 2)), 1

    log_beta = math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b)
    return math.exp(a * math.log(x) + b * math.log(rest) - log_beta) / a / _fraction(1, terms())


def _first_where(holds: Callable[[float], bool], high: float) -> float:
    """The least positive x at which a condition starts to hold, by halving its logarithm."""
    low = 5e-324
    while low < (middle := math.sqrt(low) * math.sqrt(high)) < high:
        low, high = (low, middle) if holds(middle) else (middle, high)
    return high if high > 1e-320 else 0.0


def ndtr(z: Any) -> Any:
    # The range's integral asks for thousands of these at a time.
    scaled = np.asarray(z, dtype=float) * -math.sqrt(0.5)
    values = np.fromiter(map(math.erfc, scaled.ravel().tolist()), float, scaled.size)
    return (values.reshape(scaled.shape) / 2)[()]


@_elementwise
def ndtri(p: float) -> float:
    return NormalDist().inv_cdf(p) if 0 < p < 1 else math.copysign(math.inf, p - 0.5)


@_elementwise
def gammaln(x: float) -> float:
    return math.inf if x <= 0 and x % 1 == 0 else math.lgamma(x)


@_elementwise
def chdtr(df: float, x: float) -> float:
    return _gamma_tails(df / 2, x / 2)[0]


@_elementwise
def chdtrc(df: float, x: float) -> float:
    return _gamma_tails(df / 2, x / 2)[1]


@_elementwise
def chdtri(df: float, p: float) -> float:
    return _first_where(lambda x: _gamma_tails(df / 2, x / 2)[1] <= p, 10 * df + 2000)


@_elementwise
def fdtrc(df1: float, df2: float, f: float) -> float:
    return _beta_tail(df2 / 2, df1 / 2, df2 / (df2 + df1 * f), df1 * f / (df2 + df1 * f))


@_elementwise
def betainc(a: float, b: float, x: float) -> float:
    return _beta_tail(a, b, x, 1 - x)


@_elementwise
def betaincinv(a: float, b: float, p: float) -> float:
    return _first_where(lambda x: _beta_tail(a, b, x, 1 - x) >= p, 1.0)
