"""A learner's answers and marks, for a page that runs no widgets."""

from cdtutor.course.practice import paper
from cdtutor.course.practice.attempt import NO_PAIR, Attempt
from cdtutor.marking.marks import VERDICTS
from cdtutor.marking.questions import QUESTIONS
from cdtutor.typeset.blocks import Block, Paragraph, Tabular


def practice_picture(attempt: Attempt) -> list[Block]:
    analysis, marks = attempt.analysis, attempt.marks
    blocks = paper.introduction(analysis)
    if rows := paper.rows_to_rank(analysis):
        for i, row in enumerate(rows):
            for j in range(analysis.k):
                if rank := attempt.typed.get(f"ranks.{i}.{j}"):
                    row[j + 1] += f" ({rank})"
        caption = "The ranks that were typed are in brackets:" * ("ranks" in attempt.asked)
        blocks.append(Tabular(caption, ["Dataset", *analysis.methods], rows))
    answers = [
        [
            QUESTIONS[key].title,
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
    if key == "ranks":
        return "above"
    parts = []
    for field, text in sorted(attempt.typed.items()):
        question, *columns = field.split(".")
        if question != key:
            continue
        if field == NO_PAIR:
            return "no pair"
        names = "–".join(attempt.analysis.names(map(int, columns)))
        parts.append(names if len(columns) == 2 else f"{names} {text}".strip())
    return "; ".join(parts)
