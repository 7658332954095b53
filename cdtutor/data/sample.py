"""From a table of runs to what is ranked: one complete row for each independent dataset."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from cdtutor.arrays import Bools, Floats, Ints, frozen
from cdtutor.data.deciding import Merged, decide, merged
from cdtutor.data.run_names import numbered_runs
from cdtutor.data.table import Decisions, Merge, Reading, Table
from cdtutor.errors import Choice, InputError, argument, listed, shown
from cdtutor.typeset.nouns import Noun, Nouns

MISSING = ("refuse", "drop", "worst", "average")

Cells = tuple[tuple[int, int], ...]
"""Each as its dataset's first row in the table, and its column."""


@dataclass(frozen=True, eq=False)
class Sample:
    """The datasets of a table, and a record of all that was done to arrive at them."""

    table: Table
    decisions: Decisions
    values: Floats
    rows: Ints
    """The first row in the table of each dataset."""
    absent_runs: Cells = ()
    """Means of fewer runs than their dataset has, because the others were never given."""
    survivors: Cells = ()
    """Means of the runs that finished, where others failed."""
    ranked_last: Cells = ()
    dropped: tuple[int, ...] = ()
    failed_runs: int = 0
    """How many failed, in the datasets that were kept."""

    @property
    def reading(self) -> Reading:
        return self.decisions.reading

    @property
    def merges(self) -> tuple[Merge, ...]:
        return self.decisions.merges

    @property
    def lower_better(self) -> bool:
        return self.reading in ("ranks", "lower")

    @property
    def datasets(self) -> tuple[str, ...]:
        return tuple(map(self.dataset_of, self.rows.tolist()))

    def dataset_name(self, dataset: int) -> str:
        return self.dataset_of(int(self.rows[dataset]))

    def dataset_of(self, row: int) -> str:
        """The name of the dataset to which a row of the table belongs."""
        stems = self.decisions.stems
        return stems[row] if stems else self.table.dataset_name(row)

    def has_failed(self, dataset: int, method: int) -> bool:
        """Whether this value stands for a failure that was ranked last."""
        return (int(self.rows[dataset]), method) in self._failures

    @cached_property
    def _failures(self) -> frozenset[tuple[int, int]]:
        return frozenset(self.ranked_last)

    @property
    def fold_names(self) -> list[str]:
        """The dataset names that look like folds or seeds, if at least half of them do."""
        names = self.datasets if self.table.has_dataset_names else ()
        folds = numbered_runs(names)
        return folds if 2 * len(folds) >= len(names) else []


def prepare(
    table: Table,
    lower_better: bool | None,
    missing: str,
    copies: str,
    alpha: float,
    fewest: int,
    nouns: Nouns,
) -> Sample:
    """Settle the direction, merge runs and copies, and deal with missing cells, in that order."""
    decisions = decide(table, lower_better, copies, alpha, nouns)
    datasets = merged(table, decisions.merges)
    sample = Sample(table, decisions, datasets.values, datasets.rows)
    # The mean of +inf and −inf is a gap too.
    if _has_gaps(table.values) or (decisions.merges and _has_gaps(datasets.values)):
        sample = _without_gaps(sample, datasets, missing, nouns)
    if len(sample.values) < fewest:
        raise _too_few_error(sample, nouns.dataset)
    frozen(sample.values)
    return sample


def _has_gaps(values: Floats) -> bool:
    return bool(np.count_nonzero(np.isnan(values)))


