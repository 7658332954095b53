"""A diagram as TikZ, at its size on paper."""

from cdtutor.draw.shapes import (
    AREA_COLOURS,
    DOT_STYLES,
    LINE_STYLES,
    POINTS_PER_UNIT,
    TEXT_STYLES,
    Diagram,
)
from cdtutor.typeset.tex import beyond_pdflatex, escape

_ANCHORS = {"start": "base west", "middle": "base", "end": "base east"}

_OPENING = r"""% A critical-difference diagram. Compile this file alone, or \input it into a
% document that has \usepackage{tikz} and \usepackage[T1]{fontenc}.
\expandafter\ifx\csname @nodocument\endcsname\relax
  \def\cdtbefore{}\def\cdtafter{}%
\else
  \def\cdtbefore{\documentclass{article}\usepackage{tikz}
    \ifdefined\Umathchar\usepackage{fontspec}\tracinglostchars=3
    \else\usepackage[T1]{fontenc}\usepackage{lmodern}\fi
    \begin{document}\setbox0\hbox\bgroup}
  \def\cdtafter{\egroup\hoffset=-1in\voffset=-1in
    \ifdefined\pdfpagewidth\pdfpagewidth\wd0\pdfpageheight\ht0
    \else\pagewidth\wd0\pageheight\ht0\fi
    \shipout\box0\end{document}}
\fi
\cdtbefore
"""
FOREIGN_NAMES = (
    "pdflatex has Latin and Greek letters only, and prints any other character as its code "
    "point. Compile with LuaLaTeX or XeLaTeX and a sans-serif font that has them."
)


def to_tikz(diagram: Diagram) -> str:
    """One `tikzpicture`, which needs no TikZ library. Its text is in the document's sans serif."""
    unit = f"{POINTS_PER_UNIT:.5f}bp"
    styles = [f"x={unit}, y=-{unit}, every node/.style={{inner sep=0pt, outer sep=0pt}}"]
    for role, (colour, width, _) in LINE_STYLES.items():
        styles.append(f"{role} line/.style={{draw={_rgb(colour)}, line width={_points(width)}}}")
    for role, (colour, radius, _) in DOT_STYLES.items():
        styles.append(f"{role} dot/.style={{fill={_rgb(colour)}, radius={_points(radius)}}}")
    for role, (colour, size, bold) in TEXT_STYLES.items():
        weight = r"\bfseries" * bold
        font = rf"\normalfont\sffamily\fontsize{{{_points(size)}}}{{{_points(size)}}}\selectfont"
        styles.append(f"{role} text/.style={{text={_rgb(colour)}, font={font}{weight}}}")
    lines = ["\\begin{tikzpicture}[\n  " + ",\n  ".join(styles) + "]"]
    if any(beyond_pdflatex(text.text) for text in diagram.texts):
        lines.append(f"% {FOREIGN_NAMES}")
    lines.append(rf"\path (0,0) rectangle ({diagram.width},{diagram.height});")
    lines += [
        rf"\fill[fill={_rgb(AREA_COLOURS[role])}] {_path(points)} -- cycle;"
        for points, role in diagram.areas
    ]
    lines += [rf"\draw[{role} line] {_path(points)};" for points, role, _ in diagram.lines]
    lines += [rf"\fill[{role} dot] ({x:.2f},{y:.1f}) circle;" for x, y, role, _ in diagram.dots]
    lines += [
        rf"\node[{role} text, anchor={_ANCHORS[anchor]}] at ({x:.2f},{y:.1f}) {{{escape(text)}}};"
        for x, y, text, anchor, role, _ in diagram.texts
    ]
    return "\n".join([*lines, "\\end{tikzpicture}%\n"])


def to_tikz_file(diagram: Diagram) -> str:
    """A file that compiles alone, and that a paper can also `\\input`."""
    return f"{_OPENING}{to_tikz(diagram)}\\cdtafter\n"


def _path(points: tuple[tuple[float, float], ...]) -> str:
    return " -- ".join(f"({x:.2f},{y:.1f})" for x, y in points)


def _points(units: float) -> str:
    return f"{units * POINTS_PER_UNIT:.2f}bp"


def _rgb(colour: str) -> str:
    return "{{rgb,255:red,{};green,{};blue,{}}}".format(*bytes.fromhex(colour[1:]))
