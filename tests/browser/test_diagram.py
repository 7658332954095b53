"""The diagram as Chromium draws it: real text boxes, in real fonts."""

import pytest
from bokeh.embed import file_html
from bokeh.resources import INLINE
from playwright.sync_api import expect

import cdtutor as ct
from cdtutor.draw.diagram import for_paper, lay_out
from cdtutor.draw.svg import to_svg
from cdtutor.export import render
from tests.draw.gallery import ARABIC, CJK, CLASSIFIERS, GALLERY, LONG, MARKUP, TWENTY, scores

NAMES = [*CLASSIFIERS, *LONG, *CJK, *ARABIC, *MARKUP, "เครือข่าย", "वन मॉडल", "🌲🌲🌲", "ÅÉÎgjpq"]

FIND_FAULTS = """() => [...document.querySelectorAll("svg")].flatMap((svg, index) => {
  const boxes = [...svg.querySelectorAll("text")].map((e) => [e.textContent, e.getBBox()]);
  const { width, height } = svg.viewBox.baseVal;
  const shared = (a, b, start, size) =>
    Math.min(a[start] + a[size], b[start] + b[size]) - Math.max(a[start], b[start]) > 0.5;
  return boxes.flatMap(([text, a], i) => [
    ...(a.x < -0.5 || a.y < -0.5 || a.x + a.width > width + 0.5 || a.y + a.height > height + 0.5
      ? [`${index}: ${text} is clipped`] : []),
    ...boxes.slice(0, i)
      .filter(([, b]) => shared(a, b, "x", "width") && shared(a, b, "y", "height"))
      .map(([other]) => `${index}: ${text} is on ${other}`),
  ]);
})"""


@pytest.fixture
def page(browser):
    """A page from which no request leaves."""
    page, requests = browser.new_page(), []
    page.route("**/*", lambda route: (requests.append(route.request.url), route.abort()))
    yield page
    page.close()
    assert requests == []


def faults(page, svgs, font=""):
    style = f"<style>text {{ font-family: {font} }}</style>" if font else ""
    page.set_content(style + "".join(svgs))
    return page.evaluate(FIND_FAULTS)


@pytest.mark.parametrize("font", ["", "'DejaVu Sans', sans-serif"])
@pytest.mark.parametrize("layout", [lay_out, for_paper])
def test_no_label_is_clipped_or_on_another_in_the_gallery(page, layout, font):
    title = "Accuracy over thirty datasets, with 随机森林 and a title long enough to wrap"
    svgs = [to_svg(layout(make()._analysis, title)) for make in GALLERY.values()]
    assert faults(page, svgs, font) == []


@pytest.mark.parametrize("layout", [lay_out, for_paper])
def test_no_label_is_clipped_or_on_another_from_2_to_100_methods(page, layout):
    svgs = []
    for k in [*range(2, 13), 17, 24, 25, 40, 63, 99, 100]:
        names = [f"{NAMES[(m + k) % len(NAMES)]} {m}" for m in range(k)]
        svgs += [to_svg(layout(ct.compare(scores(30, k), n)._analysis)) for n in (None, names)]
    assert faults(page, svgs) == []


def test_the_search_finds_labels_that_are_too_large(page):
    svg = GALLERY["ten"]().to_svg().replace('font-size="14"', 'font-size="28"')
    found = " ".join(faults(page, [svg]))
    assert "is clipped" in found and "is on" in found


def test_the_html_report_shows_names_as_text_with_its_own_font(page):
    page.set_content(render(GALLERY["markup"]()._analysis, ".html").decode())
    expect(page.locator(".cdt-text-name").first).to_have_text(MARKUP[0])
    assert page.locator("i").count() == 0
    assert page.evaluate("document.fonts.load('16px cdtutor-math').then((f) => f.length)") == 1


def test_pointing_at_a_name_in_bokeh_shows_its_verdicts_as_text(page):
    comparison = ct.compare(TWENTY, ["<img src=x>", "B", "C", "D"])
    page.set_content(file_html(comparison.to_bokeh(), INLINE))
    page.wait_for_function("window.Bokeh?.documents[0]?.is_idle")
    name = next(text for text in lay_out(comparison._analysis).texts if text.text == "<img src=x>")
    corner = page.locator(".bk-events").bounding_box()
    page.mouse.move(corner["x"] + name.x - 20, corner["y"] + name.y - 5, steps=3)
    expect(page.get_by_text("<img src=x>: average rank 1.25")).to_contain_text("than C and D")
    assert page.locator("img").count() == 0
