"""Frames, dicts of columns and lists of records, as the columns that their CSV file would have."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from numbers import Integral, Real
from typing import Any

import numpy as np

from cdtutor.data.headings import DATASET, DATASET_LIKE, IDENTIFIER, INDEX, METHOD, RUN, tidy
from cdtutor.data.table import DURATION_ADVICE, is_duration, is_row
from cdtutor.errors import InputError, shown
from cdtutor.reading.files.grid import SAMPLE, Grid, check_width
from cdtutor.reading.files.workbook import cell_text
from cdtutor.reading.splitting import check_cells

Column = tuple[Any, Any]
"""A heading, and the cells beneath it: an array if they are all numbers, and otherwise a list."""


@dataclass
class Frame:
    columns: list[Column]
    index: list[Column] = field(default_factory=list)
    """The levels that label the rows. They never hold scores."""
    is_declared: bool = False
    """A dict says that its keys are methods, so one without scores is missing, not a blank."""

    def grid(self) -> Grid:
        """The cells as text, for the reader of files."""
        columns = self.index + self.columns
        if not any(map(_has_scores, self.columns)):
            columns = self.index + list(map(_as_scores, self.columns))
        headings, groups = zip(*(_heading(name) for name, _ in columns), strict=True)
        grid = Grid(
            list(headings),
            [list(map(_text, _listed(cells))) for _, cells in columns],
            range(1, len(columns[0][1]) + 1),
            list(groups) if any(groups) else [],
            index_levels=len(self.index),
        )
        if not self.index and any(map(_is_meant_as_a_score, columns[0][1][:SAMPLE])):
            grid.numeric[0] = True  # Its faults must be pointed out, not taken for datasets' names.
        return grid


def as_frame(data: Any) -> Frame | None:
    """The columns of anything whose columns have names, and None for anything else."""
    if isinstance(data, np.ndarray):
        return _from_dict({n: data[n] for n in data.dtype.names}) if data.dtype.names else None
    if isinstance(data, list | tuple):
        return _from_records(data) if data and _is_record(data[0]) else None
    if isinstance(data, Mapping):
        return replace(_from_dict(data), is_declared=True)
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
    types = set(data.dtypes)
    if len(types) == 1 and _is_numeric(types.pop()):
        cells = list(data.to_numpy().T)
    else:
        cells = [_cells(series) for _, series in data.items()]
    index = _levels(data.index)
    # After a pivot, the name of the columns' axis is all that says what they are.
    if isinstance(axis := data.columns.name, str):
        if axis in RUN:
            names = [f"{axis} {name}" if isinstance(name, Integral) else name for name in names]
        elif axis in DATASET and len(index) == 1 and index[0][0] is None:
            index = [("method", index[0][1])]
    elif len(axes := data.columns.names) == 2 and str(axes[0]) in METHOD and str(axes[1]) in RUN:
        names = [f"{method} {axes[1]} {run}" for method, run in names]
    return Frame(list(zip(names, cells, strict=True)), index)


def _levels(index: Any) -> list[Column]:
    if index.nlevels > 1:
        return _split(index.tolist(), index.names)
    # An unnamed index of numbers is what pandas makes by itself. pd.concat repeats its numbers,
    # and those must not be taken for repeated runs on one dataset.
    return [] if index.name is None and index.dtype.kind in "iu" else [(index.name, index.tolist())]


def _split(labels: list[Any], names: Sequence[object]) -> list[Column]:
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
        frame = nw.from_native(data, eager_only=True)
    except (TypeError, ValueError) as error:
        raise InputError(f"This data frame cannot be read: {error}") from None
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


def _listed(cells: Any) -> Any:
    return cells.tolist() if isinstance(cells, np.ndarray) else cells


def _has_scores(column: Column) -> bool:
    name, cells = column
    is_key = any(tidy(name) in kind for kind in (DATASET_LIKE, IDENTIFIER, INDEX, RUN))
    return isinstance(cells, np.ndarray) and cells.dtype.kind != "b" and not is_key


def _is_meant_as_a_score(cell: object) -> bool:
    return isinstance(cell, list | np.ndarray) or (
        isinstance(cell, float | complex) and cell == cell
    )


def _as_scores(column: Column) -> Column:
    """Beside other scores, truth values and durations are remarks; otherwise they are scores."""
    name, cells = column
    if is_duration(cells[0]):
        raise InputError(f"The column {shown(name)} holds durations. {DURATION_ADVICE}")
    return name, cells.astype(int) if getattr(cells, "dtype", None) == np.dtype(bool) else cells


def _text(cell: object) -> str:
    if type(cell) in (str, float, int):
        return cell_text(cell)
    if type(cell).__name__ in ("NAType", "NaTType"):
        return ""
    is_fraction = isinstance(cell, Real) and not isinstance(cell, Integral)
    return cell_text(float(cell) if is_fraction else cell)  # type: ignore[arg-type]


def _heading(name: object) -> tuple[str, str]:
    """A column's heading and, where the columns have several levels, its group."""
    if not isinstance(name, tuple):
        return tidy(name), ""
    *groups, heading = [text for text in map(tidy, name) if text] or [""]
    return heading, " ".join(groups)
