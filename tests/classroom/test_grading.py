import io
import json
import random
import zipfile
from pathlib import Path

import openpyxl
import pytest

import cdtutor as ct
from cdtutor.classroom.remedies import remedy
from cdtutor.cli import main
from cdtutor.marking.questions import QUESTIONS
from tests.classroom.students import (
    ROSTER,
    STEPS,
    hand_out,
    read_csv,
    saved_work,
    words_of,
    worked,
    write_csv,
)


class Week:
    def __init__(self, folder, *flags, **roster):
        self.folder, self.inbox, self.out = folder, folder / "in", folder / "marks"
        self.codes = [row["sheet"] for row in hand_out(folder, *flags, **roster)]
        self.inbox.mkdir()

    def hand_in(self, name, content):
        (self.inbox / name).parent.mkdir(exist_ok=True)
        (self.inbox / name).write_bytes(content.encode() if isinstance(content, str) else content)

    def grade(self, *flags):
        assignment = str(self.folder / "assignment.json")
        return main(["grade", assignment, str(self.inbox), "--out", str(self.out), *flags])

    def graded(self):
        assert self.grade("--force") == 0
        return read_csv(self.out / "gradebook.csv")

    def scores(self):
        return [row["score"] for row in self.graded()]

    @property
    def problems(self):
        return {row["file"]: row["problem"] for row in read_csv(self.out / "problems.csv")}

    def change(self, **parts):
        file = self.folder / "assignment.json"
        file.write_text(json.dumps(json.loads(file.read_bytes()) | parts))


@pytest.fixture
def week(tmp_path):
    return Week(tmp_path, "--mix")


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, part in files.items():
            archive.writestr(name, part)
    return content.getvalue()


def test_a_slip_costs_its_own_step_alone_throughout_a_mixed_class(tmp_path):
    week = Week(tmp_path, "--mix", roster=[(str(i), f"Student N{i}") for i in range(45)])
    slips = ["", "q", "direction"] * 15
    for i, (code, slip) in enumerate(zip(week.codes, slips, strict=True)):
        week.hand_in(f"{i}.json", saved_work(code, f"student n{i}", slip))
    lost = [[step for step in STEPS if row[step] != "1"] for row in week.graded()]
    assert lost == [[], ["q"], ["ranks"]] * 15
    assert week.problems == {}
    page = words_of((week.out / "class.html").read_text(encoding="utf-8"))
    assert "q-not-divided 15" in page and "direction-reversed 15" in page
    assert "03-the-critical-difference" in page


def test_the_gradebook_has_everyone_and_keeps_text_as_text(week):
    week.hand_in("a.json", saved_work(week.codes[0], only=STEPS[:3]))
    week.hand_in("b.json", saved_work(week.codes[2]))
    rows = week.graded()
    assert list(rows[0]) == ["id", "name", "score", "out_of", *STEPS]
    assert [(r["id"], r["score"], r["out_of"]) for r in rows[:3]] == [
        ("0042", "3", "11"), ("7", "", "11"), ("s/../3", "11", "11")
    ]  # fmt: skip
    assert len(rows) == len(ROSTER) and rows[2]["name"] == "'" + ROSTER[2][1]
    sheet = openpyxl.load_workbook(week.out / "gradebook.xlsx").active
    assert (sheet["A2"].value, sheet["C2"].value) == ("0042", 3)
    assert (sheet["B4"].value, sheet["B4"].data_type) == (ROSTER[2][1], "s")
    pages = {p.name: p.read_text(encoding="utf-8") for p in (week.out / "feedback").iterdir()}
    assert len(pages) == len(ROSTER) and "s-3-HYPERLINK-x-b-Three-b.html" in pages
    for page in (*pages.values(), (week.out / "class.html").read_text(encoding="utf-8")):
        assert "<b>Three" not in page
    for page in pages.values():
        assert sum(code in page for code in week.codes) == 1
        assert sum(name in words_of(page) for _, name in ROSTER) == 1
    assert "The working" in pages["0042-Student-One.html"]
    assert "The working" not in pages["7-Étudiante-Deux.html"]


def test_points_and_hint_costs_can_be_changed_and_survive_a_latecomer(week):
    hints = {"ranks": 1, "chi2": 2, "q": 3, "cd": 4}
    week.hand_in("a.json", saved_work(week.codes[0], hints=hints))
    assert week.scores()[0] == "9.25"
    week.change(points={"chi2": 4, "cd": 2.5}, hint_costs={"formula": 0.5, "answer": 0})
    hand_out(week.folder, "--mix", "--force", roster=[("9", "Student Late"), *ROSTER])
    assert list(week.graded()[1].values())[2:] == ["4.5", "6.5", "2", "2.5"]


