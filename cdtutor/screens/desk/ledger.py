"""What each row has held, so that a pasted copy is known by what happened and not by its values.

One edited rank hides a repeat from any search of the table as it stands. The ledger still has the
row as it was, and has the rows that were removed.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from itertools import zip_longest
from typing import NamedTuple

import numpy as np

from cdtutor.arrays import Ints
from cdtutor.data.copies import SHORTEST_BLOCK
from cdtutor.screens.desk.grid import MOST_ROWS, DatasetRow, Grid
from cdtutor.screens.desk.row_faults import is_faulty

_VERSIONS = 16
_A_ROW = 2 * MOST_ROWS
"""A run scores this for each row, and one more if the row is still there, to settle ties."""


class Entry(NamedTuple):
    dataset: int
    """The row's family, or the one that it is suspected to belong to."""
    versions: tuple[tuple[int, int], ...] = ()
    """The checksums of its first values and of its latest, each with the dataset that it was."""
    was_pasted: bool = False
    was_gap: bool = False
    """It stood empty above other rows, so a copy may lack it."""


Ledger = dict[int, Entry]
"""By row id, in the order of the rows. A ledger is never changed once a moment has it."""

Run = dict[int, int]
"""Positions in a pasted block, each with the position in the ledger that it repeats."""


def recorded(
    ledger: Ledger, grid: Grid, suspects: Mapping[int, int], pasted: Collection[int]
) -> Ledger:
    """With the grid's rows as they stand. `pasted` are ids."""
    datasets = {row.id: suspects.get(row.id, row.family) for row in grid.rows}
    joined = {ledger[row].dataset: new for row, new in datasets.items() if row in ledger}
    for still_apart in datasets.values():
        joined.pop(still_apart, None)
    ledger = {row: _relabelled(entry, joined) for row, entry in ledger.items()}
    for row, below in zip_longest(grid.rows, grid.rows[1:]):
        dataset = datasets[row.id]
        entry = ledger.get(row.id) or Entry(dataset)
        if entry.dataset != dataset:
            entry = _relabelled(entry, {entry.dataset: dataset})
        _, versions, was_pasted, was_gap = entry
        if (row.checksum, dataset) not in versions and any(row.cells) and not is_faulty(grid, row):
            versions = (*versions[:1], *versions[1:][2 - _VERSIONS :], (row.checksum, dataset))
        was_gap |= not versions and below is not None
        ledger[row.id] = Entry(dataset, versions, was_pasted or row.id in pasted, was_gap)
    if (excess := len(ledger) - 2 * MOST_ROWS) > 0:
        present = {row.id for row in grid.rows}
        for gone in [row for row in ledger if row not in present][:excess]:
            del ledger[gone]
    return ledger


def _relabelled(entry: Entry, datasets: Mapping[int, int]) -> Entry:
    if not datasets:
        return entry
    versions = tuple((held, datasets.get(of, of)) for held, of in entry.versions)
    return entry._replace(dataset=datasets.get(entry.dataset, entry.dataset), versions=versions)


def has_held(ledger: Ledger, row_id: int, checksum: int) -> bool:
    """As the dataset that it is now."""
    return row_id in ledger and (checksum, ledger[row_id].dataset) in ledger[row_id].versions


def repeats(ledger: Ledger, grid: Grid, arrived: range) -> dict[int, int]:
    """The ids of pasted rows that repeat a run of others, each with the dataset that it repeats."""
    is_over = any(_is_used(ledger, grid.rows[i].id) for i in arrived)
    start = arrived.start if is_over else _start(ledger, grid, arrived)
    block, pieces = (
        grid.rows[start : arrived.stop],
        {r.id for r in grid.rows[start : arrived.start]},
    )
    ids = [row for row in ledger if _is_used(ledger, row) and row not in pieces]
    if min(len(block), len(ids)) < SHORTEST_BLOCK:
        return {}
    present = {row.id for row in grid.rows} & set(ids)
    runs = _runs(_scores(block, ids, ledger, present), [row in present for row in ids])
    if not present:  # Rows of one ranking are common, and prove nothing of a table that has gone.
        runs = [run for run in runs if len({block[i].checksum for i in run}) > 1]
    found = {i: j for run in reversed(runs) for i, j in run.items()}
    for run in runs:
        for end, step in ((min(run), -1), (max(run), 1)):
            # A row that was edited before it was pasted still lies in line with the rest.
            line: Run = {}
            i, j = end + step, run[end] + step
            while 0 <= i < len(block) and 0 <= j < len(ids) and i not in found:
                line[i], i, j = j, i + step, j + step
            alike = sum(block[i].checksum in dict(ledger[ids[j]].versions) for i, j in line.items())
            found |= line if 2 * alike >= len(line) - 1 else {}
    return {
        row.id: dict(ledger[ids[j]].versions).get(row.checksum, ledger[ids[j]].dataset)
        for i, j in found.items()
        # A row that was pasted over itself is the original still.
        if (row := block[i]).id in pieces or not has_held(ledger, row.id, row.checksum)
    }


def _is_used(ledger: Ledger, row_id: int) -> bool:
    return row_id in ledger and bool(ledger[row_id].versions)


def _start(ledger: Ledger, grid: Grid, arrived: range) -> int:
    """A run can be pasted a few rows at a time, so a short paste joins the pasted rows above it."""
    start = arrived.start
    while start > max(0, arrived.stop - SHORTEST_BLOCK):
        above = ledger.get(grid.rows[start - 1].id)
        if not above or not above.was_pasted:
            break
        start -= 1
    return start


def _scores(block: Sequence[DatasetRow], ids: list[int], ledger: Ledger, present: set[int]) -> Ints:
    """Of the best run that ends with each row of the block on each of the ids.

    A run may pass over a row that was removed, since the copy may have been taken after that.
    """
    holders = defaultdict(list)
    for position, row_id in enumerate(ids):
        for checksum, _ in ledger[row_id].versions:
            holders[checksum].append(position)
    is_there = np.array([row in present for row in ids])
    # Each row that cannot be passed starts a new floor, above every score, for a running maximum.
    floors = np.cumsum(is_there & [not ledger[row].was_gap for row in ids]) * _A_ROW**2
    scores = np.zeros((len(block), len(ids)), dtype=np.intp)
    before = np.zeros(len(ids) + 1, dtype=np.intp)
    for i, row in enumerate(block):
        at = np.array(holders[row.checksum], dtype=np.intp)
        scores[i, at] = before[at] + _A_ROW + is_there[at]
        before[1:] = np.maximum.accumulate(scores[i] + floors) - floors
    return scores


def _runs(scores: Ints, is_there: list[bool]) -> list[Run]:
    """The runs that are long enough, best first, until they cover all that they can."""
    runs: list[Run] = []
    covered: set[int] = set()
    best = scores.max(axis=1)
    for end in np.argsort(-best, kind="stable").tolist():
        if best[end] < SHORTEST_BLOCK * _A_ROW or end in covered:
            continue
        i, j, run = end, int(scores[end].argmax()), {}
        while True:
            run[i] = j
            if not (rest := scores[i, j] - _A_ROW - is_there[j]):
                break
            i, j = i - 1, j - 1
            while scores[i, j] != rest:
                j -= 1
        runs.append(run)
        covered |= run.keys()
    return runs
