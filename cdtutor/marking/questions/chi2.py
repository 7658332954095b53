"""Step 3: Friedman's χ² and its degrees of freedom."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from cdtutor.arrays import Floats
from cdtutor.formulas import textbook
from cdtutor.formulas.expression import Expression, Number, equal, words
from cdtutor.formulas.rewriting import rewritten
from cdtutor.formulas.textbook import CENTRE, TOTALS_CENTRE, TOTALS_FACTOR, N, R, T, k
from cdtutor.formulas.textbook import CHI2_FROM_AVERAGES as FROM_AVERAGES
from cdtutor.formulas.textbook import CHI2_FROM_DISTANCES as FROM_DISTANCES
from cdtutor.formulas.textbook import CHI2_FROM_TOTALS as FROM_TOTALS
from cdtutor.marking.answers.degrees import Degrees
from cdtutor.marking.answers.number import TypedNumber
from cdtutor.marking.pencil import Spans, spanning
from cdtutor.marking.question import Hints, Question, Slip, mistake
from cdtutor.marking.questions.copies_counted import copies_counted
from cdtutor.marking.questions.numeric import N_AND_K, PLUS_ONE, NumberQuestion, hints_from
from cdtutor.marking.questions.row_ranks import RANKS
from cdtutor.marking.questions.totals import AVERAGES, TOTALS
from cdtutor.marking.task import Task
from cdtutor.marking.work import Way, Work, stacked
from cdtutor.procedures.analysis import Analysis
from cdtutor.stats.ranks import rank_rows
from cdtutor.typeset.blocks import Formula
from cdtutor.words.steps import one_step
from cdtutor.words.steps.friedman_step import chi2_formula

FORMS = {
    "chi2": "the textbook χ²",
    "chi2_ties": "χ² corrected for ties",
    "f": "Iman and Davenport's F",
    "f_ties": "Iman and Davenport's F, worked from χ² corrected for ties",
    "exact": "the exact probability",
}

_MULTIPLIED_OUT = textbook.FACTOR * textbook.SQUARES - TOTALS_CENTRE
_FROM_SPREAD = TOTALS_FACTOR * textbook.SPREAD
_FORMULAS = (FROM_AVERAGES, FROM_TOTALS, FROM_DISTANCES, _MULTIPLIED_OUT, _FROM_SPREAD)

_MIXED = {
    "putting rank totals into the formula for average ranks": [
        rewritten(formula, {R: T}) for formula in (FROM_AVERAGES, _MULTIPLIED_OUT)
    ],
    "using rank totals with the factor for averages": [
        rewritten(FROM_AVERAGES, {R: T, CENTRE: N**2 * CENTRE}),
        rewritten(_MULTIPLIED_OUT, {R: T, TOTALS_CENTRE: N**2 * TOTALS_CENTRE}),
    ],
    "putting an N² into the last term": [
        rewritten(FROM_AVERAGES, {CENTRE: N**2 * CENTRE}),
        rewritten(_MULTIPLIED_OUT, {TOTALS_CENTRE: N**2 * TOTALS_CENTRE}),
    ],
    "putting average ranks into the formula for rank totals": [rewritten(FROM_TOTALS, {T: R})],
}
_NOT_CENTRED = [rewritten(formula, {CENTRE: 0, TOTALS_CENTRE: 0}) for formula in _FORMULAS[:2]]


def _misremembered(changes: dict[Expression, Expression]) -> list[Expression]:
    """Each usual formula, changed in its factor alone and changed throughout."""
    places = "factor", None
    return [rewritten(formula, changes, where) for where in places for formula in _FORMULAS[:4]]


_SWAPPED, _K_MINUS_ONE = _misremembered({N: k, k: N}), _misremembered({k + 1: k - 1})


class Chi2(NumberQuestion):
    key = "chi2"
    step = 3
    title = noun = prompt = "χ²"
    label, spoken = "Chi-squared", "chi-squared"
    uses = (TOTALS, AVERAGES)
    nudge = "How far do the {quantity}s stray from the middle? Start by squaring each."
    self_check = "Square each {quantity} before adding; χ² must lie between 0 and N(k−1)."
    copies = copies_counted

    def instruction(self, task: Task) -> str:
        return task.say("test whether any {method} differs")

    def read(self, given: Any, task: Task) -> TypedNumber:
        return TypedNumber.statistic(given, task.analysis.friedman.chi2)

    def ways(self, work: Work) -> Iterator[Way]:
        if not work.decimals and not work.is_own(self):
            test = work.analysis.friedman
            yield Way(test.chi2, "chi2")
            yield from [Way(test.chi2_ties, "chi2_ties")] * (0 < test.tie_factor < 1)
        else:
            yield from self._worked(_FORMULAS, work)

    def _worked(self, formulas: Sequence[Expression], work: Work) -> Iterator[Way]:
        averages, totals = work.rows(AVERAGES), work.rows(TOTALS)
        for formula in formulas:
            plain = work.reckon(formula, {R: averages, T: totals})
            yield Way(plain, "chi2")
            yield from _corrected(plain, work)

    def both_forms(self, work: Work) -> list[Way]:
        """Where later steps start. One may report χ² in one form, and go on from the other."""
        ways, answer = list(work.values(self)), work.answers.get(self.key)
        if self in work.given and isinstance(answer, TypedNumber):
            written, form = answer.value, ways[0].form
            if work.decimals:  # The calculator held more digits than were written.
                blur = min(answer.slack, 0.005)
                ways.append(Way(np.array([[written - blur, written + blur]]).view(Spans), form))
            if form == "chi2":
                ways += _corrected(_together(ways, form, work), work)
            if 0 < (tie_factor := work.analysis.friedman.tie_factor) < 1:
                # Where ties are few, rounding can make either form of the other.
                reached = list(self.ways(work))
                if form != "chi2" or any(w.form != form and answer.is_(w.value) for w in reached):
                    ways.append(Way(written * tie_factor, "chi2"))
                    ways += [way for way in reached if way.form == "chi2"]
        forms = dict.fromkeys(way.form for way in ways)
        return [Way(_together(ways, form, work), form) for form in forms]

    def likely_form(self, answer: Any, work: Work) -> str:
        return "chi2"

    def _slips(self, formulas: list[Expression], what: str, work: Work) -> Iterator[Slip]:
        return (Slip(way, what) for way in self._worked(formulas, work))

    @mistake(
        "chi2-totals-mixed",
        "Keep to one formula: 12N/(k(k+1)) · (ΣR² − k(k+1)²/4) for average ranks, or "
        "12/(Nk(k+1)) · ΣT² − 3N(k+1) for their totals.",
    )
    def _mixed(self, work: Work) -> Iterator[Slip]:
        for what, formulas in _MIXED.items():
            yield from self._slips(formulas, what, work)

    @mistake("chi2-not-centred", "It is there so that equal {quantity}s give 0.")
    def _not_centred(self, work: Work) -> Iterator[Slip]:
        term = "3N(k+1)" if work.analysis.notation.in_totals else "k(k+1)²/4"
        return self._slips(_NOT_CENTRED, f"not subtracting {term}", work)

    @mistake("n-k-swapped", N_AND_K)
    def _swapped(self, work: Work) -> Iterator[Slip]:
        return self._slips(_SWAPPED, "swapping N and k", work)

    @mistake("k-minus-one", PLUS_ONE)
    def _k_minus_one(self, work: Work) -> Iterator[Slip]:
        return self._slips(_K_MINUS_ONE, "writing k−1 for k+1", work)

    @mistake(
        "rounded-early",
        "χ² is a small difference of large terms, so keep two decimals in each average, and "
        "three significant digits or more in a factor below 1.",
    )
    def _rounded_early(self, work: Work) -> Iterator[Slip]:
        analysis = work.analysis
        factor = TOTALS_FACTOR.value({N: analysis.n, k: analysis.k})
        for short in dict.fromkeys((round(factor + 1e-12, 2), float(f"{factor + 1e-12:.2g}"))):
            inputs: dict[Expression, Any] = {T: work.rows(TOTALS), TOTALS_FACTOR: short}
            chi2 = work.rounding(()).reckon(FROM_TOTALS, inputs)
            yield Slip(Way(chi2, "chi2"), f"writing 12/(Nk(k+1)) as {short:g}")
        coarse = work.giving(AVERAGES, [Way(np.round(work.first(AVERAGES) + 1e-9, 1))])
        what = "rounding the averages to one decimal"
        yield from self._slips([FROM_AVERAGES], what, coarse.rounding(()))

    def remarks(self, way: Way, work: Work, is_rounded: bool) -> Iterator[str]:
        yield f"This is {FORMS[way.form]}."
        if way.form == "chi2" and 0 < work.analysis.friedman.tie_factor < 1:
            yield "scipy, R and SPSS correct it for ties, and so report a larger value."
        yield from super().remarks(way, work, is_rounded)

    def observation(self, answer: Any, work: Work, cells: tuple[int, ...]) -> str:
        if answer.is_(work.analysis.friedman.f):
            return f"It is the value of {FORMS['f']}, not of χ²."
        return super().observation(answer, work, cells)

    def hints(self, analysis: Analysis) -> Hints:
        values = {N: analysis.n, k: analysis.k, analysis.notation.symbol: analysis.positions}
        formula, numbers, answer = hints_from(textbook.CHI2, chi2_formula(analysis), values, 2)
        _, *for_ties = (b for b in one_step(analysis, self.step).working if isinstance(b, Formula))
        return Hints(formula, numbers, [*answer, *for_ties])


def _together(ways: list[Way], form: str, work: Work) -> Floats:
    chosen = [way for way in ways if way.form == form]
    return spanning(way.value for way in chosen) if work.decimals else stacked(chosen)


def _corrected(plain: Floats, work: Work) -> Iterator[Way]:
    """For the table's ties, and for those in the learner's own ranks if they are not the same."""
    analysis = work.analysis
    if analysis.ranking is None:
        return
    rankings = [analysis.ranking]
    if work.has_slipped and RANKS in work.given:
        rankings.append(rank_rows(work.first(RANKS), True))
    for ties in dict.fromkeys(float(ranking.tie_terms.sum()) for ranking in rankings):
        if 0 < ties < analysis.n * (analysis.k**3 - analysis.k):
            inputs: dict[Expression, Any] = {textbook.CHI2: plain, textbook.TIES: ties}
            yield Way(work.reckon(textbook.CORRECTED_FOR_TIES, inputs), "chi2_ties")


class Df(Question):
    key = "df"
    step = 3
    title, noun = "Degrees of freedom", "degrees of freedom"
    prompt = "df"
    answer_type = Degrees
    nudge = "Once you know all the {quantity}s but one, the last is fixed."
    self_check = "Count the {quantity}s that are free to vary, given that their sum is fixed."

    def ways(self, work: Work) -> Iterator[Way]:
        yield Way((work.analysis.friedman.df,), "chi2")
        yield Way(work.analysis.friedman.f_df, "f")

    def usable(self, work: Work) -> tuple[Any, ...]:
        """The learner's own, for χ² and for F, unless nothing can be looked up under them."""
        own, true = work.first(self), work.analysis.friedman.f_df
        return (*own, true[1])[:2] if 1 <= min(own) <= max(own) < 1e9 else true

    @mistake("wrong-df", "They are one fewer than the number of {method.many}.", ("p_value",))
    def _wrong(self, work: Work) -> Iterator[Slip]:
        say = work.task.say
        yield Slip(Way((work.analysis.k,)), say("taking the number of {method.many} itself as df"))
        yield Slip(Way((work.analysis.n - 1,)), say("counting {dataset.many} for df"))

    def remarks(self, way: Way, work: Work, is_rounded: bool) -> Iterator[str]:
        if way.form == "f":
            yield f"These are for {FORMS['f']}."

    def hints(self, analysis: Analysis) -> Hints:
        terms = k - 1, Number(analysis.k) - 1, analysis.friedman.df
        return Hints.of(*(equal(words("df"), term) for term in terms))


CHI2, DF = Chi2(), Df()
