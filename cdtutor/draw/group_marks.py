"""How groups are marked: by bars, by bars that break at a method outside the group, or by dots."""

from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from cdtutor.errors import InputError, argument
from cdtutor.procedures.analysis import Analysis
from cdtutor.stats.groups import MOST_GROUPS, Group
from cdtutor.words.caption import Form

MOST_BROKEN_BARS = 30
STEM_PITCH = 9
"""The least room between two stems where a bar ends between them, so that the break is seen."""
_CLOSE_PITCH = 3


class Grouping(NamedTuple):
    form: Form
    groups: Sequence[Group]
    """Empty for a matrix of pairs."""
    pitches: Sequence[float] = ()
    """For broken bars, the room needed between each stem and the next."""


def grouping_for(analysis: Analysis, choice: str) -> Grouping:
    """Bars, unless dots were chosen or there would be too many bars to follow."""
    groups = analysis.groups
    if groups is None:
        if choice == "bars":
            raise InputError(
                f"There are more than {MOST_GROUPS} groups, too many to draw as bars. Leave out "
                f"{argument('marks', 'bars')}, and each pair gets a dot."
            )
        return Grouping("matrix", ())
    if choice == "dots":
        return Grouping("dots", groups)
    if _are_runs(analysis, groups):
        return Grouping("bars", groups)
    if choice == "auto" and len(groups) > MOST_BROKEN_BARS:
        return Grouping("dots", groups)
    pitches = [
        STEM_PITCH if any((a in group) != (b in group) for group in groups) else _CLOSE_PITCH
        for a, b in pairwise(analysis.axis_order)
    ]
    return Grouping("broken bars", groups, pitches)


def pieces(group: Group, order: Sequence[int]) -> list[list[int]]:
    """The runs of neighbours that make up a group."""
    return [list(run) for is_in, run in groupby(order, set(group).__contains__) if is_in]


def fanned(
    places: Sequence[float], pitches: Sequence[float], low: float, high: float
) -> list[float]:
    """Rising places, moved as little as will keep them their pitches apart and within bounds."""
    offsets = [0.0]
    for pitch in pitches:
        offsets.append(offsets[-1] + pitch)
    # Less its offset, no place may lie before the last: neighbours that do share their mean.
    pools: list[tuple[float, int]] = []
    for place, offset in zip(places, offsets, strict=True):
        total, count = place - offset, 1
        while pools and pools[-1][0] / pools[-1][1] > total / count:
            earlier, more = pools.pop()
            total, count = total + earlier, count + more
        pools.append((total, count))
    means = [total / count for total, count in pools for _ in range(count)]
    return [
        min(max(mean, low), high - offsets[-1]) + offset
        for mean, offset in zip(means, offsets, strict=True)
    ]


def _are_runs(analysis: Analysis, groups: Sequence[Group]) -> bool:
    """Whether a bar across each group would cover its members and no other method."""
    if analysis.cd is not None:  # The gap alone decides.
        return True
    totals = analysis.standing
    return all(
        ((totals >= totals[g[0]]) & (totals <= totals[g[-1]])).sum() == len(g) for g in groups
    )
