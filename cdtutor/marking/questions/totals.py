"""Step 2: each method's rank total and average rank."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from cdtutor.arrays import Floats
from cdtutor.errors import listed
from cdtutor.formulas import textbook
from cdtutor.formulas.expression import Statement, equal, words
from cdtutor.marking.answers.row import Row
from cdtutor.marking.pencil import written
from cdtutor.marking.question import Hints, Slip, mistake
from cdtutor.marking.questions.row_ranks import RANKS, RankQuestion
from cdtutor.marking.task import Task
from cdtutor.marking.work import Way, Work
from cdtutor.procedures.analysis import Analysis
from cdtutor.stats.ranks import rank_rows
from cdtutor.typeset.blocks import Block, Formula, Paragraph
from cdtutor.typeset.numbers import number
from cdtutor.words.steps.rank_steps import adding_up, averaging

_RANK_FIRST = "Rank within each {dataset} first, and then work with the ranks alone."
_METHODS_SHOWN = 8


class PerMethod(RankQuestion):
    step = 2
    answer_type = Row

    def observation(self, answer: Row, work: Work, cells: tuple[int, ...]) -> str:
        k = work.analysis.k
        words = f"Look again at {listed(work.analysis.names(cells), 5)}."
        total, due = answer.value.sum(), k * self.largest(work) / 2
        if abs(total - due) > k * answer.needed + 1e-9:
            words += f" Yours add up to {number(total)}, not {number(due)}."
        return words


class Totals(PerMethod):
    key = "rank_totals"
    title, noun, label = "{Total}s", "{total}s", "{Total}"
    prompt = "T"
    uses = (RANKS,)
    nudge = "Work down one {method}'s column of ranks."
    self_check = "Add down each column; together they must come to N·k(k+1)/2."

    def is_set(self, analysis: Analysis) -> bool:
        return analysis.sample is not None

    def instruction(self, task: Task) -> str:
        return task.say("each {method}'s {total} T")

    def read(self, given: Any, task: Task) -> Row:
        return Row.read(given, task, near=task.analysis.n * task.analysis.k)

    def largest(self, work: Work) -> float:
        return work.analysis.n * super().largest(work)

    def ways(self, work: Work) -> Iterator[Way]:
        analysis = work.analysis
        totals = work.first(RANKS).sum(axis=0) if RANKS in work.given else analysis.totals
        yield Way(totals, analysis.options.notation)
        if analysis.sample is None:  # Printed averages are rounded, but totals come in halves.
            yield Way(np.rint(2 * totals) / 2, analysis.options.notation)

    @mistake("averaged-scores", _RANK_FIRST)
    def _summed_scores(self, work: Work) -> Iterator[Slip]:
        for sums in _score_sums(work):
            yield Slip(Way(sums), "adding up the scores instead of their ranks")

    def hints(self, analysis: Analysis) -> Hints:
        rule = equal(textbook.T, words("sum of the ranks in column j"))
        lines = [adding_up(analysis, m) for m in range(min(analysis.k, _METHODS_SHOWN))]
        return _hints(analysis, rule, lines, analysis.totals)


TOTALS = Totals()


class Averages(PerMethod):
    key = "avg_ranks"
    title, noun, label = "Average ranks", "average ranks", "Average rank"
    prompt = "R"
    uses = (TOTALS,)
    nudge = "How many independent {dataset.many} went into each total?"
    self_check = "Divide each total by N; the averages must add up to k(k+1)/2."

    def is_set(self, analysis: Analysis) -> bool:
        return analysis.sample is not None and not analysis.notation.in_totals

    def instruction(self, task: Task) -> str:
        return "its average rank R"

    def read(self, given: Any, task: Task) -> Row:
        return Row.read(given, task, needed=0.005)

    def ways(self, work: Work) -> Iterator[Way]:
        values = {textbook.T: work.first(TOTALS), textbook.N: work.analysis.n}
        yield Way(textbook.AVERAGE.value(values), work.analysis.options.notation)

    @mistake("totals-for-averages", "Divide each total by N, the number of {dataset.many}.")
    def _undivided(self, work: Work) -> Iterator[Slip]:
        yield Slip(Way(work.first(TOTALS)), work.task.say("leaving the {total}s undivided"))

    @mistake("averaged-scores", _RANK_FIRST)
    def _averaged_scores(self, work: Work) -> Iterator[Slip]:
        analysis = work.analysis
        for sums in _score_sums(work):
            yield Slip(Way(sums / analysis.n), "averaging the scores instead of their ranks")
            is_rising = analysis.lower_better or analysis.notation.smallest_first
            ranks = rank_rows(sums[None], is_rising).ranks[0]
            yield Slip(Way(ranks), "averaging first, and then ranking the averages")

    def hints(self, analysis: Analysis) -> Hints:
        lines = [averaging(analysis, m) for m in range(min(analysis.k, _METHODS_SHOWN))]
        return _hints(analysis, equal(textbook.R, textbook.AVERAGE), lines, analysis.averages)


def gaps(work: Work) -> Floats:
    """For each tested pair, in average ranks: one row for each way of reaching them."""
    analysis = work.analysis
    averages = written(work.rows(AVERAGES), work.decimals)
    if TOTALS in work.given and AVERAGES in work.given:
        averages = np.concatenate([averages, work.rows(TOTALS) / analysis.n])
    first, second = analysis.tested
    rows = np.abs(averages[:, first] - averages[:, second])
    if not work.decimals or AVERAGES in work.given:
        return rows
    # Each average may have been written to decimals of its own.
    low, high = averages.min(axis=0), averages.max(axis=0)
    ends = np.abs([high[first] - low[second], low[first] - high[second]])
    return np.concatenate([rows, np.sort(ends, axis=0)])


def as_worked(work: Work) -> Analysis:
    """The analysis with the learner's own ranks and totals, for a test that looks at them."""
    analysis = work.analysis
    if not work.has_slipped or analysis.ranking is None:
        return analysis
    ranks = work.first(RANKS)
    ranks = ranks if ranks.shape == analysis.ranks.shape else analysis.ranks
    ranking = analysis.ranking._replace(ranks=ranks)
    return replace(analysis, totals=work.first(TOTALS), ranking=ranking)


def _score_sums(work: Work) -> Iterator[Floats]:
    if (sample := work.analysis.sample) and np.abs(sample.values).max() < 1e100:
        yield sample.values.sum(axis=0)


def _hints(analysis: Analysis, rule: Statement, lines: list[Statement], values: Floats) -> Hints:
    named = zip(analysis.methods, lines, strict=False)
    numbers: list[Block] = [Formula.of(line.unsolved(), label=name) for name, line in named]
    answers = (f"{m} {number(v)}" for m, v in zip(analysis.methods, values.tolist(), strict=True))
    return Hints([Formula.of(rule)], numbers, [Paragraph(f"{listed(answers, analysis.k)}.")])


AVERAGES = Averages()
