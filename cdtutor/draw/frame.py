"""Where the axis and the names go across the page. A `Panel` then fills it from the top down."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cdtutor.draw.canvas import MARGIN
from cdtutor.draw.group_marks import Grouping
from cdtutor.draw.metrics import text_width, wrap
from cdtutor.draw.shapes import COLUMN_MM, TEXT_STYLES, TWO_COLUMNS_MM, UNITS_PER_MM
from cdtutor.procedures.analysis import Analysis
from cdtutor.rounding import fixed
from cdtutor.typeset.numbers import number

COLUMN_PITCH = 11
SHORTEST_ELBOW = 8

_NAME_WIDTH, _NARROW_NAME_WIDTH = 200, 115
MOST_ON_ONE_SIDE = 24
_WRAPPED_NAME_WIDTHS = 115, 64
_SHORTEST_ON_SCREEN = 140


class Content(NamedTuple):
    """What one panel shows."""

    analysis: Analysis
    marks: Grouping
    highlight: tuple[str, ...]

    @property
    def has_dots(self) -> bool:
        return self.marks.form in ("dots", "matrix")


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
    figure_width: float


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


def on_screen(contents: Sequence[Content], room: float = math.inf) -> list[Frame]:
    """Names lie outside the axis, so that it stays put while the ranks are edited.

    Where room is short the axis shrinks, then the names go to one side, and then they wrap
    between words.
    """
    words = (word for name in contents[0].analysis.methods for word in name.split())
    widest_word = max((text_width(word, TEXT_STYLES["name"].em) for word in words), default=0)
    wrapped = (min(max(width, widest_word + 1), _NAME_WIDTH) for width in _WRAPPED_NAME_WIDTHS)
    for name_width in (None, _NAME_WIDTH, *wrapped):
        one_sided = name_width is not None
        panels = [_Sides(content, name_width or _NAME_WIDTH, one_sided) for content in contents]
        k, span = panels[0].k, max(sides.span for sides in panels)
        start = max(sides.left_room for sides in panels)
        margins = start + max(sides.right_room for sides in panels)
        fan = max(sides.fan_room * span / k for sides in panels)
        shortest = max(fan, _SHORTEST_ON_SCREEN + (0 if one_sided else 12 * k))
        if margins + shortest <= room:
            break
    length = max(min(720, 270 + 8 * k, room - margins), shortest if room < math.inf else fan)
    scale = length / span
    return [
        sides.frame(margins + length, start, scale, start, start + scale * k) for sides in panels
    ]


def on_paper(contents: Sequence[Content], width: float | None) -> list[Frame]:
    """The best arrangement within the width, or failing that the narrowest.

    With no width given, that of one journal column is tried, and then that of two.
    """
    for room in [width] if width else [mm * UNITS_PER_MM for mm in (COLUMN_MM, TWO_COLUMNS_MM)]:
        for stack in _arrangements(contents):
            if stack.least_width <= round(room):
                return stack.filling(round(room))
    narrowest = min(_arrangements(contents), key=lambda stack: stack.least_width)
    return narrowest.filling(math.ceil(narrowest.least_width))


def _arrangements(contents: Sequence[Content]) -> Iterator["_Stack"]:
    """From the most familiar form to the most compact."""

    def stack(name_width: float, one_sided: bool) -> _Stack:
        return _Stack([_Sides(content, name_width, one_sided) for content in contents])

    yield stack(_NAME_WIDTH, one_sided=False)
    wrapped = stack(_NARROW_NAME_WIDTH, one_sided=False)
    if all(sides.wraps_well() for sides in wrapped.panels):
        yield wrapped
    if contents[0].analysis.k <= MOST_ON_ONE_SIDE or all(c.has_dots for c in contents):
        yield stack(_NAME_WIDTH, one_sided=True)
        yield stack(_NARROW_NAME_WIDTH, one_sided=True)


class _Sides:
    """One panel's names, shared out to the left and the right. Dots take the right side."""

    def __init__(self, content: Content, name_width: float, one_sided: bool) -> None:
        analysis, marks, highlight = content
        self.methods, self.k = analysis.methods, analysis.k
        order, self.figure_width = analysis.axis_order, figure_width(analysis)
        self.span = max(self.k, ruler_length(analysis))
        self.ems = [TEXT_STYLES["highlight" if m in highlight else "name"].em for m in self.methods]
        self.names = [
            wrap(name, em, name_width * em / TEXT_STYLES["name"].em)
            for name, em in zip(self.methods, self.ems, strict=True)
        ]
        on_left = self.k if one_sided or content.has_dots else (self.k + 1) // 2
        self.left, self.right = order[:on_left], order[: on_left - 1 : -1]
        self.left_room, self.right_room = self._room(self.left), self._room(self.right)
        self.fan_room = sum(marks.pitches) + 2 * SHORTEST_ELBOW if marks.pitches else 0
        # Each limit is a point on the axis, in ranks from its start, and the room needed beyond it.
        self.before: list[tuple[float, float]] = [(0, MARGIN)]
        last_tick = text_width(str(self.k * analysis.scale), TEXT_STYLES["tick"].size) / 2
        self.after: list[tuple[float, float]] = [(self.span, max(MARGIN, last_tick))]
        if content.has_dots:
            columns = self.k if marks.form == "matrix" else len(marks.groups)
            self.right_room = 14 + COLUMN_PITCH * columns + self.figure_width - 8
            self.before.append((0, self.left_room))
            self.after.append((self.k, self.right_room))
        else:  # Names may lie under the ends of the axis, where no stem comes down.
            best, worst = (float(analysis.averages[order[end]]) - 0.5 for end in (0, -1))
            self.before.append((best, self.left_room + SHORTEST_ELBOW))
            self.after.append((worst, self.right_room + SHORTEST_ELBOW))
        shortest_axis = 130 if content.has_dots else min(max(170, 110 + 5 * self.k), 520)
        self.least_scale = shortest_axis / self.span

    def wraps_well(self) -> bool:
        """Whether every name keeps its words whole, on at most two lines."""
        return all(
            len(lines) == 1
            or (len(lines) == 2 and (" ".join(lines) == name or lines[0][-1] in "-_"))
            for lines, name in zip(self.names, self.methods, strict=True)
        )

    def frame(self, width: float, start: float, scale: float, left: float, right: float) -> Frame:
        """With labels at these edges, or further out if the stems need room to fan out."""
        lack = max(0, self.fan_room - (right - left)) if self.fan_room else 0
        outwards = min(max(lack / 2, right + lack - width + self.right_room), left - self.left_room)
        edges = left - outwards, right + lack - outwards
        return Frame(
            width, start, scale, *edges, self.left, self.right, self.names, self.figure_width
        )

    def _room(self, methods: list[int]) -> float:
        if not methods:
            return MARGIN
        widest = max(text_width(line, self.ems[m]) for m in methods for line in self.names[m])
        return MARGIN / 2 + self.figure_width + max(widest, TEXT_STYLES["name"].size)


class _Stack:
    """Panels, one above another, whose axes start together and have one scale."""

    def __init__(self, panels: list[_Sides]) -> None:
        self.panels = panels
        self.before = [limit for sides in panels for limit in sides.before]
        self.after = [limit for sides in panels for limit in sides.after]
        self.least_width = max(
            sum(self._extent(max(sides.least_scale for sides in panels))),
            *(sides.left_room + sides.fan_room + sides.right_room for sides in panels),
        )

    def filling(self, width: float) -> list[Frame]:
        """The frames with the longest axis that fits."""
        scale = min(
            (width - room_before - room_after) / (last - first)
            for first, room_before in self.before
            for last, room_after in self.after
            if last > first
        )
        start, rest = self._extent(scale)
        start += (width - start - rest) / 2
        end = start + scale * self.panels[0].k
        return [
            sides.frame(
                width, start, scale, max(sides.left_room, start), min(width - sides.right_room, end)
            )
            for sides in self.panels
        ]

    def _extent(self, scale: float) -> tuple[float, float]:
        """The room needed before the start of the axis, and from there on."""
        return (
            max(room - rank * scale for rank, room in self.before),
            max(room + rank * scale for rank, room in self.after),
        )
