"""What is ambiguous is asked about, and what is wrong is refused with its place."""

import io
import random
import zipfile

import openpyxl
import pytest

import cdtutor as ct
from cdtutor.reading.files import read_content
from cdtutor.reading.files.sources import MOST_BYTES

WIDE = "dataset,A,B\nx,0.9,0.8\ny,0.6,0.7\n"
OTHER = "dataset,A,B\nx,0.1,0.2\ny,0.3,0.4\n"
FIRST, SECOND = ((0.9, 0.8), (0.6, 0.7)), ((0.1, 0.2), (0.3, 0.4))
TURNED = ((0.9, 0.6), (0.8, 0.7))


def long(header, *ends):
    cells = [("x,A", 0.9, 0.1), ("x,B", 0.8, 0.2), ("y,A", 0.6, 0.3), ("y,B", 0.7, 0.4)]
    return "\n".join([header, *(f"{k},{end.format(a, b)}" for end in ends for k, a, b in cells)])


def latex(above, beneath):
    rows = WIDE.replace(",", " & ").replace("\n", " \\\\\n")
    tabular = f"\\begin{{tabular}}{{lrr}}\n{rows}\\end{{tabular}}"
    return f"\\begin{{table}}\n{above}\n{tabular}\n{beneath}\n\\end{{table}}\n"


def workbook(**sheets):
    book = openpyxl.Workbook()
    for name, text in sheets.items():
        sheet = book.create_sheet(name)
        for line in text.splitlines():
            sheet.append(line.split(","))
    book.save(content := io.BytesIO())
    return content.getvalue()


def read(content, **arguments):
    return read_content(content.encode() if isinstance(content, str) else content, "", **arguments)


