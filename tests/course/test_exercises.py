import ast
import sys
from hashlib import sha256
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
from scipy import stats

import cdtutor as ct
from cdtutor.course.exercises import OUTCOMES, frozen
from tests.course.pinned import digest

PINNED = Path(__file__).with_name("exercises-0.2.0.txt").read_text("utf-8").splitlines()


def test_a_seed_gives_the_table_that_it_always_has():
    """Sheets that are already printed rest on this, so these values must never be updated."""
    assert ct.exercise("week3/17").rows[0] == (52, 45, 48, 49)
    tables = [
        ct.exercise(seed, n=9, k=5, ties=seed % 2 == 1, lower_better=seed > 1, outcome=outcome)
        for seed in range(4)
        for outcome in OUTCOMES
    ]
    assert sha256(repr([t.rows for t in tables]).encode()).hexdigest()[:16] == "fa169a7a7e7432b0"


@pytest.mark.parametrize("outcome", OUTCOMES)
def test_hundreds_of_seeds_give_what_release_0_2_0_gave(outcome):
    cases = [line.split() for line in PINNED if outcome in line]
    assert len(cases) == 80
    assert [[*case[:-1], digest(*case[:-1])] for case in cases] == cases


def test_the_frozen_rules_import_only_each_other_and_the_standard_library():
    """Without numpy, its default integer cannot matter either: in a browser that has 32 bits."""
    imported = set()
    for file in Path(frozen.__file__).parent.glob("*.py"):
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                imported |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                imported.add(node.module)
    outside = {name for name in imported if not name.startswith(frozen.__name__)}
    assert "random" in outside
    assert {name.partition(".")[0] for name in outside} <= sys.stdlib_module_names


def test_seeds_differ_and_leave_global_state_alone():
    before = np.random.get_state()[1].tolist()
    assert len({ct.exercise(f"class/{i}").rows for i in range(30)}) == 30
    assert ct.exercise(7) == ct.exercise("7") == ct.exercise(np.int64(7))
    assert np.random.get_state()[1].tolist() == before


@pytest.mark.parametrize("outcome", OUTCOMES)
@pytest.mark.parametrize("seed", range(8))
def test_each_exercise_is_as_asked_and_fair(outcome, seed):
    n, k, ties, lower = (
        7 + seed,
        5 if outcome == "wide-gap" else 3 + seed % 4,
        seed > 3,
        seed % 3 == 0,
    )
    table = ct.exercise(seed, n=n, k=k, ties=ties, lower_better=lower, outcome=outcome)
    scores = np.array(list(dict(zip(table.datasets, table.rows, strict=True)).values()))
    assert scores.shape == (n, k)
    assert (len(table) > n) == (outcome == "copies")
    assert any(len(set(row)) < k for row in scores) == ties
    assert ("lower is better" in table.setting) == lower

    averages = stats.rankdata(scores if lower else -scores, axis=1).mean(axis=0)
    gaps = np.array([abs(a - b) for a, b in combinations(averages, 2)])
    cd = stats.studentized_range.isf(0.05, k, np.inf) * np.sqrt(k * (k + 1) / (12 * n))
    rejected = stats.friedmanchisquare(*scores.T).pvalue < 0.05
    assert np.abs(gaps - cd).min() > 0.029
    assert rejected == (outcome not in ("no-rejection", "wide-gap"))
    assert (gaps > cd).any() == (outcome != "no-rejection")

    comparison = ct.compare(table)
    assert list(comparison.avg_ranks.values()) == pytest.approx(averages)
    assert comparison.friedman.significant == rejected
    if outcome == "overlap":
        assert any(set(a) & set(b) for a, b in combinations(comparison.groups, 2))
    if outcome == "copies":
        assert ct.compare(table, copies="count").groups != comparison.groups


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"seed": None}, "seed must be"),
        ({"seed": 1.5}, "seed must be"),
        ({"k": 7}, "from 3 to 6"),
        ({"n": 4}, "from 5 to 30"),
        ({"ties": "yes"}, "True or False"),
        ({"outcome": "win"}, "outcome must be"),
        ({"n": 4, "k": 3, "outcome": "wide-gap"}, "Choose another n or k"),
    ],
)
def test_refusals(arguments, cause):
    with pytest.raises(ct.InputError, match=cause):
        ct.exercise(**{"seed": 1} | arguments)
