"""One file a method."""

import numpy as np
import pytest

import cdtutor as ct


@pytest.fixture
def files(tmp_path):
    def write(**contents):
        for name, text in contents.items():
            (tmp_path / f"{name}.csv").write_text(text.replace(" | ", "\n"), encoding="utf-8")
        return [tmp_path / f"{name}.csv" for name in contents]

    return write


SVM = "dataset,accuracy | iris,0.95 | wine,0.81 | glass,0.62"
FOREST = "dataset,accuracy | glass,0.71 | iris,0.93 | wine,0.88"
JOINED = ((0.95, 0.93), (0.81, 0.88), (0.62, 0.71))


@pytest.mark.parametrize(
    "forest",
    [
        FOREST,
        "accuracy,dataset | 0.71,glass | 0.93,iris | 0.88,wine",
        "name;forest | glass;0,71 | iris;0,93 | wine;0,88",
        "glass,0.71 | iris,0.93 | wine,0.88",
        ",dataset,model,accuracy | 0,glass,rf,0.71 | 1,iris,rf,0.93 | 2,wine,rf,0.88",
    ],
)
def test_rows_are_matched_by_name(files, forest):
    table = ct.read_table(files(svm=SVM, forest=forest))
    assert (table.methods, table.datasets) == (("svm", "forest"), ("iris", "wine", "glass"))
    assert (table.rows, table.measure) == (JOINED, "accuracy")


def test_a_folder_and_compare(files, tmp_path):
    paths = files(svm=SVM, forest=FOREST)
    (tmp_path / "README.md").write_text("Results.")
    assert ct.read_table(tmp_path).methods == ("forest", "svm")
    assert ct.compare(paths).avg_ranks == ct.compare(str(tmp_path)).avg_ranks


def test_files_of_one_name_take_their_folders_names(tmp_path):
    for name, text in ("svm", SVM), ("forest", FOREST):
        (tmp_path / name).mkdir()
        (tmp_path / name / "results.csv").write_text(text.replace(" | ", "\n"))
    assert ct.read_table(sorted(tmp_path.glob("*/*.csv"))).methods == ("forest", "svm")


def test_a_dataset_that_a_file_lacks_is_a_missing_cell(files):
    table = ct.read_table(
        files(svm=SVM, forest="dataset,accuracy | wine,0.88 | iris,0.93 | zoo,0.5")
    )
    assert np.isnan(table.values).tolist() == [[0, 0], [0, 0], [0, 1], [1, 0]]
    with pytest.raises(ct.InputError, match="dataset 'glass', method 'forest'"):
        ct.compare(table)
    assert ct.compare(table, missing="drop").datasets == ["iris", "wine"]


def test_runs_in_rows_or_in_columns_are_averaged(files):
    long = "dataset,fold,acc | a,1,0.2 | a,2,0.4 | b,1,0.6 | b,2,0.8"
    c = ct.compare(files(x=long, y="dataset,acc | b,0.65 | a,0.35"))
    assert c.ranks.tolist() == [[2, 1], [1, 2]]
    paths = files(
        x="dataset,fold0,fold1 | a,0.2,0.4 | b,0.6,0.8",
        y="dataset,fold0,fold1 | b,0.6,0.7 | a,0.3,0.4",
    )
    with pytest.raises(ct.InputError, match="Which column") as asked:
        ct.read_table(paths)
    table = ct.read_table(paths, **asked.value.choices[0].arguments)
    assert ct.compare(table).ranks.tolist() == [[2, 1], [1, 2]]


def test_a_row_of_means_is_no_dataset(files):
    table = ct.read_table(files(svm=f"{SVM} | Average,0.793", forest=f"{FOREST} | Average,0.84"))
    assert table.rows == JOINED


def test_a_loss_still_asks_for_its_direction(files):
    paths = files(svm=SVM.replace("accuracy", "rmse"), forest=FOREST.replace("accuracy", "rmse"))
    with pytest.raises(ct.InputError, match="lower_better"):
        ct.compare(paths)


@pytest.mark.parametrize(
    ("forest", "cause"),
    [
        ("accuracy | 0.71 | 0.93 | 0.88", "forest.csv"),
        (",accuracy | 0,0.71 | 1,0.93 | 2,0.88", "never matched by position"),
        (FOREST.replace("accuracy", "f1"), "Is that one measure"),
        (FOREST.replace("0.93", "0.9x3"), "forest.csv.*row 3"),
        ("dataset,accuracy,time | iris,0.9,3.5 | wine,0.8,7.5", "Which column is the score"),
        ("dataset,model,accuracy | a,rf,0.9 | a,et,0.8 | b,rf,0.7 | b,et,0.6", "'model'"),
    ],
)
def test_doubt_is_an_error_that_names_the_file(files, forest, cause):
    with pytest.raises(ct.InputError, match=cause):
        ct.read_table(files(svm=SVM, forest=forest))


def test_one_file_or_the_same_twice_is_refused(files):
    (svm,) = files(svm=SVM)
    for source, cause in ([svm], "from 2"), (svm.parent, "has 1"), ([svm, svm], "named 'svm'"):
        with pytest.raises(ct.InputError, match=cause):
            ct.read_table(source)
