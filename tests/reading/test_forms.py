"""One table, saved in many ways, always reads the same."""

import io
import random

import numpy as np
import openpyxl
import pandas as pd
import polars as pl
import pytest

import cdtutor as ct
from cdtutor.reading.read import read_content

METHODS = ("north", "east", "west")
DATASETS = ("red", "café au lait", "green 2", "blue")
VALUES = [[0.91, 0.83, 0.77], [0.62, 0.74, 0.58], [0.49, 0.31, 0.43], [0.98, 0.99, 0.97]]
FRAME = pd.DataFrame(VALUES, pd.Index(DATASETS, name="dataset"), METHODS)
LONG = FRAME.reset_index().melt("dataset", var_name="method", value_name="accuracy")
CSV = FRAME.to_csv(lineterminator="\n")
HEADER, BODY = CSV.split("\n", 1)


def written(cell, separator=",", corner="dataset", edges=("", "")):
    rows = [
        [corner, *METHODS],
        *([d, *map(cell, r)] for d, r in zip(DATASETS, VALUES, strict=True)),
    ]
    return "".join(edges[0] + separator.join(row) + edges[1] + "\n" for row in rows)


def beside(**columns):
    return FRAME.assign(**columns).to_csv()


def assert_clean(table):
    assert (table.methods, table.datasets) == (METHODS, DATASETS)
    assert table.values.tolist() == VALUES


def tabular(rows):
    return f"\\begin{{tabular}}{{@{{}}lccc}}\n{rows}\n\\end{{tabular}}\n"


TEX = written(str, " & ", edges=("", r" \\"))
MARKDOWN = written(lambda v: f"**{v}** ± 0.01", " | ", edges=("| ", " |")).replace(
    "\n", "\n|:--|--:|--:|--:|\n", 1
)
SAME = {
    "clean": CSV,
    "tabs": written(str, "\t"),
    "decimal commas": written(lambda v: str(v).replace(".", ","), ";"),
    "quoted decimal commas": written(lambda v: f'"{v}"'.replace(".", ",")),
    "aligned": FRAME.to_string(),
    "crlf": CSV.replace("\n", "\r\n"),
    "crlf doubled on Windows": CSV.replace("\n", "\r\r\n"),
    "cr": CSV.replace("\n", "\r"),
    "separator hint": "sep=;\n" + written(str, ";"),
    "title": "Table 2\n\n" + CSV,
    "padded title": "Table 2,,,\n,,,\n" + CSV,
    "title with a comma": "Results, final\n" + CSV,
    "details above": "Export\nAuthor,me\nRows,4\n\n" + CSV,
    "details directly above": "Seed,42\n" + CSV,
    "empty rows": CSV.replace("\n", "\n\n") + ",,,\n",
    "empty columns": written(str, edges=(",", ",,")),
    "footnote": CSV + "\nSource: our runs, March\n",
    "fenced": f"```csv\n{CSV}```\n",
    "capitals": written(str, corner="DATA SET"),
    "unknown corner": written(str, corner="Colour"),
    "empty corner": written(str, corner=""),
    "pandas index": FRAME.reset_index().to_csv(),
    "pandas index twice": FRAME.reset_index().reset_index(names="Unnamed: 0").to_csv(),
    "names last": FRAME.assign(dataset=DATASETS).to_csv(index=False),
    "R": '"north","east","west"\n' + BODY,
    "spreads": written(lambda v: f"{v} ± 0.01"),
    "brackets": written(lambda v: f"{v}(0.01)"),
    "markdown": MARKDOWN,
    "markdown in prose": f"# Results\n\nWe ran 3, then 4, methods.\n\n{MARKDOWN}\nThat is all.\n",
    "latex": "\\begin{tabular}{lccc}\n\\toprule\n"
    + written(lambda v: rf"$\mathbf{{{v}}} \pm 0.1$", " & ", edges=("", r" \\"))
    + "\\end{tabular}\n",
    "units": f"{HEADER}\n,(%),(%),(%)\n{BODY}",
    "no units": f"{HEADER}\n,-,-,-\n{BODY}",
    "colours": written(lambda v: f"\x1b[1m{v}\x1b[0m"),
    "group row": f",Accuracy,,\n{CSV}",
    "families": f",Old,,New\n{CSV}",
    "header repeated": CSV.replace("blue", f"{HEADER}\nblue"),
    "subheadings": CSV.replace("blue", "Large,,,\nblue"),
    "summary rows": CSV + "\n**Mean**,0.75,0.72,0.69\nAvg. rank,1.5,1.8,2.8\nW/T/L,1/0/3,-,2/1/1\n",
    "summary columns": beside(Mean=FRAME.mean(axis=1).round(2), Best="north", Rank=[2, 3, 4, 1]),
    "spread columns": beside(north_std=0.01, east_std=0.02, west_std=0.03),
    "suffixes": FRAME.add_suffix("_mean").join(FRAME.add_suffix("_std") / 9).to_csv(),
    "two levels": pd.concat({"mean": FRAME, "std": FRAME / 9}, axis=1).to_csv(),
    "two levels swapped": pd.concat({"mean": FRAME, "std": FRAME / 9}, axis=1)
    .swaplevel(axis=1)
    .to_csv(),
    "remarks": beside(comment=["", "rerun", "", ""]),
    "methods in rows": FRAME.T.rename_axis("Model").to_csv(),
    "cited": tabular(TEX.replace("north", r"north~\citep[p.~3]{a, b}")),
    "a cell on each line": tabular(written(str, " &\n  ", edges=("", r" \\ % checked"))),
    "on one line": tabular(written(str, " & ", edges=("", r" \\ \hline"))).replace("\n", " "),
    "no last row end": tabular(TEX.removesuffix(" \\\\\n")),
    "settings between rows": tabular(TEX.replace("\n", "\n\\rowcolor{gray}\n\\small\n")),
    "stacked headings": tabular(
        TEX.replace("north", r"\makecell{north\\}").replace(
            "east", r"\begin{tabular}[c]{@{}c@{}}east\\ \end{tabular}"
        )
    ),
    "own macros": tabular(written(lambda v: rf"\best{{{v}}}", " & ", edges=("", r" \\"))),
    "subscripts": tabular(written(lambda v: f"{v}$_{{.02}}$", " & ", edges=("", r" \\"))),
    "polars": str(pl.DataFrame(FRAME.reset_index().to_dict("list"))),
    "R with row numbers": '"dataset" "north" "east" "west"\n'
    + "".join(f'"{i}" "{d}" {a} {b} {c}\n' for i, (d, a, b, c) in enumerate(FRAME.itertuples())),
    "MLflow": LONG.set_axis(["params.dataset", "params.model", "metrics.acc"], axis=1).to_csv(),
    "tally": CSV + "Wins,2,2,0\n",
    "long": LONG.to_csv(index=False),
    "long with a total": LONG.to_csv(index=False) + "Total,,8.62\n",
    "long with index": LONG.to_csv(),
    "long reversed": LONG.iloc[:, ::-1].to_csv(index=False, sep=";", decimal=","),
    "long with extras": LONG.assign(std=0.1, n_samples=150, host="x").to_csv(index=False),
    "long, one heading known": LONG.rename(columns={"method": "way"}).to_csv(index=False),
}


