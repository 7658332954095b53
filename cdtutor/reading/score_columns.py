"""Proposing which columns hold scores, and what each is called."""

from collections import Counter
from itertools import combinations

import numpy as np

from cdtutor.arrays import Floats
from cdtutor.data import headings as said
from cdtutor.data.direction import are_ranks
from cdtutor.data.names import letters
from cdtutor.data.run_names import numbered_runs, stems_of_runs
from cdtutor.data.table import MOST_METHODS, check_size
from cdtutor.errors import Choice, shown
from cdtutor.reading import measures
from cdtutor.reading.columns import Cells, find, quoted
from cdtutor.reading.layout import Layout
from cdtutor.reading.measures import Parts
from cdtutor.reading.request import Request
from cdtutor.reading.suspects import is_apart, is_it_one, keys_among, suspects


def choose_a_score(cells: Cells, request: Request, layout: Layout, numbers: list[int]) -> None:
    """A long table has one column of scores, or one for each fold."""
    columns = [j for j in numbers if cells.headings[j] not in said.SPREAD]
    folds = [j for j in columns if numbered_runs([cells.headings[j]])]
    if request.score or len(folds) > 1:
        columns = [*map(cells.find, request.score)] or folds
    elif len(columns) > 1:
        columns = [j for j in columns if np.ptp(np.nan_to_num(cells.columns[j].values))] or columns
        columns.sort(
            key=lambda j: (cells.headings[j] != "score", cells.headings[j] not in said.MEASURE)
        )
        names, columns = [cells.names[j] for j in columns], columns[:1]
        answers = [Choice(f"Scores in {shown(name)}", {"score": name}) for name in names]
        if not request.method and names[0] not in said.MEASURE:
            answers.append(Choice("Those columns are the methods", {"methods": names}))
        if len(names) > 1:
            layout.ask(f"Which column is the score: {quoted(names, 20, 'or')}?", answers)
    layout.scores = dict.fromkeys(columns, "")
    layout.measure = cells.headings[columns[0]] if len(columns) == 1 else ""


