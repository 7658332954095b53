"""Formulas as LaTeX, as MathML and as one line of plain text."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import NamedTuple

from cdtutor.formulas.expression import (
    Expression,
    Named,
    Number,
    Operation,
    Origin,
    Statement,
    Symbol,
)
from cdtutor.typeset.numbers import SUPERSCRIPT, scientific, significant

# How tightly a part holds together. It gets brackets in a place that calls for more.
_SUM, _PRODUCT, _POWER, _ATOM = range(4)
_DIGITS = 12
_STAND_IN = "777"


class _Form(NamedTuple):
    """How an operation is written, how tightly it holds, and what each operand's place needs."""

    template: str
    holds: int
    needs: tuple[int, ...]


class _Script(NamedTuple):
    forms: Mapping[str, _Form]
    brackets: str
    symbol: Callable[[Symbol], str]
    number: Callable[[Number], str]


def _latex_number(number: Number) -> str:
    digits, exponent = scientific(number.amount, _DIGITS)
    if exponent is not None:
        return rf"{digits} \times 10^{{{exponent}}}"
    return {"inf": r"\infty", "-inf": r"-\infty"}.get(digits, digits)


_TEXT = _Script(
    {
        "+": _Form("{} + {}", _SUM, (_SUM, _SUM)),
        "−": _Form("{} − {}", _SUM, (_SUM, _PRODUCT)),
        "×": _Form("{} × {}", _PRODUCT, (_PRODUCT, _PRODUCT)),
        "": _Form("{}{}", _PRODUCT, (_PRODUCT, _PRODUCT)),
        "/": _Form("{} / {}", _PRODUCT, (_PRODUCT, _POWER)),
        "÷": _Form("{} ÷ {}", _PRODUCT, (_PRODUCT, _POWER)),
        "^": _Form("{}^{}", _POWER, (_ATOM, _ATOM)),
        "√": _Form("√{}", _POWER, (_ATOM,)),
        "||": _Form("|{}|", _ATOM, (_SUM,)),
        "Σ": _Form("Σ{}", _PRODUCT, (_POWER,)),
    },
    "({})",
    lambda symbol: symbol.text,
    lambda number: significant(number.amount, _DIGITS),
)
_LATEX = _Script(
    {
        "+": _Form("{} + {}", _SUM, (_SUM, _SUM)),
        "−": _Form("{} - {}", _SUM, (_SUM, _PRODUCT)),
        "×": _Form(r"{} \times {}", _PRODUCT, (_PRODUCT, _PRODUCT)),
        "": _Form("{}{}", _PRODUCT, (_PRODUCT, _PRODUCT)),
        "/": _Form(r"\frac{{{}}}{{{}}}", _POWER, (_SUM, _SUM)),
        "÷": _Form(r"{} \div {}", _PRODUCT, (_PRODUCT, _POWER)),
        "^": _Form("{}^{{{}}}", _POWER, (_ATOM, _SUM)),
        "√": _Form(r"\sqrt{{{}}}", _POWER, (_SUM,)),
        "||": _Form(r"\left|{}\right|", _ATOM, (_SUM,)),
        "Σ": _Form(r"\sum {}", _PRODUCT, (_POWER,)),
    },
    r"\left({}\right)",
    lambda symbol: symbol.latex or symbol.text,
    _latex_number,
)
_LATEX_SIGNS = {"≥": r"\ge", "≤": r"\le", "≈": r"\approx"}


def as_text(statement: Statement) -> str:
    return " ".join(_pieces(statement, _TEXT, {}))


def as_latex(statement: Statement) -> str:
    return " ".join(_pieces(statement, _LATEX, _LATEX_SIGNS))


def as_mathml(
    statement: Statement, attributes: Callable[[Origin, float], str] | None = None
) -> str:
    """One `<math>` for each link, since browsers do not wrap MathML.

    Each shape is converted once, with a stand-in for every number: edits change only those.
    `attributes` gives those of each number that has an origin, from that and its amount.
    """
    numbers: list[str] = []

    def stand_in(number: Number) -> str:
        written, origin = _latex_number(number), number.origin
        if not _is_plain(number.amount):
            return written
        if origin is None and any(link == ("=", number) for link in statement.links):
            origin = Origin(statement.first)
        numbers.extend(
            [attributes(origin, number.amount) if attributes and origin else "", written]
        )
        return _STAND_IN

    pieces = _pieces(statement, _LATEX._replace(number=stand_in), _LATEX_SIGNS)
    if isinstance(statement.first, Symbol):  # It would look lost on a line of its own.
        pieces[:2] = [" ".join(pieces[:2])]
    return "".join(map(_mathml_template, pieces)).format(*numbers)


@lru_cache(maxsize=512)
def _mathml_template(latex: str) -> str:
    from latex2mathml.converter import convert

    markup = convert(latex).replace("{", "{{").replace("}", "}}")
    markup = markup.replace(' display="inline"', ' displaystyle="true"')
    return markup.replace(f"<mn>{_STAND_IN}</mn>", "<mn{}>{}</mn>")


def _pieces(statement: Statement, script: _Script, signs: Mapping[str, str]) -> list[str]:
    first = _write(statement.first, script)
    links = (f"{signs.get(sign, sign)} {_write(term, script)}" for sign, term in statement.links)
    return [first, *links]


def _write(part: Expression, script: _Script, needs: int = _SUM) -> str:
    match part:
        case Named(_, inner):
            return _write(inner, script, needs)
        case Symbol():
            return script.symbol(part)
        case Number(amount):
            written, holds = script.number(part), _ATOM if _is_plain(amount) else _SUM
        case Operation("^", (base, Number(power))) if script is _TEXT:
            written, holds = (
                _write(base, script, _ATOM) + f"{power:g}".translate(SUPERSCRIPT),
                _POWER,
            )
        case _:
            assert isinstance(part, Operation)
            template, holds, places = script.forms["" if _needs_no_sign(part) else part.sign]
            operands = zip(part.operands, places, strict=True)
            written = template.format(*[_write(o, script, place) for o, place in operands])
    return written if holds >= needs else script.brackets.format(written)


def _is_plain(amount: float) -> bool:
    """Whether it is written with nothing but digits and a point."""
    return amount == 0 or 1e-4 <= amount < 10**_DIGITS


def _needs_no_sign(part: Operation) -> bool:
    """Letters are multiplied by standing side by side, as in 12N and k(k + 1)."""
    if part.sign != "×":
        return False
    left, right = (operand.walk() for operand in part.operands)
    has_fraction = any(isinstance(p, Operation) and p.sign == "/" for p in left)
    return not has_fraction and type(next(right)) is Symbol
