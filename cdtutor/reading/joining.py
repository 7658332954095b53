"""One file a method, joined by the names of the datasets."""

import os
import re
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from cdtutor.arrays import Floats
from cdtutor.data.run_names import numbered_runs
from cdtutor.data.table import MOST_METHODS, Note, Table
from cdtutor.errors import Choice, InputError, argument, shown
from cdtutor.reading.columns import Cells, codes, find, quoted, tidy
from cdtutor.reading.layout import Layout, numbers_of, pivot, row_names
from cdtutor.reading.propose import propose
from cdtutor.reading.request import Request
from cdtutor.reading.sources import MOST_BYTES, File, load
from cdtutor.reading.suspects import suspects

SUFFIXES = (".csv", ".tsv", ".xlsx")
"""Of the files that are taken from a folder."""


def are_files(source: Any) -> bool:
    """Whether this is a folder, or a list of paths or of open files."""
    if isinstance(source, str | os.PathLike):
        return os.path.isdir(os.path.expanduser(source))  # noqa: PTH111, PTH112 (never raise)
    return (
        isinstance(source, list | tuple)
        and bool(source)
        and all(isinstance(item, str | os.PathLike) or hasattr(item, "read") for item in source)
    )


def files_in(folder: Any) -> list[Path]:
    try:
        paths = sorted(Path(folder).expanduser().iterdir())
    except OSError as error:
        raise InputError(f"{shown(folder, 200)} cannot be read: {error.strerror}.") from None
    return [p for p in paths if p.suffix.lower() in SUFFIXES and not p.name.startswith((".", "~$"))]


class _Scores(NamedTuple):
    """What one file holds: a score for each run on each dataset."""

    datasets: list[str]
    values: Floats
    headings: list[str]
    layout: Layout


class Files:
    """Each file's name is the name of its method."""

    def __init__(self, source: Any) -> None:
        is_list = isinstance(source, list | tuple)
        sources = source if is_list else files_in(source)
        if not 2 <= len(sources) <= MOST_METHODS:
            found = f"the list has {len(sources):,}"
            if not is_list:
                kinds = quoted(SUFFIXES, last="or")
                found = f"the folder {shown(source, 200)} has {len(sources):,} ending in {kinds}"
            raise InputError(
                f"This cannot be read as one file a method, which takes from 2 to {MOST_METHODS} "
                f"files: {found}."
            )
        files, room = [], MOST_BYTES
        for one in sources:
            content, name = load(one)
            if (room := room - len(content)) < 0:
                raise InputError(f"Together the files pass the limit, {MOST_BYTES // 10**6} MB.")
            files.append((content, name))
        self.files = dict(zip(_method_names([name for _, name in files]), files, strict=True))
        self._opened: dict[str, File] = {}

    def cells(self, request: Request) -> Cells:
        """Those of the first file."""
        return self._file(next(iter(self.files))).cells(request)

    def table(self, request: Request) -> Table:
        """A doubt is raised as an error with choices."""
        request.refuse(["method", "transpose"], "each file is one method")
        known = list(self.files)
        methods = [known[find(known, name, "method")] for name in request.methods] or known
        parts = {method: self._scores(method, request) for method in methods}
        datasets = [name for part in parts.values() for name in part.datasets]
        owners = np.repeat(np.arange(len(parts)), [len(part.datasets) for part in parts.values()])
        scores = np.concatenate([part.values for part in parts.values()])
        values, absent, firsts = pivot(codes(datasets), owners, scores)
        names = [datasets[i] for i in firsts.tolist()]
        notes = [Note("files", f"Each file was read as one method: {quoted(methods)}.")]
        notes += dict.fromkeys(note for part in parts.values() for note in part.layout.notes)
        kept = _datasets_to_keep(names, values, request, notes)
        rows = [name in kept for name in names]
        readings = {part.layout.reading for part in parts.values()} - {None}
        if len(readings) > 1:
            raise InputError("Some of the files say that higher is better, and some that lower is.")
        return Table(
            values[rows],
            methods,
            [name for name in names if name in kept],
            reading=next(iter(readings), None),
            measure=_measure(parts, request),
            notes=notes,
            absent=absent[rows] if absent[rows].any() else None,
        )

    def _file(self, method: str) -> File:
        if method not in self._opened:
            self._opened[method] = File(*self.files[method])
        return self._opened[method]

    def _scores(self, method: str, request: Request) -> _Scores:
        try:
            return _scores_in(self._file(method).cells(request), request)
        except InputError as error:
            place = f"In {shown(self.files[method][1], 200)}: "
            question = error.question and place + error.question
            raise InputError(f"{place}{error}", question, error.choices) from None