# The file, a word of the question, the argument that settles it, and the first choice's rows.
QUESTIONS = {
    "two scores": (long("dataset,method,acc,f1", "{0},{1}"), "'acc' or 'f1'", "score=", FIRST),
    "sheets": (workbook(one=WIDE, two=OTHER), "'one' or 'two'", "sheet=", FIRST),
    "tables": (f"Accuracy\n{WIDE}\nF1\n{OTHER}", "2: 'F1'", "table=", FIRST),
    "sections": ("set,A,B\nAcc\nx,.9,.8\ny,.6,.7\nF1\nx,.1,.2\ny,.3,.4", "'F1'", "table=", FIRST),
    "abreast": ("set,A,B,,set,C,D\nx,.9,.8,,y,.1,.2\ny,.6,.7,,x,.3,.4", "tables", "table=", FIRST),
    "experiments": (long("dataset,method,acc,plot", "{0},p", "{1},q"), "'plot'", "where=", FIRST),
    "settings": (long("dataset,method,acc,noise", "{0},0.1", "{1},0.01"), "noise", "where=", FIRST),
    "stages": (long("dataset,method,acc,split", "{0},test", "{1},train"), "split", "where=", FIRST),
    "measures": (long("dataset,method,value,metric", "{0},auc", "{1},f1"), "'f1'", "where=", FIRST),
    "wide experiments": (
        "dataset,kind,A,B\nx,p,.9,.8\nx,q,.1,.2\ny,p,.6,.7\ny,q,.3,.4", "'kind'", "where=", FIRST
    ),
    "unknown headings": (long("u,v,w", "{0}"), "'u' or 'v'", "method=", ((0.9, 0.6), (0.8, 0.7))),
    "no headings": (long("", "{0}"), "'column 1' or", "method=", ((0.9, 0.6), (0.8, 0.7))),
    "named sizes": ("set,#Rows,A,B\nx,5,.9,.8\ny,7,.6,.7", "'#Rows'", "methods=", FIRST),
    "unnamed sizes": ("set,m,A,B\nx,150,.9,.8\ny,70,.6,.7", "'m'", "methods=", FIRST),
    "lettered sizes": ("set,n,A,B\nx,150,9,8\ny,70,6,7", "'n'", "methods=", ((9, 8), (6, 7))),
    "times beside": ("set,A,A time,B\nx,.9,.1,.8\ny,.6,.2,.7", "'A time'", "methods=", FIRST),
    "numbered methods": ("dataset,k,acc\nx,1,.9\nx,3,.8\ny,1,.6\ny,3,.7", "'k'", "method=", FIRST),
    "a mean by another name": (
        "set,A,B\nx,.901,.802\ny,.603,.704\nz,.101,.303\nSchnitt,.535,.603", "'Schnitt'",
        "datasets=", ((0.901, 0.802), (0.603, 0.704), (0.101, 0.303)),
    ),
    "another scale": ("set,A,B,t\nx,.9,.8,12.3\ny,.6,.7,40.1", "'t'", "methods=", FIRST),
    "a method named Mean": ("set,Mean,A,B\nx,.1,.9,.8\ny,.2,.6,.7", "'Mean'", "methods=", FIRST),
    "model sizes": ("Model,Params,x,y\nA,5,.9,.6\nB,7,.8,.7", "'Params'", "datasets=", FIRST),
    "methods in rows": (",x,y\nSVM,.9,.6\nOurs,.8,.7", "'SVM'", "transpose=", FIRST),
    "datasets in rows": ("model,SVM,Ours\nx,.9,.6\ny,.8,.7", "'SVM'", "dataset=", FIRST),
    "a row for the corner": ("model,x,y\ncity\nA,.9,.6\nB,.8,.7", "'city'", "dataset=", FIRST),
    "a difference": ("set,A,B,A - B\nx,.9,.8,.1\ny,.6,.7,-.1", "'A - B'", "methods=", FIRST),
    "sizes beneath": (f"{WIDE}Params (M),1.4,12.5", "'Params (M)'", "datasets=", FIRST),
    "tuples": (",A,B\n\"('x', 0)\",.9,.8\n\"('x', 1)\",.6,.7", "reset_index", "dataset=", FIRST),
    "groups of datasets": ("Dataset,,A,B\ns,x,.9,.8\ns,y,.6,.7", "'column 2'", "dataset=", FIRST),
    "wins by another name": (f"{WIDE}Siege,1,1", "'Siege'", "datasets=", FIRST),
    "ranks by another name": (f"{WIDE}A.R.,1.5,1.5", "'A.R.'", "datasets=", FIRST),
    "a measure among the summaries": (
        f"{WIDE}z,.5,.4\nWins,2,1\nPCE,.07,.08", "'PCE'", "datasets=", (*FIRST, (0.5, 0.4))
    ),
    "unfamiliar suffixes": (
        "set,A_PSNR,A_LOE,B_PSNR,B_LOE\nx,.9,1,.8,2\ny,.6,3,.7,4", "'LOE'", "score=", FIRST
    ),
    "stages as suffixes": (
        "set,test A,val A,test B,val B\nx,.9,1,.8,2\ny,.6,3,.7,4", "'val'", "score=", FIRST
    ),
    "spreads beside": (
        "set,#Rows,A,A se,B,B se\nx,5,.9,.01,.8,.02\ny,7,.6,.03,.7,.01", "'A se'",
        "methods=", FIRST,
    ),
    "measures in rows": (
        "set,A,B\nx (acc),.9,.8\nx (f1),.1,.2\ny (acc),.6,.7\ny (f1),.3,.4", "'x (f1)'",
        "datasets=", FIRST,
    ),
    "spreads of datasets": (
        "model,x,y,x_stderr,y_stderr\nA,.9,.6,.1,.2\nB,.8,.7,.3,.1", "'x_stderr'",
        "datasets=", FIRST,
    ),
    "arrows both ways": (
        "model,x ↑,z ↓,y ↑\nA,.9,5.5,.6\nB,.8,6.1,.7", "'z ↓'", "datasets=", FIRST
    ),
    "measures both ways": (
        "set,A,B\nx (AUC),.9,.8\nz (RMSE),.3,.1\ny (AUC),.6,.7", "'z (RMSE)'", "datasets=", FIRST
    ),
    "a split corner": ("Method \\ Dataset,x,y\nA,.9,.6\nB,.8,.7", "Dataset", "transpose=", FIRST),
    "backbones": ("Backbone,x,y\nA,.9,.6\nB,.8,.7", "'Backbone'", "transpose=", FIRST),
    "a corner with a colon": ("Models:,A,B\nx,.9,.8\ny,.6,.7", "'Models:'", "dataset=", TURNED),
    "a bound": ("set,BKS,A,B\nx,.8,.9,.8\ny,.5,.6,.7", "'BKS'", "methods=", FIRST),
    "a p-value": ("set,A,B,P\nx,.9,.8,.03\ny,.6,.7,.2", "'P'", "methods=", FIRST),
    "a method named STD": ("set,STD,A,B\nx,.7,.9,.8\ny,.8,.6,.7", "'STD'", "methods=", FIRST),
    "sums of ranks": (f"{WIDE}z,.3,.3\nRj,4.5,4.5", "'Rj'", "datasets=", (*FIRST, (0.3, 0.3))),
    "groups and names": ("Task,Name,A,B\ns,x,.9,.8\ns,y,.6,.7", "'Name'", "dataset=", FIRST),
    "a bound and its gap": (
        "set,BKS,A,B,Gap\nx,.8,.9,.8,0\ny,.5,.6,.7,.2", "'BKS' and 'Gap'", "methods=", FIRST
    ),
    "a named difference": ("set,A,B,Δ pp\nx,.9,.8,.1\ny,.6,.7,.1", "'Δ pp'", "methods=", FIRST),
    "a signed column": ("set,A,B,lead\nx,.9,.8,+.1\ny,.6,.7,-.1", "'lead'", "methods=", FIRST),
    "std in a name": ("set,std::sort,A,B\nx,.1,.9,.8\ny,.8,.6,.7", "std::sort", "methods=", FIRST),
    "ranks abreast": ("set,A,B,,A,B\nx,.9,.8,,1,2\ny,.6,.7,,2,1", "tables", "table=", FIRST),
    "sections of a tabular": (
        "set & A & B \\\\\n\\multicolumn{3}{c}{Acc} \\\\\nx & .9 & .8 \\\\\ny & .6 & .7 \\\\\n"
        "\\multicolumn{3}{c}{Time} \\\\\nx & 1 & 2 \\\\\ny & 3 & 4 \\\\", "'Time'", "table=", FIRST
    ),
    "suffixes": (
        "set,A_acc,A_time,B_acc,B_time\nx,.9,1,.8,2\ny,.6,3,.7,4", "'time'", "score=", FIRST
    ),
    "two rows": (
        "set,A,,B,\n,acc,f1,acc,f1\nx,.9,1,.8,2\ny,.6,3,.7,4", "'acc' or 'f1'", "score=", FIRST
    ),
    "two rows, transposed": (
        ",p,,q,\nmodel,x,y,x,y\nA,.9,.6,1,3\nB,.8,.7,2,4", "'p', 'q'", "score=", FIRST
    ),
    "numbers as headings": ("1,5\n.9,.8\n.6,.7", "a header", "header=", FIRST),
    "thousands": ("A;B\n1,234;2,500\n3;4", "1234 or 1.234", "decimal=", ((1234, 2500), (3, 4))),
    "folds": (",fold1,fold2\nA,.9,.6\nB,.8,.7", "not independent", "transpose=", FIRST),
    "search": (
        ",mean_fit_time,params,split0_test_score,split1_test_score\n0,3.5,{a},.9,.6\n1,2,{b},.8,.7",
        "not independent", "transpose=", FIRST,
    ),
}  # fmt: skip


