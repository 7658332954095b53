"""Edits to a sheet. Each returns a new sheet, or raises an InputError and so changes nothing."""

import math
import re
from dataclasses import replace

import numpy as np

from cdtutor.data.direction import is_ranking
from cdtutor.data.names import checked_names, method_names, unused_letters
from cdtutor.data.table import Reading
from cdtutor.errors import InputError, shown, whole_number
from cdtutor.reading.cells import read_block, split_block
from cdtutor.screens.desk.faults import is_faulty, repairs
from cdtutor.screens.desk.sheet import (
    MOST_ROWS,
    Column,
    Row,
    Sheet,
    check_limits,
    ranked,
    value_or_nan,
)


def type_cell(sheet: Sheet, row: int, column: int, text: str) -> Sheet:
    # A tab would split the cell on its way back, and half an emoji cannot be sent at all.
    i, text = sheet.row_at(row), text.replace("\t", " ").encode(errors="replace").decode()
    value = value_or_nan(text, "%" in text and sheet.holds_fractions(apart_from=sheet.rows[i]))
    cell = sheet.rows[i].with_cells(sheet.column_at(column), [text], [value])
    return sheet.with_row(i, cell)


def repair(sheet: Sheet, row: int, label: str) -> Sheet:
    i = sheet.row_at(row)
    for offer in repairs(sheet, sheet.rows[i]):
        if offer.label == label:
            return sheet.with_row(i, sheet.rows[i].with_values(offer.values))
    return sheet


def move(sheet: Sheet, row: int, column: int, by: int = 0, onto: int | None = None) -> Sheet:
    """Move a method one place (`by` is −1 for better), or to where another stands."""
    i, j = sheet.row_at(row), sheet.column_at(column)
    if sheet.reading != "ranks":
        raise InputError("Methods move within a row of ranks. With scores, change the score.")
    if is_faulty(sheet, sheet.rows[i]) or not sheet.rows[i].is_complete:
        raise InputError("Mend this row before moving a method in it.")
    values = list(sheet.rows[i].values)
    if onto is None:
        ahead = [v for m, v in enumerate(values) if m != j and (v - values[j]) * by >= 0]
        if not ahead:
            return sheet
        passed = min(ahead) if by > 0 else max(ahead)
    else:
        other = sheet.column_at(onto)
        passed, by = values[other], 1 if (values[other], other) > (values[j], j) else -1
    values[j] = passed + by / 4
    return sheet.with_row(i, sheet.rows[i].with_values(ranked(values)))


def rename_dataset(sheet: Sheet, row: int, text: str) -> Sheet:
    i = sheet.row_at(row)
    if not text.strip():
        raise InputError("A dataset needs a name.")
    return sheet.with_row(i, replace(sheet.rows[i], name=checked_names([text], 1, "dataset")[0]))


def rename_method(sheet: Sheet, column: int, text: str) -> Sheet:
    names = sheet.methods
    names[sheet.column_at(column)] = text
    return with_method_names(sheet, names)


def with_method_names(sheet: Sheet, names: list[str]) -> Sheet:
    checked = method_names(names, len(sheet.columns))
    columns = (replace(c, name=name) for c, name in zip(sheet.columns, checked, strict=True))
    return replace(sheet, columns=tuple(columns))


def add_dataset(sheet: Sheet, row: int) -> Sheet:
    """The browser chooses the id, so that the row can be typed in before the kernel answers."""
    longer = grown(sheet, len(sheet.rows) + 1, len(sheet.columns))
    return longer.with_row(len(sheet.rows), replace(longer.rows[-1], id=row, is_new=True))


