"""The tutor's panel on one pair: how large its difference is, how sure, and what it hangs on."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import TypedDict

import numpy as np

from cdtutor.arrays import Floats
from cdtutor.data.numerals import one_spelling, read_numeral
from cdtutor.draw.rows import round_ticks
from cdtutor.draw.shapes import Diagram
from cdtutor.draw.svg import to_svg
from cdtutor.errors import InputError, shown
from cdtutor.followups.bayes import Bayes, require_direction
from cdtutor.followups.effect import Effect
from cdtutor.followups.followup import Followup
from cdtutor.followups.stability import Stability
from cdtutor.procedures.analysis import Analysis
from cdtutor.screens.drawings import DrawingScreen
from cdtutor.typeset.blocks import Block, Paragraph
from cdtutor.typeset.html import to_html

_INVITATION = (
    "How small a difference would not matter to you? Set that band, and you will see how probable "
    "it is that the difference lies beyond it or within it."
)
_SLIDER_STEPS = 100


@dataclass
class SetBand:
    """The largest difference that is too small to matter, as it is typed."""

    text: str


class BandScreen(TypedDict):
    text: str
    most: float
    step: float


class AnswerScreen(TypedDict):
    title: str
    html: str
    drawings: list[DrawingScreen]
    working: str


class HowSureScreen(TypedDict):
    """There is no `band` for ranks, nor without a direction."""

    pair: tuple[int, int]
    band: BandScreen | None
    answers: list[AnswerScreen]


def how_sure_screen(analysis: Analysis, pair: tuple[int, int] | None, band: str) -> HowSureScreen:
    """Until a pair is chosen, it is the two leaders, or the control and its best rival."""
    leader = analysis.order[0] if analysis.control is None else analysis.control
    a, b = pair or (leader, next(m for m in analysis.order if m != leader))
    try:
        if analysis.pair_index(a, b) is None:
            raise InputError("Only the pairs with the control were tested. Choose one of those.")
        slider, size = _size(analysis, a, b, band)
        answers = [size, _stability(analysis, a, b)]
    except InputError as error:
        note = to_html([Paragraph(str(error), "note")])
        slider, answers = None, [{"title": "", "html": note, "drawings": [], "working": ""}]
    return {"pair": (a, b), "band": slider, "answers": answers}


def _size(analysis: Analysis, a: int, b: int, band: str) -> tuple[BandScreen | None, AnswerScreen]:
    effect, slider, bayes = Effect(analysis, a, b), None, None
    words: list[Block] = []
    if effect.head_to_head is not None:
        try:
            require_direction(analysis)
            slider = _slider(effect.head_to_head.differences.values, band)
            bayes = Bayes(analysis, a, b, _typed_band(band), seed=0) if band.strip() else None
            words = [] if bayes else [Paragraph(_INVITATION, "note")]
        except InputError as error:
            advice = f"{error.question} Choose that above the table, to set a band here."
            words = [Paragraph(advice if error.question else str(error), "note")]
    picture = bayes.picture(effect.interval) if bayes else effect.picture()
    return slider, _answer("How large?", picture, [effect, *filter(None, [bayes])], words)


def _typed_band(text: str) -> float:
    written = read_numeral(one_spelling(text))
    values = [] if written is None else [v for v in written[:2] if isinstance(v, float)]
    if not values or not 0 <= values[0] < np.inf:
        raise InputError(f"The band must be a number of zero or more, not {shown(text)}.")
    return values[0]


def _slider(differences: Floats, text: str) -> BandScreen:
    """In round steps, up to the widest difference."""
    widest = float(np.abs(differences[np.isfinite(differences)]).max(initial=0)) or 1.0
    step = float(f"{round_ticks(0, widest, _SLIDER_STEPS)[1]:.1g}")
    return {"text": text, "most": widest + step, "step": step}


@lru_cache(maxsize=1)  # Moving the band leaves it as it is.
def _stability(analysis: Analysis, a: int, b: int) -> AnswerScreen:
    stability = Stability(analysis, a, b)
    return _answer("What does the verdict hang on?", stability.picture(), [stability], [])


def _answer(title: str, picture: Diagram, found: list[Followup], more: list[Block]) -> AnswerScreen:
    summaries = [Paragraph(each.summary) for each in found]
    cautions = [Paragraph(each.caution, "aside") for each in found]
    # Both answers about size begin with the same step, the differences.
    steps = [*found[0].steps, *(step for each in found[1:] for step in each.steps[1:])]
    numbered = (replace(step, number=number) for number, step in enumerate(steps, 1))
    return {
        "title": title,
        "html": to_html([*summaries, *more, *cautions]),
        "drawings": [{"width": picture.width, "svg": to_svg(picture)}],
        "working": to_html([block for step in numbered for block in step.blocks()]),
    }
