"""The notebooks, in JupyterLite."""

import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from cdtutor.cli.course import COURSE
from tests.browser.hosts import WIDGET, Notebook, expect_plots_drawn
from tests.site.visiting import Server, alpha_field, button

TESTS = Path(__file__).parents[1]
NOTEBOOKS = sorted(path.name for path in COURSE.glob("*.ipynb"))

CELLS = """() => jupyterapp.shell.currentWidget.content.model.toJSON().cells
    .filter(cell => cell.cell_type === "code")"""


@pytest.fixture(scope="module")
def lite(browser, site):
    """The first notebook, reached from the page once that has put its service worker in place."""
    with Server(site) as server:
        notebook = Notebook(browser, 1366, 768)
        notebook.context.set_default_timeout(120_000)
        notebook.address = server.address
        notebook.page.goto(server.address)
        notebook.page.get_by_text("works offline").wait_for()
        notebook.page.get_by_role("link", name="Notebooks").click()
        notebook.wait_for_kernel()
        yield notebook
        notebook.close()
        assert notebook.outside_requests == []


def bring_forward(lite, name):
    lite.command("docmanager:open", path=name)
    lite.page.wait_for_function(
        "name => jupyterapp.shell.currentWidget.title.label === name", arg=name
    )
    lite.wait_for_kernel()


def run_all(lite):
    lite.command("notebook:run-all-cells")
    cells = lite.page.evaluate(CELLS)
    outputs = [output for cell in cells for output in cell["outputs"]]
    assert [o for o in outputs if o["output_type"] == "error" or o.get("name") == "stderr"] == []
    assert all(cell["execution_count"] for cell in cells)
    return outputs


def test_results_and_sheets_are_those_of_the_instructors_machine(lite):
    script = TESTS / "site/same_everywhere.py"
    here = subprocess.check_output([sys.executable, "-X", "utf8", script], encoding="utf-8")
    assert lite.value("__import__('numpy').dtype(int).itemsize") == 4
    assert lite.run(script.read_text("utf-8")).splitlines() == here.splitlines()

    lite.run((TESTS / "course/pinned.py").read_text("utf-8").partition("if __name__")[0])
    pinned = (TESTS / "course/exercises-0.2.0.txt").read_text("utf-8").splitlines()
    sheets = [line.split() for line in pinned[:80] if "refused" not in line]
    assert lite.value(f"[digest(*sheet[:-1]) for sheet in {sheets}]") == [s[-1] for s in sheets]


def test_what_a_browser_lacks_is_explained(lite):
    with pytest.raises(AssertionError, match=r"A \.pdf file needs matplotlib"):
        lite.run("import cdtutor as ct; ct.compare(ct.example()).save('cd.pdf')")
    with pytest.raises(AssertionError, match=r"scipy\.stats does not run in a browser"):
        lite.run("from scipy import stats")


def test_nulls_and_files_pass_between_a_widget_and_the_kernel(lite):
    lite.command("notebook:insert-cell-above")
    lesson = lite.show('ct.Lesson("twenty-vs-eighty")')
    button(lesson, "Skip to the answer").click()
    expect_plots_drawn(lesson)

    tutor = lite.show("ct.Tutor()")
    file = {"name": "a.csv", "mimeType": "text/csv", "buffer": b"X,Y,Z\n" + b"1,2,3\n" * 7}
    tutor.locator("input[type=file]").first.set_input_files(file)
    button(tutor, "Use this table").click()
    expect(tutor).to_contain_text("N 7")
    button(tutor, "Export").click()
    with lite.page.expect_download() as download:
        button(tutor, "Diagram as PNG").click()
    assert download.value.path().read_bytes().startswith(b"\x89PNG")
    lite.command("notebook:delete-cell")


@pytest.mark.long
@pytest.mark.parametrize("name", NOTEBOOKS[1:])
def test_each_notebook_runs_to_its_end(lite, name):
    bring_forward(lite, name)
    try:
        views = [output for output in run_all(lite) if "widget-view" in str(output.get("data"))]
        panel = lite.page.locator(".jp-NotebookPanel:visible")
        expect(panel.locator(WIDGET)).to_have_count(len(views))
    finally:
        lite.command("docmanager:save")
        lite.command("notebook:shutdown-kernel")
        lite.page.evaluate("jupyterapp.shell.currentWidget.dispose()")


@pytest.mark.long
def test_work_in_a_notebook_is_kept_until_it_is_cleared(lite):
    page, tutor = lite.page, lite.page.locator(".jp-NotebookPanel:visible").locator(WIDGET).first
    run_all(lite)
    alpha_field(tutor).fill("0.01")
    expect(tutor.locator(".cdt-figures")).to_contain_text("CD 1.271")
    kept = f"[f.stat().st_size for f in Path('.cdtutor/{NOTEBOOKS[0]}').glob('*.json')]"
    lite.run("from pathlib import Path")
    assert any(page.wait_for_timeout(100) or any(lite.value(kept)) for _ in range(200))
    lite.command("docmanager:save")

    page.reload()
    lite.wait_for_kernel()
    # Jupyter stores its layout late, so a notebook that was just closed may come back too.
    page.evaluate("async () => { await jupyterapp.restored }")
    bring_forward(lite, NOTEBOOKS[0])
    run_all(lite)
    expect(tutor).to_contain_text("Your work was restored")
    expect(alpha_field(tutor)).to_have_value("0.01")
    workers = "navigator.serviceWorker.getRegistrations().then(all => all.length)"
    assert page.evaluate(workers) == 2

    other = lite.context.new_page()
    other.goto(lite.address)
    button(other, "Clear all my work").click()
    with other.expect_event("load"):
        button(other, "Delete it all").click()
    other.close()
    assert lite.run("import os; print(os.path.exists('.cdtutor'))") == "False"
