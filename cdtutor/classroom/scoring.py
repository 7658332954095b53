"""One hand-in's answers, marked against the assignment's own sheet and turned into points."""

import json
from typing import NamedTuple

from cdtutor.classroom.assignment import Assignment
from cdtutor.classroom.hand_ins import HandIn
from cdtutor.course.practice.attempt import HINT_LEVELS, LONGEST_ANSWER, Attempt
from cdtutor.errors import InputError
from cdtutor.export.saved import input_fields
from cdtutor.marking.marker import mark
from cdtutor.marking.marks import Mark
from cdtutor.marking.questions import QUESTIONS
from cdtutor.procedures.analysis import Analysis

_BEAR_ON_ANSWERS = ("alpha", "omnibus", "test", "correction", "control", "notation")


class Answered(NamedTuple):
    written: str
    mark: Mark
    hint: str
    """The furthest that was taken."""
    points: float


class Script(NamedTuple):
    """A marked hand-in. A step that was not answered is absent."""

    hand_in: HandIn
    steps: dict[str, Answered]

    @property
    def score(self) -> float:
        return round(sum(step.points for step in self.steps.values()), 6)


def marked(hand_in: HandIn, analysis: Analysis, assignment: Assignment) -> Script:
    """An InputError says that the answers do not fit the sheet."""
    attempt = Attempt(analysis)
    if hand_in.hints is None:
        if max(map(len, hand_in.answers.values()), default=0) > LONGEST_ANSWER:
            raise InputError(f"An answer has more than {LONGEST_ANSWER:,} characters.")
        written = {k: t for k, t in hand_in.answers.items() if _can_be_marked(k, analysis)}
        marks = mark(attempt.task, written)
    else:
        for field, text in hand_in.answers.items():
            attempt.write(field, text)
        for key, level in hand_in.hints.items():
            attempt.take_hint(key, level)
        attempt.check(*attempt.begun)
        marks = attempt.marks
        written = {key: _written(attempt, key) for key in marks}
    steps = {}
    for key, made in marks.items():
        hint = HINT_LEVELS[attempt.hints[key] - 1] if key in attempt.hints else ""
        share = (made.status in ("correct", "follows")) * (1 - assignment.hint_costs.get(hint, 0))
        steps[key] = Answered(
            written[key], made, hint, round(share * assignment.points.get(key, 0), 6)
        )
    return Script(hand_in, steps)


def is_on_the_sheet(hand_in: HandIn, analysis: Analysis) -> bool:
    """Whether the table and the options in the file are the sheet's. A form's row has none."""
    if hand_in.hints is None:
        return True
    own, given = json.loads(json.dumps(input_fields(analysis))), hand_in.exercise
    try:
        return bool(given["table"]["values"] == own["table"]["values"]) and all(
            given["options"][name] == own["options"][name] for name in _BEAR_ON_ANSWERS
        )
    except (TypeError, KeyError):
        return False


def _can_be_marked(key: str, analysis: Analysis) -> bool:
    return QUESTIONS[key].why_not_asked(analysis) is None


def _written(attempt: Attempt, key: str) -> str:
    kind, texts = QUESTIONS[key].answer_type, attempt.texts(key)
    if kind.control == "grid":
        rows = kind.gather(texts, attempt.task)
        return "; ".join(" ".join(cell or "_" for cell in row) for row in rows)
    return kind.as_typed(texts, attempt.labels[key])
