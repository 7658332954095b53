import subprocess
import sys
from dataclasses import asdict
from io import BytesIO

import jsonschema
import matplotlib
import numpy as np
import pytest
from matplotlib import cbook, font_manager, pyplot
from matplotlib.figure import Figure
from PIL import Image

import cdtutor as ct
from cdtutor.draw import fonts
from tests.draw.gallery import GALLERY, LONG, MARKUP, TWENTY, scores

matplotlib.use("agg")

CHARTS = [ct.plot_ranking_table, ct.plot_boxplot_comparison]
PLOTS = pytest.mark.parametrize("plot", [ct.plot_critical_difference, *CHARTS])
DEMSAR = ct.example("demsar2006")


@pytest.fixture(autouse=True)
def close_figures():
    yield
    pyplot.close("all")


@pytest.fixture(params=["installed fonts", "matplotlib's own fonts"])
def each_set_of_fonts(request, monkeypatch):
    listed = font_manager.fontManager.ttflist
    if request.param != "installed fonts":
        listed = [font for font in listed if font.fname.startswith(matplotlib.get_data_path())]
    monkeypatch.setattr(font_manager.fontManager, "ttflist", listed)
    fonts._installed.cache_clear()
    yield
    fonts._installed.cache_clear()


def greys(figure):
    figure.savefig(file := BytesIO(), format="png")
    return np.asarray(Image.open(file).convert("L"))


def labels(texts):
    return [text.get_text() for text in texts]


def test_the_result_of_the_worked_example():
    result = ct.plot_critical_difference(TWENTY)
    assert result.avg_ranks == {"A": 1.25, "B": 2, "C": 2.75, "D": 4}
    assert result.groups == [["A", "B"], ["B", "C"]]
    figures = result.critical_difference, result.p_value, result.test_statistic
    assert figures == pytest.approx((1.048803, 1.02088e-10, 49.5), rel=1e-5, abs=0)
    assert "CD = 1.049" in labels(pyplot.gca().texts)


def test_the_statistic_is_corrected_for_ties():
    result = ct.plot_critical_difference([[3, 3, 1]] * 6 + [[3, 2, 2]] * 4, lower_better=False)
    assert result.test_statistic == pytest.approx(15.2)


def test_arguments_in_their_usual_order_all_take_effect(tmp_path):
    table, file = [[9, 8, 7]] * 14 + [[9, 8, 20]] * 6, tmp_path / "cd.png"
    result = ct.plot_critical_difference(
        table, list("xyz"), True, 0.01, "wilcoxon", "none", "Title", (4, 2), file
    )
    assert result.avg_ranks == pytest.approx({"x": 2.7, "y": 1.7, "z": 1.6})
    assert result.critical_difference is None
    assert Image.open(BytesIO(file.read_bytes())).size == (1200, 600)


@pytest.mark.parametrize("name", ["twenty", "gapped", "too-many", "averages"])
def test_results_meet_their_schema_and_saved_options_hold(name, tmp_path):
    comparison, schema = GALLERY[name](), ct.CDDiagramResult.get_parameter_schema()
    file = comparison.save(tmp_path / "saved.json")
    result = ct.plot_critical_difference(file, save_path=tmp_path / "cd.svg")
    assert (tmp_path / "cd.svg").read_text(encoding="utf-8") == comparison.to_svg()
    jsonschema.validate(asdict(result), schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(asdict(result) | {"p_value": 2}, schema)


@PLOTS
def test_a_figure_is_opened_only_to_be_shown_and_no_style_changes(plot, tmp_path):
    before = matplotlib.rcParams.copy()
    plot(TWENTY, save_path=tmp_path / "figure.pdf")
    plot(TWENTY, ax=Figure().add_subplot())
    assert not pyplot.get_fignums()
    assert (tmp_path / "figure.pdf").read_bytes().startswith(b"%PDF")
    plot(TWENTY, figsize=(5, 3))
    assert len(pyplot.get_fignums()) == 1
    assert tuple(pyplot.gcf().get_size_inches()) == (5, 3)
    assert dict.items(matplotlib.rcParams) == dict.items(before)


@PLOTS
@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"figsize": 5}, "figsize"),
        ({"figsize": (800, 600)}, "inches"),
        ({"figsize": ("a", 2)}, "figsize"),
        ({"figsize": (4, 2), "save_path": "absent/cd.tex"}, "suffix"),
        ({"figsize": (4, 2), "ax": Figure().add_subplot()}, "Leave out figsize"),
        ({"ax": "left"}, "Axes"),
        ({"title": "\U0003fffd"}, "No font"),
    ],
)
def test_bad_arguments_are_refused_and_leave_no_figure(plot, arguments, cause):
    with pytest.raises(ct.InputError, match=cause):
        plot(TWENTY, **arguments)
    assert not pyplot.get_fignums()


