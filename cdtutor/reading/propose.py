"""Proposing a layout. Structure and numbers may prove; a name may only ask; the user decides."""

import re
import warnings

import numpy as np

from cdtutor.data import headings as said
from cdtutor.data.run_names import numbered_runs, stems_of_runs
from cdtutor.errors import Choice, InputError, shown
from cdtutor.reading import measures
from cdtutor.reading.columns import Cells, find, likeliest, quoted
from cdtutor.reading.key_columns import Keys
from cdtutor.reading.layout import Layout
from cdtutor.reading.request import Request
from cdtutor.reading.score_columns import WideColumns, choose_a_score
from cdtutor.reading.suspects import MOST_LINES, is_it_one, suspects

_SEARCH_SPLIT = re.compile(r"split\d+_test_(.+)")
_NOT_INDEPENDENT = (
    "Folds of one dataset share their data, so they are not independent datasets: a test over "
    "them overstates the evidence and says nothing about other datasets."
)


def propose(cells: Cells, request: Request) -> Layout:
    """The layout that the request and the cells point to, with whatever is still in doubt."""
    # Columns without a number, zeros and infinities give NaN here, which is evidence of nothing.
    with np.errstate(all="ignore"), warnings.catch_warnings(action="ignore"):
        return _Proposal(cells, request).layout


