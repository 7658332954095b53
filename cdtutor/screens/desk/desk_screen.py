"""The desk as the browser paints it."""

from itertools import islice
from typing import TypedDict
from weakref import WeakKeyDictionary

from cdtutor.data.table import Reading
from cdtutor.draw.diagram import lay_out
from cdtutor.draw.svg import to_svg
from cdtutor.procedures.analysis import Analysis
from cdtutor.rounding import fixed
from cdtutor.screens.desk.desk import Desk
from cdtutor.screens.desk.grid import HIGHEST_FIRST, DatasetRow, Grid
from cdtutor.screens.desk.moment import Moment
from cdtutor.screens.desk.preview_screen import PreviewScreen, preview_screen
from cdtutor.screens.desk.row_faults import fault, faulty_cells, is_faulty, repairs
from cdtutor.typeset.blocks import Tabular
from cdtutor.typeset.numbers import number
from cdtutor.words.changes import flipped_pairs, flips_sentence, key_figures
from cdtutor.words.conclusion import headline
from cdtutor.words.notes import notes
from cdtutor.words.pair_table import pair_sentence
from cdtutor.words.terms import first_line

READING_LABELS: dict[Reading, str] = {
    "ranks": "Ranks, 1 is best",
    "scores": "Scores, rank 1 = highest",
    "higher": "Scores, higher is better",
    "lower": "Scores, lower is better",
}
_FAULTS_EXPLAINED = 30
_CELLS_PICTURED = 4000

# An edit replaces one row, so the others' lines are kept for as long as the rows live.
_LINES: WeakKeyDictionary[DatasetRow, tuple[str, str]] = WeakKeyDictionary()


class ColumnScreen(TypedDict):
    id: int
    name: str


class FaultScreen(TypedDict):
    text: str
    cells: list[int]
    repairs: list[str]


class GridScreen(TypedDict):
    """A row is its id, its name and its line: the cells, tab-separated, and then the order of
    merit (for ranks) or the ranks (for scores)."""

    reading: Reading
    columns: list[ColumnScreen]
    rows: list[tuple[int, str, str]]
    faults: dict[int, FaultScreen]
    cellLength: int


class MethodScreen(ColumnScreen):
    average: str
    was: str


class FindingsScreen(TypedDict):
    """A figure is its name, its value and its earlier value. A pair is its two methods, their gap,
    whether they differ, and whether the last edit flipped that."""

    firstLine: str
    headline: str
    figures: list[tuple[str, str, str]]
    flips: str
    notes: list[str]
    svg: str
    methods: list[MethodScreen]
    order: list[int]
    pairs: list[tuple[int, int, str, bool, bool]]


class AskScreen(TypedDict):
    text: str
    choices: list[str]
    canCancel: bool


class DeskScreen(TypedDict):
    """`pointed` is the pair last pointed at, in words. `stale` findings are of an earlier table."""

    grid: GridScreen
    alpha: str
    canUndo: bool
    canRedo: bool
    question: AskScreen | None
    preview: PreviewScreen | None
    pointed: tuple[int, int, str] | None
    stale: bool
    findings: FindingsScreen | None


def desk_screen(desk: Desk) -> DeskScreen:
    moment, question, analysis = desk.moment, desk.question, desk.analysis
    return {
        "grid": grid_screen(moment.grid),
        "alpha": moment.alpha_text,
        "canUndo": bool(desk.past),
        "canRedo": bool(desk.future),
        "question": None
        if question is None
        else {
            "text": question.question or str(question),
            "choices": [choice.label for choice in question.choices],
            "canCancel": desk.pending is not None,
        },
        "preview": preview_screen(desk.preview, READING_LABELS) if desk.preview else None,
        "pointed": _pointed_pair(desk),
        "stale": desk.shown is not moment,
        "findings": _findings(analysis, desk.previous, desk.shown.grid.filled)
        if analysis and desk.shown
        else None,
    }


def grid_screen(grid: Grid) -> GridScreen:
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
        "columns": [{"id": column.id, "name": column.name} for column in grid.columns],
        "rows": [(row.id, row.name, _line(grid, row)) for row in grid.rows],
        "faults": faults,
        "cellLength": max((len(max(row.cells, key=len)) for row in grid.rows[:50]), default=1),
    }


def grid_picture(moment: Moment) -> Tabular:
    """The cells as typed, for a page that runs no widgets."""
    grid = moment.grid
    shown = grid.rows[: _CELLS_PICTURED // len(grid.columns)]
    part = f"The first {len(shown):,} rows of the" if len(shown) < len(grid.rows) else "The"
    caption = (
        f"{part} table as it was left. {READING_LABELS[grid.reading]}; α = {moment.alpha_text}:"
    )
    return Tabular(caption, ["Dataset", *grid.methods], [[row.name, *row.cells] for row in shown])


def _line(grid: Grid, row: DatasetRow) -> str:
    reading, line = _LINES.get(row, ("", ""))
    if reading != grid.reading:
        k, extra = len(row.cells), ""
        if row.is_complete and not is_faulty(grid, row):
            ranks = row.rising_ranks
            if grid.reading == "ranks":
                order = sorted(range(k), key=ranks.__getitem__)
                extra = " ".join(map(str, order))
            else:
                flipped = grid.reading in HIGHEST_FIRST
                extra = " ".join([f"{k + 1 - rank if flipped else rank:g}" for rank in ranks])
        line = "\t".join([*row.cells, extra])
        _LINES[row] = grid.reading, line
    return line


def _findings(analysis: Analysis, previous: Analysis | None, grid: Grid) -> FindingsScreen:
    flipped = flipped_pairs(analysis, previous)
    averages = [number(average, 2) for average in analysis.averages.tolist()]
    earlier = averages
    if previous and previous.methods == analysis.methods:
        earlier = [number(average, 2) for average in previous.averages.tolist()]
    return {
        "firstLine": first_line(analysis),
        "headline": headline(analysis),
        "figures": key_figures(analysis, previous),
        "flips": flips_sentence(analysis, flipped),
        "notes": [note.text for note in notes(analysis)],
        "svg": to_svg(lay_out(analysis)),
        "methods": [
            {"id": column.id, "name": column.name, "average": now, "was": was if was != now else ""}
            for column, now, was in zip(grid.columns, averages, earlier, strict=True)
        ],
        "order": list(analysis.order),
        "pairs": _pairs(analysis, set(flipped)),
    }


def _pairs(analysis: Analysis, flipped: set[int]) -> list[tuple[int, int, str, bool, bool]]:
    first, second = (side.tolist() for side in analysis.tested)
    columns = zip(first, second, analysis.gaps.tolist(), analysis.significant.tolist(), strict=True)
    return [
        (a, b, fixed(gap, 2), differs, pair in flipped)
        for pair, (a, b, gap, differs) in enumerate(columns)
    ]


def _pointed_pair(desk: Desk) -> tuple[int, int, str] | None:
    """Only the pair that is pointed at is put in words, since that takes time for each."""
    analysis = desk.analysis
    if analysis is None or desk.pointed is None or not {*desk.pointed} <= {*range(analysis.k)}:
        return None
    pair = analysis.pair_index(*desk.pointed)
    return None if pair is None else (*desk.pointed, pair_sentence(analysis, pair))
