import json
from random import Random

import pytest
from playwright.sync_api import expect

import cdtutor as ct
from benchmarks.calculator import work

SHOW = 'p = ct.Practice(ct.exercise("week3/17", ties=True))\np'
TABLE = ct.exercise("week3/17", ties=True)


def box(widget, name):
    return widget.get_by_role("textbox", name=name, exact=True)


def button(widget, name):
    return widget.get_by_role("button", name=name, exact=True)


def mark(widget, key):
    return widget.locator(f'[data-question="{key}"] .cdt-mark')


def tab_to(page, control):
    for _ in range(25):
        page.keyboard.press("Tab")
        if control.evaluate("el => el === document.activeElement"):
            return
    pytest.fail(f"Tab does not reach {control}")


def test_an_exercise_with_a_slip_by_keyboard_alone(notebook):
    widget, page, keys = notebook.show(SHOW), notebook.page, notebook.page.keyboard
    habits = {"unanswered": 0, "notation": "averages", "q_source": "divided"}
    right, slipped = (
        work(TABLE.rows, False, Random(1), mistake=mistake, **habits).answers
        for mistake in (None, "q-not-divided")
    )

    def enter(name, text):
        tab_to(page, box(widget, name))
        keys.type(f"{text}\n")

    box(widget, "1, A").focus()
    keys.type("".join(f"{rank}\n" for row in slipped["ranks"] for rank in row))
    for key, label in (("rank_totals", "Rank total"), ("avg_ranks", "Average rank")):
        for method, value in zip("ABCD", slipped[key], strict=True):
            enter(f"{label}, {method}", value)
    enter("Chi-squared", slipped["chi2"])
    enter("Degrees of freedom", 3)
    tab_to(page, widget.get_by_role("radio", name="Reject", exact=True))
    keys.type(" ")
    enter("q", slipped["q"])
    enter("CD", slipped["cd"])
    for pair in map("–".join, slipped["significant"] or [["No pair differs"]]):
        tab_to(page, widget.get_by_role("checkbox", name=pair))
        keys.type(" ")
    enter("Groups", "; ".join(map("".join, slipped["groups"])))
    tab_to(page, button(widget, "Check all"))
    keys.type("dd\n")  # In JupyterLab, d d deletes the cell.

    expect(widget.locator(".cdt-progress")).to_contain_text("6 correct, 1 wrong, 3 that follow")
    expect(mark(widget, "q")).to_contain_text("without dividing by √2")
    assert notebook.value('p.marks["q"].mistakes') == ["q-not-divided"]

    box(widget, "q").fill(right["q"])
    expect(mark(widget, "groups")).to_contain_text("stale")
    box(widget, "CD").fill(right["cd"])
    for pair in right["significant"]:
        widget.get_by_role("checkbox", name="–".join(pair)).check()
    box(widget, "Groups").fill("; ".join(map("".join, right["groups"])))
    button(widget, "Check all").click()
    expect(widget.locator(".cdt-diagram")).to_be_visible()

    widget.get_by_role("checkbox", name="are equally good").check()
    button(widget, "Check sentences").click()
    expect(widget.locator(".cdt-reply")).to_contain_text("No test can show that")
    widget.get_by_role("checkbox", name="are equally good").uncheck()
    for words in ("finds a difference", "analysis does not separate", "ranks better than"):
        widget.get_by_role("checkbox", name=words).check()
    button(widget, "Check sentences").click()
    expect(widget).to_contain_text("By the Nemenyi test")
    assert notebook.value("p.summary") == "11 correct. No hints taken."

    button(widget, "Another like this").click()
    expect(box(widget, "q")).to_have_value("")
    button(widget, "Bring back earlier work").click()
    expect(box(widget, "q")).to_have_value(right["q"])


def test_a_textbook_problem_needs_no_more_python(notebook):
    widget = notebook.show("ct.Practice()")
    box(widget, "Table").press_sequentially("Judge Merlot Rioja Shiraz\nAnn 7 5 8\nBen 6 4 x")
    widget.get_by_role("combobox", name="Work in").select_option("sums")
    box(widget, "Each row is one").fill("judge")
    box(widget, "Each column is one").fill("wine")
    button(widget, "Work this table").click()
    expect(widget.locator(".cdt-form .cdt-banner")).to_contain_text("Shiraz")
    box(widget, "Table").fill("Judge Merlot Rioja Shiraz\nAnn 7 5 8\nBen 6 4 9\nCy 5 6 7")
    button(widget, "Work this table").click()
    expect(widget).to_contain_text("within each judge; the smallest gets 1")
    for wine, total in {"Merlot": "5", "Rioja": "4", "Shiraz": "9"}.items():
        box(widget, f"Rank sum, {wine}").fill(total)
    button(widget, "Check rank sums").click()
    expect(mark(widget, "rank_totals")).to_contain_text("correct")
    button(widget, "Change the table").click()
    assert notebook.accessibility_faults(widget) == []


