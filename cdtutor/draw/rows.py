"""A chart of labelled rows over one horizontal axis."""

import math
from collections.abc import Iterable, Sequence

from cdtutor.draw.canvas import MARGIN, Canvas
from cdtutor.draw.metrics import line_height, text_width, wrap
from cdtutor.draw.shapes import TEXT_STYLES, Area, Line, Text

_LABEL_WIDTH = 190
_PLOT_WIDTH = 330
_GAP = 12

Tick = tuple[float, str]


def round_ticks(low: float, high: float, most: int = 5) -> list[float]:
    """At most so many round values between two."""
    power = 10.0 ** math.floor(math.log10((high - low) / most))
    step = next(m * power for m in (1, 2, 5, 10, 20) if (high - low) / (m * power) < most)
    return [i * step for i in range(math.ceil(low / step), math.floor(high / step) + 1)]


class RowChart(Canvas):
    """Labels stand to the left of the axis, and remarks to its right."""

    def __init__(
        self, labels: Iterable[str], remarks: Iterable[str], low: float, high: float
    ) -> None:
        em, small = TEXT_STYLES["label"].em, TEXT_STYLES["figure"].em
        self.start = MARGIN + _GAP + min(_LABEL_WIDTH, max(text_width(t, em) for t in labels))
        self.end, self.low, self.high = self.start + _PLOT_WIDTH, low, high
        widest = max((text_width(text, small) for text in remarks), default=0)
        super().__init__(self.end + max(3 * _GAP, _GAP + widest + MARGIN))
        self.top = self.y

    def x(self, value: float) -> float:
        """A value beyond the axis is put at its end."""
        share = (min(max(value, self.low), self.high) - self.low) / (self.high - self.low)
        return self.start + share * _PLOT_WIDTH

    def add_axis(self, name: str, ticks: Sequence[Tick]) -> None:
        self.add_paragraph(name, "caption")
        self.top = y = self.y + 22
        self.lines.append(Line(((self.start, y), (self.end, y)), "axis"))
        for value, text in ticks:
            self.lines.append(Line(((self.x(value), y - 5), (self.x(value), y)), "axis"))
            self.texts.append(Text(self.x(value), y - 8, text, "middle", "figure"))
        self.y = y + 4

    def add_row(self, label: str, remark: str = "", guide: bool = True) -> float:
        """Returns the height at which to draw in it."""
        size, y = TEXT_STYLES["label"].size, self.y + 8
        for line in wrap(label, size, _LABEL_WIDTH):
            self.y += line_height(label, size)
            self.texts.append(Text(self.start - _GAP, self.y - 3, line, "end", "label"))
        if guide:
            self.lines.append(Line(((self.start, y), (self.end, y)), "guide"))
        if remark:
            self.texts.append(Text(self.end + _GAP, y + 4, remark, "start", "figure"))
        return y

    def add_rule(self, value: float) -> None:
        """Upright, from the axis down through the rows so far."""
        self.lines.append(Line(((self.x(value), self.top), (self.x(value), self.y + 2)), "stem"))

    def add_band(self, low: float, high: float) -> None:
        """Shaded, from the axis down through the rows so far."""
        left, right, bottom = self.x(low), self.x(high), self.y + 2
        corners = (left, self.top), (right, self.top), (right, bottom), (left, bottom)
        self.areas.append(Area(corners, "band"))
        self.lines += [Line(((x, self.top), (x, bottom)), "skip") for x in (left, right)]
