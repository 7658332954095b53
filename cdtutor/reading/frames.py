"""Frames, dicts of columns and lists of records, as the columns that their CSV file would have."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cdtutor.data.headings import DATASET_LIKE, KEY, RUN
from cdtutor.data.table import DURATION_ADVICE, as_floats, is_duration, is_row
from cdtutor.errors import InputError, shown
from cdtutor.reading.columns import Cells, Column, cell_text, check_shape, tidy
from cdtutor.reading.request import Request

Headed = tuple[Any, Any]
"""A heading, and the cells beneath it."""


@dataclass
class NamedColumns:
    columns: list[Headed]
    index: list[Headed] = field(default_factory=list)
    """The levels that label the rows. They never hold scores."""
    level_names: Sequence[str] = ()
    origin: str = "frame"

    def __post_init__(self) -> None:
        check_shape(len(self.columns[0][1]) if self.columns else 0, len(self.columns))
        arrays = [_array(cells) for _, cells in self.columns]
        self.columns = [
            (name, array) for (name, _), array in zip(self.columns, arrays, strict=True)
        ]

    def cells(self, request: Request) -> Cells:
        request.refuse(["sheet", "table", "header", "encoding"], "the source is not a file")
        # Beside other scores, truth values and durations are remarks; otherwise they are scores.
        has_scores = any(a.dtype.kind in "iuf" and tidy(n) not in KEY for n, a in self.columns)
        columns = [Column(_texts(cells), request.na, is_numeric=False) for _, cells in self.index]
        for name, array in self.columns:
            if is_duration(array[0]) and not has_scores:
                raise InputError(f"The column {shown(name)} holds durations. {DURATION_ADVICE}")
            if array.dtype.kind in "iuf" or (array.dtype == bool and not has_scores):
                columns.append(Column(as_floats(array), request.na))
            else:  # The faults among scores must be pointed out, not taken for names.
                is_meant = any(isinstance(c, float | list) and c == c for c in array[:200].tolist())
                columns.append(Column(_texts(array), request.na, is_numeric=is_meant or None))
        names = [
            name if isinstance(name, tuple) else (name,) for name, _ in self.index + self.columns
        ]
        are_flags = not has_scores and any(array.dtype == bool for _, array in self.columns)
        return Cells(
            columns,
            [tuple(map(tidy, levels)) for levels in names],
            np.arange(1, len(self.columns[0][1]) + 1),
            level_names=self.level_names,
            around=["higher is better"] * are_flags,
            origin=self.origin,
        )


def as_frame(data: Any) -> NamedColumns | None:
    """The columns of anything whose columns have names, and None for anything else."""
    if isinstance(data, np.ndarray):
        return (
            NamedColumns([(name, data[name]) for name in data.dtype.names])
            if data.dtype.names
            else None
        )
    if isinstance(data, list | tuple):
        return _from_records(data) if data and _is_record(data[0]) else None
    if isinstance(data, Mapping):
        return replace(_from_dict(data), origin="dict")
    levels = getattr(getattr(data, "index", None), "nlevels", 0)
    if hasattr(type(data), "columns"):  # Asking a lazy frame itself would set it to work.
        return _from_pandas(data) if levels else _from_other(data)
    is_grouped = levels > 1  # A Series from groupby().
    return _from_pandas(data.to_frame(data.name or "score")) if is_grouped else None


def _from_pandas(data: Any) -> NamedColumns:
    columns, index = list(data.items()), _index(data.index.tolist(), data.index.names)
    # After a pivot, the name of the columns' axis is all that says what they are.
    axes = list(map(tidy, data.columns.names))
    if len(axes) == 1 and axes[0] in RUN:
        columns = [(f"{axes[0]} {name}", cells) for name, cells in columns]
    elif len(axes) == 1 and axes[0] in DATASET_LIKE and index and data.index.names == [None]:
        index = [("method", index[0][1])]
    return NamedColumns(columns, index, axes if len(axes) > 1 else ())


def _index(labels: list[Any], names: Sequence[object]) -> list[Headed]:
    """An unnamed index of whole numbers is pandas' own, and repeats when frames are joined."""
    if len(names) == 1:
        is_own = names[0] is None and all(isinstance(label, Integral) for label in labels[:200])
        return [] if is_own else [(names[0], labels)]
    levels = list(zip(names, zip(*labels, strict=True), strict=False))
    for number, (name, cells) in enumerate(levels, 1):
        if name is None and isinstance(cells[0], Real):
            raise InputError(
                f"Level {number} of the index has no name, so its numbers could be datasets or "
                'runs. Name the levels, as in frame.rename_axis(["dataset", "fold"]).'
            )
    return list(levels)


