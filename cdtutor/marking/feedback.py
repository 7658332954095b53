"""The sentence that goes with each mark."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from cdtutor.arrays import Bools
from cdtutor.errors import listed
from cdtutor.marking.answers import Answer, Interval, Number, Numbers
from cdtutor.marking.questions import QUESTIONS
from cdtutor.marking.typed import Sets
from cdtutor.marking.work import Way, Work
from cdtutor.procedures.analysis import Analysis
from cdtutor.typeset.numbers import counted, number

FORMS = {
    "chi2": "the textbook χ²",
    "chi2_ties": "χ² corrected for ties",
    "f": "Iman and Davenport's F",
    "f_ties": "Iman and Davenport's F, worked from χ² corrected for ties",
    "exact": "the exact probability",
}
OTHER_CONVENTION = (
    "Correct. This is the undivided Studentized range, and your CD shows that you used it with "
    "12N, as some books do."
)
ORDER_NOT_MARKED = (
    "Only the pairs are marked, not which way round: the lower average rank is the better."
)


def correct(key: str, way: Way, analysis: Analysis) -> str:
    test, form = analysis.friedman, FORMS.get(way.form)
    words = ["Correct."]
    if key in ("chi2", "f"):
        words.append(f"This is {form}.")
        if way.form == "chi2" and 0 < test.tie_factor < 1:
            words.append("scipy and R correct it for ties, and so report a larger value.")
    elif key == "df" and way.form == "f":
        words.append(f"These are for {form}.")
    elif key == "p_value":
        words.append(f"This is {form}." if way.form == "exact" else f"This is the p of {form}.")
    if way.rounded and key in ("significant", "groups"):
        words.append("A gap is so near the CD that rounding decides; with more digits it changes.")
    elif way.rounded and key in ("chi2", "f", "p_value", "cd"):
        words.append("Rounding along the way has moved it a little, which is fine.")
    return " ".join(words)


def follows(key: str, way: Way, sources: Sequence[str]) -> str:
    """`sources` are the learner's own earlier answers that took the work off course."""
    nouns = listed(QUESTIONS[source].noun for source in sources)
    form = f" It is in the form of {FORMS[way.form]}." if key in ("chi2", "p_value") else ""
    return f"This follows from your {nouns}: the step itself is right.{form}"


def other_form(way: Way, analysis: Analysis) -> str:
    """For a verdict that the learner's sound figures support, but the deciding form does not."""
    decider = FORMS[analysis.friedman.decided_by]
    if FORMS[way.form] == decider:
        return "This follows from your figures, but p is so near α that your rounding decides."
    return (
        f"This follows from {FORMS[way.form]}. For this table {decider} decides, and it falls on "
        "the other side of α."
    )


def diagnosis(slips: Sequence[tuple[str, str]]) -> str:
    """Each slip is what happened and what to try."""
    if len(slips) == 1:
        return "This is what comes of {}. {}".format(*slips[0])
    options = (
        f"({i}) {what[0].upper()}{what[1:]}. {fix}" for i, (what, fix) in enumerate(slips, 1)
    )
    return f"More than one slip gives this value. {' '.join(options)}"


def too_coarse(key: str, answer: Answer) -> str:
    if isinstance(answer, Interval):
        return "That bound is true, but does not say which side of α p lies on. Give a closer one."
    if key == "p_value" and not answer.value:
        return "A p-value is never exactly 0. Give more digits, or a bound such as < 0.001."
    digits = "two significant digits" if key == "p_value" else "two decimals"
    if isinstance(answer, Number) and answer.has_two_decimals and not answer.is_vague:
        digits = "one more"
    return f"That is too coarse to tell right from wrong. Give more digits: at least {digits}."


def unfinished(answer: Numbers) -> str:
    blank = int(answer.blanks.sum())
    return f"Right so far, with {counted(blank, 'cell')} still to fill in."


def unexplained(key: str, answer: Answer, work: Work, wrong_cells: Bools | None) -> str:
    """No rule gives this answer: say what can be seen of it, and how to check the step."""
    expected = next(work.ways(key), Way(None)).value
    seen = ""
    if isinstance(answer, Numbers) and wrong_cells is not None:
        seen = _wrong_cells(key, answer, wrong_cells, work)
    elif key == "significant":
        seen = _wrong_pairs(answer.value ^ expected, work)
    elif key == "groups":
        seen = _wrong_groups(answer.value, work)
    elif key == "reject":
        return f"That is not what the figures say. {QUESTIONS[key].check}"
    elif isinstance(answer, Number):
        seen = _wrong_number(key, answer, expected, work)
    return " ".join(
        filter(None, ["None of the usual mistakes gives this.", seen, QUESTIONS[key].check])
    )


def _wrong_cells(key: str, answer: Numbers, wrong: Bools, work: Work) -> str:
    analysis, k = work.analysis, work.k
    if key == "ranks":
        assert analysis.sample is not None
        if len(answer.value) != analysis.n:
            return f"There should be one row for each of the {analysis.n:,} datasets."
        rows = np.flatnonzero(wrong.any(axis=1)).tolist()
        names = listed(map(analysis.sample.dataset_name, rows), 5)
        return f"Look again at dataset{'s' * (len(rows) > 1)} {names}."
    words = f"Look again at {listed(analysis.names(np.flatnonzero(wrong)), 5)}."
    total, due = answer.value.sum(), k * (k + 1) / 2 * (work.n if key == "rank_totals" else 1)
    if abs(total - due) > k * answer.needed + 1e-9:
        words += f" Yours add up to {number(total)}, not {number(due)}."
    return words


def _wrong_number(key: str, answer: Number, expected: Any, work: Work) -> str:
    if expected is not None and answer.is_close_to(expected) and not answer.is_vague:
        return "It is close: look at how you rounded the last digit."
    if key == "p_value" and not 0 <= answer.value <= 1:
        return "A probability lies between 0 and 1."
    if key == "chi2" and answer.is_(work.analysis.friedman.f):
        return f"It is the value of {FORMS['f']}, not of χ²."
    if key != "p_value" and answer.slack > answer.needed:
        return "With more digits, the cause might show."
    return ""


def _wrong_pairs(wrong: Sets, work: Work) -> str:
    if not work.first("reject"):
        return "Look again at what the Friedman test decided."
    others = f" and {counted(len(wrong) - 1, 'other pair')}" if len(wrong) > 1 else ""
    return f"Look again at {work.analysis.pair_name(*min(map(sorted, wrong)))}{others}."


def _wrong_groups(groups: Sets, work: Work) -> str:
    analysis, pairs = work.analysis, work.first("significant")
    for group in sorted(groups, key=sorted):
        if within := [sorted(pair) for pair in pairs if pair <= group]:
            return f"The pair {analysis.pair_name(*min(within))} differs, yet shares a group."
    for group in sorted(groups, key=sorted):
        if any(group < full for full in next(work.ways("groups")).value or ()):
            return f"The group of {listed(analysis.names(sorted(group)))} can take another method."
    return "A group is missing." if analysis.control is None else "It needs the control."
