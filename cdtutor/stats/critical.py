"""Nemenyi's critical difference, and its two factors."""

import math
from functools import lru_cache

from cdtutor.formulas import textbook
from cdtutor.stats import tails


@lru_cache(maxsize=256)
def standard_error(n: int, k: int) -> float:
    """The standard deviation of a gap between average ranks when no method differs."""
    return float(textbook.GAP_ERROR.value({textbook.N: n, textbook.k: k}))


def nemenyi_q(k: int, alpha: float) -> float:
    """How many standard errors the widest of all the gaps must span."""
    return tails.range_critical(alpha, k) / tails.ROOT_TWO


def critical_difference(n: int, k: int, alpha: float) -> float:
    """The smallest gap between average ranks that the Nemenyi test separates."""
    return nemenyi_q(k, alpha) * standard_error(n, k)


def datasets_for_gap(gap: float, k: int, alpha: float, q: float | None = None) -> int:
    """The smallest N, from 2, at which the gap spans q standard errors; Nemenyi's q by default."""
    reach = (q or nemenyi_q(k, alpha)) * standard_error(1, k)
    return max(2, math.ceil((reach / gap) ** 2 * (1 - 1e-14)))
