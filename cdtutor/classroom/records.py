"""A list under known headings, from CSV or a workbook: a roster, or a form's answers."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from cdtutor.errors import InputError, shown
from cdtutor.reading.sources import File

OVERFLOW = "overflow"
"""Is in a record that has more cells than there are headings, so that they may have shifted."""
TOO_MANY_CELLS = "It has more cells than there are headings. Put quotes round a cell with commas."

MOST_ROWS = 20_000

_ROWS_ABOVE_HEADINGS = 20


class Records(NamedTuple):
    rows: dict[int, dict[str, str]]
    """{row's number: {column: text}}, without the empty rows."""
    unread: list[str]
    """The headings that name no known column."""


def read_records(
    content: bytes, name: str, columns: Mapping[str, str], suffices: Callable[[set[str]], bool]
) -> Records | None:
    """`columns` gives the column for each heading, as `plain` spells it.

    The headings are the first row whose columns suffice. None if there is no such row.
    """
    for rows in _readings(File(content, name)):
        for number, row in enumerate(rows[:_ROWS_ABOVE_HEADINGS], 1):
            if suffices({columns[plain(cell)] for cell in row if plain(cell) in columns}):
                return _under(row, rows[number:], number + 1, columns)
    return None


def plain(heading: str) -> str:
    return re.sub(r"[\W_]", "", heading.casefold())


def _readings(file: File) -> Iterator[list[list[str]]]:
    """Each sheet, or the text cut at each separator: the headings will show which is right."""
    if file.workbook:
        yield from map(file.workbook.rows, file.workbook.titles)
        return
    text = re.sub(r"\r\r?\n?", "\n", file.text(None).lstrip("\ufeff"))
    for separator in ",;\t|":
        try:
            yield list(csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True))
        except csv.Error as error:
            raise InputError(f"It cannot be read as CSV: {error}.") from None


def _under(
    headings: list[str], rows: list[list[str]], first: int, columns: Mapping[str, str]
) -> Records:
    places: dict[str, int] = {}
    for place, heading in enumerate(headings):
        if (column := columns.get(plain(heading))) and places.setdefault(column, place) != place:
            raise InputError(
                f"Two columns give the {column}: {shown(headings[places[column]])} and "
                f"{shown(heading)}. Rename or remove one."
            )
    if sum(map(any, rows)) > MOST_ROWS:
        raise InputError(f"It has more than the limit, {MOST_ROWS:,} rows.")
    records = {}
    for number, row in enumerate(rows, first):
        cells = {column: row[i].strip() if i < len(row) else "" for column, i in places.items()}
        if any(cell.strip() for cell in row[len(headings) :]):
            cells[OVERFLOW] = "yes"
        if plain("".join(cells.values())) and row != headings:
            records[number] = cells
    return Records(records, [h.strip() for h in headings if h.strip() and plain(h) not in columns])
