"""A formula's value, its printed working and its LaTeX all say the same thing."""

import math
import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from latex2mathml.converter import convert
from scipy import stats

import cdtutor as ct
from cdtutor.formulas import textbook
from cdtutor.formulas.expression import Number, equal, operation
from cdtutor.formulas.textbook import CHI2, N, R, T, k
from cdtutor.formulas.working import worked
from cdtutor.typeset.blocks import Formula
from cdtutor.typeset.maths import as_latex, as_mathml, as_text
from tests.tables import AS_GIVEN, TWENTY, score_tables

FORMS = [getattr(textbook, f"CHI2_FROM_{x}") for x in ("AVERAGES", "DISTANCES", "TOTALS", "SPREAD")]
OPTIONS = st.sampled_from(
    [
        {"test": "z"},
        {"test": "sign"},
        {"test": "conover"},
        {"test": "conover", "correction": "none"},
        {},
    ]
)


def on_a_calculator(text):
    """Key in a line of working as it is printed."""
    text = re.sub(
        "[⁰¹²³⁴-⁹⁻]+",
        lambda m: "**" + m[0].translate(str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")),
        text,
    )
    text = re.sub(r"\|(.*?)\|", r"abs(\1)", re.sub(r"√([\d.]+)", r"√(\1)", text))
    signs = {"×": "*", "÷": "/", "−": "-", "√": "sqrt", "^": "**"}
    return eval(text.translate(str.maketrans(signs)), {"sqrt": math.sqrt})


@given(st.integers(2, 30), st.integers(3, 8), st.integers(0, 2**32))
def test_every_form_of_chi2_matches_scipy(n, methods, seed):
    scores = np.random.default_rng(seed).normal(size=(n, methods))
    totals = stats.rankdata(scores, axis=1).sum(axis=0)
    values = {N: n, k: methods, T: totals, R: totals / n}
    expected = stats.friedmanchisquare(*scores.T).statistic
    assert [form.value(values) for form in FORMS] == pytest.approx([expected] * 4, abs=1e-9)


def test_a_named_step_can_be_given():
    values = {N: 20, k: 4, R: np.array([1.25, 2, 2.75, 4]), textbook.CENTRE: 0}
    assert textbook.CHI2_FROM_AVERAGES.value(values) == 349.5


def test_working_on_the_worked_example():
    line = worked(CHI2, FORMS[2], {N: 20, k: 4, T: np.sum(TWENTY, axis=0)})
    assert as_text(line) == (
        "χ² = 12 / (20 × 4 × 5) × (25² + 40² + 55² + 80²) − 3 × 20 × 5 = 0.03 × 11650 − 300 = 49.5"
    )
    assert as_text(line.unsolved()).endswith("11650 − 300")


@given(score_tables(most_methods=5), OPTIONS, st.sampled_from(["averages", "sums"]))
def test_each_printed_line_gives_the_next_on_a_calculator(scores, options, notation):
    steps = ct.compare(scores, **options, notation=notation, **AS_GIVEN).steps
    checked = 0
    for block in (b for step in steps for b in step.working if isinstance(b, Formula)):
        for statement in block.statements:
            terms = [("=", statement.first), *statement.links]
            printed = [as_text(equal(term)) for sign, term in terms if sign in "=≈"]
            values = [on_a_calculator(t) for t in printed if not re.search("[a-zA-Zχα…Σ]", t)]
            assert values == pytest.approx(values[-1:] * len(values), rel=2e-3, abs=2.6e-3)
            checked += len(values) > 1
    assert checked > scores.shape[1]


arithmetic = st.recursive(
    st.sampled_from([2, 3, 0.5, -4, 2e-7]).map(Number),
    lambda parts: (
        st.builds(operation, st.sampled_from("+−×/÷"), parts, parts)
        | parts.map(lambda part: part**2)
    ),
    max_leaves=6,
)


@given(arithmetic)
def test_brackets_keep_the_meaning(expression):
    try:
        value = expression.value({})
    except ZeroDivisionError:
        with pytest.raises(ZeroDivisionError):
            on_a_calculator(as_text(equal(expression)))
    else:
        assert on_a_calculator(as_text(equal(expression))) == pytest.approx(value, rel=1e-6)


@given(arithmetic)
def test_mathml_from_a_template_is_what_the_library_gives(expression):
    ours, theirs = as_mathml(equal(expression)), convert(as_latex(equal(expression)))
    assert ours.partition(">")[2] == theirs.partition(">")[2]