def tables(content, arguments, depth=0):
    """Every table that some series of answers leads to, as a widget would ask."""
    try:
        return [read(content, **arguments)]
    except ct.InputError as error:
        choices = error.choices
    assert depth < 8
    return [t for c in choices for t in tables(content, arguments | c.arguments, depth + 1)]


@pytest.mark.parametrize(("content", "word", "keyword", "rows"), QUESTIONS.values(), ids=QUESTIONS)
def test_an_ambiguity_is_a_question_that_every_choice_settles(content, word, keyword, rows):
    with pytest.raises(ct.InputError) as caught:
        read(content)
    error = caught.value
    assert word in error.question and "=" not in error.question
    assert keyword in str(error)
    assert read(content, **error.choices[0].arguments).rows == rows
    assert all(tables(content, dict(choice.arguments)) for choice in error.choices)


def test_subtotals_between_groups_of_datasets_are_no_question():
    groups = "set,A,B\nu,.9,.8\nv,.6,.7\nw,.3,.3\nMean,.6,.6\nx,.1,.2\nMean,.1,.2"
    assert read(groups).datasets == ("u", "v", "w", "x")


@pytest.mark.parametrize(
    ("header", "answer"),
    [
        ("lang,model,first,second", {"dataset": "lang"}),
        ("task,flow,first,second", {"method": "flow"}),
    ],
)
def test_a_column_that_splits_may_name_the_datasets_or_the_methods(header, answer):
    content = long(header, "{0},{1}")
    with pytest.raises(ct.InputError) as caught:
        read(content)
    assert caught.value.choices[-1].arguments == answer
    assert read(content, score="first", **answer).rows == FIRST


