"""The names that the steps, the conclusion and the widgets share."""

from cdtutor.procedures.analysis import Analysis
from cdtutor.procedures.options import Options
from cdtutor.typeset.numbers import counted, score

TEST_NAMES = {
    "nemenyi": "Nemenyi test",
    "bonferroni-dunn": "Bonferroni–Dunn test",
    "z": "z test on average ranks",
    "wilcoxon": "Wilcoxon signed-rank test",
}
CORRECTION_NAMES = {
    "holm": "Holm's correction",
    "bonferroni": "Bonferroni's correction",
    "shaffer": "Shaffer's correction",
    "none": "no correction",
}
READING_NAMES = {
    "ranks": "read as ranks, lower is better",
    "scores": "read as scores, rank 1 = highest",
    "higher": "read as scores, higher is better",
    "lower": "read as scores, lower is better",
}


def procedure_name(options: Options) -> str:
    """As "Nemenyi test" or "Wilcoxon signed-rank test with Holm's correction"."""
    correction = options.applied_correction
    suffix = f" with {CORRECTION_NAMES[correction]}" if correction else ""
    return TEST_NAMES[options.test] + suffix


def deciding_test(analysis: Analysis) -> str:
    """The test that the pairs' verdicts come from."""
    if analysis.wilcoxon_alone:
        return TEST_NAMES["wilcoxon"]
    if analysis.friedman_alone or analysis.stopped:
        return "Friedman test"
    return procedure_name(analysis.options)


def pair_name(analysis: Analysis, a: int, b: int) -> str:
    return f"{analysis.methods[a]}–{analysis.methods[b]}"


def alpha_equals(analysis: Analysis) -> str:
    return f"α = {score(analysis.alpha)}"


def first_line(analysis: Analysis) -> str:
    """N, k, and which way up the table was read."""
    reading = (
        READING_NAMES[analysis.sample.reading] if analysis.sample else "given as average ranks"
    )
    n, k = analysis.n, analysis.k
    return f"N = {counted(n, 'dataset')}, k = {k} methods; {reading}."


def verdict(analysis: Analysis, pair: int) -> str:
    """One tested pair's outcome, in a word or two."""
    if analysis.significant[pair]:
        return "differ"
    if analysis.passes[pair]:
        return "not separated: Friedman did not reject"
    return "not separated"
