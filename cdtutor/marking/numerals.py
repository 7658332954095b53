"""Numbers as people type them. Nothing here is evaluated as code."""

import math
import re
import unicodedata
from decimal import Decimal
from functools import lru_cache
from numbers import Real
from typing import NamedTuple

from cdtutor.errors import shown

LONGEST_NUMERAL = 120

_NUMERIC = (str, float, Decimal, Real)
_UNSIGNED = r"(?:\d+\.?\d*|\.\d+)"
_DECIMAL = re.compile(
    rf"(?P<digits>[-+]?{_UNSIGNED})(?:(?:e|[x*] ?10 ?\^) ?[({{]?(?P<power>[-+]?\d{{1,4}})[)}}]?)?"
)
_FRACTION = re.compile(rf"(-?)(?:(\d+) )?({_UNSIGNED})/(√|sqrt)?\(?({_UNSIGNED})\)?")
_NAME = re.compile(r"^(?:[^\W\d][\w^ -]*(?:\(\d+(?:, ?\d+)?\))? ?)?[=≈~] ?")
_BOUNDS = re.compile(r"(?:([^<>]+?)<=?(?=p))?(?:p(?:[ _-]?value)?)?(?:([<>])=?([^<>]+))?")
_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}(,\d{3})+(\.\d*)?")
_SPELLINGS = str.maketrans(
    dict.fromkeys("−–—‐", "-") | dict.fromkeys("×·⋅", "*") | dict.fromkeys("÷⁄", "/")
    | {"≤": "<", "≥": ">"}
)  # fmt: skip


class Unreadable(ValueError):
    """An answer that cannot be read. That is not a wrong answer."""


class Numeral(NamedTuple):
    """A number, and how far the truth may lie from it if it was rounded to the digits given."""

    value: float
    slack: float = 0.0


class Bounds(NamedTuple):
    """A p-value as a table gives it: only as lying between two others."""

    low: float
    high: float


def read_number(answer: object, near: float = 1.0) -> Numeral:
    """One number. Whether 1,250 is above a thousand or below two is settled by `near`."""
    if type(answer) is int and abs(answer) < 10**15:
        return Numeral(float(answer), 0.5)
    if isinstance(answer, bool) or not isinstance(answer, _NUMERIC):
        raise Unreadable(f"{shown(answer)} is not a number.")
    if isinstance(answer, int):
        raise Unreadable("That number has too many digits.")
    text = str(answer)
    numeral = None
    if len(text) <= LONGEST_NUMERAL:
        numeral = _decimal(text) or _numeral(_with_point(_NAME.sub("", _tidy(text)), near))
    if numeral is None:
        raise Unreadable(
            f"{shown(answer)} cannot be read as a number. Write it like 1.25 or 1,25 or 5/4."
        )
    return numeral


def read_probability(answer: object) -> Numeral | Bounds:
    """A number, a percentage, or bounds such as "< 0.001" and "0.01 < p < 0.05"."""
    if not isinstance(answer, str) or len(answer) > LONGEST_NUMERAL:
        return read_number(answer)
    match = _BOUNDS.fullmatch(_tidy(answer))
    if not match or not (match[1] or match[2]) or (match[1] and match[2] == ">"):
        return _share(answer)
    low, high = _share(match[1]).value if match[1] else 0.0, 1.0
    if match[2] == "<":
        high = _share(match[3]).value
    elif match[2] == ">":
        low = _share(match[3]).value
    if low >= high:
        raise Unreadable(f"No probability lies within {shown(answer)}.")
    return Bounds(low, high)


def _share(text: str) -> Numeral:
    if not text.rstrip().endswith("%"):
        return read_number(text)
    value, slack = read_number(text.rstrip()[:-1])
    return Numeral(value / 100, slack / 100)


def _tidy(text: str) -> str:
    """One spelling for each sign, and spaces only where they carry meaning, as in 1 1/4."""
    text = re.sub("[⁰¹²³⁴-⁹⁻⁺]+", r"^\g<0>", text)
    text = re.sub("[¼-¾⅐-⅞]", r" \g<0>", text)
    text = unicodedata.normalize("NFKC", text).translate(_SPELLINGS).lower()
    return re.sub(r"(?<!\d) | (?!\d)", "", " ".join(text.split()))


def _with_point(text: str, near: float) -> str:
    if _THOUSANDS.fullmatch(text):
        whole = text.replace(",", "")
        if "." in text or text.count(",") > 1 or abs(float(whole)) < 30 * abs(near):
            return whole
    return text.replace(",", ".")


def _numeral(text: str) -> Numeral | None:
    if text in ("inf", "infinite", "infinity", "∞"):
        return Numeral(math.inf)
    if fraction := _FRACTION.fullmatch(text):
        sign, whole, top, root, bottom = fraction.groups()
        divisor = math.sqrt(float(bottom)) if root else float(bottom)
        if not divisor:
            return None
        return Numeral((-1 if sign else 1) * (float(whole or 0) + float(top) / divisor))
    return _decimal("1*" + text if text.startswith("10^") else text)


@lru_cache(maxsize=1024)  # A table of ranks repeats a few numerals many times.
def _decimal(text: str) -> Numeral | None:
    match = _DECIMAL.fullmatch(text)
    if not match:
        return None
    digits, power = match["digits"], int(match["power"] or 0)
    value, slack = (
        float(f"{digits}e{power}"),
        float(f"5e{power - len(digits.partition('.')[2]) - 1}"),
    )
    return Numeral(value, slack) if max(abs(value), slack) < 1e100 else None
