"""What a printed exercise and its worked key say."""

from cdtutor.course.practice.lookup_tables import chi2_table, q_table, ranks_table, score_table
from cdtutor.procedures.analysis import Analysis
from cdtutor.typeset.blocks import Block, Heading, Paragraph, Tabular
from cdtutor.typeset.numbers import number
from cdtutor.words.notes import notes
from cdtutor.words.steps import all_steps, one_step
from cdtutor.words.terms import first_line

_CELL = "_" * 4
_BLANK = "_" * 9
_LINE = "_" * 40


def sheet(analysis: Analysis, title: str, variant: str) -> list[list[Block]]:
    """The parts of a sheet, between which a writer leaves room. Nothing in it hints at a result."""
    assert analysis.sample is not None
    table, k = analysis.sample.table, analysis.k
    scores = score_table(table)
    blanks = [_CELL if k < 6 else _CELL[1:]] * k  # The ranks must fit beside the scores.
    rows = [[*row, *blanks] for row in scores.rows]
    rows += [[name, *[""] * k, *blanks] for name in ("Total", "Average")]
    header = [*scores.header, *table.methods]
    tasks = (
        f"2. Find each method's rank total and average rank.  N = {_CELL}  k = {_CELL}",
        f"3. Carry out the Friedman test.  χ² = {_BLANK}  df = {_CELL}  Reject? {_CELL}",
        f"4. Find the Nemenyi critical difference.  q = {_BLANK}  CD = {_BLANK}",
        f"5. Which pairs differ?  {_LINE}",
        f"6. List the groups.  {_LINE}",
        "7. Draw the critical-difference diagram, and write a conclusion fit for a paper.",
    )
    spaced: list[list[Block]] = [[Paragraph(task)] for task in tasks]
    return [
        [Heading(title, 2), Paragraph(f"Sheet {variant}.  Name: {_LINE}")],
        [
            Paragraph(f"{table.setting} Keep at least two decimals."),
            Paragraph("1. On the right, rank the methods within each dataset. The best gets 1."),
            Tabular("", header, rows),
        ],
        *spaced,
        [chi2_table(analysis), q_table(analysis)],
    ]


def key(analysis: Analysis, title: str, variant: str, call: str) -> tuple[list[Block], list[Block]]:
    """What goes before the diagram, which is enough to mark by, and the working that follows it."""
    ranks = ranks_table(analysis)
    test = analysis.friedman
    ranks.rows.append(["Total", *map(number, analysis.totals.tolist())])
    ranks.rows.append(["Average", *map(number, analysis.averages.tolist())])
    corrected = f" ({number(test.chi2_ties)} corrected for ties)" * (test.tie_factor < 1)
    figures = [
        f"χ² = {number(test.chi2)}{corrected}",
        f"df = {test.df}",
        "rejected" if test.significant else "not rejected",
        f"q = {number(analysis.q or 0)}",
        f"CD = {number(analysis.cd or 0)}",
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
