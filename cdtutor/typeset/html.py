"""Blocks as HTML, with formulas in MathML."""

import re
from base64 import b64encode
from collections.abc import Iterable
from functools import cache
from html import escape
from importlib.resources import files

from cdtutor.formulas.expression import Origin
from cdtutor.typeset.blocks import Block, Formula, Heading, Paragraph, Tabular
from cdtutor.typeset.maths import as_mathml


class Annotator:
    """Gives attributes to the numbers in formulas and tables. As it stands, it gives none."""

    def number(self, origin: Origin, amount: float) -> str:
        return ""

    def row(self, origin: Origin) -> str:
        return ""

    def cell(self, origin: Origin, heading: str, written: str) -> str:
        return ""


_PLAIN = Annotator()


def to_html(blocks: Iterable[Block], annotator: Annotator = _PLAIN) -> str:
    """A fragment, to be placed inside an element of class `cdt`."""
    return "".join(_block(block, annotator) for block in blocks)


def styled(fragment: str) -> str:
    """A fragment that stands alone, with its styles and, if it has formulas, their font."""
    css = _page_css() + (_font_css() if "<math" in fragment else "")
    # The last two classes stop a notebook from typesetting the dollar signs in a name.
    return f'<div class="cdt tex2jax_ignore mathjax_ignore"><style>{css}</style>{fragment}</div>'


def _block(block: Block, annotator: Annotator) -> str:
    match block:
        case Heading(text, level):
            return f"<h{level}>{escape(text)}</h{level}>"
        case Paragraph(text, role):
            return f'<p class="cdt-{role or "text"}">{escape(text)}</p>'
        case Formula(statements, label):
            name = f'<span class="cdt-label">{escape(label)}</span>' if label else ""
            parts = (as_mathml(statement, annotator.number) for statement in statements)
            math = '<span class="cdt-apart"></span>'.join(parts)
            return f'<div class="cdt-formula">{name}{math}</div>'
        case Tabular(caption, header, rows, origins):
            head = "".join(f'<th scope="col">{escape(cell)}</th>' for cell in header)
            body = "".join(
                _row(row, header, origins[i] if origins else Origin(row[0]), annotator)
                for i, row in enumerate(rows)
            )
            title = f'<p class="cdt-caption">{escape(caption)}</p>' if caption else ""
            return (
                f'{title}<div class="cdt-table" tabindex="0"><table><thead><tr>{head}</tr></thead>'
                f"<tbody>{body}</tbody></table></div>"
            )


def _row(row: list[str], header: list[str], origin: Origin, annotator: Annotator) -> str:
    cells = "".join(
        f"<td{annotator.cell(origin, heading, cell)}>{escape(cell)}</td>"
        for heading, cell in zip(header[1:], row[1:], strict=True)
    )
    return f'<tr{annotator.row(origin)}><th scope="row">{escape(row[0])}</th>{cells}</tr>'


@cache
def _page_css() -> str:
    css = (files("cdtutor") / "assets/page.css").read_text(encoding="utf-8")
    return " ".join(re.sub(r"/\*.*?\*/", "", css, flags=re.DOTALL).split())


@cache
def _font_css() -> str:
    font = b64encode((files("cdtutor") / "assets/math.woff2").read_bytes()).decode()
    return f"@font-face{{font-family:cdtutor-math;src:url(data:font/woff2;base64,{font})}}"
