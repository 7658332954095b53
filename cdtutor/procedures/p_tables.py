"""Printed tables of p-values, for a learner who has no other."""

from collections.abc import Callable, Iterable

import numpy as np

from cdtutor.arrays import Floats
from cdtutor.typeset.blocks import Tabular


def two_tailed_table(symbol: str, two_tails: Callable[[Floats], Floats]) -> Tabular:
    """The statistic's first decimal goes down the side, and its second along the top."""
    tenths, hundredths = np.arange(41) / 10, np.arange(10) / 100
    cells = two_tails(tenths[:, None] + hundredths).tolist()
    return Tabular(
        f"Two-sided p for each {symbol}; beyond the table, write < {cells[-1][-1] + 5e-5:.4f}:",
        [symbol, *(f"{h:.2f}" for h in hundredths)],
        [[f"{t:.1f}", *(f"{p:.4f}" for p in row)] for t, row in zip(tenths, cells, strict=True)],
    )


def counted_table(
    caption: str, symbol: str, sizes: Iterable[int], two_tails: Callable[[int], Floats]
) -> Tabular:
    """A column for each n, where `two_tails(n)` gives p for a statistic of 0, 1, 2, ..."""
    needed = set(sizes)
    # As in a book, it covers more than is needed, so that it does not tell n.
    covered = range(max(min(needed) - 2, 1), max(needed) + 6)
    columns = {n: two_tails(n).tolist() for n in covered}
    rows = [
        [str(row), *(f"{p[row]:.4f}" if row < len(p) else "" for p in columns.values())]
        for row in range(max(map(len, columns.values())))
    ]
    return Tabular(caption, [symbol, *(f"n = {n}" for n in columns)], rows)
