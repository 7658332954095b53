import json

import pytest
from bokeh.embed import json_item
from bokeh.themes import built_in_themes

from tests.draw.gallery import GALLERY


def tips(name):
    return set(GALLERY[name]().to_bokeh().select_one({"name": "targets"}).data_source.data["tip"])


def test_each_method_and_bar_has_its_verdicts():
    assert tips("twenty") == {
        "A: average rank 1.25\nBetter than C and D\nNot separated from B",
        "B: average rank 2\nBetter than D\nNot separated from A and C",
        "C: average rank 2.75\nBetter than D\nWorse than A\nNot separated from B",
        "D: average rank 4\nWorse than A, B and C",
        "Not separated: A and B",
        "Not separated: B and C",
    }


def test_an_untested_pair_gets_no_verdict():
    (tip,) = (tip for tip in tips("control") if tip.startswith("Random forest"))
    assert tip.splitlines()[1:] == ["Higher than MLP"]


def test_a_broken_bar_names_its_group():
    assert {"Not separated: A and C", "Not separated: B and C"} <= tips("gapped")


@pytest.mark.parametrize("name", ["two", "tied", "too-many", "averages"])
def test_the_figure_can_be_embedded(name):
    assert "Average rank" in json.dumps(json_item(GALLERY[name]().to_bokeh()))


@pytest.mark.parametrize("theme", built_in_themes)
def test_the_diagram_keeps_its_white_paper_under_any_theme(theme):
    plot = GALLERY["twenty"]().to_bokeh()
    built_in_themes[theme].apply_to_model(plot)
    assert (plot.background_fill_color, plot.background_fill_alpha) == ("white", 1)
