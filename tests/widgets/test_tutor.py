import gc
import json
import weakref

import ipywidgets
import numpy as np
import pytest
from pytest import approx

import cdtutor as ct
from cdtutor.export import SUFFIXES
from tests.tables import TWENTY, differing
from tests.widgets.browserless import GridView


@pytest.fixture
def t():
    tutor = ct.Tutor()
    yield tutor
    tutor.close()


@pytest.fixture
def grid(t):
    return GridView(t)


def test_it_opens_on_the_worked_example(t):
    assert (t.rows, t.alpha, t.comparison.cd) == (tuple(TWENTY), 0.05, approx(1.048803))
    assert repr(t) == repr(ct.Tutor(TWENTY)) and "A ranks better than C and D" in repr(t)
    data, _ = t._repr_mimebundle_()
    assert "CD = 1.049" in data["text/html"]


def test_three_actions_build_the_worked_example(t, grid):
    assert grid.do("RemoveAllRows")["stale"]
    for count, ranking in (("10", "1 2 3 4"), ("5", "2,1,3,4"), ("5", "A > C > B > D")):
        grid.do("AddRanked", count=count, ranking=ranking)
    assert t.rows == tuple(TWENTY)
    grid.do("AddRanked", count="5", ranking="1 2 3 5")
    assert "not a ranking" in grid.notice and len(t.rows) == 20


@pytest.mark.parametrize(
    ("column", "text", "offers"),
    [
        (1, "1", {"Swap with A": (2, 1, 3, 4), "Tie with A": (1.5, 1.5, 3, 4)}),
        (0, "4", {"Swap with D": (4, 2, 3, 1), "Tie with D": (3.5, 1, 2, 3.5)}),
        (0, "1,5", {"Tie with B": (1.5, 1.5, 3, 4), "Rank in this order": (1, 2, 3, 4)}),
        (0, "9", {"Rank in this order": (4, 1, 2, 3)}),
    ],
)
def test_an_invalid_rank_is_kept_and_can_be_mended(t, grid, column, text, offers):
    for label, mended in offers.items():
        t.rows = TWENTY
        screen = grid.type(2, column, text)
        (fault,) = screen["grid"]["faults"].values()
        assert (screen["stale"], fault["repairs"]) == (True, list(offers))
        assert screen["findings"]["headline"].startswith("A ranks better")
        with pytest.raises(ct.InputError, match="Dataset 3"):
            _ = t.comparison
        assert not grid.do("RepairRow", row=grid.at(2, 0)["row"], label=label)["stale"]
        assert t.rows[2] == mended


@pytest.mark.parametrize(
    ("row", "column", "by", "moved"),
    [
        ((1, 2, 3, 4), 2, -1, (1, 3, 2, 4)),
        ((1, 2, 3, 4), 0, -1, (1, 2, 3, 4)),
        ((1.5, 1.5, 3, 4), 1, -1, (2, 1, 3, 4)),
        ((1, 2.5, 2.5, 4), 0, 1, (3, 1.5, 1.5, 4)),
    ],
)
def test_moving_a_method_shifts_the_rest(t, grid, row, column, by, moved):
    t.rows = [row, row]
    grid.do("MoveMethod", **grid.at(0, column), by=by)
    assert t.rows == (moved, row)


def test_one_gesture_is_one_step_of_undo_and_shows_what_it_changed(t, grid):
    for text in ("0", "0.0", "0.02", "0.01"):
        results = grid.do("TypeAlpha", text=text, gesture="g")["findings"]
    assert ["CD", "1.271", "1.049"] in results["outcomes"][3]["figures"]
    assert results["flips"] == "C–D is no longer separated."
    assert not grid.do("Undo")["canUndo"] and t.alpha == 0.05
    grid.do("Redo")
    assert t.alpha == 0.01


def test_a_late_action_still_finds_its_own_cell(t, grid):
    third = grid.at(2, 0)
    grid.do("RemoveDataset", row=grid.at(0, 0)["row"])
    grid.do("MoveMethod", **third, by=1)
    assert t.rows[:3] == ((1, 2, 3, 4), (2, 1, 3, 4), (1, 2, 3, 4))


