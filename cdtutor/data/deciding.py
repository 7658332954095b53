"""The judgements about a table: which way up it is, and which of its rows are one dataset."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cdtutor.arrays import Floats, Ints
from cdtutor.data.copies import ask_about, find_copies
from cdtutor.data.direction import settle_reading
from cdtutor.data.run_names import ask_about_runs, stems_of_runs
from cdtutor.data.table import Decisions, Merge, Table
from cdtutor.typeset.nouns import DEFAULT_NOUNS, Nouns


class Merged(NamedTuple):
    """One row a dataset."""

    values: Floats
    """The mean of the runs that gave a score; NaN where none did."""
    rows: Ints
    """Each dataset's first row in the table."""
    owners: Ints
    """For each row of the table, the first row of its dataset's runs."""


def decide(
    table: Table, lower_better: bool | None, copies: str, alpha: float, nouns: Nouns = DEFAULT_NOUNS
) -> Decisions:
    """What was settled before stands, unless an argument says otherwise. Doubt is an error."""
    known = table.decisions
    if known and (lower_better is None or (lower_better and known.reading == "ranks")):
        reading = known.reading
    elif known:
        reading = "lower" if lower_better else "higher"
    else:
        reading = settle_reading(table, lower_better)
    if known and copies in ("auto", known.copies):
        return known._replace(reading=reading)
    copies = table.copies if copies == "auto" else copies
    if copies == "count":
        return Decisions(reading, copies)
    names = table.datasets if table.has_dataset_names else ()
    if copies == "named":
        return Decisions(reading, copies, merges_by_name(names))
    stems = stems_of_runs(names) if names else None
    if stems and copies == "auto":
        raise ask_about_runs(names, stems, nouns.dataset)
    merges = merges_by_name(stems or names)
    values, rows, _ = merged(table, merges)
    if found := find_copies(values, reading == "ranks"):
        if not found.certain and copies == "auto":
            sizes = len(rows), found.distinct, len(table.methods)
            raise ask_about(found.description, *sizes, alpha, nouns.dataset)
        merges += (merge_of("scores" if found.certain else "word", rows, found.originals),)
    return Decisions(reading, copies, merges, stems)


def merges_by_name(names: Sequence[str]) -> tuple[Merge, ...]:
    """One merge if any rows share a name, and otherwise none."""
    if len(set(names)) == len(names):
        return ()
    return (merge_of("names", np.arange(len(names)), names),)


def merge_of(grounds: str, rows: Ints, owners: Ints | Sequence[str]) -> Merge:
    members: dict[object, list[int]] = {}
    for row, owner in zip(rows.tolist(), owners, strict=True):
        members.setdefault(owner, []).append(row)
    return Merge(grounds, tuple(tuple(rows) for rows in members.values() if len(rows) > 1))


def merged(table: Table, merges: Sequence[Merge]) -> Merged:
    """Runs are averaged, and copies left out."""
    values = table.values
    rows = owners = np.arange(len(table))
    for grounds, sets in merges:
        later = [row for members in sets for row in members[1:]]
        if grounds == "names":
            owners = owners.copy()
            owners[later] = [members[0] for members in sets for _ in members[1:]]
            values, rows = _mean_of_runs(values, owners)
        else:
            kept = ~np.isin(rows, later)
            values, rows = values[kept], rows[kept]
    return Merged(values, rows, owners)


def _mean_of_runs(values: Floats, owners: Ints) -> tuple[Floats, Ints]:
    order = np.argsort(owners, kind="stable")
    rows, starts = np.unique(owners[order], return_index=True)
    values = values[order]
    present = ~np.isnan(values)
    counts = np.add.reduceat(present, starts, dtype=np.intp)
    with np.errstate(invalid="ignore", over="ignore"):
        means = np.add.reduceat(np.where(present, values, 0), starts) / counts
    # Identical runs must give back their own value, without the rounding noise of a mean.
    lowest = np.fmin.reduceat(values, starts)
    return np.where(lowest == np.fmax.reduceat(values, starts), lowest, means), rows
