"""Blocks as Markdown, with pipe tables and formulas between dollar signs."""

import re
from collections.abc import Iterable

from cdtutor.typeset.blocks import Block, Formula, Heading, Paragraph, Tabular

# Not every dialect takes a backslash before these, but all take an entity.
_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", "~": "&#126;", "^": "&#94;", "@": "&#64;"}
_MARKUP = re.compile(r"[&<>~^@\\`*_\[\]{}|$#]|:(?=//)|(?<=www)\.")
_LIST_MARKER = re.compile(r"^(\d+(?=[.)](?: |$))|(?=[-+]))")
_ROLES = {"result": "**{}**", "note": "> Note: {}"}


def to_markdown(blocks: Iterable[Block]) -> str:
    """The blocks, each followed by a blank line."""
    return "".join(_block(block) + "\n\n" for block in blocks)


def escape(text: str) -> str:
    """Source that shows this text, and makes no link, tag or formula of it."""
    return _MARKUP.sub(lambda m: _ENTITIES.get(m[0], "\\" + m[0]), text)


def _line(text: str) -> str:
    """Text that opens a paragraph, and must not open a list."""
    return _LIST_MARKER.sub(r"\1\\", escape(" ".join(text.split())))


def _block(block: Block) -> str:
    match block:
        case Heading(text, level):
            return f"{'#' * level} {escape(text)}"
        case Paragraph(text, role):
            return _ROLES.get(role, "{}").format(_line(text))
        case Formula(_, label):
            return (f"{_line(label)}:\n\n" if label else "") + f"$$\n{block.latex}\n$$"
        case Tabular(caption, header, rows):
            head, *body = (f"| {' | '.join(map(escape, row))} |" for row in (header, *rows))
            table = "\n".join([head, "|" + " --- |" * len(header), *body])
            return f"{_line(caption)}\n\n{table}" if caption else table