def test_adding_and_removing_methods_keeps_ranks_valid(t, grid):
    grid.do("AddMethod")
    grid.do("RemoveMethod", column=grid.at(0, 0)["column"])
    assert t.comparison.avg_ranks == {"B": 1.25, "C": 1.75, "D": 3, "E": 4}
    grid.do("RenameMethod", column=grid.at(0, 0)["column"], text="C")
    assert "both named" in grid.notice and t.comparison.methods[0] == "B"


def test_new_datasets_never_take_a_name_in_use(t, grid):
    grid.do("RemoveDataset", row=grid.at(0, 0)["row"])
    grid.do("AddRanked", count="2", ranking="4 3 2 1")
    assert t.comparison.n == 21


def test_pasted_copies_never_quietly_halve_the_cd(t, grid):
    assert "copies, or new datasets" in grid.append(TWENTY * 3)["question"]["text"]
    assert grid.do("MoveMethod", **grid.at(0, 0), by=1)[
        "stale"
    ]  # The rows no longer repeat exactly.
    grid.do("AnswerQuestion", label="They are copies")
    grid.do("MoveMethod", **grid.at(30, 0), by=1)
    assert (t.comparison.n, len(t.rows)) == (20, 80)


def test_each_new_block_of_copies_is_asked_about(t, grid):
    grid.append(TWENTY)
    grid.do("AnswerQuestion", label="They are new datasets")
    assert t.comparison.n == 40
    assert grid.append(TWENTY)["question"]


def test_copies_pasted_under_other_rows_are_asked_about(t, grid):
    t.rows = [(4, 3, 2, 1)] * 3
    assert "copies" in grid.append(TWENTY * 4)["question"]["text"]


def test_copies_from_python_are_asked_about_too(t):
    t.rows = t.rows * 4
    for tutor in (t, ct.Tutor(TWENTY * 4)):
        with pytest.raises(ct.InputError, match="copies, or new"):
            _ = tutor.comparison
    assert ct.Tutor(TWENTY * 4, copies="merge").comparison.n == 20
    assert ct.Tutor(ct.example("eighty")).comparison.n == 80


def test_pasted_scores_never_mix_with_ranks(t, grid):
    scores = np.random.default_rng(0).random((5, 3)).round(3)
    assert "look like scores" in grid.paste(0, 0, scores)["question"]["text"]
    assert t.rows == tuple(TWENTY)
    grid.do("AnswerQuestion", label="Yes, higher is better")
    assert t.comparison.avg_ranks == ct.compare(scores).avg_ranks
    assert "Undo brings back" in grid.notice
    assert "look like ranks" in grid.paste(0, 0, TWENTY)["question"]["text"]


def test_a_paste_into_an_empty_table_sets_its_width(t, grid):
    grid.do("RemoveAllRows")
    grid.paste(None, None, [(1, 2, 3), (2, 1, 3)])
    assert t.comparison.avg_ranks == {"A": 1.5, "B": 1.5, "C": 3}


@pytest.mark.parametrize(
    "block",
    [
        [(1, 5, 10, 50)],
        [("Dataset", 1, 5, 10, 50)],
        [("", 1, 5, 10, 50)],
    ],
)
def test_a_line_pasted_on_the_header_names_the_methods(t, grid, block):
    grid.paste(None, 0, block)
    assert (t.comparison.methods, t.rows) == (["1", "5", "10", "50"], tuple(TWENTY))


def test_headed_columns_join_the_table(t, grid):
    t.load([(0.1, 0.2, 0.3), (0.4, 0.5, 0.6)])
    grid.paste(None, 0, [("RF",), ("SVM",)])
    grid.paste(0, 2, [("X", "Y"), (0.7, 0.8), (0.9, 1.1)])
    assert t.comparison.methods == ["RF", "SVM", "X", "Y"]
    assert t.rows == ((0.1, 0.2, 0.7, 0.8), (0.4, 0.5, 0.9, 1.1))


def test_a_row_of_words_among_numbers_is_no_header(t, grid):
    grid.paste(0, 0, [(4, 3, 2, 1), ("crash",) * 4, (4, 3, 2, 1)])
    assert t.rows[:3] == ((4, 3, 2, 1), ("crash",) * 4, (4, 3, 2, 1))


