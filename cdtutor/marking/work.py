"""Every value that careful work by hand can reach at each step, rounding as people do."""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import islice, product
from typing import Any, NamedTuple

import numpy as np

from cdtutor.arrays import Bools, Floats, frozen
from cdtutor.marking.numerals import Bounds
from cdtutor.marking.questions import RESTS_ON
from cdtutor.marking.typed import Sets
from cdtutor.procedures.analysis import Analysis
from cdtutor.stats import tails
from cdtutor.stats.critical import standard_error
from cdtutor.stats.friedman import rejects
from cdtutor.stats.groups import maximal_groups

# Rounding that moves a value by more than this is not sensible, whatever the decimals.
_SENSIBLE_IN_A_FACTOR = 0.015
_SENSIBLE_IN_A_RESULT = 0.05
# Among hundreds of methods every rounding changes some pair, and nobody works those by hand.
_MOST_PAIRS_TRIED = 100_000


class Way(NamedTuple):
    """A value, the form of the test that it belongs to, and whether rounding went into it."""

    value: Any
    form: str = ""
    rounded: bool = False


@dataclass(frozen=True)
class Work:
    """A calculation in which the `given` steps are taken on trust and the rest follow from them."""

    analysis: Analysis
    n: int
    given: dict[str, list[Way]] = field(default_factory=dict)
    _reached: dict[str, list[Way]] = field(default_factory=dict, init=False)

    @property
    def k(self) -> int:
        return len(self.analysis.methods)

    @property
    def alpha(self) -> float:
        return self.analysis.options.alpha

    def giving(self, key: str, *ways: Way) -> "Work":
        n = len(ways[0].value) if key == "ranks" else self.n
        return Work(self.analysis, n, {**self.given, key: list(ways)})

    def is_own(self, key: str) -> bool:
        """Whether a step's value rests on anything that was given."""
        return not self.given.keys().isdisjoint((key, *RESTS_ON[key]))

    def ways(self, key: str) -> Iterator[Way]:
        """The values that a step can be worked to, the least rounded first."""
        return _WAYS[key](self)

    def values(self, key: str) -> Iterator[Way]:
        """What later steps start from: the given value, or else every way of reaching one."""
        if key in self.given:
            yield from self.given[key]
        elif key in self._reached:
            yield from self._reached[key]
        else:
            # Most answers match the first way, so the others are worked only when asked for.
            reached = []
            for way in self.ways(key):
                reached.append(way)
                yield way
            self._reached[key] = reached

    def first(self, key: str) -> Any:
        return next(self.values(key)).value


def roundings(value: float, *decimals: int, within: float = _SENSIBLE_IN_A_FACTOR) -> list[float]:
    """The value itself, then rounded to each number of decimals, with a half going either way."""
    if not math.isfinite(value):
        return [value]
    rounded = (round(value + nudge, d) for d in decimals for nudge in (1e-10, -1e-10))
    near = (r for r in rounded if abs(r - value) <= within * abs(value))
    return list(dict.fromkeys((value, *near)))


def _rounded(ways: Iterable[Way], *decimals: int) -> Iterator[Way]:
    """The ways as they are, and then as they would be written down."""
    seen = {}
    for way in ways:
        seen[way.value, way.form] = way
        yield way
    for way in list(seen.values()):
        for value in roundings(way.value, *decimals, within=_SENSIBLE_IN_A_RESULT):
            if (value, way.form) not in seen:
                seen[value, way.form] = way
                yield Way(value, way.form, True)


def _ranks(work: Work) -> Iterator[Way]:
    if ranking := work.analysis.ranking:
        yield Way(ranking.ranks)


def _totals(work: Work) -> Iterator[Way]:
    own = "ranks" in work.given
    yield Way(work.first("ranks").sum(axis=0) if own else work.analysis.totals)
    if work.analysis.sample is None:  # Printed averages are rounded, but totals come in halves.
        yield Way(np.rint(2 * work.analysis.totals) / 2, rounded=True)


def _averages(work: Work) -> Iterator[Way]:
    averages = work.first("rank_totals") / work.n
    yield Way(averages)
    seen = {averages.tobytes()}
    for decimals, nudge in product((2, 3, 4), (1e-10, 0)):  # Halves up, or as a computer rounds.
        rounded = np.array([round(average + nudge, decimals) for average in averages.tolist()])
        if rounded.tobytes() not in seen:
            seen.add(rounded.tobytes())
            yield Way(rounded, rounded=True)


