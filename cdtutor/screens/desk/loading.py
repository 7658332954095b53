"""From tables, files and Python's rows to a desk's moment, and back to Python code."""

from dataclasses import fields, replace
from os import PathLike
from typing import Any

import numpy as np

from cdtutor.api.comparison import Comparison, compare
from cdtutor.data.direction import is_ranking, settle_reading
from cdtutor.data.examples import TITLES, example
from cdtutor.data.table import Table
from cdtutor.errors import Choice, InputError, shown
from cdtutor.procedures.analysis import Analysis
from cdtutor.procedures.options import Options
from cdtutor.reading.convert import as_table
from cdtutor.screens.desk.grid import HIGHEST_FIRST, DatasetRow, Grid, check_limits
from cdtutor.screens.desk.grid_edits import grown
from cdtutor.screens.desk.moment import Moment

OPTION_NAMES = tuple(option.name for option in fields(Options))


class LinkedRows(tuple[tuple[float | str | None, ...], ...]):
    """A grid's rows. A linked tutor takes these as they are, even while a rank is half typed."""

    grid: Grid

    @classmethod
    def of(cls, grid: Grid) -> "LinkedRows":
        rows = cls(row.plain for row in grid.filled.rows)
        rows.grid = grid
        return rows


def moment_of(table: Table, options: Options, example: str = "") -> Moment:
    """The direction is settled here, once; no later edit changes it."""
    check_limits(*table.values.shape)
    grid = Grid.of(table, settle_reading(table, options.lower_better))
    copies = table.copies if options.copies == "auto" else options.copies
    options = replace(options, lower_better=None, copies=copies)
    return Moment(grid, options, example).with_copies_flagged()


def moment_of_data(data: Any, names: Any, given: dict[str, Any], alpha: float = 0.05) -> Moment:
    """What Python hands a widget. A bad value raises; only the question of copies is asked."""
    if isinstance(data, str | PathLike) and str(data).lower().endswith(".json"):
        return moment_of_analysis(compare(data, names, **given)._analysis)
    if isinstance(data, Comparison):
        given = vars(data._analysis.options) | given
        data = _table_of(data._analysis)
    table = as_table(example() if data is None else data, names)
    options = Options(**given) if "alpha" in given else Options(alpha=alpha, **given)
    is_like = (name for name in TITLES if len(table) <= 80 and table == example(name))
    moment = moment_of(table, options, next(is_like, ""))
    if isinstance(moment.outcome, InputError) and not moment.suspects:
        raise moment.outcome
    return moment


def moment_of_analysis(analysis: Analysis) -> Moment:
    return moment_of(_table_of(analysis), analysis.options)


def _table_of(analysis: Analysis) -> Table:
    if analysis.sample is None:
        raise InputError("The tutor edits rows, and average ranks do not give them.")
    return analysis.sample.table


def moment_of_file(
    before: Moment, content: bytes, filename: str, answers: dict[str, Any]
) -> Moment:
    """A file's table, given the answers so far to the questions that it raised."""
    from cdtutor.export.saved import load
    from cdtutor.reading.files import read_content

    if filename.lower().endswith(".json"):
        return moment_of_analysis(load(content))
    for_reader = {name: value for name, value in answers.items() if name != "lower_better"}
    table = read_content(content, filename, **for_reader)
    options = replace(
        _carried_over(before.options, table), lower_better=answers.get("lower_better")
    )
    moment = moment_of(table, options)
    is_reversed = before.grid.reading == "lower" and moment.grid.reading in HIGHEST_FIRST
    if is_reversed and options.lower_better is None:
        question = "In the table that this replaces, lower was better. Which value is best now?"
        choices = [
            Choice("The lowest", {"lower_better": True}),
            Choice("The highest", {"lower_better": False}),
        ]
        raise InputError(question, question, choices)
    return moment


def moment_of_example(before: Moment, name: str) -> Moment:
    return moment_of(example(name), Options(alpha=before.options.alpha), name)


def _carried_over(options: Options, table: Table) -> Options:
    """α and the tests stay for a new table; the answers about the old rows do not."""
    if options.control is not None and options.control not in table.methods:
        return Options(alpha=options.alpha, omnibus=options.omnibus)
    return replace(options, missing="refuse", copies="auto")


def grid_with_rows(grid: Grid, rows: Any) -> Grid:
    """New values under the present names and direction."""
    if isinstance(rows, LinkedRows):
        width = len(rows.grid.columns)
        fresh = [DatasetRow("", row.cells, row.values) for row in rows.grid.filled.rows]
    else:
        table = as_table(rows)
        width = len(table.methods)
        _check_direction(grid, table)
        fresh = list(Grid.of(table, grid.reading).rows)
    kept = Grid(grid.columns[:width], (), grid.reading, grid.measure)
    named = grid.with_rows(grid.rows[: len(fresh)])
    names = [row.name for row in named.rows] + named.fresh_names(len(fresh) - len(named.rows))
    ids = [row.id for row in (*named.rows, *fresh[len(named.rows) :])]
    return grown(kept, 0, width).with_rows(
        replace(row, name=name, id=row_id)
        for row, name, row_id in zip(fresh, names, ids, strict=True)
    )


def _check_direction(grid: Grid, table: Table) -> None:
    complete = ~np.isnan(table.values).any(axis=1)
    if grid.reading != "ranks" or not complete.any():
        return
    for row in np.flatnonzero(complete & ~is_ranking(table.values))[:1]:
        raise InputError(
            f"The tutor holds ranks, and row {row + 1}, {shown(table.rows[row])}, is not a ranking "
            f"of 1 to {len(table.methods)}. For a table of scores, use load()."
        )


def python_code(moment: Moment) -> str:
    """Code that rebuilds the table and its options in a new kernel."""
    if isinstance(moment.outcome, InputError):
        raise InputError(f"First mend the table, or use Copy table. {moment.outcome.question}")
    grid, defaults = moment.grid.filled, Options()
    rows = "".join(f"        {_literal(row.plain)},\n" for row in grid.rows)
    names = "" if grid.has_default_names else f"    datasets={[r.name for r in grid.rows]!r},\n"
    measure = f"    measure={grid.measure!r},\n" if grid.measure else ""
    options = "".join(
        f", {name}={getattr(moment.options, name)!r}"
        for name in OPTION_NAMES
        if getattr(moment.options, name) != getattr(defaults, name)
    )
    return (
        f"import cdtutor as ct\n\ntable = ct.Table(\n    [\n{rows}    ],\n"
        f"    methods={grid.methods!r},\n{names}    reading={grid.reading!r},\n{measure})\n"
        f"ct.Tutor(table{options})\n"
    )


def _literal(row: tuple[object, ...]) -> str:
    return repr(row).replace("inf", "float('inf')")
