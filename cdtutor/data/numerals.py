"""One number as people write it, for files, the grid and the marker. Nothing is evaluated."""

import math
import re
import unicodedata
from typing import NamedTuple

PATTERN = (
    r"(?P<sign>[-+]?)(?P<digits>[.,]?\d(?:[\d.,]|[ '](?=\d{3}(?!\d)))*|inf(?:init[ey])?|∞)"
    r"(?:(?:e| ?[x*] ?10 ?\^) ?[({]?(?P<power>[-+]?\d{1,4})[)}]?)? ?(?P<percent>%)?"
)
"""A numeral in its one spelling. A table's cell may follow it with a spread."""

_NUMERAL = re.compile(PATTERN, re.ASCII)
_FRACTION = re.compile(r"(-?)(?:(\d+) )?([\d.,]+) ?/ ?(√|sqrt)?\(?([\d.,]+)\)?", re.ASCII)
_GROUPED = re.compile(r"[1-9]\d{0,2}([.,' ])\d{3}(?:\1\d{3})*")
_SIGNS = str.maketrans("−–—‐‑’×·⋅÷⁄", "-----'***//")


class Written(NamedTuple):
    """A number's value if the decimal mark is a point, and if it is a comma; None if it cannot."""

    with_point: float | None
    with_comma: float | None
    is_percent: bool = False
    digits: str = ""
    """As they stand before any power of ten. An exact value, such as a fraction, has none."""
    power: int = 0

    def slack(self, mark: str) -> float:
        """How far the truth may lie from the value, if it was rounded to the digits written."""
        decimals = len(self.digits.partition(mark)[2])
        return float(f"5e{self.power - decimals - 1}") if self.digits else 0.0


def one_spelling(text: str) -> str:
    """Lower case, single spaces, and one character for each sign: 10⁻³ becomes 10^-3."""
    if not text.isascii():
        text = re.sub("[⁰¹²³⁴-⁹⁻⁺]+", r"^\g<0>", text)
        text = re.sub("[¼-¾⅐-⅞]", r" \g<0>", text)
        text = unicodedata.normalize("NFKC", text).translate(_SIGNS)
    return " ".join(text.lower().split())


def read_numeral(text: str, form: re.Pattern[str] = _NUMERAL) -> Written | None:
    """The number that a text in its one spelling holds. `form` is a pattern around `PATTERN`."""
    match = form.fullmatch(text)
    if not match:
        return None
    sign, digits, power, percent = match.groups()
    if digits[0] in "i∞":
        return Written(float(sign + "inf"), float(sign + "inf"))
    point, comma = (
        None if plain is None else float(f"{sign}{plain}e{power or 0}")
        for plain in (_ungrouped(digits, ".", not power), _ungrouped(digits, ",", not power))
    )
    if point is None and comma is None:
        return None
    return Written(point, comma, bool(percent), digits, int(power or 0))


def read_fraction(text: str) -> Written | None:
    """Such as 5/4, 1 1/4 or 3.31/√2. In a table these would be dates, or two measures."""
    match = _FRACTION.fullmatch(text)
    if not match:
        return None
    sign, whole, top, root, bottom = match.groups()
    above, below = (_ungrouped(part.replace(",", "."), ".", False) for part in (top, bottom))
    if not (above and below and above.strip(".") and below.strip("0.")):
        return None
    divisor = math.sqrt(float(below)) if root else float(below)
    value = (-1 if sign else 1) * (float(whole or 0) + float(above) / divisor)
    return Written(value, value)


def _ungrouped(digits: str, mark: str, may_group: bool) -> str | None:
    whole, _, fraction = digits.partition(mark)
    if fraction and not fraction.isdigit():
        return None
    if whole and not whole.isdigit():
        grouped = _GROUPED.fullmatch(whole) if may_group else None
        if not grouped:
            return None
        whole = whole.replace(grouped[1], "")
    # "1." is how numpy prints a float, but "1," is an item in a list.
    return None if digits.endswith(",") else f"{whole}.{fraction}"
