"""How numbers are written, in text and in formulas."""

import math

from cdtutor.rounding import fixed

SMALLEST_P = 1e-300
"""Below this a float loses digits, so a p-value is given as a bound."""

SUPERSCRIPT = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")


def number(value: float, decimals: int = 3) -> str:
    """Rounded, without trailing zeros; a small value keeps two significant digits."""
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    if 0 < abs(value) < 10.0 ** (1 - decimals):
        return significant(value, 2)
    text = fixed(value, decimals)
    return (text.rstrip("0").rstrip(".") if decimals else text).replace("-", "−")


def scientific(value: float, digits: int) -> tuple[str, int | None]:
    """The leading digits, and the power of ten if the value is very large or small."""
    leading, _, exponent = f"{value + 0.0:.{digits}g}".partition("e")
    return leading, int(exponent) if exponent else None


def significant(value: float, digits: int = 3) -> str:
    """To so many significant digits, as 0.0118 or 1.02×10⁻¹⁰."""
    if math.isinf(value):
        return number(value)
    leading, exponent = scientific(value, digits)
    power = "" if exponent is None else f"×10{str(exponent).translate(SUPERSCRIPT)}"
    return leading.replace("-", "−") + power


def score(value: float, decimals: int | None = None) -> str:
    """A score as it was given, less any rounding noise; or to so many decimals."""
    if decimals is None or math.isinf(value):
        return significant(value, 10)
    return fixed(value, decimals).replace("-", "−")


def p_value(p: float, alpha: float | None = None) -> str:
    """Never 0, and with enough digits to show which side of α it lies on."""
    if p < SMALLEST_P:
        return "< 10⁻³⁰⁰"
    digits = 3
    while alpha is not None and digits < 10 and (float(f"{p:.{digits}g}") <= alpha) != (p <= alpha):
        digits += 1
    return significant(p, digits)


def p_equals(p: float, alpha: float | None = None) -> str:
    """Written as "p = 0.0118", or as a bound."""
    return f"p {'' if p < SMALLEST_P else '= '}{p_value(p, alpha)}"


def decimals_apart(a: float, b: float) -> int:
    """Three decimals, or as many as it takes to show that two values are not the same."""
    return next((d for d in range(3, 10) if fixed(a, d) != fixed(b, d)), 3)


def percent(share: float, decimals: int = 1) -> str:
    """A share, as 57.7%."""
    return f"{number(100 * share, decimals) if share >= 0.01 else significant(100 * share, 2)}%"


def counted(count: int, noun: str) -> str:
    """As "1 pair" or "6 pairs"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