class WideColumns:
    """Each column of scores is a method or, in a transposed table, a dataset."""

    def __init__(self, cells: Cells, request: Request, layout: Layout) -> None:
        self.cells, self.request, self.layout, self.kind = cells, request, layout, layout.across

    def choose(self, numbers: list[int]) -> None:
        cells, layout, wanted = self.cells, self.layout, getattr(self.request, self.kind)
        is_stated = cells.are_columns(wanted)
        runs = [i for i, name in enumerate(cells.level_names) if name in said.RUN]
        layout.averages_columns = bool(runs) and len(cells.level_names) > 1
        hidden = runs * layout.averages_columns
        parts = {
            j: tuple(p for i, p in enumerate(cells.levels[j]) if p and i not in hidden)
            or (cells.names[j],) * (is_stated and any(cells.headings))
            for j in (map(cells.find, wanted) if is_stated else numbers)
        }
        if self.request.score:
            groups = measures.facets(parts)
            if not groups or len(self.request.score) > 1:
                self.request.refuse(["score"], "the table is wide, and holds one measure")
            layout.measure = list(groups)[find(list(groups), self.request.score[0], "score")]
            parts = groups[layout.measure]
        if not is_stated and len(parts) > 1:
            parts = self._without_suspects(parts)
        parts, shared = measures.without_shared(parts)
        layout.measure = f"{layout.measure} {shared}".strip()
        layout.scores = measures.short_names(parts)
        if not any(layout.scores.values()):
            default = letters if self.kind == "methods" else lambda i: str(i + 1)
            layout.scores = {j: default(i) for i, j in enumerate(layout.scores)}
        if not is_stated:
            self._join_or_ask_about_runs(bool(wanted))
        if wanted and not is_stated:
            names, scores = list(dict.fromkeys(layout.scores.values())), layout.scores.items()
            kept = [names[find(names, name, self.kind[:-1])] for name in wanted]
            layout.scores = {j: name for one in kept for j, name in scores if name == one}

    def _keeping(self, label: str, columns: list[int]) -> Choice:
        return Choice(label, {str(self.kind): [self.cells.names[j] for j in columns]})

    def _lines(self, columns: list[int]) -> Floats:
        """Enough of each column to judge it by, without the rows that are named as summaries."""
        lines = np.array([self.cells.columns[j].head.values for j in columns])
        names = self.cells.row_names(self.layout.dataset + self.layout.method)[: lines.shape[1]]
        return lines[:, [i for i, n in enumerate(names) if n not in said.SUMMARY] or slice(None)]

    def _without_suspects(self, parts: Parts) -> Parts:
        cells, columns, are_methods = self.cells, list(parts), self.kind == "methods"
        if are_methods and len(columns) > 4 * MOST_METHODS:  # Even if most are summaries.
            check_size(1, len(columns))
        names = list(measures.short_names(measures.without_shared(parts)[0]).values())
        found = suspects(names, self._lines(columns), are_methods)
        if summaries := [columns[i] for i in found.summaries]:
            names = [cells.names[j] for j in summaries]
            self.layout.note("summaries", f"Left out as summaries: {quoted(names)}.")
        parts = {j: own for j, own in parts.items() if j not in summaries}
        groups = measures.facets(parts)
        for part, group in groups.items():
            if summaries and part in said.AVERAGE and len(group) == len(parts):
                parts = group  # Beside A_std and B_std, A_mean and B_mean are A and B.
        self._ask_about_measures(parts, {p: g for p, g in groups.items() if len(g) < len(parts)})
        doubtful = {columns[i] for i in found.doubtful}
        if are_methods and len(parts) > 1 and not are_ranks((lines := self._lines([*parts])).T):
            doubtful |= {list(parts)[i] for i in keys_among(lines)}
            doubtful |= {
                j for j in parts if cells.headings[j] in said.KEY and cells.columns[j].is_whole
            }
        elif (
            not are_methods
            and len(named := {j for j in parts if cells.headings[j] in said.MEASURE}) > 1
        ):
            doubtful |= named
        if doubtful:
            self._ask_about_columns(list(parts), sorted(doubtful))
        return parts

    def _ask_about_measures(self, parts: Parts, groups: dict[str, Parts]) -> None:
        """Headings that cross, as A_acc, A_f1, B_acc and B_f1 do."""
        shapes = Counter(frozenset(group.values()) for group in groups.values())
        groups = {p: g for p, g in groups.items() if shapes[frozenset(g.values())] > 1}
        named = sum(map(measures.names_a_measure, groups))
        lines = [self._lines(list(group)) for group in list(groups.values())[:12]]
        are_apart = any(is_apart(a.ravel(), b, 1.5) for a, b in combinations(lines, 2))
        is_layered = any(
            " / " in name
            for name in measures.short_names(measures.without_shared(parts)[0]).values()
        )
        are_several = is_layered or named > 1 or (self.kind == "methods" and (named or are_apart))
        if are_several:
            order = sorted(groups, key=lambda p: (not measures.names_a_measure(p), -len(groups[p])))
            only = [
                Choice(f"Only {shown(p)}", {"score": p}) for p in order if not self.request.score
            ]
            self.layout.ask(
                f"Headings such as {quoted((self.cells.names[j] for j in parts), 4)} may be "
                "several measures. Which is to be compared?",
                [*only[:12], self._keeping(f"All are {self.kind}", list(parts))],
            )

    def _ask_about_columns(self, columns: list[int], doubtful: list[int]) -> None:
        cells, layout, rest = self.cells, self.layout, [j for j in columns if j not in doubtful]
        subsets = [doubtful, *([j] for j in doubtful if 1 < len(doubtful) < 4)]
        first, answers = cells.columns[columns[0]], []
        could_name = first.is_whole and first.distinct == len(cells.lines)
        could_name &= self.kind == "methods" and not layout.dataset
        for out in filter(None, subsets + [rest] * (len(rest) <= len(doubtful))):
            label = f"Without {quoted((cells.names[j] for j in out), 3)}"
            _, given = self._keeping(label, [j for j in columns if j not in out])
            names = {"dataset": cells.names[out[0]]} if could_name and out[0] == columns[0] else {}
            answers.append(Choice(label, {**names, **given}))
        answers.append(self._keeping(f"All are {self.kind}", columns))
        if (
            layout.method
            and layout.runs
            and sum(cells.headings[j] in said.MEASURE for j in doubtful) > 1
        ):
            scores = [cells.names[j] for j in doubtful]  # A method's runs, on several measures.
            answers = [Choice(f"Scores in {shown(name)}", {"score": name}) for name in scores]
        layout.ask(is_it_one([cells.names[j] for j in doubtful], "column", self.kind), answers)

    def _join_or_ask_about_runs(self, is_answered: bool) -> None:
        """Columns such as RF_seed0 and RF_seed1 may be runs, if every method has as many."""
        layout, names = self.layout, list(self.layout.scores.values())
        stems = stems_of_runs(names) if self.kind == "methods" else None
        if not stems or len(set(Counter(stems).values())) > 1:
            return
        if is_answered:
            layout.scores = dict(zip(layout.scores, stems, strict=True))
            layout.averages_columns = True
        else:
            runs = Choice("Runs: average them", {"methods": list(dict.fromkeys(stems))})
            question = f"Is {shown(names[0])} a run of {shown(stems[0])}, or a method of its own?"
            layout.ask(question, [runs, self._keeping("Methods of their own", list(layout.scores))])
