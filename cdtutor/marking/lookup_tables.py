"""The tables on a learner's desk: the scores, the critical values and, in a key, the ranks."""

from cdtutor.formulas.textbook import RANGE
from cdtutor.procedures.analysis import Analysis
from cdtutor.procedures.gap_test import GapTest
from cdtutor.rounding import shared_decimals
from cdtutor.stats.tails import ROOT_TWO, chi2_critical
from cdtutor.typeset.blocks import Tabular
from cdtutor.typeset.numbers import number, score
from cdtutor.words.terms import procedure_name

_COLUMNS = 7


def q_table(analysis: Analysis) -> Tabular:
    """As in an exam, it covers more than is needed, so that the learner must choose."""
    ks, test, options = _around(analysis.k), analysis.procedure, analysis.options
    assert isinstance(test, GapTest)
    unit, caption = 1.0, f"q for the {procedure_name(options)}:"
    if test.tabled(analysis) is RANGE:
        unit, caption = ROOT_TWO, "q′, the Studentized range at infinite degrees of freedom:"
    elif test.rests_on_range:
        caption = f"q for the {test.name}, already divided by √2:"
    rows = [
        [score(a), *(f"{unit * (options.q(analysis.n, k, a) or 0):.3f}" for k in ks)]
        for a in _alphas(analysis)
    ]
    return Tabular(caption, ["α", *(f"k = {k}" for k in ks)], rows)


def chi2_table(analysis: Analysis) -> Tabular:
    dfs = [k - 1 for k in _around(analysis.k)]
    rows = [[score(a), *(f"{chi2_critical(a, df):.3f}" for df in dfs)] for a in _alphas(analysis)]
    return Tabular("Critical values of χ²:", ["α", *(f"df = {df}" for df in dfs)], rows)


def written_scores(rows: list[list[float]]) -> list[list[str]]:
    """To one number of decimals throughout, where a few are enough, so that columns line up."""
    decimals = shared_decimals(rows)
    return [["missing" if v != v else score(v, decimals) for v in row] for row in rows]


def score_table(analysis: Analysis, caption: str = "") -> Tabular:
    """As it was given, copies and all."""
    assert analysis.sample is not None
    table = analysis.sample.table
    scores = written_scores(table.values.tolist())
    rows = [[name, *row] for name, row in zip(table.datasets, scores, strict=True)]
    return Tabular(caption, [analysis.nouns.dataset.heading, *table.methods], rows)


def ranks_table(analysis: Analysis) -> Tabular:
    sample, ranking = analysis.sample, analysis.ranking
    assert sample is not None and ranking is not None
    named = zip(sample.datasets, ranking.ranks.tolist(), strict=True)
    rows = [[name, *map(number, row)] for name, row in named]
    return Tabular("", [analysis.nouns.dataset.heading, *analysis.methods], rows)


def _around(k: int) -> range:
    start = max(2, k - 4)
    return range(start, start + _COLUMNS)


def _alphas(analysis: Analysis) -> list[float]:
    return sorted({0.1, 0.05, 0.01, analysis.alpha}, reverse=True)
