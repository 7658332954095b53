from itertools import combinations

import numpy as np
import pytest

import cdtutor as ct
from cdtutor.draw.diagram import for_paper, lay_out, near_width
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
    width = text_width(text.text, size)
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
        assert tick.x == pytest.approx(start + (int(tick.text) - 0.5) * scale)
    rulers = of_role(diagram.lines, "ruler")
    if comparison.cd is None:
        assert not rulers
    else:
        (left, _), (right, _) = rulers[0].points
        assert right - left == pytest.approx(comparison.cd * scale)
    bars = of_role(diagram.lines, "bar")
    if not of_role(diagram.dots, "member"):
        spans = [(bar.points[0][0], bar.points[1][0]) for bar in bars]
        covered = [{comparison.methods[m] for m in dots if a <= dots[m] <= b} for a, b in spans]
        assert covered == [set(group) for group in comparison.groups]
    for one, other in combinations(bars, 2):
        assert one.points[0][1] != other.points[0][1] or one.points[1][0] < other.points[0][0]
    boxes = [box(text) for text in diagram.texts]
    corners = [corner for b in boxes for corner in (b[:2], b[2:])]
    for x, y in corners + [point for line in diagram.lines for point in line.points]:
        assert -1e-6 <= x <= diagram.width + 1e-6 and 0 <= y <= diagram.height
    assert not any(overlap(a, b) for a, b in combinations(boxes, 2))
    for stem in of_role(diagram.lines, "stem"):
        (x, top), (_, y), (edge, _) = stem.points
        pieces = (x, top, x, y), (min(x, edge), y, max(x, edge), y)
        assert not any(overlap(piece, b) for piece in pieces for b in boxes)
    for method, name in enumerate(comparison.methods):
        lines = [t.text for t in of_role(diagram.texts, "name") if t.methods == (method,)]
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
    result = comparison._analysis
    for diagram in lay_out(result), for_paper(result), near_width(result, None, 50 + 4 * seed):
        check(comparison, diagram)


def test_three_overlapping_bars_take_three_levels():
    diagram = lay_out(ct.compare([[1, 2, 3, 4, 5]] * 6)._analysis)
    assert len({bar.points[0][1] for bar in of_role(diagram.lines, "bar")}) == 3


def test_on_screen_the_axis_stays_put_when_ranks_change():
    tables = [[1, 2, 3, 4]] * 9, [[1, 2, 3, 4], [2, 1, 4, 3], [2, 1, 3, 4]] * 3
    first, second = (rank_scale(lay_out(ct.compare(table)._analysis), 4) for table in tables)
    assert first == second


def dot_columns(comparison):
    columns = {}
    for dot in of_role(lay_out(comparison._analysis).dots, "member"):
        columns.setdefault(dot.x, set()).add(comparison.methods[dot.methods[0]])
    return [columns[x] for x in sorted(columns)]


def test_a_group_with_a_gap_is_marked_by_its_members():
    comparison = GALLERY["gapped"]()
    assert not of_role(lay_out(comparison._analysis).lines, "bar")
    assert dot_columns(comparison) == [{"A", "C"}, {"B", "C"}]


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
