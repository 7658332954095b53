"""The diagram and the report of a result, be it of one measure or of several."""

from abc import abstractmethod
from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from cdtutor import export
from cdtutor.draw.diagram import Subject, by_measure, caption_of, for_paper
from cdtutor.draw.look import Look, checked_look
from cdtutor.draw.svg import to_svg
from cdtutor.typeset.shown import Shown
from cdtutor.typeset.tex import escape

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Highlight = str | Iterable[str] | None


class Drawn(Shown):
    @property
    @abstractmethod
    def _subject(self) -> Subject: ...

    def to_svg(
        self,
        title: str | None = None,
        *,
        width_mm: float | None = None,
        highlight: Highlight = None,
        marks: str = "auto",
        notes: bool = True,
    ) -> str:
        """The critical-difference diagram, as `save` writes it."""
        look = self._look(highlight, marks, notes)
        return to_svg(for_paper(self._subject, title, width_mm, look))

    def plot(
        self,
        ax: "Axes | None" = None,
        title: str | None = None,
        *,
        highlight: Highlight = None,
        marks: str = "auto",
        notes: bool = True,
    ) -> "Axes":
        """Draw the diagram to fill these matplotlib axes, or in a new figure; returns the axes."""
        from cdtutor.draw import mpl

        look = self._look(highlight, marks, notes)
        return mpl.plot(self._subject, title, ax, look)

    def caption(
        self, *, highlight: Highlight = None, marks: str = "auto", latex: bool = False
    ) -> str:
        """A paper's caption for the diagram. It says all that `notes=False` leaves off."""
        look = self._look(highlight, marks, False)
        text = caption_of(self._subject, look)
        return escape(text) if latex else text

    def save(
        self,
        path: str | PathLike[str],
        title: str | None = None,
        *,
        width_mm: float | None = None,
        highlight: Highlight = None,
        marks: str = "auto",
        notes: bool = True,
    ) -> Path:
        """Write the format that the suffix names. If that fails, an existing file is left intact.

        .svg .png .pdf .tex: the diagram, 85 mm wide unless it needs more or `width_mm` is given.
        .md .html: a report.
        For one measure, .json: all that `compare` needs to reopen it, and .csv: the table.

        highlight: a method, or several, to set in bold.
        marks: draw the groups as "bars" or as "dots"; "auto" takes bars where they can be read.
        notes: False leaves off the test, α and the other notes, for `caption()` to give instead.
        """
        look = self._look(highlight, marks, notes)
        return export.save(self._subject, path, title, width_mm, look)

    def _look(self, highlight: Highlight, marks: str, notes: bool) -> Look:
        first, *_ = by_measure(self._subject).values()
        return checked_look(first.methods, highlight, marks, notes)
