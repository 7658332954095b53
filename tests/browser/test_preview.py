"""The preview in real JupyterLab: open or paste a table, change what it is, and accept it."""

from playwright.sync_api import expect

PANEL = "Taster,Group,Pinot,Merlot,Syrah\n" + "".join(
    f"t{i},{1 + i % 2},{20 + i * 7 % 11},{14 + i * 5 % 13},{17 + i * 3 % 7}\n" for i in range(30)
)


def test_a_file_is_previewed_changed_and_accepted(themed_notebook, tmp_path):
    notebook = themed_notebook
    (tmp_path / "panel.csv").write_text(PANEL)
    tutor = notebook.show("t = ct.Tutor()\nt")
    tutor.locator("input[type=file]").first.set_input_files(tmp_path / "panel.csv")
    expect(tutor).to_contain_text("N = 30 (t0, t1, t2, …), k = 3 (Pinot, Merlot and Syrah)")
    expect(tutor.get_by_label("Column Group")).to_have_value("left out")
    assert notebook.accessibility_faults(tutor) == []
    tutor.get_by_label("Column Syrah").select_option("left out")
    tutor.get_by_label("Go to row").fill("15")
    tutor.get_by_label("Row 15", exact=True).select_option("left out")
    expect(tutor).to_contain_text("N = 29 (t0, t1, t2, …), k = 2")
    tutor.get_by_role("button", name="Copy as Python").click()
    expect(tutor.get_by_label("Python code")).to_have_value(
        "import cdtutor as ct\n\n"
        """table = ct.read_table("panel.csv", methods=["Pinot", "Merlot"], skip_rows=[15])\n"""
        "ct.compare(table)\n"
    )
    tutor.get_by_role("button", name="Use this table").click()
    expect(tutor.get_by_label("t0, Merlot", exact=True)).to_have_value("14")
    assert notebook.value("[t.comparison.n, t.comparison.k]") == [29, 2]


def test_a_paste_is_cancelled_changed_and_accepted_by_keyboard(notebook):
    tutor, keys = notebook.show("t = ct.Tutor()\nt"), notebook.page.keyboard
    cell, accept = tutor.get_by_label("1, A", exact=True), tutor.get_by_text("Use this table")
    text = "set\tP\tQ\tR\nx\t.9\t.8\t.7\ny\t.6\t.7\t.5\nz\t.4\t.2\t.3\n"
    cell.click()
    notebook.paste(text)
    expect(accept).to_be_focused()
    keys.press("Escape")
    expect(cell).to_be_focused()
    notebook.paste(text)
    expect(accept).to_be_focused()
    for _ in range(8):
        keys.press("Tab")
    expect(tutor.get_by_label("Column R")).to_be_focused()
    keys.press("ArrowDown")
    expect(tutor).to_contain_text("k = 2 (P and Q)")
    for _ in range(8):
        keys.press("Shift+Tab")
    keys.press("Enter")
    expect(tutor.get_by_label("x, P", exact=True)).to_be_focused()
    assert notebook.value("t.comparison.methods") == ["P", "Q"]
