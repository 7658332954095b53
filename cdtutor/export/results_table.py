"""A paper's table of results, in LaTeX, Markdown, HTML and CSV."""

import csv
import html
import math
import warnings
from collections.abc import Callable
from io import StringIO
from os import PathLike
from pathlib import Path

from cdtutor.draw.metrics import text_width
from cdtutor.draw.tikz import FOREIGN_NAMES
from cdtutor.errors import listed, shown
from cdtutor.export import suffix_of, write_file
from cdtutor.export.pages import html_page
from cdtutor.export.spreadsheet import as_text, with_direction
from cdtutor.procedures.analysis import Analysis
from cdtutor.typeset import markdown, tex
from cdtutor.typeset.blocks import Paragraph
from cdtutor.words.results import Cell, Results, results

Rows = list[tuple[str, list[Cell]]]

_ROWS_ON_A_PAGE = 45
_POINTS_ACROSS = 760
"""The widest that is still legible when it is shrunk to fit a page's text."""
_POINTS, _PADDING = 8.2, 8
"""Our widths are for a wide sans serif, which at this size is as wide as a paper's 9 pt."""

_OPENING = r"""% A table of results. Compile this file alone, or \input it into a document that has
% \usepackage{booktabs} and \usepackage[T1]{fontenc}. With graphicx, it shrinks to fit the line.
\expandafter\ifx\csname @nodocument\endcsname\relax
  \def\cdtbefore{}\def\cdtafter{}%
\else
  \def\cdtbefore{\documentclass[a4paper]{article}\usepackage[margin=18mm]{geometry}
    \ifdefined\Umathchar\usepackage{fontspec}\tracinglostchars=3
    \else\usepackage[T1]{fontenc}\usepackage{lmodern}\fi
    \usepackage{booktabs,graphicx}\pagestyle{empty}\begin{document}}
  \def\cdtafter{\end{document}}
\fi
\cdtbefore
\def\cdtfit#1{\sbox0{#1}\ifdim\wd0>\linewidth\ifdefined\resizebox
  \sbox0{\resizebox{\linewidth}{!}{\usebox0}}\fi\fi\leavevmode\usebox0}%
"""
_CSS = (
    "body{max-width:none}th,td{padding:.15em .6em}"
    "table{font-size:13px;border-collapse:collapse;border-block:2px solid}"
    "td,thead th{text-align:right}th{font-weight:400}tr>:first-child{text-align:left}"
    "thead{border-bottom:1px solid}tfoot{border-top:1px solid}"
)


def to_latex(table: Results) -> str:
    """One `tabular`, or as many as it takes to fit the page, and the notes beneath."""
    pages = [
        table.body[i : i + _ROWS_ON_A_PAGE] for i in range(0, len(table.body), _ROWS_ON_A_PAGE)
    ]
    tabulars = [
        _tabular(table.header, page, table.footer * (page is pages[-1]), columns)
        for columns in _fitting_columns(table)
        for page in pages
    ]
    notes = tex.escape(" ".join([table.key, *table.notes]))
    return (
        f"{_OPENING}\\begingroup\\small\\centering\\setlength{{\\tabcolsep}}{{4pt}}\n"
        + "\\par\\medskip\n".join(tabulars)
        + f"\\par\\smallskip\\footnotesize {notes}\\par\\endgroup\n\\cdtafter\n"
    )


def _fitting_columns(table: Results) -> list[range]:
    """The methods, in as few equal parts as will fit."""
    rows = [*table.body, *table.footer]
    first = _PADDING + max(text_width(name, _POINTS) for name, _ in rows)
    widths = [
        _PADDING + max(text_width(name, _POINTS), *(_width(cells[m]) for _, cells in rows))
        for m, name in enumerate(table.header[1:])
    ]
    parts = math.ceil(sum(widths) / max(_POINTS_ACROSS - first, *widths))
    each = math.ceil(len(widths) / parts)
    return [range(len(widths))[start : start + each] for start in range(0, len(widths), each)]


