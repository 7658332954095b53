"""A diagram in Bokeh, where pointing at a method or a bar tells more about it."""

from collections.abc import Callable
from typing import Any

from bokeh.models import ColumnDataSource, HoverTool, Range1d
from bokeh.plotting import figure

from cdtutor.draw.metrics import text_width
from cdtutor.draw.shapes import DOT_STYLES, FONT_FAMILY, LINE_STYLES, TEXT_STYLES, Diagram

_ALIGNMENTS = {"start": "left", "middle": "center", "end": "right"}
# Bokeh escapes the fields that it puts into a tooltip, so a name stays text.
_TOOLTIP = '<div style="max-width:26em;white-space:pre-line">@tip</div>'


def to_bokeh(diagram: Diagram, tip: Callable[[tuple[int, ...]], str]) -> figure:
    """`tip` gives the words for the method or the group that a shape stands for."""
    plot = figure(
        frame_width=int(diagram.width),
        frame_height=int(diagram.height),
        x_range=Range1d(start=0, end=diagram.width),
        y_range=Range1d(start=diagram.height, end=0),
        tools="",
        toolbar_location=None,
        outline_line_color=None,
        min_border=0,
        # A theme is applied later, and cannot recolour the shapes, so they bring their own paper.
        background_fill_color="white",
        border_fill_color="white",
    )
    plot.axis.visible = plot.grid.visible = False
    for role, (colour, width, _) in LINE_STYLES.items():
        if paths := [line.points for line in diagram.lines if line.role == role]:
            xs, ys = ([[point[axis] for point in path] for path in paths] for axis in (0, 1))
            plot.multi_line(xs, ys, line_color=colour, line_width=width, name=f"{role} lines")
    for role, (colour, radius, _) in DOT_STYLES.items():
        if dots := [(dot.x, dot.y) for dot in diagram.dots if dot.role == role]:
            x, y = map(list, zip(*dots, strict=True))
            plot.scatter(x, y, size=2 * radius, fill_color=colour, line_color=None)
    texts = diagram.texts
    labels = {
        "x": [text.x for text in texts],
        # Bokeh places text by its middle, not by its baseline.
        "y": [text.y - 0.32 * TEXT_STYLES[text.role].size for text in texts],
        "text": [text.text for text in texts],
        "text_align": [_ALIGNMENTS[text.anchor] for text in texts],
        "text_color": [TEXT_STYLES[text.role].colour for text in texts],
        "text_font_size": [f"{TEXT_STYLES[text.role].size}px" for text in texts],
        "text_font_style": ["bold" if TEXT_STYLES[t.role].bold else "normal" for t in texts],
    }
    style: dict[str, Any] = {"text_font": {"value": FONT_FAMILY}, "text_baseline": "middle"}
    style |= {field: field for field in labels}
    plot.text(source=ColumnDataSource(labels), name="labels", **style)
    left, right, top, bottom, owners = zip(*_targets(diagram), strict=True)
    tips = {owner: tip(owner) for owner in set(owners)}
    edges = {"left": left, "right": right, "top": top, "bottom": bottom}
    source = ColumnDataSource({**edges, "tip": [tips[owner] for owner in owners]})
    targets = plot.quad(*edges, source=source, alpha=0, hover_fill_alpha=0.15, name="targets")
    plot.add_tools(HoverTool(renderers=[targets], tooltips=_TOOLTIP, attachment="vertical"))
    return plot


def _targets(diagram: Diagram) -> list[tuple[float, float, float, float, tuple[int, ...]]]:
    """Boxes to point at, since Bokeh's own hit test for a line is a few pixels at its ends."""
    boxes = [(x - 5, x + 5, y - 5, y + 5, of) for x, y, role, of in diagram.dots if role == "rank"]
    for points, role, methods in diagram.lines:
        if role == "bar" or (role == "guide" and len(methods) > 1):
            (left, top), (right, bottom) = points
            boxes.append((left - 4, right + 4, top - 4, bottom + 4, methods))
    for x, y, text, anchor, role, methods in diagram.texts:
        if methods:
            width = text_width(text, TEXT_STYLES[role].em)
            left = x - width if anchor == "end" else x
            boxes.append((left - 2, left + width + 2, y - 14, y + 5, methods))
    return boxes
