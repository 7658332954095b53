"""One whole analysis, from rank totals to groups. The words and the pictures are made from it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np

from cdtutor.arrays import Bools, Floats, Ints, frozen
from cdtutor.data.averages import checked_averages
from cdtutor.data.names import find_method
from cdtutor.data.sample import Sample, prepare
from cdtutor.data.table import Note, Reading, Table
from cdtutor.errors import Choice, InputError, argument, whole_number
from cdtutor.procedures.listed import DEFAULT
from cdtutor.procedures.notation import NOTATIONS, Notation
from cdtutor.procedures.options import Options, tests_that
from cdtutor.procedures.procedure import Evidence, Procedure
from cdtutor.stats.friedman import Friedman, friedman
from cdtutor.stats.groups import Group, maximal_groups
from cdtutor.stats.ranks import NOISE, Ranking, rank_rows
from cdtutor.typeset.nouns import Nouns
from cdtutor.typeset.numbers import score

_SHAPE_THE_RANKS = ("lower_better", "missing", "copies", "notation")


class Record(NamedTuple):
    """How often one method beat, tied with and lost to another."""

    wins: int
    ties: int
    losses: int


@dataclass(frozen=True, eq=False)
class Analysis:
    """Each result is computed when it is first asked for, and once. Methods are column numbers.

    Where nobody gave a direction, "best", "ahead" and "beats" here mean the higher score.
    """

    methods: tuple[str, ...]
    totals: Floats
    n: int
    options: Options
    reading: Reading = "ranks"
    ranking: Ranking | None = None
    """Absent when only the average ranks are known."""
    scores: Floats | None = None
    """Absent when the table held ranks."""
    sample: Sample | None = None
    """Absent when the rows are unknown or imagined."""
    assumed_ties: float = 0.0
    """Σ(t³ − t) over the table, for when there are no rows to show it."""
    only: tuple[int, int] | None = None
    """The one pair to test, where the others are of no interest."""
    remarks: tuple[Note, ...] = ()
    """Notes that hold under these options only."""

    @cached_property
    def k(self) -> int:
        return len(self.totals)

    @property
    def alpha(self) -> float:
        return self.options.alpha

    @property
    def procedure(self) -> Procedure:
        return self.options.procedure

    @cached_property
    def notation(self) -> Notation:
        return NOTATIONS[self.options.notation]

    @property
    def nouns(self) -> Nouns:
        return self.options.nouns

    @property
    def ranks(self) -> Floats:
        """For use where the rows are known to be there."""
        assert self.ranking is not None
        return self.ranking.ranks

    @property
    def lower_better(self) -> bool:
        return self.reading in ("ranks", "lower")

    @cached_property
    def best_first(self) -> bool:
        """Whether rank 1 went to the best. In rank sums it goes to the smallest regardless."""
        return self.lower_better or not self.notation.smallest_first

    @property
    def rank_one(self) -> str:
        """Says where rank 1 went, and calls it the best only if someone gave a direction."""
        if self.notation.smallest_first and self.reading != "ranks":
            return "rank 1 = lowest"
        return "rank 1 = highest" if self.reading == "scores" else "rank 1 is best"

    @property
    def scale(self) -> int:
        """What turns an average rank, a gap or the CD into the notation's own unit."""
        return self.n if self.notation.in_totals else 1

    @cached_property
    def control(self) -> int | None:
        name = self.options.control
        return None if name is None else find_method(self.methods, name)

    def names(self, methods: Iterable[int]) -> list[str]:
        """The names of the methods in these columns."""
        return [self.methods[m] for m in methods]

    def pair_name(self, a: int, b: int) -> str:
        return f"{self.methods[a]}–{self.methods[b]}"

    @property
    def alpha_equals(self) -> str:
        return f"α = {score(self.alpha)}"

    @property
    def step_4_title(self) -> str:
        return self.procedure.step_title if self.cd is None else "Critical difference"

    def with_options(self, **changes: Any) -> "Analysis":
        """The same input under other options, less any that cannot go with the changes."""
        options = self.options.changed(changes)
        if self.sample is not None and not changes.keys().isdisjoint(_SHAPE_THE_RANKS):
            return analyse(self.sample.table, options)
        return _checked(replace(self, options=options, remarks=()))

    @cached_property
    def averages(self) -> Floats:
        return frozen(self.totals / self.n)

    @property
    def positions(self) -> Floats:
        """The average ranks or the totals, whichever the notation works in."""
        return self.totals if self.notation.in_totals else self.averages

    @property
    def standing(self) -> Floats:
        """The totals, turned if need be so that the lowest is the best."""
        return self.totals if self.best_first else -self.totals

    @cached_property
    def order(self) -> list[int]:
        """The methods, best first."""
        order: list[int] = self.standing.argsort(kind="stable").tolist()
        return order

    @property
    def axis_order(self) -> list[int]:
        """The methods, lowest average rank first."""
        return self.order if self.best_first else self.order[::-1]

    @cached_property
    def friedman(self) -> Friedman:
        ranks = self.ranking.ranks if self.ranking else None
        ties = float(self.ranking.tie_terms.sum()) if self.ranking else self.assumed_ties
        return friedman(self.totals, self.n, ranks, ties, self.alpha, self.options.omnibus)

    @cached_property
    def q(self) -> float | None:
        return self.options.q(self.n, self.k)

    @cached_property
    def cd(self) -> float | None:
        """On the scale of average ranks, whatever the notation."""
        return self.procedure.cd(self)

    @property
    def friedman_alone(self) -> bool:
        """Two methods pose one question, and Friedman's test has answered it."""
        return self.k == 2 and not self.procedure.answers_two_alone

    @property
    def pairwise_alone(self) -> bool:
        """Two methods pose one question, and the pairwise test answers it by itself."""
        return self.k == 2 and self.procedure.answers_two_alone

    @property
    def stopped(self) -> bool:
        """Whether Friedman's test ended the analysis, so that no pair can differ."""
        return not self.pairwise_alone and not self.friedman.significant

    @cached_property
    def tested(self) -> tuple[Ints, Ints]:
        """The first and the second method of each tested pair. A control comes first."""
        if self.only is not None:
            return np.array(self.only[:1]), np.array(self.only[1:])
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
    def evidence(self) -> Evidence:
        return self.procedure.evidence(self)

    @cached_property
    def p_values(self) -> Floats:
        """Each pair's p-value, allowing for all the pairs tested."""
        if self.friedman_alone:
            return frozen(np.array([self.friedman.p_value]))
        return frozen(self.procedure.p_values(self))

    @cached_property
    def passes(self) -> Bools:
        """Whether each pair passes the pairwise test, whatever Friedman's test found."""
        if self.cd is None or self.friedman_alone:
            return self.p_values <= self.alpha * (1 + NOISE)
        return self.gaps >= self.cd if self.cd else self.gaps > 0

    @cached_property
    def significant(self) -> Bools:
        return frozen(self.passes & (not self.stopped))

    @cached_property
    def differs(self) -> Bools:
        """The verdicts as a symmetric k × k matrix; False for a pair that was not tested."""
        first, second = self.tested
        differs = np.zeros((self.k, self.k), dtype=bool)
        differs[first, second] = differs[second, first] = self.significant
        return frozen(differs)

    @cached_property
    def beats(self) -> Bools:
        """beats[a, b]: the pair differs, and a is the better of the two."""
        (first, second), leads = self.tested, self.evidence.first_leads
        beats = np.zeros((self.k, self.k), dtype=bool)
        beats[first, second] = self.significant & leads
        beats[second, first] = self.significant & ~leads
        return frozen(beats)

    @cached_property
    def groups(self) -> list[Group] | None:
        """Each group's methods, best first; None when there are too many groups to list."""
        order = self.order
        if self.control is not None:
            group = tuple(m for m in order if not self.differs[self.control, m])
            return [group] if len(group) > 1 else []
        places = maximal_groups(self.differs.take(order, axis=0).take(order, axis=1))
        return None if places is None else [tuple(order[p] for p in group) for group in places]

    def closest_calls(self, most: int | None) -> list[int]:
        """The tested pairs in order or, if there are too many, those nearest the other verdict."""
        if most is None or len(self.gaps) <= most:
            return list(range(len(self.gaps)))
        if self.cd is None:
            distance = np.abs(np.log(np.maximum(self.p_values, 1e-300) / self.alpha))
        else:
            distance = np.abs(self.gaps - self.cd)
        return sorted(np.argpartition(distance, most)[:most].tolist())

    def record(self, a: int, b: int) -> Record | None:
        """Wins, ties and losses of a against b, where the rows are known."""
        if self.ranking is None:
            return None
        lead = self.ranks[:, b] - self.ranks[:, a]
        lower, higher = int(np.count_nonzero(lead > 0)), int(np.count_nonzero(lead < 0))
        wins, losses = (lower, higher) if self.best_first else (higher, lower)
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


