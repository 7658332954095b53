"""A saved comparison as the input of a new one."""

import inspect
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import wraps
from numbers import Real
from os import PathLike
from typing import Any, NamedTuple, ParamSpec, TypeVar

from cdtutor.data.names import method_names
from cdtutor.data.table import Table, is_row
from cdtutor.errors import InputError, argument, shown
from cdtutor.export import saved
from cdtutor.export.files import checked_path
from cdtutor.export.stored import MOST_BYTES
from cdtutor.procedures.analysis import Analysis, analyse, analyse_averages
from cdtutor.procedures.options import OPTION_NAMES, Options
from cdtutor.reading.convert import as_table

Arguments = ParamSpec("Arguments")
Returned = TypeVar("Returned")

_ABOUT_ROWS = ("lower_better", "missing", "copies")


class Reopened(NamedTuple):
    """Stands in for the data, once a call's own options have been applied to a saved file."""

    analysis: Analysis


def is_saved(data: object) -> bool:
    """Whether the data is the path of a JSON file."""
    return isinstance(data, str | PathLike) and checked_path(data).suffix.lower() == ".json"


def reopens_saved(function: Callable[Arguments, Returned]) -> Callable[Arguments, Returned]:
    """Let a function's first argument be a saved file, whose options replace its defaults.

    So does the wording that an exercise carries.

    Only a wrapper can tell an option that was left out from one passed at its default value.
    """
    signature = inspect.signature(function)
    first = next(iter(signature.parameters))

    @wraps(function)
    def wrapper(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Returned:
        if len(args) > 1 and all(map(_is_a_column, args)):  # As scipy's friedmanchisquare has it.
            raise InputError(
                "Give one table, not a list for each method: "
                f'{function.__name__}({{"A": a, "B": b, "C": c}}).'
            )
        data = args[0] if args else kwargs.get(first)
        for name, value in data.wording.items() if isinstance(data, Table) else ():
            if name in signature.parameters:
                kwargs.setdefault(name, value)
        if not is_saved(data):
            return function(*args, **kwargs)
        call = signature.bind(*args, **kwargs)
        passed = call.arguments
        given = {name: passed[name] for name in passed.keys() & OPTION_NAMES}
        passed[first] = Reopened(reopen(passed[first], passed.get("names"), given))
        return function(*call.args, **call.kwargs)

    return wrapper


def _is_a_column(data: Any) -> bool:
    is_flat = is_row(data) and getattr(data, "ndim", 1) == 1 and hasattr(data, "__iter__")
    return is_flat and isinstance(next(iter(data), None), Real)


def reopen(
    path: str | PathLike[str], names: Iterable[object] | None, given: Mapping[str, Any]
) -> Analysis:
    """The saved comparison, with the given options in place of the saved ones."""
    file = checked_path(path)
    try:
        with file.open("rb") as stream:
            analysis = saved.load(stream.read(MOST_BYTES + 1))
    except OSError as error:
        raise InputError(f"Cannot read {shown(str(file), 200)}: {error.strerror}.") from None
    except InputError as error:
        raise InputError(f"In {shown(file.name)}: {error}") from None
    if names is None and not given:
        return analysis
    if analysis.sample is not None:
        table = as_table(analysis.sample.table, names)
        if given.get("copies", analysis.options.copies) != analysis.options.copies:
            table = table.replace(reading=analysis.reading)  # The rows are to be judged afresh.
        return analyse(table, _overridden(analysis, table.methods, given))
    for name in _ABOUT_ROWS:
        if name in given and given[name] != getattr(Options, name):
            raise InputError(f"{shown(file.name)} holds no rows, so it takes no {argument(name)}.")
    methods = analysis.methods if names is None else method_names(names, analysis.k)
    averages = dict(zip(methods, saved.given_averages(analysis), strict=True))
    return analyse_averages(averages, analysis.n, _overridden(analysis, methods, given))


def _overridden(analysis: Analysis, methods: tuple[str, ...], given: Mapping[str, Any]) -> Options:
    """A saved control follows its new name; what a newly chosen test cannot take is left behind."""
    control = None if analysis.control is None else methods[analysis.control]
    return replace(analysis.options, control=control).changed(given)
