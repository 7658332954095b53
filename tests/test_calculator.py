"""The simulated student is right when nothing is rounded, and wrong only where asked to be."""

from itertools import product
from random import Random

import pytest
from scipy import stats

from benchmarks.calculator import HABITS, MISTAKES, SLIP_STEPS, STEPS, half_up, work

TWENTY = [(1, 2, 3, 4)] * 10 + [(2, 1, 3, 4)] * 5 + [(1, 3, 2, 4)] * 5
# Conover, Practical Nonparametric Statistics.
GRASS = [
    (4, 3, 2, 1), (4, 2, 3, 1), (3, 1.5, 1.5, 4), (3, 1, 2, 4), (4, 2, 1, 3), (2, 2, 2, 4),
    (1, 3, 2, 4), (2, 4, 1, 3), (3.5, 1, 2, 3.5), (4, 1, 3, 2), (4, 2, 3, 1), (3.5, 1, 2, 3.5),
]  # fmt: skip


def exact(rows, seed=0, lower_better=True, **options):
    return work(rows, lower_better, Random(seed), rounds=False, unanswered=0, **options).answers


def test_every_route_gives_the_worked_example():
    names = ["notation", "formula", "chi2_order", "q_source", "root_order"]
    for route in product(*(HABITS[name] for name in names)):
        habits = dict(zip(names, route, strict=True))
        answers = exact(TWENTY, **habits)
        q = 3.633160 if habits["q_source"] == "undivided" else 2.569032
        cd = 1.048803 * (20 if habits["notation"] == "sums" else 1)
        numbers = [float(answers[step]) for step in ("chi2", "df", "f", "w", "p_value", "q", "cd")]
        assert numbers == pytest.approx([49.5, 3, 89.5714, 0.825, 1.02088e-10, q, cd], 1e-5, 0)
        assert answers["rank_totals"] == ["25", "40", "55", "80"]
        assert answers["avg_ranks"] == ["1.25", "2", "2.75", "4"]
        assert answers["significant"] == [("A", "C"), ("A", "D"), ("B", "D"), ("C", "D")]
        assert answers["groups"] == [["A", "B"], ["B", "C"]]


def test_the_tie_correction_agrees_with_scipy():
    rng = Random(1)
    for seed in range(30):
        k = rng.randint(3, 7)
        rows = [[rng.randint(1, 5) for _ in range(k)] for _ in range(rng.randint(4, 20))]
        answers = exact(rows, seed, lower_better=seed % 2 == 0, tie_correction=True)
        expected = stats.friedmanchisquare(*zip(*rows, strict=True))
        assert [float(answers["chi2"]), float(answers["p_value"])] == pytest.approx(list(expected))


def test_rank_one_follows_the_notation():
    rows = [(10, 30, 20)] * 3
    assert exact(rows, lower_better=False, notation="averages")["ranks"][0] == ["3", "1", "2"]
    assert exact(rows, lower_better=False, notation="sums")["ranks"][0] == ["1", "3", "2"]


def test_halves_go_up():
    assert [half_up(x, 2) for x in (2.675, 0.125, 1.005, -0.001)] == [
        "2.68",
        "0.13",
        "1.01",
        "0.00",
    ]


def test_demsars_table_is_as_printed():
    for k, printed in [(3, "2.343"), (4, "2.569"), (9, "3.102"), (10, "3.164")]:
        done = work([range(k)] * 5, True, Random(0), q_source="demsar")
        assert done.working["q table"] == printed


def test_rounding_varies_and_decisions_follow_the_written_figures():
    seen = set()
    for seed in range(100):
        answers = work(GRASS, True, Random(seed), unanswered=0).answers
        assert (answers["reject"] == "yes") == (float(answers["chi2"]) >= 7.815)
        seen.add(float(answers["chi2"]))
    assert len(seen) > 20
    assert min(seen) > 7.2
    assert max(seen) < 8.6


@pytest.mark.parametrize(
    ("mistake", "step", "values"),
    [
        ("chi2-totals-mixed", "chi2", {139500, 19800, -119650.5}),
        ("chi2-not-centred", "chi2", {349.5}),
        ("wrong-df", "df", {4, 19}),
        ("wrong-tail", "p_value", {1}),
        ("q-not-divided", "cd", {1.483}),
        ("q-divided-twice", "cd", {0.742}),
        ("q-wrong-k", "cd", {0.957, 1.114}),
        ("q-wrong-alpha", "cd", {0.935, 1.271}),
        ("q-control", "cd", {0.977}),
        ("q-uncorrected", "cd", {0.8}),
        ("q-finite-df", "cd", {1.072, 1.148}),
        ("cd-no-root", "cd", {0.428}),
        ("cd-12n", "cd", {0.742}),
        ("k-minus-one", "cd", {0.812}),
        ("n-k-swapped", "cd", {10.747, 1.049}),  # the second when they are swapped in χ²
        ("copies-counted", "cd", {0.524}),
    ],
)
def test_mistakes_give_their_known_values(mistake, step, values):
    options = {"mistake": mistake, "notation": "averages", "copies": 4}
    if mistake == "cd-no-root":
        options["q_source"] = "demsar"
    assert {round(float(exact(TWENTY, s, **options)[step]), 3) for s in range(12)} == values


def test_mistakes_in_ranks_and_verdicts():
    assert exact(TWENTY, mistake="direction-reversed")["avg_ranks"] == ["3.75", "3", "2.25", "1"]
    assert exact(TWENTY, mistake="totals-for-averages")["avg_ranks"] == ["25", "40", "55", "80"]
    assert exact(TWENTY, mistake="chained-groups")["groups"] == [["A", "B", "C"]]
    assert ("A", "B") in exact(TWENTY, mistake="lowest-rank-wins")["significant"]
    gated = [(1, 2, 3, 4)] * 5 + [(2, 4, 3, 1)] * 4 + [(3, 1, 4, 2)] * 3
    assert exact(gated)["groups"] == [["A", "B", "D", "C"]]
    assert exact(gated, mistake="skipped-omnibus")["significant"] == [("A", "C")]
    assert work(TWENTY, True, Random(0), mistake="ties-not-averaged") is None


@pytest.mark.parametrize(
    "fault",
    [{"slip": step} for step in SLIP_STEPS]
    + [{"guess": step} for step in STEPS]
    + [{"mistake": name} for name, steps in MISTAKES.items() if steps[0].endswith("ranks")],
    ids=str,
)
def test_a_fault_changes_its_step(fault):
    attempts = [work(GRASS, True, Random(seed), **fault) for seed in range(5)]
    assert any(attempts)
    for done in filter(None, attempts):
        assert done.answers[done.fault.step] != done.without_fault
