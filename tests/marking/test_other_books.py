"""Correct working from statistics books, with the figures that they print."""

import numpy as np
import pytest
from scipy import stats

import cdtutor as ct

SEVEN = ct.exercise(7)
SMALLEST_FIRST = stats.rankdata(SEVEN.values, axis=1)
BEST_FIRST = 5 - SMALLEST_FIRST
# The rank sums of Hollander and Wolfe's 22 players.
ROUNDING_TIMES = np.array([53, 47, 32]) / 22
GRASS = [
    (4, 3, 2, 1), (4, 2, 3, 1), (3, 1.5, 1.5, 4), (3, 1, 2, 4), (4, 2, 1, 3), (2, 2, 2, 4),
    (1, 3, 2, 4), (2, 4, 1, 3), (3.5, 1, 2, 3.5), (4, 1, 3, 2), (4, 2, 3, 1), (3.5, 1, 2, 3.5),
]  # fmt: skip


def statuses(data, **answers):
    return [mark.status for mark in ct.check(data, **answers).values()]


def test_each_usual_formula_with_its_steps_rounded():
    assert ct.check(SEVEN, chi2=round(4.8 * (0.38 + 1.88 + 1.56 + 0.56), 2)).correct
    nine = ct.exercise(7, n=9)
    squares = (stats.rankdata(nine.values, axis=1).sum(axis=0) ** 2).sum()
    assert ct.check(nine, chi2=round(0.0667 * squares - 135, 2)).correct
    assert ct.check(nine, chi2=round(0.067 * squares - 135, 2))["chi2"].mistakes == [
        "rounded-early"
    ]


@pytest.mark.parametrize(
    ("q", "cd"),
    [(2.35, 1.26), (2.343, 1.27), (2.343, round(2.343 * 3.46 / 6.48, 3)), (2.34, 8.76)],
)
def test_roundings_of_q_and_the_root(q, cd):
    assert ct.check(ct.from_average_ranks([1.5, 2, 2.5], n=7), q=q, cd=cd).correct


def test_rank_1_may_go_to_the_smallest_unless_the_task_says_otherwise():
    answers = {"ranks": SMALLEST_FIRST, "rank_totals": SMALLEST_FIRST.sum(axis=0)}
    marks = ct.check(SEVEN, **answers)
    assert marks.correct
    assert "rank 1 to the smallest" in marks["ranks"].feedback
    assert ct.check(SEVEN, notation="sums", **answers).correct
    fixed = ct.check(SEVEN, notation="averages", **answers)
    assert fixed["ranks"].mistakes == ["direction-reversed"]
    assert fixed["rank_totals"].status == "follows"
    assert not ct.check(ct.exercise(7, notation="sums"), ranks=BEST_FIRST).correct


def test_the_answers_must_agree_on_where_rank_1_goes():
    mark = ct.check(SEVEN, ranks=SMALLEST_FIRST, rank_totals=BEST_FIRST.sum(axis=0))["rank_totals"]
    assert mark.mistakes == ["direction-reversed"]
    assert "unlike your earlier answer" in mark.feedback


@pytest.mark.parametrize("notation", ["averages", "sums"])
def test_with_no_direction_both_orders_are_correct(notation):
    for ranks in (SMALLEST_FIRST, BEST_FIRST):
        assert ct.check(SEVEN.values, notation=notation, ranks=ranks).correct
    assert not ct.check(
        SEVEN.values, lower_better=True, notation=notation, ranks=BEST_FIRST
    ).correct


def test_a_slip_is_found_among_ranks_from_the_other_end():
    ranks = SMALLEST_FIRST.copy()
    ranks[2, 1] += 1
    assert ct.check(SEVEN, ranks=ranks)["ranks"].cells == (9,)


def test_hollander_and_wolfe_and_siegel_and_castellan():
    nemenyi = ct.from_average_ranks(ROUNDING_TIMES, n=22)
    assert ct.check(nemenyi, q=3.314, cd=15.55, significant="AC").correct
    dunn = ct.from_average_ranks(ROUNDING_TIMES, n=22, test="z", correction="bonferroni")
    for cd in (15.88, 0.722):
        assert ct.check(dunn, q=2.394, cd=cd, significant="AC").correct
        mark = ct.check(nemenyi, cd=cd)["cd"]
        assert "other-test" in mark.mistakes
        assert 'test="z", correction="bonferroni"' in mark.feedback


def test_conovers_grass():
    answers = {"rank_totals": [38, 23.5, 24.5, 34], "chi2": 8.097, "f": 3.192, "p_value": 0.0362}
    answers |= {"w": 0.225, "q": 2.035, "cd": 11.48, "significant": "AB, AC"}
    assert ct.check(GRASS, test="conover", correction="none", **answers).correct
    as_nemenyi = ct.check(GRASS, q=2.035, cd=11.48, significant="AB, AC")
    assert 'test="conover", correction="none"' in as_nemenyi["q"].feedback
    assert [mark.status for mark in as_nemenyi.values()] == ["wrong", "follows", "follows"]


def test_w():
    assert statuses(GRASS, w=0.22) == statuses(GRASS, w="0,225") == ["correct"]
    assert statuses(GRASS, w=0.169) == ["wrong"]
    assert statuses(GRASS, chi2=18, w=0.5) == ["wrong", "follows"]


def test_counting_copies_costs_one_step():
    answers = {"rank_totals": [100, 160, 220, 320], "avg_ranks": [1.25, 2, 2.75, 4], "chi2": 198}
    assert statuses(ct.example("copied"), **answers, cd=0.524, significant="all") == [
        "wrong", "correct", "follows", "follows", "follows"
    ]  # fmt: skip


def test_feedback_keeps_to_the_learners_nouns():
    wrong = {"ranks": np.ones((8, 4)), "avg_ranks": [1, 2], "chi2": 99, "df": 4, "q": 3.314}
    wrong |= {"significant": "AB, AE", "groups": "ABCD", "claims": ["equal", "best"]}
    text = repr(ct.check(ct.exercise(7, notation="sums", nouns=("judge", "{wine}")), **wrong))
    assert "judge" in text and "{wine}s" in text
    assert "dataset" not in text and "method" not in text


def test_an_exercise_carries_its_wording_and_keeps_its_numbers():
    table = ct.exercise(7, notation="sums", nouns=(("child", "children"), "toy"))
    assert table.rows == SEVEN.rows
    assert table.setting.startswith("Four toys were compared across independent children.")
    assert "8 children" in repr(ct.compare(table))
    assert np.array_equal(ct.compare(table).ranks, SMALLEST_FIRST)
    assert np.array_equal(ct.compare(table, notation="averages").ranks, BEST_FIRST)
