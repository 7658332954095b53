"""Edits to a grid. Each returns a new grid, or raises an InputError and so changes nothing."""

import math
import re
from dataclasses import replace
from operator import itemgetter

import numpy as np

from cdtutor.data.direction import is_ranking
from cdtutor.data.names import checked_names, method_names, unused_letters
from cdtutor.data.table import Reading
from cdtutor.errors import InputError, shown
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
    typed_count,
    value_or_nan,
)
from cdtutor.screens.desk.row_faults import is_faulty, repairs
from cdtutor.typeset.nouns import Nouns


def edited(grid: Grid, edit: actions.GridEdit, nouns: Nouns) -> Grid:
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
        case actions.AddDataset(row, before):
            return add_dataset(grid, row, before)
        case actions.AddRanked(count, ranking):
            return add_ranked(grid, count, ranking, nouns)
        case actions.AddMethod(before):
            return add_method(grid, before)
        case actions.RemoveDataset(row):
            return remove_dataset(grid, row)
        case actions.RemoveMethod(column):
            return remove_method(grid, column, nouns)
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
        raise InputError("Only a row of ranks can be reordered. With scores, change the score.")
    if is_faulty(grid, grid.rows[i]) or not grid.rows[i].is_complete:
        raise InputError("Mend this row before reordering it.")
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
        raise InputError("A row needs a name.")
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


def add_dataset(grid: Grid, row: int, before: int | None = None) -> Grid:
    if any(other.id == row for other in grid.rows):
        raise InputError("That row is in the table already.")
    i = len(grid.rows) if before is None else grid.row_at(before)
    added = replace(
        grown(grid, len(grid.rows) + 1, len(grid.columns)).rows[-1], id=row, is_new=True
    )
    return grid.with_rows((*grid.rows[:i], added, *grid.rows[i:]))


def add_ranked(grid: Grid, count: str, ranking: str, nouns: Nouns) -> Grid:
    """Add so many datasets with one ranking, typed as ranks or as names from best to worst."""
    k, (dataset, method) = len(grid.columns), nouns
    how_many = typed_count(f"The number of {dataset.many}", count, 1, MOST_ROWS)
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
            f"{shown(ranking)} is not a ranking of the {method.counted(k)}. Give their ranks in "
            f"column order, as in {' '.join(map(str, range(1, k + 1)))}, or their names from best "
            "to worst."
        )
    added = (DatasetRow.of(name, ranked(values)) for name in grid.fresh_names(how_many))
    return grid.with_rows((*grid.rows, *added))


def remove_dataset(grid: Grid, row: int) -> Grid:
    i = grid.row_at(row)
    return grid.with_rows((*grid.rows[:i], *grid.rows[i + 1 :]))


def add_method(grid: Grid, before: int | None = None) -> Grid:
    """Among ranks the new method comes last everywhere; among scores its cells are empty."""
    k = len(grid.columns)
    wider = grown(grid, len(grid.rows), k + 1)
    if grid.reading == "ranks":
        last = [str(k + 1)], [k + 1.0]
        wider = wider.with_rows(r.with_cells(k, *last) if any(r.cells) else r for r in wider.rows)
    j = k if before is None else grid.column_at(before)
    order = [*range(j), k, *range(j, k)]
    pick = itemgetter(*order)
    rows = (replace(r, cells=pick(r.cells), values=pick(r.values), typed=None) for r in wider.rows)
    return replace(wider, columns=pick(wider.columns), rows=tuple(rows))


def remove_method(grid: Grid, column: int, nouns: Nouns) -> Grid:
    """Among ranks, the methods that remain close up."""
    j = grid.column_at(column)
    if len(grid.columns) == 2:
        raise InputError(f"A comparison needs at least two {nouns.method.many}.")

    def without(row: DatasetRow) -> DatasetRow:
        values = (*row.values[:j], *row.values[j + 1 :])
        if grid.reading == "ranks" and any(row.cells) and not is_faulty(grid, row):
            return row.with_values(ranked(values))
        return replace(row, cells=(*row.cells[:j], *row.cells[j + 1 :]), values=values, typed=None)

    columns = (*grid.columns[:j], *grid.columns[j + 1 :])
    return replace(grid, columns=columns, rows=tuple(map(without, grid.rows)))


def with_reading(grid: Grid, reading: Reading, smallest_first: bool) -> tuple[Grid, str]:
    """Read the numbers another way; also returns what the learner should know about that."""
    # Without a direction, the ranks are those that the notation gives.
    descending = ("higher",) if smallest_first else HIGHEST_FIRST
    complete = grid.values[[row.is_complete for row in grid.rows]]
    if grid.scores and reading != "ranks":
        return replace(grid.scores, reading=reading), "The scores are back."
    if reading != "ranks" or grid.reading == "ranks" or not len(complete):
        reverses = grid.reading == "ranks" and reading in descending and len(complete)
        last = "is the worst" if reading == "higher" else "ranks last"
        remark = f"The ranks now count as scores, so 1 {last}." if reverses else ""
        return replace(grid, reading=reading), remark
    were_ranks = is_ranking(complete).all()
    sign = -1 if grid.reading in descending and not were_ranks else 1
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
