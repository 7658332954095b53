"""What all four answers share: refusals, pictures and working. And the rank intervals."""

from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest

import cdtutor as ct
from tests.draw.gallery import GALLERY, LONG, MARKUP, scores
from tests.draw.test_layout import box, overlap

QUESTIONS = {
    "effect": lambda c, a, b: c.effect(a, b),
    "bayes": lambda c, a, b: c.bayes(a, b, 0.1),
    "stability": lambda c, a, b: c.stability(a, b),
}
each_question = pytest.mark.parametrize("ask", QUESTIONS.values(), ids=QUESTIONS)


def test_the_rank_intervals_of_the_worked_example():
    expected = {"A": (1, 2), "B": (1, 3), "C": (2, 3), "D": (4, 4)}
    assert GALLERY["twenty"]().rank_intervals == GALLERY["averages"]().rank_intervals == expected
    assert set(GALLERY["stopped"]().rank_intervals.values()) == {(1, 4)}


def test_place_one_is_the_best_in_either_notation():
    rows = [[9.5, 8.5, 7.5]] * 12
    c = ct.compare(rows, lower_better=False, notation="sums", copies="count")
    assert c.rank_intervals == {"A": (1, 1), "B": (2, 2), "C": (3, 3)}
    assert "best" not in ct.compare(rows, copies="count").rank_intervals._repr_html_()


def test_rank_intervals_need_all_pairs():
    with pytest.raises(ct.InputError, match="need all pairs"):
        _ = GALLERY["control"]().rank_intervals


@each_question
def test_an_untested_or_unknown_pair_and_missing_rows_are_refused(ask):
    control = GALLERY["control"]()
    for c, a, b, cause in [
        (control, "XGBoost", "k-NN", "were not compared"),
        (control, "MLP", "MLP", "two methods"),
        (control, "MLP", "Ours", "no method named"),
        (GALLERY["averages"](), "A", "B", "needs the rows"),
    ]:
        with pytest.raises(ct.InputError, match=cause):
            ask(c, a, b)


def with_failures():
    values = scores(30, 4)
    values[:12, 0] = values[5:7, 1] = np.nan
    return ct.Table(values, LONG)


TABLES = {
    "markup": ct.Table(scores(4, 4), MARKUP, [*MARKUP[:3], LONG[1]], measure="<b>"),
    "failures": with_failures(),
    "two by two": ct.Table([[0.5, 0.2], [0.4, 0.3]]),
    "all equal": ct.Table([[0.5, 0.5, 0.5]] * 5, copies="count"),
    "tiny": ct.Table(scores(400, 3) * 1e-9),
    "huge": ct.Table(scores(9, 20) * 1e12),
}


@pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)
def test_each_answer_has_words_a_tidy_picture_and_working(table):
    c = ct.compare(table, lower_better=True, missing="worst", nouns=("judge", "wine"))
    for answer in [*(ask(c, *c.methods[:2]) for ask in QUESTIONS.values()), c.rank_intervals]:
        ElementTree.fromstring(answer.to_svg())
        picture, html = answer.picture(), answer._repr_html_()
        boxes = [box(text) for text in picture.texts]
        assert not any(overlap(a, b) for a, b in combinations(boxes, 2))
        assert all(b[0] >= 0 and b[2] <= picture.width and b[3] <= picture.height for b in boxes)
        assert "<svg" in html and "<math" in html and "<i>" not in html and "<b>" not in html
        words = " ".join(f"{answer!r} {answer.steps!r}".split())
        assert "nan" not in words.split() and "dataset" not in words.replace(LONG[1], "")


@pytest.mark.parametrize("suffix", [".svg", ".pdf", ".png", ".tex"])
def test_a_picture_can_be_saved(suffix, tmp_path):
    answer = GALLERY["demsar"]().bayes("C4.5+m", "C4.5", 0.01)
    assert answer.save(tmp_path / f"band{suffix}").stat().st_size > 2000
