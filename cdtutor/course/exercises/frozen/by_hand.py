"""The values of χ² that vetting allows for, when it is worked by hand and rounded on the way."""

from collections.abc import Iterable
from functools import reduce
from operator import add

from cdtutor.course.exercises.frozen.tally import Tally

Averages = tuple[float, ...]


def added(values: Iterable[float]) -> float:
    """From left to right. What sum() gives for floats depends on Python's version."""
    return reduce(add, values)


def written_averages(tally: Tally) -> set[Averages]:
    """In full, and to two, three and four decimals, with halves going up or as floats fall."""
    return {tuple(tally.averages)} | {
        tuple(round(average + nudge, decimals) for average in tally.averages)
        for decimals in (2, 3, 4)
        for nudge in (1e-10, 0)
    }


def chi2_values(tally: Tally, averages: Iterable[Averages]) -> set[float]:
    """From these averages, with this table's N, and with and without its correction for ties."""
    n, k = tally.n, tally.k
    factor, centre, middle = 12 * n / (k * (k + 1)), k * (k + 1) ** 2 / 4, (k + 1) / 2
    plain = set()
    for row in averages:
        squares = [average * average for average in row]
        sums = [added(squares), round(added(squares) + 1e-10, 2)]
        sums += [added(round((s + 1e-10) * unit) / unit for s in squares) for unit in (100, 1000)]
        plain |= {f * (total - centre) for f in _written(factor, (2, 3), 0.015) for total in sums}
        plain.add(factor * added((average - middle) * (average - middle) for average in row))
    if tally.tie_factor == 1:
        return plain
    written = {value for chi2 in plain for value in _written(chi2, (2,), 0.05)}
    factors = _written(tally.tie_factor, (2, 3, 4), 0.015)
    return plain | {chi2 / factor for chi2 in written for factor in factors}


def _written(value: float, decimals: tuple[int, ...], within: float) -> set[float]:
    rounded = (round(value + nudge, d) for d in decimals for nudge in (1e-10, -1e-10))
    return {value, *(r for r in rounded if abs(r - value) <= within * abs(value))}
