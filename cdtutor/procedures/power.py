"""Planning: new studies drawn from a table's rows, as if its gaps were the true ones."""

from bisect import bisect_left
from dataclasses import replace

import numpy as np

from cdtutor.arrays import Bools, Ints
from cdtutor.procedures.analysis import Analysis
from cdtutor.stats.critical import datasets_for_gap
from cdtutor.stats.friedman import (
    chi2_of_totals,
    is_small,
    least_significant_chi2,
    rejects,
    tie_factors,
)
from cdtutor.stats.ranks import NOISE, Ranking
from cdtutor.stats.simulation import STUDIES, batch_sizes
from cdtutor.stats.tails import coin_two_tails

FEWER_STUDIES = 2_000
"""The default where each study is analysed in full or is large, or many sizes are tried."""
_FEW_ROWS = 500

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
    k, on_scores = analysis.k, analysis.procedure.needs == "scores"
    by_totals = analysis.friedman_alone or _cd_at(analysis, n) is not None
    is_slow = not by_totals or (k > 2 and bool(_are_exact(analysis, np.array(n))))
    studies = studies or (FEWER_STUDIES if is_slow or analysis.n > _FEW_ROWS else STUDIES)
    pairs = len(analysis.gaps) * (8 if analysis.procedure.needs == "averages" else max(8, n))
    in_full = (3000 + n * k + pairs) * is_slow
    batch_sizes(studies, k + in_full)  # Refuse before looking at the rows.
    rows_seen = analysis.scores if on_scores else analysis.ranks
    assert rows_seen is not None
    _, kinds, counts = np.unique(rows_seen, axis=0, return_index=True, return_counts=True)
    work = len(kinds) * (4 + k // 16) + k + in_full
    rng, separated = np.random.default_rng(seed), 0
    verdicts: dict[bytes, bool] = {}
    for size in batch_sizes(studies, work):
        drawn = rng.multinomial(n, counts / analysis.n, size)
        may_differ, is_open = _screen(analysis, a, b, kinds, drawn)
        is_open |= not by_totals
        separated += int((may_differ & ~is_open).sum())
        for times in drawn[may_differ & is_open]:
            if (key := times.tobytes()) not in verdicts:
                verdicts[key] = _differ(resampled(analysis, np.repeat(kinds, times)), a, b)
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


def _differ(study: Analysis, a: int, b: int) -> bool:
    """An adjusted p-value lies between a pair's own and Bonferroni's, which often settles it."""
    if study.cd is None and study.k > 2:
        own = replace(study, only=(a, b)).evidence.p_values[0]
        if not rejects(own, study.alpha):
            return False
        if own * len(study.tested[0]) <= study.alpha:
            return not study.stopped
    return bool(study.significant[study.pair_index(a, b)])


def _cd_at(analysis: Analysis, n: int) -> float | None:
    """The CD for n datasets, where it does not depend on what they hold."""
    return replace(analysis, n=n).cd if analysis.procedure.needs == "averages" else None


def _are_exact(analysis: Analysis, untied: Ints) -> Bools:
    """Whether the exact probability decides in studies with so many untied rows."""
    omnibus = analysis.options.omnibus
    return np.asarray((is_small(untied, analysis.k) & (omnibus == "auto")) | (omnibus == "exact"))


def _screen(analysis: Analysis, a: int, b: int, kinds: Ints, drawn: Ints) -> tuple[Bools, Bools]:
    """Apply, to all the studies at once, the parts of the verdict that rest on totals alone.

    Returns the studies that pass those, and the studies whose Friedman test is still to be done.
    """
    assert analysis.ranking is not None
    n, k, alpha, omnibus = int(drawn[0].sum()), analysis.k, analysis.alpha, analysis.options.omnibus
    ranks, tie_terms = analysis.ranks[kinds], analysis.ranking.tie_terms[kinds]
    totals, passes = drawn.astype(float) @ ranks, np.ones(len(drawn), dtype=bool)
    is_exact = _are_exact(analysis, drawn @ (tie_terms < k**3 - k))
    if analysis.pairwise_alone:
        return passes, ~passes
    if k == 2 and is_exact.all():
        p_values = coin_two_tails(drawn @ (ranks[:, 0] == 1), drawn @ (ranks[:, 0] == 2))
        return p_values <= alpha * (1 + NOISE), ~passes
    if k > 2 and (cd := _cd_at(analysis, n)) is not None:
        passes &= np.abs(totals[:, a] - totals[:, b]) / n >= cd
    least = least_significant_chi2(omnibus, n, k, alpha)
    ties = drawn @ tie_terms if omnibus == "auto" else 0
    chi2 = chi2_of_totals(totals, n)
    return passes & (is_exact | ((chi2 > 0) & (chi2 >= least * tie_factors(ties, n, k)))), is_exact
