"""A frame, a dict or a list of records is read as its CSV file is."""

import io
import random
from functools import partial

import numpy as np
import pandas as pd
import polars as pl
import pytest

import cdtutor as ct

METHODS = ["rf", "svm", "knn"]
NAMES = [f"set {i}" for i in range(12)]
DF = pd.DataFrame(np.random.default_rng(0).uniform(0.6, 0.9, (12, 3)).round(4), columns=METHODS)
NAMED = DF.set_axis(pd.Index(NAMES, name="dataset"))
LONG = NAMED.reset_index().melt("dataset", var_name="model", value_name="accuracy")
RMSE = LONG.rename(columns={"accuracy": "rmse"})
RANKS = DF.rank(axis=1, ascending=False).mean().to_dict()
IDS = np.arange(12) ** 2 + 31


def holds_the_scores(make):
    """Whether it is read, at once or by some answer on offer, with each true score in its place."""
    try:
        tables = [ct.read_table(make())]
    except ct.InputError as error:
        tables = [ct.read_table(make(), **choice.arguments) for choice in error.choices]
    return any(
        np.array_equal(table.values[:11, list(map(table.methods.index, METHODS))], DF[:11])
        for table in tables
        if set(METHODS) <= set(table.methods)
    )


def csv(frame):
    return io.StringIO(frame.to_csv(index=not isinstance(frame.index, pd.RangeIndex)))


CLEAN = {
    "saved index": pd.read_csv(io.StringIO(DF.to_csv())),
    "reset index": DF.reset_index(),
    "row index": pl.DataFrame(DF.to_dict("list")).with_row_index(),
    "id": {"id": IDS, **DF},
    "task id": DF.assign(task_id=IDS),
    "dataset id": DF.assign(dataset_id=IDS),
    "dataset last": DF.assign(dataset=NAMES),
    "an index of any name": DF.set_axis(pd.Index(IDS, name="openml")),
    "spreads": DF.assign(rf_std=DF.rf / 50, svm_std=DF.svm / 40),
    "a flag": DF.assign(converged=DF.rf > 0.7),
    "a flag beside counts": (DF * 10**4).round().astype(int).assign(converged=DF.rf > 0.7),
    "a duration": DF.assign(took=pd.to_timedelta(IDS, "ms")),
    "seeds": {"dataset": NAMES * 2, "seed": [1] * 12 + [2] * 12, **pd.concat([DF, DF])},
    "records": DF.to_dict("records"),
    "long records": LONG.to_dict("records"),
    "long dict": LONG.to_dict("list"),
    "named tuples": DF.itertuples(),
    "structured array": DF.to_records(),
    "grouped": LONG.groupby(["dataset", "model"]).mean(),
    "grouped series": LONG.groupby(["model", "dataset"]).accuracy.mean(),
    "unstacked": LONG.groupby(["dataset", "model"]).mean().unstack(),
    "three levels": pd.concat([LONG] * 2)
    .groupby(["dataset", "model"])
    .agg(["mean", "std"])
    .unstack(),
    "models in rows": NAMED.T.rename_axis("model"),
    "datasets in columns": NAMED.T,
    "series of folds": dict(pd.concat([NAMED] * 2, keys=[0, 1], names=["fold"]).items()),
}


@pytest.mark.parametrize("data", CLEAN.values(), ids=CLEAN)
def test_only_the_methods_are_ranked(data):
    c = ct.compare(data)
    assert (c.n, c.avg_ranks) == (12, pytest.approx(RANKS))


@pytest.mark.parametrize(
    "data",
    [
        DF.add_suffix("_rmse"),
        DF.add_suffix("RMSE").to_dict("list"),
        DF.add_prefix("FID "),
        DF.add_suffix("_bic"),
        RMSE.groupby(["dataset", "model"]).mean().unstack(),
        RMSE.groupby(["dataset", "model"]).rmse.mean(),
    ],
)
def test_a_cost_raises_the_question_of_direction(data):
    with pytest.raises(ct.InputError, match="lower_better"):
        ct.compare(data)
    ranks = ct.compare(data, lower_better=True).avg_ranks.values()
    assert sorted(ranks) == pytest.approx(sorted(4 - rank for rank in RANKS.values()))


@pytest.mark.parametrize("data", [DF.T, DF.T.to_dict()], ids=["frame", "dict"])
def test_a_question_names_a_call_that_settles_it(data):
    with pytest.raises(ct.InputError, match=r"(?s)transpose=True.*read_table\((frame|data), "):
        ct.compare(data)
    assert ct.compare(ct.read_table(data, transpose=True)).avg_ranks == pytest.approx(RANKS)
    assert len(ct.read_table(data, dataset="column 1")) == 3


