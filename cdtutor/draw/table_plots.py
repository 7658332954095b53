"""Two views of the table itself, in matplotlib: its ranks, and each method's spread."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.text import Text
from matplotlib.ticker import MaxNLocator, ScalarFormatter

from cdtutor.arrays import Floats
from cdtutor.data.names import clean_name
from cdtutor.data.sample import Sample
from cdtutor.draw.fonts import families_for
from cdtutor.draw.metrics import text_width, wrap
from cdtutor.draw.mpl import palette, plain_text
from cdtutor.draw.shapes import ACCENT, COLUMN_MM, FAINT, INK
from cdtutor.errors import InputError
from cdtutor.procedures.analysis import Analysis
from cdtutor.rounding import fixed

_POINTS, _TITLE_POINTS = 8, 9
_COLUMN = COLUMN_MM / 25.4
_NAME_WIDTH, _DATASET_WIDTH = 110, 160
_ROW, _LINE = 0.17, 0.14
_HINTING = 1.1
"""On a screen, letters are stretched to whole pixels, so text can be this much wider."""
_MOST_ROWS_NAMED = 130
_MOST_CELLS_WRITTEN = 1500
_MOST_BANDS, _MOST_CELLS_SHADED = 1000, 65_000
_MOST_DOTS = 200
_LARGEST_SCORE = 1e300
# From dark to light, so that it reads the same in greyscale, and never too dark for black text.
_SHADES = LinearSegmentedColormap.from_list("cdtutor", ["#5e93d8", "#fafbfd"])


class Drawing(NamedTuple):
    """A picture that is ready to draw, and the size in inches that suits it."""

    size: tuple[float, float]
    draw: Callable[[Axes], None]


def rank_chart(analysis: Analysis, title: str) -> Drawing:
    """Each dataset's ranks, best method first, over a last row of average ranks."""
    sample, n, k, order = _sample(analysis), analysis.n, analysis.k, analysis.order
    is_named = n <= _MOST_ROWS_NAMED
    is_written = is_named and n * k <= _MOST_CELLS_WRITTEN
    named = range(n) if is_named else np.linspace(0, n, 20, endpoint=False).astype(int).tolist()
    names = [*(sample.dataset_name(row) for row in named), "Average rank"]
    datasets = [_wrapped(name, _DATASET_WIDTH) for name in names]
    methods = [_wrapped(name) for name in analysis.names(order)]
    bands, each = _bands(analysis.ranks)
    cells = np.vstack([bands, analysis.averages])[:, order]
    key = f"Darkest is first; {analysis.rank_one}"
    if each > 1:
        key += f"\nA band is the mean of up to {analysis.nouns.dataset.counted(each)}"
    font = plain_text(families_for([title, *key.splitlines(), *names, *analysis.methods]), _POINTS)
    # Heights are in inches, down from the top.
    heights = [_ROW + _LINE * name.count("\n") for name in datasets]
    if is_named:
        edges = np.cumsum([0, *heights])
        middles = (edges[:-1] + edges[1:]) / 2
    else:
        body = 20 * max(1.5 * _ROW, *heights)
        edges = np.array([*np.arange(0, n, each) * body / n, body, body + _ROW])
        middles = np.array([*((row + 0.5) * body / n for row in named), body + _ROW / 2])
    left, longest = _inches(datasets) + 0.1, _inches(methods)
    lines = max(name.count("\n") for name in methods) + 1
    figures = _inches([f"{cells[-1].max():.2f}"]) + 0.02 if is_written else 0
    cell = max(figures, _LINE * lines, max(_COLUMN - left, 1) / k)
    heading = wrap(title, _TITLE_POINTS, 72 * cell * k / _HINTING)
    is_upright = longest + 0.03 <= cell

    def draw(ax: Axes) -> None:
        # An image would be resampled at 16 bytes a pixel; a mesh costs only its cells.
        shading: dict[str, Any] = {"cmap": _SHADES, "vmin": 1, "vmax": k, "shading": "flat"}
        ax.grid(False)
        ax.pcolormesh(np.arange(k + 1) - 0.5, edges, cells, **shading, edgecolors="face", lw=0.1)
        ax.axhline(edges[-2], color=INK, linewidth=1)
        ax.set(xlim=(-0.5, k - 0.5), ylim=(edges[-1], 0))
        ax.xaxis.tick_top()
        ax.set_xticks(range(k), methods, rotation=0 if is_upright else 90, **font)
        ax.set_yticks(middles, datasets, **font)
        ax.tick_params(length=0)
        ax.spines[:].set_visible(False)
        ax.set_xlabel(key, loc="right", alpha=0.75, **font)
        style: dict[str, Any] = font | {"ha": "center", "va": "center_baseline", "in_layout": False}
        for (row, column), rank in np.ndenumerate(cells) if is_written else ():
            text = fixed(rank, 2) if row == n else f"{rank:g}"
            ax.text(column, middles[row], text, color="black", **style)
        _finish(ax, heading, font)

    top = _LINE * lines if is_upright else longest
    height = edges[-1] + top + 0.4 + _LINE * key.count("\n") + _ROW * len(heading)
    return Drawing((left + cell * k, float(height)), draw)


