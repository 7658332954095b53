"""Step 4: q, the number of standard errors that a gap must span."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any

import numpy as np

from cdtutor.arrays import Floats, frozen
from cdtutor.errors import InputError, argument
from cdtutor.formulas import textbook
from cdtutor.formulas.expression import Expression, equal
from cdtutor.formulas.textbook import Q_FROM_RANGE, RANGE
from cdtutor.marking.answers.sets import as_pairs, groups_left
from cdtutor.marking.finite_df import finite_range_critical
from cdtutor.marking.lookup_tables import q_table
from cdtutor.marking.pencil import HONEST, by_hand, written
from cdtutor.marking.question import Hints, Slip, mistake
from cdtutor.marking.questions.numeric import NumberQuestion
from cdtutor.marking.work import Way, Work, stacked
from cdtutor.procedures.analysis import Analysis
from cdtutor.procedures.gap_test import GapTest
from cdtutor.procedures.listed import PROCEDURES
from cdtutor.procedures.options import Options
from cdtutor.stats.tails import ROOT_TWO
from cdtutor.typeset.blocks import Block, Formula, Paragraph, Tabular
from cdtutor.words.terms import procedure_name

_IN_THE_CD = ("cd",)
_NEAR = 0.05


def gap_test(analysis: Analysis) -> GapTest:
    assert isinstance(analysis.procedure, GapTest)
    return analysis.procedure


class StepFour(NumberQuestion):
    """A question that only some pairwise tests ask."""

    step = 4

    def can_be_left(self, has_stopped: bool) -> bool:
        return has_stopped

    def why_not_asked(self, analysis: Analysis) -> str | None:
        asked = analysis.procedure.questions(analysis)
        if self.key in asked:
            return None
        lack = "no critical difference" if analysis.cd is None else "a critical difference instead"
        return f"the {procedure_name(analysis.options)} has {lack}; give {' or '.join(asked)}"


class Quantile(StepFour):
    """Its forms are "q" and, where a book prints the Studentized range whole, "range"."""

    key = "q"
    title = noun = prompt = "q"
    nudge = "q comes from a table. You need only the number of {method.many} and α."
    self_check = "Look again at which table, which column and which α you read."

    def symbol(self, analysis: Analysis) -> str:
        return gap_test(analysis).tabled(analysis).text

    def ways(self, work: Work) -> Iterator[Way]:
        assert work.analysis.q is not None
        return self._readings(work.analysis.q, work, self._keeps_range_whole(work))

    def _readings(self, q: float, work: Work, is_whole: bool) -> Iterator[Way]:
        """A q as it comes from each kind of table."""
        if not gap_test(work.analysis).rests_on_range:
            yield Way(_printed(q), "q")
            return
        divided, whole = _from_tables(q)
        yield Way(divided, "q")
        if is_whole:
            yield Way(whole, "range")

    def _keeps_range_whole(self, work: Work) -> bool:
        """Books of rank sums do. Otherwise later answers must be there, and show no harm."""
        analysis, answers = work.analysis, work.answers
        if analysis.notation.in_totals or work.task.analysis.notation.in_totals:
            return True
        if self.key not in answers:
            return False
        error = gap_test(analysis).error(analysis)
        with_six = answers[self.key].value * error
        if "cd" in answers:
            cd = answers["cd"].value
            if any(abs(cd - c) < _NEAR * c for c in (with_six, with_six * analysis.n)):
                return False
            is_with_twelve = abs(cd - with_six / ROOT_TWO) < _NEAR * cd
            return bool(is_with_twelve or abs(cd - with_six * error) > 0.01 * cd)  # Or has no root.
        true = as_pairs(analysis, analysis.significant)
        harmed = as_pairs(analysis, analysis.significant & (analysis.gaps >= with_six))
        if "significant" in answers:
            return true == harmed or not answers["significant"].is_(harmed)
        if "groups" in answers:
            return true == harmed or not answers["groups"].is_(groups_left(harmed, analysis))
        return False

    def inputs(self, work: Work) -> dict[Expression, Floats]:
        """What a formula for the CD starts from, in either form, and as it may be written."""
        ways = work.values(self)
        if self not in work.given and not work.decimals:
            ways = [Way(work.analysis.q, "q")]
        whole, divided = ([way for way in ways if way.form == form] for form in ("range", "q"))
        if whole:
            ranges = stacked(whole)
        else:
            ranges = stacked(divided)[: None if self in work.given else 1] * ROOT_TWO
        q = stacked(divided) if divided else work.reckon(Q_FROM_RANGE, {RANGE: ranges})
        return {textbook.q: _as_written(q, work), RANGE: _as_written(ranges, work)}

    def likely_form(self, answer: Any, work: Work) -> str:
        assert work.analysis.q is not None
        is_large = answer.value > work.analysis.q * ROOT_TWO**0.5
        is_range = gap_test(work.analysis).rests_on_range and self._keeps_range_whole(work)
        return "range" if is_large and is_range else "q"

    def _misread(self, q: float | None, what: str, work: Work) -> Iterator[Slip]:
        is_whole = self.key in work.answers and self._keeps_range_whole(work)
        if q and self.key not in work.answers:  # A guess from the CD needs no more roundings.
            return iter([Slip(Way(q, "q"), what)])
        return (Slip(way, what) for way in (self._readings(q, work, is_whole) if q else ()))

    @mistake(
        "q-not-divided",
        "Divide it by √2, unless your book's formula has 12 under the root in place of 6.",
        _IN_THE_CD,
    )
    def _not_divided(self, work: Work) -> Iterator[Slip]:
        if work.analysis.q and gap_test(work.analysis).rests_on_range:
            what = "using the Studentized range without dividing by √2"
            yield Slip(Way(_from_tables(work.analysis.q)[1], "q"), what)

    @mistake(
        "q-divided-twice",
        "A table that starts at 1.960 for two {method.many} at α = 0.05 is ready to use.",
        _IN_THE_CD,
    )
    def _divided_twice(self, work: Work) -> Iterator[Slip]:
        q = work.reckon(Q_FROM_RANGE, {RANGE: self.inputs(work.without(self))[textbook.q]})
        yield Slip(Way(q, "q"), "dividing by √2 a q that needs no more dividing")

    @mistake("q-wrong-k", "Use the entry for k, counting every {method}.", _IN_THE_CD)
    def _wrong_k(self, work: Work) -> Iterator[Slip]:
        analysis = work.analysis
        for k in (analysis.k - 1, analysis.k + 1):
            if k > 1:
                what = f"reading q for {analysis.nouns.method.counted(k)}"
                yield from self._misread(analysis.options.q(analysis.n, k), what, work)

    @mistake("q-wrong-alpha", "Use the α that the question sets.", _IN_THE_CD)
    def _wrong_alpha(self, work: Work) -> Iterator[Slip]:
        analysis = work.analysis
        for alpha in (0.1, 0.05, 0.01):
            if alpha != analysis.alpha:
                q = analysis.options.q(analysis.n, analysis.k, alpha)
                yield from self._misread(q, f"reading q at α = {alpha}", work)

    @mistake("q-control", "All pairs are compared here, so use this test's own table.", _IN_THE_CD)
    def _control_table(self, work: Work) -> Iterator[Slip]:
        if work.analysis.control is None:
            yield from self._table_of("required", "which is for one control", work)

    @mistake("q-all-pairs", "Only the control's pairs are compared here.", _IN_THE_CD)
    def _all_pairs_table(self, work: Work) -> Iterator[Slip]:
        if work.analysis.control is not None:
            yield from self._table_of("never", "which is for all pairs", work)

    def _table_of(self, control: str, purpose: str, work: Work) -> Iterator[Slip]:
        n, k, alpha = work.analysis.n, work.analysis.k, work.analysis.alpha
        pairs = k - 1 if control == "required" else k * (k - 1) // 2
        for other in PROCEDURES.values():
            if other.control == control and (q := other.q(n, k, alpha, pairs, None)):
                yield Slip(
                    Way(_printed(q), "q"), f"reading q from the {other.label} table, {purpose}"
                )

    @mistake("q-uncorrected", "q must allow for all the pairs tested.", _IN_THE_CD)
    def _uncorrected(self, work: Work) -> Iterator[Slip]:
        analysis = work.analysis
        q = gap_test(analysis).quantile(analysis.alpha, analysis.n, analysis.k)
        yield Slip(Way(_printed(q), "q"), "taking the quantile for a single pair as q")

    @mistake(
        "q-finite-df",
        "The variance of ranks is known, so use the last row, for infinite df.",
        _IN_THE_CD,
    )
    def _finite_df(self, work: Work) -> Iterator[Slip]:
        n, k, alpha = work.analysis.n, work.analysis.k, work.analysis.alpha
        for df in (k * (n - 1), n - 1):
            # Further down, no table has a row and no learner could see a difference.
            if gap_test(work.analysis).rests_on_range and df <= 1000 and alpha >= 1e-4:
                q = finite_range_critical(alpha, k, df) / ROOT_TWO
                yield from self._misread(q, f"reading the range at {df} degrees of freedom", work)

    @mistake("other-test", "It is no slip of arithmetic, but this question is on another test.")
    def _other_test(self, work: Work) -> Iterator[Slip]:
        for other in other_tests(work.analysis):
            what = whose("q", other)
            yield from (Slip(way, what, other) for way in self.ways(work.about(other)))

    def remarks(self, way: Way, work: Work, is_rounded: bool) -> Iterator[str]:
        if way.form == "range":
            is_sums = work.task.analysis.notation.in_totals
            use = "which goes with 12 under the root" if is_sums else "for use with 12N, not 6N"
            yield f"This is the undivided Studentized range, {use}."

    def hints(self, analysis: Analysis) -> Hints:
        test = gap_test(analysis)
        rule: Block = Paragraph(f"q is a quantile of {test.distribution(analysis)}.")
        if test.tabled(analysis) is RANGE:
            rule = Paragraph("q′ is the Studentized range at infinite degrees of freedom.")
        elif test.rests_on_range:
            rule = Formula.of(equal(textbook.q, Q_FROM_RANGE), label="From the Studentized range")
        where = Paragraph(f"In the table, look under k = {analysis.k} at {analysis.alpha_equals}.")
        return Hints([rule], [where], [test.source_of_q(analysis)[0]])

    def lookup(self, analysis: Analysis) -> tuple[str, Tabular]:
        return f"Table of {self.symbol(analysis)}", q_table(analysis)


def _as_written(values: Floats, work: Work) -> Floats:
    if not work.decimals:
        return values
    distinct = dict.fromkeys(written(values, work.decimals[:2]).ravel().tolist())
    return np.array(list(distinct))[:, None]


def _printed(q: float) -> Floats:
    """A table's three decimals may be rounded again, as 1.645 to 1.65."""
    return np.array([[q], [round(q, 3)]])


