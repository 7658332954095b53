"""The grid as the learner left it, valid or not. Grids never change, so undo just keeps them."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import count
from operator import itemgetter
from random import Random
from zlib import crc32

import numpy as np

from cdtutor.arrays import Floats
from cdtutor.data.table import Note, Reading, Table, plain_number
from cdtutor.errors import InputError
from cdtutor.reading.cells import read_cell
from cdtutor.rounding import shared_decimals
from cdtutor.stats.ranks import rank_rows

MOST_METHODS = 60
MOST_ROWS = 1000
HIGHEST_FIRST: tuple[Reading, ...] = ("scores", "higher")

# Actions name rows and columns by id, so one that was sent late still finds its own cell.
new_id = partial(Random().getrandbits, 48)


@dataclass(frozen=True)
class MethodColumn:
    name: str
    id: int = field(default_factory=new_id)
    is_new: bool = False
    """It was added empty, and is no method for as long as it stays so."""


@dataclass(frozen=True, eq=False)
class DatasetRow:
    """A dataset's cells as typed. A value is NaN where its cell is empty or unreadable."""

    name: str
    cells: tuple[str, ...]
    values: tuple[float, ...]
    id: int = field(default_factory=new_id)
    typed: int | None = None
    """The position of the cell that was typed last."""
    is_new: bool = False
    """It was added empty, and is no dataset for as long as it stays so."""
    copy_of: int | None = None
    """The id that a known copy shares with its original, which may since have been removed."""
    absent: tuple[int, ...] = ()
    """The ids of the columns in which no run was given, as against one that failed."""

    @classmethod
    def of(cls, name: str, values: Iterable[float]) -> "DatasetRow":
        numbers = tuple(values)
        return cls(name, tuple(map(cell_text, numbers)), numbers)

    def with_values(self, values: Iterable[float]) -> "DatasetRow":
        fresh = DatasetRow.of(self.name, values)
        return replace(self, cells=fresh.cells, values=fresh.values, typed=None)

    def with_cells(self, start: int, cells: Sequence[str], values: Sequence[float]) -> "DatasetRow":
        end = start + len(cells)
        return replace(
            self,
            cells=(*self.cells[:start], *cells, *self.cells[end:]),
            values=(*self.values[:start], *values, *self.values[end:]),
            typed=start if len(cells) == 1 else None,
        )

    @cached_property
    def array(self) -> Floats:
        return np.array(self.values, dtype=float)

    @property
    def family(self) -> int:
        """The same for a row and its known copies."""
        return self.id if self.copy_of is None else self.copy_of

    @cached_property
    def exact_values(self) -> str:
        return "\t".join(map(repr, self.values))

    @cached_property
    def checksum(self) -> int:
        """Of the values. Empty cells at the end are left out, as a copy may predate a method."""
        last = max(np.flatnonzero(~np.isnan(self.array)).tolist(), default=-1)
        values = np.nan_to_num(self.array[: last + 1], nan=-math.pi) + 0.0
        return crc32(np.frexp(values)[0].round(11).tobytes() + np.frexp(values)[1].tobytes())

    @cached_property
    def is_complete(self) -> bool:
        return not np.isnan(self.array).any()

    @cached_property
    def rising_ranks(self) -> tuple[float, ...]:
        """The ranks of a complete row, its lowest value first."""
        return ranked(self.values)

    @cached_property
    def unreadable(self) -> dict[int, str]:
        """Why each cell that is neither a number nor empty cannot be read."""
        reasons = {}
        for position in () if self.is_complete else np.flatnonzero(np.isnan(self.array)).tolist():
            try:
                read_cell(self.cells[position])
            except InputError as error:
                reasons[position] = error.question or str(error)
        return reasons

    @cached_property
    def plain(self) -> tuple[float | str | None, ...]:
        """For Python: numbers, None for an empty cell, and the text of an unreadable one."""
        return tuple(
            cell if j in self.unreadable else None if math.isnan(value) else plain_number(value)
            for j, (cell, value) in enumerate(zip(self.cells, self.values, strict=True))
        )


