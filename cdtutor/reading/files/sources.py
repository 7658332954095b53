"""Paths and open files, each as rows of cell texts."""

import os
import re
from pathlib import Path
from typing import Any

from cdtutor.errors import InputError, shown
from cdtutor.reading.files.request import Request
from cdtutor.reading.files.workbook import FORMATS, workbook_rows
from cdtutor.reading.splitting import split_rows

MOST_BYTES = 50_000_000

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]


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


def rows_of(content: bytes, filename: str, request: Request) -> tuple[list[list[str]], str]:
    """The rows and, for a workbook, the name of their sheet."""
    if len(content) > MOST_BYTES:
        raise InputError(f"The file is larger than the limit, {MOST_BYTES // 10**6} MB.")
    suffix = Path(filename).suffix.lower()
    if suffix == ".json":
        raise InputError(
            "A .json file is not read as a table. To reopen a saved comparison, use compare()."
        )
    if content.startswith(b"PK\x03\x04"):
        return workbook_rows(content, request.sheet, MOST_BYTES)
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError(f"This is an old .xls workbook, or one with a password. {FORMATS}")
    request.refuse(["sheet"], "the file is not a workbook")
    if content.startswith((b"%PDF", b"\x89PNG", b"\x1f\x8b", b"PAR1", b"\x93NUMPY", b"\x80")):
        raise InputError(f"The file is not text. {FORMATS}")
    from charset_normalizer import from_bytes

    # Digits and commas give no language away, so the first encoding that fits is taken.
    fitting = from_bytes(content, cp_isolation=_ENCODINGS, threshold=10)
    decoded = min(fitting, key=lambda match: _ENCODINGS.index(match.encoding), default=None)
    text = str(decoded)
    if decoded is None or 4 * text.count("\0") > len(text):
        raise InputError(
            "The file is not text in UTF-8, Windows-1252, or UTF-16 with a byte-order mark. "
            "Save the table as CSV in UTF-8."
        )
    return split_rows(text), ""
