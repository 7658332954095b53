"""The table that a paper prints: each score with its spread, the best in bold, and the ranks."""

import math
from typing import NamedTuple

import numpy as np

from cdtutor.arrays import Floats
from cdtutor.data.sample import Sample
from cdtutor.errors import InputError, listed
from cdtutor.procedures.analysis import Analysis
from cdtutor.rounding import fixed, shared_decimals
from cdtutor.typeset.nouns import capitalised
from cdtutor.typeset.numbers import number, score, significant

MOST_CELLS = 100_000
_MOST_DECIMALS = 6


class Cell(NamedTuple):
    text: str
    spread: str = ""
    mark: str = ""
    """A sign that one of the notes explains."""
    is_best: bool = False
    plain: float | None = None
    """The number as it is printed, if that is all that the cell holds."""

    def __str__(self) -> str:
        return self.text + (self.spread and f" ± {self.spread}") + self.mark


class Results(NamedTuple):
    header: list[str]
    body: list[tuple[str, list[Cell]]]
    footer: list[tuple[str, list[Cell]]]
    key: str
    """What the cells hold, and what bold means."""
    notes: list[str]
    """On failures and gaps."""
    best: str
    """What a cell in bold is: "best" only if someone gave a direction."""


class _Precision(NamedTuple):
    """So many decimals or, for scores of very different sizes, significant digits."""

    digits: int
    is_fixed: bool = True

    def write(self, value: float) -> str:
        if not self.is_fixed:
            return significant(value, self.digits)
        return score(self.rounded(value), self.digits)

    def rounded(self, value: float) -> float:
        return 0.0 + float(
            fixed(value, self.digits) if self.is_fixed else f"{value:.{self.digits}g}"
        )


def results(analysis: Analysis, decimals: int | None = None) -> Results:
    """`decimals` overrides the choice of how many to print."""
    sample, (dataset, method) = analysis.sample, analysis.nouns
    if sample is None:
        raise InputError("A table of results needs the rows, and average ranks do not give them.")
    if sample.values.size > MOST_CELLS:
        raise InputError(
            f"A printed table takes up to {MOST_CELLS:,} cells, not {sample.values.size:,}."
        )
    standing = analysis.ranks if analysis.best_first else -analysis.ranks
    is_best = standing == standing.min(axis=1, keepdims=True)
    runs = _runs(sample)
    spreads = np.array([_spread(of_dataset) for of_dataset in runs])
    if not (spreads > 0).any():
        spreads[:] = np.nan
    forms = [_Precision(decimals or 0)] * analysis.n
    if decimals is None:
        forms = list(map(_telling_apart, _forms(sample.values, spreads), sample.values, is_best))
    marks = dict.fromkeys(sample.survivors, "†") | dict.fromkeys(sample.absent_runs, "‡")
    body = []
    for row, (first, form) in enumerate(zip(sample.rows.tolist(), forms, strict=True)):
        cells = []
        for m, (value, spread) in enumerate(zip(sample.values[row], spreads[row], strict=True)):
            if sample.has_failed(row, m):
                is_best[row, m] = False
                cells.append(Cell("failed"))
                continue
            text = (
                number(value)
                if sample.reading == "ranks" and not runs[row][1:].size
                else form.write(value)
            )
            sd = "" if np.isnan(spread) else _spread_text(form, spread)
            mark = marks.get((first, m), "")
            plain = None if sd or mark or np.isinf(value) else form.rounded(value)
            cells.append(Cell(text, sd, mark, bool(is_best[row, m]), plain))
        body.append((sample.dataset_name(row), cells))
    best = "highest" if sample.reading == "scores" else "best"
    header = [dataset.heading, *analysis.methods]
    footer = _footer(analysis, is_best.sum(axis=0).tolist())
    key = (
        f"{_what_cells_hold(analysis, sample, runs, not np.isnan(spreads).all())} Bold: the {best} "
        f"in its row, which is not a test. Wins count the {dataset.many} on which each {method} is "
        f"{best}, ties included. {capitalised(analysis.rank_one)}."
    )
    return Results(header, body, footer, key, _notes(analysis, sample), best)


def _runs(sample: Sample) -> list[Floats]:
    """The rows of the table that went into each dataset's means."""
    sets = {rows[0]: rows for m in sample.merges if m.grounds == "names" for rows in m.sets}
    return [sample.table.values[list(sets.get(row, (row,)))] for row in sample.rows.tolist()]


