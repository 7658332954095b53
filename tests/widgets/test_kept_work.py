"""Work comes back when its cell is run again, and only then."""

import itertools
import json
import os
import time
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

import cdtutor as ct
from cdtutor.course.lessons import LESSONS
from cdtutor.course.resuming import left_off
from cdtutor.screens import snapshots
from cdtutor.widgets import base, keeper, stills
from cdtutor.widgets.running_cell import RunningCell
from tests.tables import TWENTY
from tests.widgets.browserless import GridView

VERSION_1 = Path(__file__).with_name("tutor-work-version-1.json")
VIEW = "application/vnd.jupyter.widget-view+json"


class Kernel:
    """Runs cells as Jupyter does for a person, but writes only when told to."""

    def __init__(self, notebook, monkeypatch):
        self.notebook, self._patch, self._runs = notebook, monkeypatch, itertools.count()
        self.views = []

    def run(self, *makers, cell="a", source=""):
        ends, running = [], RunningCell(self.notebook, cell, source, str(next(self._runs)))
        with self._patch.context() as patch:
            patch.setattr(base, "running_cell", lambda: running)
            patch.setattr(keeper, "when_the_cell_ends", ends.append)
            views = [GridView(make()) for make in makers or [ct.Tutor]]
        for end in ends:
            end()
        self.views += views
        return views[0] if len(views) == 1 else views

    def write(self):
        for view in self.views:
            view.widget._keeper.write()

    def restart(self):
        self.write()
        keeper._KEEPERS.clear()
        self.views = []

    def save(self, **views):
        """Each view is the output of the cell that its keyword names."""
        cells = []
        for cell, view in views.items():
            data, _ = view.widget._repr_mimebundle_()
            output = nbformat.v4.new_output("display_data", data)
            cells.append(nbformat.v4.new_code_cell(id=cell, outputs=[output]))
        self.write()
        content = json.loads(json.dumps(nbformat.v4.new_notebook(cells=cells)))
        stills.before_saving({"type": "notebook", "content": content})
        nbformat.validate(content)
        self.notebook.write_text(json.dumps(content))
        return content

    @property
    def files(self):
        return sorted((self.notebook.parent / ".cdtutor").glob("*/*"))


@pytest.fixture
def kernel(tmp_path, monkeypatch):
    monkeypatch.setenv("JUPYTER_RUNTIME_DIR", str(tmp_path / "runtime"))
    monkeypatch.setattr(keeper.Keeper, "write_soon", lambda self: None)
    (tmp_path / "home").mkdir()
    return Kernel(tmp_path / "home/work.ipynb", monkeypatch)


def first_cell(view):
    return view.widget.rows[0][0]


def keeping(view):
    return view.screen["keeping"]


