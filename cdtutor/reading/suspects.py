"""Rows and columns that may be neither methods nor datasets: summaries, sizes, ids and codes.

A line is a row or a column. An array of lines holds one in each of its rows.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cdtutor.arrays import Bools, Floats
from cdtutor.data import headings as said
from cdtutor.reading.columns import MOST_COLUMNS, quoted
from cdtutor.rounding import shared_decimals

UNLIKELY = 1e-3
"""A coincidence rarer than this is worth a question. One rarer than its square is proof."""

MOST_LINES = 2_000
"""Among more, a summary is looked for only by its name."""


class Suspects(NamedTuple):
    summaries: list[int]
    """Left out: the numbers prove it, or bear out a name that says so."""
    doubtful: list[int]


def suspects(names: Sequence[str], lines: Floats, are_methods: bool) -> Suspects:
    """Judge the rows of a table, or its columns."""
    n, found = len(lines), Suspects([], [])
    ends = range(n) if n <= MOST_COLUMNS else range(n - 100, n)
    named = [i for i in ends if names[i] in said.SUMMARY or names[i] in said.ASIDE]
    # A word that all share, as in rf_error and svm_error, singles none out.
    named = [i for i in named if len(named) < n or names[i] in said.SPREAD]
    plain = np.delete(np.arange(n), named)
    for at in range(max(2, len(plain) - 3), len(plain) if n <= MOST_LINES else 0):
        if (chance := _chance_of_a_mean(lines[plain[at]], lines[plain[:at]])) < UNLIKELY:
            found[chance > UNLIKELY**2].append(int(plain[at]))
            found.doubtful.extend(plain[at + 1 :].tolist())
            plain = plain[:at]
            break
    if not len(plain):
        return found
    others, twins = (
        lines[plain],
        {names[i].replace("mean", "std") for i in ends if "mean" in names[i]},
    )
    are_few = len(named) * others.size < 10**8  # Or weighing each would take too long.
    for i in named:
        if names[i] in twins or (are_few and _bears_out(names[i], lines[i], others)):
            found.summaries.append(i)
        elif not are_few or not _disproves(names[i], lines[i], others, are_methods):
            found.doubtful.append(i)
    is_total = [i for i in found.summaries if names[i] not in said.SPREAD and 2 * i > n]
    odd = np.flatnonzero(plain > max(is_total, default=n)).tolist()  # They follow the totals.
    if are_methods and len(set(names) - {""}) in (0, n):
        odd += _of_another_size(others)
    elif len(plain) > 2:
        odd += [i for i in (0, -1) if _is_off_the_scale(others[i], np.delete(others, i, axis=0))]
    return Suspects(sorted(found.summaries), sorted({*found.doubtful, *plain[odd].tolist()}))


def is_it_one(names: list[str], noun: str, kind: str) -> str:
    """The question about doubtful rows or columns."""
    if len(names := list(dict.fromkeys(names))) == 1:
        return f"The {noun} {quoted(names)} is unlike the others. Is it one of the {kind}?"
    return f"The {noun}s {quoted(names)} are unlike the others. Are they {kind}?"


def _bears_out(name: str, line: Floats, others: Floats) -> bool:
    """A spread is small, an average is the mean, and ranks and totals are on another scale."""
    if name in said.SUMMARY and np.isnan(line).all():
        return True
    if name in said.SPREAD:
        return not _mostly(line, 2 * np.abs(line) > np.fmax.reduce(np.abs(others)), 0.4)
    if name in said.AVERAGE or name not in said.SUMMARY:
        return _chance_of_a_mean(line, others) <= (1 if name in said.AVERAGE else UNLIKELY)
    return name not in said.EXTREME and is_apart(line, others)


def _disproves(name: str, line: Floats, others: Floats, is_method: bool) -> bool:
    """A maximum is the largest, an average lies between, and a size is unlike the scores."""
    least, most = np.fmin.reduce(others), np.fmax.reduce(others)
    if name in said.EXTREME:
        is_extreme = np.isclose(line, [least, most]).all(axis=1).any()
        return not is_extreme and not is_apart(line, others, 3)
    if name in said.AVERAGE:
        return is_method and _mostly(line, (line < least) | (line > most), 0.1)
    is_summary = name in said.TALLY or (not is_method and name.split(" ")[0] in said.AVERAGE)
    return not is_summary and is_alike(line, others)


def _chance_of_a_mean(line: Floats, others: Floats) -> float:
    """How often an ordinary line would so match the others' mean; infinite if it does not."""
    are_given = ~np.isnan(others)
    means = np.add.reduce(others, where=are_given) / are_given.sum(axis=0)
    known = np.isfinite(line) & np.isfinite(others).any(axis=0)
    line, others, means = line[known], others[:, known], means[known]
    decimals = shared_decimals(line)
    is_exact = decimals is None or (decimals == 0 and (others % 1 > 0).any())
    slack = 1e-5 * np.abs(means) + (0 if is_exact else 10.0 ** -(decimals or 0))
    if min(others.shape) < 2 or not (np.abs(line - means) <= slack).all():
        return math.inf
    # Lines rise and fall as a whole, so only one place is compared with its full spread.
    spreads = np.nanstd(others - np.nanmean(others, axis=1, keepdims=True), axis=0)
    spreads[0] = np.nanstd(others[:, 0])
    hits = (np.abs(others - means) <= slack).mean(axis=0)
    return float(np.fmin(np.fmax(slack / spreads, hits), 1).prod())


