"""The table of pairs, as the fifth step and the reports show it."""

import numpy as np

from cdtutor.procedures.analysis import Analysis
from cdtutor.typeset.blocks import Tabular
from cdtutor.typeset.numbers import decimals_apart, number, p_equals, p_value, significant
from cdtutor.words.terms import verdict


def pair_table(analysis: Analysis, most: int | None = None) -> Tabular:
    """Each pair's gap, p-value and verdict, with the wins and the median difference behind it."""
    pairs = analysis.closest_calls(most)
    rows = [_row(analysis, pair) for pair in pairs]
    header = ["Pair", "Gap" if _yardstick(analysis) is None else "Gap and CD", "p", "Verdict"]
    header += ["Wins–ties–losses", "Median difference"][: len(rows[0]) - 4]
    cut = f"The {len(pairs)} closest calls among the {len(analysis.gaps):,} pairs."
    return Tabular(cut if len(pairs) < len(analysis.gaps) else "", header, rows)


def pair_sentence(analysis: Analysis, pair: int) -> str:
    """One pair's row of the table, as a line of text. It gives the gap only where that decides."""
    a, _ = analysis.members(pair)
    name, gap, _, outcome, *evidence = _row(analysis, pair)
    p = p_equals(analysis.p_values[pair], analysis.alpha)
    deciding = p if _yardstick(analysis) is None else f"gap {gap}, {p}"
    sentence = f"{name}: {outcome}; {deciding}."
    if evidence:
        median = f"; median difference {evidence[1]}" if len(evidence) > 1 else ""
        sentence += f" Wins–ties–losses of {analysis.methods[a]}: {evidence[0]}{median}."
    return sentence


def _row(analysis: Analysis, pair: int) -> list[str]:
    a, b = analysis.members(pair)
    gap, cd = float(analysis.gaps[pair]) * analysis.scale, _yardstick(analysis)
    against_cd = number(gap)
    if cd is not None:
        decimals = decimals_apart(gap, cd)
        against_cd = f"{number(gap, decimals)} {_sign(analysis, pair)} {number(cd, decimals)}"
    p = p_value(analysis.p_values[pair], analysis.alpha)
    row = [analysis.pair_name(a, b), against_cd, p, verdict(analysis, pair)]
    if record := analysis.record(a, b):
        row.append("–".join(map(str, record)))
    if analysis.scores is not None:
        median = analysis.median_difference(a, b)
        count = both_finite(analysis, a, b)
        over = f" (over {count:,} of {analysis.n:,})" * (count < analysis.n)
        row.append("none" if median is None else significant(median, 4) + over)
    return row


def both_finite(analysis: Analysis, a: int, b: int) -> int:
    """How many datasets a pair's median difference is over: a failure has no difference."""
    assert analysis.scores is not None
    return int(np.count_nonzero(np.isfinite(analysis.scores[:, (a, b)]).all(axis=1)))


def _sign(analysis: Analysis, pair: int) -> str:
    return "≥" if analysis.passes[pair] else "<" if analysis.cd else "="


def _yardstick(analysis: Analysis) -> float | None:
    """The CD, where it is what decides."""
    return None if analysis.k == 2 or analysis.cd is None else analysis.cd * analysis.scale
