"""One whole analysis, from rank totals to groups. Methods are column numbers here."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np

from cdtutor.arrays import Bools, Floats, Ints, frozen
from cdtutor.data.averages import checked_averages
from cdtutor.data.names import find_method
from cdtutor.data.sample import Sample, prepare
from cdtutor.data.table import Table
from cdtutor.errors import Choice, InputError, whole_number
from cdtutor.procedures.options import TESTS_WITH_A_CD, Options
from cdtutor.stats import tails
from cdtutor.stats.corrections import adjust
from cdtutor.stats.critical import critical_q, standard_error
from cdtutor.stats.friedman import Friedman, friedman
from cdtutor.stats.groups import Group, maximal_groups
from cdtutor.stats.ranks import NOISE, Ranking, rank_rows
from cdtutor.stats.wilcoxon import wilcoxon


class Record(NamedTuple):
    """How often one method beat, tied with and lost to another."""

    wins: int
    ties: int
    losses: int


@dataclass(frozen=True, eq=False)
class Analysis:
    """Each result is computed when it is first asked for, and once."""

    methods: tuple[str, ...]
    totals: Floats
    n: int
    options: Options
    ranking: Ranking | None = None
    """Absent when only the average ranks are known."""
    scores: Floats | None = None
    """Absent when the table held ranks."""
    control: int | None = None
    lower_better: bool = True
    assumed_ties: float = 0.0
    """Σ(t³ − t) over the table, for when there are no rows to show it."""
    sample: Sample | None = None

    def names(self, methods: Any) -> list[str]:
        """The names of the methods in these columns."""
        return [self.methods[m] for m in methods]

    def with_options(self, **changes: Any) -> "Analysis":
        """The same input under other options."""
        options = replace(self.options, **changes)
        if self.sample is None:
            averages = dict(zip(self.methods, self.averages.tolist(), strict=True))
            return analyse_averages(averages, self.n, options)
        return analyse(self.sample.table, options)

    @property
    def k(self) -> int:
        return len(self.totals)

    @property
    def alpha(self) -> float:
        return self.options.alpha

    @cached_property
    def averages(self) -> Floats:
        return frozen(self.totals / self.n)

    @cached_property
    def order(self) -> list[int]:
        """The methods, best first."""
        order: list[int] = self.totals.argsort(kind="stable").tolist()
        return order

    @cached_property
    def friedman(self) -> Friedman:
        ranks, ties = self.ranking or (None, self.assumed_ties)
        omnibus = self.options.omnibus
        return friedman(self.totals, self.n, ranks, float(np.sum(ties)), self.alpha, omnibus)

    @property
    def standard_error(self) -> float:
        return standard_error(self.n, self.k)

    @property
    def q(self) -> float | None:
        test = self.options.test
        return critical_q(self.k, self.alpha, test) if test in TESTS_WITH_A_CD else None

    @property
    def cd(self) -> float | None:
        q = self.q
        return None if q is None else q * self.standard_error

    @property
    def friedman_alone(self) -> bool:
        """Two methods pose one question, and Friedman's test has answered it."""
        return self.k == 2 and self.options.test != "wilcoxon"

    @property
    def wilcoxon_alone(self) -> bool:
        """Two methods pose one question, and Wilcoxon's test was chosen to answer it."""
        return self.k == 2 and self.options.test == "wilcoxon"

    @property
    def stopped(self) -> bool:
        """Whether Friedman's test ended the analysis, so that no pair can differ."""
        return not self.wilcoxon_alone and not self.friedman.significant

    @cached_property
    def tested(self) -> tuple[Ints, Ints]:
        """The first and the second method of each tested pair. A control comes first."""
        if self.control is None:
            return _all_pairs(self.k)
        return np.full(self.k - 1, self.control), np.delete(np.arange(self.k), self.control)

    def members(self, pair: int) -> tuple[int, int]:
        """The two methods of a tested pair."""
        return int(self.tested[0][pair]), int(self.tested[1][pair])

    def pair_index(self, a: int, b: int) -> int | None:
        """Where a pair stands among the tested ones, if it was tested."""
        low, high = sorted((a, b))
        if self.control is None:
            return low * (2 * self.k - low - 1) // 2 + high - low - 1
        return {low: high - 1, high: low}.get(self.control)

    @cached_property
    def gaps(self) -> Floats:
        first, second = self.tested
        return frozen(np.abs(self.totals[first] - self.totals[second]) / self.n)

    @cached_property
    def _wilcoxon(self) -> tuple[Floats, Floats]:
        assert self.scores is not None
        return wilcoxon(self.scores, *self.tested)

    @cached_property
    def first_leads(self) -> Bools:
        """Whether each pair's first method is ahead, by the measure that the test looks at."""
        if self.options.test == "wilcoxon":
            return np.asarray((self._wilcoxon[1] > 0) != self.lower_better)
        first, second = self.tested
        return self.totals[first] <= self.totals[second]

    @cached_property
    def raw_p_values(self) -> Floats:
        """Each pair's p-value as if it were the only one."""
        if self.options.test == "wilcoxon":
            return frozen(self._wilcoxon[0])
        return frozen(tails.normal_two_tails(self.gaps / self.standard_error))

    @cached_property
    def p_values(self) -> Floats:
        """Each pair's p-value, allowing for all the pairs tested."""
        if self.friedman_alone:
            return frozen(np.array([self.friedman.p_value]))
        if self.options.test == "nemenyi":
            ranges = tails.ROOT_TWO / self.standard_error * self.gaps
            if len(ranges) <= 10:
                return frozen(tails.range_tail(ranges, self.k))
            distinct, which = np.unique(ranges, return_inverse=True)
            return frozen(tails.range_tail(distinct, self.k)[which])
        correction = self.options.applied_correction or "bonferroni"
        return frozen(adjust(self.raw_p_values, correction, self.k))

    @cached_property
    def passes(self) -> Bools:
        """Whether each pair passes the pairwise test, whatever Friedman's test found."""
        cd = self.cd
        if cd is None or self.friedman_alone:
            return self.p_values <= self.alpha * (1 + NOISE)
        return self.gaps >= cd

    @cached_property
    def significant(self) -> Bools:
        return frozen(self.passes & (not self.stopped))

    @cached_property
    def beats(self) -> Bools:
        """beats[a, b]: the pair differs, and a is the better of the two."""
        first, second = self.tested
        beats = np.zeros((self.k, self.k), dtype=bool)
        beats[first, second] = self.significant & self.first_leads
        beats[second, first] = self.significant & ~self.first_leads
        return frozen(beats)

    @cached_property
    def differs(self) -> Bools:
        """The verdicts as a symmetric k × k matrix; False for a pair that was not tested."""
        return frozen(self.beats | self.beats.T)

    @cached_property
    def groups(self) -> list[Group] | None:
        """Each group's methods, best first; None when there are too many groups to list."""
        order = self.order
        if self.control is not None:
            group = tuple(m for m in order if not self.differs[self.control, m])
            return [group] if len(group) > 1 else []
        places = maximal_groups(self.differs.take(order, axis=0).take(order, axis=1))
        return None if places is None else [tuple(order[p] for p in group) for group in places]

    def record(self, a: int, b: int) -> Record | None:
        """Wins, ties and losses of a against b, where the rows are known."""
        if self.ranking is None:
            return None
        lead = self.ranking.ranks[:, b] - self.ranking.ranks[:, a]
        wins, losses = int(np.count_nonzero(lead > 0)), int(np.count_nonzero(lead < 0))
        return Record(wins, self.n - wins - losses, losses)

    def median_difference(self, a: int, b: int) -> float | None:
        """The median of a's score minus b's, over the datasets where both are finite."""
        if self.scores is None:
            return None
        halves = self._finite_halves[a] - self._finite_halves[b]
        halves.sort()  # NaN goes last. np.nanmedian would slow every edit.
        count = int(halves.searchsorted(np.nan))
        return float(halves[(count - 1) // 2]) + float(halves[count // 2]) if count else None

    @cached_property
    def _finite_halves(self) -> Floats:
        """One row a method. Halved, so that no difference overflows; NaN where infinite."""
        assert self.scores is not None
        return np.ascontiguousarray(np.where(np.isfinite(self.scores), self.scores / 2, np.nan).T)


@lru_cache(maxsize=8)
def _all_pairs(k: int) -> tuple[Ints, Ints]:
    first, second = np.triu_indices(k, 1)
    return frozen(first), frozen(second)


def analyse(table: Table, options: Options) -> Analysis:
    """Rank a table's datasets and test them."""
    sample = prepare(table, options.lower_better, options.missing, options.copies, options.alpha)
    scores = None if sample.reading == "ranks" else sample.values
    if options.test == "wilcoxon":
        _check_scores(sample)
    ranking = rank_rows(sample.values, sample.lower_better)
    totals = frozen(frozen(ranking.ranks).sum(axis=0))
    control = _control(table.methods, options)
    n = len(sample.values)
    return _tested(
        Analysis(
            table.methods,
            totals,
            n,
            options,
            ranking,
            scores,
            control,
            sample.lower_better,
            sample=sample,
        )
    )


def analyse_averages(avg_ranks: Any, n: object, options: Options) -> Analysis:
    """Test average ranks whose rows are not known."""
    methods, averages = checked_averages(avg_ranks)
    count = whole_number("n, the number of datasets,", n, 2)
    if options.test == "wilcoxon":
        raise InputError('test="wilcoxon" needs the scores, and average ranks do not give them.')
    totals = averages * count
    halves = np.rint(2 * totals) / 2
    totals = np.where(np.abs(totals - halves) < 1e-9, halves, totals)
    return _tested(
        Analysis(methods, frozen(totals), count, options, control=_control(methods, options))
    )


def _tested(analysis: Analysis) -> Analysis:
    """Run Friedman's test now, so that one that cannot be run is refused at once."""
    _ = analysis.friedman
    return analysis


def _control(methods: tuple[str, ...], options: Options) -> int | None:
    return None if options.control is None else find_method(methods, options.control)


def _check_scores(sample: Sample) -> None:
    need = "The Wilcoxon test weighs the size of each difference in score"
    if sample.reading == "ranks":
        cause = f"{need}, and this table holds ranks."
        nemenyi = Choice("Use Nemenyi's", {"test": "nemenyi", "correction": None, "control": None})
        raise InputError(
            f'{cause} Give the scores, or choose test="nemenyi" or test="z".', cause, [nemenyi]
        )
    if not np.isfinite(sample.values).all():
        row, column = np.argwhere(~np.isfinite(sample.values))[0]
        place = sample.table.place(int(sample.rows[row]), int(column))
        raise InputError(f"{need}, so it needs finite scores. In {place}, the score is infinite.")
