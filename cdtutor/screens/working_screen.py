"""The working as the tutor shows it: every number traced, and marked if the last edit moved it."""

from collections import defaultdict
from collections.abc import Hashable
from functools import cached_property
from itertools import takewhile
from typing import TypedDict
from weakref import WeakKeyDictionary

import numpy as np

from cdtutor.formulas.expression import Origin, Symbol
from cdtutor.procedures.analysis import Analysis
from cdtutor.rounding import fixed, rounded
from cdtutor.screens.desk.desk import Desk
from cdtutor.typeset.blocks import Formula, Paragraph
from cdtutor.typeset.html import Annotator, to_html
from cdtutor.typeset.numbers import p_value
from cdtutor.words.changes import flipped_pairs
from cdtutor.words.origins import basis, ingredients, meaning
from cdtutor.words.steps import one_step
from cdtutor.words.steps.rank_steps import rank_step

_PAIRS_STEP = 5
_MOST_WITH_FIGURES = 10
_MOST_CELLS_LIT = 400

Written = dict[Hashable, set[str | float]]
"""How each number of a step was written."""

# The step that is on screen now is the earlier one after the next edit.
_WRITTEN: WeakKeyDictionary[Analysis, dict[tuple[int, int | None], Written]] = WeakKeyDictionary()


class TraceScreen(TypedDict):
    """What one number came from: other numbers of its step, whole columns, the `rows` of those
    columns if only some, and `givens`, which are "datasets", "methods", "alpha" or "ruler"."""

    meaning: str
    numbers: list[int]
    methods: list[int]
    rows: list[int] | None
    ties: list[tuple[int, int]]
    givens: list[str]


class MatrixScreen(TypedDict):
    """A pair is its two methods, the figure that decides it, whether they differ, and whether the
    last edit flipped that."""

    caption: str
    pairs: list[tuple[int, int, str, bool, bool]]


class WorkedScreen(TypedDict):
    """`lead` and `rest` hold the arithmetic. In them, `data-trace` is a position in `traces`."""

    number: int
    why: str
    lead: str
    matrix: MatrixScreen | None
    rest: str
    asides: list[str]
    traces: list[TraceScreen]


class StepsScreen(TypedDict):
    """`current` is None when all the steps are shown."""

    current: int | None
    shown: list[WorkedScreen]


class _Reader(Annotator):
    """Notes each number of a step, and marks those that were written otherwise before."""

    def __init__(self, earlier: Written | None) -> None:
        self.origins: dict[Origin, int] = {}
        self.written: Written = defaultdict(set)
        self._earlier = earlier

    def number(self, origin: Origin, amount: float) -> str:
        return self.row(origin) + self.cell(origin, "", amount)

    def row(self, origin: Origin) -> str:
        return f' data-trace="{self.origins.setdefault(origin, len(self.origins))}"'

    def cell(self, origin: Origin, heading: str, written: str | float) -> str:
        part = origin.part.text if isinstance(origin.part, Symbol) else origin.part
        key = part, origin.methods, origin.dataset, origin.rank, heading
        self.written[key].add(written)
        if self._earlier is None or (key not in self._earlier and origin.rank is None):
            return ""
        is_same = any(_agree(written, before) for before in self._earlier.get(key, ()))
        return "" if is_same else ' class="cdt-moved"'


def _agree(now: str | float, before: str | float) -> bool:
    """A number has not moved if the working only gives it more decimals, or fewer."""
    if now == before or isinstance(now, str) or isinstance(before, str):
        return now == before
    return any(rounded(now, d) == before or rounded(before, d) == now for d in range(3, 8))


def steps_screen(desk: Desk, analysis: Analysis, current: int | None) -> StepsScreen:
    working = _Working(desk, analysis)
    return {
        "current": current,
        "shown": [*map(working.step, [current] if current else range(1, 8))],
    }


