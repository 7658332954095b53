"""A number for each tested pair. It is set beside rows of candidates, or a span a pair."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from cdtutor.data.table import is_row
from cdtutor.errors import shown
from cdtutor.marking.answers.answer import Answer, Unreadable
from cdtutor.marking.answers.row import is_blank, split_numbers
from cdtutor.marking.answers.sets import pair_labels, read_pairs
from cdtutor.marking.pencil import Spans
from cdtutor.marking.task import Task
from cdtutor.procedures.analysis import Analysis
from cdtutor.typeset.numbers import counted


@dataclass(frozen=True)
class PerPair(Answer):
    """`value` is {pair: its answer}. A mapping may leave pairs out; a blank is yet to be filled."""

    unfilled: int = 0

    control = "cells"
    has_cells = True
    is_numeric = True

    @classmethod
    def of(cls, given: Any, task: Task, read_cell: Callable[[Any, Task], Answer]) -> "PerPair":
        """{pair: number}, or a list in the order A–B, A–C, ..., B–C, ..."""
        analysis, cells = task.analysis, {}
        entries = _entries(given, analysis)
        for pair, cell in entries.items():
            try:
                if not is_blank(cell):
                    cells[pair] = read_cell(cell, task)
            except Unreadable as problem:
                name = analysis.pair_name(*analysis.members(pair))
                raise Unreadable(f"For {name}, {problem}") from None
        if not cells:
            raise Unreadable("Nothing is filled in yet.")
        return cls(cells, len(entries) - len(cells))

    @classmethod
    def labels(cls, task: Task) -> dict[str, str]:
        return pair_labels(task.analysis)

    @classmethod
    def gather(cls, typed: dict[str, str], task: Task) -> Any:
        return list(typed.values())

    def misses(self, value: Any) -> set[int]:
        return {pair for pair, cell in self.value.items() if not cell.is_(_of(value, pair))}

    def is_(self, value: Any) -> bool:
        return all(cell.is_(_of(value, pair)) for pair, cell in self.value.items())

    def rounds_from(self, value: Any) -> bool:
        return all(cell.rounds_from(_of(value, pair)) for pair, cell in self.value.items())

    def held(self, value: Any) -> Any:
        row = np.array(value.T if isinstance(value, Spans) else value)[:1]
        for pair, cell in self.value.items():
            row[0, pair] = cell.held(_of(value, pair))[0]
        return row

    def completed(self, value: Any) -> Any:
        """A bound stands for a value within it."""
        row = np.array(value[:1])
        for pair, cell in self.value.items():
            if cell.is_numeric or not cell.rounds_from(row[0, pair]):
                row[0, pair] = cell.value
        return row

    @property
    def blanks(self) -> int:
        return self.unfilled

    @property
    def is_short(self) -> bool:
        return any(cell.is_short for cell in self.value.values())

    @property
    def is_vague(self) -> bool:
        return all(cell.is_vague for cell in self.value.values())

    def too_coarse(self) -> str:
        return str(next(cell for cell in self.value.values() if cell.is_short).too_coarse())


def _of(value: Any, pair: int) -> Any:
    return value[pair : pair + 1] if isinstance(value, Spans) else value[:, pair]


def _entries(given: Any, analysis: Analysis) -> dict[int, Any]:
    count = len(analysis.gaps)
    if isinstance(given, Mapping):
        entries = {}
        for name, cell in given.items():
            pairs = read_pairs([name], analysis)
            if len(pairs) != 1:
                raise Unreadable(f"{shown(name)} is not one pair.")
            entries[analysis.pair_index(*min(pairs)) or 0] = cell
        return entries
    if isinstance(given, str):
        given = [given] if count == 1 else split_numbers(given, count)
    cells = list(given) if is_row(given) else [given]
    if len(cells) != count:
        raise Unreadable(
            f"There should be one for each of {counted(count, 'pair')}, not "
            f"{counted(len(cells), 'number')}. To give only some, write "
            f'{{"{analysis.pair_name(*analysis.members(0))}": ...}}.'
        )
    return dict(enumerate(cells))
