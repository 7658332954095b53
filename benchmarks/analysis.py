"""Whole analyses against the packages that do the same work."""

import contextlib
import io
import subprocess
import sys
import warnings
from functools import partial
from xml.etree import ElementTree

import cddiagram
import numpy as np
import pandas as pd
import scikit_posthocs
from aeon.benchmarking.stats import wilcoxon_test
from autorank import autorank, plot_stats
from matplotlib import pyplot
from scipy import stats

import cdtutor as ct
from benchmarks.timing import make_scores, race, report_speedup
from cdtutor.arrays import Floats

SIZES = ((20, 4), (30, 10), (128, 40), (1000, 100))
FIRST_RESULT = "import cdtutor as ct; print(ct.compare(ct.example()).summary)"


def ours(scores: Floats, test: str = "nemenyi") -> ct.Comparison:
    c = ct.compare(scores, test=test)
    _ = c.friedman.p_value, [pair.p_value for pair in c.pairs], test == "wilcoxon" or c.groups
    return c


def posthocs(scores: Floats) -> tuple[pd.Series, pd.DataFrame]:
    """It finds groups only while drawing, so here it does less than we do."""
    stats.friedmanchisquare(*scores.T)
    averages = pd.Series(stats.rankdata(-scores, axis=1).mean(axis=0))
    return averages, scikit_posthocs.posthoc_nemenyi_friedman(scores)


def posthocs_svg(scores: Floats) -> None:
    figure, axes = pyplot.subplots()
    scikit_posthocs.critical_difference_diagram(*posthocs(scores), ax=axes)
    figure.savefig(io.BytesIO(), format="svg")
    pyplot.close(figure)


def by_autorank(scores: Floats) -> object:
    with contextlib.redirect_stdout(io.StringIO()):
        return autorank(pd.DataFrame(scores).rename(columns=str), force_mode="nonparametric")


def autorank_svg(scores: Floats) -> None:
    figure = plot_stats(by_autorank(scores), allow_insignificant=True).figure
    figure.savefig(io.BytesIO(), format="svg")
    pyplot.close(figure)


def by_cddiagram(scores: Floats) -> bytes:
    labels = list(map(str, range(scores.shape[1])))
    return ElementTree.tostring(cddiagram.draw_cd_diagram(scores, labels, posthoc="nemenyi"))


def by_aeon(scores: Floats) -> Floats:
    return np.asarray(wilcoxon_test(scores, range(scores.shape[1])))


def run_python(code: str, _: object) -> None:
    subprocess.run([sys.executable, "-c", code], check=True, capture_output=True)


def main() -> None:
    pyplot.switch_backend("agg")
    warnings.simplefilter("ignore")
    for work, our_side, peers, targets in (
        (
            "Friedman, every p-value, groups",
            ours,
            {"scikit-posthocs": posthocs, "autorank": by_autorank},
            (4, 6, 4, 4),
        ),
        (
            "The same, with an SVG",
            lambda scores: ours(scores).to_svg(),
            {"scikit-posthocs": posthocs_svg, "autorank": autorank_svg},
            (10, 10, 10, 10),
        ),
        (
            "Ranks, CD and SVG",
            lambda scores: ct.compare(scores).to_svg(),
            {"cddiagram": by_cddiagram},
            (2, 2, 2, 2),
        ),
        ("All-pairs Wilcoxon", partial(ours, test="wilcoxon"), {"aeon": by_aeon}, (2, 5, 20, 20)),
    ):
        for (n, k), target in zip(SIZES, targets, strict=True):
            our_time, *times = race(partial(make_scores, n, k), our_side, *peers.values())
            best, peer = min(zip(times, peers, strict=True))
            report_speedup(f"{work}, {n:,} × {k}", our_time, peer, best, target)
    our_time, theirs = race(
        lambda seed: make_scores(1000, 100, seed).round(3), partial(ours, test="wilcoxon"), by_aeon
    )
    report_speedup("All-pairs Wilcoxon with ties, 1,000 × 100", our_time, "aeon", theirs, 20)
    starts = (partial(run_python, code) for code in (FIRST_RESULT, "import scikit_posthocs"))
    our_time, theirs = race(int, *starts, seconds=10)
    report_speedup(
        "A new process to its first result", our_time, "importing scikit-posthocs", theirs, 2
    )