class _Working:
    def __init__(self, desk: Desk, analysis: Analysis) -> None:
        self.desk, self.analysis, self.previous = desk, analysis, desk.previous

    def step(self, number: int) -> WorkedScreen:
        row = self._edited_row() if number == 1 else None
        reader = _Reader(self._as_written_before(number, row))
        screen = _read(self.analysis, number, row, reader)
        origins, analysis = list(reader.origins), self.analysis
        # Without a CD, step 4 works one pair as its example.
        is_of_a_pair = number == 4 and analysis.cd is None
        subject = (
            analysis.members(analysis.closest_calls(1)[0]) if is_of_a_pair else range(analysis.k)
        )
        screen["traces"] = [self._trace(origin, origins, tuple(subject)) for origin in origins]
        screen["matrix"] = self._matrix() if number == _PAIRS_STEP else None
        return screen

    def _edited_row(self) -> int | None:
        now, before = self.analysis.sample, self.previous and self.previous.sample
        if not now or not before or now.values.shape != before.values.shape:
            return None
        changed = np.flatnonzero((now.values != before.values).any(axis=1))
        return int(changed[0]) if len(changed) == 1 else None

    def _as_written_before(self, number: int, row: int | None) -> Written | None:
        if self.previous is None:
            return None
        if (number, row) not in _WRITTEN.get(self.previous, ()):
            _read(self.previous, number, row, _Reader(None))
        return _WRITTEN[self.previous][number, row]

    def _trace(self, origin: Origin, others: list[Origin], subject: tuple[int, ...]) -> TraceScreen:
        methods, givens = basis(origin, subject)
        datasets = None if origin.dataset is None else [origin.dataset]
        if origin.rank is not None:
            datasets = np.flatnonzero(self.analysis.ranks[:, methods[0]] == origin.rank).tolist()
        return {
            "meaning": meaning(self.analysis, origin),
            "numbers": ingredients(origin, others),
            "methods": list(methods),
            "rows": None if datasets is None else [i for d in datasets for i in self._rows_of(d)],
            "ties": self._tied_cells if "ties" in givens else [],
            "givens": sorted(givens - {"ties"}),
        }

    def _rows_of(self, dataset: int) -> list[int]:
        """Where a dataset's rows stand in the grid. Its runs and its copies are among them."""
        assert self.analysis.sample is not None
        if self.analysis.n == len(self.desk.moment.grid.rows):
            return [dataset]
        return self._rows_by_name[self.analysis.sample.dataset_name(dataset)]

    @cached_property
    def _rows_by_name(self) -> dict[str, list[int]]:
        sample, shown = self.analysis.sample, self.desk.shown
        assert sample is not None and shown is not None
        positions = {row.id: i for i, row in enumerate(self.desk.moment.grid.rows)}
        rows: dict[str, list[int]] = defaultdict(list)
        for i, row in enumerate(shown.grid.filled.rows):
            if row.id in positions:
                rows[sample.dataset_of(i)].append(positions[row.id])
        return rows

    @cached_property
    def _tied_cells(self) -> list[tuple[int, int]]:
        """Each as its row and its method; past a limit, the names of the rows, as −1."""
        assert self.analysis.ranking is not None
        tied = np.flatnonzero(self.analysis.ranking.tie_terms)
        if len(tied) * self.analysis.k > _MOST_CELLS_LIT:
            return [(row, -1) for dataset in tied.tolist() for row in self._rows_of(dataset)]
        ranks = self.analysis.ranks[tied]
        cells = np.argwhere((ranks[:, :, None] == ranks[:, None, :]).sum(axis=2) > 1).tolist()
        return [(row, method) for i, method in cells for row in self._rows_of(int(tied[i]))]

    def _matrix(self) -> MatrixScreen:
        analysis, flipped = self.analysis, set(flipped_pairs(self.analysis, self.previous))
        caption, figures = "", [""] * len(analysis.gaps)
        if analysis.k <= _MOST_WITH_FIGURES and analysis.cd is not None and analysis.k > 2:
            caption = f"Gaps between {analysis.notation.quantity}s. "
            figures = [fixed(gap * analysis.scale, 2) for gap in analysis.gaps.tolist()]
        elif analysis.k <= _MOST_WITH_FIGURES:
            caption = "The p-values that decide. "
            figures = [p_value(p, analysis.alpha) for p in analysis.p_values.tolist()]
        first, second = (side.tolist() for side in analysis.tested)
        pairs = zip(first, second, figures, analysis.significant.tolist(), strict=True)
        return {
            "caption": f"{caption}✓ marks a pair that differs.",
            "pairs": [(*pair, i in flipped) for i, pair in enumerate(pairs)],
        }


def _read(analysis: Analysis, number: int, row: int | None, reader: _Reader) -> WorkedScreen:
    step = rank_step(analysis, row) if number == 1 else one_step(analysis, number)
    lead = list(takewhile(lambda block: isinstance(block, Formula), step.working))
    rest = [*step.working[len(lead) :], Paragraph(step.result, "result")]
    _WRITTEN.setdefault(analysis, {})[number, row] = reader.written
    return {
        "number": number,
        "why": step.why,
        "lead": to_html([step.rule, *lead], reader),
        "matrix": None,
        "rest": to_html(rest, reader),
        "asides": list(step.asides),
        "traces": [],
    }
