"""What each row and column is for, and the table that follows. There is no judgement here."""

import re
from dataclasses import dataclass, field
from itertools import chain
from typing import Literal

import numpy as np

from cdtutor.arrays import Bools, Floats, Ints
from cdtutor.data.direction import are_ranks
from cdtutor.data.table import Note, Reading, Table, check_size
from cdtutor.errors import Choice, InputError, argument, shown
from cdtutor.reading.cells import read_numbers
from cdtutor.reading.columns import FORMULA, Cells, Doubt, codes, combined, quoted

Role = Literal["dataset", "method", "run", "score", "left out"]

_MOST_MARKS = 5


@dataclass
class Layout:
    rows: Ints
    """The rows that are read."""
    skipped: list[int] = field(default_factory=list)
    """The file's rows that were left out as summaries, by their numbers."""
    dataset: list[int] = field(default_factory=list)
    method: list[int] = field(default_factory=list)
    runs: list[int] = field(default_factory=list)
    scores: dict[int, str] = field(default_factory=dict)
    """The columns of scores, each with the name of the method or dataset that it holds."""
    across: Literal["methods", "datasets", "runs"] = "methods"
    """What the columns of scores are. A long table's one column is one run."""
    averages_columns: bool = False
    """Whether columns of one name are runs, and not a mistake."""
    order: tuple[str, ...] = ()
    """The methods, if the user has listed them."""
    decimal: str | None = None
    reading: Reading | None = None
    measure: str = ""
    notes: list[Note] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)

    def role(self, column: int) -> Role:
        if column in self.scores:
            return "score"
        if column in self.dataset:
            return "dataset"
        return "method" if column in self.method else "run" if column in self.runs else "left out"

    def ask(self, question: str, answers: list[Choice]) -> None:
        self.doubts.append(Doubt(question, answers))

    def note(self, kind: str, text: str) -> None:
        self.notes.append(Note(kind, text))


def table_of(cells: Cells, layout: Layout) -> Table:
    """The table that a layout makes of the cells."""
    cells, headings = cells.take(layout.rows), list(layout.scores.values())
    if layout.across == "runs" and not headings:
        raise InputError("No column holds scores: there are only names, runs and text.")
    _check_headings(cells, layout)
    datasets = row_names(cells, layout, layout.dataset) if layout.dataset else None
    methods = row_names(cells, layout, layout.method) if layout.method else None
    names = list(dict.fromkeys(headings if layout.across == "methods" else methods or ()))
    if (layout.across != "datasets" or methods) and len(names) < 2:
        found = f"only one, {quoted(names)}" if names else "none"
        cause = f"A comparison needs at least two methods, and the table has {found}."
        raise InputError(" ".join([cause, *map(str, layout.notes)]))
    check_size(len(cells.lines) if layout.across == "methods" else 1, len(names))
    values, absent = numbers_of(cells, layout), None
    if layout.across == "methods" and len(names) == len(headings):
        datasets = datasets or (_run_names(cells, layout.runs) if layout.runs else None)
    elif layout.across == "datasets" and not methods:
        values, datasets = values.T, headings
    else:
        n, k = values.shape
        down = datasets or (_run_names(cells, layout.runs) if layout.runs else None)
        down = down or [str(i) for i in range(1, n + 1)]
        owners = np.tile(np.arange(k), n) if layout.across == "datasets" else np.arange(n * k) // k
        labels = headings if layout.across == "datasets" else down
        method = np.tile(codes(headings), n) if methods is None else codes(methods).repeat(k)
        values, absent, firsts = pivot(codes(labels)[owners], method, values.ravel())
        datasets = [labels[i] for i in owners[firsts].tolist()]
        if sorted(layout.order) == sorted(names):
            places, names = [names.index(name) for name in layout.order], list(layout.order)
            values, absent = values[:, places], absent[:, places]
    is_ranked = layout.reading == "lower" and are_ranks(values)
    return Table(
        values,
        names or None,
        datasets,
        reading="ranks" if is_ranked else layout.reading,
        measure=layout.measure,
        notes=layout.notes,
        absent=absent if absent is not None and absent.any() else None,
    )


