"""Names and numbers that resemble what the reader asks about, in tables of every usual kind."""

import io

import numpy as np
import pandas as pd
import pytest

import cdtutor as ct

METHODS = ["north", "east", "west"]
DATASETS = [f"set {letter}" for letter in "uvwxyz"]
SCORES = np.random.default_rng(0).uniform(0.5, 1, (6, 3)).round(3)
FRAME = pd.DataFrame(SCORES, pd.Index(DATASETS, name="dataset"), METHODS)

INNOCENT_METHODS = [
    ["ResNet", "ResNet-SE", "VGG", "VGG-SE"],
    ["bert_base", "bert_large", "gpt_base", "gpt_large"],
    ["SVM_l", "SVM_p", "SVM_r", "KRR_l", "KRR_p", "KRR_r"],
    ["GMM", "EM", "MAP", "DICE"],
    ["M", "N", "O", "P"],
    ["MAE", "SimCLR", "DINO"],
    ["Time1", "Time2", "Time3"],
    ["Wine", "Beer", "Water"],
    ["Mean Teacher", "AlphaFold2", "AlphaFold3"],
    ["red_run1", "red_run2", "blue_run1"],
]
INNOCENT_DATASETS = [
    [f"{a}-{b}" for a in ("en", "de", "se") for b in ("id", "se", "fr")],
    [f"{a}-{b}" for a in ("hopper", "ant") for b in ("medium", "random", "expert")],
    ["CA", "Bert", "NY", "TX", "Delta Ailerons", "Max"],
    ["10%", "25%", "50%", "Sum of Different Powers", "Wine", "Min"],
    [f"F{f}_D{d}" for f in (1, 2, 3) for d in (10, 30)],
    ["F1", "F4", "F7", "F9", "F12", "F30"],
    [f"$f_{i}$" for i in range(1, 8)],
    ["web-Google", "road_map", "Real Time", "Credit Score", "p2p", "as-733", "wiki-Vote"],
]


def sources(frame):
    return frame, io.StringIO(frame.to_csv())


@pytest.mark.parametrize("datasets", INNOCENT_DATASETS)
@pytest.mark.parametrize("methods", INNOCENT_METHODS)
def test_a_clean_table_is_read_without_a_question(methods, datasets):
    n, k = len(datasets), len(methods)
    rng = np.random.default_rng([n, k])
    shares = (rng.uniform(0.55, 0.95, (n, 1)) + rng.normal(0, 0.02, (n, k))).round(3)
    errors = (10 ** rng.uniform(-1, 2, (n, 1)) * rng.lognormal(0, 0.15, (n, k))).round(2)
    ranks = rng.random((n, k)).argsort(axis=1) + 1
    for values in (shares, (100 * shares).round(1), errors, ranks):
        for source in sources(pd.DataFrame(values, datasets, methods)):
            table = ct.read_table(source)
            assert (table.methods, table.values.tolist()) == (tuple(methods), values.tolist())
            assert not table.measure


@pytest.mark.parametrize("name", ["Run", "No", "Task", "Block", "Trial", "Model", "Total"])
@pytest.mark.parametrize("place", [0, 2])
def test_a_treatment_that_is_named_like_a_key_is_never_dropped_unasked(name, place):
    rng = np.random.default_rng(place)
    frame = pd.DataFrame({"Rest": rng.integers(55, 75, 10), "Walk": rng.integers(85, 100, 10)})
    frame.insert(place, name, rng.integers(150, 180, 10) if name != "Total" else frame.Walk + 2)
    for source in (frame, io.StringIO(frame.to_csv(index=False))):
        try:
            assert name in ct.read_table(source).methods
        except ct.InputError as error:
            assert {"methods": list(frame)} in [choice.arguments for choice in error.choices]


def test_a_method_that_wins_every_row_is_no_sum():
    for source in sources(FRAME.assign(**{"Weighted Sum": FRAME.max(axis=1) + 0.01})):
        assert ct.read_table(source).methods == (*METHODS, "Weighted Sum")


def test_one_column_of_whole_numbers_among_decimals_is_a_method():
    frame = (100 * FRAME).round(1).assign(north=(100 * FRAME.north).round().astype(int))
    for source in sources(frame):
        assert ct.read_table(source).methods == tuple(METHODS)


@pytest.mark.parametrize(
    ("above", "beneath"),
    [
        ({}, {"Max": SCORES.max(axis=0)}),
        ({"Num": [300, 100, 250]}, {}),
        ({}, {"+": [3, 0, 2]}),
        ({"Num": [300, 100, 250]}, {"Mean gain": [0.5, 0.6, 0.7]}),
    ],
)
def test_one_answer_leaves_out_every_row_that_is_no_dataset(above, beneath):
    rows = above | dict(zip(DATASETS, SCORES, strict=True)) | beneath
    for source in sources(pd.DataFrame(rows, METHODS).T):
        with pytest.raises(ct.InputError, match="skip_rows=") as caught:
            ct.read_table(source)
        again = source if isinstance(source, pd.DataFrame) else io.StringIO(source.getvalue())
        assert list(ct.read_table(again, **caught.value.choices[0].arguments).datasets) == DATASETS


