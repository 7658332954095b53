"""The tutor: a desk, with the working, the what-ifs or the other tests beneath it."""

from dataclasses import dataclass
from typing import Literal, TypedDict

from cdtutor import export
from cdtutor.data.examples import TITLES
from cdtutor.draw.diagram import lay_out
from cdtutor.draw.svg import to_svg
from cdtutor.errors import InputError, whole_number
from cdtutor.procedures.analysis import Analysis
from cdtutor.screens.desk.actions import DeskAction
from cdtutor.screens.desk.desk import Desk
from cdtutor.screens.desk.desk_screen import DeskScreen, desk_screen
from cdtutor.screens.desk.loading import python_code
from cdtutor.screens.desk.moment import Moment
from cdtutor.screens.option_menus import OptionMenu, option_menus
from cdtutor.screens.panels import (
    StepsScreen,
    WhatIfScreen,
    WhatIfSetting,
    steps_screen,
    what_if_screen,
)
from cdtutor.screens.presenter import Presenter
from cdtutor.typeset.blocks import Paragraph
from cdtutor.typeset.html import to_html
from cdtutor.words.conclusion import headline
from cdtutor.words.overview import opening
from cdtutor.words.second_opinions import side_by_side

Panel = Literal["steps", "what-if", "tests"]


@dataclass
class ShowPanel:
    name: Panel


@dataclass
class ShowStep:
    """None shows them all."""

    number: int | None


@dataclass
class SetWhatIf:
    name: WhatIfSetting
    text: str


@dataclass
class CopyAsPython:
    pass


@dataclass
class ExportFile:
    suffix: str


TutorAction = DeskAction | ShowPanel | ShowStep | SetWhatIf | CopyAsPython | ExportFile


class TestsScreen(TypedDict):
    menus: list[OptionMenu]
    html: str


class TutorScreen(DeskScreen):
    examples: dict[str, str]
    example: str
    panel: Panel
    steps: StepsScreen | None
    whatIf: WhatIfScreen | None
    tests: TestsScreen | None


class TutorPresenter(Presenter[TutorAction, TutorScreen]):
    actions = TutorAction

    def __init__(self, moment: Moment) -> None:
        super().__init__()
        self.desk = Desk(moment)
        self._panel: Panel = "steps"
        self._step: int | None = 1
        self._what_if: dict[WhatIfSetting, str] = {}

    @property
    def analysis(self) -> Analysis:
        """Of the grid as it stands. Raises an InputError while that is invalid."""
        outcome = self.desk.moment.outcome
        if isinstance(outcome, InputError):
            raise InputError(str(outcome), outcome.question, outcome.choices)
        return outcome

    def act(self, action: TutorAction) -> None:
        match action:
            case ShowPanel(name):
                self._panel = name
            case ShowStep(number):
                self._step = None if number is None else whole_number("The step", number, 1, 7)
            case SetWhatIf(setting, text):
                self._what_if[setting] = text
            case CopyAsPython():
                self._require_no_question()
                self.reply({"kind": "python", "text": python_code(self.desk.moment)})
            case ExportFile(suffix):
                self._require_no_question()
                content = export.render(self.analysis, suffix)
                self.reply({"kind": "download", "filename": f"cdtutor{suffix}"}, content)
                self.tell(export.caveat(self.analysis, suffix))
            case _:
                self.tell(self.desk.act(action))

    def _require_no_question(self) -> None:
        """A file or a paste is waiting, so the table in the grid may not be the one meant."""
        if self.desk.pending:
            raise InputError("Nothing was exported. First answer the question, or cancel it.")

    def draw(self) -> TutorScreen:
        analysis, panel = self.desk.analysis, self._panel
        screen: TutorScreen = {
            **desk_screen(self.desk),
            "examples": TITLES,
            "example": self.desk.moment.example,
            "panel": panel,
            "steps": None,
            "whatIf": None,
            "tests": None,
        }
        if panel == "tests":
            html = to_html(side_by_side(analysis)) if analysis else ""
            screen["tests"] = {"menus": option_menus(self.desk.moment), "html": html}
        elif analysis and panel == "steps":
            screen["steps"] = steps_screen(analysis, self._step)
        elif analysis:
            screen["whatIf"] = what_if_screen(analysis, self._what_if)
        return screen

    def picture(self) -> str:
        outcome = self.desk.moment.outcome
        hint = Paragraph("A picture of the tutor. Run the notebook to edit the table.", "aside")
        if isinstance(outcome, InputError):
            return to_html([Paragraph(outcome.question or str(outcome)), hint])
        return to_html(opening(outcome)) + to_svg(lay_out(outcome)) + to_html([hint])

    def __repr__(self) -> str:
        moment = self.desk.moment
        size = f"{len(moment.grid.rows)} rows × {len(moment.grid.columns)} methods"
        outcome = moment.outcome
        finding = outcome if isinstance(outcome, InputError) else headline(outcome)
        return f"<Tutor: {size}, α = {moment.options.alpha:g}. {finding}>"
