"""Signs, in a name or in the numbers, that a row or a column is not what its neighbours are."""

import re
from typing import Any

import numpy as np

from cdtutor.arrays import Bools, Floats
from cdtutor.data.headings import (
    ASIDE,
    ATTRIBUTE,
    BOUND,
    IDENTIFIER,
    INDEX,
    MEASURE,
    WEAK_ATTRIBUTE,
    words,
)
from cdtutor.reading.files.grid import SAMPLE, Grid
from cdtutor.reading.files.summaries import blends_in, ends_with_a_summary
from cdtutor.reading.numerals import rough_value

_FEWEST_ROWS = 5
_LINK = re.compile(r" ?[-−–/] ?|[ _](?:vs\.?|minus|over)[ _]")


def is_a_measure(name: str, names: list[str]) -> bool:
    """Whether a name is a measure's. Beside F7, F1 is just the first function."""
    if re.fullmatch(r"[fr] ?[12]", words(name)):
        family = re.compile(re.sub("[12]", r"\\d+", re.escape(name)))
        return sum(1 for _ in filter(family.fullmatch, names)) < 2
    return name in MEASURE


def odd_columns(names: list[str], values: Floats) -> list[int]:
    """Columns that, by their names or their numbers, are unlike the scores beside them."""
    by_name = np.array([_is_named_otherwise(name, names) for name in names], dtype=bool)
    for j in np.flatnonzero(by_name).tolist():
        by_name[j] = names[j] not in WEAK_ATTRIBUTE or not blends_in(values, j)
    for j, name in enumerate(names):
        if name in ASIDE and not (len(name) == 1 and _is_lettered(name, names)):
            by_name[j] |= not (blends_in(values, j) or _is_whole(values[:, j], 0.5))
        elif name in BOUND:
            by_name[j] |= _is_unbeaten(values[:, [j]], values[:, ~by_name])
    return np.flatnonzero(by_name | oddly_valued(names, values, by_name)).tolist()


def oddly_valued(names: list[str], values: Floats, by_name: Bools | None = None) -> Bools:
    """Which columns' numbers are unlike the scores, given those that their names give away."""
    by_name = np.zeros(len(names), dtype=bool) if by_name is None else by_name
    odd = _unlike_in_kind(values, ~by_name)
    for j, name in enumerate(names):
        if name.lower() in ("n", "k", "d", "m", "p") and not _is_lettered(name, names):
            odd[j] |= _is_whole(values[:, j]) and values[:, j].max() > len(names)
        elif _joins_two(name, names):  # CNN-LSTM beside CNN and LSTM is a method all the same.
            odd[j] |= not blends_in(values, j)
    if len(names) > 2 and len(values) > max(3, len(names)) and values[0, 0] in (0, 1):
        # A few numbers may be absent, as when a panellist drops out.
        first, spare = values[:, 0], len(values) // 2 if len(values) > 5 else 0
        counts_rows = _is_whole(first) and (first[1:] > first[:-1]).all()
        counts_rows = counts_rows and first[-1] - first[0] < len(values) + spare
        odd[0] |= counts_rows and names[:3] != ["A", "B", "C"]
    if not (by_name | odd).any():
        odd[-1:] = ends_with_a_summary(values.T)
    return odd


def odd_rows(values: Floats) -> list[int]:
    """Rows at either end of a table whose numbers are a summary, or counts among scores."""
    n = len(values)
    if ends_with_a_summary(values):
        return [n - 1]
    if n > _FEWEST_ROWS and ends_with_a_summary(values[::-1]):
        return [0]
    is_round = (values == (4 * values.clip(-1e15, 1e15)).round() / 4).all(axis=1)
    if not is_round.any() or 3 * is_round.sum() > n or n <= _FEWEST_ROWS:
        return []
    scores = np.nan_to_num(values[~is_round], nan=np.nanmax(values[~is_round], initial=0))
    if scores.min() < 0 or scores.max() > 100:  # Only fractions and percentages have a range.
        return []
    highest = values.max(axis=1)
    is_outside = highest > (1 if scores.max() <= 1 else 100)
    is_outside |= (highest > 1) & (highest < scores.min() / 2)
    # They stand before the first row of scores or after the last.
    inner = np.flatnonzero(~is_round)
    return [
        i for i in np.flatnonzero(is_round & is_outside).tolist() if not inner[0] < i < inner[-1]
    ]


