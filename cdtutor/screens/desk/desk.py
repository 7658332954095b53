"""The desk: it carries out the browser's actions and remembers what came before."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from cdtutor.errors import InputError
from cdtutor.procedures.analysis import Analysis
from cdtutor.screens.desk import actions
from cdtutor.screens.desk.grid_edits import edited, with_reading
from cdtutor.screens.desk.loading import moment_of_example, moment_of_saved, moment_of_table
from cdtutor.screens.desk.moment import Moment
from cdtutor.screens.desk.paste import pasted
from cdtutor.screens.desk.preview import Preview

_UNDO_DEPTH = 200

Arrival = Callable[[dict[str, Any]], Moment | Preview]
"""What comes of a file or a paste, given the answers to the questions that it has raised."""


class HeldArrival(NamedTuple):
    arrival: Arrival
    answers: dict[str, Any]
    question: InputError


class Desk:
    """`shown` is the last moment that had a result, and `previous` the result before that."""

    def __init__(self, moment: Moment) -> None:
        self.moment = moment
        self.shown = moment if isinstance(moment.outcome, Analysis) else None
        self.previous: Analysis | None = None
        self.past: deque[Moment] = deque(maxlen=_UNDO_DEPTH)
        self.future: list[Moment] = []
        self.pointed: tuple[int, int] | None = None
        self.held: tuple[int, int] | None = None
        """The pair against which the ruler is held, while no other is `pointed` at."""
        self.pending: HeldArrival | None = None
        """A paste that waits for an answer."""
        self.preview: Preview | None = None
        """A whole table that waits to be accepted."""
        self._gesture: object = None
        self._before_gesture: Moment | None = None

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
        return self.moment.outcome if isinstance(self.moment.outcome, InputError) else None

    def act(self, action: actions.DeskAction) -> str:
        """Returns anything that the learner should be told about what was done."""
        moment = self.moment
        match action:
            case actions.Undo():
                if self.past:
                    self.future.append(moment)
                    self._show(self.past.pop())
            case actions.Redo():
                if self.future:
                    self.past.append(moment)
                    self._show(self.future.pop())
            case actions.PointAtPair(pair):
                self.pointed = self._if_there(pair)
            case actions.HoldPair(pair):
                self.held = self._if_there(pair)
            case actions.OpenTable(filename, content) if filename.lower().endswith(".json"):
                return self._try(lambda _: moment_of_saved(content), {})
            case actions.OpenTable(filename, content):
                self.preview, self.pending = Preview(content, filename), None
            case actions.AcceptPreview():
                if self.preview:
                    table, remark = self.preview.outcome()
                    news = self._try(lambda _: moment_of_table(moment, table), {})
                    return f"{news} {remark}".strip()
            case actions.CancelPreview():
                self.preview = None
            case _ if isinstance(action, actions.PreviewChange):
                if self.preview:
                    self.preview.act(action)
            case actions.Paste(text, row, column):
                return self._try(partial(pasted, moment, text, row, column), {})
            case actions.AnswerQuestion(label):
                return self._answer(label)
            case actions.TypeAlpha(text, gesture):
                self.change(moment.with_alpha(text), gesture)
            case actions.ChooseReading(reading):
                grid, remark = with_reading(moment.grid, reading, moment.smallest_first)
                self.change(moment.with_grid(grid))
                return remark
            case actions.ChooseOption(name, value):
                self._choose({name: value})
            case actions.ChooseNouns(dataset, method):
                nouns = [(one, many) if many.strip() else one for one, many in (dataset, method)]
                self._choose({"nouns": nouns})
            case actions.EmptyTable():
                self.change(moment.emptied())
            case actions.OpenExample(name):
                self.change(moment_of_example(moment, name))
            case _:
                if (grid := edited(moment.grid, action, moment.options.nouns)) is not moment.grid:
                    gesture = action.gesture if isinstance(action, actions.TypeCell) else None
                    self.change(moment.with_grid(grid), gesture)
        return ""

    def change(self, moment: Moment, gesture: object = None) -> None:
        """Go on to a new moment. The keystrokes of one gesture make one step of undo."""
        if gesture is None or gesture != self._gesture:
            # The results would make 200 large tables too heavy to keep; undo recomputes them.
            self.past.append(replace(self.moment, grid=replace(self.moment.grid)))
            self._before_gesture = self.shown
        self.future.clear()
        self._show(moment, gesture)

    def _show(self, moment: Moment, gesture: object = None) -> None:
        before = self.shown if gesture is None else self._before_gesture
        self.moment, self._gesture, self.pending, self.preview = moment, gesture, None, None
        if isinstance(moment.outcome, Analysis):
            is_edit = before and not moment.grid.replaces(before.grid)
            earlier = before.outcome if before and is_edit else None
            self.previous = earlier if isinstance(earlier, Analysis) else None
        elif moment.grid.filled.rows:
            return
        if not self.shown or _column_ids(self.shown) != _column_ids(moment):
            self.pointed = self.held = None
        self.shown = moment if moment.grid.filled.rows else None

    def _if_there(self, pair: tuple[int, int] | None) -> tuple[int, int] | None:
        """A pair that was sent late may be of an earlier table."""
        methods = set(range(self.analysis.k if self.analysis else 0))
        return pair if pair and len(methods.intersection(pair)) == 2 else None

    def _try(self, arrival: Arrival, answers: dict[str, Any]) -> str:
        """An answer that leads nowhere leaves its question open."""
        before = self.moment.grid
        try:
            arrived = arrival(answers)
            if isinstance(arrived, Preview):
                self.preview, self.pending = arrived, None
            else:
                self.change(arrived)
        except InputError as error:
            if not error.choices:
                raise
            self.pending = HeldArrival(arrival, answers, error)
        is_replaced = self.moment.grid.replaces(before)
        return "This is a new table. Undo brings back the old one." if is_replaced else ""

    def _answer(self, label: str | None) -> str:
        choices = self.question.choices if self.question else ()
        answer: dict[str, Any] = next((dict(c.arguments) for c in choices if c.label == label), {})
        moment = self.moment
        if not answer:
            self.pending = None
        elif self.pending:
            return self._try(self.pending.arrival, self.pending.answers | answer)
        elif answer.get("copies") == "merge" and moment.open_suspects:
            self.change(moment.with_copies_confirmed())
        elif answer.get("copies") == "count":
            self.change(moment.with_copies_denied())
        else:
            self.change(moment.with_options(replace(moment.options, **answer), "missing" in answer))
        return ""

    def _choose(self, changes: dict[str, Any]) -> None:
        """Change options, letting go of those that the new choice has no use for."""
        old = self.moment.options
        if old.procedure.control == "required" and changes.get("test", old.test) != old.test:
            changes = {"control": None, **changes}  # It came with the test, and goes with it.
        options = old.changed(changes, self.moment.grid.methods[0])
        self.change(self.moment.with_options(options, "missing" in changes))


def _column_ids(moment: Moment) -> list[int]:
    return [column.id for column in moment.grid.filled.columns]
