"""Rows that share a dataset: runs to be averaged, or experiments that must be kept apart."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from cdtutor.arrays import Ints
from cdtutor.data.direction import names_a_cost
from cdtutor.data.headings import MEASURE, MEASURE_COLUMN, RUN, SPREAD
from cdtutor.data.run_names import stems_of_runs
from cdtutor.data.table import check_size
from cdtutor.errors import Choice, InputError, shown
from cdtutor.reading.files.grid import SAMPLE, Grid, carried_on, is_summary
from cdtutor.reading.files.request import Request, argument, ask, quoted

_MOST_EXPERIMENTS = 30
_STAGES = {"train", "training", "test", "testing", "val", "valid", "validation", "dev"}


@dataclass
class Results:
    """Cell texts by method and run, before summaries are left out and the numbers are read."""

    methods: list[str]
    datasets: list[str] | None
    cells: list[Sequence[str]]
    """One column for each method."""
    lines: Ints
    """Each cell's row in the file, by run and method."""
    layout: Literal["wide", "transposed", "long"]
    measure: str = ""


def run_columns(grid: Grid, request: Request, among: Iterable[int]) -> list[int]:
    """The columns of folds and seeds. A `split` of train and test is not one of them."""
    stated = [grid.find(name) for name in request.runs]
    found = [j for j in grid.headed(RUN, among) if j not in stated]
    return stated + [j for j in found if not _STAGES & set(map(str.lower, grid.labels(j)))]


def run_names(grid: Grid, runs: list[int]) -> list[str]:
    """Such as "fold 3": names by which the analysis knows runs that have no dataset."""
    parts = [[f"{grid.names[j]} {c}" if c.isdigit() else c for c in grid.labels(j)] for j in runs]
    return [", ".join(row) for row in zip(*parts, strict=True)]


def row_names(grid: Grid, columns: list[int], noun: str, inner: Sequence[int] = ()) -> list[str]:
    """Each row's name. A merged cell names the rows beneath, if `inner` columns tell them apart."""
    parts = []
    for column in columns:
        names = grid.labels(column)
        if "" in names:
            others = [grid.columns[j] for j in (*inner, *columns) if j != column]
            for i, name in enumerate(names):
                if not name and not (names[0] and any(other[i].strip() for other in others)):
                    raise InputError(
                        f"Row {grid.lines[i]:,} has no {noun} name in {shown(grid.names[column])}. "
                        "Name it, or delete the row if it is a summary or a spread."
                    )
            names = carried_on(names)
            grid.note(
                "filled",
                f"Empty cells in {shown(grid.names[column])} took the name above them.",
            )
        parts.append(names)
    return parts[0] if len(parts) == 1 else list(map(" / ".join, zip(*parts, strict=True)))


def without_summary_runs(grid: Grid, runs: list[int]) -> Grid:
    """Leave out rows such as the fold "mean", which would be averaged with its own folds."""
    for column in runs:
        labels = grid.labels(column)
        if summaries := sorted(filter(is_summary, set(labels))):
            grid.note("summaries", f"Left out as summaries of the runs: {quoted(summaries)}.")
            grid = grid.only_rows([i for i, name in enumerate(labels) if name not in summaries])
    return grid


def codes(values: Iterable[Hashable]) -> Ints:
    """0, 1, 2, ... for the distinct values, in the order in which they first appear."""
    seen: dict[Hashable, int] = {}
    return np.array([seen.setdefault(value, len(seen)) for value in values], dtype=np.intp)


def _crossed(first: Ints, *others: Ints) -> Ints:
    for other in others:
        first = np.unique(first * (other.max() + 1) + other, return_inverse=True)[1]
    return first


def _count(keys: Ints) -> int:
    return int(keys.max()) + 1


def refuse_experiments(
    grid: Grid,
    request: Request,
    keys: list[list[str]],
    runs: list[int],
    others: list[int],
    dataset: list[int],
) -> None:
    """Ask about any column that tells apart rows which would otherwise be averaged."""
    for column in grid.headed(MEASURE_COLUMN, others):
        if len({names_a_cost(name) for name in set(grid.labels(column))}) > 1:
            raise _ask_experiment(grid, request, column, [])
    cells = _crossed(*map(codes, keys))
    rows = len(cells)
    if _count(cells) == rows:
        return
    repeats = int(np.bincount(cells).max())
    trials = _crossed(cells, *(codes(grid.columns[j]) for j in runs))
    are_explained = _count(trials) == rows
    for column in sorted(others, key=lambda j: grid.numeric[j]):
        heading = grid.headings[column]
        is_outcome = heading in MEASURE or heading in SPREAD or names_a_cost(heading)
        # A column with about as many values as rows is a time stamp, not a setting.
        is_unique = len(set(grid.columns[column])) > min(max(2 * repeats, 12), rows / 2)
        if is_unique and not (are_explained or request.dataset):
            is_unique = not _holds_plain_names(grid, column)
        if is_unique or (is_outcome and grid.numeric[column]):
            continue
        values = codes(grid.labels(column))
        if not are_explained:
            splits = _count(_crossed(trials, values)) > _count(trials)
        elif grid.numeric[column]:  # Every run has a seed of its own; is there a design as well?
            sizes = np.bincount(_crossed(cells, values))
            splits = len(sizes) >= 2 * _count(cells) and sizes.min() == sizes.max() > 1
        else:
            splits = _count(_crossed(cells, values)) >= 1.9 * _count(cells)
        if splits:
            raise _ask_experiment(grid, request, column, dataset, is_wide=len(keys) == 1)