def test_no_pair_excludes_the_pairs(notebook):
    widget = notebook.show(SHOW)
    widget.get_by_role("checkbox", name="A–B").check()
    widget.get_by_role("checkbox", name="No pair differs").check()
    expect(widget.get_by_role("checkbox", name="A–B")).not_to_be_checked()


def test_a_long_table_is_shown_a_page_at_a_time(notebook):
    widget = notebook.show('ct.Practice(ct.example("eighty"), lower_better=False)')
    box(widget, "1, A").fill("4")
    widget.get_by_role("combobox", name="Rows").select_option("76 to 80")
    box(widget, "80, D").fill("3")
    button(widget, "Check ranks").click()
    expect(mark(widget, "ranks")).to_contain_text("Look again at dataset 80.")
    expect(box(widget, "80, D")).to_have_attribute("aria-invalid", "true")


def test_saving_and_opening(notebook, tmp_path):
    widget, page = notebook.show(SHOW), notebook.page
    box(widget, "Degrees of freedom").fill("4")
    button(widget, "Check degrees of freedom").click()
    button(widget, "Hint for q").click()
    expect(button(widget, "Formula for q")).to_be_visible()
    with page.expect_download() as download:
        button(widget, "Save work").click()
    download.value.save_as(tmp_path / "work.json")
    (tmp_path / "cut.json").write_bytes((tmp_path / "work.json").read_bytes()[:-9])

    widget = notebook.show("p = ct.Practice(ct.example())\np")
    box(widget, "q").fill("2.5")
    widget.locator("input[type=file]").set_input_files(tmp_path / "cut.json")
    expect(widget.get_by_role("status")).to_contain_text("damaged")
    expect(box(widget, "q")).to_have_value("2.5")
    widget.locator("input[type=file]").set_input_files(tmp_path / "work.json")
    expect(mark(widget, "df")).to_contain_text("wrong")
    assert notebook.value("p.hints") == {"q": 1}


def test_accessible_and_within_600_pixels(themed_notebook):
    widget = themed_notebook.show(SHOW.replace("\np", '\np.layout.width = "600px"\np'))
    for name, text in {"1, A": "9", "Chi-squared": "?", "Degrees of freedom": "3"}.items():
        box(widget, name).fill(text)
    box(widget, "q").fill("3.633")
    box(widget, "CD").fill("2.345")
    button(widget, "Check all").click()
    for hint in ("Hint", "Formula", "Numbers", "Answer"):
        button(widget, f"{hint} for chi-squared").click()
    widget.get_by_text("Table of q").click()
    expect(widget.locator(".cdt-hint")).to_have_count(4)
    assert themed_notebook.accessibility_faults(widget) == []
    assert (
        widget.evaluate("el => [el.offsetWidth <= 600, el.scrollWidth <= el.clientWidth]")
        == [True] * 2
    )


def test_typing_outlives_a_busy_kernel_and_a_dead_one(lab):
    with lab.open() as notebook:
        widget, page = notebook.show(SHOW), notebook.page
        kernel = "jupyterapp.shell.currentWidget.sessionContext.session.kernel"
        page.evaluate(f"void {kernel}.requestExecute({{code: 'import time; time.sleep(2)'}})")
        box(widget, "q").press_sequentially("2.569\n")
        expect(mark(widget, "q")).to_contain_text("correct")

        page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
        box(widget, "CD").press_sequentially("1.658\n")
        expect(widget.get_by_role("status")).to_contain_text("Waiting for Python")
        with page.expect_download() as download:
            button(widget, "Save work").click()
        assert json.loads(download.value.path().read_bytes())["answers"] == {
            "q": "2.569",
            "cd": "1.658",
        }

        notebook.wait_for_kernel()
        widget = notebook.show(SHOW, again=True)
        expect(widget).to_contain_text("Your work was restored")
        expect(box(widget, "CD")).to_have_value("1.658")
        expect(mark(widget, "q")).to_contain_text("correct")
