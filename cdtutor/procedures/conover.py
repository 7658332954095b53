"""Conover's test: Fisher's least significant difference, worked on the ranks."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from cdtutor.arrays import Floats
from cdtutor.data.table import Note
from cdtutor.formulas.expression import Expression, Named, Symbol, divided, equal, root
from cdtutor.formulas.textbook import TOTALS_SQUARES, N, T, k
from cdtutor.formulas.working import put_in
from cdtutor.procedures.gap_test import GapTest
from cdtutor.stats import tails
from cdtutor.typeset.blocks import Block, Formula, Paragraph
from cdtutor.typeset.nouns import Nouns

if TYPE_CHECKING:
    from cdtutor.procedures.analysis import Analysis

_RANK_SQUARES, _TOTAL_SQUARES = Symbol("Σr²", r"\sum r^2"), Symbol("ΣT_j²", r"\sum T_j^2")
_DF = (N - 1) * (k - 1)
_TOTALS_ERROR = Named(
    "root", root(Named("variance", 2 * (N * _RANK_SQUARES - _TOTAL_SQUARES) / _DF))
)
_AVERAGES_ERROR = divided(_TOTALS_ERROR, N)


class Conover(GapTest):
    key = "conover"
    label = "Conover"
    name = "Conover test"
    source = "Conover (1999), Practical Nonparametric Statistics"
    step_title = "t scores"
    needs = "rows"
    shown_with = ("none", "holm")
    ties_in_words = "a standard error from the ranks themselves, which allows for ties"
    statistic = Symbol("t")
    variable = Symbol("t_df", r"t_{\mathrm{df}}")
    statistic_in_words = "t"
    errors = (_AVERAGES_ERROR, _TOTALS_ERROR)

    def in_brief(self, nouns: Nouns) -> str:
        return (
            f"Conover measures chance by how much the {nouns.dataset.many} disagree. It separates "
            f"more pairs, but some of them falsely: it does not hold α once some "
            f"{nouns.method.many} really differ."
        )

    def error(self, analysis: Analysis) -> float:
        return float(_AVERAGES_ERROR.value(self.values(analysis)))

    def values(self, analysis: Analysis) -> dict[Expression, Any]:
        return super().values(analysis) | {
            _RANK_SQUARES: float((analysis.ranks**2).sum()),
            _TOTAL_SQUARES: float(TOTALS_SQUARES.value({T: analysis.totals})),
        }

    def two_tails(self, statistics: Floats, n: int, k: int) -> Floats:
        return tails.t_two_tails(statistics, _degrees(n, k))

    def quantile(self, alpha: float, n: int, k: int) -> float:
        return tails.t_critical(alpha, _degrees(n, k))

    def distribution(self, analysis: Analysis) -> str:
        degrees = _degrees(analysis.n, analysis.k)
        return f"Student's t with (N − 1)(k − 1) = {degrees:,} degrees of freedom"

    def preparation(self, analysis: Analysis) -> list[Block]:
        values = self.values(analysis)
        squares = put_in(TOTALS_SQUARES, {T: analysis.totals})
        working: list[Block] = [
            Formula.of(equal(_RANK_SQUARES, values[_RANK_SQUARES]), label="Every rank, squared"),
            Formula.of(equal(_TOTAL_SQUARES, squares, values[_TOTAL_SQUARES]), label="The totals"),
        ]
        return working if self.error(analysis) else [*working, Paragraph(_no_error(analysis))]

    def caveats(self, analysis: Analysis) -> Iterator[Note]:
        method = analysis.nouns.method
        yield Note(
            "conover",
            f"Conover's test does not hold its family error when some {method.many} really differ, "
            f"whatever the correction, since it pools their variances. With two equal "
            f"{method.many}, two more that are always third and last, and N = 20, it separates the "
            "equal two in 26% of studies. Use it to check work from a book.",
        )
        if not self.error(analysis) and analysis.friedman.tie_factor > 0:
            yield Note("no-error", _no_error(analysis))


def _degrees(n: int, methods: int) -> int:
    return int(_DF.value({N: n, k: methods}))


def _no_error(analysis: Analysis) -> str:
    return (
        f"Every {analysis.nouns.dataset} gives the same ranking, so Conover's standard error is "
        "zero and any gap at all passes. Its p-values then say too much."
    )
