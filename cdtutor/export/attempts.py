"""Practice work as versioned JSON: the exercise and what the learner did, but no result."""

import json
from typing import Any, NamedTuple

from cdtutor.course.practice.attempt import Attempt
from cdtutor.errors import InputError, shown
from cdtutor.export import saved
from cdtutor.export.stored import parsed

FORMAT = "cdtutor-practice"
VERSION = 2


class Kept(NamedTuple):
    attempt: Attempt | None
    """Absent while the table is still being typed."""
    entry: dict[str, str] | None = None
    """The form, if the learner typed the table in."""


def work_fields(kept: Kept, exercise: dict[str, Any] | None) -> dict[str, Any]:
    """Marks are not stored: they are worked out again on opening."""
    attempt = kept.attempt
    return {
        "format": FORMAT,
        "version": VERSION,
        "sheet": attempt.sheet if attempt else "",
        "student": attempt.student if attempt else "",
        "entry": kept.entry,
        "exercise": exercise,
        "answers": attempt.typed if attempt else {},
        "checked": list(attempt.marks) if attempt else [],
        "stale": sorted(attempt.stale) if attempt else [],
        "hints": attempt.hints if attempt else {},
        "mistakes": attempt.mistakes if attempt else [],
    }


def load(content: bytes) -> Kept:
    """The whole of the work, or an InputError."""
    work = parsed(content, FORMAT, VERSION, "This is not work that was saved from Practice.")
    try:
        entry = None if work.get("entry") is None else texts(work, "entry")
        is_unset = entry is not None and work.get("exercise") is None
        return Kept(None if is_unset else _attempt(work), entry)
    except InputError as error:
        raise InputError(f"This saved work cannot be opened. {error}") from None


def _attempt(work: dict[str, Any]) -> Attempt:
    analysis = saved.load(json.dumps(_part(work, "exercise", dict)).encode())
    sheet, student = (
        _part(work, name, str) if name in work else "" for name in ("sheet", "student")
    )
    attempt = Attempt(analysis, sheet)
    attempt.sign(student)
    is_first_version = work["version"] == 1
    for field, text in texts(work, "answers").items():
        attempt.write(_among_all_rows(field, attempt) if is_first_version else field, text)
    for key, level in _part(work, "hints", dict).items():
        attempt.take_hint(key, level)
    attempt.check(*_part(work, "checked", list))
    stale = _part(work, "stale", list)
    attempt.stale = {key for key in attempt.asked if key in stale and key not in attempt.marks}
    if not is_first_version:
        attempt.mistakes = [name for name in _part(work, "mistakes", list) if isinstance(name, str)]
    return attempt


def _among_all_rows(field: str, attempt: Attempt) -> str:
    """Version 1 showed a table without its copies, and numbered its rows of ranks so."""
    key, *place = field.split(".")
    sample = attempt.analysis.sample
    if key == "ranks" and len(place) == 2 and sample and attempt.task.dataset_of_row:
        rows = {str(dataset): row for dataset, row in enumerate(sample.rows.tolist())}
        return f"{key}.{rows.get(place[0], place[0])}.{place[1]}"
    return field


def texts(work: dict[str, Any], name: str) -> dict[str, str]:
    texts: dict[str, Any] = _part(work, name, dict)
    for field, text in texts.items():
        if not isinstance(text, str):
            raise InputError(f"What is in {shown(field)} is {shown(text)}, not text.")
    return texts


def _part(work: dict[str, Any], name: str, kind: type) -> Any:
    if not isinstance(work.get(name), kind):
        raise InputError(f'Its "{name}" part is missing or damaged.')
    return work[name]