def _check_headings(cells: Cells, layout: Layout) -> None:
    if layout.across == "runs":
        return
    seen: dict[str, int] = {}
    for j, name in layout.scores.items():
        if not name:
            row = int(np.argmax([bool(text.strip()) for text in cells.columns[j].texts]))
            raise InputError(
                f"Row {cells.lines[row]:,} has {shown(cells.columns[j].texts[row])} in column "
                f"{j + 1}, which has no heading. Give it one, or look for a separator inside a "
                "name or a number, such as a decimal comma between commas."
            )
        if seen.setdefault(name, j) != j and not layout.averages_columns:
            raise InputError(f"Columns {seen[name] + 1} and {j + 1} are both named {shown(name)}.")


def row_names(cells: Cells, layout: Layout, columns: list[int]) -> list[str]:
    """Each row's name. A merged cell names the rows beneath, if other keys tell them apart."""
    keys = [cells.columns[j] for j in (*layout.dataset, *layout.method, *layout.runs)]
    for j in columns:
        column = cells.columns[j]
        for i in (i for i, name in enumerate(column.labels) if not name):
            if not column.names[i] or not any(key.labels[i] for key in keys):
                raise InputError(
                    f"Row {cells.lines[i]:,} has no {layout.role(j)} name in "
                    f"{shown(cells.names[j])}. Name it, or leave it out with "
                    f"{argument('skip_rows', [int(cells.lines[i])])}.",
                    f"Row {cells.lines[i]:,} has no {layout.role(j)} name.",
                )
    return cells.row_names(columns)


def _run_names(cells: Cells, runs: list[int]) -> list[str]:
    """Such as "fold 3": names by which the analysis knows runs that have no dataset."""
    parts = [
        [f"{cells.names[j]} {name}" if name.isdigit() else name for name in cells.columns[j].names]
        for j in runs
    ]
    return [", ".join(row) for row in zip(*parts, strict=True)]


def numbers_of(cells: Cells, layout: Layout) -> Floats:
    columns = [cells.columns[j] for j in layout.scores]
    if all(column.is_typed for column in columns):
        return np.array([column.values for column in columns]).T
    texts = list(chain.from_iterable(column.scores for column in columns))
    numbers = read_numbers(texts, layout.decimal)
    if None not in numbers:
        return np.array(numbers, dtype=float).reshape(len(columns), -1).T
    bad = [at for at, number in enumerate(numbers) if number is None]
    first = min(bad, key=lambda at: at % len(cells.lines))
    j, i = list(layout.scores)[first // len(cells.lines)], first % len(cells.lines)
    place = f"In row {cells.lines[i]:,}, column {shown(cells.names[j])}"
    cause = f"{place}: {_why_no_number(texts[first].strip())}"
    marks = list(dict.fromkeys(texts[at].strip() for at in bad))
    if len(marks) > _MOST_MARKS or len(bad) == len(texts) or re.search(r"[\d=]", "".join(marks)):
        raise InputError(cause)
    answer = {"na": [*sorted(columns[0].na), *marks]}
    raise InputError(cause, cause, [Choice(f"{quoted(marks, last='or')} means missing", answer)])


def _why_no_number(cell: str) -> str:
    if FORMULA.fullmatch(cell):
        return (
            f"{shown(cell)} is a formula that has not been calculated. Open the file in a "
            "spreadsheet program, recalculate it (Ctrl+Shift+F9 in LibreOffice, Ctrl+Alt+F9 in "
            "Excel) and save it. If the result really is 0, save the sheet as CSV."
        )
    if re.search(r"\d\W{0,3} ?/ ?\W{0,3}\d+[.,]\d", cell[:100]):
        return f"{shown(cell)} holds several numbers. Keep one measure in each cell."
    return f"{shown(cell)} is not a number."


def pivot(dataset: Ints, method: Ints, scores: Floats) -> tuple[Floats, Bools, Ints]:
    """A row for each run on each dataset; the cells that have no run; a score from each row."""
    cell = combined(dataset, method)
    order = np.argsort(cell, kind="stable")
    run = np.empty_like(cell)
    run[order] = np.arange(len(cell)) - np.searchsorted(cell[order], cell[order])
    row = combined(dataset, run)
    shape = int(row.max()) + 1, int(method.max()) + 1
    check_size(*shape)
    sources = np.full(shape, -1)
    sources[row, method] = np.arange(len(row))
    return np.where(sources < 0, np.nan, scores[sources]), sources < 0, sources.max(axis=1)
