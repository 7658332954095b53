"""A lesson of the what-if lab: predict, see, then play."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape
from itertools import groupby
from typing import Literal, TypedDict

import numpy as np

from cdtutor.api.comparison import checked_seed
from cdtutor.course.lessons import LESSONS
from cdtutor.course.lessons.experiment import STUDIES
from cdtutor.course.lessons.parts import (
    Beside,
    Button,
    Controls,
    Figure,
    Menu,
    Part,
    Plot,
    Prediction,
    Slider,
    Workbench,
)
from cdtutor.draw.diagram import lay_out
from cdtutor.draw.svg import to_svg
from cdtutor.errors import InputError, one_of, shown, whole_number
from cdtutor.screens.desk.actions import DeskAction, HoldPair
from cdtutor.screens.desk.desk import Desk
from cdtutor.screens.desk.desk_screen import DeskScreen, desk_screen, grid_picture
from cdtutor.screens.desk.desk_work import desk_work, moment_of_work
from cdtutor.screens.desk.loading import moment_of_analysis
from cdtutor.screens.drawings import DrawingScreen, drawings
from cdtutor.screens.json_types import conformed
from cdtutor.screens.live_chart import PlotScreen, bokeh_js, plot_screen
from cdtutor.screens.presenter import Presenter
from cdtutor.screens.snapshots import Work
from cdtutor.typeset.blocks import Block, Formula, Heading, Paragraph
from cdtutor.typeset.html import to_html

MOST_STUDIES = 1_000_000


@dataclass
class Reveal:
    """With the position of the prediction; None skips to the answer."""

    choice: int | None


@dataclass
class UseControl:
    key: str
    position: int = 0


@dataclass
class RunBatch:
    """The browser asks for each batch of a simulation, so that other actions get their turn."""


@dataclass
class SendBokeh:
    pass


LessonAction = DeskAction | Reveal | UseControl | RunBatch | SendBokeh


class ControlScreen(TypedDict):
    """A button has no stops."""

    kind: Literal["slider", "menu", "button"]
    key: str
    label: str
    stops: list[str]
    position: int


class ControlsScreen(TypedDict):
    kind: Literal["controls"]
    items: list[ControlScreen]


class HtmlScreen(TypedDict):
    kind: Literal["html"]
    html: str


class FigureScreen(TypedDict):
    kind: Literal["figure"]
    caption: str
    drawings: list[DrawingScreen]


class WorkbenchScreen(DeskScreen):
    kind: Literal["desk"]


class BesideScreen(TypedDict):
    kind: Literal["beside"]
    columns: list[list["PartScreen"]]


PartScreen = (
    HtmlScreen | FigureScreen | BesideScreen | ControlsScreen | PlotScreen | WorkbenchScreen
)


class RevealScreen(TypedDict):
    predicted: str | None
    answer: str
    response: str
    takeaway: str


class LessonScreen(TypedDict):
    """`progress` is how much of a simulation is done; None when none is running."""

    title: str
    question: str
    choices: list[str]
    reveal: RevealScreen | None
    progress: float | None
    parts: list[PartScreen]


class LessonWork(TypedDict):
    """`controls` has the value of each slider and menu. Random draws are not kept."""

    lesson: str
    is_revealed: bool
    choice: int | None
    controls: dict[str, float]
    made: list[list[int]]
    desk: Work | None


class LessonPresenter(Presenter[LessonAction, LessonScreen]):
    widget = "lesson"
    actions = LessonAction
    looking = (RunBatch, SendBokeh, HoldPair)

    def __init__(
        self, name: str, *, reveal: bool = False, seed: int = 0, studies: int = STUDIES
    ) -> None:
        super().__init__()
        self.name = one_of("The lesson", name, tuple(LESSONS))
        self._settings = checked_seed(seed), whole_number("studies", studies, 100, MOST_STUDIES)
        self._begin()
        if reveal:
            self._reveal(None)

    @property
    def prediction(self) -> str | None:
        return self._predicted.label if self._predicted else None

    def _begin(self) -> None:
        self._experiment = LESSONS[self.name](*self._settings)
        self._desk = Desk(moment_of_analysis(self._experiment.analysis))
        self._opening = self._desk.moment
        self._predictions = self._experiment.predictions()
        self._predicted: Prediction | None = None
        self._is_revealed = False
        self._controls: dict[str, Slider | Menu | Button] = {}

    def _reveal(self, choice: int | None) -> None:
        if not self._is_revealed:
            if choice is not None:
                whole_number("The prediction", choice, 0, len(self._predictions) - 1)
            self._predicted = None if choice is None else self._predictions[choice]
            self._is_revealed = True
            self._experiment.changed(None)
            self.draw()  # It finds the controls.

    def act(self, action: LessonAction) -> None:
        match action:
            case Reveal(choice):
                self._reveal(choice)
            case SendBokeh():
                self.reply({"kind": "bokeh"}, bokeh_js())
            case RunBatch():
                self._experiment.advance()
            case UseControl(key, position):
                self._use(self._controls.get(key), position)
            case _:
                self.tell(self._desk.act(action))
                self._follow_desk()

    @property
    def is_finished(self) -> bool:
        return self._is_revealed

    def given(self) -> object:
        return [self.name, *self._settings, self._is_revealed]

    def work(self) -> Work:
        moment, predicted = self._desk.moment, self._predicted
        keys = [key for key, control in self._controls.items() if not isinstance(control, Button)]
        work: LessonWork = {
            "lesson": self.name,
            "is_revealed": self._is_revealed,
            "choice": self._predictions.index(predicted) if predicted else None,
            "controls": {key: getattr(self._experiment, key) for key in keys},
            "made": self._experiment.made(),
            "desk": None if moment is self._opening else desk_work(moment),
        }
        return dict(work)

    def take_up(self, work: Work, is_first: bool) -> None:
        kept: LessonWork = conformed(work, LessonWork, "The lesson")
        if kept["lesson"] != self.name:
            raise InputError(f"This work is from another lesson: {shown(kept['lesson'])}.")
        before = dict(vars(self))
        try:
            self._begin()
            if kept["is_revealed"]:
                self._replay(kept)
        except InputError:
            vars(self).update(before)
            raise

    def _replay(self, kept: LessonWork) -> None:
        self._reveal(kept["choice"])
        if kept["desk"]:
            self._desk = Desk(moment_of_work(kept["desk"]))
            self._follow_desk()
            self.draw()
        for key, value in kept["controls"].items():
            control = self._controls.get(key)
            if isinstance(control, Slider | Menu) and value in (stops := list(_stops(control))):
                self._use(control, stops.index(value))
        self._experiment.remake(kept["made"])

    def _follow_desk(self) -> None:
        before, after = self._experiment.analysis, self._desk.analysis
        if after is None or after.ranking is None or before.ranking is None:
            return
        self._experiment.analysis = after
        if not np.array_equal(before.ranking.ranks, after.ranking.ranks):
            self._experiment.changed("ranks")

    def _use(self, control: Slider | Menu | Button | None, position: int) -> None:
        if isinstance(control, Button):
            getattr(self._experiment, control.key)()
        elif control is not None:
            stops = _stops(control)
            setattr(self._experiment, control.key, stops[max(0, min(position, len(stops) - 1))])
            self._experiment.changed(control.key)

    def draw(self) -> LessonScreen:
        experiment = self._experiment
        reveal: RevealScreen | None = None
        if self._is_revealed:
            right = next(prediction for prediction in self._predictions if prediction.is_right)
            reveal = {
                "predicted": self.prediction,
                "answer": right.label,
                "response": (self._predicted or right).response,
                "takeaway": experiment.takeaway,
            }
        return {
            "title": experiment.title,
            "question": experiment.question,
            "choices": [prediction.label for prediction in self._predictions],
            "reveal": reveal,
            "progress": experiment.progress,
            "parts": list(self._parts(experiment.play() if reveal else experiment.setup())),
        }

    def _parts(self, parts: Sequence[Part]) -> Iterator[PartScreen]:
        for is_still, run in groupby(parts, lambda part: isinstance(part, Block)):
            if is_still:
                yield {"kind": "html", "html": _still_html(list(run))}
            else:
                yield from map(self._live_part, run)

    def _live_part(self, part: Part) -> PartScreen:
        match part:
            case Beside(columns):
                return {"kind": "beside", "columns": [list(self._parts(c)) for c in columns]}
            case Figure():
                layouts = drawings(part.analysis, part.bars)
                return {"kind": "figure", "caption": part.caption, "drawings": layouts}
            case Plot(chart, finding):
                return plot_screen(chart, finding)
            case Controls(items):
                self._controls |= {item.key: item for item in items}
                return {"kind": "controls", "items": [self._control(item) for item in items]}
            case _:
                assert isinstance(part, Workbench)
                return {"kind": "desk", **desk_screen(self._desk)}

    def _control(self, control: Slider | Menu | Button) -> ControlScreen:
        key, label, value = control.key, control.label, getattr(self._experiment, control.key)
        if isinstance(control, Button):
            return ControlScreen(kind="button", key=key, label=label, stops=[], position=0)
        if isinstance(control, Menu):
            items = list(control.items)
            return ControlScreen(kind="menu", key=key, label=label, stops=items, position=value)
        stops, position = [f"{stop:g}" for stop in control.stops], control.stops.index(value)
        return ControlScreen(kind="slider", key=key, label=label, stops=stops, position=position)

    def picture(self) -> str:
        experiment = self._experiment
        if self._is_touched and self._is_revealed:
            return self._picture_as_left()
        choices = "".join(f"<li>{escape(choice.label)}</li>" for choice in self._predictions)
        opening = [Heading(experiment.title), *experiment.setup(), Paragraph(experiment.question)]
        hint = Paragraph("Make your prediction, then run the notebook to test it.", "aside")
        return f"{_still_html(opening)}<ul>{choices}</ul>{to_html([hint])}"

    def _picture_as_left(self) -> str:
        experiment = self._experiment
        said = f"Prediction: {self.prediction}" if self.prediction else "No prediction was made"
        right = next(prediction for prediction in self._predictions if prediction.is_right)
        parts: list[Part] = [
            Heading(experiment.title),
            Paragraph(experiment.question),
            Paragraph(f"{said}. The answer is “{right.label}”.", "result"),
            *self._in_words(experiment.play()),
            Paragraph(
                "A picture of the lesson as it was left. Run the notebook to go on.", "aside"
            ),
        ]
        return _still_html(parts)

    def _in_words(self, parts: Sequence[Part]) -> Iterator[Part]:
        for part in parts:
            match part:
                case Beside(columns):
                    yield from self._in_words([each for column in columns for each in column])
                case Plot(_, finding):
                    yield Paragraph(finding)
                case Controls(items):
                    for control in map(self._control, items):
                        if stops := control["stops"]:
                            yield Paragraph(f"{control['label']}: {stops[control['position']]}")
                case Workbench():
                    yield grid_picture(self._desk.moment)
                case Formula():
                    pass  # A notebook that is not trusted would run its parts together.
                case _:
                    yield part

    def __repr__(self) -> str:
        return f"<Lesson {self.name!r}: {self._experiment.title}>"


def _stops(control: Slider | Menu) -> Sequence[float]:
    return control.stops if isinstance(control, Slider) else range(len(control.items))


def _still_html(parts: Sequence[Part]) -> str:
    """The parts that need no widget."""
    html = []
    for part in parts:
        if isinstance(part, Figure):
            caption = to_html([Paragraph(part.caption, "caption")])
            html.append(caption + to_svg(lay_out(part.analysis, bars=part.bars)))
        elif isinstance(part, Beside):
            html += map(_still_html, part.columns)
        elif isinstance(part, Block):
            html.append(to_html([part]))
    return "".join(html)
