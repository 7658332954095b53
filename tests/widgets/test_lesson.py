import json
import re

import pytest
from pytest import approx

import cdtutor as ct
from cdtutor.course.lessons import LESSONS
from tests.widgets.browserless import View


def words(view):
    return json.dumps(view.screen, ensure_ascii=False)


def run_to_the_end(view):
    while view.screen["progress"] is not None:
        view.do("RunBatch")
    return [float(rate) for rate in re.findall(r"([\d.]+)% \(±", words(view))]


@pytest.mark.parametrize("name", LESSONS)
def test_no_answer_is_synced_before_the_reveal(name):
    lesson, experiment = ct.Lesson(name), LESSONS[name]()
    exposed = json.dumps([lesson.get_state(), lesson._repr_mimebundle_()], ensure_ascii=False)
    assert experiment.question in exposed
    for secret in (experiment.takeaway, *(p.response for p in experiment.predictions())):
        assert secret not in exposed


@pytest.mark.parametrize("name", LESSONS)
def test_each_prediction_gets_its_own_answer(name):
    view, reveals = View(ct.Lesson(name)), []
    for choice in range(len(view.screen["choices"])):
        reveals.append(view.do("Reveal", choice=choice)["reveal"])
        view.do("StartAfresh")
    assert len({reveal["response"] for reveal in reveals}) == len(reveals)
    assert sum(reveal["predicted"] == reveal["answer"] for reveal in reveals) == 1


def test_twenty_vs_eighty():
    view = View(ct.Lesson("twenty-vs-eighty", reveal=True))
    assert "A–B and B–C now differ" in words(view) and "CD = 0.524" in words(view)
    for n, finding in ((39, "Every verdict is the same"), (40, "now differ")):
        view.do("UseControl", key="n", position=n - 10)
        assert finding in words(view)
    view.do("UseControl", key="draw_study")
    assert "A simulated study of 40 datasets" in words(view)


def test_duplicated_rows_and_a_slider_that_replaces_the_run():
    view = View(ct.Lesson("duplicated-rows", reveal=True))
    assert run_to_the_end(view) == [approx(5.3, abs=0.9), approx(57.7, abs=2)]
    view.do("UseControl", key="likeness", position=5)
    view.do("RunBatch")
    assert view.do("UseControl", key="likeness", position=0)["progress"] == 0.05
    assert run_to_the_end(view) == approx([5.3, 5.3], abs=0.9)


def test_shuffle_follows_the_table():
    view = View(ct.Lesson("shuffle", reveal=True))
    view.do("UseControl", key="shuffle_many")
    assert run_to_the_end(view) == [approx(5.54, abs=0.9)]
    assert "0 of 10,000 shuffles reached the real χ² of 49.5" in words(view)
    view.do("TypeAlpha", text="0.01")
    assert "of 10,000 shuffles" in words(view)
    view.do("AddRanked", count="20", ranking="4 3 2 1")
    assert "of 1 shuffle reached" in words(view)


def test_drawing_the_bars():
    view = View(ct.Lesson("not-transitive", reveal=True))
    view.do("UseControl", key="add_bar")
    assert "from A to C would lie" in words(view)
    view.do("UseControl", key="clear_bars")
    for first, feedback in ((0, "B and C are not separated"), (1, "That is the diagram")):
        view.do("UseControl", key="first", position=first)
        view.do("UseControl", key="last", position=first + 1)
        view.do("UseControl", key="add_bar")
        assert feedback in words(view)
    view.do("TypeAlpha", text="0.0001")
    assert "could be longer" in words(view)


def test_more_methods():
    view = View(ct.Lesson("more-methods", reveal=True))
    assert "are not separated: p = 0.408" in words(view)
    view.do("UseControl", key="weaker", position=7)
    uncorrected, nemenyi = run_to_the_end(view)
    assert uncorrected > 55 and nemenyi == approx(4.5, abs=0.9)


def test_margins_move_the_scores_and_nothing_else():
    view = View(ct.Lesson("margins", reveal=True))
    for position, gain in ((0, "0.0015"), (5, "0.45")):
        view.do("UseControl", key="margin", position=position)
        assert "χ² = 49.5, p = 1.02×10⁻¹⁰, CD = 1.049" in words(view)
        assert f"gains {gain} " in words(view)


def test_an_unknown_lesson_lists_the_known_ones():
    with pytest.raises(ct.InputError, match="duplicated-rows"):
        ct.Lesson("duplicates")
