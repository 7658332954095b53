import csv
import statistics

import numpy as np
import pandas as pd
import polars as pl
import pytest
from markdown_it import MarkdownIt

import cdtutor as ct
from tests.draw.gallery import GALLERY, MARKUP, scores
from tests.draw.pdflatex import compiled, needs_latex

RUNS = ct.Table(
    [
        [0.912, 0.85, 0.70], [0.932, 0.87, None], [0.922, 0.89, 0.74],
        [0.611, 0.66, 0.51], [0.631, 0.68, 0.52], [0.621, 0.70, 0.56],
    ],
    ["Ours", "SVM", "k-NN"],
    ["iris"] * 3 + ["wine"] * 3,
    measure="Accuracy",
)  # fmt: skip


def written(comparison, tmp_path, suffix=".md", **options):
    return comparison.save_table(tmp_path / f"t{suffix}", **options).read_text(encoding="utf-8-sig")


def test_means_spreads_bold_failures_ranks_and_wins(tmp_path):
    text = written(ct.compare(RUNS, lower_better=False, missing="worst"), tmp_path)
    assert f"{statistics.stdev([0.51, 0.52, 0.56]):.3f}" == "0.026"
    assert text.splitlines()[2:6] == [
        "| iris | **0.922** ± 0.010 | 0.870 ± 0.020 | failed |",
        "| wine | 0.621 ± 0.010 | **0.680** ± 0.020 | 0.530 ± 0.026 |",
        "| Average rank | **1.50** | **1.50** | 3.00 |",
        "| Wins | **1** | **1** | 0 |",
    ]
    assert "over 3 runs" in text and "Failed: at least one run" in text


def test_a_mean_of_survivors_is_marked_and_the_direction_is_followed(tmp_path):
    c = ct.compare(RUNS, lower_better=True, missing="average")
    text = written(c, tmp_path, decimals=2)
    assert "| **0.72** ± 0.03† |" in text and "† Some runs failed" in text


@pytest.mark.parametrize("notation", ["averages", "sums"])
def test_short_scores_stay_as_given_and_ties_are_all_bold(notation, tmp_path):
    text = written(ct.compare(ct.example("demsar2006"), notation=notation), tmp_path)
    assert "| primary tumor | 0.940 | 0.962 | **0.965** | 0.962 |" in text
    assert text.count("**1.000**") == 4


def test_without_a_direction_nothing_is_called_best(tmp_path):
    for suffix in (".md", ".csv"):
        text = written(ct.compare(scores(5, 3)), tmp_path, suffix).lower()
        assert "highest" in text and "best" not in text and "better" not in text


def test_each_row_gets_digits_that_suit_it_and_that_tell_its_best_apart(tmp_path):
    rows = [
        [12345.678, 23456.789],
        [0.0123456, 0.0234567],
        [1.23456e-9, 45.678],
        [0.50001, 0.50004],
    ]
    lines = written(ct.compare(rows, lower_better=True), tmp_path).splitlines()
    assert lines[2:6] == [
        "| 1 | **12346** | 23457 |",
        "| 2 | **0.0123** | 0.0235 |",
        "| 3 | **1.23×10⁻⁹** | 45.7 |",
        "| 4 | **0.50001** | 0.50004 |",
    ]


def test_names_stay_text(tmp_path):
    c = ct.compare(ct.Table(-np.abs(scores(4, 4)), MARKUP, MARKUP))
    assert "<i>" not in written(c, tmp_path, ".html")
    rendered = MarkdownIt().enable("table").render(written(c, tmp_path))
    assert rendered.count("<td") == 30 and "<a " not in rendered and "<i>" not in rendered
    header, *rows = csv.reader(written(c, tmp_path, ".csv").splitlines())
    assert header[2] == rows[1][0] == "'=SUM(A1)"
    assert float(rows[0][1]) == pytest.approx(c.table.values[0, 0], abs=0.001)


@needs_latex
def test_the_latex_compiles_alone_and_fits_the_page(tmp_path):
    names = [*MARKUP, *(f"Method {m}" for m in range(11))]
    table = ct.Table(scores(180, 15) / 7, names, [f"[data_{i // 3}]" for i in range(180)])
    text, log = compiled(written(ct.compare(table), tmp_path, ".tex"), tmp_path)
    assert "Overfull" not in log and text.count("±") == 60 * 15 + 1
    assert all(name.replace(" ", "") in text.replace(" ", "") for name in names)


@needs_latex
def test_a_paper_can_input_the_latex(tmp_path):
    source = written(ct.compare(RUNS, missing="average"), tmp_path, ".tex")
    body = r"\begin{table}\caption{Ours}\input{t}\end{table}The end."
    paper = (
        rf"\documentclass{{article}}\usepackage{{booktabs}}\begin{{document}}{body}\end{{document}}"
    )
    text, log = compiled(paper, tmp_path)
    assert r"\textbf{0.922}" in source and "The end." in text and "Overfull" not in log


def test_refusals_leave_no_file(tmp_path):
    for name, file, options in [
        ("averages", "t.md", {}),
        ("twenty", "t.pdf", {}),
        ("twenty", "t.md", {"decimals": -1}),
    ]:
        with pytest.raises(ct.InputError):
            GALLERY[name]().save_table(tmp_path / file, **options)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame])
def test_pairs_make_a_tidy_frame(frame):
    table = frame(GALLERY["twenty"]().pairs)
    assert not [column for column in table.columns if column.startswith("_")]
    columns = [table[name][0] for name in ("a", "b", "ahead", "wins", "ties", "losses")]
    assert columns == ["A", "B", "A", 15, 0, 5]
    assert len(frame(GALLERY["averages"]().pairs)) == 6


def test_a_median_over_fewer_datasets_says_so():
    c = ct.compare([[0.9, 0.5], [0.8, None], [0.7, 0.1]], missing="worst")
    assert (c.pairs[0].wins, c.pairs[0].median_of) == (3, 2)
    assert "0.5 (over 2 of 3)" in repr(c.pairs)


@pytest.mark.parametrize(
    ("options", "conventions"),
    [
        ({}, ["Studentized range", "no correction for ties", "two-sided", "3 each"]),
        ({"test": "wilcoxon"}, ["Zero differences were dropped", "continuity", "3 pairs"]),
        ({"test": "sign", "correction": "none"}, ["were dropped", "binomial", "the full α"]),
    ],
)
def test_the_methods_paragraph_names_the_conventions(options, conventions):
    table = ct.Table(scores(180, 3), datasets=[f"set {i // 3}" for i in range(180)])
    paragraph = ct.compare(table, **options).methods_section
    assert [words for words in conventions if words not in paragraph] == []


def test_the_csv_reopens_the_same_way_up(tmp_path):
    c = ct.compare(scores(8, 3), lower_better=True)
    c.save_table(tmp_path / "table.csv")
    table = ct.read_table(tmp_path / "table.csv", skip_rows=[10, 11])  # Its footer
    assert ct.compare(table).avg_ranks == c.avg_ranks
