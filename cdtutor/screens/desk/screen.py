"""The desk as the browser paints it. js/desk/types.ts states the same shapes."""

from itertools import islice
from typing import Any
from weakref import WeakKeyDictionary

from cdtutor.draw.diagram import lay_out
from cdtutor.draw.svg import to_svg
from cdtutor.procedures.analysis import Analysis
from cdtutor.rounding import fixed
from cdtutor.screens.contract import Screen
from cdtutor.screens.desk.desk import Desk
from cdtutor.screens.desk.faults import fault, faulty_cells, is_faulty, repairs
from cdtutor.screens.desk.sheet import Row, Sheet
from cdtutor.typeset.html import to_html
from cdtutor.typeset.numbers import number
from cdtutor.words.changes import flipped_pairs, flips_sentence, key_figures
from cdtutor.words.conclusion import headline
from cdtutor.words.notes import notes
from cdtutor.words.pair_table import pair_sentence
from cdtutor.words.steps import Step, all_steps, one_step, step_titles
from cdtutor.words.terms import first_line

_FAULTS_EXPLAINED = 30

# An edit replaces one row, so the others' lines are kept for as long as the rows live.
_LINES: WeakKeyDictionary[Row, tuple[str, str]] = WeakKeyDictionary()


def desk_screen(desk: Desk) -> Screen:
    state, question, analysis = desk.state, desk.question, desk.analysis
    return {
        "grid": grid_screen(state.sheet),
        "alpha": state.alpha_text,
        "canUndo": bool(desk.past),
        "canRedo": bool(desk.future),
        "question": question
        and {
            "text": question.question or str(question),
            "choices": [choice.label for choice in question.choices],
            "canCancel": desk.pending is not None,
        },
        "pointed": _pointed_pair(desk),
        "stale": desk.shown is not state,
        "results": analysis and desk.shown and _results(analysis, desk.previous, desk.shown.sheet),
    }


def grid_screen(sheet: Sheet) -> Screen:
    faulty = (row for row in sheet.rows if is_faulty(sheet, row))
    faults = {
        row.id: {
            "text": fault(sheet, row),
            "cells": faulty_cells(row),
            "repairs": [offer.label for offer in repairs(sheet, row)],
        }
        for row in islice(faulty, _FAULTS_EXPLAINED)
    }
    return {
        "reading": sheet.reading,
        "columns": [{"id": column.id, "name": column.name} for column in sheet.columns],
        "rows": [[row.id, row.name, _line(sheet, row)] for row in sheet.rows],
        "faults": faults,
        "cellLength": max((len(max(row.cells, key=len)) for row in sheet.rows[:50]), default=1),
    }


def steps_screen(analysis: Analysis, current: int | None) -> Screen:
    shown = all_steps(analysis) if current is None else [one_step(analysis, current)]
    return {
        "titles": step_titles(analysis),
        "current": current,
        "html": "".join(_with_margin_notes(step, titled=current is None) for step in shown),
    }


def _with_margin_notes(step: Step, titled: bool) -> str:
    blocks = step.blocks() if titled else step.body()
    end = len(blocks) - len(step.asides)
    main, margin = to_html(blocks[:end]), to_html(blocks[end:])
    return f'<div class="cdt-step"><div>{main}</div><div>{margin}</div></div>'


def _line(sheet: Sheet, row: Row) -> str:
    """The cells, tab-separated; then the order of merit for ranks, or the ranks for scores."""
    reading, line = _LINES.get(row, ("", ""))
    if reading != sheet.reading:
        k, extra = len(row.cells), ""
        if row.is_complete and not is_faulty(sheet, row):
            ranks = row.rising_ranks
            if sheet.reading == "ranks":
                order = sorted(range(k), key=ranks.__getitem__)
                extra = " ".join(map(str, order))
            else:
                flipped = sheet.reading == "higher"
                extra = " ".join([f"{k + 1 - rank if flipped else rank:g}" for rank in ranks])
        line = "\t".join([*row.cells, extra])
        _LINES[row] = sheet.reading, line
    return line


def _results(analysis: Analysis, previous: Analysis | None, sheet: Sheet) -> Screen:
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
            for column, now, was in zip(sheet.columns, averages, earlier, strict=True)
        ],
        "order": analysis.order,
        "pairs": _pairs(analysis, set(flipped)),
    }


def _pairs(analysis: Analysis, flipped: set[int]) -> list[Any]:
    first, second = (side.tolist() for side in analysis.tested)
    columns = zip(first, second, analysis.gaps.tolist(), analysis.significant.tolist(), strict=True)
    return [
        [a, b, fixed(gap, 2), differs, pair in flipped]
        for pair, (a, b, gap, differs) in enumerate(columns)
    ]


def _pointed_pair(desk: Desk) -> tuple[int, int, str] | None:
    """Only the pair that is pointed at is put in words, since that takes time for each."""
    analysis = desk.analysis
    if analysis is None or desk.pointed is None or max(desk.pointed) >= analysis.k:
        return None
    pair = analysis.pair_index(*desk.pointed)
    return None if pair is None else (*desk.pointed, pair_sentence(analysis, pair))
