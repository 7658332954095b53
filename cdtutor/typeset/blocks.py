"""The few kinds of content that steps and reports are made of."""

from typing import NamedTuple, TypeAlias

from cdtutor.formulas.expression import Origin, Statement
from cdtutor.typeset.maths import as_latex


class Heading(NamedTuple):
    text: str
    level: int = 3


class Paragraph(NamedTuple):
    """`role` is "", "result", "aside" or "note"; writers that can style it, do."""

    text: str
    role: str = ""


class Formula(NamedTuple):
    """Statements side by side. Users' names go in `label`, which is plain text."""

    statements: tuple[Statement, ...]
    label: str = ""

    @classmethod
    def of(cls, *statements: Statement, label: str = "") -> "Formula":
        return cls(statements, label)

    @property
    def latex(self) -> str:
        return r", \quad ".join(map(as_latex, self.statements))


class Tabular(NamedTuple):
    """Plain text cells. The first of each row is its heading."""

    caption: str
    header: list[str]
    rows: list[list[str]]
    origins: tuple[Origin, ...] = ()
    """What each row is about, where that is narrower than the table as a whole."""


Block: TypeAlias = Heading | Paragraph | Formula | Tabular
