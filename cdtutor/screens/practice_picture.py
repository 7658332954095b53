"""A learner's answers and marks, for a page that runs no widgets."""

from cdtutor.course.practice import paper
from cdtutor.course.practice.attempt import Attempt
from cdtutor.marking.marks import VERDICTS
from cdtutor.marking.questions import QUESTIONS
from cdtutor.typeset.blocks import Block, Paragraph, Tabular


def practice_picture(attempt: Attempt) -> list[Block]:
    analysis, marks = attempt.analysis, attempt.marks
    blocks = paper.introduction(attempt.task)
    if attempt.is_assigned:
        blocks.insert(0, Paragraph(f"Sheet {attempt.sheet}. {attempt.student}".strip(), "result"))
    if rows := paper.written_rows(attempt.task):
        for i, row in enumerate(rows):
            for j in range(analysis.k):
                if rank := attempt.typed.get(f"ranks.{i}.{j}"):
                    row[j + 1] += f" ({rank})"
        caption = "The ranks that were typed are in brackets:" * ("ranks" in attempt.asked)
        blocks.append(Tabular(caption, [analysis.nouns.dataset.heading, *analysis.methods], rows))
    answers = [
        [
            attempt.task.say(QUESTIONS[key].title),
            _answer(attempt, key),
            VERDICTS[marks[key].status] if key in marks else "not checked",
        ]
        for key in attempt.asked
    ]
    return [
        *blocks,
        Tabular("The answers as they were left:", ["Step", "Answer", "Mark"], answers),
        Paragraph(attempt.summary(), "result"),
        Paragraph("A picture of the exercise. Run the notebook to go on with it.", "aside"),
    ]


def _answer(attempt: Attempt, key: str) -> str:
    kind = QUESTIONS[key].answer_type
    return (
        "above"
        if kind.control == "grid"
        else kind.as_typed(attempt.texts(key), attempt.labels[key])
    )
