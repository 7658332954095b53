"""What the numbers alone show about a row or a column. No name is looked at here.

A line is a row or a column, and `others` holds the lines beside it, one in each of its rows.
"""

import math
from collections.abc import Iterator

import numpy as np

from cdtutor.arrays import Bools, Floats, Ints
from cdtutor.reading.columns import combined
from cdtutor.rounding import shared_decimals
from cdtutor.stats.ranks import rank_rows

UNLIKELY = 1e-3
"""A coincidence rarer than this is worth a question."""
PROOF = 1e-6


def chance_of_summary(line: Floats, others: Floats, extremes: bool = False) -> float | None:
    """How often an ordinary line would so match a summary of the others; None if it does not."""
    known = np.isfinite(line) & np.isfinite(others).any(axis=0)
    if len(others) < 2 or known.sum() < 2:
        return None
    line, others = line[known], np.where(np.isfinite(others), others, np.nan)[:, known]
    decimals = shared_decimals(line)
    is_exact = decimals is None or (decimals == 0 and np.nanmax(others % 1) > 0)
    for summary in _extremes(others) if extremes else _summaries(line, others):
        slack = 1e-5 * np.abs(summary) + (0 if is_exact or extremes else 10.0 ** -(decimals or 0))
        if (np.abs(line - summary) <= slack).all():
            # Lines rise and fall as a whole, so only one place is compared with its full spread.
            spreads = np.nanstd(others - np.nanmean(others, axis=1, keepdims=True), axis=0)
            spreads[0] = np.nanstd(others[:, 0])
            hits = (np.abs(others - summary) <= slack).mean(axis=0)
            return float(np.fmin(np.fmax(slack / spreads, hits), 1).prod())
    return None


def _summaries(line: Floats, others: Floats) -> Iterator[Floats]:
    n, k = others.shape
    counts, total = np.isfinite(others).sum(axis=0), np.nansum(others, axis=0)
    squares = np.nansum((others - total / counts) ** 2, axis=0)
    yield from (total / counts, total, np.sqrt(squares / (counts - 1)), np.sqrt(squares / counts))
    sums = k * (k + 1) / 2 * np.array([1, n])
    are_ranks = (np.abs(line.sum() / sums - 1) < 0.03).any()
    are_wins = n <= line.sum() <= 2 * n and not np.any(line % 1)
    for sign in (1, -1) if are_ranks or are_wins else ():
        ranks = rank_rows(np.nan_to_num(sign * others, nan=np.inf), True).ranks
        yield from (ranks.mean(axis=0), ranks.sum(axis=0))
        yield (ranks == ranks.min(axis=1, keepdims=True)).sum(axis=0)


def _extremes(others: Floats) -> Iterator[Floats]:
    yield from (np.fmin.reduce(others), np.fmax.reduce(others))


def is_among(line: Floats, others: Floats) -> bool:
    """Whether it lies between the others nearly everywhere, as an average must."""
    return _share(line, (line < np.fmin.reduce(others)) | (line > np.fmax.reduce(others))) <= 0.1


def is_apart(line: Floats, others: Floats, factor: float = 1.0) -> bool:
    """Whether it lies outside the range of all the other numbers, nearly everywhere."""
    own, sizes = np.abs(line), np.abs(others)
    return _share(line, (own * factor < np.nanmin(sizes)) | (own > factor * np.nanmax(sizes))) > 0.6


def is_alike(line: Floats, others: Floats) -> bool:
    """Whether it scores much as some method beside it does."""
    ratios = np.abs(np.log(np.abs(line / others)))
    is_near = (ratios < math.log(1.5)).sum(axis=1) >= np.isfinite(line).sum() / 2
    inside = (line >= np.nanmin(others)) & (line <= np.nanmax(others))
    return bool(is_near.any() or _share(line, inside) > 0.75)


def is_slight(line: Floats, others: Floats) -> bool:
    """Whether it is small beside the others, as a standard deviation is."""
    is_small = 2 * line < np.fmax.reduce(np.abs(others))
    return not (line < 0).any() and _share(line, is_small) >= 0.6


def is_off_the_scale(line: Floats, others: Floats) -> bool:
    """Whether it lies far outside a narrow scale that many share, or counts beside shares."""
    least, most = np.nanmin(np.abs(others)), np.nanmax(np.abs(others))
    if most <= 1 and not (line % 1 > 0).any() and (line > 1).any():
        return True
    return bool(len(others) > 4 and most < 2.5 * least and is_apart(line, others, 4))