@pytest.mark.parametrize("text", SAME.values(), ids=SAME)
def test_same_as_the_clean_file(text):
    assert_clean(read_content(text.encode(), "results.txt"))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("form", ["clean", "spreads", "decimal commas"])
def test_encodings(form, encoding):
    assert_clean(read_content(SAME[form].encode(encoding), "results.csv"))


@pytest.mark.parametrize("name", ["Δ-net", "μ", "ours ★", "β-VAE", "naïve", "新", "a → b", "x²"])
def test_valid_utf_8_is_never_taken_for_another_encoding(name):
    assert read_content(CSV.replace("west", name).replace("é", "e").encode(), "").methods[2] == name


def test_a_method_may_be_named_after_two_others():
    assert ct.compare(FRAME.rename(columns={"west": "north-east"})).k == 3


def test_percentages_stay_as_they_are_shown():
    table = read_content(written(lambda v: f"{v:.0%}").encode(), "results.csv")
    assert table.rows[0] == (91, 83, 77)


def test_paths_open_files_and_frames(tmp_path):
    path = tmp_path / "results.csv"
    path.write_text(CSV, encoding="utf-8")
    for source in (path, str(path), FRAME, LONG, pl.DataFrame(LONG.to_dict("list"))):
        assert_clean(ct.read_table(source))
        assert_clean(ct.compare(source).table)
    assert_clean(ct.read_table(io.StringIO(CSV)))
    assert_clean(ct.compare(io.BytesIO(CSV.encode())).table)
    assert ct.compare(path, names=["a", "b", "c"]).methods == ["a", "b", "c"]


