"""From a roster, through the site and JupyterLab, to the gradebook."""

import json
import zipfile

from playwright.sync_api import expect

import cdtutor as ct
from cdtutor.cli import main
from tests.browser.hosts import jupyterlab
from tests.classroom.students import ROSTER, fields, hand_out, read_csv, worked
from tests.site.visiting import button


def fill_in(widget, table, slip=""):
    for field, text in fields(table, worked(table, slip)).items():
        key, *place = field.split(".")
        if key == "reject":
            widget.get_by_role("radio", name=text, exact=True).check()
        elif key == "significant":
            names = [table.methods[int(method)] for method in place if method != "none"]
            widget.get_by_label("–".join(names) or "No pair differs", exact=True).check()
        else:
            widget.locator(f'[data-field="{field}"]').fill(text)


def save(tab, widget, name, archive):
    widget.get_by_label("Your name").fill(name)
    assert widget.get_by_label("Your name").bounding_box()["width"] > 120
    with tab.page.expect_download() as download:
        button(widget, "Save work").click()
    archive.write(download.value.path(), download.value.suggested_filename)
    return download.value.suggested_filename


def test_the_whole_week(browser, newcomer, tmp_path):
    rows = hand_out(tmp_path, "--mix", "--withhold", "--site", newcomer.address)
    codes, page = [row["sheet"] for row in rows], newcomer.page
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        newcomer.go(f"sheet={codes[1][:-1]}")
        expect(page.get_by_text("There is a slip in the sheet code")).to_be_visible(timeout=90_000)
        page.goto(rows[1]["link"])
        fill_in(newcomer.widget, ct.exercise(codes[1]), slip="q")
        expect(newcomer.widget).to_contain_text("11 of 11 answered")
        expect(newcomer.widget.get_by_role("button", name="Check")).to_have_count(0)
        name = save(newcomer, newcomer.widget, ROSTER[1][1], archive)
        assert name == f"Étudiante-Deux_{codes[1]}.json"

        (tmp_path / "lab").mkdir()
        with jupyterlab(browser, tmp_path / "lab") as lab, lab.open() as notebook:
            widget = notebook.show(f"ct.Practice({codes[0]!r})")
            fill_in(widget, ct.exercise(codes[0]))
            expect(widget).to_contain_text("11 of 11 answered")
            notebook.command("docmanager:save")
            archive.write(tmp_path / "lab/scratch-0.ipynb", "Student One_1_file_/work.ipynb")

    assignment, marks = tmp_path / "assignment.json", tmp_path / "marks"
    assert main(["grade", str(assignment), archive.filename, "--out", str(marks)]) == 0
    assert [row["score"] for row in read_csv(marks / "gradebook.csv")] == ["11", "10", *[""] * 4]
    assert read_csv(marks / "problems.csv") == []


def test_a_link_carries_the_instructors_own_table(regular, tmp_path):
    (tmp_path / "own.csv").write_text("judge,Red,White,Rosé\nJa,71,52,63\nJb,84,65,66\nJc,77,68,59")
    flags = ["--table", str(tmp_path / "own.csv"), "--nouns", "judge", "wine"]
    row = hand_out(tmp_path, *flags, "--site", regular.address)[0]
    regular.page.goto(row["link"])
    regular.widget.get_by_label("Jb, Rosé", exact=True).fill("2")
    work = json.loads(regular.download(button(regular.widget, "Save work")))
    assert (work["sheet"], work["answers"]) == (row["sheet"], {"ranks.1.2": "2"})


def test_the_usual_sheets_print_on_a_page_each(browser, tmp_path):
    roster = [(str(i), f"Student N{i}") for i in range(24)]
    hand_out(tmp_path, "--mix", "--site", "https://example.org/statistics/cdtutor/", roster=roster)
    with browser.new_page() as page:
        page.goto((tmp_path / "sheets.html").as_uri())
        for paper in ("A4", "Letter"):
            assert page.pdf(format=paper).count(b"/Type /Page\n") == len(roster)
