"""From tables, files and Python's rows to a desk's moment, and back to Python code."""

from dataclasses import replace
from os import PathLike
from typing import Any

import numpy as np

from cdtutor.api.comparison import Comparison, analysis_of
from cdtutor.data.deciding import decide
from cdtutor.data.direction import is_ranking, settle_reading
from cdtutor.data.examples import TITLES, example
from cdtutor.data.table import Table
from cdtutor.errors import InputError, shown
from cdtutor.export import saved
from cdtutor.procedures.analysis import Analysis
from cdtutor.procedures.options import Options
from cdtutor.reading.convert import as_table
from cdtutor.screens.desk.desk_work import chosen_options
from cdtutor.screens.desk.grid import DatasetRow, Grid, check_limits
from cdtutor.screens.desk.grid_edits import grown
from cdtutor.screens.desk.moment import Moment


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
    if table.decisions:
        return _moment_as_settled(table, options)
    grid = Grid.of(table, settle_reading(table, options.lower_better))
    copies = table.copies if options.copies == "auto" else options.copies
    options = replace(options, lower_better=None, copies=copies)
    return Moment(grid, options, example).with_copies_found()


def _moment_as_settled(table: Table, options: Options) -> Moment:
    """A saved table is not judged again: each row takes the name of the dataset that it was in."""
    decisions = decide(table, options.lower_better, options.copies, options.alpha)
    grid = Grid.of(table, decisions.reading).with_names(decisions.stems)
    for grounds, sets in decisions.merges:
        if grounds != "names":
            rows = grid.rows
            firsts = {rows[i].name: rows[members[0]].family for members in sets for i in members}
            grid = grid.with_copies({r.id: firsts[r.name] for r in rows if r.name in firsts})
    copies = "count" if decisions.copies == "count" else "named"
    options = replace(options, lower_better=None, copies=copies)
    return Moment(grid.with_copies_named(), options).with_copies_found()


def moment_of_data(
    data: Any, names: Any, given: dict[str, Any], before: Options | None = None
) -> Moment:
    """What Python hands a widget. A bad value raises; only the question of copies is asked."""
    if isinstance(data, str | PathLike) and str(data).lower().endswith(".json"):
        return moment_of_analysis(analysis_of(data, names, **given))
    if isinstance(data, Comparison):
        analysis = analysis_of(data)
        data, given = _table_of(analysis), vars(analysis.options) | given
    table = as_table(example() if data is None else data, names)
    options = Options(**{**_lasting(before or Options()), **table.wording, **given})
    is_like = (name for name in TITLES if len(table) <= 80 and table == example(name))
    moment = moment_of(table, options, next(is_like, ""))
    outcome = moment.outcome
    if isinstance(outcome, InputError) and not any(
        "copies" in c.arguments for c in outcome.choices
    ):
        raise outcome
    return moment


def moment_of_analysis(analysis: Analysis) -> Moment:
    return moment_of(_table_of(analysis), analysis.options)


def _table_of(analysis: Analysis) -> Table:
    if analysis.sample is None:
        raise InputError("The tutor edits rows, and average ranks do not give them.")
    return analysis.sample.table


def moment_of_saved(content: bytes) -> Moment:
    return moment_of_analysis(saved.load(content))


def moment_of_table(before: Moment, table: Table) -> Moment:
    """A table that has been previewed, in place of the one before."""
    moment = moment_of(table, _carried_over(before.options, table))
    if table.copies == "count":
        return moment
    return replace(moment, ledger=before.ledger).with_copies_found(range(len(table)))


def moment_of_example(before: Moment, name: str) -> Moment:
    return moment_of(example(name), Options(**_lasting(before.options)), name)


def _lasting(options: Options) -> dict[str, Any]:
    """The options that any new table keeps."""
    return {"alpha": options.alpha, "notation": options.notation, "nouns": options.nouns}


def _carried_over(options: Options, table: Table) -> Options:
    """α and the tests stay for a new table; the answers about the old rows do not."""
    if options.control is not None and options.control not in table.methods:
        return Options(**_lasting(options), omnibus=options.omnibus)
    return replace(options, missing="refuse", copies="auto")


def grid_with_rows(grid: Grid, rows: Any) -> Grid:
    """New values under the present names and direction."""
    if isinstance(rows, LinkedRows):
        width = len(rows.grid.filled.columns)
        fresh = [DatasetRow("", row.cells, row.values) for row in rows.grid.filled.rows]
    else:
        table = as_table(rows)
        width = len(table.methods)
        _check_direction(grid, table)
        fresh = list(Grid.of(table, grid.reading).rows)
    kept = Grid(grid.columns[:width], (), grid.reading, grid.measure)
    named = grid.with_rows(grid.rows[: len(fresh)])
    names = [row.name for row in named.rows] + named.fresh_names(len(fresh) - len(named.rows))
    holders = (*named.rows, *fresh[len(named.rows) :])
    return (
        grown(kept, 0, width)
        .with_rows(
            replace(row, name=name, id=holder.id, copy_of=holder.copy_of)
            for row, name, holder in zip(fresh, names, holders, strict=True)
        )
        .with_gaps_accepted()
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
    grid = moment.grid.filled
    rows = "".join(f"        {_literal(row.plain)},\n" for row in grid.rows)
    names = "" if grid.has_default_names else f"    datasets={[r.name for r in grid.rows]!r},\n"
    details = f"    measure={grid.measure!r},\n" if grid.measure else ""
    if (absent := grid.table().absent) is not None:
        details += f"    absent={absent.astype(int).tolist()},\n"
    options = "".join(f", {name}={v!r}" for name, v in chosen_options(moment.options).items())
    return (
        f"import cdtutor as ct\n\ntable = ct.Table(\n    [\n{rows}    ],\n"
        f"    methods={grid.methods!r},\n{names}    reading={grid.reading!r},\n{details})\n"
        f"ct.Tutor(table{options})\n"
    )


def _literal(row: tuple[object, ...]) -> str:
    return repr(row).replace("inf", "float('inf')")
