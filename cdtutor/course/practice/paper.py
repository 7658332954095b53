"""The question as it is set. Nothing here depends on a result."""

from cdtutor.marking.answers.rank_table import rows_to_rank
from cdtutor.marking.lookup_tables import score_table, written_scores
from cdtutor.marking.questions import QUESTIONS
from cdtutor.marking.task import Task
from cdtutor.procedures.analysis import Analysis
from cdtutor.typeset.blocks import Block, Paragraph, Tabular
from cdtutor.typeset.nouns import capitalised
from cdtutor.typeset.numbers import number
from cdtutor.words.terms import how_it_was_read, procedure_name


def introduction(task: Task) -> list[Block]:
    """The setting and the task, with whatever is given that the rows to rank do not show."""
    analysis, sample = task.analysis, task.analysis.sample
    control = f" against {analysis.options.control}" * (analysis.control is not None)
    todo = f"Friedman test, then the {procedure_name(analysis.options)}{control}"
    todo += f", at {analysis.alpha_equals}. Keep at least two decimals."
    if sample is None:
        dataset, method = analysis.nouns
        row = [capitalised(analysis.notation.quantity), *map(number, analysis.positions.tolist())]
        header = [method.heading, *analysis.methods]
        given = Tabular(f"Over {dataset.counted(analysis.n)}:", header, [row])
        return [given, Paragraph(todo, "aside")]
    blocks: list[Block] = [Paragraph(sample.table.setting)] if sample.table.setting else []
    blocks.append(Paragraph(f"{todo} The table is {how_it_was_read(analysis)}.", "aside"))
    if len(sample.table) > analysis.n and not task.dataset_of_row:
        blocks.append(score_table(analysis, "The table as it was given:"))
    return blocks


def written_rows(task: Task) -> list[list[str]]:
    """Each row's name, and then its scores."""
    rows = rows_to_rank(task)
    scores = written_scores([scores for _, scores in rows]) if rows else []
    return [[name, *row] for (name, _), row in zip(rows, scores, strict=True)]


def lookup_tables(analysis: Analysis) -> list[Tabular]:
    """The printed tables that the questions need."""
    asked = (question for question in QUESTIONS.values() if question.is_set(analysis))
    return [found[1] for question in asked if (found := question.lookup(analysis))]


def on_paper(task: Task) -> list[Block]:
    """The whole question, for a page that cannot run the widget."""
    analysis, blocks = task.analysis, introduction(task)
    if rows := written_rows(task):
        blocks.append(Tabular("", [analysis.nouns.dataset.heading, *analysis.methods], rows))
    how = Paragraph("Run this cell to fill in each step and have it marked.", "note")
    return [*blocks, *lookup_tables(analysis), how]
