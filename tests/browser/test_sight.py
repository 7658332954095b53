"""What is in sight together, and where messages appear, on a laptop, a projector and a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_tutor import cell, figure, press

FIVE = """import numpy as np
names = ["Random Forest", "Gradient Boosting", "Logistic Regression", "Naive Bayes", "k-NN"]
sets = "iris wine breast-cancer glass sonar ionosphere vehicle segment pima heart ecoli yeast"
scores = (np.random.default_rng(3).normal(0, 0.02, (12, 5)) + [0.88, 0.89, 0.86, 0.82, 0.83])
ct.Tutor(ct.Table(scores.round(3), names, sets.split(), reading="higher"))"""

# Width, height, and whether the file browser is open. The second is 1280 × 720 at 150%.
SMALL = [(600, 800, False), (853, 480, True), (390, 800, False)]


@pytest.fixture(scope="module")
def window(lab):
    with lab.open(has_touch=True) as notebook:

        def resized(width, height, with_files=True):
            notebook.page.set_viewport_size({"width": width, "height": height})
            notebook.page.evaluate(
                f"jupyterapp.shell.{'expand' if with_files else 'collapse'}Left()"
            )
            return notebook

        yield resized


def in_sight(*locators):
    for locator in locators:
        locator.first.wait_for()
        for each in locator.all():
            expect(each).to_be_in_viewport(ratio=0.95)


def expect_legible(widget):
    widget.page.wait_for_function(
        """root => [...root.querySelectorAll(".cdt-drawing")].every(box =>
            box.scrollWidth <= box.clientWidth + 1 && [...box.querySelectorAll("text")].every(
                text => text.getAttribute("font-size") * text.getScreenCTM().a >= 11))""",
        arg=widget.element_handle(),
    )


@pytest.mark.parametrize("size", [(1366, 768), (1440, 900)])
def test_an_edit_its_working_and_the_diagram_are_in_sight_together(window, size):
    tutor = window(*size).show(FIVE)
    cell(tutor, "iris, k-NN").fill("0.99")
    for step in ("2 Average", "3 Friedman", "4 Critical difference"):
        tutor.get_by_role("button", name=step).click()
        expect(tutor.locator(f'[data-step="{step[0]}"]')).to_be_visible()
        tutor.evaluate("el => el.scrollIntoView()")
        # The rule, and under it the lines that put this table's numbers in.
        lines = 6 if step[0] == "2" else 2 if step[0] == "3" else 3
        in_sight(tutor.locator(f".cdt-lead > :nth-child(-n+{lines})"))
    in_sight(*map(tutor.locator, (".cdt-grid thead th", ".cdt-diagram", ".cdt-link")))
    expect_legible(tutor)
    expect(tutor.locator(".cdt-text-name", has_text="Logistic Regression")).to_be_visible()


@pytest.mark.parametrize("size", SMALL)
def test_in_a_small_window_nothing_is_cut_off_or_said_out_of_sight(window, size):
    notebook = window(*size)
    tutor = notebook.show(FIVE)
    expect_legible(tutor)
    expect(tutor.locator(".cdt-text-name", has_text="Regression")).to_be_visible()
    if size[0] != 600:
        expect(tutor.get_by_role("button", name="More methods")).to_be_visible()
    tutor.get_by_role("button", name="Export").tap()
    in_sight(tutor.locator(".cdt-popup"))
    notebook.page.keyboard.press("Escape")

    lesson = notebook.show("ct.Lesson('duplicated-rows', studies=100)")
    lesson.get_by_role("button", name="Skip to the answer").tap()
    in_sight(lesson.locator(".cdt-reveal .cdt-result"))
    expect_legible(lesson)
    lesson.get_by_role("button", name="Start afresh").tap()
    expect(lesson.get_by_role("radio").first).to_be_attached()
    expect(lesson.locator(":focus")).to_be_in_viewport()

    lesson = notebook.show("ct.Lesson('shuffle', reveal=True)")
    lesson.get_by_role("button", name="Add several").tap()
    lesson.get_by_label("Their ranking").fill("9")
    press(lesson, "Add")
    in_sight(lesson.get_by_text("is not a ranking"), lesson.get_by_label("Their ranking"))

    practice = notebook.show("ct.Practice(ct.exercise(7))")
    practice.get_by_role("button", name="Open work").scroll_into_view_if_needed()
    file = {"name": "work.json", "mimeType": "application/json", "buffer": b"[]"}
    practice.locator("input[type=file]").first.set_input_files(file)
    in_sight(practice.get_by_role("status").locator("p"))


def test_a_heading_that_breaks_unevenly_is_shown_whole(window):
    names = ["Baseline", "CBT (week 4)", "CBT (week 8)", "Mindfulness", "Follow-up (6 months)"]
    rows = [[37, 29, 21, 22, 21], [35, 34, 24, 24, 25], [33, 28, 20, 26, 19]]
    tutor = window(1366, 768).show(f"ct.Tutor(ct.Table({rows}, {names}, reading='lower'))")
    tutor.evaluate("el => el.scrollIntoView()")
    headings = tutor.locator(".cdt-grid thead span")
    in_sight(headings)
    assert headings.evaluate_all("all => all.every(el => el.scrollHeight <= el.clientHeight + 2)")


def test_practice_shows_its_sixth_column(window):
    practice = window(1366, 768).show("ct.Practice(ct.exercise(7, k=6))")
    practice.evaluate("el => el.scrollIntoView()")
    in_sight(practice.locator(".cdt-ranks tbody tr").first.locator("input"))


def test_a_number_lights_what_it_came_from(window):
    notebook = window(1366, 768)
    tutor = notebook.show("ct.Tutor()")
    tutor.get_by_role("button", name="2 Average").click()
    lit = """all => all.filter(input => getComputedStyle(input.parentNode).backgroundColor !==
        getComputedStyle(input.closest(".cdt-widget")).backgroundColor).map(i => i.ariaLabel)"""
    expect(tutor.locator('[data-step="2"]')).to_be_visible()
    tutor.locator("mn[data-trace]").nth(2).hover()
    expect(tutor.locator(".cdt-meaning")).to_have_text("How often A has rank 2")
    assert tutor.locator("td input").evaluate_all(lit) == [f"{i}, A" for i in range(11, 16)]
    expect(cell(tutor, "11, A")).to_be_in_viewport()
    tutor.locator(".cdt-arithmetic").focus()
    for _ in range(2):
        notebook.page.keyboard.press("ArrowRight")
    expect(tutor.locator(".cdt-meaning")).to_have_text("T, the sum of the ranks of A")
    assert len(tutor.locator("td input").evaluate_all(lit)) == 20


@pytest.mark.parametrize(("motion", "glides"), [("no-preference", True), ("reduce", False)])
def test_dots_glide_unless_motion_is_reduced(window, motion, glides):
    notebook = window(1366, 768)
    notebook.page.emulate_media(reduced_motion=motion)
    tutor = notebook.show("ct.Tutor()")
    expect_legible(tutor)
    tutor.locator('circle[data-methods="0"]').evaluate(
        """dot => {
            window.moves = 0;
            const options = {attributeFilter: ["cx"]};
            new MutationObserver(all => { moves += all.length }).observe(dot, options);
        }"""
    )
    cell(tutor, "1, A").press("Alt+ArrowDown")
    expect(figure(tutor, "χ²")).to_contain_text("48.66")
    assert (notebook.page.evaluate("moves") > 1) == glides


def test_holding_the_ruler_and_working_on_a_row_or_a_column(window):
    notebook = window(1366, 768)
    tutor, keys = notebook.show("t = ct.Tutor()\nt"), notebook.page.keyboard
    for name in "AB":
        tutor.locator(".cdt-text-name", has_text=name).click()
    expect(tutor.locator(".cdt-held")).to_contain_text("N = 40 or more")
    tutor.get_by_label("Second method of the pair").press("ArrowDown")
    expect(tutor.locator(".cdt-held")).to_contain_text("A–C: differ")

    cell(tutor, "2, A").click()
    press(tutor, "Menu of row 2")
    press(tutor, "Insert dataset above")
    for key in ("4", "Tab", "3"):
        keys.press(key)
    expect(tutor).to_contain_text("when this row is filled in")
    expect(tutor).not_to_contain_text("missing")
    for key in ("Tab", "2", "Tab", "1"):
        keys.press(key)
    expect(figure(tutor, "N")).to_contain_text("N 21")
    cell(tutor, "Name of method 4").press("Alt+ArrowDown")
    for key in ("ArrowUp", "Enter"):
        keys.press(key)
    expect(figure(tutor, "k")).to_contain_text("k 3")
    assert notebook.value("t.rows[:3]") == [[1, 2, 3], [3, 2, 1], [1, 2, 3]]
