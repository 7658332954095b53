"""Blocks as plain text, for a terminal."""

import textwrap
import unicodedata
from collections.abc import Iterable

from cdtutor.typeset.blocks import Block, Formula, Heading, Paragraph, Tabular
from cdtutor.typeset.maths import as_text

WIDTH = 88


def to_text(blocks: Iterable[Block]) -> str:
    """The blocks, a blank line apart; formulas that follow each other stay together."""
    parts: list[str] = []
    after_formula = False
    for block in blocks:
        is_formula = isinstance(block, Formula)
        parts += ["\n" if is_formula and after_formula else "\n\n", _block(block)]
        after_formula = is_formula
    return "".join(parts[1:])


def _block(block: Block) -> str:
    match block:
        case Heading(text, _):
            return f"{text}\n{'─' * min(_width(text), WIDTH)}"
        case Paragraph(text, role):
            text = f"Note: {text}" if role == "note" else text
            return textwrap.fill(text, WIDTH, break_long_words=False, break_on_hyphens=False)
        case Formula(statements, label):
            return f"    {label + ':  ' if label else ''}{',   '.join(map(as_text, statements))}"
        case Tabular(caption, header, rows):
            widths = [max(map(_width, column)) for column in zip(header, *rows, strict=True)]
            lines = [
                "  ".join(c + " " * (w - _width(c)) for c, w in zip(row, widths, strict=True))
                for row in (header, *rows)
            ]
            heading = [textwrap.fill(caption, WIDTH)] if caption else []
            return "\n".join([*heading, *(f"  {line}".rstrip() for line in lines)])


def _width(text: str) -> int:
    """Columns that the text takes in a terminal."""
    wide = sum(unicodedata.east_asian_width(c) in "WF" for c in text)
    return len(text) + wide - sum(map(bool, map(unicodedata.combining, text)))
