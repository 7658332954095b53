"""An Excel workbook's sheets, as rows of cell texts."""

import io
import warnings
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from itertools import islice, product
from typing import Any

from cdtutor.errors import InputError
from cdtutor.reading.columns import cell_text, tidy
from cdtutor.reading.regions import Row, has_number
from cdtutor.reading.splitting import check_cells

FORMATS = "Save the table as CSV, or as an Excel workbook (.xlsx)."

_ROWS_IN_A_SHEET = 2**20
_ROWS_PEEKED = 200


class Workbook:
    def __init__(self, content: bytes, most_bytes: int) -> None:
        self._content = content
        with _reading(), zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(member.file_size for member in archive.infolist()) > most_bytes:
                raise InputError(
                    f"The workbook unpacks to more than the limit, {most_bytes // 10**6} MB. "
                    "Save the sheet with the results as CSV."
                )
            parts = [name for name in archive.namelist() if name.startswith("xl/work")]
            self._has_formulas, self._is_uncalculated = (
                any(sign in archive.read(name) for name in parts)
                for sign in (b"</f>", b'fullCalcOnLoad="1"')
            )
            self._sheets = self._load(data_only=True)
        self.titles = list(self._sheets)

    def _load(self, data_only: bool) -> dict[str, Any]:
        from openpyxl import load_workbook

        content = io.BytesIO(self._content)
        book = load_workbook(content, read_only=True, data_only=data_only, keep_links=False)
        return {tidy(sheet.title): sheet for sheet in book.worksheets}

    @cached_property
    def with_numbers(self) -> list[str]:
        """The visible sheets that have numbers; failing those, the first sheet."""
        visible = [title for title, sheet in self._sheets.items() if sheet.sheet_state == "visible"]
        with _reading():
            peeked = {t: islice(filter(any, _rows(self._sheets[t])), _ROWS_PEEKED) for t in visible}
            found = [title for title, rows in peeked.items() if any(map(has_number, rows))]
            return found or [(visible or self.titles)[0]]

    def rows(self, title: str) -> list[Row]:
        with _reading():
            rows = list(_rows(self._sheets[title]))
            if self._has_formulas:
                self._show_uncalculated(rows, _formulas(self._load(data_only=False)[title], rows))
            return rows

    def _show_uncalculated(self, rows: list[Row], formulas: dict[tuple[int, int], str]) -> None:
        """Put each formula in place of the blank or the 0 that would pass for its value.

        A program that saves a script's zeros again drops the flag that calls them uncalculated.
        All that then shows it is a row or a column whose formulas give nothing but 0.
        """
        lines: dict[tuple[str, int], list[tuple[int, int]]] = defaultdict(list)
        for i, j in formulas:
            lines["row", i].append((i, j))
            lines["column", j].append((i, j))
        shown = [
            place
            for (kind, _), line in lines.items()
            if (len(line) > 1 and all(rows[i][j] in ("0", "0%") for i, j in line))
            and (kind == "column" or all(len(lines["column", j]) == 1 for _, j in line))
            for place in line
        ]
        for i, j in formulas if self._is_uncalculated else shown:
            if rows[i][j] in ("", "0", "0%"):
                rows[i][j] = formulas[i, j]


@contextmanager
def _reading() -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):  # They concern styles, never values.
            yield
    except InputError:
        raise
    except Exception as error:  # A damaged workbook can fail anywhere in zip, XML or openpyxl.
        raise InputError(f"The file is damaged, or is not an Excel workbook. {FORMATS}") from error


def _cells(sheet: Any) -> Iterator[tuple[Any, ...]]:
    sheet.reset_dimensions()  # Some programs state a wrong size, which would cut the table short.
    count = 0
    for row in islice(sheet.rows, _ROWS_IN_A_SHEET):
        count += len(row)
        check_cells(count)
        yield row


def _rows(sheet: Any) -> Iterator[Row]:
    return (list(map(_text, row)) for row in _cells(sheet))


def _text(cell: Any) -> str:
    """A percentage, or an id such as 0042, is written as it is shown and as in the sheet's CSV."""
    if type(cell.value) is int and set(cell.number_format or "") == {"0"}:
        return str(cell.value).zfill(len(cell.number_format))
    if type(cell.value) in (int, float) and "%" in (form := cell.number_format or ""):
        is_literal = '"%' in form or '%"' in form or "\\%" in form
        return cell_text(float(f"{cell.value * (1 if is_literal else 100):.15g}")) + "%"
    return cell_text(cell.value)


def _formulas(sheet: Any, rows: list[Row]) -> dict[tuple[int, int], str]:
    """The formula of each cell that has one. An array's is written once, for all its cells."""
    from openpyxl.utils.cell import range_boundaries

    found: dict[tuple[int, int], str] = {}
    for i, row in enumerate(_cells(sheet)):
        for j, cell in enumerate(row):
            if cell.data_type == "f" and isinstance(cell.value, str):
                found[i, j] = cell.value
            elif cell.data_type == "f" and (i, j) not in found:
                left, top, right, bottom = (n or 1 for n in range_boundaries(cell.value.ref))
                places = product(range(top - 1, min(bottom, len(rows))), range(left - 1, right))
                check_cells(len(found) + (min(bottom, len(rows)) - top + 1) * (right - left + 1))
                found |= dict.fromkeys(places, getattr(cell.value, "text", None) or "=TABLE()")
    for i, j in found:
        rows[i] += [""] * (j + 1 - len(rows[i]))
    return found
