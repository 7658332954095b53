"""The critical-difference diagram, laid out once as lines, dots and text."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from functools import partial

from cdtutor.data.names import clean_name
from cdtutor.draw.frame import (
    COLUMN_PITCH,
    MARGIN,
    Frame,
    figure,
    figure_width,
    on_paper,
    on_screen,
    ruler_length,
)
from cdtutor.draw.metrics import line_height, text_width, wrap_evenly
from cdtutor.draw.shapes import TEXT_STYLES, UNITS_PER_MM, Diagram, Dot, Line, Text
from cdtutor.errors import InputError, listed, named, real_number, shown
from cdtutor.procedures.analysis import Analysis
from cdtutor.stats.groups import Group
from cdtutor.typeset.nouns import capitalised

NARROWEST_MM, WIDEST_MM = 50, 500
LONGEST_TITLE = 500

_BAR_PITCH = 9
_BAR_OVERHANG = 4


def lay_out(
    analysis: Analysis, title: str | None = None, bars: Sequence[Group] | None = None
) -> Diagram:
    """The diagram for a screen. `bars` draws other bars than the groups, such as a learner's."""
    return _lay_out(analysis, title, bars, on_screen)


def for_paper(
    analysis: Analysis, title: str | None = None, width_mm: float | None = None
) -> Diagram:
    """The diagram at one journal column, or at two if it needs them, or at the given width."""
    if width_mm is None:
        return _lay_out(analysis, title, None, partial(on_paper, width=None))
    if not NARROWEST_MM <= real_number(named("width_mm"), width_mm) <= WIDEST_MM:
        raise InputError(
            f"{named('width_mm')} must lie between {NARROWEST_MM} and {WIDEST_MM}, "
            f"not {width_mm:g}."
        )
    diagram = near_width(analysis, title, width_mm)
    if diagram.width > round(width_mm * UNITS_PER_MM):
        raise InputError(
            f"At {width_mm:g} mm this diagram would not be legible: it needs "
            f"{math.ceil(diagram.width / UNITS_PER_MM)} mm. Allow that, or shorten the names."
        )
    return diagram


def near_width(analysis: Analysis, title: str | None, width_mm: float) -> Diagram:
    """The diagram at this width, or at the least that it needs."""
    return _lay_out(analysis, title, None, partial(on_paper, width=width_mm * UNITS_PER_MM))


def checked_title(title: object) -> str:
    """The title as one line of text; empty if there is none."""
    if title is None:
        return ""
    if not isinstance(title, str) or len(title) > LONGEST_TITLE:
        raise InputError(
            f"{named('title')} must be text of at most {LONGEST_TITLE} characters, "
            f"not {shown(title)}."
        )
    return clean_name(title)


def _lay_out(
    analysis: Analysis,
    title: str | None,
    bars: Sequence[Group] | None,
    frame: Callable[[Analysis, int], Frame],
) -> Diagram:
    """Bars under the axis where a bar tells the truth, and marked members where it would not."""
    groups = analysis.groups if bars is None else bars
    if groups is not None and (bars is not None or _are_runs(analysis, groups)):
        page = _Page(analysis, frame(analysis, 0), title)
        page.add_bars(groups)
    else:
        page = _Page(analysis, frame(analysis, len(groups or analysis.methods)), title)
        page.add_members(groups)
    return page.finish(_description(analysis, groups))


def _are_runs(analysis: Analysis, groups: Sequence[Group]) -> bool:
    """Whether a bar across each group would cover its members and no other method."""
    if analysis.cd is not None:  # The gap alone decides.
        return True
    totals = analysis.standing
    return all(
        ((totals >= totals[g[0]]) & (totals <= totals[g[-1]])).sum() == len(g) for g in groups
    )


def _axis_name(analysis: Analysis) -> str:
    """It says where rank 1 went, unless that is to the best."""
    name = capitalised(analysis.notation.quantity)
    is_usual = analysis.reading == "ranks" or (
        analysis.reading != "scores" and not analysis.notation.smallest_first
    )
    return name if is_usual else f"{name} ({analysis.rank_one})"


def _cd_equals(analysis: Analysis, cd: float) -> str:
    if analysis.notation.in_totals:
        return f"CD = {cd * analysis.n:.2f}"
    return f"CD = {cd:.3f}" if cd >= 0.01 else f"CD = {cd:.2g}"


