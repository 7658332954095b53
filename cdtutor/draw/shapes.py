"""What a diagram is made of. Units are CSS pixels; y runs downwards."""

from typing import NamedTuple

FONTS = ("Arial", "Helvetica", "Liberation Sans", "DejaVu Sans")
FONT_FAMILY = ", ".join([*(f"'{font}'" for font in FONTS), "sans-serif"])

POINTS_PER_UNIT = 7 / 12
"""The scale on paper: the smallest text comes to 7 pt, and names to 8.2 pt."""
UNITS_PER_MM = 72 / 25.4 / POINTS_PER_UNIT
COLUMN_MM, TWO_COLUMNS_MM = 85, 174

INK = "#1f2328"
MUTED = "#59636e"
FAINT = "#c4cad1"
ACCENT = "#1a5fb4"
TINT = "#e3ecf8"
ON_DARK = {INK: "#f0f3f6", MUTED: "#b4bcc6", FAINT: "#59636e", ACCENT: "#78aeed", TINT: "#233852"}


class Style(NamedTuple):
    colour: str
    size: float
    """A line's width, a dot's radius or a font's size."""
    bold: bool = False

    @property
    def em(self) -> float:
        """The size at which to measure text, since the table of widths is for regular type."""
        return self.size * 1.2 if self.bold else self.size


AREA_COLOURS = {"band": TINT}
LINE_STYLES = {
    "axis": Style(INK, 1.2),
    "stem": Style(MUTED, 1),
    "guide": Style(FAINT, 1),
    "ruler": Style(ACCENT, 1.6),
    "highlight": Style(INK, 2),
    "skip": Style(ACCENT, 0.9),
    "bar": Style(ACCENT, 4.5),
}
DOT_STYLES = {"rank": Style(INK, 3.2), "member": Style(ACCENT, 3.8), "small": Style(INK, 1.8)}
TEXT_STYLES = {
    "title": Style(INK, 15),
    "heading": Style(INK, 14, bold=True),
    "name": Style(INK, 14),
    "highlight": Style(INK, 14, bold=True),
    "label": Style(INK, 13),
    "tick": Style(INK, 13),
    "ruler": Style(ACCENT, 13),
    "figure": Style(MUTED, 12),
    "caption": Style(MUTED, 12),
}


class Area(NamedTuple):
    """A filled polygon, under everything else."""

    points: tuple[tuple[float, float], ...]
    role: str


class Line(NamedTuple):
    """Straight pieces through the points. `methods` are the columns that it stands for."""

    points: tuple[tuple[float, float], ...]
    role: str
    methods: tuple[int, ...] = ()


class Dot(NamedTuple):
    x: float
    y: float
    role: str
    methods: tuple[int, ...] = ()


class Text(NamedTuple):
    """One line of plain text; y is its baseline, and `anchor` is "start", "middle" or "end"."""

    x: float
    y: float
    text: str
    anchor: str
    role: str
    methods: tuple[int, ...] = ()


class Diagram(NamedTuple):
    width: float
    height: float
    areas: list[Area]
    lines: list[Line]
    dots: list[Dot]
    texts: list[Text]
    description: str
    """The text equivalent."""