def _bands(ranks: Floats) -> tuple[Floats, int]:
    """The rows or, if they would be thinner than a pixel, their means; and how many go to each."""
    n, k = ranks.shape
    each = -(-n // min(_MOST_BANDS, _MOST_CELLS_SHADED // k))
    starts = np.arange(0, n, each)
    return np.add.reduceat(ranks, starts) / np.diff(starts, append=n)[:, None], each


def box_chart(analysis: Analysis, title: str) -> Drawing:
    """Each method's scores over the datasets, lowest average rank at the top."""
    sample = _sample(analysis)
    assert analysis.ranking is not None
    values = analysis.ranking.ranks if analysis.scores is None else analysis.scores
    columns = [column[np.isfinite(column)] for column in values.T[analysis.order]]
    if any((np.abs(column) > _LARGEST_SCORE).any() for column in columns):
        raise InputError(f"A box plot cannot hold scores beyond ±{_LARGEST_SCORE:g}.")
    labels = [
        _wrapped(name) + f"\n({analysis.n - len(column):,} not drawn)" * (len(column) < analysis.n)
        for name, column in zip(analysis.names(analysis.order), columns, strict=True)
    ]
    measure = f"{clean_name(sample.table.measure) or 'Score'}"
    if sample.reading != "scores":
        measure += f" ({sample.reading} is better)"
    if analysis.scores is None:
        measure = "Rank (1 is best)"
    if not np.isfinite(values).all():
        measure += "\nNot drawn: missing or infinite"
    font = plain_text(families_for([title, *measure.splitlines(), *analysis.methods]), _POINTS)
    heading = wrap(title, _TITLE_POINTS, 72 * (_COLUMN - _inches(labels) - 0.2) / _HINTING)

    def draw(ax: Axes) -> None:
        colours = palette(ax)
        for row, column in enumerate(columns):
            if len(column):
                _add_box(ax, row, column, colours)
        ax.set_ylim(analysis.k - 0.5, -0.5)
        ax.set_yticks(range(analysis.k), labels, **font)
        ax.set_xlabel(measure, **font)
        ax.xaxis.set_major_locator(
            MaxNLocator(5, steps=[1, 2, 5, 10], integer=analysis.scores is None)
        )
        ax.xaxis.set_major_formatter(ScalarFormatter(useMathText=False, usetex=False))
        ax.tick_params(labelsize=_POINTS, labelfontfamily=font["fontproperties"].get_family()[0])
        ax.tick_params(axis="y", length=0, labelfontfamily=font["fontproperties"].get_family())
        ax.spines[["top", "right", "left"]].set_visible(False)
        ax.grid(axis="x", color=colours[FAINT], linewidth=0.4)
        ax.set_axisbelow(True)
        _finish(ax, heading, font)

    row_height = max(0.27, 0.14 * (max(label.count("\n") for label in labels) + 1.5))
    return Drawing((_COLUMN, row_height * analysis.k + 0.6 + _ROW * len(heading)), draw)


def _add_box(ax: Axes, row: int, scores: Any, colours: dict[str, str]) -> None:
    """Tukey's box and whiskers, with a dot for every score or, among many, for the outliers."""
    low, median, high = np.percentile(scores, [25, 50, 75])
    reach = 1.5 * (high - low)
    is_inside = (scores >= low - reach) & (scores <= high + reach)
    ends = min(low, scores[is_inside].min()), max(high, scores[is_inside].max())
    top, bottom, gap = row - 0.32, row + 0.32, np.nan
    outline = [ends[0], low, gap, high, ends[1], gap, low, high, high, low, low]
    heights = [row, row, gap, row, row, gap, top, top, bottom, bottom, top]
    ink = colours[INK]
    ax.plot(outline, heights, "-", color=ink, linewidth=0.7, zorder=3)
    ax.plot([median] * 2, [top, bottom], "-", color=ink, linewidth=1.8, solid_capstyle="butt")
    dots = scores if len(scores) <= _MOST_DOTS else scores[~is_inside]
    # The golden ratio spreads equal scores apart, and the same way every time.
    spread = 0.5 * ((np.arange(len(dots)) * 0.618 + 0.5) % 1 - 0.5)
    style: dict[str, Any] = {"markersize": 2.6, "markeredgewidth": 0, "alpha": 0.6, "zorder": 1}
    ax.plot(dots, row + spread, "o", color=colours[ACCENT], **style)


def _finish(ax: Axes, heading: list[str], font: dict[str, Any]) -> None:
    """Add the title, and keep a user's LaTeX away from the text that matplotlib makes itself."""
    if heading:
        ax.set_title("\n".join(heading), **font).set_fontsize(_TITLE_POINTS)
    for text in ax.findobj(Text):
        text.set_usetex(False)


def _sample(analysis: Analysis) -> Sample:
    if analysis.sample is None:
        raise InputError("This figure needs the rows, and average ranks do not give them.")
    return analysis.sample


def _wrapped(name: str, width: float = _NAME_WIDTH) -> str:
    return "\n".join(wrap(name, _POINTS, width))


def _inches(labels: list[str]) -> float:
    lines = (line for label in labels for line in label.split("\n"))
    return _HINTING * max(text_width(line, _POINTS) for line in lines) / 72
