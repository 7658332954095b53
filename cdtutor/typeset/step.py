"""One step of the working."""

from dataclasses import dataclass

from cdtutor.typeset.blocks import Block, Formula, Heading, Paragraph
from cdtutor.typeset.shown import Shown


@dataclass(frozen=True, repr=False)
class Step(Shown):
    """A formula, the same with this table's numbers put in, the result, and why."""

    number: int
    title: str
    why: str
    formula: str
    """LaTeX."""
    working: tuple[Block, ...]
    result: str
    asides: tuple[str, ...] = ()
    """What the arithmetic rests on, and where it goes wrong."""

    def blocks(self) -> list[Block]:
        return [Heading(f"{self.number}. {self.title}"), *self.body()]

    def body(self) -> list[Block]:
        """Everything under the heading."""
        return [
            Paragraph(self.why),
            Formula(self.formula),
            *self.working,
            Paragraph(self.result, "result"),
            *(Paragraph(text, "aside") for text in self.asides),
        ]


class Steps(Shown, tuple[Step, ...]):
    """The steps in order."""

    def blocks(self) -> list[Block]:
        return [block for step in self for block in step.blocks()]


def terms(items: list[str], most: int = 6) -> str:
    """A sum in LaTeX, with its middle left out if it is long."""
    return " + ".join(items if len(items) <= most else [*items[: most - 2], r"\cdots", items[-1]])
