"""Step 4 of a test that has a p-value for each pair: the pair's statistic, and that p-value."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import numpy as np

from cdtutor.arrays import Floats
from cdtutor.errors import listed
from cdtutor.formulas.expression import Expression, Named, size
from cdtutor.formulas.textbook import GAP
from cdtutor.marking.answers.answer import Answer
from cdtutor.marking.answers.number import TypedNumber
from cdtutor.marking.answers.per_pair import PerPair
from cdtutor.marking.answers.probability import Interval, Probability
from cdtutor.marking.answers.sets import tested_pairs
from cdtutor.marking.answers.typed_numbers import Bounds
from cdtutor.marking.pencil import Spans, written
from cdtutor.marking.question import Hints, Slip, mistake
from cdtutor.marking.questions.quantile import StepFour
from cdtutor.marking.questions.row_ranks import RANKS
from cdtutor.marking.questions.totals import AVERAGES, as_worked, gaps
from cdtutor.marking.task import Task
from cdtutor.marking.work import Way, Work, stacked
from cdtutor.procedures.analysis import Analysis
from cdtutor.procedures.procedure import Route
from cdtutor.typeset.blocks import Paragraph, Tabular
from cdtutor.typeset.numbers import number, p_value

ADJUSTED = "adjusted"
_MOST_ROWS_ADJUSTED = 60
_MOST_CELLS = 2_000_000
_BEYOND_ANY_TABLE = 1e150
_PRINTED_ZERO = 5e-4


class PairQuestion(StepFour):
    answer_type = PerPair

    def why_not_asked(self, analysis: Analysis) -> str | None:
        if len(analysis.gaps) * analysis.n > _MOST_CELLS:
            return "this table is too large for each pair's working; give significant= instead"
        return super().why_not_asked(analysis)

    def is_set(self, analysis: Analysis) -> bool:
        return super().is_set(analysis) and analysis.cd is None and not analysis.friedman_alone

    def observation(self, answer: Any, work: Work, cells: tuple[int, ...]) -> str:
        analysis = work.analysis
        return (
            f"Look again at {listed((analysis.pair_name(*analysis.members(c)) for c in cells), 5)}."
        )

    def _answers(self, analysis: Analysis, heading: str, values: list[str]) -> Tabular:
        names = (analysis.pair_name(*pair) for pair in tested_pairs(analysis))
        return Tabular(
            "", ["Pair", heading], [list(row) for row in zip(names, values, strict=True)]
        )


class Statistics(PairQuestion):
    """Its forms are "statistic" and, where that is turned into a z before it is looked up, "z"."""

    key = "pair_statistics"
    title, label = "Each pair's statistic", "Statistic"
    noun = "pairs' statistics"
    uses = (RANKS, AVERAGES)
    nudge = "Take one pair at a time, and leave the correction until all are done."
    self_check = "Its sign does not matter."

    def instruction(self, task: Task) -> str:
        return f"for each pair, {task.analysis.procedure.statistic_in_words}"

    def read(self, given: Any, task: Task) -> PerPair:
        return PerPair.of(given, task, TypedNumber.unsigned)

    def ways(self, work: Work) -> Iterator[Way]:
        routes = _routes(work)
        statistics = [work.reckon(route.statistic, route.values) for route in routes]
        statistics += [other[None] for route in routes for other in route.other_sides]
        yield Way(np.concatenate(statistics), "statistic")
        for route in routes:
            if route.score is not route.statistic:
                yield Way(work.reckon(route.score, route.values), "z")

    def likely_form(self, answer: PerPair, work: Work) -> str:
        """Counts and sums of ranks come in halves."""
        has_z = any(route.score is not route.statistic for route in _routes(work))
        is_uneven = any(2 * cell.value % 1 for cell in answer.value.values())
        return "z" if has_z and is_uneven else "statistic"

    def remarks(self, way: Way, work: Work, is_rounded: bool) -> Iterator[str]:
        if way.form == "z":
            yield "These are the z scores of the normal approximation."

    def hints(self, analysis: Analysis) -> Hints:
        step = analysis.procedure.step(analysis)
        first = self.ways(Work(Task(analysis), analysis))
        values = list(map(number, next(first).value[0].tolist()))
        answers = self._answers(analysis, analysis.procedure.statistic_in_words, values)
        return Hints([Paragraph(step.why), step.rule], list(step.working), [answers])


STATISTICS = Statistics()


class PValues(PairQuestion):
    """A form is the name of the route to each pair's own p, or "adjusted"."""

    key = "pair_p_values"
    title, label = "Each pair's p-value", "p"
    noun = "pairs' p-values"
    prompt = "p"
    uses = (STATISTICS,)
    nudge = "Look up each pair's statistic as if it were the only pair."
    self_check = "A two-sided p counts both tails, and is at most 1."

    def instruction(self, task: Task) -> str:
        return "its own p-value"

    def read(self, given: Any, task: Task) -> PerPair:
        return PerPair.of(given, task, _read_p)

    def ways(self, work: Work) -> Iterator[Way]:
        own = list(self.unadjusted(work))
        yield from own
        for way in own:
            if not work.decimals:
                yield Way(adjusted(way.value, work.analysis), ADJUSTED)
                continue
            # No adjusted p falls when another p rises, so the two extremes bound them all.
            ends = extremes(written(extremes(way.value), work.decimals[1:]))
            yield Way(np.array(adjusted(ends, work.analysis)[[0, -1]].T).view(Spans), ADJUSTED)

    def unadjusted(self, work: Work) -> Iterator[Way]:
        given, width = work.given.get(STATISTICS), len(work.analysis.gaps)
        routes = _routes(work)
        if not work.has_slipped:  # The test itself may take one route for some pairs only.
            yield Way(work.analysis.evidence.p_values[None], routes[0].name)
        for route in routes:
            values = dict(route.values)
            if given and (given[0].form == "statistic" or route.score is not route.statistic):
                part = route.statistic if given[0].form == "statistic" else route.score
                values[part] = stacked(given, width)
            scores = work.reckon(_as_looked_up(route.score), values)
            p = route.p_values(np.minimum(np.nan_to_num(_distinct(scores)), _BEYOND_ANY_TABLE))
            if work.decimals:  # A table gives one tail to four decimals, which is then doubled.
                p = np.concatenate([p, 2 * np.round(p / 2, 4)])
            yield Way(p, route.name)

    @mistake("one-tailed", "The test is two-sided, so double each.")
    def _one_tailed(self, work: Work) -> Iterator[Slip]:
        return (Slip(Way(p / 2, form), "taking one tail") for p, form in self.unadjusted(work))

    def remarks(self, way: Way, work: Work, is_rounded: bool) -> Iterator[str]:
        correction = work.analysis.options.applied_correction
        if way.form == ADJUSTED and correction:
            yield f"These are the p-values after {correction.name}."
        else:
            yield f"These are the pairs' own p-values, from {way.form}."

    def hints(self, analysis: Analysis) -> Hints:
        step, table = analysis.procedure.step(analysis), analysis.procedure.p_table(analysis)
        values = list(map(p_value, analysis.evidence.p_values.tolist()))
        where = Paragraph(f"Find each statistic in the table. {table.caption}")
        return Hints([where], [Paragraph(step.result)], [self._answers(analysis, "p", values)])

    def lookup(self, analysis: Analysis) -> tuple[str, Tabular]:
        return "Table of p", analysis.procedure.p_table(analysis)


