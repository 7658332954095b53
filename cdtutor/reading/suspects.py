"""Rows and columns that may be neither methods nor datasets: summaries, sizes and the like."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from cdtutor.arrays import Floats, Ints
from cdtutor.data import headings as said
from cdtutor.reading import evidence
from cdtutor.reading.columns import quoted

Finding = Literal["summary", "doubtful", "ordinary"]

_LAST_LINES = 3
_MOST_LINES = 2_000
"""Past this, only the names near either end are looked at."""


class Suspects(NamedTuple):
    summaries: list[int]
    """Left out: the numbers prove it, or bear out a name that says so."""
    doubtful: list[int]


def suspects(names: Sequence[str], lines: Floats, are_methods: bool) -> Suspects:
    """Judge the rows of a table, or its columns. `lines` holds one in each of its rows."""
    n = len(lines)
    ends = range(n) if n <= _MOST_LINES else (*range(100), *range(n - 100, n))
    named = [i for i in ends if said.names_a_summary(names[i]) or names[i] in said.ASIDE]
    if len(named) == n:  # A word that all share, as in rf_error and svm_error, singles none out.
        named = [i for i in named if said.names_a_summary(names[i])]
    is_plain = np.ones(n, dtype=bool)
    is_plain[named] = False
    if not is_plain.any():  # Each is then judged beside those that are no spreads.
        is_plain[named] = [names[i] not in said.SPREAD for i in named]
    found: dict[int, Finding] = {}
    plain = np.flatnonzero(is_plain)
    if n <= _MOST_LINES:
        plain = _without_unnamed_summaries(lines, plain, found)
    twins = {names[i].replace("mean", "std") for i in ends if "mean" in names[i]}
    for before, i in zip([-1, *named], named, strict=False):
        others = plain[plain != i]
        section = others[(others > before) & (others < i)]
        if names[i] in twins:
            found[i] = "summary"
        elif len(others):
            found[i] = _by_name(names[i], lines[i], lines[others], lines[section], are_methods)
        is_total = found.get(i) == "summary" and names[i] not in said.SPREAD
        if is_total and i == named[-1] and 2 * len(section) > len(others):
            found |= dict.fromkeys(plain[plain > i].tolist(), "doubtful")  # They follow a total.
    if are_methods and len(plain) > 1 and len(set(names) - {""}) in (0, n):
        found |= {int(plain[i]): "doubtful" for i in evidence.of_another_size(lines[plain])}
    elif len(plain) > 1:
        for i, others in ((plain[0], plain[1:]), (plain[-1], plain[:-1])):
            if evidence.is_off_the_scale(lines[i], lines[others]):
                found[int(i)] = "doubtful"
    return Suspects(*([i for i in sorted(found) if found[i] == f] for f in ("summary", "doubtful")))


def is_it_one(names: list[str], noun: str, kind: str) -> str:
    """The question about doubtful rows or columns."""
    if len(names) == 1:
        return f"The {noun} {quoted(names)} is unlike the others. Is it one of the {kind}?"
    return f"The {noun}s {quoted(names)} are unlike the others. Are they {kind}?"


def _without_unnamed_summaries(lines: Floats, plain: Ints, found: dict[int, Finding]) -> Ints:
    """Look at the last few lines, and at the first. What follows a summary is in doubt."""
    for at in range(max(2, len(plain) - _LAST_LINES), len(plain)):
        if _by_numbers(lines[plain[at]], lines[plain[:at]]) != "ordinary":
            for i in plain[at:].tolist():
                is_proved = _by_numbers(lines[i], lines[plain[:at]]) == "summary"
                found[i] = "summary" if is_proved else "doubtful"
            return plain[:at]
    if len(plain) > 2 and _by_numbers(lines[plain[0]], lines[plain[1:]]) != "ordinary":
        found[int(plain[0])] = "doubtful"
        return plain[1:]
    return plain


def _by_numbers(line: Floats, others: Floats) -> Finding:
    chance = evidence.chance_of_summary(line, others)
    if chance is not None and (chance < evidence.UNLIKELY or evidence.is_apart(line, others, 1.5)):
        return "summary" if chance < evidence.PROOF else "doubtful"
    if (others == line).all(axis=1).any():
        return "ordinary"  # A copy of the best row is the maximum as well.
    chance = evidence.chance_of_summary(line, others, extremes=True)
    return "doubtful" if chance is not None and chance < evidence.UNLIKELY / 10 else "ordinary"


def _by_name(name: str, line: Floats, others: Floats, section: Floats, is_method: bool) -> Finding:
    """What becomes of a line whose name is a sign. `section` is those since the last such line."""
    if not np.isfinite(line).any():
        return "summary" if said.names_a_summary(name) else "ordinary"
    for lines in (others, section):
        chance = evidence.chance_of_summary(line, lines, extremes=name in said.EXTREME)
        if said.words(name) == "median" and len(lines) > 2:
            chance = 0 if np.allclose(line, np.nanmedian(lines, axis=0), rtol=2e-3) else None
        if chance is not None and (chance < 0.02 or name in said.AVERAGE or name in said.TALLY):
            return "summary"
        if chance is not None and name in said.EXTREME:
            return "doubtful"
    if name in said.AVERAGE:
        return "doubtful" if evidence.is_among(line, others) or not is_method else "ordinary"
    if name in said.TALLY and evidence.is_apart(line, others):
        return "summary"
    if name in said.TALLY:
        return "ordinary" if said.words(name) in ("sum", "total") else "doubtful"
    if name in said.SPREAD and evidence.is_slight(line, others):
        return "summary"
    if not is_method and said.words(name).partition(" ")[0] in said.AVERAGE:
        return "doubtful"
    if name in said.SPREAD or name in said.ASIDE:
        return "ordinary" if evidence.is_alike(line, others) else "doubtful"
    return "ordinary"