def test_two_levels_of_columns_may_name_the_methods_together():
    levels = pd.MultiIndex.from_tuples([("cnn", "s"), ("cnn", "l"), ("vit", "s")])
    frame = DF.set_axis(levels, axis=1)
    with pytest.raises(ct.InputError, match="methods=") as caught:
        ct.compare(frame)
    table = ct.read_table(frame, **caught.value.choices[-1].arguments)
    assert table.methods == ("cnn / s", "cnn / l", "vit / s")
    assert np.array_equal(table.values, DF)


def test_folds_get_their_note_wherever_they_are_named():
    for data in csv(DF.assign(fold=range(12))), DF.rename_axis("fold"):
        c = ct.compare(data)
        assert (c.avg_ranks, [note.kind for note in c.notes]) == (RANKS, ["folds"])


@pytest.mark.parametrize(
    "names",
    [
        ("mean", "median", "knn"),
        ("mean", "max", "sum"),
        ("GAIN", "MICE", "kNN"),
        ("gini", "gain ratio", "entropy"),
        ("benchmark", "model", "ours"),
        ("NR", "resample", "SMOTE"),
        ("SD", "ID3", "Agent"),
    ],
)
def test_methods_may_share_a_name_with_something_else(names):
    frame = DF.set_axis(names, axis=1)
    for data in (frame, frame.to_dict("list"), csv(frame)):
        assert ct.compare(data).avg_ranks == dict(zip(names, RANKS.values(), strict=True))


@pytest.mark.parametrize(
    "extra",
    [
        {"gain": DF.rf - DF.svm},
        {"mean": DF @ [0.5, 0.3, 0.2]},
        {"max": DF.max(axis=1)},
        {"openml": IDS},
        {"t": IDS / 7},
    ],
    ids=lambda extra: next(iter(extra)),
)
def test_doubtful_columns_are_asked_about(extra):
    with pytest.raises(ct.InputError, match=f"'{next(iter(extra))}' is unlike"):
        ct.compare({**DF, **extra})


@pytest.mark.parametrize("seed", range(10))
def test_no_extra_column_or_odd_last_row_costs_a_score(seed):
    rng = random.Random(seed)
    headings = ["A", "B", "n", "id", "seed", "mean", "rf_std", "A time", "iris", "size", "x_mae"]
    columns = [IDS, IDS / 7, range(12), DF.mean(axis=1), DF.rf / 2, [1, 2] * 6, NAMES]
    for _ in range(25):
        frame = DF.copy()
        for name in rng.sample(headings, rng.randrange(3)):
            frame.insert(rng.randrange(4), name, rng.choice(columns))
        if rng.random() < 0.5:
            last = rng.choice(["z", "Mean", "Mean gain", "SVM", "accuracy"])
            frame.index = pd.Index([*NAMES[:-1], last], name=rng.choice([None, "task"]))
        else:
            assert holds_the_scores(partial(frame.to_dict, "list")), frame
        assert holds_the_scores(frame.copy) and holds_the_scores(partial(csv, frame)), frame


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (np.arange(6).reshape(2, 3).astype("timedelta64[ms]"), "duration.*seconds"),
        (np.arange(6).reshape(2, 3).astype("timedelta64[ns]"), "duration.*seconds"),
        (DF.apply(pd.to_timedelta, unit="s"), "'rf' holds durations"),
        (pd.concat({"x": DF, "y": DF}), "Level 2 .*rename_axis"),
        ([{"A": 1, "B": 2}, (1, 2)], "Row 2"),
        ([{"A": 0.1, "B": 0.2}, {"A": 0.3}], "missing: row 2, method 'B'"),
        ({"A": range(10**9), "B": range(10**9)}, "10,000,000 cells"),
        ({"A": [0.1, "x"], "B": [0.2, 0.3], "C": [0.4, 0.1]}, "'x' is not a number"),
        ({"A": [[0.1], [0.2]], "B": [0.2, 0.3], "C": [0.4, 0.1]}, "column 'A'.* not a number"),
        (pl.LazyFrame({"A": [1], "B": [2]}), r"frame\.collect\(\)"),
        (DF[:0], "no rows"),
        ({}, "no methods"),
    ],
)
def test_refusals_name_the_cause(data, message):
    with pytest.raises(ct.InputError, match=message):
        ct.compare(data)
