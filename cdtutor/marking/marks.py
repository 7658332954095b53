"""What `check` gives back."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal

from cdtutor.typeset.blocks import Block, Heading, Paragraph
from cdtutor.typeset.shown import Shown

Status = Literal["correct", "follows", "wrong", "invalid"]

VERDICTS: dict[Status, str] = {
    "correct": "✓ correct",
    "follows": "→ follows",
    "wrong": "✗ wrong",
    "invalid": "? not marked",
}


@dataclass(frozen=True, repr=False)
class Mark(Shown):
    """One answer's mark. Its feedback never gives the right answer away."""

    key: str
    title: str
    status: Status
    comment: str
    """The feedback, less the word that only repeats a verdict of correct."""
    mistakes: list[str] = field(default_factory=list)
    """The ids of the mistakes that give this answer."""
    form: str = ""
    """Where books differ, the form that the answer was taken in."""
    cells: tuple[int, ...] = ()
    """In a row or a table, the wrong cells, counted along the rows from 0."""
    replies: dict[str, str] = field(default_factory=dict)
    """For a choice among sentences, what is said of each."""

    @property
    def feedback(self) -> str:
        return f"Correct. {self.comment}".strip() if self.status == "correct" else self.comment

    def blocks(self) -> list[Block]:
        heading = Heading(f"{self.title}: {VERDICTS[self.status]}", 4)
        replies = (Paragraph(f"{name}: {reply}", "aside") for name, reply in self.replies.items())
        return [heading, Paragraph(self.feedback), *replies]


class Marks(Shown, Mapping[str, Mark]):
    """{answer's name: mark}, in the order of the working."""

    def __init__(self, marks: Mapping[str, Mark], context: str, needed: Iterable[str]) -> None:
        self._marks = dict(marks)
        self._context = context
        self.unanswered = [key for key in needed if key not in marks]
        """The steps that whole work needs, and that have no mark."""

    def __getitem__(self, key: str) -> Mark:
        return self._marks[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._marks)

    def __len__(self) -> int:
        return len(self._marks)

    @property
    def correct(self) -> bool:
        """Whether every answer that was given is correct, however few they are."""
        return all(mark.status == "correct" for mark in self.values())

    @property
    def complete(self) -> bool:
        """Whether the whole of the work is there, and is correct."""
        return self.correct and not self.unanswered

    @property
    def summary(self) -> str:
        """As "2 correct, 1 wrong, 3 that follow from earlier answers"."""
        counts = Counter(mark.status for mark in self.values())
        follow = f"that follow{'s' * (counts['follows'] == 1)} from earlier answers"
        words: dict[Status, str] = {
            "correct": "correct", "wrong": "wrong", "follows": follow, "invalid": "not marked"
        }  # fmt: skip
        return ", ".join(f"{counts[status]} {w}" for status, w in words.items() if counts[status])

    def blocks(self) -> list[Block]:
        return [
            Paragraph(self._context, "aside"),
            Paragraph(f"{self.summary}.", "result"),
            *(block for mark in self.values() for block in mark.blocks()),
        ]
