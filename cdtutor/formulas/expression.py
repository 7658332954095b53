"""Arithmetic as a tree, built with Python's own operators."""

import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from typing import Any, NamedTuple, TypeAlias

import numpy as np

Values: TypeAlias = Mapping[Any, Any]
"""A number, or an array with one for each method, for each symbol. A value given for any other
part, such as a named step, is taken in place of working that part out."""


class Expression:
    """Parts are told apart by identity, so that each can be a key of `Values`."""

    def value(self, given: Values) -> Any:
        return given[self]

    @property
    def parts(self) -> tuple["Expression", ...]:
        return ()

    def walk(self) -> Iterator["Expression"]:
        """Every part, each before those that it goes into."""
        for part in self.parts:
            yield from part.walk()
        yield self

    def __add__(self, other: "Term") -> "Operation":
        return operation("+", self, other)

    def __sub__(self, other: "Term") -> "Operation":
        return operation("−", self, other)

    def __rsub__(self, other: float) -> "Operation":
        return operation("−", other, self)

    def __mul__(self, other: "Term") -> "Operation":
        return operation("×", self, other)

    def __rmul__(self, other: float) -> "Operation":
        return operation("×", other, self)

    def __truediv__(self, other: "Term") -> "Operation":
        return operation("/", self, other)

    def __rtruediv__(self, other: float) -> "Operation":
        return operation("/", other, self)

    def __pow__(self, other: "Term") -> "Operation":
        return operation("^", self, other)

    def __rpow__(self, other: float) -> "Operation":
        return operation("^", other, self)


Term: TypeAlias = Expression | float


@dataclass(frozen=True, eq=False)
class Symbol(Expression):
    """`latex` is needed only where it is not the same as the plain `text`."""

    text: str
    latex: str = ""


class Origin(NamedTuple):
    """What a number in the working stands for, so that it can be traced and its changes seen."""

    part: Expression | str
    """A part of a formula, or else a few words."""
    methods: tuple[int, ...] = ()
    """The columns that it belongs to."""
    dataset: int | None = None
    """Within those columns, it comes from this row only."""
    rank: float | None = None
    """Within those columns, it comes from the cells of this rank only."""
    formula: Expression | None = None
    """What it is the result of."""


@dataclass(frozen=True, eq=False)
class Number(Expression):
    """It is written in full, so round it first."""

    amount: float
    origin: Origin | None = None

    def value(self, given: Values) -> Any:
        return given.get(self, self.amount)


@dataclass(frozen=True, eq=False)
class Operation(Expression):
    sign: str
    operands: tuple[Expression, ...]

    @property
    def parts(self) -> tuple[Expression, ...]:
        return self.operands

    def value(self, given: Values) -> Any:
        if self in given:
            return given[self]
        if len(self.operands) == 1:
            return _ARITHMETIC[self.sign](self.operands[0].value(given))
        left, right = self.operands
        return _ARITHMETIC[self.sign](left.value(given), right.value(given))


@dataclass(frozen=True, eq=False)
class Named(Expression):
    """A step whose value someone working by hand would write down."""

    name: str
    inner: Expression

    @property
    def parts(self) -> tuple[Expression, ...]:
        return (self.inner,)

    def value(self, given: Values) -> Any:
        return given[self] if self in given else self.inner.value(given)


_ARITHMETIC: dict[str, Callable[..., Any]] = {
    "+": operator.add,
    "−": operator.sub,
    "×": operator.mul,
    "/": operator.truediv,
    "÷": operator.truediv,
    "^": operator.pow,
    "√": np.sqrt,
    "||": abs,
    "Σ": lambda terms: np.add.reduce(terms, axis=-1),
}
ELLIPSIS = Symbol("…", r"\cdots")


def expression(term: Term) -> Expression:
    return term if isinstance(term, Expression) else Number(term)


def operation(sign: str, *operands: Term) -> Operation:
    return Operation(sign, tuple(map(expression, operands)))


def root(term: Term) -> Operation:
    return operation("√", term)


def size(term: Term) -> Operation:
    """The absolute value."""
    return operation("||", term)


def total(term: Term) -> Operation:
    """The sum over the methods."""
    return operation("Σ", term)


def divided(top: Term, bottom: Term) -> Operation:
    """A division that is written on one line, where `/` is written as a fraction."""
    return operation("÷", top, bottom)


class Words(Symbol):
    """Our own words inside a formula. Users' text goes in a formula's label instead."""


def words(text: str) -> Words:
    return Words(text, rf"\text{{{text}}}")


def added(terms: Sequence[Term], most: int = 6) -> Expression:
    """A sum written out, with its middle left out if it is long."""
    first, *rest = terms if len(terms) <= most else [*terms[: most - 2], ELLIPSIS, terms[-1]]
    return reduce(operator.add, map(expression, rest), expression(first))


class Statement(NamedTuple):
    """A chain such as a = b < c. `links` are the signs, each with the term that follows it."""

    first: Expression
    links: tuple[tuple[str, Expression], ...] = ()

    def then(self, sign: str, term: Term) -> "Statement":
        return Statement(self.first, (*self.links, (sign, expression(term))))

    def unsolved(self) -> "Statement":
        """Without its last term, which is the result."""
        return Statement(self.first, self.links[:-1])


def equal(first: Term, *others: Term) -> Statement:
    return Statement(expression(first), tuple(("=", expression(other)) for other in others))
