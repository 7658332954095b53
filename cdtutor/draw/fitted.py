"""The diagram at several widths, so that a widget can show it legibly in whatever room it has."""

import math
from collections.abc import Sequence

from cdtutor.draw.canvas import Canvas
from cdtutor.draw.diagram import description
from cdtutor.draw.frame import MOST_ON_ONE_SIDE, Content, on_screen
from cdtutor.draw.group_marks import Grouping, grouping_for
from cdtutor.draw.panel import Panel
from cdtutor.draw.shapes import Diagram
from cdtutor.procedures.analysis import Analysis
from cdtutor.stats.groups import Group
from cdtutor.words.caption import figure_notes

_ROOMS = (math.inf, 410, 340, 280)
"""A whole page, the side of a narrow table and of a wide one, and a phone."""
_SHRINKS_BY = 1.08
"""A diagram that is no more than this too wide stays legible when it is scaled down."""


def fitted(
    analysis: Analysis, bars: Sequence[Group] | None = None, held: tuple[int, int] | None = None
) -> list[Diagram]:
    """Widest first. `held` is a pair against which the ruler is held."""
    marks = grouping_for(analysis, "auto") if bars is None else Grouping("bars", bars)
    content, notes = Content(analysis, marks, ()), figure_notes(analysis, marks.form)
    words = " ".join(["Critical-difference diagram.", description(content), *notes])
    diagrams: list[Diagram] = []
    for room in _ROOMS if analysis.k <= MOST_ON_ONE_SIDE else _ROOMS[:1]:
        if diagrams and diagrams[-1].width <= room * _SHRINKS_BY:
            continue
        (frame,) = on_screen([content], room)
        if diagrams and frame.width > diagrams[-1].width - 1:
            break
        canvas = Canvas(frame.width)
        Panel(canvas, content, frame, held).draw()
        canvas.add_notes(notes)
        diagrams.append(canvas.finish(words))
    return diagrams