def test_percentages_take_the_scale_of_the_table(t, grid):
    t.load(ct.example("demsar2006"))
    for text in ("7", "76.3", "76.3%"):
        grid.type(0, 0, text, "g")
    grid.paste(1, 0, [("59.9%", "59,1%")])
    assert t.rows == ct.example("demsar2006").rows
    t.load([(76.3, 80), (59.9, 61)])
    grid.type(0, 0, "5%")
    assert t.rows[0][0] == 5


def test_scores_come_back_from_their_ranks(t, grid):
    t.load(ct.example("demsar2006"))
    averages = t.comparison.avg_ranks
    for reading in ("ranks", "higher"):
        grid.do("ChooseReading", value=reading)
        assert t.comparison.avg_ranks == averages
    assert t.rows == ct.example("demsar2006").rows
    grid.do("ChooseReading", value="ranks")
    grid.do("MoveMethod", **grid.at(0, 0), by=-1)
    grid.do("ChooseReading", value="higher")
    assert (t.rows[0], grid.notice.endswith("1 is the worst.")) == ((3, 4, 2, 1), True)


def test_a_new_table_keeps_the_test_but_not_the_direction(t, grid):
    t.load(ct.example("demsar2006"), lower_better=True, test="wilcoxon")
    screen = grid.paste(0, 0, [("P", "Q"), (0.1, 0.2), (0.3, 0.4)])
    assert screen["preview"]["reading"] == "scores"
    grid.do("ChooseDirection", value="lower")
    grid.do("AcceptPreview")
    assert (t.comparison.avg_ranks, t.comparison.cd) == ({"P": 1, "Q": 2}, None)


def test_a_new_row_counts_once_something_is_typed_in_it(t, grid):
    assert not grid.do("AddDataset", row=-1)["stale"]
    grid.do("AddMethod")
    assert (len(t.rows), t.comparison.n) == (20, 20)
    assert "4 values are missing" in grid.type(20, 0, "1")["question"]["text"]


def test_a_paste_with_headers_is_a_whole_table(t, grid):
    grid.paste(4, 2, [("", "SVM", "k-NN"), ("iris", "0,93", "0,91"), ("wine", "95%", "0,97")])
    grid.do("AcceptPreview")
    assert (t.comparison.methods, t.rows) == (["SVM", "k-NN"], ((0.93, 0.91), (0.95, 0.97)))
    grid.do("Undo")
    assert t.rows == tuple(TWENTY)


def test_a_paste_with_names_grows_the_grid(t, grid):
    grid.paste(19, None, [("iris", 1, 1, 3, 4), ("wine", 4, 3, 2, 1)])
    assert t.comparison.datasets[-2:] == ["iris", "wine"]
    assert t.rows[-2:] == ((1.5, 1.5, 3, 4), (4, 3, 2, 1))


@pytest.mark.parametrize("rows", [[(1, 2, 3, 4)] * 1001, [range(61)] * 2, [(1, 2)] * 100_000])
def test_a_paste_past_the_limits_changes_nothing(t, grid, rows):
    assert not grid.paste(0, 0, rows)["canUndo"]
    assert "limit" in grid.notice and t.rows == tuple(TWENTY)


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_it_exports_what_save_writes(t, grid, tmp_path, suffix):
    grid.do("ExportFile", suffix=suffix)
    ct.compare(t.comparison.table).save(tmp_path / f"c{suffix}")
    assert grid.replies[-1][1][0][:200] == (tmp_path / f"c{suffix}").read_bytes()[:200]


def test_a_stale_result_is_never_exported(grid):
    grid.type(0, 0, "2")
    grid.do("ExportFile", suffix=".svg")
    assert "needs mending" in grid.notice


def test_saved_json_opens_with_its_options(t, grid):
    t.load(ct.example("demsar2006"), alpha=0.1, test="wilcoxon")
    grid.do("ExportFile", suffix=".json")
    other = GridView(ct.Tutor())
    other.do("OpenTable", grid.replies[-1][1][0], filename="saved.json")
    assert other.widget.comparison.summary == t.comparison.summary


