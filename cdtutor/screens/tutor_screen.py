"""The tutor: a desk, with the working, the what-ifs or the other tests beneath it."""

from dataclasses import dataclass
from functools import partial
from typing import Literal, TypedDict, get_args

from cdtutor import export
from cdtutor.data.examples import TITLES
from cdtutor.data.table import Reading
from cdtutor.draw.diagram import lay_out
from cdtutor.draw.svg import to_svg
from cdtutor.errors import InputError, whole_number
from cdtutor.procedures.analysis import Analysis
from cdtutor.screens.desk.actions import (
    CancelPreview,
    DeskAction,
    HoldPair,
    OpenTable,
    PointAtPair,
    PreviewChange,
    Redo,
    Undo,
)
from cdtutor.screens.desk.desk import Desk
from cdtutor.screens.desk.desk_screen import DeskScreen, desk_screen, grid_picture, reading_labels
from cdtutor.screens.desk.desk_work import chosen_options, desk_work, moment_of_work
from cdtutor.screens.desk.loading import python_code
from cdtutor.screens.desk.moment import Moment
from cdtutor.screens.how_sure_screen import HowSureScreen, SetBand, how_sure_screen
from cdtutor.screens.keeping import OpenWork
from cdtutor.screens.option_menus import OptionMenu, notation_menu, option_menus
from cdtutor.screens.presenter import Presenter
from cdtutor.screens.snapshots import Work, is_snapshot
from cdtutor.screens.what_if_screen import WhatIfScreen, WhatIfSetting, what_if_screen
from cdtutor.screens.working_screen import StepsScreen, steps_screen
from cdtutor.typeset.blocks import Block, Paragraph
from cdtutor.typeset.html import to_html
from cdtutor.words.conclusion import headline
from cdtutor.words.overview import opening
from cdtutor.words.second_opinions import side_by_side

Panel = Literal["steps", "what-if", "tests", "how-sure"]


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


TutorAction = DeskAction | ShowPanel | ShowStep | SetWhatIf | SetBand | CopyAsPython | ExportFile


class TestsScreen(TypedDict):
    menus: list[OptionMenu]
    html: str


class TutorScreen(DeskScreen):
    examples: dict[str, str]
    example: str
    readings: dict[Reading, str]
    notation: OptionMenu
    panel: Panel
    steps: StepsScreen | None
    whatIf: WhatIfScreen | None
    tests: TestsScreen | None
    howSure: HowSureScreen | None


class TutorPresenter(Presenter[TutorAction, TutorScreen]):
    widget = "tutor"
    actions = TutorAction
    looking = (
        ShowPanel,
        ShowStep,
        SetWhatIf,
        SetBand,
        CopyAsPython,
        ExportFile,
        HoldPair,
        PointAtPair,
        CancelPreview,
        *get_args(PreviewChange),
    )

    def __init__(self, moment: Moment) -> None:
        super().__init__()
        self.desk = Desk(moment)
        self._panel: Panel = "steps"
        self._step: int | None = 1
        self._what_if: dict[WhatIfSetting, str] = {}
        self._band = ""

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
            case SetBand(text):
                self._band = text
            case CopyAsPython():
                self._require_no_question()
                self.reply({"kind": "python", "text": python_code(self.desk.moment)})
            case ExportFile(suffix):
                self._require_no_question()
                self.send_file("cdtutor", suffix, partial(export.render, self.analysis))
                self.tell(export.caveat(self.analysis, suffix))
            case OpenTable(_, content) if is_snapshot(content):
                self._keep(OpenWork(content))
            case _:
                before = self.desk.moment
                self.tell(self.desk.act(action))
                is_own = not before.example and not isinstance(action, Undo | Redo)
                if is_own and self.desk.moment.grid.replaces(before.grid):
                    self.set_aside(desk_work(before))

    def assign(self, moment: Moment) -> None:
        """Go on to a table that code has given."""
        if self._is_touched:
            self.replaced_by_code(self.work())
        self.desk.change(moment)

    def work(self) -> Work:
        return desk_work(self.desk.moment)

    def take_up(self, work: Work, is_first: bool) -> None:
        if is_first:
            self.desk = Desk(moment_of_work(work))
        else:
            self.desk.change(moment_of_work(work))

    def given(self) -> object:
        grid, options = self.desk.moment.grid, chosen_options(self.desk.moment.options)
        rows = [[row.name, row.exact_values] for row in grid.rows]
        return [grid.methods, rows, grid.reading, sorted(options.items())]

    def _require_no_question(self) -> None:
        """A file or a paste is waiting, so the table in the grid may not be the one meant."""
        if self.desk.pending or self.desk.preview:
            raise InputError("Nothing was exported. First finish opening the table, or cancel it.")

    def draw(self) -> TutorScreen:
        analysis, panel = self.desk.analysis, self._panel
        screen: TutorScreen = {
            **desk_screen(self.desk),
            "examples": TITLES,
            "example": self.desk.moment.example,
            "readings": reading_labels(self.desk.moment),
            "notation": notation_menu(self.desk.moment),
            "panel": panel,
            "steps": None,
            "whatIf": None,
            "tests": None,
            "howSure": None,
        }
        if panel == "tests":
            html = to_html(side_by_side(analysis)) if analysis else ""
            screen["tests"] = {"menus": option_menus(self.desk.moment), "html": html}
        elif analysis and panel == "steps":
            screen["steps"] = steps_screen(self.desk, analysis, self._step)
        elif analysis and panel == "what-if":
            screen["whatIf"] = what_if_screen(analysis, self._what_if)
        elif analysis and panel == "how-sure":
            screen["howSure"] = how_sure_screen(analysis, self.desk.held, self._band)
        return screen

    def picture(self) -> str:
        outcome = self.desk.moment.outcome
        hint = Paragraph("A picture of the tutor. Run the notebook to edit the table.", "aside")
        end: list[Block] = [grid_picture(self.desk.moment), hint] if self._is_touched else [hint]
        if isinstance(outcome, InputError):
            return to_html([Paragraph(outcome.question or str(outcome)), *end])
        return to_html(opening(outcome)) + to_svg(lay_out(outcome)) + to_html(end)

    def __repr__(self) -> str:
        moment = self.desk.moment
        size = f"{len(moment.grid.rows)} rows × {len(moment.grid.columns)} methods"
        outcome = moment.outcome
        finding = outcome if isinstance(outcome, InputError) else headline(outcome)
        return f"<Tutor: {size}, α = {moment.options.alpha:g}. {finding}>"
