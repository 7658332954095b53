"""The finding in the form of the APA's Publication Manual."""

import math

from cdtutor.procedures.analysis import Analysis
from cdtutor.rounding import fixed
from cdtutor.words.conclusion import headline, pairwise_findings

_SMALLEST_P = 0.001


def apa(analysis: Analysis) -> str:
    """The test that decides, with its statistic, p-value and effect size, and then the pairs."""
    test, method = analysis.friedman, analysis.nouns.method
    if analysis.pairwise_alone:
        name, is_found = analysis.procedure.name, bool(analysis.significant[0])
        figures = f"N = {analysis.n:,}, {_p(analysis.p_values[0], analysis.alpha)}"
    else:
        name, is_found = "Friedman test", test.significant
        exact = "exact " * (test.decided_by == "exact")
        figures = f"{_statistic(analysis)}, {exact}{_p(test.p_value, analysis.alpha)}"
        figures += f", Kendall's W = {_below_one(test.w, 2)}"
    verb = "showed" if is_found else "did not show"
    among = "between the two" if analysis.k == 2 else f"among the {analysis.k}"
    sentence = (
        f"A {name} {verb} a statistically significant difference {among} {method.many}, {figures}."
    )
    if not is_found:
        return sentence
    return f"{sentence} {headline(analysis) if analysis.k == 2 else pairwise_findings(analysis)}"


def _statistic(analysis: Analysis) -> str:
    test = analysis.friedman
    if test.decided_by == "f":
        value = "∞" if math.isinf(test.f) else fixed(test.f, 2)
        return f"Iman–Davenport F({test.f_df[0]}, {test.f_df[1]}) = {value}"
    chi2 = test.chi2 if test.decided_by == "chi2" else test.chi2_ties
    return f"χ²({test.df}, N = {analysis.n:,}) = {fixed(chi2, 2)}"


def _p(p: float, alpha: float) -> str:
    """Three decimals, or as many more as show which side of α it lies on."""
    if p < _SMALLEST_P <= alpha or p < 1e-10:
        return "p < .001"
    if p > 0.999:
        return "p > .999"
    shows = (d for d in range(3, 12) if round(p, d) and (round(p, d) <= alpha) == (p <= alpha))
    return f"p = {_below_one(p, next(shows, 3))}"


def _below_one(value: float, decimals: int) -> str:
    """A figure that cannot exceed 1 is written without the zero before its point."""
    whole, fraction = divmod(round(value * (1 + 1e-15) * 10**decimals), 10**decimals)
    return f"{whole or ''}.{fraction:0{decimals}}"
