"""One student's page: their answers, what went wrong, and the working. It is theirs alone."""

import sys
import unicodedata
from collections.abc import Iterable, Mapping

from cdtutor.classroom.assignment import Assignment
from cdtutor.classroom.class_page import UNANSWERED
from cdtutor.classroom.remedies import remedy
from cdtutor.classroom.roster import Student
from cdtutor.classroom.scoring import Answered, Script
from cdtutor.data.names import file_stem
from cdtutor.draw.diagram import for_paper
from cdtutor.draw.svg import to_svg
from cdtutor.errors import listed
from cdtutor.export.pages import html_page
from cdtutor.marking.lookup_tables import ranks_table, score_table
from cdtutor.marking.marks import VERDICTS
from cdtutor.procedures.analysis import Analysis
from cdtutor.typeset.blocks import Block, Heading, Paragraph, Tabular
from cdtutor.typeset.html import to_html
from cdtutor.typeset.numbers import number
from cdtutor.words.steps import all_steps

_CSS = (
    "body .cdt .answers td:nth-child(2){white-space:normal;max-width:26em;overflow-wrap:anywhere}"
    "body .cdt.cdt .answers :is(th,td:nth-child(3)){white-space:nowrap}h4{break-after:avoid}"
)
_NOTHING = (
    "No work of yours was marked, so you have no score yet. If you handed work in, tell your "
    "instructor."
)


def page_names(students: Iterable[Student]) -> dict[Student, str]:
    """As 0042-Ada-Lovelace.html, and distinct even where case and accents are ignored."""
    names: dict[Student, str] = {}
    taken, encoding = set(), sys.getfilesystemencoding()
    for place, student in enumerate(students, 1):
        words = f"{student.id} {student.name or 'sheet'}"
        stem = file_stem(words.encode(encoding, "ignore").decode(encoding))
        folded = unicodedata.normalize("NFD", stem).casefold()
        names[student] = (
            f"{stem}_{place}.html" if folded in taken or "-" not in stem else f"{stem}.html"
        )
        taken.add(folded)
    return names


def feedback_page(
    assignment: Assignment,
    titles: Mapping[str, str],
    student: Student,
    analysis: Analysis,
    script: Script | None,
) -> str:
    """Whoever has no score is not shown the working, since they may yet hand in."""
    title = f"{assignment.title}: {student}"
    head: list[Block] = [
        Heading(title, 2),
        Paragraph(f"Sheet {assignment.sheets[student]}", "aside"),
    ]
    if script is None:
        return html_page(to_html([*head, Paragraph(_NOTHING)]), title)
    score = f"You scored {number(script.score)} of {number(assignment.out_of)}."
    rows = [
        [name, *_row(script.steps.get(key), assignment.points[key])] for key, name in titles.items()
    ]
    answers = Tabular("", ["Step", "Your answer", "Mark", "Points"], rows)
    assert analysis.sample is not None
    working = [
        *_comments(script),
        Heading("The working", 2),
        score_table(analysis, analysis.sample.table.setting),
        ranks_table(analysis)._replace(caption="Its ranks:"),
        *all_steps(analysis).blocks(),
    ]
    return html_page(
        f'{to_html([*head, Paragraph(score, "result")])}<div class="answers">{to_html([answers])}'
        f"</div>{to_html(working)}{to_svg(for_paper(analysis))}",
        title,
        _CSS,
    )


def _row(step: Answered | None, worth: float) -> list[str]:
    points = f"{number(step.points if step else 0)} of {number(worth)}"
    if step is None:
        return ["", UNANSWERED, points]
    hints = step.hint and f" (hints up to the {step.hint})"
    return [step.written, VERDICTS[step.mark.status], points + hints]


def _comments(script: Script) -> list[Block]:
    blocks: list[Block] = []
    for mark in (step.mark for step in script.steps.values() if step.mark.status != "correct"):
        blocks += mark.blocks()
        if mark.mistakes:
            places = listed(dict.fromkeys(map(remedy, mark.mistakes)), last="or")
            blocks.append(Paragraph(f"Go back to {places}.", "aside"))
    return [Heading("What went wrong", 2), *blocks] if blocks else []
