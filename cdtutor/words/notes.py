"""What a reader should know about a result: what was done to the table, and what limits it."""

from collections.abc import Iterator

from cdtutor.data.sample import Merge, Sample
from cdtutor.data.table import Note
from cdtutor.errors import InputError, listed
from cdtutor.procedures.analysis import Analysis
from cdtutor.stats.friedman import is_small
from cdtutor.stats.groups import MOST_GROUPS
from cdtutor.typeset.numbers import counted, number, percent

FEW_DATASETS = 10
_EXTENSIVE_TIES = 0.85

TOO_MANY_GROUPS = (
    f"The verdicts form more than {MOST_GROUPS} overlapping groups, too many to read, so the "
    "pairs are shown one by one instead."
)


def notes(analysis: Analysis) -> tuple[Note, ...]:
    """Notes on the input first, then on the analysis."""
    sample = analysis.sample
    on_input = (*sample.table.notes, *_on_sample(analysis, sample)) if sample else ()
    return (*on_input, *_on_analysis(analysis))


def _on_sample(analysis: Analysis, sample: Sample) -> Iterator[Note]:
    for merge in sample.merges:
        claim = f" {_if_counted(analysis)}" if merge is sample.merges[-1] else ""
        yield Note("merged", (_what_was_merged(sample, merge) + claim).strip())
    if sample.absent_runs:
        yield Note(
            "absent-runs",
            f"Some runs are absent in {counted(len(sample.absent_runs), 'cell')}, where the mean "
            f"is of the runs that remain: {_cells(sample, sample.absent_runs)}.",
        )
    if sample.dropped:
        yield Note(
            "dropped",
            f"Left out for missing values: {counted(len(sample.dropped), 'dataset')} "
            f"({listed(map(sample.dataset_of, sample.dropped))}). If runs failed on the hardest "
            "datasets, leaving those out flatters the methods that failed.",
        )
    if sample.ranked_last:
        yield Note(
            "ranked-last",
            f"Ranked last, as failed runs: {_cells(sample, sample.ranked_last)}.",
        )
    if folds := sample.fold_names:
        yield Note(
            "folds",
            f"The rows {listed(folds, 3)} look like folds or repeated runs. Runs on one dataset "
            "share their data and are not independent datasets, so these p-values are too small "
            "and say nothing about other datasets. Give runs on one dataset the same name.",
        )


def _cells(sample: Sample, cells: list[tuple[int, int]]) -> str:
    methods = sample.table.methods
    return listed(f"{methods[column]} on {sample.dataset_of(row)}" for row, column in cells)


def _what_was_merged(sample: Sample, merge: Merge) -> str:
    rows = sum(map(len, merge.sets))
    outcome = counted(len(merge.sets), "dataset")
    if merge.grounds == "names":
        names = listed((sample.dataset_of(members[0]) for members in merge.sets), 3)
        but = " but for the number of a run" if sample.stems else ""
        return (
            f"{rows:,} rows share their dataset names ({names}){but}, so they were averaged into "
            f"{outcome}: copies, folds and seeds of one dataset count once."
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
    missing = "drop" if analysis.options.missing == "refuse" else analysis.options.missing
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
    claimed, found = int(naive.significant.sum()), int(honest.significant.sum())
    if claimed != found:
        claim += f", separating {counted(claimed, 'pair')} instead of {found:,}"
    return claim + "."


def _on_analysis(analysis: Analysis) -> Iterator[Note]:
    n, k, cd, ties = analysis.n, analysis.k, analysis.cd, analysis.friedman.tie_factor
    if n < FEW_DATASETS:
        yield Note(
            "few-datasets",
            f"With only {n} datasets the tests have little power: real differences can easily "
            "be missed.",
        )
    if cd is not None and k > 2 and cd > k - 1:
        yield Note(
            "cd-too-wide",
            f"The CD, {number(cd)}, is wider than the largest possible gap, {k - 1}, so no pair "
            "could differ whatever the ranks were.",
        )
    if ties <= 0:
        yield Note(
            "all-tied",
            "Every dataset gives all the methods one rank, so nothing separates the methods.",
        )
    elif ties < _EXTENSIVE_TIES and k > 2 and analysis.options.test != "wilcoxon":
        yield Note(
            "ties",
            f"Ties are extensive: they remove {percent(1 - ties, 0)} of the variance of the ranks. "
            f"The {'pairwise test' if cd is None else 'CD'} is not corrected for ties, so it errs "
            "towards separating fewer pairs.",
        )
    if analysis.sample is None and is_small(n, k):
        yield Note(
            "approximate",
            "For so small a table χ² is only a rough guide. With the rows, the exact probability "
            "could decide instead, and its verdict may be different.",
        )
    tested = len(analysis.gaps)
    if analysis.options.correction == "none" and tested > 1:
        yield Note(
            "uncorrected",
            f"Each of the {tested:,} pairs is tested at the full α with no correction, so the "
            "chance of at least one false difference can be far above α.",
        )
    if analysis.options.test == "wilcoxon" and analysis.groups is None:
        yield Note("too-many-groups", TOO_MANY_GROUPS)