def extremes(rows: Floats) -> Floats:
    return np.array([rows.min(axis=0), rows.max(axis=0)])


def adjusted(rows: Floats, analysis: Analysis) -> Floats:
    """Each row of p-values, allowing for all the pairs tested."""
    correction = analysis.options.applied_correction
    assert correction is not None
    distinct = _distinct(np.clip(rows, 0, 1))
    most = _MOST_ROWS_ADJUSTED if analysis.k < 8 else 2
    return np.array([correction.adjust(row, analysis.k).p_values for row in distinct[:most]])


def _distinct(rows: Floats) -> Floats:
    return np.array(list({row.tobytes(): row for row in rows}.values()))


def _routes(work: Work) -> list[Route]:
    own_gaps = {GAP: gaps(work)}
    return [
        route._replace(values={**route.values, **own_gaps}) for route in _routes_of(as_worked(work))
    ]


@lru_cache(maxsize=2)
def _routes_of(analysis: Analysis) -> list[Route]:
    return analysis.procedure.routes(analysis)


@lru_cache(maxsize=64)
def _as_looked_up(score: Expression) -> Expression:
    return size(Named("score", score))


def _read_p(given: Any, task: Task) -> Answer:
    """A table prints .000 or .0000 for whatever lies below its last digit."""
    p: Answer = Probability.read(given, task)
    if isinstance(p, Probability) and not p.value and (p.slack <= _PRINTED_ZERO or given == 0):
        return Interval.of(Bounds(0, min(p.slack, _PRINTED_ZERO)), task.analysis.alpha)
    return p


P_VALUES = PValues()
