"""Whether a table makes a fair exercise: rounding decides nothing, and every slip shows."""

from itertools import combinations

import numpy as np

from cdtutor.data.table import Table
from cdtutor.marking.marker import slips
from cdtutor.marking.work import Work
from cdtutor.procedures.analysis import Analysis, analyse
from cdtutor.procedures.options import Options
from cdtutor.stats import tails
from cdtutor.stats.friedman import rejects

OUTCOMES = ("difference", "overlap", "no-rejection", "wide-gap", "copies")

# Two averages and a CD, each to two decimals, with q rounded too, err by less than this.
GAP_MARGIN = 0.03
_CHI2_MARGIN = 0.15
_VISIBLE_IN_AVERAGES = 0.03
_VISIBLE_IN_CHI2 = 0.2


def is_fair(table: Table, outcome: str) -> bool:
    """The cheap tests come first, since most candidates fail one."""
    if len(set(table.rows)) < len(set(table.datasets)):
        return False
    by_hand = analyse(table, Options(omnibus="chi2"))
    work = Work(by_hand, by_hand.n)
    return (
        _has_outcome(by_hand, outcome)
        and _gaps_are_clear(by_hand)
        and _decision_is_clear(work, outcome)
        and _slips_show(work)
        and by_hand.with_options(omnibus="auto").stopped == by_hand.stopped
    )


def _has_outcome(analysis: Analysis, outcome: str) -> bool:
    if outcome in ("no-rejection", "wide-gap"):
        wide = bool(analysis.passes.any())
        # Near a half, the wrong tail would give much the same p.
        return 0.05 < analysis.friedman.chi2_p < 0.35 and wide == (outcome == "wide-gap")
    # One leader, and some disagreement among the datasets, so that F is finite.
    first, second = np.sort(analysis.totals)[:2]
    if not analysis.significant.any() or first == second or analysis.friedman.w > 0.9:
        return False
    if outcome == "overlap":
        return any(set(a) & set(b) for a, b in combinations(analysis.groups or (), 2))
    if outcome == "copies":
        counted = analysis.with_options(copies="count")
        return bool((counted.significant != analysis.significant).any())
    return True


def _gaps_are_clear(analysis: Analysis) -> bool:
    return bool((np.abs(analysis.gaps - (analysis.cd or 0)) >= GAP_MARGIN).all())


def _decision_is_clear(work: Work, outcome: str) -> bool:
    """Every form of χ², however it is rounded, lies well to one side of the critical value."""
    test = work.analysis.friedman
    # A gap past the CD leaves χ² so near its critical value that the bolder F often rejects.
    if outcome != "wide-gap" and rejects(test.f_p, work.alpha) != test.significant:
        return False
    critical, side = tails.chi2_critical(work.alpha, test.df), 1 if test.significant else -1
    return all(side * (way.value - critical) >= _CHI2_MARGIN for way in work.values("chi2"))


def _slips_show(work: Work) -> bool:
    """Slips in q and the CD scale the answer whatever the table is, so they always show."""
    averages = work.first("avg_ranks")
    for rule, value, _ in slips("avg_ranks", work):
        # Copies can leave the averages much as they were; it is the CD that shows them.
        if rule.id != "copies-counted" and np.abs(value - averages).max() < _VISIBLE_IN_AVERAGES:
            return False
    fair = np.array([way.value for way in work.values("chi2")])
    return all(
        np.abs(fair - value).min() >= _VISIBLE_IN_CHI2
        for rule, value, _ in slips("chi2", work)
        if rule.step == "chi2"
    )
