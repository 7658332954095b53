"""The checked table: one row a run, one column a method."""

from collections.abc import Iterable, Mapping, Sequence, Sized
from dataclasses import dataclass
from datetime import timedelta
from decimal import Decimal
from functools import cached_property
from html import escape
from numbers import Integral, Real
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cdtutor.arrays import Bools, Floats, frozen
from cdtutor.data.names import checked_names, clean_name, method_names
from cdtutor.errors import InputError, one_of, shown
from cdtutor.rounding import shared_decimals
from cdtutor.stats.ranks import LARGEST_EXACT_INTEGER
from cdtutor.typeset.nouns import DEFAULT_NOUNS, Nouns, checked_nouns

MOST_METHODS = 500
MOST_CELLS = 5_000_000
_ROWS_SHOWN = 30
_SHORT_FLOATS = (np.float16, np.float32)
DURATION_ADVICE = (
    'Divide by np.timedelta64(1, "s") to get seconds, and say lower_better=True if the '
    "fastest is best."
)

Reading = Literal["ranks", "scores", "higher", "lower"]
"""What the numbers are: ranks; scores of which nobody has said which way is better; or scores of
which the higher or the lower is better."""
READINGS: tuple[Reading, ...] = ("ranks", "scores", "higher", "lower")
COPIES = ("auto", "merge", "count", "named")


@dataclass(frozen=True)
class Note:
    """Something that a reader of the result should know. `kind` is a stable key."""

    kind: str
    text: str

    def __str__(self) -> str:
        return self.text


class Merge(NamedTuple):
    """Rows that were made into one dataset, and on what grounds."""

    grounds: str
    """"names", "scores" (precise scores recur) or "word" (the user said that they are copies)."""
    sets: tuple[tuple[int, ...], ...]
    """The table's rows in each dataset that had more than one."""


class Decisions(NamedTuple):
    """All that had to be judged about a table. A saved file keeps it, and is not judged again."""

    reading: Reading
    copies: str
    """The answer about copies under which the merges were made."""
    merges: tuple[Merge, ...] = ()
    stems: tuple[str, ...] | None = None
    """The dataset of each row, if the rows' names also number their runs."""