def _without_gaps(sample: Sample, datasets: Merged, missing: str, nouns: Nouns) -> Sample:
    table, (values, rows, owners) = sample.table, datasets

    def runs_in_each_cell(marked: Bools) -> Ints:
        counts = np.zeros(marked.shape, dtype=np.intp)
        at_rows, columns = marked.nonzero()
        np.add.at(counts, (owners[at_rows], columns), 1)
        return counts[rows]

    def cells(marked: Bools) -> Cells:
        at_rows, columns = marked.nonzero()
        return tuple(zip(rows[at_rows].tolist(), columns.tolist(), strict=True))

    empty, lacking = np.isnan(values), np.isnan(table.values)
    failures = runs_in_each_cell(lacking if table.absent is None else lacking & ~table.absent)
    partial = (failures > 0) & ~empty
    absent = (runs_in_each_cell(lacking) > 0) & ~empty & ~partial
    if missing in ("refuse", "average") and empty.any():
        raise _missing_error(table, cells(empty), empty, nouns)
    if missing == "refuse" and partial.any():
        raise _failed_runs_error(table, cells(partial), int(failures.sum()), nouns)
    last = (empty | partial) & (missing == "worst")
    kept = np.asarray(~(empty & ~last).any(axis=1, keepdims=True))
    return replace(
        sample,
        values=np.where(last, np.inf if sample.lower_better else -np.inf, values)[kept[:, 0]],
        rows=rows[kept[:, 0]],
        absent_runs=cells(absent & kept),
        survivors=cells(partial & ~last & kept),
        ranked_last=cells(last),
        dropped=tuple(rows[~kept[:, 0]].tolist()),
        failed_runs=int((np.maximum(failures, empty) * kept).sum()),
    )


def _places(table: Table, cells: Cells, nouns: Nouns) -> str:
    more = f"; and {len(cells) - 5:,} more" if len(cells) > 5 else ""
    return "; ".join(table.place(*cell, nouns) for cell in cells[:5]) + more


def _missing_error(table: Table, cells: Cells, gaps: Bools, nouns: Nouns) -> InputError:
    dataset, method = nouns
    count = "One value is" if len(cells) == 1 else f"{len(cells):,} values are"
    cause = f"{count} missing: {_places(table, cells, nouns)}."
    choices = [
        Choice(f"Leave those {dataset.many} out", {"missing": "drop"}),
        Choice("Rank a failed run last", {"missing": "worst"}),
    ]
    remedy = f"say {argument('missing', 'drop')} to leave those {dataset.many} out"
    if (~gaps.any(axis=1)).sum() < 2:
        lacking = listed(shown(table.methods[j]) for j in np.flatnonzero(gaps.any(axis=0)))
        cause += f" Fewer than two {dataset.many} are complete; the gaps are in {lacking}."
        remedy, choices = f"leave out the {method.many} with gaps", choices[1:]
    return InputError(
        f"{cause} Fill in what is missing, or {remedy}, or say {argument('missing', 'worst')} to "
        "rank a failed run last.",
        f"{cause} Fill in what is missing, remove a column, or choose:",
        choices,
    )


def _failed_runs_error(table: Table, cells: Cells, runs: int, nouns: Nouns) -> InputError:
    cause = (
        f"{'One run has' if runs == 1 else f'{runs:,} runs have'} no score, where other runs do: "
        f"{_places(table, cells, nouns)}. The mean of the runs that finished would flatter the "
        f"{nouns.method}."
    )
    return InputError(
        f"{cause} Say {argument('missing', 'worst')} to rank it last there, or "
        f"{argument('missing', 'average')} to take that mean all the same.",
        f"{cause} Fill in what is missing, or choose:",
        [
            Choice("Rank it last there", {"missing": "worst"}),
            Choice("Average the runs that finished", {"missing": "average"}),
        ],
    )


def _too_few_error(sample: Sample, dataset: Noun) -> InputError:
    rows, dropped = len(sample.table), len(sample.dropped)
    need = f"A comparison needs at least two independent {dataset.many}, one in each row."
    if rows == 1:
        return InputError(f"The table has one row. {need}")
    steps = ["merging repeated runs and copies"] * bool(sample.merges)
    steps += [f"leaving out {dropped:,} with missing values"] * (dropped > 0)
    left = "one" if len(sample.values) else "no"
    cause = f"The {rows:,} rows give {left} {dataset} after {listed(steps)}. {need}"
    hint = f" If every row is a dataset of its own, say {argument('copies', 'count')}."
    return InputError(cause + hint * bool(sample.merges), cause)
