"""Telling a header from a title and from a row of results, and reading it."""

import re

from cdtutor.data.headings import DATASET_LIKE, INDEX, METHOD, RUN
from cdtutor.errors import Choice, listed
from cdtutor.reading.files.grid import carried_on, label
from cdtutor.reading.files.request import ask
from cdtutor.reading.numerals import is_number, read_numeral, rough_value

Row = list[str]

_PART = r"'[^']*'|[\d.]+"
_TUPLE = re.compile(rf"\((?:(?:{_PART}), ){{1,5}}(?:{_PART})\)")
_UNIT = re.compile(r"[(\[].*[)\]]|[%↑↓]|m?s|sec|")


def filled(row: Row) -> list[str]:
    return [cell for cell in row if cell and not cell.isspace()]


def is_text(cell: str) -> bool:
    return read_numeral(cell) is None


def is_corner(cell: str) -> bool:
    return bool(cell.strip()) and any(cell in words for words in (DATASET_LIKE, METHOD, RUN))


def is_remark(row: Row, results: list[Row]) -> bool:
    """A title that has a comma in it, or a pair such as "Author, X", above a wider table."""
    used = max(j for j, cell in enumerate(row) if cell.strip()) + 1
    needed = max(len(filled(result)) for result in results[:5])
    return bool(row[0].strip()) and used <= 2 < needed - 1 and not is_corner(row[0])


def is_header(rows: list[Row], line: int, above: Row | None) -> bool:
    """Whether the first row that has a number in it is a row of headings all the same."""
    first, rest = rows[0], rows[1:6]
    has_no_name = not first[0].strip() and all(row[0].strip() for row in rest) and bool(rest)
    if above and _is_a_pivot_on_runs(above, first):
        return True
    if above and len(filled(above)) >= len(filled(first)) - has_no_name:
        return False
    corner = first[0].strip()
    if is_corner(corner) or corner.lower() == "name" or (corner and corner in INDEX):
        return True
    if has_no_name and (is_text(rest[0][0]) or rest[0][0] in ("0", "1") or above):
        return True
    if above or not rest:
        return False
    pairs = list(zip(first, rest[0], strict=False))
    texts = sum(is_text(cell) and is_number(beneath) for cell, beneath in pairs)
    numbers = [cell.strip() for cell in first if is_number(cell)]
    if texts > len(numbers):
        return True
    beneath = [cell.strip() for row in rest for cell in row if is_number(cell)]
    stands_out = _look_like_settings(numbers, beneath)
    counts_from_zero = first == list(map(str, range(len(first))))  # pandas' default headings.
    if counts_from_zero and stands_out:
        return True
    if texts or stands_out or (counts_from_zero and "0" not in beneath):
        raise ask(
            f"Is row {line:,} ({listed(map(str.strip, first), 5)}) a header, or a row of results?",
            "Say header=True or header=False.",
            [Choice("A header", {"header": True}), Choice("Results", {"header": False})],
        )
    return False


def _is_a_pivot_on_runs(upper: Row, lower: Row) -> bool:
    """Whether a row of methods stands over a row such as "seed, 0, 1, 0, 1"."""
    return upper[0] in METHOD and lower[0] in RUN and "".join(lower[1:]).isdigit()


def _look_like_settings(numbers: list[str], beneath: list[str]) -> bool:
    """Whether a row is rounder than the rows beneath, or ascends outside their range."""
    if len(set(numbers)) < max(2, len(numbers)) or not beneath:
        return False
    fine = sum(not re.fullmatch(r"\d+([.,][05])?", cell) for cell in beneath)
    if all(map(str.isdecimal, numbers)) and 2 * fine > len(beneath):
        return True
    values, below = list(map(rough_value, numbers)), list(map(rough_value, beneath))
    is_apart = max(values) < min(below) / 2 or min(values) / 2 > max(below)
    is_rounder = max(map(len, numbers)) < min(map(len, beneath))
    return values == sorted(values) and (is_apart or is_rounder)


def read_headings(above: list[Row], width: int) -> tuple[list[str], list[str]]:
    """Each column's heading and, under a header of several rows, its group."""
    levels = [[label(cell) for cell in row] + [""] * (width - len(row)) for row in above]
    if not levels:
        return [""] * width, []
    levels[-1:] = _untupled(levels[-1])
    lower = levels[-1]
    lower[0] = lower[0].removeprefix("# ") if lower[0][2:] in DATASET_LIKE else lower[0]
    if len(levels) == 1:
        return lower, []
    upper = levels[-2]
    if _is_a_pivot_on_runs(upper, lower):
        runs = zip(carried_on(upper[1:]), lower[1:], strict=True)
        return ["", *(f"{method} {lower[0]} {run}" for method, run in runs)], []
    if all(_UNIT.fullmatch(cell) for cell in lower[1:]):
        return upper, []
    tiers = zip(*(carried_on(level[1:]) for level in levels[:-1]), strict=True)
    spread = [" ".join(filter(None, names)) for names in tiers]
    groups = ["", *(group if name else "" for group, name in zip(spread, lower[1:], strict=True))]
    return [name or group for group, name in zip(upper, lower, strict=True)], groups


def tuple_parts(cell: str) -> list[str]:
    """The parts of a label such as ('acc', 'SVM'), which pandas writes for a MultiIndex."""
    if not _TUPLE.fullmatch(cell):
        return []
    return [part.strip("'") for part in re.findall(_PART, cell)]


def _untupled(row: Row) -> list[Row]:
    """One level for each part, if the headings are tuples."""
    # Numbers alone, as in (100, 50), are more likely a method's settings.
    parts = [tuple_parts(cell) if "'" in cell else [] for cell in row]
    depth = max(map(len, parts))
    if not depth:
        return [row]
    names = [filled(names) or [cell] for names, cell in zip(parts, row, strict=True)]
    return list(map(list, zip(*([""] * (depth - len(n)) + n for n in names), strict=True)))


def names_the_index(row: Row, above: Row) -> bool:
    """Whether a row is the one that pandas adds beneath a header, to name the first columns.

    The corner above it then says what the other columns are, not what stands beneath.
    """
    count = len(filled(row))
    is_leading = all(map(str.strip, row[:count])) and len(filled(above[:count])) <= 1
    return is_leading and len(filled(above[count:])) > 0 and any(map(is_corner, row))
