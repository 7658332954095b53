"""One source that holds several measures: in columns, in the rows of a column, or on sheets."""

from collections.abc import Mapping
from typing import Any

from cdtutor.data.table import Table
from cdtutor.errors import InputError, argument
from cdtutor.reading.columns import tidy
from cdtutor.reading.convert import as_table
from cdtutor.reading.read import as_source, read, read_table
from cdtutor.reading.request import Request
from cdtutor.reading.sources import File, Source


def read_measures(source: Any, measures: list[str], given: Mapping[str, Any]) -> dict[str, Table]:
    """A table for each measure. `source` may also be {measure: its own table or file}."""
    if "score" in given:
        raise InputError(f"The measures name the scores, so leave out {argument('score')}.")
    if isinstance(source, Mapping) and source.keys() == set(measures):
        return {
            m: read_table(source[m], **given) if given else as_table(source[m]) for m in measures
        }
    opened = as_source(source)
    pickers = _pickers(opened, measures, given)
    return {
        m: read(opened, {**given, **picker}) for m, picker in zip(measures, pickers, strict=True)
    }


def _pickers(source: Source, measures: list[str], given: Mapping[str, Any]) -> list[dict[str, Any]]:
    """The arguments that pick out each measure."""
    wanted = {tidy(measure).casefold() for measure in measures}

    def holds_all(names: list[str]) -> bool:
        return wanted <= {name.casefold() for name in names}

    workbook = source.workbook if isinstance(source, File) else None
    if workbook and "sheet" not in given and holds_all(workbook.titles):
        return [{"sheet": measure} for measure in measures]
    try:
        cells = source.cells(Request.of(given))
    except InputError:  # Reading will meet it again, and can offer the answers.
        return [{"score": measure} for measure in measures]
    for name, column in zip(cells.names, cells.columns, strict=True):
        if not holds_all(cells.names) and not column.is_numeric and holds_all(column.labels):
            return [{"where": {**(given.get("where") or {}), name: m}} for m in measures]
    return [{"score": measure} for measure in measures]
