"""What a number in the working is, and what it was worked out from."""

from typing import NamedTuple

from cdtutor.errors import listed
from cdtutor.formulas import textbook
from cdtutor.formulas.expression import Expression, Named, Origin, Symbol, equal
from cdtutor.formulas.textbook import ALPHA, CD, GAP, RANGE, TIES, N, R, T, k, q
from cdtutor.procedures.analysis import Analysis
from cdtutor.typeset.maths import as_text

# The symbols that rest on no rank, each with the things on screen that it does rest on.
_GIVENS: dict[Expression, tuple[str, ...]] = {
    N: ("datasets",),
    k: ("methods",),
    ALPHA: ("alpha",),
    q: ("alpha", "methods"),
    RANGE: ("alpha", "methods"),
    CD: ("ruler", "alpha", "datasets", "methods"),
    TIES: ("ties",),
}


class Basis(NamedTuple):
    methods: tuple[int, ...]
    """The columns whose ranks went into it."""
    givens: set[str]


def basis(origin: Origin, subject: tuple[int, ...]) -> Basis:
    """`subject` holds the methods that the step as a whole is about."""
    if origin.methods or isinstance(origin.part, str):
        return Basis(origin.methods or subject, set())
    symbols = {p for p in (origin.formula or origin.part).walk() if isinstance(p, Symbol)}
    givens = {given for symbol in (*symbols, origin.part) for given in _GIVENS.get(symbol, ())}
    return Basis(subject if symbols - _GIVENS.keys() else (), givens)


def ingredients(origin: Origin, others: list[Origin]) -> list[int]:
    """The positions of the other numbers that were used to work this one out."""
    if isinstance(origin.part, str):
        return []
    if origin.part is T:
        return [i for i, o in enumerate(others) if o.methods == origin.methods and o.rank]
    parts = {*(origin.formula or origin.part).walk()} - {origin.part}
    return [
        i
        for i, other in enumerate(others)
        if other.part in parts and {*other.methods} <= {*(origin.methods or other.methods)}
    ]


def meaning(analysis: Analysis, origin: Origin) -> str:
    part, (dataset, method) = origin.part, analysis.nouns
    if isinstance(part, str):
        return part
    whose = listed(analysis.names(origin.methods))
    known: dict[Expression, str] = {
        N: f"N, the number of {dataset.many}",
        k: f"k, the number of {method.many}",
        T: f"T, the sum of the ranks of {whose}",
        R: f"R, the average rank of {whose}",
        GAP: f"The gap between {whose}",
        q: "q, from α and k",
        RANGE: "The Studentized range, from α and k",
        CD: "The critical difference",
        TIES: "t³ − t, added up over every tie",
        textbook.CHI2: f"χ², from all the {analysis.notation.quantity}s",
        textbook.CHI2_TIES: "χ² corrected for ties",
    }
    written = as_text(equal(part))
    if isinstance(part, Named):
        return f"The {part.name}, {written}"
    return known.get(part, written)
