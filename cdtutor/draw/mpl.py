"""A diagram in matplotlib, whose settings it leaves alone. Only showing needs pyplot."""

import math
from collections.abc import Callable, Sequence
from io import BytesIO
from typing import Any

import matplotlib.style
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.collections import EllipseCollection, LineCollection, PolyCollection
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties

from cdtutor.draw.diagram import NARROWEST_MM, WIDEST_MM, Subject, for_paper, near_width
from cdtutor.draw.fonts import families_for
from cdtutor.draw.look import USUAL, Look
from cdtutor.draw.shapes import (
    AREA_COLOURS,
    COLUMN_MM,
    DOT_STYLES,
    LINE_STYLES,
    ON_DARK,
    POINTS_PER_UNIT,
    TEXT_STYLES,
    UNITS_PER_MM,
    Diagram,
)
from cdtutor.errors import InputError, shown

DPI = 300
_SCREEN_DPI = 140
_LEAST_DPI, _LEAST_DPI_FOR_HAIRLINES = 100, 170
_MOST_PIXELS = 25_000_000
"""A larger PNG has fewer dots to the inch, so that drawing it takes no more memory."""

_ALIGNMENTS = {"start": "left", "middle": "center", "end": "right"}
# Journals refuse matplotlib's default Type 3 fonts.
_ON_PAPER: Any = ["default", {"pdf.fonttype": 42}]


def plain_text(families: Sequence[str], size: float, bold: bool = False) -> dict[str, Any]:
    """Arguments that make matplotlib draw text as it stands, dollar signs and all."""
    weight = "bold" if bold else "normal"
    font = FontProperties(family=list(families), style="normal", weight=weight, size=size)
    return {"fontproperties": font, "parse_math": False, "usetex": False}


def palette(ax: Axes) -> dict[str, str]:
    """Each of our colours, or its light counterpart where the axes or the figure are dark."""
    behind = [ax.get_facecolor()] * ax.axison + [ax.figure.get_facecolor()]
    behind.append(ax.figure.figure.get_facecolor())
    seen = next((colour for colour in map(to_rgba, behind) if colour[3] > 0.5), None)
    # On a transparent figure, only the colour of the user's own text tells what lies behind.
    is_dark = sum(seen[:3]) < 1.5 if seen else sum(to_rgba(matplotlib.rcParams["text.color"])) > 2.5
    return ON_DARK if is_dark else {colour: colour for colour in ON_DARK}


def inches(diagram: Diagram) -> tuple[float, float]:
    """The size on paper."""
    return diagram.width * POINTS_PER_UNIT / 72, diagram.height * POINTS_PER_UNIT / 72


def new_axes(size: tuple[float, float], *, fill: bool, on_show: bool) -> Axes:
    """Axes in a new figure, which pyplot knows of only if it is to be shown.

    They `fill` it, or else leave room for their labels.
    """
    settings: dict[str, Any] = {"figsize": size, "layout": "none" if fill else "constrained"}
    if on_show:
        from matplotlib import pyplot

        figure = pyplot.figure(dpi=_SCREEN_DPI, **settings)
    else:
        figure = Figure(**settings)
    return figure.add_axes((0, 0, 1, 1)) if fill else figure.add_subplot()


def checked_axes(ax: object) -> Axes:
    if not isinstance(ax, Axes):
        raise InputError(f"ax must be one matplotlib Axes, not {shown(ax)}.")
    return ax


def drawable(diagram: Diagram) -> Diagram:
    """Refuse text that no font has, before an empty figure is opened for it."""
    families_for(text.text for text in diagram.texts)
    return diagram


def plot(subject: Subject, title: str | None, ax: Axes | None, look: Look) -> Axes:
    """Draw the diagram in these axes, or in a new figure at its size on paper."""
    if ax is None:
        diagram = drawable(for_paper(subject, title, None, look))
        ax = new_axes(inches(diagram), fill=True, on_show=True)
    else:
        box, dpi = checked_axes(ax).bbox, ax.figure.dpi
        diagram = fitted(subject, title, box.width / dpi, box.height / dpi, look)
    draw(diagram, ax)
    return ax


def fitted(
    subject: Subject, title: str | None, width: float, height: float, look: Look = USUAL
) -> Diagram:
    """The layout that comes out largest in a box of so many inches, and that fills its width."""
    room = min(max(25.4 * width, NARROWEST_MM), WIDEST_MM)
    layouts = [near_width(subject, title, mm, look) for mm in (min(room, COLUMN_MM), room)]
    best = max(layouts, key=lambda diagram: min(width / diagram.width, height / diagram.height))
    filling = width / height * best.height / UNITS_PER_MM
    if filling * UNITS_PER_MM > best.width:
        return near_width(subject, title, min(filling, WIDEST_MM), look)
    return best


