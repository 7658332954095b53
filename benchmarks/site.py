"""The static site: how soon it takes an edit, what it downloads, and how fast an edit paints."""

import contextlib
import statistics
import sys
import tempfile
from pathlib import Path

from platformdirs import user_cache_path
from playwright.sync_api import Browser, Locator, sync_playwright

from benchmarks.timing import make_scores, report
from benchmarks.widgets import TIME_AN_EDIT
from cdtutor import compare
from cdtutor.cli import main as cdtutor
from cdtutor.site.packs import write_files
from cdtutor.site.supplies import Supplies
from tests.browser.hosts import WIDGET, jupyterlab, launch_chromium
from tests.site.visiting import Server

ROUNDS = 5

BARE_PAGE = """<script>
new Worker("bare.js", {type: "module"}).onmessage = () => { window.readyAt = performance.now() };
</script>"""
BARE_WORKER = """
import {loadPyodide} from "./bare/pyodide.mjs";
const numpy = fetch("app/%s").then(response => response.arrayBuffer());
const pyodide = await loadPyodide();
pyodide.unpackArchive(await numpy, "wheel");
pyodide.runPython("import numpy");
postMessage("ready");
"""
FIRST_EDIT = """() => {
    const figures = document.querySelector(".cdt-figures").textContent;
    return figures.includes("1.271") && performance.now();
}"""
EDITS = f"""async ([field, watched, texts]) => {{
    const times = [];
    for (let i = 0; i < 12; i++) times.push(await ({TIME_AN_EDIT})(field, watched, texts[i % 2]));
    return times.slice(2);
}}"""


def time_the_start(browser: Browser, server: Server) -> None:
    """Each visit is a first visit, and the two pages take turns."""
    numpy = next(server.folder.glob("app/numpy-*")).name
    write_files(server.folder / "bare", Supplies(user_cache_path("cdtutor"), None, print).runtime())
    (server.folder / "bare.html").write_text(BARE_PAGE)
    (server.folder / "bare.js").write_text(BARE_WORKER % numpy)
    bare, shown, ready, sizes = [], [], [], []
    for _ in range(ROUNDS):
        with browser.new_context() as context:
            page = context.new_page()
            page.goto(f"{server.address}bare.html")
            bare.append(page.wait_for_function("window.readyAt", polling=20).json_value())
        server.sent.clear()
        # The copy for use offline is made after the first edit, so it is not counted.
        with browser.new_context(service_workers="block") as context:
            page = context.new_page()
            page.goto(server.address)
            drawn = f"document.querySelector('{WIDGET}') && performance.now()"
            shown.append(page.wait_for_function(drawn).json_value())
            page.get_by_label("Significance level", exact=True).fill("0.01")
            ready.append(page.wait_for_function(FIRST_EDIT, polling=20).json_value())
            sizes.append(sum(server.sent.values()) / 1e6)
    ratio = statistics.median(ours / floor for ours, floor in zip(ready, bare, strict=True))
    ours, floor = (statistics.median(times) / 1000 for times in (ready, bare))
    report("Site: the first screen", f"{statistics.median(shown):.0f} ms")
    figures = f"{ratio:.2f}× bare Pyodide with numpy ({ours:.1f} s against {floor:.1f} s)"
    report("Site: the first edit answered", figures, "within 1.5×", ratio <= 1.5)
    report("Site: downloads until then", f"{max(sizes):.1f} MB", "14 MB", max(sizes) <= 14)


def time_edits(tutor: Locator, texts: list[str]) -> list[float]:
    field, watched = tutor.get_by_label("2, A", exact=True), tutor.locator(".cdt-figures")
    return tutor.page.evaluate(EDITS, [field.element_handle(), watched.element_handle(), texts])


def race_jupyterlab(browser: Browser, server: Server, scratch: Path) -> None:
    with jupyterlab(browser, scratch) as lab, lab.open() as notebook, browser.new_context() as tab:
        page = tab.new_page()
        page.goto(server.address)
        tutors = page.locator(WIDGET), notebook.show("ct.Tutor()")
        page.get_by_text("works offline").wait_for()
        for n, k in ((20, 4), (128, 10), (1000, 60)):
            texts = ["ArrowDown", "ArrowUp"] if k == 4 else ["9", "-9"]
            for tutor in tutors:
                if k > 4:
                    open_scores(tutor, n, k, scratch)
                tutor.get_by_role("button", name="3 Friedman").click()
            rounds = [[time_edits(tutor, texts) for tutor in tutors] for _ in range(ROUNDS)]
            ours, theirs = (
                statistics.median(time for times in side for time in times)
                for side in zip(*rounds, strict=True)
            )
            figures = f"{ours / theirs:.2f}× JupyterLab ({ours:.0f} ms against {theirs:.0f} ms)"
            report(f"Site: edit to paint, {n:,} × {k}", figures, "1×", ours <= theirs)


def open_scores(tutor: Locator, n: int, k: int, scratch: Path) -> None:
    file = scratch / "scores.json"
    compare(make_scores(n, k, 0).round(4)).save(file)
    tutor.locator("input[type=file]").first.set_input_files(file)
    tutor.locator(".cdt-figures").filter(has_text=f"k {k}").wait_for()


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        folder = Path(scratch, "site")
        with contextlib.redirect_stdout(sys.stderr):
            assert cdtutor(["site", str(folder)]) == 0
        browser = launch_chromium(playwright)
        with Server(folder) as server:
            time_the_start(browser, server)
            race_jupyterlab(browser, server, Path(scratch))