def add_ranked(sheet: Sheet, count: str, ranking: str) -> Sheet:
    """Add so many datasets with one ranking, typed as ranks or as names from best to worst."""
    k = len(sheet.columns)
    how_many = whole_number("The number of datasets", value_or_nan(count) or 0, 1, MOST_ROWS)
    check_limits(len(sheet.rows) + how_many, k)
    ranking = ranking.strip("()[] ")
    names = re.split(r"\s*>\s*" if ">" in ranking else r"[\s,;]+", ranking)
    values = [
        math.nan if v is None else v for line in read_block(split_block(ranking)) for v in line
    ]
    if sorted(names) == sorted(sheet.methods) and (">" in ranking or np.isnan(values).any()):
        values = [names.index(method) + 1.0 for method in sheet.methods]
    if len(values) != k or not is_ranking(np.array([values]))[0]:
        raise InputError(
            f"{shown(ranking)} is not a ranking of the {k} methods. Give each method's rank in "
            f"column order, as in {' '.join(map(str, range(1, k + 1)))}, or their names from best "
            "to worst."
        )
    added = (Row.of(name, ranked(values)) for name in sheet.fresh_names(how_many))
    return sheet.with_rows((*sheet.rows, *added))


def remove_dataset(sheet: Sheet, row: int) -> Sheet:
    i = sheet.row_at(row)
    return sheet.with_rows((*sheet.rows[:i], *sheet.rows[i + 1 :]))


def add_method(sheet: Sheet) -> Sheet:
    """Among ranks the new method comes last everywhere; among scores its cells are empty."""
    k = len(sheet.columns)
    wider = grown(sheet, len(sheet.rows), k + 1)
    if sheet.reading != "ranks":
        return wider
    last = [str(k + 1)], [k + 1.0]
    return wider.with_rows(
        row.with_cells(k, *last) if any(row.cells) else row for row in wider.rows
    )


def remove_method(sheet: Sheet, column: int) -> Sheet:
    """Among ranks, the methods that remain close up."""
    j = sheet.column_at(column)
    if len(sheet.columns) == 2:
        raise InputError("A comparison needs at least two methods.")

    def without(row: Row) -> Row:
        values = (*row.values[:j], *row.values[j + 1 :])
        if sheet.reading == "ranks" and any(row.cells) and not is_faulty(sheet, row):
            return row.with_values(ranked(values))
        return replace(row, cells=(*row.cells[:j], *row.cells[j + 1 :]), values=values, typed=None)

    columns = (*sheet.columns[:j], *sheet.columns[j + 1 :])
    return replace(sheet, columns=columns, rows=tuple(map(without, sheet.rows)))


def clear(sheet: Sheet) -> Sheet:
    return Sheet(sheet.columns, (), sheet.reading)


def with_reading(sheet: Sheet, reading: Reading) -> tuple[Sheet, str]:
    """Read the numbers another way; also returns what the learner should know about that."""
    complete = sheet.values[[row.is_complete for row in sheet.rows]]
    if sheet.scores and reading != "ranks":
        return replace(sheet.scores, reading=reading), "The scores are back."
    if reading != "ranks" or sheet.reading == "ranks" or not len(complete):
        reverses = (sheet.reading, reading) == ("ranks", "higher") and len(complete)
        remark = "The ranks now count as scores, so 1 is the worst." if reverses else ""
        return replace(sheet, reading=reading), remark
    were_ranks = is_ranking(complete).all()
    sign = -1 if sheet.reading == "higher" and not were_ranks else 1
    rows = (r if r.unreadable else r.with_values(ranked(list(sign * r.array))) for r in sheet.rows)
    ranks = Sheet(sheet.columns, tuple(rows), reading, notes=sheet.notes)
    if were_ranks:
        return ranks, ""
    return replace(ranks, scores=sheet), "The scores were replaced by their ranks."


def grown(sheet: Sheet, rows: int, methods: int) -> Sheet:
    """At least this large, with empty cells in the new places."""
    k = len(sheet.columns)
    rows, methods = max(rows, len(sheet.rows)), max(methods, k)
    check_limits(rows, methods)
    columns, kept = list(sheet.columns), sheet.rows
    for _ in range(methods - k):
        columns.append(Column(unused_letters(column.name for column in columns)))
    if extra := methods - k:
        kept = tuple(row.with_cells(k, [""] * extra, [math.nan] * extra) for row in kept)
    added = (Row.of(name, [math.nan] * methods) for name in sheet.fresh_names(rows - len(kept)))
    return replace(sheet, columns=tuple(columns), rows=(*kept, *added))