@dataclass(frozen=True, eq=False)
class Grid:
    columns: tuple[MethodColumn, ...]
    rows: tuple[DatasetRow, ...]
    reading: Reading
    measure: str = ""
    notes: tuple[Note, ...] = ()
    """What the file reader had to say."""
    scores: "Grid | None" = None
    """The scores that these ranks replaced, for as long as the ranks are untouched."""

    @classmethod
    def of(cls, table: Table, reading: Reading) -> "Grid":
        """The table in a grid; ranks are rewritten so that ties share the mean of their places."""
        check_limits(*table.values.shape)
        values = table.values.copy()
        complete = ~np.isnan(values).any(axis=1)
        if reading == "ranks" and complete.any():
            values[complete] = rank_rows(values[complete], lower_better=True).ranks
        decimals = None if reading == "ranks" else shared_decimals(values)
        # One table always gets the same ids, so that an action can outlive the kernel it was for.
        ids = count(crc32(values.tobytes() + repr(table.methods).encode()) * 2048)
        columns = tuple(MethodColumn(name, next(ids)) for name in table.methods)
        rows = tuple(
            DatasetRow(name, tuple(cell_text(v, decimals) for v in row), tuple(row), next(ids))
            for name, row in zip(table.datasets, values.tolist(), strict=True)
        )
        if table.absent is not None:
            rows = tuple(
                replace(row, absent=tuple(columns[j].id for j in np.flatnonzero(marks)))
                for row, marks in zip(rows, table.absent, strict=True)
            )
        return cls(columns, rows, reading, table.measure, table.notes)

    @classmethod
    def blank(cls, reading: Reading) -> "Grid":
        """Rows that start empty have ids below 0, as those that the browser adds do."""
        empty = [math.nan] * 3
        rows = (replace(DatasetRow.of(n, empty), id=-1 - new_id(), is_new=True) for n in "123")
        return cls(tuple(map(MethodColumn, "ABC")), tuple(rows), reading)

    @property
    def methods(self) -> list[str]:
        return [column.name for column in self.columns]

    @cached_property
    def values(self) -> Floats:
        return np.array([row.array for row in self.rows]).reshape(-1, len(self.columns))

    @cached_property
    def has_default_names(self) -> bool:
        return all(row.name == str(number) for number, row in enumerate(self.rows, 1))

    @property
    def filled(self) -> "Grid":
        """Without the new rows and columns that are still empty."""
        return self._less_the_empty or self

    @cached_property
    def _less_the_empty(self) -> "Grid | None":
        rows = [row for row in self.rows if not row.is_new or any(row.cells)]
        used = [
            j
            for j, column in enumerate(self.columns)
            if not (column.is_new and rows) or any(row.cells[j] for row in rows)
        ]
        if len(used) in (0, 1, len(self.columns)):
            return None if len(rows) == len(self.rows) else self.with_rows(rows)
        pick = itemgetter(*used)
        narrower = (
            replace(r, cells=pick(r.cells), values=pick(r.values), typed=None) for r in rows
        )
        return replace(self, columns=pick(self.columns), rows=tuple(narrower))

    @property
    def has_new_gaps(self) -> bool:
        """Whether a row or a column is still being filled in."""
        new = [j for j, column in enumerate(self.columns) if column.is_new]
        return any(row.is_new and not row.is_complete for row in self.rows) or bool(
            new and np.isnan(self.values[:, new]).any()
        )

    def with_gaps_accepted(self) -> "Grid":
        """The rows and columns that are begun are no longer new."""
        begun = {r.id for r in self.filled.rows if r.is_new} | {c.id for c in self.filled.columns}
        columns = tuple(replace(c, is_new=False) if c.id in begun else c for c in self.columns)
        rows = tuple(replace(r, is_new=False) if r.id in begun else r for r in self.rows)
        return replace(self, columns=columns, rows=rows)

    def with_copies(self, originals: Mapping[int, int]) -> "Grid":
        """With these rows joined to those families."""
        families = {row.id: row.family for row in self.rows}
        joined: dict[int, int] = {}

        def head(member: int) -> int:
            while member in joined:
                member = joined[member]
            return member

        for row_id, family in originals.items():
            copy, original = head(families.get(row_id, family)), head(family)
            if copy != original:
                joined[copy] = original
        if not joined:
            return self
        grid = self.with_rows(
            replace(row, copy_of=head(row.family)) if row.family in joined else row
            for row in self.rows
        )
        return replace(grid, scores=self.scores and self.scores.with_copies(originals))

    def with_copies_named(self) -> "Grid":
        """Each known copy under the name of the first row in its family."""
        names = {row.family: row.name for row in reversed(self.rows)}
        if all(row.name == names[row.family] for row in self.rows):
            return self
        return self.with_rows(replace(row, name=names[row.family]) for row in self.rows)

    def replaces(self, other: "Grid") -> bool:
        """Whether none of the other's datasets is left."""
        had = {row.id for row in other.filled.rows}
        return bool(had) and had.isdisjoint(row.id for row in self.rows)

    def holds_fractions(self, apart_from: DatasetRow | None = None) -> bool:
        """Whether a percentage that joins this table must be scaled to fit in."""
        others = [
            row for row in self.rows if row is not apart_from and "%" not in "".join(row.cells)
        ]
        sizes = np.abs([row.array for row in others])
        sizes = sizes[np.isfinite(sizes)]
        return len(sizes) > 0 and bool((sizes <= 1).all())

    def table(self) -> Table:
        datasets = None if self.has_default_names else [row.name for row in self.rows]
        absent = None
        if any(row.absent for row in self.rows):
            marks = [[column.id in row.absent for column in self.columns] for row in self.rows]
            absent = np.isnan(self.values) & marks
        return Table(
            self.values,
            self.methods,
            datasets,
            reading=self.reading,
            measure=self.measure,
            notes=self.notes,
            absent=absent,
        )

    def row_at(self, row_id: int) -> int:
        return _position(self.rows, row_id, "row")

    def column_at(self, column_id: int) -> int:
        return _position(self.columns, column_id, "column")

    def with_row(self, position: int, row: DatasetRow) -> "Grid":
        return replace(self, rows=(*self.rows[:position], row, *self.rows[position + 1 :]))

    def with_rows(self, rows: Iterable[DatasetRow]) -> "Grid":
        return replace(self, rows=tuple(rows))

    def with_names(self, names: Sequence[str] | None) -> "Grid":
        if not names:
            return self
        return self.with_rows(replace(r, name=n) for r, n in zip(self.rows, names, strict=True))

    def fresh_names(self, how_many: int) -> list[str]:
        """Numbers that no dataset has, since a shared name would merge two rows."""
        taken = {row.name for row in self.rows}
        free = (name for name in map(str, count(len(self.rows) + 1)) if name not in taken)
        return [next(free) for _ in range(how_many)]


