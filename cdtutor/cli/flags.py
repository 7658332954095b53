"""What the commands' flags share: how an argument is spelled as one, and the nouns."""

import argparse
import shlex
from typing import Any

from cdtutor.errors import InputError

_OPPOSITES = {"--lower-better": "--higher-better"}


def as_flag(name: str, value: object) -> str:
    """One of Python's arguments, as it is typed in a shell."""
    flag = f"--{name.replace('_', '-')}"
    if value is ... or value is True:
        return flag
    if value is False or value == []:
        return _OPPOSITES.get(flag, f"--no-{name.replace('_', '-')}")
    if isinstance(value, dict):
        value = [f"{column}={wanted}" for column, wanted in value.items()]
    words = list(map(str, value if isinstance(value, list | tuple) else [value]))
    if any(word.startswith("-") for word in words):  # It would pass for a flag.
        return shlex.join(f"{flag}={word}" for word in words)
    return f"{flag} {shlex.join(words)}"


def add_nouns(group: "argparse._ActionsContainer") -> None:
    pair: dict[str, Any] = {"nargs": 2, "metavar": ("ROW", "COLUMN"), "default": argparse.SUPPRESS}
    group.add_argument("--nouns", **pair, help="what a row and a column are, as in: judge wine")
    group.add_argument("--plurals", **pair, help="their plurals, if irregular: children toys")


def nouns_given(args: argparse.Namespace) -> dict[str, Any]:
    """The `nouns` argument, or nothing."""
    if "plurals" not in args:
        return {"nouns": args.nouns} if "nouns" in args else {}
    if "nouns" not in args:
        raise InputError(
            "--plurals goes with --nouns, as in: --nouns child toy --plurals children toys"
        )
    return {"nouns": list(zip(args.nouns, args.plurals, strict=True))}
