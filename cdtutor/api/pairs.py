"""Pairs of methods, by name."""

# A Pair works out some of its row's fields on demand.
# mypy: disable-error-code="override"

from dataclasses import dataclass, field
from functools import cached_property

from cdtutor.data.names import find_method
from cdtutor.errors import InputError, shown
from cdtutor.procedures.analysis import Analysis, Record
from cdtutor.typeset.blocks import Block
from cdtutor.typeset.numbers import number, p_equals
from cdtutor.typeset.shown import Shown
from cdtutor.words.pair_table import both_finite, pair_table


@dataclass(unsafe_hash=True, init=False, repr=False)
class _Row:
    """The columns that a data frame makes of a pair."""

    a: str
    b: str
    gap: float
    p_value: float
    significant: bool
    ahead: str | None = field(compare=False)
    wins: int | None = field(compare=False)
    ties: int | None = field(compare=False)
    losses: int | None = field(compare=False)
    median_difference: float | None = field(compare=False)
    median_of: int | None = field(compare=False)


class Pair(_Row):
    """One pair's verdict. `gap` is between the average ranks; `p_value` is adjusted.

    The rest is worked out when it is asked for, and is None if it needs rows or scores that the
    comparison lacks.
    """

    def __init__(
        self, a: str, b: str, gap: float, p_value: float, significant: bool, analysis: Analysis
    ) -> None:
        self.a, self.b, self.gap, self.p_value, self.significant = a, b, gap, p_value, significant
        self._analysis = analysis

    @property
    def better(self) -> str | None:
        """The better method if the two differ; the higher scorer, if nobody gave a direction."""
        if not self.significant:
            return None
        return self.a if self._analysis.beats[self._columns] else self.b

    @cached_property
    def ahead(self) -> str | None:
        """The same if they differ; otherwise the leader in average rank, if there is one."""
        if self.significant or not self.gap:
            return self.better
        first, second = self._analysis.standing[list(self._columns)]
        return self.a if first < second else self.b

    @cached_property
    def record(self) -> Record | None:
        """a's wins, ties and losses against b."""
        return self._analysis.record(*self._columns)

    @cached_property
    def wins(self) -> int | None:
        return self.record and self.record.wins

    @cached_property
    def ties(self) -> int | None:
        return self.record and self.record.ties

    @cached_property
    def losses(self) -> int | None:
        return self.record and self.record.losses

    @cached_property
    def median_difference(self) -> float | None:
        """The median of a's score minus b's, over the datasets where both are finite."""
        return self._analysis.median_difference(*self._columns)

    @cached_property
    def median_of(self) -> int | None:
        """How many datasets that is."""
        return (
            None if self._analysis.scores is None else both_finite(self._analysis, *self._columns)
        )

    @property
    def _columns(self) -> tuple[int, int]:
        return self._analysis.methods.index(self.a), self._analysis.methods.index(self.b)

    def __repr__(self) -> str:
        p = p_equals(self.p_value, self._analysis.alpha)
        verdict = "differ" if self.significant else "not separated"
        return f"{self.a}–{self.b}: gap {number(self.gap)}, {p}, {verdict}"


class Pairs(Shown, tuple[Pair, ...]):
    """Every tested pair, in the order of the columns."""

    analysis: Analysis

    def blocks(self) -> list[Block]:
        return [pair_table(self.analysis, 200)]


def all_pairs(analysis: Analysis) -> Pairs:
    first, second = (analysis.names(side.tolist()) for side in analysis.tested)
    figures = (analysis.gaps.tolist(), analysis.p_values.tolist(), analysis.significant.tolist())
    pairs = Pairs(map(Pair, first, second, *figures, [analysis] * len(first)))
    pairs.analysis = analysis
    return pairs


def one_pair(analysis: Analysis, a: object, b: object) -> Pair:
    """The same pair whichever method is named first."""
    index = find_pair(analysis, a, b)
    first, second = analysis.names(analysis.members(index))
    gap, p_value = float(analysis.gaps[index]), float(analysis.p_values[index])
    return Pair(first, second, gap, p_value, bool(analysis.significant[index]), analysis)


def in_order(analysis: Analysis, a: object, b: object) -> tuple[int, int]:
    """The columns of a tested pair, in the order in which it is named."""
    find_pair(analysis, a, b)
    return find_method(analysis.methods, a), find_method(analysis.methods, b)


def find_pair(analysis: Analysis, a: object, b: object) -> int:
    """Where a named pair stands among the tested ones."""
    first, second = find_method(analysis.methods, a), find_method(analysis.methods, b)
    if first == second:
        raise InputError(f"A pair needs two methods, but both are {shown(a)}.")
    index = analysis.pair_index(first, second)
    if index is None:
        raise InputError(
            f"{shown(a)} and {shown(b)} were not compared: only the pairs with the control, "
            f"{shown(analysis.options.control)}, were tested."
        )
    return index
