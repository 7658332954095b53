"""Every value that a formula can give when its steps are written down, and so rounded."""

import math
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np

from cdtutor.arrays import Floats
from cdtutor.formulas.expression import Expression, Named, Operation, Values

Decimals: TypeAlias = tuple[int, ...]

UNROUNDED: Decimals = ()
HONEST: Decimals = (2, 3, 4, 5)
"""Further decimals change nothing that an answer can show."""

_LEAST_DIGITS_IN_A_FACTOR = 3
_FURTHEST = 0.1  # 0.067 may be written 0.07, but nobody writes 0.004 as 0.00.
_MOST_VALUES = 20_000  # A table that would give more is not worked by hand.
_HALF = 1e-7


class Spans(np.ndarray[Any, Any]):
    """Rows of (lowest, highest): anything between may be reached."""


def by_hand(formula: Expression, given: Values, decimals: Decimals) -> Floats:
    """One row for each way of rounding, where the result of any operation may be written down.

    A given value with two dimensions has a row for each value that the learner may start from.
    Each step gets an axis of its own, so a step that is used twice is rounded alike both times.
    The terms of a sum are each rounded in their own way, so from there on the rows are Spans.
    """
    values, axes = dict(given), 2
    inputs = frozenset(part for part, value in given.items() if getattr(value, "ndim", 0) == 2)
    with np.errstate(all="ignore"):
        for step, kind in _steps(formula, inputs, bool(decimals)):
            if kind == "sum":
                values[step] = _sum(step.parts[0].value(values), bool(decimals))
                continue
            value = _work_out(step, values)
            if isinstance(value, Spans):
                value = _widened(value, decimals)
            elif len(ways := _ways(value, decimals, kind == "factor")) > 1:
                value = ways.reshape(len(ways), *[1] * (axes + 1 - ways.ndim), *ways.shape[1:])
                axes += 1
            values[step] = value
        result = np.asanyarray(_work_out(formula, values), dtype=float)
    rows = result.reshape(-1, result.shape[-1] if result.ndim else 1)
    return np.sort(rows) if isinstance(rows, Spans) else rows


def written(values: Floats, decimals: Decimals) -> Floats:
    """These rows, and the same rows as they may be written."""
    if not decimals:
        return values
    with np.errstate(all="ignore"):
        if isinstance(values, Spans):
            return _widened(values, decimals)
        return _written_array(values, decimals).reshape(-1, values.shape[-1])


def spanning(values: Iterable[Any]) -> Spans:
    """Numbers, columns of them and Spans, as the fewest Spans that hold them all."""
    ends: list[list[float]] = []
    for value in values:
        rows = value.reshape(len(value), -1).tolist() if np.ndim(value) else [[value]]
        ends += [[row[0], row[-1]] for row in rows if row[0] <= row[-1]]
    merged: list[list[float]] = []
    for low, high in sorted(ends):
        if merged and low <= merged[-1][1]:
            merged[-1][1] = max(high, merged[-1][1])
        else:
            merged.append([low, high])
    return np.array(merged).reshape(-1, 2).view(Spans)


@lru_cache(maxsize=512)
def _steps(
    formula: Expression, inputs: frozenset[Expression], rounds: bool
) -> list[tuple[Expression, str]]:
    """The sums and, if any rounding is done, the inputs and the operations on the way."""
    parts = list(dict.fromkeys(formula.walk()))
    factors = {part.inner for part in parts if isinstance(part, Named) and part.name == "factor"}
    steps: list[tuple[Expression, str]] = []
    for part in parts:
        if isinstance(part, Operation) and part.sign == "Σ":
            steps.append((part, "sum"))
        if rounds and part is not formula and (part in inputs or isinstance(part, Operation)):
            steps.append((part, "factor" if part in factors else ""))
    return steps


def _work_out(step: Expression, values: Values) -> Any:
    value = step.value(values)
    if isinstance(value, Spans) and len(step.parts) == 2:
        left, right = (part.value(values) for part in step.parts)
        if isinstance(left, Spans) and isinstance(right, Spans):  # Either end may meet either.
            corners = np.concatenate(
                [value, step.value({step.parts[0]: left, step.parts[1]: right[..., ::-1]})], -1
            )
            return np.sort(corners)[..., ::3].view(Spans)
    return value


def _sum(terms: Floats, rounds: bool) -> Floats:
    rows = terms.reshape(-1, terms.shape[-1])
    if not rounds:
        return np.asarray(rows.sum(axis=1, keepdims=True))
    return np.array([[rows.min(axis=0).sum(), rows.max(axis=0).sum()]]).view(Spans)


def _widened(spans: Spans, decimals: Decimals) -> Spans:
    ends, units = np.sort(np.asarray(spans)), _units(decimals, spans.ndim)
    # With the lower end negated, the largest of the roundings is the outermost at both ends.
    outwards = ends * (-1, 1)
    furthest = np.maximum((np.rint(outwards * units + _HALF) / units).max(axis=0), outwards)
    widened: Spans = (furthest * (-1, 1)).view(Spans)
    return widened


def _ways(value: Any, decimals: Decimals, is_factor: bool) -> Any:
    if isinstance(value, np.ndarray):
        return _written_array(value, decimals)
    return _written_number(float(value), decimals, is_factor)


@lru_cache(maxsize=1024)
def _written_number(value: float, decimals: Decimals, is_factor: bool) -> Floats:
    """A value below 0.1 may keep as many digits as a larger one would. A half goes either way."""
    if not 0 < abs(value) < math.inf:
        return np.array([value])
    zeros = max(0, -1 - math.floor(math.log10(abs(value))))
    places = {*decimals, *(place + zeros for place in decimals)}
    if is_factor and abs(value) < 1:
        places = {place for place in places if place >= zeros + _LEAST_DIGITS_IN_A_FACTOR}
    ways = (round(value * (1 + way * 1e-12), place) for place in places for way in (1, -1))
    near = (way for way in ways if abs(way - value) <= _FURTHEST * abs(value))
    return np.array(list(dict.fromkeys((value, *near))))


def _written_array(values: Floats, decimals: Decimals) -> Floats:
    """Halves go up, or to the even digit."""
    if values.size > _MOST_VALUES or not np.count_nonzero(values * 4 % 1):
        return values[None]
    units = _units(decimals, values.ndim)
    scaled = values * units
    up = np.rint(scaled + np.copysign(_HALF, scaled))
    ways = [values[None], up / units]
    if np.count_nonzero(halves := np.abs(up - scaled) > 0.5 - 2 * _HALF):
        ways.append((up - np.sign(up) * halves * (up % 2)) / units)
    distinct = {way.tobytes(): way for way in np.concatenate(ways)}
    return np.array(list(distinct.values()))


@lru_cache(maxsize=128)
def _units(decimals: Decimals, axes: int) -> Floats:
    return np.array([10.0**places for places in decimals]).reshape(-1, *[1] * axes)