def _uncorrected_chi2(work: Work) -> Iterator[Way]:
    k = work.k
    factor, centre = 12 * work.n / (k * (k + 1)), k * (k + 1) ** 2 / 4
    if not work.is_own("avg_ranks"):
        yield Way(work.analysis.friedman.chi2)
    for averages, _, rounded in work.values("avg_ranks"):
        squares = averages**2
        yield Way(factor * (float(squares.sum()) - centre), rounded=rounded)
        yield Way(factor * float(((averages - (k + 1) / 2) ** 2).sum()), rounded=rounded)
        sums = [float(squares.sum())]
        sums += [float((squares + 1e-10).round(decimals).sum()) for decimals in (2, 3)]
        sums.append(round(sums[0] + 1e-10, 2))
        _unrounded, *written_down = product(roundings(factor, 2, 3), dict.fromkeys(sums))
        for written, total in written_down:
            yield Way(written * (total - centre), rounded=True)
    if "rank_totals" in work.given:
        yield Way(factor * (float(((work.first("rank_totals") / work.n) ** 2).sum()) - centre))


def _chi2(work: Work) -> Iterator[Way]:
    tie_factor = work.analysis.friedman.tie_factor
    factors = [tie_factor] if 0 < tie_factor < 1 else []
    plain = []
    for way in _uncorrected_chi2(work):
        plain.append(way)
        yield Way(way.value, "chi2", way.rounded)
        yield from (Way(way.value / factor, "chi2_ties", way.rounded) for factor in factors)
    for factor in roundings(tie_factor, 2, 3, 4) if factors else ():
        yield from (Way(way.value / factor, "chi2_ties", True) for way in _rounded(plain, 2))


def _df(work: Work) -> Iterator[Way]:
    yield Way((work.k - 1,), "chi2")
    yield Way(work.analysis.friedman.f_df, "f")


def _f(work: Work) -> Iterator[Way]:
    most = work.n * (work.k - 1)
    for chi2, form, rounded in _rounded(work.values("chi2"), 1, 2, 3):
        f = (work.n - 1) * chi2 / (most - chi2) if abs(most - chi2) > 1e-9 else math.inf
        yield Way(f, "f_ties" if form == "chi2_ties" else "f", rounded)


def _p_value(work: Work) -> Iterator[Way]:
    analysis, df = work.analysis, work.first("df")
    test, is_own = analysis.friedman, work.is_own("chi2") or "f" in work.given
    if not is_own and "df" not in work.given:
        yield from (Way(test.chi2_p, "chi2"), Way(test.chi2_ties_p, "chi2_ties"))
        yield from [] if test.exact_p is None else [Way(test.exact_p, "exact")]
        yield Way(test.f_p, "f")
    if not 0 < min(df) <= max(df) < math.inf:  # Nothing can be looked up under such a df.
        df = test.f_df
    for chi2, form, rounded in _rounded(work.values("chi2"), 1, 2, 3):
        yield Way(tails.chi2_tail(max(chi2, 0), df[0]), form or "chi2", rounded)
    for f, form, rounded in _rounded(work.values("f"), 1, 2, 3):
        if form != "f_ties" or work.given.keys() & {"f", "chi2"}:
            df2 = df[1] if len(df) > 1 else test.f_df[1]
            yield Way(tails.f_tail(max(f, 0), df[0], df2), form or "f", rounded)


def _reject(work: Work) -> Iterator[Way]:
    """Left to itself, the form that decides; otherwise the learner's own figures."""
    test = work.analysis.friedman
    if not work.is_own("reject"):
        yield Way(test.significant, test.decided_by)
        return
    seen = set()
    for p, form, rounded in work.values("p_value"):
        if form.startswith("f") and work.given.keys().isdisjoint(("f", "p_value")):
            continue
        verdict = rejects(p.high if isinstance(p, Bounds) else p, work.alpha)
        if verdict not in seen:
            seen.add(verdict)
            yield Way(verdict, form, rounded)


def table_readings(q: float, root_two: float = tails.ROOT_TWO) -> list[float]:
    """Nemenyi's q itself, and as it comes from a printed table of the Studentized range."""
    return [q, *(printed / root_two for printed in roundings(q * tails.ROOT_TWO, 3, 2)[1:])]


