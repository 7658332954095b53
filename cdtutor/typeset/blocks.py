"""The few kinds of content that steps and reports are made of."""

from typing import NamedTuple, TypeAlias


class Heading(NamedTuple):
    text: str
    level: int = 3


class Paragraph(NamedTuple):
    """`role` is "", "result", "aside" or "note"; writers that can style it, do."""

    text: str
    role: str = ""


class Formula(NamedTuple):
    """Users' names go in `label`, which is plain text, and never in `latex`."""

    latex: str
    label: str = ""


class Tabular(NamedTuple):
    """Plain text cells. The first of each row is its heading."""

    caption: str
    header: list[str]
    rows: list[list[str]]


Block: TypeAlias = Heading | Paragraph | Formula | Tabular
