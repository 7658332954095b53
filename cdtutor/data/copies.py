"""Telling copied rows from rows that merely coincide."""

import math
from collections import Counter
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cdtutor.arrays import Floats, Ints
from cdtutor.errors import Choice, InputError, argument
from cdtutor.stats.critical import critical_difference
from cdtutor.typeset.nouns import Noun

SHORTEST_BLOCK = 5

# How unlikely a coincidence must be before it is ruled out.
_BLOCK_CHANCE = 1e-5
_ROW_CHANCE = 1e-3
_TABLE_CHANCE = 1e-7

_TEST_SET_SIZES = np.arange(2, 301)[:, None]
_ROWS_TRIED_AS_SHARES = 20  # More rows than this are judged together.


class Copies(NamedTuple):
    """Rows that look like copies of earlier ones."""

    originals: Ints
    """For each row, the row that it copies, or itself."""
    certain: bool
    """Precise scores prove copying; anything else is for the user to confirm."""
    block: int | None = None
    """The length of the block that repeats, if one does."""

    @property
    def distinct(self) -> int:
        return int((self.originals == np.arange(len(self.originals))).sum())

    @property
    def description(self) -> str:
        rows, distinct = len(self.originals), self.distinct
        if self.block:
            return f"From row {distinct + 1:,} on, the rows repeat the first {distinct:,} in order."
        return f"The {rows:,} rows hold only {distinct:,} different ones, too few for chance."


def find_copies(values: Floats, are_ranks: bool, trust_digits: bool = False) -> Copies | None:
    """Look for precise scores that recur, and then for a block of rows that repeats.

    Files saved in versions 1 and 2 were judged with `trust_digits`, by which 0.9133 is precise
    even where it is plainly 137/150.
    """
    n, k = values.shape
    first_column = np.sort(values[:, 0])
    if np.count_nonzero(first_column[1:] > first_column[:-1]) == n - 1:
        return None  # No row recurs, and no key need be made.
    keys = np.ascontiguousarray(values).view(f"V{8 * k}").ravel().tolist()
    first_rows: dict[bytes, int] = {}
    firsts = list(map(first_rows.setdefault, keys, range(n)))
    if len(first_rows) == n:
        return None
    recurring = None if are_ranks else _recurring_scores(values, np.array(firsts), trust_digits)
    if recurring and recurring.certain:
        return recurring
    block = _repeating_block(firsts, k)
    return Copies(np.arange(n) % block, False, block) if block else recurring


def ask_about(
    seen: str, rows: int, distinct: int, k: int, alpha: float, dataset: Noun
) -> InputError:
    """The question that only the user can answer, with what hangs on it."""
    merged, counted = (f"{critical_difference(n, k, alpha):.3f}" for n in (distinct, rows))
    question = (
        f"{seen} Are they copies, or new {dataset.many}? Copies add no evidence: "
        f"N = {distinct:,} and CD = {merged}. As independent {dataset.many}, N = {rows:,} and "
        f"CD = {counted}."
    )
    return InputError(
        f"{question} Say {argument('copies', 'merge')} for copies, or "
        f"{argument('copies', 'count')} for new {dataset.many}.",
        question,
        [
            Choice("They are copies", {"copies": "merge"}),
            Choice(f"They are new {dataset.many}", {"copies": "count"}),
        ],
    )


