"""Step 3: whether to reject, which the learner's own figures settle."""

from collections.abc import Iterator
from typing import Any

from cdtutor.formulas import textbook
from cdtutor.formulas.expression import equal, words
from cdtutor.marking.answers.rejection import Rejection
from cdtutor.marking.lookup_tables import chi2_table
from cdtutor.marking.question import Hints, Question
from cdtutor.marking.questions.chi2 import CHI2, DF, FORMS
from cdtutor.marking.questions.other_forms import F
from cdtutor.marking.questions.p_value import P_VALUE
from cdtutor.marking.work import Way, Work, stacked
from cdtutor.procedures.analysis import Analysis
from cdtutor.stats import tails
from cdtutor.stats.friedman import rejects
from cdtutor.typeset.blocks import Formula, Paragraph, Tabular
from cdtutor.typeset.numbers import number, p_equals


class Decision(Question):
    key = "reject"
    step = 3
    title, noun = "Decision", "decision"
    answer_type = Rejection
    uses = (CHI2, DF, F, P_VALUE)
    nudge = "Set your χ² beside the critical value for your degrees of freedom and α."
    self_check = "Reject when χ² is at least the critical value, which is when p is at most α."
    is_verdict = True

    def ways(self, work: Work) -> Iterator[Way]:
        """Each figure that was given supports a decision; with none, the form that decides does."""
        analysis, (df1, df2) = work.analysis, DF.usable(work)
        has_figures = any(figure in work.given for figure in (CHI2, F, P_VALUE))
        if not has_figures:
            yield Way(analysis.friedman.significant, analysis.friedman.decided_by)
        if CHI2 in work.given or not has_figures:
            statistics = work.rounding(()).values(CHI2)
            yield from _against(statistics, tails.chi2_critical(analysis.alpha, df1))
        if F in work.given:
            yield from _against(work.given[F], tails.f_critical(analysis.alpha, df1, df2))
        for way in work.given.get(P_VALUE, ()):
            for p in stacked([way]).ravel().tolist():
                yield Way(rejects(p, analysis.alpha), way.form)

    def open_to(self, work: Work) -> list[bool]:
        """The decisions that the pairs may go on from."""
        return list(dict.fromkeys(way.value for way in work.values(self)))

    def remarks(self, way: Way, work: Work, is_rounded: bool) -> Iterator[str]:
        if way.value != work.analysis.friedman.significant and not work.has_slipped:
            yield other_side(way.form, work.analysis)

    def observation(self, answer: Any, work: Work, cells: tuple[int, ...]) -> str:
        test = work.analysis.friedman
        if not work.is_own(self):
            return "That is not what the figures say."
        words = "That is not what your own figures say."
        if answer.value == test.significant and not work.has_slipped:
            words += f" It is what {FORMS[test.decided_by]} says, but you have not given that."
        return words

    def hints(self, analysis: Analysis) -> Hints:
        test = analysis.friedman
        critical = tails.chi2_critical(analysis.alpha, test.df)
        rule = equal(textbook.CHI2).then("≥", words("critical value"))
        corrected = f" ({number(test.chi2_ties)} corrected for ties)" * (0 < test.tie_factor < 1)
        figures = (
            f"χ² = {number(test.chi2)}{corrected}, and the critical value for df = {test.df} at "
            f"{analysis.alpha_equals} is {number(critical)}."
        )
        answer = "χ² is below it, so do not reject."
        if test.chi2 >= critical:
            answer = "χ² is at least that, so reject."
        elif test.chi2_ties >= critical:
            answer = "With the correction for ties, reject; without it, do not. Follow your own χ²."
        if (test.chi2 >= critical) == (test.chi2_ties >= critical) != test.significant:
            answer += f" {other_side('chi2', analysis)}"
        formula = Formula.of(rule, equal(textbook.p).then("≤", textbook.ALPHA), label="Reject when")
        return Hints([formula], [Paragraph(figures)], [Paragraph(answer)])

    def lookup(self, analysis: Analysis) -> tuple[str, Tabular]:
        return "Table of χ²", chi2_table(analysis)


def other_side(form: str, analysis: Analysis) -> str:
    """Why a sound decision is not the one that `compare` reaches."""
    test = analysis.friedman
    if form == test.decided_by or (test.decided_by, form, test.tie_factor) == (
        "chi2_ties",
        "chi2",
        1,
    ):
        return (
            "But p is so near α that your rounding decides; with more digits it goes the other way."
        )
    outcome = "rejects" if test.significant else "does not reject"
    return (
        f"That is the decision of {FORMS[form]}. cdtutor lets {FORMS[test.decided_by]} decide for "
        f"this table, and that {outcome} ({p_equals(test.p_value, analysis.alpha)})."
    )


def _against(statistics: list[Way], critical: float) -> Iterator[Way]:
    """A table prints the critical value to two or three decimals."""
    printed = critical, round(critical, 3), round(critical, 2)
    for way in statistics:
        values = stacked([way]).ravel().tolist()
        yield Way(values[0] >= critical, way.form)
        if max(values) >= min(printed):
            yield Way(True, way.form)
        if min(values) <= max(printed):
            yield Way(False, way.form)


DECISION = Decision()
