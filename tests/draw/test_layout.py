import re
from itertools import combinations

import numpy as np
import pytest

import cdtutor as ct
from cdtutor.draw.diagram import for_paper, lay_out, near_width
from cdtutor.draw.look import Look
from cdtutor.draw.metrics import text_width, wrap, wrap_evenly
from cdtutor.draw.shapes import POINTS_PER_UNIT, TEXT_STYLES
from tests.draw.gallery import CLASSIFIERS, GALLERY, LONG, scores

LAYOUTS = pytest.mark.parametrize("layout", [lay_out, for_paper])


def of_role(shapes, role):
    return [shape for shape in shapes if shape.role == role]


def millimetres(diagram):
    return diagram.width * POINTS_PER_UNIT / 72 * 25.4


def rank_scale(diagram, k):
    """Where rank 0.5 lies, and the length of one rank, read off the axis."""
    (start, _), (end, _) = of_role(diagram.lines, "axis")[0].points
    return start, (end - start) / k


def box(text):
    size = TEXT_STYLES[text.role].size
    width = text_width(text.text, TEXT_STYLES[text.role].em)
    left = text.x - width * {"start": 0, "middle": 0.5, "end": 1}[text.anchor]
    return left, text.y - 0.9 * size, left + width, text.y + 0.22 * size


def overlap(a, b):
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]


def check(comparison, diagram):
    """The diagram tells the truth, and no text is clipped, on other text or crossed by a stem."""
    averages = list(comparison.avg_ranks.values())
    start, scale = rank_scale(diagram, comparison.k)
    dots = {dot.methods[0]: dot.x for dot in of_role(diagram.dots, "rank")}
    assert dots == pytest.approx({m: start + (r - 0.5) * scale for m, r in enumerate(averages)})
    for tick in of_role(diagram.texts, "tick"):
        assert tick.x == pytest.approx(
            start + (int(tick.text) / comparison._analysis.scale - 0.5) * scale
        )
    rulers = of_role(diagram.lines, "ruler")
    if comparison.cd is None:
        assert not rulers
    else:
        (left, _), (right, _) = rulers[0].points
        assert right - left == pytest.approx(comparison.cd * scale)
    bars = of_role(diagram.lines, "bar")
    stems = [line for line in diagram.lines if line.role in ("stem", "highlight")]
    if stems:
        # The stems that each group's pieces cross, at the height of the bars.
        xs, covered = {stem.methods[0]: stem.points[-2][0] for stem in stems}, {}
        for ((a, y), (b, _)), _, group in bars:
            covered.setdefault((group, y), set()).update(m for m in xs if a <= xs[m] <= b)
            assert all(stem.points[-3][1] < y < stem.points[-2][1] for stem in stems)
        found = [sorted(comparison.methods[m] for m in members) for members in covered.values()]
        assert sorted(found) == sorted(map(sorted, comparison.groups))
        assert sorted(xs, key=lambda m: (xs[m], averages[m]))[0] == np.argmin(averages)
        assert all(stem.points[0][0] == dots[stem.methods[0]] for stem in stems)
    for skip in of_role(diagram.lines, "skip"):
        start, end = skip.points[0][0], skip.points[-1][0]
        skipped = [x for x in xs.values() if start < x < end]
        assert min(skipped) - start >= 5 and end - max(skipped) >= 5
    for one, other in combinations(bars, 2):
        assert one.points[0][1] != other.points[0][1] or one.points[1][0] < other.points[0][0]
    boxes = [box(text) for text in diagram.texts]
    corners = [corner for b in boxes for corner in (b[:2], b[2:])]
    for x, y in corners + [point for line in diagram.lines for point in line.points]:
        assert -1e-6 <= x <= diagram.width + 1e-6 and 0 <= y <= diagram.height
    assert not any(overlap(a, b) for a, b in combinations(boxes, 2))
    for stem in stems:
        (x, top), (_, y), (edge, _) = stem.points[-3:]
        pieces = (x, top, x, y), (min(x, edge), y, max(x, edge), y)
        assert not any(overlap(piece, b) for piece in pieces for b in boxes)
    for method, name in enumerate(comparison.methods):
        lines = [t.text for t in diagram.texts if t.methods == (method,) and t.role != "figure"]
        assert "".join(lines).replace(" ", "") == name.replace(" ", "")


