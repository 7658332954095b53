"""Step 4: the critical difference, between average ranks or between rank sums."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import chain
from typing import Any

import numpy as np

from cdtutor.arrays import Floats, frozen
from cdtutor.formulas import textbook
from cdtutor.formulas.expression import Expression, Named, Number
from cdtutor.formulas.rewriting import reads_as, rewritten, roots_apart, step_named
from cdtutor.formulas.textbook import RANGE, N, k, q
from cdtutor.marking.pencil import HONEST, Decimals, by_hand, written
from cdtutor.marking.question import Hints, Question, Slip, mistake
from cdtutor.marking.questions.copies_counted import copies_counted
from cdtutor.marking.questions.numeric import N_AND_K, PLUS_ONE, hints_from
from cdtutor.marking.questions.quantile import Q, StepFour, gap_test, other_tests, whose
from cdtutor.marking.questions.totals import TOTALS, as_worked
from cdtutor.marking.work import Way, Work
from cdtutor.procedures.analysis import Analysis
from cdtutor.procedures.gap_test import Threshold

_roots_apart = lru_cache(maxsize=64)(roots_apart)

Change = Callable[[Expression], Expression]

_SCALES = {False: "averages", True: "sums"}


class CriticalDifference(StepFour):
    """Its forms are "averages" and "sums", and either is right under any notation."""

    key = "cd"
    title, spoken = "Critical difference", "critical difference"
    noun = label = prompt = "CD"
    uses = (Q,)
    nudge = "Scale q by the typical size of a chance gap between {quantity}s."
    self_check = "Work out what is under the root first, take the root, and only then multiply."
    copies = copies_counted

    def basis(self, analysis: Analysis) -> frozenset[Question]:
        if analysis.procedure.needs == "averages":
            return self.rests_on
        return self.rests_on | TOTALS.rests_on | {TOTALS}

    def ways(self, work: Work) -> Iterator[Way]:
        analysis = work.analysis
        if not work.decimals and not work.is_own(self):
            assert analysis.cd is not None
            return iter([Way(analysis.cd, "averages"), Way(analysis.cd * analysis.n, "sums")])
        ways = list(self._worked(gap_test(analysis).thresholds, work))
        return chain(ways, (_converted(way, work) for way in ways if work.decimals))

    def _worked(self, thresholds: Iterable[Threshold], work: Work) -> Iterator[Way]:
        """Each threshold is a quantile times a standard error."""
        values = gap_test(work.analysis).values(as_worked(work))
        quantiles, sizes = Q.inputs(work), tuple(values.items())
        for formula, in_totals in thresholds:
            quantile, error = formula.parts
            cds = quantiles[quantile] * _errors(error, sizes, work.decimals)
            yield Way(cds.reshape(-1, 1), _SCALES[in_totals])

    def likely_form(self, answer: Any, work: Work) -> str:
        analysis = work.analysis
        return _SCALES[answer.value > (analysis.cd or 0) * analysis.n**0.5]

    def _slips(self, change: Change, what: str, work: Work) -> Iterator[Slip]:
        thresholds = _changed(gap_test(work.analysis).thresholds, change)
        return (Slip(way, what) for way in self._worked(thresholds, work))

    @mistake("q-not-divided", "The whole range goes with 12 under the root; 6 goes with q′/√2.")
    def _range_with_six(self, work: Work) -> Iterator[Slip]:
        if Q in work.given and work.given[Q][0].form == "range":
            yield from self._slips(
                _range_for_q, "using the whole range with 6 under the root", work
            )

    @mistake("cd-no-root", "Take the root before multiplying by q.")
    def _no_root(self, work: Work) -> Iterator[Slip]:
        return self._slips(_without_root, "leaving out the square root", work)

    @mistake("cd-12n", "12 goes only with the undivided Studentized range; with this q, use 6.")
    def _twelve(self, work: Work) -> Iterator[Slip]:
        return self._slips(_twelve_for_six, "writing 12 for 6 under the root", work)

    @mistake("k-minus-one", PLUS_ONE)
    def _k_minus_one(self, work: Work) -> Iterator[Slip]:
        return self._slips(_k_minus_one, "writing k(k−1) for k(k+1)", work)

    @mistake("n-k-swapped", N_AND_K)
    def _swapped(self, work: Work) -> Iterator[Slip]:
        return self._slips(_swapped, "swapping N and k", work)

    @mistake("other-test", "It is no slip of arithmetic, but this question is on another test.")
    def _other_test(self, work: Work) -> Iterator[Slip]:
        for other in () if Q in work.given else other_tests(work.analysis):
            what, theirs = whose("threshold", other), work.about(other)
            for way in self._worked(gap_test(other).thresholds, theirs):
                yield Slip(way, what, other)

    def remarks(self, way: Way, work: Work, is_rounded: bool) -> Iterator[str]:
        if way.form != _SCALES[work.task.analysis.notation.in_totals]:
            between = "rank sums" if way.form == "sums" else "average ranks"
            yield f"This is the threshold for gaps between {between}, as some books give it."
        yield from super().remarks(way, work, is_rounded)

    def hints(self, analysis: Analysis) -> Hints:
        test = gap_test(analysis)
        formula, numbers, answer = hints_from(
            textbook.CD, test.cd_formula(analysis), test.values(analysis)
        )
        return Hints(formula, [*test.preparation(analysis), *numbers], answer)


@lru_cache(maxsize=512)
def _errors(
    error: Expression, values: tuple[tuple[Expression, Any], ...], decimals: Decimals
) -> Floats:
    """As it is, and then as it may be worked out and written."""
    has_root = any(isinstance(part, Named) and part.name == "root" for part in error.walk())
    forms = _roots_apart(error, N) if decimals == HONEST and has_root else [error]
    ways = np.concatenate([by_hand(1 * form, dict(values), decimals).ravel() for form in forms])
    return frozen(np.concatenate([ways[:1], np.unique(ways[1:])]))


def _converted(way: Way, work: Work) -> Way:
    """A threshold may be found on one scale, written down, and taken to the other."""
    cds, n = written(way.value[:1], work.decimals), work.analysis.n
    return Way(cds / n, "averages") if way.form == "sums" else Way(cds * n, "sums")


@lru_cache(maxsize=128)
def _changed(thresholds: tuple[Threshold, ...], change: Change) -> list[Threshold]:
    """Those that a change alters."""
    return [
        Threshold(change(formula), in_totals)
        for formula, in_totals in thresholds
        if not reads_as(change(formula), formula)
    ]


def _range_for_q(formula: Expression) -> Expression:
    return rewritten(formula, {q: RANGE})


def _without_root(formula: Expression) -> Expression:
    return rewritten(formula, {step_named(formula, "root"): step_named(formula, "variance")})


def _twelve_for_six(formula: Expression) -> Expression:
    return rewritten(formula, {Number(6): 12})


def _k_minus_one(formula: Expression) -> Expression:
    return rewritten(formula, {k + 1: k - 1})


def _swapped(formula: Expression) -> Expression:
    return rewritten(formula, {N: k, k: N})


CD = CriticalDifference()