def _holds_plain_names(grid: Grid, column: int) -> bool:
    """Whether every row has a name, and most of the names no digit, as ids and dates would."""
    names = grid.labels(column)
    plain = sum(not any(map(str.isdigit, name)) for name in names[:SAMPLE])
    return all(names) and not grid.numeric[column] and 2 * plain > len(names[:SAMPLE])


def _ask_experiment(
    grid: Grid, request: Request, column: int, dataset: list[int], is_wide: bool = False
) -> InputError:
    name, values = grid.names[column], list(dict.fromkeys(grid.labels(column)))
    if is_wide and dataset and len(values) == len(grid.lines):
        runs = [*request.runs, name]
        return ask(
            f"Rows that share their {shown(grid.names[dataset[0]])} differ in {shown(name)} "
            f"({quoted(values, 3)}). Is each row an independent dataset, or are they runs?",
            f"Say {argument('dataset', name)} for datasets, or {argument('runs', runs)} for runs.",
            [Choice("Datasets", {"dataset": name}), Choice("Runs: average them", {"runs": runs})],
        )
    wheres = [request.where | {name: value} for value in values[:_MOST_EXPERIMENTS]]
    choices = [
        Choice(f"Only {where[name] or 'the empty ones'}", {"where": where}) for where in wheres
    ]
    remedy = f"Choose one, as in {argument('where', wheres[0])}."
    if grid.headings[column] not in MEASURE_COLUMN:
        runs = [*request.runs, name]
        choices.append(Choice("They are repeated runs: average them", {"runs": runs}))
        remedy += f" If they are repeated runs, {argument('runs', runs)} averages them."
        if dataset:
            both = [*(grid.names[j] for j in dataset), name]
            choices.append(Choice("Each is an independent dataset", {"dataset": both}))
            remedy += f" If each is an independent dataset, say {argument('dataset', both)}."
        if is_wide and not grid.numeric[column] and not request.transpose:
            role = "method" if dataset else "dataset"
            choices.append(Choice(f"They are the {role}s", {role: name}))
            remedy += f" If they are the {role}s, say {argument(role, name)}."
    return ask(
        f"The column {shown(name)} splits the results into {quoted(values, 6)}, which look like "
        "separate experiments, not folds or seeds. Which is to be analysed?",
        remedy,
        choices,
    )


def stated_measure(grid: Grid, others: list[int]) -> str:
    """What a column such as `metric` says was measured."""
    for column in grid.headed(MEASURE_COLUMN, others):
        return ", ".join(list(dict.fromkeys(grid.labels(column)))[:3])
    return ""


def pivot(
    datasets: list[str],
    methods: list[str],
    runs: list[Sequence[str]],
    scores: Sequence[str],
    lines: Sequence[int],
) -> Results:
    """From one score a row to one row for each run on each dataset."""
    dataset, method = codes(datasets), codes(methods)
    rows = _crossed(dataset, _run_numbers(dataset, method, [codes(run) for run in runs]))
    if _count(rows) > 1:  # The limit on methods applies later, to those that are chosen.
        check_size(_count(rows) * _count(method), 1)
    sources = np.full((_count(rows), _count(method)), -1)
    sources[rows, method] = np.arange(len(rows))
    texts = np.array([*scores, ""], dtype=object)
    return Results(
        list(dict.fromkeys(methods)),
        [datasets[i] for i in sources.max(axis=1).tolist()],
        texts[sources.T].tolist(),
        np.asarray(lines)[sources],
        "long",
    )


def with_runs_of_methods(results: Results, request: Request, grid: Grid) -> Results:
    """Columns such as RF_seed0 and RF_seed1 made into runs, if every method has as many."""
    stems = stems_of_runs(results.methods)
    if not stems or set(request.methods) - set(stems):
        return results
    runs = Counter(stem for stem in stems if not is_summary(stem))
    if len(set(runs.values())) > 1:
        return results
    example = f"{shown(results.methods[0])} is a run of {shown(stems[0])}"
    grid.note("run-names", f"The methods' names were read as those of runs: {example}.")
    datasets = results.datasets or [str(i) for i in range(1, len(results.lines) + 1)]
    merged = pivot(
        datasets * len(stems),
        [stem for stem in stems for _ in datasets],
        [],
        [cell for column in results.cells for cell in column],
        results.lines.T.ravel().tolist(),
    )
    return replace(merged, layout=results.layout, measure=results.measure)


def _run_numbers(dataset: Ints, method: Ints, runs: list[Ints]) -> Ints:
    """Match runs by fold or seed where the methods share them, and otherwise by their order."""
    cells = _crossed(dataset, method)
    order = np.argsort(cells, kind="stable")
    in_order = np.empty_like(cells)
    in_order[order] = np.arange(len(cells)) - np.searchsorted(cells[order], cells[order])
    fewest = _count(_crossed(dataset, in_order))
    for run in [_crossed(*runs), *runs] if runs else []:
        is_shared = _count(_crossed(dataset, run)) <= 1.25 * fewest
        if is_shared and _count(_crossed(cells, run)) == len(cells):
            return run
    return in_order


def first_repeated(names: Iterable[str]) -> str | None:
    return next((name for name, count in Counter(names).items() if count > 1), None)
