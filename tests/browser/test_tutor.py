"""The tutor in real JupyterLab: click and type, then look at the screen and the Python object."""

import pytest
from playwright.sync_api import expect

from tests.browser.hosts import WIDGET


def cell(widget, name):
    return widget.get_by_label(name, exact=True)


def figure(widget, name):
    return widget.locator(f'[data-figure="{name}"]')


def press(widget, name):
    widget.get_by_role("button", name=name, exact=True).click()


@pytest.fixture
def tutor(notebook):
    return notebook.show("t = ct.Tutor()\nt")


def test_typing_a_rank_then_swapping_and_undoing(notebook, tutor):
    cell(tutor, "3, B").click()
    notebook.page.keyboard.type("1")
    expect(tutor).to_contain_text("A and B both have rank 1")
    expect(tutor).to_contain_text("Out of date")
    expect(figure(tutor, "χ²")).to_have_text("χ² 49.5")
    press(tutor, "Swap with A")
    expect(figure(tutor, "χ²")).to_have_text("χ² 48.66 (was 49.5)")
    assert notebook.value("t.rows[2]") == [2, 1, 3, 4]
    for first_two in (("1", "1"), ("1", "2")):
        notebook.page.keyboard.press("ControlOrMeta+z")
        expect(cell(tutor, "3, A")).to_have_value(first_two[0])
        expect(cell(tutor, "3, B")).to_have_value(first_two[1])


def test_the_keyboard_alone(notebook, tutor):
    keys = notebook.page.keyboard
    cell(tutor, "1, A").focus()
    for key, place in [
        ("ArrowRight", "1, B"),
        ("Enter", "2, B"),
        ("Shift+Tab", "2, A"),
        ("Shift+Tab", "1, D"),
        ("Control+ArrowDown", "20, D"),
    ]:
        keys.press(key)
        expect(cell(tutor, place)).to_be_focused()
    keys.press("Alt+ArrowUp")
    expect(cell(tutor, "20, D")).to_have_value("3")
    keys.type("1")
    expect(tutor).to_contain_text("Tie with A")
    for key in ("Alt+Enter", "Tab", "Enter"):
        keys.press(key)
    expect(cell(tutor, "20, D")).to_have_value("1.5")
    keys.press("Escape")
    keys.press("Tab")
    expect(tutor.get_by_role("button", name="Add dataset")).to_be_focused()
    tutor.get_by_role("button", name="5 Pairs").press("Enter")
    tutor.locator(".cdt-matrix").focus()
    keys.press("ArrowRight")
    expect(tutor.locator(".cdt-detail")).to_contain_text("A–C: differ")


def test_entering_rows_one_after_another(notebook, tutor):
    keys = notebook.page.keyboard
    press(tutor, "Add dataset")
    for last_key in ("Tab", "Enter"):
        for rank, key in zip("4321", ("Tab", "Tab", "Tab", last_key), strict=True):
            keys.type(rank)
            keys.press(key)
    expect(cell(tutor, "23, A")).to_be_focused()
    expect(figure(tutor, "N")).to_contain_text("N 22")
    assert notebook.value("t.rows[20:]") == [[4, 3, 2, 1]] * 2


def test_escape_takes_back_a_slip_and_its_fixes_are_in_sight(notebook, tutor):
    cell(tutor, "20, A").click()
    notebook.page.keyboard.type("2")
    swap = tutor.get_by_role("button", name="Swap with C")
    expect(swap).to_be_visible()
    button, foot = swap.bounding_box(), tutor.locator("tfoot").bounding_box()
    assert button["y"] + button["height"] <= foot["y"]
    notebook.page.keyboard.press("Escape")
    notebook.page.keyboard.type("3")
    expect(cell(tutor, "20, A")).to_have_value("3")


def test_the_focus_survives_a_question_and_a_new_table(notebook, tutor):
    press(tutor, "More")
    press(tutor, "Remove all rows")
    cell(tutor, "Paste a table here").click()
    notebook.paste("0.91\t0.83\t0.77\n0.62\t0.74\t0.58\n")
    press(tutor, "Yes, higher is better")
    expect(figure(tutor, "k")).to_contain_text("k 3")
    notebook.page.keyboard.press("ControlOrMeta+z")
    expect(cell(tutor, "Paste a table here")).to_be_visible()


