"""A comparison as versioned JSON: the input and the options, and the results for other programs."""

import json
import math
from dataclasses import asdict, fields, replace
from typing import Any

import numpy as np

from cdtutor.data.copies import find_copies
from cdtutor.data.direction import names_a_cost, settle_reading
from cdtutor.data.run_names import stems_of_runs
from cdtutor.data.table import Note, Table
from cdtutor.errors import InputError, shown
from cdtutor.procedures.analysis import Analysis, analyse, analyse_averages
from cdtutor.procedures.options import Options
from cdtutor.words.conclusion import conclusion
from cdtutor.words.notes import notes

FORMAT = "cdtutor-comparison"
VERSION = 2
MOST_BYTES = 50_000_000

_INFINITIES = {"inf": math.inf, "-inf": -math.inf}
_KINDS = {dict: "an object", list: "a list", str: "text", int: "a whole number"}


def dump(analysis: Analysis) -> bytes:
    """Strict JSON: a missing value is null, and an infinite one is "inf" or "-inf"."""
    content: dict[str, Any] = {"format": FORMAT, "version": VERSION}
    content["options"] = asdict(analysis.options)
    if analysis.sample is None:
        content["averages"] = {
            "methods": analysis.methods,
            "ranks": given_averages(analysis),
            "n": analysis.n,
        }
    else:
        content["table"] = _table_fields(analysis.sample.table)
    content["results"] = _results(analysis)
    encoded = (_lines(content) + "\n").encode(errors="backslashreplace")
    if len(encoded) > MOST_BYTES:
        raise InputError(
            f"As JSON this comparison takes {len(encoded) / 1e6:,.0f} MB, and a file of more than "
            f"{MOST_BYTES / 1e6:.0f} MB could not be reopened."
        )
    return encoded


def load(content: bytes) -> Analysis:
    """The comparison, worked out afresh from the saved input and options."""
    stranger = (
        "This JSON is not a comparison that cdtutor saved. If it holds a table of your own, save "
        "that as CSV."
    )
    saved = parsed(content, FORMAT, VERSION, stranger)
    try:
        given = _field(saved, "options", dict)
        if unknown := given.keys() - {option.name for option in fields(Options)}:
            raise InputError(f"There is no option named {shown(min(unknown))}.")
        options = Options(**{o.name: _field(given, o.name, object) for o in fields(Options)})
        if "averages" not in saved:
            table = _table(_field(saved, "table", dict))
            return analyse(table, options if saved["version"] > 1 else _from_1(table, options))
        averages = _field(saved, "averages", dict)
        methods, ranks = _list(averages, "methods", str), _field(averages, "ranks", list)
        if len(set(methods)) != len(ranks) or len(methods) != len(ranks):
            raise InputError("Each average rank needs one method name of its own.")
        named = dict(zip(methods, ranks, strict=True))
        return analyse_averages(named, _field(averages, "n", int), options)
    except (InputError, OverflowError, RecursionError) as error:
        raise InputError(f"This saved comparison is damaged. {error}") from None


def _from_1(table: Table, options: Options) -> Options:
    """The options that give what version 1 did: it knew fewer losses, and no numbered runs."""
    is_unsettled = options.lower_better is None and table.reading is None
    if is_unsettled and names_a_cost(table.measure) and settle_reading(table, True) != "ranks":
        options = replace(options, lower_better=False)
    if stems_of_runs(table.datasets) and len(set(table.datasets)) == len(table):
        are_ranks = settle_reading(table, options.lower_better) == "ranks"
        if not find_copies(table.values, are_ranks):
            options = replace(options, copies="count")
    return options


def given_averages(analysis: Analysis) -> list[float]:
    """The average ranks less any float noise, since their decimals show how they were rounded."""
    averages = analysis.averages
    rounded = averages.round(6)
    given: list[float] = np.where(np.abs(rounded - averages) < 1e-12, rounded, averages).tolist()
    return given


def _table_fields(table: Table) -> dict[str, Any]:
    values = table.values.tolist()
    for row, column in np.argwhere(~np.isfinite(table.values)).tolist():
        values[row][column] = _strict(values[row][column])
    return {
        "methods": table.methods,
        "datasets": table.datasets if table.has_dataset_names else None,
        "reading": table.reading,
        "copies": table.copies,
        "measure": table.measure,
        "setting": table.setting,
        "notes": [asdict(note) for note in table.notes],
        "values": values,
    }


def _results(analysis: Analysis) -> dict[str, Any]:
    groups = analysis.groups
    first, second = (analysis.names(side.tolist()) for side in analysis.tested)
    figures = (analysis.gaps.tolist(), analysis.p_values.tolist(), analysis.significant.tolist())
    leaders = analysis.first_leads.tolist()
    return {
        "n": analysis.n,
        "k": analysis.k,
        "reading": analysis.sample.reading if analysis.sample else None,
        "avg_ranks": dict(zip(analysis.methods, analysis.averages.tolist(), strict=True)),
        "friedman": {name: _strict(value) for name, value in asdict(analysis.friedman).items()},
        "q": analysis.q,
        "cd": analysis.cd,
        "pairs": [
            {"a": a, "b": b, "gap": gap, "p_value": p, "significant": differ}
            | {"better": (a if a_leads else b) if differ else None}
            for a, b, gap, p, differ, a_leads in zip(first, second, *figures, leaders, strict=True)
        ],
        "groups": None if groups is None else [analysis.names(group) for group in groups],
        "notes": [asdict(note) for note in notes(analysis)],
        "conclusion": conclusion(analysis),
    }


def _strict(value: object) -> object:
    if isinstance(value, float) and not math.isfinite(value):
        return None if math.isnan(value) else str(float(value))
    return value


_one_line = json.JSONEncoder(ensure_ascii=False, allow_nan=False).encode


def _lines(value: Any, indent: str = "\n") -> str:
    """One field, row or pair a line, so that the file reads and compares well."""
    inner = indent + "  "
    if isinstance(value, dict):
        items = (f"{_one_line(key)}: {_lines(item, inner)}" for key, item in value.items())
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


def _table(saved: dict[str, Any]) -> Table:
    has_names = _field(saved, "datasets", object) is not None
    rows = [
        [_INFINITIES.get(cell, cell) if isinstance(cell, str) else cell for cell in row]
        if "inf" in row or "-inf" in row
        else row
        for row in _list(saved, "values", list)
    ]
    return Table(
        rows,
        _list(saved, "methods", str),
        _list(saved, "datasets", str) if has_names else None,
        reading=_field(saved, "reading", object),
        copies=_field(saved, "copies", str),
        measure=_field(saved, "measure", str),
        setting=_field(saved, "setting", str),
        notes=[
            Note(_field(note, "kind", str), _field(note, "text", str))
            for note in _list(saved, "notes", dict)
        ],
    )


def _field(saved: dict[str, Any], name: str, kind: type) -> Any:
    if name not in saved:
        raise InputError(f'"{name}" is missing.')
    if not isinstance(saved[name], kind):
        raise InputError(f'"{name}" must be {_KINDS[kind]}, not {shown(saved[name])}.')
    return saved[name]


def _list(saved: dict[str, Any], name: str, kind: type) -> list[Any]:
    items: list[Any] = _field(saved, name, list)
    for place, item in enumerate(items, 1):
        if not isinstance(item, kind):
            raise InputError(f'Item {place} of "{name}" must be {_KINDS[kind]}, not {shown(item)}.')
    return items
