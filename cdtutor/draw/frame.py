"""Where the axis and the names go across the page. `layout` then fills it from the top down."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from cdtutor.draw.metrics import text_width, wrap
from cdtutor.draw.shapes import COLUMN_MM, TEXT_STYLES, TWO_COLUMNS_MM, UNITS_PER_MM
from cdtutor.procedures.analysis import Analysis
from cdtutor.rounding import fixed
from cdtutor.typeset.numbers import number

MARGIN = 8
COLUMN_PITCH = 11

_NAME_SIZE = TEXT_STYLES["name"].size
_NAME_WIDTH, _NARROW_NAME_WIDTH = 200, 115
_SHORTEST_ELBOW = 8
_MOST_ON_ONE_SIDE = 24


class Frame(NamedTuple):
    """`start` is where rank 0.5 lies, `scale` is the length of a rank, and labels end at edges."""

    width: float
    start: float
    scale: float
    left_edge: float
    right_edge: float
    left: list[int]
    right: list[int]
    names: list[list[str]]
    """The lines of each method's name."""


def figure(analysis: Analysis, average: float) -> str:
    """An average rank as it is written beside a name: itself, or its rank sum."""
    return number(average * analysis.n, 1) if analysis.notation.in_totals else fixed(average, 2)


def figure_width(analysis: Analysis) -> float:
    """Room for the longest of those."""
    longest = fixed(analysis.k * analysis.scale, 1 if analysis.notation.in_totals else 2)
    return text_width(longest, TEXT_STYLES["figure"].size) + 8


def ruler_length(analysis: Analysis) -> float:
    """The CD, or 0 if there is none to draw. A very wide one would squeeze the axis to a dot."""
    return analysis.cd if analysis.cd and analysis.cd < 50 * analysis.k else 0


def on_screen(analysis: Analysis, columns: int) -> Frame:
    """Names lie outside the axis, so that it stays put while the ranks are edited."""
    sides = _Sides(analysis, columns, _NAME_WIDTH, one_sided=columns > 0)
    length = min(720, 270 + 8 * sides.k)
    start, scale = sides.left_room, length / sides.span
    width, end = start + length + sides.right_room, start + scale * sides.k
    return Frame(width, start, scale, start, end, sides.left, sides.right, sides.names)


def on_paper(analysis: Analysis, columns: int, width: float | None) -> Frame:
    """The best arrangement within the width, or failing that the narrowest.

    With no width given, that of one journal column is tried, and then that of two.
    """
    for room in [width] if width else [mm * UNITS_PER_MM for mm in (COLUMN_MM, TWO_COLUMNS_MM)]:
        for sides in _arrangements(analysis, columns):
            if sides.least_width <= round(room):
                return sides.filling(round(room))
    narrowest = min(_arrangements(analysis, columns), key=lambda sides: sides.least_width)
    return narrowest.filling(math.ceil(narrowest.least_width))


def _arrangements(analysis: Analysis, columns: int) -> Iterator["_Sides"]:
    """From the most familiar form to the most compact."""
    if not columns:
        yield _Sides(analysis, columns, _NAME_WIDTH, one_sided=False)
        wrapped = _Sides(analysis, columns, _NARROW_NAME_WIDTH, one_sided=False)
        if wrapped.wraps_well():
            yield wrapped
    if columns or len(analysis.methods) <= _MOST_ON_ONE_SIDE:
        yield _Sides(analysis, columns, _NAME_WIDTH, one_sided=True)
        yield _Sides(analysis, columns, _NARROW_NAME_WIDTH, one_sided=True)


class _Sides:
    """The names shared out to the left and the right. `columns` of dots take the right side."""

    def __init__(
        self, analysis: Analysis, columns: int, name_width: float, one_sided: bool
    ) -> None:
        self.methods = analysis.methods
        order, self.k, self.figure_width = analysis.axis_order, analysis.k, figure_width(analysis)
        self.span = max(self.k, ruler_length(analysis))
        self.names = [wrap(name, _NAME_SIZE, name_width) for name in analysis.methods]
        on_left = self.k if one_sided else (self.k + 1) // 2
        self.left, self.right = order[:on_left], order[: on_left - 1 : -1]
        self.left_room, self.right_room = self._room(self.left), self._room(self.right)
        # Each limit is a point on the axis, in ranks from its start, and the room needed beyond it.
        self.before: list[tuple[float, float]] = [(0, MARGIN)]
        last_tick = text_width(str(self.k * analysis.scale), TEXT_STYLES["tick"].size) / 2
        self.after: list[tuple[float, float]] = [(self.span, max(MARGIN, last_tick))]
        if columns:
            self.right_room = 14 + COLUMN_PITCH * columns + self.figure_width - 8
            self.before.append((0, self.left_room))
            self.after.append((self.k, self.right_room))
        else:  # Names may lie under the ends of the axis, where no stem comes down.
            best, worst = (float(analysis.averages[order[end]]) - 0.5 for end in (0, -1))
            self.before.append((best, self.left_room + _SHORTEST_ELBOW))
            self.after.append((worst, self.right_room + _SHORTEST_ELBOW))
        shortest_axis = 130 if columns else min(max(170, 110 + 5 * self.k), 520)
        self.least_width = sum(self._extent(shortest_axis / self.span))

    def wraps_well(self) -> bool:
        """Whether every name keeps its words whole, on at most two lines."""
        return all(
            len(lines) == 1
            or (len(lines) == 2 and (" ".join(lines) == name or lines[0][-1] in "-_"))
            for lines, name in zip(self.names, self.methods, strict=True)
        )

    def filling(self, width: float) -> Frame:
        """The frame with the longest axis that fits."""
        scale = min(
            (width - room_before - room_after) / (last - first)
            for first, room_before in self.before
            for last, room_after in self.after
            if last > first
        )
        start, rest = self._extent(scale)
        start += (width - start - rest) / 2
        edges = max(self.left_room, start), min(width - self.right_room, start + scale * self.k)
        return Frame(width, start, scale, *edges, self.left, self.right, self.names)

    def _extent(self, scale: float) -> tuple[float, float]:
        """The room needed before the start of the axis, and from there on."""
        return (
            max(room - rank * scale for rank, room in self.before),
            max(room + rank * scale for rank, room in self.after),
        )

    def _room(self, methods: list[int]) -> float:
        if not methods:
            return MARGIN
        widest = max(text_width(line, _NAME_SIZE) for m in methods for line in self.names[m])
        return MARGIN / 2 + self.figure_width + max(widest, _NAME_SIZE)
