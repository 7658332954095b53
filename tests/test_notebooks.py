"""The course: its stored outputs are today's, and its prose agrees with them."""

import html
import re
import shutil
import subprocess
import sys
from math import sqrt
from pathlib import Path

import nbformat
import numpy as np
import pytest
from scipy import stats

import cdtutor as ct
from cdtutor.course.lessons import LESSONS

ROOT = Path(__file__).parents[1]
COURSE = ROOT / "notebooks"
NOTEBOOKS = sorted(COURSE.glob("*.ipynb"))
PAGES = [*NOTEBOOKS, COURSE / "glossary.md", ROOT / "docs/instructors.md"]

each_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)

# A decimal or a percentage, but not the 4.5 in C4.5.
FIGURE = re.compile(r"(?<![\w.])(\d+\.\d+%?|\d+%)")
TWENTY = ct.example("twenty").rows


def cells(path, kind):
    return [cell for cell in nbformat.read(path, as_version=4).cells if cell.cell_type == kind]


def prose(path):
    if path.suffix == ".md":
        return path.read_text(encoding="utf-8")
    return "\n\n".join(cell.source for cell in cells(path, "markdown"))


def code_and_outputs(path):
    texts = []
    for cell in cells(path, "code"):
        texts.append(cell.source)
        for output in cell.outputs:
            data = output.get("data", {})
            markup = data.get("text/html", "") + data.get("image/svg+xml", "")
            visible = re.sub(r"<style.*?</style>|<[^>]*>", " ", markup, flags=re.DOTALL)
            texts += [output.get("text", ""), data.get("text/plain", ""), html.unescape(visible)]
    return "\n".join(texts)


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@each_notebook
def test_runs_under_strict_nbval_and_changes_no_file(path, tmp_path):
    import matplotlib.font_manager  # noqa: F401  Building the font list would print in a cell.

    folder = shutil.copytree(COURSE, tmp_path / "course")
    before = files_in(folder)
    nbval = ["--nbval", "--nbval-current-env", "-q", "-p", "no:cacheprovider", "--color=no"]
    run = subprocess.run(
        [sys.executable, "-m", "pytest", *nbval, path.name],
        cwd=folder,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    advice = "If the change is meant, run tools/refresh_notebooks.py."
    assert run.returncode == 0, f"{run.stdout[-6000:]}\n{advice}"
    assert f"{len(cells(path, 'code'))} passed" in run.stdout
    after = files_in(folder)
    assert before.items() <= after.items()
    assert bool(after.keys() - before.keys()) == path.name.startswith("08")


def test_saving_cell_leaves_earlier_work_alone(tmp_path, monkeypatch):
    (saving,) = (c.source for c in cells(NOTEBOOKS[8], "code") if ".save(" in c.source)
    monkeypatch.chdir(tmp_path)
    Path("paper-1").mkdir()
    Path("paper-1/cd.svg").write_text("mine")
    exec(saving, {"Path": Path, "result": ct.compare(TWENTY)})
    assert files_in(Path("paper-1")) == {Path("paper-1/cd.svg"): b"mine"}
    assert Path("paper-2/cd.svg").read_bytes().startswith(b"<svg")


@each_notebook
def test_is_small_and_reads_without_a_kernel(path):
    assert path.stat().st_size < 300_000
    code = cells(path, "code")
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    for cell in code:
        assert "NBVAL" not in cell.source and not cell.metadata.get("tags")
        if re.search(r"ct\.(Tutor|Lesson|Practice)\(", cell.source):
            assert set(cell.outputs[-1].data) == {"text/plain", "text/html"}
    assert not re.search(r"np\.(float|int|str_|True|False)|array\(|0x\w{6}", code_and_outputs(path))


@pytest.mark.parametrize("name", LESSONS)
def test_each_lesson_is_used_and_its_stored_form_keeps_the_answer_back(name):
    (text,) = (t for t in map(code_and_outputs, NOTEBOOKS) if f'ct.Lesson("{name}")' in t)
    lesson = LESSONS[name]()
    assert lesson.question in text
    assert lesson.takeaway not in text
    assert not any(choice.response in text for choice in lesson.predictions())


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_to_files_that_the_reader_has(page):
    home = COURSE if page.parent == COURSE else ROOT
    links = re.findall(r"\]\(([^)#]+)", prose(page))
    assert links
    for link in links:
        target = (page.parent / link).resolve()
        assert target.is_file() and target.is_relative_to(home.resolve()), link


@pytest.mark.parametrize("number", range(1, 11))
def test_has_an_aim_a_time_predictions_and_questions(number):
    path, text = NOTEBOOKS[number], prose(NOTEBOOKS[number])
    title, minutes = re.match(
        r"# \d+\. (.+)\n\n\*\*You will learn.+About (\d+) minutes", text
    ).groups()
    assert re.search(rf"\]\({path.name}\) \|.+\| {minutes} \|", prose(NOTEBOOKS[0]))
    assert f"| {number} {title} | {minutes} |" in prose(PAGES[-1])
    assert f"Next: [{number}. {title}]({path.name})" in prose(NOTEBOOKS[number - 1])
    assert "**Predict" in text
    questions = re.split(r"\*\*\d\.\*\*", text.split("## Questions")[1])[1:]
    assert len(questions) == 3
    for question in questions:
        assert question.count("<details>") == 3
        assert (question.count("**Yes.** "), question.count("**No.** ")) == (1, 2)


@each_notebook
def test_an_answer_is_folded_away_until_the_cell_is_run(path):
    # The learner's copy has no outputs, so what follows a cell is a few lines from the prediction.
    lays_out_a_task = ("Now write", "When you have it", "Read it in")
    asked = False
    for cell in nbformat.read(path, as_version=4).cells:
        if cell.cell_type == "markdown":
            if asked:
                assert cell.source.startswith(("<details>", *lays_out_a_task)), cell.source[:60]
            asked = "**Predict" in cell.source and path != NOTEBOOKS[0]


def q(k, alpha=0.05):
    return stats.studentized_range.isf(alpha, k, np.inf) / sqrt(2)


def cd(n, k, alpha=0.05):
    return q(k, alpha) * sqrt(k * (k + 1) / (6 * n))


def chi2(averages, n):
    k = len(averages)
    return 12 * n / (k * (k + 1)) * sum((rank - (k + 1) / 2) ** 2 for rank in averages)


def fresh_exercise():
    return ct.exercise("course/2", ties=True, lower_better=True, outcome="overlap")


def worked_by_hand():
    scores = fresh_exercise().values
    totals = stats.rankdata(scores, axis=1).sum(axis=0)
    return [
        *totals,
        *totals / 8,
        chi2(totals / 8, 8),
        stats.friedmanchisquare(*scores.T).statistic,
        cd(8, 4),
        (totals[2] - totals[1]) / 8,
        sum(rank**2 for rank in (1.25, 2, 2.75, 4)),
        sum(rank**2 for rank in (1.4, 2.1, 2.5)),
        chi2([1.4, 2.1, 2.5], 10),
        cd(10, 3),
        2.5 - 1.4,
        cd(20, 4),
        q(2),
    ]


# Figures that a notebook quotes but does not print, worked out here without cdtutor.
WORKED = {
    "00": lambda: [cd(20, 4, alpha=0.01)],
    "01": lambda: [1.4 + 2.1 + 2.6 + 3.1, *stats.rankdata([12, 9, 12, 15])],
    "02": lambda: stats.chi2.isf(0.05, [4, 29]),
    "03": lambda: [3.4 - 1.5, 2.9 - 1.5, 3.4 - 2.2],
    "04": lambda: [1.2 * cd(135, 4) / cd(15, 4), 1.2 * cd(60, 4) / cd(15, 4), 1 - 1 / sqrt(2)],
    "05": worked_by_hand,
    "06": lambda: [
        stats.studentized_range.sf(sqrt(2) / sqrt(4 * 5 / (6 * 8)), 4, np.inf),
        sqrt(6 * 7 / (5 * 6)) - 1,
    ],
    "07": lambda: [1 - 0.95**45],
}

# Figures that the prose itself sets, in a question, an instruction or a claim to be tested.
GIVEN = {
    "00": "0.01",
    "01": "1.4 2.1 2.6 3.1",
    "02": "0.03 3%",
    "03": "2.2 2.9 3.4 2.43",
    "05": "1.054",
    "06": "0.000001",
    "07": "0.010 0.020 0.300",
}


def rounds_to(value, figure):
    digits = figure.removesuffix("%")
    scaled = value * 100 if figure.endswith("%") else value
    return abs(scaled - float(digits)) <= 0.5001 * 10 ** -len(digits.partition(".")[2])


@each_notebook
def test_every_figure_in_the_prose_is_printed_worked_out_or_given(path):
    number = path.name[:2]
    printed = [
        float(figure.removesuffix("%")) / (100 if figure.endswith("%") else 1)
        for figure in FIGURE.findall(code_and_outputs(path))
    ]
    worked, given = WORKED.get(number, list)(), set(GIVEN.get(number, "").split())
    quoted = set(FIGURE.findall(prose(path)))
    known = [*printed, *worked]
    assert {f for f in quoted - given if not any(rounds_to(v, f) for v in known)} == set()
    assert given <= quoted


def test_what_the_start_page_says_will_happen():
    def bars(rows, **options):
        return ["".join(group) for group in ct.compare(rows, **options).groups]

    d_first = (2, 3, 4, 1)
    assert bars([d_first, *TWENTY[1:]]) == ["AB", "BC"]
    assert bars([d_first, d_first, *TWENTY[2:]]) == ["AB", "BC", "CD"]
    assert bars(TWENTY, alpha=0.01) == ["AB", "BC", "CD"]
    added = [bars([*TWENTY, *[(1, 2, 3, 4)] * 5 * clicks]) for clicks in (1, 2, 3)]
    assert ["AB" in groups for groups in added] == [True, True, False]


def test_the_closer_call_in_the_shuffle_lesson_is_one():
    assert "type 4 3 2 1 beside **datasets ranked**, click **Add** twice" in prose(NOTEBOOKS[2])
    closer = stats.friedmanchisquare(*np.transpose([*TWENTY, *[(4, 3, 2, 1)] * 10]))
    assert closer.statistic == pytest.approx(7) and closer.pvalue > 0.05


def test_the_answers_given_for_the_hand_calculations_are_marked_correct():
    answers = {"rank_totals": [29.5, 12, 23, 15.5], "chi2": 13.76, "cd": 1.658}
    assert ct.check(fresh_exercise(), **answers, significant="AB, AD", groups="BDC, CA").correct
    assert ct.compare(fresh_exercise()).pair("B", "C").record == (7, 0, 1)
    problem = ct.from_average_ranks({"P": 1.4, "Q": 2.1, "R": 2.5}, n=10)
    assert ct.check(problem, chi2=6.2, cd=1.048, significant="PR").correct
    for outcome in ("wide-gap", "copies"):
        assert f'outcome="{outcome}"' in prose(NOTEBOOKS[5])
        assert ct.compare(ct.exercise("mine", outcome=outcome)).n == 8


def test_undoing_the_rounded_tie_changes_no_nemenyi_verdict():
    table = ct.example("demsar2006")
    nudged = table.values.copy()
    nudged[table.datasets.index("voting"), 2] += 0.0001
    for alpha in (0.05, 0.10):
        printed, paper = (ct.compare(data, alpha=alpha).pairs for data in (table, nudged))
        assert [pair.significant for pair in printed] == [pair.significant for pair in paper]


def test_the_command_in_the_last_notebook_repeats_its_analysis(tmp_path):
    """From the folder in which the README's command copied the course."""
    (command,) = re.findall(r"```sh\nuv run --no-dev (.+)\n```", prose(NOTEBOOKS[8]))
    python = [sys.executable, "-X", "utf8", "-m"]
    subprocess.check_output([*python, "cdtutor", "--copy-only"], cwd=tmp_path)
    printed = subprocess.check_output([*python, *command.split()], cwd=tmp_path, encoding="utf-8")
    assert "Boosting and Forest rank better than Ridge and Nearest" in " ".join(printed.split())


@pytest.mark.parametrize("file", sorted(COURSE.glob("data/*")), ids=lambda file: file.name)
def test_made_up_data_says_so(file):
    assert file.read_text(encoding="utf-8").startswith("Made-up ")
