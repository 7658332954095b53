"""The Nemenyi test: one critical difference for all the pairs."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from cdtutor.arrays import Floats
from cdtutor.formulas.expression import Expression, Named, Symbol, equal, root
from cdtutor.formulas.textbook import N, k, q
from cdtutor.formulas.working import worked
from cdtutor.procedures.corrections import Correction
from cdtutor.procedures.gap_test import GapTest
from cdtutor.rounding import rounded
from cdtutor.stats import tails
from cdtutor.stats.critical import nemenyi_q
from cdtutor.typeset.blocks import Formula
from cdtutor.typeset.nouns import Nouns
from cdtutor.typeset.numbers import number

if TYPE_CHECKING:
    from cdtutor.procedures.analysis import Analysis

RANGE = Symbol("q′", "q'")
Q_FROM_RANGE = RANGE / root(2)
# Books that work in rank sums keep the Studentized range whole, and put the 2 under the root.
CD_IN_TOTALS = RANGE * Named("root", root(Named("variance", N * k * (k + 1) / 12)))


class Nemenyi(GapTest):
    key = "nemenyi"
    label = "Nemenyi"
    name = "Nemenyi test"
    source = "Nemenyi (1963), as in Demšar (2006)"
    control = "never"
    corrections = ()
    shown_with = (None,)

    def in_brief(self, nouns: Nouns) -> str:
        return "Nemenyi sets each gap against the widest that chance would open in any pair."

    def q(self, n: int, k: int, alpha: float, pairs: int, correction: Correction | None) -> float:
        return nemenyi_q(k, alpha)

    def p_values(self, analysis: Analysis) -> Floats:
        ranges = tails.ROOT_TWO / self.error(analysis) * analysis.gaps
        if len(ranges) <= 10:
            return tails.range_tail(ranges, analysis.k)
        distinct, which = np.unique(ranges, return_inverse=True)
        return tails.range_tail(distinct, analysis.k)[which]

    def cd_formula(self, analysis: Analysis) -> Expression:
        return CD_IN_TOTALS if analysis.notation.in_totals else super().cd_formula(analysis)

    def values(self, analysis: Analysis) -> dict[Expression, Any]:
        return super().values(analysis) | {RANGE: tails.range_critical(analysis.alpha, analysis.k)}

    def source_of_q(self, analysis: Analysis) -> tuple[Formula, str]:
        studentized = self.values(analysis)[RANGE]
        origin = (
            f"{number(studentized)} is the Studentized range for {analysis.k} groups and infinite "
            f"degrees of freedom at {analysis.alpha_equals}: the largest of {analysis.k} standard "
            "normal values exceeds the smallest by that much with probability α. Some tables have "
            "divided it by √2 already, so check yours."
        )
        if analysis.notation.in_totals:
            return Formula.of(equal(RANGE, rounded(studentized))), origin
        return Formula.of(worked(q, Q_FROM_RANGE, {RANGE: studentized})), origin
