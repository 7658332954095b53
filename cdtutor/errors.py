"""The one error for bad input, and the checks on plain arguments that raise it."""

import json
import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextvars import ContextVar
from numbers import Real
from typing import NamedTuple, TypeVar

Word = TypeVar("Word", bound=str)


class Choice(NamedTuple):
    """One answer to an ambiguity: what a button says, and the arguments that it stands for."""

    label: str
    arguments: Mapping[str, object]


class InputError(ValueError):
    """Input that cannot be analysed. The message names the cause and the place.

    Where the input is ambiguous rather than wrong, `question` puts it in words free of Python
    and `choices` lists the answers, so that a widget can ask.
    """

    def __init__(self, message: str, question: str = "", choices: Sequence[Choice] = ()) -> None:
        super().__init__(message)
        self.question = question
        self.choices = tuple(choices)


def _in_python(name: str, value: object) -> str:
    if value is ...:
        return f"{name}="
    is_literal = isinstance(value, str | list | tuple | dict)
    return f"{name}={json.dumps(value, ensure_ascii=False) if is_literal else value}"


SPELLING: ContextVar[Callable[[str, object], str]] = ContextVar("spelling", default=_in_python)
"""How messages write an argument. The command line sets it to write flags."""


def argument(name: str, value: object = ...) -> str:
    """An argument as the user would give it: `copies="merge"`, or `--copies merge`."""
    return SPELLING.get()(name, value)


def named(name: str) -> str:
    """An argument as the subject of a sentence: `alpha`, or `--alpha`."""
    return name if SPELLING.get() is _in_python else argument(name)


def shown(value: object, limit: int = 60) -> str:
    """A user's value as it appears in a message."""
    text = repr(str(value)) if isinstance(value, str) else str(value)
    return text if len(text) <= limit else text[: limit - 1] + "…"


def listed(items: Iterable[str], limit: int = 8, last: str = "and") -> str:
    """Join as "A, B and C", counting what lies past the limit."""
    words = list(items)
    if len(words) > limit + 1:
        words = [*words[:limit], f"{len(words) - limit:,} more"]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def arguments(given: Mapping[str, object]) -> str:
    """Several arguments, ready to be copied into a call or a command."""
    return (", " if SPELLING.get() is _in_python else " ").join(
        map(argument, given, given.values())
    )


def real_number(name: str, value: object) -> float:
    """The argument as a finite float."""
    if isinstance(value, Real) and not isinstance(value, bool) and abs(float(value)) < math.inf:
        return float(value)
    raise InputError(f"{name} must be a number, not {shown(value)}.")


def whole_number(name: str, value: object, least: int, most: int = 10**9) -> int:
    """The argument as an int within its limits."""
    number = value if type(value) is int else real_number(name, value)
    if number != int(number) or not least <= number <= most:
        raise InputError(
            f"{name} must be a whole number from {least:,} to {most:,}, not {shown(value)}."
        )
    return int(number)


def probability(name: str, value: object) -> float:
    """The argument as a float strictly between 0 and 1."""
    number = real_number(name, value)
    if not 0 < number < 1:
        hint = f" For {number:g}%, write {number / 100:g}." if 1 <= number <= 20 else ""
        raise InputError(f"{name} must lie between 0 and 1, such as 0.05, not {number:g}.{hint}")
    if not 1e-300 <= number <= 0.999999:
        raise InputError(f"{name} must lie between 1e-300 and 0.999999, not {number}.")
    return number


def one_of(name: str, value: object, allowed: Sequence[Word]) -> Word:
    """The argument, if it is one of the allowed words."""
    if isinstance(value, str):
        for word in allowed:
            if word == value:
                return word
    words = listed((f'"{word}"' for word in allowed), limit=len(allowed), last="or")
    raise InputError(f"{name} must be {words}, not {shown(value)}.")
