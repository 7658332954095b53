"""The tutor's lower panels, each computed only while it is open."""

from typing import Literal, TypedDict

from cdtutor.draw.diagram import lay_out
from cdtutor.draw.svg import to_svg
from cdtutor.errors import InputError
from cdtutor.procedures.analysis import Analysis
from cdtutor.screens.desk.grid import value_or_nan
from cdtutor.typeset.blocks import Paragraph
from cdtutor.typeset.html import to_html
from cdtutor.words import scenarios
from cdtutor.words.steps import Step, all_steps, one_step, step_titles

WhatIfSetting = Literal["kind", "n", "copies", "method", "a", "b"]


class StepsScreen(TypedDict):
    """`current` is None when all the steps are shown."""

    titles: list[str]
    current: int | None
    html: str


class WhatIfScreen(TypedDict):
    settings: dict[WhatIfSetting, str]
    title: str
    html: str
    svg: str


def steps_screen(analysis: Analysis, current: int | None) -> StepsScreen:
    shown = all_steps(analysis) if current is None else [one_step(analysis, current)]
    return {
        "titles": step_titles(analysis),
        "current": current,
        "html": "".join(_with_margin_notes(step, titled=current is None) for step in shown),
    }


def _with_margin_notes(step: Step, titled: bool) -> str:
    blocks = step.blocks() if titled else step.body()
    end = len(blocks) - len(step.asides)
    main, margin = to_html(blocks[:end]), to_html(blocks[end:])
    return f'<div class="cdt-step"><div>{main}</div><div>{margin}</div></div>'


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
        title, words, imagined = "", [Paragraph(str(error), "note")], None
    return {
        "settings": settings,
        "title": title,
        "html": to_html(words),
        "svg": to_svg(lay_out(imagined)) if imagined else "",
    }


def _scenario(analysis: Analysis, settings: dict[WhatIfSetting, str]) -> scenarios.Scenario:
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