@pytest.mark.parametrize(
    ("data", "options"),
    [
        (ct.example("eighty"), {"alpha": 0.01}),
        (ct.example("copied"), {}),
        (ct.example("demsar2006"), {"test": "z", "control": "C4.5", "lower_better": True}),
        ({"it's": [np.inf, None, 0.1 + 0.2], 'in"f': [1, 2, -np.inf]}, {"missing": "worst"}),
    ],
)
def test_copy_as_python_rebuilds_the_tutor(data, options):
    view = GridView(ct.Tutor(data, **options))
    view.do("CopyAsPython")
    *setup, last = view.notice.splitlines()
    exec("\n".join(setup), scope := {})
    rebuilt = eval(last, scope)
    assert (rebuilt.rows, repr(rebuilt.comparison)) == (
        view.widget.rows,
        repr(view.widget.comparison),
    )
    assert rebuilt.comparison.summary == ct.compare(data, **options).summary


@pytest.mark.parametrize(
    "change",
    [
        lambda t: setattr(t, "alpha", 1.5),
        lambda t: setattr(t, "rows", [(1, 2, 3, 9), (1, 2, 3, 4)]),
        lambda t: setattr(t, "rows", [(1, 2, "x", 4), (1, 2, 3, 4)]),
        lambda t: setattr(t, "rows", [(1, 2)] * 1001),
        lambda t: t.load([(1, 2, 3)]),
        lambda t: t.load(np.array(TWENTY) - 1),
    ],
)
def test_a_bad_value_from_python_raises_and_changes_nothing(t, change):
    with pytest.raises(ct.InputError):
        change(t)
    assert (t.rows, t.alpha, t.comparison.n) == (tuple(TWENTY), 0.05, 20)


def test_observers_see_the_new_comparison(t, grid):
    seen = []
    t.observe(lambda change: seen.append(t.comparison.cd), "alpha")
    t.alpha = 0.01
    grid.do("TypeAlpha", text="0.03")
    assert seen == approx([1.271, 1.1244], abs=5e-4)


def test_linked_tutors_stay_in_step_through_a_half_typed_rank(t, grid):
    other, slider = ct.Tutor(), ipywidgets.FloatSlider(min=0.01, max=0.2)
    ipywidgets.link((t, "rows"), (other, "rows"))
    ipywidgets.link((t, "alpha"), (slider, "value"))
    grid.type(0, 0, "x")
    assert other.rows[0] == ("x", 2, 3, 4)
    other.rows = [(3, 2, 1)] * 5
    slider.value = 0.1
    assert (t.comparison.avg_ranks, t.comparison.alpha) == ({"A": 3, "B": 2, "C": 1}, 0.1)


def test_choosing_a_test_and_renaming_its_control(t, grid):
    grid.do("ChooseOption", name="test", value="bonferroni-dunn")
    grid.do("RenameMethod", column=grid.at(0, 0)["column"], text="X")
    assert differing(t.comparison) == ["XC", "XD"]
    grid.do("ChooseOption", name="test", value="nemenyi")
    assert len(t.comparison.pairs) == 6


@pytest.mark.parametrize("test", ["sign", "z", "wilcoxon", "conover"])
def test_the_control_that_came_with_a_test_goes_with_it(t, grid, test):
    t.load(ct.example("demsar2006"))
    for value, pairs in (("bonferroni-dunn", 3), (test, 6)):
        grid.do("ChooseOption", name="test", value=value)
        assert len(t.comparison.pairs) == pairs
    grid.do("ChooseOption", name="control", value="C4.5")
    grid.do("ChooseOption", name="test", value="sign")
    assert len(t.comparison.pairs) == 3


def test_tests_side_by_side(t, grid):
    t.load(ct.example("demsar2006"))
    html = grid.do("ShowPanel", name="tests")["tests"]["html"]
    assert "disagree on 4 of 6" in html and "0.0439 ✓" in html


