"""Numbers as people type them. Nothing here is evaluated as code."""

import re
from decimal import Decimal
from functools import lru_cache
from numbers import Real
from typing import NamedTuple

from cdtutor.data.numerals import one_spelling, read_fraction, read_numeral
from cdtutor.errors import shown
from cdtutor.marking.answers.answer import Unreadable

LONGEST_NUMERAL = 120

_NUMERIC = (str, float, Decimal, Real)
_NAME = re.compile(r"^(?:[^\W\d][\w^ -]*(?:\(\d+(?:, ?\d+)?\))? ?)?[=≈~] ?")
_BOUNDS = re.compile(r"(?:([^<>]+?)<=?(?=p))?(?:p(?:[ _-]?value)?)?(?:([<>])=?([^<>]+))?")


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
        numeral = _numeral(text, near if "," in text else 0.0)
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
    text = one_spelling(text).replace("≤", "<").replace("≥", ">")
    return re.sub(r"(?<!\d) | (?!\d)", "", text)


@lru_cache(maxsize=1024)  # A table of ranks repeats a few numerals many times.
def _numeral(text: str, near: float) -> Numeral | None:
    text = _NAME.sub("", _tidy(text))
    text = "1*" + text if text.startswith("10^") else text
    written = read_numeral(text) or read_fraction(text)
    if written is None or written.is_percent:
        return None
    value, mark = written.with_point, "."
    is_too_large = value is not None and "," in text and abs(value) >= 30 * abs(near)
    if value is None or (is_too_large and written.with_comma is not None):
        value, mark = written.with_comma, ","
    assert value is not None
    slack = written.slack(mark)
    return None if written.digits and max(abs(value), slack) >= 1e100 else Numeral(value, slack)