def _repeating_block(firsts: list[int], k: int) -> int | None:
    """The shortest period, if the rows run through it twice or more and chance would not."""
    n = len(firsts)
    if n < 2 * SHORTEST_BLOCK:
        return None
    text = np.array(firsts, dtype=np.int32).tobytes()
    opening = text[: 4 * (n - n // 2)]
    at = text.find(opening, 4)
    while at > 0 and at % 4:
        at = text.find(opening, at + 1)
    period = at // 4
    if period < SHORTEST_BLOCK or text[at:] != text[:-at]:
        return None
    counts = Counter(firsts[:period])
    # A ranking seen once in the block is rarer than its share of the block suggests.
    seen_once = 1 / max(period, min(math.factorial(min(k, 20)), period * len(counts)))
    log_chance = sum(
        repeats * math.log(counts[row] / period if counts[row] > 1 else seen_once)
        for row, repeats in Counter(firsts[period:]).items()
    )
    return period if log_chance < math.log(_BLOCK_CHANCE) else None


def _recurring_scores(values: Floats, firsts: Ints, trust_digits: bool) -> Copies | None:
    n = len(values)
    rows, which, counts = np.unique(firsts, return_inverse=True, return_counts=True)
    distinct, repeated = values[rows], counts > 1
    digits = _digits(distinct[repeated])
    chances = np.maximum(
        _chance_of_a_match(distinct[repeated], digits, _match_rates(distinct)),
        _chance_among_similar_columns(distinct),
    )
    precise = (digits >= 3).any(axis=1)
    rare_enough = 2 * _ROW_CHANCE / max(len(rows), 10) ** 2
    proven = precise & (chances < rare_enough)
    if not trust_digits and proven.sum() <= _ROWS_TRIED_AS_SHARES:
        suspects = zip(distinct[repeated][proven], digits[proven].max(axis=1), strict=True)
        proven[proven] = [_chance_as_shares(*suspect) < rare_enough for suspect in suspects]
    twin_chances = np.minimum(chances * len(rows), 1)
    kept = counts.copy()
    if len(rows) >= SHORTEST_BLOCK and _are_too_many(twin_chances, len(rows)):
        # Rows were copied, so no repeat is above suspicion. A row too coarse to tell, such as one
        # of all 1.0, is taken to have been copied as often as the least repeated.
        kept[repeated] = np.where(twin_chances < 0.5, 1, -(-counts[repeated] // counts.min()))
    else:
        kept[repeated] = np.where(proven, 1, counts[repeated])
    if (kept == counts).all():
        return None
    by_row = np.argsort(which, kind="stable")
    starts = (np.cumsum(counts) - counts)[which[by_row]]
    originals = np.empty(n, dtype=np.intp)
    originals[by_row] = by_row[starts + (np.arange(n) - starts) % kept[which[by_row]]]
    return Copies(originals, certain=bool(proven.any() or 2 * precise.sum() > len(digits)))


def _are_too_many(twin_chances: Floats, rows: int) -> bool:
    """Whether the m least likely repeats are together beyond chance, for some m from 3."""
    m = np.arange(1, len(twin_chances) + 1)
    log_ways = np.log((rows - m + 1) / m).cumsum()
    log_chances = np.log(np.sort(np.maximum(twin_chances, 1e-300))).cumsum()
    return bool(((log_ways + log_chances)[2:] < math.log(_TABLE_CHANCE)).any())


def _chance_among_similar_columns(distinct: Floats) -> float:
    """Methods rise and fall together, so a match in one column makes the others likelier."""
    with np.errstate(all="ignore"):
        steps = np.diff(distinct, axis=1, prepend=0)
        steps = np.nan_to_num(steps).astype(np.float32)  # Coarse enough to hide rounding noise.
    # Only different rows are looked at, which understates the chance.
    return min(1.0, 3 * float(_match_rates(steps).prod()))


def _match_rates(distinct: NDArray[np.floating[Any]]) -> Floats:
    """For each column, how often two different rows have the same value in it."""
    rows = len(distinct)
    ties = [np.unique(column, return_counts=True)[1] for column in distinct.T]
    return np.array([(t * (t - 1)).sum() / max(1, rows * (rows - 1)) for t in ties])


def _chance_of_a_match(rows: Floats, digits: Ints, match_rates: Floats) -> Floats:
    """A cautious estimate of the chance that another dataset gives exactly this row."""
    # The first digit is given away: scores on one measure are mostly alike in it.
    cells = np.maximum(10.0 ** (1 - digits), match_rates)
    # Methods that tie on a dataset match together, so a value counts once.
    order = rows.argsort(axis=1)
    ordered, cells = np.take_along_axis(rows, order, 1), np.take_along_axis(cells, order, 1)
    cells[:, 1:][ordered[:, 1:] == ordered[:, :-1]] = 1
    return np.asarray(cells.prod(axis=1))


def _chance_as_shares(row: Floats, digits: int) -> float:
    """The chance of a match if the scores are rounded shares of one small test set; else 0.

    An accuracy on 150 items may have four digits, yet only about fifteen values are likely.
    """
    shares = np.unique(np.abs(row)) / (100 if (np.abs(row) > 1).any() else 1)
    if not (shares <= 1).all():
        return 0.0
    slack = 0.5001 * 10.0 ** (math.floor(math.log10(shares.max())) + 1 - digits) * _TEST_SET_SIZES
    counts = shares * _TEST_SET_SIZES
    # With a size near the number of possible roundings, any scores at all would fit.
    fits = ((np.abs(counts - np.rint(counts)) <= slack) & (slack < 0.05)).all(axis=1)
    return float(10 / _TEST_SET_SIZES[fits].min()) ** len(shares) if fits.any() else 0.0


def _digits(values: Floats) -> Ints:
    """Significant digits, up to six. A simple fraction such as 29/30 is worth only two."""
    with np.errstate(all="ignore"):
        sizes = np.where(np.isfinite(values) & (np.abs(values) > 1e-300), np.abs(values), 1.0)
        leading = sizes / 10 ** np.floor(np.log10(sizes))
    digits = np.full(values.shape, 6)
    for count in range(5, 0, -1):
        # The tolerance is that of float32, in which 0.1 is 0.10000000149.
        digits[np.abs(leading - leading.round(count - 1)) < 1e-7 * leading] = count
    endless = (digits == 6) & (sizes <= 100)
    shares = np.where(sizes > 1, sizes / 100, sizes)[endless]
    is_fraction = np.zeros(len(shares), dtype=bool)
    for denominator in range(61, 121) if len(shares) else ():
        multiple = shares * denominator
        is_fraction |= np.abs(multiple - np.rint(multiple)) < 1e-6 * multiple
    digits[endless] = np.where(is_fraction, 2, 6)
    return digits
