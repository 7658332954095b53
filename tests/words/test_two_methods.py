"""With two methods one test decides alone, and every sentence must allow for that."""

from scipy import stats

import cdtutor as ct
from cdtutor.typeset.text import to_text
from cdtutor.words import scenarios
from cdtutor.words.changes import key_figures
from cdtutor.words.second_opinions import side_by_side

# A wins 12 by much and loses 9 by little: Wilcoxon separates them, and the sign test does not.
MARGINS = [(10.5 * i + 8, 10.5 * i) for i in range(12)] + [(i, i + 1.5) for i in range(9)]
TIES = [(1, 2)] * 6 + [(1.5, 1.5)] * 24


def said(blocks):
    return " ".join(to_text(blocks).split())


def test_wilcoxon_is_not_said_to_wait_for_friedman():
    c = ct.compare(MARGINS, test="wilcoxon")
    assert c.pairs[0].significant and stats.binomtest(12, 21).pvalue > 0.05
    assert "Wilcoxon decides alone" in said(side_by_side(c._analysis))
    assert "Wilcoxon p" in key_figures(c._analysis)


def test_a_change_of_test_is_not_put_down_to_n():
    words = said(scenarios.another_n(ct.compare(MARGINS, test="wilcoxon")._analysis, 21).words)
    assert "No verdict changes" in words and "judged by the Nemenyi test" in words


def test_a_plan_does_not_rest_on_the_cd():
    plan = scenarios.plan(ct.compare(TIES)._analysis, 0, 1)
    assert "sign test" in plan.title and "CD" not in said(plan.words)
    assert "half the time" not in said(plan.words)


def test_ties_are_named_as_what_misleads_the_textbook_form():
    assert "Ties shrink the textbook χ²" in said(ct.compare(TIES).steps.blocks())
