"""The questions after the verdict: their speed, their memory, and their intervals' coverage."""

import tracemalloc
from functools import partial
from typing import Any

import baycomp
import numpy as np

import cdtutor as ct
from benchmarks.timing import make_scores, race, report, report_speedup
from cdtutor.arrays import Floats

ROPE = 0.5
STUDIES = 4000


def our_bayes(scores: Floats) -> float:
    return ct.compare(scores, lower_better=False).bayes("A", "B", ROPE).better


def their_bayes(scores: Floats) -> float:
    return float(baycomp.two_on_multiple(scores[:, 0], scores[:, 1], ROPE)[0])


def close_pair(n: int, seed: int) -> Floats:
    return np.random.default_rng(seed).normal(size=(n, 2)) + np.array([ROPE, 0])


def our_stability(test: str, scores: Floats) -> object:
    return ct.compare(scores, test=test).stability("A", "L").datasets


def a_loop(test: str, scores: Floats) -> object:
    names = ct.compare(scores).methods
    rest: list[Any] = [(np.delete(scores, i, axis=0), names) for i in range(len(scores))]
    rest += [
        (np.delete(scores, m, axis=1), names[:m] + names[m + 1 :])
        for m, name in enumerate(names)
        if name not in ("A", "L")
    ]
    return [ct.compare(*table, test=test).pair("A", "L").significant for table in rest]


def effect_coverage(n: int, decimals: int) -> float:
    """Of the true centre, 0.3, by the 95% interval, when the differences have heavy tails."""
    rng, covered = np.random.default_rng(n), 0
    for _ in range(STUDIES):
        base = rng.normal(size=n)
        scores = np.column_stack([base + 0.3 + rng.standard_t(3, n), base]).round(decimals)
        effect = ct.compare(scores, lower_better=False, copies="count").effect("A", "B")
        covered += effect.low <= 0.3 + 1e-9 and effect.high >= 0.3 - 1e-9
    return covered / STUDIES


def places_coverage(test: str, means: list[float]) -> float:
    """How often every interval holds every place that its method, or one equal to it, truly has."""
    rng, covered = np.random.default_rng(0), 0
    truth = [(1 + sum(m > own for m in means), sum(m >= own for m in means)) for own in means]
    for _ in range(STUDIES):
        scores = rng.normal(size=(20, len(means))) + means
        found = ct.compare(scores, lower_better=False, test=test).rank_intervals.values()
        covered += all(f[0] <= t[0] and t[1] <= f[1] for f, t in zip(found, truth, strict=True))
    return covered / STUDIES


def main() -> None:
    for n, target in ((14, 20), (112, 10)):
        ours, theirs = race(partial(close_pair, n), our_bayes, their_bayes)
        report_speedup(f"`bayes`, {n} datasets", ours, "baycomp", theirs, target)
    apart = max(abs(our_bayes(s) - their_bayes(s)) for s in map(partial(close_pair, 14), range(5)))
    report("`bayes` against baycomp, five tables", f"at most {apart:.3f} apart")
    tracemalloc.start()
    our_bayes(close_pair(5000, 0))
    report("`bayes`, 5,000 datasets", f"{tracemalloc.get_traced_memory()[1] / 1e6:.1f} MB at most")
    tracemalloc.stop()
    for test in ("nemenyi", "z", "wilcoxon", "sign", "conover"):
        sides = partial(our_stability, test), partial(a_loop, test)
        ours, theirs = race(partial(make_scores, 128, 40), *sides)
        report_speedup(f"`stability`, 128 × 40, {test}", ours, "a loop over `compare`", theirs, 5)
    least = 0.95 - 2 * np.sqrt(0.95 * 0.05 / STUDIES)  # Allowing for the simulation's own error.
    for n, decimals in ((8, 9), (14, 9), (14, 1), (112, 9), (112, 1)):
        rate = effect_coverage(n, decimals)
        work = f"Coverage of `effect`, {n} datasets{', rounded to tie' * (decimals == 1)}"
        report(work, f"{rate:.1%}", "95%", rate >= least)
    for test in ("nemenyi", "wilcoxon"):
        for name, means in (("all equal", [0.0] * 5), ("two equal pairs", [2, 2, 1, 0, 0])):
            rate = places_coverage(test, means)
            work = f"Joint coverage of `rank_intervals`, 20 × 5, {test}, {name}"
            report(work, f"{rate:.1%}", "95%", rate >= least)
