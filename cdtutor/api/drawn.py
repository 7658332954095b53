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
        """Draw the diagram to fill these matplotlib axes, or in a new figure; returns the axes.

        On a dark style the ink is light. No matplotlib setting is changed, and LaTeX is never run.
        """
        from cdtutor.draw import mpl

        look = self._look(highlight, marks, notes)
        return mpl.plot(self._subject, title, ax, look)

    def caption(
        self, *, highlight: Highlight = None, marks: str = "auto", latex: bool = False
    ) -> str:
        """A paper's caption for the diagram. It says all that `notes=False` leaves off.

        Give it the figure's `highlight` and `marks`. `latex` escapes it for LaTeX.
        """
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

        The folder must exist. A file that is replaced keeps its permissions, and a link is
        followed.

        Size. `width_mm` is from 50 to 500, and the text stays at 7 pt or more. A diagram that
        cannot fit 85 mm takes 174 mm, or as much more as it needs. An SVG opens 29% larger on
        screen, so place it at that width. A PDF embeds TrueType fonts. A PNG has 300 dots to the
        inch, or fewer if it would pass 25 million pixels.

        Marks. "auto" turns to dots past 30 bars with breaks, and "bars" keeps bars up to 60 groups.

        Names are shown as typed, never as maths or markup. In CSV, one that opens with =, +, - or @
        gets an apostrophe, so that a spreadsheet does not run it. In PDF and PNG, a script other
        than Latin, Greek or Cyrillic needs an installed font; after adding one, delete
        fontlist-*.json from matplotlib.get_cachedir() and restart. Arabic and Hebrew need
        matplotlib 3.11. In TikZ, scripts other than Latin and Greek need LuaLaTeX or XeLaTeX, and a
        font.

        A report shows at most 1,225 pairs and 20,000 cells, and runs no script. Markdown holds the
        diagram as a data: image; where a site blocks those, save an .svg and link to that.
        """
        look = self._look(highlight, marks, notes)
        return export.save(self._subject, path, title, width_mm, look)

    def _look(self, highlight: Highlight, marks: str, notes: bool) -> Look:
        first, *_ = by_measure(self._subject).values()
        return checked_look(first.methods, highlight, marks, notes)