@LAYOUTS
@pytest.mark.parametrize("name", GALLERY)
def test_the_gallery_is_true_and_tidy(name, layout):
    comparison = GALLERY[name]()
    check(comparison, layout(comparison._analysis, "A title, " * 12))


@pytest.mark.parametrize("seed", range(60))
def test_random_diagrams_are_true_and_tidy(seed):
    rng = np.random.default_rng(seed)
    n, k = rng.integers(2, 40), rng.integers(2, 25)
    letters = list("Wil mM_-.中")
    names = [f"{m}{''.join(rng.choice(letters, rng.integers(40)))}" for m in range(k)]
    options = [{}, {"test": "wilcoxon"}, {"test": "z", "control": names[0]}, {"alpha": 1e-9}]
    table = scores(n, k, seed, rng.uniform(0, 9)) * rng.uniform(0.5, 2, k)
    comparison = ct.compare(table, names, lower_better=False, **options[seed % 4])
    result, look = comparison._analysis, Look(tuple(names[: seed % 3]))
    check(comparison, lay_out(result, look=look))
    check(comparison, for_paper(result, look=look))
    check(comparison, near_width(result, None, 50 + 4 * seed, look))


@pytest.mark.parametrize("seed", range(20))
def test_a_study_of_fifteen_methods_by_wilcoxon_gets_bars(seed):
    rng = np.random.default_rng(seed)
    table = rng.normal(size=(60, 15)) * rng.uniform(0.2, 1.5, 15) - rng.uniform(0, 2.2, 15)
    notation = ["averages", "sums"][seed % 2]
    comparison = ct.compare(table.round(1), test="wilcoxon", notation=notation)
    for diagram in lay_out(comparison._analysis), for_paper(comparison._analysis):
        assert of_role(diagram.lines, "bar") and not of_role(diagram.dots, "member")
        check(comparison, diagram)


def test_three_overlapping_bars_take_three_levels():
    diagram = lay_out(ct.compare([[1, 2, 3, 4, 5]] * 6)._analysis)
    assert len({bar.points[0][1] for bar in of_role(diagram.lines, "bar")}) == 3


def test_on_screen_the_axis_stays_put_when_ranks_change():
    tables = [[1, 2, 3, 4]] * 9, [[1, 2, 3, 4], [2, 1, 4, 3], [2, 1, 3, 4]] * 3
    first, second = (rank_scale(lay_out(ct.compare(table)._analysis), 4) for table in tables)
    assert first == second


def dot_columns(comparison, marks="auto"):
    columns = {}
    for dot in of_role(lay_out(comparison._analysis, look=Look(marks=marks)).dots, "member"):
        columns.setdefault(dot.x, set()).add(comparison.methods[dot.methods[0]])
    return [columns[x] for x in sorted(columns)]


def test_a_bar_breaks_at_a_method_outside_its_group():
    diagram = lay_out(GALLERY["gapped"]()._analysis)
    assert [bar.methods for bar in of_role(diagram.lines, "bar")] == [(0, 2), (0, 2), (1, 2)]
    assert "hops over methods outside" in diagram.description


def test_dots_are_a_choice():
    assert dot_columns(GALLERY["gapped"](), "dots") == [{"A", "C"}, {"B", "C"}]
    assert dot_columns(GALLERY["twenty"](), "dots") == [{"A", "B"}, {"B", "C"}]
    assert dot_columns(ct.compare([[1, 2, 3]] * 12), "dots") == []


def test_bars_are_refused_where_the_groups_cannot_be_listed():
    with pytest.raises(ct.InputError, match="too many to draw as bars"):
        GALLERY["too-many"]().to_svg(marks="bars")


