"""One analysis on a canvas: its ruler, its axis, its names, and its bars or dots."""

import math
from bisect import bisect_left, bisect_right
from itertools import pairwise

from cdtutor.draw.canvas import Canvas
from cdtutor.draw.frame import (
    COLUMN_PITCH,
    SHORTEST_ELBOW,
    Content,
    Frame,
    figure,
    ruler_length,
)
from cdtutor.draw.group_marks import fanned, pieces
from cdtutor.draw.metrics import line_height, text_width
from cdtutor.draw.shapes import TEXT_STYLES, Area, Dot, Line, Text
from cdtutor.procedures.analysis import Analysis
from cdtutor.typeset.nouns import capitalised

_BAR_PITCH = 9
_BAR_OVERHANG = 4
_FAN_HEIGHT = 16
_HOP = 4


def axis_name(analysis: Analysis) -> str:
    """It says where rank 1 went, unless that is to the best."""
    name = capitalised(analysis.notation.quantity)
    is_usual = analysis.reading == "ranks" or (
        analysis.reading != "scores" and not analysis.notation.smallest_first
    )
    return name if is_usual else f"{name} ({analysis.rank_one})"


def cd_equals(analysis: Analysis, cd: float) -> str:
    if analysis.notation.in_totals:
        return f"CD = {cd * analysis.n:.2f}"
    return f"CD = {cd:.3f}" if cd >= 0.01 else f"CD = {cd:.2g}"


def _hop(start: float, end: float, over: list[float], y: float) -> tuple[tuple[float, float], ...]:
    """A hairline that arches over some stems, as a wire does over one that it does not touch."""
    angles = [step * math.pi / 8 for step in range(5)]
    rise = [(over[0] - _HOP * math.cos(a), y - _HOP * math.sin(a)) for a in angles]
    fall = [(over[-1] + _HOP * math.cos(a), y - _HOP * math.sin(a)) for a in angles[::-1]]
    return (start, y), *rise, *fall, (end, y)


