"""The figures for `twenty` were worked from the formulas with scipy.stats."""

import numpy as np
import pytest
from scipy import stats

import cdtutor as ct
from benchmarks import marking
from benchmarks.calculator import MISTAKES
from cdtutor.marking.finite_df import finite_range_critical

TWENTY = ct.example("twenty")
RANKS = [list(row) for row in TWENTY.rows]
RIGHT = {
    "ranks": RANKS,
    "rank_totals": [25, 40, 55, 80],
    "avg_ranks": [1.25, 2, 2.75, 4],
    "chi2": 49.5,
    "df": 3,
    "f": 89.57,
    "p_value": "1.02×10^-10",
    "reject": True,
    "q": 2.569,
    "cd": 1.049,
    "significant": "AC, AD, BD, CD",
    "groups": "AB, BC",
}
TIED = ct.Table([[3, 3, 1]] * 6 + [[3, 2, 2]] * 4, reading="higher")
NOT_REJECTED = [[1, 2, 3, 4]] * 5 + [[2, 4, 3, 1]] * 4 + [[3, 1, 4, 2]] * 3
EXACT_DISAGREES = [[1, 2, 3]] * 2 + [[2, 1, 3]] * 2
THIRDS = [[1, 2, 3]] * 7 + [[2, 1, 3]] * 3 + [[1, 3, 2]] * 2 + [[3, 2, 1]] * 2


def statuses(data, **answers):
    return [mark.status for mark in ct.check(data, **answers).values()]


def last(data, **answers):
    return list(ct.check(data, **answers).values())[-1]


def test_a_whole_right_calculation():
    marks = ct.check(TWENTY, **RIGHT)
    assert list(marks) == list(RIGHT)
    assert marks.correct
    assert marks.summary == "12 correct"


@pytest.mark.parametrize(
    ("key", "value", "mistakes"),
    [
        ("ranks", [[5 - r for r in row] for row in RANKS], ["direction-reversed"]),
        ("ranks", stats.rankdata(RANKS, axis=0), ["ranked-down-columns"]),
        ("rank_totals", [75, 60, 45, 20], ["direction-reversed"]),
        ("avg_ranks", [3.75, 3, 2.25, 1], ["direction-reversed"]),
        ("avg_ranks", [25, 40, 55, 80], ["totals-for-averages"]),
        ("avg_ranks", [1, 2, 3, 4], ["averaged-scores"]),
        ("chi2", 139500, ["chi2-totals-mixed"]),
        ("chi2", 19800, ["chi2-totals-mixed"]),
        ("chi2", "−119650.5", ["chi2-totals-mixed"]),
        ("chi2", 349.5, ["chi2-not-centred"]),
        ("chi2", 82.5, ["k-minus-one"]),
        ("chi2", -248.67, ["n-k-swapped"]),
        ("df", 4, ["wrong-df"]),
        ("df", 19, ["wrong-df"]),
        ("p_value", stats.chi2.sf(49.5, 4), ["wrong-df"]),
        ("p_value", stats.chi2.cdf(49.5, 3), ["wrong-tail"]),
        ("p_value", "> 0.99", ["wrong-tail"]),
        ("q", 3.633, ["q-not-divided"]),
        ("q", 1.817, ["q-divided-twice"]),
        ("q", 2.291, ["q-wrong-alpha"]),
        ("q", 2.394, ["q-control"]),
        ("q", 1.96, ["q-uncorrected"]),
        ("cd", 1.483, ["q-not-divided"]),
        ("cd", 0.742, ["q-divided-twice", "cd-12n"]),
        ("cd", 0.957, ["q-wrong-k"]),
        ("cd", 1.114, ["q-wrong-k"]),
        ("cd", 0.935, ["q-wrong-alpha"]),
        ("cd", 0.977, ["q-control"]),
        ("cd", 0.8, ["q-uncorrected"]),
        ("cd", 1.072, ["q-finite-df"]),
        ("cd", 1.148, ["q-finite-df"]),
        ("cd", 0.428, ["cd-no-root"]),
        ("cd", 0.812, ["k-minus-one"]),
        ("cd", 10.747, ["n-k-swapped"]),
        ("significant", "AB, AC, AD, BD, CD", ["lowest-rank-wins"]),
        ("groups", "ABC", ["chained-groups"]),
    ],
)
def test_each_mistake_is_named(key, value, mistakes):
    mark = last(TWENTY, **{key: value})
    assert (mark.status, mark.mistakes) == ("wrong", mistakes)
    assert mark.feedback.startswith("This is what" if len(mistakes) == 1 else "More than one")


