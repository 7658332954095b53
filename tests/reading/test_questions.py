"""What is ambiguous is asked about, and what is wrong is refused with its place."""

import io
import random
import zipfile

import openpyxl
import pytest

import cdtutor as ct
from cdtutor.errors import arguments
from cdtutor.reading.read import read_content
from cdtutor.reading.sources import MOST_BYTES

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


def read(content, **given):
    return read_content(content.encode() if isinstance(content, str) else content, "", **given)


TALL = ((0.71, 0.65), (0.93, 0.88), (0.54, 0.59), (0.82, 0.74), (0.66, 0.69), (0.77, 0.57))
SIX = "\n".join(f"{name},{{}},{a},{b}" for name, (a, b) in zip("uvwxyz", TALL, strict=True))

# The file, words of the message, and the rows that the first choice gives.
QUESTIONS = {
    "two scores": (long("dataset,method,acc,f1", "{0},{1}"), 'score="f1"', FIRST),
    "sheets": (workbook(one=WIDE, two=OTHER), 'sheet="two"', FIRST),
    "tables": (f"Accuracy\n{WIDE}\nF1\n{OTHER}", "2: 'F1'", FIRST),
    "sections": ("set,A,B\nAcc\nx,.9,.8\ny,.6,.7\nF1\nx,.1,.2\ny,.3,.4", "'F1'", FIRST),
    "abreast": ("set,A,B,,set,C,D\nx,.9,.8,,y,.1,.2\ny,.6,.7,,x,.3,.4", "table=2", FIRST),
    "ranks abreast": ("set,A,B,,A,B\nx,.9,.8,,1,2\ny,.6,.7,,2,1", "table=2", FIRST),
    "experiments": (long("dataset,method,acc,plot", "{0},p", "{1},q"), '"plot": "q"', FIRST),
    "settings": (long("dataset,method,acc,noise", "{0},0.1", "{1},0.01"), '"noise"', FIRST),
    "stages": (long("dataset,method,acc,split", "{0},test", "{1},train"), '"train"', FIRST),
    "measures": (long("dataset,method,value,metric", "{0},auc", "{1},f1"), '"f1"', FIRST),
    "wide experiments": (
        "dataset,kind,A,B\nx,p,.9,.8\nx,q,.1,.2\ny,p,.6,.7\ny,q,.3,.4", '"kind": "q"', None
    ),
    "unknown headings": (long("u,v,w", "{0}"), 'dataset="v"', FIRST),
    "no headings": (long("", "{0}"), 'dataset="column 2"', FIRST),
    "named sizes": ("task,#Rows,A,B\nx,5,.9,.8\ny,7,.6,.7", "'#Rows'", FIRST),
    "unnamed sizes": ("task,m,A,B\nx,150,.9,.8\ny,70,.6,.7", "'m'", FIRST),
    "times beside": ("task,A,A time,B\nx,.9,.1,.8\ny,.6,.2,.7", "'A time'", FIRST),
    "another scale": ("task,A,B,t\nx,.9,.8,12.3\ny,.6,.7,40.1", "'t'", FIRST),
    "a difference": ("task,A,B,Diff\nx,.9,.8,.1\ny,.6,.7,-.1", "'Diff'", FIRST),
    "numbered students": (f"x,Student,A,B\n{SIX.format(*range(101, 107))}", "'Student'", TALL),
    "doses": (f"x,Dose,A,B\n{SIX.format(0.1, 0.2, 0.3, 0.4, 0.5, 0.6)}", "'Dose'", TALL),
    "codes": (f"x,Group,A,B\n{SIX.format(1, 2, 2, 1, 1, 2)}", "'Group'", TALL),
    "numbered methods": ("dataset,k,acc\nx,1,.9\nx,3,.8\ny,1,.6\ny,3,.7", 'method="k"', FIRST),
    "a mean by another name": (
        "set,A,B\nx,.901,.802\ny,.603,.704\nz,.101,.303\nSchnitt,.535,.603", "'Schnitt'",
        ((0.901, 0.802), (0.603, 0.704), (0.101, 0.303)),
    ),
    "an average that is not the mean": (f"{WIDE}Mean,.81,.79", "skip_rows=[4]", FIRST),
    "a gain at the foot": (f"{WIDE}Median gain,.61,.79", "'Median gain'", FIRST),
    "sizes beneath": (f"{WIDE}Params (M),1.4,12.5", "'Params (M)'", FIRST),
    "ranks by another name": (
        f"{WIDE}u,.5,.4\nv,.7,.9\nRango,1.5,1.5", "'Rango'", (*FIRST, (0.5, 0.4), (0.7, 0.9))
    ),
    "a measure among the summaries": (
        f"{WIDE}z,.5,.4\nWins,2,1\nPCE,.07,.08", "'PCE'", (*FIRST, (0.5, 0.4))
    ),
    "model sizes": ("Model,Params,x,y\nA,5,.9,.6\nB,7,.8,.7", "'Params'", FIRST),
    "methods in rows": (",x,y\nSVM,.9,.6\nOurs,.8,.7", "transpose=True", FIRST),
    "backbones": ("Backbone,x,y\nA,.9,.6\nB,.8,.7", "transpose=True", FIRST),
    "a flat table": ("q,x,y,z\nA,.9,.6,.5\nB,.8,.7,.4", 'dataset="q"', (*FIRST, (0.5, 0.4))),
    "a row for the corner": ("model,A,B\ncity\nx,.9,.8\ny,.6,.7", "transpose=True", FIRST),
    "groups of datasets": ("Dataset,,A,B\ns,x,.9,.8\ns,y,.6,.7", '"column 2"', FIRST),
    "groups and names": ("Task,Name,A,B\ns,x,.9,.8\ns,y,.6,.7", '"Name"', FIRST),
    "suffixes": (
        "task,A_PSNR,A_LOE,B_PSNR,B_LOE\nx,.9,1,.8,2\ny,.6,3,.7,4", 'score="LOE"', FIRST
    ),
    "stages as prefixes": (
        "task,test A,val A,test B,val B\nx,.9,1,.8,2\ny,.6,3,.7,4", 'score="val"', FIRST
    ),
    "two rows": ("task,A,,B,\n,acc,f1,acc,f1\nx,.9,1,.8,2\ny,.6,3,.7,4", 'score="f1"', FIRST),
    "two rows, transposed": (",p,,q,\nmodel,x,y,x,y\nA,.9,.6,1,3\nB,.8,.7,2,4", 'score="q"', FIRST),
    "arrows both ways": ("model,x ↑,z ↓,y ↑\nA,.9,5.5,.6\nB,.8,6.1,.7", "'z ↓'", FIRST),
    "measures both ways": (
        "task,A,B\nx (AUC),.9,.8\nz (RMSE),.3,.1\ny (AUC),.6,.7", "'z (RMSE)'", FIRST
    ),
    "numbers as headings": ("1,5\n.9,.8\n.6,.7", "header=False", FIRST),
    "thousands": ("A;B\n1,234;2,500\n3;4", 'decimal=","', ((1234, 2500), (3, 4))),
    "folds": (",fold1,fold2\nA,.9,.6\nB,.8,.7", "not independent", FIRST),
    "search": (
        ",mean_fit_time,params,split0_test_score,split1_test_score\n0,3.5,{a},.9,.6\n1,2,{b},.8,.7",
        "not independent", FIRST,
    ),
}  # fmt: skip


