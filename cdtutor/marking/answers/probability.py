"""A p-value: a number to significant digits, or the bounds that a printed table gives."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from cdtutor.marking.answers.answer import Answer
from cdtutor.marking.answers.number import TypedNumber, half_unit
from cdtutor.marking.answers.typed_numbers import Bounds, read_probability
from cdtutor.marking.pencil import Spans
from cdtutor.marking.task import Task
from cdtutor.typeset.numbers import SMALLEST_P


@dataclass(frozen=True)
class Probability(TypedNumber):
    supports_later_work = False

    @classmethod
    def read(cls, given: Any, task: Task) -> Any:
        p = read_probability(given)
        if isinstance(p, Bounds):
            return Interval.of(p, task.analysis.alpha)
        return cls(p.value, p.slack, half_unit(p.value, 1, 2), 1)

    def is_(self, value: Any) -> bool:
        return super().is_(value) if self.value else bool(np.count_nonzero(value < SMALLEST_P))

    def betrays(self, value: Any) -> bool:
        slack = min(self.slack, half_unit(self.value, 2, 2))
        return bool(self.value and np.count_nonzero(self._within(value, slack)))

    @property
    def is_short(self) -> bool:
        return super().is_short or not self.value

    @property
    def is_vague(self) -> bool:
        return self.has_one_digit

    def too_coarse(self) -> str:
        if not self.value:
            return "A p-value is never exactly 0. Give more digits, or a bound such as < 0.001."
        return (
            "That is too coarse to tell right from wrong. Give more digits: at least two "
            "significant digits."
        )


@dataclass(frozen=True)
class Interval(Answer):
    """Its `value` is the middle, which lies on the same side of α as any bounds that are marked."""

    bounds: Bounds
    alpha: float

    supports_later_work = False

    @classmethod
    def of(cls, bounds: Bounds, alpha: float) -> "Interval":
        return cls(sum(bounds) / 2, bounds, alpha)

    def is_(self, value: Any) -> bool:
        return not self.is_vague and self.rounds_from(value)

    def rounds_from(self, value: Any) -> bool:
        low, high = np.asarray(value).T if isinstance(value, Spans) else (value, value)
        return bool(np.count_nonzero((self.bounds.low <= high) & (low <= self.bounds.high)))

    def betrays(self, value: Any) -> bool:
        return self.bounds.low >= 0.9 and self.rounds_from(value)

    def held(self, value: Any) -> Any:
        values = np.ravel(np.asarray(value))
        if isinstance(value, Spans):
            values = np.clip(values, *self.bounds)
        return values[(self.bounds.low <= values) & (values <= self.bounds.high)][:1]

    @property
    def is_short(self) -> bool:
        return self.is_vague

    @property
    def is_vague(self) -> bool:
        return self.bounds.low < self.alpha < self.bounds.high

    def too_coarse(self) -> str:
        return "That bound is true, but does not say which side of α p lies on. Give a closer one."
