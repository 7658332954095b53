"""The learner's copy of the course, in real JupyterLab."""

import re

import nbformat
import pytest
from playwright.sync_api import expect

from cdtutor.cli.course import COURSE, FIRST_NOTEBOOK, copy_course
from tests.browser.hosts import WIDGET

NAMES = sorted(path.name for path in COURSE.glob("*.ipynb"))
MAKES_A_WIDGET = re.compile(r"ct\.(Tutor|Lesson|Practice)\(")


@pytest.fixture(scope="module")
def course(lab):
    copy_course(lab.folder / "course")
    return lab


@pytest.mark.parametrize("name", NAMES)
def test_runs_with_every_widget_drawn_and_no_error(course, name):
    cells = nbformat.read(COURSE / name, as_version=4).cells
    code = [cell.source for cell in cells if cell.cell_type == "code"]
    with course.open(f"course/{name}") as notebook:
        page = notebook.page
        notebook.command("notebook:run-all-cells")
        shown = page.locator(".jp-CodeCell")
        expect(shown.last.locator(".jp-InputPrompt")).to_have_text(f"[{len(code)}]:")
        for position, source in enumerate(code):
            if MAKES_A_WIDGET.search(source):
                widget = shown.nth(position).locator(WIDGET)
                expect(widget.get_by_role("button").first).to_be_visible()
            else:
                expect(shown.nth(position).locator(".jp-OutputArea-output").first).to_be_visible()
        expect(notebook.error_outputs()).to_have_count(0)
        assert notebook.outside_requests == []
        assert [error for error in notebook.errors if "blob:" in error] == []

        choice = page.locator(".jp-MarkdownCell details").last
        feedback = choice.locator("strong").first
        expect(feedback).to_be_hidden()
        choice.locator("summary").click()
        expect(feedback).to_be_visible()
        expect(feedback).to_have_text(re.compile(r"^(Yes|No)\.$"))


def test_the_start_page_does_what_it_says_within_a_small_screen(course):
    with course.open(f"course/{FIRST_NOTEBOOK}", width=1280, height=720) as notebook:
        page = notebook.page
        first = page.locator(".jp-CodeCell .cm-content").first
        expect(first).to_be_in_viewport(ratio=1)
        first.click()
        page.keyboard.press("Shift+Enter")
        tutor = page.locator(WIDGET)
        expect(tutor.locator(".cdt-headline")).to_be_in_viewport()

        def figure(name):
            return tutor.locator(f'[data-figure="{name}"] b')

        for row in (1, 2):
            chips = tutor.locator(".cdt-order").nth(row - 1).locator("[data-chip]")
            chips.last.drag_to(chips.first)
            expect(tutor.get_by_label(f"{row}, D", exact=True)).to_have_value("1")
        expect(tutor.locator(".cdt-flips")).to_contain_text("C–D")
        for _ in range(2):
            tutor.get_by_role("button", name="Undo").click()
        expect(figure("χ²")).to_have_text("49.5")
        tutor.get_by_label("Significance level").fill("0.01")
        expect(figure("CD")).to_have_text("1.271")
        tutor.get_by_label("Significance level").fill("0.05")
        tutor.get_by_role("button", name="Add several").click()
        for _ in range(3):
            tutor.get_by_role("button", name="Add", exact=True).click()
        expect(figure("N")).to_have_text("35")
        expect(tutor.locator(".cdt-headline")).to_contain_text("A ranks b")
        expect(tutor.locator(".cdt-headline")).not_to_contain_text("A and B")


def test_the_shuffle_lesson_makes_the_closer_call_that_the_text_describes(course):
    with course.open(f"course/{NAMES[2]}") as notebook:
        notebook.command("notebook:run-all-cells")
        lesson = notebook.page.locator(WIDGET)
        lesson.get_by_role("button", name="Skip to the answer").click()
        lesson.get_by_role("button", name="Add several").click()
        lesson.get_by_placeholder("1 2 3 4").fill("4 3 2 1")
        for n in (25, 30):
            lesson.get_by_role("button", name="Add", exact=True).click()
            expect(lesson.locator('[data-figure="N"] b')).to_have_text(str(n))
        lesson.get_by_role("button", name="Shuffle 10,000 times").click()
        # The χ² curve puts 7% of shuffles past 7.
        expect(lesson).to_contain_text(re.compile(r"[5-9]\d\d of 10,0\d\d shuffles reached"))


def test_links_open_the_next_notebook_and_the_glossary(course):
    with course.open(f"course/{FIRST_NOTEBOOK}") as notebook:
        for link, heading in (("Why ranks?", "1. Why ranks?"), ("Glossary", "Further reading")):
            notebook.page.get_by_role("link", name=link).first.click()
            expect(notebook.page.get_by_role("heading", name=heading)).to_be_visible()
