"""A number for each method. A blank cell agrees with anything."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar

import numpy as np

from cdtutor.arrays import Bools
from cdtutor.data.table import is_row
from cdtutor.errors import shown
from cdtutor.marking.answers.answer import LONGEST_TEXT, Answer, Control, Unreadable
from cdtutor.marking.answers.naming import column
from cdtutor.marking.answers.number import CALCULATOR, NOISE
from cdtutor.marking.answers.typed_numbers import read_number
from cdtutor.marking.task import Task
from cdtutor.procedures.analysis import Analysis
from cdtutor.typeset.numbers import counted


@dataclass(frozen=True)
class Row(Answer):
    slack: Any = 0.0
    """What each cell's digits leave open."""
    needed: float = 0.0
    """What the step allows to be left open: nothing, for ranks and their totals."""

    control: ClassVar[Control] = "cells"
    has_cells = True
    is_numeric = True

    @classmethod
    def read(cls, given: Any, task: Task, needed: float = 0.0, near: float = 1.0) -> "Row":
        """A list, {method: number}, or a line of text."""
        value, slack = np.array(read_cells(given, task.analysis, near)).T
        return cls(value, slack, needed).unless_empty()

    def unless_empty(self) -> "Row":
        if self.blanks == self.value.size:
            raise Unreadable("Nothing is filled in yet.")
        return self

    @classmethod
    def labels(cls, task: Task) -> dict[str, str]:
        return {f".{j}": name for j, name in enumerate(task.analysis.methods)}

    @classmethod
    def gather(cls, typed: dict[str, str], task: Task) -> Any:
        return list(typed.values())

    @cached_property
    def _reach(self) -> Any:
        return NOISE + (self.needed and np.clip(self.slack, CALCULATOR, self.needed))

    def _misses(self, value: Any, reach: Any) -> Bools:
        if value.shape != self.value.shape:
            return np.ones(self.value.shape, dtype=bool)
        return np.asarray(abs(self.value - value) > reach)

    def misses(self, value: Any) -> set[int]:
        return set(np.flatnonzero(self._misses(value, self._reach)).tolist())

    def is_(self, value: Any) -> bool:
        return not np.count_nonzero(self._misses(value, self._reach))

    def betrays(self, value: Any) -> bool:
        return self.is_(value) and self.value.size - self.blanks >= self.value.shape[-1]

    def is_near(self, value: Any) -> bool:
        return False

    @property
    def _finest(self) -> float:
        """In 1.25, 2, 2.75 the 2 is as precise as its neighbours."""
        return float(self.slack[~np.isnan(self.value)].min())

    @property
    def is_short(self) -> bool:
        return bool(self.needed) and self._finest > self.needed

    def rounds_from(self, value: Any) -> bool:
        return not self._misses(value, self._finest + NOISE).any()

    @property
    def is_vague(self) -> bool:
        return not np.nansum(self.value % 1)

    def is_whole_of(self, value: Any) -> bool:
        # Nobody rounds average ranks to whole numbers; they rank the averages.
        return self.is_vague and self.is_(value)

    @cached_property
    def blanks(self) -> int:
        return int(np.count_nonzero(np.isnan(self.value)))

    def completed(self, value: Any) -> Any:
        if not self.blanks:
            return self.value
        fits = value.shape == self.value.shape
        return np.where(np.isnan(self.value), value, self.value) if fits else None


def read_cells(given: Any, analysis: Analysis, near: float = 1.0) -> list[tuple[float, float]]:
    """Each method's number with its slack. A blank is NaN."""
    method = analysis.nouns.method
    if hasattr(given, "to_dict") and list(given.to_dict()) != list(range(len(given))):
        given = given.to_dict()
    if isinstance(given, str):
        given = split_numbers(given, analysis.k)
    elif not isinstance(given, list) and isinstance(given, Mapping):
        given = by_method(given, analysis)
    if not is_row(given):
        raise Unreadable(f"Give one number for each {method}, as a list, not {shown(given)}.")
    if len(given) != analysis.k:
        due, found = method.counted(analysis.k), counted(len(given), "number")
        raise Unreadable(f"There should be one for each of {due}, not {found}.")
    cells = []
    for name, cell in zip(analysis.methods, given, strict=True):
        try:
            numeral = (math.nan, 0.0) if is_blank(cell) else read_number(cell, near)
            if math.isinf(numeral[0]):
                raise Unreadable(f"{shown(cell)} is not a finite number.")
        except Unreadable as problem:
            raise Unreadable(f"For {name}, {problem}") from None
        cells.append(numeral)
    return cells


def is_blank(cell: object) -> bool:
    if isinstance(cell, str):
        return not cell.strip()
    return cell is None or (isinstance(cell, float) and math.isnan(cell))


def split_numbers(text: str, count: int) -> list[str]:
    """A comma is a decimal sign where spaces or semicolons give the right count without it."""
    text = text[:LONGEST_TEXT].strip().strip("()[]")
    parts = re.split(r"\s*;\s*|,?\s+", text)
    return parts if len(parts) == count or ";" in text else re.split(r"\s*,\s*|\s+", text)


def by_method(given: Mapping[object, Any], analysis: Analysis) -> list[Any]:
    columns = {column(name, analysis): value for name, value in given.items()}
    return [columns.get(j) for j in range(analysis.k)]
