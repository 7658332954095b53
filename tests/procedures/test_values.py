"""Each test's numbers, against R's PMCMRplus, scipy, a book or brute force."""

import itertools
import json
import math
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy import stats

import cdtutor as ct
from cdtutor.stats.adjusting import bergmann_hommel, holm, shaffer
from tests.tables import AS_GIVEN, GRASS, TWENTY, differing, note_kinds, score_tables

FROM_R = json.loads((Path(__file__).parent / "r-answers.json").read_bytes())["tables"]
IN_R = {
    "conover_none": {"test": "conover", "correction": "none"},
    "conover_holm": {"test": "conover"},
    "siegel_bonferroni": {"test": "z", "correction": "bonferroni"},
    "siegel_holm": {"test": "z"},
    "sign_none": {"test": "sign", "correction": "none"},
    "sign_holm": {"test": "sign"},
    "nemenyi": {},
}


def p_values(comparison):
    return [pair.p_value for pair in comparison.pairs]


@pytest.mark.parametrize("key", IN_R)
@pytest.mark.parametrize("table", FROM_R)
def test_p_values_match_r(table, key):
    c = ct.compare(FROM_R[table]["rows"], **IN_R[key], **AS_GIVEN)
    # R finds the range's tail as 1 − ptukey, which is good to about 1e-9.
    expected = [p for *_, p in sorted(FROM_R[table][key])]
    assert p_values(c) == approx(expected, rel=1e-9, abs=1e-9 * (key == "nemenyi"))


def test_conovers_grass():
    c = ct.compare(GRASS, test="conover", correction="none")
    assert (c.q, 12 * c.cd) == approx((2.0345, 11.4817), abs=5e-5)
    assert differing(c) == ["AB", "AC"]
    assert "conover" in note_kinds(c) and ct.compare(GRASS, test="conover").cd is None


def test_conover_says_when_its_standard_error_is_zero():
    c = ct.compare([(1, 2.5, 2.5)] * 12, test="conover", correction="none")
    assert (differing(c), c.groups) == (["AB", "AC"], [["B", "C"]])
    assert "standard error is zero" in " ".join(repr(c.steps[3]).split())


def test_conovers_warning_quotes_the_true_error_rate():
    rate = 0
    for wins in range(21):
        rows = [(1, 2, 3, 4)] * wins + [(2, 1, 3, 4)] * (20 - wins)
        c = ct.compare(rows, test="conover")
        rate += stats.binom.pmf(wins, 20, 0.5) * c.pair("A", "B").significant
    assert f"in {rate:.0%} of studies" in repr(c.notes)


def test_the_sign_test_on_the_worked_example():
    own = p_values(ct.compare(TWENTY, test="sign", correction="none"))
    assert own == approx([0.0413895, *[1.90735e-6] * 2, 0.0413895, *[1.90735e-6] * 2], rel=1e-5)
    assert ct.compare(TWENTY, test="sign").pair("A", "B").p_value == approx(0.0827789)
    assert "= 21700" in repr(ct.compare(TWENTY, test="sign").steps[3])


def test_the_sign_test_names_the_winner_by_wins_and_not_by_average_rank():
    rows = [(1, 2, 3, 4, 5, 6)] * 70 + [(6, 1, 2, 3, 4, 5)] * 30
    c = ct.compare(rows, test="sign", copies="count")
    assert c.avg_ranks["A"] > c.avg_ranks["B"] and c.pair("A", "B").better == "A"


def test_dunns_threshold():
    c = ct.compare(TWENTY, test="z", correction="bonferroni")
    assert (c.q, c.cd) == approx((2.638257, 1.077064))
    assert ct.compare(TWENTY, test="z", correction="none").q == approx(stats.norm.isf(0.025))
    assert ct.compare(TWENTY, test="z").cd is None


def test_bergmann_hommel_on_garcia_and_herreras_average_ranks():
    totals = {"C4.5": 63, "k-NN": 97.5, "NaiveBayes": 66, "Kernel": 130, "CN2": 93.5}
    averages = {name: total / 30 for name, total in totals.items()}
    c = ct.from_average_ranks(averages, 30, test="z", correction="bergmann-hommel")
    pairs = ("C4.5", "CN2"), ("NaiveBayes", "CN2"), ("k-NN", "Kernel"), ("Kernel", "CN2")
    expected = 0.0382890, 0.0382890, 0.0318540, 0.0115219
    assert [c.pair(*pair).p_value for pair in pairs] == approx(expected, rel=1e-5)
    by_shaffer = ct.from_average_ranks(averages, 30, test="z", correction="shaffer")
    assert (len(differing(c)), len(differing(by_shaffer))) == (8, 6)


