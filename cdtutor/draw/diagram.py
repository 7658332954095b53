"""The critical-difference diagram, laid out once as lines, dots and text.

One diagram may hold several panels, one a measure, which then share the scale of their axis.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import partial

from cdtutor.draw.canvas import Canvas
from cdtutor.draw.frame import Content, Frame, figure, on_paper, on_screen
from cdtutor.draw.group_marks import Grouping, grouping_for
from cdtutor.draw.look import USUAL, Look, checked_title
from cdtutor.draw.panel import Panel, axis_name, cd_equals
from cdtutor.draw.shapes import UNITS_PER_MM, Diagram
from cdtutor.errors import InputError, listed, named, real_number
from cdtutor.procedures.analysis import Analysis
from cdtutor.stats.groups import Group
from cdtutor.words.caption import bold_note, caption, figure_notes, several_note

NARROWEST_MM, WIDEST_MM = 50, 500

Subject = Analysis | Mapping[str, Analysis]
"""One analysis, or one for each measure."""


def lay_out(
    subject: Subject,
    title: str | None = None,
    bars: Sequence[Group] | None = None,
    look: Look = USUAL,
) -> Diagram:
    """The diagram for a screen. `bars` draws other bars than the groups, such as a learner's."""
    return _lay_out(subject, title, look, on_screen, bars)


def for_paper(
    subject: Subject, title: str | None = None, width_mm: float | None = None, look: Look = USUAL
) -> Diagram:
    """The diagram at one journal column, or at two if it needs them, or at the given width."""
    if width_mm is None:
        return _lay_out(subject, title, look, partial(on_paper, width=None))
    if not NARROWEST_MM <= real_number(named("width_mm"), width_mm) <= WIDEST_MM:
        raise InputError(
            f"{named('width_mm')} must lie between {NARROWEST_MM} and {WIDEST_MM}, "
            f"not {width_mm:g}."
        )
    diagram = near_width(subject, title, width_mm, look)
    if diagram.width > round(width_mm * UNITS_PER_MM):
        raise InputError(
            f"At {width_mm:g} mm this diagram would not be legible: it needs "
            f"{math.ceil(diagram.width / UNITS_PER_MM)} mm. Allow that, or shorten the names."
        )
    return diagram


def near_width(subject: Subject, title: str | None, width_mm: float, look: Look = USUAL) -> Diagram:
    """The diagram at this width, or at the least that it needs."""
    return _lay_out(subject, title, look, partial(on_paper, width=width_mm * UNITS_PER_MM))


def caption_of(subject: Subject, look: Look = USUAL) -> str:
    """A paper's caption for the diagram as it would be drawn."""
    analyses = by_measure(subject)
    captions = [caption(a, grouping_for(a, look.marks).form) for a in analyses.values()]
    return " ".join([*captions, *several_note(len(analyses)), *bold_note(look.highlight)])


def by_measure(subject: Subject) -> Mapping[str, Analysis]:
    return {"": subject} if isinstance(subject, Analysis) else subject


def _lay_out(
    subject: Subject,
    title: str | None,
    look: Look,
    arrange: Callable[[Sequence[Content]], list[Frame]],
    bars: Sequence[Group] | None = None,
) -> Diagram:
    analyses = by_measure(subject)
    contents = [
        Content(
            a,
            grouping_for(a, look.marks) if bars is None else Grouping("bars", bars),
            look.highlight,
        )
        for a in analyses.values()
    ]
    notes = [figure_notes(content.analysis, content.marks.form) for content in contents]
    shared = [note for note in notes[0] if all(note in others for others in notes)]
    shared += several_note(len(contents))
    frames = arrange(contents)
    canvas, words = Canvas(frames[0].width, checked_title(title)), ["Critical-difference diagram."]
    for measure, content, frame, own in zip(analyses, contents, frames, notes, strict=True):
        own = [note for note in own if note not in shared]
        if measure:
            canvas.y += 10 * (len(words) > 1)
            canvas.add_paragraph(measure, "heading")
            words.append(f"{measure}.")
        Panel(canvas, content, frame).draw()
        canvas.add_notes(own if look.notes else [])
        words += [description(content), *own]
    canvas.add_notes(shared if look.notes else [])
    return canvas.finish(" ".join([*words, *shared]))


def description(content: Content) -> str:
    analysis, (form, groups, _), _ = content
    first, averages = analysis.axis_order[:13], analysis.averages.tolist()
    figures = (f"{analysis.methods[m]} {figure(analysis, averages[m])}" for m in first)
    ruler = "" if analysis.cd is None else f" {cd_equals(analysis, analysis.cd)}."
    if form == "matrix":
        marks = "Dots mark the pairs that are not separated."
    elif groups:
        shown = (listed(analysis.names(group), 6) for group in groups[:6])
        marks = f"Not separated: {'; '.join(shown)}{'; and more' * (len(groups) > 6)}."
    else:
        marks = f"No {analysis.nouns.method.many} are joined."
    what = axis_name(analysis) + f", the lowest 13 of {analysis.k}" * (analysis.k > 13)
    return f"{what}: {listed(figures, 13)}.{ruler} {marks}"
