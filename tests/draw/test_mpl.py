import subprocess
import sys
from io import BytesIO

import matplotlib
import numpy as np
import pytest
from matplotlib.figure import Figure
from PIL import Image

import cdtutor as ct
from cdtutor.draw.diagram import for_paper
from cdtutor.export import render
from tests.draw.gallery import GALLERY, MARKUP, TWENTY, scores


def picture(comparison):
    return Image.open(BytesIO(render(comparison._analysis, ".png")))


def test_the_png_is_one_column_at_300_dpi():
    image = picture(GALLERY["twenty"]())
    assert image.info["dpi"] == pytest.approx((300, 300), abs=0.01)
    assert image.width / 300 * 25.4 == pytest.approx(85, abs=0.3)


def test_in_greyscale_the_bars_are_dark_and_where_the_layout_put_them():
    comparison = GALLERY["twenty"]()
    diagram, grey = for_paper(comparison._analysis), picture(comparison).convert("L")
    scale = grey.width / diagram.width
    bars = [line.points for line in diagram.lines if line.role == "bar"]
    assert len(bars) == 2
    for (start, y), (end, _) in bars:
        assert grey.getpixel(((end - 1) * scale, y * scale)) < 110
        assert grey.getpixel(((end + 2) * scale, y * scale)) == 255
        assert grey.getpixel(((start - 2) * scale, y * scale)) == 255


@pytest.mark.parametrize("name", ["two", "ten", "long", "markup", "tangled", "wide-cd"])
def test_no_ink_reaches_the_edge(name):
    grey = np.asarray(picture(GALLERY[name]()).convert("L"))
    assert grey.min() < 60
    assert min(grey[[0, -1]].min(), grey[:, [0, -1]].min()) == 255


def test_the_pdf_embeds_truetype_and_is_the_same_each_time():
    first, second = (render(GALLERY["markup"]()._analysis, ".pdf") for _ in range(2))
    assert first == second
    assert b"/FontFile2" in first and b"/Type3" not in first


def test_a_users_style_neither_changes_the_file_nor_is_changed():
    plain = render(GALLERY["markup"]()._analysis, ".png")
    style = {"savefig.bbox": "tight", "text.usetex": True, "font.size": 30, "font.weight": "bold"}
    style |= {"figure.facecolor": "black", "figure.autolayout": True, "savefig.dpi": 50}
    with matplotlib.rc_context(style):
        before = matplotlib.rcParams.copy()
        assert render(GALLERY["markup"]()._analysis, ".png") == plain
        GALLERY["markup"]().plot(Figure().add_subplot())
        assert dict.items(matplotlib.rcParams) == dict.items(before)


def test_plot_draws_in_the_given_axes_only_and_names_stay_text():
    ours, other = Figure((9, 3)).subplots(1, 2)
    assert GALLERY["markup"]().plot(ours, "Title") is ours
    assert {*MARKUP, "Title"} <= {text.get_text() for text in ours.texts}
    assert not any(text.get_parse_math() for text in ours.texts)
    assert not other.texts and other.axison


def test_text_keeps_its_proportion_when_the_figure_is_resized():
    figure = Figure((8, 4))
    ax = GALLERY["ten"]().plot(figure.add_subplot())
    before = ax.texts[0].get_fontsize()
    figure.set_size_inches(4, 2)
    figure.savefig(BytesIO(), format="png", dpi=50)
    assert ax.texts[0].get_fontsize() == pytest.approx(before / 2, rel=1e-4)


def test_an_array_of_axes_is_refused():
    with pytest.raises(ct.InputError, match="one matplotlib Axes"):
        GALLERY["twenty"]().plot(Figure().subplots(1, 2))


@pytest.mark.parametrize("suffix", [".png", ".pdf"])
def test_a_character_that_no_font_has_is_refused_by_name(suffix, tmp_path):
    comparison = ct.compare(TWENTY, ["A", "B", "C", "odd \U0003fffd"])
    with pytest.raises(ct.InputError, match=r"U\+3FFFD.*odd.*SVG"):
        comparison.save(tmp_path / f"cd{suffix}")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["cjk", "arabic"])
def test_other_scripts_are_drawn_or_refused(name):
    """matplotlib warns of a missing glyph, and a warning fails the test."""
    try:
        assert render(GALLERY[name]()._analysis, ".pdf").startswith(b"%PDF")
    except ct.InputError as refusal:
        assert "use SVG" in str(refusal)


def test_a_matplotlib_that_cannot_write_leftwards_is_refused(monkeypatch):
    monkeypatch.setattr(matplotlib, "__version_info__", (3, 10, 0))
    with pytest.raises(ct.InputError, match="backwards"):
        render(GALLERY["arabic"]()._analysis, ".png")


def test_a_png_too_large_to_hold_is_refused():
    names = [f"{m} " + "wide " * 38 for m in range(500)]
    with pytest.raises(ct.InputError, match="too large for a PNG"):
        render(ct.compare(scores(3, 500), names)._analysis, ".png")


def test_text_formats_need_no_matplotlib_and_pictures_no_pyplot(tmp_path):
    code = (
        "import sys, cdtutor as ct; c = ct.compare(ct.example())\n"
        "for s in 'svg tex md html json csv'.split(): c.save(f'{sys.argv[1]}/cd.{s}')\n"
        "assert not {'matplotlib', 'bokeh'} & sys.modules.keys()\n"
        "c.save(sys.argv[1] + '/cd.png'); c.save(sys.argv[1] + '/cd.pdf')\n"
        "assert 'matplotlib.pyplot' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code, tmp_path], check=True)
