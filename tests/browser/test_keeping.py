"""Work outlives the kernel, the server and the computer, and the notebook's keys still work."""

import contextlib
import secrets
import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.hosts import WIDGET, Notebook, jupyter_arguments, serve, write_notebook

CELLS = [
    "import cdtutor as ct\nct.Tutor()",
    "ct.Lesson('twenty-vs-eighty')",
    "ct.Practice(ct.example('twenty'))",
]
HOSTS = {"jupyterlab": ("LabApp", "lab/tree"), "notebook": ("JupyterNotebookApp", "notebooks")}


@contextlib.contextmanager
def opened(browser, folder, host):
    """work.ipynb in a new browser, on a new server that has none of the course's settings."""
    (app, page), token = HOSTS[host], secrets.token_hex(8)
    arguments = [*jupyter_arguments(token), f"--{app}.expose_app_in_browser=True"]
    if host == "jupyterlab":
        arguments += ["--LabApp.news_url=None", "--LabApp.extension_manager=readonly"]
        arguments += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
    with (
        serve(folder, host, *arguments) as server,
        contextlib.closing(Notebook(browser, height=3000)) as tab,
    ):
        tab.visit(f"{server}/{page}/work.ipynb?token={token}")
        yield tab, server


def run_all(tab, saying):
    tab.command("notebook:run-all-cells")
    expect(tab.page.locator(WIDGET).filter(has_text=saying)).to_have_count(3)
    return tab.page.locator(WIDGET).all()


def expect_the_work(tab, q="2.569"):
    tutor, lesson, practice = (tab.page.locator(WIDGET).nth(i) for i in range(3))
    expect(tutor.get_by_label("3, Ours", exact=True)).to_have_value("x")
    expect(tutor.get_by_label("Significance level")).to_have_value("0.01")
    expect(lesson).to_contain_text("You said “1.049: it stays the same”")
    expect(lesson).to_contain_text("At N = 160")
    expect(practice.get_by_label("q", exact=True)).to_have_value(q)
    expect(practice.locator(".cdt-hint")).to_have_count(1)


def wait_until(tab, condition):
    for _ in range(400):
        if condition():
            return
        tab.page.wait_for_timeout(50)
    pytest.fail("It never happened.")


@pytest.mark.parametrize("host", HOSTS)
def test_close_the_lid_and_come_back(browser, tmp_path, host):
    home, school = tmp_path / "home", tmp_path / "school"
    home.mkdir()
    write_notebook(home / "work.ipynb", *CELLS)
    with opened(browser, home, host) as (tab, server):
        tutor, lesson, practice = run_all(tab, "Your work is kept")
        tutor.get_by_label("Significance level").fill("0.01")
        tutor.get_by_label("3, B", exact=True).fill("x")
        lesson.get_by_role("radio").first.check()
        lesson.get_by_role("button", name="Test my prediction").click()
        lesson.get_by_role("slider").press("End")
        tutor.get_by_role("button", name="2 Average").click()
        tab.page.keyboard.type("dd")  # Outside a widget, this deletes the cell.
        practice.get_by_role("button", name="Hint for critical difference").click()
        practice.get_by_label("q", exact=True).fill("2.569")
        tutor.get_by_label("Name of method 2").fill("Ours")
        expect(lesson).to_contain_text("At N = 160")
        tab.page.keyboard.press("ControlOrMeta+s")
        wait_until(tab, lambda: "widgets" in (home / "work.ipynb").read_text("utf-8"))
        school.mkdir()
        shutil.copy(home / "work.ipynb", school)

        practice.get_by_label("q", exact=True).fill("2.57")
        kept = home / ".cdtutor/work.ipynb"
        wait_until(tab, lambda: any('"2.57"' in f.read_text() for f in kept.glob("*.json")))
        server.process.kill()

    with opened(browser, home, host) as (tab, _):
        expect(tab.page.locator(WIDGET).filter(has_text="To make it live")).to_have_count(3)
        expect_the_work(tab)
        run_all(tab, "Your work was restored")
        expect_the_work(tab, q="2.57")

    if host == "jupyterlab":
        with opened(browser, school, host) as (tab, _):
            outputs = tab.page.locator(".jp-OutputArea-output")
            for i, text in enumerate(["Ours", "Prediction: 1.049: it stays", "2.569"]):
                expect(outputs.nth(i)).to_contain_text(text)
                expect(outputs.nth(i)).to_contain_text("Run the notebook")
            diagram = outputs.nth(1).get_by_role("img").first.element_handle()
            tab.page.wait_for_function("image => image.naturalWidth > 200", arg=diagram)
            run_all(tab, "Your work was restored")
            expect_the_work(tab)


def test_a_restart_keeps_even_what_was_typed_with_no_kernel(lab):
    with lab.open() as notebook:
        tutor, page = notebook.show("ct.Tutor()"), notebook.page
        tutor.get_by_role("button", name="Add several", exact=True).click()
        tutor.get_by_role("button", name="Add", exact=True).click()
        expect(tutor).to_contain_text("N 25")
        page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
        tutor.get_by_label("3, B", exact=True).fill("1")
        expect(tutor).to_contain_text("Waiting for Python")
        notebook.wait_for_kernel()
        tutor = notebook.show("ct.Tutor()", again=True)
        tutor.get_by_role("button", name="Swap with A").click()
        expect(tutor.locator('[data-figure="N"] b')).to_have_text("25")

        tutor.get_by_role("button", name="Start afresh").click()
        expect(tutor.locator('[data-figure="N"] b')).to_have_text("20")
        tutor.get_by_label("1, A", exact=True).fill("4")
        tutor.get_by_role("button", name="Bring back earlier work").click()
        expect(tutor.get_by_label("3, A", exact=True)).to_have_value("2")
        assert page.evaluate("jupyterapp.shell.currentWidget.model.dirty")


def test_shift_enter_moves_on_and_presses_nothing(notebook):
    tutor, page = notebook.show("t = ct.Tutor()\nt"), notebook.page
    for control in (
        tutor.get_by_role("button", name="Add method"),
        tutor.get_by_label("2, A"),
    ):
        control.first.click()
        page.wait_for_function("jupyterapp.shell.currentWidget.content.activeCellIndex === 0")
        page.keyboard.press("Shift+Enter")
        page.wait_for_function("jupyterapp.shell.currentWidget.content.activeCellIndex === 1")
        assert notebook.value("t.comparison.k") == 5


def test_copies_by_way_of_the_real_clipboard(notebook):
    tutor = notebook.show("t = ct.Tutor()\nt")
    tutor.get_by_role("button", name="Export").click()
    tutor.get_by_role("button", name="Copy table").click()
    expect(tutor).to_contain_text("Copied to the clipboard")
    rows = notebook.clipboard().partition("\n")[2]
    tutor.get_by_label("3, A", exact=True).press("Alt+ArrowDown")
    for pasted in (20, 40, 60):
        tutor.get_by_role("button", name="Add dataset").click()
        expect(tutor.get_by_label(f"{pasted + 1}, A", exact=True)).to_be_focused()
        notebook.paste(rows)
        expect(tutor).to_contain_text(f"{pasted} rows, from dataset 21 on, repeat earlier ones")
    tutor.get_by_role("button", name="They are copies").click()
    expect(tutor).not_to_contain_text("Out of date")
    assert notebook.value("[t.comparison.n, t.comparison.k, len(t.rows)]") == [20, 4, 80]
