"""Who is in the class, and which of them a name stands for."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from cdtutor.classroom.records import OVERFLOW, TOO_MANY_CELLS, read_records
from cdtutor.data.names import LONGEST_NAME, clean_name
from cdtutor.errors import InputError, shown
from cdtutor.reading.sources import load

MOST_STUDENTS = 2000

WHO = (
    dict.fromkeys(("id", "studentid", "idnumber", "studentnumber"), "id")
    | dict.fromkeys(("name", "fullname", "studentname"), "name")
    | dict.fromkeys(("firstname", "givenname"), "first name")
    | dict.fromkeys(("lastname", "surname", "familyname"), "last name")
)
"""The column for each heading that says who a row is about."""


class Student(NamedTuple):
    """Without a roster, the id is the sheet's number and the name is empty."""

    id: str
    name: str = ""

    def __str__(self) -> str:
        return f"{self.name} ({self.id})" if self.name else f"No. {self.id}"


def read_roster(path: str) -> list[Student]:
    content, name = load(path)
    try:
        records = read_records(content, name, WHO, _has_id_and_name)
        if records is None:
            raise InputError('It needs a column headed "id" and one headed "name".')
        return checked_class({f"Row {n}": _student(n, row) for n, row in records.rows.items()})
    except InputError as error:
        raise InputError(f"The roster {shown(name, 200)} cannot be used. {error}") from None


def name_in(record: dict[str, str]) -> str:
    parts = (record.get(part, "") for part in ("first name", "last name"))
    return clean_name(record.get("name") or " ".join(parts))


def checked_class(students: dict[str, Student]) -> list[Student]:
    """Each student is given under the place at which a message should point."""
    if not 1 <= len(students) <= MOST_STUDENTS:
        raise InputError(f"It has {len(students):,} students; a class has 1 to {MOST_STUDENTS:,}.")
    first: dict[str, str] = {}
    for place, student in students.items():
        if not student.id:
            raise InputError(f"{place} has no id.")
        if max(map(len, student)) > LONGEST_NAME:
            raise InputError(f"{place} has a name or an id of over {LONGEST_NAME} characters.")
        if (earlier := first.setdefault(student.id, place)) != place:
            raise InputError(f"{earlier} and {place.lower()} have the same id, {student.id!r}.")
    return list(students.values())


class Register:
    """Finds students by name, whatever its case, accents and order."""

    def __init__(self, students: Iterable[Student]) -> None:
        self._by_name: dict[str, set[Student]] = defaultdict(set)
        self._by_id: dict[str, set[Student]] = defaultdict(set)
        for student in students:
            words = _words(student.name)
            self._by_id[_without_zeros(student.id)].add(student)
            for turn in range(len(words)):
                self._by_name["".join(words[turn:] + words[:turn])].add(student)

    def called(self, text: str) -> set[Student]:
        """Those whose name or id this is."""
        by_id = self._by_id.get(_without_zeros(text), set())
        by_name = self._by_name.get("".join(_words(text)), set())
        return {student for student in by_id if student.id == text} or by_id | by_name

    def in_path(self, path: str) -> set[Student]:
        """Those named by the first part that names any, as in Ada Lovelace_17_assignsubmission/.

        A platform's own numbers look like ids, and one word may be anything, so neither counts.
        """
        for part in re.split(r"[/\\_]|\.\w+$", path):
            named = self._by_name.get("".join(_words(part)), set())
            if found := {student for student in named if len(_words(student.name)) > 1}:
                return found
        return set()


def _has_id_and_name(columns: set[str]) -> bool:
    return "id" in columns and len(columns) > 1


def _student(number: int, record: dict[str, str]) -> Student:
    if OVERFLOW in record:
        raise InputError(f"Look at row {number}. {TOO_MANY_CELLS}")
    return Student(clean_name(record["id"]), name_in(record))


def _words(name: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", name.casefold())
    return re.findall(r"[^\W_]+", "".join(c for c in letters if not unicodedata.combining(c)))


def _without_zeros(text: str) -> str:
    """A form or a spreadsheet may have made 42 of 0042."""
    return text.casefold().lstrip("0") or text