class Table:
    """Results as they were given. A missing cell is NaN; rows may share a dataset name.

    `reading` and `copies` carry answers that are already known, so that `compare` need not ask.
    `measure` names the score, `setting` says what the table is about, and `notes` say what
    happened to it on the way in. `absent` marks the missing cells for which no run was given at
    all, as against runs that failed.

    `reading` is "ranks", "higher" or "lower" (is better), or "scores" if nobody has said which.
    """

    decisions: Decisions | None = None
    """Set on a table that comes from a saved comparison."""
    wording: Mapping[str, Any] = {}
    """Set on an exercise: the `notation` and `nouns` that apply unless others are given."""
    sheet = ""
    """Set on an exercise: its sheet's code, or its seed."""

    def __init__(
        self,
        values: Any,
        methods: Iterable[object] | None = None,
        datasets: Iterable[object] | None = None,
        *,
        reading: Reading | None = None,
        copies: str = "auto",
        measure: str = "",
        setting: str = "",
        notes: Iterable[Note] = (),
        absent: Any = None,
    ) -> None:
        rows = _rectangular(values)
        n, k = len(rows), len(rows[0])
        self.methods = method_names(methods, k)
        self.has_dataset_names = datasets is not None
        if datasets is not None:
            self.datasets = checked_names(datasets, n, "dataset")
        self.values, is_boolean = self._numbers(rows)
        if reading is not None:
            reading = one_of("reading", reading, READINGS)
        self.reading: Reading | None = reading or ("higher" if is_boolean else None)
        self.copies = one_of("copies", copies, COPIES)
        self.absent = None if absent is None else self._among_the_missing(absent)
        self.measure = clean_name(measure)
        self.setting = setting
        self.notes = tuple(notes)

    @cached_property
    def datasets(self) -> tuple[str, ...]:
        """One name a row; 1, 2, 3, ... unless names were given."""
        return tuple(map(str, range(1, len(self.values) + 1)))

    @property
    def rows(self) -> tuple[tuple[float, ...], ...]:
        """The values as tuples, whole numbers as ints."""
        return tuple(tuple(map(plain_number, row)) for row in self.values.tolist())

    def replace(self, **changes: Any) -> "Table":
        """A table like this one, with some of the constructor's arguments changed."""
        kept = ("values", "methods", "reading", "copies", "measure", "setting", "notes")
        arguments = {name: getattr(self, name) for name in kept}
        arguments["datasets"] = self.datasets if self.has_dataset_names else None
        arguments["absent"] = None if "values" in changes else self.absent
        table = Table(**(arguments | changes))
        table.wording = self.wording
        if changes.keys().isdisjoint(("values", "datasets", "reading", "copies")):
            table.decisions = self.decisions
        return table

    def dataset_name(self, row: int) -> str:
        """One row's name, without making the default names of a million others."""
        return self.datasets[row] if self.has_dataset_names else str(row + 1)

    def place(self, row: int, column: int, nouns: Nouns = DEFAULT_NOUNS) -> str:
        """A cell, as messages name it."""
        dataset = f"row {row + 1}"
        if self.dataset_name(row) != str(row + 1):
            dataset = f"{nouns.dataset} {shown(self.dataset_name(row))}"
        return f"{dataset}, {nouns.method} {shown(self.methods[column])}"

    def __len__(self) -> int:
        return len(self.values)

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Table)
            and (self.methods, self.datasets) == (other.methods, other.datasets)
            and (self.reading, self.copies) == (other.reading, other.copies)
            and np.array_equal(self.values, other.values, equal_nan=True)
        )

    def __repr__(self) -> str:
        cells = self._preview()
        widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
        lines = ["  ".join(map(str.rjust, row, widths)) for row in cells]
        return "\n".join(filter(None, [self.setting, *lines, self._size()]))

    def _repr_html_(self) -> str:
        head, *body = [list(map(escape, row)) for row in self._preview()]
        rows = "".join(
            f'<tr><th scope="row">{name}</th><td>{"</td><td>".join(cells)}</td></tr>'
            for name, *cells in body
        )
        words = "".join(f"<p>{escape(str(text))}</p>" for text in (self._size(), *self.notes))
        return (
            f'<div class="tex2jax_ignore mathjax_ignore"><p>{escape(self.setting)}</p><table>'
            f"<thead><tr><th>{'</th><th>'.join(head)}</th></tr></thead>"
            f"<tbody>{rows}</tbody></table>{words}</div>"
        )

    @property
    def _nouns(self) -> Nouns:
        return checked_nouns(self.wording.get("nouns", DEFAULT_NOUNS))

    def _size(self) -> str:
        cut = f"; the first {_ROWS_SHOWN} are shown" if len(self) > _ROWS_SHOWN else ""
        return f"{len(self):,} rows × {self._nouns.method.counted(len(self.methods))}{cut}"

    def _preview(self) -> list[list[str]]:
        decimals = shared_decimals(self.values[:_ROWS_SHOWN])
        form = ".10g" if decimals is None else f".{decimals}f"
        return [[self._nouns.dataset.heading, *self.methods]] + [
            [self.dataset_name(i), *("missing" if v != v else format(v, form) for v in row)]
            for i, row in enumerate(self.values[:_ROWS_SHOWN].tolist())
        ]

    def _among_the_missing(self, absent: Any) -> Bools:
        marked = np.array(absent, dtype=bool)
        if marked.shape != self.values.shape or not np.isnan(self.values[marked]).all():
            raise InputError("absent must have the table's shape, and mark only missing cells.")
        return frozen(marked)

    def _numbers(self, rows: Sequence[Any]) -> tuple[Floats, bool]:
        try:
            array = np.asarray(rows)
        except ValueError:  # A cell holds a sequence; the search below finds it.
            array = np.array(None)
        is_plain = array.ndim == 2 and array.dtype.kind in "biuf"
        if is_plain and array.dtype.kind in "iu" and array.dtype.itemsize == 8:
            is_plain = max(int(array.max()), -int(array.min())) <= LARGEST_EXACT_INTEGER
        if is_plain and array.dtype == float:  # A list may mix floats of two widths.
            is_plain = not any(isinstance(cell, _SHORT_FLOATS) for cell in rows[0])
        if not is_plain:
            array = np.array(
                [[self._number(v, i, j) for j, v in enumerate(row)] for i, row in enumerate(rows)]
            )
        values = as_floats(array)
        if np.ma.isMaskedArray(rows):
            values[np.ma.getmaskarray(rows)] = np.nan
        values += 0.0  # Turns −0.0 into 0.0, so that equal rows have equal bytes.
        return frozen(values), array.dtype.kind == "b"

    def _number(self, cell: object, row: int, column: int) -> float:
        if cell is None or type(cell).__name__ == "NAType":
            return np.nan
        if is_duration(cell):  # numpy counts its durations as integers.
            place = self.place(row, column)
            raise InputError(f"In {place}: {shown(cell)} is a duration. {DURATION_ADVICE}")
        if isinstance(cell, Integral) and abs(int(cell)) > LARGEST_EXACT_INTEGER:
            problem = f"{shown(cell)} has too many digits to be held exactly; the limit is 2**53"
        elif isinstance(cell, _SHORT_FLOATS):
            return float(as_floats(np.array(cell)))
        elif isinstance(cell, Real | Decimal | np.bool_):
            return float(cell)
        elif isinstance(cell, str):
            problem = f"{shown(cell)} is text, not a number"
        else:
            problem = f"{shown(cell)} is not a number"
        raise InputError(f"In {self.place(row, column)}: {problem}.")


