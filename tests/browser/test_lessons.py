"""Each lesson through predict, reveal and play, with the network blocked."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.hosts import expect_plots_drawn

PLAY = {
    "twenty-vs-eighty": ("Datasets, N", "At N = 160 the CD is 0.371"),
    "duplicated-rows": ("Copies of each dataset", "In 10,000 studies of each kind, some pair"),
    "shuffle": ("Shuffle 10,000 times", "0 of 10,000 shuffles"),
    "not-transitive": ("Show me", "That is the diagram"),
    "more-methods": ("Weaker methods added", "45 pairs. Over 10,000 studies"),
    "margins": ("Winning margin", "gains 0.45 in accuracy"),
}


@pytest.mark.parametrize("name", PLAY)
def test_predict_reveal_and_play(notebook, name):
    control, finding = PLAY[name]
    lesson = notebook.show(f"lesson = ct.Lesson({name!r})\nlesson")
    lesson.get_by_role("radio").nth(1).check()
    notebook.page.keyboard.press("Enter")
    expect(lesson).to_contain_text("Takeaway")
    expect(lesson.locator(".cdt-reveal")).to_contain_text(notebook.value("lesson.prediction"))
    slider = lesson.get_by_role("slider", name=control)
    if slider.count():
        slider.press("End")
    else:
        lesson.get_by_role("button", name=control).click()
    expect(lesson).to_contain_text(finding)
    expect_plots_drawn(lesson)


def test_accessibility(themed_notebook):
    for name in PLAY:
        lesson = themed_notebook.show(f"ct.Lesson({name!r})")
        assert themed_notebook.accessibility_faults(lesson) == []
        lesson.get_by_role("button", name="Skip to the answer").click()
        expect_plots_drawn(lesson)
        assert themed_notebook.accessibility_faults(lesson) == []


def test_a_plot_follows_its_slider_and_answers_the_pointer(notebook):
    lesson = notebook.show("ct.Lesson('not-transitive', reveal=True)")
    expect_plots_drawn(lesson)
    box = lesson.locator(".cdt-canvas").bounding_box()
    for x in (0.86, 0.88):
        notebook.page.mouse.move(box["x"] + x * box["width"], box["y"] + 0.6 * box["height"])
    expect(notebook.page.locator(".bk-tooltip-row-value").first).to_have_text("2.75")
    lesson = notebook.show("ct.Lesson('margins', reveal=True)")
    expect_plots_drawn(lesson)
    before = lesson.locator(".cdt-canvas").screenshot()
    lesson.get_by_role("slider").press("End")
    expect(lesson).to_contain_text("gains 0.45")
    notebook.page.evaluate("new Promise(done => setTimeout(done, 300))")
    assert lesson.locator(".cdt-canvas").screenshot() != before


def test_the_kernel_stays_usable_during_a_long_simulation(notebook):
    lesson = notebook.show("ct.Lesson('duplicated-rows', studies=1_000_000)")
    lesson.get_by_role("button", name="Skip to the answer").click()
    lesson.locator("progress").wait_for()
    assert notebook.value("6 * 7") == 42
    assert 0 < lesson.locator("progress").evaluate("bar => bar.value") < 1
    lesson.get_by_role("button", name="Start afresh").click()
    expect(lesson.get_by_role("radio").first).to_be_visible()


def test_bokehjs_is_sent_once_and_never_saved(lab):
    with lab.open() as notebook:
        notebook.run(
            "import cdtutor.screens.lesson_screen as module\n"
            "sent, real = [], module.bokeh_js\n"
            "module.bokeh_js = lambda: sent.append(1) or real()"
        )
        notebook.show("ct.Lesson('margins')")
        assert notebook.value("sent") == []
        for name in ("shuffle", "margins"):
            expect_plots_drawn(notebook.show(f"ct.Lesson({name!r}, reveal=True)"))
        assert notebook.value("sent") == [1]
        saved = notebook.page.evaluate("jupyterapp.shell.currentWidget.model.toJSON()")
        assert len(json.dumps(saved)) < 30_000
