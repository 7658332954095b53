"""What may be claimed, in a headline and in sentences fit for a paper."""

from itertools import groupby
from typing import NamedTuple

import numpy as np

from cdtutor.errors import listed
from cdtutor.procedures.analysis import Analysis
from cdtutor.typeset.numbers import counted, number, p_equals
from cdtutor.words.terms import as_sign_test, deciding_test, procedure_name

_MOST_METHODS_SPELLED_OUT = 6


class _Verb(NamedTuple):
    one: str
    many: str
    more: str
    most: str


def headline(analysis: Analysis) -> str:
    """The finding in one or two short sentences."""
    test, method = deciding_test(analysis), analysis.nouns.method
    if analysis.k == 2:
        a, b = analysis.names(analysis.order)
        if not analysis.significant[0]:
            return f"The {test} does not separate {a} and {b}."
        return f"{wins(analysis, analysis.order)[0]}."
    if analysis.stopped:
        return f"The {test} does not separate these {method.many}, so no pair is said to differ."
    if not analysis.significant.any():
        return f"The Friedman test finds a difference, but the {test} separates no pair."
    focus = analysis.order[0] if analysis.control is None else analysis.control
    name = analysis.methods[focus]
    if best := _best(analysis, focus):
        return best
    claims = wins(analysis, [focus])
    if winners := [m for m in analysis.order if analysis.beats[m, focus]]:
        claims.append(claim(analysis, winners, [focus]))
    sentences = [f"{claim}." for claim in claims]
    close = analysis.names(
        m for m in analysis.order if m != focus and not analysis.differs[focus, m]
    )
    if len(close) == 1:
        sentences.append(f"The {test} does not separate {name} and {close[0]}.")
    elif close:
        sentences.append(f"The {test} does not separate {name} from {listed(close, 4, 'or')}.")
    if not claims:
        others = wins(analysis, analysis.order)
        count = counted(int(analysis.significant.sum()), "other pair")
        sentences.append(f"But {others[0]}." if len(others) == 1 else f"It separates {count}.")
    return " ".join(sentences)


def conclusion(analysis: Analysis) -> str:
    """The whole finding, naming each test and its figures."""
    if analysis.k == 2:
        return _two_methods(analysis)
    dataset, method = analysis.nouns
    scope = f"{method.counted(analysis.k)} over {dataset.counted(analysis.n)}"
    figures = omnibus_figures(analysis)
    if analysis.stopped:
        return (
            f"At {analysis.alpha_equals}, the Friedman test does not separate the {scope} "
            f"({figures}), so no pair is said to differ."
        )
    opening = f"The Friedman test finds a difference among the {scope} ({figures})."
    return f"{opening} {pairwise_findings(analysis)}"


def omnibus_figures(analysis: Analysis) -> str:
    """The deciding statistic, its p-value and the effect size, as a paper gives them."""
    test = analysis.friedman
    p = f"{p_equals(test.p_value, analysis.alpha)}; Kendall's W = {number(test.w)}"
    if test.decided_by == "f":
        value = "is infinite" if np.isinf(test.f) else f"= {number(test.f, 2)}"
        return f"Iman–Davenport F({test.f_df[0]}, {test.f_df[1]}) {value}, {p}"
    is_corrected = test.decided_by != "chi2" and 0 < test.tie_factor < 1
    chi2 = number(test.chi2_ties if is_corrected else test.chi2, 2)
    suffix = " corrected for ties" if is_corrected else ""
    if test.decided_by == "exact":
        return f"χ² = {chi2}{suffix}, exact {p}"
    return f"χ²({test.df}) = {chi2}{suffix}, {p}"


def pairwise_findings(analysis: Analysis) -> str:
    """What the pairwise test found, among three or more methods, once Friedman's has rejected."""
    test = procedure_name(analysis.options)
    if analysis.control is not None:
        test += f" against the control, {analysis.methods[analysis.control]},"
    test += f" at {analysis.alpha_equals}"
    if analysis.cd is not None:
        unit = " in rank sums" * analysis.notation.in_totals
        test += f" (CD = {number(analysis.cd * analysis.scale)}{unit})"
    differing, tested = int(analysis.significant.sum()), len(analysis.significant)
    if not differing:
        return f"The {test} separates no pair, so it cannot say where the difference lies."
    leader = analysis.order[0]
    best = _best(analysis, leader)
    if analysis.k <= _MOST_METHODS_SPELLED_OUT or analysis.control is not None:
        sentences = [f"By the {test}, {'; '.join(wins(analysis, analysis.order))}."]
        rest = analysis.order if analysis.control is None else [analysis.control]
    else:
        sentences = [f"The {test} separates {differing:,} of the {tested:,} pairs."]
        sentences += [f"{claim}." for claim in wins(analysis, [leader]) if not best]
        rest = [leader]
    if best:
        sentences.append(best)
    open_pairs = []
    for place, method in enumerate(rest):
        others = [m for m in analysis.order if m not in rest[: place + 1]]
        if close := analysis.names(m for m in others if not analysis.differs[method, m]):
            open_pairs.append(f"{analysis.methods[method]} from {listed(close, last='or')}")
    if open_pairs:
        sentences.append(f"This test does not separate {', nor '.join(open_pairs)}.")
    return " ".join(sentences)


def wins(analysis: Analysis, methods: list[int]) -> list[str]:
    """One clause for each run of methods that beat the same others."""
    order = np.array(analysis.order)
    beaten = groupby(methods, lambda m: order[analysis.beats[m, order]].tolist())
    return [claim(analysis, list(winners), losers) for losers, winners in beaten if losers]


def claim(analysis: Analysis, winners: list[int], losers: list[int]) -> str:
    """As "A ranks better than C and D", or "A tends to score higher than C"."""
    verb = _verb(analysis)
    ahead, behind = (listed(analysis.names(side), 5) for side in (winners, losers))
    return f"{ahead} {verb.one if len(winners) == 1 else verb.many} {verb.more} than {behind}"


def leads(analysis: Analysis, method: int) -> str:
    """As "A ranks best", or "A tends to score highest"."""
    verb = _verb(analysis)
    return f"{analysis.methods[method]} {verb.one} {verb.most}"


def _best(analysis: Analysis, method: int) -> str:
    """The claim to be the best, if this method has earned it."""
    if analysis.beats[method].sum() < analysis.k - 1:
        return ""
    return f"{leads(analysis, method)}: it differs from every other {analysis.nouns.method}."


def _verb(analysis: Analysis) -> _Verb:
    if analysis.reading == "scores":
        return _Verb("tends to score", "tend to score", "higher", "highest")
    if not analysis.best_first:  # "Ranks better" would seem to deny the larger rank sum.
        return _Verb("tends to score", "tend to score", "better", "best")
    verb = "score" if analysis.procedure.needs == "scores" else "rank"
    return _Verb(verb + "s", verb, "better", "best")


def _two_methods(analysis: Analysis) -> str:
    dataset, method = analysis.nouns
    if analysis.pairwise_alone:
        test, figures = deciding_test(analysis), p_equals(analysis.p_values[0], analysis.alpha)
    else:
        test = f"Friedman test, which for two {method.many} is {as_sign_test(analysis)},"
        figures = omnibus_figures(analysis)
    setting = f"Over {dataset.counted(analysis.n)} and at {analysis.alpha_equals}, the {test}"
    if analysis.significant[0]:
        return f"{setting} finds that {wins(analysis, analysis.order)[0]} ({figures})."
    return f"{setting} does not separate {listed(analysis.names(analysis.order))} ({figures})."
