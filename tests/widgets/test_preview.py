"""The preview, driven as its front end would drive it."""

import io
import random

import numpy as np
import openpyxl
import pytest

import cdtutor as ct
from tests.widgets.browserless import GridView

WIDE = "Proband,Gruppe,vorher,nachher,später\n" + "".join(
    f"p{i},{1 + i % 2},{20 + i * 7 % 11},{14 + i * 5 % 13},{17 + i * 3 % 7}\n" for i in range(8)
)
SCORES = np.random.default_rng(0).uniform(1, 9, (6, 3, 2)).round(2)
LONG = "сад,опрыскивание,год,урожай,вес\n" + "".join(
    f"{i + 1},{j + 1},{2020 + year},{SCORES[i, j, year]},{SCORES[i, j, 1 - year] + 0.5}\n"
    for i, j, year in np.ndindex(SCORES.shape)
)


class PreviewView(GridView):
    @property
    def preview(self):
        return self.screen["preview"]

    @property
    def roles(self):
        return [column["role"] for column in self.preview["columns"]]

    @property
    def uses(self):
        return {row["number"]: row["use"] for row in self.preview["rows"]}

    def give(self, *roles):
        for column, role in enumerate(roles):
            self.do("ChooseRole", column=column, role=role)

    def accept(self):
        """The table that the grid gets, which the copied code must give as well."""
        scope = {}
        *lines, last = self.do("CopyReading")["preview"]["code"].splitlines()
        exec("\n".join([*lines, f"c = {last}"]), scope)
        assert self.do("AcceptPreview")["preview"] is None
        comparison = self.widget.comparison
        assert comparison.summary == scope["c"].summary
        return comparison


