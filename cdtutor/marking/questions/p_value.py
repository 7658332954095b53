"""Step 3: the p-value of Friedman's test."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from cdtutor.formulas import textbook
from cdtutor.formulas.expression import equal, words
from cdtutor.marking.answers.probability import Probability
from cdtutor.marking.pencil import Spans, spanning, written
from cdtutor.marking.question import Hints, Slip, mistake
from cdtutor.marking.questions.chi2 import CHI2, DF, FORMS
from cdtutor.marking.questions.copies_counted import copies_counted
from cdtutor.marking.questions.numeric import NumberQuestion
from cdtutor.marking.questions.other_forms import F
from cdtutor.marking.work import Way, Work
from cdtutor.procedures.analysis import Analysis
from cdtutor.stats import tails
from cdtutor.stats.exact import can_enumerate, exact_p_value
from cdtutor.typeset.blocks import Formula, Paragraph
from cdtutor.typeset.numbers import number, p_equals


class PValue(NumberQuestion):
    key = "p_value"
    step = 3
    title = noun = "p-value"
    prompt = "p"
    answer_type = Probability
    uses = (CHI2, DF, F)
    nudge = "How often would chance alone give a χ² at least as large as yours?"
    self_check = (
        "p is the area to the right of χ², so it is below α just when χ² is above the critical "
        "value."
    )
    copies = copies_counted

    def is_set(self, analysis: Analysis) -> bool:
        return False

    def ways(self, work: Work) -> Iterator[Way]:
        test = work.analysis.friedman
        if not work.decimals and not work.is_own(self):
            yield from (Way(test.chi2_p, "chi2"), Way(test.chi2_ties_p, "chi2_ties"))
            yield from [] if test.exact_p is None else [Way(test.exact_p, "exact")]
            yield Way(test.f_p, "f")
            return
        yield from self._of_chi2(work)
        df1, df2 = DF.usable(work)
        for way in work.values(F):
            if way.form != "f_ties" or F in work.given or CHI2 in work.given:
                yield _tails(way, work, lambda f: tails.f_tail(f, df1, df2))

    def _of_chi2(self, work: Work) -> Iterator[Way]:
        df = DF.usable(work)[0]
        return (
            _tails(way, work, lambda x: tails.chi2_tail(x, df)) for way in CHI2.both_forms(work)
        )

    def costly_ways(self, work: Work) -> Iterator[Way]:
        ranking = work.analysis.ranking
        if ranking and can_enumerate(ranking.ranks):
            yield Way(exact_p_value(ranking.ranks), "exact")

    def likely_form(self, answer: Any, work: Work) -> str:
        return "chi2"

    @mistake("wrong-tail", "p is the area to the right: the chance of a χ² at least this large.")
    def _lower_tail(self, work: Work) -> Iterator[Slip]:
        for p, form in self._of_chi2(work):
            yield Slip(Way(1 - p[:, ::-1], form), "taking the area to the left of χ²")

    def remarks(self, way: Way, work: Work, is_rounded: bool) -> Iterator[str]:
        yield f"This is {'' if way.form == 'exact' else 'the p of '}{FORMS[way.form]}."
        yield from super().remarks(way, work, is_rounded)

    def observation(self, answer: Any, work: Work, cells: tuple[int, ...]) -> str:
        if not 0 <= answer.value <= 1:
            return "A probability lies between 0 and 1."
        is_close = answer.is_numeric and not answer.is_short
        return super().observation(answer, work, cells) if is_close else ""

    def hints(self, analysis: Analysis) -> Hints:
        test = analysis.friedman
        rule = Formula.of(equal(textbook.p, words("area to the right of χ²")))
        where = Paragraph(f"Look up χ² = {number(test.chi2_ties)} with df = {test.df}.")
        return Hints([rule], [where], [Paragraph(f"{p_equals(test.chi2_ties_p)}.")])


def _tails(statistic: Way, work: Work, tail: Callable[[float], float]) -> Way:
    spans = written(spanning([statistic.value]), work.decimals).tolist()
    ends = [[tail(max(high, 0)), tail(max(low, 0))] for low, high in spans]
    return Way(np.array(ends).reshape(-1, 2).view(Spans), statistic.form)


P_VALUE = PValue()
