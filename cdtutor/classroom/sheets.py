"""What a printed exercise says. Nothing in it hints at a result."""

from typing import NamedTuple

from cdtutor.classroom.roster import Student
from cdtutor.course.practice.paper import lookup_tables
from cdtutor.marking.lookup_tables import score_table
from cdtutor.marking.questions.quantile import Q
from cdtutor.marking.task import Task
from cdtutor.procedures.analysis import Analysis
from cdtutor.typeset.blocks import Block, Heading, Paragraph, Tabular
from cdtutor.typeset.nouns import capitalised

_CELL = "_" * 4
_BLANK = "_" * 9
_LINE = "_" * 40


class Variant(NamedTuple):
    """One student's exercise. `link` is empty without a site."""

    student: Student
    code: str
    link: str
    analysis: Analysis


class Sheet(NamedTuple):
    """The QR code goes beside the head, and the room to draw and write goes before the lookups."""

    head: list[Block]
    table: list[Block]
    tasks: list[Block]
    lookups: list[Block]


def sheet(variant: Variant, title: str) -> Sheet:
    student, code, _, analysis = variant
    task, k, in_totals = Task(analysis), analysis.k, analysis.notation.in_totals
    assert analysis.sample is not None
    setting = f"{analysis.sample.table.setting} Keep at least two decimals.".strip()
    scores = score_table(analysis)
    blanks = ["_" * max(3, 9 - k)] * k  # The ranks must fit beside the scores.
    if analysis.reading == "ranks":
        ranking = "1. The table gives ranks already."
        header, rows = scores.header, scores.rows + [[n, *blanks] for n in summed_up(analysis)]
    else:
        ranking = task.say("1. On the right, rank the {method.many} within each {dataset}.")
        ranking += f" {capitalised(task.first_place)} gets 1."
        header, rows = [*scores.header, *analysis.methods], [[*r, *blanks] for r in scores.rows]
        rows += [[name, *[""] * k, *blanks] for name in summed_up(analysis)]
    wanted = task.say("each {method}'s {total}" + " and average rank" * (not in_totals))
    tasks = (
        f"2. Find {wanted}.  N = {_CELL}  k = {_CELL}",
        f"3. Carry out the Friedman test.  χ² = {_BLANK}  df = {_CELL}  "
        f"Reject? {_CELL}  W = {_CELL}",
        f"4. Whatever you decided, find the {analysis.procedure.label} CD.  "
        f"{Q.symbol(analysis)} = {_BLANK}  CD = {_BLANK}",
        f"5. Which pairs differ, if any?  {_LINE}",
        f"6. List the groups.  {_LINE}",
        "7. Draw the critical-difference diagram, and write a conclusion fit for a paper.",
    )
    who = str(student) if student.name else f"{student}.  Name: {_LINE[:32]}"
    head: list[Block] = [Heading(title, 2), Paragraph(who), Paragraph(f"Sheet {code}", "result")]
    return Sheet(
        head,
        [Paragraph(setting), Paragraph(ranking), Tabular("", header, rows)],
        list(map(Paragraph, tasks)),
        [*lookup_tables(analysis)],
    )


def summed_up(analysis: Analysis) -> dict[str, list[float]]:
    """The rows beneath the ranks."""
    if analysis.notation.in_totals:
        return {"Sum": analysis.totals.tolist()}
    return {"Total": analysis.totals.tolist(), "Average": analysis.averages.tolist()}
