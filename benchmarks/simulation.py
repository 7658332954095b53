"""Simulations against plain scipy, and what the lessons cost."""

import subprocess
import sys
import time
from functools import partial

import numpy as np
from scipy import stats

import cdtutor as ct
from benchmarks.timing import make_scores, milliseconds, race, report, report_speedup
from cdtutor.arrays import Floats
from cdtutor.course.lessons import LESSONS
from cdtutor.stats import exact

STUDIES = 2000

LONG_RUN = """
import psutil, cdtutor as ct
from cdtutor.stats.simulation import STUDIES
from cdtutor.course.lessons import LESSONS, experiment
memory, peak = psutil.Process().memory_info, 0
ct.Lesson("margins", reveal=True)
for lesson in LESSONS.values():
    running = lesson(studies=10 * experiment.STUDIES)
    running.changed(None)
    for _ in running.simulate():
        peak = max(peak, memory().rss)
ct.false_positive_rate(20, 4, 4, likeness=0.5, studies=10 * STUDIES)
ct.compare(ct.example()).power("A", "B", 80, studies=10 * STUDIES)
print(max(peak, memory().rss) / 1e6)
"""


def plain_loop(n: int, k: int, seed: int) -> None:
    rng = np.random.default_rng(seed)
    for _ in range(STUDIES):
        stats.friedmanchisquare(*rng.random((k, n)))


def our_exact(scores: Floats) -> float:
    exact._convolve.cache_clear()
    exact._arrangements.cache_clear()
    return ct.compare(scores).permutation_test().p_value


def scipys_exact(scores: Floats) -> float:
    def spread(*columns: Floats, axis: int) -> Floats:
        return np.asarray(sum(column.sum(axis=axis) ** 2 for column in columns))

    ranks = stats.rankdata(scores, axis=1)
    options = {"permutation_type": "samples", "alternative": "greater", "n_resamples": np.inf}
    return float(stats.permutation_test(ranks.T, spread, vectorized=True, **options).pvalue)


def main() -> None:
    for n, k in ((20, 4), (30, 10)):
        rate = partial(ct.false_positive_rate, n, k, 1, studies=STUDIES)
        ours, theirs = race(int, rate, partial(plain_loop, n, k))
        report_speedup(f"{STUDIES:,} null studies, {n} × {k}", ours, "a scipy loop", theirs, 50)
    for n, k in ((6, 3), (4, 4)):
        ours, theirs = race(partial(make_scores, n, k), our_exact, scipys_exact)
        report_speedup(f"Exact test, {n} × {k}", ours, "scipy's permutation_test", theirs, 10)
    waits, totals = [], []
    for lesson in LESSONS.values():
        running = lesson()
        running.changed(None)
        stamps = [time.perf_counter(), *(time.perf_counter() for _ in running.simulate())]
        waits.append(np.diff(stamps).max(initial=0))
        totals.append(stamps[-1] - stamps[0])
    report(
        "The lessons' simulations",
        f"longest batch {milliseconds(max(waits))}; longest run {milliseconds(max(totals))}",
    )
    peak = float(subprocess.check_output([sys.executable, "-c", LONG_RUN]))
    report("Memory at ten times the default studies", f"{peak:.0f} MB", "200 MB", peak < 200)
