"""The usual mistakes. Each is a rule that reworks one step of the learner's own table."""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from cdtutor.arrays import Floats
from cdtutor.errors import InputError
from cdtutor.marking.finite_df import finite_range_critical
from cdtutor.marking.work import Work, as_pairs, passing_pairs, roundings, table_readings
from cdtutor.procedures.analysis import Analysis
from cdtutor.stats.critical import nemenyi_q, standard_error
from cdtutor.stats.ranks import rank_rows
from cdtutor.stats.tails import ROOT_TWO, normal_critical

Slips = Iterator[tuple[Any, str]]
"""Each value that a mistake can give, with the words that finish "This is what comes of ..."."""


class Rule(NamedTuple):
    """`shows_in` lists later answers that betray the mistake when its own step is not given."""

    id: str
    step: str
    slips: Callable[[Work], Slips]
    advice: str
    shows_in: tuple[str, ...] = ()


def _reversed(work: Work) -> Slips:
    for ranks, *_ in work.values("ranks"):
        yield work.k + 1 - ranks, "giving rank 1 to the worst method"


def _ties_not_averaged(work: Work) -> Slips:
    ranking = work.analysis.ranking
    if ranking is None or not ranking.tie_terms.any():
        return
    ranks = ranking.ranks
    first_come = ranks.argsort(axis=1, kind="stable").argsort(axis=1) + 1.0
    ordered = np.sort(ranks, axis=1)
    opens = np.diff(ordered, axis=1, prepend=0) > 0
    places = first_come.astype(np.intp) - 1
    lowest = np.maximum.accumulate(opens * np.arange(1.0, work.k + 1), axis=1)
    lowest = np.take_along_axis(lowest, places, 1)
    yield lowest, "giving tied methods the first of their places"
    yield 2 * ranks - lowest, "giving tied methods the last of their places"
    yield np.take_along_axis(opens.cumsum(1) + 0.0, places, 1), "counting a tie as a single place"
    yield first_come, "breaking ties by the order of the columns"


def _down_columns(work: Work) -> Slips:
    if sample := work.analysis.sample:
        ranks = rank_rows(np.ascontiguousarray(sample.values.T), sample.lower_better).ranks.T
        yield ranks, "ranking the datasets down each column"


def _undivided(work: Work) -> Slips:
    yield work.first("rank_totals"), "leaving the rank totals undivided"


def _summed_scores(work: Work) -> Slips:
    if (sample := work.analysis.sample) and np.abs(sample.values).max() < 1e100:
        yield sample.values.sum(axis=0), "adding up the scores instead of their ranks"


def _averaged_scores(work: Work) -> Slips:
    for totals, _ in _summed_scores(work):
        assert work.analysis.sample is not None
        yield totals / work.n, "averaging the scores instead of their ranks"
        ranks = rank_rows(totals[None], work.analysis.sample.lower_better).ranks[0]
        yield ranks, "averaging first, and then ranking the averages"


def _chi2_with(work: Work, factor: float, centre: float, what: str) -> Slips:
    for averages, *_ in work.values("avg_ranks"):
        yield factor * (float(averages @ averages) - centre), what


def _chi2_terms(n: int, k: int) -> tuple[float, float]:
    return 12 * n / (k * (k + 1)), k * (k + 1) ** 2 / 4


def _totals_mixed(work: Work) -> Slips:
    n, (factor, centre) = work.n, _chi2_terms(work.n, work.k)
    squares = float(np.square(work.first("rank_totals")).sum())
    yield factor * (squares - centre), "putting rank totals into the formula for average ranks"
    yield factor * (squares - n * n * centre), "using rank totals with the factor for averages"
    yield from _chi2_with(work, factor, n * n * centre, "putting an N² into the last term")
    into_totals = "putting average ranks into the formula for rank totals"
    yield from _chi2_with(work, factor / n**2, n * n * centre, into_totals)


def _not_centred(work: Work) -> Slips:
    return _chi2_with(work, _chi2_terms(work.n, work.k)[0], 0, "leaving out k(k+1)²/4")


def _chi2_swapped(work: Work) -> Slips:
    factor, centre = _chi2_terms(work.k, work.n)
    yield from _chi2_with(work, factor, centre, "swapping N and k")
    yield from _chi2_with(work, factor, _chi2_terms(work.n, work.k)[1], "swapping N and k")


def _chi2_k_minus_one(work: Work) -> Slips:
    factor, centre = 12 * work.n / (work.k * (work.k - 1)), _chi2_terms(work.n, work.k)[1]
    return _chi2_with(work, factor, centre, "writing k(k−1) for k(k+1)")


