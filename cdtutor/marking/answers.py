"""An answer once it is read, and how closely a value must agree with it."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from cdtutor.arrays import Bools
from cdtutor.marking import typed
from cdtutor.marking.numerals import Bounds, Unreadable, read_number, read_probability
from cdtutor.procedures.analysis import Analysis
from cdtutor.typeset.numbers import SMALLEST_P

# Digits past the fourth or fifth depend on the calculator, and are not held against anyone.
_CALCULATOR = 5e-5
_NOISE = 1e-9


@dataclass(frozen=True)
class Answer:
    """An answer that is either the same as a value or not: a decision, df, pairs or groups."""

    value: Any

    def is_(self, value: Any) -> bool:
        """Whether it is this value, to as many digits as the step needs."""
        return bool(self.value == value)

    def rounds_from(self, value: Any) -> bool:
        """Whether it is this value to the digits given, however few."""
        return self.is_(value)

    def betrays(self, value: Any) -> bool:
        """Whether it agrees with a mistake's value closely enough to name the mistake."""
        return self.is_(value)

    @property
    def is_vague(self) -> bool:
        """Whether it has too few digits to be credited, even where no mistake would give it."""
        return False


@dataclass(frozen=True)
class Number(Answer):
    """`slack` comes from the digits given, and `needed` from those that the step calls for."""

    slack: float
    needed: float

    def _within(self, value: float, slack: float) -> bool:
        if math.isinf(value) or math.isinf(self.value):
            return bool(value == self.value)
        return bool(abs(value - self.value) <= max(slack * (1 + _NOISE), _CALCULATOR * abs(value)))

    def is_(self, value: float) -> bool:
        # Python drops the zero from 1.10, so a short answer is read as if it had been padded.
        return self._within(value, min(self.slack, self.needed))

    def rounds_from(self, value: float) -> bool:
        return self._within(value, self.slack)

    def is_close_to(self, value: float) -> bool:
        """Whether only the last digit is out, by one."""
        return self._within(value, 3 * min(self.slack, self.needed))

    @property
    def has_one_digit(self) -> bool:
        return bool(abs(self.value) < 20 * self.slack * (1 - _NOISE))

    @property
    def has_two_decimals(self) -> bool:
        return bool(self.slack < 0.01)

    @property
    def is_vague(self) -> bool:
        return self.has_one_digit and not self.has_two_decimals


@dataclass(frozen=True)
class Probability(Number):
    def is_(self, value: float) -> bool:
        return super().is_(value) if self.value else 0 <= value < SMALLEST_P

    def betrays(self, value: float) -> bool:
        return bool(self.value) and self._within(value, min(self.slack, _slack(self.value, 2, 2)))

    @property
    def is_vague(self) -> bool:
        return self.has_one_digit


@dataclass(frozen=True)
class Interval(Answer):
    alpha: float

    def is_(self, value: float) -> bool:
        return not self.is_vague and self.rounds_from(value)

    def rounds_from(self, value: float) -> bool:
        return bool(self.value.low <= value <= self.value.high)

    def betrays(self, value: float) -> bool:
        return self.value.low >= 0.9 and self.rounds_from(value)

    @property
    def is_vague(self) -> bool:
        return bool(self.value.low < self.alpha < self.value.high)


@dataclass(frozen=True)
class Numbers(Answer):
    """A row or a table. Blank cells agree with anything."""

    slack: Any
    needed: float

    def misses(self, value: Any, slack: Any = None) -> Bools:
        """The cells that are not this value's."""
        if np.shape(value) != self.value.shape:
            return np.ones(self.value.shape, dtype=bool)
        if slack is None:
            slack = np.minimum(np.maximum(self.slack, _CALCULATOR), self.needed)
        return np.asarray(np.abs(self.value - value) > slack + _NOISE)

    def is_(self, value: Any) -> bool:
        return not self.misses(value).any()

    def rounds_from(self, value: Any) -> bool:
        # In 1.25, 2, 2.75 the 2 is as precise as its neighbours.
        finest = self.slack[~self.blanks].min() if self.needed else 0
        return not self.misses(value, finest).any()

    def betrays(self, value: Any) -> bool:
        return self.is_(value) and np.count_nonzero(~self.blanks) >= self.value.shape[-1]

    @property
    def blanks(self) -> Bools:
        return np.asarray(np.isnan(self.value))

    @property
    def is_vague(self) -> bool:
        return bool(self.needed and (self.value[~self.blanks] % 1 == 0).all())


def read_answer(key: str, given: Any, analysis: Analysis) -> Answer:
    """Read one answer, or raise Unreadable."""
    methods = analysis.methods
    match key:
        case "ranks":
            assert analysis.sample is not None
            counts = (analysis.n, len(analysis.sample.table))
            return _numbers(typed.read_rows(given, methods, counts), 0)
        case "rank_totals":
            return _numbers(typed.read_row(given, methods, analysis.n * analysis.k), 0)
        case "avg_ranks":
            return _numbers(typed.read_row(given, methods), 0.005)
        case "chi2" | "f":
            value, slack = read_number(given, getattr(analysis.friedman, key))
            return Number(value, slack, max(_slack(value, 2, 1), _slack(value, 3)))
        case "q" | "cd":
            value, slack = read_number(given)
            return Number(value, slack, _slack(value, 2, 2))
        case "p_value":
            p = read_probability(given)
            if isinstance(p, Bounds):
                return Interval(p, analysis.alpha)
            return Probability(p.value, p.slack, _slack(p.value, 1, 2))
        case "df":
            return Answer(typed.read_degrees(given))
        case "reject":
            return Answer(typed.read_decision(given))
        case "significant":
            pairs = typed.read_pairs(given, methods)
            for a, b in sorted(map(sorted, pairs)) if analysis.control is not None else ():
                if analysis.pair_index(a, b) is None:
                    name = analysis.pair_name(a, b)
                    raise Unreadable(f"Only the control's pairs are tested, and {name} is not one.")
            return Answer(pairs)
        case _:
            return Answer(typed.read_groups(given, methods))


def _numbers(cells: typed.Cells, needed: float) -> Numbers:
    if np.isnan(cells.value).all():
        raise Unreadable("Nothing is filled in yet.")
    return Numbers(cells.value, cells.slack, needed)


def _slack(value: float, digits: int, decimals: int = -999) -> float:
    """Half a unit in the last place, with at least so many significant digits and decimals."""
    size = math.floor(math.log10(abs(value))) if 0 < abs(value) < math.inf else 0
    return 0.5 * 10.0 ** min(size + 1 - digits, -decimals)