def test_a_highlight_is_bold_and_must_name_a_method():
    twenty = GALLERY["twenty"]()
    assert re.findall(r'font-weight="bold"[^>]*>(\w)', twenty.to_svg(highlight=["D", "B"])) == [
        "B",
        "D",
    ]
    with pytest.raises(ct.InputError, match="no method named 'Ours'"):
        twenty.to_svg(highlight="Ours")


@pytest.mark.parametrize(
    ("name", "facts"),
    [
        ("twenty", ["Nemenyi test", "α = 0.05"]),
        ("demsar", ["Nemenyi test", "α = 0.1"]),
        ("gapped", ["Wilcoxon signed-rank test with Holm's correction", "hops over"]),
        ("stopped", ["Friedman test", "did not reject"]),
        ("control", ["Bonferroni–Dunn", "the control, MLP"]),
        ("too-many", ["Wilcoxon", "numbered alike"]),
    ],
)
def test_the_notes_stand_on_the_figure_or_move_to_the_caption(name, facts):
    comparison = GALLERY[name]()
    noted, bare = (
        " ".join(t.text for t in for_paper(comparison._analysis, look=Look(notes=notes)).texts)
        for notes in (True, False)
    )
    for fact in facts:
        assert fact in noted and fact in comparison.caption() and fact not in bare


def test_too_many_groups_become_a_matrix_of_pairs():
    comparison = GALLERY["too-many"]()
    order = sorted(comparison.methods, key=comparison.avg_ranks.get)
    assert dot_columns(comparison) == [
        {b for b in order if a == b or not comparison.pair(a, b).significant} for a in order
    ]


@pytest.mark.parametrize(
    ("name", "words"),
    [("stopped", "did not reject"), ("control", "the control, MLP"), ("two", "not the CD")],
)
def test_the_diagram_says_when_the_cd_is_not_the_whole_story(name, words):
    captions = of_role(for_paper(GALLERY[name]()._analysis).texts, "caption")
    assert words in " ".join(text.text for text in captions)


@pytest.mark.parametrize("name", sorted(GALLERY.keys() - {"forty", "hundred", "too-many"}))
def test_up_to_ten_methods_are_legible_at_one_column(name):
    diagram = for_paper(GALLERY[name]()._analysis)
    assert millimetres(diagram) == pytest.approx(85, abs=0.2)
    assert min(TEXT_STYLES[text.role].size for text in diagram.texts) * POINTS_PER_UNIT >= 7


@pytest.mark.parametrize("name", ["forty", "hundred", "too-many"])
def test_many_methods_take_two_columns(name):
    assert millimetres(for_paper(GALLERY[name]()._analysis)) == pytest.approx(174, abs=0.2)


def test_a_width_is_met_or_refused_with_one_that_works():
    result = ct.compare(scores(30, 10), CLASSIFIERS)._analysis
    assert millimetres(for_paper(result, None, 120)) == pytest.approx(120, abs=0.2)
    with pytest.raises(ct.InputError, match=r"it needs \d+ mm") as refusal:
        for_paper(result, None, 50)
    needed = int(str(refusal.value).split("needs ")[1].split()[0])
    assert millimetres(for_paper(result, None, needed)) == pytest.approx(needed, abs=0.2)


@pytest.mark.parametrize("width", [0, 3.3, 1e9, "85", float("nan"), True])
def test_a_bad_width_is_refused(width):
    with pytest.raises(ct.InputError, match="width_mm"):
        GALLERY["twenty"]().to_svg(width_mm=width)


@pytest.mark.parametrize("title", [3, "x" * 501])
def test_a_bad_title_is_refused(title):
    with pytest.raises(ct.InputError, match="title"):
        GALLERY["twenty"]().to_svg(title)


@pytest.mark.parametrize("wrapper", [wrap, wrap_evenly])
@pytest.mark.parametrize("text", LONG)
def test_wrapping_fits_and_loses_nothing(wrapper, text):
    lines = wrapper(text, 14, 150)
    assert max(text_width(line, 14) for line in lines) <= 150
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")


def test_a_class_name_breaks_between_its_words():
    assert wrap("GradientBoostingClassifier", 14, 150) == ["GradientBoosting", "Classifier"]
