"""The question as it is set. Nothing here depends on a result."""

from cdtutor.course.practice.lookup_tables import chi2_table, q_table, score_table, written_scores
from cdtutor.procedures.analysis import Analysis
from cdtutor.typeset.blocks import Block, Paragraph, Tabular
from cdtutor.typeset.numbers import number
from cdtutor.words.terms import how_it_was_read


def introduction(analysis: Analysis) -> list[Block]:
    """The setting and the task, with whatever is given that the rows to rank do not show."""
    sample = analysis.sample
    control = f" against {analysis.options.control}" * (analysis.control is not None)
    task = f"Friedman test, then the {analysis.procedure.name}{control}"
    task += f", at {analysis.alpha_equals}. Keep at least two decimals."
    if sample is None:
        averages = [["Average rank", *map(number, analysis.averages.tolist())]]
        given = Tabular(f"Over {analysis.n:,} datasets:", ["Method", *analysis.methods], averages)
        return [given, Paragraph(task, "aside")]
    blocks: list[Block] = [Paragraph(sample.table.setting)] if sample.table.setting else []
    blocks.append(Paragraph(f"{task} The table is {how_it_was_read(analysis)}.", "aside"))
    if len(sample.table) > analysis.n:
        blocks.append(score_table(sample.table, "The table as it was given:"))
    return blocks


def rows_to_rank(analysis: Analysis) -> list[list[str]]:
    """Each dataset's name, and then its scores."""
    if analysis.sample is None:
        return []
    scores = written_scores(analysis.sample.values.tolist())
    return [[name, *row] for name, row in zip(analysis.sample.datasets, scores, strict=True)]


def on_paper(analysis: Analysis) -> list[Block]:
    """The whole question, for a page that cannot run the widget."""
    blocks = introduction(analysis)
    if analysis.sample and len(analysis.sample.table) == analysis.n:
        blocks.append(score_table(analysis.sample.table))
    how = Paragraph("Run this cell to fill in each step and have it marked.", "note")
    return [*blocks, chi2_table(analysis), q_table(analysis), how]
