"""The desk: it carries out the browser's actions and remembers what came before."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from cdtutor.data.table import READINGS
from cdtutor.errors import InputError, one_of
from cdtutor.procedures.analysis import Analysis
from cdtutor.procedures.options import TESTS_WITH_A_CD, Options
from cdtutor.screens.contract import Action
from cdtutor.screens.desk import edits
from cdtutor.screens.desk.loading import state_of_example, state_of_file
from cdtutor.screens.desk.paste import pasted
from cdtutor.screens.desk.sheet import Sheet
from cdtutor.screens.desk.state import State

_UNDO_DEPTH = 200

_EDITS: dict[str, Callable[..., Sheet]] = {
    "cell": edits.type_cell,
    "repair": edits.repair,
    "move": edits.move,
    "rename-dataset": edits.rename_dataset,
    "rename-method": edits.rename_method,
    "add-dataset": edits.add_dataset,
    "add-ranked": edits.add_ranked,
    "add-method": edits.add_method,
    "remove-dataset": edits.remove_dataset,
    "remove-method": edits.remove_method,
    "clear": edits.clear,
}


Attempt = Callable[[dict[str, Any]], State]
"""Makes a state from a file or a paste, given the answers to the questions that it has raised."""


class Pending(NamedTuple):
    attempt: Attempt
    answers: dict[str, Any]
    question: InputError


class Desk:
    """`shown` is the last state that had a result, and `previous` the result before that."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.shown = state if isinstance(state.outcome, Analysis) else None
        self.previous: Analysis | None = None
        self.past: deque[State] = deque(maxlen=_UNDO_DEPTH)
        self.future: list[State] = []
        self.step: int | None = 1
        """The step in view; None for all of them."""
        self.pointed: tuple[int, int] | None = None
        """The pair that was last pointed at."""
        self.pending: Pending | None = None
        """A file or a paste that waits for an answer."""
        self._gesture: object = None
        self._before_gesture: State | None = None

    @property
    def analysis(self) -> Analysis | None:
        """The result on the screen, which is stale while the grid is invalid."""
        return (
            self.shown.outcome if self.shown and isinstance(self.shown.outcome, Analysis) else None
        )

    @property
    def question(self) -> InputError | None:
        """What stands between the learner and a current result."""
        if self.pending:
            return self.pending.question
        return self.state.outcome if isinstance(self.state.outcome, InputError) else None

    def act(self, action: Action) -> str:
        """Returns anything that the learner should be told about what was done."""
        details = {name: value for name, value in action.items() if name not in ("type", "gesture")}
        match action["type"]:
            case "undo" if self.past:
                self.future.append(self.state)
                self._show(self.past.pop())
            case "redo" if self.future:
                self.past.append(self.state)
                self._show(self.future.pop())
            case "undo" | "redo":
                pass
            case "step":
                self.step = action["number"]
            case "point":
                self.pointed = action["a"], action["b"]
            case "open":
                content = action.get("content", b"")
                return self._try(
                    partial(state_of_file, self.state, content, action["filename"]), {}
                )
            case "paste":
                place = action["row"], action["column"]
                return self._try(partial(pasted, self.state, action["text"], *place), {})
            case "answer":
                return self._answer(action["label"])
            case "alpha":
                self.change(self.state.with_alpha(action["text"]), action.get("gesture"))
            case "reading":
                reading = one_of("reading", action["value"], READINGS)
                sheet, remark = edits.with_reading(self.state.sheet, reading)
                self.change(self.state.with_sheet(sheet))
                return remark
            case "options":
                self._choose(details)
            case "example":
                self.change(state_of_example(self.state, action["name"]))
            case edit:
                sheet = _EDITS[edit](self.state.sheet, **details)
                if sheet is not self.state.sheet:
                    self.change(self.state.with_sheet(sheet), action.get("gesture"))
        return ""

    def change(self, state: State, gesture: object = None) -> None:
        """Go on to a new state. The keystrokes of one gesture make one step of undo."""
        if gesture is None or gesture != self._gesture:
            # The results would make 200 large tables too heavy to keep; undo recomputes them.
            self.past.append(replace(self.state, sheet=replace(self.state.sheet)))
            self._before_gesture = self.shown
        self.future.clear()
        self._show(state, gesture)

    def _show(self, state: State, gesture: object = None) -> None:
        before = self.shown if gesture is None else self._before_gesture
        self.state, self._gesture, self.pending = state, gesture, None
        if isinstance(state.outcome, Analysis):
            self.previous = (
                before.outcome if before and isinstance(before.outcome, Analysis) else None
            )
            self.shown = state

    def _try(self, attempt: Attempt, answers: dict[str, Any]) -> str:
        """An answer that leads nowhere leaves its question open."""
        had = {row.id for row in self.state.sheet.filled.rows}
        try:
            self.change(attempt(answers))
        except InputError as error:
            if not error.choices:
                raise
            self.pending = Pending(attempt, answers, error)
        is_replaced = had and had.isdisjoint(row.id for row in self.state.sheet.rows)
        return "This is a new table. Undo brings back the old one." if is_replaced else ""

    def _answer(self, label: str | None) -> str:
        choices = self.question.choices if self.question else ()
        answer: dict[str, Any] = next((dict(c.arguments) for c in choices if c.label == label), {})
        state = self.state
        if not answer:
            self.pending = None
        elif self.pending:
            return self._try(self.pending.attempt, self.pending.answers | answer)
        elif answer.get("copies") == "merge" and state.suspects:
            self.change(state.with_copies_named())
        else:
            suspects = {} if "copies" in answer else state.suspects
            self.change(replace(state, options=replace(state.options, **answer), suspects=suspects))
        return ""

    def _choose(self, changes: dict[str, Any]) -> None:
        """Change options, letting go of those that the new choice has no use for."""
        chosen = vars(self.state.options) | changes
        if chosen["test"] in TESTS_WITH_A_CD:
            chosen["correction"] = None
        if chosen["test"] == "nemenyi" or changes.get("correction") == "shaffer":
            chosen["control"] = None
        if chosen["test"] == "bonferroni-dunn":
            chosen["control"] = chosen["control"] or self.state.sheet.methods[0]
        if chosen["control"] and chosen["correction"] == "shaffer":
            chosen["correction"] = None
        self.change(replace(self.state, options=Options(**chosen)))
