"""A chart as a Bokeh figure that is sent once; after that only its data travels."""

import json
from functools import lru_cache
from typing import Any, Literal, TypedDict

from cdtutor.course.lessons.charts import Chart, Glyph, Scales
from cdtutor.draw.shapes import ACCENT, FAINT, INK, MUTED

HEIGHT = 250

# The browser swaps each of these for its theme's colour before it draws.
_THEMED = {INK: "ink", MUTED: "muted", FAINT: "rule", ACCENT: "accent"}


class SeriesScreen(TypedDict):
    x: list[float]
    y: list[float]
    text: list[str]


class PlotScreen(TypedDict):
    """`bokeh` is its version. A line of the legend is a label, a kind of mark and its accent."""

    kind: Literal["plot"]
    finding: str
    bokeh: str
    figure: str
    colours: dict[str, str]
    data: list[SeriesScreen]
    legend: list[tuple[str, str, bool]]


def plot_screen(chart: Chart, finding: str) -> PlotScreen:
    from bokeh import __version__

    glyphs = tuple(series.glyph for series in chart.series)
    return {
        "kind": "plot",
        "finding": finding,
        "bokeh": __version__,
        "figure": _figure_json(chart.scales, glyphs),
        "colours": _THEMED,
        "data": [
            {"x": list(x), "y": list(y), "text": list(texts) or [""] * len(x)}
            for _, x, y, texts in chart.series
        ],
        "legend": [(glyph.label, glyph.kind, glyph.accent) for glyph in glyphs if glyph.label],
    }


def bokeh_js() -> bytes:
    """BokehJS from the installed package, so that it matches the figures and needs no network."""
    from bokeh.util.paths import static_path

    return (static_path() / "js/bokeh.min.js").read_bytes()


@lru_cache(maxsize=32)
def _figure_json(scales: Scales, glyphs: tuple[Glyph, ...]) -> str:
    from bokeh.embed import json_item
    from bokeh.models import ColumnDataSource, HoverTool

    plot = _axes(scales)
    for number, glyph in enumerate(glyphs):
        source = ColumnDataSource({"x": [], "y": [], "text": []}, name=f"series-{number}")
        renderer = _draw(plot, glyph, source)
        if glyph.kind != "text":
            y = "@y{0.0%}" if scales.y_is_share else "@y{0.[000]}"
            tips = [(scales.x_label, "@x{0.[000]}"), (glyph.label or scales.y_label, y)]
            plot.add_tools(HoverTool(renderers=[renderer], tooltips=tips[not scales.x_label :]))
    return json.dumps(json_item(plot))


def _axes(scales: Scales) -> Any:
    from bokeh.models import DataRange1d, NumeralTickFormatter, Range1d
    from bokeh.plotting import figure

    plot: Any = figure(
        height=HEIGHT,
        sizing_mode="stretch_width",
        tools="",
        toolbar_location=None,
        y_range=Range1d(start=0, end=scales.y_top) if scales.y_top else DataRange1d(start=0),
        x_axis_label=scales.x_label,
        y_axis_label=scales.y_label,
        background_fill_color=None,
        border_fill_color=None,
        outline_line_color=None,
    )
    plot.xaxis.visible = bool(scales.x_label)
    plot.xgrid.visible = False
    plot.ygrid.grid_line_color = FAINT
    if scales.y_is_share:
        plot.yaxis.formatter = NumeralTickFormatter(format="0%")
    for axis in plot.axis:
        axis.update(
            axis_line_color=MUTED,
            major_tick_line_color=MUTED,
            minor_tick_line_color=None,
            major_label_text_color=MUTED,
            major_label_text_font_size="12px",
            axis_label_text_color=INK,
            axis_label_text_font_style="normal",
        )
    return plot


def _draw(plot: Any, glyph: Glyph, source: Any) -> Any:
    colour = ACCENT if glyph.accent else INK
    match glyph.kind:
        case "bars":
            return plot.vbar("x", glyph.width, "y", source=source, color=colour, fill_alpha=0.35)
        case "outline":
            return plot.vbar("x", glyph.width, "y", source=source, color=colour, fill_alpha=0)
        case "dots":
            return plot.scatter("x", "y", source=source, color=colour, size=9)
        case "text":
            style = {"text_align": "center", "text_font_size": "12px", "y_offset": -6}
            return plot.text("x", "y", source=source, text_color=colour, **style)
        case _:
            dash, width = ("solid", 2.5) if glyph.kind == "line" else (glyph.kind, 1.5)
            return plot.line(
                "x", "y", source=source, color=colour, line_dash=dash, line_width=width
            )