def _from_other(data: Any) -> NamedColumns:
    import narwhals as nw

    try:
        frame = nw.from_native(data)
    except (TypeError, ValueError) as error:
        raise InputError(f"This data frame cannot be read: {error}") from None
    if isinstance(frame, nw.LazyFrame):
        raise InputError("This frame is lazy, and holds no rows yet. Pass frame.collect().")
    return NamedColumns([(series.name, series) for series in frame.iter_columns()])


def _is_record(row: object) -> bool:
    return isinstance(row, Mapping) or hasattr(row, "_asdict")


def _from_records(rows: Sequence[Any]) -> NamedColumns:
    for number, row in enumerate(rows, 1):
        if not _is_record(row):
            raise InputError(f"Row {number} is {shown(row)}, but row 1 has a name for each value.")
    records = [row if isinstance(row, Mapping) else row._asdict() for row in rows]
    names = dict.fromkeys(name for record in records for name in record)
    check_shape(len(rows), len(names))
    return NamedColumns([(name, [record.get(name) for record in records]) for name in names])


def _from_dict(columns: Mapping[Any, Any]) -> NamedColumns:
    if columns and all(hasattr(column, "keys") for column in columns.values()):
        return _from_labelled_columns(columns)
    for name, column in columns.items():
        if not is_row(column):
            raise InputError(
                f"Method {shown(name)} has {shown(column)}, not a list with one value for each "
                "dataset. For average ranks, use from_average_ranks()."
            )
        first = next(iter(columns))
        if len(column) != len(columns[first]):
            sizes = f"{len(column):,} values, but {shown(first)} has {len(columns[first]):,}"
            raise InputError(f"Method {shown(name)} has {sizes}.")
    return NamedColumns(list(columns.items()))


def _from_labelled_columns(columns: Mapping[Any, Any]) -> NamedColumns:
    """Match dicts or pandas Series by dataset name, whatever order each lists them in."""
    labels = [list(column.keys()) for column in columns.values()]
    rows, values = labels[0], [(name, [v for _, v in c.items()]) for name, c in columns.items()]
    if any(own != rows for own in labels):
        if any(len(set(own)) < len(own) for own in labels):
            raise InputError("The methods list repeated datasets in different orders.")
        rows = list(dict.fromkeys(name for own in labels for name in own))
        check_shape(len(rows), len(columns))
        values = [(name, list(map(dict(c.items()).get, rows))) for name, c in columns.items()]
    depth = min((len(row) if isinstance(row, tuple) else 1 for row in rows), default=1)
    names = getattr(next(iter(columns.values())).keys(), "names", [None] * depth)
    return NamedColumns(values, _index(rows, names))


def _array(column: Any) -> NDArray[Any]:
    """Numbers as numbers, with NaN for a gap, and anything else as objects."""
    array = column.to_numpy() if hasattr(column, "to_numpy") else column
    if type(array) is np.ndarray and array.ndim == 1 and array.dtype.kind in "biuf":
        return array
    cells = list(column.tolist() if np.ma.isMaskedArray(column) else column)
    cells = [np.nan if c is None or type(c).__name__ in ("NAType", "NaTType") else c for c in cells]
    if len(kinds := set(map(type, cells))) == 1 or kinds == {int, float}:
        with suppress(ValueError):  # The cells are sequences, which the reader will point out.
            if (array := np.array(cells)).ndim == 1 and array.dtype.kind in "biuf":
                return array
    return np.fromiter(cells, dtype=object)


def _texts(cells: Any) -> NDArray[Any]:
    return np.array(list(map(cell_text, cells)), dtype=object)
