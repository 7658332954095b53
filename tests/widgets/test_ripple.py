"""What the tutor's screen says an edit changed, and what each number rests on."""

import json
import re

import numpy as np
import pytest
from scipy.stats import rankdata

import cdtutor as ct
from tests.widgets.browserless import GridView

WINES = [(9, 7, 7, 1), (8, 9, 3, 2), (7, 6, 5, 4), (9, 5, 6, 3), (6, 8, 2, 5), (9, 8, 7, 6)]


@pytest.fixture
def view():
    return GridView(ct.Tutor())


def markup(screen):
    return "".join(step["lead"] + step["rest"] for step in screen["steps"]["shown"])


def moved(screen):
    return re.findall(r'<mn[^>]*class="cdt-moved">([^<]*)', markup(screen))


def trace(screen, meaning):
    (step,) = screen["steps"]["shown"]
    return next(each for each in step["traces"] if each["meaning"].startswith(meaning))


def test_a_swap_marks_the_two_methods_and_what_follows_from_them(view):
    view.do("MoveMethod", **view.at(0, 0), by=1)
    # A: 14 × 1 + 6 × 2 = 26. B: 6 × 1 + 9 × 2 + 5 × 3 = 39. Their averages recur in the check.
    totals = ["14", "6", "26", "26", "1.3", "6", "9", "39", "39", "1.95", "1.3", "1.95"]
    assert moved(view.do("ShowStep", number=2)) == totals
    assert moved(view.do("ShowStep", number=3)) == ["1.3", "1.95", "29.055", "48.66"]
    assert moved(view.do("ShowStep", number=4)) == []
    outcomes = view.screen["findings"]["outcomes"]
    assert [each["hasMoved"] for each in outcomes] == [True] * 3 + [False] * 4


def test_alpha_ripples_from_step_four_and_a_new_table_marks_nothing(view):
    outcomes = view.do("TypeAlpha", text="0.01")["findings"]["outcomes"]
    assert [each["hasMoved"] for each in outcomes[:6]] == [False] * 3 + [True] * 3
    view.do("ShowStep", number=None)
    screen = view.do("OpenExample", name="demsar2006")
    assert "cdt-moved" not in markup(screen)


def test_step_one_works_the_row_that_was_edited(view):
    assert "Dataset 7, in order" in markup(view.do("MoveMethod", **view.at(6, 3), by=-1))


def test_a_count_is_traced_to_its_cells_and_a_total_to_its_column(view):
    screen = view.do("ShowStep", number=2)
    assert trace(screen, "How often A has rank 2")["rows"] == [10, 11, 12, 13, 14]
    total = trace(screen, "T, the sum of the ranks of C")
    assert (total["methods"], total["rows"]) == ([2], None)
    assert trace(screen, "N,")["givens"] == ["datasets"]
    copies = GridView(ct.Tutor(ct.example("copied"))).do("ShowStep", number=2)
    rows = trace(copies, "How often A has rank 2")["rows"]
    assert sorted(rows) == [i for i in range(80) if 10 <= i % 20 < 15]


def test_a_tie_is_traced_to_its_cells_and_a_gap_to_its_methods():
    view = GridView(ct.Tutor(WINES))
    view.do("AddDataset", row=-1, before=view.at(0, 0)["row"])
    shared = trace(view.screen, "The rank that they share")
    assert (shared["methods"], shared["rows"]) == ([1, 2], [1])
    assert trace(view.do("ShowStep", number=3), "t³ − t")["ties"] == [[1, 1], [1, 2]]
    assert len(trace(view.do("ShowStep", number=5), "The gap between")["methods"]) == 2


@pytest.mark.parametrize("notation", ["averages", "sums"])
@pytest.mark.parametrize("test", ["nemenyi", "z", "wilcoxon", "sign", "conover"])
def test_every_trace_points_at_something(test, notation):
    view = GridView(ct.Tutor(WINES, test=test, notation=notation))
    view.do("ShowStep", number=None)
    for step in view.type(0, 3, "8")["steps"]["shown"]:
        marks = set(re.findall(r'data-trace="(\d+)"', step["lead"] + step["rest"]))
        assert marks == set(map(str, range(len(step["traces"]))))
        assert all(
            t["meaning"] and (t["methods"] or t["givens"] or t["ties"]) for t in step["traces"]
        )


