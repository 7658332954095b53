import pytest

import cdtutor as ct
from cdtutor.words.changes import key_figures, step_outcomes


@pytest.mark.parametrize(
    ("control", "claim"),
    [
        (None, "All differ"),
        ("A", "All differ from A"),
        ("Logistic Regression", "All differ from the control"),
    ],
)
def test_the_conclusion_in_brief_claims_only_the_pairs_tested(control, claim):
    table = ct.Table([(1, 2, 3)] * 30, ["A", "B", "Logistic Regression"], reading="ranks")
    analysis = ct.compare(table, test="sign", control=control, copies="count")._analysis
    assert step_outcomes(analysis, None)[-1].figures == [("", claim, "")]


@pytest.mark.parametrize(
    ("omnibus", "names"),
    [("auto", ["χ² with ties", "exact p"]), ("chi2", ["χ²", "p"]), ("f", ["F", "p"])],
)
def test_a_p_that_is_not_the_statistics_own_is_named(omnibus, names):
    rows = [(1, 2, 3), (1.5, 1.5, 3), (2, 1, 3), (1, 3, 2)]
    assert list(key_figures(ct.compare(rows, omnibus=omnibus)._analysis))[:2] == names
