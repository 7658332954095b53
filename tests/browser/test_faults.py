"""Nothing typed is lost, and no stale figure passes for a current one."""

import pytest
from playwright.sync_api import expect

import cdtutor as ct
from cdtutor.words.conclusion import headline
from tests.browser.hosts import WIDGET

# Events go straight to the page, so that nothing waits for the kernel between two of them.
STORM = """async root => {
    let seed = 7;
    const below = n => (seed = (seed * 48271) % 2147483647) % n;
    const score = () => `0.${100 + below(900)}`;
    const type = (input, text) => {
        input.value = text;
        input.dispatchEvent(new Event("input", {bubbles: true}));
    };
    const cells = () => root.querySelectorAll("tbody td input");
    for (let i = 0; i < 1000; i++) {
        const cell = cells()[4 * below(cells().length / 4 - 1) + below(3)];
        const kind = below(10);
        cell.focus();
        if (kind < 5) type(cell, score());
        else if (kind < 7) {
            const clipboardData = new DataTransfer();
            const line = () => `${score()}\\t${score()}`;
            clipboardData.setData("text/plain", `${line()}\\n${line()}`);
            cell.dispatchEvent(new ClipboardEvent("paste", {bubbles: true, clipboardData}));
        } else if (kind < 9) {
            const keys = {bubbles: true, key: "z", ctrlKey: true, shiftKey: !below(3)};
            cell.dispatchEvent(new KeyboardEvent("keydown", keys));
        } else type(root.querySelector("input[type=range]"), (1 + below(200)) / 1000);
        if (i % 5 === 0) await new Promise(next => setTimeout(next));
    }
    cells()[0].focus();
    type(cells()[0], "0.12345");
    [...root.querySelectorAll("button")].find(b => b.textContent.includes("Conclusion")).click();
}"""

WATCH_WIDGETS = """selector => {
    for (const widget of document.querySelectorAll(selector)) drawn.push(new WeakRef(widget));
}"""


def copied_table(notebook, tutor):
    tutor.get_by_role("status").get_by_role("button", name="Copy table").click()
    expect(tutor).to_contain_text("Copied to the clipboard")
    return notebook.clipboard()


def test_after_a_storm_of_edits_the_screen_equals_a_fresh_comparison(notebook):
    tutor = notebook.show("t = ct.Tutor(ct.example('demsar2006'))\nt")
    tutor.evaluate(STORM)
    expect(tutor.locator(".cdt-working")).to_contain_text("Name the tests", timeout=120_000)
    values = tutor.locator("tbody td input").evaluate_all("all => all.map(input => +input.value)")
    rows = [values[i : i + 4] for i in range(0, len(values), 4)]
    alpha = float(tutor.get_by_label("Significance level").input_value())
    fresh = ct.compare(rows, ct.example("demsar2006").methods, alpha=alpha)
    assert (notebook.value("[t.rows, t.alpha]"), rows[0][0]) == ([rows, alpha], 0.12345)
    assert (
        sum(a != b for a, b in zip(values, ct.example("demsar2006").values.flat, strict=True)) > 40
    )
    expect(tutor.locator(".cdt-headline")).to_have_text(headline(fresh._analysis))
    expect(tutor.locator(".cdt-working")).to_contain_text(fresh.summary.splitlines()[1])
    expect(tutor.locator(".cdt-text-ruler")).to_have_text(f"CD = {fresh.cd:.3f}")
    averages = tutor.locator("tfoot td[data-column]").evaluate_all(
        "all => all.map(cell => +cell.firstChild.textContent)"
    )
    assert averages == pytest.approx(list(fresh.avg_ranks.values()), abs=0.0051)
    expect(tutor).not_to_contain_text("Out of date")


