"""Practice: a table to be worked by hand, with each answer marked."""

import json
from dataclasses import dataclass
from typing import Any, TypedDict

from cdtutor.course.practice import paper
from cdtutor.course.practice.attempt import Attempt
from cdtutor.course.practice.hints import hints
from cdtutor.course.practice.lookup_tables import chi2_table, q_table
from cdtutor.draw.diagram import lay_out
from cdtutor.draw.svg import to_svg
from cdtutor.errors import InputError
from cdtutor.export import attempts
from cdtutor.marking.marks import VERDICTS
from cdtutor.screens.desk.desk_work import chosen_options
from cdtutor.screens.desk.grid import MOST_METHODS, MOST_ROWS
from cdtutor.screens.practice_picture import practice_picture
from cdtutor.screens.presenter import Presenter
from cdtutor.screens.snapshots import Work
from cdtutor.typeset.blocks import Paragraph
from cdtutor.typeset.html import to_html
from cdtutor.words.conclusion import conclusion

_STALE = "An answer that this rests on has changed. Check it again."


@dataclass
class WriteAnswer:
    field: str
    text: str


@dataclass
class CheckAnswer:
    key: str


@dataclass
class CheckAll:
    pass


@dataclass
class TakeHint:
    key: str
    level: int


PracticeAction = WriteAnswer | CheckAnswer | CheckAll | TakeHint


class PaperScreen(TypedDict):
    """A row is a dataset's name, and then its scores."""

    intro: str
    methods: list[str]
    rows: list[list[str]]
    pairs: list[tuple[int, int]]
    chi2Table: str
    qTable: str


class MarkScreen(TypedDict):
    status: str
    verdict: str
    feedback: str
    cells: list[int]


class QuestionScreen(TypedDict):
    hints: list[str]
    mark: MarkScreen | None


class PracticeScreen(TypedDict):
    """`work` is the content of a saved file. `ending` comes once every answer is correct."""

    paper: PaperScreen
    work: dict[str, Any]
    questions: dict[str, QuestionScreen]
    summary: str
    ending: str


class _Sitting:
    """An attempt, with the parts of its screen that typing does not change."""

    def __init__(self, attempt: Attempt) -> None:
        analysis = attempt.analysis
        rows, k = len(analysis.sample.table) if analysis.sample else 0, analysis.k
        if k > MOST_METHODS or rows > MOST_ROWS:
            raise InputError(
                f"Practice takes up to {MOST_METHODS} methods and {MOST_ROWS:,} rows, and this "
                f"table has {k} and {rows:,}. check() takes larger tables."
            )
        self.attempt = attempt
        self.exercise = attempts.exercise_fields(analysis)
        self.paper: PaperScreen = {
            "intro": to_html(paper.introduction(analysis)),
            "methods": list(analysis.methods),
            "rows": paper.rows_to_rank(analysis),
            "pairs": list(zip(*(side.tolist() for side in analysis.tested), strict=True)),
            "chi2Table": to_html([chi2_table(analysis)]),
            "qTable": to_html([q_table(analysis)]),
        }
        self._hints: dict[str, list[str]] = {}

    def work(self) -> dict[str, Any]:
        return attempts.work_fields(self.attempt, self.exercise)

    def question(self, key: str) -> QuestionScreen:
        level = self.attempt.hints.get(key, 0)
        if level and key not in self._hints:
            self._hints[key] = list(map(to_html, hints(key, self.attempt.analysis)))
        state: QuestionScreen = {"hints": self._hints.get(key, [])[:level], "mark": None}
        if mark := self.attempt.marks.get(key):
            state["mark"] = {
                "status": mark.status,
                "verdict": VERDICTS[mark.status],
                "feedback": mark.feedback,
                "cells": list(mark.cells),
            }
        elif key in self.attempt.stale:
            state["mark"] = {
                "status": "stale",
                "verdict": "↻ stale",
                "feedback": _STALE,
                "cells": [],
            }
        return state


class PracticePresenter(Presenter[PracticeAction, PracticeScreen]):
    widget = "practice"
    actions = PracticeAction

    def __init__(self, attempt: Attempt) -> None:
        super().__init__()
        self._sitting = _Sitting(attempt)

    @property
    def attempt(self) -> Attempt:
        return self._sitting.attempt

    def saved_file(self) -> bytes:
        return json.dumps(self._sitting.work()).encode()

    def __repr__(self) -> str:
        methods = len(self.attempt.analysis.methods)
        return f"Practice with {methods} methods: {self.attempt.summary()}"

    def act(self, action: PracticeAction) -> None:
        attempt = self.attempt
        match action:
            case WriteAnswer(field, text):
                attempt.write(field, text)
            case CheckAnswer(key):
                attempt.check(key)
            case CheckAll():
                attempt.check_all()
            case TakeHint(key, level):
                attempt.take_hint(key, level)

    @property
    def is_finished(self) -> bool:
        return self.attempt.is_finished

    def given(self) -> object:
        analysis = self.attempt.analysis
        values = analysis.sample.table.values if analysis.sample else analysis.averages
        options = sorted(chosen_options(analysis.options).items())
        return [analysis.methods, analysis.n, values.tolist(), options, self.attempt.typed]

    def work(self) -> Work:
        work: Work = json.loads(self.saved_file())
        return work

    def take_up(self, work: Work, is_first: bool) -> None:
        self._sitting = _Sitting(attempts.load(json.dumps(work).encode()))

    def work_in(self, content: bytes) -> Work:
        return _Sitting(attempts.load(content)).work()

    def draw(self) -> PracticeScreen:
        sitting, attempt = self._sitting, self.attempt
        ending = ""
        if attempt.is_finished:
            ending = to_svg(lay_out(attempt.analysis)) + to_html(
                [Paragraph(conclusion(attempt.analysis))]
            )
        return {
            "paper": sitting.paper,
            "work": sitting.work(),
            "questions": {key: sitting.question(key) for key in attempt.asked},
            "summary": attempt.summary(),
            "ending": ending,
        }

    def picture(self) -> str:
        attempt = self.attempt
        if not attempt.typed and not attempt.hints:
            return to_html(paper.on_paper(attempt.analysis))
        return to_html(practice_picture(attempt))
