"""Whether the null hypothesis is rejected."""

import re
from typing import Any
from unicodedata import normalize

from cdtutor.errors import shown
from cdtutor.marking.answers.answer import Answer, Unreadable
from cdtutor.marking.task import Task

_YES = re.compile(r"y|yes|true|significant|reject(ed)?( .*)?")
_NO = re.compile(
    r"n|no|false|not significant|retain(ed)?( .*)?|"
    r"(not|do not|don['’]t|cannot|fail(ed)? to) reject(ed)?( .*)?"
)


class Rejection(Answer):
    control = "either"

    @classmethod
    def read(cls, given: Any, task: Task) -> "Rejection":
        words = " ".join(normalize("NFKC", str(given)).lower().split()).rstrip(".")
        if _YES.fullmatch(words) or _NO.fullmatch(words):
            return cls(bool(_YES.fullmatch(words)))
        raise Unreadable(f'{shown(given)} cannot be read. Write "reject" or "do not reject".')

    def is_near(self, value: Any) -> bool:
        return False
