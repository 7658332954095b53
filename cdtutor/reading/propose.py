"""Proposing a layout. Structure and numbers may prove; a name may only ask; the user decides."""

import re
import warnings
from collections import Counter
from itertools import combinations

import numpy as np

from cdtutor.arrays import Floats
from cdtutor.data import headings as said
from cdtutor.data.direction import are_ranks
from cdtutor.data.names import letters
from cdtutor.data.run_names import numbered_runs, stems_of_runs
from cdtutor.data.table import MOST_METHODS, check_size
from cdtutor.errors import Choice, InputError, shown
from cdtutor.reading import evidence, measures
from cdtutor.reading.cells import read_block
from cdtutor.reading.columns import Cells, find, quoted
from cdtutor.reading.keys import Keys, are_columns
from cdtutor.reading.layout import Layout
from cdtutor.reading.request import Request
from cdtutor.reading.scores import is_number
from cdtutor.reading.suspects import suspects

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
        self._take_a_search()
        keys.propose()
        self._leave_out_summary_runs()
        if layout.across == "runs":
            self._choose_a_score()
        else:
            self._choose_columns()
        if layout.across == "datasets" and not request.transpose and not request.method:
            heading = shown(cells.names[layout.method[0]])
            layout.note("transposed", f"The rows were read as methods, under {heading}.")
        if layout.across != "runs" and keys.texts:
            names = quoted(cells.names[j] for j in keys.texts)
            layout.note("columns", f"Columns of text were left out: {names}.")
        self._choose_rows()
        datasets = list(dict.fromkeys(self._names(layout.dataset)))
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

    def _names(self, columns: list[int]) -> list[str]:
        parts = [self.cells.columns[j].names for j in columns]
        return parts[0] if len(parts) == 1 else list(map(" / ".join, zip(*parts, strict=True)))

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

    def _take_a_search(self) -> None:
        """scikit-learn's cv_results_ has a row for each setting, and a column for each fold."""
        folds = [j for j in self.keys.free if _SEARCH_SPLIT.fullmatch(self.cells.headings[j])]
        if folds and "params" in self.cells.names:
            self.keys.free = folds
            if self.request.transpose and not self.layout.method:
                self.layout.method = [self.cells.find("params")]

    def _leave_out_summary_runs(self) -> None:
        """The fold called "mean" would be averaged with its own folds."""
        for j in self.layout.runs if self.request.skip_rows is None else ():
            names = self.cells.columns[j].names
            if summaries := sorted(filter(said.names_a_summary, set(names))):
                self._skip([i for i, name in enumerate(names) if name in summaries], summaries)

    def _choose_a_score(self) -> None:
        """A long table has one column of scores, or one for each fold."""
        cells, layout, request = self.cells, self.layout, self.request
        numbers = [j for j in self.keys.numbers if cells.headings[j] not in said.SPREAD]
        folds = [j for j in numbers if numbered_runs([cells.headings[j]])]
        columns = [*map(cells.find, request.score)] or (folds if len(folds) > 1 else numbers)
        if len(columns) > 1 and not request.score and len(folds) < 2:
            columns = [
                j for j in columns if np.ptp(np.nan_to_num(cells.columns[j].values))
            ] or columns
            columns.sort(key=lambda j: (
                cells.headings[j] not in said.MEASURE and cells.headings[j] != "score",
                cells.columns[j].is_whole,
            ))  # fmt: skip
            names = [cells.names[j] for j in columns]
            answers = [Choice(f"Scores in {shown(name)}", {"score": name}) for name in names]
            if not request.method and not any(name in said.MEASURE for name in names):
                answers.append(Choice("Those columns are the methods", {"methods": names}))
            if len(columns) > 1:
                layout.ask(f"Which column is the score: {quoted(names, 20, 'or')}?", answers)
            columns = columns[:1]
        layout.scores = dict.fromkeys(columns, "")
        layout.measure = cells.headings[columns[0]] if len(columns) == 1 else ""

    def _choose_columns(self) -> None:
        """The columns are methods, or datasets."""
        cells, layout, request = self.cells, self.layout, self.request
        wanted = getattr(request, layout.across)
        is_stated = are_columns(cells, wanted)
        columns = [*map(cells.find, wanted)] if is_stated else self._columns_of_numbers()
        runs = [i for i, name in enumerate(cells.level_names) if name in said.RUN]
        layout.averages_columns = bool(runs) and len(cells.level_names) > 1
        hidden = runs * layout.averages_columns
        parts = {
            j: tuple(p for i, p in enumerate(cells.levels[j]) if p and i not in hidden)
            or (cells.names[j],) * (is_stated and any(cells.headings))
            for j in columns
        }
        if not is_stated:
            self._ask_about_folds([cells.headings[j] for j in columns])
        if request.score:
            parts = self._of_one_measure(parts)
        if not is_stated:
            parts = self._without_suspects(parts)
        parts, shared = measures.without_shared(parts)
        layout.measure = f"{layout.measure} {shared}".strip()
        layout.scores = measures.short_names(parts)
        if not any(layout.scores.values()):
            default = letters if layout.across == "methods" else lambda i: str(i + 1)
            layout.scores = {j: default(i) for i, j in enumerate(layout.scores)}
        if not is_stated:
            self._join_or_ask_about_runs(wanted)
        if wanted and not is_stated:
            names = list(dict.fromkeys(layout.scores.values()))
            kept = [names[find(names, name, layout.across[:-1])] for name in wanted]
            scores = layout.scores.items()
            layout.scores = {j: name for one in kept for j, name in scores if name == one}

    def _columns_of_numbers(self) -> list[int]:
        cells, columns = self.cells, self.keys.numbers + self.keys.kept_as_scores
        columns = [j for j in columns if not cells.columns[j].is_empty]
        empty = [j for j, c in enumerate(cells.columns) if c.is_empty and cells.headings[j]]
        if cells.origin == "dict":
            columns += empty
        elif empty:
            names = quoted(cells.names[j] for j in empty)
            self.layout.note("columns", f"Empty columns were left out: {names}.")
        if self.layout.across == "methods" and len(columns) > 4 * MOST_METHODS:
            check_size(1, len(columns))
        return sorted(columns)

    def _ask_about_folds(self, names: list[str]) -> None:
        are_folds = len(numbered_runs(names)) == len(names) > 1 and not stems_of_runs(names)
        is_search = "params" in self.cells.names and any(map(_SEARCH_SPLIT.fullmatch, names))
        if (are_folds or is_search) and self.layout.across == "methods":
            self.layout.doubts[len(self.cells.doubts) :] = []
            answers = [Choice("Each row is a method: rank them anyway", {"transpose": True})]
            if not is_search:
                answers.append(Choice("The columns are methods", {"methods": names}))
            question = f"The columns {quoted(names, 3)} look like folds or runs."
            self.layout.ask(f"{question} {_NOT_INDEPENDENT}", answers)

    def _of_one_measure(self, parts: measures.Parts) -> measures.Parts:
        groups = measures.facets(parts)
        if not groups or len(self.request.score) > 1:
            self.request.refuse(["score"], "the table is wide, and holds one measure")
        self.layout.measure = list(groups)[find(list(groups), self.request.score[0], "score")]
        return groups[self.layout.measure]

    def _lines(self, columns: list[int]) -> Floats:
        """Enough of each column to judge it by, without the rows that are named as summaries."""
        names = self._names(self.layout.dataset + self.layout.method)[:MOST_METHODS]
        rows = [i for i, name in enumerate(names) if not said.names_a_summary(name)]
        lines = np.array([self.cells.columns[j].head.values for j in columns])
        return lines[:, [i for i in rows if i < lines.shape[1]] or slice(None)]

    def _without_suspects(self, parts: measures.Parts) -> measures.Parts:
        cells, layout, columns = self.cells, self.layout, list(parts)
        if len(columns) < 2:
            return parts
        lines, are_methods = self._lines(columns), layout.across == "methods"
        names = list(measures.short_names(measures.without_shared(parts)[0]).values())
        found = suspects(names, lines, are_methods)
        if found.summaries:
            names = [cells.names[columns[i]] for i in found.summaries]
            layout.note("summaries", f"Left out as summaries: {quoted(names)}.")
        kept = [i for i in range(len(columns)) if i not in found.summaries]
        parts = {columns[i]: parts[columns[i]] for i in kept}
        groups = measures.facets(parts)
        for part, group in groups.items():
            if found.summaries and part in said.AVERAGE and len(group) == len(parts):
                parts = group  # Beside A_std and B_std, A_mean and B_mean are A and B.
        if self._asks_about_measures(parts, groups):
            return parts
        doubtful = {columns[i] for i in found.doubtful}
        if are_methods and len(kept) > 1:
            doubtful |= {columns[kept[i]] for i in self._keys_among(list(parts), lines[kept])}
        elif len(named := [j for j in parts if cells.headings[j] in said.MEASURE]) > 1:
            doubtful |= set(named)
        if doubtful:
            self._ask_about_columns(list(parts), sorted(doubtful))
        return parts

    def _keys_among(self, columns: list[int], lines: Floats) -> list[int]:
        """Ids, doses and codes for groups, by their place among the columns."""
        if are_ranks(lines.T):
            return []
        found = np.flatnonzero(evidence.are_codes(lines)).tolist()
        for i in range(len(lines) - 1):
            if i not in found and not evidence.is_a_key(lines[i], lines[i + 1 :][-50:]):
                break
            found.append(i)
        for i, j in enumerate(columns):
            heading = self.cells.headings[j]
            is_named = heading in said.DATASET_LIKE or heading in said.RUN
            if (is_named or heading in said.IDENTIFIER) and self.cells.columns[j].is_whole:
                found.append(i)
        return found

    def _asks_about_measures(
        self, parts: measures.Parts, groups: dict[str, measures.Parts]
    ) -> bool:
        layout, distinct = self.layout, set(parts.values())
        groups = {p: g for p, g in groups.items() if len(g) < len(parts)}
        is_layered = any(len(own) > 1 for own in distinct)
        if is_layered:
            unshared = measures.without_shared(parts)[0]
            if not any(" / " in name for name in measures.short_names(unshared).values()):
                return False
        else:
            shapes = Counter(frozenset(group.values()) for group in groups.values())
            groups = {p: g for p, g in groups.items() if shapes[frozenset(g.values())] > 1}
            named = sum(map(measures.names_a_measure, groups))
            lines = [self._lines(list(group)) for group in list(groups.values())[:12]]
            are_apart = layout.across == "methods" and any(
                evidence.is_apart(a.ravel(), b, 1.5) for a, b in combinations(lines, 2)
            )
            if not are_apart and named < (1 if layout.across == "methods" else 2):
                return False
        likeliest = sorted(groups, key=lambda p: (not measures.names_a_measure(p), -len(groups[p])))
        answers = [Choice(f"Only {shown(part)}", {"score": part}) for part in likeliest]
        everything: dict[str, object] = {layout.across: [self.cells.names[j] for j in parts]}
        answers = [] if self.request.score else answers
        layout.ask(
            f"Headings such as {quoted((self.cells.names[j] for j in parts), 4)} may be several "
            "measures, and counting each would distort the ranks. Which is to be compared?",
            [*answers[:12], Choice(f"All are {layout.across}", everything)],
        )
        return True

    def _ask_about_columns(self, columns: list[int], doubtful: list[int]) -> None:
        cells, layout, kind = self.cells, self.layout, self.layout.across
        subsets = [doubtful, *([j] for j in doubtful if 1 < len(doubtful) < 4)]
        if 2 * len(doubtful) >= len(columns):
            subsets.append([j for j in columns if j not in doubtful])
        answers = []
        for out in filter(None, subsets):
            arguments: dict[str, object] = {kind: [cells.names[j] for j in columns if j not in out]}
            first = cells.columns[columns[0]]
            could_name = columns[0] in out and first.distinct == len(cells.lines)
            if could_name and first.is_whole and kind == "methods" and not layout.dataset:
                arguments["dataset"] = cells.names[columns[0]]
            answers.append(Choice(f"Without {quoted((cells.names[j] for j in out), 3)}", arguments))
        answers.append(Choice(f"All are {kind}", {kind: [cells.names[j] for j in columns]}))
        if layout.runs and kind == "datasets":
            names = [cells.names[j] for j in dict.fromkeys(doubtful + columns)]
            answers[:-1] = [Choice(f"Scores in {shown(name)}", {"score": name}) for name in names]
        layout.ask(_unlike([cells.names[j] for j in doubtful], "column", kind), answers)

    def _join_or_ask_about_runs(self, wanted: tuple[str, ...]) -> None:
        """Columns such as RF_seed0 and RF_seed1 may be runs, if every method has as many."""
        layout, names = self.layout, list(self.layout.scores.values())
        stems = stems_of_runs(names) if layout.across == "methods" else None
        if not stems or len(set(Counter(stems).values())) > 1:
            return
        if wanted:
            layout.scores, layout.averages_columns = (
                dict(zip(layout.scores, stems, strict=True)),
                True,
            )
            return
        layout.ask(
            f"Is {shown(names[0])} a run of {shown(stems[0])}, or a method of its own?",
            [
                Choice("Runs: average them", {"methods": list(dict.fromkeys(stems))}),
                Choice(
                    "Methods of their own",
                    {"methods": [self.cells.names[j] for j in layout.scores]},
                ),
            ],
        )

    def _choose_rows(self) -> None:
        layout, request = self.layout, self.request
        down = {"datasets": layout.dataset, "methods": layout.method}
        down.pop(layout.across, None)
        for kind, columns in down.items():
            if wanted := getattr(request, kind):
                request.refuse([kind] * (not columns), "the rows have no names")
                names = list(dict.fromkeys(self._names(columns)))
                kept = tuple(names[find(names, name, kind[:-1])] for name in wanted)
                layout.order = kept if kind == "methods" else layout.order
                self._keep(list(map(set(kept).__contains__, self._names(columns))))
            elif layout.across != "runs" and request.skip_rows is None and len(layout.scores) > 1:
                self._leave_out_summary_rows(kind, columns)

    def _leave_out_summary_rows(self, kind: str, keys: list[int]) -> None:
        cells, layout = self.cells, self.layout
        names = cells.columns[keys[0]].labels if keys else [""] * len(cells.lines)
        columns = list(layout.scores)
        lines = np.array([cells.columns[j].values for j in columns]).T
        found = suspects(names, lines, kind == "methods")
        summaries, doubtful = ([names[i] or f"row {cells.lines[i]}" for i in f] for f in found)
        if doubtful:
            skipped = [*layout.skipped, *cells.lines[found.summaries].tolist()]
            without = {"skip_rows": sorted(skipped + cells.lines[found.doubtful].tolist())}
            answers = [Choice(f"Without {quoted(doubtful, 3)}", without)]
            answers.append(Choice(f"With {quoted(doubtful, 3)}", {"skip_rows": skipped}))
            layout.ask(_unlike(doubtful, "row", kind), answers)
        if summaries:
            self._skip(found.summaries, summaries)


def _unlike(names: list[str], noun: str, kind: str) -> str:
    if len(names) == 1:
        return f"The {noun} {quoted(names)} is unlike the others. Is it one of the {kind}?"
    return f"The {noun}s {quoted(names)} are unlike the others. Are they {kind}?"


def _are_equal(cell: str, wanted: str) -> bool:
    if is_number(cell) and is_number(wanted):
        return len(set(read_block([[cell, wanted]])[0])) == 1
    return cell.casefold() == wanted.casefold()
