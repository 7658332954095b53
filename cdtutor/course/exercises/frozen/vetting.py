"""Whether a table makes a fair exercise: rounding decides nothing, and the usual slips show."""

from collections.abc import Iterator, Sequence

from cdtutor.course.exercises.frozen import limits
from cdtutor.course.exercises.frozen.by_hand import added, chi2_values, written_averages
from cdtutor.course.exercises.frozen.drawing import Candidate
from cdtutor.course.exercises.frozen.tally import Row, Tally, doubled_ranks

_VISIBLE_IN_AVERAGES = 0.03
_VISIBLE_IN_CHI2 = 0.2


def is_fair(table: Candidate, outcome: str) -> bool:
    """The cheap tests come first, since most candidates fail one."""
    if len(set(table.scores)) < len(table.scores):
        return False
    tally = Tally([doubled_ranks(costs) for costs in table.costs])
    with_copies = Tally([tally.rows[row] for row in table.shown]) if outcome == "copies" else None
    if not _has_outcome(tally, with_copies, outcome) or not _gaps_are_clear(tally):
        return False
    honest = {tally.chi2, *chi2_values(tally, written_averages(tally))}
    return (
        _decision_is_clear(tally, honest, outcome)
        and all(
            max(abs(a - b) for a, b in zip(slip, tally.averages, strict=True))
            >= _VISIBLE_IN_AVERAGES
            for slip in _slips_in_averages(table, tally)
        )
        and all(
            abs(value - slip) >= _VISIBLE_IN_CHI2
            for slip in _slips_in_chi2(tally, with_copies)
            if min(honest) - 1 < slip < max(honest) + 1
            for value in honest
        )
        and (tally.n > limits.EXACT_UP_TO.get(tally.k, 0) or tally.rejects_exactly == tally.rejects)
    )


def _has_outcome(tally: Tally, with_copies: Tally | None, outcome: str) -> bool:
    if outcome in ("no-rejection", "wide-gap"):
        is_near = not tally.rejects and tally.chi2 > limits.CHI2_TOO_ORDINARY[tally.k]
        return is_near and bool(tally.wide) == (outcome == "wide-gap")
    # One leader, and some disagreement among the datasets, so that F is finite.
    first, second = sorted(tally.totals)[:2]
    if not tally.differing or first == second or tally.w > 0.9:
        return False
    if outcome == "overlap":
        return tally.groups_overlap
    return with_copies is None or with_copies.differing != tally.differing


def _gaps_are_clear(tally: Tally) -> bool:
    return all(abs(gap - tally.cd) >= limits.GAP_MARGIN for gap in tally.gaps.values())


def _decision_is_clear(tally: Tally, honest: set[float], outcome: str) -> bool:
    """Every form of χ², however it is rounded, lies well to one side of the critical value."""
    # A gap past the CD leaves χ² so near its critical value that the bolder F often rejects.
    if outcome != "wide-gap" and limits.f_rejects(tally.spread, tally.n, tally.k) != tally.rejects:
        return False
    critical, side = limits.CHI2_CRITICAL[tally.k], 1 if tally.rejects else -1
    return all(side * (chi2 - critical) >= limits.CHI2_MARGIN for chi2 in honest)


def _slips_in_averages(table: Candidate, tally: Tally) -> Iterator[list[float]]:
    """Scores averaged in place of ranks, and ties not shared. Other slips always show."""
    yield [mean / 10**table.setting.decimals for mean in _means(table.scores)]
    yield [rank / 2 for rank in doubled_ranks(list(map(sum, zip(*table.costs, strict=True))))]
    if tally.tie_factor < 1:
        yield from map(_means, zip(*map(_ties_not_shared, tally.rows), strict=True))


def _means(rows: Sequence[Row]) -> list[float]:
    return [sum(column) / len(rows) for column in zip(*rows, strict=True)]


def _ties_not_shared(row: Row) -> tuple[Row, ...]:
    """A tie given the first of its places, the last, a single place, or the columns' order."""
    first = tuple(1 + sum(other < rank for other in row) for rank in row)
    last = tuple(sum(other <= rank for other in row) for rank in row)
    single = tuple(sum(other <= rank for other in set(row)) for rank in row)
    in_order = tuple(first[column] + row[:column].count(rank) for column, rank in enumerate(row))
    return first, last, single, in_order


def _slips_in_chi2(tally: Tally, with_copies: Tally | None) -> Iterator[float]:
    """N and k swapped, k(k−1), and copies counted. Other slips land far from any honest value."""
    n, k, averages = tally.n, tally.k, written_averages(tally)
    for row in averages:
        excess = added(average * average for average in row) - k * (k + 1) ** 2 / 4
        yield from (12 * k / (n * (n + 1)) * excess, 12 * n / (k * (k - 1)) * excess)
    if with_copies:
        yield with_copies.chi2
        yield from chi2_values(with_copies, averages | written_averages(with_copies))