def test_an_unfinished_table_comes_back_whole(kernel):
    def tutor():
        return ct.Tutor(ct.example("demsar2006"), nouns=("judge", "wine"), notation="sums")

    view = kernel.run(tutor)
    view.do("ChooseOption", name="test", value="bonferroni-dunn")
    view.do("RenameMethod", column=view.at(0, 0)["column"], text="ünï <b>")
    view.do("AddMethod")
    view.do("AddDataset", row=-1)
    for column, text in enumerate(["76.3%", "1e", "-inf"]):
        view.type(14, column, text)
    before = view.do("TypeAlpha", text="0.")
    options = view.widget._presenter.desk.moment.options
    kernel.restart()
    again = kernel.run(tutor)
    assert [again.screen[part] for part in ("grid", "alpha", "question")] == [
        json.loads(json.dumps(before[part])) for part in ("grid", "alpha", "question")
    ]
    assert again.widget.rows[14] == (0.763, "1e", -float("inf"), None)
    assert again.widget._presenter.desk.moment.options == options
    assert keeping(again)["text"] == "Your work was restored."


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_comes_back_as_it_was_left(kernel, name):
    def left(view):
        parts = view.screen["parts"]
        return view.screen["reveal"], [part for part in parts if part["kind"] == "controls"]

    view = kernel.run(lambda: ct.Lesson(name, studies=100))
    view.do("Reveal", choice=1)
    for control in (item for part in left(view)[1] for item in part["items"]):
        view.do("UseControl", key=control["key"], position=len(control["stops"]) // 2)
    view.do("TypeAlpha", text="0.01")
    kernel.restart()
    again = kernel.run(lambda: ct.Lesson(name, studies=100))
    assert left(again) == left(view)
    assert again.widget._presenter.work() == view.widget._presenter.work()


def test_nothing_is_written_until_the_learner_does_something(kernel):
    view = kernel.run()
    view.do("ShowStep", number=3)
    view.widget.alpha = 0.01
    kernel.write()
    assert list(kernel.notebook.parent.iterdir()) == []


def test_start_afresh_can_be_undone_after_typing_and_a_restart(kernel):
    view = kernel.run()
    view.type(0, 0, "old")
    view.do("StartAfresh")
    kernel.restart()
    view = kernel.run()
    assert view.widget.rows == tuple(TWENTY)
    view.type(0, 0, "new")
    kernel.restart()
    view = kernel.run()
    for text in ("old", "new", "old"):
        view.do("BringBack")
        assert (first_cell(view), keeping(view)["earlier"]) == (text, 1)


@pytest.mark.parametrize(
    "replace",
    [
        lambda view: [view.do("OpenExample", name=name) for name in ["eighty", "twenty"] * 9],
        lambda view: view.do("RemoveAllRows"),
        lambda view: view.widget.load(ct.example("demsar2006")),
        lambda view: setattr(view.widget, "rows", TWENTY[:5]),
    ],
)
def test_a_table_that_is_replaced_can_be_brought_back(kernel, replace):
    view = kernel.run()
    view.type(0, 0, "mine")
    replace(view)
    kernel.restart()
    view = kernel.run()
    view.do("BringBack")
    assert first_cell(view) == "mine"


def test_code_means_what_it_says(kernel):
    def assigning(alpha):
        tutor = ct.Tutor()
        assert tutor.rows == tuple(TWENTY)
        tutor.alpha = alpha
        return tutor

    kernel.run(lambda: assigning(0.01)).type(0, 0, "mine")
    for other in (ct.Tutor, lambda: assigning(0.1), lambda: ct.Tutor(TWENTY[1:], alpha=0.01)):
        assert first_cell(kernel.run(other)) == 1
    assert first_cell(kernel.run(lambda: assigning(0.01))) == "mine"


def test_widgets_keep_apart(kernel):
    def run_all():
        return [*kernel.run(ct.Tutor, ct.Tutor), kernel.run(cell="b")]

    for view, text in zip(run_all(), "xyz", strict=True):
        view.type(0, 0, text)
    kernel.save(a=kernel.views[0], b=kernel.views[2])
    kernel.restart()
    assert list(map(first_cell, run_all())) == list("xyz")
    kernel.notebook = kernel.notebook.with_name("other.ipynb")
    assert first_cell(kernel.run()) == 1


def test_work_follows_a_renamed_notebook_and_is_offered_to_a_retyped_cell(kernel):
    kernel.run().type(0, 0, "mine")
    kernel.restart()
    retyped = kernel.run(cell="b")
    assert (first_cell(retyped), keeping(retyped)["earlier"]) == (1, 1)
    kernel.notebook = kernel.notebook.with_name("renamed.ipynb")
    assert first_cell(kernel.run()) == "mine"


def test_a_notebook_whose_cells_have_no_ids(kernel):
    kernel.notebook.write_text(json.dumps({"cells": [{"source": ["ct.Tutor()"]}]}))
    kernel.run(cell="random", source="ct.Tutor()").type(0, 0, "mine")
    kernel.restart()
    assert first_cell(kernel.run(cell="another", source="ct.Tutor()")) == "mine"


def test_two_kernels_do_not_destroy_each_others_work(kernel):
    views = [kernel.run(), (keeper._KEEPERS.clear(), kernel.run())[1]]
    for view, text in zip(views, "xy", strict=True):
        view.type(0, 0, text)
    kernel.restart()
    view = kernel.run()
    assert first_cell(view) == "y"
    view.do("BringBack")
    assert first_cell(view) == "x"


def test_the_notebook_carries_the_work_but_never_overrules_newer(kernel, tmp_path):
    view = kernel.run()
    view.type(0, 0, "saved")
    saved = kernel.save(a=view)
    assert "<td>saved</td>" in saved["cells"][0]["outputs"][0]["data"]["text/html"]
    view.type(0, 0, "newer")
    kernel.restart()
    assert first_cell(kernel.run()) == "newer"

    home, kernel.notebook = kernel.notebook, tmp_path / "work.ipynb"
    kernel.notebook.write_bytes(home.read_bytes())
    view = kernel.run()
    assert first_cell(view) == "saved"
    view.type(0, 0, "school")
    kernel.save(a=view)
    kernel.restart()
    kernel.notebook = kernel.notebook.replace(home)
    view = kernel.run()
    assert first_cell(view) == "school"
    view.do("BringBack")
    assert first_cell(view) == "newer"


def test_a_saved_notebook_has_no_hidden_answer_and_no_widget_that_has_gone(kernel):
    lesson = kernel.run(lambda: ct.Lesson("not-transitive"))
    practice = kernel.run(lambda: ct.Practice(TWENTY), cell="b")
    practice.do("WriteAnswer", field="cd", text="7.77")
    practice.do("CheckAnswer", key="cd")
    saved = kernel.save(a=lesson, b=practice)
    text = json.dumps(saved, ensure_ascii=False) + kernel.files[0].read_text()
    assert "7.77" in text
    assert not [
        s for s in ("1.049", "1.0488", "49.5", LESSONS["not-transitive"].takeaway) if s in text
    ]
    (held,) = saved["metadata"]["widgets"].values()
    assert len(held["state"]) == 4
    del saved["cells"][0]
    stills.before_saving({"type": "notebook", "content": saved})
    (held,) = saved["metadata"]["widgets"].values()
    assert held["state"].keys() == {practice.widget.model_id, practice.widget.layout.model_id}


def test_other_peoples_notebooks_are_saved_untouched(kernel):
    output = {"output_type": "display_data", "data": {VIEW: {"model_id": "../x"}}, "metadata": {}}
    content = {"cells": [{"outputs": [output]}, {"source": ""}], "metadata": {}}
    before = json.dumps(content)
    stills.before_saving({"type": "notebook", "content": content})
    assert json.dumps(content) == before


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: text[:-40],
        lambda text: "",
        lambda text: text.replace('"version":1,"widget"', '"version":2,"widget"'),
        lambda text: text.replace('"cells":"mine', '"cells":"mine\\t'),
        lambda text: text.replace('"options":{}', '"options":{"x":1}'),
        lambda text: text.replace('"values":"nan', '"values":"x'),
        lambda text: text.replace('"reading":"ranks"', '"reading":3'),
    ],
)
def test_a_damaged_file_is_set_aside(kernel, damage):
    kernel.run().type(0, 0, "mine")
    kernel.restart()
    (file,) = kernel.files
    file.write_text(damaged := damage(file.read_text()))
    view = kernel.run()
    assert view.widget.rows == tuple(TWENTY) and "could not be read" in keeping(view)["text"]
    view.type(0, 0, "new")
    kernel.restart()
    assert (first_cell(kernel.run()), kernel.files[1].read_text()) == ("new", damaged)


