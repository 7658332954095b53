"""What the answers have in common: sentences, a picture, and the working."""

from abc import abstractmethod
from os import PathLike
from pathlib import Path

from cdtutor import export
from cdtutor.draw.shapes import Diagram
from cdtutor.draw.svg import to_svg
from cdtutor.errors import InputError
from cdtutor.procedures.analysis import Analysis
from cdtutor.typeset.blocks import Block, Paragraph
from cdtutor.typeset.html import styled, to_html
from cdtutor.typeset.shown import Shown
from cdtutor.typeset.step import Steps


class Followup(Shown):
    @property
    @abstractmethod
    def summary(self) -> str:
        """What was found."""

    @property
    @abstractmethod
    def caution(self) -> str:
        """What it does and does not mean."""

    @property
    @abstractmethod
    def steps(self) -> Steps:
        """The working."""

    @abstractmethod
    def picture(self) -> Diagram: ...

    def blocks(self) -> list[Block]:
        return [Paragraph(self.summary), Paragraph(self.caution, "aside")]

    def to_svg(self) -> str:
        """The picture."""
        return to_svg(self.picture())

    def save(self, path: str | PathLike[str]) -> Path:
        """Write the picture as .svg, .png, .pdf or .tex."""
        suffix = export.suffix_of(path, (".svg", ".png", ".pdf", ".tex"))
        return export.write_file(path, export.drawn(self.picture(), suffix))

    def _repr_html_(self) -> str:
        found, caution = Followup.blocks(self)
        return styled(
            f"{to_html([found])}{self.to_svg()}{to_html([caution])}"
            f"<details><summary>Show the working</summary>{to_html(self.steps.blocks())}</details>"
        )


def require_rows(analysis: Analysis, what: str) -> None:
    if analysis.sample is None:
        raise InputError(f"{what} needs the rows, and average ranks do not give them.")
