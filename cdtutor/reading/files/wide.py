"""Wide tables: a column for each method or, transposed, for each dataset."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from cdtutor.data.headings import MEASURE, SPREAD
from cdtutor.data.names import letters
from cdtutor.errors import Choice, InputError, shown
from cdtutor.reading.files.grid import Grid, is_summary
from cdtutor.reading.files.measures import GAP, by_measure, is_measure
from cdtutor.reading.files.request import Request, argument, ask_which, find, quoted
from cdtutor.reading.files.roles import Roles
from cdtutor.reading.files.runs import (
    Results,
    first_repeated,
    pivot,
    refuse_experiments,
    row_names,
    run_names,
    stated_measure,
)

_IS_WIDE = (
    "the table was read as wide, with one score for each method. If it is long, name its other "
    "columns with dataset= and method="
)


class _Column(NamedTuple):
    number: int
    name: str
    measure: str = ""


def read_wide(grid: Grid, request: Request, roles: Roles) -> Results:
    columns = _score_columns(grid, request, roles, request.methods)
    others = _others(roles, columns, request.methods)
    datasets = None
    if roles.dataset:
        datasets = row_names(grid, roles.dataset, "dataset", [*roles.runs, *roles.texts(grid)])
    elif roles.runs:
        datasets = run_names(grid, roles.runs)
    keys = [datasets or list(map(str, grid.lines))]
    refuse_experiments(grid, request, keys, roles.runs, others, roles.dataset)
    return Results(
        [column.name for column in columns],
        datasets,
        [grid.columns[column.number] for column in columns],
        np.broadcast_to(np.asarray(grid.lines)[:, None], (len(grid.lines), len(columns))),
        "wide",
        _measure(columns) or stated_measure(grid, roles.rest),
    )


def read_transposed(grid: Grid, request: Request, roles: Roles) -> Results:
    request.refuse(["dataset"], "the datasets are the columns. To choose some, use datasets=")
    if roles.method is not None and roles.dataset and len(roles.numbers(grid)) == 1:
        request.refuse(["transpose"], "the table is long, with one score in each row")
    if roles.method is None:  # A transposed table often keeps "dataset" in its corner.
        roles.method = roles.dataset.pop() if roles.dataset else roles.name_column(grid)
    if roles.method is None and roles.runs and not grid.numeric[roles.runs[0]]:
        roles.method = roles.runs.pop(0)  # The corner, such as "folds:", describes the columns.
    if roles.method is None:
        methods = list(map(letters, range(len(grid.lines))))
    else:
        methods = row_names(grid, [roles.take(roles.method)], "method", roles.runs)
    columns = _score_columns(grid, replace(request, transpose=True), roles, request.datasets)
    others = [*_others(roles, columns, request.datasets), *roles.dataset]
    refuse_experiments(grid, request, [methods], roles.runs, others, [])
    repeated = first_repeated(name for name in methods if not is_summary(name))
    if repeated and not roles.runs:
        first, second, *_ = (n for n, m in zip(grid.lines, methods, strict=True) if m == repeated)
        raise InputError(
            f"Rows {first:,} and {second:,} are both named {shown(repeated)}. Give each method a "
            "name of its own, or add a column headed 'dataset' or 'run' that tells the rows apart."
        )
    names = [c.name if any(grid.headings) else str(i) for i, c in enumerate(columns, 1)]
    results = pivot(
        [name for name in names for _ in methods],
        methods * len(columns),
        [grid.labels(j) * len(columns) for j in roles.runs],
        [cell for column in columns for cell in grid.columns[column.number]],
        list(grid.lines) * len(columns),
    )
    results.layout = "transposed"
    results.measure = _measure(columns) or stated_measure(grid, roles.rest)
    return results


def _others(roles: Roles, columns: list[_Column], chosen: Sequence[str]) -> list[int]:
    """The columns that will not be ranked."""
    wanted = set(map(str.casefold, chosen))
    ranked = {c.number for c in columns if not wanted or c.name.casefold() in wanted}
    return [j for j in roles.rest if j not in ranked]


def _score_columns(
    grid: Grid, request: Request, roles: Roles, chosen: Sequence[str]
) -> list[_Column]:
    """The columns that could be ranked, with one measure chosen if there are several."""
    wanted = set(map(str.casefold, chosen))
    asked_for = [j for j in roles.texts(grid) + roles.empty if grid.names[j].casefold() in wanted]
    numbers = sorted(roles.numbers(grid) + asked_for)
    if not numbers:
        raise InputError("No column holds scores: there are only names, folds and text.")
    if not any(grid.headings):
        request.refuse(["score"], "the columns have no headings")
        return [_Column(j, letters(i)) for i, j in enumerate(numbers)]
    if not chosen:
        if nameless := [j for j in numbers if not grid.headings[j]]:
            raise grid.headless(nameless[0])
        for kind, aside in (("text", roles.texts(grid)), ("nothing", roles.empty)):
            if names := [grid.names[j] for j in aside if grid.headings[j] or kind == "text"]:
                grid.note("columns", f"Columns that hold {kind} were left out: {quoted(names)}.")
    columns = [_Column(j, grid.names[j]) for j in numbers]
    if grid.groups and wanted and wanted <= _names(_joined(grid, columns)) - _names(columns):
        columns = _joined(grid, columns)
        request.refuse(["score"], "both rows of the header name the methods")
        return columns
    readings = _two_rows(grid, columns) if grid.groups else _suffixed(columns, request.score)
    if readings and (request.score or not wanted or not wanted <= _names(columns)):
        return _one_measure(grid, request, readings)
    request.refuse(["score"], _IS_WIDE)
    return columns


def _names(columns: list[_Column]) -> set[str]:
    """The names that pick out one column each."""
    counts = Counter(column.name.casefold() for column in columns)
    return {name for name, count in counts.items() if count == 1}


def _two_rows(grid: Grid, columns: list[_Column]) -> list[list[_Column]]:
    """Either row of the header may name the measure, and the other the method."""
    by_group = [_Column(j, name, grid.groups[j]) for j, name, _ in columns]
    by_name = [
        _Column(j, group, name) if group else _Column(j, name) for j, name, group in by_group
    ]
    groups = {column.measure for column in by_group} - {""}
    if len(_names(columns)) == len(columns):
        # The groups only sort the methods into families, or say what was measured.
        return [by_group] if len(groups) == 1 or all(map(is_measure, groups)) else []
    readings = [by_group, by_name]
    likely = [r for r in readings if any(is_measure(c.measure) for c in r if c.measure)]
    return [by_name] if len(_names(by_name)) == len(columns) else likely[:1] or readings


def _joined(grid: Grid, columns: list[_Column]) -> list[_Column]:
    """Both rows of the header as one name, such as "CNN / small"."""
    parts = ((j, filter(None, [grid.groups[j], grid.names[j]])) for j, _, _ in columns)
    return [_Column(j, " / ".join(names)) for j, names in parts]


def _suffixed(columns: list[_Column], score: str | None) -> list[list[_Column]]:
    """Headings such as svm_acc, svm_time, knn_acc and knn_time."""
    crossed = by_measure([column.name for column in columns], score)
    if crossed and "" not in crossed:
        parts = {name: (stem, m) for m, stems in crossed.items() for name, stem in stems.items()}
        return [[_Column(j, *parts.get(name, (name, ""))) for j, name, _ in columns]]
    split = [_split_heading(column) for column in columns]
    measures = Counter(column.measure for column in split if column.measure)
    is_regular = sum(count for count in measures.values() if count > 1) > len(columns) / 2
    if is_regular and len(measures) == 1:
        return [[column._replace(measure=next(iter(measures))) for column in columns]]
    return [split] if is_regular else []


def _split_heading(column: _Column) -> _Column:
    name = column.name
    for gap in GAP.finditer(name[:100]):
        head, tail = name[: gap.start()], name[gap.end() :].rstrip(")]")
        if is_measure(tail) and not is_measure(head):
            return _Column(column.number, head, tail)
        if is_measure(head) and not is_measure(name) and not is_measure(tail):
            return _Column(column.number, tail, head)
    return column


def _one_measure(grid: Grid, request: Request, readings: list[list[_Column]]) -> list[_Column]:
    columns = [column for reading in readings for column in reading]
    measures = [name for name in dict.fromkeys(column.measure for column in columns) if name]
    if not measures:
        request.refuse(["score"], _IS_WIDE)
        return readings[0]
    if request.score is not None:
        chosen = measures[find(measures, request.score, "score")]
    else:
        chosen, *rivals = [name for name in measures if name not in SPREAD] or measures
        if rivals:
            raise _ask_score(grid, request, [chosen, *rivals], readings[0])
        if spreads := [name for name in measures if name != chosen]:
            grid.note("summaries", f"The columns of {quoted(spreads)} were left out.")
    reading = next(r for r in readings if any(column.measure == chosen for column in r))
    return [column for column in reading if column.measure in (chosen, "")]


def _ask_score(
    grid: Grid, request: Request, scores: list[str], columns: list[_Column]
) -> InputError:
    error = ask_which("Which score is to be compared?", "score", scores)
    if grid.groups:
        proper = [c for c in columns if not (is_summary(c.name) or is_summary(c.measure))]
        names = [column.name for column in _joined(grid, proper)]
        are_measures = any(is_measure(column.measure) for column in proper)
        # Each dataset may have a measure of its own.
        if request.transpose and not first_repeated(column.name for column in proper):
            are_measures = len({column.measure for column in proper}) < 2
    else:
        names = [grid.names[column.number] for column in columns]
        are_measures = all(score in MEASURE for score in scores)
    keyword = "datasets" if request.transpose else "methods"
    if are_measures or getattr(request, keyword) or first_repeated(names):
        return error
    each = f"each column is a {keyword[:-1]}"
    return InputError(
        f"{error} If {each}, say {argument(keyword, names)}.",
        error.question,
        [*error.choices, Choice(f"None: {each}", {keyword: names})],
    )


def _measure(columns: list[_Column]) -> str:
    return next((column.measure for column in columns if column.measure), "")
