"""Rows and columns that sum up the others, known by their names or their numbers."""

import re
import warnings
from collections.abc import Callable

import numpy as np

from cdtutor.arrays import Bools, Floats
from cdtutor.data.headings import (
    SPREAD,
    STATISTIC,
    WEAK_SUMMARY,
    words,
)
from cdtutor.reading.files.grid import SAMPLE, is_summary
from cdtutor.stats.ranks import rank_rows

# Each of these is also the name of a method: mean imputation, max pooling, a median forecast.
STATISTICS: dict[str, list[Callable[..., Floats]]] = {
    **{name: [np.nanmean] for name in ("mean", "average", "avg", "media", "média")},
    **{name: [np.nanmin] for name in ("min", "minimum")},
    **{name: [np.nanmax] for name in ("max", "maximum")},
    **{name: [np.nanmin, np.nanmax] for name in ("best", "worst")},
    "median": [np.nanmedian],
    "sum": [np.nansum],
    "count": [],
}

_SHORT_SPREADS = ("sd", "sem", "ci", "variance")
_DIGIT = re.compile(r"\d")
_COINCIDENCE = 1e-4
_MOST_STRAGGLERS = 4


def summary_rows(names: list[str]) -> list[str]:
    """The dataset names that are summaries. A word such as "best" counts only at the foot."""
    # A long table's names are mostly numbered, and "top 1" or "75%" only ever stands at the foot.
    foot = len(names) - SAMPLE
    flags = [(i >= foot or not _DIGIT.search(n)) and is_summary(n) for i, n in enumerate(names)]
    # At the foot, "Mean Diff" and the like are summaries too, whatever it is that they average.
    for i in reversed(range(len(names))):
        flags[i] = flags[i] or (i > 1 and words(names[i]).partition(" ")[0] in STATISTIC)
        if not flags[i]:
            break
    if all(words(name) in _SHORT_SPREADS for name, flag in zip(names, flags, strict=True) if flag):
        return []  # With no mean to go with it, SD is a name: South Dakota, or Sindhi.
    last = max((i for i, flag in enumerate(flags) if not flag), default=0)
    return [n for i, n in enumerate(names) if flags[i] and (i > last or n not in WEAK_SUMMARY)]


def among_the_summaries(names: list[str], summaries: set[str]) -> list[str]:
    """A few last names that come after the summaries have begun, as MPCE does after "Wins"."""
    first = next((i for i, name in enumerate(names) if name in summaries), len(names))
    if first == len(names) or names[first] in names[first + 1 :]:
        return []  # Each group of datasets has its own.
    after = [name for name in names[first:] if name not in summaries]
    return after if len(after) <= min(_MOST_STRAGGLERS, first / 3) else []


def is_summary_column(name: str, names: list[str]) -> bool:
    if name not in SPREAD:
        return is_summary(name)
    # SD and SEM are methods too, so they count only where they follow what they describe.
    if words(name) in _SHORT_SPREADS:
        before = names[: names.index(name)][-1:]
        return names.count(name) > 1 or any(map(is_summary, before))
    is_short = any(word in _SHORT_SPREADS for word in words(name).split())
    return not is_short or any(other != name and other in name for other in names)


def may_be_a_method(name: str, names: list[str], own: Floats, scores: Floats) -> bool:
    """Whether a column named as a spread belongs to none, as std::sort does, or is like a score."""
    if (
        name not in SPREAD
        or not scores.size
        or any(other != name and other in name for other in names)
    ):
        return False
    if not is_summary(name):
        return True
    return sum(map(is_summary, names)) == 1 and blends_in(np.hstack([own, scores]), 0)


def blends_in(values: Floats, column: int) -> bool:
    """Whether, row by row, a column is within a factor of two of the middle of the others."""
    values = values[np.isfinite(values).all(axis=1)]
    if values.shape[1] < 2 or not len(values):
        return False
    with np.errstate(all="ignore"):
        ratios = values[:, column] / np.median(np.delete(values, column, axis=1), axis=1)
    return bool(((ratios > 0.5) & (ratios < 2)).mean() >= 0.8)


