"""A formula with a table's numbers put in, so that each line follows from the one before."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from cdtutor.formulas.expression import (
    Expression,
    Named,
    Number,
    Operation,
    Origin,
    Statement,
    Symbol,
    Values,
    added,
    equal,
)
from cdtutor.rounding import rounded

_MOST_DECIMALS = 7
_TERMS_SHOWN = 5


def worked(
    name: Expression, formula: Expression, values: Values, decimals: int = 3, leeway: int = 1
) -> Statement:
    """name = the numbers put in = each named step worked out = the result.

    The numbers get as many decimals as it takes for a calculator to agree with every line, to
    within `leeway` in the last digit. Where that digit is out, the sign is ≈.
    """
    result = rounded(formula.value(values), decimals)
    for digits in range(decimals, _MOST_DECIMALS):
        written = {symbol: _written(value, digits) for symbol, value in values.items()}
        steps = {step: _written(step.value(written), digits + 1) for step in _steps(formula)}
        miss = abs(rounded(formula.value(written | steps), decimals) - result)
        if miss < (leeway + 0.5) * 10.0**-decimals:
            break
    lines = [put_in(formula, written)]
    if steps:
        lines.append(put_in(formula, written | steps))
    return equal(name, *lines).then(
        "≈" if miss else "=", Number(result, Origin(name, formula=formula))
    )


def put_in(formula: Expression, values: Values, method: int | None = None) -> Expression:
    """The formula with numbers for the parts that have values, and its sums written out."""
    if formula in values:
        value = values[formula]
        if method is not None and np.ndim(value):
            return Number(float(value[method]), Origin(formula, (method,)))
        return Number(float(value), Origin(formula))
    match formula:
        case Named(_, inner):
            return put_in(inner, values, method)
        case Operation("Σ", (term,)):
            count = len(term.value(values))
            # `added` leaves out the middle of a long sum, so that need not be built.
            shown = [*range(min(count - 1, _TERMS_SHOWN)), count - 1]
            return added([put_in(term, values, m) for m in shown], _TERMS_SHOWN)
        case Operation("+" | "−", (Symbol() as count, Number(1))) if count in values:
            return Number(formula.value(values), Origin(formula))  # Nobody writes 4 + 1.
        case Operation(sign, operands):
            return Operation(sign, tuple(put_in(part, values, method) for part in operands))
    return formula


def _steps(formula: Expression) -> Iterator[Named]:
    """The outermost named steps."""
    for part in formula.parts:
        yield from [part] if isinstance(part, Named) else _steps(part)


def _written(value: Any, decimals: int) -> Any:
    """A small factor keeps as many digits as one just below 1 would."""
    if np.ndim(value):
        return np.round(value * (1 + 1e-15), decimals)
    zeros = -1 - math.floor(math.log10(abs(value))) if 0 < abs(value) < 0.1 else 0
    return rounded(value, decimals + zeros)
