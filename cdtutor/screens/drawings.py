"""A diagram as the browser gets it: laid out for several widths, of which it shows one."""

from collections.abc import Sequence
from typing import TypedDict

from cdtutor.draw.fitted import fitted
from cdtutor.draw.svg import to_svg
from cdtutor.procedures.analysis import Analysis
from cdtutor.stats.groups import Group


class DrawingScreen(TypedDict):
    width: float
    svg: str


def drawings(
    analysis: Analysis, bars: Sequence[Group] | None = None, held: tuple[int, int] | None = None
) -> list[DrawingScreen]:
    return [{"width": each.width, "svg": to_svg(each)} for each in fitted(analysis, bars, held)]
