"""Edits to a grid. Each returns a new grid, or raises an InputError and so changes nothing."""

import math
import re
from dataclasses import replace

import numpy as np

from cdtutor.data.direction import is_ranking
from cdtutor.data.names import checked_names, method_names, unused_letters
from cdtutor.data.table import Reading
from cdtutor.errors import InputError, shown, whole_number
from cdtutor.reading.cells import read_block, split_block
from cdtutor.screens.desk import actions
from cdtutor.screens.desk.grid import (
    HIGHEST_FIRST,
    MOST_ROWS,
    DatasetRow,
    Grid,
    MethodColumn,
    check_limits,
    ranked,
    value_or_nan,
)
from cdtutor.screens.desk.row_faults import is_faulty, repairs


def edited(grid: Grid, edit: actions.GridEdit) -> Grid:
    match edit:
        case actions.TypeCell(row, column, text):
            return type_cell(grid, row, column, text)
        case actions.RepairRow(row, label):
            return repair(grid, row, label)
        case actions.MoveMethod(row, column, by, onto):
            return move(grid, row, column, by, onto)
        case actions.RenameDataset(row, text):
            return rename_dataset(grid, row, text)
        case actions.RenameMethod(column, text):
            return rename_method(grid, column, text)
        case actions.AddDataset(row):
            return add_dataset(grid, row)
        case actions.AddRanked(count, ranking):
            return add_ranked(grid, count, ranking)
        case actions.AddMethod():
            return add_method(grid)
        case actions.RemoveDataset(row):
            return remove_dataset(grid, row)
        case actions.RemoveMethod(column):
            return remove_method(grid, column)
        case actions.RemoveAllRows():
            return Grid(grid.columns, (), grid.reading)


def type_cell(grid: Grid, row: int, column: int, text: str) -> Grid:
    # A tab would split the cell on its way back.
    i, text = grid.row_at(row), text.replace("\t", " ")
    value = value_or_nan(text, "%" in text and grid.holds_fractions(apart_from=grid.rows[i]))
    cell = grid.rows[i].with_cells(grid.column_at(column), [text], [value])
    return grid.with_row(i, cell)


def repair(grid: Grid, row: int, label: str) -> Grid:
    i = grid.row_at(row)
    for offer in repairs(grid, grid.rows[i]):
        if offer.label == label:
            return grid.with_row(i, grid.rows[i].with_values(offer.values))
    return grid


def move(grid: Grid, row: int, column: int, by: int, onto: int | None) -> Grid:
    """Move a method one place (`by` is −1 for better), or to where another stands."""
    i, j = grid.row_at(row), grid.column_at(column)
    if grid.reading != "ranks":
        raise InputError("Methods move within a row of ranks. With scores, change the score.")
    if is_faulty(grid, grid.rows[i]) or not grid.rows[i].is_complete:
        raise InputError("Mend this row before moving a method in it.")
    values = list(grid.rows[i].values)
    if onto is None:
        ahead = [v for m, v in enumerate(values) if m != j and (v - values[j]) * by >= 0]
        if not ahead:
            return grid
        passed = min(ahead) if by > 0 else max(ahead)
    else:
        other = grid.column_at(onto)
        passed, by = values[other], 1 if (values[other], other) > (values[j], j) else -1
    values[j] = passed + by / 4
    return grid.with_row(i, grid.rows[i].with_values(ranked(values)))


def rename_dataset(grid: Grid, row: int, text: str) -> Grid:
    i = grid.row_at(row)
    if not text.strip():
        raise InputError("A dataset needs a name.")
    name, family = checked_names([text], 1, "dataset")[0], grid.rows[i].family
    return grid.with_rows(replace(r, name=name) if r.family == family else r for r in grid.rows)


def rename_method(grid: Grid, column: int, text: str) -> Grid:
    names = grid.methods
    names[grid.column_at(column)] = text
    return with_method_names(grid, names)


def with_method_names(grid: Grid, names: list[str]) -> Grid:
    checked = method_names(names, len(grid.columns))
    columns = (replace(c, name=name) for c, name in zip(grid.columns, checked, strict=True))
    return replace(grid, columns=tuple(columns))


def add_dataset(grid: Grid, row: int) -> Grid:
    if any(other.id == row for other in grid.rows):
        raise InputError("That dataset is in the table already.")
    longer = grown(grid, len(grid.rows) + 1, len(grid.columns))
    return longer.with_row(len(grid.rows), replace(longer.rows[-1], id=row, is_new=True))


