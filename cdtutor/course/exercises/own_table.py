"""Sheets on the instructor's own table. A code cannot hold it, so it holds its fingerprint."""

import json
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from hashlib import sha256
from typing import Any

from cdtutor.course.exercises.codes import DRAW_BITS, OWN_TABLE, Code
from cdtutor.data.table import READINGS, Table
from cdtutor.errors import InputError

MOST_METHODS, MOST_DATASETS = 8, 40

_SERIAL_BITS = 22
_MOST_UNPACKED = 50_000


def own_code(table: Table, serial: int) -> Code:
    """The bits that a drawn table spends on its options go to the fingerprint and the reading."""
    high, n, ties, lower_better = _fingerprint(table)
    assert table.reading is not None
    draw = high << _SERIAL_BITS | serial % 2**_SERIAL_BITS
    return Code(draw, n, 3 + READINGS.index(table.reading), ties, lower_better, OWN_TABLE)


def table_for(code: Code, table: Table) -> Table:
    """The table, read as the instructor read it, if it has the numbers that the code was set on."""
    if (code.draw >> _SERIAL_BITS, code.n, code.ties, code.lower_better) != _fingerprint(table):
        raise InputError(
            "This is not the table on which this sheet was set. Ask your instructor for the "
            "table.csv that goes with the sheet."
        )
    return table.replace(reading=READINGS[code.k - 3], copies="count")


def packed(table: Table) -> str:
    """In characters that a link can hold, and few enough for a QR code."""
    datasets = table.datasets if table.has_dataset_names else None
    parts = [table.rows, table.methods, datasets, table.measure, table.setting]
    content = json.dumps(parts, separators=(",", ":"), ensure_ascii=False).encode()
    return urlsafe_b64encode(zlib.compress(content, 9)).decode().rstrip("=")


def unpacked(text: str) -> Table:
    try:
        stream = zlib.decompressobj()
        content = stream.decompress(urlsafe_b64decode(text + "=="), _MOST_UNPACKED)
        parts: list[Any] = json.loads(content) if stream.eof else []
        rows, methods, datasets, measure, setting = parts
        return Table(rows, methods, datasets, measure=measure, setting=str(setting))
    except (ValueError, TypeError, RecursionError, zlib.error):
        raise InputError(
            "The table that follows this sheet's code is damaged. It may have been cut short on "
            "its way: ask for the link again."
        ) from None


def _fingerprint(table: Table) -> tuple[int, int, bool, bool]:
    """Sixteen bits, in the parts of a code that take them."""
    numbers = json.dumps([[float(value) + 0.0 for value in row] for row in table.rows])
    digest = sha256(numbers.encode()).digest()
    high = int.from_bytes(digest[:2]) % (1 << DRAW_BITS - _SERIAL_BITS)
    return high, digest[2] % 32, bool(digest[3] & 1), bool(digest[3] & 2)