def test_compare_does_not_rank_a_frames_folds_or_summaries():
    folds = pd.concat([FRAME.assign(fold=1), FRAME.assign(fold=2)])
    assert (ct.compare(folds).n, ct.compare(folds).k) == (4, 3)
    assert_clean(ct.compare(pd.concat([FRAME, FRAME.mean().to_frame("Mean").T])).table)


def test_transposed_on_request():
    assert_clean(ct.read_table(io.StringIO(FRAME.T.to_csv()), transpose=True))
    assert_clean(ct.read_table(io.StringIO("dataset" + FRAME.T.to_csv()), transpose=True))


def test_workbook_with_a_title_a_cover_sheet_and_typed_numbers():
    book = openpyxl.Workbook()
    book.active.append(["Read me"])
    sheet = book.create_sheet("Results")
    for row in [
        ["Title"],
        [],
        [None, "dataset", "A", "B"],
        [None, 7, 1.234, "0,5"],
        [None, 8, 2, 1],
    ]:
        sheet.append(row)
    book.save(content := io.BytesIO())
    table = read_content(content.getvalue(), "results.xlsx")
    assert (table.datasets, table.rows) == (("7", "8"), ((1.234, 0.5), (2, 1)))


@pytest.mark.parametrize(
    ("text", "methods", "datasets"),
    [
        ("1,2,3\n2,1,3\n", "ABC", None),
        ("A,B,C\n1,2,3\n2,1,3\n", "ABC", None),
        ("A B C\n1 2 3\n2 1 3\n", "ABC", None),
        ("Data set A B C\nx 1 2 3\ny 2 1 3\n", "ABC", ("x", "y")),
        ("task A [3] B C\nx 1 2 3\ny 2 1 3\n", ("A[3]", "B", "C"), ("x", "y")),
        (
            "  data      A     B     C\n  <chr> <int> <int> <int>\n"
            "1 x         1     2     3\n2 y         2     1     3\n",
            "ABC",
            ("x", "y"),
        ),
        ("# A B C\n1 2 3\n2 1 3\n", "ABC", None),
        (",A,B,C\n0,1,2,3\n0,2,1,3\n", "ABC", None),
        (",0,1,2\n0,1,2,3\n1,2,1,3\n", "012", None),
        ("dataset,1,3,5\n10,1,2,3\n20,2,1,3\n", "135", ("10", "20")),
        ("dataset,1,3,5\nx,1,2,3\ndataset,1,3,5\ny,2,1,3\n", "135", ("x", "y")),
        ("LR,SD,Model\n1,2,3\n2,1,3\n", ("LR", "SD", "Model"), None),
        ("function,A,B,C\nF1,1,2,3\nF2,2,1,3\n", "ABC", ("F1", "F2")),
        ("dataset,A,B,C\nmedia,1,2,3\ny,2,1,3\n", "ABC", ("media", "y")),
        ("fold,A,B,C\n0,1,2,3\n1,2,1,3\n", "ABC", ("fold 0", "fold 1")),
        ("dataset,None,N,D\nNA,1,2,3\ny,2,1,3\n", ("None", "N", "D"), ("NA", "y")),
    ],
)
def test_with_and_without_names(text, methods, datasets):
    table = ct.read_table(io.StringIO(text))
    assert (table.methods, table.rows) == (tuple(methods), ((1, 2, 3), (2, 1, 3)))
    assert (table.datasets if table.has_dataset_names else None) == datasets


@pytest.mark.parametrize(
    ("form", "named"),
    [
        ("summary rows", "'Mean' and 'Avg. rank'"),
        ("summary rows", "W/T/L"),
        ("summary columns", "'Mean' and 'Rank'"),
        ("remarks", "'comment'"),
        ("subheadings", "'Large'"),
        ("methods in rows", "'Model'"),
    ],
)
def test_what_is_left_out_is_noted(form, named):
    assert any(named in note.text for note in ct.compare(io.StringIO(SAME[form])).notes)


@pytest.mark.parametrize("row", ["x,-,-,-", "x,OOM,n/a,", "x,,0.5,0.6"])
@pytest.mark.parametrize("place", ["red", "blue"])
def test_failed_runs_are_missing_not_lost(row, place):
    with pytest.raises(ct.InputError, match="missing: dataset 'x', method 'north'"):
        ct.compare(io.StringIO(CSV.replace(place, f"{row}\n{place}")))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("form", ["long", "wide", "methods in rows", "folds in columns"])
