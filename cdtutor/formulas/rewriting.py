"""One formula made from another, as a misremembered one is."""

from collections.abc import Hashable, Mapping, Sequence
from functools import reduce
from operator import mul

from cdtutor.formulas.expression import Expression, Named, Number, Operation, Term, expression, root


def rewritten(
    formula: Expression, changes: Mapping[Expression, Term], within: str | None = None
) -> Expression:
    """With each part that reads as a key changed: everywhere, or within the step of that name."""
    by_shape = {_shape(old): expression(new) for old, new in changes.items()}

    def rewrite(part: Expression, is_inside: bool) -> Expression:
        if is_inside and _shape(part) in by_shape:
            return by_shape[_shape(part)]
        match part:
            case Named(name, inner):
                return Named(name, rewrite(inner, is_inside or name == within))
            case Operation(sign, operands):
                return Operation(sign, tuple(rewrite(operand, is_inside) for operand in operands))
        return part

    return rewrite(formula, within is None)


def reads_as(first: Expression, second: Expression) -> bool:
    return _shape(first) == _shape(second)


def step_named(formula: Expression, name: str) -> Named:
    return next(part for part in formula.walk() if isinstance(part, Named) and part.name == name)


def _shape(part: Expression) -> Hashable:
    match part:
        case Number(amount):
            return amount
        case Named(name, inner):
            return name, _shape(inner)
        case Operation(sign, operands):
            return sign, *map(_shape, operands)
    return part


def roots_apart(formula: Expression, alone: Expression) -> list[Expression]:
    """The formula, and the same with its root split in two: as √a/√b, or with `alone` apart."""
    whole = step_named(formula, "root")
    factors = _factors(whole.inner.parts[0])
    below = [factor for factor in factors if not factor[1]]
    forms = [formula]
    for apart in filter(None, (below, [factor for factor in factors if factor[0] is alone])):
        left = root(_product([factor for factor in factors if factor not in apart]))
        right = root(_product([(part, True) for part, _ in apart]))
        forms.append(rewritten(formula, {whole: left * right if apart[0][1] else left / right}))
    return forms


def _factors(part: Expression, is_above: bool = True) -> list[tuple[Expression, bool]]:
    match part:
        case Named(_, inner):
            return _factors(inner, is_above)
        case Operation("×" | "/" as sign, (left, right)):
            return _factors(left, is_above) + _factors(right, is_above == (sign == "×"))
    return [(part, is_above)]


def _product(factors: Sequence[tuple[Expression, bool]]) -> Expression:
    above, below = ([part for part, side in factors if side == way] for way in (True, False))
    top: Expression = reduce(mul, above)
    return top / reduce(mul, below) if below else top
