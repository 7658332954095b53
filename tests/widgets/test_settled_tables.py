"""What was settled about a table holds in the grid."""

import numpy as np
import pytest

import cdtutor as ct
from tests.tables import TWENTY
from tests.widgets.browserless import GridView

SCORES = np.random.default_rng(0).random((12, 3)).round(4)
FOLDS = ct.Table(SCORES, datasets=[f"{name}_fold{i}" for name in "wxyz" for i in (1, 2, 3)])


@pytest.mark.parametrize(
    ("data", "copies", "n"),
    [
        (FOLDS, "merge", 4),
        (FOLDS, "count", 12),
        (TWENTY * 4, "merge", 20),
        (TWENTY * 4, "count", 80),
        (np.vstack([SCORES, SCORES]), "auto", 12),
    ],
)
def test_a_saved_table_opens_as_it_was_settled(tmp_path, data, copies, n):
    saved = ct.compare(data, copies=copies)
    view = GridView(ct.Tutor(saved.save(tmp_path / "saved.json")))
    assert view.widget.comparison.avg_ranks == saved.avg_ranks
    view.do("AddMethod")
    assert view.widget.comparison.n == n


@pytest.mark.parametrize(("answer", "n"), [("merge", 4), ("count", 12)])
def test_numbered_runs_are_asked_about_even_after_a_paste(answer, n):
    view = GridView(ct.Tutor(FOLDS))
    view.do("ChooseReading", value="ranks")
    view.append(view.widget.rows[:5])
    view.do("AnswerQuestion", label="They are new datasets")
    choices = view.widget._presenter.desk.question.choices
    view.do(
        "AnswerQuestion", label=next(c.label for c in choices if c.arguments["copies"] == answer)
    )
    assert view.widget.comparison.n == n + 5


def test_runs_that_were_never_given_are_no_failures():
    values = np.where(np.arange(36).reshape(12, 3) == 4, np.nan, SCORES)
    table = ct.Table(values, datasets=list("wwwxxxyyyzzz"), absent=np.isnan(values))
    view = GridView(ct.Tutor(table))
    view.do("RemoveMethod", column=view.at(0, 0)["column"])
    view.do("DownloadWork")
    other = GridView(ct.Tutor())
    other.do("OpenWork", view.replies[-1][1][0])
    assert other.widget.comparison.n == 4
    assert "One run has no score" in other.type(0, 1, "")["question"]["text"]


def test_notation_and_nouns_outlast_a_new_table_and_reach_the_code():
    view = GridView(ct.Tutor(notation="sums", nouns=("judge", "wine")))
    view.do("OpenExample", name="eighty")
    view.widget.load(SCORES)
    view.do("CopyAsPython")
    *setup, last = view.notice.splitlines()
    exec("\n".join(setup), scope := {})
    expected = ct.compare(SCORES, notation="sums", nouns=("judge", "wine")).summary
    assert eval(last, scope).comparison.summary == expected