def test_grouped_datasets_can_all_be_kept():
    content = ",p,,q,,Avg.\nmodel,x,y,x,y,\nA,.9,.6,.1,.3,.5\nB,.8,.7,.2,.4,.5"
    with pytest.raises(ct.InputError) as caught:
        read(content)
    assert read(content, **caught.value.choices[-1].arguments).rows == FIRST + SECOND


def test_the_three_answers_about_experiments():
    content = QUESTIONS["experiments"][0]
    assert read(content, where={"plot": "q"}).rows == SECOND
    assert read(content, runs="plot").datasets == ("x", "x", "y", "y")
    assert read(content, dataset=["dataset", "plot"]).datasets == (
        "x / p",
        "y / p",
        "x / q",
        "y / q",
    )


def test_where_takes_numbers():
    assert read(QUESTIONS["settings"][0], where={"noise": 1e-2}).rows == SECOND


@pytest.mark.parametrize(
    "content",
    [
        long("dataset,method,RMSE", "{0}"),
        long("dataset,method,value,metric", "{0},log_loss"),
        f"Table 1: test error\n{WIDE}",
        f",MAE,\n{WIDE}",
        WIDE.replace("A,B", "A_rmse,B_rmse"),
        workbook(RMSE=WIDE),
        WIDE.replace("A,B", "A ↓,B ↓"),
        f"Lower is better\n{WIDE}",
        f"False positive rate\n{WIDE}",
        f"{WIDE}\nThe smaller the better.",
        f"{WIDE}\nTable 1: Test RMSE",
        "Gap (lower values are better)\n" + long("dataset,method,excess", "{0}"),
        f",rmse,rmse\n,mean,mean\n{WIDE}",
        "Average of RMSE,Column Labels,\n" + WIDE,
        "Test RMSE, ten folds\ndataset,A,B,C\nx,.1,.2,.3\ny,.3,.2,.4",
        WIDE.replace("A,B", "A,B,,lower is better"),
        long("dataset,model,Percent_incorrect", "{0}"),
        latex(r"\caption{Test \textbf{RMSE}}", ""),
        latex(r"\caption{Running time}", ""),
        WIDE.replace("dataset", "Time (s)"),
        WIDE.replace("dataset", "TESTRMSE"),
        "set,A,B\nx,12 ms,15 ms\ny,9 ms,8 ms",
        "model,x ↓,y ↓\nA,.9,.6\nB,.8,.7",
        "set,A,B\nx (MAE),.9,.8\ny (RMSE),.6,.7",
        latex("", "\\caption{Results on\nboth sets ($\\downarrow$).}\\label{tab:1}"),
    ],
    ids=range(25),
)
def test_a_cost_raises_the_question_of_direction(content):
    with pytest.raises(ct.InputError, match="lower_better"):
        ct.compare(read(content))


