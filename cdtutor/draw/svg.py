"""A diagram as SVG. Classes and `data-methods` let a page recolour it and light up a pair."""

from functools import lru_cache
from html import escape

from cdtutor.draw.shapes import (
    AREA_COLOURS,
    DOT_STYLES,
    FONT_FAMILY,
    LINE_STYLES,
    TEXT_STYLES,
    Diagram,
    Line,
    Text,
)

_LINES = {
    role: f'class="cdt-line-{role}" fill="none" stroke="{colour}" stroke-width="{width}"'
    for role, (colour, width, _) in LINE_STYLES.items()
}
_DOTS = {
    role: f'class="cdt-dot-{role}" fill="{colour}" r="{radius}"'
    for role, (colour, radius, _) in DOT_STYLES.items()
}
_TEXTS = {
    role: f'class="cdt-text-{role}" fill="{colour}" font-size="{size}"'
    + ' font-weight="bold"' * bold
    for role, (colour, size, bold) in TEXT_STYLES.items()
}


def to_svg(diagram: Diagram) -> str:
    """One `<svg>` element, which is also a whole SVG file."""
    width, height = diagram.width, diagram.height
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" class="cdt-diagram" width="{width}" '
        f'height="{height}" viewBox="0 0 {width} {height}" font-family="{FONT_FAMILY}" '
        f'role="img" aria-label="{escape(diagram.description)}">'
        f'<rect class="cdt-paper" width="{width}" height="{height}" fill="#fff"/>'
    ]
    parts += [
        f'<polygon class="cdt-area-{role}" fill="{AREA_COLOURS[role]}" points="{_path(points)}"/>'
        for points, role in diagram.areas
    ]
    parts += map(_line, diagram.lines)
    parts += [
        f'<circle {_DOTS[role]}{_owners(methods)} cx="{x:.2f}" cy="{y:.1f}"/>'
        for x, y, role, methods in diagram.dots
    ]
    parts += map(_text, diagram.texts)
    return "".join(parts) + "</svg>"


# The axis, the ruler and the notes are the same from one edit to the next.
@lru_cache(maxsize=512)
def _line(line: Line) -> str:
    points, role, methods = line
    return f'<polyline {_LINES[role]}{_owners(methods)} points="{_path(points)}"/>'


@lru_cache(maxsize=512)
def _text(label: Text) -> str:
    x, y, text, anchor, role, methods = label
    return (
        f'<text {_TEXTS[role]}{_owners(methods)} x="{x:.2f}" y="{y:.1f}" '
        f'text-anchor="{anchor}">{escape(text)}</text>'
    )


def _path(points: tuple[tuple[float, float], ...]) -> str:
    return " ".join([f"{x:.2f},{y:.1f}" for x, y in points])


@lru_cache(maxsize=1024)
def _owners(methods: tuple[int, ...]) -> str:
    return f' data-methods="{" ".join(map(str, methods))}"' if methods else ""
