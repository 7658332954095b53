"""A table of ranks."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from cdtutor.arrays import Floats
from cdtutor.data.names import clean_name
from cdtutor.data.table import is_row
from cdtutor.errors import shown
from cdtutor.marking.answers.answer import Unreadable
from cdtutor.marking.answers.row import Row, by_method, read_cells
from cdtutor.marking.task import Task
from cdtutor.procedures.analysis import Analysis
from cdtutor.typeset.numbers import counted


@dataclass(frozen=True)
class RankTable(Row):
    places: Any = None
    """Where copies were ranked too, the place in the printed table of each cell that is marked."""

    control = "grid"

    @classmethod
    def read(cls, given: Any, task: Task, needed: float = 0.0, near: float = 1.0) -> Row:
        """Rows, a frame, {method: column}, or lines of text."""
        ranks, owners = _read_rows(given, task.analysis), task.dataset_of_row
        if owners and len(ranks) == len(owners):
            is_left_out = np.isnan(ranks).all(axis=1).any()
            if task.prints_copies or is_left_out:
                return _without_copies(ranks, owners, task.analysis.n).unless_empty()
        return cls(ranks).unless_empty()

    @classmethod
    def labels(cls, task: Task) -> dict[str, str]:
        methods = task.analysis.methods
        return {
            f".{i}.{j}": f"{name}, {method}"
            for i, (name, _) in enumerate(rows_to_rank(task))
            for j, method in enumerate(methods)
        }

    @classmethod
    def gather(cls, typed: dict[str, str], task: Task) -> Any:
        texts, k = list(typed.values()), task.analysis.k
        return [texts[start : start + k] for start in range(0, len(texts), k)]

    def misses(self, value: Any) -> set[int]:
        cells = super().misses(value)
        return cells if self.places is None else {int(self.places.flat[cell]) for cell in cells}


def rows_to_rank(task: Task) -> list[tuple[str, list[float]]]:
    """Each row's name and scores. Copies stay, since finding them is part of the work."""
    sample = task.analysis.sample
    if sample is None:
        return []
    source = sample.table if task.prints_copies and task.dataset_of_row else sample
    return list(zip(source.datasets, source.values.tolist(), strict=True))


def _without_copies(ranks: Floats, owners: list[int], n: int) -> RankTable:
    """Each cell is taken from the first of a dataset's rows in which it is filled."""
    k = ranks.shape[1]
    folded, places = np.full((n, k), np.nan), np.zeros((n, k), dtype=int)
    for row, dataset in enumerate(owners):
        is_open = np.isnan(folded[dataset])
        folded[dataset, is_open] = ranks[row, is_open]
        places[dataset, is_open] = row * k + np.flatnonzero(is_open)
    return RankTable(folded, places=places)


def _read_rows(given: Any, analysis: Analysis) -> Floats:
    assert analysis.sample is not None
    dataset, method = analysis.nouns
    if hasattr(given, "columns") and hasattr(given, "to_numpy"):
        is_named = sorted(map(clean_name, given.columns)) == sorted(analysis.methods)
        given = {m: list(given[m]) for m in given.columns} if is_named else given.to_numpy()
    if isinstance(given, str):
        given = given.strip().splitlines()
    if isinstance(given, Mapping):
        columns = by_method(given, analysis)
        if not all(map(is_row, columns)) or len(set(map(len, columns))) > 1:
            raise Unreadable(f"Give each {method} a column of ranks, all of one length.")
        given = list(zip(*columns, strict=True))
    if not is_row(given):
        raise Unreadable(f"Give the ranks as a list of rows, not {shown(given)}.")
    if len(given) not in (analysis.n, len(analysis.sample.table)):
        due, found = dataset.counted(analysis.n), counted(len(given), "row")
        raise Unreadable(f"There should be a row for each of {due}, not {found}.")
    if isinstance(given, np.ndarray) and given.dtype.kind in "iuf":
        if given.shape[1:] == (analysis.k,) and not np.isinf(given).any():
            return given.astype(float)
        given = given.tolist()
    rows = []
    for number, row in enumerate(given, 1):
        try:
            rows.append([value for value, _ in read_cells(row, analysis)])
        except Unreadable as problem:
            raise Unreadable(f"Row {number}: {problem}") from None
    return np.array(rows)