def test_so_does_the_name_of_the_file():
    with pytest.raises(ct.InputError, match="lower_better"):
        ct.compare(read_content(WIDE.encode(), "runs/test_rmse.csv"))
    assert read_content(WIDE.encode(), "rmse/accuracy.csv").measure == ""
    assert read_content(f"Test RMSE\n{WIDE}".encode(), "pos_neg.csv").measure == "RMSE"


def test_a_caption_beneath_belongs_to_its_own_table():
    content = latex("", r"\caption{Accuracy}") + latex("", r"\caption{RMSE}")
    assert [read(content, table=number).measure for number in (1, 2)] == ["", "RMSE"]


def test_a_title_that_only_mentions_time_does_not():
    assert ct.compare(read(f"Time series results\n{WIDE}")).n == 2


@pytest.mark.parametrize(
    ("content", "arguments", "message"),
    [
        ("", {}, "empty"),
        (",p,q\n#,.9,.6\nB,#7", {}, "No column holds scores"),
        ("65,11\n0,92\n", {}, "one column of numbers"),
        ("dataset,A,B\n", {}, "no rows of numbers"),
        ("dataset,A\nx,0.5\ny,0.7", {}, "only one, 'A'"),
        (f"Title\n\n{WIDE}z,0.5,O.6", {}, r"row 6 \(dataset 'z', method 'B'\): 'O.6' is not a"),
        ("dataset,A,B\nz,bad,worse\nw,1,2", {}, "row 2 .* 'bad' is not a number"),
        (WIDE.encode("utf-16-le"), {}, "byte-order mark"),
        (f"{WIDE}z,bad,worse\nw,1,2", {}, "row 4 .* 'bad' is not a number"),
        ("dataset,A,B,C\nx,1,2,3 ms\ny,1,2,4 ms", {}, "'3 ms' is not a number"),
        (long("dataset,method,acc", "{0}") + "\nz,A,crash!\nz,B,1", {}, "row 6 .* 'crash!'"),
        ("dataset,A,B\nx,0,9,0,8\ny,0,6,0,7", {}, "Row 2 has '0' in column 4, which has no head"),
        (f"{WIDE},0.75,0.75", {}, "Row 4 has no dataset name"),
        (f'{WIDE}z,0.1,"0.2\nw,0.3,0.4\n', {}, "Row 4 opens a quotation mark"),
        (WIDE.replace("B", "A"), {}, "both named 'A'"),
        ("Method,x,y\nA,1,2\nB,3,4\nA,5,6", {}, "Rows 2 and 4 are both named 'A'"),
        (WIDE, {"methods": ["A", "Z"]}, "no method named 'Z'. There are 'A' and 'B'"),
        (WIDE, {"dataset": "task"}, "no column named 'task'"),
        (WIDE, {"where": {"dataset": "q"}}, "No row has 'q'"),
        (WIDE, {"sheet": "one"}, "sheet= does not apply"),
        (WIDE, {"score": "acc"}, "score= does not apply"),
        (WIDE, {"table": 2}, "no table 2"),
        (WIDE, {"header": False}, "header=False does not fit"),
        (WIDE, {"transpose": "yes"}, "transpose must be True or False"),
        (long("dataset,method,acc", "{0}"), {"transpose": True}, "transpose= does not apply"),
        (b"PK\x03\x04 cut short", {}, "damaged"),
        (b"\xd0\xcf\x11\xe0", {}, r"old \.xls"),
        ("set A Random Forest\nx 0.1 0.2\ny 0.3 0.4", {}, "too many words"),
        ("SVM Random Forest\nx 0.1 0.2\ny 0.3 0.4", {}, "too many words"),
        ("     A    B\n0  0.1  0.2\n.. ...  ...\n9  0.3  0.4", {}, "Line 3 .* leaves part"),
        ("      A   B\n 1: 0.1 0.2\n---\n90: 0.3 0.4", {}, "Line 3 .* leaves part"),
        ("A B\n0.1 0.2\n" + "." * 5000 + "x 0.3\n0.3 0.4", {}, "is not a number"),
        ("set,A,B\nx,0.1@2,0.2@2", {}, "'0.1@2' is not a number"),
        (
            "      A  \\\nx  0.1\ny  0.3\n\n     B    C\nx  0.2  0.1\ny  0.4  0.2",
            {},
            "Line 1 .* wraps",
        ),
        ("set & A & B & C \\\\\nx & 1 & 2 & \\gc 0.5 \\\\", {}, "gc 0.5' is not a number"),
        ("|A|B|\n|-|-|\n|0.5|0.7<i>2</i>|\n|0.6|0.4|", {}, "is not a number"),
        ("set,A,B\nx,12 ms,15 ms\ny,9 ms,1.5 s", {}, "'1.5 s' is not a number.*methods="),
        ("set,A,B\nx,28.4/0.81,27.1/0.79\ny,24.7/0.66,25.0/0.7", {}, "holds several numbers"),
        (b"%PDF-1.7", {}, "not text"),
    ],
)
def test_refusals_name_the_cause(content, arguments, message):
    with pytest.raises(ct.InputError, match=message):
        read(content, **arguments)


