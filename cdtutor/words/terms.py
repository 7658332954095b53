"""The phrases that the steps, the conclusion and the widgets share."""

from cdtutor.procedures.analysis import Analysis
from cdtutor.procedures.options import Options


def procedure_name(options: Options) -> str:
    """As "Nemenyi test" or "Wilcoxon signed-rank test with Holm's correction"."""
    correction = options.applied_correction
    return options.procedure.name + (f" with {correction.name}" if correction else "")


def deciding_test(analysis: Analysis) -> str:
    """The test that the pairs' verdicts come from."""
    if analysis.pairwise_alone:
        return analysis.procedure.name
    if analysis.friedman_alone or analysis.stopped:
        return "Friedman test"
    return procedure_name(analysis.options)


def as_sign_test(analysis: Analysis) -> str:
    """What Friedman's test amounts to between two methods."""
    is_exact = analysis.friedman.decided_by == "exact"
    return "the sign test" if is_exact else "an approximation to the sign test"


def direction(analysis: Analysis) -> str:
    """Which way up the scores are. "Better" is said only where someone has said it first."""
    if analysis.reading == "scores":
        return analysis.rank_one
    if analysis.reading == "ranks":
        return "lower is better"
    stated = f"{analysis.reading} is better"
    return stated if analysis.best_first else f"{stated}, and {analysis.rank_one}"


def how_it_was_read(analysis: Analysis) -> str:
    if analysis.ranking is None:
        return "given as average ranks"
    return f"read as {'ranks' if analysis.reading == 'ranks' else 'scores'}, {direction(analysis)}"


def sizes(analysis: Analysis) -> str:
    dataset, method = analysis.nouns
    return f"N = {dataset.counted(analysis.n)}, k = {method.counted(analysis.k)}"


def first_line(analysis: Analysis) -> str:
    """N, k, and which way up the table was read."""
    return f"{sizes(analysis)}; {how_it_was_read(analysis)}."


def verdict(analysis: Analysis, pair: int) -> str:
    """One tested pair's outcome, in a word or two."""
    if analysis.significant[pair]:
        return "differ"
    if analysis.passes[pair]:
        return "not separated: Friedman did not reject"
    return "not separated"
