"""Step 3: is anything different?"""

import math

from cdtutor.procedures.analysis import Analysis
from cdtutor.stats import tails
from cdtutor.stats.friedman import rejects
from cdtutor.typeset.blocks import Block, Formula, Tabular
from cdtutor.typeset.numbers import number, p_equals, p_value, tex
from cdtutor.typeset.step import Step, terms
from cdtutor.words.terms import alpha_equals

FORMULA = r"\chi^2 = \frac{12N}{k(k+1)} \cdot \left( \sum R_j^2 - \frac{k(k+1)^2}{4} \right)"
_CENTRED_FORMULA = r"\chi^2 = \frac{12N}{k(k+1)} \cdot \sum \left( R_j - \frac{k+1}{2} \right)^2"

_DECIDERS = {
    "exact": "The exact probability decides: it counts every way of shuffling the ranks within "
    "the rows, so it is not an approximation.",
    "chi2_ties": "χ² corrected for ties decides; with no ties it is the textbook χ². Its p-value "
    "is asymptotic: an approximation that improves as N grows.",
    "chi2": "The textbook χ² decides. Its p-value is asymptotic: an approximation that improves "
    "as N grows.",
    "f": "Iman and Davenport's F decides. Its p-value is asymptotic: an approximation that "
    "improves as N grows.",
}


def friedman_step(analysis: Analysis) -> Step:
    formula, numbers = _chi2_working(analysis)
    return Step(
        3,
        "Friedman",
        "The null hypothesis is that no method differs, so that on each dataset every order is as "
        "likely as any other. χ² measures how far the average ranks stray from the middle, and p "
        "is how often chance alone would take them at least this far.",
        formula,
        (Formula(numbers), *_tie_working(analysis), _forms(analysis)),
        _outcome(analysis),
        tuple(_asides(analysis)),
    )


def _chi2_working(analysis: Analysis) -> tuple[str, str]:
    n, k, averages = analysis.n, analysis.k, analysis.averages
    factor = rf"\chi^2 = \frac{{12 \cdot {n}}}{{{k} \cdot {k + 1}}} \cdot"
    chi2 = tex(number(analysis.friedman.chi2))
    if abs(averages.sum() - k * (k + 1) / 2) > 1e-9:
        # Rounded averages that miss their sum would throw the usual form off, but not this one.
        squares = terms([f"({number(r)} - {number((k + 1) / 2)})^2" for r in averages.tolist()], 4)
        return _CENTRED_FORMULA, rf"{factor} \left( {squares} \right) = {chi2}"
    squares = terms([f"{number(r)}^2" for r in averages.tolist()], 5)
    centre = rf"\frac{{{k} \cdot {k + 1}^2}}{{4}}"
    sums = f"{number(float(averages @ averages), 4)} - {number(k * (k + 1) ** 2 / 4)}"
    return FORMULA, (
        rf"{factor} \left( {squares} - {centre} \right) "
        rf"= {number(12 * n / (k * (k + 1)), 4)} \times ({sums}) = {chi2}"
    )


def _tie_working(analysis: Analysis) -> list[Block]:
    test = analysis.friedman
    if analysis.ranking is None or not 0 < test.tie_factor < 1:
        return []
    k, ties = analysis.k, int(analysis.ranking.tie_terms.sum())
    latex = (
        r"\chi^2 \div \left( 1 - \frac{\sum (t^3 - t)}{N(k^3 - k)} \right) "
        rf"= {tex(number(test.chi2))} \div "
        rf"\left( 1 - \frac{{{ties}}}{{{analysis.n} \cdot {k**3 - k}}} \right) "
        f"= {tex(number(test.chi2_ties))}"
    )
    return [Formula(latex, "Corrected for ties of size t")]


def _forms(analysis: Analysis) -> Tabular:
    test, alpha = analysis.friedman, analysis.alpha
    df, chi2_critical = str(test.df), number(tails.chi2_critical(alpha, test.df))
    f = "infinite" if math.isinf(test.f) else number(test.f)
    f_critical = number(tails.f_critical(alpha, *test.f_df))
    forms = {
        "chi2": ["χ²", number(test.chi2), df, chi2_critical, p_value(test.chi2_p, alpha),
                 "Demšar (2006); hand calculations"],
        "chi2_ties": ["χ² corrected for ties", number(test.chi2_ties), df, chi2_critical,
                      p_value(test.chi2_ties_p, alpha), "scipy; R"],
        "f": ["Iman–Davenport F", f, "{}, {}".format(*test.f_df), f_critical,
              p_value(test.f_p, alpha), "Demšar (2006), who prefers it"],
        "exact": ["Exact probability", "", "", "", p_value(test.exact_p or 0, alpha),
                  "tables for small samples"],
        "w": ["Kendall's W", number(test.w), "", "", "", "effect size: 0 none, 1 full agreement"],
    }  # fmt: skip
    forms[test.decided_by][0] += " (decides)"
    if test.exact_p is None:
        del forms["exact"]
    if analysis.sample is None:
        del forms["chi2_ties"]
    header = ["Form", "Value", "df", "Critical value", "p", "Reported by"]
    return Tabular("Books and packages report different forms:", header, list(forms.values()))


def _outcome(analysis: Analysis) -> str:
    test = analysis.friedman
    side = "at most" if test.significant else "above"
    comparison = (
        f"{p_equals(test.p_value, analysis.alpha)}, which is {side} {alpha_equals(analysis)}"
    )
    if analysis.wilcoxon_alone:
        return f"{comparison}. But with two methods the Wilcoxon test, as chosen, decides alone."
    if not test.significant:
        return f"{comparison}: the null hypothesis is not rejected, so no pair will be separated."
    if analysis.k == 2:
        return f"{comparison}: the null hypothesis is rejected, and the two methods differ."
    return f"{comparison}: the null hypothesis is rejected. Some methods differ, but which?"


def _asides(analysis: Analysis) -> list[str]:
    test = analysis.friedman
    asides = [_DECIDERS[test.decided_by]]
    if analysis.sample is None:
        asides.append("Average ranks do not show ties, so no correction for them is made.")
    if rejects(test.chi2_p, analysis.alpha) != test.significant:
        ties_explain = rejects(test.chi2_ties_p, analysis.alpha) == test.significant
        cause = {
            "exact": "The χ² curve is a rough guide when few tables are possible",
            "chi2_ties": "Ties shrink the textbook χ², and the correction restores it",
            "f": "F and χ² approximate the same probability in different ways",
        }["chi2_ties" if ties_explain and test.decided_by == "exact" else test.decided_by]
        asides.append(
            f"The textbook χ² ({p_equals(test.chi2_p, analysis.alpha)}) would have decided "
            f"otherwise. {cause}. Which form decides is fixed before the data is seen."
        )
    if math.isinf(test.f):
        asides.append(
            "F is infinite because every dataset gives the same ranking: no disagreement is left "
            "to divide by. Its p-value then says too much; the true one is small, but never 0."
        )
    if analysis.k == 2:
        asides.append("With two methods this is the sign test: it counts wins and losses.")
    return asides
