"""Planning: new studies drawn from a table's rows, as if its gaps were the true ones."""

from bisect import bisect_left
from dataclasses import replace

import numpy as np

from cdtutor.arrays import Bools, Ints
from cdtutor.procedures.analysis import Analysis
from cdtutor.stats.critical import datasets_for_gap
from cdtutor.stats.friedman import (
    chi2_of_totals,
    deciding_form,
    least_significant_chi2,
    tie_factors,
)
from cdtutor.stats.ranks import Ranking
from cdtutor.stats.simulation import STUDIES, batch_sizes

FEWER_STUDIES = 2_000
"""The default where each study is analysed in full, or many sizes are tried."""

LARGEST_PLAN = 100_000


def resampled(analysis: Analysis, rows: Ints) -> Analysis:
    """The analysis of a study made of these rows."""
    assert analysis.ranking is not None
    ranking = Ranking(analysis.ranking.ranks[rows], analysis.ranking.tie_terms[rows])
    scores = None if analysis.scores is None else analysis.scores[rows]
    totals = ranking.ranks.sum(axis=0)
    return replace(
        analysis, totals=totals, n=len(rows), ranking=ranking, scores=scores, sample=None
    )


def power(analysis: Analysis, a: int, b: int, n: int, studies: int | None, seed: int) -> float:
    """The share of new studies of n datasets in which a and b differ, by the whole procedure."""
    assert analysis.ranking is not None
    k, test = analysis.k, analysis.options.test
    rows_seen = analysis.scores if test == "wilcoxon" else analysis.ranking.ranks
    assert rows_seen is not None
    _, kinds, counts = np.unique(rows_seen, axis=0, return_index=True, return_counts=True)
    form = deciding_form(analysis.options.omnibus, n, k)
    needs_rows = form == "exact" or analysis.cd is None
    studies = studies or (FEWER_STUDIES if needs_rows else STUDIES)
    work = len(kinds) + k + (n * k * (k if test == "wilcoxon" else 1) + 3000) * needs_rows
    rng, separated = np.random.default_rng(seed), 0
    verdicts: dict[bytes, bool] = {}
    for size in batch_sizes(studies, work):
        drawn = rng.multinomial(n, counts / analysis.n, size)
        drawn = drawn[_may_differ(analysis, a, b, kinds, drawn, form)]
        if not needs_rows:
            separated += len(drawn)
            continue
        for times in drawn:
            if (key := times.tobytes()) not in verdicts:
                verdicts[key] = bool(resampled(analysis, np.repeat(kinds, times)).differs[a, b])
            separated += verdicts[key]
    return separated / studies


def datasets_for_power(analysis: Analysis, a: int, b: int, wanted: float, seed: int) -> int | None:
    """About the smallest N with the wanted power; None if it lies past LARGEST_PLAN."""
    gap = abs(float(analysis.averages[a] - analysis.averages[b]))
    if gap == 0:
        return None

    def enough(n: int) -> bool:
        return power(analysis, a, b, n, FEWER_STUDIES, seed) >= wanted

    # Where the CD equals the gap, about half of all studies cross it.
    low = high = datasets_for_gap(gap, analysis.k, analysis.alpha)
    while high <= LARGEST_PLAN and not enough(high):
        low, high = high + 1, 2 * high
    if high > LARGEST_PLAN:
        return None
    if low == high:
        low = max(2, high // 2)
    return low + bisect_left(range(low, high), True, key=enough)


def _may_differ(analysis: Analysis, a: int, b: int, kinds: Ints, drawn: Ints, form: str) -> Bools:
    """Apply, to all the studies at once, the parts of the verdict that rest on totals alone."""
    assert analysis.ranking is not None
    n, k = int(drawn[0].sum()), analysis.k
    totals = drawn.astype(float) @ analysis.ranking.ranks[kinds]
    passes = np.ones(len(drawn), dtype=bool)
    cd = replace(analysis, n=n).cd
    if cd is not None and k > 2:
        passes &= np.abs(totals[:, a] - totals[:, b]) / n >= cd
    if form != "exact" and not analysis.wilcoxon_alone:
        least = least_significant_chi2(form, n, k, analysis.alpha)
        ties = drawn @ analysis.ranking.tie_terms[kinds] if form == "chi2_ties" else 0
        chi2 = chi2_of_totals(totals, n)
        passes &= (chi2 > 0) & (chi2 >= least * tie_factors(ties, n, k))
    return passes
