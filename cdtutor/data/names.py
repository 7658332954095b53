"""Names of methods and datasets."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from itertools import count

from cdtutor.errors import InputError, shown

LONGEST_NAME = 200
_LONGEST_STEM = 55  # A file's name has 255 bytes, and a character may take four.

# Control characters and lone surrogates cannot be written to SVG or UTF-8.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


@lru_cache(maxsize=512)
def letters(index: int) -> str:
    """A, B, ..., Z, AA, AB, ...: the name of a method that has none."""
    return (letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def unused_letters(taken: Iterable[str]) -> str:
    """The first default method name that is free."""
    used = set(taken)
    return next(name for name in map(letters, count()) if name not in used)


def clean_name(name: object) -> str:
    """The name as one line of text, without stray spaces."""
    if isinstance(name, tuple):
        name = " / ".join(map(str, name))
    text = "" if name is None or name != name else str(name)
    return " ".join((text if text.isprintable() else _UNPRINTABLE.sub(" ", text)).split())


def file_stem(text: str) -> str:
    """The text's words, joined by hyphens: safe in a file's name on any system."""
    kept = (c if unicodedata.category(c)[0] in "LMN" else " " for c in text)
    return "-".join("".join(kept).split())[:_LONGEST_STEM].strip("-")


def checked_names(names: Iterable[object], expected: int, noun: str) -> tuple[str, ...]:
    """One clean, non-empty name for each method or dataset."""
    if isinstance(names, str | bytes | set | frozenset) or not isinstance(names, Iterable):
        raise InputError(f"Give the {noun} names as a list, in order, not as {shown(names)}.")
    cleaned = tuple(map(clean_name, names))
    if len(cleaned) != expected:
        place = "columns" if noun == "method" else "rows"
        raise InputError(f"There are {len(cleaned):,} {noun} names for {expected:,} {place}.")
    if "" in cleaned:
        raise InputError(f"The name of {noun} {cleaned.index('') + 1} is empty.")
    longest = max(cleaned, key=len, default="")
    if len(longest) > LONGEST_NAME:
        raise InputError(
            f"The {noun} name {shown(longest)} is too long: the limit is {LONGEST_NAME} characters."
        )
    return cleaned


def method_names(names: Iterable[object] | None, k: int) -> tuple[str, ...]:
    """Distinct names for k methods."""
    if names is None:
        return tuple(map(letters, range(k)))
    cleaned = checked_names(names, k, "method")
    if len(set(cleaned)) < k:
        repeated = Counter(cleaned).most_common(1)[0][0]
        first = cleaned.index(repeated)
        raise InputError(
            f"Columns {first + 1} and {cleaned.index(repeated, first + 1) + 1} are both named "
            f"{shown(repeated)}. Each column needs a name of its own."
        )
    return cleaned


def find_method(methods: tuple[str, ...], name: object) -> int:
    """The column of a named method."""
    if clean_name(name) not in methods:
        known = ", ".join(map(shown, methods[:12])) + (", …" if len(methods) > 12 else "")
        raise InputError(f"There is no method named {shown(name)}. The methods are {known}.")
    return methods.index(clean_name(name))
