"""What may be claimed, in a headline and in sentences fit for a paper."""

from itertools import groupby

import numpy as np

from cdtutor.errors import listed
from cdtutor.procedures.analysis import Analysis
from cdtutor.typeset.numbers import counted, number, p_equals
from cdtutor.words.terms import alpha_equals, deciding_test, procedure_name

_MOST_METHODS_SPELLED_OUT = 6


def headline(analysis: Analysis) -> str:
    """The finding in one or two short sentences."""
    test = deciding_test(analysis)
    if analysis.k == 2:
        a, b = analysis.names(analysis.order)
        if not analysis.significant[0]:
            return f"The {test} does not separate {a} and {b}."
        return f"{_wins(analysis, analysis.order)[0]}."
    if analysis.stopped:
        return "The Friedman test does not separate these methods, so no pair is said to differ."
    if not analysis.significant.any():
        return f"The Friedman test finds a difference, but the {test} separates no pair."
    focus = analysis.order[0] if analysis.control is None else analysis.control
    name = analysis.methods[focus]
    if analysis.beats[focus].sum() == analysis.k - 1:
        return f"{name} {_verb(analysis)}s best: it differs from every other method."
    claims = _wins(analysis, [focus])
    if winners := [m for m in analysis.order if analysis.beats[m, focus]]:
        claims.append(_claim(analysis, winners, [focus]))
    sentences = [f"{claim}." for claim in claims]
    close = analysis.names(
        m for m in analysis.order if m != focus and not analysis.differs[focus, m]
    )
    if len(close) == 1:
        sentences.append(f"The {test} does not separate {name} and {close[0]}.")
    elif close:
        sentences.append(f"The {test} does not separate {name} from {listed(close, 4, 'or')}.")
    if not claims:
        others = _wins(analysis, analysis.order)
        count = counted(int(analysis.significant.sum()), "other pair")
        sentences.append(f"But {others[0]}." if len(others) == 1 else f"It separates {count}.")
    return " ".join(sentences)


def conclusion(analysis: Analysis) -> str:
    """The whole finding, naming each test and its figures."""
    if analysis.k == 2:
        return _two_methods(analysis)
    scope = f"{analysis.k} methods over {counted(analysis.n, 'dataset')}"
    figures = omnibus_figures(analysis)
    if analysis.stopped:
        return (
            f"At {alpha_equals(analysis)}, the Friedman test does not separate the {scope} "
            f"({figures}), so no pair is said to differ."
        )
    test = procedure_name(analysis.options)
    if analysis.control is not None:
        test += f" against the control, {analysis.methods[analysis.control]},"
    test += f" at {alpha_equals(analysis)}"
    if analysis.cd is not None:
        test += f" (CD = {number(analysis.cd)})"
    opening = f"The Friedman test finds a difference among the {scope} ({figures})."
    if not analysis.significant.any():
        return (
            f"{opening} The {test} separates no pair, so it cannot say where the difference lies."
        )
    return " ".join([opening, *_pairwise_findings(analysis, test)])


def omnibus_figures(analysis: Analysis) -> str:
    """The deciding statistic and its p-value, as a paper gives them."""
    test = analysis.friedman
    p = p_equals(test.p_value, analysis.alpha)
    if test.decided_by == "f":
        value = "is infinite" if np.isinf(test.f) else f"= {number(test.f, 2)}"
        return f"Iman–Davenport F({test.f_df[0]}, {test.f_df[1]}) {value}, {p}"
    is_corrected = test.decided_by != "chi2" and 0 < test.tie_factor < 1
    chi2 = number(test.chi2_ties if is_corrected else test.chi2, 2)
    suffix = " corrected for ties" if is_corrected else ""
    if test.decided_by == "exact":
        return f"χ² = {chi2}{suffix}, exact {p}"
    return f"χ²({test.df}) = {chi2}{suffix}, {p}"


def _two_methods(analysis: Analysis) -> str:
    if analysis.wilcoxon_alone:
        test, figures = deciding_test(analysis), p_equals(analysis.p_values[0], analysis.alpha)
    else:
        test, figures = (
            "Friedman test, which for two methods is a sign test,",
            omnibus_figures(analysis),
        )
    setting = f"Over {counted(analysis.n, 'dataset')} and at {alpha_equals(analysis)}, the {test}"
    if analysis.significant[0]:
        return f"{setting} finds that {_wins(analysis, analysis.order)[0]} ({figures})."
    return f"{setting} does not separate {listed(analysis.names(analysis.order))} ({figures})."


def _pairwise_findings(analysis: Analysis, test: str) -> list[str]:
    differing, tested = int(analysis.significant.sum()), len(analysis.significant)
    leader = analysis.order[0]
    is_best = analysis.beats[leader].sum() == analysis.k - 1
    best = (
        f"{analysis.methods[leader]} {_verb(analysis)}s best: it differs from every other method."
    )
    if analysis.k <= _MOST_METHODS_SPELLED_OUT or analysis.control is not None:
        sentences = [f"By the {test}, {'; '.join(_wins(analysis, analysis.order))}."]
        rest = analysis.order if analysis.control is None else [analysis.control]
    else:
        sentences = [f"The {test} separates {differing:,} of the {tested:,} pairs."]
        sentences += [f"{claim}." for claim in _wins(analysis, [leader]) if not is_best]
        rest = [leader]
    if is_best:
        sentences.append(best)
    open_pairs = []
    for place, method in enumerate(rest):
        others = [m for m in analysis.order if m not in rest[: place + 1]]
        if close := analysis.names(m for m in others if not analysis.differs[method, m]):
            open_pairs.append(f"{analysis.methods[method]} from {listed(close, last='or')}")
    if open_pairs:
        sentences.append(f"This test does not separate {', nor '.join(open_pairs)}.")
    return sentences


def _wins(analysis: Analysis, methods: list[int]) -> list[str]:
    """One clause for each run of methods that beat the same others."""
    order = np.array(analysis.order)
    beaten = groupby(methods, lambda m: order[analysis.beats[m, order]].tolist())
    return [_claim(analysis, list(winners), losers) for losers, winners in beaten if losers]


def _claim(analysis: Analysis, winners: list[int], losers: list[int]) -> str:
    verb = _verb(analysis) + "s" * (len(winners) == 1)
    better, worse = (listed(analysis.names(side), 5) for side in (winners, losers))
    return f"{better} {verb} better than {worse}"


def _verb(analysis: Analysis) -> str:
    return "score" if analysis.options.test == "wilcoxon" else "rank"
