"""Frames, dicts of columns and lists of records, as the columns that their CSV file would have."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from numbers import Integral, Real
from typing import Any

import numpy as np

from cdtutor.data.headings import DATASET_LIKE, ROW_NUMBER, RUN, names_a_key
from cdtutor.data.table import DURATION_ADVICE, as_floats, is_duration, is_row
from cdtutor.errors import InputError, shown
from cdtutor.reading.columns import SAMPLE, Cells, Column, cell_text, check_width, tidy
from cdtutor.reading.request import Request
from cdtutor.reading.splitting import check_cells
from cdtutor.stats.ranks import LARGEST_EXACT_INTEGER

Headed = tuple[Any, Any]
"""A heading, and the cells beneath it: an array if they are all numbers, and otherwise a list."""


@dataclass
class Frame:
    columns: list[Headed]
    index: list[Headed] = field(default_factory=list)
    """The levels that label the rows. They never hold scores."""
    level_names: Sequence[str] = ()
    origin: str = "frame"
    _cells: dict[tuple[str, ...], Cells] = field(default_factory=dict)

    def cells(self, request: Request) -> Cells:
        request.refuse(["sheet", "table", "header", "encoding"], "the source is not a file")
        if request.na not in self._cells:
            self._cells[request.na] = self._as_cells(request.na)
        return self._cells[request.na]

    def _as_cells(self, na: tuple[str, ...]) -> Cells:
        has_scores = any(map(_has_scores, self.columns))
        headed = self.index + (self.columns if has_scores else list(map(_as_scores, self.columns)))
        columns = [Column(_array(cells), na, j == 0) for j, (_, cells) in enumerate(headed)]
        if not self.index and any(map(_is_meant_as_a_score, headed[0][1][:SAMPLE])):
            columns[0].is_numeric = True  # Its faults must be pointed out, not taken for names.
        names = [name if isinstance(name, tuple) else (name,) for name, _ in headed]
        are_flags = not has_scores and all(_are_flags(cells) for _, cells in self.columns)
        return Cells(
            columns,
            [tuple(map(tidy, levels)) for levels in names],
            np.arange(1, len(headed[0][1]) + 1),
            level_names=self.level_names,
            around=["higher is better"] * are_flags,
            index_levels=len(self.index),
            origin=self.origin,
        )


def as_frame(data: Any) -> Frame | None:
    """The columns of anything whose columns have names, and None for anything else."""
    if isinstance(data, np.ndarray):
        return _from_dict({n: data[n] for n in data.dtype.names}) if data.dtype.names else None
    if isinstance(data, list | tuple):
        return _from_records(data) if data and _is_record(data[0]) else None
    if isinstance(data, Mapping):
        return replace(_from_dict(data), origin="dict")
    levels = getattr(getattr(data, "index", None), "nlevels", 0)
    if hasattr(type(data), "columns"):  # Asking a lazy frame itself would set it to work.
        return _from_pandas(data) if levels else _from_other(data)
    if levels > 1:  # A Series from groupby().
        return _from_pandas(data.to_frame("score" if data.name is None else data.name))
    return None


def _check_shape(rows: int, columns: int) -> None:
    if not rows or not columns:
        raise InputError(f"The table is empty: it has no {'rows' if columns else 'methods'}.")
    check_width(columns)
    check_cells(rows * columns)


def _from_pandas(data: Any) -> Frame:
    _check_shape(*data.shape)
    names = data.columns.tolist()
    cells = [_cells(series) for _, series in data.items()]
    index = _levels(data.index)
    # After a pivot, the name of the columns' axis is all that says what they are.
    if isinstance(axis := data.columns.name, str):
        if axis in RUN:
            names = [f"{axis} {name}" if isinstance(name, Integral) else name for name in names]
        elif axis in DATASET_LIKE and len(index) == 1 and index[0][0] is None:
            index = [("method", index[0][1])]
    axes = list(map(tidy, data.columns.names)) if data.columns.nlevels > 1 else []
    return Frame(list(zip(names, cells, strict=True)), index, axes)


def _levels(index: Any) -> list[Headed]:
    if index.nlevels > 1:
        return _split(index.tolist(), index.names)
    # An unnamed index of numbers is what pandas makes by itself. pd.concat repeats its numbers,
    # and those must not be taken for repeated runs on one dataset.
    return [] if index.name is None and index.dtype.kind in "iu" else [(index.name, index.tolist())]


def _split(labels: list[Any], names: Sequence[object]) -> list[Headed]:
    levels = list(zip(names, map(list, zip(*labels, strict=True)), strict=True))
    for number, (name, cells) in enumerate(levels, 1):
        if name is None and isinstance(cells[0], Real):
            raise InputError(
                f"Level {number} of the index has no name, so its numbers could be datasets or "
                'runs. Name the levels, as in frame.rename_axis(["dataset", "fold"]).'
            )
    return levels


def _from_other(data: Any) -> Frame:
    import narwhals as nw

    try:
        frame = nw.from_native(data)
    except (TypeError, ValueError) as error:
        raise InputError(f"This data frame cannot be read: {error}") from None
    if isinstance(frame, nw.LazyFrame):
        raise InputError("This frame is lazy, and holds no rows yet. Pass frame.collect().")
    _check_shape(*frame.shape)
    return Frame([(series.name, _cells(series)) for series in frame.iter_columns()])


def _is_record(row: object) -> bool:
    return isinstance(row, Mapping) or hasattr(row, "_asdict")


def _from_records(rows: Sequence[Any]) -> Frame:
    _check_shape(len(rows), len(rows[0]))
    for number, row in enumerate(rows, 1):
        if not _is_record(row):
            raise InputError(f"Row {number} is {shown(row)}, but row 1 has a name for each value.")
    records = [row if isinstance(row, Mapping) else row._asdict() for row in rows]
    names = dict.fromkeys(name for record in records for name in record)
    _check_shape(len(rows), len(names))
    return Frame([(name, _cells([record.get(name) for record in records])) for name in names])


def _from_dict(columns: Mapping[Any, Any]) -> Frame:
    _check_shape(1, len(columns))
    if all(isinstance(c, Mapping) or _has_labels(c) for c in columns.values()):
        return _from_labelled_columns(columns)
    first_name, first = next(iter(columns.items()))
    for name, column in columns.items():
        if not is_row(column):
            raise InputError(
                f"Method {shown(name)} has {shown(column)}, not a list with one value for each "
                "dataset. For average ranks, use from_average_ranks()."
            )
        if len(column) != len(first):
            raise InputError(
                f"Method {shown(name)} has {len(column):,} values, but {shown(first_name)} has "
                f"{len(first):,}."
            )
    _check_shape(len(first), len(columns))
    return Frame([(name, _cells(column)) for name, column in columns.items()])


def _has_labels(column: Any) -> bool:
    return hasattr(column, "items") and hasattr(column, "index")


def _from_labelled_columns(columns: Mapping[Any, Any]) -> Frame:
    """Match dicts or pandas Series by dataset name, whatever order each lists them in."""
    labels = [list(column.keys()) for column in columns.values()]
    rows = labels[0]
    if all(names == rows for names in labels):
        values = {name: [value for _, value in c.items()] for name, c in columns.items()}
    else:
        for name, names in zip(columns, labels, strict=True):
            if len(set(names)) < len(names):
                raise InputError(
                    f"Method {shown(name)} repeats a dataset name, and the methods list their "
                    "datasets in different orders, so the runs cannot be matched."
                )
        rows = list(dict.fromkeys(name for names in labels for name in names))
        _check_shape(len(rows), len(columns))
        values = {name: list(map(dict(c.items()).get, rows)) for name, c in columns.items()}
    frame = _from_dict(values)
    levels = getattr(next(iter(columns.values())).keys(), "names", [None])
    if all(isinstance(row, tuple) and len(row) == len(rows[0]) for row in rows):
        frame.index = _split(rows, levels if len(levels) == len(rows[0]) else [None] * len(rows[0]))
    elif levels[0] or len(set(rows)) == len(rows) or not isinstance(rows[0], Integral):
        frame.index = [(levels[0], rows)]
    return frame


def _is_numeric(dtype: object) -> bool:
    return isinstance(dtype, np.dtype) and dtype.kind in "biuf"


def _cells(column: Any) -> Any:
    if np.ma.isMaskedArray(column):
        column = column.tolist()
    if hasattr(column, "to_numpy") or isinstance(column, np.ndarray):
        array = column if isinstance(column, np.ndarray) else column.to_numpy()
        if array.ndim == 1 and _is_numeric(array.dtype):
            return array
    cells = column.to_list() if hasattr(column, "to_list") else list(column)
    if isinstance(cells[0], str):
        return cells
    try:
        array = np.array(cells)
        if array.dtype == object:
            array = np.array([np.nan if cell is None else cell for cell in cells])
    except ValueError:  # A cell holds a sequence, which the reader will point out.
        return cells
    return array if array.ndim == 1 and _is_numeric(array.dtype) else cells


def _array(cells: Any) -> Any:
    """Numbers as they are, and anything else as text."""
    are_numbers = isinstance(cells, np.ndarray) and not _are_flags(cells)
    if are_numbers and (cells.dtype.kind == "f" or abs(cells / 1).max() <= LARGEST_EXACT_INTEGER):
        return as_floats(cells)
    return np.array(list(map(_text, cells)), dtype=object)


def _are_flags(cells: Any) -> bool:
    return isinstance(cells, np.ndarray) and cells.dtype == bool


def _has_scores(column: Headed) -> bool:
    name, cells = column
    is_key = names_a_key(tidy(name)) or tidy(name) in ROW_NUMBER
    return isinstance(cells, np.ndarray) and not _are_flags(cells) and not is_key


def _is_meant_as_a_score(cell: object) -> bool:
    return isinstance(cell, list | np.ndarray) or (
        isinstance(cell, float | complex) and cell == cell
    )


def _as_scores(column: Headed) -> Headed:
    """Beside other scores, truth values and durations are remarks; otherwise they are scores."""
    name, cells = column
    if is_duration(cells[0]):
        raise InputError(f"The column {shown(name)} holds durations. {DURATION_ADVICE}")
    return name, cells.astype(int) if _are_flags(cells) else cells


def _text(cell: object) -> str:
    if type(cell) in (str, float, int):
        return cell_text(cell)
    if type(cell).__name__ in ("NAType", "NaTType"):
        return ""
    if isinstance(cell, np.floating):
        return cell_text(float(as_floats(np.array(cell))))
    is_fraction = isinstance(cell, Real) and not isinstance(cell, Integral)
    return cell_text(float(cell) if is_fraction else cell)  # type: ignore[arg-type]
