"""The Nemenyi test: one critical difference for all the pairs."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from cdtutor.arrays import Floats
from cdtutor.formulas.expression import Expression, Named, equal, root
from cdtutor.formulas.textbook import Q_FROM_RANGE, RANGE, N, k, q
from cdtutor.formulas.working import worked
from cdtutor.procedures.corrections import Correction
from cdtutor.procedures.gap_test import GapTest, Threshold
from cdtutor.rounding import rounded
from cdtutor.stats import tails
from cdtutor.stats.critical import nemenyi_q
from cdtutor.typeset.blocks import Formula
from cdtutor.typeset.nouns import Nouns
from cdtutor.typeset.numbers import number

if TYPE_CHECKING:
    from cdtutor.procedures.analysis import Analysis

# Some books keep the Studentized range whole, and put the 2 under the root.
_WHOLE_IN_TOTALS = RANGE * Named("root", root(Named("variance", N * k * (k + 1) / 12)))
_WHOLE_IN_AVERAGES = RANGE * Named("root", root(Named("variance", k * (k + 1) / (12 * N))))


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

    def distribution(self, analysis: Analysis) -> str:
        return "the Studentized range with infinite degrees of freedom"

    def q(self, n: int, k: int, alpha: float, pairs: int, correction: Correction | None) -> float:
        return nemenyi_q(k, alpha)

    def p_values(self, analysis: Analysis) -> Floats:
        ranges = tails.ROOT_TWO / self.error(analysis) * analysis.gaps
        if len(ranges) <= 10:
            return tails.range_tail(ranges, analysis.k)
        distinct, which = np.unique(ranges, return_inverse=True)
        return tails.range_tail(distinct, analysis.k)[which]

    @cached_property
    def thresholds(self) -> tuple[Threshold, ...]:
        whole = Threshold(_WHOLE_IN_TOTALS, True), Threshold(_WHOLE_IN_AVERAGES, False)
        return whole[0], *super().thresholds, whole[1]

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
