"""Rows and columns that may be neither methods nor datasets: summaries, sizes and the like."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from cdtutor.arrays import Floats
from cdtutor.data import headings as said
from cdtutor.reading import evidence

Finding = Literal["summary", "doubtful", "ordinary"]

_LAST_LINES = 3
_MOST_NAMED = 1_000


class Suspects(NamedTuple):
    summaries: list[int]
    """Left out: the numbers prove it, or bear out a name that says so."""
    doubtful: list[int]


def suspects(names: Sequence[str], lines: Floats, are_methods: bool) -> Suspects:
    """Judge the rows of a table, or its columns. `lines` holds one in each of its rows."""
    n = len(lines)
    ends = range(n) if n <= _MOST_NAMED else (*range(100), *range(n - 100, n))
    named = [i for i in ends if said.names_a_summary(names[i]) or names[i] in said.ASIDE]
    if len(named) == n:  # A word that all share, as in rf_error and svm_error, singles none out.
        named = [i for i in named if said.names_a_summary(names[i])]
    is_plain = np.ones(n, dtype=bool)
    is_plain[named] = False
    if not is_plain.any():  # Each is then judged beside those that are no spreads.
        is_plain[named] = [names[i] not in said.SPREAD for i in named]
    found: dict[int, Finding] = {}
    plain = np.flatnonzero(is_plain)
    for at in range(max(2, len(plain) - _LAST_LINES), len(plain)):
        if (finding := _by_numbers(lines[plain[at]], lines[plain[:at]])) != "ordinary":
            found |= dict.fromkeys(plain[at:].tolist(), "doubtful")
            found |= {i: _by_numbers(lines[i], lines[plain[:at]]) for i in plain[at + 1 :].tolist()}
            found = {i: "doubtful" if f == "ordinary" else f for i, f in found.items()}
            found[int(plain[at])] = finding
            plain = plain[:at]
            break
    if len(plain) > 2 and _by_numbers(lines[plain[0]], lines[plain[1:]]) != "ordinary":
        found[int(plain[0])], plain = "doubtful", plain[1:]
    last_total, known = n, {names[i] for i in ends}
    for before, i in zip([-1, *named], named, strict=False):
        others = plain[plain != i]
        if (
            names[i] in said.SPREAD
            and names[i].replace("std", "mean") in known
            and "std" in names[i]
        ):
            found[i] = "summary"
        elif len(others):
            section = others[(others > before) & (others < i)]
            found[i] = _by_name(names[i], lines[i], lines[others], lines[section], are_methods)
            if (
                found[i] == "summary"
                and names[i] not in said.SPREAD
                and 2 * len(section) > len(others)
            ):
                last_total = i
    if not any(i > plain.max(initial=-1) for i in named):  # Those were no subtotals.
        found |= dict.fromkeys(plain[plain > last_total].tolist(), "doubtful")
    if are_methods and len(plain) > 1 and len(set(names) - {""}) in (0, n):
        found |= {int(plain[i]): "doubtful" for i in evidence.of_another_size(lines[plain])}
    elif len(plain) > 1:
        for i, others in ((plain[0], plain[1:]), (plain[-1], plain[:-1])):
            if evidence.is_off_the_scale(lines[i], lines[others]):
                found[int(i)] = "doubtful"
    return Suspects(*([i for i in sorted(found) if found[i] == f] for f in ("summary", "doubtful")))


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
