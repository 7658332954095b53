"""What a printed exercise and its worked key say."""

from cdtutor.course.practice.paper import lookup_tables
from cdtutor.marking.lookup_tables import ranks_table, score_table
from cdtutor.marking.questions.quantile import Q, gap_test
from cdtutor.marking.task import Task
from cdtutor.procedures.analysis import Analysis
from cdtutor.typeset.blocks import Block, Heading, Paragraph, Tabular
from cdtutor.typeset.nouns import capitalised
from cdtutor.typeset.numbers import number
from cdtutor.words.notes import notes
from cdtutor.words.steps import all_steps, one_step
from cdtutor.words.terms import first_line

_CELL = "_" * 4
_BLANK = "_" * 9
_LINE = "_" * 40


def sheet(analysis: Analysis, title: str, variant: str) -> list[list[Block]]:
    """The parts of a sheet, between which a writer leaves room. Nothing in it hints at a result."""
    task, k, in_totals = Task(analysis), analysis.k, analysis.notation.in_totals
    scores = score_table(analysis)
    blanks = [_CELL if k < 6 else _CELL[1:]] * k  # The ranks must fit beside the scores.
    rows = [[*row, *blanks] for row in scores.rows]
    rows += [[name, *[""] * k, *blanks] for name in _summed_up(analysis)]
    header = [*scores.header, *analysis.methods]
    wanted = task.say("each {method}'s {total}" + " and average rank" * (not in_totals))
    ranking = task.say("1. On the right, rank the {method.many} within each {dataset}.")
    q = Q.symbol(analysis)
    tasks = (
        f"2. Find {wanted}.  N = {_CELL}  k = {_CELL}",
        f"3. Do the Friedman test.  χ² = {_BLANK}  df = {_CELL}  Reject? {_CELL}  W = {_CELL}",
        f"4. Find the {analysis.procedure.label} critical difference.  "
        f"{q} = {_BLANK}  CD = {_BLANK}",
        f"5. Which pairs differ?  {_LINE}",
        f"6. List the groups.  {_LINE}",
        "7. Draw the critical-difference diagram, and write a conclusion fit for a paper.",
    )
    assert analysis.sample is not None
    spaced: list[list[Block]] = [[Paragraph(line)] for line in tasks]
    return [
        [Heading(title, 2), Paragraph(f"Sheet {variant}.  Name: {_LINE}")],
        [
            Paragraph(f"{analysis.sample.table.setting} Keep at least two decimals."),
            Paragraph(f"{ranking} {capitalised(task.first_place)} gets 1."),
            Tabular("", header, rows),
        ],
        *spaced,
        [*lookup_tables(analysis)],
    ]


def key(analysis: Analysis, title: str, variant: str, call: str) -> tuple[list[Block], list[Block]]:
    """What goes before the diagram, which is enough to mark by, and the working that follows it."""
    ranks = ranks_table(analysis)
    test = analysis.friedman
    ranks.rows.extend([name, *map(number, row)] for name, row in _summed_up(analysis).items())
    procedure = gap_test(analysis)
    tabled = procedure.tabled(analysis)
    corrected = f" ({number(test.chi2_ties)} corrected for ties)" * (test.tie_factor < 1)
    figures = [
        f"χ² = {number(test.chi2)}{corrected}",
        f"df = {test.df}",
        "rejected" if test.significant else "not rejected",
        f"W = {number(test.w)}",
        f"{tabled.text} = {number(procedure.values(analysis)[tabled])}",
        f"CD = {number((analysis.cd or 0) * analysis.scale)}",
    ]
    answers: list[Block] = [
        Heading(f"{title}: key to sheet {variant}", 2),
        Paragraph(f"{first_line(analysis)} In Python: {call}", "aside"),
        *(Paragraph(note.text, "note") for note in notes(analysis) if note.kind == "merged"),
        ranks,
        Paragraph(f"{'; '.join(figures)}.", "result"),
        Paragraph(f"{one_step(analysis, 5).result} {one_step(analysis, 6).result}", "result"),
    ]
    return answers, all_steps(analysis).blocks()


def _summed_up(analysis: Analysis) -> dict[str, list[float]]:
    """The rows beneath the ranks."""
    if analysis.notation.in_totals:
        return {"Sum": analysis.totals.tolist()}
    return {"Total": analysis.totals.tolist(), "Average": analysis.averages.tolist()}
