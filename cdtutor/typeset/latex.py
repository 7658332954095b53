"""Blocks as LaTeX, and a document to hold them."""

import re
from collections.abc import Iterable

from cdtutor.typeset.blocks import Block, Formula, Heading, Paragraph, Tabular
from cdtutor.typeset.maths import as_latex
from cdtutor.typeset.tex import escape

__all__ = ["document", "escape", "to_latex"]

_PREAMBLE = r"""\documentclass[11pt,a4paper]{article}
\ifdefined\Umathchar\usepackage{fontspec}\tracinglostchars=3
\else\usepackage[T1]{fontenc}\usepackage{lmodern}\fi
\usepackage[margin=22mm]{geometry}
\usepackage{amsmath,array,booktabs,graphicx,longtable,parskip,tikz}
\setlength{\emergencystretch}{3em}\setlength{\tabcolsep}{5pt}
"""
_SECTIONS = {1: "section", 2: "section", 3: "subsection"}
_ROLES = {"result": r"{\bfseries %s\par}", "aside": r"{\small %s\par}", "note": r"\emph{Note.} %s"}

_LINE_LENGTH = 94
"""Characters of small type that fit across the page; a column's padding counts as three."""
_ROWS_KEPT_TOGETHER = 30
_BREAK = re.compile("(?<=[ –])")
_INSIDE_A_WORD = re.compile(r"(?<=[\w=.()+]{3})(?=[\w=.()+]{3})", re.ASCII)


def document(body: str, preamble: str = "") -> str:
    """A whole A4 document that pdflatex compiles; see `escape` for names in other scripts."""
    return f"{_PREAMBLE}{preamble}\n\\begin{{document}}\n{body}\n\\end{{document}}\n"


def to_latex(blocks: Iterable[Block]) -> str:
    """A fragment for `document`, or for any that loads the same packages."""
    return "".join(_block(block) + "\n\n" for block in blocks)


def _block(block: Block) -> str:
    match block:
        case Heading(text, level):
            return rf"\{_SECTIONS.get(level, 'subsubsection')}*{{{_breakable(text)}}}"
        case Paragraph(text, role):
            return _ROLES.get(role, "%s") % _breakable(text)
        case Formula(statements, label):
            name = rf"{_breakable(label)}:\quad " if label else ""
            # Inline maths breaks across lines, which a display does not.
            chain = r", \quad\allowbreak ".join(map(as_latex, statements))
            return (
                r"{\raggedright\leftskip=1.5em\lineskiplimit=4pt\lineskip=4pt "
                rf"{name}$\displaystyle {chain}$\par}}"
            )
        case Tabular(caption, header, rows):
            heading = rf"{{\small {_breakable(caption)}\par}}\nopagebreak" + "\n" if caption else ""
            return heading + _table(header, rows)


def _table(header: list[str], rows: list[list[str]]) -> str:
    """As many tables as it takes to fit the page, each with the first column."""
    widths = [min(_wrapped_width(column), 20) + 3 for column in zip(header, *rows, strict=True)]
    parts, used = [[0]], widths[0]
    for column, width in enumerate(widths[1:], 1):
        if used + width > _LINE_LENGTH:
            parts, used = [*parts, [0]], widths[0]
        parts[-1].append(column)
        used += width
    return "\n\n".join(
        _tabular([[row[c] for c in part] for row in (header, *rows)]) for part in parts
    )


def _wrapped_width(column: tuple[str, ...]) -> int:
    """The room that a column needs if only its heading wraps."""
    return max(map(_length, [*_BREAK.split(column[0]), *column[1:]]))


def _column_widths(columns: list[tuple[str, ...]]) -> list[int]:
    """To fit the page, wrap the headings first, and then the widest columns."""
    widths = [max(map(_length, column)) for column in columns]
    if sum(widths) + 3 * len(widths) > _LINE_LENGTH:
        widths = list(map(_wrapped_width, columns))
    widest = max(widths)
    while widest > 8 and sum(min(width, widest) + 3 for width in widths) > _LINE_LENGTH:
        widest -= 1
    return [min(width, widest) for width in widths]


def _tabular(rows: list[list[str]]) -> str:
    cells = list(zip(*rows, strict=True))
    widths = _column_widths(cells)
    is_long = len(rows) > _ROWS_KEPT_TOGETHER
    # Without fixed widths, a long table would need a second run to line up with its heading.
    kinds = (
        rf">{{\raggedright\arraybackslash}}p{{{(width + 1) / _LINE_LENGTH:.3f}\linewidth}}"
        if is_long or max(map(_length, column)) > width
        else "l"
        for column, width in zip(cells, widths, strict=True)
    )
    columns = f"@{{}}{''.join(kinds)}@{{}}"
    head, *body = (" & ".join(map(_breakable, row, widths)) + r" \\" for row in rows)
    if is_long:
        opening, repeat, closing = r"\begin{longtable}[l]", r"\endhead", r"\end{longtable}"
    else:
        opening, repeat, closing = r"\begin{tabular}", "", r"\end{tabular}"
    lines = [rf"{{\small{opening}{{{columns}}}", r"\toprule", head, r"\midrule" + repeat, *body]
    return "\n".join([*lines, rf"\bottomrule{closing}\par}}"])


def _length(text: str) -> int:
    """Roughly how many small letters would take the same room."""
    wide = sum(map(text.count, "WMmw_")) // 2
    return len(text) + wide + sum(map(str.isupper, text)) * 2 // 3


def _breakable(text: str, longest: int = 24) -> str:
    """As a last resort, a line may break inside a word that is longer than this."""
    pieces = [""]
    for word in _BREAK.split(text):
        first, *rest = _INSIDE_A_WORD.split(word) if _length(word) > longest else [word]
        pieces[-1:] = [pieces[-1] + first, *rest]
    source = r"\penalty500{}".join(map(escape, pieces))
    return source.replace("–", r"–\allowbreak{}") if _length(text) > longest else source