def add_ranked(grid: Grid, count: str, ranking: str) -> Grid:
    """Add so many datasets with one ranking, typed as ranks or as names from best to worst."""
    k = len(grid.columns)
    how_many = whole_number("The number of datasets", value_or_nan(count) or 0, 1, MOST_ROWS)
    check_limits(len(grid.rows) + how_many, k)
    ranking = ranking.strip("()[] ")
    names = re.split(r"\s*>\s*" if ">" in ranking else r"[\s,;]+", ranking)
    values = [
        math.nan if v is None else v for line in read_block(split_block(ranking)) for v in line
    ]
    if sorted(names) == sorted(grid.methods) and (">" in ranking or np.isnan(values).any()):
        values = [names.index(method) + 1.0 for method in grid.methods]
    if len(values) != k or not is_ranking(np.array([values]))[0]:
        raise InputError(
            f"{shown(ranking)} is not a ranking of the {k} methods. Give each method's rank in "
            f"column order, as in {' '.join(map(str, range(1, k + 1)))}, or their names from best "
            "to worst."
        )
    added = (DatasetRow.of(name, ranked(values)) for name in grid.fresh_names(how_many))
    return grid.with_rows((*grid.rows, *added))


def remove_dataset(grid: Grid, row: int) -> Grid:
    i = grid.row_at(row)
    return grid.with_rows((*grid.rows[:i], *grid.rows[i + 1 :]))


def add_method(grid: Grid) -> Grid:
    """Among ranks the new method comes last everywhere; among scores its cells are empty."""
    k = len(grid.columns)
    wider = grown(grid, len(grid.rows), k + 1)
    if grid.reading != "ranks":
        return wider
    last = [str(k + 1)], [k + 1.0]
    return wider.with_rows(
        row.with_cells(k, *last) if any(row.cells) else row for row in wider.rows
    )


def remove_method(grid: Grid, column: int) -> Grid:
    """Among ranks, the methods that remain close up."""
    j = grid.column_at(column)
    if len(grid.columns) == 2:
        raise InputError("A comparison needs at least two methods.")

    def without(row: DatasetRow) -> DatasetRow:
        values = (*row.values[:j], *row.values[j + 1 :])
        if grid.reading == "ranks" and any(row.cells) and not is_faulty(grid, row):
            return row.with_values(ranked(values))
        return replace(row, cells=(*row.cells[:j], *row.cells[j + 1 :]), values=values, typed=None)

    columns = (*grid.columns[:j], *grid.columns[j + 1 :])
    return replace(grid, columns=columns, rows=tuple(map(without, grid.rows)))


def with_reading(grid: Grid, reading: Reading) -> tuple[Grid, str]:
    """Read the numbers another way; also returns what the learner should know about that."""
    complete = grid.values[[row.is_complete for row in grid.rows]]
    if grid.scores and reading != "ranks":
        return replace(grid.scores, reading=reading), "The scores are back."
    if reading != "ranks" or grid.reading == "ranks" or not len(complete):
        reverses = grid.reading == "ranks" and reading in HIGHEST_FIRST and len(complete)
        last = "is the worst" if reading == "higher" else "ranks last"
        remark = f"The ranks now count as scores, so 1 {last}." if reverses else ""
        return replace(grid, reading=reading), remark
    were_ranks = is_ranking(complete).all()
    sign = -1 if grid.reading in HIGHEST_FIRST and not were_ranks else 1
    rows = (r if r.unreadable else r.with_values(ranked(list(sign * r.array))) for r in grid.rows)
    ranks = Grid(grid.columns, tuple(rows), reading, notes=grid.notes)
    if were_ranks:
        return ranks, ""
    return replace(ranks, scores=grid), "The scores were replaced by their ranks."


def grown(grid: Grid, rows: int, methods: int) -> Grid:
    """At least this large, with empty cells in the new places."""
    k = len(grid.columns)
    rows, methods = max(rows, len(grid.rows)), max(methods, k)
    check_limits(rows, methods)
    columns, kept = list(grid.columns), grid.rows
    for _ in range(methods - k):
        columns.append(MethodColumn(unused_letters(column.name for column in columns), is_new=True))
    if extra := methods - k:
        kept = tuple(row.with_cells(k, [""] * extra, [math.nan] * extra) for row in kept)
    added = (
        DatasetRow.of(name, [math.nan] * methods) for name in grid.fresh_names(rows - len(kept))
    )
    return replace(grid, columns=tuple(columns), rows=(*kept, *added))
