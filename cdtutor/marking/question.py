"""What every marked question provides. To add one, subclass Question, and list it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any, NamedTuple

from cdtutor.formulas.expression import Statement
from cdtutor.marking.answers.answer import Answer
from cdtutor.marking.task import Task
from cdtutor.marking.work import Way, Work
from cdtutor.procedures.analysis import Analysis
from cdtutor.typeset.blocks import Block, Formula, Tabular


class Slip(NamedTuple):
    """What a mistake gives."""

    way: Way
    what: str
    """The words that finish "This is what comes of ..."."""
    analysis: Analysis | None = None
    """The analysis from which later steps go on, if the mistake has changed it."""


class Mistake(NamedTuple):
    """A rule that reworks one step of the learner's own table."""

    id: str
    advice: str
    slips: Callable[[Any, Work], Iterable[Slip]]
    shows_in: tuple[str, ...] = ()
    """Later answers that betray it when its own step is not given."""
    drilled_by: Mapping[str, Any] = {}
    """The options of an exercise that invites it."""


def mistake(
    name: str, advice: str, shows_in: tuple[str, ...] = (), **drilled_by: Any
) -> Callable[[Callable[[Any, Work], Iterable[Slip]]], Mistake]:
    """Make a question's method into one of its known mistakes."""
    return lambda slips: Mistake(name, advice, slips, shows_in, drilled_by)


class Hints(NamedTuple):
    """Those that follow the nudge."""

    formula: list[Block]
    numbers: list[Block]
    answer: list[Block]

    @classmethod
    def of(cls, formula: Statement, numbers: Statement, answer: Statement) -> Hints:
        return cls([Formula.of(formula)], [Formula.of(numbers)], [Formula.of(answer)])


class Question(ABC):
    """Its words are templates for `Task.say`."""

    key: str
    """Its argument in `check`, and the start of its fields' names in Practice."""
    step: int
    title: str
    noun: str
    """As in "your average ranks"."""
    label = ""
    """What a screen reader calls its fields, if not by the title."""
    spoken = ""
    """What it calls the question in "Check ...", if not by the noun."""
    prompt = ""
    """The symbol that stands before its fields."""
    answer_type: type[Answer]
    uses: tuple[Question, ...] = ()
    """The answers that it is worked from directly."""
    nudge: str
    self_check: str
    """How to test an answer without knowing the right one."""
    is_verdict = False
    """Whether it must agree with the learner's own figures, even if it is true without them."""
    waits_for: Question | None = None
    """The answer that its own wording would give away."""

    @cached_property
    def rests_on(self) -> frozenset[Question]:
        """Every answer that it depends on, however indirectly."""
        return frozenset(self.uses).union(*(used.rests_on for used in self.uses))

    def basis(self, analysis: Analysis) -> frozenset[Question]:
        """The same, with any more that it depends on under this analysis's test."""
        return self.rests_on

    @cached_property
    def mistakes(self) -> list[Mistake]:
        found = (part for kind in type(self).__mro__ for part in vars(kind).values())
        return [part for part in found if isinstance(part, Mistake)]

    def why_not_asked(self, analysis: Analysis) -> str | None:
        """Why it has no answer in this analysis, if it has none."""
        return None

    def is_set(self, analysis: Analysis) -> bool:
        """Whether Practice and a printed sheet ask it."""
        return self.why_not_asked(analysis) is None

    def can_be_left(self, has_stopped: bool) -> bool:
        """Whether the work is complete without it, given whether Friedman's test ended it."""
        return False

    def symbol(self, analysis: Analysis) -> str:
        return self.prompt

    def instruction(self, task: Task) -> str:
        """What to do, where the title and the symbol leave it unsaid."""
        return ""

    def labels(self, task: Task) -> dict[str, str]:
        """Its fields in Practice: what follows the key in each one's name, and its label."""
        return self.answer_type.labels(task)

    def read(self, given: Any, task: Task) -> Answer:
        """The answer, or Unreadable."""
        return self.answer_type.read(given, task)

    @abstractmethod
    def ways(self, work: Work) -> Iterator[Way]:
        """What honest work can reach, the usual form first."""

    def costly_ways(self, work: Work) -> Iterator[Way]:
        """Right answers that are tried only when nothing else fits."""
        return iter(())

    def likely_form(self, answer: Any, work: Work) -> str:
        """The form in which later steps take an answer that nothing explains."""
        return ""

    def remarks(self, way: Way, work: Work, is_rounded: bool) -> Iterator[str]:
        """What is said of an answer that is correct, or that follows."""
        return iter(())

    def observation(self, answer: Any, work: Work, cells: tuple[int, ...]) -> str:
        """What can be seen of a wrong answer that no mistake explains."""
        return ""

    def replies(self, answer: Any, work: Work) -> dict[str, str]:
        """A reply to each of its fields that has earned one."""
        return {}

    @abstractmethod
    def hints(self, analysis: Analysis) -> Hints: ...

    def lookup(self, analysis: Analysis) -> tuple[str, Tabular] | None:
        """The printed table that it needs, with its name."""
        return None
