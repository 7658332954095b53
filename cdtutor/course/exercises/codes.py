"""The code printed on a sheet, such as CDT1-7K3M-Q9XA-2B4C. Version 1 must never change.

Its twelve symbols are 60 bits: 31 of the draw, 14 of options and a check of 15. The options are
masked by a hash of the draw, so that no symbol shows the outcome. Nouns follow, as /judge/wine.
"""

import re
import unicodedata
from hashlib import sha256
from typing import Any, NamedTuple
from urllib.parse import unquote
from zlib import crc32

from cdtutor.course.exercises.frozen import MOST_DATASETS, OUTCOMES
from cdtutor.errors import InputError, shown
from cdtutor.typeset.nouns import DEFAULT_NOUNS, Noun, Nouns, checked_nouns, regular

DRAW_BITS = 31
OWN_TABLE = "own table"
"""Stands in place of the outcome on a sheet that is set on the instructor's table."""
WITH_TABLE = "~"
"""In a link, the instructor's table follows the code after this."""

_PREFIX = "CDT1"
_SYMBOLS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # Crockford's base 32
_LOOKALIKES = str.maketrans("OIL", "011")
_LENGTH = 12
_OPTION_BITS, _CHECK_BITS = 14, 15
_PRIME = 32749  # A remainder by it changes with any one symbol, and with any two that swap.
_CHOICES = {
    "n": range(32),
    "k": (3, 4, 5, 6),
    "ties": (False, True),
    "lower_better": (False, True),
    "outcome": (*OUTCOMES, "", "", OWN_TABLE),
    "notation": ("averages", "sums"),
    "withheld": (False, True),
}


class Code(NamedTuple):
    """All that makes one sheet. `withheld` says that Practice gives no marks and no hints."""

    draw: int
    n: int = 8
    k: int = 4
    ties: bool = False
    lower_better: bool = False
    outcome: str = "difference"
    notation: str = "averages"
    withheld: bool = False
    nouns: Nouns = DEFAULT_NOUNS

    @property
    def seed(self) -> str:
        return f"sheet/{self.draw}"

    @property
    def shape(self) -> dict[str, Any]:
        """With the seed, all that the table's numbers rest on."""
        return {name: getattr(self, name) for name in ("n", "k", "ties", "lower_better", "outcome")}

    @property
    def text(self) -> str:
        options = 0
        for name, choices in _CHOICES.items():
            options = options * len(choices) + list(choices).index(getattr(self, name))
        payload = self.draw << _OPTION_BITS | options ^ _mask(self.draw)
        nouns = "" if self.nouns == DEFAULT_NOUNS else "".join(map(_written, self.nouns))
        number = payload << _CHECK_BITS
        number += (_remainder(nouns) - number) % _PRIME
        body = "".join(_SYMBOLS[number >> 5 * place & 31] for place in reversed(range(_LENGTH)))
        return f"{_PREFIX}-{body[:4]}-{body[4:8]}-{body[8:]}{nouns}"


def read_code(text: str) -> Code | None:
    """None for a plain seed. Text that was meant for a code, but is not one, is refused."""
    head, nouns = _parts(text)
    if not is_meant_as_code(text):
        return None
    symbols = bare(text)
    if symbols.startswith(_PREFIX) and (code := _decoded(symbols[len(_PREFIX) :], nouns)):
        return code
    newer = " If it is just as printed, upgrade cdtutor." * bool(re.match("CDT[2-9]", symbols))
    raise InputError(
        f"There is a slip in the sheet code {shown(head + nouns)}. Compare it with your sheet, and "
        f"type all of it: {_PREFIX}, three groups of four, and any words that follow.{newer}"
    )


def bare(text: str) -> str:
    """A code's symbols alone, however they were spaced or cased, and with O, I and L as digits."""
    return _letters(_parts(text)[0]).translate(_LOOKALIKES)


def is_meant_as_code(text: str) -> bool:
    """It has a code's prefix; or, with that mistyped or left out, a code's check or groups."""
    head, nouns = _parts(text)
    is_cut_short = re.fullmatch(r"(?i)CDT\d(\W\w{4})+(\W\w{0,3})?", head)
    if is_cut_short or re.search("CDT[0-9].{9}", _letters(text)):
        return True
    symbols = bare(text)
    start, body = symbols[:-_LENGTH], symbols[-_LENGTH:]
    is_grouped = bool(re.search(r"(^|\W)\w{4}\W\w{4}\W\w{4}$", head.strip()))
    passes = _decoded(body, nouns) is not None
    if len(start) <= len(_PREFIX) + 1 and len(set(start) & set(_PREFIX)) >= len(_PREFIX) - 1:
        return passes or is_grouped
    return passes and is_grouped


def _parts(text: str) -> tuple[str, str]:
    """The symbols and the nouns. A slash or a tilde struck within the prefix parts nothing."""
    start, rest = text.strip()[: len(_PREFIX) + 2], text.strip()[len(_PREFIX) + 2 :]
    head, slash, nouns = rest.partition(WITH_TABLE)[0].rstrip().partition("/")
    return start + head, slash + nouns


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text).upper())


def _decoded(body: str, nouns: str) -> Code | None:
    if len(body) != _LENGTH or not set(body) <= set(_SYMBOLS):
        return None
    number = sum(_SYMBOLS.index(symbol) << 5 * place for place, symbol in enumerate(body[::-1]))
    if number % _PRIME != _remainder(nouns):
        return None
    draw, options = divmod(number >> _CHECK_BITS, 2**_OPTION_BITS)
    options ^= _mask(draw)
    code = Code(draw)
    for name, choices in reversed(_CHOICES.items()):
        options, place = divmod(options, len(choices))
        code = code._replace(**{name: list(choices)[place]})
    if code.outcome != OWN_TABLE and not (code.outcome and code.k < code.n <= MOST_DATASETS):
        return None
    words = [list(map(unquote, noun.split("+"))) for noun in nouns.split("/")[1:]]
    given = [forms[0] if len(forms) == 1 else forms for forms in words]
    return code._replace(nouns=checked_nouns(given)) if nouns else code


def _mask(draw: int) -> int:
    return int.from_bytes(sha256(str(draw).encode()).digest()[:2]) % (1 << _OPTION_BITS)


def _remainder(nouns: str) -> int:
    words = unicodedata.normalize("NFC", nouns).lower()
    return crc32(f"{_PREFIX}{words}".encode("utf-8", "surrogatepass")) % _PRIME


def _written(noun: Noun) -> str:
    """The plural is spelt out unless it only adds an s."""
    is_plain = regular(noun.one) == noun == (noun.one, noun.one + "s")
    forms = noun[:1] if is_plain else noun
    return "/" + "+".join(re.sub("[%/+~]", lambda m: f"%{ord(m[0]):X}", form) for form in forms)