@pytest.mark.parametrize("test", ["nemenyi", "z", "wilcoxon"])
def test_the_alpha_that_is_named_does_flip_the_pair(test):
    rng, named = np.random.default_rng(5), 0
    for _ in range(8):
        scores = rng.normal(size=(12, 4)) + np.linspace(0, 1.6, 4)
        text = GridView(ct.Tutor(scores, test=test)).do("HoldPair", pair=[0, 3])["held"]["text"]
        if found := re.search(r"at α = ([\d.]+)", text):
            results = [ct.compare(scores, test=test, alpha=a) for a in (0.05, float(found[1]))]
            assert len({c.pair("A", "D").significant for c in results}) == 2
            named += 1
    assert named


def test_the_ruler_is_held_from_the_first_dot_and_let_go(view):
    def ruler_and_dot(screen):
        svg = screen["findings"]["drawings"][0]["svg"]
        start = re.search(r'cdt-line-ruler[^>]*points="([\d.]+)', svg)[1]
        return start, re.search(r'<circle[^>]*data-methods="1" cx="([\d.]+)', svg)[1]

    screen = view.do("HoldPair", pair=[2, 1])
    assert len(set(ruler_and_dot(screen))) == 1
    assert "N = 40 or more" in screen["held"]["text"]
    assert "would" not in view.do("HoldPair", pair=[0, 3])["held"]["text"]
    assert view.do("RemoveMethod", column=view.at(None, 3)["column"])["held"] is None


def test_under_wilcoxon_the_matrix_shows_the_p_values_that_decide():
    view = GridView(ct.Tutor(WINES, test="wilcoxon", correction="none"))
    (step,) = view.do("ShowStep", number=5)["steps"]["shown"]
    assert [0, 3, "0.0312", True, False] in step["matrix"]["pairs"]  # Six wins: 2 / 2⁶.
    assert "gap" not in view.do("PointAtPair", pair=[0, 3])["pointed"]["text"]


def test_the_screen_follows_the_notation_and_the_nouns():
    view = GridView(ct.Tutor(WINES))
    view.do("ChooseOption", name="notation", value="sums")
    view.do("ChooseNouns", dataset=["child", "children"], method=["peach", ""])
    ranks = rankdata(WINES, axis=1)
    screen = view.do("ShowStep", number=None)
    assert screen["grid"]["headings"] == ["Child", "Rank sum"]
    assert screen["grid"]["rows"][0][2].endswith("\t4 2.5 2.5 1")
    assert [float(m["position"]) for m in screen["findings"]["methods"]] == ranks.sum(0).tolist()
    assert screen["readings"]["scores"] == "Scores, rank 1 = lowest"
    question = view.type(0, 0, "")["question"]
    assert "Leave those children out" in question["choices"]
    shown = screen["steps"]["shown"]
    words = [screen["findings"]["headline"], *screen["findings"]["notes"], question["text"]]
    words += [text for step in shown for text in (step["why"], *step["asides"])]
    words += [each["meaning"] for step in shown for each in step["traces"]]
    assert not re.findall("dataset|method|better|best", " ".join(words) + markup(screen), re.I)
    assert "peaches" in " ".join(words)


def test_inserting_and_emptying(view):
    view.do("AddMethod", before=view.at(None, 1)["column"])
    assert (view.widget.comparison.methods, view.widget.rows[0]) == (
        list("AEBCD"),
        (1, 5, 2, 3, 4),
    )
    screen = view.do("EmptyTable")
    assert screen["findings"] is None and len(screen["grid"]["rows"]) == 3
    assert view.do("Undo")["findings"]["outcomes"][0]["figures"][0] == ["N", "20", ""]


def test_a_row_that_is_being_typed_is_not_yet_missing_anything(view):
    view.do("AddDataset", row=-1)
    assert view.type(20, 0, "1")["question"]["unfinished"]["ids"] == [-1]
    assert view.type(20, 0, "x")["question"]["unfinished"] is None


def test_an_edit_of_a_large_table_sends_little_and_loses_nothing():
    rng = np.random.default_rng(0)
    tutor = ct.Tutor(rng.random((400, 30)).round(4))
    view, base = GridView(tutor), tutor._screen
    for row in (5, 399, 0):
        view.type(row, 2, "9")
    assert view.do("RemoveDataset", row=view.at(7, 0)["row"]) == json.loads(
        tutor._presenter.screen()
    )
    assert tutor._screen is base and len(tutor._patch) < len(base) / 4
