"""The whole procedure again, without each dataset or without one method."""

from collections.abc import Iterator
from dataclasses import dataclass, fields
from functools import cached_property

import numpy as np

from cdtutor.arrays import Floats, Ints
from cdtutor.procedures.analysis import Analysis, analyse
from cdtutor.procedures.procedure import Evidence
from cdtutor.stats.friedman import is_small, rejects
from cdtutor.stats.ranks import Ranking, rank_rows

_FIELDS = [field.name for field in fields(Analysis)]


@dataclass(frozen=True, eq=False)
class _Smaller(Analysis):
    known: Evidence | None = None
    """What the pairwise test finds, if that could be had more cheaply than from the rows."""

    @cached_property
    def evidence(self) -> Evidence:
        return self.known or self.procedure.evidence(self)


@dataclass(frozen=True, eq=False)
class _OnePair(Analysis):
    """Good only for its evidence."""

    pair: tuple[int, int] = (0, 1)

    @cached_property
    def tested(self) -> tuple[Ints, Ints]:
        return np.array(self.pair[:1]), np.array(self.pair[1:])


def winner(analysis: Analysis, pair: int) -> int | None:
    """The method that one pair's verdict puts ahead. The other pairs are worked only if need be.

    Every correction lies between none and Bonferroni's, and those two settle most pairs.
    """
    first, second = members = analysis.members(pair)
    if isinstance(analysis, _Smaller) and analysis.known:
        own, leads = (values[pair] for values in analysis.known)
    else:
        alone = _OnePair(**{name: getattr(analysis, name) for name in _FIELDS}, pair=members)
        own, leads = (values[0] for values in alone.evidence)
    if analysis.k == 2 or analysis.cd is not None:
        passes = analysis.passes[pair]
    else:
        is_clear = own * len(analysis.tested[0]) <= analysis.alpha
        passes = is_clear or (rejects(own, analysis.alpha) and analysis.passes[pair])
    return None if not passes or analysis.stopped else first if leads else second


def without_each_dataset(analysis: Analysis) -> Iterator[Analysis]:
    """In the order of the datasets. Rows are copied only where something needs them."""
    assert analysis.ranking is not None
    (ranks, tie_terms), n, k = analysis.ranking, analysis.n - 1, analysis.k
    own_p_values = analysis.procedure.p_values_without(analysis)
    untied, ties = int((tie_terms < k**3 - k).sum()), float(tie_terms.sum())
    needs_rows = analysis.procedure.needs != "averages" and own_p_values is None
    needs_rows |= analysis.options.omnibus == "exact" or is_small(untied - 1, k)
    for row in range(analysis.n):
        ranking = None
        if needs_rows:
            ranking = Ranking(np.delete(ranks, row, axis=0), np.delete(tie_terms, row))
        known = None
        if own_p_values is not None:
            known = analysis.evidence._replace(p_values=own_p_values[row])
        yield _Smaller(
            analysis.methods,
            analysis.totals - ranks[row],
            n,
            analysis.options,
            analysis.reading,
            ranking,
            assumed_ties=ties - tie_terms[row],
            known=known,
        )


def without_method(analysis: Analysis, method: int) -> Analysis:
    """Datasets that were dropped for this method's gaps come back, as they would have."""
    sample, methods = analysis.sample, analysis.methods[:method] + analysis.methods[method + 1 :]
    assert sample is not None

    def rest(cells: Floats) -> Floats:
        return np.delete(cells, method, axis=1)

    if sample.dropped:
        absent = None if sample.table.absent is None else np.delete(sample.table.absent, method, 1)
        table = sample.table.replace(
            values=rest(sample.table.values), methods=methods, absent=absent
        )
        table.decisions = sample.decisions
        return analyse(table, analysis.options)
    ranking, known = rank_rows(rest(analysis.ranks), lower_better=True), None
    if analysis.procedure.judges_pairs_alone:
        kept = (analysis.tested[0] != method) & (analysis.tested[1] != method)
        known = Evidence(analysis.evidence.p_values[kept], analysis.evidence.first_leads[kept])
    totals = ranking.ranks.sum(axis=0)
    return _Smaller(
        methods, totals, analysis.n, analysis.options, analysis.reading, ranking, known=known
    )