@pytest.fixture
def opened(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def open_(content, name="data.csv"):
        content = content.encode() if isinstance(content, str) else content
        (tmp_path / name).write_bytes(content)
        view = PreviewView(ct.Tutor())
        view.do("OpenTable", content, filename=name)
        return view

    return open_


def test_the_likeliest_layout_is_shown_and_cancel_keeps_the_old_table(opened):
    view = opened(WIDE)
    assert view.roles == ["dataset", "left out", "score", "score", "score"]
    assert view.preview["size"] == "N = 8 (p0, p1, p2, …), k = 3 (vorher, nachher and später)"
    assert view.preview["rows"][1]["cells"] == ["p0", "1", "20", "14", "17"]
    view.do("ChooseLayout", number=1)
    assert view.roles[1] == "score"
    view.do("ExportFile", suffix=".csv")
    assert "Nothing was exported" in view.notice
    screen = view.do("CancelPreview")
    assert (screen["preview"], screen["canUndo"], view.widget.comparison.n) == (None, False, 20)


def test_accepting_is_one_step_of_undo(opened):
    view = opened(WIDE)
    view.do("ChooseDirection", value="lower")
    assert "lower is better" in view.accept().summary
    view.do("Undo")
    assert view.widget.comparison.n == 20


def test_a_long_table_in_any_language_is_brought_in_by_its_roles(opened):
    view = opened(LONG.encode("cp1251"))
    view.give("dataset", "method", "only 2021", "left out", "score")
    assert view.uses[2] == "left out" and view.uses[3] == "results"
    assert view.accept().table.values == pytest.approx(SCORES[:, :, 0] + 0.5)
    view = opened(LONG)
    view.give("method", "dataset", "run", "score", "left out")
    view.do("SwapRoles")
    assert view.accept().table.values.reshape(6, 2, 3).mean(axis=1) == pytest.approx(SCORES.mean(2))


def test_passing_through_roles_with_the_arrow_keys_leaves_no_trace(opened):
    view = opened(WIDE)
    for role in ("run", "method", "dataset", "method", "run", "score"):
        view.do("ChooseRole", column=2, role=role)
    assert view.roles == ["dataset", "left out", "score", "score", "score"]


def test_rows_are_left_out_brought_back_and_made_the_header(opened):
    view = opened("x,7,8\nset,10,20\na,.91,.82\nb,.63,.74\nc,.35,.12\nMean,.63,.56\n")
    view.do("ChooseRowUse", number=2, use="header")
    assert [view.uses[n] for n in (2, 3, 6)] == ["header", "results", "left out"]
    view.do("ChooseRowUse", number=3, use="left out")
    view.do("ChooseRowUse", number=6, use="results")
    c = view.accept()
    assert (c.methods, c.datasets) == (["10", "20"], ["b", "c", "Mean"])


@pytest.mark.parametrize("names", [("", ""), ("x,", "y,")])
def test_a_table_is_turned_round_with_or_without_names(opened, names):
    view = opened(f"{names[0]}.91,.62\n{names[1]}.83,.74\n")
    view.do("SwapRoles")
    assert view.accept().table.rows == ((0.91, 0.83), (0.62, 0.74))


def test_a_doubtful_direction_must_be_chosen(opened):
    view = opened("Test RMSE\ndataset,A,B\nx,.9,.8\ny,.6,.7\nz,.2,.5")
    assert view.preview["reading"] is None and "Which value is best?" in view.preview["obstacle"]
    assert view.do("AcceptPreview")["preview"]
    view.do("ChooseDirection", value="lower")
    assert view.accept().avg_ranks["A"] == pytest.approx(4 / 3)


def test_sheets_tables_and_encodings_have_menus(opened):
    book = openpyxl.Workbook()
    book.active.append(["Read me"])
    for row in ["set A B", "x 9 8", "y 6 7", "", "set C D", "x 1.5 4", "y 5 2"]:
        (book["b"] if "b" in book else book.create_sheet("b")).append(row.split())
    book.save(content := io.BytesIO())
    view = opened(content.getvalue(), "book.xlsx")
    assert [(m["name"], m["value"]) for m in view.preview["menus"]] == [
        ("sheet", "b"),
        ("table", "1"),
    ]
    view.do("ChooseSource", name="sheet", value="Sheet")
    assert "no rows of numbers" in view.preview["obstacle"]
    view.do("ChooseSource", name="sheet", value="b")
    view.do("ChooseSource", name="table", value="2")
    assert view.accept().methods == ["C", "D"]
    view = opened("dataset,Łódź,B\nx,.9,.8\ny,.6,.7".encode("cp1250"))
    view.do("ChooseSource", name="encoding", value="cp1250")
    assert view.accept().methods == ["Łódź", "B"]


def test_a_pasted_table_is_previewed_and_its_code_holds_the_text():
    view = PreviewView(ct.Tutor())
    view.paste(0, 0, [["set", "it's", 'B"'], ["x", 0.9, 0.8], ["y", 0.6, 0.7]])
    assert view.preview["title"] == "Pasted table"
    assert view.accept().methods == ["it's", 'B"']


def test_a_long_file_is_drawn_a_page_at_a_time_and_its_runs_are_averaged_to_fit(opened):
    scores = np.random.default_rng(0).random((350, 7, 10)).round(4)
    rows = (f"d{i},m{j},{fold},{scores[i, j, fold]}\n" for i, j, fold in np.ndindex(scores.shape))
    view = opened("dataset,method,fold,score\n" + "".join(rows))
    assert len(view.uses) < 15 and max(view.uses) == view.preview["rowCount"] == 24_501
    view.do("ShowRows", first=20_000)
    assert 20_000 in view.uses
    view.do("AcceptPreview")
    assert view.widget.comparison.table.values == pytest.approx(scores.mean(axis=2))


def test_what_holds_no_table_is_refused_without_a_preview(opened):
    view = opened("Dear diary")
    assert view.preview is None and "no rows of numbers" in view.notice


@pytest.mark.parametrize("seed", range(6))
def test_after_any_clicks_the_code_reads_the_table_that_is_shown(opened, seed):
    rng, view = random.Random(seed), opened([WIDE, LONG][seed % 2])
    for _ in range(15):
        column = rng.randrange(5)
        roles = view.preview["columns"][column]["roles"] if view.preview["columns"] else [["score"]]
        kind, fields = rng.choice(
            [("ChooseRole", {"column": column, "role": rng.choice(roles)[0]})] * 4
            + [("SwapRoles", {}), ("ChooseLayout", {"number": rng.randrange(3)})]
            + [("ChooseRowUse", {"number": rng.randrange(2, 9), "use": "left out"})]
        )
        view.do(kind, **fields)
        assert not any("Python raised" in reply.get("text", "") for reply, _ in view.replies)
        if size := view.preview["size"]:
            scope = {}
            exec("\n".join(view.do("CopyReading")["preview"]["code"].splitlines()[:-1]), scope)
            table = scope["table"]
            assert f"N = {len(set(table.datasets))} (" in size
            assert f"k = {len(table.methods)} ({table.methods[0]}" in size