def test_folds_are_averaged_as_pandas_does(form, seed):
    rng = random.Random(seed)
    cells = [(d, m, f, rng.random()) for d in DATASETS for m in METHODS for f in range(3)]
    runs = pd.DataFrame(cells, columns=["dataset", "method", "fold", "auc"]).sample(
        35, random_state=seed
    )
    spread = {"wide": "method", "methods in rows": "dataset", "folds in columns": "fold"}.get(form)
    saved = runs.set_index(["dataset", "method", "fold"])
    if spread:
        saved = saved["auc"].unstack(spread).add_prefix("fold" if spread == "fold" else "")
    comparison = ct.compare(io.StringIO(saved.to_csv()), missing="average" if spread else "refuse")
    ranks = runs.pivot_table("auc", "dataset", "method").rank(axis=1, ascending=False)
    assert comparison.avg_ranks == pytest.approx(ranks.mean().to_dict())
    assert {"merged", "failed-runs" if spread else "absent-runs"} <= {
        note.kind for note in comparison.notes
    }


@pytest.mark.parametrize("header", ["dataset,method,accuracy", "u,v,w"])
@pytest.mark.parametrize("score", ["", "NaN", "OOM"])
def test_a_failed_first_run_is_not_taken_for_a_header(header, score):
    text = f"{header}\nx,A,{score}\nx,B,{score}\ny,A,3\ny,B,4\n"
    table = ct.read_table(io.StringIO(text), method=header.split(",")[1])
    assert np.array_equal(table.values, [[np.nan, np.nan], [3, 4]], equal_nan=True)


@pytest.mark.parametrize("scores", ["0.9 NaN", "- -"])
def test_a_failed_first_row_between_spaces_is_not_taken_for_a_header(scores):
    table = ct.read_table(io.StringIO(f"model x y\nSVM {scores}\nRF 0.8 0.7\nkNN 0.6 0.5\n"))
    assert (table.methods, table.datasets) == (("SVM", "RF", "kNN"), ("x", "y"))
    assert np.isnan(table.values[1, 0])


def test_seeds_that_differ_between_methods_leave_no_gaps():
    runs = pd.concat([LONG, LONG]).assign(seed=range(24))
    assert not np.isnan(ct.read_table(runs).values).any()


def test_merged_cells_name_the_rows_beneath():
    table = ct.read_table(io.StringIO("dataset,fold,A,B\nx,1,5,6\n,2,7,8\n,mean,6,7\ny,1,3,4\n"))
    assert (table.datasets, table.rows) == (("x", "x", "y"), ((5, 6), (7, 8), (3, 4)))


def test_ranks_stay_ranks_when_methods_are_chosen():
    text = "A,B,C,D\n" + "1,2,3,4\n2,1,3,4\n" * 2 + "1,3,2,4\n"
    table = ct.read_table(io.StringIO(text), methods=["D", "a"])
    assert ct.compare(table).avg_ranks == {"D": 2, "A": 1}


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1251", ("Лес", "Бустинг", "SVM")),
        ("cp1251", ("Лес", "kNN", "SVM")),
        ("cp1252", ("Método", "Árbol", "Größe")),
        ("gb18030", ("随机森林", "支持向量机", "神经网络")),
    ],
)
def test_names_keep_their_alphabet(encoding, names):
    content = FRAME.set_axis(names, axis=1).to_csv().replace("café", "tea").encode(encoding)
    assert read_content(content, "").methods == names


def test_an_encoding_may_be_named():
    content = CSV.replace("west", "Łódź").encode("cp1250")
    assert read_content(content, "", encoding="cp1250").methods[2] == "Łódź"
    with pytest.raises(ct.InputError, match="not text in utf-8"):
        read_content(content, "", encoding="utf8")


def test_a_terminal_escape_reaches_no_name_note_or_message():
    escape = "\x1b]0;owned\x07\x9b2J"
    text = f"Error {escape}\n" + beside(**{f"c{escape}": escape}).replace("north", f"n{escape}")
    text = text.replace("blue", f"Part {escape}\nb{escape}")
    outputs = []
    for content in (text, text.replace("0.74", escape), text.replace("dataset", f"x{escape}") * 2):
        for direction in (None, True):
            try:
                outputs.append(repr(ct.compare(io.StringIO(content), lower_better=direction)))
            except ct.InputError as error:
                outputs.append(str(error))
    assert any("owned" in output for output in outputs)
    assert all(line.isprintable() for output in outputs for line in output.split("\n"))
