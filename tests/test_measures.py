from io import StringIO
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest

import cdtutor as ct
from cdtutor.draw.diagram import for_paper, lay_out
from tests.draw.gallery import scores

WAYS = {"accuracy": "higher", "log_loss": "lower"}
NAMES = ["svm", "forest", "knn", "tree"]
DATASETS = [f"set {chr(97 + i)}" for i in range(12)]
VALUES = {"accuracy": scores(12, 4, 1).round(3), "log_loss": 9 - scores(12, 4, 2).round(3)}
LONG = pd.DataFrame(
    {"dataset": np.repeat(DATASETS, 4), "method": NAMES * 12}
    | {measure: values.ravel() for measure, values in VALUES.items()}
)


def wide(measure):
    return pd.DataFrame(VALUES[measure], pd.Index(DATASETS, name="dataset"), NAMES)


def sheets(folder):
    with pd.ExcelWriter(folder / "book.xlsx") as book:
        for measure in WAYS:
            wide(measure).to_excel(book, sheet_name=measure)
    return folder / "book.xlsx"


def one_file_a_method(folder):
    for name, rows in LONG.groupby("method"):
        rows.drop(columns="method").to_csv(folder / f"{name}.csv", index=False)
    return folder


SOURCES = {
    "columns": lambda _: LONG,
    "an open file": lambda _: StringIO(LONG.to_csv(index=False)),
    "rows": lambda _: LONG.melt(["dataset", "method"], var_name="metric"),
    "two header rows": lambda _: pd.concat({m: wide(m) for m in WAYS}, axis=1),
    "a table each": lambda _: {m: wide(m) for m in WAYS},
    "sheets": sheets,
    "files": one_file_a_method,
}


@pytest.mark.parametrize("source", SOURCES.values(), ids=SOURCES)
def test_each_measure_is_compared_its_own_way_up(source, tmp_path):
    found = ct.compare_measures(source(tmp_path), WAYS, alpha=0.1)
    assert list(found) == list(WAYS)
    for measure, way in WAYS.items():
        expected = wide(measure).rank(axis=1, ascending=way == "lower").mean().to_dict()
        assert found[measure].avg_ranks == pytest.approx(expected)
        assert found[measure].alpha == 0.1


@pytest.mark.parametrize("layout", [lay_out, for_paper])
def test_the_measures_share_an_axis(layout):
    table = LONG.replace({"svm": "A method with a long name"})
    found = ct.compare_measures(table, WAYS | {"accuracy": "lower"})
    ticks = [(t.text, t.x) for t in layout(found._subject).texts if t.role == "tick"]
    assert len(ticks) == 8 and ticks[:4] == ticks[4:]


def test_one_figure_and_one_report_that_warns(tmp_path):
    found = ct.compare_measures(LONG, WAYS)
    figure = ElementTree.parse(found.save(tmp_path / "cd.svg", highlight="svm")).getroot()
    bold = [text.text for text in figure.findall("*[@font-weight='bold']")]
    assert bold == ["accuracy", "svm", "log_loss", "svm"]
    for suffix in (".md", ".html"):
        report = found.save(tmp_path / f"report{suffix}").read_text(encoding="utf-8")
        assert "further multiplicity" in report and "α = 0.025" in report
    assert "further multiplicity" in repr(found) and "by log_loss" in found.caption()
    with pytest.raises(ct.InputError, match="one measure"):
        found.save(tmp_path / "all.json")


@pytest.mark.parametrize(
    ("source", "measures", "options", "cause"),
    [
        (LONG, ["accuracy"], {}, "measures and directions"),
        (LONG, {}, {}, "measures and directions"),
        (LONG, {"accuracy": "max"}, {}, '"higher" or "lower"'),
        (LONG, {"f1": "higher"}, {}, "no column named 'f1'"),
        (LONG, WAYS, {"lower_better": True}, "its own direction"),
        (LONG, WAYS, {"score": "accuracy"}, "leave out score"),
        (LONG.replace(VALUES["log_loss"][0, 0], np.nan), WAYS, {}, "For 'log_loss'.*missing"),
        ({"accuracy": wide("accuracy"), "log_loss": wide("log_loss")[NAMES[:3]]}, WAYS, {}, "tree"),
    ],
)
def test_bad_input_is_refused(source, measures, options, cause):
    with pytest.raises(ct.InputError, match=cause):
        ct.compare_measures(source, measures, **options)
