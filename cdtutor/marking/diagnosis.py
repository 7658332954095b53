"""Finding the known mistakes that give an answer."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from cdtutor.marking.answers.answer import Answer
from cdtutor.marking.pencil import HONEST
from cdtutor.marking.question import Mistake, Question, Slip
from cdtutor.marking.questions import QUESTIONS
from cdtutor.marking.task import Task
from cdtutor.marking.work import Work
from cdtutor.typeset.nouns import capitalised

# A mistake in a step that was not given is a guess, and each rounding is a chance of a false one.
_COMMONEST = (3,)


Agrees = Callable[[Any], bool]


class Finding(NamedTuple):
    mistake: Mistake
    slip: Slip


def diagnose(question: Question, work: Work, answer: Answer, agrees: Agrees) -> list[Finding]:
    """Each mistake that gives the answer; or, if none does exactly, each that does by rounding."""
    findings: dict[str, Finding] = {}
    near = []
    for owner, mistake in _suspects(question, work):
        slips = list(_slips(owner, mistake, question, work))
        if slip := next((slip for slip in slips if agrees(slip.way.value)), None):
            findings.setdefault(mistake.id, Finding(mistake, slip))
        elif not findings and any(answer.is_near(slip.way.value) for slip in slips):
            near.append((owner, mistake))
    for owner, mistake in () if findings else near:
        rounded = work.rounding(HONEST if owner is question else _COMMONEST)
        for slip in _slips(owner, mistake, question, rounded):
            if agrees(slip.way.value):
                findings.setdefault(mistake.id, Finding(mistake, slip))
                break
    return list(findings.values())


def in_words(findings: list[Finding], task: Task) -> str:
    """What happened, and what to try."""
    told = [(slip.what, task.say(mistake.advice)) for mistake, slip in findings]
    if len(told) == 1:
        return "This is what comes of {}. {}".format(*told[0])
    options = (f"({i}) {capitalised(what)}. {advice}" for i, (what, advice) in enumerate(told, 1))
    return f"More than one slip fits. {' '.join(options)}"


def _suspects(question: Question, work: Work) -> Iterator[tuple[Question, Mistake]]:
    """The step's own mistakes, and those of earlier steps that no given answer has shown."""
    shown = question.rests_on.intersection(work.given)
    for owner in QUESTIONS.values():
        if owner is question:
            yield from ((owner, mistake) for mistake in owner.mistakes)
        elif owner in question.rests_on and not owner.why_not_asked(work.analysis):
            hidden = [mistake for mistake in owner.mistakes if question.key in mistake.shows_in]
            if hidden and not any(owner is later or owner in later.rests_on for later in shown):
                yield from ((owner, mistake) for mistake in hidden)


def _slips(owner: Question, mistake: Mistake, question: Question, work: Work) -> Iterator[Slip]:
    for slip in mistake.slips(owner, work):
        if owner is question:
            yield slip
        else:
            for way in question.ways(work.giving(owner, [slip.way])):
                yield Slip(way, slip.what)
