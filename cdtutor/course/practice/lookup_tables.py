"""The tables on a learner's desk: the scores, the critical values and, in a key, the ranks."""

from cdtutor.data.table import Table
from cdtutor.procedures.analysis import Analysis
from cdtutor.rounding import shared_decimals
from cdtutor.stats.tails import chi2_critical
from cdtutor.typeset.blocks import Tabular
from cdtutor.typeset.numbers import number, score

_COLUMNS = 7


def q_table(analysis: Analysis) -> Tabular:
    """As in an exam, it covers more than is needed, so that the learner must choose."""
    ks, test = _around(analysis.k), analysis.options.test
    rows = [
        [score(a), *(f"{analysis.options.q(analysis.n, k, a):.3f}" for k in ks)]
        for a in _alphas(analysis)
    ]
    divided = ", already divided by √2" * (test == "nemenyi")
    caption = f"q for the {analysis.procedure.name}{divided}:"
    return Tabular(caption, ["α", *(f"k = {k}" for k in ks)], rows)


def chi2_table(analysis: Analysis) -> Tabular:
    dfs = [k - 1 for k in _around(analysis.k)]
    rows = [[score(a), *(f"{chi2_critical(a, df):.3f}" for df in dfs)] for a in _alphas(analysis)]
    return Tabular("Critical values of χ²:", ["α", *(f"df = {df}" for df in dfs)], rows)


def written_scores(rows: list[list[float]]) -> list[list[str]]:
    """To one number of decimals throughout, where a few are enough, so that columns line up."""
    decimals = shared_decimals(rows)
    return [["missing" if v != v else score(v, decimals) for v in row] for row in rows]


def score_table(table: Table, caption: str = "") -> Tabular:
    scores = written_scores(table.values.tolist())
    rows = [[name, *row] for name, row in zip(table.datasets, scores, strict=True)]
    return Tabular(caption, ["Dataset", *table.methods], rows)


def ranks_table(analysis: Analysis) -> Tabular:
    sample, ranking = analysis.sample, analysis.ranking
    assert sample is not None and ranking is not None
    named = zip(sample.datasets, ranking.ranks.tolist(), strict=True)
    return Tabular("", ["Dataset", *analysis.methods], [[d, *map(number, row)] for d, row in named])


def _around(k: int) -> range:
    start = max(2, k - 4)
    return range(start, start + _COLUMNS)


def _alphas(analysis: Analysis) -> list[float]:
    return sorted({0.1, 0.05, 0.01, analysis.alpha}, reverse=True)
