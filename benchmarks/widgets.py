"""From an edit to its paint, in real JupyterLab, against a widget that does nothing."""

import statistics
import tempfile
from importlib.resources import files
from pathlib import Path

from playwright.sync_api import Locator, sync_playwright

from benchmarks.timing import report
from tests.browser.hosts import WIDGET, Notebook, expect_plots_drawn, jupyterlab, launch_chromium

EMPTY = '''
import anywidget, numpy as np, traitlets
class Empty(anywidget.AnyWidget):
    _esm = """export default {render({model, el}) {
        el.innerHTML = "<div id=empty><input><output></output></div>";
        const [input, output] = el.firstChild.children;
        input.oninput = () => { model.set("text", input.value); model.save_changes() };
        model.on("change:echo", () => { output.textContent = model.get("echo") });
    }}"""
    text = traitlets.Unicode().tag(sync=True)
    echo = traitlets.Unicode().tag(sync=True)
    @traitlets.observe("text")
    def answer(self, change): self.echo = change.new
'''

# An edit comes at a random moment within a frame, once the dots have stopped gliding.
# It must change the output.
TIME_AN_EDIT = """async (input, output, text) => {
    input.focus();
    await new Promise(rested => setTimeout(rested, 360 + 17 * Math.random()));
    const changed = new Promise(done => {
        const before = output.textContent;
        const observer = new MutationObserver(() => {
            if (output.textContent === before) return;
            observer.disconnect();
            done();
        });
        observer.observe(output, {subtree: true, childList: true, characterData: true});
    });
    const start = performance.now();
    if (text.startsWith("Arrow")) {
        const keys = {key: text, altKey: true, bubbles: true};
        input.dispatchEvent(new KeyboardEvent("keydown", keys));
    } else {
        input.value = text;
        input.dispatchEvent(new Event("input", {bubbles: true}));
    }
    await changed;
    await new Promise(painted => requestAnimationFrame(() => setTimeout(painted)));
    return performance.now() - start;
}"""

# The two widgets take turns.
RACE = """async ([root, field, watched, texts]) => {
    const empty = document.querySelector("#empty");
    const time = TIME_AN_EDIT;
    const times = [];
    for (let i = 0; i < 46; i++) {
        times.push([
            await time(field, root.querySelector(watched), texts[i % texts.length]),
            await time(empty.firstChild, empty.lastChild, `${i}`),
        ]);
    }
    return times.slice(6);
}""".replace("TIME_AN_EDIT", TIME_AN_EDIT)

SCROLL = """async grid => {
    const frames = [];
    for (let last = performance.now(); frames.length < 120; ) {
        grid.scrollTop += 30;
        await new Promise(requestAnimationFrame);
        frames.push(performance.now() - last);
        last = performance.now();
    }
    return frames;
}"""


def race_the_empty_widget(
    work: str, widget: Locator, label: str, watched: str, texts: list[str], target: float | None
) -> None:
    widget.page.locator("#empty").wait_for()
    field = widget.get_by_label(label, exact=True)
    times = widget.page.evaluate(
        RACE, [widget.element_handle(), field.element_handle(), watched, texts]
    )
    ours, floor = map(statistics.median, zip(*times, strict=True))
    figures = f"{ours / floor:.2f}× an empty widget ({ours:.0f} ms against {floor:.0f} ms)"
    if target is None:
        report(work, figures)
    else:
        report(work, figures, f"within {target:g}×", ours / floor <= target)


def time_edits(notebook: Notebook) -> None:
    def show(code: str) -> Locator:
        return notebook.show(f"display(Empty(), {code})")

    for size, data, texts, target in (
        ("20 × 4", "None", ["ArrowDown", "ArrowUp"], 1.3),
        ("128 × 10", "scores(128, 10)", ["9", "-9"], 1.5),
        ("1,000 × 60", "scores(1000, 60)", ["9", "-9"], 2.5),
    ):
        tutor = show(f"ct.Tutor({data})")
        tutor.get_by_role("button", name="3 Friedman").click()
        race_the_empty_widget(
            f"Edit to paint, {size}", tutor, "2, A", ".cdt-figures", texts, target
        )
    frames = sorted(tutor.locator(".cdt-grid").evaluate(SCROLL))
    report(
        "Scrolling 1,000 × 60, about a row a frame",
        f"median frame {frames[60]:.0f} ms; 95th percentile {frames[114]:.0f} ms",
    )
    lesson = show("ct.Lesson('twenty-vs-eighty', reveal=True)")
    expect_plots_drawn(lesson)
    race_the_empty_widget(
        "A lesson's slider to paint", lesson, "Datasets, N", "figcaption", ["20", "90"], None
    )


def main() -> None:
    size = len((files("cdtutor.widgets") / "static/tutor.js").read_bytes()) / 1000
    report("The tutor's script", f"{size:.0f} kB", "100 kB", size < 100)
    with (
        sync_playwright() as playwright,
        tempfile.TemporaryDirectory() as folder,
        jupyterlab(launch_chromium(playwright), Path(folder)) as lab,
        lab.open() as notebook,
    ):
        notebook.show("display(ct.Tutor(), ct.Lesson('duplicated-rows', reveal=True))")
        notebook.page.locator(WIDGET).get_by_text("In 10,000 studies").wait_for()
        memory = notebook.value("__import__('psutil').Process().memory_info().rss") / 1e6
        report(
            "Kernel memory with a tutor and a lesson", f"{memory:.0f} MB", "200 MB", memory < 200
        )
        notebook.run(EMPTY)
        notebook.run(
            "scores = lambda n, k: (np.random.default_rng(0).normal(size=(n, k))"
            " - np.linspace(0, 3, k)).round(4)"
        )
        time_edits(notebook)
