"""Proposing which columns name the datasets, the methods and the runs."""

import math
from collections import Counter
from itertools import permutations

import numpy as np

from cdtutor.arrays import Floats, Ints
from cdtutor.data import headings as said
from cdtutor.data.direction import are_ranks
from cdtutor.errors import Choice, InputError, shown
from cdtutor.reading.columns import Cells, combined, quoted
from cdtutor.reading.layout import Layout
from cdtutor.reading.request import Request
from cdtutor.reading.suspects import UNLIKELY, has_even_steps, is_alike

_MOST_KEYS = 24


class Keys:
    """Gives the layout its keys. `numbers` and `texts` hold the columns that have no role yet."""

    def __init__(self, cells: Cells, request: Request, layout: Layout) -> None:
        self.cells, self.request, self.layout = cells, request, layout
        stated = [request.dataset or (), request.method or (), request.runs or ()]
        layout.dataset, layout.method, layout.runs = ([*map(cells.find, s)] for s in stated)
        self.is_wide = not layout.method and cells.are_columns(request.methods)
        listed = [request.score, request.datasets, request.methods * self.is_wide]
        self.scores = [cells.find(n) for names in listed if cells.are_columns(names) for n in names]
        taken = [*layout.dataset, *layout.method, *layout.runs, *self.scores]
        if len(set(taken)) < len(taken):
            raise InputError("Each column can have one role, but one has been given two.")
        barred = {*taken, *map(cells.find, request.where)}
        free = [j for j, c in enumerate(cells.columns) if j not in barred and not c.is_empty]
        self.numbers = [j for j in free if cells.columns[j].is_numeric]
        self.texts = [j for j in free if not cells.columns[j].is_numeric]

    def propose(self) -> None:
        layout, request = self.layout, self.request
        if request.runs != ():
            layout.runs += self._take(list(filter(self._numbers_runs, self._headed(said.RUN))))
        if request.dataset is None and not (request.transpose and layout.method):
            layout.dataset = self._take(self._headed(said.DATASET_LIKE)[:1])
        if request.method is None and not (self.is_wide or layout.method):
            found = [j for j in self._headed(said.METHOD) if j in self.texts]
            layout.method = self._take([j for j in found if self._splits(layout.dataset, j)][:1])
        counters = self._take_counters()
        if request.transpose and layout.dataset and layout.method:
            request.refuse(["transpose"], "other columns name the datasets and the methods")
        if request.transpose:
            layout.method = layout.method or layout.dataset or self._take(self._names(counters))
            layout.dataset = []
        if layout.dataset or layout.method:
            self._take_or_ask_about_splits()
        elif request.dataset is None and not request.transpose:
            self._take_or_ask_about_names(counters)
        has_one_score = len(self.numbers) + len(self.scores) == 1 or self.cells.are_columns(
            request.score
        )
        if layout.method and (layout.dataset or (layout.runs and has_one_score)):
            layout.across = "runs"
        elif layout.method or request.transpose:
            layout.across = "datasets"

    def _take(self, columns: list[int]) -> list[int]:
        self.numbers = [j for j in self.numbers if j not in columns]
        self.texts = [j for j in self.texts if j not in columns]
        return columns

    def _beside(self, *columns: int) -> Floats:
        others = [j for j in self.numbers + self.scores if j not in columns][-50:]
        return np.array([self.cells.columns[j].head.values for j in others or columns])

    def _headed(self, role: said.Vocabulary) -> list[int]:
        """The columns that bear out such a heading: text, or whole numbers that rise or recur."""
        found = []
        for j in (j for j in self.texts + self.numbers if self.cells.headings[j] in role):
            column = self.cells.columns[j]
            counts, steps = np.bincount(column.codes), np.diff(column.values)
            rises = not (steps < 0).any() and (column.values[0] <= 1 or j == 0)
            is_key = rises or counts.min() == counts.max() > 1
            if j in self.texts or (
                column.is_whole and (is_key or self.cells.headings[j] in said.ONLY_A_KEY)
            ):
                found.append(j)
        return sorted(found, key=lambda j: self.cells.columns[j].distinct == 1)

    def _numbers_runs(self, j: int) -> bool:
        """A `split` of train and test does not."""
        names = (name for name in set(self.cells.columns[j].head.names) if name not in said.SUMMARY)
        return all(any(map(str.isdigit, name)) for name in names if name)

    def _splits(self, keys: list[int], j: int) -> bool:
        """Whether the column tells apart any rows that share those keys."""
        key = self.cells.key(keys)
        return bool(combined(key, self.cells.columns[j].codes).max() > key.max())

    def _take_counters(self) -> list[int]:
        """Ids, pandas' index, and a first column that counts the rows."""
        cells, found = (
            self.cells,
            self._take([j for j in self._headed(said.ID) if j in self.numbers]),
        )
        if (
            0 in self.numbers
            and cells.columns[0].is_whole
            and any(cells.headings) > any(cells.headings[:1])
        ):
            found += self._take([0])
        for j in self.numbers[:1]:
            values, head, others = (
                cells.columns[j].values,
                cells.columns[j].head.values,
                self._beside(j),
            )
            counts = values[0] in (0, 1) and has_even_steps(values) and values[1] == values[0] + 1
            is_chance = (len(values) < 5 and is_alike(head, others)) or all(
                map(has_even_steps, others)
            )
            if counts and not is_chance and not are_ranks(np.vstack([head, others]).T):
                self.layout.note("columns", f"{shown(cells.names[j])} only counts the rows.")
                found += self._take([j])
        return found

    def _names(self, counters: list[int]) -> list[int]:
        """The column that names the rows, where no heading says so. pandas' own does not."""
        columns, first_score = self.cells.columns, min(self.numbers + self.scores, default=0)
        leading = [j for j in self.texts if j < first_score and columns[j].distinct > 1]
        own = [j for j in counters if self.cells.headings[j] or columns[j].values[0] != 0]
        unique = [j for j in self.texts + own if columns[j].distinct == len(self.cells.lines)]
        return ([j for j in leading if j in unique] or leading or unique)[:1]

    def _recurring(self, also: list[int]) -> list[int]:
        """The columns that could be keys, since their values recur."""
        columns, rows = self.cells.columns, len(self.cells.lines)
        numbers = [j for j in also + self.numbers if columns[j].is_whole or columns[j].recurs]
        found = (self.texts + numbers)[: 2 * _MOST_KEYS]
        return [j for j in found if 1 < columns[j].distinct <= 0.75 * rows][:_MOST_KEYS]

    def _is_crossed(self, key: Ints, j: int, doubt: float) -> bool:
        """Whether each of its values occurs about equally often with each key, beyond chance."""
        n, column = len(key), self.cells.columns[j]
        pairs = (int(key.max()) + 1) * column.distinct
        most = int(np.bincount(combined(key, column.codes)).max())
        if n < 0.7 * pairs * most or j in self.texts:
            return n >= 0.7 * pairs * most
        if most > 1 and n < pairs * most:
            return False
        ways = math.lgamma(pairs + 1) - math.lgamma(pairs - n + 1) if most == 1 else (
            math.lgamma(n + 1) - pairs * math.lgamma(most + 1))  # fmt: skip
        is_unlike = n == pairs * most and not is_alike(column.head.values, self._beside(j)[-1:])
        return is_unlike or ways - n * math.log(pairs) < math.log(doubt)

    def _take_or_ask_about_names(self, counters: list[int]) -> None:
        """No heading says what the rows are: they may be single scores, runs or methods."""
        cells, layout, keys = self.cells, self.layout, self._recurring(counters)
        pairs = () if self.is_wide else permutations(keys, 2)
        doubt = 3 * UNLIKELY / max(1, len(keys))
        crossed = [a for a, b in pairs if self._is_crossed(cells.columns[a].codes, b, doubt)]
        layout.dataset = self._take(self._names(counters))
        counts = Counter(cells.row_names(layout.dataset))
        column = "".join(cells.names[j] for j in layout.dataset)
        are_repeated = any(times > 1 and name not in said.SUMMARY for name, times in counts.items())
        if crossed or (are_repeated and not layout.runs and cells.headings[layout.dataset[0]]):
            crossed.sort(key=lambda j: -cells.columns[j].distinct)  # Datasets outnumber methods.
            ids = [j for j in counters if cells.headings[j]]
            names = dict.fromkeys(cells.names[j] for j in crossed + ids + layout.dataset)
            answers = [Choice(f"Datasets in {shown(name)}", {"dataset": name}) for name in names]
            alike = [
                j for j in crossed if is_alike(cells.columns[j].head.values, self._beside(*crossed))
            ]
            if len(set(self.numbers + self.scores) - set(crossed)) > 1 or alike:
                answers.insert(len(crossed + ids), Choice("Each row is a dataset", {"dataset": []}))
            recurring = quoted([cells.names[j] for j in dict.fromkeys(crossed)] or [column])
            layout.ask(f"Values recur in {recurring}. Which column names the datasets?", answers)
        # In Python the columns are the methods by contract, so it takes more to doubt it.
        widest = {"file": 1, "frame": 2, "dict": math.inf}[cells.origin] * len(counts)
        is_likely = len(counts) < 5 and len(self.numbers) > widest and layout.dataset != counters
        is_likely |= any(name in said.USUAL_METHOD for name in [column, *list(counts)[:60]])
        if (
            column
            and not self.is_wide
            and (is_likely or any(n in said.KEY for n in cells.level_names[-1:]))
        ):
            answers = [Choice(f"Datasets in {shown(column)}", {"dataset": column})]
            answers.insert(int(not is_likely), Choice("Each row is a method", {"transpose": True}))
            layout.ask(f"Are {quoted(counts, 4)} datasets, or methods?", answers)
        if layout.dataset:
            self._take_or_ask_about_splits()

    def _take_or_ask_about_splits(self) -> None:
        """Deal with a column that tells apart rows which would otherwise be averaged."""
        cells, layout, request = self.cells, self.layout, self.request
        keys, rows = layout.dataset + layout.method, len(cells.lines)
        if (key := cells.key(keys)).max() + 1 == rows:
            return
        splits = [j for j in self._recurring([]) if self._is_crossed(key, j, UNLIKELY)]
        if cells.key(keys + layout.runs).max() + 1 < rows:  # No runs explain it.
            # In a long table, a text that is new in each row is a time stamp.
            texts = self._recurring([]) if layout.dataset and layout.method else self.texts
            splits += [
                j
                for j in texts
                if j in self.texts and j not in splits and self._splits(keys + layout.runs, j)
            ]
        lacks = "dataset" if not layout.dataset else "method" if not layout.method else ""
        lacks *= getattr(request, lacks, ()) is None and not (self.is_wide or request.transpose)
        headed = [j for j in splits if lacks == "method" and cells.headings[j] in said.METHOD]
        if headed or (lacks and len(splits) == len(self.numbers + self.scores) == 1):
            setattr(layout, lacks, self._take((headed or splits)[:1]))
            self._take_or_ask_about_splits()
        elif splits:
            self._ask_about_splits(splits, lacks)
        elif not layout.dataset and not layout.runs:
            name, times = Counter(cells.row_names(keys)).most_common(1)[0]
            if name not in said.SUMMARY:
                raise InputError(
                    f"{times} rows are named {shown(name)}, and nothing tells them apart."
                )

    def _ask_about_splits(self, splits: list[int], lacks: str) -> None:
        cells, layout, request = self.cells, self.layout, self.request
        column, name = cells.columns[splits[0]], cells.names[splits[0]]
        values, is_unique = list(dict.fromkeys(column.names)), column.distinct == len(cells.lines)
        roles = [cells.names[j] for j in splits if lacks and not is_unique]
        answers = [Choice(f"{lacks.title()}s in {shown(n)}", {lacks: n}) for n in roles]
        only = [
            Choice(f"Only where {shown(name)} is {shown(v)}", {"where": {**request.where, name: v}})
            for v in values[: 0 if is_unique or (lacks and column.is_numeric) else 8]
        ]
        both = [*(cells.names[j] for j in layout.dataset if not is_unique), name]
        joined = [
            Choice(f"Runs in {shown(name)}", {"runs": [*(request.runs or ()), name]}),
            Choice(f"Each {shown(name)} is a dataset of its own", {"dataset": both}),
        ][:: -1 if is_unique else 1] * (cells.headings[splits[0]] not in said.METRIC)
        answers += joined + only if column.is_whole else only + joined
        if (
            column.is_numeric
            and not layout.method
            and is_alike(column.head.values, self._beside(*splits))
        ):
            everything = [cells.names[j] for j in self.numbers]
            answers.append(Choice(f"{shown(name)} is a method", {"methods": everything}))
        keys = quoted(cells.names[j] for j in layout.dataset + layout.method)
        question = f"Rows that share their {keys} differ in {shown(name)}: {quoted(values, 4)}."
        layout.ask(f"{question} What does that column hold?", answers)
