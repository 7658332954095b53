"""What the rows and the columns are called: datasets and methods, or judges and wines."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, TypeGuard

from cdtutor.errors import InputError, argument, named, shown

LONGEST_NOUN = 40


class Noun(NamedTuple):
    """It is users' text. Sentences avoid "a" and "an" before it, which no rule can choose."""

    one: str
    many: str

    def __str__(self) -> str:
        return self.one

    def __repr__(self) -> str:
        return repr(tuple(self))

    @property
    def heading(self) -> str:
        return capitalised(self.one)

    def counted(self, how_many: int) -> str:
        """As "1 judge" or "12 judges"."""
        return f"{how_many:,} {self.one if how_many == 1 else self.many}"


class Nouns(NamedTuple):
    dataset: Noun
    method: Noun

    def __repr__(self) -> str:
        return repr(tuple(self))


def capitalised(text: str) -> str:
    """With a capital first, and the rest as it is: "EEG channel" stays so."""
    return text[:1].upper() + text[1:]


def checked_nouns(given: object) -> Nouns:
    """Two nouns, each a word or a word with its plural."""
    if isinstance(given, Nouns):
        return given
    if not _is_pair(given):
        raise InputError(
            f"{named('nouns')} takes the word for a row and the word for a column, as in "
            f"{argument('nouns', ['judge', 'wine'])}, not {shown(given)}."
        )
    return Nouns(*map(_noun, given))


def _noun(given: object) -> Noun:
    if isinstance(given, str):
        if re.search("[^saiu]s$", word := _word(given)):
            raise InputError(
                f"{shown(word)} looks like a plural. Give the word for one, or else both the word "
                "and its plural."
            )
        return regular(word)
    if not _is_pair(given):
        raise InputError(
            f'A noun is a word, or a word and its plural such as ("child", "children"), '
            f"not {shown(given)}."
        )
    return Noun(*map(_word, given))


@lru_cache(maxsize=16)
def regular(word: str) -> Noun:
    """With the plural that English usually gives."""
    if re.search("(s|x|z|ch|sh)$", word):
        return Noun(word, word + "es")
    return Noun(word, re.sub("(?<=[^aeiou])y$", "ie", word) + "s")


def _word(given: object) -> str:
    word = " ".join(given.split()) if isinstance(given, str) else ""
    if not word.isprintable() or not 0 < len(word) <= LONGEST_NOUN:
        raise InputError(
            f"A noun is text of 1 to {LONGEST_NOUN} printable characters, not {shown(given)}."
        )
    return word


def _is_pair(given: object) -> TypeGuard[Sequence[object]]:
    return isinstance(given, (list, tuple)) and len(given) == 2


DEFAULT_NOUNS = checked_nouns(("dataset", "method"))
