"""What a lesson is built from, besides paragraphs, formulas and tables."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from cdtutor.course.lessons.charts import Chart
from cdtutor.procedures.analysis import Analysis
from cdtutor.stats.groups import Group
from cdtutor.typeset.blocks import Block


class Prediction(NamedTuple):
    """One thing that a learner might expect, and the answer to that expectation."""

    label: str
    response: str
    is_right: bool = False


class Slider(NamedTuple):
    """Sets the experiment's attribute `key` to one of the stops."""

    key: str
    label: str
    stops: Sequence[float]


class Menu(NamedTuple):
    """Sets the experiment's attribute `key` to the position of one of the items."""

    key: str
    label: str
    items: Sequence[str]


class Button(NamedTuple):
    """Calls the experiment's method `key`."""

    key: str
    label: str


class Controls(NamedTuple):
    items: Sequence[Slider | Menu | Button]


class Figure(NamedTuple):
    """The tutor's diagram; `bars` replaces the result's own."""

    analysis: Analysis
    caption: str = ""
    bars: Sequence[Group] | None = None


class Plot(NamedTuple):
    """A chart, with what it shows put in words."""

    chart: Chart
    finding: str


class Workbench(NamedTuple):
    """The tutor's grid and results. Edits change the experiment's `result`."""


class Beside(NamedTuple):
    """Columns, which stack on a narrow screen."""

    columns: Sequence[Sequence["Part"]]


Part: TypeAlias = Block | Controls | Figure | Plot | Workbench | Beside