@lru_cache(maxsize=256)
def _from_tables(q: float) -> tuple[Floats, Floats]:
    """Divided by √2 and whole, from a table that prints the range to two decimals or more."""
    whole = np.array([[q * ROOT_TWO]])
    divided = by_hand(Q_FROM_RANGE, {RANGE: whole}, HONEST[:3])
    divided = np.concatenate([divided, divided.round(3)])
    divided = divided[np.sort(np.unique(divided, return_index=True)[1])]
    return frozen(divided), frozen(written(whole, HONEST[:3]))


def other_tests(analysis: Analysis) -> Iterator[Analysis]:
    """The same pairs under each other listed test that has a threshold for them."""
    for options in _with_a_threshold(analysis.options):
        with suppress(InputError):  # It may need rows or scores that are not there.
            yield analysis.with_options(test=options.test, correction=options.correction)


def whose(figure: str, other: Analysis) -> str:
    options = other.options
    chosen = [argument("test", options.test)]
    chosen += [argument("correction", options.correction)] * bool(options.correction)
    return (
        f"working the {figure} of the {procedure_name(options)} (to have it marked as that, "
        f"choose {', '.join(chosen)})"
    )


@lru_cache(maxsize=64)
def _with_a_threshold(options: Options) -> list[Options]:
    """Each test under the corrections that books use with it."""
    unsuited = "required" if options.control is None else "never"
    others = (
        options.changed({"test": key, "correction": correction})
        for key, test in PROCEDURES.items()
        for correction in test.shown_with
        if test.control != unsuited
    )
    return [other for other in others if other.test != options.test and other.q(10, 3)]


Q = Quantile()
