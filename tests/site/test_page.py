"""index.html, as one visitor uses it."""

import io
import json
import re

import numpy as np
import openpyxl
import pytest
from PIL import Image
from playwright.sync_api import expect

import cdtutor as ct
from cdtutor.course.lessons import LESSONS
from cdtutor.site.links import packed_table, sheet_link
from tests.browser.hosts import AXE, expect_plots_drawn
from tests.site.visiting import alpha_field, button

MARKUP = "<img src=x onerror=alert(1)>"


def table_fragment(table, **options):
    return f"table={packed_table(ct.compare(table, **options)._analysis)}"


def test_an_edit_is_answered(regular):
    tutor = regular.go()
    alpha_field(tutor).fill("0.03")
    expect(tutor.locator(".cdt-figures")).to_contain_text("CD 1.124", timeout=40_000)
    expect(regular.page.locator("#progress")).to_be_hidden()


@pytest.mark.parametrize("name", LESSONS)
def test_each_lesson_is_listed_and_plays(regular, name):
    regular.go("lessons")
    regular.page.locator("#lessons-list").get_by_text(LESSONS[name].title).click()
    lesson = regular.widget
    button(lesson, "Skip to the answer").click()
    expect(lesson).to_contain_text(LESSONS[name].takeaway, timeout=40_000)
    expect(lesson.get_by_role("progressbar")).to_be_hidden(timeout=40_000)
    if lesson.locator(".cdt-canvas").count():
        expect_plots_drawn(lesson)
    expect(lesson).not_to_contain_text("Python raised")
    expect(regular.page.locator("#next")).to_contain_text("Next: ")


@pytest.mark.parametrize("sheet", ["week3/é 17#%", MARKUP])
def test_a_sheet_is_the_instructors_and_is_marked(regular, sheet):
    table, page = ct.exercise(sheet), regular.page
    page.goto(sheet_link(regular.address, sheet))
    expect(regular.widget).to_contain_text(table.setting, timeout=40_000)
    expect(page.get_by_role("textbox", name="Sheet")).to_have_value(sheet)
    field = regular.widget.get_by_role("textbox", name="Chi-squared", exact=True)
    field.fill(f"{ct.compare(table).friedman.chi2:.3f}")
    field.press("Enter")
    expect(regular.widget).to_contain_text("✓ correct")

    page.get_by_role("textbox", name="Sheet").fill(" another ")
    page.keyboard.press("Enter")
    expect(regular.widget).to_contain_text(ct.exercise("another").setting)
    page.locator("#begun").get_by_text(sheet).click()
    expect(regular.widget).to_contain_text("✓ correct")


def test_a_link_carries_the_table_and_leaves_the_visitors_own(regular):
    table = ct.Table([[3, 2, 1], [5, 4, 1], [9, 7, 8]], [MARKUP, "b", "c"])
    alpha_field(regular.go()).fill("0.02")
    shared = regular.go(table_fragment(table, test="sign"))
    expect(shared).to_contain_text(MARKUP)
    expect(regular.page.locator("img")).to_have_count(0)
    alpha_field(shared).fill("0.2")
    button(regular.page, "Copy link").click()
    expect(regular.page.locator("#shared")).to_contain_text("Copied")
    link = regular.clipboard()

    expect(alpha_field(regular.go())).to_have_value("0.02")
    regular.page.goto(link)
    expect(alpha_field(regular.widget)).to_have_value("0.2")
    button(regular.widget, "Export").click()
    saved = json.loads(regular.download(button(regular.widget, "Everything as JSON")))
    assert (saved["options"]["test"], saved["table"]["values"]) == ("sign", table.values.tolist())


@pytest.mark.parametrize(
    ("fragment", "message"),
    [
        (table_fragment(ct.example())[:-20], "damaged"),
        ("table=" + "a" * 100_000, "too large"),
        ("table=%E0%A4%A", "damaged"),
        (f"lesson={MARKUP}", MARKUP),
        ("constructor", "leads nowhere"),
    ],
    ids=["cut", "long", "escape", "lesson", "unknown"],
)
def test_a_bad_link_gets_a_message_and_costs_no_work(regular, fragment, message):
    alpha_field(regular.go()).fill("0.04")
    regular.go(fragment)
    expect(regular.page.locator("#notice")).to_contain_text(message, timeout=40_000)
    expect(alpha_field(regular.go())).to_have_value("0.04")


def test_an_unfinished_table_gets_no_link(regular):
    alpha_field(regular.go(table_fragment(ct.example(), alpha=0.07))).fill("7")
    button(regular.page, "Copy link").click()
    expect(regular.page.locator("#shared")).to_contain_text("α must be a number")


def test_files_open(regular):
    tutor, book, workbook = regular.go(), openpyxl.Workbook(), io.BytesIO()
    rows = [["dataset", "Лес", "Сеть", "Дерево"]]
    rows += [
        [f"набор {i}", *np.random.default_rng(i).random(3).round(3).tolist()] for i in range(8)
    ]
    for row in rows:
        book.active.append(row)
    book.save(workbook)
    text = "\n".join(",".join(map(str, row)) for row in rows[:-1]).encode("utf-16")
    for name, content, n in (("a.xlsx", workbook.getvalue(), 8), ("b.csv", text, 7)):
        file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
        tutor.locator("input[type=file]").first.set_input_files(file)
        button(tutor, "Use this table").click()
        expect(tutor).to_contain_text(f"N {n}", timeout=40_000)
        expect(tutor.locator(".cdt-diagram").first).to_contain_text("Дерево")


def test_every_export_on_offer_works(regular):
    page, tutor = regular.page, regular.go(table_fragment(ct.example("demsar2006")))
    button(tutor, "Export").click()
    offered = tutor.get_by_role("group", name="Export").get_by_role("button").all_inner_texts()
    page.keyboard.press("Escape")
    files = {}
    for label in (label for label in offered if not label.startswith("Copy")):
        button(tutor, "Export").click()
        if "PDF" in label:
            button(tutor, label).click()
            expect(tutor).to_contain_text("Save as PDF")
            expect(page.frame_locator(".cdt-print").locator("svg")).to_contain_text("C4.5+m")
        else:
            files[label] = regular.download(button(tutor, label))
    assert len(files) >= 7
    assert min(map(len, files.values())) > 100
    picture = Image.open(io.BytesIO(files["Diagram as PNG"])).convert("L")
    width = float(re.search(rb'width="([\d.]+)', files["Diagram as SVG"])[1])
    assert picture.width == pytest.approx(width * 300 / 96, rel=0.01)
    assert 0.01 < sum(picture.histogram()[:128]) / (picture.width * picture.height) < 0.2


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_phone_shows_each_part_accessibly(regular, scheme):
    if not AXE.exists():
        pytest.skip("No axe-core: run `npm ci` in js/.")
    page = regular.page
    page.set_viewport_size({"width": 390, "height": 844})
    page.emulate_media(color_scheme=scheme)
    for fragment in ("tutor", f"lesson={next(iter(LESSONS))}", "sheet=first", "lessons"):
        regular.go(fragment)
        page.locator("#lessons-list:visible").or_(regular.widget).wait_for()
        assert page.evaluate("document.documentElement.scrollWidth") <= 390, fragment
        assert regular.accessibility_faults(page.locator("html")) == []
