"""A calculation in which some steps are taken on trust, and the rest follow from them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from cdtutor.arrays import Floats
from cdtutor.formulas import textbook
from cdtutor.formulas.expression import Expression, Values
from cdtutor.marking.answers.answer import Answer
from cdtutor.marking.pencil import UNROUNDED, Decimals, by_hand
from cdtutor.marking.task import Task
from cdtutor.procedures.analysis import Analysis

if TYPE_CHECKING:
    from cdtutor.marking.question import Question


class Way(NamedTuple):
    """What a step can come to. For a number, `value` may be an array of its roundings."""

    value: Any
    form: str = ""
    """Which of the step's forms it is, where books differ."""


def stacked(ways: Iterable[Way], width: int = 1) -> Floats:
    """One row for each value, as `by_hand` takes them."""
    rows = [np.asarray(way.value, dtype=float).reshape(-1, width) for way in ways]
    return rows[0] if len(rows) == 1 else np.concatenate(rows)


@dataclass(frozen=True)
class Work:
    task: Task
    analysis: Analysis
    """The task's own, unless the learner ranks from the other end or counts copies."""
    answers: Mapping[str, Answer] = field(default_factory=dict)
    """All that the learner wrote, since a later answer can show how an earlier one was meant."""
    given: Mapping[Question, list[Way]] = field(default_factory=dict)
    decimals: Decimals = UNROUNDED
    """Those to which each step may be written."""
    has_slipped: bool = False
    """Whether anything that is given went astray."""

    @cached_property
    def _reached(self) -> dict[Question, list[Way]]:
        return {}

    def giving(self, question: Question, ways: list[Way], slips: bool = False) -> Work:
        given, has_slipped = {**self.given, question: ways}, self.has_slipped or slips
        return Work(self.task, self.analysis, self.answers, given, self.decimals, has_slipped)

    def without(self, *questions: Question) -> Work:
        return replace(self, given={q: w for q, w in self.given.items() if q not in questions})

    def rounding(self, decimals: Decimals) -> Work:
        return Work(self.task, self.analysis, self.answers, self.given, decimals, self.has_slipped)

    def about(self, analysis: Analysis, given: Mapping[Question, list[Way]] | None = None) -> Work:
        """A fresh start, on another analysis of the same table."""
        return Work(self.task, analysis, self.answers, given or {}, self.decimals)

    def is_own(self, question: Question) -> bool:
        """Whether a step rests on anything that was given."""
        return not question.basis(self.analysis).isdisjoint(self.given)

    def values(self, question: Question) -> list[Way]:
        """What later steps start from: what was given, or else every way of reaching it."""
        if question in self.given:
            return self.given[question]
        if question not in self._reached:
            self._reached[question] = list(question.ways(self))
        return self._reached[question]

    def first(self, question: Question) -> Any:
        return self.values(question)[0].value

    def rows(self, question: Question) -> Floats:
        """The values of a step that has a number for each method."""
        return stacked(self.values(question), self.analysis.k)

    def reckon(self, formula: Expression, inputs: Values) -> Floats:
        """A formula by hand, with this table's N and k."""
        sizes = {textbook.N: self.analysis.n, textbook.k: self.analysis.k}
        return by_hand(formula, {**sizes, **inputs}, self.decimals)
