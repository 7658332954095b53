"""A saved comparison as the input of a new one."""

import inspect
from collections.abc import Callable, Iterable, Mapping
from dataclasses import fields, replace
from functools import wraps
from os import PathLike
from typing import Any, NamedTuple, ParamSpec, TypeVar

from cdtutor.data.names import method_names
from cdtutor.errors import InputError, shown
from cdtutor.export import saved
from cdtutor.export.files import checked_path
from cdtutor.procedures.analysis import Analysis, analyse, analyse_averages
from cdtutor.procedures.options import TESTS_WITH_A_CD, Options
from cdtutor.reading.convert import as_table

Arguments = ParamSpec("Arguments")
Returned = TypeVar("Returned")

_OPTIONS = {option.name for option in fields(Options)}
_ABOUT_ROWS = ("lower_better", "missing", "copies")


class Reopened(NamedTuple):
    """Stands in for the data, once a call's own options have been applied to a saved file."""

    analysis: Analysis


def is_saved(data: object) -> bool:
    """Whether the data is the path of a JSON file."""
    return isinstance(data, str | PathLike) and checked_path(data).suffix.lower() == ".json"


def reopens_saved(function: Callable[Arguments, Returned]) -> Callable[Arguments, Returned]:
    """Let a function's first argument be a saved file, whose options replace its defaults.

    Only a wrapper can tell an option that was left out from one passed at its default value.
    """
    signature = inspect.signature(function)
    first = next(iter(signature.parameters))

    @wraps(function)
    def wrapper(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Returned:
        if not is_saved(args[0] if args else kwargs.get(first)):
            return function(*args, **kwargs)
        call = signature.bind(*args, **kwargs)
        passed = call.arguments
        given = {name: passed[name] for name in _OPTIONS & passed.keys()}
        passed[first] = Reopened(reopen(passed[first], passed.get("names"), given))
        return function(*call.args, **call.kwargs)

    return wrapper


def reopen(
    path: str | PathLike[str], names: Iterable[object] | None, given: Mapping[str, Any]
) -> Analysis:
    """The saved comparison, with the given options in place of the saved ones."""
    file = checked_path(path)
    try:
        with file.open("rb") as stream:
            analysis = saved.load(stream.read(saved.MOST_BYTES + 1))
    except OSError as error:
        raise InputError(f"Cannot read {shown(str(file), 200)}: {error.strerror}.") from None
    except InputError as error:
        raise InputError(f"In {shown(file.name)}: {error}") from None
    if names is None and not given:
        return analysis
    if analysis.sample is not None:
        table = as_table(analysis.sample.table, names)
        return analyse(table, _overridden(analysis, table.methods, given))
    for name in _ABOUT_ROWS:
        if name in given and given[name] != getattr(Options, name):
            raise InputError(f"{shown(file.name)} holds no rows, so it takes no {name}=.")
    methods = analysis.methods if names is None else method_names(names, analysis.k)
    averages = dict(zip(methods, saved.given_averages(analysis), strict=True))
    return analyse_averages(averages, analysis.n, _overridden(analysis, methods, given))


def _overridden(analysis: Analysis, methods: tuple[str, ...], given: Mapping[str, Any]) -> Options:
    """A saved control follows its new name; what a newly chosen test cannot take is left behind."""
    control, test = analysis.control, given.get("test", analysis.options.test)
    kept: dict[str, Any] = {
        "control": None if control is None or test == "nemenyi" else methods[control],
        "correction": None if test in TESTS_WITH_A_CD else analysis.options.correction,
    }
    return replace(analysis.options, **(kept | dict(given)))