def _method_names(paths: list[str]) -> list[str]:
    """The files' names or, if those repeat, their folders', or both."""
    if "" in paths:
        raise InputError(f"File {paths.index('') + 1} has no name by which to call its method.")
    parts = [(Path(path).absolute().parent.name, Path(path).stem) for path in paths]
    for form in ("{1}", "{0}", "{0}/{1}"):
        if len(set(names := [tidy(form.format(*part)) for part in parts])) == len(paths):
            return names
    repeated = Counter(stem for _, stem in parts).most_common(1)[0][0]
    raise InputError(f"Two of the files are named {shown(repeated)}. Each method needs its own.")


def _scores_in(cells: Cells, request: Request) -> _Scores:
    """The file is read as a wide table, whose columns of scores are then one method's runs."""
    wanted = tuple(name for name in request.score if cells.place(name) is not None)
    if request.score and not wanted:
        cells.find(request.score[0])
    own = replace(request, method=(), methods=wanted, score=(), datasets=())
    layout = propose(cells, own)
    if not wanted:
        numbers = [
            name
            for j, name in enumerate(cells.names)
            if layout.role(j) == "score" and not cells.columns[j].is_empty
        ]
        if len(numbers) > 1:
            raise _which_score(numbers)
    if not layout.dataset:
        raise InputError(
            "No column names the datasets, and rows are never matched by position. Add such a "
            f"column, or name it with {argument('dataset')}."
        )
    if not layout.scores:
        raise InputError("No column holds scores.")
    for question, answers in layout.doubts:
        if answers := [a for a in answers if not a.arguments.keys() & {"method", "transpose"}]:
            raise InputError(question, question, answers)
    kept = cells.take(layout.rows)
    values = numbers_of(kept, layout)
    datasets = [name for name in row_names(kept, layout, layout.dataset) for _ in layout.scores]
    return _Scores(datasets, values.ravel(), [cells.headings[j] for j in layout.scores], layout)


def _which_score(names: list[str]) -> InputError:
    answers = [Choice(f"Scores in {shown(name)}", {"score": name}) for name in names[:12]]
    are_runs = all(map(str.isdigit, names)) or len(numbered_runs(names)) == len(names)
    runs = Choice("The columns are runs: average them", {"score": names})
    answers.insert(0 if are_runs else len(answers), runs)
    question = f"Which column is the score: {quoted(names, 20, 'or')}?"
    return InputError(question, question, answers)


def _measure(parts: dict[str, _Scores], request: Request) -> str:
    """What the files call their scores. A heading may also be, or begin with, the method's name."""
    measures = {}
    for method, part in parts.items():
        heading = part.headings[0] if len(part.headings) == 1 else ""
        own = re.sub(rf"(?i)^{re.escape(method)}($|[\W_]+)", "", heading)
        if own := own or part.layout.measure:
            measures[own.casefold()] = own
    if len(measures) > 1 and not request.score:
        headings = list(dict.fromkeys(h for part in parts.values() for h in part.headings if h))
        question = f"The files call their scores {quoted(measures.values())}. Is that one measure?"
        raise InputError(question, question, [Choice("It is one measure", {"score": headings})])
    return " / ".join(list(measures.values())[:3])


def _datasets_to_keep(
    rows: list[str], values: Floats, request: Request, notes: list[Note]
) -> set[str]:
    """Those asked for or else all but the summaries, such as a last row of means in each file."""
    names = list(dict.fromkeys(rows))
    if request.datasets:
        return {names[find(names, name, "dataset")] for name in request.datasets}
    if request.skip_rows is not None:
        return set(names)
    sums, counts = np.zeros((2, len(names), values.shape[1]))
    with np.errstate(all="ignore"):
        np.add.at(sums, codes(rows), np.where(np.isnan(values), 0, values))
        np.add.at(counts, codes(rows), ~np.isnan(values))
        summaries, doubtful = (
            [names[i] for i in found] for found in suspects(names, sums / counts, False)
        )
    kept = [name for name in names if name not in summaries]
    if doubtful:
        question = f"{quoted(doubtful)} may not be among the datasets."
        without = [name for name in kept if name not in doubtful]
        answers = [Choice(f"Without {quoted(doubtful, 3)}", {"datasets": without})]
        answers.append(Choice(f"With {quoted(doubtful, 3)}", {"datasets": kept}))
        raise InputError(question, question, answers)
    if summaries:
        notes.append(Note("summaries", f"Left out as summaries: {quoted(summaries)}."))
    return set(kept)