def test_dragging_a_method_is_one_gesture(notebook, tutor):
    chips = tutor.locator("tbody .cdt-order").nth(1).locator("span")
    chips.nth(3).drag_to(chips.nth(0))
    expect(chips).to_have_text(["D", "A", "B", "C"])
    assert notebook.value("t.rows[1]") == [2, 3, 4, 1]


def test_dragging_by_touch(lab):
    with lab.open(has_touch=True) as notebook:
        chips = notebook.show("ct.Tutor()").locator("tbody .cdt-order").first.locator("span")
        start, end = (chips.nth(i).bounding_box() for i in (0, 2))
        session = notebook.context.new_cdp_session(notebook.page)
        for kind, boxes in (("touchStart", [start]), ("touchMove", [end]), ("touchEnd", [])):
            points = [{"x": box["x"] + 10, "y": box["y"] + 10} for box in boxes]
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        expect(chips).to_have_text(["B", "C", "A", "D"])


def test_alpha_both_ways(notebook, tutor):
    field = tutor.get_by_label("Significance level")
    field.fill("")
    field.press_sequentially("0,01")
    expect(figure(tutor, "CD")).to_have_text("CD 1.271 (was 1.049)")
    expect(tutor.locator(".cdt-flips")).to_have_text("C–D is no longer separated.")
    assert notebook.value("t.alpha") == 0.01
    notebook.run("t.alpha = 0.029")
    expect(field).to_have_value("0.029")
    tutor.get_by_label("α slider").press("ArrowRight")
    expect(figure(tutor, "CD")).to_contain_text("CD 1.124")


def test_pasting_from_a_spreadsheet(notebook, tutor):
    press(tutor, "Add dataset")
    expect(cell(tutor, "21, A")).to_be_focused()
    notebook.paste("4\t3\t2\t1\r\n3\t4\t2\t1\r\n")
    expect(figure(tutor, "N")).to_contain_text("N 22")
    assert notebook.value("t.rows[-2:]") == [[4, 3, 2, 1], [3, 4, 2, 1]]
    notebook.paste("1\t2\t3\t4\n" * 1500)
    expect(tutor).to_contain_text("the limit in a widget is 1,000")
    assert notebook.value("len(t.rows)") == 22


def test_fast_typing_reaches_both_views_and_only_its_own_tutor(notebook):
    notebook.show("t, other = ct.Tutor(ct.example('demsar2006')), ct.Tutor()\ndisplay(t, t, other)")
    first, second, third = (notebook.page.locator(WIDGET).nth(i) for i in range(3))
    cell(first, "cmc, C4.5").click()
    notebook.page.keyboard.type("0.123456789")
    notebook.page.keyboard.press("Tab")
    notebook.page.keyboard.type("0.987654321\n0.5")
    expect(cell(second, "ionosphere, C4.5")).to_have_value("0.5")
    assert notebook.value("t.rows[3][:2]") == [0.123456789, 0.987654321]
    expect(figure(third, "χ²")).to_have_text("χ² 49.5")
    ids = notebook.page.locator(f"{WIDGET}, {WIDGET} [id]").evaluate_all("e => e.map(x => x.id)")
    assert len(ids) == len(set(ids))


def test_notebook_shortcuts_do_not_fire(notebook, tutor):
    for target in (tutor.get_by_role("button", name="Next"), tutor.locator(".cdt-arithmetic")):
        target.focus()
        notebook.page.keyboard.type("dd")
        notebook.page.keyboard.type("a")
    press(tutor, "Next")
    expect(tutor.locator(".cdt-working")).to_contain_text("Average ranks, lowest first")
    expect(notebook.page.locator(".jp-Cell")).to_have_count(2)


def test_a_name_stays_text(notebook, tutor):
    name = "<img src=x onerror=window.ran=1>"
    cell(tutor, "Name of method 1").fill(name)
    notebook.page.keyboard.press("Enter")
    press(tutor, "Show all")
    expect(tutor.locator(".cdt-headline")).to_contain_text(name)
    expect(tutor.locator(".cdt-working")).to_contain_text(name)
    assert tutor.locator("img").count() == 0 and not notebook.page.evaluate("window.ran")
    assert notebook.value("t.comparison.methods[0]") == name


