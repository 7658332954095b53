"""Objects that show themselves: as HTML in a notebook, and as text in a terminal."""

from abc import ABC, abstractmethod
from typing import Protocol

from cdtutor.typeset.blocks import Block
from cdtutor.typeset.html import styled, to_html
from cdtutor.typeset.text import to_text


class _Printer(Protocol):
    def text(self, text: str) -> None: ...


class Shown(ABC):
    @abstractmethod
    def blocks(self) -> list[Block]:
        """The content, in reading order."""

    def __repr__(self) -> str:
        return to_text(self.blocks())

    def _repr_html_(self) -> str:
        return styled(to_html(self.blocks()))

    def _repr_pretty_(self, printer: _Printer, cycle: bool) -> None:
        # IPython would otherwise prefer its own form for subclasses of tuple and list.
        printer.text(repr(self))
