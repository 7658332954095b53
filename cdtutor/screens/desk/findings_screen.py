"""What stands beside the table: the diagram, the verdict, and each step's result."""

from typing import TypedDict

from cdtutor.draw.frame import ruler_length
from cdtutor.procedures.analysis import Analysis
from cdtutor.screens.desk.desk import Desk
from cdtutor.screens.drawings import DrawingScreen, drawings
from cdtutor.typeset.numbers import number
from cdtutor.words.changes import flipped_pairs, flips_sentence, step_outcomes
from cdtutor.words.close_calls import what_would_flip
from cdtutor.words.conclusion import headline
from cdtutor.words.notes import notes
from cdtutor.words.pair_table import pair_sentence
from cdtutor.words.steps import step_titles


class MethodScreen(TypedDict):
    """`position` is its average rank or its rank sum."""

    id: int
    name: str
    position: str
    was: str


class OutcomeScreen(TypedDict):
    """Of one step. A figure is its name, its value and its earlier value."""

    title: str
    figures: list[tuple[str, str, str]]
    hasMoved: bool


class FindingsScreen(TypedDict):
    headline: str
    flips: str
    notes: list[str]
    drawings: list[DrawingScreen]
    hasRuler: bool
    methods: list[MethodScreen]
    order: list[int]
    outcomes: list[OutcomeScreen]


class PairScreen(TypedDict):
    a: int
    b: int
    text: str


def findings_screen(desk: Desk) -> FindingsScreen | None:
    analysis, previous = desk.analysis, desk.previous
    if analysis is None or desk.shown is None:
        return None
    now = earlier = _positions(analysis)
    if previous and previous.methods == analysis.methods:
        earlier = _positions(previous)
    columns = zip(desk.shown.grid.filled.columns, now, earlier, strict=True)
    steps = zip(step_titles(analysis), step_outcomes(analysis, previous), strict=True)
    pair = desk.pointed or desk.held
    is_tested = pair is not None and analysis.pair_index(*pair) is not None
    return {
        "headline": headline(analysis),
        "flips": flips_sentence(analysis, flipped_pairs(analysis, previous)),
        "notes": [note.text for note in notes(analysis)],
        "drawings": drawings(analysis, held=pair if is_tested else None),
        "hasRuler": bool(ruler_length(analysis)),
        "methods": [
            {"id": column.id, "name": column.name, "position": at, "was": was * (was != at)}
            for column, at, was in columns
        ],
        "order": analysis.axis_order,
        "outcomes": [
            {"title": title, "figures": figures, "hasMoved": has_moved}
            for title, (figures, has_moved) in steps
        ],
    }


def _positions(analysis: Analysis) -> list[str]:
    return [number(position, 2) for position in analysis.positions.tolist()]


def pair_screen(analysis: Analysis | None, members: tuple[int, int] | None) -> PairScreen | None:
    if analysis is None or members is None:
        return None
    a, b = members
    if (pair := analysis.pair_index(a, b)) is None:
        text = f"{analysis.pair_name(a, b)} was not tested: only pairs with the control are."
    else:
        text = f"{pair_sentence(analysis, pair)} {what_would_flip(analysis, pair)}".strip()
    return {"a": a, "b": b, "text": text}
