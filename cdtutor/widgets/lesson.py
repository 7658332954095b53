"""A lesson of the what-if lab: predict, see, then play."""

from collections.abc import Iterator, Sequence
from html import escape
from itertools import groupby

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
from cdtutor.errors import one_of, whole_number
from cdtutor.screens.contract import Action, Screen
from cdtutor.screens.desk.desk import Desk
from cdtutor.screens.desk.loading import state_of_analysis
from cdtutor.screens.desk.screen import desk_screen
from cdtutor.screens.live_chart import bokeh_js, chart_screen
from cdtutor.typeset.blocks import Block, Heading, Paragraph
from cdtutor.typeset.html import to_html
from cdtutor.widgets.base import ScreenWidget

MOST_STUDIES = 1_000_000


class Lesson(ScreenWidget):
    """One of "twenty-vs-eighty", "duplicated-rows", "shuffle", "not-transitive", "more-methods"
    and "margins".

    `reveal=True` skips the prediction. `studies` is how many a simulation runs.
    """

    _bundle = "lesson"

    def __init__(
        self, name: str, *, reveal: bool = False, seed: int = 0, studies: int = STUDIES
    ) -> None:
        self.name = one_of("The lesson", name, tuple(LESSONS))
        self._settings = checked_seed(seed), whole_number("studies", studies, 100, MOST_STUDIES)
        self._begin()
        if reveal:
            self._reveal(None)
        super().__init__()

    @property
    def prediction(self) -> str | None:
        """What the learner predicted, once they have."""
        return self._predicted.label if self._predicted else None

    def reveal(self) -> None:
        """Skip to the answer."""
        with self._turn:
            self._reveal(None)
            self._refresh()

    def _begin(self) -> None:
        self._experiment = LESSONS[self.name](*self._settings)
        self._desk = Desk(state_of_analysis(self._experiment.analysis))
        self._predictions = self._experiment.predictions()
        self._predicted: Prediction | None = None
        self._is_revealed = False
        self._controls: dict[str, Slider | Menu | Button] = {}

    def _reveal(self, choice: int | None) -> None:
        if not self._is_revealed:
            self._predicted = None if choice is None else self._predictions[choice]
            self._is_revealed = True
            self._experiment.changed(None)

    def _act(self, action: Action) -> None:
        experiment = self._experiment
        match action["type"]:
            case "reveal":
                self._reveal(action["choice"])
            case "again":
                self._begin()
            case "bokeh":
                self._reply("bokeh", bokeh_js())
            case "advance":
                experiment.advance()
            case "control":
                self._use(self._controls.get(action["key"]), action.get("position", 0))
            case _:
                self._tell(self._desk.act(action))
                self._follow_desk()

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
            stops = control.stops if isinstance(control, Slider) else range(len(control.items))
            setattr(self._experiment, control.key, stops[min(position, len(stops) - 1)])
            self._experiment.changed(control.key)

    def _draw(self) -> Screen:
        experiment = self._experiment
        screen: Screen = {
            "title": experiment.title,
            "question": experiment.question,
            "choices": [prediction.label for prediction in self._predictions],
            "reveal": None,
            "progress": experiment.progress,
        }
        if not self._is_revealed:
            return screen | {"parts": list(self._parts(experiment.setup()))}
        right = next(prediction for prediction in self._predictions if prediction.is_right)
        screen["reveal"] = {
            "predicted": self.prediction,
            "answer": right.label,
            "response": (self._predicted or right).response,
            "takeaway": experiment.takeaway,
        }
        return screen | {"parts": list(self._parts(experiment.play()))}

    def _parts(self, parts: Sequence[Part]) -> Iterator[Screen]:
        for is_still, run in groupby(parts, lambda part: isinstance(part, Block | Figure)):
            if is_still:
                yield {"kind": "html", "html": _still_html(list(run))}
            else:
                yield from map(self._live_part, run)

    def _live_part(self, part: Part) -> Screen:
        match part:
            case Beside(columns):
                return {"kind": "beside", "columns": [list(self._parts(c)) for c in columns]}
            case Plot(chart, finding):
                return {"kind": "plot", "finding": finding, **chart_screen(chart)}
            case Controls(items):
                self._controls |= {item.key: item for item in items}
                return {"kind": "controls", "items": [self._control(item) for item in items]}
            case _:
                assert isinstance(part, Workbench)
                return {"kind": "desk", **desk_screen(self._desk)}

    def _control(self, control: Slider | Menu | Button) -> Screen:
        screen: Screen = {
            "kind": type(control).__name__,
            "key": control.key,
            "label": control.label,
        }
        value = getattr(self._experiment, control.key)
        if isinstance(control, Slider):
            stops = [f"{stop:g}" for stop in control.stops]
            return screen | {"stops": stops, "position": control.stops.index(value)}
        if isinstance(control, Menu):
            return screen | {"stops": list(control.items), "position": value}
        return screen

    def _static_html(self) -> str:
        experiment = self._experiment
        choices = "".join(f"<li>{escape(choice.label)}</li>" for choice in self._predictions)
        opening = [Heading(experiment.title), *experiment.setup(), Paragraph(experiment.question)]
        hint = Paragraph("Make your prediction, then run the notebook to test it.", "aside")
        return f"{_still_html(opening)}<ul>{choices}</ul>{to_html([hint])}"

    def __repr__(self) -> str:
        return f"<Lesson {self.name!r}: {self._experiment.title}>"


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