def choices_of(content):
    with pytest.raises(ct.InputError) as caught:
        read(content)
    return caught.value, caught.value.choices


@pytest.mark.parametrize(("content", "words", "rows"), QUESTIONS.values(), ids=QUESTIONS)
def test_every_choice_gives_the_table_that_it_describes(content, words, rows):
    error, choices = choices_of(content)
    assert words in str(error) and "=" not in error.question
    assert rows is None or read(content, **choices[0].arguments).rows == rows
    for label, given in choices:
        table = read(content, **given)
        assert f"N = {len(set(table.datasets))} ({table.datasets[0]}" in label
        assert f"k = {len(table.methods)} ({table.methods[0]}" in label
        assert arguments(given) in str(error)


def test_an_unknown_mark_is_offered_as_missing():
    content = f"{WIDE}z,X,0.5\nw,X,X"
    (choice,) = choices_of(content)[1]
    assert choice.arguments == {"na": ["X"]}
    assert str(read(content, na="X").rows[2:]) == "((nan, 0.5), (nan, nan))"
    assert str(ct.read_table({"A": [1.5, -99], "B": [2.5, 3]}, na=[-99]).rows[1]) == "(nan, 3)"


def test_any_rows_may_be_the_header_or_be_left_out():
    content = "2024,7,1\nq,10,20\nx,.9,.8\nbad,1,1\ny,.6,.7\nMean,.75,.75"
    table = read(content, header=2, skip_rows=[4, 6])
    assert (table.methods, table.rows) == (("10", "20"), FIRST)
    assert read(content, header=2, skip_rows=4).datasets == ("x", "y", "Mean")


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
        f"{WIDE}\nTable 1: Test RMSE",
        f",rmse,rmse\n,mean,mean\n{WIDE}",
        "Average of RMSE,Column Labels,\n" + WIDE,
        "Test RMSE, ten folds\ndataset,A,B,C\nx,.1,.2,.3\ny,.3,.2,.4",
        latex(r"\caption{Test \textbf{RMSE}}", ""),
        WIDE.replace("dataset", "Time (s)"),
        "set,A,B\nx,12 ms,15 ms\ny,9 ms,8 ms",
        "set,A,B\nx (MAE),.9,.8\ny (RMSE),.6,.7",
        f"Accuracy, and average rank (lower is better)\n{WIDE}",
    ],
    ids=range(15),
)
def test_the_name_of_a_loss_asks_for_the_direction(content):
    with pytest.raises(ct.InputError, match="lower_better"):
        ct.compare(read(content))