@lru_cache(maxsize=256)
def _ways_to_q(q: float, test: str) -> tuple[Way, ...]:
    readings = (*table_readings(q), *table_readings(q, 1.414)) if test == "nemenyi" else (q,)
    return tuple(_rounded((Way(r, rounded=r != q) for r in dict.fromkeys(readings)), 3, 2))


def _q(work: Work) -> Iterator[Way]:
    return iter(_ways_to_q(work.analysis.q, work.analysis.options.test))


@lru_cache(maxsize=256)
def _ways_to_cd(qs: tuple[Way, ...], root: float) -> tuple[Way, ...]:
    roots = [*roundings(root, 4, 3, 2), *map(math.sqrt, roundings(root**2, 4, 3, 2)[1:])]
    return tuple(Way(q.value * r, "", q.rounded or r != root) for r in roots for q in qs)


def _error(work: Work) -> float:
    analysis = work.analysis
    if analysis.procedure.needs == "averages" or analysis.cd is None or analysis.q is None:
        return standard_error(work.n, work.k)
    return analysis.cd / analysis.q


def _cd(work: Work) -> Iterator[Way]:
    return iter(_ways_to_cd(tuple(work.values("q")), _error(work)))


@lru_cache(maxsize=256)
def _written_cds(cds: tuple[Way, ...]) -> Floats:
    return frozen(np.array([way.value for way in _rounded(cds, 3, 2)]))


def as_pairs(work: Work, chosen: Bools) -> Sets:
    """Those of the tested pairs that are chosen."""
    first, second = (side[chosen].tolist() for side in work.analysis.tested)
    return frozenset(map(frozenset, zip(first, second, strict=True)))


def passing_pairs(work: Work) -> Iterator[Way]:
    """The pairs that pass their own test, whatever Friedman's test found."""
    return islice(_passing_pairs(work), 1 + _MOST_PAIRS_TRIED // len(work.analysis.gaps))


def _passing_pairs(work: Work) -> Iterator[Way]:
    analysis = work.analysis
    if analysis.friedman_alone:
        yield Way(as_pairs(work, np.array([True])))
        return
    if (
        not (work.is_own("avg_ranks") or work.is_own("cd"))
        or analysis.procedure.needs != "averages"
    ):
        yield Way(as_pairs(work, analysis.passes))
    first, second = analysis.tested
    for averages, _, rounded in work.values("avg_ranks"):
        if analysis.cd is None and analysis.procedure.needs == "averages":
            yield Way(as_pairs(work, replace(analysis, totals=averages * analysis.n).passes))
        elif analysis.cd is not None:
            gaps = np.abs(averages[first] - averages[second]) + 1e-9
            cds = _written_cds(tuple(work.values("cd")))
            # CDs that pass the same number of gaps pass the same gaps, so one of each is enough.
            passed = dict(zip(np.sort(gaps).searchsorted(cds).tolist(), cds.tolist(), strict=True))
            for place, cd in enumerate(passed.values()):
                yield Way(as_pairs(work, gaps >= cd), rounded=rounded or place > 0)


def _pairs(work: Work) -> Iterator[Way]:
    for decision in work.values("reject"):
        if decision.value or work.analysis.pairwise_alone:
            yield from passing_pairs(work)
        else:
            yield Way(frozenset())


def groups_of(work: Work, pairs: Sets) -> Sets | None:
    """The groups that these pairs leave; None when there are too many to list."""
    analysis = work.analysis
    if analysis.control is not None:
        group = frozenset(m for m in range(work.k) if {m, analysis.control} not in pairs)
        return frozenset([group] if len(group) > 1 else [])
    order = np.argsort(work.first("avg_ranks"), kind="stable").tolist()
    differs = np.zeros((work.k, work.k), dtype=bool)
    for a, b in pairs:
        differs[a, b] = differs[b, a] = True
    groups = maximal_groups(differs.take(order, axis=0).take(order, axis=1))
    return None if groups is None else frozenset(frozenset(order[p] for p in g) for g in groups)


def _groups(work: Work) -> Iterator[Way]:
    return (Way(groups_of(work, p.value), rounded=p.rounded) for p in work.values("significant"))


_WAYS: dict[str, Callable[[Work], Iterator[Way]]] = {
    "ranks": _ranks,
    "rank_totals": _totals,
    "avg_ranks": _averages,
    "chi2": _chi2,
    "df": _df,
    "f": _f,
    "p_value": _p_value,
    "reject": _reject,
    "q": _q,
    "cd": _cd,
    "significant": _pairs,
    "groups": _groups,
}