@pytest.mark.parametrize("method", ["min", "dense", "ordinal", "max"])
def test_ties_not_averaged(method):
    ranks = stats.rankdata(-TIED.values, method, axis=1)
    assert last(TIED, ranks=ranks).mistakes == ["ties-not-averaged"]
    assert last(TIED, avg_ranks=ranks.mean(axis=0)).mistakes[0] == "ties-not-averaged"


def test_ties_broken_in_any_order():
    ranks = [[2, 1, 3], [1, 2, 3]] * 3 + [[1, 3, 2]] * 4
    assert last(TIED, ranks=ranks).mistakes == ["ties-not-averaged"]


def test_scores_in_place_of_ranks():
    assert last(TIED, avg_ranks=[3, 2.6, 1.4]).mistakes[-1] == "averaged-scores"
    assert last(TIED, rank_totals=[30, 26, 14]).mistakes[-1] == "averaged-scores"


@pytest.mark.parametrize(
    "answer",
    [{"cd": 0.524}, {"chi2": 198}, {"rank_totals": [100, 160, 220, 320]}, {"ranks": RANKS * 4},
     {"p_value": 1.14e-42}],
)  # fmt: skip
def test_copies_counted(answer):
    assert last(ct.example("copied"), **answer).mistakes == ["copies-counted"]
    assert last(ct.example("eighty"), **answer).status == "correct"


def test_skipped_omnibus():
    assert last(NOT_REJECTED, significant="AC").mistakes == ["skipped-omnibus"]
    assert last(NOT_REJECTED, groups="ABD, BCD").mistakes == ["skipped-omnibus"]
    assert statuses(NOT_REJECTED, significant=[], groups="ABCD") == ["correct"] * 2
    assert statuses(NOT_REJECTED, reject=True, significant="AC") == ["wrong", "follows"]


def test_a_leader_that_does_beat_all_is_no_mistake():
    assert last(ct.example("eighty"), significant="AB, AC, AD").mistakes == []


def test_other_answers_decide_between_two_mistakes():
    assert last(TWENTY, q=2.569, cd=0.742).mistakes == ["cd-12n"]
    assert statuses(TWENTY, q=1.817, cd=0.742) == ["wrong", "follows"]
    assert last(TWENTY, q=2.569, cd=1.483).mistakes == []


@pytest.mark.parametrize(("q", "cd"), [(3.633, 1.049), (3.63, 1.048), (3.63, 1.05), (3.633, 1.05)])
def test_the_raw_range_with_12n_is_another_convention(q, cd):
    marks = ct.check(TWENTY, q=q, cd=cd, significant=RIGHT["significant"])
    assert marks.correct
    assert "12N" in marks["q"].feedback


def test_a_slip_is_carried_through_to_the_groups():
    marks = ct.check(TWENTY, q=3.633, cd="1,48", significant="AC, AD, BD", groups="AB, BC, CD")
    assert [mark.status for mark in marks.values()] == ["wrong", "follows", "follows", "follows"]
    assert "follows from your CD" in marks["significant"].feedback
    assert marks.summary == "1 wrong, 3 that follow from earlier answers"