def are_alike(values: Floats) -> bool:
    """Whether the columns are all counts or ranks, or else all of about one size."""
    sizes = np.abs(values[np.isfinite(values).all(axis=1)])
    if not len(sizes) or _is_whole(sizes, 0.5):
        return True
    typical = np.median(sizes / 2, axis=0)  # Halved, lest the sum of two overflow.
    return bool(typical.min() > typical.max() / 2)


def sampled(rows: Any) -> Any:
    """Rows from all over a table, enough to tell what kind of column each is."""
    return rows[:: -(-len(rows) // SAMPLE)]


def holds_scores(grid: Grid, column: int) -> bool:
    """Whether a column has decimals of the size of the other decimals in their rows."""

    def decimals(j: int) -> Floats | None:
        values = np.array([rough_value(cell) for cell in grid.columns[j][:20]])
        return (
            values
            if grid.numeric[j] and (values != values.round())[values == values].any()
            else None
        )

    if (own := decimals(column)) is None:
        return False
    others = (decimals(j) for j in range(min(len(grid.columns), 20)) if j != column)
    return blends_in(np.array([own, *(v for v in others if v is not None)]).T, 0)


def _is_named_otherwise(name: str, names: list[str]) -> bool:
    is_a_key = (name in INDEX and len(name) > 2) or (name in IDENTIFIER and name != "ID")
    if is_a_key or name in ATTRIBUTE or is_a_measure(name, names):
        return True
    # "SVM time" beside "SVM".
    owners = (other for other in names if other != name and name.startswith(other))
    return any(name[len(other) :].lstrip(" _(-").rstrip(")") in MEASURE for other in owners)


def _is_unbeaten(own: Floats, values: Floats) -> bool:
    """Whether a column is the least of nearly every row, or the greatest."""
    return any(beaten.any(axis=1).mean() <= 0.2 for beaten in (values < own, values > own))


def _joins_two(name: str, names: list[str]) -> bool:
    """Whether a name is made of two of the others, as "Ours - Base" is."""
    return any(
        name[: link.start()] in names and name[link.end() :] in names
        for link in _LINK.finditer(name[:100])
    )


def _is_lettered(name: str, names: list[str]) -> bool:
    """Whether a letter is one of a run, as D is in A, B, C, D."""
    return bool({chr(ord(name) - 2), chr(ord(name) - 1)} <= set(names)) or all(
        len(other) == 1 and abs(ord(other) - ord(name)) < 8 for other in names
    )


def _is_whole(values: Floats, unit: float = 1) -> bool:
    return bool(np.isfinite(values).all() and (values % unit == 0).all())


def _unlike_in_kind(values: Floats, trusted: Bools) -> Bools:
    """Whole numbers among decimals, and large numbers among fractions."""
    sizes = np.abs(values).max(axis=0, initial=0)
    if (sizes.max(initial=0) <= 2 or sizes.min() > 1) and not (values == values.round()).all(
        axis=0
    ).any():
        return np.zeros(len(trusted), dtype=bool)
    known = np.isfinite(values)
    values = np.where(known, values, 0)
    count = np.maximum(known.sum(axis=0), 1)
    is_whole = (values % 1 == 0).all(axis=0)
    is_fine = ((values % 0.5 != 0).sum(axis=0) >= count / 2) & trusted
    odd = np.zeros(len(trusted), dtype=bool)
    if is_fine.sum() >= 2:
        fine = values[:, is_fine]
        is_outside = ((values / 2 > fine.max()) | (values < fine.min() / 2)) & known
        is_extreme = np.isin(values, (0, 1, 100)).all(axis=0)
        odd |= is_whole & ~is_extreme & ((count >= 5) | is_outside.any(axis=0))
    in_unit = (np.abs(values) <= 1).all(axis=0) & ~is_whole
    if in_unit.sum() >= max(2, (trusted & ~odd).sum() / 2):
        odd |= (np.abs(values) > 2).sum(axis=0) > count / 2
    return odd
