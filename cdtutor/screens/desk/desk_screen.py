"""The desk as the browser paints it."""

from itertools import islice
from typing import TypedDict
from weakref import WeakKeyDictionary

import numpy as np

from cdtutor.data.table import Reading
from cdtutor.procedures.notation import NOTATIONS
from cdtutor.screens.desk.desk import Desk
from cdtutor.screens.desk.findings_screen import (
    FindingsScreen,
    PairScreen,
    findings_screen,
    pair_screen,
)
from cdtutor.screens.desk.grid import HIGHEST_FIRST, DatasetRow, Grid
from cdtutor.screens.desk.moment import Moment
from cdtutor.screens.desk.preview_screen import PreviewScreen, preview_screen
from cdtutor.screens.desk.row_faults import fault, faulty_cells, is_faulty, repairs
from cdtutor.typeset.blocks import Tabular
from cdtutor.typeset.nouns import capitalised

_FAULTS_EXPLAINED = 30
_CELLS_PICTURED = 4000

# An edit replaces one row, so the others' lines are kept for as long as the rows live.
_LINES: WeakKeyDictionary[DatasetRow, tuple[tuple[Reading, bool], str]] = WeakKeyDictionary()


class ColumnScreen(TypedDict):
    id: int
    name: str


class FaultScreen(TypedDict):
    text: str
    cells: list[int]
    repairs: list[str]


class GridScreen(TypedDict):
    """A row is its id, its name and its line: the cells, tab-separated, and then the order of
    merit (for ranks) or the ranks (for scores). `headings` head and foot the names."""

    reading: Reading
    headings: tuple[str, str]
    columns: list[ColumnScreen]
    rows: list[tuple[int, str, str]]
    faults: dict[int, FaultScreen]
    cellLength: int


class NounsScreen(TypedDict):
    dataset: str
    datasets: str
    method: str
    methods: str


class UnfinishedScreen(TypedDict):
    """What to say in place of the question while the learner is in these rows or columns."""

    ids: list[int]
    text: str


class AskScreen(TypedDict):
    text: str
    choices: list[str]
    canCancel: bool
    unfinished: UnfinishedScreen | None


class DeskScreen(TypedDict):
    """`stale` findings are of an earlier table."""

    grid: GridScreen
    nouns: NounsScreen
    alpha: str
    canUndo: bool
    canRedo: bool
    question: AskScreen | None
    preview: PreviewScreen | None
    held: PairScreen | None
    pointed: PairScreen | None
    stale: bool
    findings: FindingsScreen | None


def desk_screen(desk: Desk) -> DeskScreen:
    moment, question = desk.moment, desk.question
    dataset, method = moment.options.nouns
    return {
        "grid": grid_screen(moment),
        "nouns": {
            "dataset": dataset.one,
            "datasets": dataset.many,
            "method": method.one,
            "methods": method.many,
        },
        "alpha": moment.alpha_text,
        "canUndo": bool(desk.past),
        "canRedo": bool(desk.future),
        "question": None
        if question is None
        else {
            "text": question.question or str(question),
            "choices": [choice.label for choice in question.choices],
            "canCancel": desk.pending is not None,
            "unfinished": None if desk.pending else _unfinished(moment),
        },
        "preview": preview_screen(desk.preview, reading_labels(moment)) if desk.preview else None,
        "held": pair_screen(desk.analysis, desk.held),
        "pointed": pair_screen(desk.analysis, desk.pointed),
        "stale": desk.shown is not moment,
        "findings": findings_screen(desk),
    }


def reading_labels(moment: Moment) -> dict[Reading, str]:
    return {
        "ranks": "Ranks, 1 is best",
        "scores": f"Scores, rank 1 = {'lowest' if moment.smallest_first else 'highest'}",
        "higher": "Scores, higher is better",
        "lower": "Scores, lower is better",
    }


def _unfinished(moment: Moment) -> UnfinishedScreen | None:
    """A new row or column that is being typed in has empty cells, but no missing values yet."""
    grid = moment.grid
    if not grid.filled.has_new_gaps or any(is_faulty(grid, row) for row in grid.rows):
        return None
    typed = {row.typed for row in grid.rows}
    ids = [r.id for r in grid.rows if r.is_new and r.typed is not None and not r.is_complete]
    text = "The result will follow when this row is filled in."
    if columns := [
        column.id
        for j, column in enumerate(grid.columns)
        if column.is_new and j in typed and np.isnan(grid.values[:, j]).any()
    ]:
        text = "The result will follow when the empty cells are filled in."
    return {"ids": ids + columns, "text": text}


def grid_screen(moment: Moment) -> GridScreen:
    grid, options = moment.grid, moment.options
    descending = grid.reading in HIGHEST_FIRST and not moment.smallest_first
    faulty = (row for row in grid.rows if is_faulty(grid, row))
    faults: dict[int, FaultScreen] = {
        row.id: {
            "text": fault(grid, row),
            "cells": faulty_cells(row),
            "repairs": [offer.label for offer in repairs(grid, row)],
        }
        for row in islice(faulty, _FAULTS_EXPLAINED)
    }
    return {
        "reading": grid.reading,
        "headings": (
            options.nouns.dataset.heading,
            capitalised(NOTATIONS[options.notation].quantity),
        ),
        "columns": [{"id": column.id, "name": column.name} for column in grid.columns],
        "rows": [(row.id, row.name, _line(grid, row, descending)) for row in grid.rows],
        "faults": faults,
        "cellLength": max((len(max(row.cells, key=len)) for row in grid.rows[:50]), default=1),
    }


def grid_picture(moment: Moment) -> Tabular:
    """The cells as typed, for a page that runs no widgets."""
    grid = moment.grid
    shown = grid.rows[: _CELLS_PICTURED // len(grid.columns)]
    part = f"The first {len(shown):,} rows of the" if len(shown) < len(grid.rows) else "The"
    reading = reading_labels(moment)[grid.reading]
    caption = f"{part} table as it was left. {reading}; α = {moment.alpha_text}:"
    return Tabular(
        caption,
        [moment.options.nouns.dataset.heading, *grid.methods],
        [[row.name, *row.cells] for row in shown],
    )


def _line(grid: Grid, row: DatasetRow, descending: bool) -> str:
    how, line = _LINES.get(row, (None, ""))
    if how != (grid.reading, descending):
        k, extra = len(row.cells), ""
        if row.is_complete and not is_faulty(grid, row):
            ranks = row.rising_ranks
            if grid.reading == "ranks":
                order = sorted(range(k), key=ranks.__getitem__)
                extra = " ".join(map(str, order))
            else:
                extra = " ".join([f"{k + 1 - rank if descending else rank:g}" for rank in ranks])
        line = "\t".join([*row.cells, extra])
        _LINES[row] = (grid.reading, descending), line
    return line
