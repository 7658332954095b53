"""Figures in one call, under the names that users of CD-diagram libraries know.

Each opens a pyplot figure, or draws in `ax`, or writes `save_path` and opens nothing.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from os import PathLike
from typing import TYPE_CHECKING, Any

from cdtutor import export
from cdtutor.api.comparison import Comparison, analysis_of
from cdtutor.data.table import is_row
from cdtutor.draw.look import checked_look, checked_title
from cdtutor.errors import InputError, real_number, shown
from cdtutor.export.reopen import reopens_saved
from cdtutor.procedures.analysis import Analysis
from cdtutor.typeset.nouns import DEFAULT_NOUNS

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from cdtutor.draw.table_plots import Drawing

Names = Iterable[object] | None
Size = tuple[float, float] | None
File = str | PathLike[str] | None

_PICTURES = (".svg", ".png", ".pdf")
_LARGEST_INCHES = 40


@dataclass(frozen=True)
class CDDiagramResult:
    """What a critical-difference diagram shows; `get_parameter_schema` describes each field.

    The fields are `avg_ranks`, `critical_difference`, `groups`, `p_value` and `test_statistic`.
    """

    avg_ranks: dict[str, float]
    critical_difference: float | None
    groups: list[list[str]] | None
    p_value: float
    test_statistic: float

    @classmethod
    def get_parameter_schema(cls) -> dict[str, Any]:
        """The JSON Schema of the fields."""
        properties = {
            "avg_ranks": {
                "description": "Each method's average rank, in input order.",
                "type": "object",
                "additionalProperties": {"type": "number", "minimum": 1},
            },
            "critical_difference": {
                "description": "The CD; null where no one threshold serves every pair.",
                "type": ["number", "null"],
                "minimum": 0,
            },
            "groups": {
                "description": "The largest sets of methods in which no pair differs, best "
                "first; null if there are too many to list.",
                "type": ["array", "null"],
                "items": {"type": "array", "items": {"type": "string"}, "minItems": 2},
            },
            "p_value": {
                "description": "The p-value of the form of Friedman's test that decides.",
                "type": "number",
                "minimum": 0,
                "maximum": 1,
            },
            "test_statistic": {
                "description": "Friedman's χ², corrected for ties.",
                "type": "number",
                "minimum": 0,
            },
        }
        return {
            "$schema": "https://json-schema.org/draft/2020-12/schema",
            "title": cls.__name__,
            "type": "object",
            "properties": properties,
            "required": list(properties),
            "additionalProperties": False,
        }


@reopens_saved
def plot_critical_difference(
    scores: Any,
    names: Names = None,
    lower_better: bool | None = None,
    alpha: float = 0.05,
    test: str = "nemenyi",
    correction: str | None = None,
    title: str | None = None,
    figsize: Size = None,
    save_path: File = None,
    *,
    omnibus: str = "auto",
    control: str | None = None,
    missing: str = "refuse",
    copies: str = "auto",
    notation: str = "averages",
    nouns: Any = DEFAULT_NOUNS,
    highlight: str | Iterable[str] | None = None,
    marks: str = "auto",
    notes: bool = True,
    ax: "Axes | None" = None,
) -> CDDiagramResult:
    """Run `compare` and draw its diagram. `figsize` is in inches; text scales with it.

    It opens a pyplot figure, unless it is given `ax` to draw in or `save_path` to write. That is an
    .svg, .png or .pdf; without `figsize`, it may be any format of `Comparison.save`.
    """
    size = _checked_size(figsize, save_path, ax)
    options: dict[str, Any] = {"alpha": alpha, "test": test, "correction": correction}
    options |= {"omnibus": omnibus, "control": control, "missing": missing, "copies": copies}
    options |= {"lower_better": lower_better, "notation": notation, "nouns": nouns}
    analysis = analysis_of(scores, names, **options)
    comparison, look = Comparison(analysis), checked_look(analysis.methods, highlight, marks, notes)
    if size is not None:
        from cdtutor.draw import mpl

        diagram = mpl.drawable(mpl.fitted(analysis, title, *size, look))
        _show_or_save(lambda axes: mpl.draw(diagram, axes), size, save_path, fill=True)
    elif save_path is not None:
        comparison.save(save_path, title, **look._asdict())
    else:
        comparison.plot(ax, title, **look._asdict())
    return CDDiagramResult(
        comparison.avg_ranks,
        comparison.cd,
        None if analysis.groups is None else comparison.groups,
        comparison.friedman.p_value,
        comparison.friedman.chi2_ties,
    )


@reopens_saved
def plot_ranking_table(
    scores: Any,
    names: Names = None,
    lower_better: bool | None = None,
    *,
    missing: str = "refuse",
    copies: str = "auto",
    title: str | None = None,
    figsize: Size = None,
    save_path: File = None,
    ax: "Axes | None" = None,
) -> "Axes":
    """Each dataset's ranks as a shaded table, best method first, with the average ranks below.

    Past 130 datasets or 1,500 cells there are shades only. Where rows would be too thin to see, a
    band is the mean of several. `ax`, `figsize` and `save_path` (.svg, .png or .pdf) are as for
    `plot_critical_difference`.
    """
    from cdtutor.draw.table_plots import rank_chart

    ranked = analysis_of(scores, names, lower_better=lower_better, missing=missing, copies=copies)
    return _plot_chart(rank_chart, ranked, title, figsize, save_path, ax)


@reopens_saved
def plot_boxplot_comparison(
    scores: Any,
    names: Names = None,
    lower_better: bool | None = None,
    *,
    missing: str = "refuse",
    copies: str = "auto",
    title: str | None = None,
    figsize: Size = None,
    save_path: File = None,
    ax: "Axes | None" = None,
) -> "Axes":
    """A box of each method's scores over the datasets, in the order of the average ranks.

    The whiskers reach to 1.5 times the interquartile range. Each dataset has a dot; past 200, only
    the outliers do. `ax`, `figsize` and `save_path` are as for `plot_ranking_table`.
    """
    from cdtutor.draw.table_plots import box_chart

    ranked = analysis_of(scores, names, lower_better=lower_better, missing=missing, copies=copies)
    return _plot_chart(box_chart, ranked, title, figsize, save_path, ax)


def _plot_chart(
    make: Callable[[Analysis, str], "Drawing"],
    analysis: Analysis,
    title: str | None,
    figsize: Size,
    save_path: File,
    ax: "Axes | None",
) -> "Axes":
    from cdtutor.draw import mpl

    size = _checked_size(figsize, save_path, ax)
    chart = make(analysis, checked_title(title))
    if ax is None:
        return _show_or_save(chart.draw, size or chart.size, save_path, fill=False)
    chart.draw(mpl.checked_axes(ax))
    return ax


def _show_or_save(
    draw: Callable[["Axes"], None], size: tuple[float, float], save_path: File, fill: bool
) -> "Axes":
    from cdtutor.draw import mpl

    if save_path is None:
        draw(ax := mpl.new_axes(size, fill=fill, on_show=True))
    else:
        ax, content = mpl.rendered(draw, size, export.suffix_of(save_path, _PICTURES), fill=fill)
        export.write_file(save_path, content)
    return ax


def _checked_size(figsize: Any, save_path: File, ax: object) -> Size:
    if ax is not None and (figsize is not None or save_path is not None):
        raise InputError(
            "With ax= the figure is yours: give it its size, and save it with its savefig(). "
            "Leave out figsize= and save_path=."
        )
    if figsize is None:
        return None
    if is_row(figsize) and len(figsize) == 2:
        width, height = (real_number("Each side of figsize", side) for side in figsize)
        if min(width, height) >= 0.5 and max(width, height) <= _LARGEST_INCHES:
            return width, height
    raise InputError(
        f"figsize must be a width and a height from 0.5 to {_LARGEST_INCHES} inches, such as "
        f"(6, 2), not {shown(figsize)}."
    )
