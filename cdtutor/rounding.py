"""Rounding as it is taught in school, which is what a hand calculation will show."""

import numpy as np
from numpy.typing import ArrayLike


def fixed(value: float, decimals: int) -> str:
    """Halves go up: Python by itself would write 2.125 as 2.12."""
    return f"{value * (1 + 1e-15):.{decimals}f}"


def rounded(value: float, decimals: int = 3) -> float:
    """The value as it would be written; a small one keeps two significant digits."""
    if abs(value) < 10.0 ** (1 - decimals):
        return float(f"{value:.2g}") + 0.0
    return float(fixed(value, decimals))


def shared_decimals(values: ArrayLike) -> int | None:
    """The decimals that write every score in full, as 0.590 beside 0.599; None if over four."""
    scores = np.asarray(values)
    scores = scores[np.isfinite(scores)]
    if (np.abs(scores) > 1e9).any() or (scores.round(4) != scores).any():
        return None
    return next(d for d in range(5) if (scores.round(d) == scores).all())
