"""Paths and open files, as rows of cell texts and then as one table's cells."""

import os
import re
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any, Protocol

from cdtutor.errors import Choice, InputError, argument, shown
from cdtutor.reading.columns import Cells, find, quoted
from cdtutor.reading.regions import Row, cells_of
from cdtutor.reading.request import Request
from cdtutor.reading.splitting import split_rows
from cdtutor.reading.units import without_unit
from cdtutor.reading.workbook import FORMATS, Workbook

MOST_BYTES = 50_000_000
ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "cp1251", "gb18030"]


class Source(Protocol):
    def cells(self, request: Request) -> Cells: ...


def load(source: Any) -> tuple[bytes, str]:
    """The content and the name of a path or an open file, read no further than the limit."""
    if hasattr(source, "read"):
        try:
            content = source.read(MOST_BYTES + 1)
        except (OSError, ValueError) as error:
            raise InputError(f"The open file cannot be read: {error}") from None
        if isinstance(content, str):
            content = content.encode("utf-8-sig", "replace")
        return content, str(getattr(source, "name", ""))
    if not isinstance(source, str | os.PathLike):
        raise InputError(f"Give a path, an open file, a data frame or a dict, not {shown(source)}.")
    name = os.fsdecode(source)
    if re.match(r"\w{2,}://", name):
        raise InputError(f"{shown(name)} is a URL. Nothing is fetched: download the file first.")
    if "\n" in name:
        raise InputError("This is text, not a path. To read it, wrap it in io.StringIO().")
    try:
        with Path(name).expanduser().open("rb") as file:
            return file.read(MOST_BYTES + 1), name
    except FileNotFoundError:
        raise InputError(f"There is no file {shown(name, 200)}.") from None
    except (OSError, ValueError, RuntimeError) as error:
        reason = getattr(error, "strerror", error)
        raise InputError(f"{shown(name, 200)} cannot be read: {reason}.") from None


class File:
    """A file's content. It is cut into cells once, however many layouts are tried on them."""

    def __init__(self, content: bytes, name: str) -> None:
        if len(content) > MOST_BYTES:
            raise InputError(f"The file is larger than the limit, {MOST_BYTES // 10**6} MB.")
        if name.lower().endswith(".json"):
            raise InputError(
                "A .json file is not read as a table. To reopen a saved comparison, use compare()."
            )
        if content.startswith(b"\xd0\xcf\x11\xe0"):
            raise InputError(f"This is an old .xls workbook, or one with a password. {FORMATS}")
        if content.startswith((b"%PDF", b"\x89PNG", b"\x1f\x8b", b"PAR1", b"\x93NUMPY", b"\x80")):
            raise InputError(f"The file is not text. {FORMATS}")
        self.content = content
        self.encoding = ""
        """The one in which the text was last read."""
        self.tables: list[str] = []
        """The titles of the tables that were last found."""
        self._rows: dict[object, tuple[list[Row], str]] = {}
        self._cells: tuple[object, Cells] | None = None

    @cached_property
    def workbook(self) -> Workbook | None:
        return (
            Workbook(self.content, MOST_BYTES) if self.content.startswith(b"PK\x03\x04") else None
        )

    def rows(self, request: Request) -> tuple[list[Row], str]:
        """The rows, and the name of their sheet."""
        key = request.sheet, request.encoding
        if key not in self._rows:
            self._rows = {key: self._read_rows(request)}
        return self._rows[key]

    def cells(self, request: Request) -> Cells:
        key = request.sheet, request.encoding, request.table, request.header, request.na
        if self._cells is None or self._cells[0] != key:
            rows, sheet = self.rows(request)
            rows, measure = without_unit(rows)
            cells, self.tables = cells_of(rows, request)
            self._cells = key, replace(cells, around=[measure, *cells.around, sheet])
        return self._cells[1]

    def _read_rows(self, request: Request) -> tuple[list[Row], str]:
        if self.workbook is None:
            request.refuse(["sheet"], "the file is not a workbook")
            return split_rows(self.text(request.encoding)), ""
        request.refuse(["encoding"], "the file is a workbook")
        titles = self.workbook.titles if request.sheet else self.workbook.with_numbers
        if len(titles) > 1 and not request.sheet:
            question = f"Which sheet holds the results: {quoted(titles, 20, 'or')}?"
            answers = [Choice(f"Sheet {shown(title)}", {"sheet": title}) for title in titles]
            raise InputError(question, question, answers)
        title = titles[find(titles, request.sheet, "sheet") if request.sheet else 0]
        return self.workbook.rows(title), title

    def text(self, encoding: str | None) -> str:
        remedy = f"Name its encoding, as in {argument('encoding', 'cp932')}, or save it in UTF-8."
        if encoding:
            try:
                self.encoding, text = encoding, self.content.decode(encoding)
            except UnicodeError:
                raise InputError(f"The file is not text in {encoding}. {remedy}") from None
            return text
        from charset_normalizer import from_bytes

        # Digits and commas say little of a language, so few encodings are allowed, in this order.
        fitting = from_bytes(self.content, cp_isolation=ENCODINGS, threshold=10)
        best = min(fitting, key=_unlikeliness, default=None)
        if best is None or 4 * str(best).count("\0") > len(str(best)):
            raise InputError(
                f"The file is not text, or is UTF-16 without a byte-order mark. {remedy}"
            )
        self.encoding = best.encoding
        return str(best)


def _unlikeliness(match: Any) -> tuple[float, bool, int]:
    """Valid Unicode is never chance. Three accents in a row are another alphabet, misread."""
    chaos = 0 if "utf" in match.encoding else 1 + round(match.chaos, 1)
    return chaos, bool(re.search("[À-ÿ]{3}", str(match))), ENCODINGS.index(match.encoding)
