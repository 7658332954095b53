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
    if value is False:
        return _OPPOSITES.get(flag, f"--no-{name.replace('_', '-')}")
    if isinstance(value, dict):
        value = [f"{column}={wanted}" for column, wanted in value.items()]
    return f"{flag} {shlex.join(map(str, value if isinstance(value, list | tuple) else [value]))}"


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
