"""One candidate table. Only whole-number arithmetic shapes it, so every machine agrees."""

import math
from collections.abc import Callable
from typing import NamedTuple

from cdtutor.course.exercises.frozen.limits import GAP_MARGIN, nemenyi_cd
from cdtutor.course.exercises.frozen.settings import HIGHER_IS_BETTER, LOWER_IS_BETTER, Setting

Chance = Callable[[], float]

_NOISE = 100


class Candidate(NamedTuple):
    scores: list[tuple[int, ...]]
    """One row a dataset, in the setting's steps."""
    shown: list[int]
    """The dataset in each printed row."""
    setting: Setting
    lower_better: bool

    @property
    def costs(self) -> list[tuple[int, ...]]:
        """The scores, turned so that the lowest is the best."""
        sign = 1 if self.lower_better else -1
        return [tuple(sign * score for score in row) for row in self.scores]


def draw(
    chance: Chance, n: int, k: int, ties: bool, lower_better: bool, outcome: str
) -> Candidate | None:
    """Draw an order of merit for each dataset, and then scores that show it.

    None stands for a draw whose widest gap plainly does not suit the outcome.
    """
    # The effect that a test can just detect shrinks as N grows.
    spread = _below(chance, (30 if outcome == "no-rejection" else 70) * (n + 16) // n)
    merits = [_below(chance, spread + 1) for _ in range(k)]
    orders = [_order(chance, merits) for _ in range(n)]
    cd = n * nemenyi_cd(n, k)
    if outcome == "wide-gap":
        _narrow(chance, orders, math.ceil(cd + n * GAP_MARGIN))
    totals = _totals(orders)
    if (max(totals) - min(totals) < cd) != (outcome == "no-rejection"):
        return None
    settings = LOWER_IS_BETTER if lower_better else HIGHER_IS_BETTER
    setting = settings[_below(chance, len(settings))]
    tied = _order(chance, [0] * n)[: max(2, n // 4)] if ties else []
    rows = [
        _scores(chance, order if lower_better else order[::-1], setting.least, row in tied)
        for row, order in enumerate(orders)
    ]
    shown = list(range(n))
    if outcome == "copies":
        shown += sorted(_order(chance, [0] * n)[: n - _below(chance, n // 2)])
    return Candidate(list(map(tuple, rows)), shown, setting, lower_better)


def _below(chance: Chance, limit: int) -> int:
    return int(chance() * limit)


def _order(chance: Chance, merits: list[int]) -> list[int]:
    """The columns, best first, when luck is added to merit."""
    luck = [(merit + _below(chance, _NOISE), chance()) for merit in merits]
    return sorted(range(len(merits)), key=luck.__getitem__, reverse=True)


def _totals(orders: list[list[int]]) -> list[int]:
    return [sum(order.index(method) for order in orders) for method in range(len(orders[0]))]


def _narrow(chance: Chance, orders: list[list[int]], gap: int) -> None:
    """Swap neighbours until the widest gap in the totals is as given, and χ² is low for it.

    Chance alone seldom opens a gap past the CD without making Friedman's test reject.
    """

    def cost(totals: list[int]) -> tuple[int, int]:
        return abs(max(totals) - min(totals) - gap), sum(total * total for total in totals)

    totals = _totals(orders)
    for _ in range(len(totals) * len(orders) * 4):
        order, place = orders[_below(chance, len(orders))], _below(chance, len(totals) - 1)
        ahead, behind = order[place : place + 2]
        swapped = [t + (m == ahead) - (m == behind) for m, t in enumerate(totals)]
        if cost(swapped) <= cost(totals):
            totals, order[place : place + 2] = swapped, (behind, ahead)


def _scores(chance: Chance, rising: list[int], least: int, has_tie: bool) -> list[int]:
    tie = 1 + _below(chance, len(rising) - 1) if has_tie else None
    scores, score = [0] * len(rising), least + _below(chance, 36)
    for place, method in enumerate(rising):
        score += 0 if place == tie else 1 + _below(chance, 4)
        scores[method] = score
    return scores