class Panel:
    def __init__(
        self, canvas: Canvas, content: Content, frame: Frame, held: tuple[int, int] | None = None
    ) -> None:
        """`held` is a pair against which the ruler is held."""
        self.canvas, self.content, self.frame, self.held = canvas, content, frame, held
        self.analysis, self.marks = content.analysis, content.marks
        self.averages: list[float] = self.analysis.averages.tolist()

    def x(self, rank: float) -> float:
        return self.frame.start + (rank - 0.5) * self.frame.scale

    def draw(self) -> None:
        top = self.canvas.y
        self._add_axis_name(after=self._add_ruler())
        ticks = self._add_axis()
        self._add_gap(top + 14)
        if self.content.has_dots:
            self._add_members(ticks)
        else:
            self._add_stems_and_bars()

    def _role(self, method: int, usual: str) -> str:
        return "highlight" if self.analysis.methods[method] in self.content.highlight else usual

    def _add_stems_and_bars(self) -> None:
        """The classic form. Where bars break, stems fan out so that each break can be seen."""
        canvas, frame, order = self.canvas, self.frame, self.analysis.axis_order
        axis = top = canvas.y
        places = stems = {method: self.x(self.averages[method]) for method in order}
        if self.marks.pitches:
            bounds = frame.left_edge + SHORTEST_ELBOW, frame.right_edge - SHORTEST_ELBOW
            apart = fanned(list(places.values()), self.marks.pitches, *bounds)
            stems, top = dict(zip(order, apart, strict=True)), axis + _FAN_HEIGHT - 6
        bars, levels = self._bars(stems, top + 14)
        sides = (frame.left, frame.left_edge, -1), (frame.right, frame.right_edge, 1)
        for side, edge, outwards in sides:
            y = top + 21 + levels * _BAR_PITCH
            for method in side:
                place, x = places[method], stems[method]
                bend = [(x, axis + _FAN_HEIGHT)] if self.marks.pitches else []
                points = (place, axis), *bend, (x, y), (edge, y)
                canvas.lines.append(Line(points, self._role(method, "stem"), (method,)))
                canvas.dots.append(Dot(place, axis, "rank", (method,)))
                y += self._add_label(method, edge, y, outwards)
            canvas.y = max(canvas.y, y - 10)
        canvas.lines += bars

    def _bars(self, stems: dict[int, float], top: float) -> tuple[list[Line], int]:
        """A bar for each group, and how many levels they take."""
        groups, is_broken = self.marks.groups, bool(self.marks.pitches)
        every = [-math.inf, *sorted(stems.values()), math.inf]
        lines: list[Line] = []
        level_ends: list[float] = []
        for group in groups if self.analysis.best_first else groups[::-1]:
            spans = []
            for run in pieces(group, self.analysis.axis_order) if is_broken else [group]:
                start, end = sorted((stems[run[0]], stems[run[-1]]))
                # A bar juts out past its own stems, but must not reach the next one.
                start -= min(_BAR_OVERHANG, (start - every[bisect_left(every, start) - 1]) / 3)
                end += min(_BAR_OVERHANG, (every[bisect_right(every, end)] - end) / 3)
                spans.append((start, end))
            # Two bars on one level must not be taken for the pieces of one.
            free = spans[0][0] - (24 if is_broken else 8)
            level = next((i for i, end in enumerate(level_ends) if end < free), len(level_ends))
            level_ends[level : level + 1] = [spans[-1][1]]
            y = top + level * _BAR_PITCH
            for (_, start), (end, _) in pairwise(spans):
                skipped = every[bisect_right(every, start) : bisect_left(every, end)]
                lines.append(Line(_hop(start, end, skipped, y), "skip", group))
            lines += [Line(((a, y), (b, y)), "bar", group) for a, b in spans]
        return lines, len(level_ends)

    def _add_members(self, ticks: list[float]) -> None:
        """One row a method, and to its right one column of dots for each group or method."""
        canvas, frame, groups = self.canvas, self.frame, self.marks.groups
        top, y, heights = canvas.y, canvas.y + 18, {}
        if is_matrix := self.marks.form == "matrix":
            together = (~self.analysis.differs).tolist()
            groups = [tuple(m for m in frame.left if together[a][m]) for a in frame.left]
        columns = [frame.right_edge + 22 + COLUMN_PITCH * column for column in range(len(groups))]
        start, end = frame.left_edge, columns[-1] + 6 if columns else frame.right_edge
        for row, method in enumerate(frame.left, 1):
            heights[method] = y
            canvas.lines.append(Line(((start, y), (end, y)), "guide", (method,)))
            canvas.dots.append(Dot(self.x(self.averages[method]), y, "rank", (method,)))
            if is_matrix:
                canvas.texts.append(Text(end + 3, y + 4.5, str(row), "start", "figure", (method,)))
            y += self._add_label(method, start, y, -1)
        canvas.y = y - 10
        canvas.lines += [Line(((x, top), (x, canvas.y)), "guide") for x in ticks]
        for column, (x, group) in enumerate(zip(columns, groups, strict=True), 1):
            if column == 1 or column % 5 == 0 or len(groups) < 10:
                canvas.texts.append(Text(x, top - 2, str(column), "middle", "figure"))
            canvas.lines.append(
                Line(((x, top + 4), (x, canvas.y)), "guide", () if is_matrix else group)
            )
            canvas.dots += [Dot(x, heights[method], "member", (method,)) for method in group]

    def _add_label(self, method: int, edge: float, y: float, outwards: int) -> float:
        """A method's average rank and name beside the end of its line; returns their height."""
        anchor, owner, texts = "end" if outwards < 0 else "start", (method,), self.canvas.texts
        written, lines = figure(self.analysis, self.averages[method]), self.frame.names[method]
        texts.append(Text(edge + 4 * outwards, y + 4.5, written, anchor, "figure", owner))
        x, role = edge + self.frame.figure_width * outwards, self._role(method, "name")
        pitch = line_height(self.analysis.methods[method], TEXT_STYLES[role].size)
        for row, line in enumerate(lines):
            texts.append(Text(x, y + 4.5 + row * pitch, line, anchor, role, owner))
        return len(lines) * pitch + (3 if len(lines) == 1 else 7)

    def _add_ruler(self) -> float:
        """Returns how far to the right it reaches."""
        canvas, cd = self.canvas, ruler_length(self.analysis)
        if not cd:
            return -math.inf
        first = self._usual_start(cd)
        start, end, y = self.x(first), self.x(first + cd), canvas.y + 20
        label = cd_equals(self.analysis, cd)
        half = text_width(label, TEXT_STYLES["ruler"].size) / 2
        middle = max((start + end) / 2, half + 2)
        reach, shift = max(end, middle + half), self.x(self._held_start(cd) or first) - start
        start, end = start + shift, end + shift
        middle = min(max((start + end) / 2, half + 2), self.frame.width - half - 2)
        canvas.texts.append(Text(middle, y - 8, label, "middle", "ruler"))
        canvas.lines.append(Line(((start, y), (end, y)), "ruler"))
        canvas.lines += [Line(((x, y - 4), (x, y + 4)), "ruler") for x in (start, end)]
        canvas.y = y + 6
        return reach

    def _usual_start(self, cd: float) -> float:
        return 1 if cd <= len(self.averages) - 0.5 else 0.5

    def _held_start(self, cd: float) -> float | None:
        """At the pair's first dot, or so as to end at its second where the axis runs out."""
        if self.held is None:
            return None
        low, high = sorted(self.averages[method] for method in self.held)
        return next((s for s in (low, high - cd) if 0.5 <= s <= len(self.averages) + 0.5 - cd), 0.5)

    def _add_gap(self, top: float) -> None:
        """A band from the held pair's dots up to the ruler."""
        if self.held is None or not ruler_length(self.analysis):
            return
        low, high = sorted(self.x(self.averages[method]) for method in self.held)
        axis = self.canvas.y
        self.canvas.areas.append(Area(((low, top), (high, top), (high, axis), (low, axis)), "band"))

    def _add_axis_name(self, after: float) -> None:
        """Beside the ruler if there is room, and otherwise on a line of its own."""
        canvas, end, name = self.canvas, self.x(len(self.averages) + 0.5), axis_name(self.analysis)
        width = text_width(name, TEXT_STYLES["caption"].size)
        if self.held and after > -math.inf:
            name = ""  # The ruler may have moved to its place.
        if after == -math.inf or after + 10 > end - width:
            canvas.y += 15
            middle = max((self.frame.start + end) / 2, width / 2 + 2)
            middle = min(middle, self.frame.width - width / 2 - 2)
            canvas.texts.append(Text(middle, canvas.y - 3, name, "middle", "caption"))
        else:
            canvas.texts.append(Text(end, canvas.y - 3, name, "end", "caption"))

    def _add_axis(self) -> list[float]:
        """Returns where the labelled ticks are."""
        canvas, unit = self.canvas, self.analysis.scale
        k, y, scale = len(self.averages), canvas.y + 25, self.frame.scale
        room = text_width(str(k * unit), TEXT_STYLES["tick"].size) + 8
        every = next((s for s in (1, 2, 5, 10, 20, 50, 100, 200) if s * scale >= room), k + 1)
        labelled = list(range(every, k + 1, every))
        if not labelled or (labelled[0] - 1) * scale >= room - 6:
            labelled.insert(0, 1)
        canvas.lines.append(Line(((self.frame.start, y), (self.x(k + 0.5), y)), "axis"))
        ticks = [self.x(rank) for rank in labelled]
        for rank, x in zip(labelled, ticks, strict=True):
            canvas.lines.append(Line(((x, y - 7), (x, y)), "axis"))
            canvas.texts.append(Text(x, y - 11, str(rank * unit), "middle", "tick"))
        canvas.y = y
        return ticks