def _wrong_df(work: Work) -> Slips:
    yield (work.k,), "taking the number of methods itself as the degrees of freedom"
    yield (work.n - 1,), "counting datasets for the degrees of freedom"


def _lower_tail(work: Work) -> Slips:
    for p, form, _ in work.ways("p_value"):
        if form.startswith("chi2"):
            yield 1 - p, "taking the area to the left of χ²"


def _q_at(work: Work, k: int | None = None, alpha: float | None = None) -> float:
    return work.analysis.options.q(work.n, k or work.k, alpha) or 0.0


def _is_nemenyi(work: Work) -> bool:
    return work.analysis.options.test == "nemenyi"


def _as_read(work: Work, q: float) -> list[float]:
    return table_readings(q) if _is_nemenyi(work) else [q]


def _not_divided(work: Work) -> Slips:
    if _is_nemenyi(work):
        yield _q_at(work) * ROOT_TWO, "using the Studentized range without dividing by √2"


def _divided_twice(work: Work) -> Slips:
    for q in roundings(_q_at(work), 3, 2):
        yield q / ROOT_TWO, "dividing by √2 a q that needs no more dividing"


def _wrong_k(work: Work) -> Slips:
    for k in (work.k - 1, work.k + 1):
        for q in _as_read(work, _q_at(work, k=k)) if k > 1 else ():
            yield q, f"reading q for {k} methods"


def _wrong_alpha(work: Work) -> Slips:
    for alpha in (0.1, 0.05, 0.01):
        for q in _as_read(work, _q_at(work, alpha=alpha)) if alpha != work.alpha else ():
            yield q, f"reading q at α = {alpha}"


def _control_table(work: Work) -> Slips:
    if _is_nemenyi(work):
        q = normal_critical(work.alpha / (work.k - 1))
        yield q, "reading q from the Bonferroni–Dunn table, which is for one control"


def _all_pairs_table(work: Work) -> Slips:
    if not _is_nemenyi(work):
        yield nemenyi_q(work.k, work.alpha), "reading q from the Nemenyi table, for all pairs"


def _uncorrected(work: Work) -> Slips:
    yield normal_critical(work.alpha), "taking the normal quantile for a single pair as q"


def _finite_df(work: Work) -> Slips:
    for df in (work.k * (work.n - 1), work.n - 1):
        # Further down, no table has a row and no learner could see a difference.
        if _is_nemenyi(work) and df <= 1000 and work.alpha >= 1e-4:
            for q in table_readings(finite_range_critical(work.alpha, work.k, df) / ROOT_TWO):
                yield q, f"reading the range at {df} degrees of freedom"


def _cd_with(root: Callable[[int, int], float], what: str) -> Callable[[Work], Slips]:
    def slips(work: Work) -> Slips:
        for factor in roundings(root(work.n, work.k), 3):
            yield from ((q.value * factor, what) for q in work.values("q"))

    return slips


def _every_row_counted(analysis: Analysis) -> Analysis | None:
    if analysis.sample and analysis.sample.merges:
        with suppress(InputError):  # Single runs may have gaps that their means do not.
            return analysis.with_options(copies="count", omnibus="chi2")
    return None


def _copies_counted(key: str) -> Callable[[Work], Slips]:
    def slips(work: Work) -> Slips:
        if counted := _every_row_counted(work.analysis):
            rows = counted.n
            steps = ("q",) if key == "cd" else ("avg_ranks",)
            own = {step: list(work.values(step)) for step in steps}
            # The rows may have been counted from the start, or only where N enters a formula.
            for given in ({step: own[step] for step in own if step in work.given}, own):
                for way in Work(counted, rows, given).ways(key):
                    yield way.value, f"counting all {rows:,} rows as datasets"

    return slips


def _ungated(work: Work) -> Slips:
    if not work.first("reject"):
        for way in passing_pairs(work):
            yield way.value, "comparing pairs although the Friedman test did not reject"


def _leader_beats_all(work: Work) -> Slips:
    averages: Floats = work.first("avg_ranks")
    leader = int(averages.argmin())
    first, second = work.analysis.tested
    leaders = as_pairs(work, (first == leader) | (second == leader))
    what = f"taking {work.analysis.methods[leader]}, the leader, to beat every other method"
    differing = next(work.ways("significant")).value
    if not leaders <= differing:
        yield leaders | differing, what
        yield leaders, what


def _chained(work: Work) -> Slips:
    chains: list[frozenset[int]] = []
    for group in next(work.ways("groups")).value or ():
        touching = [chain for chain in chains if chain & group]
        chains = [chain for chain in chains if not chain & group] + [group.union(*touching)]
    yield frozenset(chains), "joining groups that share a method"