def test_a_slip_is_carried_over_steps_that_are_left_out():
    assert statuses(TWENTY, q=3.633, groups="AB, BC, CD") == ["wrong", "follows"]
    # 12 × (1.35² + 2² + 2.75² + 4² − 25) = 52.62
    p = float(f"{stats.chi2.sf(52.62, 3):.3g}")
    assert statuses(TWENTY, rank_totals=[27, 40, 55, 80], p_value=p) == ["wrong", "follows"]


def test_later_work_may_use_the_digits_that_the_calculator_held():
    assert statuses(TWENTY, q="3.63", cd="1.4832") == ["wrong", "follows"]


def test_a_second_slip_is_found_in_the_learners_own_figures():
    assert last(TWENTY, q=3.633, cd=0.606).mistakes == ["cd-no-root"]


def test_an_unreadable_answer_is_not_carried():
    assert statuses(TWENTY, q="?", cd=1.049) == ["invalid", "correct"]


def test_rounded_averages_may_move_chi2_visibly():
    # Totals 21, 27 and 36 over 14 datasets. Rounding 1.929 and 2.571 moves χ² from 8.143.
    chi2 = round(14 * (1.5**2 + 1.93**2 + 2.57**2 - 12), 2)
    assert chi2 == 8.12
    for given in ({}, {"avg_ranks": [1.5, 1.93, 2.57]}):
        mark = last(THIRDS, chi2=chi2, **given)
        assert mark.status == "correct"
        assert "Rounding" in mark.feedback


@pytest.mark.parametrize("cd", [1.05, 1.049, 1.0488, 1.048803, 2.57 * (1 / 6) ** 0.5, 1.048])
def test_sensible_roundings_of_the_cd(cd):
    assert last(TWENTY, cd=cd).status == "correct"


def test_few_digits_are_enough_where_no_mistake_would_give_them():
    assert last(TWENTY, chi2=50).status == "correct"
    assert statuses(TWENTY, avg_ranks=[1.3, 2, 2.8, 4], chi2=54.36) == ["correct", "follows"]


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ({"cd": 1}, "at least two decimals"),
        ({"cd": "1.0"}, "at least two decimals"),
        ({"q": 2.6}, "at least two decimals"),
        ({"p_value": "0.000"}, "never exactly 0"),
        ({"p_value": "< 0.5"}, "which side of α"),
        ({"avg_ranks": {"A": 1.25}}, "Right so far, with 3 cells"),
    ],
)
def test_too_little_to_tell(answer, words):
    mark = last(TWENTY, **answer)
    assert mark.status == "invalid"
    assert words in mark.feedback


def test_the_factor_and_the_squares_may_both_be_rounded():
    book = ct.from_average_ranks([1.78, 2.67, 3.56, 3.56, 4.89, 4.56], n=9)
    assert statuses(book, chi2=round(2.57 * (80.34 - 73.5), 2)) == ["correct"]


def test_two_decimals_are_enough_for_a_small_statistic():
    assert statuses([[1, 2]] * 6 + [[2, 1]] * 5, chi2=f"{1 / 11:.2f}") == ["correct"]


@pytest.mark.parametrize(
    ("answer", "status", "words"),
    [
        ({"significant": "A=C, A=D, B=D, C=D"}, "invalid", "'=' says the opposite"),
        ({"significant": "A≠C, A!=D, B<>D, C=/=D"}, "correct", "Correct"),
        ({"significant": "C>A, D>A, D>B, D>C"}, "correct", "not which way round"),
        ({"groups": "A≠B, B≠C"}, "invalid", "'≠' says the opposite"),
        ({"groups": "A=B, B≈C"}, "correct", "Correct"),
    ],
)
def test_signs_between_names(answer, status, words):
    mark = last(TWENTY, **answer)
    assert mark.status == status and words in mark.feedback


def test_work_from_a_coarse_answer_still_follows():
    assert statuses(TWENTY, q=3, cd=1.225) == ["invalid", "follows"]


def test_a_p_that_underflows_may_be_given_as_zero():
    assert last([[1, 2, 3]] * 2000, p_value=0.0).status == "correct"