def test_the_ranking_table_holds_the_ranks_best_method_first():
    ax = ct.plot_ranking_table(DEMSAR)
    assert labels(ax.get_xticklabels()) == ["C4.5+m+cf", "C4.5+m", "C4.5+cf", "C4.5"]
    assert labels(ax.get_yticklabels()) == [*DEMSAR.datasets, "Average rank"]
    assert labels(ax.texts)[:4] == ["1", "3", "2", "4"]
    assert labels(ax.texts)[-4:] == ["1.93", "2.00", "2.93", "3.14"]


def test_each_box_is_tukeys_and_belongs_to_its_label():
    table = scores(40, 3)[:, ::-1] ** 3
    ax = ct.plot_boxplot_comparison(table)
    assert labels(ax.get_yticklabels()) == ["C", "B", "A"]
    for row, expected in enumerate(cbook.boxplot_stats(table[:, ::-1])):
        outline, median, dots = ax.lines[3 * row : 3 * row + 3]
        ends = [expected[name] for name in ("whislo", "q1", "q3", "whishi")]
        assert outline.get_xdata()[[0, 1, 3, 4]] == pytest.approx(ends)
        assert median.get_xdata()[0] == pytest.approx(expected["med"])
        assert np.array_equal(dots.get_xdata(), table[:, 2 - row])


def test_a_box_says_how_many_scores_it_leaves_out():
    table = [[0.9, 0.5, None], [0.8, None, None], [0.7, 0.2, None]]
    ax = ct.plot_boxplot_comparison(table, missing="worst")
    assert labels(ax.get_yticklabels()) == ["A", "B\n(1 not drawn)", "C\n(3 not drawn)"]


@pytest.mark.parametrize("plot", CHARTS)
@pytest.mark.parametrize(
    "table",
    [
        DEMSAR,
        ct.Table(scores(3, 4), MARKUP, [r"$\bad$", "b", "c" * 200], measure=r"$\worse$"),
        ct.Table(scores(300, 4), LONG),
        ct.Table(scores(2, 2)),
    ],
)
def test_names_stay_text_and_no_ink_reaches_the_edge(plot, table, each_set_of_fonts):
    grey = greys(plot(table, title=r"A long $\title$ " * 6).figure)
    assert min(grey[[0, -1]].min(), grey[:, [0, -1]].min()) == 255


@PLOTS
def test_a_saved_figure_is_the_same_under_any_style(plot, tmp_path):
    plot(DEMSAR, save_path=tmp_path / "plain.png")
    with matplotlib.style.context(["dark_background", {"text.usetex": True, "font.size": 30}]):
        plot(DEMSAR, save_path=tmp_path / "styled.png")
    assert (tmp_path / "plain.png").read_bytes() == (tmp_path / "styled.png").read_bytes()


@PLOTS
@pytest.mark.parametrize("style", ["default", "dark_background"])
def test_a_figure_on_show_stands_out_from_the_users_background_and_needs_no_latex(
    plot, style, monkeypatch
):
    monkeypatch.setattr("matplotlib.texmanager.TexManager.make_dvi", None)
    with matplotlib.style.context([style, {"text.usetex": True}]):
        plot(DEMSAR)
        ax, grey = pyplot.gca(), greys(pyplot.gcf()).astype(int)
        names = [*ax.texts, *ax.get_yticklabels()]
        name = next(text for text in names if text.get_text() in ("C4.5", "Average rank"))
        left, bottom, right, top = name.get_window_extent().extents.astype(int)
    assert np.abs(grey[-top:-bottom, left:right] - grey[0, 0]).max() > 130


def test_a_wide_ranking_table_is_drawn_in_bounded_memory(tmp_path):
    code = (
        "import sys, numpy as np, cdtutor as ct\n"
        "table = np.random.default_rng(0).normal(size=(30, 500))\n"
        "ct.plot_ranking_table(table, save_path=sys.argv[1])\n"
        "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    )
    kilobytes = subprocess.check_output([sys.executable, "-c", code, tmp_path / "ranks.png"])
    assert int(kilobytes) < 400_000


def test_scores_that_would_overflow_the_axis_are_refused():
    with pytest.raises(ct.InputError, match="beyond"):
        ct.plot_boxplot_comparison([[1e308, 0.5], [0.2, 1e308], [5, 3]])


@pytest.mark.parametrize("plot", CHARTS)
def test_a_chart_needs_the_rows(plot, tmp_path):
    with pytest.raises(ct.InputError, match="needs the rows"):
        plot(GALLERY["averages"]().save(tmp_path / "saved.json"))
