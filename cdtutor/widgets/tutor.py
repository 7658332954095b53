"""The tutor: edit ranks and α, and every step follows."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import traitlets

from cdtutor import export
from cdtutor.api.comparison import Comparison
from cdtutor.data.examples import TITLES
from cdtutor.draw.diagram import lay_out
from cdtutor.draw.svg import to_svg
from cdtutor.errors import InputError, probability
from cdtutor.screens.contract import Action, Screen
from cdtutor.screens.desk.desk import Desk
from cdtutor.screens.desk.loading import Rows, python_code, sheet_with_rows, state_of_data
from cdtutor.screens.desk.screen import desk_screen, steps_screen
from cdtutor.screens.panels import tests_screen, what_if_screen
from cdtutor.typeset.blocks import Paragraph
from cdtutor.typeset.html import to_html
from cdtutor.widgets.base import ScreenWidget
from cdtutor.words.conclusion import headline
from cdtutor.words.overview import opening


class Tutor(ScreenWidget):
    """An editable table with its analysis, step by step. It takes what `compare` takes.

    `alpha` and `rows` are traits: assign, observe or link them.
    """

    _bundle = "tutor"

    alpha = traitlets.Any()
    rows = traitlets.Any()

    def __init__(self, data: Any = None, names: Iterable[object] | None = None, **options: Any):
        self._desk = Desk(state_of_data(data, names, options))
        self._panel = "steps"
        self._what_if: dict[str, Any] = {}
        super().__init__()
        self._publish()

    @property
    def comparison(self) -> Comparison:
        """The analysis of the grid as it stands. Raises an InputError while that is invalid."""
        outcome = self._desk.state.outcome
        if isinstance(outcome, InputError):
            raise InputError(str(outcome), outcome.question, outcome.choices)
        return Comparison(outcome)

    def load(self, data: Any, names: Iterable[object] | None = None, **options: Any) -> None:
        """Replace the names and values at once. α stays unless it is given; undo goes back."""
        with self._turn:
            self._desk.change(state_of_data(data, names, options, alpha=self.alpha))
            self._refresh()

    @traitlets.validate("alpha")
    def _check_alpha(self, proposal: Any) -> float:
        return probability("alpha", proposal["value"])

    @traitlets.validate("rows")
    def _check_rows(self, proposal: Any) -> Rows:
        rows, sheet = proposal["value"], self._desk.state.sheet
        if isinstance(rows, Rows) and rows.sheet is sheet:
            return rows
        return Rows.of(sheet_with_rows(sheet, rows))

    @traitlets.observe("alpha", "rows")
    def _take_from_python(self, change: Any) -> None:
        with self._turn:
            state, new = self._desk.state, change["new"]
            if change["name"] == "alpha" and new != state.options.alpha:
                options = replace(state.options, alpha=new)
                self._desk.change(replace(state, options=options, alpha_draft=None))
            elif change["name"] == "rows" and new.sheet is not state.sheet:
                self._desk.change(state.with_assigned(new.sheet))
            else:
                return
            self._refresh()

    def _refresh(self) -> None:
        super()._refresh()
        self._publish()

    def _publish(self) -> None:
        self.alpha = self._desk.state.options.alpha
        self.rows = Rows.of(self._desk.state.sheet)

    def _act(self, action: Action) -> None:
        match action["type"]:
            case "panel":
                self._panel = action["name"]
            case "what-if":
                self._what_if |= action["settings"]
            case "python":
                self._reply("python", text=python_code(self._desk.state))
            case "export":
                analysis, suffix = self.comparison._analysis, action["suffix"]
                self._download(f"cdtutor{suffix}", export.render(analysis, suffix))
                self._tell(export.caveat(analysis, suffix))
            case _:
                self._tell(self._desk.act(action))

    def _draw(self) -> Screen:
        desk, analysis = self._desk, self._desk.analysis
        options, panel = desk.state.options, self._panel
        return desk_screen(desk) | {
            "examples": TITLES,
            "example": desk.state.example,
            "options": vars(options) | {"correction": options.applied_correction},
            "panel": panel,
            "steps": steps_screen(analysis, desk.step) if analysis and panel == "steps" else None,
            "whatIf": what_if_screen(analysis, self._what_if)
            if analysis and panel == "what-if"
            else None,
            "tests": tests_screen(analysis) if analysis and panel == "tests" else None,
        }

    def _static_html(self) -> str:
        outcome = self._desk.state.outcome
        hint = Paragraph("A picture of the tutor. Run the notebook to edit the table.", "aside")
        if isinstance(outcome, InputError):
            return to_html([Paragraph(outcome.question or str(outcome)), hint])
        return to_html(opening(outcome)) + to_svg(lay_out(outcome)) + to_html([hint])

    def __repr__(self) -> str:
        state = self._desk.state
        size = f"{len(state.sheet.rows)} rows × {len(state.sheet.columns)} methods"
        outcome = state.outcome
        finding = outcome if isinstance(outcome, InputError) else headline(outcome)
        return f"<Tutor: {size}, α = {state.options.alpha:g}. {finding}>"
