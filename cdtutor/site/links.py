"""Links into a site. All that they carry is in the fragment, which no server is sent."""

import binascii
import json
import zlib
from base64 import b64decode, urlsafe_b64encode
from urllib.parse import quote, urlsplit

from cdtutor.errors import InputError, shown
from cdtutor.export import saved
from cdtutor.procedures.analysis import Analysis
from cdtutor.screens.desk.grid import MOST_METHODS, MOST_ROWS

MOST_CHARACTERS = 60_000
"""Of a table in a link. Safari takes addresses of about 80,000."""
_MOST_UNPACKED = 3_000_000

_DAMAGED = "This link is damaged. It may have been cut short on its way: ask for it again."


def sheet_link(site: str, sheet: str) -> str:
    """The address at which a site opens Practice on `exercise(sheet)`."""
    try:
        parts = urlsplit(site)
    except ValueError:
        parts = urlsplit("")
    if parts.scheme not in ("http", "https") or not parts.netloc or len(site.split()) > 1:
        raise InputError(
            f'A site\'s address looks like "https://example.org/cdtutor/", not {shown(site)}.'
        )
    is_whole = parts.path.endswith(("/", ".html"))
    path = parts.path if is_whole else parts.path + "/"
    return parts._replace(path=path, fragment=f"sheet={quote(sheet)}").geturl()


def packed_table(analysis: Analysis) -> str:
    """A saved comparison without its results, compressed, in characters that a link can hold."""
    content = json.dumps(saved.input_fields(analysis), separators=(",", ":")).encode()
    text = urlsafe_b64encode(zlib.compress(content, 9)).decode().rstrip("=")
    if len(text) > MOST_CHARACTERS or len(content) > _MOST_UNPACKED:
        raise InputError("This table is too large for a link. Export it as JSON, and send that.")
    return text


def unpacked_table(text: str) -> Analysis:
    too_large = InputError("This link holds too large a table. Ask for the table as a file.")
    if len(text) > MOST_CHARACTERS:
        raise too_large
    stream = zlib.decompressobj()
    try:
        packed = b64decode(text + "=" * (-len(text) % 4), b"-_", validate=True)
        content = stream.decompress(packed, _MOST_UNPACKED + 1)
    except (binascii.Error, ValueError, zlib.error):
        raise InputError(_DAMAGED) from None
    if len(content) > _MOST_UNPACKED or _is_beyond_the_tutor(content):
        raise too_large
    if not stream.eof:
        raise InputError(_DAMAGED)
    return saved.load(content)


def _is_beyond_the_tutor(content: bytes) -> bool:
    """Asked before the analysis, which could take minutes."""
    try:
        table = json.loads(content)["table"]
        return len(table["values"]) > MOST_ROWS or len(table["methods"]) > MOST_METHODS
    except (ValueError, LookupError, TypeError, RecursionError):
        return False  # Loading it says what is wrong.
