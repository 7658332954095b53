"""Runs that are numbered in the rows' names count once, however the table arrives."""

import io

import numpy as np
import pandas as pd
import pytest

import cdtutor as ct

DATASETS = ["iris", "wine (red)", "cifar-10"]
SCORES = np.random.default_rng(0).uniform(0.5, 1, (6, 3)).round(3)
MEANS = (SCORES[:3] + SCORES[3:]) / 2
RANKS = pd.DataFrame(MEANS).rank(axis=1, ascending=False).to_numpy().tolist()
FORMS = [
    "{name}_fold{run}",
    "{name} (seed {run})",
    "{name} [rep 1, fold {run}]",
    "{name}/rep0/cv_{run}",
    "{name}-10-{run}tst.dat",
    "fold{run}_{name}",
    "Seed={run}/{name}.csv",
    "{name} - Trial {run}",
    "{name}.Resample0{run}",
]


def table(names):
    return ct.Table(SCORES[: len(names)], ["north", "east", "west"], names)


@pytest.mark.parametrize("form", FORMS)
def test_numbered_runs_are_asked_about_and_then_averaged(form):
    names = [form.format(name=name, run=run) for run in (1, 2) for name in DATASETS]
    frame = pd.DataFrame(SCORES, names, ["north", "east", "west"])
    for source in (table(names), frame, io.StringIO(frame.to_csv())):
        c = ct.compare(source, copies="merge")
        assert (c.datasets, c.ranks.tolist()) == (DATASETS, RANKS)
        assert list(c.table.datasets) == names
        assert "but for the number of a run" in c.notes[0].text
    for source in (table(names), frame, io.StringIO(frame.to_csv())):
        with pytest.raises(ct.InputError, match=r"run on the dataset 'iris'.*N = 3.*N = 6"):
            ct.compare(source)
    assert ct.compare(frame, copies="count").datasets == names


def test_the_tutor_averages_them_too():
    names = [f"{name}_fold{run}" for run in (1, 2) for name in DATASETS]
    assert ct.Tutor(table(names), copies="merge").comparison.datasets == DATASETS


@pytest.mark.parametrize(
    ("names", "datasets"),
    [
        (["adult", "iris_fold1", "iris_fold2"], ["adult", "iris"]),
        (["irisFold1", "irisFold2", "wineFold1"], ["iris", "wine"]),
        (["a_seed1_noisy", "a_seed2_noisy", "a_seed1_clean"], ["a noisy", "a clean"]),
    ],
)
def test_a_run_may_be_numbered_in_any_row_and_anywhere_in_its_name(names, datasets):
    assert ct.compare(table(names), copies="merge").datasets == datasets


@pytest.mark.parametrize(
    "form", ["iris_fold{1}{0}", "repeat {0}, fold {1}", "set {0}-{1}", "scaffold{0} set {1}"]
)
def test_other_numbered_names_are_left_alone(form):
    names = [form.format(i, j) for i in (1, 2) for j in (1, 2)]
    assert ct.compare(table(names)).datasets == names


def test_versions_of_one_name_are_not_runs():
    names = ["AlphaFold2", "AlphaFold3", "ESMFold", "Boltz"]
    assert ct.compare(table(names)).datasets == names
    frame = pd.DataFrame(np.random.default_rng(0).uniform(0.5, 1, (8, 4)), columns=names)
    assert ct.compare(frame).methods == names


def test_notes_name_the_dataset_and_not_its_first_run():
    rows = [(0.9, 0.1), (0.4, None), (0.3, 0.5), (0.2, None)]
    names = ["a_fold1", "a_fold2", "b_fold1", "c_fold1"]
    c = ct.compare(ct.Table(rows, datasets=names), missing="drop", copies="merge")
    texts = {note.kind: note.text for note in c.notes}
    assert texts["failed-runs"].endswith("B on a.")
    assert "(c)" in texts["dropped"]
