"""A unit that is written in every score's cell, as in 32.21 dB."""

import re
from collections import Counter

from cdtutor.reading.scores import LONGEST_CELL, is_number

_MEASURES = {
    **dict.fromkeys(["ns", "µs", "μs", "us", "ms", "s", "sec", "min", "h"], "time"),
    **dict.fromkeys(["kB", "KB", "MB", "GB", "KiB", "MiB", "GiB"], "memory"),
    **dict.fromkeys(["mm", "cm", "m", "km", "px", "dB", "fps", "FPS"], ""),
}
_UNIT = re.compile(rf"(?<=\d) ?({'|'.join(_MEASURES)})(?![\w/])")
_ROWS_SAMPLED, _COLUMNS_SAMPLED = 30, 12


def without_unit(rows: list[list[str]]) -> tuple[list[list[str]], str]:
    """The rows without the unit that most numbers have, and what it measures.

    A cell in any other unit stays as it is, and so is refused if it is needed.
    """
    sample = [row[1:_COLUMNS_SAMPLED] for row in rows[:_ROWS_SAMPLED]]
    found = [(i, unit) for i, row in enumerate(sample) for unit in map(_unit_of, row) if unit]
    if len({i for i, _ in found}) < 2:  # In one row they are headings, such as "15 min".
        return rows, ""
    ((unit, count),) = Counter(unit for _, unit in found).most_common(1)
    if count <= sum(is_number(cell) for row in sample for cell in row):
        return rows, ""
    bare = [
        row[:1] + [_UNIT.sub("", cell) if _unit_of(cell) == unit else cell for cell in row[1:]]
        for row in rows
    ]
    return bare, _MEASURES[unit] and f"{_MEASURES[unit]} ({unit})"


def _unit_of(cell: str) -> str:
    """The one unit of a number and its spread, or nothing."""
    units = set(_UNIT.findall(cell[:LONGEST_CELL]))
    return units.pop() if len(units) == 1 and is_number(_UNIT.sub("", cell)) else ""
