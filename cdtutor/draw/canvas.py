"""A picture in the making, filled from the top down."""

import math

from cdtutor.draw.metrics import line_height, wrap_evenly
from cdtutor.draw.shapes import TEXT_STYLES, Area, Diagram, Dot, Line, Text

MARGIN = 8


class Canvas:
    def __init__(self, width: float, title: str = "") -> None:
        self.width = width
        self.areas: list[Area] = []
        self.lines: list[Line] = []
        self.dots: list[Dot] = []
        self.texts: list[Text] = []
        self.y: float = MARGIN / 2
        """How far down it is filled."""
        if title:
            self.add_paragraph(title, "title")
            self.y += 8

    def add_paragraph(self, text: str, role: str) -> None:
        """Centred, on as many lines as it takes."""
        style = TEXT_STYLES[role]
        for line in wrap_evenly(text, style.em, self.width - MARGIN):
            self.y += line_height(text, style.size)
            self.texts.append(Text(self.width / 2, self.y - 3, line, "middle", role))

    def add_notes(self, notes: list[str]) -> None:
        self.y += 4 * bool(notes)
        for note in notes:
            self.add_paragraph(note, "caption")

    def finish(self, description: str) -> Diagram:
        size = math.ceil(self.width), math.ceil(self.y + MARGIN / 2)
        return Diagram(*size, self.areas, self.lines, self.dots, self.texts, description)