@given(st.integers(2, 5), st.integers(0, 2**32))
def test_bergmann_hommel_follows_its_definition(k, seed):
    pairs = list(itertools.combinations(range(k), 2))
    own = np.random.default_rng(seed).random(len(pairs)) ** 4
    raw = np.zeros(len(pairs))
    for classes in itertools.product(range(k), repeat=k):
        if equal := [i for i, (a, b) in enumerate(pairs) if classes[a] == classes[b]]:
            raw[equal] = np.maximum(raw[equal], len(equal) * own[equal].min())
    adjusted = bergmann_hommel(own, k).p_values
    assert adjusted == approx([min(1, raw[own <= p].max()) for p in own])
    assert (adjusted <= shaffer(own, k).p_values + 1e-15).all()
    assert (shaffer(own, k).p_values <= holm(own, k).p_values).all()


def test_bergmann_hommel_takes_nine_methods_and_refuses_ten():
    scores = np.random.default_rng(0).normal(size=(20, 10)) + np.arange(10)
    assert len(ct.compare(scores[:, :9], test="z", correction="bergmann-hommel").pairs) == 36
    with pytest.raises(ct.InputError, match="up to 9 methods, and there are 10"):
        ct.compare(scores, test="z", correction="bergmann-hommel")


def test_wilcoxon_with_eight_wins_and_two_failures():
    rows = [(1 + i / 10, 0.5) for i in range(8)] + [(None, 0.5), (None, 0.7)]
    c = ct.compare(rows, test="wilcoxon", missing="worst", lower_better=False)
    assert c.pair("A", "B").p_value == approx(0.416016)
    assert "failed 0.5 −∞ −9.5" in " ".join(repr(c.steps[3]).split())


@given(score_tables(most_rows=10, most_methods=2), st.integers(0, 2**32), st.booleans())
def test_a_failure_loses_by_more_than_any_score(scores, seed, lower_better):
    failed = np.random.default_rng(seed).random(scores.shape) < 0.25
    options = {"test": "wilcoxon", "copies": "count", "lower_better": lower_better}
    c = ct.compare(np.where(failed, np.nan, scores), missing="worst", **options)
    lost = (failed[:, 0] * 1.0 - failed[:, 1]) * (1000 if lower_better else -1000)
    differences = np.where(failed.any(axis=1), lost, (scores[:, 0] - scores[:, 1]).round(9))
    ranks = stats.rankdata(np.abs(kept := differences[differences != 0]))
    flips = [np.dot(signs, ranks) for signs in itertools.product((1, -1), repeat=len(kept))]
    assert p_values(c) == approx([np.mean(np.abs(flips) >= abs(np.sign(kept) @ ranks))])


@pytest.mark.parametrize(
    ("rows", "p_value"),
    [
        ([(1, 2)] * 4 + [(1.5, 1.5)] * 27, 0.125),
        ([(1, 2)] * 4 + [(1.5, 1.5)] * 2000, 0.125),
        ([(1, 2)] * 21 + [(2, 1)] * 10, 0.070756),
        ([(1, 2, 3)] * 2 + [(2, 1, 3)] * 2 + [(2, 2, 2)] * 14, 5 / 72),
    ],
)
def test_neither_size_nor_tied_rows_push_a_table_off_the_exact_test(rows, p_value):
    c = ct.compare(rows, lower_better=True, copies="count")
    assert (c.friedman.decided_by, c.friedman.p_value) == ("exact", approx(p_value, rel=1e-5))
    assert differing(c) == []


def test_chi2_is_not_called_the_sign_test():
    c = ct.compare([(1, 2)] * 21 + [(2, 1)] * 10, omnibus="chi2")
    assert "an approximation to the sign test" in c.summary and "approximation" in c.methods_section


@pytest.mark.parametrize("n", [12, 60])
def test_power_between_two_methods_is_that_of_the_sign_test(n):
    expected = sum(
        stats.multinomial.pmf((wins, losses, n - wins - losses), n, (0.6, 0.2, 0.2))
        for wins in range(n + 1)
        for losses in range(n + 1 - wins)
        if 2 * stats.binom.cdf(min(wins, losses), wins + losses, 0.5) <= 0.05
    )
    c = ct.compare([(1, 2)] * 6 + [(2, 1)] * 2 + [(1.5, 1.5)] * 2)
    assert c.power("A", "B", n=n) == approx(expected, abs=4 * math.sqrt(0.25 / 20_000))