@pytest.mark.parametrize(
    ("parts", "cause"),
    [
        ({"points": {"chi": 1}}, "not 'chi'"),
        ({"points": {"cd": -1}}, "from 0 to 1000"),
        ({"points": {"cd": "2"}}, "must be a number"),
        ({"hint_costs": {"nudge": 2}}, "from 0 to 1"),
        ({"version": 2}, "newer cdtutor"),
        ({"students": [{"id": "1", "name": "", "sheet": "week3"}]}, "not a sheet's code"),
    ],
)
def test_a_slip_in_the_assignment_is_named(week, capsys, parts, cause):
    week.change(**parts)
    assert week.grade() == 1
    assert cause in capsys.readouterr().err


def test_neither_the_table_nor_the_marks_in_a_file_are_trusted(week):
    easier = ct.exercise("easier", n=13, k=6)
    steps = ["chi2", "df", "cd"]
    week.hand_in(
        "a.json", saved_work("", table=easier, only=steps, sheet=week.codes[0], checked=steps)
    )
    assert week.scores()[0] == "0"
    assert week.problems == {"a.json": "altered"}


def test_every_doubtful_hand_in_is_listed_and_none_scores_zero(week):
    codes = week.codes
    last_week = hand_out(week.folder / "last", "--datasets", "9", roster=[("x", "y")])[0]["sheet"]
    expected = {
        "good.json": (saved_work(codes[0], "One, Student"), None),
        "worse.json": (saved_work(codes[0], "0042", "q"), "duplicate"),
        "cut.json": (saved_work(codes[1])[:200], "damaged"),
        "neighbour.json": (saved_work(codes[3], "etudiante deux"), "wrong sheet"),
        "Student Five_17_assignsubmission_file_/a.json": (saved_work(codes[3]), "wrong sheet"),
        "old.json": (saved_work(last_week, "Student O'Six"), "wrong sheet"),
        "stranger.json": (saved_work(last_week, "Nobody"), "unknown"),
        "blank.json": (saved_work(codes[2], only=[]), "empty"),
        "odd.json": (saved_work(codes[5], answers={"ranks.99.0": "1"}), "damaged"),
        "photo.pdf": ("%PDF", "not read"),
        "empty.ipynb": ('{"cells": []}', "damaged"),
        "cut.zip": (zipped({"a.json": "{}"})[:40], "damaged"),
    }
    for name, (content, _) in expected.items():
        week.hand_in(name, content)
    week.hand_in(".DS_Store", "litter")
    assert week.scores() == ["11", "", "", "", "", ""]
    assert week.problems == {name: kind for name, (_, kind) in expected.items() if kind}


def test_no_damage_to_a_file_stops_the_rest(week):
    chance, work = random.Random(0), json.loads(saved_work(week.codes[1]))
    oddities = [None, 1e999, -1, True, "", "\ud800", [], [[]], {}, {"cd": None}, {"cd": "\ud800"}]
    for i, (part, oddity) in enumerate((part, one) for part in work for one in oddities):
        week.hand_in(f"{i}.json", json.dumps(work | {part: oddity}))
    for i, oddity in enumerate(oddities):
        kept = {"cdtutor": {"f": {"snapshot": {"work": oddity}}}}
        for j, cells in enumerate(
            (oddity, [{"outputs": oddity}], [{"outputs": [{"metadata": kept}]}])
        ):
            week.hand_in(f"{i}-{j}.ipynb", json.dumps({"cells": cells}))
    for i in range(60):
        content = bytearray(zipped({"a.json": json.dumps(work)}))
        content[chance.choice([-1, 1]) * chance.randrange(75)] = chance.randrange(256)
        week.hand_in(f"{i}.zip", bytes(content))
    week.hand_in("good.json", saved_work(week.codes[0]))
    assert week.scores()[0] == "11"


def test_a_platforms_zip_is_read_with_its_notebooks_and_inner_zips(week):
    def notebook(*works):
        files = ({"cdtutor": {"f": {"snapshot": {"work": json.loads(w)}}}} for w in works)
        outputs = [{"metadata": metadata} for metadata in files]
        return json.dumps({"cells": [{"source": "raise SystemExit", "outputs": outputs}]})

    practice = saved_work("", table=ct.exercise("only practice"))
    files = {
        "onestudent_11_22_work.ipynb": notebook(practice, saved_work(week.codes[0], slip="q")),
        "Deux Étudiante_4_assignsubmission_file_/my.zip": zipped(
            {"a.json": saved_work(week.codes[1]), "__MACOSX/._a.json": "litter"}
        ),
    }
    week.hand_in("all.zip", zipped(files))
    assert week.scores()[:3] == ["10", "11", ""]
    assert week.problems == {}


