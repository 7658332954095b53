"""Step 3: is anything different?"""

import math

from cdtutor.formulas import textbook
from cdtutor.formulas.expression import Expression, Statement, equal
from cdtutor.formulas.textbook import CHI2, CHI2_TIES, CORRECTED_FOR_TIES, ROW_SUM, TIES, N, k
from cdtutor.formulas.working import worked
from cdtutor.procedures.analysis import Analysis
from cdtutor.stats import tails
from cdtutor.stats.friedman import rejects
from cdtutor.typeset.blocks import Block, Formula, Tabular
from cdtutor.typeset.numbers import number, p_equals, p_value
from cdtutor.typeset.step import Step
from cdtutor.words.terms import as_sign_test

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
    (dataset, method), formula = analysis.nouns, chi2_formula(analysis)
    values = {N: analysis.n, k: analysis.k, analysis.notation.symbol: analysis.positions}
    return Step(
        3,
        "Friedman",
        f"The null hypothesis is that no {method} differs, so that for each {dataset} every order "
        f"is as likely as any other. χ² measures how far the {analysis.notation.quantity}s stray "
        "from the middle, and p is how often chance alone would take them at least this far.",
        Formula.of(equal(CHI2, formula)),
        (Formula.of(worked(CHI2, formula, values)), *_tie_working(analysis), _forms(analysis)),
        _outcome(analysis),
        tuple(_asides(analysis)),
    )


def chi2_formula(analysis: Analysis) -> Expression:
    """The notation's own, unless rounded averages that miss their sum would throw it off."""
    if abs(analysis.averages.sum() - ROW_SUM.value({k: analysis.k})) < 1e-9:
        return analysis.notation.chi2
    return (
        textbook.CHI2_FROM_SPREAD if analysis.notation.in_totals else textbook.CHI2_FROM_DISTANCES
    )


def _tie_working(analysis: Analysis) -> list[Block]:
    test = analysis.friedman
    if analysis.ranking is None or not 0 < test.tie_factor < 1:
        return []
    values = {N: analysis.n, k: analysis.k, CHI2: test.chi2, TIES: analysis.ranking.tie_terms.sum()}
    numbers = worked(CHI2_TIES, CORRECTED_FOR_TIES, values)
    chain = Statement(CHI2_TIES, (("=", CORRECTED_FOR_TIES), *numbers.links))
    return [Formula.of(chain, label="Corrected for ties of size t")]


def _forms(analysis: Analysis) -> Tabular:
    test, alpha = analysis.friedman, analysis.alpha
    df, chi2_critical = str(test.df), number(tails.chi2_critical(alpha, test.df))
    f = "infinite" if math.isinf(test.f) else number(test.f)
    f_critical = number(tails.f_critical(alpha, *test.f_df))
    forms = {
        "chi2": ["χ²", number(test.chi2), df, chi2_critical, p_value(test.chi2_p, alpha),
                 "Demšar (2006); hand calculations"],
        "chi2_ties": ["χ² corrected for ties", number(test.chi2_ties), df, chi2_critical,
                      p_value(test.chi2_ties_p, alpha), "scipy; R; SPSS"],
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
        f"{p_equals(test.p_value, analysis.alpha)}, which is {side} {analysis.alpha_equals}"
    )
    methods = analysis.nouns.method.many
    if analysis.pairwise_alone:
        return f"{comparison}. But with two {methods} the {analysis.procedure.name} decides alone."
    if not test.significant:
        return f"{comparison}: the null hypothesis is not rejected, so no pair will be separated."
    if analysis.k == 2:
        return f"{comparison}: the null hypothesis is rejected, and the two {methods} differ."
    return f"{comparison}: the null hypothesis is rejected. Some {methods} differ, but which?"


def _asides(analysis: Analysis) -> list[str]:
    test = analysis.friedman
    asides = [_DECIDERS[test.decided_by]]
    if analysis.sample is None:
        asides.append("Average ranks do not show ties, so no correction for them is made.")
    if rejects(test.chi2_p, analysis.alpha) != test.significant:
        ties_explain = rejects(test.chi2_ties_p, analysis.alpha) == test.significant
        cause = {
            "exact": "The χ² curve is only a guide to the exact probability",
            "chi2_ties": "Ties shrink the textbook χ², and the correction restores it",
            "f": "F and χ² approximate the same probability in different ways",
        }["chi2_ties" if ties_explain and test.decided_by == "exact" else test.decided_by]
        asides.append(
            f"The textbook χ² ({p_equals(test.chi2_p, analysis.alpha)}) would have decided "
            f"otherwise. {cause}. Which form decides is fixed before the data is seen."
        )
    if math.isinf(test.f):
        asides.append(
            f"F is infinite because every {analysis.nouns.dataset} gives the same ranking: no "
            "disagreement is left to divide by. Its p-value then says too much; the true one is "
            "small, but never 0."
        )
    if analysis.k == 2:
        two = f"With two {analysis.nouns.method.many} this is {as_sign_test(analysis)}"
        asides.append(f"{two}: it counts wins and losses.")
    return asides
