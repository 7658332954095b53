import numpy as np
import pytest
from scipy import stats

import cdtutor as ct
from cdtutor.stats.left_out import signed_rank_tests_without

OPTIONS = [
    {},
    {"omnibus": "f", "alpha": 0.2},
    {"test": "z", "correction": "shaffer"},
    {"test": "bonferroni-dunn", "control": "B"},
    {"test": "wilcoxon"},
    {"test": "wilcoxon", "control": "A", "missing": "worst"},
    {"test": "sign", "notation": "sums"},
    {"test": "conover"},
    {"missing": "drop"},
]


def by_a_loop(values, options):
    """The names of the rows and of the columns without which `compare` says otherwise."""
    names, rows = list("ABCDEF"[: values.shape[1]]), range(len(values))

    def verdict(cells, methods):
        c = ct.compare(cells, methods, lower_better=False, copies="count", **options)
        return c.pair("A", "B").better

    whole = verdict(values, names)
    return (
        [str(i + 1) for i in rows if verdict(np.delete(values, i, 0), names) != whole],
        [
            name
            for m, name in enumerate(names[2:], 2)
            if verdict(np.delete(values, m, 1), names[:m] + names[m + 1 :]) != whole
        ],
    )


def test_demsars_verdict_hangs_on_ten_datasets():
    table = ct.example("demsar2006")
    result = ct.compare(table, alpha=0.1).stability("C4.5+m", "C4.5")
    stands = {"breast cancer", "iris", "lung cancer", "mushroom"}
    assert result.datasets == [name for name in table.datasets if name not in stands]
    assert result.significant and result.methods == []


@pytest.mark.parametrize("options", OPTIONS, ids=str)
def test_it_agrees_with_a_loop_over_compare(options):
    flips = 0
    for seed, (n, k) in enumerate([(9, 2), (8, 3), (16, 3), (9, 4), (20, 5), (20, 4), (56, 4)]):
        rng = np.random.default_rng(seed)
        values = (rng.normal(size=(n, k)) + rng.normal(size=k) / 2).round(1)
        if "missing" in options:
            values[1, -1] = values[3, 0] = np.nan
        lead = np.eye(k)[0] / 20
        values -= 60 * lead
        # A is given more and more of a lead, up to where the verdict is a close call.
        for _ in range(200):
            c = ct.compare(values, lower_better=False, copies="count", **options)
            if c.pair("A", "B").better == "A":
                break
            values += 2 * lead
        for cells in values, values - 2 * lead:
            c = ct.compare(cells, lower_better=False, copies="count", **options)
            result = c.stability("B", "A")
            assert (result.datasets, result.methods) == by_a_loop(cells, options)
            flips += len(result.datasets) + len(result.methods)
    assert flips > 20


def test_wilcoxon_without_each_dataset_is_scipys():
    scores = np.random.default_rng(0).integers(0, 12, (75, 3)).astype(float)
    first, second = np.triu_indices(3, 1)
    found = signed_rank_tests_without(scores, first, second)
    for row in range(0, 75, 3):
        rest = np.delete(scores, row, axis=0)
        expected = stats.wilcoxon(rest[:, first], rest[:, second], method="approx").pvalue
        assert found[row] == pytest.approx(expected)


def test_a_dataset_goes_with_all_its_runs():
    rows = [[1, 2]] * 6 * 3
    runs = ct.Table(rows, datasets=list("uvwxyz") * 3)
    assert ct.compare(runs).stability("A", "B").datasets == list("uvwxyz")  # 5 of 5: p = 0.0625.


def test_the_company_that_a_pair_keeps():
    result = ct.compare([[1, 2, 3]] * 8, copies="count").stability("A", "B")
    assert (result.significant, result.datasets, result.methods) == (False, [], ["C"])


@pytest.mark.parametrize(("size", "test"), [((25, 480), "nemenyi"), ((50, 100), "wilcoxon")])
def test_too_much_work_is_refused(size, test):
    c = ct.compare(np.random.default_rng(0).random(size), test=test)
    with pytest.raises(ct.InputError, match="limited to"):
        c.stability("A", "B")