@pytest.mark.parametrize(
    ("extra", "cause"),
    [
        ({"../a.json": 1}, "climbs"),
        ({"a/..\\..\\a.json": 1}, "climbs"),
        ({"/a.json": 1}, "climbs"),
        ({"a.json": 51_000_000}, "more than the limit"),
        ({"a.json": 30_000_000, "b.json": 30_000_000}, "past the limit"),
    ],
)
def test_a_zip_that_climbs_or_swells_is_refused_whole(week, capsys, extra, cause):
    files = {name: bytes(size) for name, size in extra.items()}
    week.hand_in("all.zip", zipped({"good.json": saved_work(week.codes[0]), **files}))
    assert week.grade() == 1
    assert cause in capsys.readouterr().err
    assert not week.out.exists()


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_typed_answers_from_a_form(week, suffix):
    week.change(points={"chi2": 1, "q": 1, "cd": 1, "groups": 1})

    def row(i, sheet, name="", slip="", **changes):
        answers = worked(ct.exercise(week.codes[i]), slip) | changes
        return ["today", name, sheet, *(answers[key] for key in ("chi2", "q", "cd", "groups"))]

    rows = [
        ["Timestamp", "Name", "Sheet", "Chi2", "q", "CD", "groups"],
        row(0, week.codes[0].lower().replace("-", " ")),
        row(1, week.codes[1], slip="q"),
        row(2, week.codes[2], groups="no idea"),
        row(3, week.codes[3][:-1], "学生 四"),
        row(4, week.codes[4][:-1]),
    ]
    if suffix == ".csv":
        write_csv(week.inbox / "form.csv", rows)
    else:
        book = openpyxl.Workbook()
        for cells in rows:
            book.active.append(cells)
        book.save(week.inbox / "form.xlsx")
    assert week.scores() == ["4", "3", "3", "4", "", ""]
    assert week.problems == {
        f"form{suffix}": "to look at",
        f"form{suffix}, row 4": "to look at",
        f"form{suffix}, row 5": "to look at",
        f"form{suffix}, row 6": "unknown",
    }
    assert "no idea" in (week.out / "class.html").read_text(encoding="utf-8")


def test_a_decision_in_full_width_letters_is_read():
    assert ct.check(ct.exercise(7), reject="Ｒｅｊｅｃｔ").correct


def test_grading_again_gives_the_same_and_needs_force(week, capsys):
    week.out = week.inbox / "marks"
    week.hand_in("a.json", saved_work(week.codes[0], slip="q"))

    def written():
        return {p: p.read_bytes() for p in week.out.rglob("*.*") if p.suffix != ".xlsx"}

    assert week.grade() == 0
    first = written()
    assert week.grade("--force") == 0 and written() == first
    week.hand_in("b.json", saved_work(week.codes[1]))
    assert week.grade() == 1 and written() == first
    assert "--force" in capsys.readouterr().err


def test_rank_sums_and_the_instructors_own_table_are_graded(tmp_path):
    rows = [("judge", "Red", "White", "Rose")]
    rows += [(f"J{c}", *row) for c, row in zip("abcdefgh", ct.exercise(1, k=3).rows, strict=True)]
    flags = ["--table", write_csv(tmp_path / "wines.csv", rows), "--notation", "sums"]
    week = Week(tmp_path, *flags, "--nouns", "judge", "wine")
    table = ct.exercise(week.codes[1], table=tmp_path / "table.csv")
    steps = [step for step in STEPS if step != "avg_ranks"]
    week.hand_in("a.json", saved_work("", table=table, only=steps))
    assert [week.graded()[1][part] for part in ("score", "out_of")] == ["10", "10"]
    assert week.problems == {}


def test_every_mistake_is_treated_in_a_notebook_that_exists():
    notebooks = [path.name for path in (Path(__file__).parents[2] / "notebooks").glob("*.ipynb")]
    for question in QUESTIONS.values():
        for mistake in question.mistakes:
            assert any(name in remedy(mistake.id) for name in notebooks)


def test_scripts_can_ask_about_the_whole():
    table = ct.exercise(7)
    answers = worked(table)
    some = ct.check(table, **{key: answers[key] for key in ("chi2", "df", "q")})
    assert some.correct and not some.complete
    assert some.unanswered == [s for s in STEPS if s not in ("chi2", "df", "q", "w")]
    assert ct.check(table, **answers).complete
    assert not ct.check(table, **worked(table, "q")).complete
