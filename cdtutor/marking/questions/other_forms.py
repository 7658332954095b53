"""Step 3: the two statistics that are worked from χ²."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from cdtutor.formulas import textbook
from cdtutor.formulas.expression import Expression, equal
from cdtutor.formulas.rewriting import rewritten
from cdtutor.formulas.textbook import IMAN_DAVENPORT, KENDALL, N, k
from cdtutor.marking.answers.number import TypedNumber
from cdtutor.marking.pencil import Spans
from cdtutor.marking.question import Hints
from cdtutor.marking.questions.chi2 import CHI2, FORMS
from cdtutor.marking.questions.copies_counted import copies_counted
from cdtutor.marking.questions.numeric import NumberQuestion, hints_from
from cdtutor.marking.task import Task
from cdtutor.marking.work import Way, Work
from cdtutor.procedures.analysis import Analysis
from cdtutor.typeset.blocks import Block, Formula, Paragraph


def _from_chi2(formula: Expression, symbol: Expression, work: Work) -> Iterator[Way]:
    most = textbook.LARGEST_CHI2.value({N: work.analysis.n, k: work.analysis.k})
    for chi2, form in CHI2.both_forms(work):
        if isinstance(chi2, Spans):  # F passes through infinity where χ² is largest.
            chi2[np.asarray(chi2[:, 0] <= most) & np.asarray(chi2[:, 1] > most), 1] = most
        yield Way(work.reckon(formula, {symbol: chi2}), form)


class ImanDavenport(NumberQuestion):
    key = "f"
    step = 3
    title = noun = prompt = "F"
    uses = (CHI2,)
    nudge = "F sets χ² against what is left of the largest χ² that there could be."
    self_check = "F is (N−1)χ² divided by the whole of N(k−1) − χ²."
    copies = copies_counted

    def is_set(self, analysis: Analysis) -> bool:
        return analysis.friedman.decided_by == "f"

    def read(self, given: Any, task: Task) -> TypedNumber:
        return TypedNumber.statistic(given, task.analysis.friedman.f, drift=np.inf)

    def ways(self, work: Work) -> Iterator[Way]:
        if not work.is_own(self):
            yield Way(work.analysis.friedman.f, "f")
        for value, form in _from_chi2(IMAN_DAVENPORT, textbook.CHI2, work):
            yield Way(value, "f_ties" if form == "chi2_ties" else "f")

    def likely_form(self, answer: Any, work: Work) -> str:
        return "f"

    def remarks(self, way: Way, work: Work, is_rounded: bool) -> Iterator[str]:
        yield f"This is {FORMS[way.form]}."
        yield from super().remarks(way, work, is_rounded)

    def hints(self, analysis: Analysis) -> Hints:
        test = analysis.friedman
        if np.isinf(test.f):
            rule: Block = Formula.of(equal(textbook.F, IMAN_DAVENPORT))
            no_divisor = Paragraph("Here χ² equals N(k−1), so the divisor is 0.")
            return Hints([rule], [no_divisor], [Paragraph('F is infinite: write "∞" or "inf".')])
        values = {N: analysis.n, k: analysis.k, textbook.CHI2: test.chi2}
        return hints_from(textbook.F, IMAN_DAVENPORT, values)


class Kendall(NumberQuestion):
    key = "w"
    step = 3
    title = "Kendall's W"
    noun = prompt = "W"
    uses = (CHI2,)
    nudge = "What share is your χ² of the one that full agreement among the {dataset.many} gives?"
    self_check = "W is χ² divided by the whole of N(k−1), so it lies between 0 and 1."

    def instruction(self, task: Task) -> str:
        return "Kendall's W" + " if you wish" * (not task.needs_all)

    def can_be_left(self, has_stopped: bool) -> bool:
        return True

    def read(self, given: Any, task: Task) -> TypedNumber:
        return TypedNumber.share(given)

    def ways(self, work: Work) -> Iterator[Way]:
        # W is defined with the correction for ties, so that form is tried first.
        ways = _from_chi2(KENDALL, textbook.CHI2_TIES, work)
        return iter(sorted(ways, key=lambda way: way.form != "chi2_ties"))

    def remarks(self, way: Way, work: Work, is_rounded: bool) -> Iterator[str]:
        if 0 < work.analysis.friedman.tie_factor < 1:
            yield f"This is W from {FORMS[way.form]}."
            if way.form == "chi2":
                yield "SPSS corrects it for ties, and so reports a larger value."
        yield from super().remarks(way, work, is_rounded)

    def hints(self, analysis: Analysis) -> Hints:
        test = analysis.friedman
        symbol = textbook.CHI2_TIES if 0 < test.tie_factor < 1 else textbook.CHI2
        formula = rewritten(KENDALL, {textbook.CHI2_TIES: symbol})
        return hints_from(
            textbook.W, formula, {N: analysis.n, k: analysis.k, symbol: test.chi2_ties}
        )


F, W = ImanDavenport(), Kendall()