def is_apart(line: Floats, others: Floats, factor: float = 1.0) -> bool:
    """Whether it mostly lies outside the range of all the other numbers."""
    own, sizes = np.abs(line), np.abs(others)
    return _mostly(line, (own * factor < np.nanmin(sizes)) | (own > factor * np.nanmax(sizes)), 0.6)


def is_alike(line: Floats, others: Floats) -> bool:
    """Whether it scores much as some line beside it does."""
    is_near = np.abs(np.log(np.abs(line / others))) < math.log(1.5)
    inside = (line >= np.nanmin(others)) & (line <= np.nanmax(others))
    return any(_mostly(line, near, 0.49) for near in is_near) or _mostly(line, inside, 0.75)


def _is_off_the_scale(line: Floats, others: Floats) -> bool:
    """Datasets may differ in scale, so this takes others that share a narrow one."""
    least, most = np.nanmin(np.abs(others)), np.nanmax(np.abs(others))
    if len(others) > 3 and 0.2 < most <= 1 < np.nanmedian(line):
        return True
    return len(others) > 3 and most < 2.5 * least and is_apart(line, others, 3)


def _of_another_size(lines: Floats) -> list[int]:
    """The lines that are always far larger or smaller than the largest group that agree."""
    are_sized = np.isfinite(lines) & (lines != 0)
    logs = np.log(np.where(are_sized, np.abs(lines), np.nan))
    order = np.argsort(levels := logs.sum(axis=1, where=are_sized) / are_sized.sum(axis=1))
    if not len(cuts := np.flatnonzero(np.diff(levels[order]) > math.log(5.5))):
        return []
    groups = np.split(order, cuts + 1)
    main = max(
        groups, key=lambda group: (len(group), (lines[group] % 1 > 0).any(), levels[group[0]])
    )
    gaps = np.abs(logs - np.nanmean(logs[main], axis=0)) > math.log(2.5)
    odd = [j for j in np.setdiff1d(order, main).tolist() if _mostly(logs[j], gaps[j], 0.79)]
    return odd if len(main) > 1 and 3 * len(main) > len(lines) else []


def keys_among(columns: Floats) -> list[int]:
    """Two or three codes beside measurements, and first columns that only rise."""
    distinct = 1 + (np.diff(np.sort(columns, axis=1), axis=1) > 0).sum(axis=1)
    is_small = ~((columns % 1 > 0) | (np.abs(columns) > 3)).any(axis=1)
    are_measured = (distinct >= 5) & ((columns % 1 > 0) | (columns > 10)).any(axis=1)
    found = np.flatnonzero(
        is_small & (distinct > 1) & (are_measured.sum() >= is_small.sum())
    ).tolist()
    for j, column in enumerate(columns[:-1]):
        known, others = column[~np.isnan(column)], columns[j + 1 :][-50:]
        n, steps = len(known), np.diff(known)
        is_dense = not np.any(known % 1) and 0 < steps.mean() <= 2 and n > (6 if steps.all() else 9)
        is_regular = (steps >= 0).all() and (is_dense or (n > 3 and has_even_steps(known)))
        is_ordered = n > 4 and ((steps > 0).all() or has_even_steps(np.sort(known)))
        is_key = is_regular or (is_ordered and not is_alike(column, others))
        if j not in found and (not is_key or all(map(has_even_steps, others))):
            break
        found.append(j)
    return found


def has_even_steps(column: Floats) -> bool:
    known = column[~np.isnan(column)]
    steps = known[1:] - known[:-1]
    return len(steps) > 1 and steps[0] != 0 and bool(np.ptp(steps) <= 1e-5 * abs(steps[0]))


def _mostly(line: Floats, holds: Bools, share: float) -> bool:
    return bool(np.sum(holds) > share * np.isfinite(line).sum())