def _width(cell: Cell) -> float:
    spread = cell.spread and f"±{cell.spread}"
    return text_width(cell.text + cell.mark, _POINTS) + text_width(spread, _POINTS * 7 / 9)


def _tabular(header: list[str], body: Rows, footer: Rows, columns: range) -> str:
    def line(cells: list[str]) -> str:
        return " & ".join([cells[0], *(cells[1 + m] for m in columns)]) + r" \\"

    def lines(rows: Rows) -> list[str]:
        sources = _marked(rows, tex.escape, r"\textbf{%s}", r"{\scriptsize\,$\pm$\,%s}")
        return [r"\midrule"] * bool(rows) + list(map(line, sources))

    opening = rf"\cdtfit{{\begin{{tabular}}{{l{'r' * len(columns)}}}", r"\toprule"
    middle = line(list(map(tex.escape, header))), *lines(body), *lines(footer)
    return "\n".join([*opening, *middle, r"\bottomrule", "\\end{tabular}}%\n"])


def _marked(
    rows: Rows, escape: Callable[[str], str], bold: str, spread: str = " ± %s"
) -> list[list[str]]:
    """Each row as source text, with the best score in bold."""

    def source(cell: Cell) -> str:
        score = (bold if cell.is_best else "%s") % escape(cell.text)
        return score + (cell.spread and spread % escape(cell.spread)) + cell.mark

    return [[escape(name), *map(source, cells)] for name, cells in rows]


def to_markdown(table: Results) -> str:
    head, *rest = (
        f"| {' | '.join(row)} |"
        for row in (
            map(markdown.escape, table.header),
            *_marked(table.body + table.footer, markdown.escape, "**%s**"),
        )
    )
    rule = "| --- |" + " ---: |" * (len(table.header) - 1)
    notes = markdown.to_markdown([Paragraph(" ".join([table.key, *table.notes]))])
    return "\n".join([head, rule, *rest, "", notes])


def to_html(table: Results) -> str:
    def rows(part: Rows) -> str:
        return "".join(
            f'<tr><th scope="row">{name}</th><td>{"</td><td>".join(cells)}</td></tr>\n'
            for name, *cells in _marked(part, html.escape, "<strong>%s</strong>")
        )

    head = "".join(f'<th scope="col">{html.escape(name)}</th>' for name in table.header)
    notes = html.escape(" ".join([table.key, *table.notes]))
    return html_page(
        f"<table><thead><tr>{head}</tr></thead><tbody>{rows(table.body)}</tbody>"
        f'<tfoot>{rows(table.footer)}</tfoot></table><p class="cdt-aside">{notes}</p>',
        "Results",
        _CSS,
    )


def to_csv(table: Results) -> str:
    """CSV has no bold, so a last column names the best of each row."""
    file = StringIO()
    writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow([*map(as_text, table.header), table.best.capitalize()])
    for name, cells in (*table.body, *table.footer):
        best = ", ".join(m for m, cell in zip(table.header[1:], cells, strict=True) if cell.is_best)
        written = (str(cell) if cell.plain is None else cell.plain for cell in cells)
        writer.writerow([as_text(name), *written, as_text(best)])
    writer.writerows([note, *[""] * len(table.header)] for note in table.notes)
    return "\ufeff" + file.getvalue()  # Without the mark, Excel would not read it as UTF-8.


_WRITERS = {".tex": to_latex, ".md": to_markdown, ".html": to_html, ".csv": to_csv}
TABLES = tuple(_WRITERS)


def save_table(analysis: Analysis, path: str | PathLike[str], decimals: int | None) -> Path:
    """Write the format that the suffix names."""
    suffix = suffix_of(path, TABLES)
    table = results(analysis, decimals)
    if suffix == ".csv":
        table.header[0] = with_direction(table.header[0], analysis)
    texts = *table.header, *(name for name, _ in table.body), table.key, *table.notes
    if suffix == ".tex" and (foreign := [shown(t) for t in texts if tex.beyond_pdflatex(t)]):
        warnings.warn(f"In {listed(foreign, 3)}: {FOREIGN_NAMES}", stacklevel=3)
    return write_file(path, _WRITERS[suffix](table).encode())
