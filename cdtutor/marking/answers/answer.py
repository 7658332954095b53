"""What every kind of answer provides."""

from dataclasses import dataclass
from typing import Any, ClassVar, Literal

from cdtutor.marking.task import Task

Control = Literal["grid", "cells", "number", "line", "either", "ticks", "sentences"]
"""How Practice draws a question's fields."""

LONGEST_TEXT = 200_000


class Unreadable(ValueError):
    """An answer that cannot be read. That is not a wrong answer."""


@dataclass(frozen=True)
class Answer:
    """As it stands, an answer that either is a value or is not."""

    value: Any

    control: ClassVar[Control] = "number"
    is_numeric: ClassVar[bool] = False
    has_cells: ClassVar[bool] = False
    supports_later_work: ClassVar[bool] = True
    """Whether it does so even when it is too coarse to be marked."""

    @classmethod
    def read(cls, given: Any, task: Task) -> "Answer":
        raise NotImplementedError

    @classmethod
    def labels(cls, task: Task) -> dict[str, str]:
        """Its fields in Practice: what follows the key in each one's name, and its label."""
        return {"": ""}

    @classmethod
    def gather(cls, typed: dict[str, str], task: Task) -> Any:
        """The text of those fields, as `read` takes it."""
        return typed[""]

    @classmethod
    def as_typed(cls, typed: dict[str, str], labels: dict[str, str]) -> str:
        """The fields that are filled, in a line."""
        ticks = cls.control in ("ticks", "sentences")
        return "; ".join(
            labels[field] if ticks else f"{labels[field]} {text}".strip()
            for field, text in typed.items()
            if text
        )

    def is_(self, value: Any) -> bool:
        """Whether it is this value, to as many digits as the step needs."""
        return bool(self.value == value)

    def betrays(self, value: Any) -> bool:
        """Whether it agrees with a mistake's value closely enough to name the mistake."""
        return self.is_(value)

    def is_near(self, value: Any) -> bool:
        """Whether rounding along the way could turn this value into it."""
        return True

    def held(self, value: Any) -> Any:
        """Of a value that it agrees with, what the learner's calculator can have held."""
        return value

    @property
    def remark(self) -> str:
        """On how it was written."""
        return ""

    # Answers that can have too few digits

    @property
    def is_short(self) -> bool:
        """Whether it has fewer digits than the step needs."""
        return False

    @property
    def is_vague(self) -> bool:
        """Whether it has too few to be credited, even where no mistake would give it."""
        return False

    def rounds_from(self, value: Any) -> bool:
        """Whether it is this value to the digits given, however few."""
        return self.is_(value)

    def is_whole_of(self, value: Any) -> bool:
        """Whether it is likelier to be this value in full than another one rounded."""
        return False

    def too_coarse(self) -> str:
        return "That is too coarse to tell right from wrong. Give at least two decimals."

    # Answers that have cells

    @property
    def blanks(self) -> int:
        return 0

    def misses(self, value: Any) -> set[int]:
        """The cells that are not this value's."""
        return set()

    def completed(self, value: Any) -> Any:
        """With its blanks filled from this value; None if they cannot be."""
        return self.value