def ranked_sample(table: Table, options: Options, fewest: int = 2) -> tuple[Sample, Ranking]:
    """A table's independent datasets, and their ranks."""
    sample = prepare(
        table,
        options.lower_better,
        options.missing,
        options.copies,
        options.alpha,
        fewest,
        options.nouns,
    )
    ascending = sample.lower_better or NOTATIONS[options.notation].smallest_first
    return sample, rank_rows(sample.values, ascending)


def analyse(table: Table, options: Options) -> Analysis:
    """Rank a table's datasets and test them."""
    sample, ranking = ranked_sample(table, options)
    totals, n = frozen(frozen(ranking.ranks).sum(axis=0)), len(sample.values)
    scores = None if sample.reading == "ranks" else sample.values
    return _checked(
        Analysis(table.methods, totals, n, options, sample.reading, ranking, scores, sample)
    )


def analyse_averages(avg_ranks: Any, n: object, options: Options) -> Analysis:
    """Test average ranks whose rows are not known."""
    methods, averages = checked_averages(avg_ranks)
    count = whole_number("n, the number of datasets,", n, 2)
    totals = averages * count
    halves = np.rint(2 * totals) / 2
    totals = np.where(np.abs(totals - halves) < 1e-9, halves, totals)
    return _checked(Analysis(methods, frozen(totals), count, options))


def _checked(analysis: Analysis) -> Analysis:
    """Refuse now what could not be worked out later."""
    procedure, correction = analysis.procedure, analysis.options.applied_correction
    has = {
        "averages": True,
        "rows": analysis.ranking is not None,
        "scores": analysis.scores is not None,
    }
    if not has[procedure.needs]:
        lack = "this table holds ranks" if has["rows"] else "average ranks do not give them"
        cause = f"The {procedure.name} needs the {procedure.needs}, and {lack}."
        usual = {"test": DEFAULT.key, "correction": None, "control": None}
        raise InputError(
            f"{cause} Give the {procedure.needs}, or choose "
            f"{tests_that(lambda other: has[other.needs])}.",
            cause,
            [Choice(f"Use the {DEFAULT.name}", usual)],
        )
    if correction and analysis.k > (correction.most_methods or analysis.k):
        cause = (
            f"{correction.name} takes up to {correction.most_methods} methods, and there are "
            f"{analysis.k}."
        )
        raise InputError(
            f"{cause} Choose {argument('correction', 'shaffer')}, which comes close to it.",
            cause,
            [Choice("Use Shaffer's correction", {"correction": "shaffer"})],
        )
    _ = analysis.control, analysis.friedman
    return analysis
