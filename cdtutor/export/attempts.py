"""Practice work as versioned JSON: the exercise and what the learner did, but no result."""

import json
from typing import Any

from cdtutor.course.practice.attempt import Attempt
from cdtutor.errors import InputError, shown
from cdtutor.export import saved
from cdtutor.export.stored import parsed
from cdtutor.procedures.analysis import Analysis

FORMAT = "cdtutor-practice"
VERSION = 1


def exercise_fields(analysis: Analysis) -> dict[str, Any]:
    """A saved comparison, less its results."""
    return saved.input_fields(analysis)


def work_fields(attempt: Attempt, exercise: dict[str, Any]) -> dict[str, Any]:
    """Marks are not stored: they are worked out again on opening."""
    return {
        "format": FORMAT,
        "version": VERSION,
        "exercise": exercise,
        "answers": attempt.typed,
        "checked": list(attempt.marks),
        "stale": sorted(attempt.stale),
        "hints": attempt.hints,
    }


def load(content: bytes) -> Attempt:
    """The whole of the work, or an InputError."""
    work = parsed(content, FORMAT, VERSION, "This is not work that was saved from Practice.")
    try:
        attempt = Attempt(saved.load(json.dumps(_part(work, "exercise", dict)).encode()))
        for field, text in _part(work, "answers", dict).items():
            if not isinstance(text, str):
                raise InputError(f"The answer in {shown(field)} is {shown(text)}, not text.")
            attempt.write(field, text)
        for key, level in _part(work, "hints", dict).items():
            attempt.take_hint(key, level)
        attempt.check(*_part(work, "checked", list))
        stale = _part(work, "stale", list)
        attempt.stale = {key for key in attempt.asked if key in stale and key not in attempt.marks}
    except InputError as error:
        raise InputError(f"This saved work cannot be opened. {error}") from None
    return attempt


def _part(work: dict[str, Any], name: str, kind: type) -> Any:
    if not isinstance(work.get(name), kind):
        raise InputError(f'Its "{name}" part is missing or damaged.')
    return work[name]