class _Proposal:
    def __init__(self, cells: Cells, request: Request) -> None:
        self.cells, self.request = cells, request
        self.layout = layout = Layout(np.arange(len(cells.lines)), decimal=request.decimal)
        layout.doubts += cells.doubts
        if cells.text_rows:
            layout.note("text-rows", f"Rows of text were left out: {quoted(cells.text_rows, 4)}.")
        self._keep_the_rows_asked_for()
        self.keys = keys = Keys(self.cells, request, layout)
        self._ask_about_folds()
        keys.propose()
        self._leave_out_summary_runs()
        if layout.across == "runs":
            choose_a_score(self.cells, request, layout, keys.numbers)
        else:
            WideColumns(self.cells, request, layout).choose(self._columns_of_numbers())
        if layout.across == "datasets" and not request.transpose and not request.method:
            heading = shown(cells.names[layout.method[0]])
            layout.note("transposed", f"The rows were read as methods, under {heading}.")
        if layout.across != "runs" and keys.texts:
            names = quoted(cells.names[j] for j in keys.texts)
            layout.note("columns", f"Columns of text were left out: {names}.")
        self._choose_rows()
        datasets = list(dict.fromkeys(self.cells.row_names(layout.dataset)))
        datasets = list(layout.scores.values()) if layout.across == "datasets" else datasets
        measures.ask_about_opposite_datasets(layout, datasets)
        is_whole = len(layout.rows) == len(cells.lines) and set(keys.numbers) <= set(layout.scores)
        measures.settle_direction(self.cells, layout, datasets, is_whole)

    def _keep(self, rows: list[bool]) -> None:
        kept = np.flatnonzero(rows)
        self.cells, self.layout.rows = self.cells.take(kept), self.layout.rows[kept]

    def _skip(self, rows: list[int], names: list[str]) -> None:
        self.layout.note("summaries", f"Left out as summaries: {quoted(dict.fromkeys(names))}.")
        self.layout.skipped += self.cells.lines[rows].tolist()
        self._keep(np.isin(np.arange(len(self.cells.lines)), rows, invert=True).tolist())

    def _keep_the_rows_asked_for(self) -> None:
        if skipped := self.request.skip_rows:
            if (last := int(self.cells.lines[-1])) < skipped[-1]:
                raise InputError(f"There is no row {skipped[-1]:,} to skip: the last is {last:,}.")
            self._keep(np.isin(self.cells.lines, skipped, invert=True).tolist())
        for name, value in self.request.where.items():
            names = self.cells.columns[self.cells.find(name)].names
            values = list(dict.fromkeys(names))
            kept = {value} if value in values else {v for v in values if _are_equal(v, value)}
            if not kept:
                raise InputError(
                    f"No row has {shown(value)} in column {shown(name)}, only {quoted(values)}."
                )
            self._keep([name in kept for name in names])
            self.layout.note("where", f"Only the rows whose {name} is {value} were read.")

    def _ask_about_folds(self) -> None:
        """scikit-learn's cv_results_ has a row for each setting, and a column for each fold."""
        cells, keys, request = self.cells, self.keys, self.request
        folds = [j for j in keys.numbers if _SEARCH_SPLIT.fullmatch(cells.headings[j])]
        if is_search := bool(folds) and "params" in cells.names:
            keys.numbers, keys.texts = folds, []
            if request.transpose and not self.layout.method:
                self.layout.method = [cells.find("params")]
        names = [cells.headings[j] for j in keys.numbers if cells.headings[j]]
        are_folds = len(numbered_runs(names)) == len(names) > 1 and not stems_of_runs(names)
        has_methods = request.transpose or request.method or request.methods
        if (is_search or are_folds) and not (
            has_methods or any(h in said.METHOD for h in cells.headings)
        ):
            answers = [Choice("Each row is a method: rank them anyway", {"transpose": True})]
            answers += [Choice("The columns are methods", {"methods": names})] * (not is_search)
            question = f"The columns {quoted(names, 3)} look like folds or runs."
            self.layout.ask(f"{question} {_NOT_INDEPENDENT}", answers)

    def _leave_out_summary_runs(self) -> None:
        """The fold called "mean", and a long table's total, which has no method."""
        layout = self.layout
        for j in (layout.runs + layout.dataset * bool(layout.method)) * (
            self.request.skip_rows is None
        ):
            names = self.cells.columns[j].labels
            summaries = {name for name in set(names) if name in said.SUMMARY}
            rows = [i for i, name in enumerate(names) if name in summaries]
            if j in layout.dataset:
                rows = [i for i in rows if not self.cells.columns[layout.method[0]].labels[i]]
            if rows:
                self._skip(rows, [names[i] for i in rows])

    def _columns_of_numbers(self) -> list[int]:
        cells, columns = self.cells, self.keys.numbers + self.keys.scores
        columns = [j for j in columns if not cells.columns[j].is_empty]
        empty = [j for j, c in enumerate(cells.columns) if c.is_empty and cells.headings[j]]
        if cells.origin == "dict":
            columns += empty
        elif empty:
            names = quoted(cells.names[j] for j in empty)
            self.layout.note("columns", f"Empty columns were left out: {names}.")
        return sorted(columns)

    def _choose_rows(self) -> None:
        layout, request = self.layout, self.request
        down = {"datasets": layout.dataset, "methods": layout.method}
        down.pop(layout.across, None)
        for kind, columns in down.items():
            if wanted := getattr(request, kind):
                request.refuse([kind] * (not columns), "the rows have no names")
                names = list(dict.fromkeys(self.cells.row_names(columns)))
                kept = tuple(names[find(names, name, kind[:-1])] for name in wanted)
                layout.order = kept if kind == "methods" else layout.order
                self._keep(list(map(set(kept).__contains__, self.cells.row_names(columns))))
            elif layout.across != "runs" and request.skip_rows is None and len(layout.scores) > 1:
                self._leave_out_summary_rows(kind, columns)

    def _leave_out_summary_rows(self, kind: str, keys: list[int]) -> None:
        cells, layout = self.cells, self.layout
        names = cells.columns[keys[0]].labels if keys else [""] * len(cells.lines)
        if len(names) > MOST_LINES and not any(name in said.SUMMARY for name in names[-100:]):
            return
        lines = np.array([cells.columns[j].values for j in layout.scores]).T
        found = suspects(names, lines, kind == "methods")
        summaries, doubtful = ([names[i] or f"row {cells.lines[i]}" for i in f] for f in found)
        if doubtful:
            skipped = [*layout.skipped, *cells.lines[found.summaries].tolist()]
            without = {"skip_rows": sorted(skipped + cells.lines[found.doubtful].tolist())}
            answers = [Choice(f"Without {quoted(dict.fromkeys(doubtful), 3)}", without)]
            answers.append(
                Choice(f"With {quoted(dict.fromkeys(doubtful), 3)}", {"skip_rows": skipped})
            )
            layout.ask(is_it_one(doubtful, "row", kind), answers)
        if summaries:
            self._skip(found.summaries, summaries)


def _are_equal(cell: str, wanted: str) -> bool:
    """In any letter case; or as numbers, since 1e-2 is 0.01."""
    return cell.casefold() == wanted.casefold() or likeliest(cell) == likeliest(wanted)
