"""Practice: a table to be worked by hand, with each answer marked."""

import json
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypedDict

from cdtutor.course.practice import paper
from cdtutor.course.practice.another import another_like
from cdtutor.course.practice.attempt import Attempt
from cdtutor.errors import InputError
from cdtutor.export import attempts
from cdtutor.export.attempts import Kept
from cdtutor.screens.desk.desk_work import chosen_options
from cdtutor.screens.practice_entry import EntryScreen, TableForm
from cdtutor.screens.practice_paper import Sitting, SittingScreen, check_size
from cdtutor.screens.practice_picture import practice_picture
from cdtutor.screens.presenter import Presenter
from cdtutor.screens.snapshots import Work
from cdtutor.typeset.blocks import Paragraph
from cdtutor.typeset.html import to_html

_NO_TABLE = "No table has been typed in yet."


@dataclass
class WriteAnswer:
    field: str
    text: str


@dataclass
class WriteName:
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


@dataclass
class DrawAnother:
    pass


@dataclass
class WriteEntry:
    field: str
    text: str


@dataclass
class TakeEntry:
    """`choice` answers the question that the table last raised."""

    choice: int | None = None


@dataclass
class ChangeEntry:
    pass


PracticeAction = (
    WriteAnswer
    | WriteName
    | CheckAnswer
    | CheckAll
    | TakeHint
    | DrawAnother
    | WriteEntry
    | TakeEntry
    | ChangeEntry
)


class PracticeScreen(TypedDict):
    """`work` is the content of a saved file. Either the form or the sitting is shown."""

    work: dict[str, Any]
    entry: EntryScreen | None
    sitting: SittingScreen | None


class PracticePresenter(Presenter[PracticeAction, PracticeScreen]):
    widget = "practice"
    actions = PracticeAction

    def __init__(self, attempt: Attempt | None, entry: dict[str, str] | None = None) -> None:
        """With no attempt, the learner types the table into a form with these fields."""
        super().__init__()
        self._open(Kept(attempt, entry))

    def _open(self, kept: Kept) -> None:
        sitting = Sitting(kept.attempt) if kept.attempt else None
        entry = TableForm(kept.entry or {}) if kept.entry is not None or not sitting else None
        self._sitting, self._entry, self._is_entering = sitting, entry, not sitting

    @property
    def attempt(self) -> Attempt:
        if self._sitting is None:
            raise InputError(_NO_TABLE)
        return self._sitting.attempt

    @property
    def summary(self) -> str:
        return self.attempt.summary() if self._sitting else _NO_TABLE

    def saved_file(self) -> bytes:
        return json.dumps(self._fields()).encode()

    def _fields(self) -> dict[str, Any]:
        sitting, entry = self._sitting, self._entry
        kept = Kept(sitting.attempt if sitting else None, entry.fields if entry else None)
        return attempts.work_fields(kept, sitting.exercise if sitting else None)

    def __repr__(self) -> str:
        if self._sitting is None:
            return f"Practice: {_NO_TABLE}"
        analysis = self.attempt.analysis
        return f"Practice with {analysis.nouns.method.counted(analysis.k)}: {self.summary}"

    def act(self, action: PracticeAction) -> None:
        match action:
            case WriteAnswer(field, text):
                self.attempt.write(field, text)
            case WriteName(text):
                self.attempt.sign(text)
            case CheckAnswer(key):
                self.attempt.check(key)
            case CheckAll():
                self.attempt.check_all()
            case TakeHint(key, level):
                self.attempt.take_hint(key, level)
            case DrawAnother():
                self._draw_another()
            case WriteEntry(field, text) if self._entry:
                self._entry.write(field, text)
            case TakeEntry(choice) if self._entry:
                self._take(self._entry, choice)
            case ChangeEntry() if self._entry:
                self._is_entering = True

    def _draw_another(self) -> None:
        mistakes = self.attempt.mistakes
        drawn = Attempt(another_like(self.attempt.analysis, mistakes))
        drawn.sign(self.attempt.student)
        self.set_aside(self.work())
        self._open(Kept(drawn))
        self.tell(
            f"Here is another table{', chosen for the slips that you made' * bool(mistakes)}."
        )

    def _take(self, entry: TableForm, choice: int | None) -> None:
        """Mending a cell or an option keeps what was typed, to be checked again."""
        try:
            analysis = entry.analysis(choice)
            check_size(analysis)
        except InputError as problem:
            entry.refuse(problem)
            return
        before, after = self._sitting, Sitting(Attempt(analysis))
        self._is_entering = False
        if before and before.exercise == after.exercise:
            return
        if before and before.attempt.typed:
            self.set_aside(self.work())
        if before and before.attempt.analysis.k == analysis.k:
            for field, text in before.attempt.typed.items():
                with suppress(InputError):  # That question or row is gone.
                    after.attempt.write(field, text)
        after.attempt.sign(before.attempt.student if before else "")
        self._sitting = after

    @property
    def is_finished(self) -> bool:
        return self._sitting is not None and self.attempt.is_finished

    def given(self) -> object:
        if self._sitting is None:
            return self._entry and sorted(self._entry.fields.items())
        analysis = self.attempt.analysis
        values = analysis.sample.table.values if analysis.sample else analysis.averages
        options = sorted(chosen_options(analysis.options).items())
        code = [self.attempt.sheet] * self.attempt.is_assigned
        return [analysis.methods, analysis.n, values.tolist(), options, self.attempt.typed, *code]

    def work(self) -> Work:
        work: Work = json.loads(self.saved_file())
        return work

    def take_up(self, work: Work, is_first: bool) -> None:
        self._open(attempts.load(json.dumps(work).encode()))

    def work_in(self, content: bytes) -> Work:
        return PracticePresenter(*attempts.load(content)).work()

    def draw(self) -> PracticeScreen:
        entry, sitting = (self._entry, None) if self._is_entering else (None, self._sitting)
        return {
            "work": self._fields(),
            "entry": entry.screen() if entry else None,
            "sitting": sitting.screen() if sitting else None,
        }

    def picture(self) -> str:
        if self._sitting is None:
            how = "Run this cell to type or paste a table, work it by hand and have it marked."
            return to_html([Paragraph(how, "note")])
        attempt = self.attempt
        if not attempt.typed and not attempt.hints:
            return to_html(paper.on_paper(attempt.task))
        return to_html(practice_picture(attempt))
