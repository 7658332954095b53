"""Answers with several parts: a row of numbers, a table of ranks, a decision, pairs and groups."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from cdtutor.arrays import Floats
from cdtutor.data.names import clean_name, find_method
from cdtutor.data.table import is_row
from cdtutor.errors import InputError, listed, shown
from cdtutor.marking.numerals import Unreadable, read_number
from cdtutor.typeset.numbers import counted

Sets: TypeAlias = frozenset[frozenset[int]]
"""Pairs or groups, each as a set of columns."""

LONGEST_TEXT = 200_000

_NONE = re.compile(r"none|no (pairs?|groups?)( differs?)?|[-–—∅]|\{\}|\[\]")
_YES = re.compile(r"y|yes|true|significant|reject(ed)?( .*)?")
_NO = re.compile(
    r"n|no|false|not significant|retain(ed)?( .*)?|"
    r"(not|do not|don['’]t|cannot|fail(ed)? to) reject(ed)?( .*)?"
)


class Cells(NamedTuple):
    """Numbers in a row or a table, with each one's rounding slack. A blank is NaN."""

    value: Floats
    slack: Floats


def read_row(answer: Any, methods: tuple[str, ...], near: float = 1.0) -> Cells:
    """One number for each method: a list, {method: number}, or a line of text."""
    value, slack = np.array(_row(answer, methods, near)).T
    return Cells(value, slack)


def read_rows(answer: Any, methods: tuple[str, ...], counts: Sequence[int]) -> Cells:
    """A table with one of the given numbers of rows: rows, {method: column}, or lines of text."""
    if hasattr(answer, "columns") and hasattr(answer, "to_numpy"):
        named = sorted(map(clean_name, answer.columns)) == sorted(methods)
        answer = {m: list(answer[m]) for m in answer.columns} if named else answer.to_numpy()
    if isinstance(answer, str):
        answer = answer.strip().splitlines()
    if isinstance(answer, Mapping):
        columns = _by_method(answer, methods)
        if not all(map(is_row, columns)) or len(set(map(len, columns))) > 1:
            raise Unreadable("Give each method a column of ranks, all of one length.")
        answer = list(zip(*columns, strict=True))
    if not is_row(answer):
        raise Unreadable(f"Give the ranks as a list of rows, not {shown(answer)}.")
    if len(answer) not in counts:
        found = counted(len(answer), "row")
        raise Unreadable(f"There should be a row for each of {counts[0]:,} datasets, not {found}.")
    if isinstance(answer, np.ndarray) and answer.dtype.kind in "iuf":
        if answer.shape[1:] == (len(methods),) and not np.isinf(answer).any():
            return Cells(answer.astype(float), np.zeros(answer.shape))
        answer = answer.tolist()
    rows = []
    for number, row in enumerate(answer, 1):
        try:
            rows.append(_row(row, methods, 1.0))
        except Unreadable as problem:
            raise Unreadable(f"Row {number}: {problem}") from None
    cells = np.array([number for row in rows for cell in row for number in cell])
    cells = cells.reshape(len(rows), -1, 2)
    return Cells(cells[..., 0], cells[..., 1])


def read_degrees(answer: Any) -> tuple[float, ...]:
    """One number for χ², or two for F."""
    if isinstance(answer, str):
        answer = re.split(r"\s*(?:[,;]|and)\s*", answer.strip("()[] "), maxsplit=2)
    parts = list(answer) if is_row(answer) else [answer]
    if not 1 <= len(parts) <= 2:
        raise Unreadable("Give one number for χ², or two for F.")
    return tuple(read_number(part).value for part in parts)


def read_decision(answer: object) -> bool:
    """Whether the null hypothesis is rejected."""
    words = " ".join(str(answer).lower().split()).rstrip(".")
    if _YES.fullmatch(words) or _NO.fullmatch(words):
        return bool(_YES.fullmatch(words))
    raise Unreadable(f'{shown(answer)} cannot be read. Write "reject" or "do not reject".')


def read_pairs(answer: Any, methods: tuple[str, ...]) -> Sets:
    """Pairs in either order, as [("A", "C")], ["A–C"] or "AC, AD"."""
    pairs = _read_sets(answer, methods, pairs=True)
    for pair in pairs:
        if len(pair) != 2:
            raise Unreadable(
                f"A pair is two methods, not {listed(methods[m] for m in sorted(pair))}. "
                f'Write pairs like "{methods[0]}–{methods[1]}", with commas between, or "none".'
            )
    return pairs


def read_groups(answer: Any, methods: tuple[str, ...]) -> Sets:
    """Groups, as [["A", "B"]] or "{A, B} {B, C}". A method listed alone is in no group."""
    return frozenset(group for group in _read_sets(answer, methods, pairs=False) if len(group) > 1)


