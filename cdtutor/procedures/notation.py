"""The two ways in which books write the working. They agree on every p-value and verdict."""

from typing import NamedTuple

from cdtutor.formulas import textbook
from cdtutor.formulas.expression import Expression, Symbol, size


class Notation(NamedTuple):
    quantity: str
    """What each method is given, and what a gap is between."""
    symbol: Symbol
    gap: Expression
    chi2: Expression
    in_totals: bool
    smallest_first: bool
    """Whether rank 1 goes to the smallest score, whichever way is better."""


NOTATIONS = {
    "averages": Notation(
        "average rank",
        textbook.R,
        size(Symbol("R_a") - Symbol("R_b")),
        textbook.CHI2_FROM_AVERAGES,
        False,
        False,
    ),
    "sums": Notation(
        "rank sum",
        textbook.T,
        size(Symbol("T_a") - Symbol("T_b")),
        textbook.CHI2_FROM_TOTALS,
        True,
        True,
    ),
}