def test_where_nothing_can_be_written_the_work_can_be_downloaded(kernel, monkeypatch):
    with monkeypatch.context() as patch:  # Permissions would not stop root.
        patch.setattr(os, "access", lambda path, mode: False)
        assert "read-only" in keeping(kernel.run())["text"]
    (kernel.notebook.parent / ".cdtutor").touch()
    view = kernel.run()
    view.type(0, 0, "half")
    kernel.write()
    assert not keeping(view)["isKept"] and "cannot be kept" in keeping(view)["text"]
    view.do("DownloadWork")
    other = GridView(ct.Tutor(ct.example("eighty")))
    other.do("OpenTable", view.replies[-1][1][0], filename="tutor-work.json")
    assert other.widget.rows == view.widget.rows
    lesson = GridView(ct.Lesson("shuffle"))
    lesson.do("OpenWork", view.replies[-1][1][0])
    assert "another widget" in lesson.notice


def test_the_kept_form_is_bounded(kernel, monkeypatch):
    view = kernel.run()
    for number in range(15):
        view.type(0, 0, f"work {number}")
        view.do("StartAfresh")
    assert keeping(view)["earlier"] == 10
    monkeypatch.setattr(snapshots, "MOST_CHARACTERS", 12_000)
    kernel.restart()
    assert kernel.files[0].stat().st_size < 12_100
    view = kernel.run()
    view.do("BringBack")
    assert first_cell(view) == "work 14"


def test_version_1_opens_whole():
    view = GridView(ct.Tutor())
    view.do("OpenWork", VERSION_1.read_bytes())
    assert (len(view.widget.rows), view.widget.rows[0], view.widget.alpha) == (
        25,
        ("x", 2, 3, 4),
        0.01,
    )
    view.type(0, 0, "1")
    assert (view.widget.comparison.n, view.widget.comparison.methods[1]) == (20, "Ours")


def test_a_notebook_that_a_program_runs_restores_and_writes_nothing(kernel, monkeypatch):
    kernel.run().type(0, 0, "mine")
    kernel.restart()
    before = [(file, file.read_bytes()) for file in kernel.files]
    monkeypatch.setenv("JPY_SESSION_NAME", str(kernel.notebook))  # As from a notebook's `!` line.
    cells = [
        nbformat.v4.new_code_cell("import cdtutor as ct\nt = ct.Tutor()\nt", id="a"),
        nbformat.v4.new_code_cell("assert t.rows[0][0] == 1 and t._keeper is None"),
    ]
    NotebookClient(nbformat.v4.new_notebook(cells=cells)).execute()
    assert [(file, file.read_bytes()) for file in kernel.files] == before


def test_progress_and_the_place_left_off(kernel):
    folder = kernel.notebook.parent
    sources = {"a": 'ct.Lesson("margins")', "b": "ct.Practice(rows)", "c": "p = ct.Practice(more)"}
    cells = [nbformat.v4.new_code_cell(source, id=cell) for cell, source in sources.items()]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), kernel.notebook)
    nbformat.write(nbformat.v4.new_notebook(), other := folder / "zero.ipynb")
    assert left_off(folder) is None
    lesson = kernel.run(lambda: ct.Lesson("margins"))
    lesson.do("Reveal", choice=0)
    lesson.do("StartAfresh")
    kernel.run(lambda: ct.Practice(TWENTY), cell="b").do("WriteAnswer", field="df", text="3")
    kernel.write()
    assert [task[1:] for task in ct.progress(folder)] == [
        (LESSONS["margins"].title, "done"),
        ("Exercise 1", "begun"),
        ("Exercise 2", "not begun"),
    ]
    assert left_off(folder) == kernel.notebook
    run = nbformat.v4.new_code_cell("1", execution_count=1)
    nbformat.write(nbformat.v4.new_notebook(cells=[run]), other)
    os.utime(other, (time.time() + 5,) * 2)
    assert left_off(folder) == other