def to_file(diagram: Diagram, suffix: str) -> bytes:
    """The diagram at its size on paper."""
    return rendered(lambda ax: draw(diagram, ax), inches(diagram), suffix, fill=True)[1]


def rendered(
    paint: Callable[[Axes], None], size: tuple[float, float], suffix: str, *, fill: bool
) -> tuple[Axes, bytes]:
    """A new figure's axes, and the figure as a ".png", ".pdf" or ".svg" file.

    The file is black on white under any style, and holds no date, so that saves compare.
    """
    dpi = min(DPI, math.floor(math.sqrt(_MOST_PIXELS / (size[0] * size[1]))))
    least = _LEAST_DPI_FOR_HAIRLINES if fill else _LEAST_DPI  # Only a diagram fills its figure.
    if suffix == ".png" and dpi < least:
        raise InputError(
            f"At {25.4 * size[0]:,.0f} × {25.4 * size[1]:,.0f} mm this figure is too large for a "
            f"PNG, whose limit is {_MOST_PIXELS:,} pixels at {least} dpi. "
            "Save it as PDF or SVG."
        )
    file, undated = BytesIO(), {".pdf": {"CreationDate": None}, ".svg": {"Date": None}}.get(suffix)
    with matplotlib.style.context(_ON_PAPER):
        ax = new_axes(size, fill=fill, on_show=False)
        paint(ax)
        ax.figure.figure.savefig(file, format=suffix[1:], dpi=dpi, metadata=undated)
    return ax, file.getvalue()


def draw(diagram: Diagram, ax: Axes) -> None:
    """Fill the axes with the diagram, keeping its proportions."""
    families = families_for(text.text for text in diagram.texts)
    ax.set_axis_off()
    ax.set(xlim=(0, diagram.width), ylim=(diagram.height, 0), aspect="equal")
    scaler, colours = _Scaler(ax), palette(ax)
    for points, role in diagram.areas:
        area = PolyCollection([points], facecolors=colours[AREA_COLOURS[role]], edgecolors="none")
        ax.add_collection(area, autolim=False)
    for role, (colour, width, _) in LINE_STYLES.items():
        paths = [line.points for line in diagram.lines if line.role == role]
        lines = LineCollection(paths, capstyle="butt", linestyle="solid", zorder=2)
        lines.set_color(colours[colour])
        scaler.sizes.append((ax.add_collection(lines, autolim=False).set_linewidth, width))
    for role, (colour, radius, _) in DOT_STYLES.items():
        if centres := [(dot.x, dot.y) for dot in diagram.dots if dot.role == role]:
            place: dict[str, Any] = {"offsets": centres, "offset_transform": ax.transData}
            dots = EllipseCollection(2 * radius, 2 * radius, 0, units="x", **place)
            dots.set(facecolor=colours[colour], edgecolor="none", zorder=3)
            ax.add_collection(dots, autolim=False)
    for x, y, text, anchor, role, _ in diagram.texts:
        colour, size, bold = TEXT_STYLES[role]
        style = plain_text(families, size, bold)
        style |= {"ha": _ALIGNMENTS[anchor], "va": "baseline"}
        label = ax.text(x, y, text, color=colours[colour], in_layout=False, **style)
        scaler.sizes.append((label.set_fontsize, size))
    ax.add_artist(scaler)
    ax.apply_aspect()
    scaler.rescale()


class _Scaler(Artist):
    """Drawn first, to keep text and lines in proportion however the axes have been resized."""

    zorder = -1

    def __init__(self, ax: Axes) -> None:
        super().__init__()
        self.set_in_layout(False)
        self.ax = ax
        self.sizes: list[tuple[Any, float]] = []
        self.points_per_unit = 0.0

    def draw(self, renderer: RendererBase) -> None:
        self.rescale()

    def rescale(self) -> None:
        (start, _), (end, _) = self.ax.transData.transform([(0, 0), (1, 0)])
        points_per_unit = round(abs(end - start) * 72 / self.ax.figure.dpi, 6)
        if points_per_unit != self.points_per_unit:
            self.points_per_unit = points_per_unit
            for resize, size in self.sizes:
                resize(size * points_per_unit)
