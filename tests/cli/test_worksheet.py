import re
import shutil
import subprocess
from urllib.parse import unquote

import numpy as np
import openpyxl
import pytest

import cdtutor as ct
from cdtutor.cli import main
from tests.classroom.students import ROSTER, hand_out, read_csv, words_of, worked, write_csv

SITE = ["--site", "https://example.org/cd"]
CLASS = [(str(i), f"Student N{i}") for i in range(40)]
WINES = [
    ("judge", "Red", "White", "Rose"),
    *((f"J{c}", 7, i % 5, i + 2.5) for i, c in enumerate("abcdef")),
]


def write(folder, *arguments):
    who = [] if "--roster" in arguments else ["--count", "3"]
    return main(["worksheet", "--seed", "week3", *who, "--out", str(folder), *arguments])


def pdflatex(folder, name):
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", name]
    return subprocess.run(command, cwd=folder, capture_output=True, check=True).stdout


def sections(path):
    found = re.findall("<section>(.*?)</section>", path.read_text(encoding="utf-8"), re.DOTALL)
    return list(map(words_of, found))


def test_each_code_opens_the_table_that_is_printed_with_it(tmp_path):
    rows = hand_out(tmp_path, "--ties", "--outcome", "overlap", "--working", *SITE)
    key = words_of((tmp_path / "keys.html").read_text(encoding="utf-8"))
    for (_, name), row, sheet in zip(ROSTER, rows, sections(tmp_path / "sheets.html"), strict=True):
        table = ct.exercise(row["sheet"])
        comparison = ct.compare(table)
        printed = re.findall(r"\d ((?:[\d.]+ ){4})_", sheet)
        assert tuple(tuple(map(float, line.split())) for line in printed) == table.rows
        assert row["link"] == f"https://example.org/cd/#sheet={row['sheet']}"
        assert row["link"] in sheet and name in sheet
        assert all(step.result in key for step in comparison.steps)
        assert "overlap" not in sheet and f"{comparison.cd:.3f}" not in sheet


def test_a_mix_varies_everything_at_like_size_and_a_latecomer_changes_nothing(tmp_path):
    rows = hand_out(tmp_path / "a", "--mix", roster=CLASS)
    later = hand_out(tmp_path / "b", "--mix", roster=[("late", "Student Late"), *CLASS[::-1]])
    assert later[:0:-1] == rows
    tables = [ct.exercise(row["sheet"]) for row in rows]
    answers = list(map(worked, tables))
    assert all(28 <= table.values.size <= 36 for table in tables)
    assert {table.reading for table in tables} == {"higher", "lower"}
    assert len({a["df"] for a in answers}) == 3 and len({a["cd"] for a in answers}) > 5
    assert 10 <= sum(a["reject"] == "Reject" for a in answers) <= 30
    assert 10 <= sum(bool(np.any(np.array(a["ranks"]) % 1)) for a in answers) <= 30


def test_a_mix_keeps_what_is_fixed(tmp_path):
    for row in hand_out(tmp_path, "--mix", "--methods", "6", "--higher-better", "--no-ties"):
        table = ct.exercise(row["sheet"])
        assert table.reading == "higher" and {len(set(scores)) for scores in table.rows} == {6}


def test_the_keys_line_holds_what_honest_rounding_gives(tmp_path):
    rows = hand_out(tmp_path, "--mix", roster=CLASS)
    html = (tmp_path / "keys.html").read_text(encoding="utf-8")
    for row, line in zip(rows, re.findall("<tr>(.*?)</tr>", html)[1:], strict=False):
        code, chi2, df, reject, cd, pairs, _ = re.findall("<td>(.*?)</td>", line)
        answers = worked(ct.exercise(code))
        n, k = np.shape(answers["ranks"])
        squares = (np.mean(answers["ranks"], axis=0).round(2) ** 2).round(2)
        rough = 12 * n / (k * (k + 1)) * (squares.sum() - k * (k + 1) ** 2 / 4)
        for written, values in ((chi2, [rough, answers["chi2"]]), (cd, [answers["cd"]])):
            ends = [float(end) for end in written.split(" or ")[0].split("–")]
            assert all(ends[0] - 1e-9 <= float(value) <= ends[-1] + 1e-9 for value in values)
            assert ends[-1] - ends[0] < (3 if written is chi2 else 0.1)
        assert (code, df, reject == "yes") == (
            row["sheet"],
            answers["df"],
            answers["reject"] == "Reject",
        )
        assert pairs == (", ".join(map("".join, answers["significant"])) or "none")


