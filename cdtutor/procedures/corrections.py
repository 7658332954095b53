"""The ways of paying for testing many pairs."""

from collections.abc import Callable
from typing import NamedTuple

from cdtutor.arrays import Floats
from cdtutor.formulas.expression import Expression, Symbol
from cdtutor.formulas.textbook import p
from cdtutor.stats import adjusting

_m, _i, _p_i = Symbol("m"), Symbol("i"), Symbol("p_i")


class Correction(NamedTuple):
    label: str
    name: str
    rule: str
    """How it works, in words."""
    adjusted: Expression
    """What is set against α."""
    adjust: Callable[[Floats, int], adjusting.Adjusted]
    factor: Callable[[int], int] | None = None
    """The one factor for so many pairs, if all get the same. Only then is there one threshold."""
    needs_all_pairs: bool = False
    most_methods: int | None = None
    holds_alpha: bool = True


def _alike(
    label: str, name: str, rule: str, adjusted: Expression, factor: Callable[[int], int]
) -> Correction:
    def adjust(p_values: Floats, k: int) -> adjusting.Adjusted:
        return adjusting.by_one_factor(p_values, factor(len(p_values)))

    return Correction(label, name, rule, adjusted, adjust, factor)


BONFERRONI = _alike(
    "Bonferroni",
    "Bonferroni's correction",
    "Bonferroni's correction multiplies every p-value by m, the number of pairs tested.",
    _m * p,
    lambda pairs: pairs,
)
CORRECTIONS = {
    "holm": Correction(
        "Holm",
        "Holm's correction",
        "Holm's ladder: put the m p-values in rising order. Multiply the first by m, the next by "
        "m − 1, and so on, never letting an adjusted value fall below the one before it.",
        (_m - _i + 1) * _p_i,
        adjusting.holm,
    ),
    "bonferroni": BONFERRONI,
    "shaffer": Correction(
        "Shaffer",
        "Shaffer's correction",
        "Shaffer's ladder is Holm's with smaller factors: t is the largest number of pairs that "
        "could still be alike, given that those on the earlier rungs differ.",
        Symbol("t_i") * _p_i,
        adjusting.shaffer,
        needs_all_pairs=True,
    ),
    "bergmann-hommel": Correction(
        "Bergmann–Hommel",
        "Bergmann and Hommel's correction",
        "Not every set of pairs could be alike at once: if A is like B and B like C, then A is "
        "like C. Take each set that could, and that holds this pair, and multiply its smallest "
        "p-value by t, its number of pairs. The adjusted p-value is the largest of those "
        "products, and never falls below the one on the rung before.",
        Symbol("max(t × min p)", r"\max \left(t \times \min p\right)"),
        adjusting.bergmann_hommel,
        needs_all_pairs=True,
        most_methods=9,  # Nine have 21,147 such sets, and fifteen over a billion.
    ),
    "none": _alike(
        "uncorrected",
        "no correction",
        "With no correction, each pair's own p-value is set against α.",
        p,
        lambda pairs: 1,
    )._replace(holds_alpha=False),
}
