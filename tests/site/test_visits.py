"""From one visit to the next. Each start of Python is slow, so each test is a whole story."""

import shutil
from itertools import takewhile

import pytest
from playwright.sync_api import expect

from cdtutor.course.lessons import LESSONS
from tests.browser.hosts import WIDGET, expect_plots_drawn
from tests.site.visiting import Visitor, alpha_field, button

STARTING = {"timeout": 90_000}


def expect_cd(tutor, text):
    expect(tutor.locator(".cdt-figures")).to_contain_text(f"CD {text}", **STARTING)


def test_work_is_kept_from_the_first_moment_and_offline(newcomer, server):
    page = newcomer.page
    server.python_may_load.clear()
    tutor = newcomer.go()
    expect_cd(tutor, "1.049")
    expect(page.locator("#progress")).to_contain_text("Loading Python")
    alpha_field(tutor).fill("0.01")
    page.reload()
    tutor.get_by_label("3, B", exact=True).fill("7")
    server.python_may_load.set()
    expect(tutor).to_contain_text("Dataset 3 needs mending", **STARTING)
    expect(alpha_field(tutor)).to_have_value("0.01")
    page.get_by_text("works offline").wait_for()
    early = set(takewhile(lambda name: not name.startswith("course/"), server.sent))
    assert not [name for name in early if "bokeh" in name or "openpyxl" in name]
    assert 10e6 < sum((server.folder / name).stat().st_size for name in early) < 14e6

    server.is_up = False
    page.close()
    page = newcomer.page = newcomer.context.new_page()
    tutor = newcomer.go()
    expect(tutor.get_by_label("3, B", exact=True)).to_have_value("7")
    tutor.get_by_label("3, B", exact=True).fill("2")
    expect_cd(tutor, "1.271")
    lesson = newcomer.go("lesson=twenty-vs-eighty")
    button(lesson, "Skip to the answer").click()
    expect_plots_drawn(lesson)
    newcomer.go("lessons")
    done = page.get_by_role("listitem").filter(has_text="✓ done")
    expect(done).to_contain_text(LESSONS["twenty-vs-eighty"].title)


@pytest.mark.long
def test_two_tabs_lose_nothing_and_clearing_reaches_both(newcomer, server):
    first, second = newcomer.page, newcomer.context.new_page()
    second.goto(server.address)
    tutors = newcomer.go(), second.locator(WIDGET)
    for tutor, alpha, cd in zip(tutors, ("0.01", "0.03"), ("1.271", "1.124"), strict=True):
        alpha_field(tutor).fill(alpha)
        expect_cd(tutor, cd)
    button(second, "Bring back earlier work").click()
    expect_cd(tutors[1], "1.271")

    button(first, "Clear all my work").click()
    button(first, "Keep my work").click()
    expect_cd(tutors[0], "1.271")
    button(first, "Clear all my work").click()
    button(first, "Delete it all").click()
    for tutor in tutors:
        expect_cd(tutor, "1.049")
    second.close()
    newcomer.wait_for_python()
    expect_cd(tutors[0], "1.049")
    expect(first.get_by_text("Bring back")).to_have_count(0)


def test_a_rebuilt_site_replaces_the_kept_one(newcomer, server, tmp_path):
    page = newcomer.page
    alpha_field(newcomer.go()).fill("0.01")
    page.get_by_text("works offline").wait_for()
    (old_cache,) = (name for name in page.evaluate("caches.keys()") if "cdtutor" in name)
    old_pack = next(server.folder.glob("app/cdtutor-*")).name
    ignore = shutil.ignore_patterns("build", "extensions")
    server.folder = shutil.copytree(server.folder, tmp_path / "new", ignore=ignore)
    (server.folder / "app" / old_pack).rename(server.folder / "app/cdtutor-new.zip")
    for file in (server.folder / "index.html", server.folder / "offline.js"):
        text = file.read_text("utf-8").replace(old_pack, "cdtutor-new.zip")
        text = text.replace("Which methods really", "Do they").replace('"stamp": "', '"stamp": "2')
        file.write_text(text, "utf-8")

    page.reload()
    expect(page.locator("header h1")).to_have_text("Do they differ?")
    expect_cd(newcomer.widget, "1.271")
    for _ in range(600):
        if not page.evaluate("name => caches.has(name)", old_cache):
            break
        page.wait_for_timeout(100)
    server.is_up = False
    page.reload()
    expect(page.locator("header h1")).to_have_text("Do they differ?")


def test_a_failed_download_is_reported(newcomer, server, tmp_path):
    ignore = shutil.ignore_patterns("course", "*.wasm*")
    server.folder = shutil.copytree(server.folder, tmp_path / "broken", ignore=ignore)
    newcomer.go()
    expect(newcomer.page.locator("#notice")).to_contain_text("Check your connection")
    expect(newcomer.page.locator("#progress")).to_be_hidden()
    newcomer.page.close()
    newcomer.errors.clear()  # Pyodide reports the download too.


def test_without_javascript_the_page_shows_the_example(browser, server):
    with Visitor(browser, server.address, java_script_enabled=False) as visitor:
        visitor.go()
        expect(visitor.page.locator(".cdt-diagram").first).to_contain_text("CD = 1.049")
        expect(visitor.page.get_by_text("needs JavaScript")).to_be_visible()
