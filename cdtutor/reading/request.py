"""What the caller has said about a table: the arguments of `read_table`, checked."""

import codecs
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from cdtutor.errors import InputError, argument, named, one_of, shown, whole_number
from cdtutor.reading.columns import tidy

Names = tuple[str, ...]


@dataclass(frozen=True)
class Request:
    """None leaves a matter open; an empty tuple says that there are none."""

    dataset: Names | None = None
    method: Names | None = None
    runs: Names | None = None
    score: Names = ()
    methods: Names = ()
    datasets: Names = ()
    transpose: bool = False
    where: Mapping[str, str] = field(default_factory=dict)
    skip_rows: tuple[int, ...] | None = None
    sheet: str | None = None
    table: int | None = None
    header: bool | tuple[int, ...] | None = None
    decimal: str | None = None
    na: Names = ()
    encoding: str | None = None

    @classmethod
    def of(cls, arguments: Mapping[str, Any]) -> "Request":
        """The arguments in one form, or an error that names the bad one."""
        given = {name: value for name, value in arguments.items() if value is not None}
        return cls(**{name: _checked(name, value) for name, value in given.items()})

    def refuse(self, names: Iterable[str], reason: str) -> None:
        """An argument that would have no effect is an error."""
        for name in names:
            if getattr(self, name) != getattr(Request(), name):
                raise InputError(f"{argument(name)} does not apply here: {reason}.")


def _checked(name: str, value: Any) -> Any:
    if name == "transpose" and not isinstance(value, bool):
        raise InputError(f"{named(name)} must be True or False, not {shown(value)}.")
    if name in ("transpose", "header") and isinstance(value, bool):
        return value
    if name in ("header", "skip_rows"):
        return tuple(sorted({whole_number(named(name), row, 1) for row in _several(value)}))
    if name == "table":
        return whole_number(named(name), value, 1)
    if name == "decimal":
        return one_of(named(name), value, (".", ","))
    if name == "sheet":
        return tidy(value)
    if name == "encoding":
        try:
            b"a".decode(value, "ignore")
        except (LookupError, TypeError, ValueError):
            raise InputError(f"There is no encoding named {shown(value)}.") from None
        return codecs.lookup(value).name
    if name == "where":
        if not isinstance(value, Mapping):
            raise InputError(f"{argument(name)} takes columns and values, not {shown(value)}.")
        return {tidy(column): tidy(wanted) for column, wanted in value.items()}
    names = tuple(map(tidy, _several(value)))
    if len(set(names)) < len(names) or (not names and name in ("score", "methods", "datasets")):
        raise InputError(f"{argument(name)} needs one name or more, each given once.")
    return names


def _several(given: Any) -> list[Any]:
    if isinstance(given, set | frozenset):
        return sorted(given, key=str)
    return [given] if isinstance(given, str) or not isinstance(given, Iterable) else list(given)
