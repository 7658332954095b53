import math
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cdtutor as ct
from cdtutor.marking.answers.answer import Unreadable
from cdtutor.marking.answers.typed_numbers import read_number, read_probability
from cdtutor.marking.questions import QUESTIONS
from cdtutor.marking.task import Task

TWENTY = ct.compare(ct.example("twenty"))


def read(key, typed, names="ABCD"):
    comparison = ct.compare([[1, 2, 3, 4], [2, 1, 3, 4]], list(names))
    return QUESTIONS[key].read(typed, Task(comparison._analysis)).value


def sets(*members):
    return {frozenset(map("ABCD".index, names)) for names in members}


@pytest.mark.parametrize(
    ("typed", "value", "slack"),
    [
        ("1,48", 1.48, 0.005), (" 1.480 ", 1.48, 0.0005), (".05", 0.05, 0.005), (3, 3, 0.5),
        ("5/4", 1.25, 0), ("1 1/4", 1.25, 0), ("2½", 2.5, 0), ("−3/2", -1.5, 0),
        ("3.633 / √2", 3.633 / math.sqrt(2), 0), (Fraction(5, 4), 1.25, 0),
        ("1e-10", 1e-10, 5e-11), ("1.02×10^-10", 1.02e-10, 5e-13), ("10^-3", 1e-3, 5e-4),
        ("1,02 x 10⁻¹⁰", 1.02e-10, 5e-13), ("1.02*10^(−10)", 1.02e-10, 5e-13),
        ("−119650.5", -119650.5, 0.05), ("119,650.5", 119650.5, 0.05), ("１.５", 1.5, 0.05),
        ("CD = 1.049", 1.049, 0.0005), ("χ²(3) = 49.5", 49.5, 0.05), ("≈ 2.57", 2.57, 0.005),
        (np.float32(1.049), 1.049, 0.0005), (np.int64(3), 3, 0.5), (Decimal("1.10"), 1.1, 0.005),
        ("∞", math.inf, 0), (math.inf, math.inf, 0),
    ],
)  # fmt: skip
def test_numbers_as_people_type_them(typed, value, slack):
    assert read_number(typed) == pytest.approx((value, slack), rel=1e-12, abs=0)


def test_a_comma_before_three_digits_is_read_by_the_size_of_the_true_value():
    assert read_number("1,250", near=1.3).value == 1.25
    assert read_number("1,250", near=900).value == 1250


@pytest.mark.parametrize(
    "typed",
    ["", "abc", "1.2.3", "1 2", "1/0", "2+2", "len('ab')", "9" * 200, "1e999", math.nan, True, [1],
     pytest.param(10**5000, id="huge")],
)  # fmt: skip
def test_anything_else_is_unreadable(typed):
    with pytest.raises(Unreadable):
        read_number(typed)


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("< 0.001", (0, 0.001)), ("p<.001", (0, 0.001)), ("p ≤ 0,05", (0, 0.05)),
        ("> 0.05", (0.05, 1)), ("0.01 < p < 0.025", (0.01, 0.025)), ("< 10⁻³⁰⁰", (0, 1e-300)),
        ("< 5%", (0, 0.05)), ("1.2%", (0.012, 0.0005)), ("p = 0.012", (0.012, 0.0005)),
    ],
)  # fmt: skip
def test_probabilities(typed, expected):
    assert read_probability(typed) == pytest.approx(expected, rel=1e-12, abs=0)


def test_empty_bounds_are_unreadable():
    with pytest.raises(Unreadable, match="No probability"):
        read_probability("0.05 < p < 0.01")


@pytest.mark.parametrize(
    "typed",
    [
        "1.25 2 2.75 4", "1.25, 2, 2.75, 4", "1.25,2,2.75,4", "1,25; 2; 2,75; 4", "1,25 2 2,75 4",
        "[1.25, 2, 2.75, 4]", ["5/4", 2, "2,75", 4], np.array([1.25, 2, 2.75, 4]),
        {"d": 4, "A": 1.25, "C": 2.75, "B": 2}, pd.Series({"D": 4, "A": 1.25, "C": 2.75, "B": 2}),
        pd.Series([1.25, 2, 2.75, 4]), pl.Series([1.25, 2, 2.75, 4]),
    ],
)  # fmt: skip
def test_rows(typed):
    assert read("avg_ranks", typed).tolist() == [1.25, 2, 2.75, 4]


COLUMNS = {"B": [2, 1], "A": [1, 2], "C": [3, 3.5], "D": [4, 3.5]}


@pytest.mark.parametrize(
    "typed",
    [
        "1 2 3 4\n2 1 3,5 3,5", COLUMNS, pd.DataFrame(COLUMNS), pl.DataFrame(COLUMNS, strict=False),
        np.array([[1, 2, 3, 4], [2, 1, 3.5, 3.5]]), pd.DataFrame([[1, 2, 3, 4], [2, 1, 3.5, 3.5]]),
    ],
)  # fmt: skip
def test_tables_of_ranks(typed):
    assert read("ranks", typed).tolist() == [[1, 2, 3, 4], [2, 1, 3.5, 3.5]]


