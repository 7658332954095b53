"""Average ranks as a book or a paper prints them, without the rows."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from cdtutor.arrays import Floats
from cdtutor.data.names import method_names
from cdtutor.data.table import check_size, is_row
from cdtutor.errors import InputError, real_number, shown


def checked_averages(avg_ranks: Any) -> tuple[tuple[str, ...], Floats]:
    """Names and average ranks, if some table could have given them, allowing for rounding."""
    if hasattr(avg_ranks, "to_dict"):
        avg_ranks = avg_ranks.to_dict()
    is_named = isinstance(avg_ranks, Mapping)
    if not is_named and not is_row(avg_ranks):
        raise InputError(f"Give the average ranks as a dict or a list, not {shown(avg_ranks)}.")
    k = len(avg_ranks)
    check_size(1, k)
    if k < 2:
        raise InputError("A comparison needs the average ranks of at least two methods.")
    methods = method_names(avg_ranks if is_named else None, k)
    given = zip(methods, avg_ranks.values() if is_named else avg_ranks, strict=True)
    averages = np.array([real_number(f"The average rank of {shown(m)}", r) for m, r in given])
    for method, average in zip(methods, averages, strict=True):
        if not 1 <= average <= k:
            raise InputError(
                f"The average rank of {shown(method)} is {average:g}, but with {k} methods it "
                f"must lie between 1 and {k}. Are these totals or scores, or is a method missing?"
            )
    decimals = next((d for d in range(1, 6) if abs(averages.round(d) - averages).max() < 1e-12), 6)
    places = np.arange(1, k + 1)
    slack = places * 0.5 * 10.0**-decimals + 1e-9
    excess = np.sort(averages).cumsum() - places.cumsum()
    if abs(excess[-1]) > slack[-1]:
        raise InputError(
            f"The average ranks sum to {averages.sum():g}, but those of {k} methods always sum to "
            f"{places.sum()}. Look for a typing slip, or for a method that was left out."
        )
    if (excess < -slack).any():
        best = int(np.argmax(excess < -slack)) + 1
        raise InputError(
            f"No table gives these average ranks: the best {best} of them sum to less than "
            f"{best * (best + 1) // 2}, the sum of the first {best} places."
        )
    return methods, averages