@pytest.mark.parametrize(
    ("content", "reading"),
    [
        (WIDE.replace("A,B", "A ↓,B ↓"), "lower"),
        (f"Lower is better\n{WIDE}", "lower"),
        (f"{WIDE}\nThe smaller the better.", "lower"),
        ("Gap (lower values are better)\n" + long("dataset,method,excess", "{0}"), "lower"),
        (WIDE.replace("A,B", "A,B,,lower is better"), "lower"),
        ("model,x ↓,y ↓\nA,.9,.6\nB,.8,.7", "lower"),
        (latex("", "\\caption{Results on\nboth sets ($\\downarrow$).}\\label{tab:1}"), "lower"),
        (f"Negated error (higher is better)\n{WIDE}", "higher"),
        ("Higher is better\nA,B,C\n1,2,3\n2,1,3", "higher"),
        (long("dataset,method,GD", "{0}"), None),
    ],
    ids=range(10),
)
def test_a_file_that_states_its_direction_is_believed(content, reading):
    assert read(content).reading == reading


def test_a_caption_beneath_belongs_to_its_own_table():
    content = latex("", r"\caption{Accuracy}") + latex("", r"\caption{RMSE}")
    assert [read(content, table=number).measure for number in (1, 2)] == ["", "RMSE"]


def test_treatments_headed_time_are_no_loss():
    assert ct.compare(read(long("subject,time,pulse", "{0}"))).k == 2


def test_an_infinite_score_raises_no_question():
    assert len(read("set,A,B,C\n" + SIX.format("inf", 0.7, 0.5, 0.9, 0.6, 0.8))) == 6


def test_a_title_that_only_mentions_time_does_not():
    assert ct.compare(read(f"Time series results\n{WIDE}")).n == 2