@pytest.mark.parametrize(
    ("settings", "finding"),
    [
        ({"kind": "n", "n": "80"}, "0.524 instead of 1.049. A–B and B–C now differ"),
        ({"kind": "n", "n": "x"}, "should be a whole number from 2 to"),
        ({"kind": "copies", "copies": "4"}, "would have claimed N = 80 and CD = 0.524"),
        ({"kind": "without", "method": "D"}, "0.741 instead of 1.049"),
        ({"kind": "plan", "a": "A", "b": "B"}, "from N = 40"),
    ],
)
def test_what_ifs_leave_the_table_as_it_was(t, grid, settings, finding):
    grid.do("ShowPanel", name="what-if")
    for name, text in settings.items():
        screen = grid.do("SetWhatIf", name=name, text=text)
    assert finding in screen["whatIf"]["html"]
    assert (t.rows, screen["canUndo"]) == (tuple(TWENTY), False)


@pytest.mark.parametrize("seed", range(6))
def test_no_sequence_of_actions_breaks_it_and_undo_goes_all_the_way_back(t, grid, seed):
    rng = np.random.default_rng(seed)

    def pick(*options):
        return options[rng.integers(len(options))]

    for _ in range(150):
        screen = grid.screen
        rows, k = len(screen["grid"]["rows"]), len(screen["grid"]["columns"])
        at = grid.at(rng.integers(rows) if rows else None, rng.integers(k))
        ranking = " ".join(map(str, rng.permutation(k) + 1))
        kind, fields = pick(
            ("TypeCell", at | {"text": pick("1", "2", "1.5", "", "x", "inf", "-3")}),
            ("MoveMethod", at | {"by": pick(-1, 1)}),
            ("Paste", at | {"text": pick(f"{ranking}\n" * 6, "0.3\t0.1", "a\tb", "\t\n")}),
            ("AddRanked", {"count": "3", "ranking": ranking}),
            ("RenameDataset", {"row": at["row"], "text": pick("1", "fold 2", "")}),
            ("RemoveMethod", {"column": at["column"]}),
            ("RemoveDataset", {"row": at["row"]}),
            ("ChooseReading", {"value": pick("ranks", "scores", "higher", "lower")}),
            (
                "ChooseOption",
                {"name": "test", "value": pick("nemenyi", "z", "wilcoxon", "bonferroni-dunn")},
            ),
            ("ChooseOption", {"name": "missing", "value": pick("drop", "worst")}),
            (
                "AnswerQuestion",
                {"label": pick(None, *(screen["question"] or {}).get("choices", []))},
            ),
            ("ShowPanel", {"name": pick("steps", "tests", "what-if")}),
            ("SetWhatIf", {"name": "kind", "text": pick("n", "copies", "without", "plan")}),
            ("ShowStep", {"number": pick(None, 1, 5)}),
            ("OpenExample", {"name": pick("twenty", "demsar2006", "copied")}),
            (pick("Undo", "Undo", "Redo", "AddMethod", "RemoveAllRows"), {}),
            ("AddDataset", {"row": -int(rng.integers(1, 2**48))}),
        )
        grid.do(kind, **fields)
    while grid.screen["canUndo"]:
        grid.do("Undo")
    assert (t.rows, t.comparison.summary) == (tuple(TWENTY), ct.compare(TWENTY).summary)


def test_closed_widgets_are_freed():
    alive = len(ipywidgets.widgets.widget._instances)
    widgets = [make() for make in (ct.Tutor, lambda: ct.Lesson("shuffle", reveal=True)) * 100]
    references = list(map(weakref.ref, widgets))
    while widgets:
        widgets.pop().close()
    gc.collect()
    assert not any(reference() for reference in references)
    assert len(ipywidgets.widgets.widget._instances) == alive


def test_an_infinite_f_travels_as_json():
    tutor = ct.Tutor([(1, 2, 3)] * 12, omnibus="f")
    assert ["F", "∞", ""] in json.loads(tutor._screen)["findings"]["outcomes"][2]["figures"]


def test_the_pair_pointed_at_is_described_for_any_k(t, grid):
    t.load(np.random.default_rng(0).random((9, 30)))
    assert "median difference" in grid.do("PointAtPair", pair=[29, 3])["pointed"]["text"]
    t.load(TWENTY)
    assert grid.screen["pointed"] is None
    assert "15–0–5" in grid.do("PointAtPair", pair=[0, 1])["pointed"]["text"]
