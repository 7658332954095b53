"""Blocks as plain text, for a terminal."""

import re
import textwrap
import unicodedata
from collections.abc import Iterable

from cdtutor.typeset.blocks import Block, Formula, Heading, Paragraph, Tabular
from cdtutor.typeset.numbers import TO_SUPERSCRIPT

WIDTH = 88

_SYMBOLS = {
    "alpha": "α", "chi": "χ", "sum": "Σ", "cdot": "·", "cdots": "…", "ldots": "…", "times": "×",
    "ge": "≥", "le": "≤", "infty": "∞", "approx": "≈", "div": "÷", "Phi": "Φ", "quad": " ",
    "left": "", "right": "", "min": "min", "max": "max",
}  # fmt: skip
_ARGUMENT = r"\{([^{}]*)\}"


def to_text(blocks: Iterable[Block]) -> str:
    """The blocks, a blank line apart; formulas that follow each other stay together."""
    parts: list[str] = []
    after_formula = False
    for block in blocks:
        is_formula = isinstance(block, Formula)
        parts += ["\n" if is_formula and after_formula else "\n\n", _block(block)]
        after_formula = is_formula
    return "".join(parts[1:])


def plain_formula(latex: str) -> str:
    """The small part of LaTeX that the steps use, on one line of Unicode."""
    text = re.sub(r"\\([A-Za-z]+)", lambda m: _SYMBOLS.get(m[1], m[0]), latex)
    text = text.replace(r"\,", " ").replace(r"\;", " ").replace("×  ", "× ")
    rules = (
        (r"\\(?:mathrm|text)" + _ARGUMENT, lambda m: m[1]),
        (r"\^\{(-?\d+)\}|\^(\d)", lambda m: (m[1] or m[2]).translate(TO_SUPERSCRIPT)),
        (r"([_^])" + _ARGUMENT, lambda m: m[1] + _grouped(m[2])),
        (r"\\sqrt" + _ARGUMENT, lambda m: "√" + _grouped(m[1])),
        (r"\\frac" + 2 * _ARGUMENT, lambda m: f"{_grouped(m[1], True)} / {_grouped(m[2])}"),
    )
    previous = None
    while text != previous:  # Innermost braces first.
        previous = text
        for pattern, replacement in rules:
            text = re.sub(pattern, replacement, text)
    text = " ".join(text.replace("-", "−").replace("^+", "⁺").replace("^−", "⁻").split())
    return text.replace("( ", "(").replace(" )", ")")


def _grouped(term: str, is_numerator: bool = False) -> str:
    """In brackets, unless the meaning is plain without them."""
    term = term.strip()
    outside = term
    while (shorter := re.sub(r"\([^()]*\)", "", outside)) != outside:
        outside = shorter
    is_plain = re.fullmatch(r"√?([\d.]+|[^\W\d]\w*)", term) or (
        is_numerator and not re.search(r"[-+/]", outside)
    )
    return term if is_plain else f"({term})"


def _block(block: Block) -> str:
    match block:
        case Heading(text, _):
            return f"{text}\n{'─' * min(_width(text), WIDTH)}"
        case Paragraph(text, role):
            text = f"Note: {text}" if role == "note" else text
            return textwrap.fill(text, WIDTH, break_long_words=False, break_on_hyphens=False)
        case Formula(latex, label):
            return f"    {label + ':  ' if label else ''}{plain_formula(latex)}"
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
