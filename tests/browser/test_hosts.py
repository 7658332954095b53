"""The tutor, a lesson with a plot and Practice, in the hosts other than JupyterLab."""

import contextlib
import json
import secrets

import pytest
from playwright.sync_api import expect

from tests.browser.hosts import (
    WIDGET,
    Notebook,
    expect_plots_drawn,
    jupyter_arguments,
    serve,
    write_notebook,
)

CELLS = ["ct.Tutor()", "ct.Lesson('twenty-vs-eighty')", "ct.Practice(ct.example('twenty'))"]


@contextlib.contextmanager
def in_notebook(tab, folder):
    write_notebook(folder / "all.ipynb", "import cdtutor as ct", *CELLS)
    token = secrets.token_hex(8)
    arguments = [*jupyter_arguments(token), "--JupyterNotebookApp.expose_app_in_browser=True"]
    with serve(folder, "notebook", *arguments) as address:
        tab.visit(f"{address}/notebooks/all.ipynb?token={token}")
        tab.command("notebook:run-all-cells")
        yield


@contextlib.contextmanager
def in_voila(tab, folder):
    write_notebook(folder / "all.ipynb", "import cdtutor as ct", *CELLS)
    with serve(folder, "voila", "all.ipynb", "--no-browser", "--Voila.ip=127.0.0.1") as address:
        tab.page.goto(address)
        yield


@contextlib.contextmanager
def in_marimo(tab, folder):
    cells = "".join(f"@app.cell\ndef _(ct):\n    {cell}\n    return\n" for cell in CELLS)
    first = "@app.cell\ndef _():\n    import cdtutor as ct\n    return (ct,)\n"
    (folder / "app.py").write_text(f"import marimo\napp = marimo.App()\n{first}{cells}")
    with serve(folder, "marimo", "run", "app.py", "--headless", "--host=127.0.0.1") as address:
        tab.page.goto(address)
        yield


HOSTS = {"notebook": in_notebook, "voila": in_voila, "marimo": in_marimo}


@pytest.mark.parametrize("host", HOSTS)
def test_every_widget_works(browser, tmp_path, host):
    with contextlib.closing(Notebook(browser, height=2600)) as tab, HOSTS[host](tab, tmp_path):
        expect(tab.page.locator(WIDGET)).to_have_count(3, timeout=90_000)
        tutor, lesson, practice = tab.page.locator(WIDGET).all()

        tutor.get_by_label("3, B", exact=True).fill("1")
        tutor.get_by_role("button", name="Swap with A").click()
        expect(tutor).to_contain_text("χ² 48.66")
        tutor.get_by_role("button", name="Export").click()
        with tab.page.expect_download() as download:
            tutor.get_by_role("button", name="Diagram as SVG").click()
        assert "CD = 1.049" in download.value.path().read_text(encoding="utf-8")

        lesson.get_by_role("button", name="Skip to the answer").click()
        expect_plots_drawn(lesson)

        answer = practice.get_by_label("CD", exact=True)
        answer.fill("1.483")
        answer.press("Enter")
        expect(practice).to_contain_text("√2")

        if host != "notebook":  # Visitors share the folder, so nothing may be kept in it.
            expect(tutor).to_contain_text("Work is not kept here")
            with tab.page.expect_download() as download:
                tutor.get_by_role("button", name="Download work").click()
            assert json.loads(download.value.path().read_bytes())["widget"] == "tutor"
            assert not (tmp_path / ".cdtutor").exists()
