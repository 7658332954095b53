"""Tests that count how many standard errors a gap between average ranks spans."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from cdtutor.arrays import Floats
from cdtutor.data.table import Note
from cdtutor.formulas import textbook
from cdtutor.formulas.expression import Expression, Number, Symbol, divided, equal
from cdtutor.formulas.textbook import CD, GAP, RANGE, N, p, q
from cdtutor.formulas.working import worked
from cdtutor.procedures.corrections import Correction
from cdtutor.procedures.p_tables import two_tailed_table
from cdtutor.procedures.procedure import (
    ALPHA_FIRST,
    Evidence,
    Needs,
    Procedure,
    Route,
    own_p_sentence,
)
from cdtutor.rounding import rounded
from cdtutor.stats import tails
from cdtutor.stats.critical import standard_error
from cdtutor.typeset.blocks import Block, Formula, Tabular
from cdtutor.typeset.numbers import counted, number, percent
from cdtutor.typeset.step import Step

if TYPE_CHECKING:
    from cdtutor.procedures.analysis import Analysis

_EXTENSIVE_TIES = 0.85


class Threshold(NamedTuple):
    """One way in which books write the critical difference."""

    formula: Expression
    in_totals: bool


class GapTest(Procedure):
    """As it stands, a gap is normal, and its standard error rests on N and k alone."""

    needs: Needs = "averages"
    step_title = "z scores"
    statistic = Symbol("z")
    variable = Symbol("Z")
    """The statistic's distribution, as in P(Z ≥ q)."""
    ties_in_words = "no correction for ties"
    statistic_in_words = "z"
    errors: tuple[Expression, Expression] = (textbook.GAP_ERROR, textbook.TOTALS_GAP_ERROR)
    """The standard error of a gap between average ranks, and of one between totals."""

    @cached_property
    def thresholds(self) -> tuple[Threshold, ...]:
        """The first on each scale is the one that the steps show."""
        return Threshold(q * self.errors[0], False), Threshold(q * self.errors[1], True)

    @cached_property
    def rests_on_range(self) -> bool:
        return any(RANGE in formula.walk() for formula, _ in self.thresholds)

    def error(self, analysis: Analysis) -> float:
        """The standard error of a gap between average ranks."""
        return standard_error(analysis.n, analysis.k)

    def error_formula(self, analysis: Analysis) -> Expression:
        """The same, on the scale of the notation."""
        return self.errors[analysis.notation.in_totals]

    def cd_formula(self, analysis: Analysis) -> Expression:
        in_totals = analysis.notation.in_totals
        return next(way.formula for way in self.thresholds if way.in_totals == in_totals)

    def tabled(self, analysis: Analysis) -> Symbol:
        """What that formula takes from a printed table."""
        return RANGE if RANGE in self.cd_formula(analysis).walk() else q

    def values(self, analysis: Analysis) -> dict[Expression, Any]:
        """What the formulas above are worked from."""
        values: dict[Expression, Any] = {N: analysis.n, textbook.k: analysis.k}
        return values if analysis.q is None else values | {q: analysis.q}

    def two_tails(self, statistics: Floats, n: int, k: int) -> Floats:
        return tails.normal_two_tails(statistics)

    def quantile(self, alpha: float, n: int, k: int) -> float:
        """The statistic whose two tails hold α."""
        return tails.normal_critical(alpha)

    def distribution(self, analysis: Analysis) -> str:
        return "the standard normal distribution"

    def evidence(self, analysis: Analysis) -> Evidence:
        gaps, (first, second) = analysis.gaps, analysis.tested
        with np.errstate(divide="ignore", invalid="ignore"):
            statistics = np.where(gaps > 0, gaps / self.error(analysis), 0)
        p_values = self.two_tails(statistics, analysis.n, analysis.k)
        return Evidence(p_values, analysis.standing[first] <= analysis.standing[second])

    def q(
        self, n: int, k: int, alpha: float, pairs: int, correction: Correction | None
    ) -> float | None:
        if correction is None or correction.factor is None:
            return None
        return self.quantile(alpha / correction.factor(pairs), n, k)

    def cd(self, analysis: Analysis) -> float | None:
        return None if analysis.q is None else analysis.q * self.error(analysis)

    def conventions(self, analysis: Analysis) -> str:
        return (
            f"Gaps between {analysis.notation.quantity}s were referred to "
            f"{self.distribution(analysis)}, with {self.ties_in_words}."
        )

    def caveats(self, analysis: Analysis) -> Iterator[Note]:
        left = analysis.friedman.tie_factor
        if 0 < left < _EXTENSIVE_TIES and analysis.k > 2:
            yield Note(
                "ties",
                f"Ties are extensive: they remove {percent(1 - left, 0)} of the variance of the "
                f"ranks. The {'pairwise test' if analysis.cd is None else 'CD'} is not corrected "
                "for ties, so it errs towards separating fewer pairs.",
            )

    def step(self, analysis: Analysis) -> Step:
        return self._one_pair_step(analysis) if analysis.cd is None else self._cd_step(analysis)

    def questions(self, analysis: Analysis) -> tuple[str, ...]:
        by_threshold = () if analysis.cd is None else ("q", "cd")
        return by_threshold + (super().questions(analysis) if self.corrections else ())

    def routes(self, analysis: Analysis) -> list[Route]:
        def p_values(statistics: Floats) -> Floats:
            return self.two_tails(statistics, analysis.n, analysis.k)

        name, values = self.distribution(analysis), self.values(analysis)
        return [Route(name, formula, formula, values, p_values) for formula in self._statistics]

    @cached_property
    def _statistics(self) -> tuple[Expression, ...]:
        return GAP / self.errors[0], GAP * N / self.errors[1]

    def p_table(self, analysis: Analysis) -> Tabular:
        return two_tailed_table(self.statistic.text, self.routes(analysis)[0].p_values)

    def preparation(self, analysis: Analysis) -> list[Block]:
        """Working that has to come before the standard error."""
        return []

    def source_of_q(self, analysis: Analysis) -> tuple[Formula, str]:
        """How q is found: the working, and the same in words."""
        assert analysis.q is not None
        pairs, correction = len(analysis.gaps), analysis.options.applied_correction
        shares = correction.factor(pairs) if correction and correction.factor else pairs
        whose = "all" if analysis.control is None else "the control's"
        sharing = f"α is shared among the two tails of {whose} {counted(pairs, 'pair')}"
        if shares == 1:
            sharing = "Each pair has the whole of α, half in each tail"
        untested = "; the other pairs are not tested" * (analysis.control is not None)
        tail = Number(analysis.alpha) / (2 * Number(shares) if shares > 1 else 2)
        found = Formula.of(equal(self._tail(q), tail), equal(q, rounded(analysis.q)))
        return found, f"q is a quantile of {self.distribution(analysis)}. {sharing}{untested}."

    def _cd_step(self, analysis: Analysis) -> Step:
        assert analysis.cd is not None
        method, quantity = analysis.nouns.method, analysis.notation.quantity
        formula, (source, origin) = self.cd_formula(analysis), self.source_of_q(analysis)
        found = f"CD = {number(analysis.cd * analysis.scale)}"
        if analysis.notation.in_totals:
            found += f" in rank sums, which is {number(analysis.cd)} in average ranks"
        if analysis.k == 2:
            meaning = f"With two {method.many} it is only a guide, since step 3 has decided."
        elif analysis.stopped:
            meaning = "It separates no pair here, since the Friedman test did not reject."
        else:
            meaning = (
                f"Two {method.many} differ when their {quantity}s are at least this far apart."
            )
        pairs, is_shared = len(analysis.gaps), analysis.options.holds_alpha and analysis.k > 2
        covers = f"α covers all {pairs:,} pairs together, not each one. " * is_shared
        return Step(
            4,
            analysis.step_4_title,
            f"The critical difference is a gap between {quantity}s so wide that chance alone would "
            f"rarely open it{' in any pair' * is_shared}. The square root is the typical size of a "
            "chance gap, and q is how many of those to allow.",
            Formula.of(equal(CD, formula)),
            (
                *self.preparation(analysis),
                source,
                Formula.of(worked(CD, formula, self.values(analysis))),
            ),
            f"{found}. {meaning}",
            (origin, f"{covers}{ALPHA_FIRST}"),
        )

    def _one_pair_step(self, analysis: Analysis) -> Step:
        pair, gap = analysis.closest_calls(1)[0], analysis.notation.gap
        formula = divided(gap, self.error_formula(analysis))
        working = self.preparation(analysis)
        if self.error(analysis) > 0:
            values = self.values(analysis) | {gap: analysis.gaps[pair] * analysis.scale}
            name = analysis.pair_name(*analysis.members(pair))
            working.append(Formula.of(worked(self.statistic, formula, values), label=name))
        return Step(
            4,
            analysis.step_4_title,
            f"Divide each gap between {analysis.notation.quantity}s by the typical size of a "
            f"chance gap. If the two {analysis.nouns.method.many} do not differ, the result "
            f"roughly follows {self.distribution(analysis)}.",
            Formula.of(equal(self.statistic, formula), equal(p, 2 * self._tail(self.statistic))),
            tuple(working),
            own_p_sentence(analysis, pair),
            (f"This correction judges p-values, so no single CD is drawn. {ALPHA_FIRST}",),
        )

    def _tail(self, beyond: Symbol) -> Symbol:
        text, latex = self.variable.text, self.variable.latex or self.variable.text
        return Symbol(f"P({text} ≥ {beyond.text})", rf"P({latex} \ge {beyond.text})")