def test_pointing_at_a_pair_lights_it_everywhere(tutor):
    def looks(column):
        return (
            tutor.locator("tfoot td").nth(column).evaluate("e => getComputedStyle(e).background"),
            tutor.locator(f'.cdt-line-stem[data-methods="{column}"]').evaluate(
                "e => getComputedStyle(e).strokeWidth"
            ),
        )

    tutor.get_by_role("button", name="5 Pairs").click()
    tutor.locator('[data-pair="0 2"]').hover()
    expect(tutor.locator(".cdt-detail")).to_contain_text("20–0–0")
    assert looks(0) == looks(2) and looks(1) == looks(3)
    assert all(lit != unlit for lit, unlit in zip(looks(0), looks(1), strict=True))


def test_copying_exporting_and_opening(notebook, tutor, tmp_path):
    cell(tutor, "Name of method 1").fill("=SUM(A1)")
    for item, text in (("Copy as Python", "ct.Tutor(table)"), ("Copy table", "\t'=SUM(A1)\tB")):
        press(tutor, "Export")
        press(tutor, item)
        expect(tutor).to_contain_text("Copied to the clipboard")
        assert text in notebook.clipboard()
        press(tutor, "Close")
    press(tutor, "Export")
    with notebook.page.expect_download() as download:
        press(tutor, "Everything as JSON")
    download.value.save_as(tmp_path / "saved.json")
    tutor.get_by_label("Example").select_option("demsar2006")
    expect(figure(tutor, "N")).to_contain_text("N 14")
    tutor.locator("input[type=file]").set_input_files(tmp_path / "saved.json")
    expect(cell(tutor, "Name of method 1")).to_have_value("=SUM(A1)")


def test_the_largest_table_scrolls_and_edits(notebook):
    tutor = notebook.show(
        "import numpy as np\nt = ct.Tutor(np.random.default_rng(0).random((1000, 60)).round(4))\nt"
    )
    tutor.locator(".cdt-grid").evaluate("grid => grid.scrollTo(0, 26 * 500)")
    cell(tutor, "503, B").click()
    notebook.page.keyboard.press("Control+ArrowDown")
    expect(cell(tutor, "1000, B")).to_be_in_viewport()
    notebook.page.keyboard.type("7")
    expect(cell(tutor, "1000, B").locator("..")).to_have_attribute("data-rank", "1")
    assert notebook.value("t.rows[999][1]") == 7


@pytest.mark.parametrize("width", [600, 320])
def test_a_narrow_pane_needs_no_sideways_scrolling(tutor, width):
    """320 px is also what 400% zoom leaves of a 1,280 px window."""
    press(tutor, "Show all")
    expect(tutor).to_contain_text("7. Conclusion")
    tutor.evaluate("(el, width) => { el.style.width = `${width}px` }", width)
    assert tutor.evaluate("el => el.scrollWidth <= el.clientWidth")


def test_accessibility(themed_notebook):
    tutor = themed_notebook.show("ct.Tutor()")
    tutor.get_by_label("Significance level").fill("0.01")
    for side, name in (("First", "A"), ("Second", "B")):
        tutor.get_by_label(f"{side} method of the pair").select_option(name)
    for panel, sign in (
        ("Show all", "7. Conclusion"),
        ("Notation", "Each row"),
        ("What if", "Scenario"),
        ("Other tests", "Holm"),
    ):
        press(tutor, panel)
        expect(tutor).to_contain_text(sign)
        assert themed_notebook.accessibility_faults(tutor) == []
    cell(tutor, "2, A").fill("2")
    press(tutor, "Export")
    expect(tutor).to_contain_text("Out of date")
    assert themed_notebook.accessibility_faults(tutor) == []
    tutor = themed_notebook.show(
        "import numpy as np\nct.Tutor(np.random.default_rng(0).random((60, 14)).round(3))"
    )
    assert themed_notebook.accessibility_faults(tutor) == []


def test_a_changed_conclusion_is_announced_once(notebook, tutor):
    tutor.locator(".cdt-headline[aria-live]").evaluate(
        """el => {
            window.announced = [];
            const options = {subtree: true, childList: true, characterData: true};
            new MutationObserver(() => announced.push(el.textContent)).observe(el, options);
        }"""
    )
    for alpha, cd in (("0.04", "1.083"), ("0.3", "0.716"), ("0.31", "0.708")):
        tutor.get_by_label("Significance level").fill(alpha)
        expect(figure(tutor, "CD")).to_contain_text(f"CD {cd[:3]}")
    assert notebook.page.evaluate("announced") == [
        "A ranks best: it differs from every other method."
    ]