def _row(answer: Any, methods: tuple[str, ...], near: float) -> list[tuple[float, float]]:
    if hasattr(answer, "to_dict") and list(answer.to_dict()) != list(range(len(answer))):
        answer = answer.to_dict()
    if isinstance(answer, str):
        answer = _split(answer[:LONGEST_TEXT], len(methods))
    elif isinstance(answer, Mapping):
        answer = _by_method(answer, methods)
    if not is_row(answer):
        raise Unreadable(f"Give one number for each method, as a list, not {shown(answer)}.")
    if len(answer) != len(methods):
        found = counted(len(answer), "number")
        raise Unreadable(f"There should be one for each of {len(methods)} methods, not {found}.")
    cells = []
    for method, cell in zip(methods, answer, strict=True):
        try:
            numeral = (math.nan, 0.0) if _is_blank(cell) else read_number(cell, near)
            if math.isinf(numeral[0]):
                raise Unreadable(f"{shown(cell)} is not a finite number.")
        except Unreadable as problem:
            raise Unreadable(f"For {method}, {problem}") from None
        cells.append(numeral)
    return cells


def _is_blank(cell: object) -> bool:
    if isinstance(cell, str):
        return not cell.strip()
    return cell is None or (isinstance(cell, float) and math.isnan(cell))


def _split(text: str, count: int) -> list[str]:
    """A comma is a decimal sign where spaces or semicolons give the right count without it."""
    text = text.strip().strip("()[]")
    parts = re.split(r"\s*;\s*|,?\s+", text)
    return parts if len(parts) == count or ";" in text else re.split(r"\s*,\s*|\s+", text)


def _by_method(answer: Mapping[object, Any], methods: tuple[str, ...]) -> list[Any]:
    given = {_column(name, methods): value for name, value in answer.items()}
    return [given.get(column) for column in range(len(methods))]


def _column(name: object, methods: tuple[str, ...]) -> int:
    if isinstance(name, str) and name in methods:
        return methods.index(name)
    alike = [m for m in methods if m.lower() == clean_name(name).lower()]
    try:
        return find_method(methods, alike[0] if len(alike) == 1 else name)
    except InputError as error:
        raise Unreadable(str(error)) from None


def _read_sets(answer: Any, methods: tuple[str, ...], pairs: bool) -> Sets:
    if isinstance(answer, str):
        found = _sets_in_text(answer, methods, pairs)
    elif isinstance(answer, Iterable) and not isinstance(answer, Mapping | bytes):
        items = list(answer)
        if items and all(isinstance(item, str) and item in methods for item in items):
            items = [items]
        found = []
        for item in items:
            if isinstance(item, str):
                found += _sets_in_text(item, methods, pairs)
            elif isinstance(item, Iterable):
                found.append([_column(name, methods) for name in item])
            else:
                raise Unreadable(f"{shown(item)} is not a list of methods' names.")
    else:
        raise Unreadable(f'Give a list of methods\' names, or "none", not {shown(answer)}.')
    for members in found:
        if len(set(members)) < len(members):
            twice = methods[max(members, key=members.count)]
            noun = "pair" if pairs else "group"
            raise Unreadable(f"{twice} is twice in one {noun}. Put a semicolon between {noun}s.")
    return frozenset(frozenset(members) for members in found if members)


def _sets_in_text(text: str, methods: tuple[str, ...], pairs: bool) -> list[list[int]]:
    """Find the names. The closest kind of gap between them joins, and any wider kind divides."""
    if _NONE.fullmatch(text.strip().lower().rstrip(".")) and text.strip() not in methods:
        return []
    if len(text) > LONGEST_TEXT:
        raise Unreadable(f"That is longer than the limit of {LONGEST_TEXT:,} characters.")
    names = "|".join(map(re.escape, sorted(methods, key=len, reverse=True)))
    joining = r"(?<=\s)(?:and|vs\.?|versus)(?=\s)"
    columns: list[int] = []
    gaps = [""]
    for link, name, other in re.findall(rf"({joining})|((?i:{names}))|(\w+|\W)", text):
        if name:
            columns.append(_column(name, methods))
            gaps.append("")
        elif other[:1].isalnum():
            _column(other, methods)
        else:
            gaps[-1] += other or ("-" if link != "and" else " " if pairs else ",")
    if not columns:
        raise Unreadable('No method is named. If there are none to list, write "none".')
    opposite = r"(?<![!/<>=])=(?!/)|[≈~]" if pairs else r"≠|[!/]="
    if sign := re.search(opposite, " ".join(gaps[1:-1])):
        wanted = "the pairs that differ" if pairs else "the methods that are not separated"
        raise Unreadable(f"{shown(sign[0])} says the opposite of what is asked. List {wanted}.")
    widths = list(map(_width, gaps[1:-1]))
    found = [[columns[0]]]
    closest = min([*widths, 2])
    for width, column in zip(widths, columns[1:], strict=True):
        if width > closest:
            found.append([])
        found[-1].append(column)
    return found


def _width(gap: str) -> int:
    if re.search(r"[;|\n(){}\[\]]", gap):
        return 3
    return 2 if "," in gap else 1 if gap.isspace() else 0
