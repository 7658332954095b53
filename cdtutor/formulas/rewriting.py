"""One formula made from another, as a misremembered one is."""

from collections.abc import Hashable, Mapping

from cdtutor.formulas.expression import Expression, Named, Number, Operation, Term, expression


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