def test_an_impossible_df_does_not_stop_the_later_steps():
    assert statuses(TWENTY, df=0, reject=True, significant="AB") == ["wrong", "correct", "wrong"]


def test_a_coarse_p_is_asked_for_significant_digits():
    assert "significant digits" in last(NOT_REJECTED, p_value=0.1).feedback


@pytest.mark.parametrize(
    ("data", "answer", "form", "words"),
    [
        (TIED, {"chi2": 11.4}, "chi2", "R and SPSS correct it"),
        (TIED, {"chi2": 15.2}, "chi2_ties", "corrected for ties"),
        (TIED, {"p_value": stats.chi2.sf(11.4, 2)}, "chi2", "textbook"),
        (TIED, {"p_value": stats.friedmanchisquare(*TIED.values.T).pvalue}, "chi2_ties", "ties"),
        (TIED, {"f": 28.5}, "f_ties", "worked from χ² corrected"),
        (TWENTY, {"df": "(3, 57)"}, "f", "Davenport"),
        (TWENTY, {"p_value": 1.49e-21}, "f", "Davenport"),
        (TWENTY, {"p_value": 3.34e-16}, "exact", "exact probability"),
        (TWENTY, {"p_value": "< 0.001"}, "chi2", "textbook"),
        (EXACT_DISAGREES, {"p_value": "5/72"}, "exact", "exact probability"),
        ([[1, 2, 3]] * 12, {"f": "infinite"}, "f", "Davenport"),
    ],
)
def test_every_form_is_accepted_and_named(data, answer, form, words):
    mark = last(data, **answer)
    assert (mark.status, mark.form) == ("correct", form)
    assert words in mark.feedback


def test_a_decision_is_marked_against_the_learners_own_figures():
    rows = [(14, 17, 15, 18), (22, 27, 20, 26), (14, 20, 23, 25), (12, 13, 12, 18),
            (17, 16, 16, 19), (30, 32, 34, 31)]  # fmt: skip
    book = ct.compare(rows, lower_better=True)
    assert book.friedman.significant
    marks = ct.check(book, chi2=7.25, reject=False, significant="none", groups="all")
    assert marks.correct
    assert "lets the exact probability decide" in marks["reject"].feedback
    contrary = last(book, chi2=7.25, reject=True)
    assert contrary.status == "wrong"
    assert "not what your own figures say" in contrary.feedback
    assert ct.check(book, chi2=7.25, p_value=book.friedman.exact_p, reject=True).correct
    assert ct.check(book, reject=True).correct and ct.check(book, reject=False).correct


def test_a_true_verdict_that_contradicts_a_slip_is_not_correct():
    assert statuses(TWENTY, chi2=4.95, reject=True) == ["wrong", "wrong"]
    assert statuses(TWENTY, chi2=4.95, reject=False) == ["wrong", "follows"]
    assert statuses(TWENTY, chi2=94.5, reject=True) == ["wrong", "correct"]
    assert statuses(TWENTY, cd=1.483, significant=RIGHT["significant"]) == ["wrong", "wrong"]
    assert statuses(TWENTY, cd=1.114, significant=RIGHT["significant"]) == ["wrong", "correct"]


def test_pairs_may_rest_on_a_form_that_does_not_decide():
    # F = 2.79 on (3, 33) gives p = 0.056, and χ² gives 0.063.
    mark = last(NOT_REJECTED, alpha=0.06, p_value=0.056, significant="AC")
    assert mark.status == "correct"
    assert "Davenport" in mark.feedback


@pytest.mark.parametrize("groups", ["none", "all", [], "ABCD"])
def test_the_groups_when_friedman_does_not_reject(groups):
    assert ct.check(NOT_REJECTED, groups=groups).correct
    assert not ct.check(TWENTY, groups=groups).correct