def _description(analysis: Analysis, groups: Sequence[Group] | None) -> str:
    first = analysis.axis_order[:13]
    figures = (f"{analysis.methods[m]} {figure(analysis, analysis.averages[m])}" for m in first)
    ruler = "" if analysis.cd is None else f" {_cd_equals(analysis, analysis.cd)}."
    if groups is None:
        marks = "Dots mark the pairs that are not separated."
    elif groups:
        shown = (listed(analysis.names(group), 6) for group in groups[:6])
        marks = f"Not separated: {'; '.join(shown)}{'; and more' * (len(groups) > 6)}."
    else:
        marks = f"No {analysis.nouns.method.many} are joined."
    what = _axis_name(analysis) + f", the lowest 13 of {analysis.k}" * (analysis.k > 13)
    return f"Critical-difference diagram. {what}: {listed(figures, 13)}.{ruler} {marks}"


class _Page:
    """A diagram in the making, filled from the top down."""

    def __init__(self, analysis: Analysis, frame: Frame, title: str | None) -> None:
        self.analysis, self.frame = analysis, frame
        self.averages: list[float] = analysis.averages.tolist()
        self.figure_width = figure_width(analysis)
        self.lines: list[Line] = []
        self.dots: list[Dot] = []
        self.texts: list[Text] = []
        self.captions: list[str] = []
        self.y: float = MARGIN / 2
        if heading := checked_title(title):
            self._add_paragraph(heading, "title")
            self.y += 8
        self._add_axis_name(after=self._add_ruler())
        self.ticks = self._add_axis()

    def x(self, rank: float) -> float:
        return self.frame.start + (rank - 0.5) * self.frame.scale

    def add_bars(self, groups: Sequence[Group]) -> None:
        """The classic form: names to the sides, and one bar for each group."""
        axis, frame, bars = self.y, self.frame, []
        places = [self.x(average) for average in self.averages]
        stems = [-math.inf, *sorted(places), math.inf]
        level_ends: list[float] = []
        for group in groups if self.analysis.best_first else groups[::-1]:
            start, end = sorted((places[group[0]], places[group[-1]]))
            # A bar juts out past its own stems, but must not reach the next one.
            start -= min(_BAR_OVERHANG, (start - stems[bisect_left(stems, start) - 1]) / 3)
            end += min(_BAR_OVERHANG, (stems[bisect_right(stems, end)] - end) / 3)
            level = next((i for i, e in enumerate(level_ends) if e + 8 < start), len(level_ends))
            level_ends[level : level + 1] = [end]
            y = axis + 14 + level * _BAR_PITCH
            bars.append(Line(((start, y), (end, y)), "bar", group))
        sides = (frame.left, frame.left_edge, -1), (frame.right, frame.right_edge, 1)
        for side, edge, outwards in sides:
            y = axis + 21 + len(level_ends) * _BAR_PITCH
            for method in side:
                x = places[method]
                self.lines.append(Line(((x, axis), (x, y), (edge, y)), "stem", (method,)))
                self.dots.append(Dot(x, axis, "rank", (method,)))
                y += self._add_label(method, edge, y, outwards)
            self.y = max(self.y, y - 10)
        self.lines += bars

    def add_members(self, groups: Sequence[Group] | None) -> None:
        """One row a method, and to its right one column of dots for each group or method."""
        frame, differs = self.frame, self.analysis.differs
        top, y, heights = self.y, self.y + 18, {}
        is_matrix, noun = groups is None, self.analysis.nouns.method
        if groups is None:
            together = (~differs).tolist()
            groups = [tuple(m for m in frame.left if together[a][m]) for a in frame.left]
            self.captions.append(
                f"There are too many groups to draw. Rows and columns are the {noun.many}, "
                "numbered alike; a dot marks a pair that the test does not separate."
            )
        else:
            self.captions.append(
                "Each column of dots is a group that the test does not separate. Bars are not "
                f"used, since one would cover some {noun} outside its group."
            )
        columns = [frame.right_edge + 22 + COLUMN_PITCH * column for column in range(len(groups))]
        start, end = frame.left_edge, columns[-1] + 6
        for row, method in enumerate(frame.left, 1):
            heights[method] = y
            self.lines.append(Line(((start, y), (end, y)), "guide", (method,)))
            self.dots.append(Dot(self.x(self.averages[method]), y, "rank", (method,)))
            if is_matrix:
                self.texts.append(Text(end + 3, y + 4.5, str(row), "start", "figure", (method,)))
            y += self._add_label(method, start, y, -1)
        self.y = y - 10
        self.lines += [Line(((x, top), (x, self.y)), "guide") for x in self.ticks]
        for column, (x, group) in enumerate(zip(columns, groups, strict=True), 1):
            if column == 1 or column % 5 == 0 or len(groups) < 10:
                self.texts.append(Text(x, top - 2, str(column), "middle", "figure"))
            self.lines.append(
                Line(((x, top + 4), (x, self.y)), "guide", () if is_matrix else group)
            )
            self.dots += [Dot(x, heights[method], "member", (method,)) for method in group]

    def finish(self, description: str) -> Diagram:
        analysis = self.analysis
        if analysis.stopped:
            self.captions.append("The Friedman test did not reject, so no pair is separated.")
        elif analysis.friedman_alone and analysis.cd is not None:
            methods = analysis.nouns.method.many
            self.captions.append(f"With two {methods} the Friedman test decides, not the CD.")
        elif analysis.control is not None:
            control = self.analysis.methods[analysis.control]
            self.captions.append(f"Only pairs with the control, {control}, were tested.")
        self.y += 4 * bool(self.captions)
        for caption in self.captions:
            self._add_paragraph(caption, "caption")
        size = math.ceil(self.frame.width), math.ceil(self.y + MARGIN / 2)
        return Diagram(
            *size, self.lines, self.dots, self.texts, " ".join([description, *self.captions])
        )

    def _add_label(self, method: int, edge: float, y: float, outwards: int) -> float:
        """A method's average rank and name beside the end of its line; returns their height."""
        anchor, owner = "end" if outwards < 0 else "start", (method,)
        written, lines = figure(self.analysis, self.averages[method]), self.frame.names[method]
        self.texts.append(Text(edge + 4 * outwards, y + 4.5, written, anchor, "figure", owner))
        x = edge + self.figure_width * outwards
        pitch = line_height(self.analysis.methods[method], TEXT_STYLES["name"].size)
        for row, line in enumerate(lines):
            self.texts.append(Text(x, y + 4.5 + row * pitch, line, anchor, "name", owner))
        return len(lines) * pitch + (3 if len(lines) == 1 else 7)

    def _add_paragraph(self, text: str, role: str) -> None:
        size, width = TEXT_STYLES[role].size, self.frame.width
        for line in wrap_evenly(text, size, width - MARGIN):
            self.y += line_height(text, size)
            self.texts.append(Text(width / 2, self.y - 3, line, "middle", role))

    def _add_ruler(self) -> float:
        """Returns how far to the right it reaches."""
        cd = ruler_length(self.analysis)
        if not cd:
            return -math.inf
        first = 1 if cd <= len(self.averages) - 0.5 else 0.5
        start, end, y = self.x(first), self.x(first + cd), self.y + 20
        label = _cd_equals(self.analysis, cd)
        half = text_width(label, TEXT_STYLES["ruler"].size) / 2
        middle = max((start + end) / 2, half + 2)
        self.texts.append(Text(middle, y - 8, label, "middle", "ruler"))
        self.lines.append(Line(((start, y), (end, y)), "ruler"))
        self.lines += [Line(((x, y - 4), (x, y + 4)), "ruler") for x in (start, end)]
        self.y = y + 6
        return max(end, middle + half)

    def _add_axis_name(self, after: float) -> None:
        """Beside the ruler if there is room, and otherwise on a line of its own."""
        end, name = self.x(len(self.averages) + 0.5), _axis_name(self.analysis)
        width = text_width(name, TEXT_STYLES["caption"].size)
        if after == -math.inf or after + 10 > end - width:
            self.y += 15
            middle = max((self.frame.start + end) / 2, width / 2 + 2)
            middle = min(middle, self.frame.width - width / 2 - 2)
            self.texts.append(Text(middle, self.y - 3, name, "middle", "caption"))
        else:
            self.texts.append(Text(end, self.y - 3, name, "end", "caption"))

    def _add_axis(self) -> list[float]:
        """Returns where the labelled ticks are."""
        k, y, scale = len(self.averages), self.y + 25, self.frame.scale
        room = text_width(str(k * self.analysis.scale), TEXT_STYLES["tick"].size) + 8
        every = next((s for s in (1, 2, 5, 10, 20, 50, 100, 200) if s * scale >= room), k + 1)
        labelled = list(range(every, k + 1, every))
        if not labelled or (labelled[0] - 1) * scale >= room - 6:
            labelled.insert(0, 1)
        self.lines.append(Line(((self.frame.start, y), (self.x(k + 0.5), y)), "axis"))
        ticks = [self.x(rank) for rank in labelled]
        for rank, x in zip(labelled, ticks, strict=True):
            self.lines.append(Line(((x, y - 7), (x, y)), "axis"))
            self.texts.append(Text(x, y - 11, str(rank * self.analysis.scale), "middle", "tick"))
        self.y = y
        return ticks
