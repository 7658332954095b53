import numpy as np
import pytest
from pytest import approx

import cdtutor as ct
from tests.tables import TWENTY, note_kinds


def rankings(seed, n, k):
    return np.random.default_rng(seed).random((n, k)).argsort(axis=1) + 1


@pytest.mark.parametrize(
    "rows",
    [
        TWENTY,
        [[1, 2, 3], [2, 1, 3]] * 15,
        [[0.1, 0.2, 0.3]] * 8,
        np.float32([[0.1, 0.2, 0.3]] * 8),
        [[1.0] * 4] * 5 + np.random.default_rng(0).random((9, 4)).tolist(),
        [[29 / 30, 28 / 30, 1.0]] * 2 + np.random.default_rng(0).random((9, 3)).tolist(),
        np.random.default_rng(0).random((100_000, 3)).round(2),
        [(9, 8, 7)] * 14 + [(9, 8, 20)] * 6,
    ],
)
def test_rows_that_coincide_all_count(rows):
    c = ct.compare(rows)
    assert (c.n, "merged" in note_kinds(c)) == (len(rows), False)


@pytest.mark.parametrize(("n", "k"), [(10, 2), (12, 2), (20, 2), (10, 3), (14, 3), (200, 4)])
def test_random_rankings_are_never_called_copies(n, k):
    assert {len(ct.compute_ranks(rankings(seed, n, k))) for seed in range(400)} == {n}


@pytest.mark.parametrize(("n", "k", "decimals"), [(30, 2, 2), (60, 3, 2), (200, 2, 3), (99, 4, 1)])
def test_rounded_scores_are_never_called_copies(n, k, decimals):
    for seed in range(100):
        rng = np.random.default_rng(seed)
        scores = (rng.uniform(0.7, 1, (n, 1)) + rng.normal(0, 0.01, (n, k))).clip(0, 1)
        assert len(ct.compute_ranks(scores.round(decimals))) == n


@pytest.mark.parametrize("rows", [TWENTY * 4, TWENTY * 2, (TWENTY * 3)[:47]])
def test_a_repeating_block_of_ranks_is_a_question(rows):
    with pytest.raises(ct.InputError, match=r"copies, or new datasets\?.*CD = 1\.049") as raised:
        ct.compare(rows)
    assert f"{ct.critical_difference(len(rows), 4):.3f}" in str(raised.value)
    assert ct.compare(rows, copies="merge").cd == approx(1.048803)
    assert ct.compare(rows, copies="count").n == len(rows)


@pytest.mark.parametrize("seed", range(30))
def test_any_copied_block_is_noticed(seed):
    block = rankings(seed, 8 + seed, 4 + seed % 3)
    assert ct.compare(np.tile(block, (2 + seed % 4, 1)), copies="merge").n == len(block)


def test_precise_scores_are_merged_even_when_shuffled_and_renamed():
    original = ct.example("demsar2006")
    rows = np.random.default_rng(0).permutation(np.tile(original.values, (4, 1)))
    c = ct.compare(ct.Table(rows, original.methods, [f"set {i}" for i in range(56)]))
    assert (c.n, c.avg_ranks) == (14, approx(ct.compare(original).avg_ranks))
    assert "precise scores" in c.notes[0].text and "N = 56" in c.notes[0].text


def test_one_copied_row_of_precise_scores_is_merged():
    scores = np.random.default_rng(0).random((12, 3))
    assert ct.compare(np.vstack([scores, scores[4]])).n == 12


def test_coarse_scores_copied_wholesale_are_a_question():
    scores = np.random.default_rng(0).uniform(0.5, 1, (20, 4)).round(2)
    rows = np.random.default_rng(1).permutation(np.tile(scores, (3, 1)))
    with pytest.raises(ct.InputError, match="copies, or new"):
        ct.compare(rows)
    assert ct.compare(rows, copies="merge").n == 20


def test_the_note_on_copies_says_what_counting_would_claim():
    (note,) = ct.compare(ct.example("copied")).notes
    assert all(part in note.text for part in ("80 rows", "20 datasets", "0.524", "6 pairs"))
    assert ct.compare(ct.example("copied"), copies="count").n == 80


def test_runs_are_averaged_before_they_are_ranked():
    rows = [(0.9, 0.1), (0.4, 0.5), (0.4, 0.5), (0.2, None), (0.4, 0.6)]
    c = ct.compare(ct.Table(rows, datasets=["x", "x", "x", "y", "y"]), missing="average")
    assert (c.datasets, c.ranks.tolist()) == (["x", "y"], [[1, 2], [2, 1]])
    assert "B on y" in c.notes[1].text


@pytest.mark.parametrize("pattern", ["fold {}", "split{}", "Seed_{}", "Resample{:02}"])
def test_folds_of_one_dataset_get_a_note(pattern):
    table = ct.Table(TWENTY, datasets=map(pattern.format, range(20)))
    assert note_kinds(ct.compare(table)) == ["folds"]


@pytest.mark.parametrize(("k", "decimals"), [(2, 3), (3, 3), (4, 2), (4, 3)])
@pytest.mark.parametrize("seed", range(5))
def test_resampled_or_partly_copied_scores_do_not_count(seed, k, decimals):
    rng = np.random.default_rng(seed)
    scores = rng.uniform(0.6, 0.99, (20, k)).round(decimals)
    for rows in (rng.choice(scores, 80), np.vstack([scores, scores[:10]])):
        assert ct.compare(rows, copies="merge").n == len(np.unique(rows, axis=0))


@pytest.mark.parametrize("n", [100, 1000, 20_000])
@pytest.mark.parametrize(("k", "noise"), [(2, 0.001), (3, 0.001), (3, 0.01), (5, 0.0005)])
def test_nearly_identical_methods_coincide_without_being_copies(n, k, noise):
    for seed in range(5):
        rng = np.random.default_rng(seed)
        scores = (rng.uniform(0.7, 0.99, (n, 1)) + rng.normal(0, noise, (n, k))).round(3)
        assert len(ct.compute_ranks(scores)) == n


@pytest.mark.parametrize("row", [(0.9133, 0.9067), (91.33, 90.67), (0.9133, 0.9067, 0.9133)])
def test_accuracies_on_a_small_test_set_may_coincide(row):
    """These are 137 and 136 of 150."""
    others = np.random.default_rng(1).uniform(0.6, 0.99, (8, len(row))).round(4) * (
        row[0] // 1 or 1
    )
    assert ct.compare([row, *others.tolist(), row]).n == 10


def test_names_alone_may_say_what_is_one_dataset():
    table = ct.Table(TWENTY * 2 + TWENTY[:1], datasets=[*range(40), 0])
    assert ct.compare(table, copies="named").n == 40
