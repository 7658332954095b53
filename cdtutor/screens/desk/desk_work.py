"""A desk's table and options as kept work: what was typed and what was settled, valid or not."""

import json
from dataclasses import fields
from typing import Any, TypedDict

from cdtutor.data.names import checked_names, method_names
from cdtutor.data.table import Note, Reading
from cdtutor.errors import InputError
from cdtutor.procedures.options import Options
from cdtutor.screens.desk.grid import DatasetRow, Grid, MethodColumn, check_limits
from cdtutor.screens.desk.ledger import Entry
from cdtutor.screens.desk.moment import Moment
from cdtutor.screens.json_types import conformed
from cdtutor.screens.snapshots import Work


class KeptColumn(TypedDict):
    id: int
    name: str
    is_new: bool


class KeptRow(KeptColumn):
    """Tabs separate the cells, and the values, which can have more digits than the cells show."""

    cells: str
    values: str
    typed: int | None
    copy_of: int | None
    absent: list[int]


class KeptGrid(TypedDict):
    columns: list[KeptColumn]
    rows: list[KeptRow]
    reading: Reading
    measure: str
    notes: list[tuple[str, str]]
    scores: "KeptGrid | None"


class DeskWork(TypedDict):
    """`options` has only those that were chosen, so that adding an option spoils no kept work."""

    grid: KeptGrid
    options: dict[str, Any]
    example: str
    alpha_draft: str | None
    suspects: list[tuple[int, int]]
    ledger: list[tuple[int, int, list[tuple[int, int]], bool, bool]]


def desk_work(moment: Moment) -> Work:
    work: DeskWork = {
        "grid": _kept_grid(moment.grid),
        "options": chosen_options(moment.options),
        "example": moment.example,
        "alpha_draft": moment.alpha_draft,
        "suspects": list(moment.suspects.items()),
        "ledger": [
            (row, e.dataset, list(e.versions), e.was_pasted, e.was_gap)
            for row, e in moment.ledger.items()
        ],
    }
    as_read_back: Work = json.loads(json.dumps(work))  # So that equal work compares as equal.
    return as_read_back


def moment_of_work(work: object) -> Moment:
    kept: DeskWork = conformed(work, DeskWork, "The table")
    try:
        options = Options(**kept["options"])
        grid = _grid(kept["grid"])
    except (TypeError, ValueError) as error:
        raise InputError(f"The table is damaged. {error}") from None
    ledger = {
        row: Entry(of, tuple(held), pasted, gap) for row, of, held, pasted, gap in kept["ledger"]
    }
    suspects = dict(kept["suspects"])
    return Moment(grid, options, kept["example"], kept["alpha_draft"], suspects, ledger)


def chosen_options(options: Options) -> dict[str, Any]:
    values = ((option, getattr(options, option.name)) for option in fields(options))
    return {option.name: value for option, value in values if value != option.default}


def _kept_grid(grid: Grid) -> KeptGrid:
    return {
        "columns": [{"id": c.id, "name": c.name, "is_new": c.is_new} for c in grid.columns],
        "rows": [
            {
                "id": row.id,
                "name": row.name,
                "is_new": row.is_new,
                "cells": "\t".join(row.cells),
                "values": row.exact_values,
                "typed": row.typed,
                "copy_of": row.copy_of,
                "absent": list(row.absent),
            }
            for row in grid.rows
        ],
        "reading": grid.reading,
        "measure": grid.measure,
        "notes": [(note.kind, note.text) for note in grid.notes],
        "scores": _kept_grid(grid.scores) if grid.scores else None,
    }


def _grid(kept: KeptGrid) -> Grid:
    k, n = len(kept["columns"]), len(kept["rows"])
    check_limits(n, k)
    if k < 2:
        raise InputError("It has fewer than two methods.")
    method_names([column["name"] for column in kept["columns"]], k)
    checked_names([row["name"] for row in kept["rows"]], n, "dataset")
    return Grid(
        tuple(MethodColumn(**column) for column in kept["columns"]),
        tuple(_row(row, k) for row in kept["rows"]),
        kept["reading"],
        kept["measure"],
        tuple(Note(*note) for note in kept["notes"]),
        _grid(kept["scores"]) if kept["scores"] else None,
    )


def _row(kept: KeptRow, k: int) -> DatasetRow:
    cells, values = tuple(kept["cells"].split("\t")), tuple(map(float, kept["values"].split("\t")))
    if len(cells) != k or len(values) != k or kept["typed"] not in (None, *range(k)):
        raise InputError(f"Dataset {kept['name']} does not have {k} cells.")
    marks = kept["typed"], kept["is_new"], kept["copy_of"], tuple(kept["absent"])
    return DatasetRow(kept["name"], cells, values, kept["id"], *marks)
