"""What a reader should know about a result: what was done to the table, and what limits it."""

from collections.abc import Iterator

import numpy as np

from cdtutor.data.sample import Cells, Sample
from cdtutor.data.table import Merge, Note
from cdtutor.errors import InputError, listed
from cdtutor.procedures.analysis import Analysis
from cdtutor.stats.friedman import is_small
from cdtutor.stats.groups import MOST_GROUPS
from cdtutor.typeset.numbers import counted, number

FEW_DATASETS = 10

TOO_MANY_GROUPS = (
    f"The verdicts form more than {MOST_GROUPS} overlapping groups, too many to read, so the "
    "pairs are shown one by one instead."
)


def notes(analysis: Analysis) -> tuple[Note, ...]:
    """Notes on the input first, then on the analysis."""
    sample = analysis.sample
    on_input = (*sample.table.notes, *_on_sample(analysis, sample)) if sample else ()
    caveats = () if analysis.friedman_alone else analysis.procedure.caveats(analysis)
    return (*analysis.remarks, *on_input, *_on_analysis(analysis), *caveats)


def _on_sample(analysis: Analysis, sample: Sample) -> Iterator[Note]:
    dataset, method = analysis.nouns
    for merge in sample.merges:
        claim = f" {_if_counted(analysis)}" if merge is sample.merges[-1] else ""
        yield Note("merged", (_what_was_merged(analysis, sample, merge) + claim).strip())
    if sample.absent_runs:
        yield Note(
            "absent-runs",
            f"Some runs are absent in {counted(len(sample.absent_runs), 'cell')}, where the mean "
            f"is of the runs that remain: {_cells(sample, sample.absent_runs)}.",
        )
    if sample.survivors:
        yield Note(
            "failed-runs",
            f"Some runs failed in {counted(len(sample.survivors), 'cell')}, where the mean is of "
            f"the runs that finished, and may flatter the {method}: "
            f"{_cells(sample, sample.survivors)}.",
        )
    if sample.dropped:
        yield Note(
            "dropped",
            f"Left out for missing values: {dataset.counted(len(sample.dropped))} "
            f"({listed(map(sample.dataset_of, sample.dropped))}). If runs failed on the hardest "
            f"{dataset.many}, leaving those out flatters the {method.many} that failed.",
        )
    if sample.ranked_last:
        place = "last" if analysis.best_first else "as the worst"
        cells = _cells(sample, sample.ranked_last)
        advice = ""
        if sample.reading == "scores":
            place = "as the lowest score"
            advice = " If low scores are the good ones, give that direction: it changes the result."
        yield Note("ranked-last", f"Ranked {place}, as failed runs: {cells}.{advice}")
    if folds := sample.fold_names:
        yield Note(
            "folds",
            f"The rows {listed(folds, 3)} look like folds or repeated runs. Runs on one {dataset} "
            f"share their data and are not independent {dataset.many}, so these p-values are too "
            f"small and say nothing about other {dataset.many}. Give runs on one {dataset} the "
            "same name.",
        )
    if rows := _tied_by_noise(analysis, sample):
        yield Note(
            "noise",
            "Scores that differ only by a computer's rounding, as 0.1 + 0.2 and 0.3 do, were "
            f"ranked as tied in {dataset.counted(len(rows))} "
            f"({listed(map(sample.dataset_name, rows), 5)}).",
        )


def _tied_by_noise(analysis: Analysis, sample: Sample) -> list[int]:
    """The datasets that have fewer different ranks than different scores."""
    assert analysis.ranking is not None
    tied = np.flatnonzero(analysis.ranking.tie_terms)
    scores, ranks = (np.sort(table[tied], axis=1) for table in (sample.values, analysis.ranks))
    steps = [(table[:, 1:] != table[:, :-1]).sum(axis=1) for table in (scores, ranks)]
    rows: list[int] = tied[steps[0] > steps[1]].tolist()
    return rows


