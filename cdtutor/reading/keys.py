"""Proposing which columns name the datasets, the methods and the runs."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations

import numpy as np

from cdtutor.arrays import Floats
from cdtutor.data import headings as said
from cdtutor.data.direction import are_ranks
from cdtutor.errors import Choice, InputError, shown
from cdtutor.reading import evidence
from cdtutor.reading.columns import Cells, Column, combined, quoted
from cdtutor.reading.layout import Layout
from cdtutor.reading.request import Request

_MOST_KEYS = 24
_NEARLY_FULL = 0.7


class Keys:
    """Gives the layout its keys. `free` holds the columns that have no role yet."""

    def __init__(self, cells: Cells, request: Request, layout: Layout) -> None:
        self.cells, self.request, self.layout = cells, request, layout
        stated = [request.dataset or (), request.method or (), request.runs or ()]
        layout.dataset, layout.method, layout.runs = ([*map(cells.find, s)] for s in stated)
        self.is_wide = not layout.method and are_columns(cells, request.methods)
        scores = [cells.place(name) for name in request.score + request.methods * self.is_wide]
        scores += map(cells.place, request.datasets * are_columns(cells, request.datasets))
        taken = [*layout.dataset, *layout.method, *layout.runs]
        if len(set(taken)) < len(taken) or set(taken) & set(scores):
            raise InputError("Each column can have one role, but one has been given two.")
        self.kept_as_scores = [j for j in scores if j is not None]
        barred = {*taken, *self.kept_as_scores, *map(cells.find, request.where)}
        self.free = [j for j, c in enumerate(cells.columns) if j not in barred and not c.is_empty]
        self.counters: list[int] = []

    def propose(self) -> None:
        self._take_what_headings_declare()
        self._take_counters()
        layout, request = self.layout, self.request
        if request.transpose:
            if layout.dataset and layout.method:
                request.refuse(["transpose"], "other columns name the datasets and the methods")
            if not layout.method:
                layout.method = layout.dataset or self._take(self._name_column())
                layout.dataset = []
        elif not layout.dataset and not layout.method and request.dataset is None:
            names = self._name_column()
            if not self.is_wide:
                self._ask_about_crossed_columns(names)
            layout.dataset = self._take(names)
            self._ask_about_the_name_column()
        self._take_or_ask_about_splits()
        has_one_score = len(self.numbers + self.kept_as_scores) == 1
        has_one_score |= are_columns(self.cells, request.score)
        is_long = layout.dataset or (layout.runs and has_one_score and not request.transpose)
        if layout.method and is_long:
            layout.across = "runs"
        elif layout.method or request.transpose:
            layout.across = "datasets"

    @property
    def numbers(self) -> list[int]:
        index = self.cells.index_levels
        return [j for j in self.free if j >= index and self.cells.columns[j].is_numeric]

    @property
    def texts(self) -> list[int]:
        numbers = set(self.numbers)
        return [j for j in self.free if j not in numbers]

    def _take(self, columns: list[int]) -> list[int]:
        self.free = [j for j in self.free if j not in columns]
        return columns

    def _beside(self, column: int, but: Sequence[int] = ()) -> Floats:
        """The first cells of the other columns of numbers."""
        others = [j for j in self.numbers + self.kept_as_scores if j not in (column, *but)][-50:]
        return np.array([self.cells.columns[j].head.values for j in others or [column]])

    def _headed(self, role: said.Vocabulary) -> list[int]:
        """The columns under such a heading that could be names. A method may be called Model."""
        found = [j for j in self.free if self.cells.headings[j] in role]
        columns, texts = self.cells.columns, self.texts
        found = [j for j in found if j in texts or columns[j].is_whole]
        return sorted(found, key=lambda j: (columns[j].distinct == 1, j not in texts))

    def _identifies(self, j: int) -> bool:
        """Whether whole numbers bear out a heading that calls them names."""
        column = self.cells.columns[j]
        if j in self.texts or self.cells.headings[j] in said.ONLY_A_KEY:
            return True
        values, counts = column.values[~np.isnan(column.values)], np.bincount(column.codes)
        rises = (np.diff(values) >= 0).all() and (values[0] <= 1 or j == 0)
        recurs = 2 * len(counts) <= len(values) and (np.diff(np.unique(values)) == 1).all()
        return bool(
            rises or counts.min() == counts.max() > 1 or (recurs and not self._is_like_scores(j))
        )

    def _is_like_scores(self, j: int, but: Sequence[int] = ()) -> bool:
        return evidence.is_alike(self.cells.columns[j].head.values, self._beside(j, but))

    def _take_what_headings_declare(self) -> None:
        cells, layout, request = self.cells, self.layout, self.request
        if request.runs != ():
            runs = [j for j in self._headed(said.RUN) if _numbers_runs(cells.columns[j])]
            layout.runs += self._take(list(filter(self._identifies, runs)))
        if request.dataset is None and not (request.transpose and layout.method):
            found = filter(self._identifies, self._headed(said.DATASET_LIKE))
            layout.dataset = self._take(list(found)[:1])
        if request.method is None and not self.is_wide and not layout.method:
            found = filter(self._names_methods, self._headed(said.METHOD))
            layout.method = self._take(list(found)[:1])

    def _names_methods(self, j: int) -> bool:
        """Beside datasets, a column of methods is one whose names recur on each of them."""
        column, layout = self.cells.columns[j], self.layout
        if not layout.dataset:
            return j in self.texts and column.distinct > 1 and self.request.dataset is None
        datasets = combined(*(self.cells.columns[d].codes for d in layout.dataset))
        if j in self.texts:
            return bool(combined(datasets, column.codes).max() > datasets.max())
        return evidence.crossing(datasets, column.codes)[0] >= _NEARLY_FULL

    def _take_counters(self) -> None:
        """Row numbers and ids are no scores."""
        cells, leads = self.cells, True
        for j in self.numbers:
            column, heading = cells.columns[j], cells.headings[j]
            is_headed = (heading in said.IDENTIFIER or heading in said.ROW_NUMBER) and (
                column.is_whole and self._identifies(j)
            )
            is_index = j == 0 and not heading and any(cells.headings) and column.is_whole
            if is_headed or is_index or (leads and self._counts_the_rows(j)):
                self.counters += self._take([j])
                if not is_headed and not is_index:
                    self.layout.note("columns", f"{shown(cells.names[j])} only counts the rows.")
            else:
                leads = False

    def _counts_the_rows(self, j: int) -> bool:
        column, others = self.cells.columns[j], self._beside(j)
        if not evidence.counts_the_rows(column.head.values):
            return False
        if are_ranks(np.vstack([column.head.values, others]).T):
            return False
        is_long = len(column.cells) > (4 if self._is_like_scores(j) else 2)
        is_toy = all(map(evidence.has_even_steps, others))
        return is_long and not is_toy and evidence.counts_the_rows(column.values)

    def _name_column(self) -> list[int]:
        """The column that names the rows, where no heading says so."""
        cells, rows = self.cells, len(self.cells.lines)
        first_score = min(self.numbers + self.kept_as_scores, default=0)
        texts = [j for j in self.texts if cells.headings[j] not in said.METRIC]
        varied = [j for j in texts if j < first_score and cells.columns[j].distinct > 1]
        unique = [j for j in texts if _is_unique(cells.columns[j], rows)]
        if names := [j for j in varied if j in unique] or varied or unique:
            return names[:1]
        for j in self.counters:  # pandas' own numbers are no names, and repeat in joined frames.
            is_own = not cells.headings[j] and evidence.counts_the_rows(cells.columns[j].values)
            if _is_unique(cells.columns[j], rows) and not is_own:
                return [] if cells.headings[j] in said.ROW_NUMBER else [j]
        return []

    def _could_be_keys(self) -> list[int]:
        """Columns of text, and of numbers that recur."""
        texts, columns, rows = self.texts, self.cells.columns, len(self.cells.lines)
        found = [
            j
            for j in sorted(self.free + self.counters)[: 2 * _MOST_KEYS]
            if j in texts
            or columns[j].is_whole
            or 2 * len(np.unique(columns[j].head.values)) <= len(columns[j].head.cells)
        ]
        found = [j for j in found if 1 < columns[j].distinct <= 0.75 * rows]
        return sorted(found, key=lambda j: j not in texts)[:_MOST_KEYS]

    def _ask_about_crossed_columns(self, as_written: list[int]) -> None:
        cells, keys, texts = self.cells, self._could_be_keys(), self.texts
        are_measured = any(j not in keys and not cells.columns[j].is_whole for j in self.numbers)
        crossed: list[tuple[int, int]] = []
        for a, b in combinations(keys, 2):
            fullness, chance = evidence.crossing(cells.columns[a].codes, cells.columns[b].codes)
            is_sure = chance * len(keys) < 3 * evidence.UNLIKELY
            is_named = (a in texts and b in texts) or (
                fullness == 1 and (a in texts or are_measured)
            )
            if fullness >= _NEARLY_FULL and (is_sure or is_named):
                crossed += [(a, b), (b, a)]
        if not crossed:
            return
        # There are usually more datasets than methods, and methods have names.
        crossed.sort(key=lambda p: (p[1] not in texts, -cells.columns[p[0]].distinct))
        names = [(cells.names[a], cells.names[b]) for a, b in crossed]
        answers = [
            Choice(f"Datasets in {shown(a)}, methods in {shown(b)}", {"dataset": a, "method": b})
            for a, b in names
        ]
        measured = [
            j for j in self.numbers if j not in crossed[0] or self._is_like_scores(j, crossed[0])
        ]
        for j in dict.fromkeys([*as_written, *crossed[0], None] * (len(measured) > 1)):
            label = "Each row is a dataset" if j is None else f"Datasets in {shown(cells.names[j])}"
            answers.append(
                Choice(label, {"dataset": [] if j is None else cells.names[j], "method": []})
            )
        self.layout.ask(
            f"Each value of {shown(names[0][0])} occurs with each value of {shown(names[0][1])}, "
            "as in a table with one score in each row. Which column is which?",
            answers,
        )

    def _ask_about_the_name_column(self) -> None:
        """No heading says what these names are: they may be groups, or methods."""
        if not self.layout.dataset:
            return
        cells, (j,) = self.cells, self.layout.dataset
        column, name = cells.columns[j], cells.names[j]
        as_written = Choice(f"Datasets in {shown(name)}", {"dataset": name})
        counts = Counter(filter(None, column.labels))
        repeated = (n for n, times in counts.items() if times > 1 and not said.names_a_summary(n))
        if (again := next(repeated, None)) and cells.headings[j] and not self.layout.runs:
            own = [cells.names[c] for c in self.counters if cells.headings[c]][-1:]
            answers = [
                Choice("Each row is a dataset", {"dataset": own[0] if own else []}),
                Choice(f"Rows that share their {shown(name)} are runs", {"dataset": name}),
            ]
            question = f"Several rows have {shown(again)} in {shown(name)}."
            self.layout.ask(
                f"{question} Is each an independent dataset, or are they runs?", answers
            )
        # In Python the columns are the methods by contract, so it takes more to doubt it.
        widest = {"file": 1, "frame": 2, "dict": np.inf}[cells.origin] * len(counts)
        is_flat = len(counts) < 5 and len(self.numbers) > widest and j not in self.counters
        is_likely = is_flat or any(n in said.USUAL_METHOD for n in [name, *list(counts)[:60]])
        if not self.is_wide and (
            is_likely or any(map(said.declares_a_role, cells.level_names[-1:]))
        ):
            answers = [as_written]
            answers.insert(int(not is_likely), Choice("Each row is a method", {"transpose": True}))
            self.layout.ask(f"Are {quoted(counts, 4)} datasets, or methods?", answers)

    def _take_or_ask_about_splits(self) -> None:
        """Deal with a column that tells apart rows which would otherwise be averaged."""
        cells, layout, request = self.cells, self.layout, self.request
        keys = [cells.columns[j].codes for j in layout.dataset + layout.method]
        if not keys or (key := combined(*keys)).max() + 1 == len(key):
            return
        runs = combined(key, *(cells.columns[j].codes for j in layout.runs))
        are_explained, texts = runs.max() + 1 == len(key), self.texts
        is_long = bool(layout.dataset and layout.method)
        splits = []
        for j in self._could_be_keys():
            fullness, chance = evidence.crossing(key, cells.columns[j].codes)
            if j in texts and not are_explained:
                is_split = combined(runs, cells.columns[j].codes).max() > runs.max()
            else:
                is_sure = chance < evidence.UNLIKELY or (not are_explained and fullness == 1)
                is_split = fullness >= _NEARLY_FULL and (j in texts or is_sure)
            splits += [j] * bool(is_split)
        if not are_explained and not is_long:
            splits += [j for j in texts if _is_unique(cells.columns[j], len(key)) and not splits]
        if not splits:
            if layout.method and not layout.dataset and not layout.runs:
                _refuse_repeated_methods(cells, layout.method)
            return
        lacks = "dataset" if not layout.dataset else "method" if not layout.method else None
        is_open = lacks and getattr(request, lacks) is None and not self.is_wide
        lacks = lacks if is_open and not request.transpose else None
        has_one_score = len(self.numbers + self.kept_as_scores) == 1
        if lacks and has_one_score and len(splits) == 1 and splits[0] in texts:
            setattr(layout, lacks, self._take(splits))  # No other reading gives a table.
            self._take_or_ask_about_splits()
        else:
            self._ask_about_splits(splits, lacks)

    def _ask_about_splits(self, splits: list[int], lacks: str | None) -> None:
        cells, layout, request = self.cells, self.layout, self.request
        column, name = cells.columns[splits[0]], cells.names[splits[0]]
        values, is_unique = list(dict.fromkeys(column.names)), column.distinct == len(cells.lines)
        answers = [
            Choice(f"{lacks.title()}s in {shown(cells.names[j])}", {lacks: cells.names[j]})
            for j in splits
            if lacks and not (is_unique and lacks == "method")
        ]
        only = [
            Choice(f"Only where {shown(name)} is {shown(v)}", {"where": {**request.where, name: v}})
            for v in ([] if is_unique else values[: 2 if lacks and column.is_numeric else None])
        ]
        runs = [Choice(f"Runs in {shown(name)}", {"runs": [*(request.runs or ()), name]})]
        if layout.dataset:
            both = [name] if is_unique else [*(cells.names[j] for j in layout.dataset), name]
            apart = Choice(f"Each {shown(name)} is a dataset of its own", {"dataset": both})
            runs.insert(int(not is_unique), apart)
        if cells.headings[splits[0]] in said.METRIC:
            runs = []
        answers += runs + only if column.is_whole else only[:6] + runs + only[6:]
        if splits[0] in self.numbers and not layout.method and self._is_like_scores(splits[0]):
            everything = [cells.names[j] for j in self.numbers]
            answers.append(Choice(f"{shown(name)} is a method", {"methods": everything}))
        keys = quoted(cells.names[j] for j in layout.dataset + layout.method)
        layout.ask(
            f"Rows that share their {keys} differ in {shown(name)}: {quoted(values, 4)}. "
            "What does that column hold?",
            answers,
        )


def are_columns(cells: Cells, names: tuple[str, ...]) -> bool:
    return bool(names) and all(cells.place(name) is not None for name in names)


def _is_unique(column: Column, rows: int) -> bool:
    return column.distinct == rows and all(column.labels)


def _numbers_runs(column: Column) -> bool:
    """A `split` of train and test does not."""
    names = (name for name in set(column.head.names) if not said.names_a_summary(name))
    return all(any(map(str.isdigit, name)) for name in names if name)


def _refuse_repeated_methods(cells: Cells, columns: list[int]) -> None:
    seen: dict[str, int] = {}
    for i, name in enumerate(cells.row_names(columns)):
        if (
            seen.setdefault(name, i) != i
            and cells.columns[columns[0]].labels[i]
            and not said.names_a_summary(name)
        ):
            raise InputError(
                f"Rows {cells.lines[seen[name]]:,} and {cells.lines[i]:,} are both named "
                f"{shown(name)}. Each method needs a name of its own, or a column of runs."
            )
