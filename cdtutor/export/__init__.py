"""A result as a file: a figure, a report, the table, or JSON that `compare` reopens."""

import warnings
from importlib.util import find_spec
from os import PathLike
from pathlib import Path

from cdtutor.draw.diagram import Subject, by_measure, for_paper
from cdtutor.draw.look import USUAL, Look
from cdtutor.draw.shapes import Diagram
from cdtutor.draw.svg import to_svg
from cdtutor.draw.tikz import FOREIGN_NAMES, to_tikz_file
from cdtutor.errors import InputError, listed, one_of, shown
from cdtutor.export import saved
from cdtutor.export.files import checked_path, write_file
from cdtutor.export.pages import html_page, html_report, markdown_report
from cdtutor.export.spreadsheet import to_csv
from cdtutor.procedures.analysis import Analysis
from cdtutor.typeset.tex import beyond_pdflatex

__all__ = [
    "SUFFIXES",
    "can_write",
    "caveat",
    "html_page",
    "render",
    "save",
    "suffix_of",
    "write_file",
]

SUFFIXES = (".svg", ".png", ".pdf", ".tex", ".md", ".html", ".json", ".csv")
_FROM_MATPLOTLIB = (".png", ".pdf")


def can_write(suffix: str) -> bool:
    """Python in a browser has no matplotlib."""
    return suffix not in _FROM_MATPLOTLIB or find_spec("matplotlib") is not None


def render(
    subject: Subject,
    suffix: str,
    title: str | None = None,
    width_mm: float | None = None,
    look: Look = USUAL,
) -> bytes:
    """The content of a file with this suffix."""
    if one_of("The format", suffix, SUFFIXES) in (".json", ".csv"):
        if title is not None or width_mm is not None or look != USUAL:
            raise InputError(
                f"A {suffix} file holds no diagram, so it takes no title or width, and nothing "
                "else that shapes one."
            )
        if not isinstance(subject, Analysis):
            raise InputError(f"A {suffix} file holds one measure. Save each comparison by itself.")
        return saved.dump(subject) if suffix == ".json" else to_csv(subject)
    if suffix in (".md", ".html"):
        write_report = markdown_report if suffix == ".md" else html_report
        return write_report(subject, title, width_mm, look).encode(errors="replace")
    return drawn(for_paper(subject, title, width_mm, look), suffix)


def drawn(diagram: Diagram, suffix: str) -> bytes:
    """A picture as an .svg, .png, .pdf or .tex file."""
    if suffix in (".svg", ".tex"):
        return (to_svg if suffix == ".svg" else to_tikz_file)(diagram).encode()
    if not can_write(suffix):
        raise InputError(
            f"A {suffix} file needs matplotlib, which does not run in a browser. Save an .svg "
            "file, or use the tutor's Export menu."
        )
    from cdtutor.draw import mpl

    return mpl.to_file(diagram, suffix)


def suffix_of(path: str | PathLike[str], allowed: tuple[str, ...] = SUFFIXES) -> str:
    """The format that a file's name asks for."""
    file = checked_path(path)
    return one_of(f"The suffix of {shown(file.name)}", file.suffix.lower(), allowed)


def save(
    subject: Subject,
    path: str | PathLike[str],
    title: str | None = None,
    width_mm: float | None = None,
    look: Look = USUAL,
) -> Path:
    """Write the format that the suffix names."""
    suffix = suffix_of(path)
    content = render(subject, suffix, title, width_mm, look)
    if warning := caveat(subject, suffix, title):
        warnings.warn(warning, stacklevel=3)
    return write_file(path, content)


def caveat(subject: Subject, suffix: str, title: str | None = None) -> str:
    """What a file in this format cannot show as it should; usually nothing."""
    analyses = by_measure(subject)
    texts = *next(iter(analyses.values())).methods, *analyses, title or ""
    foreign = [shown(text) for text in texts if beyond_pdflatex(text)]
    return f"In {listed(foreign, 3)}: {FOREIGN_NAMES}" if foreign and suffix == ".tex" else ""