def _spread(runs: Floats) -> Floats:
    """Each method's sample standard deviation; NaN if fewer than two runs gave a score."""
    counts = (~np.isnan(runs)).sum(axis=0)
    with np.errstate(all="ignore"):
        shifted = runs - np.fmin.reduce(runs, axis=0)  # So that equal runs give exactly 0.
        squares = np.nansum((shifted - np.nansum(shifted, axis=0) / counts) ** 2, axis=0)
        is_known = (counts > 1) & ~np.isinf(runs).any(axis=0)
        return np.where(is_known, np.sqrt(squares / (counts - 1)), np.nan)


def _spread_text(form: _Precision, spread: float) -> str:
    return form.write(spread) if form.is_fixed else significant(spread, 2)


def _forms(values: Floats, spreads: Floats) -> list[_Precision]:
    """Scores as they were given if they are short; else one form, unless the rows' sizes differ."""
    given = shared_decimals(values) if np.isnan(spreads).all() else None
    if given is not None:
        return [_Precision(given)] * len(values)
    sizes = [_sizes(row).max() for row in values if _sizes(row).size]
    if sizes and max(sizes) < 30 * min(sizes) and (form := _form(values, spreads)).is_fixed:
        return [form] * len(values)
    return list(map(_form, values, spreads))


def _sizes(values: Floats) -> Floats:
    sizes: Floats = np.abs(values[np.isfinite(values) & (values != 0)])
    return sizes


def _form(values: Floats, spreads: Floats) -> _Precision:
    """Three or four digits of a typical score, but none past the second of a typical spread."""
    sizes, spreads = _sizes(values), _sizes(spreads)
    if not sizes.size:
        return _Precision(0)
    typical = float(np.median(sizes))
    # Among scores of either sign, one near zero is nothing special; among errors, it is the point.
    least = typical if (values < 0).any() else sizes.min()
    if not 1e-3 <= typical < 1e6 or sizes.max() > 1000 * least:
        return _Precision(3, is_fixed=False)
    decimals = (3 if typical >= 1 else 2) - math.floor(math.log10(typical))
    if spreads.size:
        decimals = min(decimals + 1, 1 - math.floor(math.log10(np.median(spreads))))
    return _Precision(min(max(decimals, 0), _MOST_DECIMALS))


def _telling_apart(form: _Precision, values: Floats, is_best: Floats) -> _Precision:
    """With up to two more digits, if a score in bold would otherwise look the same as one not."""
    best, others = (values[chosen].tolist() for chosen in (is_best > 0, is_best == 0))
    for finer in (form._replace(digits=form.digits + more) for more in range(3)):
        if finer.rounded(best[0]) not in map(finer.rounded, others):
            return finer
    return form


def _footer(analysis: Analysis, wins: list[int]) -> list[tuple[str, list[Cell]]]:
    form, top = _Precision(1 if analysis.notation.in_totals else 2), analysis.standing.min()
    ranks = [
        Cell(form.write(position), is_best=bool(standing == top), plain=form.rounded(position))
        for position, standing in zip(analysis.positions, analysis.standing, strict=True)
    ]
    counts = [Cell(str(count), is_best=count == max(wins), plain=count) for count in wins]
    return [(capitalised(analysis.notation.quantity), ranks), ("Wins", counts)]


def _what_cells_hold(analysis: Analysis, sample: Sample, runs: list[Floats], has_sd: bool) -> str:
    what = "Ranks" if sample.reading == "ranks" else sample.table.measure or "Scores"
    if sample.reading in ("higher", "lower"):
        what += f" ({sample.reading} is better)"
    fewest, most = min(map(len, runs)), max(map(len, runs))
    if not has_sd:
        return f"{what}."
    count = f"{most:,}" if fewest == most else f"{fewest:,} to {most:,}"
    return f"{what}: mean ± standard deviation over {count} runs."


def _notes(analysis: Analysis, sample: Sample) -> list[str]:
    dropped = listed(map(sample.dataset_of, sample.dropped), 20)
    notes = {
        "Failed: at least one run gave no score, so it is ranked worst.": sample.ranked_last,
        "† Some runs failed; the mean is of those that finished.": sample.survivors,
        "‡ Fewer runs were available.": sample.absent_runs,
        f"Left out for missing values: {dropped}.": sample.dropped,
    }
    return [note for note, applies in notes.items() if applies]
