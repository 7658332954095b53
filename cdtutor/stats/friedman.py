"""The Friedman test, in each of the forms that books and packages report."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from cdtutor.arrays import Floats
from cdtutor.errors import InputError, argument
from cdtutor.formulas import textbook
from cdtutor.formulas.textbook import CHI2, CHI2_TIES, TIES, N, T
from cdtutor.stats import tails
from cdtutor.stats.exact import can_enumerate, exact_p_value, untied_rows
from cdtutor.stats.ranks import NOISE

EXACT_UP_TO = {2: math.inf, 3: 15, 4: 8, 5: 5}
"""For k methods, the most untied rows at which the exact probability decides by default."""


@dataclass(frozen=True)
class Friedman:
    """Every form of the statistic; `p_value` and `significant` come from the one that decides."""

    chi2: float
    chi2_p: float
    chi2_ties: float
    chi2_ties_p: float
    df: int
    f: float
    f_p: float
    f_df: tuple[int, int]
    w: float
    tie_factor: float
    exact_p: float | None
    decided_by: str
    """One of "exact", "chi2_ties", "chi2" and "f"."""
    p_value: float
    significant: bool


def rejects(p_value: float, alpha: float) -> bool:
    """Whether p ≤ α; an exact p that equals α must not fail by a rounding error."""
    return p_value <= alpha * (1 + NOISE)


def chi2_of_totals(totals: Floats, n: int) -> Floats:
    """Friedman's χ² for rank totals along the last axis."""
    values = {T: totals, N: n, textbook.k: totals.shape[-1]}
    return np.asarray(textbook.CHI2_FROM_SPREAD.value(values))


def is_small(untied: Any, k: int) -> Any:
    """Whether the exact probability decides by default, given how many rows are not all one tie."""
    return untied <= EXACT_UP_TO.get(k, -1)


def _deciding_form(omnibus: str, ranks: Floats | None, k: int, has_ties: bool) -> str:
    """It rests on the table's shape, never on which method is ahead."""
    if omnibus != "auto":
        return omnibus
    if ranks is None:
        return "chi2_ties" if has_ties else "chi2"
    is_exact = k in EXACT_UP_TO and is_small(untied_rows(ranks) if has_ties else len(ranks), k)
    return "exact" if is_exact else "chi2_ties"


def tie_factors(tie_terms: ArrayLike, n: int, k: int) -> Floats:
    """The share of the ranks' variance that ties leave, given Σ(t³ − t) over the table."""
    return np.asarray(textbook.TIE_FACTOR.value({TIES: tie_terms, N: n, textbook.k: k}))


def least_significant_chi2(form: str, n: int, k: int, alpha: float) -> float:
    """The χ² at which an asymptotic form rejects."""
    if form != "f":
        return tails.chi2_critical(alpha, k - 1)
    return n * (k - 1) / (1 + (n - 1) / tails.f_critical(alpha, k - 1, (k - 1) * (n - 1)))


def friedman(
    totals: Floats, n: int, ranks: Floats | None, ties: float, alpha: float, omnibus: str
) -> Friedman:
    """Test whether the methods differ at all. `ties` is Σ(t³ − t) over the table."""
    k = len(totals)
    most = n * (k - 1)
    chi2 = min(float(chi2_of_totals(totals, n)), float(most))
    tie_factor = max(0.0, float(tie_factors(ties, n, k))) if ties else 1.0
    values = {N: n, textbook.k: k, CHI2: chi2, textbook.TIE_FACTOR: tie_factor}
    chi2_ties = min(textbook.CORRECTED_FOR_TIES.value(values), float(most)) if tie_factor else 0.0
    f = textbook.IMAN_DAVENPORT.value(values) if chi2 < most else math.inf
    f_df = (k - 1, (k - 1) * (n - 1))
    p_values = {
        "chi2": tails.chi2_tail(chi2, k - 1),
        "chi2_ties": tails.chi2_tail(chi2_ties, k - 1),
        "f": tails.f_tail(f, *f_df),
    }
    decided_by = _deciding_form(omnibus, ranks, k, ties > 0)
    if decided_by == "exact":
        p_values["exact"] = exact_p_value(_enumerable(ranks, forced=omnibus == "exact"))
    return Friedman(
        chi2=chi2,
        chi2_p=p_values["chi2"],
        chi2_ties=chi2_ties,
        chi2_ties_p=p_values["chi2_ties"],
        df=k - 1,
        f=f,
        f_p=p_values["f"],
        f_df=f_df,
        w=textbook.KENDALL.value(values | {CHI2_TIES: chi2_ties}),
        tie_factor=tie_factor,
        exact_p=p_values.get("exact"),
        decided_by=decided_by,
        p_value=p_values[decided_by],
        significant=rejects(p_values[decided_by], alpha),
    )


def _enumerable(ranks: Floats | None, forced: bool) -> Floats:
    exact = argument("omnibus", "exact")
    if ranks is None:
        raise InputError(f"{exact} shuffles the rows, and average ranks do not give them.")
    if forced and not can_enumerate(ranks):
        n, k = ranks.shape
        raise InputError(
            f"{exact} would take too long for {n:,} datasets and {k} methods. Without "
            "ties it reaches about N = 270 for k = 3, 47 for k = 4, 15 for k = 5 and 7 for k = 6. "
            f"Choose {argument('omnibus', 'auto')}; permutation_test() estimates the exact "
            "probability."
        )
    return ranks
