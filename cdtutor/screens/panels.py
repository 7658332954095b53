"""The tutor's lower panels, each computed only while it is open."""

from typing import Any

from cdtutor.draw.diagram import lay_out
from cdtutor.draw.svg import to_svg
from cdtutor.errors import InputError
from cdtutor.procedures.analysis import Analysis
from cdtutor.screens.contract import Screen
from cdtutor.screens.desk.sheet import value_or_nan
from cdtutor.typeset.blocks import Paragraph
from cdtutor.typeset.html import to_html
from cdtutor.words import scenarios
from cdtutor.words.second_opinions import side_by_side


def tests_screen(analysis: Analysis) -> Screen:
    return {"html": to_html(side_by_side(analysis))}


def what_if_screen(analysis: Analysis, chosen: dict[str, Any]) -> Screen:
    """`chosen` holds what the learner has set; the rest starts at telling values."""
    order = analysis.names(analysis.order)
    defaults = {"method": order[-1], "a": order[0], "b": order[1]}
    settings = {"kind": "n", "n": str(4 * analysis.n), "copies": "4"} | chosen
    settings |= {key: name for key, name in defaults.items() if chosen.get(key) not in order}
    try:
        title, words, imagined = _scenario(analysis, settings)
    except InputError as error:
        title, words, imagined = "", [Paragraph(str(error), "note")], None
    return {
        "settings": settings,
        "title": title,
        "html": to_html(words),
        "svg": to_svg(lay_out(imagined)) if imagined else "",
    }


def _scenario(analysis: Analysis, settings: dict[str, Any]) -> scenarios.Scenario:
    column = analysis.methods.index
    match settings["kind"]:
        case "n":
            return scenarios.another_n(analysis, _number(settings["n"]))
        case "copies":
            return scenarios.copied(analysis, _number(settings["copies"]))
        case "without":
            return scenarios.without(analysis, column(settings["method"]))
        case _:
            return scenarios.plan(analysis, column(settings["a"]), column(settings["b"]))


def _number(text: str) -> object:
    value = value_or_nan(text)
    return text if value != value else value