_FROM_RANKS = ("rank_totals", "avg_ranks", "chi2")
_RANK_FIRST = "Rank within each dataset first, and then work with the ranks alone."
_N_AND_K = "N counts the datasets (rows) and k the methods (columns)."
_PLUS_ONE = "The formula has k(k+1); k−1 belongs to the degrees of freedom."
_COPIES = "Copies and repeated runs of one dataset count once, so merge them before finding N."

RULES = (
    Rule("direction-reversed", "ranks", _reversed,
         "Rank 1 goes to the best; check whether high or low is better here.", _FROM_RANKS[:2]),
    Rule("ties-not-averaged", "ranks", _ties_not_averaged,
         "Tied methods share the mean of their places: two tied for first each get 1.5.",
         _FROM_RANKS),
    Rule("ranked-down-columns", "ranks", _down_columns,
         "Rank the methods along each row, from 1 to k.", _FROM_RANKS),
    Rule("averaged-scores", "rank_totals", _summed_scores, _RANK_FIRST),
    Rule("totals-for-averages", "avg_ranks", _undivided,
         "Divide each total by N, the number of datasets."),
    Rule("averaged-scores", "avg_ranks", _averaged_scores, _RANK_FIRST),
    Rule("chi2-totals-mixed", "chi2", _totals_mixed,
         "Keep to one formula: with average ranks it is 12N/(k(k+1)) · (ΣR² − k(k+1)²/4)."),
    Rule("chi2-not-centred", "chi2", _not_centred,
         "Subtract it from ΣR² before multiplying, so that equal averages give 0."),
    Rule("n-k-swapped", "chi2", _chi2_swapped, _N_AND_K),
    Rule("k-minus-one", "chi2", _chi2_k_minus_one, _PLUS_ONE),
    Rule("wrong-df", "df", _wrong_df, "They are one fewer than the number of methods.",
         ("p_value",)),
    Rule("wrong-tail", "p_value", _lower_tail,
         "p is the area to the right: the chance of a χ² at least this large."),
    Rule("q-not-divided", "q", _not_divided,
         "Divide it by √2, unless your book's formula has 12N in place of 6N.", ("cd",)),
    Rule("q-divided-twice", "q", _divided_twice,
         "A table that starts at 1.960 for two methods at α = 0.05 is ready to use.", ("cd",)),
    Rule("q-wrong-k", "q", _wrong_k, "Use the entry for k, counting every method.", ("cd",)),
    Rule("q-wrong-alpha", "q", _wrong_alpha, "Use the α that the question sets.", ("cd",)),
    Rule("q-control", "q", _control_table,
         "All pairs are compared here, so use the Nemenyi table.", ("cd",)),
    Rule("q-all-pairs", "q", _all_pairs_table,
         "Only the control's pairs are compared here, so use the Bonferroni–Dunn table.", ("cd",)),
    Rule("q-uncorrected", "q", _uncorrected,
         "q must allow for all the pairs tested, so it grows with k.", ("cd",)),
    Rule("q-finite-df", "q", _finite_df,
         "The variance of ranks is known, so use the last row, for infinite df.", ("cd",)),
    Rule("cd-no-root", "cd",
         _cd_with(lambda n, k: standard_error(n, k) ** 2, "leaving out the square root"),
         "Take the root of k(k+1)/(6N) before multiplying by q."),
    Rule("cd-12n", "cd",
         _cd_with(lambda n, k: standard_error(2 * n, k), "writing 12N for 6N"),
         "12N goes only with the undivided Studentized range; with this q, use 6N."),
    Rule("k-minus-one", "cd",
         _cd_with(lambda n, k: math.sqrt(k * (k - 1) / (6 * n)), "writing k(k−1) for k(k+1)"),
         _PLUS_ONE),
    Rule("n-k-swapped", "cd",
         _cd_with(lambda n, k: standard_error(k, n), "swapping N and k"), _N_AND_K),
    *(Rule("copies-counted", key, _copies_counted(key), _COPIES)
      for key in ("ranks", "rank_totals", "avg_ranks", "chi2", "f", "p_value", "cd")),
    Rule("skipped-omnibus", "significant", _ungated,
         "When it does not reject, no pair differs, however wide its gap.", ("groups",)),
    Rule("lowest-rank-wins", "significant", _leader_beats_all,
         "Being first is not enough: each of its pairs must pass the test on its own."),
    Rule("chained-groups", "groups", _chained,
         "The two ends of that chain differ, so keep the groups apart and let them overlap."),
)  # fmt: skip