def test_rounding_that_decides_is_said_to():
    # At N = 40 the CD is 0.7416; at N = 39 it is 0.7511, which rounds to the gap.
    book = ct.from_average_ranks([1.25, 2, 2.75, 4], n=39)
    mark = last(book, significant="AB, AC, AD, BC, BD, CD")
    assert mark.status == "correct"
    assert "rounding decides" in mark.feedback
    # χ² = 8.143 has p = 0.01705, and 8.12 has p = 0.01725.
    mark = last(THIRDS, alpha=0.0171, omnibus="chi2", chi2=8.12, reject=False)
    assert mark.status == "correct"
    assert "your rounding decides" in mark.feedback


@pytest.mark.parametrize(
    ("answers", "words"),
    [
        ({"ranks": [*RANKS[:19], [1, 2, 3, 4]]}, "Look again at dataset 20."),
        ({"rank_totals": [25, 41, 55, 80]}, "Look again at B. Yours add up to 201, not 200."),
        ({"avg_ranks": [2, 1.25, 2.75, 4]}, "Look again at A and B. Divide"),
        ({"chi2": 61.3}, "between 0 and N(k−1)"),
        ({"chi2": 89.57}, "Davenport's F, not of χ²"),
        ({"df": 7}, "free to vary"),
        ({"p_value": 1.7}, "between 0 and 1"),
        ({"p_value": "> 0.05"}, "area to the right"),
        ({"q": 2.569, "cd": 1.04}, "rounded the last digit"),
        ({"cd": 1.5}, "With more digits"),
        ({"significant": "AC, AD"}, "Look again at B–D and 1 other pair."),
        ({"cd": 1.483, "significant": "AC, AD"}, "your own figures, look again at B–D. "),
        ({"groups": "AB, CD"}, "The pair C–D differs"),
        ({"groups": "AB"}, "A group is missing"),
        ({"alpha": 1e-4, "groups": "AB, CD"}, "A and B can take another"),
    ],
)
def test_where_no_rule_explains_a_value_none_is_named(answers, words):
    mark = last(TWENTY, **answers)
    assert (mark.status, mark.mistakes) == ("wrong", [])
    assert mark.feedback.startswith("None of the usual mistakes")
    assert words in mark.feedback


def test_other_unexplained_answers():
    assert "not what the figures say" in last(TWENTY, reject=False).feedback
    assert "what the Friedman test decided" in last(NOT_REJECTED, significant="BD").feedback
    assert "each of the 20 datasets" in last(ct.example("copied"), ranks=np.ones((80, 4))).feedback


def test_wrong_cells_are_given_by_place():
    assert last(TWENTY, ranks=[RANKS[0], [1, 2, 4, None], *RANKS[2:]]).cells == (6,)


def test_from_average_ranks():
    book = ct.from_average_ranks({"A": 1.25, "B": 2, "C": 2.75, "D": 4}, n=20)
    assert ct.check(book, **{key: RIGHT[key] for key in list(RIGHT)[1:]}).correct
    assert last(book, cd=1.483).mistakes == ["q-not-divided"]


def test_demsars_own_figures():
    book = ct.from_average_ranks([3.143, 2.000, 2.893, 1.964], n=14)
    assert last(book, rank_totals=[44, 28, 40.5, 27.5]).status == "correct"
    assert ct.check(book, chi2=9.28, f=3.69, df=(3, 39), q=2.569, cd=1.25).correct


def test_against_a_control():
    options = {"test": "bonferroni-dunn", "control": "A"}
    assert ct.check(TWENTY, q=2.394, cd=0.977, significant="AC, AD", groups="AB", **options).correct
    assert last(TWENTY, q=2.569, **options).mistakes == ["q-all-pairs"]
    assert "B–D is not one" in last(TWENTY, significant="BD", **options).feedback
    assert "the control" in last(TWENTY, groups="BC", **options).feedback


def test_tests_without_a_cd():
    assert ct.check(TWENTY, test="z", significant="AC, AD, BD, CD", groups="AB, BC").correct
    scores = ct.Table([[9, 8, 7]] * 14 + [[9, 8, 20]] * 6, reading="higher")
    assert ct.check(scores, test="wilcoxon", significant="AB", groups="AC, BC").correct


