"""Step 1: the ranks, and the end from which the learner's book counts them."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from cdtutor.arrays import Floats
from cdtutor.errors import listed
from cdtutor.marking.answers.answer import Answer
from cdtutor.marking.answers.rank_table import RankTable
from cdtutor.marking.answers.row import Row
from cdtutor.marking.lookup_tables import ranks_table
from cdtutor.marking.question import Hints, Question, Slip, mistake
from cdtutor.marking.questions.copies_counted import copies_counted
from cdtutor.marking.task import Task
from cdtutor.marking.work import Way, Work
from cdtutor.procedures.analysis import Analysis
from cdtutor.procedures.notation import NOTATIONS
from cdtutor.stats.ranks import rank_rows
from cdtutor.words.steps import one_step

_FROM_RANKS = ("rank_totals", "avg_ranks", "chi2")


def as_ranked(task: Task, answers: Mapping[str, Answer]) -> Analysis:
    """The analysis that puts rank 1 where the first answer to show it does, if that is allowed."""
    analysis = task.analysis
    first = next((answer for answer in answers.values() if isinstance(answer, Row)), None)
    if first is None or not _leaves_order_open(task):
        return analysis
    true = analysis.ranks if first.value.ndim == 2 else analysis.totals
    if not _goes_against(first.value[: len(true)], true):
        return analysis
    is_turned = not analysis.notation.smallest_first
    other = next(key for key, way in NOTATIONS.items() if way.smallest_first == is_turned)
    return analysis.with_options(notation=other)


def _goes_against(written: Floats, true: Floats) -> bool:
    """Whether the cells that are filled fall as the true ones rise, on whatever scale they are."""
    is_filled = ~np.isnan(written)
    written, true = written[is_filled], true[is_filled]
    return bool(len(true) * (written @ true) < written.sum() * true.sum() - 1e-6)


def _leaves_order_open(task: Task) -> bool:
    """Where lower is better, every book gives rank 1 to the smallest."""
    reading = task.analysis.reading
    return reading == "scores" or (reading == "higher" and not task.fixes_notation)


class RankQuestion(Question):
    """An answer that shows where rank 1 went."""

    copies = copies_counted

    def largest(self, work: Work) -> float:
        """A method's value from one end and its value from the other add up to this."""
        return work.analysis.k + 1

    @mistake("direction-reversed", "Look again at which score gets rank 1 here.")
    def _reversed(self, work: Work) -> Iterator[Slip]:
        what = "giving rank 1 to the worst {method}"
        if not work.analysis.best_first or work.analysis.reading == "scores":
            what = "ranking from the other end"
        if _leaves_order_open(work.task):
            what += ", unlike your earlier answer"
        yield Slip(Way(self.largest(work) - next(self.ways(work)).value), work.task.say(what))

    def remarks(self, way: Way, work: Work, is_rounded: bool) -> Iterator[str]:
        if _leaves_order_open(work.task) and not work.is_own(self):
            whose = "highest score"
            if work.analysis.notation.smallest_first:
                whose = "smallest score, as in SPSS and most statistics books"
            yield f"You gave rank 1 to the {whose}, so the rest is marked that way."


class Ranks(RankQuestion):
    key = "ranks"
    step = 1
    title, noun = "Ranks", "ranks"
    answer_type = RankTable
    nudge = "Take one {dataset} at a time. Put its scores in order, and count along from 1."
    self_check = "Each row's ranks must add up to k(k+1)/2."

    def why_not_asked(self, analysis: Analysis) -> str | None:
        return None if analysis.sample else "average ranks do not give the rows"

    def is_set(self, analysis: Analysis) -> bool:
        return analysis.sample is not None and (analysis.sample.values != analysis.ranks).any()

    def instruction(self, task: Task) -> str:
        return task.say(f"within each {{dataset}}; {task.first_place} gets 1")

    def ways(self, work: Work) -> Iterator[Way]:
        yield Way(work.analysis.ranks, work.analysis.options.notation)

    @mistake(
        "ties-not-averaged",
        "Tied {method.many} share the mean of their places: two tied for first each get 1.5.",
        _FROM_RANKS,
        ties=True,
    )
    def _ties_not_averaged(self, work: Work) -> Iterator[Slip]:
        ranking, answer = work.analysis.ranking, work.answers.get(self.key)
        if ranking is None or not ranking.tie_terms.any():
            return
        ranks, slips = ranking.ranks, _unshared(ranking.ranks)
        is_right: Any = False
        if answer and answer.value.shape == ranks.shape:
            # Ties can be broken in any order, and in some rows only.
            broken = np.lexsort((answer.value, ranks)).argsort(axis=1) + 1.0
            slips.setdefault("giving tied {method.many} different places", broken.astype(float))
            is_right = (answer.value == ranks).all(axis=1, keepdims=True)
        for what, value in slips.items():
            yield Slip(Way(np.where(is_right, ranks, value)), work.task.say(what))

    @mistake(
        "ranked-down-columns", "Rank the {method.many} along each row, from 1 to k.", _FROM_RANKS
    )
    def _down_columns(self, work: Work) -> Iterator[Slip]:
        assert work.analysis.sample is not None
        columns = np.ascontiguousarray(work.analysis.sample.values.T)
        what = work.task.say("ranking the {dataset.many} down each column")
        for is_rising in (True, False):
            yield Slip(Way(rank_rows(columns, is_rising).ranks.T), what)

    def observation(self, answer: RankTable, work: Work, cells: tuple[int, ...]) -> str:
        analysis, dataset = work.analysis, work.analysis.nouns.dataset
        assert analysis.sample is not None
        if len(answer.value) != analysis.n:
            return f"There should be one row for each of the {dataset.counted(analysis.n)}."
        rows = list(dict.fromkeys(cell // analysis.k for cell in cells))
        name = analysis.sample.dataset_name if answer.places is None else analysis.sample.dataset_of
        noun = dataset.many if len(rows) > 1 else dataset.one
        order = f"Rank 1 goes to {Task(analysis).first_place}."
        return f"Look again at {noun} {listed(map(name, rows), 5)}. {order}"

    def hints(self, analysis: Analysis) -> Hints:
        step = one_step(analysis, self.step)
        return Hints([step.rule], list(step.working), [ranks_table(analysis)])


def _unshared(ranks: Floats) -> dict[str, Floats]:
    places = ranks.argsort(axis=1, kind="stable").argsort(axis=1)
    opens = np.diff(np.sort(ranks, axis=1), axis=1, prepend=0) > 0
    firsts = np.maximum.accumulate(opens * np.arange(1.0, ranks.shape[1] + 1), axis=1)
    lowest = np.take_along_axis(firsts, places, 1)
    return {
        "giving tied {method.many} the first of their places": lowest,
        "giving tied {method.many} the last of their places": 2 * ranks - lowest,
        "counting a tie as a single place": np.take_along_axis(opens.cumsum(1) + 0.0, places, 1),
        "breaking ties by the order of the columns": places + 1.0,
    }


RANKS = Ranks()
