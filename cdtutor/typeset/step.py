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
    rule: Formula
    working: tuple[Block, ...]
    result: str
    asides: tuple[str, ...] = ()
    """What the arithmetic rests on, and where it goes wrong."""

    @property
    def formula(self) -> str:
        """The rule, as LaTeX."""
        return self.rule.latex

    def blocks(self) -> list[Block]:
        return [Heading(f"{self.number}. {self.title}"), *self.body()]

    def body(self) -> list[Block]:
        """Everything under the heading."""
        return [
            Paragraph(self.why),
            self.rule,
            *self.working,
            Paragraph(self.result, "result"),
            *(Paragraph(text, "aside") for text in self.asides),
        ]


class Steps(Shown, tuple[Step, ...]):
    """The steps in order."""

    def blocks(self) -> list[Block]:
        return [block for step in self for block in step.blocks()]
