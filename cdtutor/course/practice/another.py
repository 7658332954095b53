"""Another exercise like one just worked, which invites the mistakes that were made in it."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any
from zlib import crc32

from cdtutor.course.exercises import exercise
from cdtutor.errors import InputError
from cdtutor.marking.question import Mistake, Question
from cdtutor.marking.questions import QUESTIONS
from cdtutor.marking.task import Task
from cdtutor.marking.work import Work
from cdtutor.procedures.analysis import Analysis, analyse
from cdtutor.procedures.options import Options

_TRIES = 8
_MOST_METHODS, _MOST_DATASETS = 6, 12
_WIDE_GAPS_FROM = 5  # With fewer methods, a gap seldom passes the CD unless Friedman rejects.


def another_like(last: Analysis, mistakes: list[str]) -> Analysis:
    """Of the same size, direction, test and words. Where mistakes conflict, the latest counts."""
    made = [
        (question, mistake)
        for name in mistakes
        for question in QUESTIONS.values()
        for mistake in question.mistakes
        if mistake.id == name
    ]
    wanted: dict[str, Any] = {"ties": last.friedman.tie_factor < 1, "outcome": "difference"}
    for _, mistake in made:
        wanted |= mistake.drilled_by
    k = min(max(last.k, _WIDE_GAPS_FROM if wanted["outcome"] == "wide-gap" else 3), _MOST_METHODS)
    wanted |= {"k": k, "n": min(max(last.n, k + 3), _MOST_DATASETS)}
    best, most = None, -1
    for candidate in _candidates(last, wanted):
        invited = sum(_invites(candidate, question, mistake) for question, mistake in made)
        if invited > most:
            best, most = candidate, invited
        if most == len(made):
            break
    if best is None:
        raise InputError("No fair exercise like this one was found.")
    return best


def _candidates(last: Analysis, wanted: dict[str, Any]) -> Iterator[Analysis]:
    kept = {
        name: getattr(last.options, name) for name in ("test", "correction", "notation", "nouns")
    }
    options = Options(**kept, control=None if last.control is None else "A")
    nouns = None if last.nouns == Options.nouns else last.nouns
    values = last.sample.values if last.sample else last.totals
    for attempt in range(_TRIES):
        seed = f"another/{crc32(repr(values.tolist()).encode())}/{attempt}"
        with suppress(InputError):
            table = exercise(seed, lower_better=last.reading == "lower", nouns=nouns, **wanted)
            yield analyse(table, options)


def _invites(analysis: Analysis, question: Question, mistake: Mistake) -> bool:
    """Vetting sees to it that a slip in a figure shows. One in a verdict may change nothing."""
    if not question.is_set(analysis) or question.step < QUESTIONS["significant"].step:
        return True
    work = Work(Task(analysis), analysis)
    right = [way.value for way in question.ways(work)]
    return any(slip.way.value not in right for slip in mistake.slips(question, work))