def test_a_busy_kernel_is_said_so_and_catches_up(notebook, tmp_path):
    tutor = notebook.show("t = ct.Tutor(ct.example('demsar2006'))\nt")
    # Holding the widget's turn blocks it even where the host gives widgets a thread of their own.
    hold = (
        f"import os, time\nwith t._turn:\n    print('held', flush=True)\n"
        f"    while not os.path.exists({str(tmp_path / 'go')!r}): time.sleep(0.05)"
    )
    notebook.page.evaluate(
        """code => new Promise(held => {
            const kernel = jupyterapp.shell.currentWidget.sessionContext.session.kernel;
            kernel.requestExecute({code}).onIOPub = ({content}) => content.text && held();
        })""",
        hold,
    )
    try:
        tutor.get_by_label("cmc, C4.5", exact=True).click()
        notebook.page.keyboard.type("0.99\n0.11\n")
        expect(tutor).to_contain_text("Waiting for Python")
        expect(tutor).to_contain_text("Out of date")
        assert "cmc\t0.99\t" in copied_table(notebook, tutor)
    finally:
        (tmp_path / "go").touch()
    expect(tutor).not_to_contain_text("Waiting for Python")
    expect(tutor).not_to_contain_text("Out of date")
    assert notebook.value("[row[0] for row in t.rows[3:5]]") == [0.99, 0.11]


def test_a_reload_brings_back_the_edited_table(lab):
    with lab.open() as notebook:
        tutor = notebook.show("t = ct.Tutor()\nt")
        tutor.get_by_label("3, B", exact=True).fill("1")
        expect(tutor).to_contain_text("Swap with A")
        notebook.command("docmanager:save")
        notebook.page.reload()
        notebook.wait_for_kernel()
        expect(tutor.get_by_label("3, B", exact=True)).to_have_value("1")
        tutor.get_by_role("button", name="Swap with A").click()
        expect(tutor).to_contain_text("χ² 48.66")


@pytest.mark.parametrize("end", ["session.kernel.restart()", "shutdown()"])
def test_without_its_kernel_the_table_can_still_be_copied(lab, end):
    with lab.open() as notebook:
        tutor = notebook.show("ct.Tutor()")
        notebook.page.evaluate(f"jupyterapp.shell.currentWidget.sessionContext.{end}")
        tutor.get_by_label("3, B", exact=True).fill("1")
        expect(tutor).to_contain_text("If it has stopped or restarted, run the cells above")
        expect(tutor).to_contain_text("Out of date")
        assert "\n3\t1\t1\t3\t4\n" in copied_table(notebook, tutor)


def listeners_on_the_page(session):
    """How many listeners the window and everything in the document have."""
    count = 0
    for target in ("window", "document"):
        found = session.send("Runtime.evaluate", {"expression": target})["result"]
        request = {"objectId": found["objectId"], "depth": -1, "pierce": True}
        count += len(session.send("DOMDebugger.getEventListeners", request)["listeners"])
    return count


def test_200_widgets_leave_nothing_behind(lab):
    with lab.open() as notebook:
        page = notebook.page
        session = notebook.context.new_cdp_session(page)
        page.evaluate("window.drawn = []")

        def open_and_close(batches):
            for _ in range(batches):
                notebook.show("tutors = [ct.Tutor() for _ in range(20)]\ndisplay(*tutors)")
                expect(page.locator(WIDGET)).to_have_count(20)
                page.evaluate(WATCH_WIDGETS, WIDGET)
                notebook.run("while tutors: tutors.pop().close()")
                expect(page.locator(WIDGET)).to_have_count(0)
            notebook.command("notebook:clear-all-cell-outputs")

        open_and_close(1)
        before = listeners_on_the_page(session)
        open_and_close(10)
        # A leak would add 200 to either count. JupyterLab's own listeners come and go, and
        # Chromium's autofill may hold on to the last widget in which a field was set.
        assert listeners_on_the_page(session) - before < 100
        page.request_gc()
        kept = page.evaluate("drawn.map(widget => !!widget.deref())")
        assert len(kept) == 220
        assert sum(kept) < 10
        alive = "(gc.collect(), sum(isinstance(o, ct.Tutor) for o in gc.get_objects()))[1]"
        notebook.run("import gc")
        assert notebook.value(alive) == 0
