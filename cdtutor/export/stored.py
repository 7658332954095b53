"""What every stored format shares: JSON with a name and a version, read with care."""

import json
from typing import Any

from cdtutor.errors import InputError, shown

MOST_BYTES = 50_000_000

_KINDS = {dict: "an object", list: "a list", str: "text", int: "a whole number"}
_one_line = json.JSONEncoder(ensure_ascii=False, allow_nan=False).encode


def as_lines(value: Any, indent: str = "\n") -> str:
    """One field, row or pair a line, so that the file reads and compares well."""
    inner = indent + "  "
    if isinstance(value, dict):
        items = (f"{_one_line(key)}: {as_lines(item, inner)}" for key, item in value.items())
        return f"{{{inner}{f',{inner}'.join(items)}{indent}}}"
    if isinstance(value, list) and value and isinstance(value[0], list | dict):
        return f"[{inner}{f',{inner}'.join(map(_one_line, value))}{indent}]"
    return _one_line(value)


def parsed(content: bytes, form: str, newest: int, stranger: str) -> dict[str, Any]:
    """The fields of a stored file, once its size, format and version have been checked.

    `stranger` is what to say of JSON that is not in this format.
    """
    if len(content) > MOST_BYTES:
        raise InputError(f"This file is too large: the limit is {MOST_BYTES / 1e6:.0f} MB.")
    try:
        saved = json.loads(content)
    except (ValueError, RecursionError) as error:
        raise InputError(f"This file is damaged, or is not JSON: {error}.") from None
    if not isinstance(saved, dict) or saved.get("format") != form:
        raise InputError(stranger)
    version = saved.get("version")
    if type(version) is not int or version < 1:
        raise InputError(f"This file is damaged. Its version is {shown(version)}.")
    if version > newest:
        raise InputError(
            f"This file was saved by a newer cdtutor, in format version {shown(version)}. This one "
            f"reads up to version {newest}, so upgrade to open it."
        )
    return saved


def field(saved: dict[str, Any], name: str, kind: type) -> Any:
    if name not in saved:
        raise InputError(f'"{name}" is missing.')
    if not isinstance(saved[name], kind):
        raise InputError(f'"{name}" must be {_KINDS[kind]}, not {shown(saved[name])}.')
    return saved[name]


def items(saved: dict[str, Any], name: str, kind: type) -> list[Any]:
    found: list[Any] = field(saved, name, list)
    for place, item in enumerate(found, 1):
        if not isinstance(item, kind):
            raise InputError(f'Item {place} of "{name}" must be {_KINDS[kind]}, not {shown(item)}.')
    return found