def are_namesakes(names: list[str], values: Floats, summaries: list[int]) -> bool:
    """Whether the numbers show that every column named after a statistic is a method."""
    values = values[np.isfinite(values).all(axis=1)]
    if len(values) < 3 or any(words(names[j]) not in STATISTICS for j in summaries):
        return False
    for j in summaries:
        own, others = values[:, j], np.delete(values, j, axis=1)
        if not blends_in(values, j):
            return False
        slack = _last_digit(own)
        if STATISTICS[words(names[j])] in ([np.nanmean], [np.nanmedian]):
            # However it is weighted, an average lies between the numbers that it averages.
            fits = [(own + slack >= others.min(axis=1)) & (own - slack <= others.max(axis=1))]
        else:
            fits = [own + slack >= others.max(axis=1), own - slack <= others.min(axis=1)]
        if any(rows.mean() >= 0.8 for rows in fits):
            return False
    return True


def adds_up(name: str, column: Floats, scores: Floats) -> bool:
    """Whether a column named after a statistic is that statistic of its row, but for rounding."""
    known = np.isfinite(column) & np.isfinite(scores).any(axis=1)
    if words(name) not in STATISTICS or not known.any():
        return True
    return any(
        _matches(statistic, column[known], scores[known]).mean() >= 0.8
        for statistic in STATISTICS[words(name)]
    )


def ends_with_a_summary(values: Floats) -> bool:
    """Whether the last row is the mean, sum or tally of the others, beyond chance."""
    if len(values) > 2 and values.size and _ends_with_a_tally(values):
        return True
    if len(values) < 4 or not values.size or not _could_end_with_a_summary(values[:, 0].tolist()):
        return False
    if not (np.abs(values) < 1e100).all():
        return False
    last, rest = values[-1], values[:-1].T
    slack = 2 * max(_last_digit(last), _last_digit(rest), 1e-6 * np.abs(last).max())
    chance = np.prod(np.minimum(1, slack / np.maximum(rest.std(axis=1), 1e-100)))
    return bool(chance < _COINCIDENCE) and any(
        _matches(statistic, last, rest).all() for statistic in (np.nanmean, np.nansum)
    )


def _ends_with_a_tally(values: Floats) -> bool:
    """Whether the last row counts each column's wins, or gives its sum or average of ranks."""
    last, rest, k = values[-1], values[:-1], values.shape[1]
    numbers = last.tolist()
    mean_rank = sum(numbers) / (k * (k + 1) / 2)
    could_be_ranks = abs(mean_rank - 1) <= 0.1 / (k + 1) or mean_rank == len(rest)
    if not (could_be_ranks or all(map(float.is_integer, numbers))):
        return False
    # Among ranks and small counts, such a match is no surprise.
    if not np.isfinite(rest).all() or (rest % 0.5 == 0).mean() > 0.5:
        return False
    slack = min(_last_digit(last), 0.1) / 2 + 1e-9
    for ranks in (rank_rows(rest, lower_better).ranks for lower_better in (False, True)):
        wins = (ranks == ranks.min(axis=1, keepdims=True)).sum(axis=0)
        if (wins == last).all() or (ranks.sum(axis=0) == last).all():
            return True
        if (np.abs(ranks.mean(axis=0) - last) <= slack).all():
            return True
    return False


def _could_end_with_a_summary(numbers: list[float]) -> bool:
    """A quick look at one column, which clears nearly every table."""
    *rest, last = numbers
    unit = max(next((10.0**-d for d in range(7) if round(v, d) == v), 0) for v in (last, rest[0]))
    slack = 1.02 * unit + 2e-6 * abs(last)
    total = sum(rest)
    return abs(total / len(rest) - last) <= slack or abs(total - last) <= slack * len(rest)


def _matches(statistic: Callable[..., Floats], stated: Floats, rows: Floats) -> Bools:
    with warnings.catch_warnings(action="ignore"):  # Infinite scores give NaN, which fails below.
        unit = max(_last_digit(stated), _last_digit(rows[np.isfinite(rows)]))
        slack = 1.01 * unit * (rows.shape[1] if statistic is np.nansum else 1)
        return np.abs(statistic(rows, axis=1) - stated) <= slack + 1e-6 * np.abs(stated)


def _last_digit(values: Floats) -> float:
    values = values.clip(-1e15, 1e15)  # Rounding multiplies.
    return next((10.0**-d for d in range(7) if (values.round(d) == values).all()), 0.0)