def test_units_in_the_header_alone_stay_names():
    table = ct.read_table(io.StringIO(FRAME.set_axis(["5 min", "10 min", "1 h"], axis=1).to_csv()))
    assert (table.methods, table.measure) == (("5 min", "10 min", "1 h"), "")


def test_a_row_of_dashes_further_down_is_missing_values():
    table = ct.read_table(
        io.StringIO("| A | B |\n| - | - |\n| 0.9 | 0.8 |\n| - | - |\n| 0.6 | 0.7 |")
    )
    assert np.isnan(table.values).tolist() == [[False, False], [True, True], [False, False]]


def test_row_numbers_with_gaps_are_no_method():
    ratings = np.random.default_rng(0).integers(1, 10, (8, 3))
    frame = pd.DataFrame(ratings, pd.Index([1, 2, 3, 5, 6, 7, 9, 10], name="Mouse"), METHODS)
    with pytest.raises(ct.InputError, match="'Mouse' is unlike"):
        ct.read_table(io.StringIO(frame.to_csv()))


@pytest.mark.parametrize("names", [["A", "SD", "C", "Mean"], ["A", "A-SE", "B", "B-SE"]])
def test_the_largest_numbers_raise_no_warning(names):
    values = np.random.default_rng(0).choice([1.7e308, -1.7e308, 0.25], (8, 4))
    values[0, 0] = 1
    frame = pd.DataFrame(values, columns=names)
    try:
        answers = [{}]
        ct.read_table(frame)
    except ct.InputError as question:
        answers = [choice.arguments for choice in question.choices]
    tables = [ct.read_table(frame, **answer) for answer in answers]
    assert any(np.array_equal(table.values[:, :2], values[:, :2]) for table in tables)


def test_runs_in_the_headings_are_averaged():
    noise = np.random.default_rng(1).normal(0, 0.1, SCORES.shape).round(3)
    runs = pd.concat({0: FRAME + noise, 1: FRAME - noise}, axis=1, names=["seed", "model"])
    pivot = runs.swaplevel(axis=1)[METHODS]
    flat = pivot.set_axis([f"{method}_seed{seed}" for method, seed in pivot.columns], axis=1)
    with pytest.raises(ct.InputError, match="a run of 'north', or a method") as caught:
        ct.read_table(flat)
    for source in (*sources(pivot), ct.read_table(flat, **caught.value.choices[0].arguments)):
        c = ct.compare(source)
        assert (c.methods, c.datasets) == (METHODS, DATASETS)
        assert c.ranks.tolist() == FRAME.rank(axis=1, ascending=False).to_numpy().tolist()
    assert ct.read_table(flat, methods=flat.columns).methods == tuple(flat.columns)
    assert ct.read_table(flat, methods=METHODS[:2]).methods == tuple(METHODS[:2])


@pytest.mark.parametrize(
    "text",
    [
        "dataset\tA\tB\n1\tx\t0.9\t0.8\n2\ty\t0.6\t0.7",
        "set,A,B\nx,0.9,0.8\n,(0.01),(0.02)\ny,0.6,0.7\n,(0.03),(0.01)",
        "{set} & {A} & {B} \\\\\nx & \\B 0.9 & 0.8 \\\\\ny & \\B 0.6 & 0.7 \\\\",
        "╒═══╤═══╕\n│ set │ A │ B │\n╞═══╪═══╡\n│ x │ 0.9 │ 0.8 │\n├───┼───┤\n│ y │ 0.6 │ 0.7 │",
        "dataset,fold,A,B,\nx,1,0.9,0.8,\ny,1,0.6,0.7,\ny,mean,0.6,0.7,0.65",
        "|set|A|B|\n|-|-|-|\n|x|**0.9 dB**|0.8 dB|\n|y|0.6 dB ± 0.1 dB|0.7dB|",
        "| set | A | B |\n| - | - | - |\n| x | 0.9 | 0.8 |\n| y | 0.6 | 0.7 |",
        "模型,x,y\nA,0.9,0.6\nB,0.8,0.7",
        "Key_Dataset,Key_Scheme,Percent_correct\nx,A,0.9\nx,B,0.8\ny,A,0.6\ny,B,0.7",
        "dataset,method,setup_id,value\nx,A,4,0.9\nx,B,5,0.8\ny,A,4,0.6\ny,B,5,0.7",
    ],
    ids=[
        "R",
        "spreads beneath",
        "siunitx",
        "tabulate",
        "a figure aside",
        "units",
        "a short rule",
        "Chinese",
        "Weka",
        "ids",
    ],
)
def test_other_tools_layouts_give_the_clean_table(text):
    table = ct.read_table(io.StringIO(text))
    assert (table.methods, table.datasets) == (("A", "B"), ("x", "y"))
    assert table.rows == ((0.9, 0.8), (0.6, 0.7))