@pytest.mark.parametrize(
    "typed",
    ["AC, BD", "c-a d–b", "A vs C; D vs. B", "A and C, B and D", "(A, C), (D, B)", "A-C and B-D",
     "A > C\nB > D", ["A–C", "DB"], {("C", "A"), ("B", "D")}],
)  # fmt: skip
def test_pairs_in_either_order(typed):
    assert read("significant", typed) == sets("AC", "BD")


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("AB, BC", ["AB", "BC"]), ("{A, B} {B, C}", ["AB", "BC"]), ("A, B; B, C; D", ["AB", "BC"]),
        ("{A, B} and {B, C}", ["AB", "BC"]), ("AB and CD", ["AB", "CD"]), ("A, B and C", ["ABC"]),
        (["A", "B"], ["AB"]), ([["A", "B"], ["D"]], ["AB"]), ("None", []), ([], []),
        ("all", ["ABCD"]), ("All four wines.", ["ABCD"]), ("one group", ["ABCD"]),
    ],
)  # fmt: skip
def test_groups(typed, expected):
    assert read("groups", typed) == sets(*expected)


def test_names_may_hold_the_signs_that_separate_names():
    methods = ("C4.5", "C4.5+m", "k-NN (k=3, L2)", "Random Forest")
    assert read("significant", "C4.5–C4.5+m, random forest-k-NN (k=3, L2)", methods) == sets(
        "AB", "CD"
    )


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ({"avg_ranks": [1, 2, 3]}, "each of 4 methods, not 3 numbers"),
        ({"avg_ranks": [1, "x", 3, 4]}, "For B, 'x' cannot be read"),
        ({"avg_ranks": [1, math.inf, 3, 4]}, "not a finite number"),
        ({"avg_ranks": {"E": 1}}, "no method named 'E'"),
        ({"avg_ranks": 2}, "as a list"),
        ({"avg_ranks": [None] * 4}, "Nothing is filled in"),
        ({"ranks": [[1, 2, 3, 4]]}, "each of 20 datasets, not 1 row"),
        ({"ranks": [[1, 2, 3, 4]] * 19 + [[1, 2, "?", 4]]}, "Row 20: For C"),
        ({"ranks": {"A": [1]}}, "a column of ranks"),
        ({"ranks": 1}, "a list of rows"),
        ({"df": "1, 2, 3"}, "two for F"),
        ({"reject": "perhaps"}, 'Write "reject"'),
        ({"significant": "A > B, C, D"}, "A pair is two methods"),
        ({"significant": "A-E"}, "no method named 'E'"),
        ({"significant": [("A", "A")]}, "A is twice in one pair"),
        ({"significant": True}, "list of the names"),
        ({"significant": [3]}, "3 is not a list"),
        ({"groups": "beta"}, "no method named 'beta'"),
        ({"claims": ["wins"]}, "not one of the sentences"),
        ({"groups": " "}, "No method is named"),
        ({"groups": "A" * 200_001}, "longer than the limit"),
    ],
)
def test_an_unreadable_answer_is_not_wrong(answer, cause):
    (mark,) = ct.check(TWENTY, **answer).values()
    assert mark.status == "invalid"
    assert cause in mark.feedback


@pytest.mark.parametrize(
    ("typed", "rejects"),
    [("Reject H0", True), (np.True_, True), ("Do not reject", False), ("fail to reject.", False)],
)
def test_decisions(typed, rejects):
    assert read("reject", typed) is rejects


scraps = st.text("0123456789.,/-−e<>p×^ ABCD{};%∞") | st.text() | st.floats() | st.integers()
answers = (
    scraps
    | st.lists(scraps | st.none(), max_size=5)
    | st.lists(st.floats(), min_size=4, max_size=4)
    | st.lists(st.floats(-50, 500), min_size=4, max_size=6)
)


@pytest.mark.parametrize("test", ["nemenyi", "z", "wilcoxon", "conover"])
@settings(max_examples=30, deadline=None)
@given(data=st.data())
def test_any_answers_at_all_get_a_mark_each(test, data):
    comparison = ct.compare(ct.exercise(7, ties=True), test=test)
    asked = [key for key, q in QUESTIONS.items() if not q.why_not_asked(comparison._analysis)]
    marks = ct.check(comparison, **data.draw(st.fixed_dictionaries(dict.fromkeys(asked, answers))))
    assert list(marks) == asked
    assert all(mark.feedback for mark in marks.values())


def test_a_method_may_be_named_all():
    assert read("groups", "all, b", ["All", "B", "C", "D"]) == sets("AB")
