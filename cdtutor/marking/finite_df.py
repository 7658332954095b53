"""The Studentized range at finite df. No test here uses it; learners read it off by mistake."""

from functools import lru_cache

import numpy as np
from scipy import special

from cdtutor.stats.tails import range_tail

_EDGES = np.linspace(0, 14, 701)


@lru_cache(maxsize=512)
def finite_range_critical(alpha: float, k: int, df: int) -> float:
    """The w for which P(range / s ≥ w) = α, where df·s² is χ² on df degrees of freedom."""
    shares = -np.diff(range_tail(_EDGES, k))
    ranges = (_EDGES[1:] + _EDGES[:-1]) / 2
    low, high = 0.1, 1e4
    for _ in range(26):
        middle = (low * high) ** 0.5
        if shares @ special.chdtr(df, df * (ranges / middle) ** 2) > alpha:
            low = middle
        else:
            high = middle
    return float(low)
