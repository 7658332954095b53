"""What would flip a pair's verdict: another α, or another N."""

import math
from bisect import bisect_left

from cdtutor.procedures.analysis import Analysis
from cdtutor.typeset.numbers import significant
from cdtutor.words.scenarios import over_n

_CLOSE = 10
"""A pair is close if an α or an N within this factor of the actual one would flip it."""
_WIDEST_ALPHA = 0.5


def what_would_flip(analysis: Analysis, pair: int) -> str:
    """Empty unless the pair is close."""
    alpha = turning_alpha(analysis, pair)
    if not analysis.alpha / _CLOSE <= alpha <= min(analysis.alpha * _CLOSE, _WIDEST_ALPHA):
        return ""
    n, differs = turning_n(analysis, pair), bool(analysis.significant[pair])
    unit = 10.0 ** (math.floor(math.log10(alpha)) - 1)
    # Rounded away from the actual α, so that typing it in does flip the pair.
    steps = math.ceil(alpha / unit - 1e-6) - 1 if differs else math.ceil(alpha / unit - 1e-9)
    outcome, bound = ("not be separated", "or less") if differs else ("differ", "or more")
    by_n = "" if n is None else f", or with the same average ranks at N = {n:,} {bound}"
    return f"They would {outcome} at α = {significant(steps * unit)} {bound}{by_n}."


def turning_alpha(analysis: Analysis, pair: int) -> float:
    """The least α at which the pair differs. Friedman's test has to reject too."""
    own = float(analysis.p_values[pair])
    return own if analysis.pairwise_alone else max(own, analysis.friedman.p_value)


def turning_n(analysis: Analysis, pair: int) -> int | None:
    """The nearest N at which these average ranks get the other verdict, if they decide."""
    if analysis.procedure.needs != "averages" or analysis.k == 2:
        return None
    differs = bool(analysis.significant[pair])
    sizes = range(analysis.n - 1, 1, -1) if differs else range(analysis.n + 1, _CLOSE * analysis.n)
    at = bisect_left(
        sizes, True, key=lambda n: bool(over_n(analysis, n).significant[pair]) != differs
    )
    return sizes[at] if at < len(sizes) else None
