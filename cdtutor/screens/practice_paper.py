"""One attempt as Practice shows it: the paper, and how each question stands."""

from itertools import groupby
from typing import TypedDict

from cdtutor.course.practice import paper
from cdtutor.course.practice.attempt import Attempt
from cdtutor.errors import InputError
from cdtutor.export.saved import input_fields
from cdtutor.marking.answers.answer import Control
from cdtutor.marking.marks import VERDICTS, Marks
from cdtutor.marking.question import Question
from cdtutor.marking.questions import QUESTIONS
from cdtutor.procedures.analysis import Analysis
from cdtutor.screens.desk.grid import MOST_METHODS, MOST_ROWS
from cdtutor.screens.drawings import DrawingScreen, drawings
from cdtutor.typeset.blocks import Paragraph
from cdtutor.typeset.html import to_html
from cdtutor.words.conclusion import conclusion
from cdtutor.words.steps import step_titles

_STALE = "An answer that this rests on has changed. Check it again."


class StepScreen(TypedDict):
    """A lookup is a printed table's name and its HTML."""

    number: int
    title: str
    task: str
    questions: list[str]
    lookups: list[tuple[str, str]]


class PaperScreen(TypedDict):
    """A row is its name, and then its scores."""

    intro: str
    corner: str
    methods: list[str]
    rows: list[list[str]]
    steps: list[StepScreen]


class MarkScreen(TypedDict):
    status: str
    verdict: str
    feedback: str
    cells: list[int]
    replies: dict[str, str]


class QuestionScreen(TypedDict):
    """A field is its name and its label. A grid's come from the paper's rows instead."""

    name: str
    label: str
    prompt: str
    control: Control
    fields: list[tuple[str, str]]
    hints: list[str]
    mark: MarkScreen | None


class SittingScreen(TypedDict):
    """A question that is not open yet is absent. The diagram and the conclusion must be earned."""

    paper: PaperScreen
    questions: dict[str, QuestionScreen]
    summary: str
    diagram: list[DrawingScreen]
    conclusion: str
    offersAnother: bool
    isWithheld: bool
    handingIn: str


def check_size(analysis: Analysis) -> None:
    rows, k = len(analysis.sample.table) if analysis.sample else 0, analysis.k
    if k > MOST_METHODS or rows > MOST_ROWS:
        raise InputError(
            f"Practice takes up to {MOST_METHODS} methods and {MOST_ROWS:,} rows, and this "
            f"table has {k} and {rows:,}. check() takes larger tables."
        )


def _handing_in(attempt: Attempt) -> str:
    if not attempt.is_assigned:
        return ""
    hints = " The file lists the hints that you took, which may cost points."
    return (
        f"Sheet {attempt.sheet}. Answer every step, even if the Friedman test does not reject. "
        "Then type your name at the foot, press Save work, and hand in that file."
        f"{hints * (not attempt.is_withheld)}"
    )


class Sitting:
    """An attempt, with the parts of its screen that typing does not change."""

    def __init__(self, attempt: Attempt) -> None:
        analysis, task = attempt.analysis, attempt.task
        check_size(analysis)
        self.attempt = attempt
        self.exercise = input_fields(analysis)
        by_step = groupby((QUESTIONS[key] for key in attempt.asked), lambda q: q.step)
        self._paper: PaperScreen = {
            "intro": to_html(paper.introduction(task)),
            "corner": analysis.nouns.dataset.heading,
            "methods": list(analysis.methods),
            "rows": paper.written_rows(task),
            "steps": [self._step(number, list(questions)) for number, questions in by_step],
        }
        self._hints: dict[tuple[str, str], list[str]] = {}

    def screen(self) -> SittingScreen:
        attempt, analysis = self.attempt, self.attempt.as_decided
        is_finished, marks = attempt.is_finished, attempt.marks
        return {
            "paper": self._paper,
            "questions": {k: self._question(k, marks) for k in attempt.asked if attempt.is_open(k)},
            "summary": attempt.summary(),
            "diagram": drawings(analysis) if attempt.has_all_figures else [],
            "conclusion": to_html([Paragraph(conclusion(analysis))]) if is_finished else "",
            "offersAnother": (is_finished or bool(attempt.mistakes)) and not attempt.is_assigned,
            "isWithheld": attempt.is_withheld,
            "handingIn": _handing_in(attempt),
        }

    def _step(self, number: int, questions: list[Question]) -> StepScreen:
        analysis = self.attempt.analysis
        instructions = (question.instruction(self.attempt.task) for question in questions)
        lookups = filter(None, (question.lookup(analysis) for question in questions))
        return {
            "number": number,
            "title": step_titles(analysis)[number - 1],
            "task": ", and ".join(filter(None, instructions)),
            "questions": [question.key for question in questions],
            "lookups": [(name, to_html([table])) for name, table in lookups],
        }

    def _question(self, key: str, marks: Marks) -> QuestionScreen:
        attempt, question = self.attempt, QUESTIONS[key]
        control, say = question.answer_type.control, attempt.task.say
        labels = {} if control == "grid" else attempt.labels[key]
        return {
            "name": say(question.spoken or question.noun),
            "label": say(question.label or question.title),
            "prompt": question.symbol(attempt.analysis),
            "control": control,
            "fields": [(key + field, label) for field, label in labels.items()],
            "hints": self._hints_taken(key),
            "mark": self._mark(key, marks),
        }

    def _hints_taken(self, key: str) -> list[str]:
        level = self.attempt.hints.get(key, 0)
        if not level:
            return []
        which = key, self.attempt.as_decided.options.omnibus
        if which not in self._hints:
            self._hints[which] = list(map(to_html, self.attempt.all_hints(key)))
        return self._hints[which][:level]

    def _mark(self, key: str, marks: Marks) -> MarkScreen | None:
        if mark := marks.get(key):
            return {
                "status": mark.status,
                "verdict": VERDICTS[mark.status],
                "feedback": mark.comment,
                "cells": list(mark.cells),
                "replies": {f"{key}.{name}": reply for name, reply in mark.replies.items()},
            }
        if key not in self.attempt.stale:
            return None
        return {
            "status": "stale",
            "verdict": "↻ stale",
            "feedback": _STALE,
            "cells": [],
            "replies": {},
        }
