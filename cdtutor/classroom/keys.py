"""What the key says: a line for each student, and then each sheet's ranks."""

import math

from cdtutor.classroom.sheets import Variant, summed_up
from cdtutor.marking.lookup_tables import ranks_table
from cdtutor.marking.pencil import HONEST
from cdtutor.marking.question import Question
from cdtutor.marking.questions import QUESTIONS
from cdtutor.marking.questions.quantile import gap_test
from cdtutor.marking.task import Task
from cdtutor.marking.work import Work, stacked
from cdtutor.procedures.analysis import Analysis
from cdtutor.typeset.blocks import Block, Heading, Paragraph, Tabular
from cdtutor.typeset.numbers import number
from cdtutor.words.conclusion import conclusion
from cdtutor.words.notes import notes

_HEADER = ["Student", "Sheet", "χ²", "df", "Reject", "CD", "Pairs", "Groups"]


def overview(title: str, lines: list[list[str]]) -> list[Block]:
    caption = (
        "Each range is what honest rounding can reach: any step written to two decimals or more. "
        "With ties, the second χ² is the corrected one, and either is right."
    )
    return [Heading(f"{title}: key", 2), Tabular(caption, _HEADER, lines)]


def line(variant: Variant) -> list[str]:
    """Enough to tell at a glance whether the work came out right."""
    analysis, test = variant.analysis, variant.analysis.friedman
    work = Work(Task(analysis, fixes_notation=True), analysis).rounding(HONEST)
    forms = ["chi2", "chi2_ties"][: 1 + (test.tie_factor < 1)]
    differing = analysis.significant.nonzero()[0].tolist()
    joint = "" if max(map(len, analysis.methods)) == 1 else " + "
    return [
        str(variant.student),
        variant.code.partition("/")[0],
        " or ".join(_reach(QUESTIONS["chi2"], form, work) for form in forms),
        str(test.df),
        "yes" if test.significant else "no",
        _reach(QUESTIONS["cd"], analysis.options.notation, work),
        ", ".join(joint.join(analysis.names(analysis.members(p))) for p in differing) or "none",
        ", ".join(joint.join(analysis.names(group)) for group in analysis.groups or ()) or "none",
    ]


def answers(variant: Variant) -> tuple[list[Block], list[Block], list[Block]]:
    """What goes above the diagram, beside it, and beneath it."""
    analysis, test = variant.analysis, variant.analysis.friedman
    ranks = ranks_table(analysis)
    ranks.rows.extend([name, *map(number, row)] for name, row in summed_up(analysis).items())
    corrected = f" ({number(test.chi2_ties)} corrected for ties)" * (test.tie_factor < 1)
    figures = [
        f"χ² = {number(test.chi2)}{corrected}",
        f"df = {test.df}",
        "rejected" if test.significant else "not rejected",
        f"W = {number(test.w)}",
        _quantile(analysis),
        f"CD = {number((analysis.cd or 0) * analysis.scale)}",
    ]
    above: list[Block] = [
        Heading(f"{variant.student}: sheet {variant.code}", 3),
        *(Paragraph(note.text, "note") for note in notes(analysis) if note.kind == "merged"),
        Paragraph(f"{'; '.join(figures)}.", "result"),
    ]
    return above, [ranks], [Paragraph(conclusion(analysis), "aside")]


def _quantile(analysis: Analysis) -> str:
    procedure = gap_test(analysis)
    tabled = procedure.tabled(analysis)
    return f"{tabled.text} = {number(procedure.values(analysis)[tabled])}"


def _reach(question: Question, form: str, work: Work) -> str:
    """From the marker's own ways of rounding, with each end rounded outwards."""
    values = stacked(way for way in question.ways(work) if way.form == form)
    low, high = math.floor(100 * values.min() + 1e-6), math.ceil(100 * values.max() - 1e-6)
    return "–".join(dict.fromkeys(f"{end / 100:.2f}" for end in (max(low, 0), high)))
