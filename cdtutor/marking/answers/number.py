"""One number, which agrees with a value to the digits that were written."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from cdtutor.marking.answers.answer import Answer
from cdtutor.marking.answers.typed_numbers import read_number
from cdtutor.marking.pencil import Spans
from cdtutor.marking.task import Task

# Digits past the fourth or fifth depend on the calculator, and are not held against anyone.
CALCULATOR = 5e-5
NOISE = 1e-9
_MOST_HELD = 32  # Of more candidates than this, the lowest and the highest are carried on.


def half_unit(value: float, digits: int, decimals: int = -999) -> float:
    """In the last place, with at least so many significant digits and decimals."""
    size = math.floor(math.log10(abs(value))) if 0 < abs(value) < math.inf else 0
    return 0.5 * 10.0 ** min(size + 1 - digits, -decimals)


@dataclass(frozen=True)
class TypedNumber(Answer):
    """The value that it is set beside may be an array of candidates, or Spans."""

    slack: float
    """What the digits given leave open."""
    needed: float
    """What the step allows to be left open."""
    drift: float
    """The furthest that honest rounding can have moved it."""

    is_numeric = True

    @classmethod
    def read(cls, given: Any, task: Task) -> "TypedNumber":
        """Two decimals are enough, or three digits on the scale of rank sums."""
        value, slack = read_number(given)
        needed = max(half_unit(value, 2, 2), min(half_unit(value, 3), 0.05))
        return cls(value, slack, needed, 0.08 * abs(value))

    @classmethod
    def statistic(cls, given: Any, true: float, drift: float = 3) -> "TypedNumber":
        """χ² or F, which take a small difference of large terms, and so drift far."""
        value, slack = read_number(given, true)
        needed = max(half_unit(value, 2, 1), half_unit(value, 3))
        return cls(value, slack, needed, 0.3 * abs(value) + drift)

    @classmethod
    def share(cls, given: Any) -> "TypedNumber":
        """A number from 0 to 1, to two decimals."""
        return cls(*read_number(given), 0.005, 1)

    @classmethod
    def unsigned(cls, given: Any, task: Task) -> "TypedNumber":
        """A z or a t to two decimals; or a count or a sum of ranks, which is exact."""
        value, slack = read_number(given)
        return cls(abs(value), slack if 2 * value % 1 else min(slack, 0.005), 0.005, 1)

    def _within(self, values: Any, slack: float) -> Any:
        if math.isinf(self.value):
            return values == self.value
        reach = max(slack * (1 + NOISE), CALCULATOR * abs(self.value))
        if isinstance(values, Spans):
            low, high = np.asarray(values).T
            return (low <= self.value + reach) & (high >= self.value - reach)
        return abs(values - self.value) <= reach

    def is_(self, value: Any) -> bool:
        # Python drops the zero from 1.10, so a short answer is read as if it had been padded.
        return bool(np.count_nonzero(self._within(value, min(self.slack, self.needed))))

    def rounds_from(self, value: Any) -> bool:
        return bool(np.count_nonzero(self._within(value, self.slack)))

    def is_near(self, value: Any) -> bool:
        return bool(np.count_nonzero(self._within(value, self.slack + self.drift)))

    def is_close_to(self, value: Any) -> bool:
        """Whether only the last digit is out, by one."""
        return bool(np.count_nonzero(self._within(value, 3 * min(self.slack, self.needed))))

    def held(self, value: Any) -> Any:
        if not isinstance(value, np.ndarray):
            return value
        slack = min(self.slack, self.needed) if self.is_(value) else self.slack
        if math.isinf(self.value):
            return np.array([self.value])
        held = np.asarray(value)[self._within(value, slack)]
        if isinstance(value, Spans) or held.size > _MOST_HELD:
            return np.clip([held.min(), held.max()], self.value - slack, self.value + slack)
        return held

    @property
    def is_short(self) -> bool:
        return self.slack > self.needed

    @property
    def has_one_digit(self) -> bool:
        return bool(abs(self.value) < 20 * self.slack * (1 - NOISE))

    @property
    def is_vague(self) -> bool:
        return self.has_one_digit and self.slack >= 0.01

    def too_coarse(self) -> str:
        digits = "one more" if self.slack < 0.01 else "two decimals"
        return f"That is too coarse to tell right from wrong. Give more digits: at least {digits}."
