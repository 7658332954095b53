"""How long each export takes, from the scores to the bytes of the file."""

from collections.abc import Callable
from functools import partial
from io import BytesIO

from matplotlib.figure import Figure

import cdtutor as ct
from benchmarks.timing import make_scores, milliseconds, race, report
from cdtutor import export
from cdtutor.arrays import Floats
from cdtutor.draw import mpl
from cdtutor.draw.diagram import for_paper
from cdtutor.export import saved

SIZES = ((20, 4), (1000, 100))


def exported(suffix: str, scores: Floats) -> bytes:
    return export.render(ct.compare(scores)._analysis, suffix)


def empty_figure(size: tuple[float, float], suffix: str, scores: Floats) -> None:
    """The floor under any PNG or PDF that matplotlib writes."""
    Figure(size).savefig(BytesIO(), format=suffix[1:], dpi=mpl.DPI)


def analysed(scores: Floats) -> object:
    return ct.compare(scores).groups


def time_exports(n: int, k: int) -> None:
    """Each time includes the analysis, so a text format is set against the analysis alone."""
    make, shape = partial(make_scores, n, k), f"{n:,} × {k}"
    size = mpl.inches(for_paper(ct.compare(make(0))._analysis))
    jobs: dict[str, Callable[[Floats], object]] = {
        suffix: partial(exported, suffix) for suffix in export.SUFFIXES
    }
    jobs["Bokeh"] = lambda scores: ct.compare(scores).to_bokeh()
    jobs[".json and back"] = lambda scores: saved.load(exported(".json", scores))
    for name, job in jobs.items():
        is_picture = name in (".png", ".pdf")
        floor = partial(empty_figure, size, name) if is_picture else analysed
        ours, least = race(make, job, floor, seconds=0.5)
        against = "an empty figure" if is_picture else "the analysis alone"
        report(f"Scores to {name}, {shape}", f"{milliseconds(ours)}, {ours / least:.1f}× {against}")


def main() -> None:
    for n, k in SIZES:
        time_exports(n, k)