def _cells(sample: Sample, cells: Cells) -> str:
    methods = sample.table.methods
    return listed(f"{methods[column]} on {sample.dataset_of(row)}" for row, column in cells)


def _what_was_merged(analysis: Analysis, sample: Sample, merge: Merge) -> str:
    rows, dataset = sum(map(len, merge.sets)), analysis.nouns.dataset
    outcome = dataset.counted(len(merge.sets))
    if merge.grounds == "names":
        names = listed((sample.dataset_of(members[0]) for members in merge.sets), 3)
        but = " but for the number of a run" if sample.decisions.stems else ""
        return (
            f"{rows:,} rows share their {dataset} names ({names}){but}, so they were averaged into "
            f"{outcome}: copies and repeated runs of one {dataset} count once."
        )
    first = listed(map(sample.dataset_of, merge.sets[0]), 4)
    reason = (
        "their precise scores recur in every column, which chance would not do"
        if merge.grounds == "scores"
        else "they repeat earlier rows and were declared to be copies"
    )
    example = f"{'such as ' if len(merge.sets) > 1 else ''}{first}"
    return f"{rows:,} rows ({example}) were merged into {outcome}, because {reason}."


def _if_counted(analysis: Analysis) -> str:
    """What taking every row for a dataset would have claimed."""
    missing = "worst" if analysis.options.missing == "worst" else "drop"
    omnibus = "auto" if analysis.options.omnibus == "exact" else analysis.options.omnibus
    try:
        naive = analysis.with_options(copies="count", missing=missing, omnibus=omnibus)
    except InputError:  # Too few of the single runs are complete.
        return ""
    is_short = analysis.sample is not None and naive.n < len(analysis.sample.table)
    return what_counting_claims(analysis, naive, "complete row" if is_short else "row")


def what_counting_claims(honest: Analysis, naive: Analysis, unit: str = "row") -> str:
    """The honest analysis against one that took every row for a dataset."""
    claim = f"Counting every {unit} would have claimed N = {naive.n:,}"
    if naive.cd is not None and honest.cd is not None:
        claim += f" and CD = {number(naive.cd)} instead of {number(honest.cd)}"
        claim += " in average ranks" * honest.notation.in_totals
    claimed, found = int(naive.significant.sum()), int(honest.significant.sum())
    if claimed != found:
        claim += f", separating {counted(claimed, 'pair')} instead of {found:,}"
    return claim + "."


def _on_analysis(analysis: Analysis) -> Iterator[Note]:
    n, k, cd, (dataset, method) = analysis.n, analysis.k, analysis.cd, analysis.nouns
    if n < FEW_DATASETS:
        yield Note(
            "few-datasets",
            f"With only {dataset.counted(n)} the tests have little power: real differences can "
            "easily be missed.",
        )
    if cd is not None and k > 2 and cd > k - 1:
        yield Note(
            "cd-too-wide",
            f"The CD, {number(cd * analysis.scale)}, is wider than the largest possible gap, "
            f"{(k - 1) * analysis.scale}, so no pair could differ.",
        )
    if analysis.friedman.tie_factor <= 0:
        yield Note(
            "all-tied",
            f"Every {dataset} gives all the {method.many} one rank, so nothing separates the "
            f"{method.many}.",
        )
    if analysis.sample is None and is_small(n, k):
        yield Note(
            "approximate",
            "For a table of this size χ² is only a rough guide. With the rows, the exact "
            "probability could decide instead, and its verdict may be different.",
        )
    tested = len(analysis.gaps)
    if not analysis.options.holds_alpha and tested > 1:
        yield Note(
            "uncorrected",
            f"Each of the {tested:,} pairs is tested at the full α with no correction, so the "
            "chance of at least one false difference can be far above α.",
        )
    if cd is None and analysis.groups is None:  # One threshold always gives few groups.
        yield Note("too-many-groups", TOO_MANY_GROUPS)
