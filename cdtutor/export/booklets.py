"""A class's sheets, and their keys, as two printable documents."""

from collections.abc import Sequence
from typing import NamedTuple

from cdtutor.course.sheets import key, sheet
from cdtutor.draw.diagram import for_paper
from cdtutor.draw.svg import to_svg
from cdtutor.draw.tikz import to_tikz
from cdtutor.export.pages import html_page
from cdtutor.procedures.analysis import Analysis
from cdtutor.typeset.html import to_html
from cdtutor.typeset.latex import document, to_latex

_CSS = (
    "section+section{break-before:page}"
    "@media screen{section+section{margin-top:3em;border-top:1px solid #bbb}}"
)
_SHEET_CSS = _CSS + (
    "body .cdt.cdt p{max-width:none;white-space:pre-wrap}"
    "body .cdt.cdt h2{margin-top:.4em}"
    "body .cdt .cdt-table{margin:.3em 0}"
    ".part{margin-top:.9em;break-inside:avoid}"
    "body .part:last-child table{line-height:1.15}"
    "@media print{body .cdt{font-size:13px}}"
)
_SHEET_PREAMBLE = r"\pagestyle{empty}\geometry{margin=18mm}\renewcommand{\arraystretch}{1.3}"


class Variant(NamedTuple):
    """`call` is the Python that gives this variant's table."""

    name: str
    call: str
    analysis: Analysis


def html_documents(variants: Sequence[Variant], title: str) -> tuple[str, str]:
    """The sheets and the keys; each variant starts a new page."""
    sheets, keys = [], []
    for name, call, analysis in variants:
        parts = (
            f'<div class="part">{to_html(part)}</div>' for part in sheet(analysis, title, name)
        )
        sheets.append(f"<section>{''.join(parts)}</section>")
        answers, working = map(to_html, key(analysis, title, name, call))
        keys.append(
            f"<section>{answers}{to_svg(for_paper(analysis, None, None))}{working}</section>"
        )
    return (
        html_page("".join(sheets), title, _SHEET_CSS),
        html_page("".join(keys), f"{title}: keys", _CSS),
    )


def latex_documents(variants: Sequence[Variant], title: str) -> tuple[str, str]:
    """The sheets and the keys; each variant starts a new page."""
    sheets, keys = [], []
    for name, call, analysis in variants:
        sheets.append("\\medskip\n".join(map(to_latex, sheet(analysis, title, name))))
        answers, working = map(to_latex, key(analysis, title, name, call))
        keys.append(f"{answers}{to_tikz(for_paper(analysis, None, None))}\n\n{working}")
    new_page = "\\clearpage\n"
    return document(new_page.join(sheets), _SHEET_PREAMBLE), document(new_page.join(keys))
