"""The Bonferroni–Dunn test: one critical difference for the pairs with a control."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cdtutor.arrays import Floats
from cdtutor.procedures.corrections import BONFERRONI, Correction
from cdtutor.procedures.gap_test import GapTest
from cdtutor.typeset.nouns import Nouns

if TYPE_CHECKING:
    from cdtutor.procedures.analysis import Analysis


class BonferroniDunn(GapTest):
    key = "bonferroni-dunn"
    label = "Bonferroni–Dunn"
    name = "Bonferroni–Dunn test"
    source = "Dunn (1961), as in Demšar (2006)"
    control = "required"
    corrections = ()
    shown_with = (None,)

    def in_brief(self, nouns: Nouns) -> str:
        return "Bonferroni–Dunn tests only the control's pairs, so it has fewer to pay for."

    def q(
        self, n: int, k: int, alpha: float, pairs: int, correction: Correction | None
    ) -> float | None:
        return super().q(n, k, alpha, pairs, BONFERRONI)

    def p_values(self, analysis: Analysis) -> Floats:
        return BONFERRONI.adjust(analysis.evidence.p_values, analysis.k).p_values
