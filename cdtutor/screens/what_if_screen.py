"""The tutor's what-ifs."""

from typing import Literal, TypedDict

from cdtutor.errors import InputError
from cdtutor.procedures.analysis import Analysis
from cdtutor.procedures.power import LARGEST_PLAN
from cdtutor.screens.desk.grid import typed_count
from cdtutor.screens.drawings import DrawingScreen, drawings
from cdtutor.typeset.blocks import Paragraph
from cdtutor.typeset.html import to_html
from cdtutor.words import scenarios

WhatIfSetting = Literal["kind", "n", "copies", "method", "a", "b"]


class WhatIfScreen(TypedDict):
    settings: dict[WhatIfSetting, str]
    title: str
    html: str
    drawings: list[DrawingScreen]


def what_if_screen(analysis: Analysis, chosen: dict[WhatIfSetting, str]) -> WhatIfScreen:
    """`chosen` holds what the learner has set; the rest starts at telling values."""
    order = analysis.names(analysis.order)
    defaults: dict[WhatIfSetting, str] = {"method": order[-1], "a": order[0], "b": order[1]}
    settings: dict[WhatIfSetting, str] = {"kind": "n", "n": str(4 * analysis.n), "copies": "4"}
    settings |= chosen
    settings |= {key: name for key, name in defaults.items() if chosen.get(key) not in order}
    try:
        title, words, imagined = _scenario(analysis, settings)
    except InputError as error:
        title, words, imagined = "", [Paragraph(error.question or str(error), "note")], None
    return {
        "settings": settings,
        "title": title,
        "html": to_html(words),
        "drawings": drawings(imagined) if imagined else [],
    }


def _scenario(analysis: Analysis, settings: dict[WhatIfSetting, str]) -> scenarios.Scenario:
    column = analysis.methods.index
    match settings["kind"]:
        case "n":
            name = f"The number of {analysis.nouns.dataset.many}"
            return scenarios.another_n(analysis, typed_count(name, settings["n"], 2, LARGEST_PLAN))
        case "copies":
            times = typed_count(
                "The number of copies", settings["copies"], 2, scenarios.MOST_COPIES
            )
            return scenarios.copied(analysis, times)
        case "without":
            return scenarios.without(analysis, column(settings["method"]))
        case _:
            return scenarios.plan(analysis, column(settings["a"]), column(settings["b"]))
