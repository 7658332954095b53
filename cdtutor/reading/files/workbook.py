"""An Excel workbook's sheet of results, as rows of cell texts."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from functools import partial
from itertools import islice, zip_longest
from typing import Any

from cdtutor.data.headings import tidy
from cdtutor.errors import InputError
from cdtutor.reading.files.request import ask_which, find
from cdtutor.reading.numerals import is_number, read_numeral
from cdtutor.reading.splitting import check_cells

FORMATS = "Save the table as CSV, or as an Excel workbook (.xlsx)."

_ROWS_IN_A_SHEET = 2**20
_ROWS_PEEKED = 200


def cell_text(value: object) -> str:
    """A typed cell as text that can be read in only one way."""
    if isinstance(value, float):
        text = repr(float(value))
        # With a fourth decimal, the point in 1.234 cannot be taken to mark thousands.
        if text[-4:-3] == "." and abs(value) >= 1:
            return text + "0"
        return "" if value != value else text.removesuffix(".0")
    return "" if value is None else str(value)


def workbook_rows(
    content: bytes, wanted: str | None, most_bytes: int
) -> tuple[list[list[str]], str]:
    """The rows and the name of the sheet with the results."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(member.file_size for member in archive.infolist()) > most_bytes:
                raise InputError(
                    f"The workbook unpacks to more than the limit, {most_bytes // 10**6} MB. "
                    "Save the sheet with the results as CSV."
                )
            is_uncalculated = _is_uncalculated(archive)
        from openpyxl import load_workbook

        load = partial(load_workbook, read_only=True, keep_links=False)
        with warnings.catch_warnings(action="ignore"):  # They concern styles, never values.
            sheet = _choose_sheet(load(io.BytesIO(content), data_only=True).worksheets, wanted)
            rows = list(_sheet_rows(sheet))
            if is_uncalculated:
                _show_formulas(rows, load(io.BytesIO(content))[sheet.title])
            return rows, sheet.title
    except InputError:
        raise
    except Exception as error:  # A damaged workbook can fail anywhere in zip, XML or openpyxl.
        raise InputError(f"The file is damaged, or is not an Excel workbook. {FORMATS}") from error


def _is_uncalculated(archive: zipfile.ZipFile) -> bool:
    """Whether a script wrote formulas, and left them for a spreadsheet program to work out."""
    parts = [name for name in archive.namelist() if name.startswith("xl/work")]
    return all(
        any(sign in archive.read(name) for name in parts)
        for sign in (b"</f>", b'fullCalcOnLoad="1"')
    )


def _show_formulas(rows: list[list[str]], sheet: Any) -> None:
    """Put each formula in place of the blank or the 0 that would pass for its value."""
    for row, written in zip(rows, _sheet_rows(sheet), strict=True):
        for j, text in enumerate(written):
            if text.startswith("=") and row[j] in ("", "0"):
                row[j] = text


def _choose_sheet(sheets: list[Any], wanted: str | None) -> Any:
    if wanted is not None:
        return sheets[find([tidy(sheet.title) for sheet in sheets], wanted, "sheet")]
    visible = [sheet for sheet in sheets if sheet.sheet_state == "visible"] or sheets
    if len(visible) == 1:
        return visible[0]
    peeked = [(s, list(islice(filter(any, _sheet_rows(s)), _ROWS_PEEKED))) for s in visible]
    filled = [(s, rows) for s, rows in peeked if any(any(map(is_number, row)) for row in rows)]
    if len(filled) > 1:
        # The guess only shortens the list: it is too rough to choose a sheet unasked.
        likely = [s.title for s, rows in filled if _could_hold_results(rows)]
        titles = likely or [s.title for s, _ in filled]
        raise ask_which("Which sheet holds the results?", "sheet", titles)
    return (filled or peeked)[0][0]


def _could_hold_results(rows: list[list[str]]) -> bool:
    """Whether there are two columns of scores side by side, or names that recur, if it is long."""
    rows = [row for row in rows if any(map(is_number, row))]
    abreast = 0
    for column in zip_longest(*rows, fillvalue=""):
        names = [cell for cell in column if re.search(r"\w", cell) and read_numeral(cell) is None]
        if 2 * len(names) > len(column):
            abreast = 0
        else:
            abreast += len(set(filter(is_number, column))) > 1
        if abreast > 1 or 1 < len(set(names)) <= 0.75 * len(names):
            return True
    return len(rows) > _ROWS_PEEKED / 2  # A long table may not have begun to repeat yet.


def _sheet_rows(sheet: Any) -> Iterator[list[str]]:
    sheet.reset_dimensions()  # Some programs state a wrong size, which would cut the table short.
    cells = 0
    for row in islice(sheet.values, _ROWS_IN_A_SHEET):
        cells += len(row)
        check_cells(cells)
        yield list(map(cell_text, row))
