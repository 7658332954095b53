"""A plot as plain data: the lessons describe one, and `draw` draws it."""

from collections.abc import Sequence
from typing import Literal, NamedTuple


class Glyph(NamedTuple):
    """How a series is drawn. No two marks of a chart may differ by colour alone."""

    kind: Literal["line", "dashed", "dotted", "bars", "outline", "dots", "text"]
    label: str = ""
    accent: bool = False
    width: float = 0.8
    """Of a bar, along the x axis."""


class Series(NamedTuple):
    glyph: Glyph
    x: Sequence[float]
    y: Sequence[float]
    texts: Sequence[str] = ()
    """What a "text" mark writes above each point."""


class Scales(NamedTuple):
    """The axes. One without a label has no ticks; y starts at 0."""

    x_label: str
    y_label: str
    y_top: float | None = None
    y_is_share: bool = False


class Chart(NamedTuple):
    scales: Scales
    series: Sequence[Series]


def across(label: str, y: float, start: float, end: float) -> Series:
    """A dashed level line."""
    return Series(Glyph("dashed", label), [start, end], [y, y])


def upright(glyph: Glyph, x: float, top: float) -> Series:
    """A line that marks one value of x."""
    return Series(glyph, [x, x], [0, top])
