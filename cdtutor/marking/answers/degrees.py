"""Degrees of freedom: one number for χ², or two for F."""

import re
from typing import Any

from cdtutor.data.table import is_row
from cdtutor.marking.answers.answer import Answer, Unreadable
from cdtutor.marking.answers.typed_numbers import read_number
from cdtutor.marking.task import Task


class Degrees(Answer):
    @classmethod
    def read(cls, given: Any, task: Task) -> "Degrees":
        if isinstance(given, str):
            given = re.split(r"\s*(?:[,;]|and)\s*", given.strip("()[] "), maxsplit=2)
        parts = list(given) if is_row(given) else [given]
        if not 1 <= len(parts) <= 2:
            raise Unreadable("Give one number for χ², or two for F.")
        return cls(tuple(read_number(part).value for part in parts))

    def is_near(self, value: Any) -> bool:
        return False
