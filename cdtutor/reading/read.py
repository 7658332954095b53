"""`read_table`: cells, a layout, and the table; or, in doubt, whole layouts to choose from."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from cdtutor.data.direction import settle_reading
from cdtutor.data.table import MOST_METHODS, Table
from cdtutor.errors import Choice, InputError, arguments, listed
from cdtutor.reading.columns import Doubt
from cdtutor.reading.frames import as_frame
from cdtutor.reading.joining import Files, are_files
from cdtutor.reading.layout import table_of
from cdtutor.reading.propose import propose
from cdtutor.reading.request import Request
from cdtutor.reading.sources import File, Source, load

Names = str | Iterable[str] | None

_MOST_OFFERS = 16
_MOST_TRIALS = 80
_PLACES = np.arange(1, MOST_METHODS + 0.5, 0.5)


def read_table(
    source: Any,
    *,
    dataset: Names = None,
    method: Names = None,
    score: Names = None,
    methods: Iterable[str] | None = None,
    transpose: bool = False,
    sheet: str | None = None,
    datasets: Iterable[str] | None = None,
    where: Mapping[str, object] | None = None,
    runs: Names = None,
    table: int | None = None,
    header: bool | int | Iterable[int] | None = None,
    skip_rows: int | Iterable[int] | None = None,
    decimal: str | None = None,
    na: Names = None,
    encoding: str | None = None,
) -> Table:
    """Read results from CSV, TSV, Excel, Markdown or LaTeX, in wide, long or transposed form.

    Most files need no argument. Where one is ambiguous, the error lists the ways to read it.

    source: a path, an open file, a pandas or polars frame, a dict of columns or a list of dicts.
        A list of files, or a folder, is read as one file a method, matched by dataset name.
    dataset: the column that names the dataset, several that do so together, or [] for none.
    method, score: those columns of a long table; `score` also picks a wide table's measure.
    methods, datasets: keep only these.
    transpose: each row is a method, and each column a dataset.
    sheet: the name of a workbook's sheet.
    where: keep only the rows with these values, as in {"metric": "accuracy"}.
    runs: columns that mark repeated runs, if they are not called fold, seed or the like.
    table: which of several tables in the file, counting from 1.
    header: the numbers of the header's rows, counting from 1; or whether there is a header.
    skip_rows: the numbers of the rows to leave out. Every other row is then read.
    decimal: "." or ",", the decimal mark in a number such as 1,234.
    na: further marks that stand for a missing score, as in ["X"].
    encoding: that of a text file, such as "cp1251".

    A column may be called by its place, as in "column 2". Under a header of several rows, its full
    name joins them, as in "RF / accuracy". Where columns are runs, such as RF_seed0 and RF_seed1,
    methods=["RF", "SVM"] averages them; so does a list of columns in `score`.

    Layouts. A long table needs no argument if its headings are such as dataset, task or subject,
    and method, model or treatment. Titles, empty rows, footnotes, a pandas index and headers of up
    to three rows need none either. Columns of text that name nothing are left out, with a note. A
    printout that pandas has shortened or wrapped is refused. scikit-learn's cv_results_ holds the
    folds of one dataset, so it is refused unless you pass transpose=True.

    Cells. "0,93" and "9.3e-1" are 0.93. So is 0.93 in bold, with a star, or followed by "± 0.01",
    "(0.01)" or an interval. "93.1%" is 93.1, or 0.931 if the other cells are fractions. Thousands
    may be separated. A unit, as in "12 ms", is dropped if all the scores share it. An empty cell,
    -, NA, n/a, NaN, #N/A, OOM, timeout and failed are missing. inf and -inf rank first or last.

    Files. The format is recognised by its content, and a URL is not fetched. Text may be Unicode,
    or in Windows' encoding for Western European, Cyrillic or simplified Chinese; name any other. A
    workbook's hidden rows and columns are read, and a percentage is read as it is shown. A formula
    gives the value that was last saved with it, and one that was never calculated is an error.

    One file a method. A folder's .csv, .tsv and .xlsx files are read in order of name. Each method
    is named after its file, or after its folder if the files' names repeat. Datasets' names must
    match exactly, and a dataset that a file lacks is a missing cell. `methods` chooses among the
    files, and the other arguments apply to each.

    Frames. A frame is read as its CSV file would be. Its index never holds scores, and an unnamed
    index of whole numbers is ignored. Columns of True and False are taken as scores only when the
    frame has no other scores. Turn durations into numbers, and collect a lazy frame, first.

    Limits. A file, or a workbook once unpacked, may be 50 MB. It may have 10 million cells, 20,000
    columns and 1,000 tables. A name may have 200 characters.
    """
    given = {name: value for name, value in locals().items() if name != "source"}
    return read(as_source(source), given)


def as_source(source: Any) -> Source:
    return Files(source) if are_files(source) else as_frame(source) or File(*load(source))


def read_content(content: bytes, filename: str, **given: Any) -> Table:
    """`read_table` for a file that is already in memory."""
    return read(File(content, filename), given)


class Offer(NamedTuple):
    """A whole layout that has been tried: the arguments that it adds, and what they give."""

    label: str
    arguments: dict[str, Any]
    table: Table


def read(source: Source, given: Mapping[str, Any]) -> Table:
    given = {name: value for name, value in given.items() if value is not None}
    given |= {name: list(v) for name, v in given.items() if hasattr(v, "__next__")}
    question, offers = offers_for(source, given)
    if not question:
        return _still_ranks(source, given, offers[0].table)
    choices = [Choice(f"{o.label}: {size_of(o.table)}", o.arguments) for o in offers]
    ways = "".join(f"\n  {arguments(c.arguments)}\n      {c.label}" for c in choices)
    raise InputError(f"{question} Choose one of these:{ways}", question, choices)


def offers_for(source: Source, given: Mapping[str, Any]) -> tuple[str, list[Offer]]:
    """The question, if there is one, and the layouts that answer it, likeliest first."""
    outcome = _attempt(source, given)
    if isinstance(outcome, Table):
        return "", [Offer("", {}, outcome)]
    question, offers, failures = outcome.question, list[Offer](), list[InputError]()
    waiting = _Trial().followed(outcome)
    for _ in range(_MOST_TRIALS):
        if not waiting or len(offers) == _MOST_OFFERS:
            break
        trial = waiting.pop(0)
        try:
            outcome = _attempt(source, {**given, **trial.added})
        except InputError as error:
            failures.append(error)
            continue
        if isinstance(outcome, Doubt):
            waiting = sorted(waiting + trial.followed(outcome), key=lambda trial: trial[:2])
        elif len(set(outcome.datasets)) > 1 and all(o.table != outcome for o in offers):
            offers.append(Offer("; ".join(trial.labels), dict(trial.added), outcome))
    if not offers:
        raise failures[0] if failures else InputError(f"{question} No answer gives two datasets.")
    return question, offers


class _Trial(NamedTuple):
    """A series of answers. Each answer to the first question is tried before second thoughts."""

    second_thoughts: int = 0
    path: tuple[int, ...] = ()
    labels: tuple[str, ...] = ()
    added: Mapping[str, Any] = {}

    def followed(self, doubt: Doubt) -> list["_Trial"]:
        return [
            _Trial(
                self.second_thoughts + bool(self.path and i),
                (*self.path, i),
                (*self.labels, label[0].lower() + label[1:] if self.path else label),
                {**self.added, **more},
            )
            for i, (label, more) in enumerate(doubt.answers[:_MOST_OFFERS])
        ]


def _attempt(source: Source, given: Mapping[str, Any]) -> Table | Doubt:
    request = Request.of(given)
    try:
        if isinstance(source, Files):
            return source.table(request)
        cells = source.cells(request)
        if cells.doubts:
            return cells.doubts[0]
        layout = propose(cells, request)
        return layout.doubts[0] if layout.doubts else table_of(cells, layout)
    except InputError as error:
        if not error.choices:
            raise
        return Doubt(error.question, error.choices)


def _still_ranks(source: Source, given: Mapping[str, Any], table: Table) -> Table:
    """Ranks stay ranks when only some of the methods are kept."""
    if "methods" in given and not table.reading and np.isin(table.values[0], _PLACES).any():
        with suppress(InputError):
            whole = offers_for(source, {**given, "methods": None})[1][0].table
            if set(table.methods) < set(whole.methods) and settle_reading(whole, None) == "ranks":
                return table.replace(reading="ranks")
    return table


def size_of(table: Table) -> str:
    """N and k, with the first few names of each."""
    datasets = list(dict.fromkeys(table.datasets))
    first, second = (
        listed(names, last="and") if len(names) < 4 else f"{', '.join(names[:3])}, …"
        for names in (datasets, table.methods)
    )
    return f"N = {len(datasets):,} ({first}), k = {len(table.methods)} ({second})"
