"""Python's many kinds of table, turned into a Table."""

import io
import os
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import Any

import numpy as np

from cdtutor.data.table import MOST_CELLS, Table
from cdtutor.errors import InputError, argument, shown


def as_table(data: Any, names: Iterable[object] | None = None) -> Table:
    """Rows, an array, {method: scores}, a frame, a file or a Table; `names` renames the methods."""
    if isinstance(data, Iterator) and not isinstance(data, io.IOBase):
        data = list(islice(data, MOST_CELLS // 2 + 1))
    table = data if isinstance(data, Table) else None if _is_bare(data) else _read(data)
    if table is None:
        return Table(data, names)
    return table if names is None else _renamed(table, names)


def _is_bare(data: Any) -> bool:
    """Whether these are plainly rows without names, which need not wait for the reader to load."""
    if isinstance(data, np.ndarray):
        return not data.dtype.names
    return isinstance(data, list | tuple) and (not data or type(data[0]) in (list, tuple))


def _read(source: Any) -> Table | None:
    from cdtutor.reading.frames import as_frame
    from cdtutor.reading.joining import are_files
    from cdtutor.reading.read import read, read_table

    is_file = isinstance(source, str | os.PathLike | io.IOBase) or are_files(source)
    try:
        return (
            read_table(source)
            if is_file
            else read(frame, {})
            if (frame := as_frame(source))
            else None
        )
    except InputError as error:
        if not error.choices:
            raise
        name = "data" if isinstance(source, Mapping | list | tuple) else "frame"
        call = "read_table()" if is_file else f"read_table({name}, ...)"
        message = f"{error}\nGive that to {call}, and pass on the table that it returns."
        raise InputError(message, error.question, error.choices) from None


def _renamed(table: Table, names: Iterable[object]) -> Table:
    renamed = table.replace(methods=names)
    for old, new in zip(table.methods, renamed.methods, strict=True):
        if new != old and new in table.methods:
            raise InputError(
                f"{argument('names')} renames the columns in order, so it would give the name "
                f"{shown(new)} to the results of {shown(old)}. To reorder the methods, "
                "reorder the table."
            )
    return renamed
