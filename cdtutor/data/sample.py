"""From a table of runs to what is ranked: one complete row for each independent dataset."""

from dataclasses import dataclass, field

import numpy as np

from cdtutor.arrays import Bools, Floats, Ints, frozen
from cdtutor.data.copies import ask_about, find_copies
from cdtutor.data.direction import settle_reading
from cdtutor.data.run_names import numbered_runs, stems_of_runs
from cdtutor.data.table import Reading, Table
from cdtutor.errors import Choice, InputError, listed, shown

MISSING = ("refuse", "drop", "worst")


@dataclass(frozen=True)
class Merge:
    """Rows that were made into one dataset, and on what grounds."""

    grounds: str
    """"names", "scores" (precise scores recur) or "word" (the user said that they are copies)."""
    sets: tuple[tuple[int, ...], ...]
    """The table's rows in each dataset that had more than one."""


@dataclass(frozen=True, eq=False)
class Sample:
    """The datasets of a table, and a record of all that was done to arrive at them."""

    table: Table
    reading: Reading
    values: Floats
    rows: Ints
    """The first row in the table of each dataset."""
    merges: tuple[Merge, ...] = ()
    absent_runs: list[tuple[int, int]] = field(default_factory=list)
    """Cells, as the table's row and column, that are a mean of fewer runs than their dataset's."""
    dropped: list[int] = field(default_factory=list)
    ranked_last: list[tuple[int, int]] = field(default_factory=list)
    stems: tuple[str, ...] | None = None
    """The dataset of each row in the table, if their names also number their runs."""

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
        return self.stems[row] if self.stems else self.table.dataset_name(row)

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
    alpha: float = 0.05,
    fewest: int = 2,
) -> Sample:
    """Settle the direction, merge runs and copies, and deal with missing cells, in that order."""
    reading = settle_reading(table, lower_better)
    copies = table.copies if copies == "auto" else copies
    values, rows = table.values, np.arange(len(table))
    merges = []
    absent_runs: list[tuple[int, int]] = []
    stems = None
    if copies != "count":
        names = table.datasets if table.has_dataset_names else ()
        stems = stems_of_runs(names)
        names = stems or names
        if len(set(names)) < len(names):
            first_rows: dict[str, int] = {}
            owners = np.array(list(map(first_rows.setdefault, names, range(len(table)))))
            values, rows, absent_runs = _mean_of_runs(values, owners)
            merges.append(Merge("names", _sets(np.arange(len(table)), owners)))
        if found := find_copies(values, reading == "ranks"):
            if not found.certain and copies == "auto":
                sizes = len(rows), found.distinct, len(table.methods)
                raise ask_about(found.description, *sizes, alpha)
            merges.append(
                Merge("scores" if found.certain else "word", _sets(rows, found.originals))
            )
            kept = found.originals == np.arange(len(rows))
            values, rows = values[kept], rows[kept]
    dropped, ranked_last = [], []
    gaps = np.isnan(values)
    if gaps.any():
        cells = [(int(rows[i]), int(j)) for i, j in np.argwhere(gaps)]
        if missing == "refuse":
            raise _missing_error(table, cells, gaps)
        if missing == "drop":
            complete = ~gaps.any(axis=1)
            dropped, values, rows = rows[~complete].tolist(), values[complete], rows[complete]
        else:
            ranked_last = cells
            values = np.where(gaps, np.inf if reading in ("ranks", "lower") else -np.inf, values)
    if len(values) < fewest:
        raise _too_few_error(len(table), len(values), bool(merges), len(dropped))
    return Sample(
        table,
        reading,
        frozen(values),
        rows,
        tuple(merges),
        absent_runs,
        dropped,
        ranked_last,
        stems,
    )


def _mean_of_runs(values: Floats, owners: Ints) -> tuple[Floats, Ints, list[tuple[int, int]]]:
    order = np.argsort(owners, kind="stable")
    rows, starts, runs = np.unique(owners[order], return_index=True, return_counts=True)
    values = values[order]
    present = ~np.isnan(values)
    counts = np.add.reduceat(present, starts, dtype=np.intp)
    with np.errstate(invalid="ignore", over="ignore"):
        means = np.add.reduceat(np.where(present, values, 0), starts) / counts
    # Identical runs must give back their own value, without the rounding noise of a mean.
    lowest = np.fmin.reduceat(values, starts)
    means = np.where(lowest == np.fmax.reduceat(values, starts), lowest, means)
    short = np.argwhere((counts > 0) & (counts < runs[:, None]))
    return means, rows, [(int(rows[i]), int(j)) for i, j in short]


def _sets(rows: Ints, owners: Ints) -> tuple[tuple[int, ...], ...]:
    members: dict[int, list[int]] = {}
    for row, owner in zip(rows.tolist(), owners.tolist(), strict=True):
        members.setdefault(owner, []).append(row)
    return tuple(tuple(rows) for rows in members.values() if len(rows) > 1)


def _missing_error(table: Table, cells: list[tuple[int, int]], gaps: Bools) -> InputError:
    places = "; ".join(table.place(*cell) for cell in cells[:5])
    more = f"; and {len(cells) - 5:,} more" if len(cells) > 5 else ""
    count = "One value is" if len(cells) == 1 else f"{len(cells):,} values are"
    cause = f"{count} missing: {places}{more}."
    choices = [
        Choice("Leave those datasets out", {"missing": "drop"}),
        Choice("Rank a failed run last", {"missing": "worst"}),
    ]
    remedy = 'say missing="drop" to leave those datasets out'
    if (~gaps.any(axis=1)).sum() < 2:
        lacking = listed(shown(table.methods[j]) for j in np.flatnonzero(gaps.any(axis=0)))
        cause += f" Fewer than two datasets are complete; the gaps are in {lacking}."
        remedy, choices = "leave out the methods with gaps", choices[1:]
    return InputError(
        f'{cause} Fill in what is missing, or {remedy}, or say missing="worst" to rank a failed '
        "run last.",
        f"{cause} Fill in what is missing, remove a method, or choose:",
        choices,
    )


def _too_few_error(rows: int, left: int, merged: bool, dropped: int) -> InputError:
    need = "A comparison needs at least two independent datasets, one in each row."
    if rows == 1:
        return InputError(f"The table has one row. {need}")
    steps = ["merging repeated runs and copies"] * merged
    steps += [f"leaving out {dropped:,} with missing values"] * (dropped > 0)
    cause = (
        f"The {rows:,} rows give {'one' if left else 'no'} dataset after {listed(steps)}. {need}"
    )
    hint = ' If every row is a dataset of its own, say copies="count".' if merged else ""
    return InputError(cause + hint, cause)