def of_another_size(lines: Floats) -> list[int]:
    """The lines that are far larger or smaller than a group of others that agree."""
    logs = np.log(np.abs(lines))
    logs[~np.isfinite(logs)] = np.nan
    levels = np.nansum(logs, axis=1) / np.isfinite(logs).sum(axis=1)
    order = np.argsort(levels)
    groups = np.split(order, np.flatnonzero(np.diff(levels[order]) > math.log(5)) + 1)
    is_whole = np.asarray(~(lines % 1 > 0).any(axis=1))
    main = max(groups, key=lambda g: (len(g), not is_whole[g].all(), levels[g[0]]))
    odd: list[int] = []
    for group in (group for group in groups if group is not main):
        usual = np.nanmean(logs[main], axis=0)
        gaps = np.nanmean(logs[group], axis=0) - usual
        gaps = gaps[np.isfinite(gaps)]
        are_counts = is_whole[group].all() and not is_whole[main].all()
        is_foreign = are_counts or np.nanmax(lines[main]) <= 1 < np.nanmedian(lines[group])
        factor = 8 if 2 * len(main) >= max(len(lines), 4) else math.inf
        # A method that is merely much worse still rises and falls with the rest.
        follows = np.std(gaps) < np.nanstd(usual) / 2
        factor = 2.5 * factor if follows else 3 if is_foreign else factor
        is_steady = max(np.mean(gaps > math.log(2)), np.mean(gaps < -math.log(2))) >= 0.8
        if is_steady and abs(np.mean(gaps)) > math.log(factor):
            odd += group.tolist()
    return odd


def counts_the_rows(column: Floats) -> bool:
    known = column[~np.isnan(column)]
    return len(known) > 1 and known[0] in (0, 1) and bool((np.diff(known) == 1).all())


def has_even_steps(column: Floats) -> bool:
    steps = np.diff(column[~np.isnan(column)])
    return len(steps) > 1 and steps[0] != 0 and bool(np.allclose(steps, steps[0], atol=0))


def is_a_key(column: Floats, others: Floats) -> bool:
    """Whether a first column only rises and is unlike the rest, or steps as no scores would."""
    known = column[~np.isnan(column)]
    n, steps, is_whole = len(known), np.diff(known), not np.any(known % 1)
    if all(map(has_even_steps, others)):
        return False  # A toy table, all of whose columns count.
    if n > 2 and (steps >= 0).all() and steps.any():
        is_dense = is_whole and steps.mean() <= 2 and n >= (7 if steps.all() else 10)
        if is_dense or (
            has_even_steps(known) and (n > 3 or (is_whole and not is_alike(column, others)))
        ):
            return True
    is_ordered = (n > 4 and (steps > 0).all()) or (n > 4 and has_even_steps(np.sort(known)))
    return bool(is_ordered and (not is_alike(column, others) or (n > 7 and not (steps > 0).all())))


def are_codes(lines: Floats) -> Bools:
    """Which lines hold two or three small whole numbers, beside lines of measurements."""
    ordered = np.sort(lines, axis=1)
    distinct = 1 + (np.diff(ordered, axis=1) > 0).sum(axis=1)
    is_small = ~((lines % 1 > 0) | (np.abs(lines) > 3)).any(axis=1) & (distinct <= 3)
    are_measured = ~is_small & (distinct >= 5) & ((lines % 1 > 0) | (lines > 10)).any(axis=1)
    codes: Bools = is_small & (distinct > 1) & (are_measured.sum() >= max(1, is_small.sum()))
    return codes


def crossing(first: Ints, second: Ints) -> tuple[float, float]:
    """How nearly each pair of values occurs equally often, and how often chance does as well."""
    n, pairs = len(first), (int(first.max()) + 1) * (int(second.max()) + 1)
    if not first.any() or not second.any() or pairs > 2 * n:
        return 0.0, 1.0
    most = int(np.bincount(combined(first, second)).max())
    fullness = n / (pairs * most)
    if most == 1:
        ways = math.lgamma(pairs + 1) - math.lgamma(pairs - n + 1)
    elif fullness == 1:
        ways = math.lgamma(n + 1) - pairs * math.lgamma(most + 1)
    else:
        return fullness, 1.0
    return fullness, math.exp(ways - n * math.log(pairs))


def _share(line: Floats, holds: Bools) -> float:
    return float(np.sum(holds) / max(1, np.isfinite(line).sum()))
