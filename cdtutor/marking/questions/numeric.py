"""What the questions that ask for one number share."""

from collections.abc import Iterator
from typing import Any

from cdtutor.formulas.expression import Expression, Values, equal
from cdtutor.formulas.working import worked
from cdtutor.marking.answers.answer import Answer
from cdtutor.marking.answers.number import TypedNumber
from cdtutor.marking.question import Hints, Question
from cdtutor.marking.work import Way, Work

N_AND_K = "N counts the {dataset.many} (rows) and k the {method.many} (columns)."
PLUS_ONE = "The formula has k+1; k−1 belongs to the degrees of freedom."


class NumberQuestion(Question):
    answer_type: type[Answer] = TypedNumber

    def remarks(self, way: Way, work: Work, is_rounded: bool) -> Iterator[str]:
        if is_rounded:
            yield "Rounding along the way has moved it a little, which is fine."

    def observation(self, answer: Any, work: Work, cells: tuple[int, ...]) -> str:
        if not answer.is_vague and any(answer.is_close_to(way.value) for way in self.ways(work)):
            return "It is close: look at how you rounded the last digit."
        return "With more digits, the cause might show." if answer.is_short else ""


def hints_from(name: Expression, formula: Expression, values: Values, decimals: int = 3) -> Hints:
    """A learner keys these very numbers in, so they must give the result to its last digit."""
    working = worked(name, formula, values, decimals, leeway=0)
    statements = equal(name, formula), working.unsolved(), working
    return Hints.of(*statements)
