"""What an edit changed: each step's result beside its earlier one, and verdicts that flipped."""

from typing import NamedTuple

import numpy as np

from cdtutor.errors import listed
from cdtutor.procedures.analysis import Analysis
from cdtutor.typeset.numbers import counted, number, p_value
from cdtutor.words.conclusion import headline


class Outcome(NamedTuple):
    """A step's result in brief."""

    figures: list[tuple[str, str, str]]
    """Each figure's name, its value, and its earlier value if that was different."""
    has_moved: bool
    """It can move where its figures are too brief to show it."""


class _Result(NamedTuple):
    figures: dict[str, str]
    detail: object


def step_outcomes(analysis: Analysis, previous: Analysis | None) -> list[Outcome]:
    """One for each of the seven steps."""
    results = _results(analysis)
    return [
        Outcome(
            [(name, value, _earlier(was, name, value)) for name, value in now.figures.items()],
            now != was,
        )
        for now, was in zip(results, _results(previous) if previous else results, strict=True)
    ]


def key_figures(analysis: Analysis) -> dict[str, str]:
    """The figures of the two steps that test."""
    return _friedman_figures(analysis) | _yardstick(analysis).figures


def _earlier(was: _Result, name: str, value: str) -> str:
    return "" if was.figures.get(name, value) == value else was.figures[name]


def _results(analysis: Analysis) -> list[_Result]:
    differing, groups = int(analysis.significant.sum()), analysis.groups
    pairs = len(analysis.significant)
    low, high = (number(analysis.positions[analysis.axis_order[end]], 2) for end in (0, -1))
    claim = "All differ" if differing == pairs else "Some differ"
    if analysis.control is not None:
        control = analysis.methods[analysis.control]
        claim += f" from {control if len(control) <= len('the control') else 'the control'}"
    return [
        _Result({"N": f"{analysis.n:,}", "k": str(analysis.k)}, analysis.ranks.tobytes()),
        _Result({"": f"{low} to {high}"}, analysis.positions.tobytes()),
        _Result(_friedman_figures(analysis), None),
        _yardstick(analysis),
        _Result({"": f"{differing:,} of {pairs:,}"}, analysis.significant.tobytes()),
        _Result(
            {"": "Many" if groups is None else counted(len(groups), "group")},
            set(map(frozenset, groups or ())),
        ),
        _Result({"": claim if differing else "None separated"}, headline(analysis)),
    ]


def _friedman_figures(analysis: Analysis) -> dict[str, str]:
    test = analysis.friedman
    name, value = "χ²", test.chi2
    if test.decided_by == "f":
        name, value = "F", test.f
    elif test.decided_by != "chi2" and 0 < test.tie_factor < 1:
        name, value = "χ² with ties", test.chi2_ties
    p_name = "exact p" if test.decided_by == "exact" else "p"
    return {name: number(value, 2), p_name: p_value(test.p_value, analysis.alpha)}


def _yardstick(analysis: Analysis) -> _Result:
    if analysis.cd is not None:
        return _Result({"CD": number(analysis.cd * analysis.scale)}, None)
    own = analysis.evidence.p_values
    name = "least p" if len(own) > 1 else f"{analysis.procedure.label} p"
    return _Result({name: p_value(own.min(), analysis.alpha)}, own.tobytes())


def flipped_pairs(analysis: Analysis, previous: Analysis | None) -> list[int]:
    """The tested pairs whose verdict is not what it was. Methods are matched by name."""
    if previous is None:
        return []
    columns = {name: column for column, name in enumerate(previous.methods)}
    earlier = np.array([columns.get(name, -1) for name in analysis.methods])
    first, second = (earlier[side] for side in analysis.tested)
    compared = (first >= 0) & (second >= 0)
    if (control := previous.control) is not None:
        compared &= (first == control) | (second == control)
    changed = previous.differs[first, second] != analysis.significant
    flipped: list[int] = np.flatnonzero(compared & changed).tolist()
    return flipped


def flips_sentence(analysis: Analysis, flipped: list[int]) -> str:
    """As "A–B and B–C now differ."; empty when nothing flipped."""
    first, second = analysis.tested
    sentences = []
    for differs, one, several in (
        (True, "now differs", "now differ"),
        (False, "is no longer separated", "are no longer separated"),
    ):
        pairs = [pair for pair in flipped if analysis.significant[pair] == differs]
        if pairs:
            names = listed((analysis.pair_name(first[pair], second[pair]) for pair in pairs), 4)
            sentences.append(f"{names} {one if len(pairs) == 1 else several}.")
    return " ".join(sentences)
