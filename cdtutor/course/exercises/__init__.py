"""Fresh tables for pencil and paper, each drawn from a seed and vetted before it is set."""

from numbers import Integral
from typing import Any

import numpy as np

from cdtutor.course.exercises.frozen import MOST_DATASETS, MOST_METHODS, OUTCOMES, first_fair
from cdtutor.course.exercises.frozen.settings import story
from cdtutor.data.table import Table
from cdtutor.errors import InputError, one_of, shown, whole_number
from cdtutor.procedures.options import Options
from cdtutor.typeset.nouns import DEFAULT_NOUNS

__all__ = ["OUTCOMES", "exercise"]


def exercise(
    seed: str | int,
    *,
    n: int = 8,
    k: int = 4,
    ties: bool = False,
    lower_better: bool = False,
    outcome: str = "difference",
    notation: str | None = None,
    nouns: Any = None,
) -> Table:
    """A table of scores with a short setting, to be worked by hand at α = 0.05.

    seed: any text or whole number. The same seed and options give the same table everywhere.
    n, k: the numbers of datasets (more than k, up to 30) and of methods (3 to 6).
    ties: whether some rows have tied scores.
    lower_better: whether the measure is one of which less is better.
    outcome: "difference" (some pair differs), "overlap" (groups overlap), "no-rejection",
        "wide-gap" (no rejection, though a gap passes the CD) or "copies" (rows are repeated).
    notation, nouns: as for `compare`. The table carries them, and its numbers stay the same.
    """
    if isinstance(seed, bool) or not isinstance(seed, str | Integral):
        raise InputError(
            f'seed must be text or a whole number, such as "week3/17", not {shown(seed)}.'
        )
    k = whole_number("k, the number of methods,", k, 3, MOST_METHODS)
    n = whole_number(f"With {k} methods, n, the number of datasets,", n, k + 1, MOST_DATASETS)
    one_of("outcome", outcome, OUTCOMES)
    for name, flag in (("ties", ties), ("lower_better", lower_better)):
        if not isinstance(flag, bool | np.bool_):
            raise InputError(f"{name} must be True or False, not {shown(flag)}.")
    chosen = {"notation": notation, "nouns": nouns}
    wording: dict[str, Any] = {name: value for name, value in chosen.items() if value is not None}
    words = Options(**wording).nouns
    drawn = first_fair(str(seed), n, k, bool(ties), bool(lower_better), outcome)
    if drawn is None:
        raise InputError(
            f'No fair exercise with outcome="{outcome}" was found for {n} datasets and {k} '
            "methods: at that size it is impossible, or rounding would decide it. Choose another "
            "n or k."
        )
    setting, has_copies = drawn.setting, outcome == "copies"
    if words != DEFAULT_NOUNS:
        methods, datasets = words.method.many, f"independent {words.dataset.many}"
        setting = setting._replace(methods=methods, datasets=datasets, measure="score")
    table = Table(
        [[score / 10**setting.decimals for score in drawn.scores[row]] for row in drawn.shown],
        datasets=[row + 1 for row in drawn.shown] if has_copies else None,
        reading="lower" if lower_better else "higher",
        measure=setting.measure,
        setting=story(setting, k, bool(lower_better), has_copies),
    )
    table.wording = wording
    return table
