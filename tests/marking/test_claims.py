import pytest

import cdtutor as ct

TWENTY = ct.example("twenty")
TRUE = ["some-differ", "ahead", "not-separated"]


@pytest.mark.parametrize(
    ("data", "allowed"),
    [
        (TWENTY, TRUE),
        (ct.example("eighty"), ["some-differ", "ahead", "best"]),
        (ct.exercise(1, k=5, outcome="wide-gap"), ["none-shown", "not-separated"]),
        ([[1, 2, 3, 4]] * 2 + [[2, 1, 4, 3]] * 2, ["some-differ", "not-separated"]),
        ([[1, 2]] * 9 + [[2, 1]], ["ahead", "best"]),
    ],
)
def test_what_may_be_written(data, allowed):
    mark = ct.check(data, claims=allowed)["claims"]
    assert mark.status == "correct"
    assert {name for name, reply in mark.replies.items() if reply.startswith("Yes")} == set(allowed)
    assert len(mark.replies) >= len(allowed) + 2


@pytest.mark.parametrize(
    ("sentence", "mistake"),
    [
        ("A and B are equally good.", "equal-claimed"),
        ("A is the best of the methods.", "lowest-rank-wins"),
        ("A is 2.75 better than D.", "gap-as-size"),
        ("There is no difference among the methods.", "null-accepted"),
    ],
)
def test_each_tempting_sentence_is_answered(sentence, mistake):
    mark = ct.check(TWENTY, claims=[*TRUE, sentence])["claims"]
    assert (mark.status, mark.mistakes) == ("wrong", [mistake])
    assert sorted(reply[:2] for reply in mark.replies.values()) == ["No", "Ye", "Ye", "Ye"]


def test_a_missing_sentence_is_not_given_away():
    mark = ct.check(TWENTY, claims="ahead")["claims"]
    assert "2 more sentences" in mark.feedback
    assert list(mark.replies) == ["ahead"]


def test_sentences_follow_from_the_learners_own_pairs():
    marks = ct.check(TWENTY, significant="all", claims=["some-differ", "ahead", "best"])
    assert marks["claims"].status == "follows"


def test_nothing_is_called_better_without_a_direction():
    offered = ct.check(ct.exercise(7).values, claims="?")["claims"].feedback
    assert "higher" in offered
    assert not [word for word in ("better", "good", "the best") if word in offered]
