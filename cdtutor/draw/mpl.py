"""A diagram in matplotlib, whose settings it leaves alone. Only showing needs pyplot."""

from collections.abc import Sequence
from io import BytesIO
from typing import Any

import matplotlib
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.collections import EllipseCollection, LineCollection
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties

from cdtutor.draw.diagram import NARROWEST_MM, WIDEST_MM, for_paper, near_width
from cdtutor.draw.fonts import families_for
from cdtutor.draw.shapes import (
    COLUMN_MM,
    DOT_STYLES,
    LINE_STYLES,
    POINTS_PER_UNIT,
    TEXT_STYLES,
    UNITS_PER_MM,
    Diagram,
)
from cdtutor.errors import InputError, shown
from cdtutor.procedures.analysis import Analysis

DPI = 300
_SCREEN_DPI = 140
_MOST_PIXELS = 80_000_000

_ALIGNMENTS = {"start": "left", "middle": "center", "end": "right"}
# Journals refuse matplotlib's default Type 3 fonts, and a user's "tight" would change the size.
_SAVING: Any = {"pdf.fonttype": 42, "pdf.use14corefonts": False, "savefig.bbox": "standard"}


def plain_text(families: Sequence[str], size: float) -> dict[str, Any]:
    """Arguments that make matplotlib draw text as it stands, dollar signs and all."""
    font = FontProperties(family=list(families), style="normal", weight="normal", size=size)
    return {"fontproperties": font, "parse_math": False, "usetex": False}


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


def plot(analysis: Analysis, title: str | None, ax: Axes | None) -> Axes:
    """Draw the diagram in these axes, or in a new figure at its size on paper."""
    if ax is None:
        diagram = drawable(for_paper(analysis, title))
        ax = new_axes(inches(diagram), fill=True, on_show=True)
    else:
        box, dpi = checked_axes(ax).bbox, ax.figure.dpi
        diagram = fitted(analysis, title, box.width / dpi, box.height / dpi)
    draw(diagram, ax)
    return ax


def fitted(analysis: Analysis, title: str | None, width: float, height: float) -> Diagram:
    """The layout that comes out largest in a box of so many inches, and that fills its width."""
    room = min(max(25.4 * width, NARROWEST_MM), WIDEST_MM)
    layouts = [near_width(analysis, title, mm) for mm in (min(room, COLUMN_MM), room)]
    best = max(layouts, key=lambda diagram: min(width / diagram.width, height / diagram.height))
    filling = width / height * best.height / UNITS_PER_MM
    if filling * UNITS_PER_MM > best.width:
        return near_width(analysis, title, min(filling, WIDEST_MM))
    return best


def to_file(diagram: Diagram, suffix: str) -> bytes:
    """The diagram at its size on paper."""
    ax = new_axes(inches(diagram), fill=True, on_show=False)
    draw(diagram, ax)
    return to_bytes(ax, suffix)


def to_bytes(ax: Axes, suffix: str) -> bytes:
    """The whole figure as a ".png", ".pdf" or ".svg" file. It holds no date, so saves compare."""
    file, figure = BytesIO(), ax.figure
    assert isinstance(figure, Figure)
    width, height = figure.get_size_inches()
    if suffix == ".png" and width * height * DPI**2 > _MOST_PIXELS:
        raise InputError(
            f"At {25.4 * width:,.0f} × {25.4 * height:,.0f} mm this figure is too large for a PNG, "
            f"whose limit is {_MOST_PIXELS:,} pixels. Save it as PDF or SVG."
        )
    undated = {".pdf": {"CreationDate": None}, ".svg": {"Date": None}}.get(suffix)
    with matplotlib.rc_context(_SAVING):
        figure.savefig(
            file, format=suffix[1:], dpi=DPI, facecolor="white", transparent=False, metadata=undated
        )
    return file.getvalue()


def draw(diagram: Diagram, ax: Axes) -> None:
    """Fill the axes with the diagram, keeping its proportions."""
    families = families_for(text.text for text in diagram.texts)
    ax.set_axis_off()
    ax.set(xlim=(0, diagram.width), ylim=(diagram.height, 0), aspect="equal")
    scaler = _Scaler(ax)
    for role, (colour, width) in LINE_STYLES.items():
        paths = [line.points for line in diagram.lines if line.role == role]
        lines = LineCollection(paths, colors=colour, capstyle="butt", linestyle="solid", zorder=2)
        scaler.sizes.append((ax.add_collection(lines, autolim=False).set_linewidth, width))
    for role, (colour, radius) in DOT_STYLES.items():
        if centres := [(dot.x, dot.y) for dot in diagram.dots if dot.role == role]:
            place: dict[str, Any] = {"offsets": centres, "offset_transform": ax.transData}
            dots = EllipseCollection(2 * radius, 2 * radius, 0, units="x", **place)
            dots.set(facecolor=colour, edgecolor="none", zorder=3)
            ax.add_collection(dots, autolim=False)
    for x, y, text, anchor, role, _ in diagram.texts:
        colour, size = TEXT_STYLES[role]
        style = plain_text(families, size)
        style |= {"ha": _ALIGNMENTS[anchor], "va": "baseline"}
        label = ax.text(x, y, text, color=colour, in_layout=False, **style)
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
