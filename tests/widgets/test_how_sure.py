import pytest

import cdtutor as ct
from cdtutor.screens import how_sure_screen
from tests.widgets.browserless import GridView

DEMSAR = ct.example("demsar2006")


def opened(table=DEMSAR, **options):
    view = GridView(ct.Tutor(table, **options))
    view.do("ShowPanel", name="how-sure")
    return view


def words(screen):
    return " ".join(answer["html"] for answer in screen["howSure"]["answers"])


def test_the_band_has_no_default_and_takes_either_decimal_mark():
    view = opened()
    assert "probability is" not in words(view.do("HoldPair", pair=[1, 0]))
    for text in ("0.01", "0,01", " 1e-2"):
        assert "probability is 67." in words(view.do("SetBand", text=text))


@pytest.mark.parametrize("text", ["-0.01", "wide", "inf", "1e400"])
def test_a_bad_band_is_explained_and_the_estimate_stays(text):
    found = words(opened().do("SetBand", text=text))
    assert "zero or more" in found and "is typically" in found


def test_it_says_what_it_lacks():
    ranks, unsaid = opened(ct.example("twenty")).screen, opened(DEMSAR.replace(reading=None)).screen
    assert "needs the scores" in words(ranks) and "Nobody has said" in words(unsaid)
    assert ranks["howSure"]["band"] is unsaid["howSure"]["band"] is None
    control = opened(test="z", control="C4.5")
    assert control.screen["howSure"]["pair"] == [0, 3]
    assert "pairs with the control" in words(control.do("HoldPair", pair=[1, 2]))


def test_closed_it_costs_an_edit_nothing(monkeypatch):
    view = opened()
    view.do("ShowPanel", name="steps")
    monkeypatch.setattr(how_sure_screen, "Effect", None)
    assert view.type(0, 0, "0.5")["howSure"] is None and not view.replies
