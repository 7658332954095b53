"""Where the course treats each step, and each mistake."""

from cdtutor.course.lessons import LESSONS
from cdtutor.marking.questions import QUESTIONS

_RANKS = "01-why-ranks"
_FRIEDMAN = "02-is-anything-different"
_CD = "03-the-critical-difference"
_COPIES = "04-twenty-eighty-and-copies"
_BY_HAND = "05-by-hand"
_CLAIMS = "06-what-it-does-not-say"
_OTHER_TESTS = "07-a-published-study"

_FOR_A_STEP = (_RANKS, _RANKS, _FRIEDMAN, _CD, _CD, _CD, _CLAIMS)
_FOR_A_MISTAKE = {
    "copies-counted": (_COPIES, "duplicated-rows"),
    "averaged-scores": (_RANKS, "margins"),
    "gap-as-size": (_CLAIMS, "margins"),
    "wrong-tail": (_FRIEDMAN, "shuffle"),
    "skipped-omnibus": (_CD, "shuffle"),
    "chained-groups": (_CD, "not-transitive"),
    "q-wrong-k": (_CD, "more-methods"),
    "q-uncorrected": (_CD, "more-methods"),
    "equal-claimed": (_CLAIMS, "twenty-vs-eighty"),
    "lowest-rank-wins": (_CLAIMS, ""),
    "chi2-totals-mixed": (_BY_HAND, ""),
    "rounded-early": (_BY_HAND, ""),
    "q-control": (_OTHER_TESTS, ""),
    "other-test": (_OTHER_TESTS, ""),
}


def remedy(mistake: str) -> str:
    """The notebook, and the lesson if there is one, in words."""
    step = next(q.step for q in QUESTIONS.values() if mistake in (m.id for m in q.mistakes))
    notebook, lesson = _FOR_A_MISTAKE.get(mistake, (_FOR_A_STEP[step - 1], ""))
    also = lesson and f', and the lesson "{LESSONS[lesson].title}" ({lesson})'
    return f"the notebook {notebook}.ipynb{also}"
