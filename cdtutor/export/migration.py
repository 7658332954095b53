"""Versions 1 and 2 stored no decisions. These are the rules that made them, and must not change.

A file exists only if its table raised no question, so the rules that asked one are not needed.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from cdtutor.arrays import Bools, Floats
from cdtutor.data.copies import find_copies
from cdtutor.data.deciding import merge_of, merged, merges_by_name
from cdtutor.data.table import Decisions, Reading, Table
from cdtutor.procedures.options import Options
from cdtutor.stats.ranks import rank_rows

_RUN = re.compile(
    r"(?:(?<![A-Za-z])|(?<=[a-z])(?=[A-Z]))"
    r"(?i:fold|split|seed|run|rep|repeat|repetition|replicate|trial|resample|cv)"
    r"[ _#=:-]{0,3}\d++(?![a-z])|-\d+-\d+tst"
)


def settled(
    table: Table, options: Options, version: int, has_results: bool
) -> tuple[Table, Options]:
    """The table with the decisions that its version made, and options that still mean the same."""
    decisions = _decisions(table, options, version)
    runs_lack_scores = np.isnan(table.values).any()
    if runs_lack_scores and not has_results:
        # An exercise must stay as it was set, so its partly failed cells keep their means.
        table = table.replace(absent=np.isnan(table.values))
    elif runs_lack_scores and options.missing == "refuse":
        options = replace(options, missing="average")
    table.decisions = decisions
    return table, options


def _decisions(table: Table, options: Options, version: int) -> Decisions:
    reading = _reading(table, options.lower_better)
    copies = table.copies if options.copies == "auto" else options.copies
    if copies == "count":
        return Decisions(reading, copies)
    stems = _stems(table.datasets) if version > 1 else None
    merges = merges_by_name(stems or table.datasets)
    values, rows, _ = merged(table, merges)
    if found := find_copies(values, reading == "ranks", trust_digits=True):
        merges += (merge_of("scores" if found.certain else "word", rows, found.originals),)
    return Decisions(reading, copies, merges, stems)


def _reading(table: Table, lower_better: bool | None) -> Reading:
    if lower_better is False:
        return "higher"
    if table.reading is not None and not (lower_better and table.reading == "higher"):
        return table.reading
    if _were_ranks(table.values):
        return "ranks"
    return "lower" if lower_better else "scores"


def _were_ranks(values: Floats) -> bool:
    k, complete = values.shape[1], values[np.isfinite(values).all(axis=1)]
    if not len(complete) or ((values < 1) | (values > k)).any() or (complete == 1).all():
        return False
    valid = _were_rankings(complete)
    return bool(2 * valid.sum() >= len(valid) and (valid | _were_rankings(k + 1 - complete)).all())


def _were_rankings(rows: Floats) -> Bools:
    """Ties could have their mean place, their first place, or dense numbers."""
    ordered = np.sort(rows, axis=1)
    steps, places = np.diff(ordered, axis=1), np.arange(1, rows.shape[1] + 1)
    first = ((steps == 0) | (ordered == places)[:, 1:]).all(axis=1)
    dense = ((steps == 0) | (steps == 1)).all(axis=1)
    mean = (rank_rows(ordered, True).ranks == ordered).all(axis=1)
    return np.asarray(((ordered[:, 0] == 1) & (first | dense)) | mean)


def _stems(names: Sequence[str]) -> tuple[str, ...] | None:
    stems = tuple((_RUN.search(name) and _stem(name)) or name for name in names)
    return stems if 1 < len(set(stems)) < len(set(names)) else None


def _stem(name: str) -> str:
    marked = _RUN.sub("\0", re.sub(r"\.[a-z]{3,4}$", "", name))
    parts = re.sub(r"[(\[][\0 ,;]+[)\]]", "\0", marked).split("\0")
    return " ".join(filter(None, (part.strip(" _/\\.,:;|-") for part in parts)))