def test_sources_that_are_not_read(tmp_path):
    (tmp_path / "saved.json").write_text("{}")
    for source, message in [
        ("http://127.0.0.1/a.csv", "Nothing is fetched"),
        (tmp_path / "absent.csv", "no file"),
        (tmp_path, "cannot be read"),
        (tmp_path / "saved.json", r"use compare\(\)"),
        (WIDE, "not a path"),
        (3, "Give a path"),
    ]:
        with pytest.raises(ct.InputError, match=message):
            ct.read_table(source)


def test_limits():
    with zipfile.ZipFile(bomb := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as book:
        book.writestr("xl/worksheets/sheet1.xml", bytes(MOST_BYTES + 1))
    diagonal = "dataset,method,acc\n" + "".join(f"d{i},m{i},1\n" for i in range(3000))
    for content, message in [
        (bomb.getvalue(), "unpacks to more than the limit, 50 MB"),
        (bytes(MOST_BYTES + 1), "larger than the limit, 50 MB"),
        ("1,2,3\n" * 3_500_000, "10,000,000 cells"),
        ("1," * 5000 + "1\n" + "1,2\n" * 5000, "10,000,000 cells"),
        (("0.5," * 500 + "0.5\n") * 2, "the limit is 500"),
        ("prose\n" * 30_000, "20,000 rows hold no numbers"),
        (diagonal, "the limit is 5,000,000"),
    ]:
        with pytest.raises(ct.InputError, match=message):
            read(content)


@pytest.mark.parametrize("seed", range(8))
def test_a_damaged_file_gives_a_table_or_an_input_error(seed):
    rng = random.Random(seed)
    pieces = [*',;\t\n"| #-', "\n\n", "", "mean", "fold", "method", "1,5", "inf", "\0", "&", "1"]
    outcomes = set()
    for content, *_ in QUESTIONS.values():
        for _ in range(4 if isinstance(content, str) else 0):
            at = rng.randrange(len(content))
            content = content[:at] + rng.choice(pieces) + content[at + rng.randrange(4) :]
            outcomes.add(bool(tables(content, {})))
    assert outcomes == {True, False}


def test_only_sheets_that_could_hold_results_are_offered():
    key = "level,series,meaning\nL1,1,all\nL2,3,by state"
    with pytest.raises(ct.InputError) as caught:
        read(workbook(key=key, wide=WIDE, long=long("dataset,method,acc", "{0}")))
    assert [choice.label for choice in caught.value.choices] == ["wide", "long"]