@pytest.mark.parametrize(
    ("content", "given", "message"),
    [
        ("", {}, "empty"),
        ("65,11\n0,92\n", {}, "one column of numbers"),
        ("dataset,A,B\n", {}, "no rows of numbers"),
        ("dataset,A\nx,0.5\ny,0.7", {}, "only one, 'A'"),
        (f"Title\n\n{WIDE}z,0.5,O.6", {}, r"row 6, column 'B': 'O.6' is not a"),
        ("dataset,A,B\nz,bad,worse\nw,1,2", {}, "row 2, .* 'bad' is not a number"),
        (WIDE.encode("utf-16-le"), {}, "byte-order mark"),
        (f"{WIDE}z,bad,worse\nw,1,2", {}, "row 4, .* 'bad' is not a number"),
        ("dataset,A,B,C\nx,1,2,3 ms\ny,1,2,4 ms", {}, "'3 ms' is not a number"),
        (long("dataset,method,acc", "{0}") + "\nz,A,crash!\nz,B,1", {}, "row 6, .* 'crash!'"),
        ("dataset,A,B\nx,0,9,0,8\ny,0,6,0,7", {}, "Row 2 has '0' in column 4, which has no head"),
        (f"{WIDE},0.75,0.75", {}, "Row 4 has no dataset name"),
        (f'{WIDE}z,0.1,"0.2\nw,0.3,0.4\n', {}, "Row 4 opens a quotation mark"),
        (WIDE.replace("B", "A"), {}, "both named 'A'"),
        ("Method,x,y\nA,1,2\nB,3,4\nA,5,6", {}, "2 rows are named 'A'"),
        (WIDE, {"methods": ["A", "Z"]}, "no method named 'Z'. There are 'A' and 'B'"),
        (WIDE, {"dataset": "task"}, "no column named 'task'"),
        (WIDE, {"where": {"dataset": "q"}}, "No row has 'q'"),
        (WIDE, {"sheet": "one"}, "sheet= does not apply"),
        (WIDE, {"score": "acc"}, "score= does not apply"),
        (WIDE, {"table": 2}, "no table 2"),
        (WIDE, {"header": 3}, "header=3 leaves no rows"),
        (WIDE, {"skip_rows": [9]}, "no row 9"),
        (WIDE, {"encoding": "klingon"}, "no encoding named"),
        (WIDE, {"transpose": "yes"}, "transpose must be True or False"),
        (long("dataset,method,acc", "{0}"), {"transpose": True}, "transpose= does not apply"),
        (b"PK\x03\x04 cut short", {}, "damaged"),
        (b"\xd0\xcf\x11\xe0", {}, r"old \.xls"),
        ("set A Random Forest\nx 0.1 0.2\ny 0.3 0.4", {}, "too many words"),
        ("     A    B\n0  0.1  0.2\n.. ...  ...\n9  0.3  0.4", {}, "Line 3 .* leaves part"),
        ("      A   B\n 1: 0.1 0.2\n---\n90: 0.3 0.4", {}, "Line 3 .* leaves part"),
        ("A B\n0.1 0.2\n" + "." * 5000 + "x 0.3\n0.3 0.4", {}, "is not a number"),
        ("set,A,B\nx,0.1@2,0.2@2", {}, "no rows of numbers"),
        (
            "      A  \\\nx  0.1\ny  0.3\n\n     B    C\nx  0.2  0.1\ny  0.4  0.2",
            {},
            "Line 1 .* wraps",
        ),
        ("task & A & B & C \\\\\nx & 1 & 2 & \\gc 0.5 \\\\", {}, "gc 0.5' is not a number"),
        ("|A|B|\n|-|-|\n|0.5|0.7<i>2</i>|\n|0.6|0.4|", {}, "is not a number"),
        ("set,A,B\nx,12 ms,15 ms\ny,9 ms,1.5 s", {}, "'1.5 s' is not a number"),
        ("set,A,B\nx,28.4/0.81,27.1/0.79\ny,24.7/0.66,25.0/0.7", {}, "holds several numbers"),
        (b"%PDF-1.7", {}, "not text"),
    ],
)
def test_refusals_name_the_cause(content, given, message):
    with pytest.raises(ct.InputError, match=message):
        read(content, **given)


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
    diagonal = "dataset,method,acc\n" + "".join(f"d{i // 2},m{i},1\n" for i in range(4000))
    for content, message in [
        (bomb.getvalue(), "unpacks to more than the limit, 50 MB"),
        (bytes(MOST_BYTES + 1), "larger than the limit, 50 MB"),
        ("1,2,3\n" * 3_500_000, "10,000,000 cells"),
        ("1," * 5000 + "1\n" + "1,2\n" * 5000, "10,000,000 cells"),
        (("0.5," * 500 + "0.5\n") * 2, "the limit is 500"),
        ("prose\n" * 30_000, "20,000 rows hold no numbers"),
        (diagonal, "the limit is 500"),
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
            try:
                outcomes.add(bool(read(content)))
            except ct.InputError:
                outcomes.add(False)
    assert outcomes == {True, False}


def test_only_sheets_that_could_hold_results_are_offered():
    key = "level,series,meaning\nL1,1,all\nL2,3,by state"
    with pytest.raises(ct.InputError) as caught:
        read(workbook(key=key, wide=WIDE, long=long("dataset,method,acc", "{1}")))
    assert [choice.arguments for choice in caught.value.choices] == [
        {"sheet": "wide"},
        {"sheet": "long"},
    ]