def as_floats(numbers: NDArray[Any]) -> Floats:
    """A new array. A float32 stands for its shortest decimal, or equal differences would part."""
    is_short = issubclass(numbers.dtype.type, _SHORT_FLOATS)
    return np.array(numbers.astype(bytes) if is_short else numbers, dtype=float, order="C")


def plain_number(value: float) -> float:
    """The value, as an int if it is whole, so that ranks print as people write them."""
    return int(value) if value.is_integer() and abs(value) < 1e15 else value


def check_size(rows: int, methods: int) -> None:
    """Refuse a table past the limits, before any work is done on it."""
    if methods > MOST_METHODS:
        raise InputError(
            f"The table has {methods:,} methods (columns); the limit is {MOST_METHODS}. "
            "Each row should be a dataset and each column a method."
        )
    if rows * methods > MOST_CELLS:
        raise InputError(f"The table has {rows * methods:,} cells; the limit is {MOST_CELLS:,}.")


def is_duration(cell: object) -> bool:
    return isinstance(cell, timedelta | np.timedelta64)


def is_row(row: object) -> bool:
    """Whether something can stand for one row or one column of numbers."""
    return (
        isinstance(row, Sized)
        and not isinstance(row, (str, bytes, dict, set, frozenset))
        and getattr(row, "ndim", 1) > 0
    )


def _rectangular(values: Any) -> Sequence[Any]:
    if not is_row(values):
        raise InputError(
            f"A table is a list of rows, an array, a dict or a data frame, not {shown(values)}."
        )
    if not len(values):
        raise InputError("The table is empty: it has no rows.")
    if getattr(values, "ndim", 2) > 2:
        raise InputError(f"The array has {values.ndim} dimensions; a table has two.")
    rows: Any = values if isinstance(values, (list, tuple, np.ndarray)) else list(values)
    if isinstance(rows, np.matrix):
        rows = np.asarray(rows)
    if not is_row(rows[0]):
        raise InputError(
            f"Row 1 is {shown(rows[0])}, not a list of numbers. Give one row for each dataset, "
            "with one number for each method, as in [[1, 2, 3], [2, 1, 3]]."
        )
    k = len(rows[0])
    check_size(len(rows), k)
    if getattr(rows, "ndim", 1) < 2:
        for number, row in enumerate(rows, 1):
            if type(row) not in (list, tuple) and not is_row(row):
                raise InputError(f"Row {number} is {shown(row)}, not a list of numbers.")
            if len(row) != k:
                raise InputError(f"Row {number} has {len(row)} values, but row 1 has {k}.")
    if k < 2:
        raise InputError(
            f"The table has {'one column' if k else 'no columns'}. A comparison needs at least "
            "two methods, one in each column."
        )
    return rows  # type: ignore[no-any-return]
