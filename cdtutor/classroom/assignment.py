"""assignment.json: who has which sheet, and what each step is worth."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from cdtutor.api.comparison import analysis_of
from cdtutor.classroom.roster import Student, checked_class
from cdtutor.course.exercises import exercise
from cdtutor.course.exercises.codes import WITH_TABLE, bare, read_code
from cdtutor.course.practice.attempt import HINT_LEVELS
from cdtutor.data.names import clean_name
from cdtutor.errors import InputError, listed, real_number, shown
from cdtutor.export import stored
from cdtutor.marking.questions import steps_on_paper
from cdtutor.procedures.analysis import Analysis
from cdtutor.reading.sources import load

FORMAT = "cdtutor-assignment"
VERSION = 1

HINT_COSTS = dict(zip(HINT_LEVELS, (0, 0.25, 0.5, 1), strict=True))

_MOST_POINTS = 1000


@dataclass(frozen=True)
class Assignment:
    title: str
    sheets: Mapping[Student, str]
    """Each student's code."""
    table: str = ""
    """The instructor's own table, packed, if the sheets are set on one."""
    points: Mapping[str, float] = field(default_factory=dict)
    """For each step that is graded, in the order of the working."""
    hint_costs: Mapping[str, float] = field(default_factory=HINT_COSTS.copy)
    """The share of a step's points that is lost, by the furthest hint taken."""

    @property
    def out_of(self) -> float:
        return round(sum(self.points.values()), 6)

    def opener(self, student: Student) -> str:
        """The text from which `exercise` gives this student's table."""
        return self.sheets[student] + (self.table and WITH_TABLE + self.table)

    def analysis(self, student: Student) -> Analysis:
        return analysis_of(exercise(self.opener(student)))


def dump(assignment: Assignment) -> bytes:
    students = [{**who._asdict(), "sheet": code} for who, code in assignment.sheets.items()]
    fields = {
        "format": FORMAT,
        "version": VERSION,
        "title": assignment.title,
        "points": dict(assignment.points),
        "hint_costs": dict(assignment.hint_costs),
        "table": assignment.table,
        "students": students,
    }
    return f"{stored.as_lines(fields)}\n".encode()


def read_assignment(path: str) -> Assignment:
    content, name = load(path)
    stranger = "It is not the assignment.json that cdtutor worksheet writes."
    try:
        return _assignment(stored.parsed(content, FORMAT, VERSION, stranger))
    except InputError as error:
        raise InputError(f"The assignment {shown(name, 200)} cannot be used. {error}") from None


def _assignment(saved: dict[str, Any]) -> Assignment:
    entries = stored.items(saved, "students", dict)
    texts = [
        [clean_name(stored.field(entry, name, str)) for name in ("id", "name", "sheet")]
        for entry in entries
    ]
    students = checked_class({f"Student {i}": Student(*t[:2]) for i, t in enumerate(texts, 1)})
    sheets = {student: code for student, (*_, code) in zip(students, texts, strict=True)}
    owners: dict[str, Student] = {}
    for student, code in sheets.items():
        if read_code(code) is None:
            raise InputError(f"The sheet of {student}, {shown(code)}, is not a sheet's code.")
        if (owner := owners.setdefault(bare(code), student)) != student:
            raise InputError(f"{owner} and {student} have the same sheet.")
    title, table = clean_name(stored.field(saved, "title", str)), stored.field(saved, "table", str)
    steps = steps_on_paper(Assignment(title, sheets, table).analysis(students[0]))
    points = _amounts(saved, "points", steps, _MOST_POINTS)
    if not any(points.values()):
        raise InputError('No step in "points" is worth anything.')
    costs = _amounts(saved, "hint_costs", list(HINT_LEVELS), 1)
    return Assignment(title, sheets, table, points, HINT_COSTS | costs)


def _amounts(saved: dict[str, Any], name: str, known: list[str], most: float) -> dict[str, float]:
    given = stored.field(saved, name, dict)
    for key, amount in given.items():
        if key not in known:
            raise InputError(f'"{name}" takes {listed(known, 20)}, not {shown(key)}.')
        is_huge = isinstance(amount, int) and abs(amount) > most  # Too large for a float, perhaps.
        if is_huge or not 0 <= real_number(f'"{key}" in "{name}"', amount) <= most:
            raise InputError(f'"{key}" in "{name}" must be from 0 to {most}, not {shown(amount)}.')
    return {key: given[key] for key in known if key in given}