def test_slips_are_carried_without_a_cd():
    # With D at 3.5, C–D has z = 1.84 and no longer passes.
    answers = {"avg_ranks": [1.25, 2, 2.75, 3.5], "significant": "AC, AD, BD"}
    assert statuses(TWENTY, test="z", **answers) == ["wrong", "follows"]
    assert statuses([[1, 2]] * 3 + [[2, 1]], reject=True, significant="AB") == ["wrong", "follows"]


def test_a_learners_own_mix_of_roundings_is_correct():
    chi2 = 14 * (1.5**2 + 1.93**2 + 2.571**2 - 12)
    assert ct.check(THIRDS, avg_ranks=[1.5, 1.93, 2.571], chi2=chi2).correct


def test_two_methods_take_friedmans_verdict():
    rows = [[1, 2]] * 9 + [[2, 1]]
    assert ct.check(rows, chi2=6.4, df=1, p_value=0.0215, significant="AB", groups=[]).correct


@pytest.mark.parametrize(
    ("data", "arguments", "cause"),
    [
        (TWENTY, {}, "at least one answer"),
        (TWENTY, {"CD": 1}, "no argument CD"),
        (TWENTY, {"test": "z", "cd": 1}, "has no critical difference"),
        (ct.compare(TWENTY), {"alpha": 0.1, "cd": 1}, "Give alpha to compare"),
        (ct.from_average_ranks([1, 2], n=9), {"ranks": RANKS}, "do not give the rows"),
    ],
)
def test_nothing_is_accepted_and_ignored(data, arguments, cause):
    with pytest.raises(ct.InputError, match=cause):
        ct.check(data, **arguments)


def test_groups_that_are_too_many_to_list_are_refused():
    scores = np.random.default_rng(0).normal(size=(12, 40)) + np.linspace(0, 2, 40)
    with pytest.raises(ct.InputError, match="Give significant="):
        ct.check(scores, test="wilcoxon", correction="none", groups=[])


def test_marks_show_themselves_and_keep_names_as_text():
    marks = ct.check(TWENTY, ["<b>", "B", "C", "D"], avg_ranks=[9, 2, 2.75, 4], q=2.569)
    assert "Average ranks: ✗ wrong" in repr(marks)
    assert "q: ✓ correct" in repr(marks["q"])
    assert "Look again at &lt;b&gt;" in marks._repr_html_()


@pytest.mark.parametrize(("alpha", "k", "df"), [(0.05, 4, 19), (0.01, 6, 3), (0.1, 3, 900)])
def test_the_range_at_finite_df(alpha, k, df):
    expected = stats.studentized_range.ppf(1 - alpha, k, df)
    assert finite_range_critical(alpha, k, df) == pytest.approx(expected, abs=2e-4)


def test_the_simulated_student():
    rates = marking.measure(range(6))
    assert marking.share(*rates.honest.values()) == 1
    assert rates.named.keys() <= MISTAKES.keys()
    assert marking.share(*rates.named.values()) > 0.97
    assert marking.share(*rates.guesses.values()) < 0.1


def test_a_tie_slip_in_one_row_only_is_named():
    scores = [(0.5, 0.9, 0.7, 0.7), (0.1, 0.1, 0.3, 0.4), (0.4, 0.3, 0.2, 0.1)]
    ranks = [(4, 1, 2, 2), (3.5, 3.5, 2, 1), (1, 2, 3, 4)]
    assert ct.check(scores, ranks=ranks)["ranks"].mistakes == ["ties-not-averaged"]


def test_only_the_slips_that_led_to_a_verdict_are_blamed():
    marks = ct.check(
        ct.example(), chi2=349.5, df=4, reject=True, cd=1.483, significant="AC, AD, BD"
    )
    assert marks["significant"].feedback.startswith("This follows from your CD:")