def test_the_instructors_own_table_opens_only_as_itself(tmp_path):
    flags = ["--table", write_csv(tmp_path / "wines.csv", WINES), "--lower-better", *SITE]
    rows = hand_out(tmp_path, *flags, "--nouns", "judge", "wine")
    code, linked = rows[0]["sheet"], unquote(rows[0]["link"].partition("#sheet=")[2])
    assert len({row["sheet"] for row in rows}) == len(rows)
    for table in (ct.exercise(linked), ct.exercise(code, table=tmp_path / "wines.csv")):
        assert (table.rows, table.reading) == (tuple(row[1:] for row in WINES[1:]), "lower")
        assert "wine" in str(ct.compare(table).steps)
    with pytest.raises(ct.InputError, match="instructor's own table"):
        ct.exercise(code)
    with pytest.raises(ct.InputError, match="not the table"):
        ct.exercise(code, table=[row[1:] for row in WINES[2:]])
    with pytest.raises(ct.InputError, match="cut short"):
        ct.exercise(linked[:-9])
    assert write(tmp_path / "mixed", *flags, "--mix") == 1


@pytest.mark.parametrize(
    "content",
    [
        "id,name\n0042,Zoë Student\n".encode("utf-8-sig"),
        "Class list\r\n\r\nName;Email;Student ID\r\nZoë  Student;z@example.org;0042\r\n;;".encode(
            "cp1252"
        ),
        "First name\tSurname\tID number\nZoë\tStudent\t0042".encode("utf-16"),
        None,
    ],
)
def test_a_roster_is_read_as_people_save_it(tmp_path, content):
    if content:
        (tmp_path / "roster").write_bytes(content)
    else:
        book = openpyxl.Workbook()
        for row in (("id", "name"), (42, "Zoë Student")):
            book.active.append(row)
        book.active["A2"].number_format = "0000"
        book.save(tmp_path / "roster")
    assert write(tmp_path, "--roster", str(tmp_path / "roster")) == 0
    assert [(r["id"], r["name"]) for r in read_csv(tmp_path / "sheets.csv")] == [
        ("0042", "Zoë Student")
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("id,name\n1,A\n1,B", "Row 2 and row 3 have the same id"),
        ("id,name\n,A", "Row 2 has no id"),
        ("id,name\n1,One, Student", "row 2. It has more cells"),
        ("1,A\n2,B", 'headed "id"'),
        ("id,name\n" + "\n".join(f"{i},A" for i in range(2001)), "1 to 2,000"),
    ],
    ids=range(5),
)
def test_a_fault_in_the_roster_is_named(tmp_path, capsys, text, cause):
    (tmp_path / "roster.csv").write_text(text)
    assert write(tmp_path / "new", "--roster", str(tmp_path / "roster.csv")) == 1
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize("name", ["sheets.html", "keys.html", "sheets.csv", "assignment.json"])
def test_nothing_is_overwritten_unless_forced(tmp_path, capsys, name):
    (tmp_path / name).write_text("mine")
    assert write(tmp_path) == 1
    assert "--force" in capsys.readouterr().err
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [(name, "mine")]
    assert write(tmp_path, "--force") == 0
    assert "CDT1" in (tmp_path / name).read_text(encoding="utf-8")


def test_not_even_force_overwrites_an_input(tmp_path, capsys):
    assert write(tmp_path, "--table", write_csv(tmp_path / "table.csv", WINES), "--force") == 1
    assert "is an input" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--count", "0"], "from 1 to 2,000"),
        (["--methods", "9"], "from 3 to 6"),
        (["--seed", "a  b"], "stray spaces"),
        (["--title", " "], "--title must be"),
        (["--site", "example"], "site's address"),
    ],
)
def test_bad_arguments_write_nothing(tmp_path, capsys, arguments, cause):
    assert write(tmp_path / "new", *arguments) == 1
    assert cause in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="No pdflatex.")
def test_the_largest_tables_fit_across_the_page(tmp_path):
    size = ["--methods", "6", "--datasets", "30", "--outcome", "copies", "--count", "10"]
    assert write(tmp_path, "--format", "tex", *size) == 0
    assert b"Overfull \\hbox" not in pdflatex(tmp_path, "sheets")


def test_a_title_and_names_stay_text(tmp_path):
    hand_out(tmp_path, "--title", "<i>Week</i>")
    for name in ("sheets", "keys"):
        assert not re.search("<[ib]>", (tmp_path / f"{name}.html").read_text(encoding="utf-8"))


def test_letters_that_pdflatex_lacks_are_mentioned(tmp_path, capsys):
    hand_out(tmp_path, "--format", "tex")
    assert "LuaLaTeX" in capsys.readouterr().err


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="No pdflatex.")
@pytest.mark.parametrize("size", [["--mix", "--datasets", "12"], ["--methods", "6"]])
def test_the_latex_compiles_with_a_page_for_each_sheet(tmp_path, size):
    roster = [("1", r"[A] 50% \end"), ("2", "*B_{1}"), ("3", "Zoë & Co")]
    hand_out(tmp_path, "--format", "tex", "--title", r"R&D \end", *size, *SITE, roster=roster)
    sheets, keys = pdflatex(tmp_path, "sheets"), pdflatex(tmp_path, "keys")
    assert b"Overfull" not in sheets + keys
    assert b"(3 pages" in sheets
