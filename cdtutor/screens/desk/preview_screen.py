"""What the preview shows: a few of the file's rows as they are, and what becomes of them."""

from contextlib import suppress
from itertools import islice, pairwise
from typing import TypedDict

import numpy as np

from cdtutor.data.names import clean_name
from cdtutor.data.table import Reading
from cdtutor.errors import InputError
from cdtutor.reading.read import size_of
from cdtutor.reading.regions import Row, filled
from cdtutor.reading.request import Request
from cdtutor.screens.desk.actions import RowUse, SourceSetting
from cdtutor.screens.desk.preview import ONLY, Preview

_FIRST_ROWS, _LAST_ROWS, _COLUMNS, _VALUES, _CHARACTERS = 7, 3, 120, 30, 40
_ROLES = {
    "dataset": "Dataset names",
    "method": "Method names",
    "run": "Run or fold",
    "score": "Scores",
    "left out": "Left out",
}


class PreviewColumn(TypedDict):
    """`roles` are those that it could have, each with its label."""

    name: str
    role: str
    roles: list[tuple[str, str]]


class PreviewRow(TypedDict):
    """`follows` is false where rows that are not shown come just before it."""

    number: int
    follows: bool
    use: RowUse
    cells: list[str]


class SourceMenu(TypedDict):
    name: SourceSetting
    label: str
    value: str
    options: list[tuple[str, str]]


class PreviewScreen(TypedDict):
    """`obstacle` says why the table cannot be used yet. `offers` answer the `question`."""

    title: str
    menus: list[SourceMenu]
    question: str
    offers: list[str]
    offer: int
    reading: Reading | None
    readings: dict[Reading, str]
    size: str
    notes: list[str]
    obstacle: str
    columns: list[PreviewColumn]
    moreColumns: int
    rows: list[PreviewRow]
    rowCount: int
    firstRow: int
    page: int
    code: str


def preview_screen(preview: Preview, readings: dict[Reading, str]) -> PreviewScreen:
    table, rows, obstacle = preview.table, list[Row](), ""
    notes = [note.text for note in table.notes] if table else []
    with suppress(InputError):  # The obstacle says the same.
        rows = preview.file.rows(Request.of(preview.arguments))[0]
    try:
        notes += filter(None, preview.outcome()[1:])
    except InputError as error:
        obstacle = str(error)
    return {
        "title": clean_name(preview.filename or "Pasted table"),
        "menus": [
            {"name": name, "label": name.title(), "value": value, "options": list(options.items())}
            for name, (value, options) in preview.settings().items()
        ],
        "question": preview.question,
        "offers": [f"{o.label}: {size_of(o.table)}" for o in preview.offers if preview.question],
        "offer": preview.offer,
        "reading": preview.direction()[0],
        "readings": readings,
        "size": size_of(table) if table else "",
        "notes": notes,
        "obstacle": obstacle,
        "columns": _columns(preview),
        "moreColumns": max(0, len(preview.roles) - _COLUMNS),
        "rows": _rows(preview, rows),
        "rowCount": len(rows),
        "firstRow": min(preview.first_row, len(rows)),
        "page": _FIRST_ROWS,
        "code": preview.code,
    }


def _columns(preview: Preview) -> list[PreviewColumn]:
    columns: list[PreviewColumn] = []
    for j, column in enumerate(preview.cells.columns[:_COLUMNS] if preview.cells else ()):
        assert preview.cells is not None
        role, roles = preview.roles.get(j, "left out"), dict(_ROLES)
        if role != "score" and 1 < column.distinct <= min(_VALUES, len(column.cells) / 2):
            roles |= {ONLY + value: f"Only {value}" for value in column.names if value}
        roles.setdefault(role, role.capitalize())
        columns.append({"name": preview.cells.names[j], "role": role, "roles": list(roles.items())})
    return columns


def _rows(preview: Preview, rows: list[Row]) -> list[PreviewRow]:
    """The header, a page of rows, and the last few, where summaries stand."""
    cells, layout = preview.cells, preview.layout
    header, lines = (list(cells.header), cells.lines) if cells else ([], np.arange(0))
    if cells and layout:
        lines = lines[layout.rows]
    last = int(cells.lines[-1]) if cells else len(rows)
    page = (
        n
        for n in range(min(preview.first_row, len(rows)), len(rows) + 1)
        if n and filled(rows[n - 1])
    )
    numbers = {*header, *islice(page, _FIRST_ROWS)}
    numbers |= {n for n in range(max(1, last - _LAST_ROWS + 1), last + 1) if filled(rows[n - 1])}
    start = cells.first_column if cells else 0
    width = min(len(cells.columns), _COLUMNS) if cells else _COLUMNS
    return [
        {
            "number": n,
            "follows": not any(filled(rows[i]) for i in range(before, n - 1)),
            "use": "header" if n in header else "results" if n in lines else "left out",
            "cells": [
                clean_name(cell[:_CHARACTERS]) for cell in rows[n - 1][start : start + width]
            ],
        }
        for before, n in pairwise([0, *sorted(numbers)])
    ]
