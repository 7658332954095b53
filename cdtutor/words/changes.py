"""What an edit changed: the key figures beside their earlier values, and verdicts that flipped."""

import numpy as np

from cdtutor.errors import listed
from cdtutor.procedures.analysis import Analysis
from cdtutor.typeset.numbers import number, p_value


def key_figures(analysis: Analysis, previous: Analysis | None) -> list[tuple[str, str, str]]:
    """Each figure's name, its value, and its earlier value if that was different."""
    now = _figures(analysis)
    before = _figures(previous) if previous else now
    return [
        (name, value, "" if before.get(name, value) == value else before[name])
        for name, value in now.items()
    ]


def _figures(analysis: Analysis) -> dict[str, str]:
    test = analysis.friedman
    figures = {"N": f"{analysis.n:,}", "k": str(analysis.k)}
    if test.decided_by == "f":
        figures["F"] = number(test.f, 2)
    elif test.decided_by != "chi2" and 0 < test.tie_factor < 1:
        figures["χ² with ties"] = number(test.chi2_ties, 2)
    else:
        figures["χ²"] = number(test.chi2, 2)
    p = analysis.p_values[0] if analysis.pairwise_alone else test.p_value
    figures[f"{analysis.procedure.label} p" if analysis.pairwise_alone else "p"] = p_value(
        p, analysis.alpha
    )
    if analysis.cd is not None:
        figures["CD"] = number(analysis.cd * analysis.scale)
    return figures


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