def cell_text(value: float, decimals: int | None = None) -> str:
    """The value in full, less any rounding noise."""
    if math.isnan(value):
        return ""
    if decimals is not None:
        return f"{value:.{decimals}f}"
    return repr(plain_number(value if value.is_integer() else float(f"{value:.15g}")))


def value_or_nan(text: str, among_fractions: bool = False) -> float:
    try:
        return read_cell(text, among_fractions)
    except InputError:
        return math.nan


def typed_count(name: str, text: str, least: int, most: int) -> int:
    """A whole number from a field, refused in words that need no Python."""
    value = value_or_nan(text)
    if not (value.is_integer() and least <= value <= most):
        raise InputError(f"{name} should be a whole number from {least:,} to {most:,}.")
    return int(value)


def ranked(values: Sequence[float]) -> tuple[float, ...]:
    """The ranks of one row, its lowest value first; a missing value stays missing."""
    row = np.array([values], dtype=float)
    missing = np.isnan(row)
    ranks = rank_rows(np.where(missing, np.inf, row), lower_better=True).ranks
    return tuple(np.where(missing, np.nan, ranks)[0].tolist())


def check_limits(rows: int, methods: int) -> None:
    for size, limit, noun in ((methods, MOST_METHODS, "methods"), (rows, MOST_ROWS, "rows")):
        if size > limit:
            raise InputError(
                f"That would make {size:,} {noun}, and the limit in a widget is {limit:,}. "
                "For a larger table, use compare() in Python."
            )


def _position(items: Sequence[DatasetRow | MethodColumn], wanted: int, noun: str) -> int:
    for position, item in enumerate(items):
        if item.id == wanted:
            return position
    raise InputError(f"That {noun} is no longer in the table.")
