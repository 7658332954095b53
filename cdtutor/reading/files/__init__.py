"""The one reader of results files: source, table, layout, selection, numbers."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from cdtutor.arrays import Floats
from cdtutor.data.direction import names_a_cost
from cdtutor.data.table import Table, check_size
from cdtutor.errors import InputError, shown
from cdtutor.reading.cells import read_numbers
from cdtutor.reading.files.costs import UNNAMED_MEASURES, stated_cost
from cdtutor.reading.files.frames import as_frame
from cdtutor.reading.files.grid import Grid, why_no_number
from cdtutor.reading.files.layout import lay_out
from cdtutor.reading.files.plain import plain_table
from cdtutor.reading.files.request import Request, checked_request, quoted
from cdtutor.reading.files.runs import Results, with_runs_of_methods
from cdtutor.reading.files.selection import choose_columns, choose_rows, whole_reading
from cdtutor.reading.files.sources import load, rows_of
from cdtutor.reading.files.tables import choose_table
from cdtutor.reading.files.units import without_unit

__all__ = ["read_columns", "read_content", "read_table"]


def read_table(
    source: Any,
    *,
    dataset: str | Iterable[str] | None = None,
    method: str | None = None,
    score: str | None = None,
    methods: Iterable[str] | None = None,
    transpose: bool = False,
    sheet: str | None = None,
    datasets: Iterable[str] | None = None,
    where: Mapping[str, object] | None = None,
    runs: str | Iterable[str] | None = None,
    table: int | None = None,
    header: bool | None = None,
    decimal: str | None = None,
) -> Table:
    """Read results from CSV, TSV, Excel, Markdown or LaTeX, in wide, long or transposed form.

    Most files need no argument. Where one is ambiguous, the error names the one that settles it.

    source: a path, an open file, a pandas or polars frame, a dict of columns or a list of dicts.
    dataset: the column that names the dataset, or several that do so together.
    method, score: those columns of a long table; `score` also picks a wide table's measure.
    methods, datasets: keep only these.
    transpose: each row is a method, and each column a dataset.
    sheet: the name of a workbook's sheet.
    where: keep only the rows with these values, as in {"metric": "accuracy"}.
    runs: columns that mark repeated runs, if they are not called fold, seed or the like.
    table: which of several tables in the file, counting from 1.
    header: whether a first row that has numbers in it is the header.
    decimal: "." or ",", the decimal mark in a number such as 1,234.
    """
    request = checked_request(
        dataset=dataset,
        method=method,
        score=score,
        methods=methods,
        transpose=transpose,
        sheet=sheet,
        datasets=datasets,
        where=where,
        runs=runs,
        table=table,
        header=header,
        decimal=decimal,
    )
    if frame := as_frame(source):
        request.refuse(["sheet", "table", "header"], "the source is not a file")
        is_bare = request == checked_request()
        return (is_bare and plain_table(frame)) or _table(frame.grid(), request)
    return _read(*load(source), request)


def read_columns(data: Any) -> Table | None:
    """`read_table` for whatever has named columns, and None for anything else."""
    if (frame := as_frame(data)) is None:
        return None
    return plain_table(frame) or _table(frame.grid(), checked_request())


def read_content(content: bytes, filename: str, **keywords: Any) -> Table:
    """`read_table` for a file that is already in memory."""
    return _read(content, filename, checked_request(**keywords))


def _read(content: bytes, filename: str, request: Request) -> Table:
    rows, sheet = rows_of(content, filename, request)
    rows, measure = without_unit(rows)
    grid = choose_table(rows, request)
    del rows
    grid.title += f"\n{sheet}\n{Path(filename).stem}\n"
    return _table(grid, request, measure)


def _table(grid: Grid, request: Request, by_unit: str = "") -> Table:
    results = with_runs_of_methods(lay_out(grid, request), request, grid)
    if results.measure.lower() in UNNAMED_MEASURES:
        results.measure = by_unit or results.measure
    rows = choose_rows(results, request, grid.notes)
    columns = choose_columns(results, rows, request, grid.notes)
    methods = [results.methods[j] for j in columns]
    if len(methods) < 2:
        found = f"only one, {quoted(methods)}" if methods else "none"
        cause = f"A comparison needs at least two methods, and the table has {found}."
        raise InputError(" ".join([cause, *map(str, grid.notes)]))
    check_size(len(rows), len(columns))
    values = _numbers(results, rows, columns, request.decimal)
    datasets = results.datasets and [results.datasets[i] for i in rows]
    reading = whole_reading(results, rows, columns) if request.methods else "scores"
    measure = stated_cost(grid, results, methods, datasets or []) or results.measure
    if reading == "doubtful" and not names_a_cost(results.measure):
        measure = "rank"
    return Table(
        values,
        methods,
        datasets,
        reading="ranks" if reading == "ranks" else None,
        measure=measure,
        notes=grid.notes,
    )


def _numbers(
    results: Results, rows: Sequence[int], columns: list[int], decimal: str | None
) -> Floats:
    texts: list[str] = []
    for j in columns:
        cells = results.cells[j]
        texts += cells if len(rows) == len(cells) else [cells[i] for i in rows]
    numbers = read_numbers(texts, decimal)
    if None in numbers:
        bad = (divmod(at, len(rows)) for at, number in enumerate(numbers) if number is None)
        column, row = min(bad, key=lambda place: place[1])
        i, j = rows[row], columns[column]
        dataset = f"dataset {shown(results.datasets[i])}, " if results.datasets else ""
        cause = (
            f"In row {results.lines[i, j]:,} ({dataset}method {shown(results.methods[j])}): "
            f"{why_no_number(results.cells[j][i].strip())}"
        )
        raise InputError(f"{cause} To leave it out, use methods= or datasets=.", cause)
    return np.array(numbers, dtype=float).reshape(len(columns), len(rows)).T
